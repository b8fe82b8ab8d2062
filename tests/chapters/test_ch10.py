"""Chapter 10's numbers, read from its text, against publications, statsmodels and theory."""

import re

import numpy as np
import pandas as pd
import pytest
from claims import Prose
from numpy.testing import assert_allclose
from scipy import interpolate, stats
from statsmodels.formula.api import ols, wls
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from linreg_lessons import datasets, explore
from linreg_lessons.chapters.catalogue import EXERCISES
from linreg_lessons.chapters.ch10 import coverage
from linreg_lessons.drawing.canvas import Canvas

NAME = "10_when_assumptions_fail"
says = Prose(NAME).says
HOUSEHOLDS, HOURS, ECONOMY, QUARTET = (
    pd.read_csv(datasets.load(name).path) for name in ("engel", "bikeshare", "longley", "anscombe")
)
DAYS = HOURS.groupby("day").agg(y=("bikers", "sum"), x=("temp", lambda t: 47 * t.mean() - 8))
FOOD = ols("foodexp ~ income", HOUSEHOLDS).fit()
slow = pytest.mark.slow


def named(picture, name):
    figure = Canvas(picture.scene, picture.size, density=0.5).figure
    return [line.get_xydata() for line in figure.findobj(lambda a: a.get_gid() == name)]


def coverages(status):
    """The percentages in a status line, after the 95 that was promised."""
    return [int(share) for share in re.findall(r"(\d+)%", status)[1:]]


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


@pytest.fixture
def output(solved):
    return "".join(cell.printed for cell in solved(NAME).cells)


@slow
def test_anscombes_published_values(solved, output):
    """Anscombe (1973): y = 3 + 0.5x, a standard error of 0.118, RSS 13.75 and R² 0.667."""
    own = solved(NAME).names
    assert output.count("y = 3.00 + 0.500 x   std err 0.118   R² = 0.67") == 4
    for k in "1234":
        fit = ols(f"y{k} ~ x{k}", QUARTET).fit()
        template = "the line $# + #x$, a standard error of # and $R^2 = #$"
        says(template, *fit.params, fit.bse.iloc[1], fit.rsquared)
        A, y = own.design(QUARTET["x" + k]), QUARTET["y" + k].to_numpy()
        theta, errors = own.weighted_least_squares(A, y, np.ones(11))
        assert_allclose([*theta, errors[1]], [3, 0.5, 0.118], atol=0.003)
        assert np.sum((A @ theta - y) ** 2) == pytest.approx(13.75, abs=0.03)


@slow
def test_every_comparison_with_statsmodels_comes_out_equal(output):
    assert re.findall(r"same as statsmodels: (\w+)", output) == 3 * ["True"]
    for pair, count in [
        (r"by formula (\S+), by refitting (\S+)", 1),
        (r"VIF (\S+)\nstatsmodels: (\S+)", 1),
        (r"sandwich: (\S+)\nstatsmodels, HC0: (\S+)", 1),
        (r"Newey–West (\S+), statsmodels (\S+)", 1),
        (r"ours (\S+), statsmodels (\S+)", 3),
    ]:
        assert [ours == theirs for ours, theirs in re.findall(pair, output)] == count * [True]


def test_the_richest_household():
    rest = ols("foodexp ~ income", HOUSEHOLDS.drop(137)).fit()
    influence, miss = FOOD.get_influence(), rest.predict(HOUSEHOLDS) - HOUSEHOLDS.foodexp
    h, cook = influence.hat_matrix_diag, influence.cooks_distance[0]
    assert HOUSEHOLDS.income.argmax() == cook.argmax() == 137
    assert 4 < (rest.params.income - FOOD.params.income) / FOOD.bse.income < 5
    for words in ("squares says", "squares:"):
        says(words + " #, with a standard error of #", FOOD.params.income, FOOD.bse.income)
    for template in ("household of the #", "# Belgian", "below 1/#"):
        says(template, FOOD.nobs)
    says("Row # is", 137)
    says("add up to #,", h.sum())
    says("moves the slope to #, more than four", rest.params.income)
    says("leverage of # is # times", h[137], h[137] / h.mean())
    says("average, and its Cook's distance is #.", cook[137])
    says("by # francs, and the line without it by #", -FOOD.resid[137], miss[137])


