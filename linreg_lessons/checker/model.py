"""What a chapter states: its coding exercises and its concept questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A wrong solution. A learner whose function gives the same outputs is told `message`."""

    function: Callable[..., Any]
    message: str


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write.

    `cases(rng)` lists the inputs to try, the smallest first, since a failing one is shown.
    `solution` returns a number, an array or a tuple of those, and names the arguments.
    """

    name: str
    solution: Callable[..., Any]
    cases: Callable[[np.random.Generator], Sequence[Arguments]]
    mistakes: Sequence[Mistake]
    hints: Sequence[str]
    tolerance: float = 1e-6  # relative to the largest entry of the right answer


@dataclass(frozen=True)
class Question:
    """A multiple-choice question. Each choice is a pair: its text, and why it is right or wrong."""

    name: str
    text: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]
