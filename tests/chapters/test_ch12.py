"""What chapter 12 says, against real steps, scikit-learn and hand calculation."""

import math
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_lessons import explore
from linreg_lessons.chapters.catalogue import EXERCISES
from linreg_lessons.drawing.canvas import Canvas
from tools import chapters

NAME = "12_many_rows_many_features"
PROSE = chapters.prose(NAME).replace("−", "-").replace("{,}", ",")
slow = pytest.mark.slow


def says(*phrases):
    for phrase in phrases:
        assert phrase in PROSE


def panels(picture):
    return Canvas(picture.scene, picture.size, density=0.5).figure.axes


@pytest.fixture
def names(solved):
    return solved(NAME).names


@slow
def test_the_opening_race(names):
    full, batches = panels(explore.before_the_first_step())[0].lines
    limit = float(re.search(r"the loss within (\d+)% of its minimum", PROSE)[1])
    assert np.interp(1, *batches.get_data()) < limit
    assert np.argmax(full.get_ydata() < limit) == 7
    says("needs seven passes", f"has {len(names.value):,} houses")
    for seed in range(5):  # no lucky draw
        rows = np.random.default_rng(seed).integers(5802, size=(362, 16))
        w = names.stochastic_descent(names.X_scaled, names.value, rows, 0.004)
        assert names.percent_above(names.X_scaled, w) < 2 * limit


@slow
def test_every_comparison_in_the_cells_comes_out_as_the_text_says(solved, names):
    output = "".join(cell.printed for cell in solved(NAME).cells)
    assert [line.split(":")[0] for line in output.splitlines() if "False" in line] == [" Adagrad"]
    assert "Adagrad: exact fit True, smallest False" in output
    for simulated, formula in re.findall(r"simulated +([\d.]+) +formula +([\d.]+)", output):
        assert_allclose(float(simulated), float(formula), rtol=0.06)
    assert re.findall(r"(\d+)% of the distance", output) == ["0", "0", "31", "30"]
    for G in names.bowls.values():
        says(f"the same $\\kappa$ of {np.linalg.cond(G):,.0f}")
    plain, heavy = np.array(
        re.findall(r"plain +(\d+) steps, momentum +(\d+)", output.replace(",0", "0")), int
    ).T
    says(f"plain descent {plain[1] / plain[0]:.0f} times the steps")
    says(f"momentum {heavy[1] / heavy[0]:.0f} times")
    assert_allclose(names.gaps.mean() / 32, np.trace(names.H), rtol=0.05)
    assert round(np.trace(names.H)) == 10
    says("as ten free coefficients")


