"""The pictures of chapter 5: ridge, the lasso and the elastic net on 442 diabetes patients."""

from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import datasets
from ...drawing.canvas import Update, moving
from ...drawing.controls import Slider, by_ratio
from ...drawing.picture import Explorer, Picture
from ...drawing.style import BLUE, GREEN, GREY, INK, LINE, ORANGE, PALE, PURPLE, RED, label
from ...models import Scaler, elastic_net_path, lasso, least_squares, soft_threshold
from ...numerics.checks import Array
from .geometry import constraint_regions, rho_slider, your_coordinate_descent
from .simulations import near_duplicates, penalty_bias_variance

__all__ = [
    "coefficient_paths",
    "constraint_regions",
    "dropping_against_shrinking",
    "lambda_by_validation",
    "near_duplicates",
    "penalty_bias_variance",
    "shrink_or_threshold",
    "unsteady_coefficients",
    "your_coordinate_descent",
]

NAMES = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
COEFFICIENT = "coefficient (points per std)"
FOLLOWED: dict[str, dict[str, Any]] = {  # the features that the text follows; the rest are grey
    "bmi": {"color": BLUE, "linestyle": "-"},
    "s1": {"color": RED, "linestyle": "-"},
    "s2": {"color": ORANGE, "linestyle": "-."},
    "s3": {"color": PURPLE, "linestyle": "--"},
    "s5": {"color": GREEN, "linestyle": "--"},
}
PATH_LAMS = by_ratio(0.1, 1e5, 16)


@cache
def _patients() -> tuple[Array, Array]:
    """The scaled measurements, and the progression of the disease."""
    data = datasets.load("diabetes")
    X = data.matrix(*NAMES)
    return Scaler.fit(X).transform(X), data["progression"]


