"""k-fold cross-validation: judge a model on rows that it was not fitted to."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics.checks import Array, as_count, as_data, as_vector, no_overflow

Rows = NDArray[np.intp]


def k_folds(m: int, k: int = 5, seed: int = 0) -> list[tuple[Rows, Rows]]:
    """Shuffle m rows into k folds. Return the (train, held_out) row numbers for each fold."""
    m, k = as_count(m, "m", at_least=1), as_count(k, "k", at_least=2)
    if k > m:
        raise ValueError(f"k is {k}, but there are only {m} row(s). Use fewer folds or more rows.")
    order = np.random.default_rng(as_count(seed, "seed")).permutation(m)
    return [(np.delete(np.arange(m), fold), np.sort(fold)) for fold in np.array_split(order, k)]


def cross_validate(
    fit: Callable[[Array, Array], Any], X: ArrayLike, y: ArrayLike, k: int = 5, seed: int = 0
) -> Array:
    """The mean squared error on each of k held-out folds.

    `fit(X, y)` gets the training rows as arrays, m × n and m, and returns anything with
    `.predict(X)`. Scale and select features inside it, so that held-out rows stay unseen.
    """
    if not callable(fit):
        raise ValueError("fit must be a function of X and y, such as least_squares. Don't call it.")
    X, y = as_data(X, y)
    errors = []
    for train, held_out in k_folds(len(y), k, seed):
        model = fit(X[train], y[train])
        if not hasattr(model, "predict"):
            raise ValueError(f"fit returned {type(model).__name__}. Return a model with .predict.")
        predicted = as_vector(model.predict(X[held_out]), "fit(X, y).predict(X)")
        if len(predicted) != len(held_out):
            raise ValueError(
                f"fit's model made {len(predicted)} prediction(s) for {len(held_out)} rows. "
                "Return one for each row."
            )
        with np.errstate(over="ignore"):
            errors.append(np.mean((predicted - y[held_out]) ** 2))
    return no_overflow(np.array(errors), "The squared errors")
