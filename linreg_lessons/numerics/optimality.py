"""The elastic net's optimality conditions, for a row of coefficients or many.

They are: gradientⱼ = −l1·sign(wⱼ) where wⱼ ≠ 0, and |gradientⱼ| ≤ l1 where wⱼ = 0. The gradient
is that of the loss and the ridge part.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from .quadratic import Quadratic


def worst_violation(loss: Quadratic, W: Array, gradients: Array, l1: Array | float) -> Array:
    """How far each row is from the conditions, in multiples of rounding error."""
    distance = np.abs(gradients + l1 * np.sign(W)) - l1 * (W == 0)
    return (distance / (loss.gradient_error(W) + 1e-300)).max(axis=-1)


def first_of_twins(loss: Quadratic) -> NDArray[np.bool_]:
    """Twin columns have equal gradients. The lasso keeps the first, so the others stay at 0."""
    sizes = np.abs(loss.gradient_at_zero / loss.y_scale).astype(np.float32)
    is_first = np.zeros(loss.n, dtype=bool)
    is_first[np.unique(sizes, return_index=True)[1]] = True
    return is_first
