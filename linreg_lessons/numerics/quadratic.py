"""The squared loss as the penalised solvers see it: a quadratic in w alone.

The intercept is never penalised, so centring X and y removes it from the problem. What is left
is L(w) = ‖Xw − y‖², with gradient 2Xᵀ(Xw − y) and Hessian 2XᵀX.
"""

from functools import cached_property

import numpy as np

from ..arrays import Array, Indices, Single
from ..wording import say
from .columns import centre
from .gram import cross_product, cross_product_error
from .overflow import finite

WIDE = 1.8  # From so many columns for each row, products with X are quicker than with the Hessian.


class Quadratic:
    """L(w) on centred data, with the products that a solver asks for again and again.

    `curvature` is the Hessian's diagonal, and `scale` is its square root. `precision` bounds the
    rounding error of the Hessian's entry (i, j), as a share of scale[i] · scale[j].
    """

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.x_mean = centre(X)
        self.y, self.y_mean = centre(y)
        self.m, self.n = X.shape
        with np.errstate(over="ignore"):
            self.curvature = 2 * np.einsum("ij,ij->j", self.X, self.X)
            self.scale, self.y_scale = np.sqrt(self.curvature), np.sqrt(2 * (self.y @ self.y))
        finite(self.scale + self.y_scale, "squares")
        # However few the rows, solving a system and multiplying by its matrix may lose 1e-14.
        self.precision = max(cross_product_error(self.m, self.n), 1e-14)
        # A sparse fit needs little of a large Hessian, so that is computed as features need it.
        self._hessian, self._complete, self._passes = np.empty((0, 0)), False, 0
        self._known, self._place, self._columns = 0, np.full(self.n, -1), np.empty((0, self.m))
        self._w, self._residuals = np.zeros(self.n), -self.y

    @cached_property
    def gradient_at_zero(self) -> Array:
        """−2Xᵀy."""
        return -2 * cross_product(self.X, self.y)

    @cached_property
    def single_columns(self) -> Single:
        """Xᵀ in single precision, laid out so that a few of its rows are quick to take."""
        return np.ascontiguousarray(self.X.T, dtype=np.float32)

    def full_hessian(self) -> Array:
        """All of 2XᵀX. It is not a copy, so never write to it."""
        if not self._complete:
            self._hessian, self._complete = cross_product(self.X, self.X), True
            self._hessian *= 2
            self._columns = np.empty((0, self.m))
        return self._hessian

    def expect_gradients(self, count: int) -> None:
        """Compute the whole Hessian if that pays. It costs as much as n/50 gradients from X."""
        self._passes += count
        if self.n <= max(256, min(WIDE * self.m, 50 * self._passes)):
            self.full_hessian()

    def gradient(self, w: Array) -> Array:
        """∇L = 2Xᵀ(Xw − y)."""
        if not self._complete:
            self.expect_gradients(1)
        if self._complete:
            return self.gradient_at_zero + self._times_hessian(w)
        self._w, self._residuals = w.copy(), self._times(w) - self.y
        if not w.any():
            return self.gradient_at_zero.copy()
        return 2 * cross_product(self.X, self._residuals)

    def gradients(self, W: Array) -> Array:
        """The gradient at each row of W."""
        if self._complete:
            return self.gradient_at_zero + self._times_hessian(W)
        used = W.any(axis=0)
        residuals = self.X.compress(used, axis=1) @ W.compress(used, axis=1).T - self.y[:, None]
        return 2 * cross_product(residuals, self.X)

    def _times_hessian(self, W: Array) -> Array:
        """W @ the whole Hessian. Of a large one, a sparse W needs only a few rows."""
        if self.n > 256:
            used = np.flatnonzero(W if W.ndim == 1 else W.any(axis=0))
            if len(used) < self.n / (4 if W.ndim == 1 else 2):
                return W.take(used, -1) @ self._hessian.take(used, 0)
        return W @ self._hessian.T  # The same matrix, and a quicker product.

    def _times(self, w: Array) -> Array:
        """Xw, from the columns that are kept for the Hessian, if w uses no others."""
        active = w.nonzero()[0]
        if (self._place[active] < 0).any():
            return self.X @ w
        return (
            np.bincount(self._place[active], w[active], self._known) @ self._columns[: self._known]
        )

    def partial_gradient(self, columns: Indices, w: Array) -> Array:
        """The entries of `gradient(w)` for a few features, when few of w's entries have changed."""
        if self._complete:
            return self.gradient_at_zero[columns] + self._hessian[columns] @ w
        moved = (w != self._w).nonzero()[0]
        self._residuals = self._residuals + self.X[:, moved] @ (w[moved] - self._w[moved])
        self._w[moved] = w[moved]
        return 2 * cross_product(self.X[:, columns], self._residuals)

    def gradient_error(self, w: Array) -> Array:
        """The size below which each entry of `gradient(w)` is rounding error.

        Entry j sums −2xⱼᵀy and 2xⱼᵀxₖ · wₖ for each k, so its error is the sum of their errors.
        """
        return (self.precision * (self.y_scale + np.abs(w) @ self.scale))[..., None] * self.scale

    def hessian(self, rows: Indices, columns: Indices) -> Array:
        """A copy of a block of 2XᵀX."""
        if self._complete:
            return self._hessian.take(rows, 0).take(columns, 1)
        self._extend_hessian(rows)
        self._extend_hessian(columns)
        return self._hessian.take(self._place[rows], 0).take(self._place[columns], 1)

    def hessian_rows(self, features: Indices) -> Array:
        """A copy of whole rows of 2XᵀX."""
        if self._complete:
            return self._hessian.take(features, 0)
        return cross_product(2 * self.X.take(features, 1), self.X)

    def hessian_product(self, moves: Array, features: Indices) -> Array:
        """moves @ hessian(features, features), without copying that large block."""
        if not self._complete:
            self._extend_hessian(features)
        places = features if self._complete else self._place[features]
        spread = np.zeros((len(moves), len(self._hessian)))
        spread[:, places] = moves
        return (spread @ self._hessian)[:, places]

    def _extend_hessian(self, features: Indices) -> None:
        new = features[self._place[features] < 0]
        if not new.size:
            return
        old, known = self._known, self._known + len(new)
        self._place[new], self._known = np.arange(old, known), known
        if known > len(self._hessian):  # Room is made for half as many again.
            room = min(known * 3 // 2, self.n) - len(self._hessian)
            self._hessian = np.pad(self._hessian, (0, room))
            self._columns = np.pad(self._columns, [(0, room), (0, 0)])
        self._columns[old:known] = self.X.take(new, 1).T
        block = 2 * cross_product(self._columns[:known].T, self._columns[old:known].T)
        self._hessian[:known, old:known], self._hessian[old:known, :known] = block, block.T


def out_of_steps(solver: str, steps: int) -> RuntimeError:
    """The error for a solver that has not converged: an unfinished fit is never returned."""
    return RuntimeError(
        say(
            "{solver} did not converge in {steps} steps. Scale the columns, drop those that nearly "
            "repeat others, or use a stronger penalty.",
            solver=solver,
            steps=steps,
        )
    )
