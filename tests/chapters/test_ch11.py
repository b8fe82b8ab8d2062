"""What chapter 11 says, against scipy, statsmodels, scikit-learn and published fits."""

import numpy as np
import pytest
from claims import Prose
from numpy.testing import assert_allclose
from scipy import integrate, optimize, special, stats

from linreg_lessons import datasets, explore
from linreg_lessons.chapters.catalogue import EXERCISES
from linreg_lessons.drawing.canvas import Canvas

NAME = "11_likelihood_and_priors"
PROSE = Prose(NAME)
says = PROSE.says
HOUSES = datasets.load("hprice1")
A, Y = np.c_[np.ones(88), (HOUSES["sqrft"] - 2000) / 1000], HOUSES["price"] - 300
slow = pytest.mark.slow


def printed(solved):
    return "".join(cell.printed for cell in solved(NAME).cells)


def conditioned(m, s, rows):
    """The mean and spread of rows @ θ, by conditioning the joint Gaussian of θ and m targets."""
    gain = s**2 * A[:m].T @ np.linalg.inv(s**2 * A[:m] @ A[:m].T + 64**2 * np.eye(m))
    cov = s**2 * (np.eye(2) - gain @ A[:m])
    return rows @ gain @ Y[:m], np.sqrt(np.diag(rows @ cov @ rows.T))


def test_the_bells(look):
    table, explorer = datasets.load("house_table"), explore.noise_bells()
    x, y = table["size"] - table["size"].mean(), table["price"] - table["price"].mean()
    ell = {}
    for tau in (100, 34, 10):
        by_slope = {w: stats.norm.logpdf(y, w * x, tau).sum() for w in explorer.sliders["w"].stops}
        best = max(by_slope, key=by_slope.get)
        ell[tau] = by_slope[best]
        says("The slope # wins", best)
        assert f"ℓ = −{-ell[tau]:.1f}." in look(explorer, tau=tau).status
    says(r"$\ell$ is #. At", ell[100])
    says("peaks at #.", ell[34])
    says("drops to #.", ell[10])
    assert np.sum(np.abs(y - 0.24 * x) > 2.5 * 10) == 3
    assert "three houses lie far out" in PROSE.text
    says("At # it peaks", stats.norm.fit(y - 0.24 * x)[1])
    says("About #% of its area", 100 * (stats.norm.cdf(2) - stats.norm.cdf(-2)))
    says("probability of about #%", 100 * (stats.norm.cdf(2) - stats.norm.cdf(-2)))


def test_only_the_mode_is_sparse():
    picture = explore.mode_and_mean()
    mode, mean = Canvas(picture.scene, picture.size, 0.5).figure.axes[1].lines

    def minus_log(w, estimate):
        return (w - estimate) ** 2 / 2 + abs(w)

    def moment(power):
        return integrate.quad(lambda w: w**power * np.exp(-minus_log(w, 0.5)), -9, 9, points=[0])[0]

    says("balance point, is #", moment(1) / moment(0))
    assert_allclose(np.interp(0.5, *mean.get_data()), moment(1) / moment(0), atol=1e-4)
    assert (np.diff(mean.get_ydata()) > 0).all()
    for estimate, drawn in mode.get_xydata()[::10]:
        assert_allclose(drawn, optimize.minimize_scalar(minus_log, args=estimate).x, atol=1e-5)


def test_the_houses_arrive(look):
    explorer, found = explore.houses_arrive(), {}
    for m, s in [(0, 100), (1, 100), (88, 100), (10, 20), (88, 20)]:
        mean, spread = conditioned(m, s, np.eye(2))
        found[m, s] = mean[1].round() + 0, spread[1]
        seen = look(explorer, m=m, s=s)
        assert "w = {:.0f} ± {:.0f}".format(*found[m, s]) in seen.status
        reach = np.nanmax(seen.drawn["posterior"].get_xydata(), axis=0)
        assert_allclose(reach, mean + 2 * spread, rtol=0.01, atol=0.1)
    slope, intercept = np.polyfit(A[:, 1], Y, 1)
    says(r"adds $# \pm #$ thousand", *found[88, 100])
    says("Its slope is #, and least squares gives #", found[88, 100][0], slope)
    says("the slope is # after 10 houses", found[10, 20][0])
    says(r"$# \pm #$ after 88", *found[88, 20])
    says("the slope is #, where least squares says #", found[88, 20][0], slope)
    says(r"We take $\tau = #$, as estimated", np.std(Y - A @ [intercept, slope], ddof=2))
    says("return to the # houses", len(Y))


