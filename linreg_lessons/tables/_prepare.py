"""From a table of numbers, words and gaps to X and y, with a report of every decision."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numerics.checks import Array, as_count, as_number

if TYPE_CHECKING:
    import pandas as pd

FEWEST_ROWS = 10  # two to test on, and eight to share among five folds
MOST_CATEGORIES = 12  # enough for the months
WITH_UNIT = re.compile(r"[-−]?\d[\d.,]* ?[^\d\s.,+-]\D{0,9}\d?")  # 85 m², 1,600cc, 70 m2


class _Note(NamedTuple):
    """Something that the learner should know, and the rows that it concerns."""

    text: str
    rows: Sequence[Any] = ()

    def shown(self, most: int) -> str:
        if not self.rows:
            return self.text
        more = f", and {len(self.rows) - most:,} more" if len(self.rows) > most else ""
        listed = ", ".join(map(str, self.rows[:most]))
        return f"{self.text} {'Row' if len(self.rows) == 1 else 'Rows'} {listed}{more}."


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """Features `X` (m × n, with NaN for a gap) and targets `y`, with their names.

    `rows[i]` is the number that sample i has in the spreadsheet.
    """

    X: Array
    y: Array
    names: list[str]
    target: str
    rows: NDArray[Any]
    _notes: Sequence[_Note] = ()

    def split(self, test_share: float = 0.2, seed: int = 0) -> tuple[Prepared, Prepared]:
        """Shuffle the rows, and return the training part and the test part."""
        share = as_number(test_share, "test_share", above=0, below=1)
        order = np.random.default_rng(as_count(seed, "seed")).permutation(len(self.y))
        cut = round(share * len(order))
        if not 0 < cut <= len(order) - 5:
            raise ValueError(
                f"test_share={share:g} gives {cut} of the {len(order)} rows to the test part. "
                "Choose a share that leaves at least 1 row to test on and 5 to train on."
            )
        train, test = self._part(np.sort(order[cut:])), self._part(np.sort(order[:cut]))
        if not (_varies(train.y) and any(map(_varies, train.X.T))):
            raise ValueError(
                "Among the training rows the target, or every feature, has one value only, so "
                "there is nothing to learn. The table needs more rows that differ."
            )
        return train, test

    def _part(self, chosen: NDArray[np.intp]) -> Prepared:
        return replace(self, X=self.X[chosen], y=self.y[chosen], rows=self.rows[chosen], _notes=())

    def report(self, most_rows: int = 10) -> str:
        """The features, and every decision and doubt, each with up to `most_rows` of its rows."""
        most = as_count(most_rows, "most_rows", at_least=1)
        lines = [f"{len(self.y):,} rows. Target: {self.target} ({_extent(self.y)})", "Features:"]
        for number, (name, x) in enumerate(zip(self.names, self.X.T, strict=True), start=1):
            lines.append(f"{number:>4}. {name} ({_extent(x)})")
        if self._notes:
            lines += ["Notes:", *(f"  - {note.shown(most)}" for note in self._notes)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.report()


def prepare(
    table: pd.DataFrame,
    target: str,
    leave_out: Sequence[str] = (),
    categories: Sequence[str] = (),
) -> Prepared:
    """Turn a table from `read_table` into numbers. Print `.report()` to see what was done.

    target:     the column to predict. A row with no number in it is dropped, and reported
    leave_out:  columns that must not be features
    categories: columns to treat as text although they hold numbers, or have very many values

    A blank or a word among a feature's numbers becomes NaN. A text column becomes columns of 0
    and 1. Names may be typed in any letter case.
    """
    if not hasattr(table, "iloc") or table.ndim != 2:
        raise ValueError("table must be a pandas DataFrame, such as ll.read_table(path) returns.")
    names = [str(name) for name in table.columns]
    goal = _find(target, names, "target")
    unwanted = _find_each(leave_out, names, "leave_out")
    coded = _find_each(categories, names, "categories")
    if goal in unwanted | coded:
        raise ValueError(f"{names[goal]!r} is the target. Take it off the lists of columns.")

    notes = [_Note(f"{names[j]}: left out, as you asked.") for j in sorted(unwanted)]
    y = _target(table.iloc[:, goal], notes)
    table, y = table[~np.isnan(y)], y[~np.isnan(y)]
    notes += _stray_values(table.iloc[:, goal], y)
    features = []
    for j in sorted(set(range(len(names))) - unwanted - {goal}):
        features += _features(table.iloc[:, j], y, j in coded, notes)
    if not features:
        why = "".join(f"\n{note.shown(3)}" for note in notes)
        raise ValueError(f"No column is left to predict from. Add or restore one.{why}")
    if repeats := table.index[table.duplicated()].tolist():
        notes.append(_Note("Copies of earlier rows are kept. Are they meant?", repeats))
    X = np.column_stack([values for _, values in features])
    return Prepared(X, y, [name for name, _ in features], names[goal], np.array(table.index), notes)


def _find(wanted: object, names: list[str], argument: str) -> int:
    """The place of a column. An exact match wins over one in another letter case."""
    typed = str(wanted)
    matches = [j for j, name in enumerate(names) if name == typed] or [
        j for j, name in enumerate(names) if name.strip().casefold() == typed.strip().casefold()
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        both = " or ".join(repr(names[j]) for j in matches)
        raise ValueError(f"{argument} names {typed!r}, which could be {both}. Type it exactly.")
    folded = {name.casefold(): name for name in names}
    if near := get_close_matches(typed.casefold(), folded, n=1):
        cure = f"Did you mean {folded[near[0]]!r}?"
    else:
        cure = "Name the column to predict." if argument == "target" else "Take it off that list."
    raise ValueError(
        f"The table has no column {typed!r}, which was given in {argument}. {cure} "
        f"The columns are: {', '.join(names[:60])}{', …' if len(names) > 60 else '.'}"
    )


def _find_each(wanted: Sequence[str], names: list[str], argument: str) -> set[int]:
    listed = [wanted] if isinstance(wanted, str | Real) else wanted or []
    return {_find(name, names, argument) for name in listed}


def _numbers(column: pd.Series) -> Array:
    """The column's finite numbers, with NaN in every other cell."""
    if column.dtype != float:
        column = [cell if isinstance(cell, Real) else np.nan for cell in column.tolist()]
    x = np.array(column, dtype=float)
    return np.where(np.isfinite(x), x, np.nan)


