"""From a learner's function to a verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from . import markup
from .comparing import agree, agree_but_for_shape, parts, shapes
from .describing import LONGEST, form, given, show
from .model import Arguments, Exercise
from .running import Attempt, attempt
from .watching import rationed_output

HEADINGS = {
    "not attempted": ("Not attempted yet.", markup.GREY),
    "error": ("✗ Error.", markup.RED),
    "wrong shape": ("✗ Wrong shape.", markup.RED),
    "mistake": ("✗ A known mistake.", markup.RED),
    "wrong": ("✗ Not right yet.", markup.RED),
    "right": ("✓ Right.", markup.GREEN),
    "broken": ("The exercise is at fault, not your answer. Tell its author.", markup.GREY),
}
ENOUGH = 3  # answers that show a named mistake, when the function fails on a later case


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check, which is true only if the answer is right.

    `kind` is one of the keys of `HEADINGS`, and `exercise` is the exercise's name. For a known
    mistake, `mistake` is its place in the exercise's list, from 0.
    """

    kind: str
    message: str
    exercise: str = ""
    mistake: int | None = None

    def __bool__(self) -> bool:
        return self.kind == "right"

    def __repr__(self) -> str:
        return f"{HEADINGS[self.kind][0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.kind]
        return markup.panel("verdict", colour, f"<b>{heading}</b> {markup.inline(self.message)}")

    def _repr_mimebundle_(self, **_: Any) -> markup.Bundle:
        return markup.recorded(self, exercise=self.exercise, kind=self.kind, mistake=self.mistake)


@dataclass(frozen=True)
class _Trial:
    """One case, with the right answer and what the learner's function gave."""

    case: Arguments
    right: Any
    result: Attempt


class _Broken(Exception):
    """The author's own code failed."""


def judge(exercise: Exercise, function: Callable[..., Any], seed: int = 0) -> Verdict:
    """Compare outputs on the cases of this seed, so that any correct method passes."""
    rng = np.random.default_rng(seed)
    try:
        with rationed_output():
            verdict = _verdict(exercise, function, _cases(exercise, rng))
    except _Broken as fault:
        verdict = Verdict("broken", str(fault))
    return replace(verdict, exercise=exercise.name)


def _cases(exercise: Exercise, rng: np.random.Generator) -> list[Arguments]:
    def listed() -> Any:
        return list(exercise.cases(rng))

    result = attempt(listed, ())
    if result.problem:
        raise _Broken(f"Its `cases(rng)` gave no list of inputs.\n{result.cause}")
    if not result.value or not all(isinstance(case, tuple) for case in result.value):
        raise _Broken(
            "Its `cases(rng)` must return a list with one tuple of arguments for each case. "
            "Write a single argument as `(x,)`."
        )
    return result.value


def _right(exercise: Exercise, case: Arguments) -> Any:
    result = attempt(exercise.solution, case)
    if result.problem:
        fault = f"Its reference solution failed.\n{result.cause}"
    elif any(part is None for part in parts(result.value, result.value)):
        fault = "Its reference solution must return a number, an array or a tuple of those."
    elif result.arithmetic and _has_nan(result.value):
        fault = f"Its reference solution returned nan.\n{result.arithmetic}"
    else:
        return result.value
    raise _Broken(_on(exercise, case, fault))


