"""The README in another language, whose links lead to that language's files."""

import re
from pathlib import Path

from ..chapters import ROOT
from . import notice
from .catalogue import Catalogue


def path(language: str) -> Path:
    return ROOT / f"README.{language}.md"


def catalogue(language: str) -> Catalogue:
    return Catalogue(ROOT / "docs", language, "text")


def translated(english: str, language: str) -> str:
    title, rest = catalogue(language).translator()(english).split("\n\n", maxsplit=1)
    rest = re.sub(r"(?<=[(/])notebooks/|(?<=\()docs/(?=\w+\.gif)", rf"\g<0>{language}/", rest)
    rest = re.sub(rf"\[[^]]*\]\({path(language).name}\)", "[English](README.md)", rest)
    made = "<!-- Made from README.md by `make translations`. -->"
    return "\n\n".join([made, title, notice(language), rest])
