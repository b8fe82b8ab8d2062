"""Input checks, made once at the public boundary so that the mathematics stays bare.

The arrays returned may share memory with the caller's data: never write to them.
"""

import math
from collections.abc import Hashable, Iterable
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Names = tuple[str, ...] | None
MAX_COLUMNS = 100_000
MAX_ENTRIES = 100_000_000  # 800 MB
EPS = float(np.finfo(np.float64).eps)  # the gap between 1 and the next float, 2.2e-16


def as_matrix(X: ArrayLike, name: str = "X", *, columns: int | None = None) -> Array:
    """X as finite floats, m × n. A 1-D X is one feature; `columns` is the n to insist on."""
    array = _as_floats(X, name)
    if array.ndim > 2:
        raise ValueError(f"{name} has shape {array.shape}. Pass a table with a row per sample.")
    matrix = array.reshape(len(array), -1)
    if columns is not None and matrix.shape[1] != columns:
        raise ValueError(
            f"{name} has {matrix.shape[1]} column(s), but the fit was made with {columns}. "
            "Pass the same features in the same order, and a single sample as [[x1, x2, ...]]."
        )
    return matrix


def as_vector(v: ArrayLike, name: str) -> Array:
    """v as finite floats of shape (m,). A single column is flattened."""
    array = _as_floats(v, name)
    if array.shape[1:] not in [(), (1,)]:
        raise ValueError(f"{name} has shape {array.shape}. Pass a flat list or a single column.")
    return array.reshape(-1)


def as_data(X: ArrayLike, y: ArrayLike, name: str = "X") -> tuple[Array, Array]:
    """Features (m × n) and targets (m) with the same number of rows."""
    X, y = as_matrix(X, name), as_vector(y, "y")
    if len(X) != len(y):
        raise ValueError(f"{name} has {len(X)} rows but y has {len(y)}. Give one target per row.")
    return X, y


def column_names(X: object) -> Names:
    """The names of a DataFrame's columns or of a Series. An array has none."""
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    name = getattr(X, "name", None)
    return None if name is None else (str(name),)


def table_names(X: object) -> Names:
    """The names that a fit remembers: those of a table's columns."""
    return column_names(X) if hasattr(X, "columns") else None


def as_fitted(X: Any, names: Names, n: int) -> Array:
    """New rows as the n columns of a fit: by name where both have names, otherwise in order."""
    given = column_names(X)
    if names is None or given is None or given == names:
        return as_matrix(X, columns=n)
    if missing := [name for name in names if name not in given]:
        if tuple(map(str, range(n))) in (names, given):  # how pandas labels columns with no names
            return as_matrix(X, columns=n)
        raise ValueError(
            f"X has no column {missing[0]!r}, which the fit was made with. Add it or rename one, "
            "or pass X.to_numpy() to take the columns in the order in which they stand."
        )
    labels = dict(zip(given, X.columns, strict=True))
    chosen = X[[labels[name] for name in names]]
    if len(chosen.columns) > n or len(set(names)) < n:
        raise ValueError("X, or the table of the fit, repeats a column's name. Rename one of them.")
    return as_matrix(chosen)


def as_lams(lams: ArrayLike) -> Array:
    """A copy of several values of λ."""
    lams = as_vector(lams, "lams").copy()
    if (lams < 0).any():
        raise ValueError(f"lams holds {lams.min():g}, but every λ must be 0 or more.")
    return lams


def as_theta(theta: Array, size: int) -> Array:
    """θ = (b, w), unchanged: an optimiser asks at every step, and reports overflow itself."""
    if np.shape(theta) != (size,):
        raise ValueError(
            f"theta (or start) has shape {np.shape(theta)}. Pass a flat list of "
            f"{size} numbers: the intercept, then a coefficient for each feature."
        )
    return theta


def as_start(start: ArrayLike, n: int) -> Array:
    """One coefficient for each of n columns."""
    w = as_vector(start, "start")
    if len(w) != n:
        raise ValueError(
            f"start has {len(w)} entries but X has {n} columns: give one coefficient per column, "
            "without the intercept."
        )
    return w


def as_groups(groups: Iterable[Hashable], n: int) -> list[Indices]:
    """The columns of each group, from a label for each of n columns."""
    members: dict[Hashable, list[int]] = {}
    try:
        labels = [groups] if isinstance(groups, str) else list(groups)
        for column, label in enumerate(labels):
            if label is None or label != label:
                raise ValueError(f"groups has a missing label for column {column}: give it one.")
            members.setdefault(label, []).append(column)
    except TypeError:
        raise ValueError("groups must be a list with a number or string for each column.") from None
    if len(labels) != n:
        raise ValueError(
            f"groups has {len(labels)} labels but X has {n} columns: give one label per column."
        )
    return [np.array(columns) for columns in members.values()]


