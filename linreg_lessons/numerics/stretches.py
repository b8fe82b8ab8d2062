"""Where the elastic net's path is solved a stretch at a time, and how long each stretch is.

Neighbouring fits keep nearly the same features, so they can share an inverse and take their steps
together. Nothing makes sure that those steps converge. Each stretch gets as many as the active-set
solver would cost, and leaves the rest to it. The limits and lengths here come from timings.
"""

from functools import cached_property

import numpy as np

from ..arrays import Array
from .dual import solve_dual
from .propagation import propagate
from .quadratic import WIDE, Quadratic

MIN_FITS, MAX_FITS = 6, 28
MAX_STEPS = 200
MAX_FALL = 12  # Within one stretch, λ falls by at most this factor.
MIN_RIDGE = 1e-6  # Of the curvature. With less, the steps would not share out twin columns equally.
MIN_SOLVED, MAX_SPENT = 0.6, 0.7  # A stretch that paid solved this share, with this of its budget.


class Stretches:
    """Solves one path's stretches, and learns from each how far the next should reach."""

    def __init__(self, loss: Quadratic, rho: float) -> None:
        self._loss, self._rho, self._is_wide = loss, rho, loss.n >= WIDE * loss.m
        self._fits, self._has_begun = MAX_FITS, False
        self._ease = 1.0  # The steps that the last stretch should have taken, over those it took.

    def pays(self, w: Array, lam: float, lams: Array) -> bool:
        """Is it quicker to solve the first of `lams` together? They fall from w's own, `lam`."""
        loss, kept = self._loss, int(np.count_nonzero(w))
        needed = max(14 - kept // 10, 2)
        if len(lams) <= needed or lams[needed] < lam / 5 or kept < self._fewest_kept:
            return False
        l2 = lam * (1 - self._rho)
        if self._is_wide and not self._has_begun and l2 < 0.3 * loss.curvature.mean():
            return False
        return bool(l2 > MIN_RIDGE * loss.curvature.max())

    @cached_property
    def _fewest_kept(self) -> float:
        """With fewer features than this, the active-set solver is quicker."""
        loss = self._loss
        if self._is_wide:
            return max(0.3 * loss.m, min(0.6 * loss.m, 100), 40 * loss.n / loss.m - loss.m)
        sample = np.flatnonzero(loss.scale)[:128]
        correlations = loss.hessian(sample, sample) / loss.scale[sample] / loss.scale[sample, None]
        # The mean squared eigenvalue is 1 if the columns are not correlated at all.
        return 1 if np.vdot(correlations, correlations) < 2 * len(sample) else 80

    def solve(self, w: Array, slope: Array, lam: float, lams: Array) -> tuple[Array, Array]:
        """Fits for the first few of `lams`, and the `worst_violation` of each.

        The first guess is the straight line through w, which grows by `slope` as λ falls by 1.
        """
        kept = int(np.count_nonzero(w))
        lams = lams[: self._fits if len(lams) > 1.4 * self._fits else None]  # Leave no short tail.
        lams = lams[lams >= lam / MAX_FALL, None]
        l1, l2 = lams * self._rho, lams * (1 - self._rho)
        gradient, at_end = self._loss.gradient(w), self._loss.gradient(w + lam * slope)
        W, G = w + (lam - lams) * slope, at_end + lams / lam * (gradient - at_end)
        fits, budget = self._plan(kept, sizes=np.count_nonzero(np.abs(G) > 0.99 * l1, axis=1))
        W, G, l1, l2 = W[:fits], (G + l2 * W)[:fits], l1[:fits], l2[:fits]
        try:
            method = solve_dual if self._is_wide else propagate
            W, violation, steps = method(self._loss, W, G, l1, l2, budget)
        except np.linalg.LinAlgError:  # Some columns are dependent, to single precision.
            violation, steps = np.full(fits, np.inf), budget
        self._learn(kept, violation, steps, budget)
        return W, violation

    def _plan(self, kept: int, sizes: Array) -> tuple[int, int]:
        """How many fits to solve, and in how many steps. `sizes` guesses the features of each.

        The stretch ends before too many features have entered.
        """
        entering = (50 + kept / 2) * self._ease * (2 if self._is_wide else 1)
        fits = max(int(np.count_nonzero(sizes <= kept + entering)), 1)
        costs = 2.5 + np.minimum(sizes[:fits], 2 * kept + 20) / 12  # A fit's own cost, in steps.
        return fits, min(5 + int(costs.sum()), MAX_STEPS)

    def _learn(self, kept: int, violation: Array, steps: int, budget: int) -> None:
        """Reach further after an easy stretch. After one that did not pay, wait for larger fits."""
        self._ease, self._has_begun = (50 + kept / 20) / max(steps, 1), True
        least = self._fits if self._ease > 1 else MIN_FITS
        self._fits = min(max(int(len(violation) * self._ease), least), MAX_FITS)
        if (violation <= 1).mean() < MIN_SOLVED or steps > MAX_SPENT * budget:
            self._fewest_kept = 2 * kept + 20
