"""What chapter 3 says about its pictures."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.chapters import catalogue
from linreg_lessons.exercises import check

HOUSES = datasets.load("hprice1")


def design(*features, scaled=True):
    X = HOUSES.matrix(*features)
    return np.c_[np.ones(88), (X - X.mean(axis=0)) / X.std(axis=0) if scaled else X]


def descend(A, alpha, steps):
    path = [np.zeros(A.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - 2 * alpha * A.T @ (A @ path[-1] - HOUSES["price"]))
    return np.array(path)


def losses(A, path):
    return ((path @ A.T - HOUSES["price"]) ** 2).sum(axis=1)


def best_rate(A):
    return 1 / (np.linalg.svd(A, compute_uv=False)[[0, -1]] ** 2).sum()


def test_the_path_drawn_is_that_of_real_steps(look):
    drawn = look(explore.learning_rate(), alpha=0.005).drawn["path"].get_xydata()
    assert_allclose(drawn, descend(design("sqrft", "assess"), 0.005, 30)[:, 1:], atol=1e-9)


def test_descent_diverges_just_above_the_marked_limit_and_not_just_below(look):
    explorer = explore.learning_rate()
    limit = look(explorer).drawn["limit"].get_xdata()[0]
    loss = ll.squared_loss(design("sqrft", "assess")[:, 1:], HOUSES["price"])
    assert ll.gradient_descent(loss, [0, 0, 0], 0.995 * limit).status == "converged"
    assert ll.gradient_descent(loss, [0, 0, 0], 1.005 * limit).status == "diverged"
    for alpha in explorer.sliders["alpha"].stops:
        seen = look(explorer, alpha=alpha, steps=60)
        drawn = seen.drawn["loss"].get_ydata()
        assert (drawn[-1] > drawn[0]) == (alpha > limit) == seen.status.startswith("Diverges")


def test_a_bigger_rate_is_not_always_faster(look):
    explorer = explore.learning_rate()
    last = {
        a: look(explorer, alpha=a).drawn["loss"].get_ydata()[-1] for a in (2e-4, 3e-3, 5e-3, 6e-3)
    }
    assert last[5e-3] < last[3e-3] < last[2e-4]
    assert last[6e-3] > 50 * last[3e-3]


@pytest.mark.parametrize(
    ("divisor", "shown"), [(1, "459,022"), (100, "47"), (574, "3.3"), (10000, "424")]
)
def test_the_condition_number_shown(look, divisor, shown):
    X = design("sqrft", "bdrms")[:, 1:] * [HOUSES["sqrft"].std() / divisor, 1]
    seen = look(explore.feature_scaling(), divisor=divisor)
    assert f"÷ {divisor}: κ = {shown}, and" in seen.status
    assert float(shown.replace(",", "")) == round(np.linalg.cond(X) ** 2, int("." in shown))
    arrived = np.linalg.norm(seen.drawn["size ÷ divisor"].get_xydata()[-1]) < 1
    assert arrived == (divisor == 574)


@pytest.mark.parametrize(("name", "low", "high"), [("raw", 99.9, 100), ("scaled", 0, 0.01)])
def test_the_flat_loss_rule_stops_where_real_steps_would(look, name, low, high):
    A = design("sqrft", "bdrms", scaled=name == "scaled")
    path = descend(A, 0.1 / np.linalg.norm(A, 2) ** 2, 200)
    falls = -np.diff(losses(A, path))
    step, distance = look(explore.stopping_rule()).drawn[name].get_xydata()[0]
    assert step == np.argmax(falls < 1e-3) + 1
    assert low < distance < high


def test_your_code_drives_the_picture(look):
    right = catalogue.EXERCISES["descent_path"].solution
    assert "lies on the reference" in look(explore.your_descent(right)).status
    halved = look(explore.your_descent(lambda A, y, start, a, k: right(A, y, start, a / 2, k)))
    assert "leaves the reference at step 1" in halved.status
    assert_allclose(
        2 * halved.drawn["yours"].get_xydata()[1], halved.drawn["reference"].get_xydata()[1]
    )
    assert "ZeroDivisionError" in look(explore.your_descent(lambda *_: 1 / 0)).status
    assert "NaN" in look(explore.your_descent(lambda *_: np.full((13, 2), np.nan))).status


def test_the_best_rate_is_best_only_in_the_long_run(look):
    explorer = explore.learning_rate()
    lower, best = (look(explorer, alpha=a).drawn["loss"].get_ydata()[-1] for a in (0.005, 0.0057))
    assert lower < best
    A = design("sqrft", "assess")
    ahead = losses(A, descend(A, best_rate(A), 85)) < losses(A, descend(A, 0.005, 85))
    assert not ahead[2:76].any() and ahead[76:].all()


def test_scaling_evens_the_curvatures_and_both_pairs_of_features_share_a_best_rate():
    for A in (design("sqrft", "assess"), design("sqrft", "bdrms")):
        assert_allclose(np.diag(2 * A.T @ A), 2 * 88)
        assert round(best_rate(A), 4) == 0.0057


def test_the_stalled_run_has_a_low_loss_a_large_gradient_and_no_price_for_a_bedroom():
    A, y = design("sqrft", "bdrms", scaled=False), HOUSES["price"]
    path = descend(A, 0.1 / np.linalg.norm(A, 2) ** 2, 53)
    lowest = np.linalg.lstsq(A, y, rcond=None)[1][0]
    assert round(losses(A, path)[-1] / lowest, 2) == 1.03
    assert np.linalg.norm(2 * A.T @ (A @ path[-1] - y)) > 1800
    assert abs(path[-1, 2]) < 0.001


def in_place(A, y, start, alpha, steps):
    theta, path = start.copy(), [start]
    for _ in range(steps):
        theta -= 2 * alpha * A.T @ (A @ theta - y)
        path.append(theta)
    return path


def from_the_start(A, y, start, alpha, steps):
    return [start] + [start - 2 * alpha * A.T @ (A @ start - y) for _ in range(steps)]


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("descent_step", lambda A, y, t, a: t - 2 * A.T @ (A @ t - y), "by `alpha`"),
        ("descent_step", lambda A, y, t, a: -2 * a * A.T @ (A @ t - y), "the move"),
        ("descent_path", in_place, "in place"),
        ("descent_path", from_the_start, "newest point"),
        ("descent_path", lambda *case: from_the_start(*case)[:2], "inside the loop"),
        ("rate_limit", lambda A: 2 * np.linalg.norm(A, 2) ** 2, "μ_max itself"),
        ("original_units", lambda b, w, m, s: (w / s, b - sum(w * m / s)), "wrong order"),
    ],
)
def test_a_beginners_slip_is_named(name, answer, words):
    verdict = check(name, answer)
    assert verdict.kind == "mistake"
    assert words in verdict.message


def test_the_status_writes_numbers_as_the_text_does(look):
    status = look(explore.learning_rate(), alpha=0.0002).status
    assert re.search(r"the loss is \d+,\d00 above", status)
    assert "by −0.64 across" in look(explore.learning_rate(), alpha=0.005).status
