"""A chapter is a folder, chNN, that may hold `pictures`, `exercises` and `questions` modules."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def discover(part: str) -> dict[int, ModuleType]:
    """The module called `part` of every chapter that has one, by the chapter's number."""
    folders = [found.name for found in pkgutil.iter_modules(__path__) if found.ispkg]
    names = {int(folder.removeprefix("ch")): f"{__name__}.{folder}.{part}" for folder in folders}
    return {number: import_module(name) for number, name in names.items() if find_spec(name)}
