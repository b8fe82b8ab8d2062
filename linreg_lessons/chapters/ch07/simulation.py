"""The experiment behind chapter 7's selection explorer: thousands of lassos on three features.

A fit sees its data only through sums of products, so we draw those sums and never the rows.
A million rows then cost no more than thirty.
"""

from itertools import product

import numpy as np

from ...numerics.checks import Array

FOLDS = 5
CV_LAMS = np.geomspace(0.01, 1000, 26)  # the candidates that cross-validation chooses among


def draw_folds(rng: np.random.Generator, m: int, w: Array, repeats: int) -> Array:
    """The sums of products of (1, x₁, x₂, x₃, y) in each fold: shape (FOLDS, repeats, 5, 5).

    x₃ = ⅔x₁ + ⅔x₂ + ⅓e and y = w·x + noise, with x₁, x₂, e and the noise standard normal.
    """
    rows = m // FOLDS
    # Bartlett's decomposition: this triangle is distributed as the Cholesky factor of the sums
    # of products of a column of ones and four standard normal columns.
    triangle = np.tril(rng.normal(size=(FOLDS, repeats, 5, 5)), -1)
    triangle[..., 0, 0] = np.sqrt(rows)
    for j in range(1, 5):
        triangle[..., j, j] = np.sqrt(rng.chisquare(rows - j, (FOLDS, repeats)))
    recipe = np.eye(5)
    recipe[3, 1:4] = 2 / 3, 2 / 3, 1 / 3
    recipe[4] += w @ recipe[1:4]
    root = recipe @ triangle
    return root @ root.swapaxes(-1, -2)


def lassos(sums: Array, lams: Array, adaptive: bool) -> Array:
    """The exact coefficients for each data set and each λ: shape (data sets, λs, 3).

    Given the signs of w, the optimality conditions are linear in λ. So we try all 27 patterns of
    signs, and use each over the range of λ in which its conditions hold.
    """
    centred = sums[:, 1:, 1:] - sums[:, 1:, :1] * sums[:, :1, 1:] / sums[:, :1, :1]
    hessian = np.ascontiguousarray(2 * centred[:, :3, :3].T)  # data sets last, which is faster
    pull = np.ascontiguousarray(2 * centred[:, :3, 3].T)
    inverses = {kept: _inverse(hessian, kept) for kept in product((False, True), repeat=3)}
    price = 1 / np.abs(_times(inverses[True, True, True], pull)) if adaptive else np.ones_like(pull)
    coefs = np.zeros((len(sums), len(lams), 3))
    for pattern in product((0, 1, -1), repeat=3):
        signs, inverse = np.array(pattern)[:, None], inverses[tuple(map(bool, pattern))]
        w, shrink = _times(inverse, pull), _times(inverse, signs * price)  # the fit is w − λ·shrink
        left, leak = pull - _times(hessian, w), _times(hessian, shrink)  # its pull is left + λ·leak
        # A kept coefficient has its sign, and the pull on a dropped one is within ± λ·price.
        base = np.where(signs, signs * w, [left, -left]).reshape(6, -1)
        slope = np.where(signs, -signs * shrink, [price + leak, price - leak]).reshape(6, -1)
        low = np.where(slope > 0, -base / slope, 0).max(axis=0)
        high = np.where(slope < 0, -base / slope, np.inf).min(axis=0)
        i, k = np.nonzero((low[:, None] <= lams) & (lams < high[:, None]))
        coefs[i, k] = (w[:, i] - lams[k] * shrink[:, i]).T
    return coefs


def _times(matrices: Array, vectors: Array) -> Array:
    return np.einsum("ijd,jd->id", matrices, vectors)


def _inverse(hessian: Array, kept: tuple[bool, ...]) -> Array:
    """The inverse of the kept rows and columns, and 0 elsewhere. Built a row at a time."""
    inverse = np.zeros_like(hessian)
    for j in np.flatnonzero(kept):
        v = -_times(inverse, hessian[j])
        v[j] = 1
        inverse += v[:, None] * v / (hessian[j] * v).sum(axis=0)
    return inverse


def cross_validated(folds: Array) -> Array:
    """The adaptive lasso at the λ with the least held-out error: shape (data sets, 3)."""
    sums = folds.sum(axis=0)
    errors = np.zeros((len(sums), len(CV_LAMS)))
    for held_out in folds:
        train = sums - held_out
        w = lassos(train, CV_LAMS, adaptive=True)
        means = train[:, 1:, :1] / train[:, :1, :1]
        b = means[:, 3:] - w @ means[:, :3]
        residual = np.concatenate([b, w, -np.ones_like(b)], axis=2)  # as weights on (1, x, y)
        errors += np.einsum("dki,dki->dk", residual @ held_out, residual)
    return lassos(sums, CV_LAMS, adaptive=True)[np.arange(len(sums)), errors.argmin(axis=1)]
