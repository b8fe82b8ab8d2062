"""Input checks, made once at the public boundary so that the mathematics stays bare.

The arrays returned may share memory with the caller's data: never write to them.
"""

import math
from decimal import Decimal
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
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


def column_names(X: object) -> tuple[str, ...] | None:
    """The names of a DataFrame's columns or of a Series. An array has none."""
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    name = getattr(X, "name", None)
    return None if name is None else (str(name),)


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
