"""The line by hand, the learning rate and scaling, on a learner's own table."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose

from linreg_lessons import explore
from tools import cells, chapters
from tools.translations import speaking

pytestmark = pytest.mark.filterwarnings("error")
WIDTHS = {explore.line_by_hand: 1, explore.learning_rate: 2, explore.feature_scaling: 2}
each_picture = pytest.mark.parametrize("picture", WIDTHS)
# The rows, the first feature's middle and spread, and the target's.
SCALES = [
    (3, 5, 2, 0, 1),
    (40, 2005, 8, 1e9, 1e3),
    (40, 0, 1e-12, 0, 1e9),
    (40, 1.7e9, 1e7, 0, 1e-8),
]
each_scale = pytest.mark.parametrize(
    "scale",
    [
        SCALES[1],
        *(
            pytest.param(s, marks=pytest.mark.slow)
            for s in [*SCALES[::2], SCALES[3], (50_000, 9, 3, 4, 2)]
        ),
    ],
    ids=str,
)


def table(m=20, middle=0, spread=1, y_middle=0, y_spread=1):
    first, second, noise = np.random.default_rng(m).normal(size=(3, m))
    X = np.c_[middle + spread * first, first + second]
    return X, y_middle + y_spread * (first - 0.5 * second + 0.3 * noise)


def inside(artist):
    x, y = artist.get_xydata()[0]
    return artist.axes.viewLim.contains(x, y)


def ends(look, explorer):
    for slider in explorer.sliders.values():
        assert len(set(map(slider.text, slider.stops))) == len(slider.stops) > 4
    for end in (0, -1):
        seen = look(explorer, **{name: s.stops[end] for name, s in explorer.sliders.items()})
        assert not re.search(r"\b(nan|inf)\b", seen.status)
        yield seen


@each_scale
def test_the_sliders_bring_the_line_close_to_the_best(look, scale):
    X, y = table(*scale)
    x = X[:, 0]
    explorer = explore.line_by_hand(X=x, y=y)
    assert all(inside(seen.drawn["dot"]) for seen in ends(look, explorer))
    star = look(explorer).drawn["best"].get_xydata()[0]
    best = np.polynomial.Polynomial.fit(x, y, 1)
    assert star[0] == pytest.approx(best.deriv()(0), rel=1e-6)
    w, b = (
        min(slider.stops, key=lambda stop, at=at: abs(stop - at))
        for slider, at in zip(explorer.sliders.values(), star, strict=True)
    )
    seen = look(explorer, w=w, b=b)
    loss = np.sum((np.interp(x, *seen.drawn["line"].get_data()) - y) ** 2)
    least = np.sum((best(x) - y) ** 2)
    shown = re.search(r"L = (\S+), and.* is (\S+)\.$", seen.status).groups()
    assert_allclose([float(text.replace(",", "")) for text in shown], [loss, least], rtol=1e-3)
    assert loss - least < 0.04 * len(y) * y.var()


@each_scale
@pytest.mark.parametrize("n", [1, 2])
def test_the_path_is_that_of_real_steps_and_the_rates_cross_the_limit(look, scale, n):
    X, y = table(*scale)
    Z = ((X - X.mean(axis=0)) / X.std(axis=0))[:, :n]
    A, explorer = np.c_[np.ones(len(y)), Z], explore.learning_rate(X=X[:, :n], y=y)
    slow, fast = (seen.status for seen in ends(look, explorer))
    assert slow.startswith("Crawls") and fast.startswith("Diverges")
    path = [np.zeros(n + 1)]
    for _ in range(30):
        path.append(path[-1] - 2 * explorer.start["alpha"] * A.T @ (A @ path[-1] - y))
    drawn = look(explorer).drawn
    assert inside(drawn["start"])
    assert_allclose(drawn["path"].get_xydata(), np.array(path)[:, -2:], atol=1e-6 * y.std())


def test_a_rate_exactly_at_the_limit_neither_converges_nor_diverges(look):
    X, y = table(100)
    assert "exactly at the limit" in look(explore.learning_rate(X=X[:, 0], y=y), alpha=0.01).status


@each_scale
def test_the_divisors_pass_through_the_spread(look, scale):
    X, y = table(*scale)
    explorer = explore.feature_scaling(X=X, y=y)
    best = np.linalg.cond((X - X.mean(axis=0)) / X.std(axis=0)) ** 2

    def kappas(seen):
        return [float(text.replace(",", "")) for text in re.findall(r"κ = (\S+),", seen.status)]

    assert all(kappas(seen)[0] > 100 * best for seen in ends(look, explorer))
    seen = look(explorer, divisor=float(f"{X[:, 0].std():.3g}"))
    assert_allclose(kappas(seen), best, rtol=0.05)


@pytest.mark.slow
@each_picture
def test_names_stay_text_and_the_table_is_copied(look, picture, tmp_path):
    X, y = table()
    frame = pd.DataFrame(X, columns=[r"$\frac{ <b>{0}$", "面积\n😀" * 20]).iloc[
        :, : WIDTHS[picture]
    ]
    explorer = picture(X=frame, y=pd.Series(y, name=0))
    before = look(explorer)
    assert any(r"$\frac{ <b>{0}$" in axes.get_xlabel() for axes in before.figure.axes)
    frame.iloc[:] = 0
    assert look(explorer).status == before.status
    explorer.save(tmp_path / "picture.png")


@each_picture
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda X, y: (X, None), "both X and y"),
        (lambda X, y: (np.c_[X, X, X], y), "Pass (one|two) column"),
        (lambda X, y: (X[:1], y[:1]), "same value in every row"),
        (lambda X, y: (X, 0 * y + 0.1), "“y” has the same value"),
        (lambda X, y: (X * 1e200, y), "too large or too small"),
        (lambda X, y: (X, y * 1e-200), "too large or too small"),
        (lambda X, y: (X + 1e12, y), "Subtract its mean"),
        (lambda X, y: (X, y[1:]), "one target per row"),
    ],
)
def test_data_that_cannot_be_shown_is_refused_with_the_cause(picture, spoil, words):
    X, y = table()
    X, y = spoil(X[:, : WIDTHS[picture]], y)
    with pytest.raises(ValueError, match=words):
        picture(X=X, y=y)


@pytest.mark.parametrize("picture", [explore.learning_rate, explore.feature_scaling])
def test_dependent_columns_are_named(picture):
    X, y = table()
    with pytest.raises(ValueError, match="“feet” and “yards” lie on one line"):
        picture(X=pd.DataFrame({"feet": X[:, 0], "yards": X[:, 0] / 3 + 1}), y=y)


@each_picture
def test_in_chinese_no_english_is_shown_or_raised(picture, look):
    X, y = table(middle=2005)
    frame = pd.DataFrame(X, columns=["年份", "面积"]).iloc[:, : WIDTHS[picture]]
    with speaking("zh"):
        explorer = picture(X=frame, y=y)
        seen = look(explorer)
        with pytest.raises(ValueError, match="传入"):
            picture(X=np.c_[X, X], y=y)
    shown = [seen.status, explorer.alt, *(slider.label for slider in explorer.sliders.values())]
    shown += [text.get_text() for text in seen.figure.findobj(Text)]
    assert any("年份" in text for text in shown)
    assert [text for text in shown if re.search("[A-Za-z]{3}", text) and "$" not in text] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["01_least_squares", "03_gradient_descent"])
def test_the_call_that_a_chapter_suggests_works(name, solved, look):
    (call,) = re.findall(r"`(explore\.\w+\(X=.*?)`", chapters.prose(name))
    (ran,) = cells.run([call], dict(vars(solved(name).names)))
    assert "L = " in look(ran.value).status or "the loss is" in look(ran.value).status
