"""One solver for any penalty that has a value and a thresholding rule, convex or not.

It has two phases. A sweep of coordinate descent decides which coefficients are zero. On correlated
columns it would then crawl, so Newton's method moves the others, as far as that goes downhill.
"""

from collections.abc import Callable

import numpy as np

from .checks import Array, Mask
from .corners import LONGEST, Ray, line_search, newton_step
from .quadratic import Quadratic, out_of_steps

MAX_STEPS = 5_000
NUDGE = 1e-4  # relative change in z with which the slope of a rule is measured

OnArrays = Callable[..., Array]


def solve(loss: Quadratic, value: OnArrays, threshold: OnArrays, start: Array) -> Array:
    """Descend from `start` until no coefficient can lower the objective by moving alone."""
    descent = _Descent(loss, value, threshold, start)
    last_length = 1.0
    for _ in range(MAX_STEPS):
        if not descent.unsettled.any():
            return descent.result()
        # Newton's method goes on alone while its steps are whole and it holds all that must move.
        if last_length != 1 or descent.unsettled[~descent.free].any():
            descent.sweep()
        last_length = descent.newton_past_corners()
    raise out_of_steps("Coordinate descent", MAX_STEPS)


class _Descent:
    """The coefficients w, and what the rule makes of each with the others held still."""

    def __init__(self, loss: Quadratic, value: OnArrays, threshold: OnArrays, w: Array) -> None:
        self.loss, self.value, self.threshold = loss, value, threshold
        self.varies = loss.curvature > 0
        self.w = np.where(self.varies, w, 0.0)
        self.steps = 1 / np.where(self.varies, loss.curvature, 1.0)
        self._look()

    def _look(self) -> None:
        w, self.pull = self.w, self.loss.pull(self.w)
        z, noise = w + self.steps * self.pull, 10 * self.steps * self.loss.rounding(w)
        # A rule may jump, so ask what it gives on both sides of z's rounding error.
        low, self.wanted, high, nudged = self.threshold(
            np.array([z - noise, z, z + noise, z * (1 + NUDGE)]), self.steps
        )
        self.unsettled = self.varies & (np.maximum(low - w, w - high) > 1e-14 * np.abs(w))
        self.negligible = (np.abs(w) <= noise) & (low <= 0) & (high >= 0)
        self.slope = (nudged - self.wanted) / np.where(z == 0, 1.0, NUDGE * z)
        self.slope[np.abs(self.slope - 1) < 1e-11] = 1.0  # a straight piece, but for rounding
        self.free = (w != 0) & (self.wanted != 0) & (self.slope > 0)

    def result(self) -> Array:
        return np.where(self.negligible, 0.0, self.w)

    def sweep(self) -> None:
        """Give each unsettled coefficient in turn its best value."""
        w, steps = self.w, self.steps
        for j in self.unsettled.nonzero()[0]:
            w[j] = self.threshold(w[j] + steps[j] * self.loss.pull_on(j, w), steps[j])
        self._look()

    def newton_past_corners(self) -> float:
        """Take Newton steps until one meets no corner, and give that one's length.

        A coefficient that met a corner is held there, or the next sweep would undo the step.
        """
        held = np.zeros(self.loss.n, dtype=bool)
        while self.unsettled.any() and (free := self.free & ~held).any():
            held[free], length = self._newton(free)
            self._look()
            if not held[free].any():
                return length
        return 0.0

    def _newton(self, free: Mask) -> tuple[Mask, float]:
        """Move the free coefficients together. Gives which met a corner, and the step's length.

        Where a rule has slope s, the objective's second derivative is the loss's divided by s, so
        nobody has to supply a penalty's derivatives.
        """
        w, hessian = self.w[free], self.loss.hessian(free.nonzero()[0])
        curvature = self.loss.curvature[free] / self.slope[free]
        with_penalty = hessian.copy()
        np.fill_diagonal(with_penalty, curvature)
        net_pull = curvature * (self.wanted[free] - w)
        step = newton_step(with_penalty, net_pull, curvature)
        if step @ net_pull < 0:  # where the objective is concave, Newton's step points uphill
            step = -step
        ray = self._ray(w, step, curvature)
        self.w[free], length, _ = line_search(
            ray,
            ray.many_lengths(),
            lambda moves: moves @ hessian,
            self.pull[free],
            lambda points: self.value(points).sum(axis=1),
        )
        return ray.reach <= length, length

    def _ray(self, w: Array, step: Array, curvature: Array) -> Ray:
        """A coefficient's corner is zero, or the edge of what the penalty allows."""
        end = w + LONGEST * step
        corner = np.where(end * w > 0, end, 0.0)
        forbidden = np.isinf(self.value(corner))
        if forbidden.any():  # with next to no step, a rule gives the nearest value that is allowed
            corner[forbidden] = self.threshold(corner, 1e-30 / curvature)[forbidden]
        stops = (corner != end) & (step != 0)
        reach = np.abs(np.divide(corner - w, step, out=np.full(len(w), np.inf), where=stops))
        return Ray(w, step, corner, reach)
