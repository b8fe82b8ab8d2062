"""An explorer's statement, its frames, and the kernel's end of both views."""

import gc
import io
import sys
import threading
import weakref

import matplotlib
import pytest
from bars import MARKUP, bar, layer_position, shown
from PIL import Image

from linreg_lessons import explore
from linreg_lessons.drawing import live
from linreg_lessons.drawing.frames import FrameSource
from linreg_lessons.drawing.plain import PlainView
from linreg_lessons.exercises import practise
from linreg_lessons.explore import Explorer, Handle, Slider, by_ratio, evenly, moving
from linreg_lessons.jupyter import FALLBACK, WIDGET_VIEW, drop_widgets


@pytest.fixture
def plain():
    explore.plain_sliders()
    yield
    explore.plain_sliders(False)


@pytest.fixture
def cells(monkeypatch):
    """No cell is running, whether or not another test has left a shell in this process."""
    monkeypatch.setattr(live, "get_ipython", lambda: None)
    cells = live.Cells()
    monkeypatch.setattr(live, "cells", lambda: cells)
    return cells


def ask(view, places, ahead):
    """The frames that the kernel answers a request of the browser's with."""
    view.send = (sent := []).append
    view._handle_custom_msg({"id": 7, "request": {"places": places, "ahead": ahead}}, [])
    assert [message["id"] for message in sent] == [7]
    return sent.pop()["reply"]


def test_stops():
    assert evenly(-0.2, 0.2, 0.1) == [-0.2, -0.1, 0, 0.1, 0.2]
    assert by_ratio(1, 100, 2) == [1, 3.2, 10, 32, 100]
    assert Slider("a", "a", [1, 3], 2, named=[2.5]).stops == [1, 2, 2.5, 3]
    assert Slider("a", "a", [-0.5, 1], 1).text(-0.5) == "−0.5"


def test_a_frame_source_may_keep_fewer_stops():
    source = FrameSource(bar(), {"x": [1, 5, 8]})
    statement = source.statement()
    assert statement["sliders"][0]["readouts"] == ["1", "5", "8"]
    assert [button["place"] for button in statement["buttons"]] == [[1, 0], [0, 0]]
    assert layer_position(source.frame([2, 0])["layer"]) == 8


def test_the_background_has_double_density_and_nothing_that_moves():
    background = Image.open(io.BytesIO(FrameSource(bar()).background()))
    assert background.size == (600, 200)
    assert background.convert("L").getextrema() == (255, 255)


@pytest.mark.parametrize("scatter", [False, True])
def test_a_handle_knows_where_its_stops_are_on_a_log_axis(scatter):
    def scene(figure):
        axes = figure.add_axes((0.2, 0, 0.8, 1), xscale="log", xlim=(1, 100), ylim=(0, 4))
        figure.subplots()
        dot = moving(axes.scatter(10, 3) if scatter else axes.plot(10, 3, "o")[0], "dot")
        return lambda u: dot.set_visible(u < 100)

    sliders = [Slider("u", "u", [1, 10, 100], 10)]
    source = FrameSource(Explorer(scene, sliders, alt="A dot", handles=[Handle("dot", x="u")]))
    assert source.statement()["handles"] == [[{"slider": 0, "at": [0.2, 0.6, 1]}, None]]
    assert [source.frame([stop])["grips"] for stop in (1, 2)] == [[[0.6, 0.25]], [None]]


def test_a_frame_does_not_redraw_the_background():
    source, draws = FrameSource(bar()), []
    source.explorer.canvas.figure.canvas.mpl_connect("draw_event", draws.append)
    assert [layer_position(source.frame([i, 0])["layer"]) for i in (0, 1, 2)] == [1, 2, 3]
    assert draws == []
    source.background()
    assert len(draws) == 1


def test_the_learners_plot_settings_are_left_alone():
    with matplotlib.rc_context({"font.size": 5, "figure.facecolor": "black"}):
        assert (
            Image.open(io.BytesIO(FrameSource(bar()).background())).getpixel((0, 0)) == (255,) * 3
        )
        assert matplotlib.rcParams["font.size"] == 5


def test_one_output_holds_the_widget_and_a_still_and_only_marked_widgets_are_dropped():
    data, metadata = bar()._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/plain"}
    assert metadata["image/png"]["alt"] == 'A "bar"'
    outputs = [
        {"data": dict(data), "metadata": metadata},
        {"data": {WIDGET_VIEW: {}, "text/html": "A question"}, "metadata": FALLBACK},
        {"data": dict(data), "metadata": {}},
        {"text": "printed"},
    ]
    drop_widgets({"cells": [{"cell_type": "markdown"}, {"outputs": outputs}]})
    kinds = [set(output.get("data", ())) for output in outputs]
    assert kinds == [{"image/png", "text/plain"}, {"text/html"}, set(data), set()]


