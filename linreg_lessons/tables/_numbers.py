"""From cells to numbers, in whichever way the file writes them."""

import re
from collections.abc import Sequence
from math import isfinite, nan

import numpy as np
from numpy.typing import NDArray

from ._cells import Cell

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"}
# Among numbers these also mean "no value". Among words they may be categories.
MISSING_NUMBER = {word.lower() for word in MISSING} | {"none", "n.a.", *"-–—?.", "--", ".."}

_RESPELL = str.maketrans("−–－＋．’\u00a0\u2009\u202f％￥", "---+.'   %¥")
_UNIT = re.compile(r" ?([$€£¥₹%]) ?")
_DOUBTFUL = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # 1,234,567, or 12,34,567 as in India.
    grouped = rf"[1-9]\d{{0,2}}([{thousands} '])(?:\d{{3}}\1)*\d{{3}}|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    plain = rf"(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(rf"[+-]?(?:{plain}|(?:{grouped})(?:[{decimal}]\d*)?)")


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_FROM_POINT, _FROM_COMMA = str.maketrans("", "", ", '"), str.maketrans(",", ".", ". '")


def readings(cell: Cell) -> tuple[float, float, str]:
    """A cell's value if the decimal mark is a point, its value if it is a comma, and its unit.

    A reading that is not possible is NaN: "1,5" gives (NaN, 1.5, "").
    """
    if isinstance(cell, float):
        return cell, cell, ""
    text, unit = cell.translate(_RESPELL), ""
    if found := _UNIT.search(text):
        before, after = text[: found.start()], text[found.end() :]
        if before in ("", "-", "+", "(") or after in ("", ")"):
            text, unit = before + after, found[1]
    if text.endswith("-") or (text.startswith("(") and text.endswith(")")):
        text = "-" + text[:-1].removeprefix("(")  # An accountant's minus: 5- or (5).
    point = float(text.translate(_FROM_POINT)) if _WITH_POINT.fullmatch(text) else nan
    possible = _WITH_COMMA.fullmatch(text) and text.count(",") <= 1
    return point, float(text.translate(_FROM_COMMA)) if possible else nan, unit


def is_number(cell: Cell) -> bool:
    point, comma, _ = readings(cell)
    return isfinite(point) or isfinite(comma)


def is_word(cell: Cell) -> bool:
    """Neither a number nor a way of saying that one is missing."""
    return str(cell).lower() not in MISSING_NUMBER and not is_number(cell)


def _plain_readings(cells: Sequence[Cell]) -> NDArray[np.float64] | None:
    """A quick `readings` for the usual column: bare numbers with one kind of mark, and gaps."""
    # A workbook's floats have one reading only, so their "x" sends the column the general way.
    joined = ";".join("x" if isinstance(c, float) else "nan" if c in MISSING else c for c in cells)
    if re.search(r"[^\d.,eE+;na-]", joined) or ("." in joined and "," in joined):
        return None
    pointed = joined.replace(",", ".").split(";")
    try:
        own = np.array(pointed, dtype=float).reshape(len(cells))
    except ValueError:
        return None
    if "." not in joined and "," not in joined:
        return np.array([own, own])
    other = [
        float(text.replace(".", "")) if "." not in text or _DOUBTFUL.fullmatch(text) else nan
        for text in pointed
    ]
    return np.array([other, own] if "," in joined else [own, other])


def all_readings(cells: Sequence[Cell]) -> tuple[NDArray[np.float64], NDArray[np.str_]]:
    """`readings` of many cells: their values in two rows, and their units."""
    both, units = _plain_readings(cells), np.full(len(cells), "")
    if both is None:
        known = {cell: readings(cell) for cell in set(cells)}
        points, commas, marks = zip(*map(known.__getitem__, cells), strict=True)
        both, units = np.array([points, commas]), np.array(marks)
    both[np.isinf(both)] = nan
    return both, units
