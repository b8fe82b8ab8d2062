"""What every penalised solver shares: the ends of λ's range, empty problems and bad input."""

import numpy as np
import pytest
from awkward_problems import problem
from numpy.testing import assert_allclose, assert_array_equal

import linreg_lessons as ll
from linreg_lessons.numerics import active_set, coordinate_descent, group_descent

X, Y = np.array([[1, 2], [2, 1], [3, 5], [4, 3]]), [1, 3, 2, 6]
MODELS = {
    "ridge": ll.ridge,
    "lasso": ll.lasso,
    "elastic_net": lambda X, y, lam: ll.elastic_net(X, y, lam, 0.5),
    "adaptive_lasso": ll.adaptive_lasso,
    "group_lasso": lambda X, y, lam: ll.group_lasso(X, y, lam, np.arange(X.shape[1]) // 2),
    "scad": ll.scad,
    "mcp": ll.mcp,
}
each_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


@each_model
@pytest.mark.parametrize("lam", [0, 1e-200, 1e-20])
@pytest.mark.parametrize("kind", ["plain", "duplicates", "dummies", "wide"])
def test_a_vanishing_lam_predicts_like_least_squares(model, lam, kind):
    X, y = problem(kind, 0)
    A = np.column_stack([np.ones(len(y)), X])
    assert_allclose(model(X, y, lam).predict(X), A @ np.linalg.pinv(A, 1e-12) @ y, atol=1e-8)


@each_model
@pytest.mark.parametrize(
    ("X", "y", "lam"),
    [(X, Y, 1e200), (X, [0.1] * 4, 1), (np.full((4, 2), 0.1), Y, 1), (X[:1], [3], 1)],
    ids=["huge lam", "constant y", "constant X", "one row"],
)
def test_with_nothing_to_fit_the_mean_is_left(model, X, y, lam):
    fit = model(X, y, lam)
    assert_allclose([fit.intercept, *fit.coef], [np.mean(y), 0, 0], atol=1e-100)


@each_model
def test_a_constant_column_gets_exactly_zero_and_inputs_are_untouched(model):
    X, y = problem("constant", 0)
    X.flags.writeable = y.flags.writeable = False
    assert_array_equal(model(X, y, 1e-6).coef[::3], 0)


@each_model
@pytest.mark.parametrize("lam", [-1, np.nan, np.inf, "1", [1, 2]])
def test_a_bad_lam_is_named(model, lam):
    with pytest.raises(ValueError, match="lam is"):
        model(X, Y, lam)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.elastic_net(X, Y, 1, 1.5), "rho"),
        (lambda: ll.elastic_net_path(X, Y, [1], -0.1), "rho"),
        (lambda: ll.elastic_net_path(X, Y, [1, -1], 1), "lams"),
        (lambda: ll.elastic_net_path(X, Y, [], 1), "lams"),
        (lambda: ll.lambda_max(X, Y, 0), "rho"),
        (lambda: ll.scad(X, Y, 1, 2), "gamma.*above 2"),
        (lambda: ll.mcp(X, Y, 1, 1), "gamma.*above 1"),
        (lambda: ll.mcp(X, Y, 1, start=[0, 0, 0]), "start has 3.*2 columns"),
        (lambda: ll.group_lasso(X, Y, 1, [0]), "groups has 1.*2 columns"),
        (lambda: ll.group_lasso(X, Y, 1, [0, np.nan]), "groups.*missing"),
        (lambda: ll.group_lasso(X, Y, 1, [[0], [1]]), "groups must be"),
        (lambda: ll.group_lasso(X, Y, 1, 2), "groups must be"),
        (lambda: ll.lasso(X * 1e200, Y, 1), "overflow"),
        (lambda: ll.soft_threshold([1, 2], -1), "threshold"),
    ],
)
def test_other_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("solver", "name"),
    [(active_set, "lasso"), (coordinate_descent, "mcp"), (group_descent, "group_lasso")],
)
def test_running_out_of_steps_is_an_error(solver, name, monkeypatch):
    monkeypatch.setattr(solver, "MAX_STEPS", 1)
    with pytest.raises(RuntimeError, match="did not converge in 1 steps"):
        MODELS[name](X, Y, 1)
