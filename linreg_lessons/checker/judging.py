"""From a learner's function to a verdict."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..numerics.checks import Array
from . import markup
from .model import Arguments, Exercise, Mistake
from .running import attempt, numbers

Parts = list[Array | None]  # the values that one call returned; None where one is not numbers

HEADINGS = {
    "not attempted": ("Not attempted yet.", markup.GREY),
    "error": ("✗ Error.", markup.RED),
    "wrong shape": ("✗ Wrong shape.", markup.RED),
    "mistake": ("✗ A known mistake.", markup.RED),
    "wrong": ("✗ Not right yet.", markup.RED),
    "right": ("✓ Right.", markup.GREEN),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. `kind` is one of the keys of `HEADINGS`."""

    kind: str
    message: str

    def __repr__(self) -> str:
        return f"{HEADINGS[self.kind][0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.kind]
        return markup.panel("verdict", colour, f"<b>{heading}</b> {markup.inline(self.message)}")


def judge(exercise: Exercise, function: Callable[..., Any]) -> Verdict:
    """Compare outputs only, so that any correct method passes."""
    cases = exercise.cases(np.random.default_rng(0))
    rights = [attempt(exercise.solution, case).value for case in cases]
    values = []
    for case in cases:
        result = attempt(function, case)
        if result.blank:
            return Verdict("not attempted", result.problem)
        if result.problem:
            return Verdict("error", f"{result.problem}\nThe input was:\n{_input(exercise, case)}")
        values.append(result.value)
    failed = [i for i in range(len(cases)) if not _same(values[i], rights[i], exercise)]
    if not failed:
        return Verdict("right", f"Your function gave the right answer on all {len(cases)} inputs.")
    for mistake in exercise.mistakes:
        if _made(mistake, values, cases, exercise):
            return Verdict("mistake", mistake.message)
    return _difference(values[failed[0]], rights[failed[0]], _input(exercise, cases[failed[0]]))


def _made(mistake: Mistake, values: list[Any], cases: Sequence[Arguments], of: Exercise) -> bool:
    pairs = zip(values, cases, strict=True)
    return all(_same(value, attempt(mistake.function, case).value, of) for value, case in pairs)


def _parts(value: Any, model: Any) -> Parts:
    """Where `model` is a tuple, any sequence of its values will do."""
    several = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)
    return [numbers(part) for part in (value if isinstance(model, tuple) and several else [value])]


def _shapes(parts: Parts) -> list[tuple[int, ...] | None]:
    return [None if part is None else part.shape for part in parts]


def _same(value: Any, model: Any, exercise: Exercise) -> bool:
    theirs, ours = _parts(value, model), _parts(model, model)
    if len(theirs) != len(ours):
        return False
    return all(_close(a, b, exercise.tolerance) for a, b in zip(theirs, ours, strict=True))


def _close(a: Array | None, b: Array | None, tolerance: float) -> bool:
    if a is None or b is None or a.shape != b.shape:
        return False
    size = np.abs(b[np.isfinite(b)]).max(initial=0.0)
    return np.allclose(a, b, rtol=0, atol=tolerance * size + 1e-10, equal_nan=True)


def _difference(value: Any, right: Any, given: str) -> Verdict:
    theirs, ours = _parts(value, right), _parts(right, right)
    if _shapes(theirs) != _shapes(ours):
        got = _describe(_parts(value, value) if len(ours) == 1 else theirs)
        if isinstance(value, tuple) and len(value) == 1:  # from np.where, or a stray comma
            got = f"a tuple that holds {got}"
        elif hasattr(value, "predict"):
            got = "a whole fit, whose numbers are in `.intercept` and `.coef`"
        what = f"Your function returned {got}. It should return {_describe(ours)}."
        return Verdict("wrong shape", f"{what}\nThe input was:\n{given}")
    digits = next((d for d in (4, 7, 10) if _show(value, d) != _show(right, d)), 16)
    message = f"For the input\n{given}\nyour function returned `{_show(value, digits)}`"
    message += f"\nbut the right answer is `{_show(right, digits)}`"
    if not all(np.isfinite(part).all() for part in theirs if part is not None):
        message += "\nnan and inf come from dividing by zero, a negative root or an overflow."
    return Verdict("wrong", message)


def _describe(parts: Parts) -> str:
    names: dict[Any, str] = {None: "something that is not made of numbers", (): "one number"}
    words = [names.get(shape, f"an array of shape {shape}") for shape in _shapes(parts)]
    return words[0] if len(words) == 1 else f"{len(words)} values ({'; '.join(words)})"


def _input(exercise: Exercise, case: Arguments) -> str:
    names = inspect.signature(exercise.solution).parameters
    return "\n".join(f"`{name} = {_show(value)}`" for name, value in zip(names, case, strict=False))


def _show(value: Any, digits: int = 6) -> str:
    """A value as one would type it. A function is described by its docstring."""
    if callable(value):
        return (inspect.getdoc(value) or "a function").splitlines()[0]
    if isinstance(value, tuple):
        return "(" + ", ".join(_show(part, digits) for part in value) + ")"
    array = numbers(value)
    if array is None:
        return repr(value)
    if array.size > 40:
        start = ", ".join(f"{number:.{digits}g}" for number in array.ravel()[:6])
        return f"an array of shape {array.shape} that starts {start}, …"
    if array.ndim == 0:
        return f"{array + 0.0:.{digits}g}"
    return "[" + ", ".join(_show(row, digits) for row in array) + "]"
