"""Least squares against hand values, scikit-learn and exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

import linreg_lessons as ll
from linreg_lessons.numerics.columns import centre


def exact_smallest_coef(X, y):
    """Ridge with a vanishing penalty, by Gauss-Jordan elimination on fractions."""
    table = np.vectorize(Fraction, otypes=[object])(np.c_[X, y])
    table = table - table.sum(axis=0) / len(y)
    system = table[:, :-1].T @ table
    for i in range(len(system)):
        system[i, i] += Fraction(1, 10**90)
        pivot = system[i] / system[i, i]
        system = system - np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float)


def test_the_house_table():
    fit = ll.least_squares([2014, 1416, 1534, 852], [[460], [232], [315], [178]])
    assert_allclose(fit.coef, [166828 / 683848], rtol=1e-13)
    assert_allclose(fit.predict([1454]), [296.25], rtol=1e-13)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (5, 5), (6, 15), (40, 7), (2500, 3)])
def test_agrees_with_scikit_learn_and_the_normal_equation(shape, intercept):
    rng = np.random.default_rng(shape)
    X, y = rng.normal(2, size=shape), rng.normal(size=shape[0])
    fit = ll.least_squares(X, y, intercept=intercept)
    other = LinearRegression(fit_intercept=intercept).fit(X, y)
    assert_allclose([fit.intercept, *fit.coef], [other.intercept_, *other.coef_], atol=1e-10)
    assert_allclose(X.T @ (fit.predict(X) - y), 0, atol=1e-9)


@pytest.mark.parametrize("spread", [0, 40])
@pytest.mark.parametrize("seed", range(20))
def test_dependent_columns_give_the_smallest_coef_in_any_units(seed, spread):
    rng = np.random.default_rng(seed)
    base = rng.integers(-50, 50, (rng.integers(3, 10), 3))
    X = np.c_[base, base @ rng.choice([-1, 0, 0, 0, 2], (3, 3))] + rng.integers(0, 1000, 6)
    X = X * 2.0 ** rng.integers(-spread, spread + 1, 6)
    y = rng.normal(size=len(X))
    expected = exact_smallest_coef(X, y)
    error = ll.least_squares(X, y).coef - expected
    assert np.linalg.norm(error) <= 1e-10 * np.linalg.norm(expected)
    assert_allclose((X - X.mean(axis=0)) @ error, 0, atol=1e-10)


def test_celsius_and_kelvin_are_twins_despite_rounding():
    celsius = np.random.default_rng(0).normal(20, 0.1, 30)
    fit = ll.least_squares(np.c_[celsius, celsius + 273.15], 4 * celsius)
    assert_allclose(fit.coef, [2, 2], rtol=1e-10)


def test_near_twins_are_told_apart():
    x, z = np.random.default_rng(0).normal(size=(2, 30))
    assert_allclose(ll.least_squares(np.c_[x, x + 1e-10 * z], 3 * x).coef, [3, 0], atol=1e-4)


@pytest.mark.parametrize("constant", [[0] * 3, [0.1] * 3, [1e300] * 3, [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_column_gets_zero(constant):
    fit = ll.least_squares(np.c_[constant, [1, 2, 4]], [3, 5, 9])
    assert fit.coef[0] == 0
    assert_allclose([fit.intercept, fit.coef[1]], [1, 2])


def test_extreme_units():
    X, units = np.random.default_rng(0).normal(size=(9, 3)), np.array([1e-200, 1, 1e200])
    assert_allclose(ll.least_squares(X * units, X @ [1, 2, 3]).coef * units, [1, 2, 3])


def test_integers_far_from_zero():
    steps = np.arange(100)
    assert_allclose(ll.least_squares(10**15 + steps, 3 * steps).coef, [3], rtol=1e-13)


@pytest.mark.parametrize("degree", range(20, 40, 2))
def test_raw_powers_that_rounding_makes_dependent_still_fit(degree):
    x = np.linspace(0, 10, 30)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.1, 30)
    X = ll.polynomial_features(x, degree)
    rss = np.sum((ll.least_squares(X, y).predict(X) - y) ** 2)
    assert rss <= np.sum((np.polynomial.Chebyshev.fit(x, y, 10)(x) - y) ** 2)


def test_centring_is_exact_on_constants_and_accurate_far_from_zero():
    X = np.c_[np.full(3000, 0.1), 1e15 + np.tile([0, 0, 1], 1000)]
    centred, mean = centre(X)
    assert not centred[:, 0].any()
    assert_allclose(centred[:3, 1], [-1 / 3, -1 / 3, 2 / 3], rtol=1e-12)
    assert mean.tolist() == [0.1, 1e15 + 1 / 3]


def test_overflow_is_refused():
    with pytest.raises(ValueError, match="overflow"):
        ll.least_squares([0, 1e-200], [0, 1e200])
    with pytest.raises(ValueError, match="overflow"):
        ll.least_squares([0, 1], [0, 1e200]).predict([1e200])


def test_predict_counts_the_columns():
    with pytest.raises(ValueError, match="X has 1 column.*made with 2"):
        ll.least_squares(np.eye(2), [1, 2]).predict([1, 2])


@pytest.mark.parametrize(("m", "rank", "n"), [(300, 199, 200), (300, 90, 200), (140, 140, 900)])
def test_large_dependent_tables_agree_with_the_pseudo_inverse(m, rank, n):
    rng = np.random.default_rng(n)
    X, y = rng.normal(size=(m, rank)), rng.normal(size=m)
    X = X[:, np.arange(n) % rank] * rng.uniform(0.1, 10, n)
    expected = np.linalg.pinv(X - X.mean(axis=0), 1e-11) @ (y - y.mean())
    assert_allclose(ll.least_squares(X, y).coef, expected, atol=1e-10)


@pytest.mark.parametrize("seed", range(20))
def test_few_spare_columns_give_the_smallest_coef_in_any_units(seed):
    rng = np.random.default_rng(seed)
    base = rng.integers(-50, 50, (rng.integers(7, 12), 6))
    X = np.c_[base, base @ rng.choice([-1, 0, 0, 0, 2], (6, 2))] + rng.integers(0, 1000, 8)
    X, y = X * 2.0 ** rng.integers(-40, 41, 8), rng.normal(size=len(X))
    expected = exact_smallest_coef(X, y)
    error = ll.least_squares(X, y).coef - expected
    assert np.linalg.norm(error) <= 1e-10 * np.linalg.norm(expected)
