"""Chapter 9's numbers, read from its text, against publications, statsmodels and theory."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.formula.api import ols

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.chapters.catalogue import EXERCISES
from linreg_lessons.drawing.style import minus
from tools import chapters

NAME = "09_tests_and_intervals"
PROSE = chapters.prose(NAME)
FEATURES = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
slow = pytest.mark.slow


def says(*phrases):
    for phrase in phrases:
        assert minus(phrase) in minus(PROSE), phrase


def figures(text):
    return re.findall(r"\d+(?:[.,]\d+)*%?", text)


def table(name):
    return pd.read_csv(datasets.load(name).path)


@pytest.fixture
def own(solved):
    return solved(NAME).names


@pytest.fixture
def printed(solved):
    return lambda words: next(cell.printed for cell in solved(NAME).cells if words in cell.printed)


@slow
def test_the_published_fits_of_the_cars(own):
    """An Introduction to Statistical Learning: table 3.10, and exercise 3.8."""
    x, y = own.horsepower, own.mpg
    line = own.t_table(own.design(x), y)
    assert_allclose(line[:, :2], [[39.935861, 0.717499], [-0.157845, 0.006446]], atol=5e-7)
    curve = own.t_table(own.design(x, x**2), y)
    published = [[56.9001, 1.8004], [-0.4662, 0.0311], [0.0012, 0.0001]]
    assert_allclose(curve[:, :2], published, atol=5e-5)
    assert_allclose(curve[:, 2], [31.6, -15.0, 10.1], atol=0.05)


@slow
def test_the_published_fits_of_the_car_seats(own):
    """An Introduction to Statistical Learning: exercise 3.10, and the lab of section 3.6."""
    s = own.seats
    urban, us = s.urban == "Yes", s.us == "Yes"
    A = own.design(s.price, urban, us)
    estimates = [13.043469, -0.054459, -0.021916, 1.200573]
    errors = [0.651012, 0.005242, 0.271650, 0.259042]
    assert_allclose(own.t_table(A, own.sales)[:, :2].T, [estimates, errors], atol=5e-7)
    assert own.f_test(A[:, :1], A, own.sales)[0] == pytest.approx(41.52, abs=0.005)
    says("$F = 41.52$")

    rest = s[["compprice", "income", "advertising", "population", "price", "age", "education"]]
    products = s.income * s.advertising, s.price * s.age
    A = own.design(s.shelveloc == "Good", s.shelveloc == "Medium", rest, urban, us, *products)
    published = [[6.5756, 1.0087], [4.8487, 0.1528], [1.9533, 0.1258]]
    assert_allclose(own.t_table(A, own.sales)[:3, :2], published, atol=5e-5)


@slow
def test_nist_certified_values_for_longley(own):
    data = datasets.load("longley")
    A = own.design(data.matrix("gnpdefl", "gnp", "unemp", "armed", "pop", "year"))
    certified = [890420.383607373, 84.9149257747669, 0.0334910077722432, 0.488399681651699]
    certified += [0.214274163161675, 0.226073200069370, 455.478499142212]
    assert_allclose(own.t_table(A, data["totemp"])[:, 1], certified, rtol=1e-9)
    assert_allclose(own.f_test(A[:, :1], A, data["totemp"])[0], 330.285339234588, rtol=1e-9)


@slow
def test_nist_certified_values_for_norris(own):
    """NIST's calibration of ozone monitors, a work of the US government, as pairs of y and x."""
    pairs = """0.1 0.2 338.8 337.4 118.1 118.2 888.0 884.6 9.2 10.1 228.1 226.5 668.5 666.3
    998.5 996.3 449.1 448.6 778.9 777.0 559.2 558.2 0.3 0.4 0.1 0.6 778.1 775.5 668.8 666.9
    339.3 338.0 448.9 447.5 10.8 11.6 557.7 556.0 228.3 228.1 998.0 995.8 888.8 887.6 119.6 120.2
    0.3 0.3 0.6 0.3 557.6 556.8 339.3 339.1 888.0 887.2 998.5 999.0 778.9 779.0 10.2 11.1
    117.6 118.3 228.9 229.2 668.4 669.1 449.2 448.9 0.2 0.5"""
    y, x = np.array(pairs.split(), float).reshape(-1, 2).T
    certified = [[-0.262323073774029, 0.232818234301152], [1.00211681802045, 0.429796848199937e-3]]
    assert_allclose(own.t_table(own.design(x), y)[:, :2], certified, rtol=1e-10)


