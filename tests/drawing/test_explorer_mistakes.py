"""A mistake in using or stating an explorer is named, and the manual's example works."""

import re

import numpy as np
import pytest
from bars import bar, shown

from linreg_lessons.explore import Explorer, Handle, Picture, Slider, by_ratio, evenly, moving
from tools import cells, chapters

W = Slider("w", "w", [1, 2], 1)


def dot(figure, update=lambda w: "", **options):
    moving(figure.add_subplot(**options).plot(1, 1)[0], "dot")
    return update


def show(scene=dot, sliders=(W,), **options):
    shown(Explorer(scene, sliders, **{"alt": "A dot", "size": (1, 1)} | options))


MISTAKES = {
    r"no slider 'y'.*'x'": lambda: bar().set(y=1),
    r"no stop at 2.4.*\[2, 3\]": lambda: bar().set(x=2.4),
    "no stop at 'two'": lambda: bar().set(x="two"),
    r"\.png or \.svg or \.pdf": lambda: bar().save("a.bmp"),
    r"end in \.gif": lambda: bar().save_gif("a.png"),
    "fps": lambda: bar().save_gif("a.gif", fps=0),
    "name first and then the label": lambda: Slider("slope w", "w", [1], 1),
    "stops of w must be a list": lambda: Slider("w", "w", 0, 10, 1),
    "all finite numbers": lambda: Slider("w", "w", [1, np.nan], 1),
    "or all words": lambda: Slider("w", "w", ["a", "b"], 0),
    "no stop at 'c'": lambda: Slider("w", "w", ["a", "b"], "c"),
    "readout of w cannot show 0.5": lambda: Slider("w", "w", [0.5, 1], 1, readout="{:d}"),
    "positive step": lambda: evenly(0, 1, 0),
    "low ≤ high": lambda: evenly(1, 0, 0.1),
    "at most 10,000 stops": lambda: evenly(0, 1, 1e-12),
    "0 < low": lambda: by_ratio(0, 1),
    "needs a slider to move": lambda: Handle("dot"),
    "no brackets": lambda: Picture(None, alt="Nothing"),
    "alt must be a sentence": lambda: show(alt=""),
    "in inches": lambda: show(size=(900, 400)),
    "list of one Slider": lambda: show(sliders=W),
    "use Picture": lambda: show(sliders=[]),
    "Two sliders are named 'w'": lambda: show(sliders=[W, W]),
    "each button its settings": lambda: show(presets={"w": 2}),
    "w has no stop at 3": lambda: show(presets={"Steep": {"w": 3}}),
    "handles must be a list": lambda: show(handles=Handle("dot", x="w")),
    r"cannot move 'v'.*\['w'\]": lambda: show(handles=[Handle("dot", x="v")]),
    r"named 'spot'.*\['dot'\]": lambda: show(handles=[Handle("spot", x="w")]),
    "plain x and y": lambda: show(lambda f: dot(f, polar=True), handles=[Handle("dot", x="w")]),
    "return update": lambda: show(lambda figure: dot(figure, None)),
    r"as in update\(w\)": lambda: show(lambda figure: dot(figure, lambda slope: "")),
    "Nothing in this explorer can move": lambda: show(lambda f: f.subplots() and (lambda w: "")),
    r"plot\(...\)\[0\]": lambda: show(lambda figure: moving(figure.subplots().plot([], []))),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises((ValueError, TypeError), match=message):
        MISTAKES[message]()


def test_the_manuals_own_explorer_works():
    manual = (chapters.ROOT / "docs/explorers.md").read_text(encoding="utf-8")
    (ran,) = cells.run(re.findall(r"## Writing your own\s+```python\n(.*?)```", manual, re.S))
    assert shown(ran.value.set(w=-2)).frame["status"] == "The slope is -2."
