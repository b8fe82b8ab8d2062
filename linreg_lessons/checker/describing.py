"""Inputs and answers, put into words that are short enough to read."""

import inspect
import reprlib
from typing import Any

from .comparing import numbers, shapes
from .model import Arguments, Exercise

LONGEST = 40  # numbers in an array that is shown whole


def given(exercise: Exercise, case: Arguments) -> str:
    """One line for each argument, under the name that the solution gives it."""
    try:
        names = list(inspect.signature(exercise.solution).parameters)
    except ValueError:  # written in C
        names = []
    labels = [f"{name} = " for name in names] + [""] * len(case)
    return "\n".join(f"`{label}{show(value)}`" for label, value in zip(labels, case, strict=False))


def show(value: Any, digits: int = 6) -> str:
    """A value as one would type it. A function is described by its docstring."""
    if callable(value):
        return (inspect.getdoc(value) or "a function").splitlines()[0]
    array = numbers(value)
    if isinstance(value, tuple) or (isinstance(value, list) and array is None):
        items = ", ".join([show(part, digits) for part in value[:6]] + ["…"] * (len(value) > 6))
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    if array is None:
        return reprlib.repr(value)
    if array.size > LONGEST:
        start = ", ".join(f"{number:.{digits}g}" for number in array.ravel()[:6])
        return f"an array of shape {array.shape} that starts {start}, …"
    if array.ndim == 0:
        return f"{array + 0.0:.{digits}g}"
    return "[" + ", ".join(show(row, digits) for row in array) + "]"


def form(value: Any, model: Any) -> str:
    """What kind of thing `value` is, where something like `model` is wanted."""
    if hasattr(value, "predict") and hasattr(value, "coef"):
        return "a whole fit, whose numbers are in `.intercept` and `.coef`"
    names: dict[Any, str] = {None: "something that is not made of numbers", (): "one number"}
    found = shapes(value, model if isinstance(model, tuple) else value)
    words = [names.get(shape, f"an array of shape {shape}") for shape in found]
    if isinstance(value, tuple) and len(value) == 1:  # from np.where, or a stray comma
        return f"a tuple that holds {words[0]}"
    if len(words) == 1:
        return words[0]
    return (
        f"{len(words)} values ({'; '.join(words)})"
        if 0 < len(words) < 6
        else f"{len(words)} values"
    )