@slow
def test_every_comparison_with_statsmodels_comes_out_equal(printed):
    assert "same as t_table: True" in printed("same as t_table")
    for words in ("F = 149", "AIC"):
        ours, theirs = (re.search(f"{w}: +(.*)", printed(words))[1] for w in ("ours", "models"))
        assert ours == theirs
    assert figures(printed("one new car")) == 2 * ["23.97", "24.96", "14.81", "34.12"]  # ISL 3.8
    says("between 23.97 and 24.96", "from 14.81 to 34.12", "24.0 to 25.0", "14.8 to 34.1")
    f, t_squared, ours, theirs = figures(printed("dropping us"))[-4:]
    assert (f, ours) == (t_squared, theirs)


def test_the_bedroom():
    fit = ols("price ~ sqrft + bdrms", table("hprice1")).fit()
    (_, size, (low, high)), p = fit.conf_int().to_numpy(), fit.pvalues.bdrms
    says(
        f"added {fit.params.bdrms:.1f} thousand",
        f"In {p:.0%} of them",
        f"$t = {fit.tvalues.bdrms:.2f}$ and $p = {p:.3f}$",
        f"from {low:.1f} to {high:.1f} thousand",
        "between {:.0f} and {:.0f} dollars".format(*1000 * size),
    )


def test_the_opening_picture_counts_that_p_value():
    from linreg_lessons.drawing.canvas import Canvas

    picture = explore.bedrooms_by_chance()
    figure = Canvas(picture.scene, picture.size, density=0.5).figure
    (share,) = figure.findobj(lambda artist: artist.get_gid() == "share")
    says(f"In {figures(share.get_text())[0]} of them")


@slow
def test_the_small_studies_follow_the_theory(own, printed):
    assert stats.kstest(own.ts, stats.t(4).cdf).statistic < 0.005
    assert stats.kstest(own.losses / 9, stats.chi2(4).cdf).statistic < 0.005
    assert abs(np.corrcoef(own.losses, (own.slopes - 2) ** 2)[0, 1]) < 0.01
    unbiased, biased = figures(printed("average L/ν"))[:2]
    assert (unbiased, biased) == ("9.0", "6.0")  # τ², and τ²·4/6
    says(f"averages {unbiased}", f"only {biased}", f"1.96 in {2 * stats.t.sf(1.96, 4):.0%} of")
    says(f"It is {stats.t.ppf(0.975, 4):.2f} for")

    alarms, power, false = figures(printed("with no effect"))
    says(f"promise of {alarms} false alarms, and its power is {power}. Yet {false} of")
    exact = stats.ncf.sf(stats.f.ppf(0.95, 1, 4), 1, 4, 2**2 * 17.5 / 9)
    assert float(power[:-1]) / 100 == pytest.approx(exact, abs=0.015)
    assert float(false[:-1]) / 100 == pytest.approx(0.045 / (0.045 + 0.1 * exact), abs=0.015)
    assert figures(printed("is covered")) == ["95%", "95%"]
    assert figures(printed("p < 0.5 in")) == ["0.05", "5%", "0.5", "50%"]
    assert figures(printed("new loss"))[-1] == str(2 * 2 * 9)
    says("the gap is 36")


def test_the_hundred_intervals(look):
    explorer = explore.hundred_intervals()
    width = {m: figures(look(explorer, m=m).status)[-1] for m in (20, 80)}
    says(f"from {width[20]} at 20 samples to {width[80]} at 80")
    says(
        f"multiplier, {stats.t.ppf(0.975, 3):.2f}", f"only {1 - 2 * stats.t.sf(1.96, 3):.0%} cover"
    )
    assert "86%" in look(explorer, m=5, rule="Gaussian").status
    counts = []
    for m in explorer.sliders["m"].stops:
        seen = look(explorer, m=m)
        for name, covers in [("hits", True), ("misses", False)]:
            low, high, _ = seen.drawn[name].get_ydata().reshape(-1, 3).T
            assert all(((low <= 2) & (high >= 2)) == covers)
        counts.append(100 - len(low))
        assert seen.status.startswith(f"{counts[-1]} of")
    assert np.mean(counts) == pytest.approx(95, abs=1.5)


def test_the_summary_of_the_cars():
    fit = ols("mpg ~ horsepower", table("auto")).fit()
    says(
        f"{fit.nobs:.0f}, so $\\nu = {fit.df_resid:.0f}$",
        f"{fit.rsquared:.1%} of the baseline",
        f"{-10 * fit.params.horsepower:.2f} fewer mpg",
        f"| {fit.bse.horsepower:.3f} |",
        f"{-fit.tvalues.horsepower:.0f} standard errors below",
        "from {:.3f} to {:.3f}".format(*fit.conf_int().loc["horsepower"]),
    )
    assert_allclose(fit.condition_number**2, np.linalg.cond(fit.model.exog.T @ fit.model.exog))


