"""Formulas, typeset by KaTeX during the build, so that a page needs no script to show them."""

import html
import json
import re
import subprocess
from collections.abc import Callable, Iterator

from bs4.element import PreformattedString, Tag

from . import HERE

ALIGNED = re.compile(r"(?<=\\begin\{aligned\})(.*)(?=\\end\{aligned\})", re.S)
TOKEN = re.compile(r"\\begin|\\end|\\\\(?:\[[\d.]+\w\w\])?|\\.|[{}&]")
STOP = re.compile(r"[.,;:?)]+")
MARKS = ["tex-inline", "tex-display"]


class _Html(PreformattedString):
    """Finished HTML, which is written as it is. Parsing KaTeX's would take most of the build."""


def mark(tex: str, *, display: bool) -> str:
    """A stand-in for the formula, which `typeset` replaces."""
    return f"<{MARKS[display]}>{html.escape(tex)}</{MARKS[display]}>"


def typeset(page: Tag) -> list[str]:
    """Set the page's formulas, and return KaTeX's complaints."""
    marks = page.find_all(MARKS)
    for tag in marks:
        after = tag.next_sibling
        if isinstance(after, str) and (stop := STOP.match(after)):  # or a line could begin with it
            tag.append(rf"\text{{{stop[0]}}}")
            after.replace_with(after[stop.end() :])
    formulas, errors = katex(marks, "htmlAndMathml")
    for tag, formula in zip(marks, formulas, strict=True):
        tag.replace_with(_Html(formula))
    return errors


def katex(marks: list[Tag], output: str) -> tuple[list[str], list[str]]:
    """Each marked formula in one of KaTeX's forms of output, and its complaints."""
    if not marks:
        return [], []
    jobs = json.dumps([[tag.get_text(), tag.name == "tex-display"] for tag in marks])
    command = ["node", str(HERE / "typeset.js"), output]
    return tuple(json.loads(subprocess.check_output(command, input=jobs, encoding="utf-8")))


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
