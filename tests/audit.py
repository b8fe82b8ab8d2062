"""Which numbers of a chapter's Markdown no test reads: text, solutions, slides and notes.

A number is anything written in digits, or ½. It is read if a # stands for it in a call of
`says` or `given`. The calls are found in the source of tests/chapters/test_chNN*.py, so the
answer does not depend on which tests run, or where. tests/chapters/conftest.py then fails a test
that passes without making each of its calls.

These are no claims, and are exempt:

name      digits in a word or a link: s1, HC3, 05_ridge.ipynb
pointer   the number of a chapter, part, section, exercise, list item or set
citation  a year in brackets
time      the reading time
index     a whole exponent or subscript, unless it is a power of ten
algebra   a whole number up to 4 in an expression with a symbol (m − n − 1); a 0 or 1 that an
          expression of several symbols is set against (DA = 0); and the 0 of a sign (y > 0).
          Nothing in a worked answer counts as algebra, and nor does a value, as in λ = 1.
"""

import ast
import re
from functools import cache
from pathlib import Path

from claims import Prose

from tools import chapters

AUDITED = ("09", "10", "11", "12")
TESTS = Path(__file__).parent / "chapters"

DIGITS = re.compile(r"(?<=frac)\d|\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?|½")
EXEMPT = {
    "name": r"\]\([^)]*\)|(?<![\\\w])[A-Za-z]+\d\w*|&#\d+;",
    "pointer": r"(?i)\b(?:chapter|part|section|exercise|point|set)s? \d+(?:\.\d+)?"
    r"(?:(?:,| and| to) \d+(?:\.\d+)?)*|(?:^|\n)(?:# )?\d+\. ",
    "citation": r"\((?:1[89]|20)\d\d\)",
    "time": r"\*\*Time:\*\*[^.]*",
    "index": r"(?<!\b10)[_^](?:\d|\{[^{}.]*\})",
}
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$|`.*?`", re.S)
ANSWER = re.compile(r"<summary>Answer</summary>.*?</details>", re.S)
RELATION = r"[=<>]|\\(?:le|ge|approx|to|leftarrow)\b"
BREAK = re.compile(rf"({RELATION}|&&|\\\\|\\qquad|\\(?:begin|end)\{{\w+\}})")
NO_SYMBOL = re.compile(r"\\(?:t?frac|sqrt|cdot|[lc]?dots|pm|log|ln|[bB]ig|quad)(?![a-z])")
SYMBOL = re.compile(r"\\[A-Za-z]+|[A-Za-z]")
ORNAMENT = re.compile(r"[_^](?:\{[^{}]*\}+|\\[a-z]+|.)|\\(?:hat|bar|tilde)")
# Headings and speaker's notes have no formulas, and write their algebra in plain letters.
PLAIN_ALGEBRA = re.compile(
    r"\b[a-zα-ω](?: − |/)[0-4]\b|(?<![\d.])[0-4](?: − \(?|/)?(?=[α-ω])|1 − \("
)


def _symbols(side):
    return len(SYMBOL.findall(NO_SYMBOL.sub("", side)))


def _is_algebra(formula, start, number):
    """Whether the number at this place in a formula is a constant of its algebra."""
    if number not in list("01234") or re.search(r"\\text\{[^}]*$", formula[:start]):
        return False
    before, after = BREAK.split(formula[:start]), BREAK.split(formula[start:])
    side = before[-1] + after[0]
    if _symbols(side):
        return True
    if side.strip("$`& \n,") not in ("0", "1"):
        return False
    for relation, other in (before[-2:-4:-1] or ("", ""), after[1:3] or ("", "")):
        if re.fullmatch(RELATION, relation) and _symbols(ORNAMENT.sub("", other)) > 1:
            return True
        if number == "0" and relation in ("<", ">", r"\le", r"\ge"):
            return True
    return False


def numbers_in(text):
    """Each number of some Markdown, as a match, with the rule that exempts it or None."""
    rules = {}
    for rule, pattern in EXEMPT.items():
        for match in re.finditer(pattern, text):
            rules.update(dict.fromkeys(range(*match.span()), rule))
    worked = {i for match in ANSWER.finditer(text) for i in range(*match.span())}
    formulas = {i: match for match in FORMULA.finditer(text) for i in range(*match.span())}
    plain = {i for match in PLAIN_ALGEBRA.finditer(text) for i in range(*match.span())}
    for number in DIGITS.finditer(text):
        at = number.start()
        rule, formula = rules.get(at), formulas.get(at)
        algebra = (
            _is_algebra(formula[0], at - formula.start(), number[0]) if formula else at in plain
        )
        yield number, rule or ("algebra" if algebra and at not in worked else None)


def _reads(node, methods=("says", "given")):
    """The template of a call that reads the text, if it is written out in the call."""
    match node:
        case ast.Call(
            func=ast.Name(id=method) | ast.Attribute(attr=method),
            args=[ast.Constant(value=str(template)), *_],
        ) if method in methods:
            return template
    return None


def templates_in(source):
    """For each test of a file, its templates. A `given` counts only if all it gives is used."""
    found = {}
    for test in ast.parse(source).body:
        if not (isinstance(test, ast.FunctionDef) and test.name.startswith("test_")):
            continue
        if any(re.search("skip|xfail", ast.unparse(mark)) for mark in test.decorator_list):
            continue
        nodes = list(ast.walk(test))
        used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        for node in list(nodes):
            if isinstance(node, ast.Expr | ast.Assign) and _reads(node.value, ["given"]):
                targets = [n for target in getattr(node, "targets", []) for n in ast.walk(target)]
                if not targets or {n.id for n in targets if isinstance(n, ast.Name)} - used:
                    nodes.remove(node.value)
        found[test.name] = set(filter(None, map(_reads, nodes)))
    return found


@cache
def templates(path):
    return templates_in(path.read_text(encoding="utf-8"))


def audit(prefix):
    """Each number of a chapter, with "read", the rule that exempts it, or None."""
    (name,) = chapters.starting_with([prefix])
    prose = Prose(name)
    for path in TESTS.glob(f"test_ch{prefix}*.py"):
        for template in set().union(*templates(path).values()):
            prose.find(template)
    # The same text, place for place, but with the ends of its lines.
    cells = [cell.source for cell in chapters.source_cells(name) if cell.cell_type == "markdown"]
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", "\n".join(cells).strip())
    assert text.replace("\n", " ") == prose.text
    return [
        (number, "read" if prose.read.issuperset(range(*number.span())) else rule)
        for number, rule in numbers_in(text)
    ]


def in_context(number):
    text, (start, end) = number.string, number.span()
    return " ".join(
        f"{text[max(start - 40, 0) : start]}«{number[0]}»{text[end : end + 25]}".split()
    )