def test_the_bands_are_those_of_statsmodels(look):
    explorer, reaches = explore.confidence_and_prediction(), []
    for m in (10, 1000):
        drawn = look(explorer, m=m).drawn
        fit = ols("y ~ x", pd.DataFrame(drawn["samples"].get_xydata(), columns=["x", "y"])).fit()
        grid = drawn["fit"].get_xdata()
        prediction = fit.get_prediction(pd.DataFrame({"x": grid}))
        mean, new = prediction.conf_int(), prediction.conf_int(obs=True)
        assert_allclose(drawn["mean"].get_xy()[:33, 1], mean[:, 0])
        assert_allclose(np.delete(drawn["new"].get_ydata(), 33), new.T.ravel())
        reaches.append([np.ptp(band[grid == 5]) / 2 for band in (mean, new)])
    says(
        "from ± {:.2f} to ± {:.2f}, and a new sample from ± {:.2f} to ± {:.2f}".format(
            *np.transpose(reaches).ravel()
        )
    )


def test_dummies_interactions_and_the_flipped_sign():
    cars = table("auto").assign(d=lambda cars: 1 * (cars.origin == 1))
    fit = ols("mpg ~ horsepower * d", cars).fit()
    _, w1, w2, w3 = fit.params
    says(f"lose {-w1:.3f} mpg", f"lose {w3:.3f} less", f"$t = {fit.tvalues.iloc[3]:.2f}$")
    says(f"read the {w2:.1f} as", f"it is {w2 + 100 * w3:.1f}.")
    says(f"is {ols('horsepower ~ acceleration', cars).fit().params.iloc[1]:.2f} horsepower per")
    models = ["mpg ~ acceleration", "mpg ~ acceleration + horsepower"]
    models += ["weight ~ acceleration + horsepower"]  # the sluggish ones are heavier
    alone, beside, heavier = (ols(model, cars).fit().tvalues.acceleration for model in models)
    assert alone > 5 and beside < -5 and heavier > 5

    small, big = (ols(f"sales ~ price{s}", table("carseats")).fit() for s in ("", " + shelveloc"))
    says(f"sells {big.params['shelveloc[T.Medium]']:.2f} thousand")
    says(f"shelf {big.params['shelveloc[T.Good]']:.2f} thousand")
    says(f"$F = {big.compare_f_test(small)[0]:.1f}$")


def test_useless_apart_and_useful_together():
    fit = ols("progression ~ " + "+".join(FEATURES), table("diabetes")).fit()
    assert min(fit.pvalues.s1, fit.pvalues.s3) > 0.05
    says(f"the pair has $p = {fit.f_test('s1 = 0, s3 = 0').pvalue:.3f}$")


@slow
def test_the_searches_and_their_criteria(own, look, printed):
    explorer, X, y = explore.subset_criteria(), own.X, own.progression
    backward = list(EXERCISES["backward_order"].solution(X, y))
    assert backward.index(FEATURES.index("s3")) < 2
    searches = {
        "best subset": lambda k: own.best_subset(X, y, k),
        "forward": lambda k: own.forward(X, y, k),
        "backward": lambda k: backward[-k:],
    }
    fits = {}
    for search, find in searches.items():
        drawn = look(explorer, search=search).drawn
        sizes, kept = drawn["kept"].get_data()
        for k in range(1, 11):
            assert sorted(find(k)) == list(kept[sizes == k])
            formula = "progression ~ " + "+".join(FEATURES[j] for j in find(k))
            fit = fits[search, k] = ols(formula, table("diabetes")).fit()
            theirs = [
                fit.rsquared_adj,
                *np.array([fit.aic, fit.bic]) - 442 * np.log(2 * np.pi * np.e),
            ]
            assert_allclose(
                [drawn[c].get_ydata()[k - 1] for c in ("adjusted", "aic", "bic")], theirs
            )
    four, five, six = (set(fits["best subset", k].params.index) for k in (4, 5, 6))
    assert (four - five, five - four, "s1" in six) == ({"s1"}, {"sex", "s3"}, True)
    assert fits["backward", 5].ssr > fits["best subset", 5].ssr
    says(f"$L$ = {fits['forward', 5].ssr:,.0f}", f"five have {fits['best subset', 5].ssr:,.0f}")

    seen = look(explorer)
    adjusted, cp, cv, aic, bic = figures(seen.status)[-5:]
    assert cp == aic
    says(f"BIC picks {bic} features, $C_p$ and AIC pick {cp}, and adjusted $R^2$ picks {adjusted}")
    says(f"Cross-validation picks {cv},")
    errors, full = seen.drawn["cv"].get_ydata(), ll.cross_validate(ll.least_squares, X, y, 10)
    assert np.ptp(errors[4:]) < 0.01 * errors[-1]
    assert errors[-1] == pytest.approx(full.mean())
    losses = np.array([fits["best subset", k].ssr for k in range(1, 11)])
    price = 2 * fits["forward", 10].scale
    assert_allclose(442 * seen.drawn["cp"].get_ydata(), losses + price * np.arange(2, 12))
    assert len(printed("lasso").splitlines()[0].partition("keeping")[2].split()) == 8
    says(
        f"eight features, with an error of {figures(printed('lasso'))[0]} against {errors[-1]:,.0f}"
    )


