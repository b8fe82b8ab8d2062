"""A stretch of the elastic net's path on a wide table, found from its m residuals r.

At the optimum, w = shrink(z, l1)/l2 with z = 2Xᵀr, and the excess r + Xw − y is 0. That excess is
the gradient of a convex function of r, whose Hessian is I + 2XXᵀ/l2 on the active columns. The fits
of a stretch have nearly the same Hessian, so one inverse preconditions gradient steps for them all.
The steps' lengths are those of Barzilai and Borwein (1988).
"""

import numpy as np

from ..arrays import Array, Single
from .optimality import worst_violation
from .quadratic import Quadratic
from .rounds import REDUCTION, ROUNDS, UNFINISHED, clip, invert, row_dots, shrink


def solve_dual(
    loss: Quadratic, W: Array, G: Array, l1: Array, l2: Array, budget: int
) -> tuple[Array, Array, int]:
    """Improve guessed fits W with gradients G. Return them, their violations, and the steps."""
    R, Z, steps = loss.y - W @ loss.X.T, l2 * W - G, 0
    inverse = _inverse_hessian(loss, (np.abs(Z) > l1).mean(axis=0), l2[len(l2) // 2])
    for done in range(ROUNDS + 1):
        W = shrink(Z, l1) / l2
        excess = R + W @ loss.X.T - loss.y
        # The gradient in wⱼ is off by 2xⱼᵀexcess, which is at most √2 · scaleⱼ · ‖excess‖.
        allowed = loss.precision * (loss.y_scale + np.abs(W) @ loss.scale) / np.sqrt(2)
        size = np.linalg.norm(excess, axis=1)
        if done == ROUNDS or steps >= budget or not (size > allowed).any():
            break
        # The steps use only the columns that are active, or nearly so.
        near = np.flatnonzero((np.abs(Z) > (0.98 if done else 0.9) * l1).any(axis=0))
        Z, goal = Z.take(near, 1), np.maximum(allowed / 2, 30 * REDUCTION * size)
        fits = [a.astype(np.float32) for a in (excess, -l1 - Z, l1 - Z, l2, goal)]
        steps += _improve(R, fits, loss.single_columns[near], inverse, budget - steps)
        Z = 2 * R @ loss.X
    return W, worst_violation(loss, W, loss.gradients(W) + l2 * W, l1), steps


def _improve(R: Array, fits: list[Single], columns: Single, inverse: Single, budget: int) -> int:
    """One round of steps on R, in place. Return their number."""
    # A feature is inactive while the change in its z lies between `low` and `high`.
    excess, low, high, l2, goal = fits
    direction, length = excess @ inverse, np.full_like(l2, 0.7)
    rows, steps = np.arange(len(R)), 0
    while rows.size and steps < budget:
        step, steps = -length * direction, steps + 1
        R[rows] += step
        z_change = (step + step) @ columns.T
        shrunk = z_change - (clip(z_change, low, high) - clip(0, low, high))
        change = step + shrunk @ columns / l2
        low, high, excess = low - z_change, high - z_change, excess + change
        last, direction = direction, excess @ inverse
        length = row_dots(step, change) / row_dots(change, direction - last)
        go_on = row_dots(excess, excess)[:, 0] > goal**2
        if np.count_nonzero(go_on) < UNFINISHED * len(rows):
            rows = rows[go_on]
            excess, direction, length, low, high, l2, goal = (
                a[go_on] for a in (excess, direction, length, low, high, l2, goal)
            )
    return steps


def _inverse_hessian(loss: Quadratic, share_active: Array, l2: Array) -> Single:
    """Each column counts by the share of the fits that keep it."""
    used = np.flatnonzero(share_active)
    columns = loss.single_columns[used]
    columns *= np.sqrt(2 * share_active[used, None] / l2).astype(np.float32)
    hessian = columns.T @ columns
    hessian.flat[:: loss.m + 1] += 1
    invert(hessian)
    return hessian
