"""Telling a run that has arrived, or blown up, from one that only seems to have."""

import numpy as np

from .curvature import LocalModel
from .walk import Walk


def little_to_gain(walk: Walk, alpha: float, tol: float) -> bool:
    """Is a small gradient a sign of the minimum, and not merely of tiny units?"""
    if walk.objective.hessian is not None:
        return LocalModel(walk).confirms(tol)
    # With no curvature to go by: g has shrunk, or the next step is tiny beside θ.
    return walk.has_levelled(tol) or bool(alpha * walk.g_norm <= tol * np.abs(walk.theta).max())


def blown_up(walk: Walk, alpha: float) -> bool:
    """Has the value grown a millionfold on a quadratic, or beyond all doubt on anything else?"""
    first = abs(walk.values[0]) or abs(walk.values[1])
    return walk.value > 1e6 * first and (walk.value > 1e50 * first or past_the_limit(walk, alpha))


def past_the_limit(walk: Walk, alpha: float) -> bool:
    """Is the value rising on a quadratic with α > 2/μ_max? Then it will rise for ever."""
    if walk.objective.hessian is None or walk.steps == 0 or walk.value <= walk.values[-2]:
        return False
    G = walk.hessian_at(walk.theta)
    quadratic = np.isfinite(G).all() and np.array_equal(G, walk.hessian_at(walk.points[0]))
    return bool(quadratic and alpha * np.linalg.eigvalsh(G)[-1] > 2 + 1e-12)


def ran_away(values: list[float]) -> bool:
    """Did each of the last two steps climb, to the highest value of the run?"""
    return len(values) > 2 and values[-3] < values[-2] < values[-1] == max(values)
