"""Least squares by QR, which keeps the digits that forming AᵀA would lose."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import EPS, Array, as_data, no_overflow
from .fit import Fit


def least_squares(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Fit:
    """Minimise L = Σ (b + w·x − y)². Where many w do so, return the one of smallest ‖w‖.

    With `intercept=False`, b is held at 0.
    """
    X, y = as_data(X, y)
    m, n = X.shape
    table, mean = np.column_stack([X, y]), np.zeros(n + 1)
    if intercept:
        table, mean = centre(table)  # the best plane passes through the means, so b drops out
    with np.errstate(over="ignore", invalid="ignore"):
        R = no_overflow(_triangle(table), "Sums over X and y")
        coef = _solve(R[:n, :n], R[:n, n], _rounding_error(R[:, :n], mean[:n], m))
        b = no_overflow(mean[n] - mean[:n] @ coef, "The coefficients")
    return Fit(float(b), coef)


def centre(X: Array) -> tuple[Array, Array]:
    """X minus its column means, and those means. A constant column becomes exactly zero."""
    with np.errstate(over="ignore", invalid="ignore"):
        mean = X.mean(axis=0)
        centred = X - mean
        error = centred.mean(axis=0)  # what rounding left in the first mean
        centred -= error
        return centred, no_overflow(mean + error, "The means of the columns")


def column_norms(X: Array) -> Array:
    """The length of each column, without squaring numbers that are huge or tiny."""
    largest = np.abs(X).max(axis=0)
    return largest * np.linalg.norm(X / np.where(largest > 0, largest, 1), axis=0)


def _triangle(table: Array) -> Array:
    """R of [X y] = QR. Q keeps lengths, so R's few rows pose the same problem as all m."""
    rows = max(1024, 8 * table.shape[1])  # a block that fits the processor's cache is faster
    R = table[:0]
    for first in range(0, len(table), rows):
        R = np.asarray(np.linalg.qr(np.vstack([R, table[first : first + rows]]), mode="r"))
    return R


def _rounding_error(R: Array, mean: Array, m: int) -> Array:
    """How far rounding may have moved each column: in QR, and in storing values far from 0."""
    return 4 * EPS * (len(mean) + m**0.5) * column_norms(R) + 2 * EPS * m**0.5 * np.abs(mean)


def _solve(R: Array, z: Array, error: Array) -> Array:
    """The smallest w that minimises ‖Rw − z‖, given each column's rounding error."""
    coef = np.zeros(len(error))
    varies = column_norms(R) > error
    if not varies.any():
        return coef
    # With each column in units of its own rounding error, a singular value below 1 is noise.
    scaled = R[:, varies] / error[varies]
    rank = np.count_nonzero(np.linalg.svd(scaled, compute_uv=False) > 1)
    if rank == len(coef):
        return np.linalg.solve(scaled, z) / error
    U, s, Vt = np.linalg.svd(scaled, full_matrices=False)
    Vt, s, z, unit = Vt[:rank], s[:rank], z @ U[:, :rank], error[varies]
    w, safest = _smallest_solution(Vt, s, z, unit), (z / s) @ Vt / unit
    # Rounding moves the predictions by about |w|·unit. Where columns are almost, but not truly,
    # dependent (raw powers of degree 25), a good fit matters more than the smallest ‖w‖.
    spoilt = np.abs(w) @ unit > max(1e-6 * np.abs(z).sum(), 2 * np.abs(safest) @ unit)
    coef[varies] = safest if spoilt else w
    return coef


def _smallest_solution(Vt: Array, s: Array, z: Array, unit: Array) -> Array:
    """The smallest w with diag(s) Vt (unit · w) = z: fewer equations than unknowns.

    A pseudo-inverse would do for columns in like units. In unlike units it takes rounding
    error in a large column for a cheap copy of a small one, so we remove that error first.
    """
    basic = _independent_columns(Vt, unit)
    spare = np.setdiff1d(np.arange(len(unit)), basic)
    inverse = np.linalg.inv(Vt[:, basic])
    recipe = inverse @ Vt[:, spare]  # each spare column as a combination of the basic ones
    noise = np.outer(np.linalg.norm(inverse / s, axis=1), 1 + np.linalg.norm(recipe, axis=0))
    recipe[np.abs(recipe) <= noise] = 0
    recipe *= unit[spare] / unit[basic, None]
    # Every solution has w[basic] + recipe @ w[spare] = alone. QR finds the shortest.
    alone = inverse @ (z / s) / unit[basic]
    Q, R = np.linalg.qr(np.vstack([np.eye(len(basic)), recipe.T]))
    w = np.zeros(len(unit))
    w[spare] = Q[len(basic) :] @ np.linalg.solve(R.T, alone)
    w[basic] = np.linalg.solve(Vt[:, basic], z / s - Vt @ (unit * w)) / unit[basic]
    return w


def _independent_columns(Vt: Array, unit: Array) -> list[int]:
    """Pick one column per row of Vt: each time the largest of those that add something new."""
    chosen = []
    for _ in range(len(Vt)):
        new = np.linalg.norm(Vt, axis=0)
        j = int(np.argmax(unit * new * (new > 1e-3 * new.max())))
        Vt = Vt - np.outer(Vt[:, j], Vt[:, j] @ Vt) / new[j] ** 2
        chosen.append(j)
    return chosen
