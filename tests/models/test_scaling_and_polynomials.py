"""Scaling, polynomial features and polynomial fits."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_lessons as ll


def test_scaler_agrees_with_scikit_learn_on_new_rows():
    train, new = np.random.default_rng(0).normal(5, [1, 100, 0], (2, 20, 3))
    scaler, other = ll.Scaler.fit(train), StandardScaler().fit(train)
    assert_allclose([scaler.mean, scaler.std], [other.mean_, np.sqrt(other.var_)])
    assert_allclose(scaler.transform(new + 1), other.transform(new + 1))


@pytest.mark.parametrize("column", [[0.1] * 3, [0.3, 0.1 + 0.2], [7]])
def test_rounding_error_is_not_scaled_up(column):
    assert_allclose(ll.Scaler.fit(column).transform(column), 0, atol=1e-15)


@pytest.mark.parametrize("column", [[0, 2e-200], [0, 2e200], [1e15, 1e15 + 2]])
def test_scaling_in_extreme_units(column):
    assert_allclose(ll.Scaler.fit(column).transform(column), [[-1], [1]])


def test_scaler_counts_the_columns():
    with pytest.raises(ValueError, match="X has 2 column.*made with 1"):
        ll.Scaler.fit([0, 2]).transform([[1, 2]])


@pytest.mark.parametrize("n", [1, 2, 4])
@pytest.mark.parametrize("degree", [1, 2, 5])
def test_features_agree_with_scikit_learn(n, degree):
    X = np.random.default_rng(0).normal(size=(6, n))
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    assert_allclose(ll.polynomial_features(X, degree), expected)


def test_integer_powers_pass_the_integers_limit():
    assert ll.polynomial_features([2**10], 7)[0, -1] == 2.0**70


@pytest.mark.parametrize(
    ("X", "degree", "cause"),
    [
        ([1], 0, "degree.*at least 1"),
        ([1], 1.5, "degree.*whole"),
        ([1], 10**9, "degree.*at most"),
        (np.ones((2, 50)), 20, "too many features"),
        ([1e100], 4, "overflow"),
    ],
)
def test_impossible_features_are_refused(X, degree, cause):
    with pytest.raises(ValueError, match=cause):
        ll.polynomial_features(X, degree)


@pytest.mark.parametrize("degree", range(7))
def test_fit_agrees_with_polyfit(degree):
    x, y, new = np.random.default_rng(degree).uniform(-1, 3, (3, 25))
    fit, expected = ll.fit_polynomial(x, y, degree), np.polyfit(x, y, degree)
    assert_allclose([fit.intercept, *fit.coef], expected[::-1], rtol=1e-8)
    assert_allclose(fit.predict(new), np.polyval(expected, new), rtol=1e-8)


def test_ten_calendar_years_are_interpolated():
    years, y = np.arange(2001, 2011), [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]
    assert_allclose(ll.fit_polynomial(years, y, 9).predict(years), y, rtol=1e-11)


def test_too_few_distinct_points_give_the_lowest_degree():
    fit = ll.fit_polynomial([0, 1, 2, 2], [1, 2, 4, 6], 5)
    assert_allclose([fit.intercept, *fit.coef], [1, 0, 1, 0, 0, 0], atol=1e-13)
    flat = ll.fit_polynomial([1e18, 1e18], [1, 3], 2)
    assert_array_equal([flat.intercept, *flat.coef], [2, 0, 0])


def test_a_polynomial_takes_one_variable_and_finite_predictions():
    with pytest.raises(ValueError, match="x has shape"):
        ll.fit_polynomial(np.eye(2), [1, 2], 1)
    with pytest.raises(ValueError, match="overflow"):
        ll.fit_polynomial([0, 1, 2], [0, 1, 4], 2).predict([1e200])
