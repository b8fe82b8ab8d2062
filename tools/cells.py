"""Running a notebook's code cells in this process, for the site, the sweeps and the tests."""

import ast
import contextlib
import io
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple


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