def test_the_bands_and_the_evidence(look):
    explorer, row = explore.predictive_band(), np.array([[1, 1.5]])
    for s, text in [(10, "puts the line at"), (1000, "it says")]:
        (mean,), (spread,) = conditioned(5, s, row)
        says(text + r" $# \pm #$", 300 + mean, 2 * spread)
        assert f"line is at {300 + mean:.0f} ± {2 * spread:.0f}," in look(explorer, s=s).status
    (spread,) = conditioned(88, 100, row)[1]
    whole = np.hypot(spread, 64)
    says(r"shrunk to $\pm #$, but a new house's is $\pm #$", 2 * spread, 2 * whole)
    says("nearly all of the # is the noise of #", whole, 64)
    says(r"below $2\tau = #$", 2 * 64)
    assert f"± {2 * whole:.0f} (two" in look(explorer, m=88).status
    for m in (5, 88):
        widths, drawn = look(explorer, m=m).drawn["evidence"].get_data()
        covs = [s**2 * A[:m] @ A[:m].T + 64**2 * np.eye(m) for s in widths]
        logs = np.array([stats.multivariate_normal.logpdf(Y[:m], cov=cov) for cov in covs])
        assert_allclose(drawn, np.exp(logs - logs.max()), atol=1e-8)
        assert (np.interp(10, widths, drawn) > 0.5) == (m == 5)
    says("it peaks near $s = #$", widths[logs.argmax()])


@slow
def test_the_boundary_settles_unless_the_classes_are_separable_and_unpenalised(look):
    from sklearn.linear_model import LogisticRegression

    explorer, ends = explore.logistic_boundary(), {}
    for gap in explorer.sliders["gap"].stops:
        for lam in explorer.sliders["lam"].stops:
            drawn = look(explorer, gap=gap, lam=lam, steps=15).drawn
            X = np.vstack([drawn[f"class {k}"].get_xydata() for k in (0, 1)])
            y, lengths = np.repeat([0, 1], 15), drawn["length"].get_ydata()
            ends[gap, lam] = lengths
            if gap > 0 and lam == 0:
                assert np.diff(lengths)[-5:].min() > 0.9
                continue
            peer = LogisticRegression(C=1 / (lam or 1e-12), tol=1e-10, solver="newton-cholesky")
            assert_allclose(lengths[-1], np.linalg.norm(peer.fit(X, y).coef_), rtol=1e-5)
    says("by about # at every step, and is #", np.diff(ends[1, 0])[-1], ends[1, 0][-1])
    settled, steps = PROSE.numbers("settles at # within # steps")
    assert_allclose(ends[-1, 0][int(steps) :], settled, atol=0.05)
    says(r"at # for $\lambda = 0.1$, and at # for", ends[1, 0.1][-1], ends[1, 1][-1])


def test_pencil_and_paper():
    belief = np.zeros(1), np.eye(1)
    for x, y in [(1, 2), (2, 5)]:
        belief = EXERCISES["posterior_update"].solution(*belief, np.array([x]), y, 1)
        precision = 1 / belief[1][0, 0]
        row = PROSE.numbers(f"| ({x}, {y}) | # + # = # | # + # = # | # | 1/# |")
        assert_allclose([row[0] + row[1], row[2], row[7]], precision)
        assert_allclose([row[3] + row[4], row[5], row[6] * precision], precision * belief[0][0])
    ones, y, b = np.ones((4, 1)), np.array([1, 1, 1, 0]), np.zeros(1)
    says("= 12/6 = #$ as well", belief[0][0])
    says("$12/5 = #$", np.linalg.lstsq([[1], [2]], [2, 5], rcond=None)[0][0])
    says("which is #, #, # and #.", *(y - 0.5) / 0.25)
    says("goes to $b = #$", EXERCISES["penalised_logistic_step"].solution(ones, y, b, 0)[0])
    best = optimize.minimize_scalar(
        lambda b: -stats.bernoulli.logpmf(y, 1 / (1 + np.exp(-b))).sum()
    )
    says(r"\log 3 = #", best.x)


