"""One solver for any penalty that has a value and a thresholding rule, convex or not.

Coordinate descent decides which coefficients are zero. On correlated columns it would then crawl,
so each sweep is followed by a Newton step on the others, taken only as far as it goes downhill.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..models.penalties import Penalty
from .checks import Array
from .quadratic import LONGEST, Indices, Quadratic, line_search, newton_step, out_of_steps

MAX_STEPS = 5_000
NUDGE = 1e-4  # relative change in z with which the slope of a rule is measured


def solve(loss: Quadratic, penalty: Penalty, start: Array) -> Array:
    """Descend from `start` until no coefficient can lower the objective by moving alone.

    Here the penalty's two functions must accept arrays.
    """
    varies = loss.curvature > 0
    w = np.where(varies, start, 0.0)
    steps = 1 / np.where(varies, loss.curvature, 1.0)
    sweep_is_due, newton_is_due = False, False
    held = ~varies  # left out of Newton steps until the next sweep
    for _ in range(MAX_STEPS):
        pull = loss.pull(w)
        z, noise = w + steps * pull, 10 * steps * loss.rounding(w)
        # A rule may jump, so ask what it gives on both sides of z's rounding error.
        low, wanted, high, nudged = penalty.threshold(
            np.array([z - noise, z, z + noise, z * (1 + NUDGE)]), steps
        )
        unsettled = varies & (np.maximum(low - w, w - high) > 1e-14 * np.abs(w))
        if not unsettled.any():
            return np.where((np.abs(w) <= noise) & (low <= 0) & (high >= 0), 0.0, w)
        slope = (nudged - wanted) / np.where(z == 0, 1.0, NUDGE * z)
        slope[np.abs(slope - 1) < 1e-11] = 1.0  # a straight piece, but for rounding
        free = ~held & (w != 0) & (wanted != 0) & (slope > 0)
        if free.any() and (newton_is_due or not (sweep_is_due or unsettled[~free].any())):
            w[free], held[free], length = _newton(
                loss, penalty, free.nonzero()[0], w[free], pull[free], wanted[free], slope[free]
            )
            # A step cut short by a corner is finished before a sweep can undo that.
            newton_is_due, sweep_is_due = bool(held[free].any()), length != 1
        else:
            for j in unsettled.nonzero()[0]:
                w[j] = penalty.threshold(w[j] + steps[j] * loss.pull_on(j, w), steps[j])
            newton_is_due, held = True, ~varies
    raise out_of_steps("Coordinate descent", MAX_STEPS)


def _newton(
    loss: Quadratic,
    penalty: Penalty,
    free: Indices,
    w: Array,
    pull: Array,
    wanted: Array,
    slope: Array,
) -> tuple[Array, ArrayLike, float]:
    """Move the free coefficients together. Also gives which met a corner, and the step's length.

    Where a rule has slope s, the objective's second derivative is the loss's divided by s, so
    nobody has to supply a penalty's derivatives.
    """
    hessian, curvature = loss.hessian(free), loss.curvature[free] / slope
    with_penalty = hessian.copy()
    np.fill_diagonal(with_penalty, curvature)
    net_pull = curvature * (wanted - w)
    step = newton_step(with_penalty, net_pull, curvature)
    if step @ net_pull < 0:  # where the objective is concave, Newton's step points uphill
        step = -step
    end = w + LONGEST * step
    corner = np.where(end * w > 0, end, 0.0)
    forbidden = np.isinf(penalty.value(corner))
    if forbidden.any():  # with next to no step, a rule gives the nearest value that is allowed
        corner[forbidden] = penalty.threshold(corner, 1e-30 / curvature)[forbidden]
    stops = (corner != end) & (step != 0)
    reach = np.abs(np.divide(corner - w, step, out=np.full(len(w), np.inf), where=stops))
    w, length = line_search(
        w, step, corner, reach, hessian, pull, lambda points: penalty.value(points).sum(axis=1)
    )
    return w, reach <= length, length
