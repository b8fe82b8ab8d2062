"""The pictures of chapter 1: least squares, from four houses to many features."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from ... import datasets
from ...drawing.bowl import Bowl
from ...drawing.canvas import Update, moving
from ...drawing.controls import Slider, evenly
from ...drawing.picture import Explorer, Picture
from ...drawing.style import BLUE, DATA, INK, LINE, OPTIMUM, ORANGE, PALE, label
from ...models import least_squares
from ...numerics.checks import Array
from .geometry import collinear_features, column_space
from .robust import one_outlier, three_losses

__all__ = [
    "collinear_features",
    "column_space",
    "four_houses",
    "line_by_hand",
    "one_outlier",
    "residual_plots",
    "three_losses",
    "two_regressions",
]


def _house_table(axes: Axes) -> tuple[Array, Array]:
    houses = datasets.load("house_table")
    size, price = houses["size"], houses["price"]
    moving(axes.plot(size, price, "o", color=INK, markersize=7, zorder=5)[0])
    axes.set(xlabel="size (ft²)", ylabel="price ($1000)")
    return size, price


def four_houses() -> Picture:
    """The house table, and the size of a fifth house whose price is wanted."""

    def scene(figure: Figure) -> None:
        axes = figure.subplots()
        for size, price in zip(*_house_table(axes), strict=True):
            label(axes, f"{size:g} ft², {price:g}", (size, price), offset=(0, 9), ha="center")
        axes.axvline(1800, color=BLUE, linestyle="--")
        label(axes, "1800 ft²:\nwhat price?", (1800, 80), BLUE)
        axes.set(xlim=(600, 2300), ylim=(0, 550))

    alt = "Four houses, whose prices rise with size. A dashed line marks a fifth, of 1800 ft²."
    return Picture(scene, alt=alt, size=(7, 3.6))


def line_by_hand() -> Explorer:
    """Your line with its residuals as squares, beside its place on the contours of the loss."""
    stretch = 3  # 1 unit of price is as long on the page as 3 ft², so squares look square
    ends = np.array([0, 2600])

    def scene(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[5, 4])
        size, price = _house_table(left)
        left.set(xlim=(0, 2600), ylim=(-130, 600), aspect=stretch)
        # Large see-through areas are slow to paint, so overlaps show by their outlines alone.
        squares = PolyCollection([], facecolor="#F8E2B3", linewidth=0)
        left.add_collection(moving(squares, "squares"))
        outlines = moving(left.plot([], [], color=ORANGE, linewidth=1.2)[0])
        line = moving(left.plot([], [], color=BLUE)[0], "line")

        A = np.c_[np.ones(len(size)), size]
        bowl = Bowl.of(A, price)
        least = np.sum((A @ bowl.best - price) ** 2)
        levels = np.array([6e3, 2e4, 6e4, 2e5, 5e5])
        right.plot(*bowl.contours(levels - least, 600)[::-1], color=PALE, linewidth=1)
        moving(right.plot(*bowl.best[::-1], **OPTIMUM)[0], "best")
        right.set(xlim=(-0.01, 0.41), ylim=(-200, 170), title="contours of the loss L")
        right.set(xlabel="slope w ($1000 per ft²)", ylabel="intercept b ($1000)")
        dot = moving(right.plot([], [], "o", color=BLUE, markersize=9)[0], "dot")

        def update(w: float, b: float) -> str:
            r = b + w * size - price
            # Each square has its residual as one side, and lies on the side away from the line.
            xs = size[:, None] + stretch * r[:, None] * [0, 0, 1, 1, 0, np.nan]
            ys = price[:, None] + r[:, None] * [0, 1, 1, 0, 0, np.nan]
            squares.set_verts(list(np.stack([xs, ys], axis=-1)[:, :4]))
            outlines.set_data(xs.ravel(), ys.ravel())
            line.set_data(ends, b + w * ends)
            dot.set_data([w], [b])
            listed = ", ".join(str(round(value)) for value in r).replace("-", "−")
            return (
                f"The residuals are {listed}. The squares add up to L = {r @ r:,.0f}. "
                f"The smallest possible L, at the star, is {least:,.0f}."
            )

        return update

    w = Slider("w", "slope w", evenly(0, 0.4, 0.01), 0.15, [0.21, 0.24], "{:.2f}")
    b = Slider("b", "intercept b", evenly(-120, 150, 10), 0, [-50])
    alt = "A line through four houses, with a square on each residual, beside the loss contours."
    return Explorer(scene, [w, b], alt=alt, size=(8.4, 3.8))


def two_regressions() -> Picture:
    """Four points, fitted once by their vertical misses and once by their horizontal ones."""
    x, y, ends = np.array([1.0, 2, 3, 4]), np.array([1.0, 3, 2, 4]), np.array([0.0, 5])
    forward, backward = least_squares(x, y), least_squares(y, x)

    def scene(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        for axes, strong in ((left, 0), (right, 1)):
            faint = [1 if k == strong else 0.25 for k in (0, 1)]
            axes.plot(ends, forward.predict(ends), **LINE["least squares"], alpha=faint[0])
            axes.plot(backward.predict(ends), ends, "--", color=BLUE, alpha=faint[1])
            axes.plot(x, y, **DATA | {"markersize": 8}, zorder=5)
            axes.set(xlabel="x", ylabel="y", xlim=(0, 5), ylim=(0, 5), aspect="equal")
        left.vlines(x, y, forward.predict(x), color=ORANGE, linewidth=3)
        right.hlines(y, x, backward.predict(y), color=ORANGE, linewidth=3)
        left.set_title(f"y on x: slope {forward.coef[0]:.2f}")
        right.set_title(f"x on y: slope {1 / backward.coef[0]:.2f}")

    alt = "Vertical misses give a line of slope 0.8. Horizontal misses give one of slope 1.25."
    return Picture(scene, alt=alt, size=(8, 3.8))


def residual_plots() -> Picture:
    """Residuals against predictions for three real fits: a band, a curve and a fan."""
    fits = [
        ("Houses", "hprice1", ["sqrft", "bdrms"], "price", "price ($1000)"),
        ("Cars", "auto", ["horsepower"], "mpg", "miles per gallon"),
        ("Households", "engel", ["income"], "foodexp", "food (francs)"),
    ]

    def scene(figure: Figure) -> None:
        panels = figure.subplots(1, 3)
        for axes, (title, name, features, target, unit) in zip(panels, fits, strict=True):
            data = datasets.load(name)
            X, y = data.matrix(*features), data[target]
            predicted = least_squares(X, y).predict(X)
            r = predicted - y
            axes.plot(predicted, r, **DATA | {"markersize": 4}, alpha=0.6, gid=name)
            axes.axhline(0, color=INK, linewidth=1)
            axes.set_title(f"{title}: R² = {1 - np.mean(r**2) / y.var():.2f}")
            axes.set_xlabel(f"predicted {unit}")
        panels[0].set_ylabel("residual (prediction − target)")

    alt = "Three residual plots: a rough band for houses, an arch for cars, a fan for households."
    return Picture(scene, alt=alt, size=(9, 3.4))
