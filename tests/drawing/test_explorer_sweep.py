"""Every explorer of the course, through its sliders' ends, its presets and random settings."""

import contextlib
import re

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from tours import tour

from linreg_lessons import explore
from linreg_lessons.chapters import discover
from linreg_lessons.drawing.canvas import Canvas
from tools import cells, chapters

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.slow]


@pytest.mark.parametrize("name", chapters.names())
def test_a_chapter_shows_all_its_pictures(name):
    pictures = discover("pictures").get(int(name[:2]))
    called = re.findall(r"explore\.(\w+)\(", "\n".join(chapters.code(name)))
    for picture in pictures.__all__ if pictures else []:
        assert picture in called
        assert getattr(explore, picture) is getattr(pictures, picture), "name reused"


@pytest.mark.parametrize("name", chapters.names())
def test_sweep(name, solved, subtests):
    for title, explorer in cells.explorers(solved(name).cells).items():
        with subtests.test(title):
            sweep(explorer)


def sweep(explorer):
    canvas = Canvas(explorer.scene, explorer.size, density=0.5)

    def frame(settings):
        return canvas.update(settings), canvas.layer()

    def limits():
        return [(axes.get_xlim(), axes.get_ylim()) for axes in canvas.figure.axes]

    canvas.background()
    first, first_limits = frame(explorer.start), limits()
    for settings in tour(explorer):
        status, layer = frame(settings)
        assert 10 < len(status) < 280, settings
        assert not re.search(r"\b(nan|inf)\b", status + layer), settings
        for handle in explorer.handles:
            check_handle(canvas.named(handle.artist), handle, settings)
        assert limits() == first_limits, "axes hold still while a slider moves"
    assert frame(explorer.start) == first, "a picture depends on the sliders, not on their past"

    for slider in explorer.sliders.values():
        stops = (slider.stops[0], slider.start, slider.stops[-1])
        assert len({frame(explorer.start | {slider.name: stop})[1] for stop in stops}) > 1
        assert len({slider.text(stop) for stop in slider.stops}) == len(slider.stops)
    assert len(explorer.alt) > 40


def check_handle(artist, handle, settings):
    """Its ring must be in sight, and on a point of its artist."""
    if not artist.get_visible():
        return
    if isinstance(artist, Line2D):
        points = artist.get_transform().transform(artist.get_xydata())
    elif isinstance(artist, PathCollection):
        points = artist.get_offset_transform().transform(artist.get_offsets())
    else:
        points = artist.get_window_extent().get_points().mean(axis=0, keepdims=True)
    ring = artist.axes.transData.inverted().transform(points.mean(axis=0))
    bound = [axis for axis, name in enumerate((handle.x, handle.y)) if name]
    ring[bound] = [settings[name] for name in (handle.x, handle.y) if name]
    ring = artist.axes.transData.transform(ring)
    assert artist.axes.bbox.padded(1).contains(*ring), (handle, settings)
    assert (np.abs(points - ring)[:, bound].max(axis=1) < 1).any(), (handle, settings)


@pytest.mark.parametrize(("x", "is_right"), [("u", True), ("v", False)])
def test_the_sweep_finds_a_handle_on_the_wrong_slider(x, is_right):
    explorer = explore.gradient_arrow()
    explorer.handles = (explore.Handle("point", x=x),)
    with contextlib.nullcontext() if is_right else pytest.raises(AssertionError, match="Handle"):
        sweep(explorer)
