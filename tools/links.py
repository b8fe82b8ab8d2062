"""Binder and Colab links, from one setting: GITHUB_REPOSITORY=owner/name python -m tools.links"""

import os
import re
import sys

from linreg_lessons.wording import say

from . import chapters
from .translations import TRANSLATED, speaking
from .translations import readme as front

README = chapters.ROOT / "README.md"
BRANCH = "main"
BLOCK = re.compile(r"(?<=<!-- launch links -->\n).*?(?=<!-- end of launch links -->)", re.S)


def repository() -> str:
    """The course's place on GitHub, as "owner/name", or "" while it has none."""
    setting = os.environ.get("GITHUB_REPOSITORY", "")
    if setting and not re.fullmatch(r"[\w.-]+/[\w.-]+", setting):
        sys.exit(f"GITHUB_REPOSITORY must have the form owner/name, but it is {setting!r}.")
    return setting


def launch_links(chapter: str, language: str = "en") -> dict[str, str]:
    """Where a chapter, such as "03_gradient_descent", runs with nothing installed."""
    if not (place := repository()):
        return {}
    path = (chapters.notebooks(language) / f"{chapter}.ipynb").relative_to(chapters.ROOT).as_posix()
    return {
        "Binder": f"https://mybinder.org/v2/gh/{place}/{BRANCH}?urlpath=lab/tree/{path}",
        "Colab": f"https://colab.research.google.com/github/{place}/blob/{BRANCH}/{path}",
    }


def colab_install() -> str:
    """The line that Colab needs before a chapter, or "" while the course has no address."""
    return f"%pip install git+https://github.com/{place}" if (place := repository()) else ""


def readme(language: str = "en") -> str:
    """The README's text, with the links filled in if the setting is there."""
    text = README.read_text(encoding="utf-8")
    if language != "en":
        text = front.translated(text, language)
    with speaking(language):
        return BLOCK.sub(lambda _: _table(language), text) if repository() else text


def _table(language: str) -> str:
    lines = ["", f"| {say('Chapter')} | {say('Run it online')} |", "|---|---|"]
    for name in chapters.names():
        links = (f"[{label}]({url})" for label, url in launch_links(name, language).items())
        lines.append(f"| `{name}` | {' · '.join(links)} |")
    install = say("On Colab, first run `{line}` in a new cell.", line=colab_install())
    return "\n".join([*lines, "", install, "", ""])


if __name__ == "__main__":
    if not repository():
        sys.exit("Name the repository: GITHUB_REPOSITORY=owner/name python -m tools.links")
    texts = {front.path(language): front.translated(readme(), language) for language in TRANSLATED}
    for file, text in ({README: readme()} | texts).items():
        file.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote the links for {repository()} into {file.name}.")
