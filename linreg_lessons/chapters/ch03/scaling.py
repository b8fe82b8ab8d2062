"""Chapter 3's picture of what a feature's unit does to the shape of the loss."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...drawing.bowl import Bowl
from ...drawing.canvas import Update, moving
from ...drawing.controls import Slider, by_ratio
from ...drawing.names import OwnData, as_typed, own_data
from ...drawing.picture import Explorer
from ...drawing.style import OPTIMUM, PALE, label
from .bowls import PATH, houses, percent, require_one_minimum, scaled

THINNEST = 1e6  # a divisor further than this from the spread gives ellipses too long to draw


def _own_divisors(data: OwnData) -> Slider:
    """From the feature's own unit, if that can be drawn, to well past its standard deviation."""
    if data.X.shape[1] != 2:
        raise ValueError(
            f"The picture compares two features, and X has {data.X.shape[1]}. "
            'Pass two columns, as in X=table[["area", "rooms"]].'
        )
    require_one_minimum(data)
    spread = data.X[:, 0].std()
    start = 10.0 ** np.round(np.log10(np.clip(1, spread / THINNEST, spread * THINNEST)))
    middle = 10.0 ** np.round(np.log10(spread))
    stops = by_ratio(min(start, middle / 100), max(start, middle * 100), 6)
    return Slider("divisor", "divisor", stops, float(f"{start:g}"), [float(f"{spread:.3g}")])


def feature_scaling(*, X: ArrayLike | None = None, y: ArrayLike | None = None) -> Explorer:
    """Descent with size in a unit of your choice, beside descent with size scaled.

    For your own data, pass two features as `X` and the target as `y`. The slider divides the
    first feature, x₁, and the second is scaled throughout.
    """
    data = own_data(X, y)
    if data:
        features, reach, divisor = data.X, data.y.std(), _own_divisors(data)
        labels = [f"error in w, {name}" for name in data.names]
        titles = "x₁ ÷ divisor", "x₁ scaled"
        status = "At step {steps}. x₁ ÷ {divisor:g}: {chosen}. x₁ scaled: {scaled}."
        alt = "Descent with your first feature in a chosen unit, beside descent with it scaled."
    else:
        features, reach = houses("sqrft", "bdrms")[0], 60
        named = [100, round(features[:, 0].std())]
        divisor = Slider("divisor", "divisor (ft²)", by_ratio(1, 10000, 6), 1, named)
        labels = ["error in w₁, size ($1000)", "error in w₂, bedrooms ($1000)"]
        titles = "size ÷ divisor", "size scaled"
        status = "At step {steps}. Size ÷ {divisor:g}: {chosen}. Size scaled: {scaled}."
        alt = "With size in ft², descent stalls in a thin valley. Scaled, it reaches the star."
    spread, Z = features[:, 0].std(), scaled(features)
    hessian = 2 * Z.T @ Z
    error = reach * np.array([-1 / 3, -0.8])  # both panels start this far from their minimum

    def bowl_for(divisor: float) -> Bowl:
        # With the minimum at the origin, the axes can hold still.
        units = np.array([spread / divisor, 1])
        return Bowl(np.zeros(2), *np.linalg.eigh(hessian * np.outer(units, units)))

    def panel(axes: Axes, title: str, name: str) -> Callable[[Bowl, int], str]:
        axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=title)
        axes.ticklabel_format(scilimits=(-3, 4))
        for j, axis in enumerate((axes.xaxis, axes.yaxis)):
            text, font = as_typed(labels[j], f"error in w{'₁₂'[j]}", 10 if data else 12)
            axis.set_label_text(text, **font)
        rings = moving(axes.plot([], [], color=PALE, linewidth=1)[0])
        path = moving(axes.plot([], [], **PATH)[0], name)
        moving(axes.plot(0, 0, **OPTIMUM)[0])
        label(axes, "start", (error[0], error[1]), offset=(0, -16), ha="center")

        def show(bowl: Bowl, steps: int) -> str:
            points = bowl.descend(error, 1 / bowl.mu[-1], np.arange(steps + 1))
            rings.set_data(*bowl.contours(bowl.excess(error) * np.linspace(0.2, 1, 5) ** 2))
            path.set_data(*points.T)
            left = np.linalg.norm(points[-1]) / np.linalg.norm(error)
            kappa = bowl.mu[-1] / bowl.mu[0]
            shown = f"{kappa:.1f}" if kappa < 10 else f"{kappa:{',.0f' if kappa < 1e7 else '.2g'}}"
            return f"κ = {shown}, and {percent(100 * left)} of the distance is left"

        return show

    def scene(figure: Figure) -> Update:
        left, right = map(panel, figure.subplots(1, 2), titles, ("chosen", "scaled"))

        def update(divisor: float, steps: int) -> str:
            first, second = left(bowl_for(divisor), steps), right(bowl_for(spread), steps)
            return status.format(steps=steps, divisor=divisor, chosen=first, scaled=second)

        return update

    steps = Slider("steps", "steps", range(1, 51), 15, [50], play=True)
    return Explorer(scene, [divisor, steps], alt=alt)
