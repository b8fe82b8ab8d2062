"""The words of the templates and the scripts, which call `say` as the package does."""

import json
import re
from collections.abc import Iterator

import jinja2
from jinja2 import nodes
from markupsafe import Markup

from linreg_lessons.wording import say

from . import HERE

SAID = re.compile(r'\bsay\(\s*("(?:[^"\\]|\\.)*")')


def html(text: str, /, **values: object) -> Markup:
    """A template's `say`. The message is HTML, and the values are escaped."""
    return Markup(say(text)).format(**values)


def script() -> str:
    """The scripts' messages in the present language, for scripts/wording.js."""
    said = {text: say(text) for text in in_scripts()}
    return f"window.MESSAGES = {json.dumps(said, ensure_ascii=False)};\n"


def in_scripts() -> Iterator[str]:
    for file in sorted(HERE.glob("scripts/*.js")):
        yield from map(json.loads, SAID.findall(file.read_text(encoding="utf-8")))


def in_templates() -> Iterator[str]:
    for file in sorted(HERE.glob("templates/*.html")):
        tree = jinja2.Environment().parse(file.read_text(encoding="utf-8"))
        for call in tree.find_all(nodes.Call):
            if getattr(call.node, "name", "") == "say" and isinstance(call.args[0], nodes.Const):
                yield call.args[0].value
