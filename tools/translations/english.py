"""Collecting the English that each catalogue must hold."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from linreg_lessons.chapters import catalogue, discover
from linreg_lessons.checker.describing import description

from .. import chapters, links
from ..publish import messages
from . import readme
from .catalogue import Catalogue
from .passages import passages

ROOT = chapters.ROOT


def wanted(language: str) -> dict[Catalogue, list[str]]:
    """Every catalogue of a language, with its entries in the order of reading."""
    found: dict[Catalogue, list[str]] = defaultdict(list)
    for name in chapters.names():
        texts = [cell.source for cell in chapters.source_cells(name) if cell.cell_type != "code"]
        found[chapters.catalogue(name, language)] = [p for text in texts for p in passages(text)]
        found[Catalogue(chapters.folder(name), language, "messages")] += stated(int(name[:2]))
    front = links.BLOCK.sub("", links.README.read_text(encoding="utf-8"))
    found[readme.catalogue(language)] = passages(front)
    for file in sorted(
        [*ROOT.glob("linreg_lessons/**/*.py"), *filter(_is_ours, ROOT.glob("tools/**/*.py"))]
    ):
        found[Catalogue(file.parent, language, "messages")] += said_in(file)
    site = Catalogue(ROOT / "tools" / "publish", language, "messages")
    found[site] += [*messages.in_templates(), *messages.in_scripts()]
    return {where: list(dict.fromkeys(texts)) for where, texts in found.items() if texts}


def _is_ours(file: Path) -> bool:
    return "node_modules" not in file.parts


def said_in(file: Path) -> Iterator[str]:
    """The texts that a module passes to `say` or `mark`. Babel's own reader skips f-strings."""
    calls = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if ast.unparse(call.func).removeprefix("wording.") not in ("say", "mark"):
            continue
        if isinstance(text := call.args[0], ast.Constant):
            yield text.value
        elif isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp):
            raise ValueError(
                f"{file}, line {call.lineno}: a message must be one whole text. "
                'Write say("{n} rows", n=n), and one call for each alternative.'
            )


def stated(chapter: int) -> Iterator[str]:
    """The texts of exercises, questions and problems, which are translated as they are shown."""
    for exercise in catalogue.EXERCISES_OF.get(chapter, []):
        yield from (mistake.message for mistake in exercise.mistakes)
        yield from exercise.hints
        cases = exercise.cases(np.random.default_rng(0))
        shown = (description(value) for case in cases for value in case if callable(value))
        yield from (text for text in shown if re.search(r"[a-z]{2} [a-z]{2}", text))  # no formulas
    for question in catalogue.QUESTIONS_OF.get(chapter, []):
        yield question.text
        yield from (text for choice in [question.right, *question.wrong] for text in choice)
    for problem in getattr(discover("problems").get(chapter), "PROBLEMS", []):
        yield problem.text
        yield from (mistake.message for mistake in problem.mistakes)
