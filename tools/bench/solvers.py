"""Time the solvers beside scikit-learn's."""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, enet_path
from threadpoolctl import threadpool_limits

import linreg_lessons as ll
from linreg_lessons.numerics.checks import Array

from .report import Row

REPEATS = 7


def measure() -> list[Row]:
    """The rows for `elastic_net_path` and `least_squares`, on one BLAS thread."""
    with threadpool_limits(limits=1), warnings.catch_warnings():
        # The peer's residual is in the table, which says more than its warning would.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return [*path_rows(), *least_squares_rows()]


def simulate(m: int, n: int, correlation: float) -> tuple[Array, Array]:
    """Equally correlated normal columns, a tenth of which matter; signal to noise 3 to 1."""
    rng = np.random.default_rng(0)
    shared = rng.normal(size=(m, 1))
    X = np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * rng.normal(size=(m, n))
    signal = X[:, : n // 10] @ rng.normal(size=n // 10)
    return X, signal + signal.std() / 3 * rng.normal(size=m)


def path_problems() -> Iterator[tuple[str, Array, Array]]:
    """Each problem standardised and centred, since the peer fits no intercept."""
    problems = {"diabetes": load_diabetes(return_X_y=True, scaled=False)}
    for m, n, correlation in [
        (1000, 100, 0.5),
        (1000, 100, 0.9),
        (100, 1000, 0.0),
        (100, 1000, 0.5),
        (10_000, 200, 0.0),
        (10_000, 200, 0.5),
    ]:
        problems[f"{m:,} × {n:,}, correlation {correlation:g}"] = simulate(m, n, correlation)
    for name, (X, y) in problems.items():
        yield name, (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()


def best_times(*calls: Callable[[], object]) -> list[float]:
    """The least processor time of each call. They take turns, so a busy spell hits them all."""
    times = np.empty((REPEATS, len(calls)))
    for repeat, which in np.ndindex(times.shape):
        start = time.process_time()
        calls[which]()
        times[repeat, which] = time.process_time() - start
    return times.min(axis=0).tolist()


def optimality_residual(X: Array, y: Array, lams: Array, rho: float, coefs: Array) -> float:
    """The largest distance from 0 to the objective's subgradient, over features and λ."""
    gradient = 2 * (coefs @ X.T - y) @ X + (1 - rho) * lams[:, None] * coefs
    l1 = rho * lams[:, None]
    distance = np.where(coefs == 0, np.abs(gradient) - l1, np.abs(gradient + l1 * np.sign(coefs)))
    return max(float(distance.max()), 0.0)


def path_rows() -> Iterator[Row]:
    ratios, residuals = [], []
    for name, X, y in path_problems():
        for rho in (1.0, 0.5):
            lam_max = 2 * np.abs(y @ X).max() / rho
            lams = np.geomspace(lam_max, lam_max / 1000, 100)
            ours = partial(ll.elastic_net_path, X, y, lams, rho)
            peer = partial(enet_path, X, y, alphas=lams / (2 * len(y)), l1_ratio=rho)
            our_time, peer_time = best_times(ours, peer)
            our_residual = optimality_residual(X, y, lams, rho, ours().coefs) / lam_max
            peer_residual = optimality_residual(X, y, lams, rho, peer()[1].T) / lam_max
            ratios.append(peer_time / our_time)
            residuals.append((our_residual, peer_residual))
            yield Row(
                f"`elastic_net_path`, {name}, ρ = {rho:g}",
                f"{our_time * 1e3:.1f} ms, residual {our_residual:.0e}",
                f"{peer_time * 1e3:.1f} ms, residual {peer_residual:.0e}",
                f"{ratios[-1]:.2f}×",
                "≥ 0.8×",
                ratios[-1] >= 0.8,
            )
    mean = float(np.exp(np.mean(np.log(ratios))))
    yield Row("`elastic_net_path`, geometric mean", "", "", f"{mean:.2f}×", "≥ 2×", mean >= 2)
    our_worst, peer_worst = np.max(residuals, axis=0).tolist()
    yield Row(
        "`elastic_net_path`, worst optimality residual / λ_max",
        f"{our_worst:.0e}",
        f"{peer_worst:.0e}",
        "",
        "≤ 1e-9",
        our_worst <= 1e-9,
    )


def peak_bytes(call: Callable[[], object]) -> int:
    """The most memory that Python and numpy held during the call, beyond its inputs."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def least_squares_rows() -> Iterator[Row]:
    times, peaks = [], []
    for m in (10_000, 100_000):
        X, y = simulate(m, 50, 0.5)
        calls = partial(ll.least_squares, X, y), partial(LinearRegression().fit, X, y)
        ours, peer = best_times(*calls)
        times.append((ours, peer))
        peaks.append([peak_bytes(call) for call in calls])
        yield Row(
            f"`least_squares`, {m:,} × 50",
            f"{ours * 1e3:.1f} ms",
            f"{peer * 1e3:.1f} ms",
            f"{peer / ours:.2f}×",
            "≥ 1×",
            ours <= peer,
        )
    # Linear growth is 10× and quadratic 100×. Time gets room for outgrowing the cache.
    for what, (small, large), limit in [("time", times, 15), ("peak memory", peaks, 11)]:
        ours, peer = np.divide(large, small).tolist()
        yield Row(
            f"`least_squares`, growth of {what} with 10 times the rows",
            f"{ours:.1f}×",
            f"{peer:.1f}×",
            "",
            f"linear (≤ {limit}×)",
            ours <= limit,
        )
