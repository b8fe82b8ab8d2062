"""The passages of a Markdown text: the parts that are translated, each as a whole.

A passage is a paragraph, a heading, a list or a table. Of a displayed formula only the words are
passages, so the formula itself exists once.
"""

import re
from collections.abc import Callable

# Fenced code, a displayed formula, a comment, the start of a slide's notes, or a blank line.
BETWEEN = re.compile(r"(^```.*?^```|\$\$.*?\$\$|<!--.*?-->|^Notes: ?|\n\n)", re.M | re.S)
# The reason beside a step, whose words and symbols may change places, or any other words.
IN_FORMULA = re.compile(r"(?<=&& )[^\n]*?\\text\{[^\n]*?(?= *\\\\| *$)|\\text\{[^{}]*\}", re.M)
WORDLESS = re.compile(r"\\text\{|\{\{\w+\}\}|</?\w+>|`[^`]*`|^    .*", re.M)
FORMULA = re.compile(r"\$[^$]+\$")


def translate(text: str, translation: Callable[[str], str]) -> str:
    """The text, with each passage replaced by its translation."""

    def part(text: str) -> str:
        if text.startswith("$$"):
            return IN_FORMULA.sub(lambda words: translation(words[0]), text)
        if BETWEEN.fullmatch(text) or not _has_words(text):
            return text
        return text.replace(text.strip(), translation(text.strip()))

    return "".join(map(part, BETWEEN.split(text)))


def passages(text: str) -> list[str]:
    found: list[str] = []
    translate(text, lambda passage: found.append(passage) or passage)
    return found


def _has_words(text: str) -> bool:
    bare = FORMULA.sub(lambda formula: "words" * ("\\text{" in formula[0]), text)
    return bool(re.search("[A-Za-z]{2}", WORDLESS.sub("", bare)))