def unsteady_coefficients() -> Picture:
    """The coefficients from 30 random halves of the patients, without a penalty and with one."""
    Z, y = _patients()
    rng = np.random.default_rng(0)
    halves = [rng.permutation(len(y))[: len(y) // 2] for _ in range(30)]
    fits = {
        "least squares": [least_squares(Z[rows], y[rows]).coef for rows in halves],
        "lasso": [lasso(Z[rows], y[rows], 1000).coef for rows in halves],
    }
    places = np.arange(10) + np.linspace(-0.2, 0.2, len(halves))[:, None]

    def scene(figure: Figure) -> None:
        panels = figure.subplots(1, 2, sharey=True)
        for axes, (name, coefs) in zip(panels, fits.items(), strict=True):
            axes.axhline(0, color=PALE, linewidth=1)
            dots = {"color": LINE[name]["color"], "markersize": 4, "alpha": 0.5, "gid": name}
            axes.plot(places.ravel(), np.ravel(coefs), "o", **dots)
            axes.set(xticks=range(10), xticklabels=NAMES, xlabel="measurement")
        panels[0].set(title="least squares", ylabel=COEFFICIENT)
        panels[1].set(title="with a penalty (the lasso)")

    alt = "Least squares' coefficients of s1 and s2 scatter widely. A penalty holds them near zero."
    return Picture(scene, alt=alt)


def _best_four(Z: Array, y: Array, shifts: Array) -> Array:
    """For each shift of the first target, least squares on the best four of the columns."""
    targets = np.tile(y, (len(shifts), 1))
    targets[:, 0] += shifts
    pulls, gram = targets @ Z, Z.T @ Z
    best, explained = np.zeros_like(pulls), np.zeros(len(shifts))
    for subset in map(list, combinations(range(Z.shape[1]), 4)):
        w = np.zeros_like(pulls)
        w[:, subset] = np.linalg.solve(gram[np.ix_(subset, subset)], pulls[:, subset].T).T
        gain = (w * pulls).sum(axis=1)  # how far this fit lowers the loss
        best[gain > explained] = w[gain > explained]
        explained = np.maximum(gain, explained)
    return best


def dropping_against_shrinking() -> Picture:
    """Two coefficients as one patient's target changes: under the best subset, and the lasso."""
    Z, y = _patients()
    fine, coarse = np.arange(y.min(), y.max() + 1), np.linspace(y.min(), y.max(), 20)
    shrunk = np.array([lasso(Z, np.r_[first, y[1:]], 1000).coef for first in coarse])
    curves = {
        "keep the best four": (fine, _best_four(Z, y, fine - y[0])),
        "shrink (the lasso)": (coarse, shrunk),
    }

    def scene(figure: Figure) -> None:
        panels = figure.subplots(1, 2, sharey=True)
        for axes, (title, (first, coefs)) in zip(panels, curves.items(), strict=True):
            for name in ("s1", "s3"):
                w = coefs[:, NAMES.index(name)]
                axes.plot(first, w, **FOLLOWED[name], gid=f"{title}: {name}")
                label(axes, name, (first[0], w[0]), FOLLOWED[name]["color"], (0, 5))
            axes.set(title=title, xlabel="the first patient's progression", ylim=(-15, 2))
        panels[0].set_ylabel(COEFFICIENT)

    alt = "The best subset jumps from s3 to s1 as one target changes. The lasso hardly moves."
    return Picture(scene, alt=alt, size=(9, 3.6))


def shrink_or_threshold() -> Picture:
    """One coefficient against the pull on it, with curvature a = 1 and λ = 1."""
    pull = np.linspace(-3, 3, 61)
    answers = {"least squares": pull, "lasso": soft_threshold(pull, 1), "ridge": pull / 2}

    def scene(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axhline(0, color=PALE, linewidth=1)
        for name, w in answers.items():
            axes.plot(pull, w, **LINE[name])
            label(axes, name, (3, w[-1]), LINE[name]["color"], va="center", offset=(6, 0))
        axes.set(xlabel="pull p", ylabel="coefficient w", xlim=(-3, 4.6))
        axes.set(xticks=[-1, 0, 1], xticklabels=["−λ", "0", "λ"], yticks=[0])

    alt = "Ridge tilts least squares' line. The lasso shifts it, and is zero between −λ and λ."
    return Picture(scene, alt=alt, size=(7, 3.6))


@cache
def _paths(rho: float) -> Array:
    return elastic_net_path(*_patients(), PATH_LAMS, rho).coefs


def _apart(heights: Array, gap: float) -> Array:
    """Heights for labels: in the same order, and at least `gap` apart."""
    order, steps = heights.argsort(), gap * np.arange(len(heights))
    raised = np.maximum.accumulate(heights[order] - steps)
    lowered = np.minimum.accumulate((heights[order] - steps)[::-1])[::-1]
    return ((raised + lowered) / 2 + steps)[order.argsort()]


def coefficient_paths() -> Explorer:
    """Every coefficient against λ, beside their values at the λ that you choose."""
    Z, y = _patients()
    rho, free = rho_slider(1, [0, 0.5, 0.99], step=0.1), least_squares(Z, y).coef
    paths = {share: _paths(share) for share in rho.stops}
    styles = [FOLLOWED.get(name, {"color": GREY, "linewidth": 1}) for name in NAMES]

    def scene(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, sharey=True, width_ratios=[4, 3])
        left.set(xscale="log", xlim=(0.007, 1.3e5), xticks=[0.1, 10, 1e3, 1e5], ylim=(-42, 42))
        left.set(xlabel="penalty λ", ylabel=COEFFICIENT)
        left.minorticks_off()
        lines = []
        for name, style, w, height in zip(NAMES, styles, free, _apart(free, 4.8), strict=True):
            lines.append(moving(left.plot([], [], **style)[0], name))
            left.plot([0.045, 0.09], [height, w], color=style["color"], linewidth=0.7)
            label(left, name, (0.045, height), style["color"], (-2, 0), ha="right", va="center")
        here = moving(left.axvline(1, color=INK, linewidth=1))
        right.bar(NAMES, free, width=0.8, fill=False, edgecolor=PALE, label="least squares")
        right.axhline(0, color=PALE, linewidth=1)
        colours = [style["color"] for style in styles]
        bars = moving(right.vlines(range(10), 0, free, colours, linewidth=13), "bars")
        right.set(xlabel="measurement", xlim=(-0.6, 9.6))
        right.tick_params(axis="x", labelsize=11)
        right.legend(loc="lower right", handlelength=1, handletextpad=0.4, borderaxespad=0)

        def update(lam: float, rho: float) -> str:
            for line, path in zip(lines, paths[rho].T, strict=True):
                line.set_data(PATH_LAMS, path)
            here.set_xdata([lam, lam])
            w = paths[rho][PATH_LAMS.index(lam)]
            bars.set_segments([[(j, 0), (j, height)] for j, height in enumerate(w)])
            dropped = ", ".join(name for name, value in zip(NAMES, w, strict=True) if value == 0)
            if not w.any():
                return "0 of 10 features are kept. The model predicts the mean for everyone."
            return (
                f"{np.count_nonzero(w)} of 10 features are kept. Dropped: {dropped or 'none'}. "
                f"‖w‖₁ = {np.abs(w).sum():.1f} and ‖w‖₂ = {np.linalg.norm(w):.1f}."
            )

        return update

    lam = Slider("lam", "penalty λ", PATH_LAMS[::2], 1000, [10, 10000, 42000], "{:,g}")
    alt = "The ten coefficients against λ. Under the lasso they reach zero one after another."
    return Explorer(scene, [lam, rho], alt=alt, size=(9, 3.8))


def lambda_by_validation(lams: Array, errors: Array) -> Picture:
    """Cross-validated error against λ. `errors` has a row for each fold and a column for each λ."""
    mean, margin = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    best = mean.argmin()
    bar = mean[best] + margin[best]
    marks = {"lowest": lams[best], "within one\nstandard error": lams[mean <= bar].max()}

    def scene(figure: Figure) -> None:
        axes = figure.subplots()
        axes.fill_between(lams, mean - margin, mean + margin, color=ORANGE, alpha=0.25, linewidth=0)
        axes.plot(lams, mean, **LINE["validation"])
        axes.axhline(bar, color=GREY, linestyle=":", linewidth=1.5)
        for text, lam in marks.items():
            axes.axvline(lam, color=INK, linewidth=1, gid=text)
            label(axes, text, (lam, mean.max()), offset=(-4, 0), ha="right", va="top", rotation=90)
        axes.set(xscale="log", xlabel="penalty λ", ylabel="validation mean squared error")

    alt = "The validation error is nearly flat for small λ, and climbs steeply for large λ."
    return Picture(scene, alt=alt, size=(7, 3.6))