@slow
def test_the_floor(look, names):
    explorer, X = explore.batch_and_rate(), names.X_scaled[:, :2]
    lowest = np.linalg.lstsq(X, names.value, rcond=None)[1][0]
    found = []
    for batch, alpha, decay in [
        (4, 0.05, 0),
        (16, 0.05, 0),
        (64, 0.05, 0),
        (16, 0.005, 0),
        (1024, 0.005, 0),
        (16, 0.05, 0.01),
    ]:
        seen = look(explorer, batch=batch, alpha=alpha, schedule="decaying" if decay else "fixed")
        rows = np.random.default_rng(0).integers(5802, size=(4 * 5802 // batch, batch))
        w = names.stochastic_descent(X, names.value, rows, alpha, decay)
        assert_allclose(seen.drawn["path"].get_xydata()[-1], w)
        excess = 100 * (np.sum((X @ w - names.value) ** 2) / lowest - 1)
        assert_allclose(seen.drawn["loss"].get_ydata()[-1], excess)
        found.append(re.search(r"average (\S+%)", seen.status)[1])
    says(
        "the loss is {}, {} and {} above".format(*found),
        f"gives {found[3]} with",
        f"only {4 * 5802 // 1024} steps, and the loss is still {found[4]} above",
        f"and ends {found[5]} above",
    )


@slow
def test_momentum(look, names):
    explorer, X, y = explore.rate_and_momentum(), names.X_scaled, names.value
    mu = np.linalg.eigvalsh(2 * X.T @ X / len(y))
    says(f"have $\\kappa = {mu[-1] / mu[0]:.0f}$", f"above $\\alpha = {2 / mu[-1]:.3f}$")

    def factor(alpha, beta):
        return max(np.abs(np.roots([1, alpha * m - 1 - beta, beta])).max() for m in mu)

    steps = []
    for alpha, beta in [(0.24, 0), (0.24, 0.6), (0.38, 0.9), (0.38, 0.6)]:
        seen, path = look(explorer, alpha=alpha, beta=beta), [np.zeros(8)] * 2
        for _ in range(20):
            g = 2 * X.T @ (X @ path[-1] - y) / len(y)
            path.append(path[-1] - alpha * g + beta * (path[-1] - path[-2]))
        losses = [names.percent_above(X, w) for w in path[1:]]
        assert_allclose(seen.drawn["loss"].get_ydata()[:21], losses, rtol=1e-6)
        steps.append(round(np.log(1e-6) / np.log(factor(alpha, beta))))
        assert f"takes {steps[-1]} steps" in seen.status
    assert losses[1] > losses[0]
    says("from {} to {}".format(*steps), "0.6 takes {3} steps, and 0.9 takes {2}".format(*steps))
    best = seen.drawn["best"].get_xydata()[0]
    assert_allclose(names.best_momentum(mu[0], mu[-1]), best)
    for alpha in explorer.sliders["alpha"].stops:
        for beta in explorer.sliders["beta"].stops[::3]:
            diverges = look(explorer, alpha=alpha, beta=beta).status.startswith("Diverges")
            assert diverges == (factor(alpha, beta) > 1) == (alpha > 2 * (1 + beta) / mu[-1])
            assert factor(alpha, beta) > factor(*best)
    assert_allclose(names.best_momentum(1, 1400)[1], 0.9, atol=0.002)
    says("$\\kappa \\approx 1,400$")


@slow
@pytest.mark.parametrize("method", ["momentum", "Adam"])
def test_the_rules_take_the_steps_of_scikit_learn(names, method):
    from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

    G, w = names.bowls["turned"], np.array([1, 0.5])
    ours = names.descend(method, lambda w, k: G @ w, w.copy(), 0.1, 30)[-1]
    peer = AdamOptimizer([w], 0.1) if method == "Adam" else SGDOptimizer([w], 0.1, nesterov=False)
    for _ in range(30):
        peer.update_params([w], [G @ w])
    assert_allclose(ours, w, atol=1e-5)


@slow
def test_the_race_gives_each_method_its_best_rate(names):
    def late(X, rates, times=1):
        curves = names.race(X, {name: times * rate for name, rate in rates.items()})
        return np.mean(list(curves.values()), axis=1, where=np.arange(31) > 20)

    raw, scaled = late(names.X_raw, names.raw_rates), late(names.X_scaled, names.scaled_rates)
    for times in (0.1, 10):
        assert (raw < late(names.X_raw, names.raw_rates, times)).all()
        assert (scaled < late(names.X_scaled, names.scaled_rates, times)).all()
    w = np.linalg.lstsq(names.X_raw, names.value, rcond=None)[0]
    says(
        *[f"stall about {percent:.0f}% above" for percent in raw[:2]],
        f"average {raw[2]:.0f}% and {raw[3]:.0f}%",
        f"all four get under {math.ceil(scaled.max())}%",
        f"$\\kappa$ is {np.linalg.cond(names.X_raw) ** 2 / 1e6:.0f} million",
        f"near {w[0]:.2f}, and one per floor near {w[5]:.0f}",
    )


@slow
def test_early_stopping_is_near_ridge(names):
    from sklearn.linear_model import Ridge

    X, y = names.patients, names.progression
    left, right = panels(explore.stopping_against_ridge())
    (steps, lams), (descent, ridge) = [
        [np.array([line.get_data()[k] for line in axes.lines[:3]]) for axes in (left, right)]
        for k in (0, 1)
    ]
    path = names.descend("SGD", lambda w, k: 2 * X.T @ (X @ w - y) / 442, np.zeros(10), 0.01, 999)
    at = np.searchsorted(steps[0], 500)
    assert_allclose(descent[:, at], path[int(steps[0, at]), :3])
    assert_allclose(ridge[:, at], Ridge(alpha=lams[0, at] / 2).fit(X, y).coef_[:3])
    assert 0.1 < np.abs(descent - ridge).max() < 0.2 * np.abs(ridge).max()


@slow
def test_kernel_ridge(look, names):
    from sklearn.kernel_ridge import KernelRidge

    explorer, X, y, errors = explore.kernel_width(), names.power, names.mpg, {}
    train, rest = np.split(np.random.default_rng(0).permutation(392), [60])
    for s in (2, 50, 2000):
        peer = KernelRidge(alpha=0.05, kernel="rbf", gamma=0.5 / s**2)
        peer.fit(X[train], y[train] - y[train].mean())
        misses = peer.predict(X) + y[train].mean() - y
        errors[s] = [f"{np.sqrt(np.mean(misses[rows] ** 2)):.1f}" for rows in (train, rest)]
        freedom = np.trace(peer.fit(X[train], np.eye(60)).predict(X[train]))
        status = look(explorer, width=s).status
        assert re.findall(r"\d+\.\d", status) == [*errors[s], f"{freedom:.1f}"]
    assert look(explorer, width=2).drawn["validation"].get_ydata().min() > 5.5
    says(
        "The error is {} on the training cars and {} on".format(*errors[2]),
        f"the validation error is {errors[50][1]}",
        f"with an error of {errors[2000][1]}",
        f"500 horsepower {y.mean():.1f} miles",
        f"over {math.comb(105, 5) // 10**6} million features",
    )
    ours = names.kernel_ridge(X, y, names.new_cars, 50, 1)
    assert_allclose(ours, y.mean() + names.library.predict(names.new_cars))
    wide, targets = names.X_wide[:, :4], names.y_wide
    peer = KernelRidge(alpha=1.5, kernel="poly", degree=3, gamma=1).fit(wide, targets)
    assert_allclose(names.polynomial_kernel_fit(wide, targets, -wide, 3, 3), peer.predict(-wide))


@slow
def test_principal_components(names):
    from sklearn.decomposition import PCA
    from sklearn.linear_model import LinearRegression

    X, y = names.patients, names.progression
    scores = PCA().fit_transform(X)
    r2 = {
        k: LinearRegression().fit(scores[:, :k], y).score(scores[:, :k], y) for k in (1, 3, 4, 10)
    }
    says(f"$R^2$ of {r2[4]:.2f}, against {r2[10]:.2f}")
    assert r2[4] - r2[3] > r2[3] - r2[1]
    share = PCA(2).fit(names.measured).explained_variance_ratio_.sum()
    assert_allclose(names.variance_explained(names.measured, 2), share)
    lam = float(re.search(r"ridge at \$\\lambda = (\d+)\$, which has four", PROSE)[1])
    freedom = np.trace(np.linalg.solve(X.T @ X + lam / 2 * np.eye(10), X.T @ X))
    assert_allclose(
        [line.get_ydata().sum() for line in panels(explore.shrink_or_cut())[0].lines], [freedom, 4]
    )
    assert_allclose([freedom, names.ridge_freedom(X, lam)], 4, atol=0.05)


@slow
def test_double_descent(look):
    explorer = explore.double_descent()

    def error(n, lam=0):
        return np.interp(n, *look(explorer, lam=lam).drawn["test"].get_data())

    says(
        f"falls to {error(10):.2f} at $n = 10$, and shoots up to {error(40):.0f} at",
        f"to {error(100):.2f} at 100 features, and {error(1000):.2f} at 1,000",
        f"the peak to {error(40, 1):.2f}, and $\\lambda = 100$ gives {error(40, 100):.2f}",
    )
    drawn = look(explorer).drawn
    counts, test = drawn["test"].get_xydata().T
    assert counts[test.argmax()] == counts[drawn["length"].get_ydata().argmax()] == 40
    assert drawn["training"].get_ydata()[counts >= 40].max() < 1e-20
    assert (np.diff(drawn["tuned"].get_ydata()) < 0).all()

    rng, errors = np.random.default_rng(1), []  # the same world, scored on rows really held out
    for _ in range(25):
        hidden = rng.normal(size=(240, 10)) / np.sqrt(10)
        X = hidden @ rng.normal(size=(10, 1000)) + rng.normal(size=(240, 1000))
        y = hidden.sum(axis=1) + rng.normal(0, 0.3, 240)
        fits = [X[40:, :n] @ np.linalg.pinv(X[:40, :n]) @ y[:40] for n in (0, 10, 100, 1000)]
        errors.append(np.mean((np.array(fits) - y[40:]) ** 2, axis=1))
    zero = float(re.search(r"zero has an error of (\d\.\d+)", PROSE)[1])
    assert_allclose(np.median(errors, axis=0), [zero, *map(error, (10, 100, 1000))], rtol=0.15)


def test_pencil_and_paper():
    alpha, beta = EXERCISES["best_momentum"].solution(1, 9)
    e = [1, 1]
    for _ in range(3):
        e.append(e[-1] - alpha * 9 * e[-1] + beta * (e[-1] - e[-2]))
    says(
        f"$\\beta = {beta:g}$, and $\\alpha = (1 + 0.5)^2/9 = {alpha:g}$",
        "errors are {:g}, {:g} and {:g}".format(*e[2:]),
        "from {:.3g} up to {:.3g}, back to {:.3g}, and then down to {:.3g}".format(
            *4.5 * np.square(e[1:])
        ),
    )
    X, y = np.array([[1, 0, 1], [0, 1, 1]]), np.array([3, 0])
    says(
        "the second: $({:.0f}, {:.0f}, {:.0f})$".format(*np.linalg.pinv(X) @ y),
        "$w = ({:.0f}, {:.0f}, {:.0f})/8$".format(
            *8 * np.linalg.solve(X.T @ X + np.eye(3), X.T @ y)
        ),
        f"3/4 + 1/2 = {EXERCISES['ridge_freedom'].solution(X, 2):g}$",
    )


@slow
def test_descent_ends_where_the_exercise_says(names):
    X, y, start = names.X_wide, names.y_wide, np.ones(500)
    end = names.descend("SGD", names.full_gradient, start, 0.02, 500)[-1]
    assert_allclose(names.where_descent_ends(X, y, start), end)
