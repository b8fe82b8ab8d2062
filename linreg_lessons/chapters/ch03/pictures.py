"""The pictures of chapter 3: gradient descent on the prices of 88 houses."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ... import datasets
from ...checker.running import attempt_array
from ...drawing.bowl import Bowl
from ...drawing.canvas import Update, moving
from ...drawing.controls import Slider, by_ratio, evenly
from ...drawing.picture import Explorer, Picture
from ...drawing.style import (
    BLUE,
    DATA,
    GREY,
    INK,
    LINE,
    OPTIMUM,
    ORANGE,
    PALE,
    PURPLE,
    RED,
    label,
    three_digits,
)
from ...models import Scaler
from ...numerics.checks import Array
from ...optimise import Trace

__all__ = [
    "descent_in_action",
    "descent_race",
    "feature_scaling",
    "learning_rate",
    "mini_batches",
    "stopping_rule",
    "your_descent",
]

PATH: dict[str, Any] = LINE["gradient descent"] | {"marker": "o", "markersize": 4, "linewidth": 1.5}
RAW: dict[str, Any] = {"color": ORANGE, "linestyle": "--"}
EXCESS = "loss above its minimum"


def _houses(*features: str) -> tuple[Array, Array]:
    houses = datasets.load("hprice1")
    return houses.matrix(*features), houses["price"]


def _scaled(X: Array) -> Array:
    return Scaler.fit(X).transform(X)


def _design(X: Array) -> Array:
    return np.c_[np.ones(len(X)), X]


def _percent(value: float) -> str:
    return "under 0.01%" if value < 0.01 else f"{value:.3g}%"


def descent_in_action() -> Picture:
    """A line that starts flat and is nudged, step by step, into the data."""
    size, price = _houses("sqrft")
    A = _design(_scaled(size))
    bowl, ends = Bowl.of(A, price), [size.argmin(), size.argmax()]
    path = bowl.descend(np.zeros(2), 0.002, np.arange(13))

    def scene(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        left.plot(size, price, **DATA, alpha=0.5)
        for step in (0, 1, 2, 4, 12):
            line = A[ends] @ path[step]
            left.plot(size[ends], line, color=BLUE, linewidth=3 if step == 12 else 1)
            label(left, f"step {step}", (size.max(), line[1]), BLUE, (5, 0), va="center")
        left.set(xlabel="size (ft²)", ylabel="price ($1000)", xlim=(1000, 4700))
        right.plot(((path @ A.T - price) ** 2).sum(axis=1) / 1e6, **PATH)
        right.set(xlabel="step", ylabel="loss L (millions)", ylim=(0, None))

    alt = "A flat line rises into the cloud of 88 houses over 12 steps, while its loss levels off."
    return Picture(scene, alt=alt)


def _valley(axes: Axes, bowl: Bowl) -> None:
    """The loss over the coefficients of scaled size and scaled assessed value."""
    heights = bowl.excess(np.zeros(2)) * np.linspace(0.1, 1.5, 8) ** 2
    axes.plot(*bowl.contours(heights), color=PALE, linewidth=1)
    moving(axes.plot(*bowl.best, **OPTIMUM, zorder=5)[0])
    label(axes, "start", (0, 0), offset=(-6, -14), ha="right")
    axes.set(xlim=(-100, 100), ylim=(-25, 175), aspect="equal")
    axes.set(xlabel="w₁, size ($1000)", ylabel="w₂, assessed value ($1000)")


def _rate_slider(start: float, named: list[float]) -> Slider:
    stops = [0.0001, *evenly(0.0002, 0.007, 0.0002)]
    return Slider("alpha", "learning rate α", stops, start, named, "{:.4f}")


def _plain(value: float) -> str:
    """Three digits, with no exponent while that is short: 136,000 and not 1.36e+05."""
    return three_digits(value) if 100 <= value < 1e12 else f"{value:.3g}"


def _behaviour(bowl: Bowl, alpha: float) -> str:
    steep, limit = 1 - alpha * bowl.mu[-1], 2 / bowl.mu[-1]
    if alpha > limit:
        return f"Diverges: α is above the limit {limit:.5f}."
    if steep < 0:
        return "Zigzags: each step overshoots the valley floor."
    return "Crawls: the steps are safe but tiny." if steep > 0.75 else "Descends with no overshoot."


def learning_rate() -> Explorer:
    """The path of gradient descent and its loss, from crawl through zigzag to divergence."""
    X, price = _houses("sqrft", "assess")
    bowl = Bowl.of(_scaled(X), price - price.mean())  # b is held at its best value
    limit, best_rate = 2 / bowl.mu[-1], 2 / bowl.mu.sum()

    def scene(figure: Figure) -> Update:
        panels = figure.subplot_mosaic("PL;PR", height_ratios=[9, 1])
        _valley(panels["P"], bowl)
        path = moving(panels["P"].plot([], [], **PATH)[0], "path")
        loss = moving(panels["L"].plot([], [], **LINE["gradient descent"])[0], "loss")
        panels["L"].set(xlabel="step", ylabel=EXCESS, yscale="log", xlim=(0, 60), ylim=(1e-3, 1e9))
        mark = _rate_ruler(panels["R"], best_rate, limit)

        def update(alpha: float, steps: int) -> str:
            points = bowl.descend(np.zeros(2), alpha, np.arange(steps + 1))
            excess = bowl.excess(points)
            path.set_data(*points[np.abs(points).max(axis=1) < 1e4].T)  # the rest is far off screen
            loss.set_data(np.arange(steps + 1), excess)
            mark.set_xdata([alpha])
            shallow, steep = 1 - alpha * bowl.mu
            return (
                f"{_behaviour(bowl, alpha)} Each step multiplies the error by {steep:.2f} across "
                f"the valley and by {shallow:.3f} along it. "
                f"At step {steps} the loss is {_plain(excess[-1])} above its minimum."
            ).replace(" -", " −")

        return update

    rate = _rate_slider(0.005, [0.0002, 0.003, 0.0057, 0.006, 0.0062])
    steps = Slider("steps", "steps", range(1, 61), 30, [5, 60])
    alt = "The path of gradient descent on the contours of a narrow valley, beside its loss."
    return Explorer(scene, [rate, steps], alt=alt)


def _rate_ruler(axes: Axes, best_rate: float, limit: float) -> Line2D:
    axes.axvspan(limit, 0.0072, color=RED, alpha=0.15, linewidth=0)
    axes.axvline(limit, color=RED, linestyle="--").set_gid("limit")
    axes.axvline(best_rate, color=INK, linestyle=":")
    label(axes, "limit", (limit, 1), RED, (0, 3))
    label(axes, "best", (best_rate, 1), INK, (0, 3), ha="right")
    axes.set(xlim=(0, 0.0072), ylim=(0, 1), xticks=[0, 0.002, 0.004, 0.006], yticks=[])
    axes.set_xlabel("learning rate α")
    axes.spines["left"].set_visible(False)
    return moving(axes.plot([0], [0.45], "v", color=BLUE, markersize=12)[0], "rate")


def your_descent(descent_path: Callable[..., Array] | None = None) -> Explorer:
    """The path from your `descent_path(A, y, start, alpha, steps)`, over the right one."""
    X, price = _houses("sqrft", "assess")
    A, y, start, steps = _scaled(X), price - price.mean(), np.zeros(2), 12
    bowl = Bowl.of(A, y)

    def scene(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        _valley(left, bowl)
        right.set(xlabel="step", ylabel=EXCESS, yscale="log", xlim=(0, steps), ylim=(1e3, 1e8))
        wide = PATH | {"linewidth": 4, "markersize": 8, "alpha": 0.45, "label": "reference"}
        thin = LINE["yours"] | {"marker": "x", "markeredgecolor": INK, "label": "yours"}
        paths = [moving(left.plot([], [], **s)[0], str(s["label"])) for s in (wide, thin)]
        losses = [moving(right.plot([], [], **s)[0]) for s in (wide, thin)]
        right.legend(loc="upper left", labelcolor=[BLUE, PURPLE])

        def update(alpha: float) -> str:
            reference = bowl.descend(start, alpha, np.arange(steps + 1))
            yours, problem = None, "Pass your function to see its path over the reference."
            if descent_path is not None:
                arguments = (A, y, start, alpha, steps)
                yours, problem = attempt_array(descent_path, arguments, reference.shape)
            for points, path, loss in zip((reference, yours), paths, losses, strict=True):
                shown = np.empty((0, 2)) if points is None else np.clip(points, -1e9, 1e9)
                path.set_data(*shown.T)
                loss.set_data(np.arange(len(shown)), bowl.excess(shown))
            if yours is None:
                return problem
            apart = np.flatnonzero(~np.isclose(yours, reference, atol=1e-6).all(axis=1))
            if apart.size:
                return f"Your path leaves the reference at step {apart[0]}."
            return "Your path lies on the reference at every step."

        return update

    alt = "Your gradient descent, in crosses, over the reference path on the loss contours."
    return Explorer(scene, [_rate_slider(0.005, [0.002])], alt=alt)


def feature_scaling() -> Explorer:
    """Descent with size in a unit of your choice, beside descent with size scaled."""
    X, price = _houses("sqrft", "bdrms")
    spread = X[:, 0].std()
    error = np.array([-20.0, -48.0])  # both panels start this far from their minimum

    def bowl_for(divisor: float) -> Bowl:
        # A target of zero puts the minimum at the origin, so the axes can hold still.
        return Bowl.of(_scaled(X) * [spread / divisor, 1], np.zeros_like(price))

    def panel(axes: Axes, title: str) -> Callable[[Bowl, int], str]:
        axes.set(xlim=(-60, 60), ylim=(-60, 60), aspect="equal", title=title)
        axes.set(xlabel="error in w₁, size ($1000)", ylabel="error in w₂, bedrooms ($1000)")
        rings = moving(axes.plot([], [], color=PALE, linewidth=1)[0])
        path = moving(axes.plot([], [], **PATH)[0], title)
        moving(axes.plot(0, 0, **OPTIMUM)[0])
        label(axes, "start", (error[0], error[1]), offset=(0, -16), ha="center")

        def show(bowl: Bowl, steps: int) -> str:
            points = bowl.descend(error, 1 / bowl.mu[-1], np.arange(steps + 1))
            rings.set_data(*bowl.contours(bowl.excess(error) * np.linspace(0.2, 1, 5) ** 2))
            path.set_data(*points.T)
            left = np.linalg.norm(points[-1]) / np.linalg.norm(error)
            kappa = bowl.mu[-1] / bowl.mu[0]
            digits = 1 if kappa < 10 else 0
            return f"κ = {kappa:,.{digits}f}, and {_percent(100 * left)} of the distance is left"

        return show

    def scene(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        chosen, scaled = panel(left, "size ÷ divisor"), panel(right, "size scaled")

        def update(divisor: float, steps: int) -> str:
            first, second = chosen(bowl_for(divisor), steps), scaled(bowl_for(spread), steps)
            return f"At step {steps}. Size ÷ {divisor:g}: {first}. Size scaled: {second}."

        return update

    divisor = Slider("divisor", "divisor (ft²)", by_ratio(1, 10000, 6), 1, [100, round(spread)])
    steps = Slider("steps", "steps", range(1, 51), 15, [50])
    alt = (
        "With size in ft², descent stalls in a thin valley. With size scaled, it reaches the star."
    )
    return Explorer(scene, [divisor, steps], alt=alt)


def _fall(bowl: Bowl, alpha: float, step: Array) -> Array:
    """How much the loss falls in this step, from θ = 0. Summed by direction, so nothing cancels."""
    shrink = (1 - alpha * bowl.mu) ** 2
    first = 0.5 * bowl.mu * (bowl.best @ bowl.directions) ** 2 * (1 - shrink)
    return shrink ** (step[:, None] - 1) @ first


def _first_small_fall(bowl: Bowl, alpha: float, threshold: float) -> int:
    """The falls only ever shrink, so bisection finds the first one below the threshold."""
    large, small = 0, 10**13
    while small - large > 1:
        middle = (large + small) // 2
        if _fall(bowl, alpha, np.array([middle]))[0] < threshold:
            small = middle
        else:
            large = middle
    return small


def stopping_rule() -> Explorer:
    """Where "stop when the loss hardly falls" stops, and how far from the minimum that is."""
    X, price = _houses("sqrft", "bdrms")
    bowls = {"raw": Bowl.of(_design(X), price), "scaled": Bowl.of(_design(_scaled(X)), price)}
    styles = {"raw": RAW, "scaled": LINE["gradient descent"]}
    steps = np.unique(np.round(np.geomspace(1, 1e11, 250)))

    def distance_left(bowl: Bowl, alpha: float, step: Array) -> Array:
        errors = bowl.descend(np.zeros(3), alpha, step) - bowl.best
        return 100 * np.linalg.norm(errors, axis=1) / np.linalg.norm(bowl.best)

    def scene(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        left.set(ylabel="fall in the loss in one step", yscale="log", ylim=(1e-10, 1e8))
        right.set(ylabel="distance from the minimum\n(% of that at the start)", ylim=(-3, 105))
        for axes in (left, right):
            axes.set(xlabel="step", xscale="log", xlim=(1, 1e11), xticks=[1, 1e3, 1e6, 1e9])
        bar = moving(left.axhline(1, color=GREY, linestyle=":", label="threshold"))
        curves, stops = {}, {}
        for name, style in styles.items():
            curves[name] = [moving(a.plot([], [], **style, label=name)[0]) for a in (left, right)]
            dot = {"color": style["color"], "markeredgecolor": INK, "markersize": 10}
            stops[name] = moving(right.plot([], [], "o", **dot)[0], name)
        left.legend(loc="upper right")
        right.set_title("dots: where the rule stops")

        def update(threshold: float, share: float) -> str:
            bar.set_ydata([threshold, threshold])
            report = []
            for name, bowl in bowls.items():
                alpha = share * 2 / bowl.mu[-1]
                curves[name][0].set_data(steps, np.maximum(_fall(bowl, alpha, steps), 1e-30))
                curves[name][1].set_data(steps, distance_left(bowl, alpha, steps))
                stop = _first_small_fall(bowl, alpha, threshold)
                left_over = distance_left(bowl, alpha, np.array([stop]))
                stops[name].set_data([stop], left_over)
                report.append(
                    f"On {name} features it stops at about step {three_digits(stop)}, "
                    f"with {_percent(left_over[0])} of the distance left."
                )
            return " ".join(report)

        return update

    threshold = Slider("threshold", "threshold", by_ratio(1e-9, 100, 2), 1e-3, [1e-6, 1e-9])
    share = Slider("share", "α ÷ its limit", [0.01, 0.02, 0.05, *evenly(0.1, 0.9, 0.1)], 0.1, [0.5])
    alt = "The fall in the loss at each step, and the distance left where the rule stops the run."
    return Explorer(scene, [threshold, share], alt=alt)


def descent_race(descent: Trace, newton: Trace) -> Picture:
    """The two traces that you pass, by their distance from the point where Newton ends."""
    best = newton.points[-1]
    gaps = [np.linalg.norm(trace.points - best, axis=1) for trace in (descent, newton)]

    def scene(figure: Figure) -> None:
        axes = figure.subplots()
        floor = 1e-11
        for name, gap in zip(("gradient descent", "newton"), gaps, strict=True):
            shown = np.maximum(gap, floor)
            axes.plot(shown, **LINE[name], marker="o", markersize=4)
            middle = len(gap) // 2
            label(axes, name.capitalize(), (middle, shown[middle]), LINE[name]["color"], (8, 6))
        axes.set(xlabel="step", ylabel="distance from the minimum", yscale="log")

    alt = "On a log axis, descent's error falls in a straight line; Newton's drops at once."
    return Picture(scene, alt=alt, size=(7, 3.6))


def mini_batches() -> Picture:
    """Steps that use 8 houses each against steps that use all 88, for equal work."""
    X, price = _houses("sqrft", "assess")
    A = _design(_scaled(X))
    bowl, alpha, passes, batches = Bowl.of(A, price), 0.001, 40, 11
    rng = np.random.default_rng(0)
    path = [np.zeros(3)]
    for _ in range(passes):
        for rows in np.split(rng.permutation(len(A)), batches):
            gradient = batches * 2 * A[rows].T @ (A[rows] @ path[-1] - price[rows])
            path.append(path[-1] - alpha * gradient)

    def scene(figure: Figure) -> None:
        axes = figure.subplots()
        best_rate = 2 / (bowl.mu[0] + bowl.mu[-1])
        full = bowl.excess(bowl.descend(np.zeros(3), best_rate, np.arange(passes + 1)))
        axes.plot(full, **LINE["gradient descent"])
        axes.plot(
            np.arange(len(path)) / batches, bowl.excess(np.array(path)), color=ORANGE, linewidth=1
        )
        label(axes, "all 88 houses in each step", (5, full[5]), BLUE)
        label(axes, "8 houses in each step", (1, 10), ORANGE)
        axes.set(xlabel="passes through the data", ylabel=EXCESS, yscale="log")
        axes.set(xlim=(0, passes), ylim=(1, 2e7))

    alt = "Mini-batch descent gains fast at first, then jitters. Full descent falls smoothly."
    return Picture(scene, alt=alt, size=(7, 3.6))
