"""Sliders, as plain descriptions: the live widget, the tests and the site are made from them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from .style import minus

Settings = dict[str, Any]  # a value for each slider, by the slider's name


class Slider:
    """A control with a finite list of stops: numbers, or words (shown as a row of buttons).

    `name` is the keyword under which the picture receives the value. `named` lists the values
    that the chapter's text names: they are always stops, here and on the site. A slider that
    counts steps or samples sets `play`, and gets a button that runs through its stops.
    """

    def __init__(
        self,
        name: str,
        label: str,
        stops: Iterable[Any],
        start: Any,
        named: Iterable[Any] = (),
        readout: str = "{:g}",
        *,
        play: bool = False,
    ) -> None:
        self.name, self.label, self.start, self.named = name, label, start, tuple(named)
        self.is_choice, self.play = isinstance(start, str), play
        self.readout = "{}" if self.is_choice else readout
        self.stops = list(stops) if self.is_choice else sorted({*stops, start, *self.named})

    def text(self, value: Any) -> str:
        """The value as the readout shows it, with a true minus sign as on the axes."""
        text = self.readout.format(value)
        return text if self.is_choice else minus(text)

    def stop(self, value: Any) -> Any:
        """The stop that `value` means, or an error that lists the nearest ones."""
        if self.is_choice or not isinstance(value, Real):
            if value in self.stops:
                return value
            nearest = self.stops[:8]
        else:
            nearest = sorted(self.stops, key=lambda stop: abs(stop - value))[:2]
            if math.isclose(nearest[0], value):
                return nearest[0]
        raise ValueError(f"{self.name} has no stop at {value!r}. Try one of {nearest}.")


@dataclass(frozen=True)
class Handle:
    """A point that the hand can drag, which moves the sliders named `x` and `y`.

    `artist` is the name given to `moving`. The sliders' values are coordinates on its axes.
    """

    artist: str
    x: str | None = None
    y: str | None = None


def evenly(low: float, high: float, step: float) -> list[float]:
    """Stops from `low` to `high`, `step` apart."""
    return [round(low + i * step, 10) + 0 for i in range(round((high - low) / step) + 1)]


def by_ratio(low: float, high: float, per_decade: int = 10) -> list[float]:
    """Stops from `low` to `high` at a constant ratio, rounded to two significant digits."""
    count = round(per_decade * math.log10(high / low)) + 1
    return sorted({float(f"{stop:.2g}") for stop in np.geomspace(low, high, count)})
