"""What the benchmark runs inside a kernel, after that kernel has run a chapter."""

import itertools
import re
import time
from pathlib import Path

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython

from linreg_lessons.drawing.controls import Settings
from linreg_lessons.drawing.picture import Explorer
from linreg_lessons.drawing.style import course_style

from ..cells import Ran, explorers


def shown() -> dict[str, Explorer]:
    """The chapter's explorers, in order, by the name of the function that made each."""
    kernel = get_ipython().user_ns
    return explorers(Ran(kernel["In"][count], "", value) for count, value in kernel["Out"].items())


def usual(explorer: Explorer) -> widgets.interactive:
    """The peer: the same figure and sliders, through `interact` and inline pyplot."""

    def draw(**settings: object) -> None:
        with course_style():
            figure = plt.figure(figsize=explorer.size, layout="constrained")
            print(explorer.scene(figure)(**settings))
            plt.show()

    controls = {
        name: widgets.SelectionSlider(options=slider.stops, value=slider.start)
        for name, slider in explorer.sliders.items()
    }
    return widgets.interactive(draw, **controls).add_class("usual-explorer")


def moves(explorer: Explorer, count: int) -> list[Settings]:
    """Single moves that take each slider from end to end, in a shuffled order."""
    each = count // len(explorer.sliders)
    stops = [
        {name: slider.stops[place]}
        for name, slider in explorer.sliders.items()
        for place in np.unique(np.linspace(0, len(slider.stops) - 1, each).round().astype(int))
    ]
    return [stops[i] for i in np.random.default_rng(0).permutation(len(stops))]


def _seconds(controls: dict[str, widgets.Widget], steps: list[Settings]) -> list[float]:
    times = []
    for name, value in (item for step in steps for item in step.items()):
        if controls[name].value != value:
            start = time.perf_counter()
            controls[name].value = value
            times.append(time.perf_counter() - start)
    return times


def frame_times() -> dict[str, list[list[float]]]:
    """For each explorer, the seconds that a move takes: ours, and the peer's."""
    times = {}
    for name, explorer in shown().items():
        explorer.set(**explorer.start)
        peer = usual(explorer)
        peer_controls = dict(zip(explorer.sliders, peer.kwargs_widgets, strict=True))
        times[name] = [
            _seconds(explorer._view.controls, moves(explorer, 60)),
            _seconds(peer_controls, moves(explorer, 10)),
        ]
    return times


def move_sliders(count: int) -> None:
    """Make `count` moves that draw a frame, shared among the chapter's explorers."""
    tours = [(e._view.controls, [move]) for e in shown().values() for move in moves(e, 60)]
    for controls, step in itertools.cycle(tours):
        count -= len(_seconds(controls, step))
        if count <= 0:
            return


def megabytes(field: str) -> float:
    """Linux's figure for this process: "VmRSS" is its memory now, and "VmHWM" its peak."""
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6