def test_the_diagnostic_plots_show_what_statsmodels_computes():
    X, y = ECONOMY.drop(columns="totemp"), ECONOMY.totemp
    fit = ols("totemp ~ " + "+".join(X), ECONOMY).fit()
    t, h = -fit.get_influence().resid_studentized_internal, fit.get_influence().hat_matrix_diag
    quantiles = stats.norm.ppf((stats.rankdata(t) - 0.5) / 16)
    expected = [(fit.fittedvalues, -fit.resid), (quantiles, t)]
    expected += [(fit.fittedvalues, np.abs(t) ** 0.5), (h, t)]
    for features in (X, X.assign(copy=2 * X.gnp, constant=0.1)):
        drawn = named(explore.diagnostic_plots(features, y), "dots")
        assert_allclose(drawn, np.transpose(expected, (0, 2, 1)), rtol=1e-5)


def test_a_sample_of_leverage_one_is_ringed():
    picture = explore.diagnostic_plots(QUARTET.x4, QUARTET.y4)
    panel = Canvas(picture.scene, picture.size, density=0.5).figure.axes[3]
    ring = next(line for line in panel.lines if line.get_label() == "row 7")
    assert_allclose(ring.get_xydata(), [[1, 0]])


@pytest.mark.parametrize(
    "x, y", [([1, 2], [3, 5]), ([1, 2, 4], [3, 5, 9]), ([1, 2, 4], [0.1] * 3), ([1], [2])]
)
def test_a_perfect_fit_has_no_diagnostic_plots(x, y):
    with pytest.raises(ValueError, match="passes through every sample"):
        explore.diagnostic_plots(x, y)


def test_one_moving_sample(look):
    explorer, seen = explore.one_point_influence(), {}
    for x, y in [(4, 12), (20, 4), (20, 12)]:
        frame = look(explorer, x=x, y=y)
        points = np.r_[frame.figure.axes[0].lines[0].get_xydata(), [[x, y]]]
        fit = ols("y ~ x", pd.DataFrame(points, columns=["x", "y"])).fit()
        influence = fit.get_influence()
        h, cook = influence.hat_matrix_diag[-1], influence.cooks_distance[0][-1]
        r, t = -fit.resid.iloc[-1], -influence.resid_studentized_internal[-1]
        shown = np.array(re.findall(r"-?\d+\.\d+", frame.status.replace("−", "-")), float)
        values = [h, r, t, -influence.resid_press[-1], cook, fit.params.x, 0.5]
        assert_allclose(shown, values, atol=0.00501)
        assert_allclose(frame.drawn["twin"].get_xydata(), [[h, t]], atol=1e-9)
        seen[x, y] = values
        if (x, y) == (20, 4):
            assert r < fit.resid.abs().max()
    near, far = seen[4, 12], seen[20, 4]
    assert_allclose([near[3], far[3], near[5]], [-8, 8, 0.5])
    says("is # above the others' line. At (20, 4) it is # below", -near[3], far[3])
    says("missed by # in both", far[3])
    says("among # others", len(points) - 1)
    says("least possible, 1/#", 1 / near[0])
    says("others, and Cook's distance is #.", seen[20, 12][4])
    says(
        "goes #, #, #, and Cook's distance #, #, #", *[v[k] for k in (1, 4) for v in seen.values()]
    )
    says("glaring #", near[1])
    says("distance is #. At (20, 4) the leverage is #", near[4], far[0])
    says(
        "# to #, and Cook's distance is #. Its residual is only #", near[5], far[5], far[4], far[1]
    )


