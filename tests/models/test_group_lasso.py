"""The group lasso."""

import numpy as np
import pytest
from awkward_problems import (
    KINDS,
    assert_groups_optimal,
    assert_stationary,
    centred,
    lam_scale,
    problem,
    scad_slope,
)
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso

import linreg_lessons as ll


def test_orthonormal_groups_shrink_by_the_known_factor():
    X = np.linalg.qr(centred(np.random.default_rng(0).normal(size=(20, 6))))[0]
    y = X @ [1, 2, 2, 4, 0.3, -0.4] + 5
    # w_g = z_g · max(1 − λ√size / (2‖z_g‖), 0), with ‖z_g‖ = 5 and 0.5
    fit = ll.group_lasso(X, y, 1, list("aaaabb"))
    assert_allclose([fit.intercept, *fit.coef], [5, 0.8, 1.6, 1.6, 3.2, 0, 0])


def test_groups_of_one_give_the_lasso():
    X, y = problem("plain", 0)
    peer = Lasso(alpha=10 / (2 * len(y)), tol=1e-13, max_iter=10**6).fit(X, y)
    assert_allclose(ll.group_lasso(X, y, 10, range(X.shape[1])).coef, peer.coef_, atol=1e-9)


def test_labels_may_be_strings_in_any_order():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 6))
    y = X[:, :3] @ [3, -2, 0] + rng.normal(size=50)
    fit = ll.group_lasso(X, y, 40, [0, 0, 0, 1, 1, 2])
    assert (fit.coef != 0).tolist() == [True] * 3 + [False] * 3
    order, labels = [3, 0, 5, 1, 4, 2], np.array(["job"] * 3 + ["age"] * 2 + ["sex"])
    shuffled = ll.group_lasso(X[:, order], y, 40, labels[order])
    assert_allclose(shuffled.coef, fit.coef[order])
    assert_array_equal(shuffled.coef == 0, fit.coef[order] == 0)


@pytest.mark.parametrize("kind", KINDS)
def test_is_optimal_on_any_columns(kind):
    for seed in range(4):
        X, y = problem(kind, seed)
        groups = np.random.default_rng(seed).integers(0, X.shape[1] // 2, X.shape[1])
        for lam in lam_scale(X, y) * np.array([0.5, 0.05, 1e-5]):
            assert_groups_optimal(X, y, ll.group_lasso(X, y, lam, groups), lam, groups)


@pytest.mark.parametrize("m", [40, 400])
def test_hundreds_of_columns_whose_hessian_is_filled_on_demand(m):
    rng = np.random.default_rng(m)
    X = rng.normal(size=(m, 300)) + rng.normal(size=(m, 1))
    y, groups = X[:, :9].sum(axis=1) + rng.normal(size=m), np.arange(300) // 3
    for lam in lam_scale(X, y) * np.array([0.3, 0.003]):
        assert_groups_optimal(X, y, ll.group_lasso(X, y, lam, groups), lam, groups)
        assert_stationary(X, y, ll.lasso(X, y, lam), lam)
        fit = ll.scad(X, y, lam)
        assert_stationary(X, y, fit, 2 * m * scad_slope(np.abs(fit.coef), lam / (2 * m), 3.7))
