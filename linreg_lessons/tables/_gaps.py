"""Remember what stood in the cells that became NaN, so that a report can quote it."""

from sys import intern
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._cells import as_text, warn
from ._columns import Column

MOST_MARKS = 1_000_000


class Marks(dict[str, dict[int, str]]):
    """For each column, by row, the text that was read as "no value"."""

    def __deepcopy__(self, memo: object) -> "Marks":
        return self  # pandas copies a table's attrs whenever a row or a column is picked out.


def marks_for_missing(
    columns: list[Column], arrays: dict[str, NDArray[Any]], numbers: NDArray[np.int64]
) -> Marks:
    marks, room = Marks(), MOST_MARKS
    for column in columns:
        gaps = arrays[column.name] != arrays[column.name]  # Only NaN differs from itself.
        if 0 < gaps.sum() <= room:
            cells = zip(numbers[gaps].tolist(), column.cells.where(gaps), strict=True)
            if typed := {row: intern(as_text(cell)) for row, cell in cells if cell != ""}:
                marks[column.name], room = typed, room - len(typed)
    return marks


def warn_of_na_among_words(
    columns: list[Column], arrays: dict[str, NDArray[Any]], marks: Marks
) -> None:
    """NA is also North America and Namibia, unless the file's numbers show it to mean a gap."""
    with_na = [column for column in columns if "NA" in marks.get(column.name, {}).values()]
    means_gap = any(column.numeric for column in with_na)
    for name in (column.name for column in with_na if not column.numeric):
        if not means_gap or all(word.isupper() for word in arrays[name] if isinstance(word, str)):
            row = next(row for row, text in marks[name].items() if text == "NA")
            warn(
                f"Row {row}, column {name!r}: NA is read as a missing value. If it is a category, "
                'such as North America, pass missing=[]. To confirm it, pass missing=["NA"].'
            )
            return
