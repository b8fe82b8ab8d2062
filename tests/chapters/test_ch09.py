"""Chapter 9's numbers, read from its text, against publications, statsmodels and theory."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from claims import Prose
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.formula.api import ols

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.chapters.catalogue import EXERCISES
from linreg_lessons.drawing.canvas import Canvas

NAME = "09_tests_and_intervals"
says = Prose(NAME).says
FEATURES = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
slow = pytest.mark.slow


def figures(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d+(?:[.,]\d+)*", text)]


def artists(picture):
    figure = Canvas(picture.scene, picture.size, density=0.5).figure
    return {artist.get_gid(): artist for artist in figure.findobj()}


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
    says("whole model has $F = #$", own.f_test(A[:, :1], A, own.sales)[0])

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
    ends = [23.97, 24.96, 14.81, 34.12]  # ISL, exercise 3.8
    assert figures(printed("one new car")) == 2 * ends
    says("between # and # miles per gallon, but one car may do anything from # to #", *ends)
    says("the mean is # to # miles per gallon, and one car is # to #", *ends)
    f, t_squared, ours, theirs = figures(printed("dropping us"))[-4:]
    assert (f, ours) == (t_squared, theirs)


def test_the_bedroom():
    fit = ols("price ~ sqrft + bdrms", table("hprice1")).fit()
    (_, size, (low, high)), p = fit.conf_int().to_numpy(), fit.pvalues.bdrms
    for template in ("added # thousand", "adds # thousand", "our # be luck"):
        says(template, fit.params.bdrms)
    says("# houses", fit.nobs)
    for template in ("In #% of them the bedroom", "the #% of the opening", "got its #%"):
        says(template, 100 * p)
    says("Nor is # the chance", p)
    says("t = #, p = #, and the interval runs from # to #", fit.tvalues.bdrms, p, low, high)
    says("$p$ rounds to #", fit.pvalues.sqrft)
    says("$t = #$ and $p = #$", fit.tvalues.bdrms, p)
    says("from # to # thousand", low, high)
    says("between # and # dollars", *1000 * size)


def test_the_opening_picture_counts_that_p_value():
    drawn = artists(explore.bedrooms_by_chance())
    says("In #% of them the bedroom", figures(drawn["share"].get_text())[0])
    bars = drawn["share"].axes.patches
    says("invented # markets", round(sum(bar.get_height() for bar in bars), -1))


def test_the_two_bells():
    drawn, tails = artists(explore.student_bell()), 200 * stats.t.sf(1.96, 4)
    for name, bell in [("student", stats.t(4)), ("gaussian", stats.norm)]:
        t, height = drawn[name].get_data()
        assert_allclose(height, bell.pdf(t))
    assert figures(drawn["share"].get_text()) == [1.96, round(tails)]
    says("is #% of Student's bell, and only #% of", tails, 200 * stats.norm.sf(1.96))
    says("beyond 1.96 in #% of", tails)
    for template in ("within # standard", "toward # as", "tends to #", "Gaussian's multiplier, #"):
        says(template, stats.norm.ppf(0.975))
    for template in ("It is # for $\\nu = 4$", "multiplier is # at ν = 4"):
        says(template, stats.t.ppf(0.975, 4))


@slow
def test_the_small_studies_follow_the_theory(own, printed):
    assert stats.kstest(own.ts, stats.t(4).cdf).statistic < 0.005
    assert stats.kstest(own.losses / 9, stats.chi2(4).cdf).statistic < 0.005
    assert abs(np.corrcoef(own.losses, (own.slopes - 2) ** 2)[0, 1]) < 0.01
    unbiased, biased = figures(printed("average L/ν"))[:2]
    assert (unbiased, biased) == (9, 6)  # τ², and τ²·4/6
    says("averages #, which is $\\tau^2$, and $L/m$ only #", unbiased, biased)
    says("# small studies", len(own.targets))
    says("at $x = #$, where the true mean is #", 7, 1 + 2 * 7)
    says("Let #% of them", 100 * own.no_effect.mean())
    low, high = own.losses / stats.chi2.ppf([[0.975], [0.025]], 4)
    says("df)` in #% of studies", 100 * np.mean((low <= 9) & (high >= 9)))

    alarms, power, false = figures(printed("with no effect"))
    says("promise of #% false alarms, and its power is #%. Yet #% of", alarms, power, false)
    exact = stats.ncf.sf(stats.f.ppf(0.95, 1, 4), 1, 4, 2**2 * 17.5 / 9)
    assert power / 100 == pytest.approx(exact, abs=0.015)
    assert false / 100 == pytest.approx(0.045 / (0.045 + 0.1 * exact), abs=0.015)
    assert figures(printed("is covered")) == [95, 95]
    assert figures(printed("p < 0.5 in")) == [0.05, 5, 0.5, 50]
    assert figures(printed("new loss"))[-1] == 2 * 2 * 9
    says("the gap is #, which", 2 * 2 * 9)


def test_the_hundred_intervals(look):
    explorer = explore.hundred_intervals()
    width = {m: figures(look(explorer, m=m).status)[-1] for m in (20, 80)}
    says("from # at 20 samples to # at 80", width[20], width[80])
    says("Student's multiplier, #", stats.t.ppf(0.975, 3))
    for template in ("only #% cover", "covers #% in the long run"):
        says(template, 100 - 200 * stats.t.sf(1.96, 3))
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
    says("#, so $\\nu = #$", fit.nobs, fit.df_resid)
    says("#% of the baseline", 100 * fit.rsquared)
    says("# cars", fit.nobs)
    says("# fewer mpg", -10 * fit.params.horsepower)
    says("$s_j$ | # |", fit.bse.horsepower)
    says("# standard errors below", -fit.tvalues.horsepower)
    says("interval | from # to #", *fit.conf_int().loc["horsepower"])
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
        truth = np.interp(grid, *drawn["truth"].get_data())
        assert m > 10 or np.any((truth < mean[:, 0]) | (truth > mean[:, 1]))
        reaches.append([np.ptp(band[grid == 5]) / 2 for band in (mean, new)])
    says("from ± # to ± #, and a new sample from ± # to ± #", *np.transpose(reaches).ravel())


def test_dummies_interactions_and_the_flipped_sign():
    cars = table("auto").assign(d=lambda cars: 1 * (cars.origin == 1))
    fit = ols("mpg ~ horsepower * d", cars).fit()
    _, w1, w2, w3 = fit.params
    says("lose # mpg", -w1)
    says("lose # less", w3)
    says("product's $t = #$", fit.tvalues.iloc[3])
    says('read the # as "American cars do # mpg worse', w2, -w2)
    says("w₂ is #,", w2)
    says("At 100 horsepower it is #.", w2 + 100 * w3)
    says("is # horsepower per", ols("horsepower ~ acceleration", cars).fit().params.iloc[1])
    models = ["mpg ~ acceleration", "mpg ~ acceleration + horsepower"]
    models += ["weight ~ acceleration + horsepower"]  # the sluggish ones are heavier
    alone, beside, heavier = (ols(model, cars).fit().tvalues.acceleration for model in models)
    assert alone > 5 and beside < -5 and heavier > 5

    small, big = (ols(f"sales ~ price{s}", table("carseats")).fit() for s in ("", " + shelveloc"))
    says("sells # thousand", big.params["shelveloc[T.Medium]"])
    says("shelf # thousand", big.params["shelveloc[T.Good]"])
    says("# simulated stores", big.nobs)
    says("factor has $F = #$", big.compare_f_test(small)[0])


def test_useless_apart_and_useful_together():
    fit = ols("progression ~ " + "+".join(FEATURES), table("diabetes")).fit()
    assert min(fit.pvalues.s1, fit.pvalues.s3) > 0.05
    says("of # patients", fit.nobs)
    says("ln m is about #", np.log(fit.nobs))
    says("the pair has $p = #$", fit.f_test("s1 = 0, s3 = 0").pvalue)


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
    says("$L$ = #", fits["forward", 5].ssr)
    says("five have #", fits["best subset", 5].ssr)

    seen = look(explorer)
    adjusted, cp, cv, aic, bic = figures(seen.status)[-5:]
    assert cp == aic
    says(
        "BIC picks # features, $C_p$ and AIC pick #, and adjusted $R^2$ picks #", bic, cp, adjusted
    )
    says("Cross-validation picks #,", cv)
    errors, full = seen.drawn["cv"].get_ydata(), ll.cross_validate(ll.least_squares, X, y, 10)
    assert np.ptp(errors[4:]) < 0.01 * errors[-1]
    assert errors[-1] == pytest.approx(full.mean())
    losses = np.array([fits["best subset", k].ssr for k in range(1, 11)])
    price = 2 * fits["forward", 10].scale
    assert_allclose(442 * seen.drawn["cp"].get_ydata(), losses + price * np.arange(2, 12))
    assert len(printed("lasso").splitlines()[0].partition("keeping")[2].split()) == 8
    says("eight features, with an error of # against #", figures(printed("lasso"))[0], errors[-1])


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
def test_selection_spoils_p_values(own, look, printed):
    explorer = explore.smallest_p_value()
    for n in (1, 20, 100):
        fooled, corrected = look(explorer, n=n).drawn["shares"].get_xydata()[:, 1] / 100
        assert fooled == pytest.approx(1 - 0.95**n, abs=0.025)
        assert corrected == pytest.approx(0.05, abs=0.012)
    says("#% for 20 features, and #% for 100", 100 * (1 - 0.95**20), 100 * (1 - 0.95**100))
    same, fresh = figures(printed("rows that chose them"))
    says("pair, in # studies", len(own.p_values))
    says("passes the test in #% of", same)
    assert same > 35 and abs(fresh - 5) <= 2


def test_pencil_and_paper():
    fit = ols("y ~ x", pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, 3, 2, 4]})).fit()
    says("$(#, -#, #, -#)$, so $L = #$", *fit.resid * [-1, 1, -1, 1], fit.ssr)
    says("\\bar x = #$ we", np.mean([1, 2, 3, 4]))
    w, s, t95 = fit.params.x, fit.bse.x, stats.t.ppf(0.975, 2)
    says("best line is $# + #x$", *fit.params)
    says("$S = #$", fit.scale / s**2)
    says("#/2 = # &&", fit.ssr, fit.scale)
    says("{#/5} = # &&", fit.scale, s)
    says("t &= #/# = # && \\text{below } #", w, s, fit.tvalues.x, t95)
    says("2$, $t_{95} = #", t95)
    says("$# \\pm # \\cdot #$, from # to #.", w, t95, s, *fit.conf_int().loc["x"])
    says("$R^2 = #$", fit.rsquared)
    says("20$, $t_{95} = #", stats.t.ppf(0.975, 20))
    says("100/20 = #$, so $F = #/5 = #$", 100 / 20, 115 - 100, 15 / 5)
    says("\\sqrt 3 = #$", 3**0.5)
    says("100/20 = # | 115/21 = #", 100 / 20, 115 / 21)
    losses, sizes = np.array([100, 115]), np.array([4, 3])
    cp = np.c_[losses, 2 * sizes, losses + 2 * sizes * 5]
    says("| # + # · 5 = # | # + # · 5 = # |", *cp.ravel())
    misfit, price = 24 * np.log(losses / 24), sizes * np.log(24)
    says("BIC | # + # = # | # + # = # |", *np.c_[misfit, price, misfit + price].ravel())
    assert round(1 / stats.f.sf(2, 1, 20)) == 6
    says("one time in six")


def test_the_counts_of_subsets_and_the_price_of_bic():
    says("That is # for ten", 2**10)
    says("stricter once $m \\ge #$", np.ceil(np.e**2))


@slow
def test_claims_built_into_the_small_model(own):
    cars, y = own.cars, own.mpg
    x1, x2 = cars.horsepower.to_numpy(), cars.displacement.to_numpy()
    fit, A = ols("mpg ~ horsepower + displacement", cars).fit(), own.design(x1, x2)
    equal = own.f_test(own.design(x1 + x2), A, y)[0]
    assert_allclose(equal, fit.f_test("horsepower = displacement").fvalue)
    three = own.f_test(own.design(x2), A, y - 3 * x1)[0]
    assert_allclose(three, fit.f_test("horsepower = 3").fvalue)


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
