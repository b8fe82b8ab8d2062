"""The notebooks that come with the package."""

import json
import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the notebooks inside the package; a checkout holds them beside it.
SHIPPED = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
CHECK = re.compile(r"""^check\(\s*["'](\w+)["']""", re.M)


@cache
def chapter_files() -> dict[int, str]:
    """Each chapter's file name, by its number."""
    return {int(path.name[:2]): path.name for path in sorted(SHIPPED.glob("[0-9][0-9]_*.ipynb"))}


def sources(path: Path) -> list[str]:
    """The text of each cell."""
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


@cache
def exercises_in(chapter: int) -> list[str]:
    """The names of a chapter's exercises, in the order in which it numbers them."""
    return CHECK.findall("\n".join(sources(SHIPPED / chapter_files()[chapter])))


@cache
def exercise_numbers() -> dict[str, str]:
    """Each exercise's number, such as "3.2", by its name."""
    return {
        name: f"{chapter}.{place}"
        for chapter in chapter_files()
        for place, name in enumerate(exercises_in(chapter), start=1)
    }
