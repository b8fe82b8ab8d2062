"""Calling a learner's function, which may be blank, raise an error or never finish."""

import copy
import re
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from ..numerics.checks import Array

PATIENCE = 3.0  # seconds of processor time; every exercise's solution needs a tiny part of that


# Errors whose own words mean little to a beginner, by a phrase of their message.
PLAIN_WORDS = {
    r"bitwise_xor|for \^": "In Python a power is written `x**2`. `^` means something else.",
    "core dimension|not aligned": (
        "In `P @ Q`, P needs as many columns as Q has rows. Print both shapes: is a `.T` missing?"
    ),
    "broadcast together": (
        "`+`, `-` and `*` work entry by entry, so the shapes must fit. A matrix product is `@`."
    ),
    "truth value of an array": (
        "`if`, `max` and `min` compare single numbers. For arrays use `np.where` or `np.maximum`."
    ),
    r"(float\d*|int|ndarray)' object is not callable": (
        "Brackets after a value try to call it. Multiply with `*` or `@`, and index with `[ ]`."
    ),
}


class _TooSlow(BaseException):
    """Not an `Exception`, so that the learner's own `except Exception` lets it through."""


@dataclass(frozen=True)
class Attempt:
    """What one call gave: a `value`, or else a `problem` in words."""

    value: Any = None
    problem: str = ""
    blank: bool = False


def attempt(function: Callable[..., Any], arguments: Sequence[Any]) -> Attempt:
    """Call `function` on copies of `arguments`. Whatever it does, this returns."""
    if not callable(function):
        return Attempt(problem="Pass the function itself, with no brackets after its name.")
    try:
        with np.errstate(all="ignore"):  # a NaN is reported by the caller, in words
            value = _call_with_deadline(function, copy.deepcopy(arguments))
    except NotImplementedError as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if _is_theirs(frame, function) and frame.f_code is not function.__code__:
            cure = "Finish that exercise first, and run its cell."
            name = frame.f_code.co_name
            return Attempt(problem=f"Your function calls `{name}`, which is still blank. {cure}")
        cure = "Replace the line `raise NotImplementedError` with your code, and run the cell."
        return Attempt(problem=cure, blank=True)
    except _TooSlow as error:
        cure = "Does a loop never end? Check its condition, and that its body changes something."
        where = _where(error, function)
        return Attempt(problem=f"Your function was stopped after {PATIENCE:g} s{where}\n{cure}")
    except Exception as error:
        name, where = type(error).__name__, _where(error, function)
        plain = [words for phrase, words in PLAIN_WORDS.items() if re.search(phrase, str(error))]
        lines = [f"Your function raised {name}{where}", *plain, str(error)]
        return Attempt(problem="\n".join(lines))
    if value is None:
        return Attempt(problem="Your function returned nothing. Is a `return` missing?")
    return Attempt(value)


def attempt_array(
    function: Callable[..., Any], arguments: Sequence[Any], shape: tuple[int, ...]
) -> tuple[Array | None, str]:
    """For explorers: finite numbers of this shape and "", or None and a line of status."""
    result = attempt(function, arguments)
    if result.blank:
        return None, "Your function is not written yet. Write it, then run its cell and this one."
    if result.problem:
        return None, " ".join(result.problem.replace("`", "").split())
    value = numbers(result.value)
    if value is None:
        return None, f"Your function returned a {type(result.value).__name__}, not plain numbers."
    if value.shape != shape:
        return None, f"Your function returned shape {value.shape}; the picture needs {shape}."
    if not np.isfinite(value).all():
        return None, "Your function returned NaN or infinity here, so it cannot be drawn."
    return value, ""


def numbers(value: Any) -> Array | None:
    """`value` as an array of floats, if that is what it holds."""
    try:
        array = np.asarray(value)
    except ValueError:  # parts of unequal length
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _is_theirs(frame: FrameType, function: Callable[..., Any]) -> bool:
    return frame.f_globals is getattr(function, "__globals__", None)


def _call_with_deadline(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """Watch the clock between the learner's lines. Unlike a signal, this works on any thread."""
    deadline = time.thread_time() + PATIENCE

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line" and time.thread_time() > deadline:
            raise _TooSlow
        return watch if _is_theirs(frame, function) else None

    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        return function(*arguments)
    finally:
        sys.settrace(previous)


def _where(error: BaseException, function: Callable[..., Any]) -> str:
    """The last of the learner's own lines that ran."""
    steps = [
        step for step in traceback.walk_tb(error.__traceback__) if _is_theirs(step[0], function)
    ]
    if not steps:
        return ". Keep its `def` line as it was given."
    last = traceback.StackSummary.extract(iter(steps))[-1]
    return f" at line {last.lineno}:\n`{last.line}`" if last.line else f" at line {last.lineno}."