def test_colab_is_told_how_to_show_the_widget(monkeypatch):
    wanted = {WIDGET_VIEW: {"colab": "its widget manager"}}
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: wanted)
    for widget in (bar(), practise("line_from_four_points")):
        assert widget._repr_mimebundle_()[1].items() > wanted.items()


def test_a_rerun_frees_the_old_figure_yet_the_old_copy_still_works(cells):
    old = bar()
    view = shown(old)
    figure = weakref.ref(old.canvas.figure)
    shown(bar())
    gc.collect()
    assert figure() is None
    assert layer_position(ask(view, [[1, 0]], False)[0]["layer"]) == 2


def test_a_rerun_keeps_no_second_copy_of_its_images():
    first, second = bar(), bar()
    assert first._repr_mimebundle_()[0]["image/png"] is second._repr_mimebundle_()[0]["image/png"]
    assert first._view.background is second._view.background


# The player's kernel


def test_python_and_the_browser_share_one_setting_and_drawing_ahead_leaves_it(cells):
    explorer = bar()
    view = shown(explorer)
    view.set_state({"place": [2, 0]})
    (frame,) = ask(view, [[7, 0]], True)
    assert (frame["place"], frame["status"]) == ([7, 0], "bar at 8")
    assert explorer.settings == {"x": 3, "word": "bar"}
    explorer.set(word="fail")
    assert view.place == view.frame["place"] == [2, 2]
    assert "ZeroDivisionError: on purpose" in view.frame["status"]


@pytest.mark.parametrize(("seconds", "drawn"), [(0.001, 9), (0.02, 2), (0.2, 1), (0.3, 0)])
def test_a_batch_is_short_and_slow_frames_are_not_drawn_ahead(cells, monkeypatch, seconds, drawn):
    updates = []
    monkeypatch.setattr(live.time, "perf_counter", lambda: seconds * len(updates))
    view = shown(bar(updates.append))
    assert len(ask(view, [[i, 0] for i in range(9)], True)) == drawn
    assert len(ask(view, [[0, 0]], False)) == 1


def test_a_cell_stops_the_work_ahead_and_its_end_makes_the_browser_forget(cells):
    view = shown(bar())
    cells.begin()
    assert [len(ask(view, [[0, 0]], ahead)) for ahead in (True, False)] == [0, 1]
    view.send = (sent := []).append
    cells.end()
    cells.end()
    assert sent == [{"forget": True}]
    assert len(ask(view, [[0, 0]], True)) == 1


# The plain view


def test_the_plain_view_comes_by_the_switch_or_for_want_of_anywidget(plain, monkeypatch):
    explorer = bar().set(x=2)
    assert layer_position(shown(explorer).front.value) == 2
    explore.plain_sliders(False)
    assert shown(explorer).place == [1, 0]
    monkeypatch.setitem(sys.modules, "anywidget", None)
    assert isinstance(shown(explorer), PlainView)


def test_reset_and_presets_draw_once(plain):
    calls = []
    explorer = bar(calls.append)
    view = shown(explorer)
    explorer.set(x=9, word="fail")
    calls.clear()
    for button in view.buttons:
        button.click()
    assert calls == [5, 1]
    assert explorer.settings == {"x": 1, "word": "bar"}


def test_an_error_shows_under_the_picture_and_text_stays_text(plain):
    view = shown(bar())
    view.controls["word"].label = "fail"
    assert "ZeroDivisionError: on purpose" in view.front.value
    view.controls["word"].label = MARKUP
    assert "&lt;b&gt;$a_b$" in view.front.value


@pytest.mark.parametrize("view_is_plain", [True, False])
def test_a_second_thread_waits_until_a_frame_is_whole(cells, monkeypatch, view_is_plain):
    """The first thread is held in the middle of its frame, while a second moves the slider."""
    monkeypatch.setattr("linreg_lessons.drawing.picture._plain", view_is_plain)
    events = []

    def hold_the_first(x):
        if x == 1:
            second.start()
            second.join(0.1)
        events.append(x)

    explorer = bar(hold_the_first)
    view, second = shown(explorer), threading.Thread(target=lambda: explorer.set(x=9))
    if view_is_plain:
        view.controls["x"].index = 0
    else:
        assert layer_position(ask(view, [[0, 0]], True)[0]["layer"]) == 1
    second.join()
    assert events[-2:] == [1, 9]
    assert layer_position(view.front.value if view_is_plain else view.frame["layer"]) == 9