def _is_text(column: pd.Series, x: Array) -> bool:
    return 2 * np.isfinite(x).sum() < column.notna().sum()


def _varies(x: Array) -> bool:
    known = x[~np.isnan(x)]
    return bool((known != known[:1]).any())


def _extent(x: Array) -> str:
    known = x[~np.isnan(x)]
    if not known.size:
        return "all gaps"
    if np.isin(known, (0, 1)).all():
        return f"0 or 1; rows with 1: {known.sum():,.0f}"
    return f"{known.min():.8g} to {known.max():.8g}"


def _gaps(column: pd.Series, x: Array, fate: str) -> Iterator[_Note]:
    blank = column.isna().to_numpy()
    if blank.any():
        yield _Note(f"{column.name}: {blank.sum():,} blank, {fate}.", column.index[blank].tolist())
    if words := [f"{row} ({cell!r:.30})" for row, cell in column[np.isnan(x) & ~blank].items()]:
        yield _Note(f"{column.name}: {len(words):,} not a number, {fate}.", words)


def _target(column: pd.Series, notes: list[_Note]) -> Array:
    y = _numbers(column)
    if _is_text(column, y):
        word = column[np.isnan(y)].dropna().iloc[0]
        raise ValueError(
            f"The target {column.name!r} holds text, such as {word!r:.40}. "
            "Regression predicts a number; predicting a category is classification. Choose another "
            "target or, if these are numbers with units, remove the units in your spreadsheet."
        )
    if (m := np.isfinite(y).sum()) < FEWEST_ROWS:
        raise ValueError(
            f"The target {column.name!r} has a number in {m} row(s). Holding out test rows and "
            f"cross-validating needs at least {FEWEST_ROWS}. Add rows, or fit what you have with "
            "ll.least_squares, as in chapter 1."
        )
    if not _varies(y):
        raise ValueError(
            f"The target {column.name!r} is {np.nanmax(y):g} in every row, so there is nothing to "
            "predict. Choose another target."
        )
    notes += _gaps(column, y, "so DROPPED for want of a target")
    return y


def _features(
    column: pd.Series, y: Array, coded: bool, notes: list[_Note]
) -> list[tuple[str, Array]]:
    x = _numbers(column)
    if coded or _is_text(column, x):
        return _dummies(column, coded, notes)
    if not _varies(x):
        notes += _gaps(column, x, "not used") if np.isfinite(x).any() else []
        notes.append(_Note(f"{column.name}: left out, as it has no two numbers that differ."))
        return []
    notes += [*_gaps(column, x, "to be filled in"), *_repeated_word(column, x)]
    notes += _stray_values(column, x)
    steps = np.diff(x[~np.isnan(x)])
    if (steps > 0).all() and np.mean(steps == 1) >= 0.8:  # dropped rows leave holes in the count
        notes.append(_Note(f"{column.name}: counts up by 1. If it is an ID, leave it out."))
    if _follows(x, y):
        doubt = "follows the target almost exactly. If it is computed from it, leave it out."
        notes.append(_Note(f"{column.name}: {doubt}"))
    return [(str(column.name), x)]


