"""Running a notebook's code cells in this process, for the site, the sweeps and the tests."""

import ast
import contextlib
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from linreg_lessons.drawing.picture import Explorer


class Ran(NamedTuple):
    """One cell: its code, what it printed, and the value of its last line."""

    code: str
    printed: str
    value: Any


def run(codes: Iterable[str], scope: dict[str, Any] | None = None) -> Iterator[Ran]:
    """Run one cell for each result that is asked for. The names that they bind go into `scope`."""
    scope = {} if scope is None else scope
    scope.setdefault("__name__", "__main__")
    for code in codes:
        tree, value = ast.parse(code), None
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(tree, "<cell>", "exec"), scope)
            if last:
                value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), scope)
        yield Ran(code, printed.getvalue(), value)


def explorers(cells: Iterable[Ran]) -> dict[str, Explorer]:
    """The explorers that these cells show, in order, by the name of the function that made each.

    The sweep, the benchmark and the site all take an explorer to be what a cell shows, and a test
    holds each chapter to showing all its pictures. So none can be skipped.
    """
    found: dict[str, Explorer] = {}
    for code, _, value in cells:
        if isinstance(value, Explorer):
            name = re.findall(r"explore\.(\w+)", code)[-1]
            found[f"{name}_{len(found) + 1}" if name in found else name] = value
    return found
