"""Penalties on one coefficient: what each costs, and the thresholding rule that goes with it.

The SCAD and MCP functions are in their published form and work on whole arrays. With the
default `step` of 1, a rule maps the least-squares value z to the penalised one when the columns
are standardised and uncorrelated. Their `level` is λ/(2m) in the course's notation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..numerics.rounds import shrink
from ..wording import say


@dataclass(frozen=True)
class Penalty:
    """A penalty for `penalised_least_squares`, which minimises L + Σ value(wⱼ).

    Both functions take plain numbers, one coefficient at a time:

    value(w)            what the coefficient w costs, λ included; `np.inf` forbids it.
    threshold(z, step)  the w that minimises ½(w − z)² + step · value(w).

    z is the coefficient's best value with no penalty, and step is 1/(2‖xⱼ‖²) for the centred
    column xⱼ. The lasso is λ|w| with `soft_threshold(z, step * lam)`. Two more:

        hard = Penalty(
            value=lambda w: lam if w != 0 else 0,
            threshold=lambda z, step: z if z**2 / 2 > step * lam else 0,
        )
        non_negative_lasso = Penalty(
            value=lambda w: lam * w if w >= 0 else np.inf,
            threshold=lambda z, step: max(z - step * lam, 0),
        )
    """

    value: Callable[[Any], Any]
    threshold: Callable[[Any, Any], Any]


def soft_threshold(z: Array | float, threshold: Array | float) -> Array:
    """Move z toward zero by `threshold`, stopping at zero: sign(z) · max(|z| − t, 0)."""
    t = np.asarray(threshold, dtype=float)
    if not (t.min(initial=0) if t.ndim else float(t)) >= 0:
        raise InputError(say("threshold is negative or NaN. Pass a number that is at least 0."))
    return shrink(z, t)


def mcp_value(w: Array | float, level: float, gamma: float = 3.0) -> Array:
    """The minimax concave penalty: level·|w| − w²/(2γ) up to |w| = γ·level, then flat."""
    size = np.minimum(np.abs(w), gamma * level)
    return size * (level - size / (2 * gamma))


def scad_value(w: Array | float, level: float, gamma: float = 3.7) -> Array:
    """SCAD: level·|w| up to |w| = level, bending over until |w| = γ·level, then flat."""
    size = np.minimum(np.abs(w), gamma * level)
    return level * size - np.maximum(size - level, 0.0) ** 2 / (2 * (gamma - 1))


def mcp_threshold(
    z: Array | float, level: float, gamma: float = 3.0, step: Array | float = 1.0
) -> Array:
    """The w that minimises ½(w − z)² + step · mcp_value(w), for any step > 0."""
    size = np.abs(z)
    convex = step < gamma
    stretched = np.maximum(size - step * level, 0.0) / np.where(convex, 1 - step / gamma, 1.0)
    # When the penalty bends more than the parabola, only 0 and z itself can be the minimum.
    all_or_nothing = size * (size > level * np.sqrt(step * gamma))
    return np.sign(z) * np.where(convex, np.minimum(stretched, size), all_or_nothing) + 0.0


def scad_threshold(
    z: Array | float, level: float, gamma: float = 3.7, step: Array | float = 1.0
) -> Array:
    """The w that minimises ½(w − z)² + step · scad_value(w), for any step > 0."""
    size = np.abs(z)
    convex = step < gamma - 1
    soft = np.maximum(size - step * level, 0.0)
    bend = step / (gamma - 1)
    stretched = (size - bend * gamma * level) / np.where(convex, 1 - bend, 1.0)
    smooth = np.minimum(np.maximum(soft, stretched), size)
    # When the penalty bends more than the parabola, the rule jumps from soft thresholding to z
    # at the point where the two cost the same.
    jump = np.where(step < gamma + 1, (step + gamma + 1) / 2, np.sqrt(step * (gamma + 1)))
    return np.sign(z) * np.where(convex, smooth, np.where(size > jump * level, size, soft)) + 0.0
