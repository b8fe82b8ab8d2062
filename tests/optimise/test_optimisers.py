"""The optimisers' steps, and the truth of every status that they report."""

import math
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

import linreg_lessons as ll

HYPERBOLA = ll.Objective(
    lambda x: np.sqrt(1 + x**2), lambda x: x / np.sqrt(1 + x**2), lambda x: (1 + x**2) ** -1.5
)
WELLS = ll.Objective(lambda x: x**4 / 4 - x**2 / 2, lambda x: x**3 - x, lambda x: 3 * x**2 - 1)
BOWL = ll.Objective(lambda x: x @ x, lambda x: 2 * x, lambda x: 2 * np.eye(len(x)))
NEWTONS = [ll.newton, ll.global_newton]
METHODS = [*NEWTONS, lambda *args, **options: ll.gradient_descent(*args, 0.01, **options)]


def problem(seed):
    """Twenty rows of two features, and their least-squares θ from scikit-learn."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20, 2))
    y = 3 + X @ [2, -1] + rng.normal(size=20)
    fit = LinearRegression().fit(X, y)
    return X, y, np.r_[fit.intercept_, fit.coef_]


def test_descent_by_hand():
    trace = ll.gradient_descent(BOWL, [8], 0.25, tol=2)
    assert trace.points.tolist() == [[8], [4], [2], [1]]
    assert trace.values.tolist() == [64, 16, 4, 1]
    assert trace.step_lengths.tolist() == [0.25] * 3
    assert trace.status == "converged"


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("hessian", [True, False])
def test_descent_stops_at_the_first_small_gradient(seed, hessian):
    X, y, best = problem(seed)
    loss = ll.squared_loss(X, y)
    trace = ll.gradient_descent(loss if hessian else replace(loss, hessian=None), [0, 0, 0], 0.01)
    before, last = (np.linalg.norm(loss.gradient(theta)) for theta in trace.points[-2:])
    assert trace.status == "converged"
    assert last <= 1e-8 < before
    assert_allclose(trace.points[-1], best)


@pytest.mark.parametrize(
    ("share", "status"),
    [(0.9, "converged"), (0.9999, "max_steps"), (1, "max_steps")]
    + [(share, "diverged") for share in (1.0001, 2, 1e100, 1e300)],
)
def test_descent_diverges_exactly_above_the_limit(share, status):
    X, y, _ = problem(0)
    limit = 1 / np.linalg.norm(np.c_[np.ones(20), X], 2) ** 2
    trace = ll.gradient_descent(ll.squared_loss(X, y), [0, 0, 0], share * limit, max_steps=300)
    assert trace.status == status
    assert np.isfinite(np.c_[trace.points, trace.values]).all()
    assert len(trace.points) == len(trace.step_lengths) + 1


def test_divergence_is_seen_without_a_hessian():
    trace = ll.gradient_descent(replace(BOWL, hessian=None), [1], 1.1, max_steps=500)
    assert trace.status == "diverged"


def test_bounded_bouncing_is_not_divergence():
    loss = ll.pseudo_huber_loss([-1, 1], [0, 0])
    trace = ll.gradient_descent(loss, [1e-6, 0], 100, max_steps=200)
    assert trace.values.max() > 1e12 * trace.values[0]
    assert trace.status == "max_steps"


@pytest.mark.parametrize(("unit", "rate"), [(1e3, 1e-8), (1e-12, 0.01), (1, 1e-300)])
def test_a_crawl_is_not_convergence(unit, rate):
    X, y, _ = problem(0)
    trace = ll.gradient_descent(ll.squared_loss(X * unit, y), [1, 1, 1], rate, max_steps=300)
    assert trace.status == "max_steps"


@pytest.mark.parametrize("method", METHODS)
def test_tiny_targets_are_not_convergence(method):
    X, y, best = problem(0)
    trace = method(ll.squared_loss(X, y * 1e-15), [0, 0, 0])
    assert trace.status == "converged"
    assert_allclose(trace.points[-1] * 1e15, best, rtol=1e-5)


@pytest.mark.parametrize("method", METHODS)
def test_a_start_at_the_minimum_needs_no_step(method):
    X, y, best = problem(0)
    for trace in method(ll.squared_loss(X, y), best), method(BOWL, [0], max_steps=0):
        assert (trace.status, len(trace.points)) == ("converged", 1)


@pytest.mark.parametrize("method", NEWTONS)
@pytest.mark.parametrize("seed", range(20))
def test_newton_solves_least_squares_in_one_step_in_any_units(method, seed):
    X, y, best = problem(seed)
    units = 10.0 ** np.random.default_rng(seed).integers(-20, 21, 3)
    trace = method(ll.squared_loss(X * units[1:], y * units[0]), [0, 0, 0])
    assert (trace.status, trace.step_lengths.tolist()) == ("converged", [1])
    assert_allclose(trace.points[-1] * [1, *units[1:]] / units[0], best, rtol=1e-10)


@pytest.mark.parametrize("unit", [1e-12, 0.7, 1, 1e12])
def test_twin_columns_are_singular_in_any_units(unit):
    X, y, _ = problem(0)
    trace = ll.newton(ll.squared_loss(np.c_[X, unit * X[:, 0]], y), np.zeros(4))
    assert (trace.status, len(trace.points)) == ("singular_hessian", 1)


@pytest.mark.parametrize("seed", range(10))
def test_global_newton_descends_where_the_hessian_is_singular(seed):
    X, y, (b, w1, w2) = problem(seed)
    trace = ll.global_newton(ll.squared_loss(X[:, [0, 0, 1]], y), np.zeros(4), max_steps=500)
    assert trace.status == "converged"
    assert_allclose(trace.points[-1], [b, w1 / 2, w1 / 2, w2], rtol=1e-7)


@pytest.mark.parametrize("start", [1.01, 1.5, 2, 3, 10, 1e4])
def test_basic_newton_cubes_its_distance_on_the_hyperbola(start):
    trace = ll.newton(HYPERBOLA, [start])
    assert trace.status == "diverged"
    assert_allclose(trace.points[:3, 0], [start, -(start**3), start**9])
    assert np.isfinite(trace.values).all()


def test_overflow_in_plain_python_is_divergence():
    f = ll.Objective(lambda x: math.exp(x[0]) - 2 * x[0], lambda x: np.exp(x) - 2, np.exp)
    assert ll.newton(f, [-10]).status == "diverged"
    assert_allclose(ll.global_newton(f, [-10]).points[-1], math.log(2))


def test_a_wild_step_that_comes_back_is_not_divergence():
    trace = ll.newton(WELLS, [3**-0.5 + 1e-8])
    assert trace.values.max() > 1e20
    assert trace.status == "converged"


def test_global_newton_turns_away_from_a_maximum():
    assert_allclose(ll.newton(WELLS, [0.3]).points[-1], 0, atol=1e-8)
    assert_allclose(ll.global_newton(WELLS, [0.3]).points[[1, -1], 0], [0.573, 1])


@pytest.mark.parametrize("start", [1, 2, -30, 1e6, 1e50])
@pytest.mark.parametrize(("delta", "sigma"), [(0.5, 0.25), (0.1, 0.01), (0.9, 0.49)])
def test_armijo_takes_the_first_step_that_satisfies_the_rule(start, delta, sigma):
    trace = ll.global_newton(HYPERBOLA, [start], delta=delta, sigma=sigma, max_steps=500)
    assert trace.status == "converged"
    assert abs(trace.points[-1, 0]) <= 1e-8
    alphas = delta ** np.arange(3000)
    d, f = -start * (1.0 + start**2), math.hypot(1, start)
    satisfied = np.hypot(1, start + alphas * d) <= f + sigma * alphas * d * start / f
    assert_allclose(trace.step_lengths[0], alphas[satisfied][0])


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
@pytest.mark.parametrize("distance", [0, 1e3, 1e8])
@pytest.mark.parametrize("seed", range(5))
def test_the_robust_fit_is_found_from_afar_in_any_units(seed, distance, unit):
    X, y, _ = problem(seed)
    y = y + 1e4 + 50 * (np.arange(20) < 3)
    loss = ll.pseudo_huber_loss(X, y * unit, scale=unit)
    trace = ll.global_newton(loss, np.full(3, distance * unit), max_steps=500)
    assert trace.status == "converged"
    assert_allclose(ll.pseudo_huber_loss(X, y).gradient(trace.points[-1] / unit), 0, atol=1e-4)


def test_a_value_too_large_to_show_progress_does_not_stop_the_search():
    trace = ll.global_newton(replace(HYPERBOLA, value=lambda x: 1e18 + np.hypot(1, x)), [2])
    assert trace.status == "converged"
    assert abs(trace.points[-1, 0]) <= 1e-8


def test_a_wrong_gradient_fails_the_line_search():
    trace = ll.global_newton(replace(BOWL, gradient=lambda x: -2 * x), [1, 2])
    assert (trace.status, len(trace.points)) == ("line_search_failed", 1)


@pytest.mark.parametrize("method", METHODS)
def test_the_step_budget_is_kept(method):
    trace = method(HYPERBOLA, [0.9], max_steps=1)
    assert (trace.status, len(trace.points)) == ("max_steps", 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ll.gradient_descent(BOWL, [1], 0), "learning_rate.*above 0"),
        (lambda: ll.gradient_descent(BOWL, [1], 0.1, tol=-1), "tol"),
        (lambda: ll.gradient_descent(BOWL, [np.nan], 0.1), "start.*missing"),
        (lambda: ll.gradient_descent(BOWL, [1e200], 0.1), "not finite at start"),
        (lambda: ll.gradient_descent(abs, [1], 0.1), "must be an Objective"),
        (lambda: ll.newton(BOWL, [1], max_steps=2.5), "max_steps"),
        (lambda: ll.newton(replace(BOWL, hessian=None), [1]), "no hessian"),
        (lambda: ll.newton(replace(BOWL, gradient=sum), [1, 2]), "gradient returned shape"),
        (lambda: ll.newton(replace(BOWL, value=lambda x: None), [1]), "value returned None"),
        (lambda: ll.global_newton(BOWL, [1], delta=1), "delta.*below 1"),
        (lambda: ll.global_newton(BOWL, [1], sigma=0.5), "sigma.*below 0.5"),
    ],
)
def test_bad_settings_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
