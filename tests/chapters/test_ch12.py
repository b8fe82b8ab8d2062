"""What chapter 12 says, against real steps, scikit-learn and hand calculation."""

import math
import re

import numpy as np
import pytest
from claims import Prose
from numpy.testing import assert_allclose

from linreg_lessons import explore
from linreg_lessons.chapters.catalogue import EXERCISES
from linreg_lessons.chapters.ch12 import many_features
from linreg_lessons.drawing.canvas import Canvas

NAME = "12_many_rows_many_features"
PROSE = Prose(NAME)
says = PROSE.says
slow = pytest.mark.slow


def panels(picture):
    return Canvas(picture.scene, picture.size, density=0.5).figure.axes


@pytest.fixture
def names(solved):
    return solved(NAME).names


@slow
def test_the_opening_race(names):
    full, batches = panels(explore.before_the_first_step())[0].lines
    limit = PROSE.numbers("the loss within #% of its minimum")[0]
    assert np.interp(1, *batches.get_data()) < limit
    assert np.argmax(full.get_ydata() < limit) == 6
    assert "needs six passes" in PROSE.text
    says("has # houses, and", len(names.value))
    for alpha in np.arange(0.005, 0.26, 0.005):  # no rate does it in five
        w = names.stochastic_descent(names.X_scaled, names.value, [np.arange(5802)] * 5, alpha)
        assert names.percent_above(names.X_scaled, w) > limit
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
        says(r"the same $\kappa$ of #", np.linalg.cond(G))
        says(r"valley with $\kappa = 1{,}#$", np.linalg.cond(G) - 1000)
    plain, heavy = np.array(
        re.findall(r"plain +(\d+) steps, momentum +(\d+)", output.replace(",0", "0")), int
    ).T
    valley = np.linalg.eigh(names.bowls["turned"])[1][:, 0]
    says("alone leaves #%", 100 * abs(valley @ names.start) / np.linalg.norm(names.start))
    says("plain descent # times the steps", plain[1] / plain[0])
    says("and momentum # times", heavy[1] / heavy[0])
    says("about # steps against #", round(heavy[1], -2), round(plain[1], -3))
    assert_allclose(names.gaps.mean() / 32, np.trace(names.H), rtol=0.05)
    assert round(np.trace(names.H)) == 10
    assert "as ten free coefficients" in PROSE.text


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
        found.append(float(re.search(r"average (\S+)%", seen.status)[1]))
    says("the loss is #%, #% and #% above", *found[:3])
    says("gives #% with", found[3])
    says("only # steps, and the loss is still #% above", 4 * 5802 // 1024, found[4])
    says("and ends #% above", found[5])
    says("with a decay of #", decay)


@slow
def test_momentum(look, names):
    explorer, X, y = explore.rate_and_momentum(), names.X_scaled, names.value
    mu = np.linalg.eigvalsh(2 * X.T @ X / len(y))
    says(r"have $\kappa = #$", mu[-1] / mu[0])
    says(r"above $\alpha = #$", 2 / mu[-1])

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
    says("millionfold from # to #", *steps[:2])
    says("0.6 takes # steps, and 0.9 takes #", steps[3], steps[2])
    plain = look(explorer, alpha=0.24, beta=0.6).drawn["plain"].get_ydata().copy()
    assert_allclose(plain, look(explorer, alpha=0.24, beta=0).drawn["loss"].get_ydata())
    best = seen.drawn["best"].get_xydata()[0]
    assert_allclose(names.best_momentum(mu[0], mu[-1]), best)
    for alpha in explorer.sliders["alpha"].stops:
        for beta in explorer.sliders["beta"].stops[::3]:
            diverges = look(explorer, alpha=alpha, beta=beta).status.startswith("Diverges")
            assert diverges == (factor(alpha, beta) > 1) == (alpha > 2 * (1 + beta) / mu[-1])
            assert factor(alpha, beta) > factor(*best)
    thousands, units = PROSE.numbers(r"$\kappa \approx #{,}#$")
    assert_allclose(names.best_momentum(1, 1000 * thousands + units)[1], 0.9, atol=0.002)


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
    for percent in raw[:2]:
        says("stall about #% above", percent)
    says("and average #% and #%", *raw[2:])
    says("all four get under #%", math.ceil(scaled.max()))
    says("makes # steps to a pass", len(names.value) // 64)
    says("is # million", np.linalg.cond(names.X_raw) ** 2 / 1e6)
    says("near #, and one per floor near #", w[0], w[5])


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
    says("The error is # on the training cars and # on", *map(float, errors[2]))
    says("the validation error is #", float(errors[50][1]))
    says("too gently, with an error of #", float(errors[2000][1]))
    says("500 horsepower # miles", y.mean())
    says("over # million features", math.comb(105, 5) // 10**6)
    says("trains on # of the cars", len(train))
    curve = np.polyval(np.polyfit(X[:, 0], y, 2), X[:, 0])
    assert np.std((y - curve)[train]) > np.std((y - curve)[rest])  # "scatter more than the rest"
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
    says("$R^2$ of #, against #", r2[4], r2[10])
    says("of # diabetes patients", len(y))
    assert r2[4] - r2[3] > r2[3] - r2[1]
    share = PCA(2).fit(names.measured).explained_variance_ratio_.sum()
    assert_allclose(names.variance_explained(names.measured, 2), share)
    lam = PROSE.numbers(r"ridge at $\lambda = #$, which has four")[0]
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

    says("falls to # at $n = 10$, and shoots up to # at", error(10), error(40))
    says("to # at 100 features, and # at 1,000", error(100), error(1000))
    says(r"the peak to #, and $\lambda = 100$ gives #", error(40, 1), error(40, 100))
    says("plus noise of variance #. Each feature", many_features.NOISE**2)
    says("median over # data sets", many_features.WORLDS)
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
    zero = PROSE.numbers("zero has an error of #")[0]
    assert_allclose(np.median(errors, axis=0), [zero, *map(error, (10, 100, 1000))], rtol=0.15)


def test_pencil_and_paper():
    alpha, beta = EXERCISES["best_momentum"].solution(1, 9)
    e = [1, 1]
    for _ in range(3):
        e.append(e[-1] - alpha * 9 * e[-1] + beta * (e[-1] - e[-2]))
    says(r"$\beta = #$, and $\alpha = (1 + 0.5)^2/9 = #$", beta, alpha)
    says("2/4 = #$, against $8/10 = #$", beta**0.5, 1 - 2 / (1 + 9))
    says("$t = # - # = -#$", 1 + beta, 9 * alpha, 9 * alpha - 1 - beta)
    says("errors are #, # and #", *e[2:])
    says("from # up to #, back to #, and then down to #", *4.5 * np.square(e[1:]))
    X, y = np.array([[1, 0, 1], [0, 1, 1]]), np.array([3, 0])
    smallest, ridge = np.linalg.pinv(X) @ y, np.linalg.solve(X.T @ X + np.eye(3), X.T @ y)
    says("the second: $(#, -#, #)$", *smallest * [1, -1, 1])
    says("squared length is #, against #", smallest @ smallest, 3**2)
    says("$c = (#, -#)/8$ and $w = (#, -#, #)/8$", *ridge[:2] * [8, -8], *ridge * [8, -8, 8])
    says("eigenvalues of $K$ are # and #", *np.linalg.eigvalsh(X @ X.T)[::-1])
    says("3/4 + 1/2 = #$", EXERCISES["ridge_freedom"].solution(X, 2))


@slow
def test_descent_ends_where_the_exercise_says(names):
    X, y, start = names.X_wide, names.y_wide, np.ones(500)
    end = names.descend("SGD", names.full_gradient, start, 0.02, 500)[-1]
    assert_allclose(names.where_descent_ends(X, y, start), end)
