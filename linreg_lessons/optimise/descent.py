"""Gradient descent with a fixed learning rate."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import as_count, as_number
from ..numerics.curvature import LocalModel
from .objectives import Objective
from .trace import Trace, Walk


def gradient_descent(
    objective: Objective,
    start: ArrayLike,
    learning_rate: float,
    *,
    tol: float = 1e-8,
    max_steps: int = 10_000,
) -> Trace:
    """Repeat θ ← θ − αg. The trace's status is one of:

    - "converged": ‖g‖ ≤ tol. Tiny units make g small everywhere, so the run goes on while
      there is plainly more to gain.
    - "diverged": the value blew up, or it is rising on a quadratic with α > 2/μ_max.
    - "max_steps": neither happened in time.
    """
    alpha = as_number(learning_rate, "learning_rate", above=0)
    tol, max_steps = as_number(tol, "tol", at_least=0), as_count(max_steps, "max_steps")
    with np.errstate(all="ignore"):  # overflow is reported in the status
        walk = Walk(objective, start)
        while not (walk.g_norm <= tol and _little_to_gain(walk, alpha, tol)):
            if walk.steps == max_steps:
                return walk.end("diverged" if _past_the_limit(walk, alpha) else "max_steps")
            if not walk.move(walk.theta - alpha * walk.g, alpha) or _blown_up(walk, alpha):
                return walk.end("diverged")
        return walk.end("converged")


def _little_to_gain(walk: Walk, alpha: float, tol: float) -> bool:
    if walk.objective.hessian is not None:
        return LocalModel(walk).confirms(tol)
    # With no curvature to go by: g has shrunk, or the next step is tiny beside θ.
    return walk.has_levelled(tol) or bool(alpha * walk.g_norm <= tol * np.abs(walk.theta).max())


def _blown_up(walk: Walk, alpha: float) -> bool:
    """Has the value grown a millionfold on a quadratic, or beyond all doubt on anything else?"""
    first = abs(walk.values[0]) or abs(walk.values[1])
    return walk.value > 1e6 * first and (walk.value > 1e50 * first or _past_the_limit(walk, alpha))


def _past_the_limit(walk: Walk, alpha: float) -> bool:
    """Is the value rising on a quadratic with α > 2/μ_max? Then it will rise for ever."""
    if walk.objective.hessian is None or walk.steps == 0 or walk.value <= walk.values[-2]:
        return False
    G = walk.hessian_at(walk.theta)
    quadratic = np.isfinite(G).all() and np.array_equal(G, walk.hessian_at(walk.points[0]))
    return bool(quadratic and alpha * np.linalg.eigvalsh(G)[-1] > 2 + 1e-12)
