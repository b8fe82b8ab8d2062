"""Fits that keep hundreds of features, for which the solvers take their shortcuts."""

import tracemalloc

import numpy as np
import pytest
from awkward_problems import assert_stationary, centred, lam_scale
from numpy.testing import assert_allclose
from sklearn.linear_model import enet_path

import linreg_lessons as ll
from linreg_lessons.numerics.quadratic import Quadratic
from linreg_lessons.numerics.rounds import invert
from linreg_lessons.numerics.stretches import Stretches
from linreg_lessons.numerics.updated_inverse import UpdatedInverse

KINDS = ["plain", "neighbours", "twins", "dummies", "units", "smooth", "tiny", "huge"]


def large_problem(kind, m, n, seed=0):
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    X = rng.normal(size=(m, n))
    if kind == "neighbours":
        X = X + np.roll(X, 1, axis=1) + np.roll(X, 2, axis=1) + rng.normal(size=(m, 1))
    elif kind == "twins":
        X[:, -50:] = X[:, :50]
    elif kind == "dummies":
        levels = rng.integers(n // 2, size=m)
        X[:, : n // 2 + n // 8 + 1] = np.c_[np.eye(n // 2)[levels], np.eye(n // 8 + 1)[levels // 4]]
    elif kind == "smooth":
        X = np.exp(-((rng.uniform(0, n, (m, 1)) - np.arange(n)) ** 2) / 8)
    y = X @ rng.normal(size=n) + rng.normal(size=m)
    units = {"units": 10 ** rng.uniform(-2, 2, n), "tiny": 1e-40, "huge": 1e40}
    return X * units.get(kind, 1) + (kind == "plain"), y


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("m", "n"), [(600, 320), (200, 400), (200, 200)])
def test_dense_paths_and_single_fits_are_optimal(kind, m, n):
    X, y = large_problem(kind, m, n)
    for rho in (0.05, 1):
        lams = 2 * np.abs(centred(y) @ centred(X)).max() / rho * np.geomspace(1, 2e-3, 30)
        path = ll.elastic_net_path(X, y, lams, rho)
        fits = [*map(ll.Fit, path.intercepts, path.coefs), ll.elastic_net(X, y, lams[20], rho)]
        for lam, fit in zip([*lams, lams[20]], fits, strict=True):
            assert_stationary(X, y, fit, lam * (rho + (1 - rho) * np.abs(fit.coef)))


def test_a_dense_lasso_keeps_the_first_twin():
    X, y = large_problem("twins", 600, 400)
    w = ll.lasso(X, y, lam_scale(X, y) / 50).coef
    assert np.count_nonzero(w[:50]) > 30
    assert not w[-50:].any()


@pytest.mark.parametrize(("m", "n"), [(400, 120), (100, 300)])
def test_a_stretch_finishes_its_fits_on_a_well_conditioned_table(m, n):
    # The active-set solver would mend their faults unseen, at several times the cost.
    X, y = map(centred, large_problem("plain", m, n))
    lams = lam_scale(X, y) * np.geomspace(1, 0.3, 18)
    expected = enet_path(X, y, alphas=lams / (2 * m), l1_ratio=0.05, tol=1e-15)[1].T
    slope = (expected[1] - expected[0]) / (lams[0] - lams[1])
    W, violation = Stretches(Quadratic(X, y), 0.05).solve(expected[1], slope, lams[1], lams[2:])
    assert (violation <= 1).all()
    assert_allclose(W, expected[2:], atol=1e-9)
    assert np.array_equal(W != 0, expected[2:] != 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("m", "n"), [(300, 100), (90, 200)])
def test_a_fine_path_is_optimal_in_any_order_and_with_repeats(kind, m, n):
    X, y = large_problem(kind, m, n)
    lams = lam_scale(X, y) / 0.1 * np.geomspace(2, 2e-3, 80)
    lams = np.random.default_rng(0).permutation(np.r_[lams, lams[40:50]])
    path = ll.elastic_net_path(X, y, lams, 0.1)
    for lam, fit in zip(lams, map(ll.Fit, path.intercepts, path.coefs), strict=True):
        assert_stationary(X, y, fit, lam * (0.1 + 0.9 * np.abs(fit.coef)))


@pytest.mark.parametrize("rho", [0.05, 0.9, 0.9999])
def test_a_fine_path_shares_out_twin_columns_equally(rho):
    X, y = large_problem("twins", 600, 150)
    W = ll.elastic_net_path(X, y, lam_scale(X, y) / rho * np.geomspace(1, 1e-3, 100), rho).coefs
    assert np.count_nonzero(W[-1, :50]) > 40
    assert_allclose(W[:, :50], W[:, -50:], atol=1e-6)


@pytest.mark.parametrize("n", [1, 48, 49, 400])
def test_the_inverse_by_parts_keeps_its_digits_when_columns_have_much_in_common(n):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, n)) + 3 * rng.normal(size=(1000, 1))
    matrix = (X.T @ X / 10_000).astype(np.float32)
    expected = np.linalg.inv(matrix.astype(float))
    invert(matrix)
    error = np.linalg.cond(expected) * np.finfo(np.float32).eps  # That of any stable method.
    assert_allclose(matrix, expected, atol=error * expected.max())


@pytest.mark.parametrize("l2", [0.0, 50.0])
def test_the_updated_inverse_follows_features_in_and_out(l2):
    X, y = large_problem("plain", 200, 300)
    inverse, rng = UpdatedInverse(Quadratic(X, y)), np.random.default_rng(0)
    for step in range(8):
        active, b = rng.permutation(110 + 3 * step)[:100], rng.normal(size=100)
        A, ridge = centred(X)[:, active], l2 * 0.8**step
        assert inverse.move_to(active, ridge)
        expected = np.linalg.solve(2 * A.T @ A + ridge * np.eye(100), b)
        assert_allclose(inverse.solve(active, b, ridge, 1e-12), expected, atol=1e-12)
    assert inverse.move_to(np.arange(250), l2) == (l2 > 0)  # 200 rows make 250 columns dependent.


@pytest.mark.parametrize(("m", "n"), [(150, 3000), (3000, 150)])
def test_ridge_with_a_small_lam_needs_little_more_than_one_copy_of_the_table(m, n):
    X, y = large_problem("plain", m, n)
    tracemalloc.start()
    w = ll.ridge(X, y, 0.02).coef
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * X.nbytes
    U, s, Vt = np.linalg.svd(centred(X), full_matrices=False)
    assert_allclose(w, (centred(y) @ U * s / (s**2 + 0.01)) @ Vt, atol=1e-11)


def test_features_that_the_inverse_refuses_do_not_overfill_it():
    X, y = large_problem("plain", 20, 200)
    inverse = UpdatedInverse(Quadratic(X, y))
    for first in range(19, 190, 3):  # 20 centred rows have room for 19 independent columns.
        assert inverse.move_to(np.arange(19), 0.0)
        assert not inverse.move_to(np.r_[:19, first : first + 3], 0.0)
