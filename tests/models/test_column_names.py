"""A fit or a scaler made from a DataFrame takes new columns by name."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_lessons as ll

CARS = pd.DataFrame({"age": [1.0, 4, 2, 8, 5], "km": [30.0, 10, 70, 20, 90]})
VALUE = 100 - 5 * CARS.age - 0.5 * CARS.km
NEW = pd.DataFrame({"owner": ["a", "b"], "km": [10, 40], "age": [2, 6]})
FREE = ll.Penalty(lambda w: 0, lambda z, step: z)
FITS = {
    "least_squares": ll.least_squares,
    "own": lambda X, y: ll.penalised_least_squares(X, y, FREE),
    "net": lambda X, y: ll.elastic_net(X, y, 1e-9, 0.5),
    "groups": lambda X, y: ll.group_lasso(X, y, 1e-9, [0, 1]),
} | {
    f"{fit.__name__} {lam}": lambda X, y, fit=fit, lam=lam: fit(X, y, lam)
    for fit in (ll.ridge, ll.lasso, ll.adaptive_lasso, ll.scad, ll.mcp)
    for lam in (0, 1e-9)
}


@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
def test_every_fit_follows_names_and_names_a_missing_one(fit):
    model = fit(CARS, VALUE)
    assert_allclose(model.predict(NEW), [85, 50])
    with pytest.raises(ValueError, match="no column 'km'"):
        model.predict(CARS.rename(columns={"km": "miles"}))


def test_a_scaler_gives_its_own_order_of_columns():
    expected = (NEW[["age", "km"]] - CARS.mean()) / CARS.std(ddof=0)
    assert_allclose(ll.Scaler.fit(CARS).transform(NEW), expected)


def test_columns_with_no_names_go_in_order():
    named, plain = ll.least_squares(CARS, VALUE), ll.least_squares(CARS.to_numpy(), VALUE)
    numbered = ll.least_squares(pd.DataFrame(CARS.to_numpy()), VALUE)
    for model in (named, plain, numbered):
        for X in (CARS, CARS.to_numpy(), pd.DataFrame(CARS.to_numpy())):
            assert_allclose(model.predict(X), VALUE)
    assert_allclose(numbered.predict(pd.DataFrame(CARS.to_numpy())[[1, 0]]), VALUE)


def test_one_column_may_be_a_series_but_not_the_wrong_one():
    model = ll.least_squares(CARS[["age"]], 2 * CARS.age)
    assert_allclose(model.predict(NEW.age), [4, 12])
    assert_allclose(model.predict(pd.Series([3])), [6])
    with pytest.raises(ValueError, match="no column 'age'"):
        model.predict(NEW.km)


def test_a_repeated_name_is_refused_where_the_order_cannot_settle_it():
    twice = pd.DataFrame(np.c_[CARS, CARS.km**2], columns=["age", "km", "km"])
    assert_allclose(ll.least_squares(twice, VALUE).predict(twice), VALUE)
    for made_with, given in [(CARS, twice), (twice, CARS)]:
        with pytest.raises(ValueError, match="repeats"):
            ll.least_squares(made_with, VALUE).predict(given)