def _verdict(exercise: Exercise, function: Callable[..., Any], cases: list[Arguments]) -> Verdict:
    rights = [_right(exercise, case) for case in cases]
    by_author = function is exercise.solution
    trials, stop = [], None
    for case, right in zip(cases, rights, strict=True):
        result = attempt(function, case, () if by_author else exercise.banned)
        if result.kind != "error":
            return Verdict(result.kind, result.problem)
        if result.problem:
            stop = Verdict("error", _on(exercise, case, result.problem))
            break
        trials.append(_Trial(case, right, result))
    failed = [t for t in trials if not agree(t.result.value, t.right, exercise.tolerance)]
    if stop is not None and (not failed or len(trials) < ENOUGH):
        return stop
    if failed and by_author:
        raise _Broken("Its reference solution gives two different answers to the same input.")
    if not failed and not by_author:
        return _all_right(trials)
    place, faults = _named_mistake(exercise, trials)
    if by_author:  # checking the solution itself is how an author checks the exercise
        if place is not None:
            faults.append(f"No case tells `mistakes[{place}]` from the reference solution.")
        return Verdict("broken", "\n".join(faults)) if faults else _all_right(trials)
    if place is not None:
        verdict = Verdict("mistake", exercise.mistakes[place].message, mistake=place)
    else:
        verdict = _difference(exercise, trials, failed) if stop is None else stop
    return replace(verdict, message="\n".join([verdict.message, *faults]))


def _all_right(trials: Sequence[_Trial]) -> Verdict:
    return Verdict("right", f"Your function gave the right answer on all {len(trials)} inputs.")


def _named_mistake(exercise: Exercise, trials: Sequence[_Trial]) -> tuple[int | None, list[str]]:
    """The first mistake that gives the same outputs, and a report on any that fail to run."""
    faults = []
    for place, mistake in enumerate(exercise.mistakes):
        results = [attempt(mistake.function, trial.case) for trial in trials]
        cause = next((result.cause for result in results if result.problem), None)
        if cause is not None:
            faults.append(f"The author's `mistakes[{place}]` failed, through no fault of yours.")
            faults.append(cause)
        elif all(
            agree(trial.result.value, result.value, exercise.tolerance)
            for trial, result in zip(trials, results, strict=True)
        ):
            return place, faults
    return None, faults


def _difference(exercise: Exercise, trials: Sequence[_Trial], failed: Sequence[_Trial]) -> Verdict:
    misshapen = [t for t in failed if shapes(t.result.value, t.right) != shapes(t.right, t.right)]
    rearranged = misshapen and any(
        all(agree_but_for_shape(t.result.value, t.right, exercise.tolerance, turn) for t in trials)
        for turn in (False, True)
    )
    trial = misshapen[0] if rearranged else failed[0]
    value, right = trial.result.value, trial.right
    if misshapen and trial is misshapen[0]:
        lines = ["The numbers are right, but their shape is not."] if rearranged else []
        lines.append(
            f"Your function returned {form(value, right)}. It should return {form(right, right)}."
        )
        return Verdict("wrong shape", _on(exercise, trial.case, "\n".join(lines)))
    digits = next((d for d in (4, 7, 10) if show(value, d) != show(right, d)), 4)
    lines = [
        f"For the input\n{given(exercise, trial.case)}\n"
        f"your function returned `{show(value, digits)}`\n"
        f"but the right answer is `{show(right, digits)}`"
    ]
    for theirs, ours in zip(parts(value, right), parts(right, right), strict=True):
        assert theirs is not None and ours is not None
        if ours.size > LONGEST and not agree(theirs, ours, exercise.tolerance):
            lines.append(_worst_entry(theirs, ours))
        if trial.result.arithmetic not in lines and not np.isfinite(theirs).all():
            lines.append(trial.result.arithmetic)
    return Verdict("wrong", "\n".join(filter(None, lines)))


def _worst_entry(theirs: Any, ours: Any) -> str:
    """Only the start of a long array is shown, and that part may be right."""
    with np.errstate(all="ignore"):
        gaps = np.where(np.isnan(theirs) != np.isnan(ours), np.inf, np.abs(theirs - ours))
    place = np.unravel_index(np.nanargmax(gaps), gaps.shape)
    return (
        f"They differ most at `{[int(index) for index in place]}`: "
        f"yours has {theirs[place]:.7g}, and the right answer {ours[place]:.7g}."
    )


def _has_nan(value: Any) -> bool:
    return any(part is not None and np.isnan(part).any() for part in parts(value, value))


def _on(exercise: Exercise, case: Arguments, message: str) -> str:
    return f"{message}\nThe input was:\n{given(exercise, case)}"