@slow
def test_cross_validation_searches_inside_each_fold(own, look):
    X, y, errors = own.X, own.progression, []
    for train, held in ll.k_folds(442, 10):
        subset = min(
            combinations(range(10), 4), key=lambda s: own.loss(own.design(X[train][:, s]), y[train])
        )
        fit = ll.least_squares(X[train][:, subset], y[train])
        errors.append(np.mean((fit.predict(X[held][:, subset]) - y[held]) ** 2))
    assert look(explore.subset_criteria()).drawn["cv"].get_ydata()[3] == pytest.approx(
        np.mean(errors)
    )


@slow
def test_selection_spoils_p_values(look, printed):
    explorer = explore.smallest_p_value()
    for n in (1, 20, 100):
        fooled, corrected = look(explorer, n=n).drawn["shares"].get_xydata()[:, 1] / 100
        assert fooled == pytest.approx(1 - 0.95**n, abs=0.025)
        assert corrected == pytest.approx(0.05, abs=0.012)
    says(f"{1 - 0.95**20:.0%} for 20 features, and {1 - 0.95**100:.1%} for 100")
    same, fresh = figures(printed("rows that chose them"))
    says(f"passes the test in {same} of")
    assert int(same[:-1]) > 35 and abs(int(fresh[:-1]) - 5) <= 2


def test_pencil_and_paper():
    fit = ols("y ~ x", pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, 3, 2, 4]})).fit()
    says(
        "$({:.1f}, {:.1f}, {:.1f}, {:.1f})$, so $L = {:.1f}$".format(*-fit.resid, fit.ssr),
        f"= {fit.scale:.1f} &&",
        f"= {fit.bse.x:.3f} &&",
        f"= {fit.tvalues.x:.2f} &&",
        f"t_{{95}} = {stats.t.ppf(0.975, 2):.2f}",
        "from {:.1f} to {:.1f}.".format(*fit.conf_int().loc["x"]),
        f"$R^2 = {fit.rsquared:.2f}$",
    )
    says(f"t_{{95}} = {stats.t.ppf(0.975, 20):.2f}", f"= {3**0.5:.2f}$", f"115/21 = {115 / 21:.2f}")
    for loss, parameters in [(100, 4), (115, 3)]:
        misfit, price = 24 * np.log(loss / 24), parameters * np.log(24)
        says(f"{misfit:.2f} + {price:.2f} = {misfit + price:.2f}")
        says(f"{loss} + {2 * parameters} · 5 = {loss + 10 * parameters}")
    assert round(1 / stats.f.sf(2, 1, 20)) == 6
    says("one time in six")


def test_the_exercises_solutions_agree_with_statsmodels():
    cars = table("auto")
    small, big = (ols(f"mpg ~ horsepower{s}", cars).fit() for s in ("", " + weight + year"))
    x, z, y = cars[["horsepower", "weight", "mpg"]].to_numpy().T

    def solve(name, *arguments):
        return EXERCISES[name].solution(*arguments)

    t = solve("t_for_a_claim", big.model.exog, y, np.array([0, 1, -2, 0]), 0.01)
    assert_allclose(t, big.t_test("horsepower - 2 * weight = 0.01").tvalue.item())
    ends = solve("one_feature_prediction", x, y, 98, stats.t.ppf(0.975, 390))
    assert_allclose(
        ends, small.get_prediction(pd.DataFrame({"horsepower": [98]})).conf_int(obs=True)[0]
    )
    F = solve("f_from_r_squared", small.rsquared, big.rsquared, 392, 3, 2)
    assert_allclose(F, big.compare_f_test(small)[0])
    assert_allclose(solve("slope_after_omitting", x, z, 2, 3), np.polyfit(x, 2 * x + 3 * z, 1)[0])
