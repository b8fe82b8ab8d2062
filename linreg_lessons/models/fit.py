"""The result of fitting a linear model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Array, as_matrix, no_overflow


@dataclass(frozen=True, eq=False)
class Fit:
    """The model b + w·x, with b in `intercept` and w in `coef`."""

    intercept: float
    coef: Array

    def predict(self, X: ArrayLike) -> Array:
        """b + Xw: one prediction for each row of X."""
        X = as_matrix(X, columns=len(self.coef))
        with np.errstate(over="ignore", invalid="ignore"):
            return no_overflow(self.intercept + X @ self.coef, "The predictions for X")
