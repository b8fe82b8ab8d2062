"""An explorer simple enough to predict."""

import re

import numpy as np
import pytest

from linreg_lessons.explore import Explorer, Slider, moving

MARKUP = "<b>$a_b$ $\\frac$</b>"


def bar(on_update=lambda x: None):
    """A black vertical bar at x tenths of the width."""

    def scene(figure):
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 10))
        figure.subplots().set_axis_off()
        axes.set_axis_off()
        line = moving(axes.axvline(0, color="black", linewidth=4))

        def update(x, word):
            if word == "fail":
                raise ZeroDivisionError("on purpose")
            line.set_xdata([x, x])
            on_update(x)
            return f"{word} at {x}"

        return update

    sliders = [
        Slider("x", "x", range(1, 10), 5),
        Slider("word", "word", ["bar", MARKUP, "fail"], "bar"),
    ]
    return Explorer(scene, sliders, alt='A "bar"', size=(3, 1), presets={"Left": {"x": 1}})


def shown(explorer):
    explorer._repr_mimebundle_()
    return explorer._view


def position(image):
    dark = np.flatnonzero(np.asarray(image.convert("L"))[10] < 100)
    assert np.ptp(dark) < 0.05 * image.width, "an earlier frame shows through"
    return round(10 * dark.mean() / image.width)


def layer_position(layer):
    (tenths_of_a_point,) = re.findall(r'd="m(\d+) [^"]*" stroke=', layer)
    return pytest.approx(float(tenths_of_a_point) / (3 * 72))
