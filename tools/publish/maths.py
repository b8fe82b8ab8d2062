"""Formulas, typeset by KaTeX during the build, so that a page needs no script to show them."""

import html
import json
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator

from . import HERE

ALIGNED = re.compile(r"(?<=\\begin\{aligned\})(.*)(?=\\end\{aligned\})", re.S)
TOKEN = re.compile(r"\\begin|\\end|\\\\(?:\[[\d.]+\w\w\])?|\\.|[{}&]")
MARKS = ["tex-inline", "tex-display"]
# Punctuation after a formula goes into it, or a line could begin with that.
MARKED = re.compile(r"<(tex-inline|tex-display)>([^<]*)</\1>([.,;:?)，。、；：？）]*)")

Formula = tuple[str, bool]  # its TeX, and whether it is displayed


def mark(tex: str, *, display: bool) -> str:
    """A stand-in for the formula, which `typeset` replaces."""
    return f"<{MARKS[display]}>{html.escape(tex)}</{MARKS[display]}>"


def typeset(pages: dict[str, str]) -> Iterator[tuple[str, str, list[str]]]:
    """Each page's path, its HTML with the formulas set, and KaTeX's complaints."""

    def formula(match: re.Match[str]) -> Formula:
        stop = match[3] and rf"\text{{{match[3]}}}"
        return html.unescape(match[2]) + stop, match[1] == "tex-display"

    found = {path: list(map(formula, MARKED.finditer(text))) for path, text in pages.items()}
    made = katex((each for some in found.values() for each in some), "htmlAndMathml")
    for path, text in pages.items():
        errors = [error for each in found[path] if (error := made[each][1])]
        yield path, MARKED.sub(lambda match: made[formula(match)][0], text), errors


def katex(formulas: Iterable[Formula], output: str) -> dict[Formula, tuple[str, str | None]]:
    """Each formula in one of KaTeX's forms of output, with its complaint if there is one."""
    jobs = list(set(formulas))
    command = ["node", str(HERE / "typeset.js"), output]
    made = subprocess.check_output(command, input=json.dumps(jobs), encoding="utf-8")
    return dict(zip(jobs, json.loads(made), strict=True))


def stepwise(tex: str, steps: Iterator[int]) -> str:
    """For a slide: each row of `aligned` after the first waits for a step of its own."""

    def hide(cells: list[str], row: int) -> str:
        if row:
            step = next(steps)
            cells = [cell and rf"\htmlData{{fragment-index={step}}}{{{cell}}}" for cell in cells]
        return " & ".join(cells)

    return _by_rows(tex, hide)


def narrow(tex: str) -> str:
    """For a phone: the reason for each row of `aligned` goes under the row."""

    def stack(cells: list[str], _row: int) -> str:
        if len(cells) != 4 or cells[2]:
            return " & ".join(cells)
        return rf"{cells[0]} & {cells[1]} \\[-0.15em] & \htmlClass{{reason}}{{\small {cells[3]}}}"

    return _by_rows(tex, stack)


def _by_rows(tex: str, rewrite: Callable[[list[str], int], str]) -> str:
    def block(match: re.Match[str]) -> str:
        rows = enumerate(filter(any, _rows(match[1])))
        return r" \\[0.25em] ".join(rewrite(cells, row) for row, cells in rows)

    return ALIGNED.sub(block, tex)


def _rows(body: str) -> Iterator[list[str]]:
    """Each row's cells. The rows and cells of a matrix inside a cell are left alone."""
    depth, start, cells = 0, 0, []
    for token in TOKEN.finditer(body):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if depth == 0 and token[0].startswith(("&", "\\\\")):
            cells.append(_cell(body[start : token.start()]))
            start = token.end()
            if token[0] != "&":
                yield cells
                cells = []
    yield [*cells, _cell(body[start:])]


def _cell(text: str) -> str:
    return text if text.strip() else ""