def test_pencil_and_paper():
    fit = ols("y ~ x", pd.DataFrame({"x": [0, 1, 2, 9], "y": [0, 0, 0, -10]})).fit()
    h = fit.get_influence().hat_matrix_diag
    says("(#,\\ #,\\ #,\\ #)", *h)
    says("# / (1 - #) = #", -fit.resid[3], h[3], -fit.get_influence().resid_press[3])
    says("residual is #. By how much", -fit.resid[3])
    squares = (np.array([0, 1, 2, 9]) - 3) ** 2
    says("are $(#, #, #, #)$, and their sum is $S = #$", *squares, squares.sum())
    says("that sample by #", -fit.get_influence().resid_press[3])
    scales = wls("y ~ 1", pd.DataFrame({"y": [10, 15]}), weights=[1, 1 / 4]).fit(
        cov_type="fixed scale"
    )
    shares = np.array([1, 1 / 4]) / 1.25
    says("# \\cdot 10 + # \\cdot 15 = # &&", *shares, scales.params.iloc[0])
    says("#^2 \\cdot 1 + #^2 \\cdot 4 = # &&", *shares, scales.bse.iloc[0] ** 2)
    says("(1 + 4)/4 = #", 0.5**2 * 1 + 0.5**2 * 4)


def test_variance_inflation():
    X = ECONOMY.drop(columns="totemp")
    factors = np.diag(np.linalg.inv(X.corr()))
    assert_allclose(EXERCISES["variance_inflation"].solution(X.to_numpy(float)), factors, rtol=1e-6)
    says("VIF is #, so the standard error is # times", factors[1], factors[1] ** 0.5)
    says("product is #, so its standard error is # times", factors[1], factors[1] ** 0.5)
    says("in # years", len(X))


@slow
def test_the_race_of_three_slopes(output):
    rows = [re.search(f"{name} +(.*)", output)[1].split() for name in ("Gaussian", "heavy tails")]
    gaussian, heavy = np.array(rows, float)
    exact = np.array([1 / np.sqrt(665), np.sqrt(2) / 19])
    assert_allclose([gaussian[:2], heavy[:2]], [exact, np.sqrt(3) * exact], rtol=0.05)
    assert gaussian[0] < gaussian[2] < 1.1 * gaussian[0]
    says("it wins, # to #", heavy[2], heavy[0])


def test_weights_sandwiches_and_logarithms():
    income = HOUSEHOLDS.income
    weighted = wls("foodexp ~ income", HOUSEHOLDS, weights=income**-2).fit()
    logs = ols("np.log(foodexp) ~ np.log(income)", HOUSEHOLDS).fit()
    plain, hc3 = FOOD.HC0_se.income, FOOD.HC3_se.income
    assert 3.3 < plain / FOOD.bse.income < 4
    says("An $F$ of # is", het_breuschpagan(FOOD.resid, FOOD.model.exog)[2])
    says("The power is #.", np.polyfit(np.log(income), np.log(FOOD.resid**2), 1)[0])
    says("slope is now #", weighted.params.income)
    says("becomes #, with a standard error of #", weighted.params.income, weighted.bse.income)
    says("sandwich gives #, well over three times the usual #", plain, FOOD.bse.income)
    says("goes from # to #, and to # with HC3", FOOD.bse.income, plain, hc3)
    says("and gives #", hc3)
    cooks = (fit.get_influence().cooks_distance[0].max() for fit in (FOOD, logs))
    says("distance falls from # to #", *cooks)
    elasticity, error = logs.params.iloc[1], logs.HC3_se.iloc[1]
    says("spends #% more on food, with a standard error of #", elasticity, error)
    says("#% more food", elasticity)
    says("whose slope is #", elasticity)
    assert elasticity + 3 * error < 1
    says("e^{0.01} \\approx #", np.exp(0.01))


