"""SCAD, MCP, and least squares with a penalty of your own.

A non-convex objective can have several local minima. These functions go downhill from a start
until no coefficient can do better by moving alone. That is a stationary point, and need not be
the lowest one.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..numerics import coordinate_descent
from ..numerics.active_set import solve_path
from ..numerics.checks import Array, as_data, as_number, as_vector
from ..numerics.quadratic import Quadratic
from .fit import Fit
from .linear import least_squares
from .penalties import Penalty, mcp_threshold, mcp_value, scad_threshold, scad_value


def scad(
    X: ArrayLike, y: ArrayLike, lam: float, gamma: float = 3.7, *, start: ArrayLike | None = None
) -> Fit:
    """Descend on L + 2m Σ p(wⱼ; λ/(2m), γ), with p the SCAD penalty of Fan and Li (2001), γ > 2.

    Starts from the coefficients `start`, by default the lasso's at the same λ. The columns are
    used as given; γ has its published meaning when they are standardised.
    """
    gamma = as_number(gamma, "gamma", above=2)
    return _fit(X, y, lam, gamma, start, scad_value, scad_threshold)


def mcp(
    X: ArrayLike, y: ArrayLike, lam: float, gamma: float = 3.0, *, start: ArrayLike | None = None
) -> Fit:
    """Descend on L + 2m Σ p(wⱼ; λ/(2m), γ), with p Zhang's (2010) minimax concave penalty, γ > 1.

    Starts from the coefficients `start`, by default the lasso's at the same λ. The columns are
    used as given; γ has its published meaning when they are standardised.
    """
    gamma = as_number(gamma, "gamma", above=1)
    return _fit(X, y, lam, gamma, start, mcp_value, mcp_threshold)


def _fit(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    gamma: float,
    start: ArrayLike | None,
    value: Callable[..., Array],
    threshold: Callable[..., Array],
) -> Fit:
    X, y = as_data(X, y)
    lam = as_number(lam, "lam", at_least=0)
    w = None if start is None else _as_start(start, X.shape[1])
    if lam == 0:
        return least_squares(X, y)
    loss = Quadratic(X, y)
    if w is None:
        w = solve_path(loss, np.array([lam]), 1.0, 0.0)[0]
    scale = 2 * loss.m
    penalty = Penalty(
        value=lambda w: scale * value(w, lam / scale, gamma),
        threshold=lambda z, step: threshold(z, lam / scale, gamma, scale * step),
    )
    return loss.fit(coordinate_descent.solve(loss, penalty, w))


def penalised_least_squares(
    X: ArrayLike, y: ArrayLike, penalty: Penalty, *, start: ArrayLike | None = None
) -> Fit:
    """Descend on L + Σ penalty.value(wⱼ) from the coefficients `start`, by default all 0.

    `Penalty` says how to write one; a rule that does not fit its value is refused. The result
    is a minimum if the penalty is convex, and otherwise a point that no single coefficient can
    improve. A constant column gets 0.
    """
    if not (
        isinstance(penalty, Penalty) and callable(penalty.value) and callable(penalty.threshold)
    ):
        raise ValueError("penalty must be Penalty(value, threshold), made of two functions.")
    loss = Quadratic(*as_data(X, y))
    w = np.zeros(loss.n) if start is None else _as_start(start, loss.n)
    on_arrays = Penalty(
        _on_arrays(penalty.value, "value", lambda answer: answer > -np.inf),
        _on_arrays(penalty.threshold, "threshold", np.isfinite),
    )
    _check_rule_fits_value(on_arrays, loss)
    return loss.fit(coordinate_descent.solve(loss, on_arrays, w))


def _check_rule_fits_value(penalty: Penalty, loss: Quadratic) -> None:
    """Try the rule on this data's scale: a wrong one would quietly solve another problem."""
    varies = loss.curvature > 0
    step = 1 / loss.curvature[varies]
    z = np.outer([1, -1, 0.3], step * loss.pull_at_zero[varies])
    w = penalty.threshold(z, step)
    rivals = np.array([w, 0 * z, z, 0.99 * w, 1.01 * w])
    costs = (rivals - z) ** 2 / 2 + step * penalty.value(rivals)
    lowest = costs.min(axis=0)
    beaten = np.argwhere(costs[0] > lowest + 1e-9 * (np.abs(lowest) + z**2))
    if beaten.size:
        i, j = beaten[0]
        raise ValueError(
            f"penalty.threshold({z[i, j]:.4g}, {step[j]:.4g}) gave {w[i, j]:.4g}, but w = "
            f"{rivals[costs[:, i, j].argmin(), i, j]:.4g} makes ½(w − z)² + step · value(w) "
            "smaller. Make the rule return the minimiser: check that it uses step, and that "
            "value gives np.inf for a forbidden w."
        )


def _on_arrays(
    function: Callable[..., float], name: str, is_valid: Callable[[Array], ArrayLike]
) -> Callable[..., Array]:
    """Let a function of plain numbers take arrays, and stop at the first answer that is no use."""
    elementwise = np.vectorize(function, otypes=[float])

    def checked(*arguments: Array) -> Array:
        answer = elementwise(*arguments)
        if not np.all(is_valid(answer)):
            raise ValueError(
                f"penalty.{name} gave None, NaN or an infinity: make it return a number in "
                "every case. Only value may return np.inf, to forbid a coefficient."
            )
        return answer

    return checked


def _as_start(start: ArrayLike, n: int) -> Array:
    w = as_vector(start, "start")
    if len(w) != n:
        raise ValueError(
            f"start has {len(w)} entries but X has {n} columns: give one coefficient per column, "
            "without the intercept."
        )
    return w
