"""What the iterative solvers share.

Products are twice as quick in single precision, but keep only seven digits. So these solvers work
in rounds. A round starts from exact numbers, and its steps work out only the change to them.
"""

import numpy as np

from ..arrays import Array, Single

ROUNDS = 6
REDUCTION = 3e-7  # One round can make the error so much smaller.
UNFINISHED = 0.8  # Finished fits are dropped from a round once less than this share is left.
NEAR = 1e10  # A fit whose `worst_violation` is below this makes a good guess.
BLOCK = 48  # Larger matrices are inverted in parts, since products are quicker than numpy's `inv`.


def shrink(Z: Array | float, threshold: Array | float) -> Array:
    """Soft-threshold Z: take away the part of it within ±threshold."""
    return Z - np.minimum(np.maximum(Z, -threshold), threshold)


def clip(Z: Single | float, low: Single, high: Single) -> Single:
    """The same as np.clip, in a fraction of its time."""
    return np.minimum(np.maximum(Z, low), high)


def row_dots(A: Single, B: Single) -> Single:
    """A column of the rows' dot products. They are never quite 0, so one may divide by them."""
    return np.einsum("ij,ij->i", A, B)[:, None] + 1e-37


def invert(A: Single, split: int = BLOCK // 2) -> None:
    """Invert a positive definite matrix in place, by the Schur complement of its first rows.

    The first split is small. It takes out what all the columns have in common, which would cost
    the later ones their digits.
    """
    if len(A) <= BLOCK:
        A[:] = np.linalg.inv(A)
        return
    top, corner, bottom = A[:split, :split], A[:split, split:], A[split:, split:]
    invert(top, len(top) // 2)
    solved = top @ corner
    bottom -= corner.T @ solved
    invert(bottom, len(bottom) // 2)
    product = solved @ bottom
    top += product @ solved.T
    np.negative(product, out=corner)
    A[split:, :split] = corner.T
