"""Feedback as plain HTML, which needs no kernel: it works in a saved notebook and on the web."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase

from .model import Question

GREEN, RED, BLUE, GREY = "#009E73", "#D55E00", "#0072B2", "#909090"


@dataclass(frozen=True, repr=False)
class Shown:
    """Something to read, in a notebook or in a terminal."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def inline(text: str) -> str:
    """Text stays text. Only `backticks` and line breaks have a meaning."""
    coded = re.sub(r"`([^`]+)`", r'<code style="white-space:pre-wrap">\1</code>', escape(text))
    return coded.replace("\n", "<br>")


def panel(kind: str, colour: str, body: str) -> str:
    """A block with a coloured edge. The two `ignore` classes keep MathJax from reading a $."""
    style = f"border-left:4px solid {colour};padding:0.3em 0.8em;margin:0.3em 0;line-height:1.5"
    return f'<div class="linreg-{kind} tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'


def fold(summary: str, body: str) -> str:
    """`body`, hidden until the reader clicks `summary`."""
    return f'<details><summary style="cursor:pointer">{summary}</summary>{body}</details>'


def staged(hints: Sequence[str]) -> Shown:
    """Each hint holds the next, so that they open in order."""
    if not hints:
        text = "This exercise has no hints."
        return Shown(text, panel("hint", GREY, text))
    body = ""
    for number, text in reversed(list(enumerate(hints, start=1))):
        body = fold(f"Hint {number} of {len(hints)}", f"<p>{inline(text)}</p>{body}")
    lines = [f"Hint {number}: {text}" for number, text in enumerate(hints, start=1)]
    return Shown("\n".join(lines), panel("hint", GREY, body))


def asked(question: Question) -> Shown:
    """Clicking a choice opens its verdict and its reason."""
    # Ordering by a checksum is the same on every run, and tells nothing about the answer.
    choices = sorted([question.right, *question.wrong], key=lambda c: zlib.crc32(c[0].encode()))
    body, lines = f"<p><b>Question.</b> {inline(question.text)}</p>", [question.text]
    for letter, choice in zip(ascii_uppercase, choices, strict=False):
        verdict, colour = ("✓ Right.", GREEN) if choice == question.right else ("✗ No.", RED)
        reason = panel("reason", colour, f"<b>{verdict}</b> {inline(choice[1])}")
        body += fold(f"<b>{letter}.</b> {inline(choice[0])}", reason)
        lines.append(f"{letter}. {choice[0]}")
    return Shown("\n".join(lines), panel("quiz", BLUE, body))
