"""The notebooks that come with the package."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

from ..wording import LANGUAGES

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the notebooks inside the package; a checkout holds them beside it.
SHIPPED = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
CHECK = re.compile(r"""^check\(\s*["'](\w+)["']""", re.M)


def shipped(language: str) -> Path:
    """The folder of a language's notebooks. They have the same names in each."""
    return SHIPPED if language == "en" else SHIPPED / language


def language_in(folder: Path) -> str | None:
    """The language of the course in a folder, told by the ids of cells, which edits leave alone."""
    shared: Counter[str] = Counter()
    for name in chapter_files().values():
        if ids := _cell_ids(folder / name):
            shared.update({each: len(ids & _cell_ids(shipped(each) / name)) for each in LANGUAGES})
    leaders = [each for each in shared if shared[each] == max(shared.values())]
    return leaders[0] if len(leaders) == 1 else None


def _cell_ids(path: Path) -> set[str]:
    try:
        return {cell.get("id") for cell in json.loads(path.read_bytes())["cells"]}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return set()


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