def test_the_box_cox_recipe_maximises_the_likelihood():
    """With an intercept alone, it must find the power that scipy finds."""
    y = HOUSEHOLDS.foodexp.to_numpy()
    powers = np.arange(-199, 200, 2)[:, None] / 200
    scaled = y / np.exp(np.log(y).mean())
    best = powers[np.var((scaled**powers - 1) / powers, axis=1).argmin(), 0]
    assert best == pytest.approx(stats.boxcox(y)[1], abs=0.01)


def test_the_way_back():
    workers = pd.read_csv(datasets.load("wage").path)
    fit = ols("np.log(wage) ~ age + I(age**2)", workers).fit()
    plain, mean = np.exp(fit.fittedvalues).mean(), workers.wage.mean()
    assert np.mean(fit.resid > 0) == pytest.approx(0.5, abs=0.02)
    says("averages #, where the wages average #", plain, mean)
    says("be #% short", 100 * (1 - plain / mean))
    says("factor of #", np.exp(fit.resid).mean())
    says("of # men", fit.nobs)
    smeared = EXERCISES["means_from_logs"].solution(fit.fittedvalues, -fit.resid)
    assert smeared.mean() == pytest.approx(mean, rel=0.002)


@slow
def test_coverage_under_a_fan(look):
    explorer = explore.widening_fan()

    def covered(power, m):
        return coverages(look(explorer, power=power, m=m).status)

    few, some, many, equal = covered(1, 15), covered(1, 60), covered(1, 480), covered(0, 15)
    assert many[1] == many[2] and equal[0] == 95
    says("slope only #% of the time", some[0])
    says("true slope #% of the time", some[0])
    says("usual interval covers #%, while both sandwiches reach #%", many[0], many[1])
    says("covers #% at power 1, and only #% even", few[1], equal[1])
    says("HC3 covers #% and #%", few[2], equal[2])
    says(
        "covers #%, #%, #%, and HC3 #%, #%, #%", few[0], some[0], many[0], few[2], some[2], many[2]
    )
    x = look(explorer, m=480).drawn["samples"].get_xdata()
    z = (x - x.mean()) / x.std()
    shortfall = np.sqrt(np.mean(x**2) / np.mean(z**2 * x**2))  # usual error over the true one
    assert many[0] / 100 == pytest.approx(1 - 2 * stats.norm.sf(1.96 * shortfall), abs=0.03)


@slow
def test_coverage_under_correlated_noise(look):
    explorer = explore.correlated_noise()

    def covered(**settings):
        return coverages(look(explorer, **settings).status)

    short, long = covered(phi=0.8), covered(phi=0.8, m=400)
    says("Only #% of the time, and #% with 400", short[0], long[0])
    says("#% with 100 samples, and #% with 400", short[1], long[1])
    says("covers only #% with 100", covered(phi=0)[1])
    says("usual interval covers #%.", covered(phi=0.8, feature="shuffled")[0])
    for phi in (-0.5, 0, 0.5, 0.8):
        theory = 1 - 2 * stats.norm.sf(1.96 * np.sqrt((1 - phi) / (1 + phi)))
        assert covered(phi=phi, m=400)[0] / 100 == pytest.approx(theory, abs=0.03)


def test_the_simulations_use_the_newey_west_of_statsmodels():
    fit = ols("y ~ x", DAYS).fit(cov_type="HAC", cov_kwds={"maxlags": 19})
    dx = (DAYS.x - DAYS.x.mean()).to_numpy()
    pulls = dx / (dx @ dx) * fit.resid.to_numpy()
    assert_allclose(coverage._newey_west(pulls[None], 19) ** 0.5, fit.bse.x)
    r, usual = fit.resid.to_numpy(), ols("y ~ x", DAYS).fit().bse.x
    says("is #, and Durbin–Watson is #", r[1:] @ r[:-1] / (r @ r), durbin_watson(r))
    says("with a correlation of #. So # days", r[1:] @ r[:-1] / (r @ r), len(r))
    says("which is #.", np.sqrt(len(r)))
    says("adds # rentals", fit.params.x)
    says("error is #, not #", fit.bse.x, usual)


