"""Folds and held-out errors."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

import linreg_lessons as ll


@pytest.mark.parametrize(("m", "k"), [(2, 2), (10, 5), (23, 4)])
def test_every_row_is_held_out_once(m, k):
    folds = ll.k_folds(m, k)
    assert len(folds) == k
    assert sorted(np.concatenate([held_out for _, held_out in folds])) == list(range(m))
    for train, held_out in folds:
        assert sorted([*train, *held_out]) == list(range(m))
        assert len(held_out) in (m // k, m // k + 1)


def test_the_seed_decides_the_shuffle():
    first, again, other = (ll.k_folds(50, seed=seed)[0][1] for seed in (0, 0, 1))
    assert_array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("fit", [ll.least_squares, LinearRegression().fit])
def test_agrees_with_scikit_learn(fit):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(23, 3)), rng.normal(size=23)
    folds = ll.k_folds(23, 4, seed=7)
    scores = cross_val_score(LinearRegression(), X, y, cv=folds, scoring="neg_mean_squared_error")
    assert_allclose(ll.cross_validate(fit, X, y, k=4, seed=7), -scores)


def test_leave_one_out_of_the_mean_by_hand():
    errors = ll.cross_validate(lambda x, y: ll.fit_polynomial(x, y, 0), [1, 2, 3], [0, 2, 4], k=3)
    assert_allclose(sorted(errors), [0, 9, 9])


@pytest.mark.parametrize(
    ("fit", "k", "cause"),
    [
        (ll.least_squares, 1, "k is 1.*at least 2"),
        (ll.least_squares, 5, "k is 5.*4 row"),
        (LinearRegression(), 2, "fit must be a function"),
        (lambda X, y: None, 2, "fit returned None"),
        (lambda X, y: SimpleNamespace(predict=lambda X: 0), 2, "1 prediction.*2 rows"),
        (lambda X, y: SimpleNamespace(predict=lambda X: X * np.nan), 2, "predict.*missing"),
    ],
)
def test_misuse_is_named(fit, k, cause):
    with pytest.raises(ValueError, match=cause):
        ll.cross_validate(fit, [1, 2, 3, 4], [1, 3, 2, 4], k)


def test_folds_of_your_own_by_hand():
    folds = [([0], [1]), ([0, 1], [2, 3])]  # the means so far are 0 and 1
    errors = ll.cross_validate(
        lambda x, y: ll.fit_polynomial(x, y, 0), [1, 2, 3, 4], [0, 2, 4, 6], folds=folds
    )
    assert_allclose(errors, [4, (9 + 25) / 2])


@pytest.mark.parametrize("folds", [3, [], [([0, 1], [1])], [([0], [])], [([0], [9])], [[0, 1]]])
def test_folds_that_leak_or_do_not_fit_are_refused(folds):
    with pytest.raises(ValueError, match="folds"):
        ll.cross_validate(ll.least_squares, [1, 2, 3, 4], [1, 3, 2, 4], folds=folds)
