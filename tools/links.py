"""Binder and Colab links, from one setting: GITHUB_REPOSITORY=owner/name python -m tools.links"""

import os
import re
import sys

from . import chapters

README = chapters.ROOT / "README.md"
BRANCH = "main"
BLOCK = re.compile(r"(?<=<!-- launch links -->\n).*?(?=<!-- end of launch links -->)", re.S)


def repository() -> str:
    """The course's place on GitHub, as "owner/name", or "" while it has none."""
    setting = os.environ.get("GITHUB_REPOSITORY", "")
    if setting and not re.fullmatch(r"[\w.-]+/[\w.-]+", setting):
        sys.exit(f"GITHUB_REPOSITORY must have the form owner/name, but it is {setting!r}.")
    return setting


def launch_links(chapter: str) -> dict[str, str]:
    """Where a chapter, such as "03_gradient_descent", runs with nothing installed."""
    if not (place := repository()):
        return {}
    path = f"notebooks/{chapter}.ipynb"
    return {
        "Binder": f"https://mybinder.org/v2/gh/{place}/{BRANCH}?urlpath=lab/tree/{path}",
        "Colab": f"https://colab.research.google.com/github/{place}/blob/{BRANCH}/{path}",
    }


def colab_install() -> str:
    """The line that Colab needs before a chapter, or "" while the course has no address."""
    return f"%pip install git+https://github.com/{place}" if (place := repository()) else ""


def readme() -> str:
    """The README's text, with the links filled in if the setting is there."""
    text = README.read_text(encoding="utf-8")
    return BLOCK.sub(lambda _: _table(), text) if repository() else text


def _table() -> str:
    lines = ["", "| Chapter | Run it online |", "|---|---|"]
    for name in chapters.names():
        links = " · ".join(f"[{label}]({url})" for label, url in launch_links(name).items())
        lines.append(f"| `{name}` | {links} |")
    install = colab_install()
    return "\n".join([*lines, "", f"On Colab, first run `{install}` in a new cell.", "", ""])


if __name__ == "__main__":
    if not repository():
        sys.exit("Name the repository: GITHUB_REPOSITORY=owner/name python -m tools.links")
    README.write_text(readme(), encoding="utf-8", newline="\n")
    print(f"Wrote the links for {repository()} into {README.name}.")
