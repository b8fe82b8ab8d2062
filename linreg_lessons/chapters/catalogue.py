"""Every chapter's exercises and questions, by name."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

from ..checker.model import Exercise, Question
from . import discover

Item = TypeVar("Item")

EXERCISES_OF: dict[int, list[Exercise]] = {n: m.EXERCISES for n, m in discover("exercises").items()}
QUESTIONS_OF: dict[int, list[Question]] = {n: m.QUESTIONS for n, m in discover("questions").items()}
EXERCISES = {item.name: item for items in EXERCISES_OF.values() for item in items}
QUESTIONS = {item.name: item for items in QUESTIONS_OF.values() for item in items}


def find(name: str | Item, items: Mapping[str, Item], kind: type[Item]) -> Item:
    """The item of this name, or an error that suggests the nearest. An item stands for itself."""
    if isinstance(name, kind):
        return name
    word = kind.__name__.lower()
    if not isinstance(name, str):
        raise ValueError(
            f"name must be the {word}'s name in quotes, or your own {kind.__name__}(...), "
            "and it comes first."
        )
    if name not in items:
        nearest = get_close_matches(name, items, n=1, cutoff=0)[0]
        raise ValueError(f"There is no {word} named {name!r}. Did you mean {nearest!r}?")
    return items[name]
