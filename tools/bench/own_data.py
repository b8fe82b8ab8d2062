"""Time the chapter that analyses a learner's file, on a large table."""

import csv
import re
import tempfile
import time
from pathlib import Path

import numpy as np
from nbclient import NotebookClient
from nbformat import NotebookNode

from .. import chapters
from .report import Row

ROWS, COLUMNS, SECONDS = 50_000, 30, 60


def chapter_with(**settings: object) -> NotebookNode:
    """The learner's notebook that has a FILE setting, with these settings changed."""
    ((notebook, cell),) = [
        (notebook, cell)
        for notebook in (chapters.edition(name, solved=False) for name in chapters.names())
        for cell in notebook.cells
        if cell.cell_type == "code" and re.search(r"^FILE = ", cell.source, re.M)
    ]
    for name, value in settings.items():
        (line,) = re.findall(rf"^{name} = .*$", cell.source, re.M)
        cell.source = cell.source.replace(line, f"{name} = {value!r}")
    return notebook


def write_table(path: Path, m: int) -> None:
    """An ID, a date, three text columns, correlated numbers with 1% blank, and the target."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(m, COLUMNS - 6)) + rng.normal(size=(m, 1))
    codes = rng.integers([3, 6, 12], size=(m, 3))
    price = numbers[:, :8] @ rng.normal(size=8) + codes[:, 0] + rng.normal(size=m)
    dates = np.datetime64("2020-01-01") + rng.integers(1500, size=m)
    columns = {"id": [f"A{i}" for i in range(m)], "date": dates.astype(str)}
    columns |= {f"kind {j}": [f"type {code}" for code in codes[:, j]] for j in range(3)}
    for j, x in enumerate(numbers.T):
        columns[f"x{j}"] = np.where(rng.random(m) < 0.01, "", x.round(4).astype(str))
    columns["price"] = price.round(3)
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])


def measure() -> list[Row]:
    """Run All in a fresh kernel, by the clock: start-up, reading and pictures included."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        write_table(path, ROWS)
        notebook = chapter_with(FILE=str(path), TARGET="price", LEAVE_OUT=[])
        start = time.perf_counter()
        NotebookClient(notebook, timeout=10 * SECONDS).execute()
        seconds = time.perf_counter() - start
    what = f"Your own data, Run All on a CSV file of {ROWS:,} rows by {COLUMNS} columns"
    return [Row(what, f"{seconds:.0f} s", "", "", f"under {SECONDS} s", seconds < SECONDS)]
