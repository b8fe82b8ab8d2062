"""w = (XᵀX + shift·I)⁻¹Xᵀy by the formula, where that can be shown to keep its digits.

Forming XᵀX squares the condition number. So the formula's answer is put back into the equations,
on X itself, and corrected by what is left over (iterative refinement). The size of the correction
shows how far off the answer was. If it does not become tiny, the caller turns to QR.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from .gram import EPS

TOLERANCE = 1e-9  # The answer is this good before its last correction, and better after it.
MAX_CONDITION = 1e11  # Beyond this, a correction can be tiny although the answer is wrong.
BLOCK = 48  # So many rows of a triangular system are solved at a time.


def solve_normal_equations(
    X: Array, y: Array, scale: Array, shifts: Array, *, centred: bool
) -> Array:
    """A row w for each shift, or a row of NaN. `scale` has the size of each of X's columns."""
    wide = X.shape[1] >= len(X)  # Then the same w is Xᵀa, with (XXᵀ + shift·I)a = y.
    w, a = np.zeros((len(shifts), X.shape[1])), np.zeros((len(shifts), len(X) * wide))
    with np.errstate(all="ignore"):
        gram = X @ X.T if wide else X.T @ X
        if wide and centred:
            # The rows sum to 0, which makes XXᵀ singular. So do a's entries, so adding a constant
            # to the matrix mends that and leaves the solution as it is.
            gram += gram.trace() / len(X) ** 2
        try:
            solve = _shifted_solver(gram, shifts)
        except np.linalg.LinAlgError:
            return w + np.nan
        allowed = TOLERANCE * np.abs(y).max() * (1 if wide else scale)
        for attempt in range(4):
            residuals = y - w @ X.T if attempt else y[None]
            if wide:
                left_over = residuals - shifts[:, None] * a
                a += (change := solve(left_over))
                correction = change @ X
            else:
                left_over = residuals @ X - shifts[:, None] * w
                correction = solve(left_over)
            w += correction
            if attempt:
                accurate = (np.abs(left_over) <= allowed).all(axis=1)
                accurate &= _is_tiny(correction, w) & _is_tiny(correction * scale, w * scale)
                if accurate.all():
                    break
        if wide:  # Where Xᵀa cancels, it leaves an error in w that no equation reveals.
            accurate &= _is_tiny(EPS * np.abs(a).max(axis=1, keepdims=True) * scale, w)
    w[~accurate] = np.nan
    return w


def _is_tiny(corrections: Array, w: Array) -> NDArray[np.bool_]:
    return np.abs(corrections).max(axis=1) <= TOLERANCE * np.abs(w).max(axis=1)


def _shifted_solver(gram: Array, shifts: Array) -> Callable[[Array], Array]:
    """A function that solves (gram + shift·I)x = row, for each shift and its row.

    If a system is too ill conditioned, this raises LinAlgError or that row comes out as NaN.
    """
    if len(shifts) != 1:  # One set of eigenvectors serves every shift.
        eigenvalues, V = np.linalg.eigh(gram)
        shifted = eigenvalues + shifts[:, None]
        shifted[shifted[:, 0] * MAX_CONDITION < shifted[:, -1]] = np.nan
        return lambda rows: (rows @ V / shifted) @ V.T
    gram.flat[:: len(gram) + 1] += shifts[0]
    unit = np.sqrt(gram.diagonal())
    # Cholesky's L takes the matrix's place. Built from products, it takes half of numpy's time.
    L, inverses = gram, []
    blocks = [slice(first, first + BLOCK) for first in range(0, len(L), BLOCK)]
    for b in blocks:
        L[b.start :, b] -= L[b.start :, : b.start] @ L[b, : b.start].T
        inverses.append(np.linalg.inv(np.linalg.cholesky(L[b, b])))
        L[b.stop :, b] = L[b.stop :, b] @ inverses[-1].T

    def solve(rows: Array) -> Array:
        """Substitute forward in L, and then back in Lᵀ. numpy has no call for this."""
        x = rows[0].copy()
        for b, inverse in zip(blocks, inverses, strict=True):
            x[b] = inverse @ (x[b] - L[b, : b.start] @ x[: b.start])
        for b, inverse in zip(blocks[::-1], inverses[::-1], strict=True):
            x[b] = x[b] @ inverse
            x[: b.start] -= x[b] @ L[b, : b.start]
        return x[None]

    # Solving for an arbitrary vector shows the size of the inverse, on columns of like length.
    if not np.abs(unit * solve(unit * np.cos(np.arange(len(L))[None] ** 2))).max() < MAX_CONDITION:
        raise np.linalg.LinAlgError
    return solve