def as_number(
    value: object,
    name: str,
    *,
    at_least: float = -math.inf,
    above: float = -math.inf,
    at_most: float = math.inf,
    below: float = math.inf,
) -> float:
    """One finite float within the limits given."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    number = math.nan if isinstance(value, bool) else _to_float(value)
    if number is not None and at_least <= number <= at_most and above < number < below:
        return number
    limits = {"at least": at_least, "above": above, "at most": at_most, "below": below}
    wanted = " and".join(f" {word} {x:g}" for word, x in limits.items() if math.isfinite(x))
    shown = value.item() if isinstance(value, np.generic) else value
    raise ValueError(f"{name} is {shown!r:.40}. Pass one finite number{wanted}.")


def as_count(value: object, name: str, *, at_least: int = 0, at_most: float = math.inf) -> int:
    """One whole number within the limits given."""
    number = as_number(value, name, at_least=at_least, at_most=at_most)
    if not number.is_integer():
        raise ValueError(f"{name} is {number}. Pass a whole number.")
    return int(value) if isinstance(value, Integral) else int(number)


def check_size(m: int, columns: int, degree: int) -> None:
    """Refuse polynomial features that would not fit in memory."""
    if columns > MAX_COLUMNS or m * columns > MAX_ENTRIES:
        raise ValueError(
            f"degree {degree} makes too many features: the limits are {MAX_COLUMNS:,} columns "
            f"and {MAX_ENTRIES:,} entries. Lower the degree, or pass fewer columns or rows."
        )


def as_folds(folds: Iterable[Any], m: int) -> list[tuple[Indices, Indices]]:
    """Pairs of training and held-out row numbers, each below m, with no row in both."""
    cure = "Pass a list of (train, held_out) row numbers, as k_folds gives."
    try:
        pairs = [(np.arange(m)[list(train)], np.arange(m)[list(held)]) for train, held in folds]
    except (TypeError, ValueError, IndexError):
        raise ValueError(f"folds does not fit these {m} rows. {cure}") from None
    if not pairs or any(0 in (a.size, b.size) or np.isin(a, b).any() for a, b in pairs):
        raise ValueError(f"folds has an empty part, or holds out a row that it trains on. {cure}")
    return pairs


def predictions(fit: Any, X: Array, y: Array, X_new: Array) -> Array:
    """`fit(X, y).predict(X_new)`, for a `fit` that a learner wrote."""
    if not callable(fit):
        raise ValueError("fit must be a function of X and y, such as least_squares. Don't call it.")
    model = fit(X, y)
    if not hasattr(model, "predict"):
        raise ValueError(f"fit returned {type(model).__name__}. Return a model with .predict.")
    predicted = as_vector(model.predict(X_new), "fit(X, y).predict(X)")
    if len(predicted) != len(X_new):
        raise ValueError(
            f"fit's model made {len(predicted)} prediction(s) for {len(X_new)} rows. "
            "Return one for each row."
        )
    return predicted


def no_overflow(result: Array, what: str) -> Array:
    """`result`, unless computing it went beyond the largest float."""
    if not np.isfinite(result).all():
        raise ValueError(f"{what} would overflow (beyond 1e308). Rescale the data first.")
    return result


def _as_floats(values: ArrayLike, name: str) -> Array:
    try:
        array = np.atleast_1d(np.asarray(values))
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length. Make them equally long.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}). Pass at least one number.")
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or durations. Convert them to numbers, such as days.")
    if array.dtype.kind not in "biuf":
        array = _convert_entries(np.atleast_1d(np.asarray(values, dtype=object)), name)
    array = array.astype(np.float64, copy=False)
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(values.mask, np.nan, array)
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        fault = "a missing value (NaN)" if np.isnan(array[index]) else "an infinite value"
        raise ValueError(f"{name} has {fault} {_place(index)}. Drop that row or fill in a number.")
    return array


def _convert_entries(entries: NDArray[np.object_], name: str) -> Array:
    """Convert one entry at a time, so that the first bad one can be named."""
    array = np.empty(entries.shape)
    for index, entry in np.ndenumerate(entries):
        number = _to_float(entry)
        if number is None:
            kind = "text" if isinstance(entry, str | bytes) else type(entry).__name__
            raise ValueError(
                f"{name} has {entry!r:.40} ({kind}) {_place(index)}. Pass real numbers only: "
                "convert the column, or code its categories as columns of 0 and 1."
            )
        array[index] = number
    return array


def _to_float(entry: object) -> float | None:
    """A real number as a float, a missing value as NaN, and anything else as None."""
    if entry is None or type(entry).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return math.nan
    if isinstance(entry, np.timedelta64) or not isinstance(entry, Real | Decimal | np.bool_):
        return None
    try:
        return float(entry)
    except OverflowError:
        return math.inf


def _place(index: tuple[int, ...]) -> str:
    column = f", column {index[1]}" if len(index) > 1 else ""
    return f"in row {index[0]}{column} (counting from 0)"
