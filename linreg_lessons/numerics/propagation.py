"""A stretch of the elastic net's path, by expectation propagation (Minka, 2001).

Coordinate descent moves one feature at a time, since features that all move at once overshoot.
Here they do all move at once, but each allows for how the others will give way. That is worked out
in a ridge model, whose penalty is l2 on the features that the stretch keeps, and heavy on the rest.
So one inverse serves the whole stretch, and a step for all its fits is one matrix product.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Indices, Single
from .optimality import worst_violation
from .quadratic import Quadratic
from .rounds import REDUCTION, ROUNDS, UNFINISHED, clip, invert, row_dots, shrink


def propagate(
    loss: Quadratic, W: Array, G: Array, l1: Array, l2: Array, budget: int
) -> tuple[Array, Array, int]:
    """Improve guessed fits W with gradients G. Return them, their violations, and the steps."""
    violation, steps, model = worst_violation(loss, W, G, l1), 0, None
    for _ in range(ROUNDS):
        if steps >= budget or not (violation > 1).any():
            break
        active = (W != 0) | (np.abs(G) > l1)
        if model is None or np.delete(active.any(axis=0), model.features).any():
            features = _working_set(loss, active, np.abs(G[-1]) / l1[-1])
            model = RidgeModel(loss, features, active.mean(axis=0)[features], l2)
        reduction = np.maximum(0.03 / violation, REDUCTION)
        W[:, model.features], taken = model.improve(W, G, l1, reduction, budget - steps)
        G, steps = loss.gradients(W) + l2 * W, steps + taken
        violation = worst_violation(loss, W, G, l1)
    return W, violation, steps


def _working_set(loss: Quadratic, active: NDArray[np.bool_], nearness: Array) -> Indices:
    """The active features and the nearest others. To miss one that enters costs a new inverse."""
    chosen = np.asarray(active.any(axis=0))
    nearness = np.where(chosen, 0.0, nearness)
    nearest = (-nearness).argsort()[: 40 + np.count_nonzero(active[0]) // 2]
    chosen[nearest[nearness[nearest] > 0.6]] = True
    return np.flatnonzero(loss.scale if chosen.mean() > 0.85 else chosen)


class RidgeModel:
    """How the features give way to each other, in units in which the Hessian's diagonal is 1.

    With P = (Hessian + penalty)⁻¹, the ridge model's curvature along wⱼ is 1/Pⱼⱼ if the other
    features are free to follow. Less its penalty and plus l2, that is the elastic net's curvature.
    Each feature then has coordinate descent's rule: z = curvature·w − gradient, and the new w is
    shrink(z, l1)/curvature. To bring it there takes a push of Δw/Pⱼⱼ − Δz in the ridge model, and
    through P that push changes every other feature's z.
    """

    def __init__(self, loss: Quadratic, features: Indices, share_active: Array, l2: Array) -> None:
        self.features, self._scale = features, loss.scale[features]
        l2 = l2 / self._scale**2
        # A feature should give way as much as it does in the mean over the fits. For this we take
        # the loss's curvature to be ½, which affects only the number of steps.
        penalty = (0.5 + l2[len(l2) // 2]) / np.maximum(share_active, 0.1) - 0.5
        unit = (1 / self._scale).astype(np.float32)
        matrix = loss.hessian(features, features).astype(np.float32)
        matrix *= unit
        matrix *= unit[:, None]
        np.fill_diagonal(matrix, 1 + penalty)
        invert(matrix)
        self._stiffness = 1 / matrix.diagonal().astype(float)
        self._curvature = self._stiffness - penalty + l2
        matrix *= self._stiffness.astype(np.float32)
        np.fill_diagonal(matrix, 0)
        self._coupling = matrix

    def improve(
        self, W: Array, G: Array, l1: Array, reduction: Array, budget: int
    ) -> tuple[Array, int]:
        """One round. Return the new coefficients of `features`, and the number of steps."""
        W, G = W.take(self.features, 1) * self._scale, G.take(self.features, 1) / self._scale
        Z, l1 = self._curvature * W - G, l1 / self._scale
        push = (shrink(Z, l1) / self._curvature - W) * self._stiffness
        change = push.astype(np.float32) @ self._coupling
        low, high = (-l1 - Z).astype(np.float32), (l1 - Z).astype(np.float32)
        gain = (self._stiffness / self._curvature).astype(np.float32)
        fixed = np.array([change, gain, low, high, clip(0, low, high)])
        rows, goal, steps = np.arange(len(W)), reduction * np.abs(change).max(axis=1), 0
        while rows.size and steps < budget:
            once = self._step(change, fixed)
            twice, steps = self._step(once, fixed), steps + 2
            # Irons and Tuck (1969) guess from two steps where they lead.
            move = twice - once
            bend = move - (once - change)
            change = twice - row_dots(bend, move) / row_dots(bend, bend) * move
            go_on = np.abs(move).max(axis=1) > goal
            if np.count_nonzero(go_on) < UNFINISHED * len(rows):
                Z[rows[~go_on]] += change[~go_on]
                rows, change, goal, fixed = rows[go_on], change[go_on], goal[go_on], fixed[:, go_on]
        Z[rows] += change
        return shrink(Z, l1) / (self._curvature * self._scale), steps

    def _step(self, change: Single, fixed: Single) -> Single:
        """From one guess at the change in Z to the next."""
        first_change, gain, low, high, clipped_at_start = fixed
        shrunk = change - (clip(change, low, high) - clipped_at_start)
        return first_change + (gain * shrunk - change) @ self._coupling