def test_lags_as_features():
    days = DAYS.assign(x1=DAYS.x.shift(), y1=DAYS.y.shift()).dropna()
    fits = [ols(model, days.loc[:300]).fit() for model in ("y ~ x", "y ~ x + x1 + y1")]
    says("Watson goes from # to #", *(durbin_watson(fit.resid) for fit in fits))
    errors = (rms((fit.predict(days) - days.y).loc[301:]) for fit in fits)
    says("days falls from # rentals to #", *errors)


@slow
def test_local_lines_against_numpys_weighted_fit(look):
    explorer, x, y = explore.local_lines(), DAYS.x.to_numpy(), DAYS.y.to_numpy()

    def line(place, bandwidth, rows=slice(None)):
        return np.polyfit(
            x[rows] - place, y[rows], 1, w=np.exp(-(((x[rows] - place) / bandwidth) ** 2) / 4)
        )

    says("# rentals at 25 °C, and falls to # at 30", line(25, 2)[1], line(30, 2)[1])
    assert line(30, 2)[0] < 0
    assert_allclose(look(explorer, place=30).drawn["place"].get_ydata(), line(30, 2)[1])
    for bandwidth, phrase in [(100, "its leave-one-out"), (2, "that"), (0.3, "Its leave-one-out")]:
        misses = np.array([line(x[i], bandwidth, np.arange(365) != i)[1] for i in range(365)]) - y
        says(phrase + " error is #.", rms(misses))
        assert f"{rms(misses):,.0f} when each" in look(explorer, bandwidth=bandwidth).status
    assert rms(misses[x > 0]) < 900  # the rise at 0.3 comes from the cold end
    statuses = (look(explorer, bandwidth=b).status for b in explorer.sliders["bandwidth"].stops)
    training = [int(re.search(r"(\d+) on the training", status)[1]) for status in statuses]
    assert training == sorted(training)
    says("lowest training error, #,", training[0])


def test_the_spline_against_scipy():
    working = HOURS[HOURS.workingday == 1]
    hours = working.groupby("hour").bikers
    knots = [0] * 4 + list(range(2, 22, 2)) + [23] * 4
    spline = interpolate.make_lsq_spline(np.arange(24), hours.mean(), knots, w=hours.size() ** 0.5)
    x, y = named(explore.spline_of_rentals(), "spline")[0].T
    assert_allclose(y, spline(x), atol=1e-6)
    columns = ["bs(hour, df=3)", f"bs(hour, knots={knots[4:-4]})"]
    errors = (rms(ols(f"bikers ~ {c}", working).fit().get_influence().resid_press) for c in columns)
    says("error falls from # rentals to #", *errors)


def test_the_exercises_solutions_agree_with_statsmodels():
    A, y, influence = FOOD.model.exog, FOOD.model.endog, FOOD.get_influence()
    solution = {name: exercise.solution for name, exercise in EXERCISES.items()}
    assert_allclose(solution["leave_one_out_error"](A, y), influence.ess_press / 235)
    assert_allclose(solution["hc3_errors"](A, y), FOOD.HC3_se)
    external = solution["externally_studentised"](FOOD.resid, influence.hat_matrix_diag, 233)
    assert_allclose(external, influence.resid_studentized_external)
    groups = HOURS.groupby("weekday").bikers
    line = solution["line_through_means"](np.arange(7), *groups.agg(["mean", "size"]).to_numpy().T)
    assert_allclose(line, ols("bikers ~ weekday", HOURS).fit().params)
    X, targets = solution["lagged_table"](np.array([1, 2, 3, 4]), 2)
    assert (X.tolist(), targets.tolist()) == ([[2, 1], [3, 2]], [3, 4])
