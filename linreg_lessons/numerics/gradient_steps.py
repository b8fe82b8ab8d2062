"""A shortcut for the active-set solver, where one fit keeps hundreds of features.

An exact solve for k features costs k³. Unless the problem is ill conditioned, proximal gradient
steps get there sooner, with the step lengths of Barzilai and Borwein (1988). What does not meet the
optimality conditions in time is left to the active-set solver.
"""

import numpy as np

from ..arrays import Array, Single
from .optimality import first_of_twins, worst_violation
from .quadratic import Quadratic
from .rounds import NEAR, shrink

DENSE = 300  # With fewer candidate features, exact solves are quicker.
STEPS = 6  # The first round has so many steps, and later ones up to four times as many.


def long_stride(loss: Quadratic, w: Array, l1: float, l2: float) -> Array | None:
    """The fit at a much smaller λ than w's, or a good guess at it. None if this does not pay."""
    if loss.n < DENSE or (loss.m < DENSE and not l2):  # A lasso keeps fewer than m features.
        return None
    gradient = loss.gradient(w) + l2 * w
    if np.count_nonzero(np.abs(gradient) > l1) < DENSE:
        return None
    w, length, working = w.copy(), 0.5, np.zeros(loss.n, dtype=bool)
    rounds = 15 + min(loss.m, loss.n) // 40  # These cost about as much as the active-set solver.
    with np.errstate(all="ignore"):  # What overflows is merely not optimal.
        single, allowed = loss.X.astype(np.float32), True if l2 else first_of_twins(loss)
        for done in range(rounds):
            gradient = np.where(allowed | (w != 0), gradient, 0.0)
            violation = worst_violation(loss, w, gradient, l1)
            # Go on while the fit is unfinished, but gains its digits quickly enough to finish.
            if not 1 < violation < 1e15 ** (1 - done / rounds):
                break
            # The steps use only the columns that are active, or nearly so.
            needed = (w != 0) | (np.abs(gradient) > l1)
            if (needed & ~working).any() or needed.sum() < 0.6 * working.sum():
                working = needed | (np.abs(gradient) > 0.9 * l1)
                X = single.compress(working, axis=1)
            start = w[working], gradient[working], length
            steps = min(done + 1, 4) * STEPS
            w[working], length = _proximal_steps(X, loss.curvature[working], *start, l1, l2, steps)
            gradient = loss.gradient(w) + l2 * w
    return w if violation < NEAR else None


def _proximal_steps(
    X: Single,
    curvature: Array,
    w: Array,
    gradient: Array,
    length: float,
    l1: float,
    l2: float,
    steps: int,
) -> tuple[Array, float]:
    """Step against the gradient and soft-threshold. Return w and the next step's length."""
    preconditioner = 1 / (curvature + l2)
    for _ in range(steps):
        rate = length * preconditioner
        before, w = w, shrink(w - rate * gradient, rate * l1)
        step = w - before
        change = 2 * (X @ step.astype(np.float32)) @ X + l2 * step
        gradient += change
        scaled_change = change * preconditioner * (step != 0)
        length = (step @ change + 1e-300) / (change @ scaled_change + 1e-300)
    return w, length
