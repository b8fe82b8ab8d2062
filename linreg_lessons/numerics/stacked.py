"""Thousands of tiny lassos at once, for the pictures that refit many simulated data sets.

The work triples with each coefficient, so this is for two or three of them.
"""

import numpy as np

from ..arrays import Array
from .rounds import shrink


def solve_stack(hessian: Array, linear: Array, l1: Array) -> Array:
    """The w that minimises ½ wᵀ·hessian·w − linear·w + Σ priceⱼ|wⱼ|, with exact zeros.

    The shapes are (n, n, …), (n, …) and (n, …), and the result's is (n, …). The further axes
    count the problems: each array has as many of them, and they broadcast. Every Hessian must be
    positive definite. An elastic net adds its ridge part to the diagonal.

    The first coefficient is zero, positive or negative, and each case leaves a lasso with one
    coefficient fewer. The objective is convex, so a case that gives its own sign is the answer.
    """
    if len(linear) == 1:
        return shrink(linear, l1) / hessian[0]
    others = solve_stack(hessian[1:, 1:], linear[1:], l1[1:])
    # With its sign given, the first coefficient is linear in the others, and can be eliminated.
    multiplier = hessian[0, 1:] / hessian[0, 0]
    reduced = hessian[1:, 1:] - hessian[1:, :1] * multiplier
    w = np.zeros((len(linear), *np.broadcast_shapes(others.shape, reduced.shape[1:])[1:]))
    w[1:] = others
    for sign in (1, -1):
        net = linear[0] - sign * l1[0]
        others = solve_stack(reduced, linear[1:] - multiplier * net, l1[1:])
        first = net / hessian[0, 0] - (multiplier * others).sum(axis=0)
        holds = first > 0 if sign > 0 else first < 0
        np.copyto(w[:1], first, where=holds)
        np.copyto(w[1:], others, where=holds)
    return w
