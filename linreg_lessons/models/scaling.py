"""Feature scaling: (x − mean) / std, with the statistics of the training data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import EPS, Array, as_matrix, no_overflow
from .linear import centre, column_norms


@dataclass(frozen=True, eq=False)
class Scaler:
    """Each column's mean and population standard deviation (which divides by m)."""

    mean: Array
    std: Array

    @classmethod
    def fit(cls, X: ArrayLike) -> "Scaler":
        """Measure the columns of X. One that varies only by rounding has std 0."""
        centred, mean = centre(as_matrix(X))
        std = column_norms(centred / np.sqrt(len(centred)))
        return cls(mean, np.where(std > 2 * EPS * np.abs(mean), std, 0.0))

    def transform(self, X: ArrayLike) -> Array:
        """(X − mean) / std, as an m × n array. A column with std 0 is only shifted."""
        X = as_matrix(X, columns=len(self.mean))
        with np.errstate(over="ignore"):
            return no_overflow((X - self.mean) / np.where(self.std > 0, self.std, 1), "Scaling X")