@slow
def test_the_cells_agree_with_their_libraries(solved):
    output, names = printed(solved), solved(NAME).names
    assert "False" not in output
    assert output.count(f"{names.ols.llf:.3f}") == 3
    assert_allclose(
        names.gaussian_log_likelihood(A, Y, [0, 99], 7), stats.norm.logpdf(Y, 99 * A[:, 1], 7).sum()
    )
    (variance,) = PROSE.numbers(r"noise with $\tau^2 = #$")
    assert_allclose(names.losses.mean() / 4, variance / 2, rtol=0.01)
    slopes = [line.split() for line in output.splitlines() if ": likelihood" in line]
    assert [words[2] for words in slopes] == [words[4] for words in slopes]
    says("#, # or # centimes", *[100 * float(words[2]) for words in slopes])
    means, spreads = names.predictive_spread(np.array([names.a]), names.theta_bar, names.S, 64)
    assert_allclose(
        [names.draws.mean(), names.draws.std()], [300 + means[0], spreads[0]], rtol=0.01
    )


@slow
def test_the_evidence_picks_the_penalty_that_scikit_learn_does(solved):
    from sklearn.linear_model import BayesianRidge

    names = solved(NAME).names
    peer = BayesianRidge().fit(names.Z, names.progression)
    s = max(range(10, 20), key=lambda s: names.log_evidence(names.Z, names.progression, 54, s))
    assert_allclose([54, s], [peer.alpha_**-0.5, peer.lambda_**-0.5], rtol=0.03)
    says(r"picks $s = #$, which is $\lambda \approx #$", s, 2 * 54**2 / s**2)


@slow
def test_the_cards(solved):
    names = solved(NAME).names
    (b, w), failed = names.theta_cards, names.failed == 1
    # An Introduction to Statistical Learning, table 4.1, where the balance is in dollars.
    assert_allclose([b, w / 1000], [-10.6513, 0.0055], atol=5e-5)
    assert_allclose(np.sqrt(np.linalg.inv(names.G)[0, 0]), 0.3612, atol=5e-5)
    low, high = stats.logistic.cdf([b + w, b + 2 * w])
    half, fifth = names.chances > 0.5, names.chances > 0.2
    assert names.line.max() < 0.5
    assert np.sum(fifth != failed) > np.sum(half != failed)
    says("are # simulated customers", len(failed))
    says("gives # customers", np.sum(names.line < 0))
    says("gave # negative probabilities", np.sum(names.line < 0))
    says("none of the # who", failed.sum())
    says("predicting 3 for a sample of class 1 costs #,", (3 - 1) ** 2)
    says("e^{#} = #$", w / 10, np.exp(w / 10))
    says("$-# + # = -#$, a probability of #%", -b, w, -b - w, 100 * low)
    says("At 2,000 dollars it is #%", 100 * high)
    says("An empty card has a chance of #%", 100 * stats.logistic.cdf(b))
    says("makes # errors, against #", np.sum(half != failed), failed.sum())
    says("catches # of the failures instead of #", np.sum(fifth & failed), np.sum(half & failed))
    says("a balance of # dollars", 1000 * names.feature_for_chance(b, w, 0.5))


@slow
def test_the_bikes(solved):
    import statsmodels.api as sm

    names = solved(NAME).names
    peer = sm.GLM(names.counts, names.A_bikes, family=sm.families.Poisson())
    plain, quasi = peer.fit(), peer.fit(scale="X2")
    assert_allclose(names.theta_bikes, plain.params, atol=1e-6)
    ours = names.count_dispersion(names.A_bikes, names.counts, names.theta_bikes)
    assert_allclose(ours, quasi.scale)
    says("multiply the rentals by #", np.exp(plain.params[1]))
    says("Here it is #,", quasi.scale)
    says("it is # times as large", quasi.scale)
    says("dispersion, here #", quasi.bse[1] / plain.bse[1])
    early = (names.bikes["hour"] == 4) & (names.bikes["month"] == "Jan")
    line = sm.OLS(names.counts, names.A_bikes).fit().predict()
    says(
        "expects # bikes on average, where least squares said #. The real average was #.",
        *[values[early].mean() for values in (plain.predict(), line, names.counts)],
    )


def test_the_softmax_loss_has_a_residual_for_its_gradient():
    z, y = np.array([0.5, -1, 2]), np.array([0, 1, 0])
    gradient = optimize.approx_fprime(z, lambda z: special.logsumexp(z) - y @ z)
    assert_allclose(special.logsumexp(z) - y @ z, -np.log(special.softmax(z)[1]))
    assert_allclose(gradient, special.softmax(z) - y, atol=1e-6)
