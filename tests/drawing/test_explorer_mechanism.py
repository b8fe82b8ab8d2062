"""The explorer mechanism, on a picture simple enough to predict."""

import gc
import io
import re
import threading
import weakref

import matplotlib
import numpy as np
import pytest
from PIL import Image

from linreg_lessons.drawing.canvas import moving
from linreg_lessons.drawing.controls import Slider, by_ratio, evenly
from linreg_lessons.drawing.live import WIDGET_VIEW
from linreg_lessons.drawing.picture import Explorer, Picture


def bar(calls=None):
    """A black vertical bar at x tenths of the width."""

    def scene(figure):
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 10))
        figure.subplots().set_axis_off()
        axes.set_axis_off()
        line = moving(axes.axvline(0, color="black", linewidth=4))

        def update(x, word):
            if calls is not None:
                calls.append(x)
            if word == "fail":
                raise ZeroDivisionError("on purpose")
            line.set_xdata([x, x])
            return f"{word} at {x}"

        return update

    sliders = [
        Slider("x", "x", range(1, 10), 5),
        Slider("word", "word", ["bar", "<b>$a_b$ $\\frac$</b>", "fail"], "bar"),
    ]
    return Explorer(scene, sliders, alt='A "bar"', size=(3, 1), presets={"Left": {"x": 1}})


def position(image):
    dark = np.flatnonzero(np.asarray(image.convert("L"))[10] < 100)
    assert np.ptp(dark) < 0.05 * image.width, "an earlier frame shows through"
    return round(10 * dark.mean() / image.width)


def live_position(view):
    (points,) = re.findall(r'd="M ([\d.]+) ', view.front.value)
    return pytest.approx(10 * float(points) / (3 * 72))


def shown(explorer):
    explorer._repr_mimebundle_()
    return explorer._view


def test_stops():
    assert evenly(-0.2, 0.2, 0.1) == [-0.2, -0.1, 0, 0.1, 0.2]
    assert by_ratio(1, 100, 2) == [1, 3.2, 10, 32, 100]
    assert Slider("a", "a", [1, 3], 2, named=[2.5]).stops == [1, 2, 2.5, 3]
    assert Slider("a", "a", [-0.5, 1], 1).text(-0.5) == "−0.5"


def test_one_output_holds_the_widget_and_a_still_with_alt_text():
    data, metadata = bar()._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/plain"}
    assert metadata["image/png"]["alt"] == 'A "bar"'


def test_the_picture_follows_the_slider_at_double_density():
    view = shown(bar())
    view.controls["x"].value = 8
    assert live_position(view) == 8
    assert "bar at 8" in view.front.value
    background = Image.open(io.BytesIO(view.background.value))
    assert background.size == (600, 200)
    assert background.convert("L").getextrema() == (255, 255), "the bar is not in the background"


def test_reset_and_presets_draw_once():
    calls = []
    explorer = bar(calls)
    view = shown(explorer)
    explorer.set(x=9, word="fail")
    calls.clear()
    for button in view.buttons:
        button.click()
    assert calls == [5, 1]
    assert explorer.settings == {"x": 1, "word": "bar"}


def test_an_error_shows_under_the_picture_and_the_slider_lives_on():
    view = shown(bar())
    view.controls["word"].value = "fail"
    assert "ZeroDivisionError: on purpose" in view.front.value
    view.controls["word"].value = "bar"
    assert "bar at 5" in view.front.value


def test_text_stays_text(tmp_path):
    explorer = bar().set(word="<b>$a_b$ $\\frac$</b>")
    assert "&lt;b&gt;$a_b$" in shown(explorer).front.value
    explorer.save(tmp_path / "caption.png")  # as maths, the lone \frac would raise


def test_moves_from_several_threads_end_on_the_right_picture():
    views = [shown(bar()), shown(bar())]

    def drag(view, stops):
        for x in stops * 4:
            view.controls["x"].value = x

    threads = [threading.Thread(target=drag, args=(v, s)) for v in views for s in ([1, 3], [9, 7])]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for view in views:
        assert live_position(view) == view.controls["x"].value


def test_a_rerun_frees_the_old_figure_yet_the_old_copy_still_works():
    old = bar()
    view = shown(old)
    figure = weakref.ref(old._canvas.figure)
    shown(bar())
    gc.collect()
    assert figure() is None
    view.controls["x"].value = 2
    assert live_position(view) == 2


def test_a_rerun_keeps_no_second_copy_of_its_images():
    first, second = bar(), bar()
    assert first._repr_mimebundle_()[0]["image/png"] is second._repr_mimebundle_()[0]["image/png"]
    backgrounds = [memoryview(e._view.background.value).obj for e in (first, second)]
    assert backgrounds[0] is backgrounds[1]


def test_the_learners_plot_settings_are_left_alone():
    with matplotlib.rc_context({"font.size": 5, "figure.facecolor": "black"}):
        assert Image.open(io.BytesIO(shown(bar()).background.value)).getpixel((0, 0)) == (255,) * 3
        assert matplotlib.rcParams["font.size"] == 5


@pytest.mark.parametrize(
    ("name", "mark"), [("a.PNG", b"PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")]
)
def test_export_holds_the_current_picture(tmp_path, name, mark):
    explorer = bar()
    view = shown(explorer)
    view.controls["x"].value = 3
    explorer.save(tmp_path / name)
    data = (tmp_path / name).read_bytes()
    assert mark in data[:400]
    if name == "a.PNG":
        assert position(Image.open(io.BytesIO(data))) == 3
    if name == "a.svg":
        assert b"M 64.8 " in data  # three tenths of three inches, in points
    view.controls["x"].value = 7
    assert live_position(view) == 7


def test_a_gif_sweeps_one_slider(tmp_path):
    explorer = bar()
    explorer.save_gif(tmp_path / "sweep.gif", "x")
    with Image.open(tmp_path / "sweep.gif") as gif:
        assert [gif.seek(i) or position(gif) for i in range(gif.n_frames)] == list(range(1, 10))
    assert explorer.settings["x"] == 5


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    for picture in (bar(), Picture(lambda figure: figure.subplots(), alt="Empty axes")):
        with pytest.raises(FileExistsError, match="new name"):
            picture.save(tmp_path / "mine.png")
    assert (tmp_path / "mine.png").read_text() == "mine"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda e: e.set(y=1), r"no slider 'y'.*'x'"),
        (lambda e: e.set(x=2.4), r"no stop at 2.4.*\[2, 3\]"),
        (lambda e: e.set(x="two"), "no stop at 'two'"),
        (lambda e: e.save("a.bmp"), r"\.png or \.svg or \.pdf"),
        (lambda e: e.save_gif("a.png"), r"\.gif"),
        (lambda e: e.save_gif("a.gif", fps=0), "fps"),
    ],
)
def test_bad_requests_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(bar())


def test_a_frame_does_not_redraw_the_background():
    explorer = bar()
    view, draws = shown(explorer), []
    explorer._canvas.figure.canvas.mpl_connect("draw_event", draws.append)
    for x in (1, 2, 3):
        view.controls["x"].value = x
        assert live_position(view) == x
    assert draws == []
    explorer._canvas.background()
    assert len(draws) == 1
