"""What a translation must keep of its original: formulas, numbers, links, placeholders, layout."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

from .passages import FORMULA

WORDS = re.compile(r"\\text\{[^{}]*\}")
CODE = re.compile(r"`[^`]+`")
SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "千": 1e3, "万": 1e4, "亿": 1e8}
MARKDOWN = MarkdownIt().enable("table")


def faults(english: str, translation: str, *, is_markdown: bool) -> Iterator[str]:
    kept = {"formulas": _formulas, "numbers": _numbers, "links": _links}
    kept |= {"layout": _layout} if is_markdown else {"placeholders": _placeholders}
    for what, find in kept.items():
        theirs, ours = Counter(find(english)), Counter(find(translation))
        if theirs != ours and not (what == "numbers" and _values(english) == _values(translation)):
            yield f"{what}: lost {list(theirs - ours)}, added {list(ours - theirs)}"
    if lost := set(CODE.findall(english)) - set(CODE.findall(translation)):
        yield f"code: lost {sorted(lost)}"


def _formulas(text: str) -> set[str] | list[str]:
    """A sentence may repeat a symbol more or less often. Words inside a formula may change."""
    if "$" not in text and WORDS.search(text):  # the reason beside a step
        return WORDS.sub(" ", text).split()
    return {WORDS.sub("…", formula) for formula in FORMULA.findall(CODE.sub("", text))}


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"−?[0-9]+(?:[,.][0-9]+)*%?", text))


def _values(text: str) -> set[str]:
    """Chinese counts in ten thousands, so 670 million is 6.7 亿."""

    def in_full(number: re.Match[str]) -> str:
        return f"{float(number[1].replace(',', '')) * SCALES[number[2]]:.0f}"

    return _numbers(re.sub(rf"([0-9]+(?:[,.][0-9]+)*) ({'|'.join(SCALES)})", in_full, text))


def _links(text: str) -> list[str]:
    return re.findall(r"(?<=\]\()[^)]*|https?://[!-~]*[\w/]", text, re.ASCII)


def _placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{[^{}]*\}|[{}]", FORMULA.sub("", WORDS.sub("", text))))


def _layout(text: str) -> list[str]:
    """Rendered, since a ** between Chinese punctuation and a character is no emphasis."""
    html = MARKDOWN.render(FORMULA.sub("$x$", CODE.sub("`x`", text)))
    return [tag for tag in re.findall(r"</?\w+|\*", html) if not tag.endswith(("em", "code"))]
