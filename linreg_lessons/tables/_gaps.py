"""Remember what stood in the cells that a number or NaN cannot give back, to quote it later."""

import re
from collections.abc import Iterator
from itertools import islice
from sys import intern
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..wording import say
from ._cells import as_text, warn
from ._columns import Column

MOST_MARKS = 1_000_000
_CODE = re.compile(r"^(?:0[0-9]+|[0-9]{16,})$", re.MULTILINE)


class Marks(dict[str, dict[int, str]]):
    """For each column, by row, the text that was typed."""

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


def marks_for_codes(columns: list[Column], numbers: NDArray[np.int64]) -> Marks:
    """IDs and postcodes that lose digits as floats: 007, and any with over 15 of them."""
    marks, room = Marks(), MOST_MARKS
    for column in (column for column in columns if column.numeric):
        typed = dict(islice(_codes(column, numbers), room + 1))
        if 0 < len(typed) <= room:
            marks[column.name], room = typed, room - len(typed)
    return marks


def _codes(column: Column, numbers: NDArray[np.int64]) -> Iterator[tuple[int, str]]:
    start = 0
    for block in column.cells.blocks():
        if _CODE.search("\n".join(map(str, set(block)))):  # Most blocks have none.
            for i, cell in enumerate(block, start):
                if isinstance(cell, str) and _CODE.fullmatch(cell):
                    yield int(numbers[i]), intern(cell)
        start += len(block)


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
                say(
                    "Row {row}, column {name!r}: NA is read as a missing value. If it is a "
                    "category, such as North America, pass missing=[]. To confirm it, pass "
                    'missing=["NA"].',
                    row=row,
                    name=name,
                )
            )
            return