def _repeated_word(column: pd.Series, x: Array) -> Iterator[_Note]:
    """A word that keeps turning up among numbers, such as "5+", may be a value and not a gap."""
    for word, count in Counter(column[np.isnan(x)].dropna().tolist()).most_common(1):
        if count >= 3:
            yield _Note(
                f"{column.name}: {word!r:.30} is in {count:,} rows. Unless it means unknown, "
                "replace it with a number in the file, or list the column in categories."
            )


def _follows(x: Array, y: Array) -> bool:
    """Is the correlation beyond ±0.99? One far row, such as a total, must not decide that."""
    used = ~np.isnan(x)
    enough = used.sum() >= FEWEST_ROWS
    used[np.argmax(np.abs(y - np.median(y)))] = False
    x, y = x[used], y[used]
    return bool(enough and _varies(x) and _varies(y) and abs(np.corrcoef(x, y)[0, 1]) > 0.99)


def _stray_values(column: pd.Series, x: Array) -> Iterator[_Note]:
    """An extreme whose distance from the other values exceeds their whole range, such as −999."""
    values = np.unique(x[~np.isnan(x)])
    if len(values) < 10:
        return
    for end, rest in [(values[0], values[1:]), (values[-1], values[:-1])]:
        if np.abs(rest - end).min() > rest[-1] - rest[0]:
            doubt = f"{end:.8g} is far from the rest ({_extent(rest)}). Kept: check it."
            yield _Note(f"{column.name}: {doubt}", column.index[x == end].tolist())


def _dummies(column: pd.Series, coded: bool, notes: list[_Note]) -> list[tuple[str, Array]]:
    """A column of 0 and 1 for each category but the commonest. Rare ones share a column."""
    name, blank = column.name, column.isna().to_numpy()
    words = [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in column.tolist()]
    labels = np.where(blank, "(blank)", np.array(words, dtype=object))
    counts = Counter(labels)
    common = [label for label, count in counts.most_common(MOST_CATEGORIES) if count > 1]
    if len(counts) == 1:
        notes.append(_Note(f"{name}: left out, as it is the same in every row."))
        return []
    units = "" if coded else _advice_on_units(labels[~blank])
    example = f"{labels[~blank][0]!r:.30}"
    if not common or (not coded and 2 * sum(counts[label] for label in common) < len(labels)):
        why = f"it has {len(counts):,} different values, such as {example}"
        why += "" if common else ", and none repeats"
        cure = " If they are not IDs or dates, list it in categories." if common else ""
        notes.append(_Note(f"{name}: left out, as {why}.{units or cure}"))
        return []
    kind = "categories, as you asked" if coded else "text"
    notes.append(_Note(f"{name}: {kind}. Each category is compared with {common[0]!r:.40}.{units}"))
    if blank.any():
        fate = "treated as a category" if "(blank)" in common else "counted under (other)"
        notes.append(_Note(f"{name}: {blank.sum():,} blank, {fate}.", column.index[blank].tolist()))
    notes += _spellings(column, labels)
    features = [(f"{name} = {label}", 1.0 * (labels == label)) for label in common[1:]]
    if rare := [label for label, _ in counts.most_common()[len(common) :]]:
        listed = ", ".join(f"{label!r:.30}" for label in rare[:5])
        more = f", and {len(rare) - 5:,} more" if len(rare) > 5 else ""
        notes.append(_Note(f"{name}: (other) stands for {listed}{more}."))
        features.append((f"{name} = (other)", np.array([x not in common for x in labels], float)))
    return features


def _advice_on_units(words: NDArray[Any]) -> str:
    if 2 * sum(bool(WITH_UNIT.fullmatch(word)) for word in words) <= len(words):
        return ""
    return " If these are numbers with units, remove the units in the file."


def _spellings(column: pd.Series, labels: NDArray[Any]) -> Iterator[_Note]:
    """The first category that differs from a commoner one only in its letter case."""
    usual: dict[str, str] = {}
    for label, _ in Counter(labels).most_common():
        if (other := usual.setdefault(label.casefold(), label)) != label:
            doubt = f"{label!r:.30} is not counted as {other!r:.30}. Is it a typing slip?"
            yield _Note(f"{column.name}: {doubt}", column.index[labels == label].tolist())
            return
