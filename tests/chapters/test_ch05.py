"""What chapter 5 says about its pictures, its data and other software."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, Lasso, Ridge

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.chapters import catalogue
from linreg_lessons.chapters.ch05 import simulations
from linreg_lessons.drawing.canvas import Canvas
from linreg_lessons.exercises import check

PATIENTS = datasets.load("diabetes")
NAMES = PATIENTS.columns[:10]
X, Y = PATIENTS.matrix(*NAMES), PATIENTS["progression"]
Z = (X - X.mean(axis=0)) / X.std(axis=0)


@cache
def explorer(name):
    return getattr(explore, name)()


def still(picture):
    figure = Canvas(picture.scene, picture.size, density=0.3).figure
    return {artist.get_gid(): artist for artist in figure.findobj(lambda a: a.get_gid())}


def paired_columns(pairs, correlation):
    """50 scaled rows. The columns of a pair have this correlation; all others have none."""
    raw = np.random.default_rng(1).normal(size=(50, 2 * pairs))
    basis = np.sqrt(50) * np.linalg.qr(raw - raw.mean(axis=0))[0]
    return basis @ np.kron(
        np.eye(pairs), np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
    )


def test_a_penalty_steadies_s1_and_gives_zeros():
    drawn = still(explore.unsteady_coefficients())
    free, shrunk = (drawn[name].get_ydata().reshape(30, 10) for name in ("least squares", "lasso"))
    assert free[:, 4].min() < -60 and free[:, 4].max() > 0
    assert shrunk[:, 4].std() < free[:, 4].std() / 4
    assert (shrunk == 0).mean() > 0.25


def test_the_best_subset_jumps_and_the_lasso_slides():
    drawn = still(explore.dropping_against_shrinking())
    score, s1 = drawn["keep the best four: s1"].get_data()
    jump = np.abs(np.diff(s1)).argmax()
    assert 45 < score[jump] < 55
    for k, expected in [(jump, "bmi bp s3 s5"), (jump + 1, "bmi bp s1 s5")]:
        y = np.r_[score[k], Y[1:]]
        losses = {
            s: np.linalg.lstsq(Z[:, s], y - y.mean(), rcond=None)[1][0]
            for s in combinations(range(10), 4)
        }
        assert [NAMES[j] for j in min(losses, key=losses.get)] == expected.split()
    assert s1[jump] == 0 and s1[jump + 1] < -9
    assert np.abs(np.diff(drawn["shrink (the lasso): s1"].get_ydata())).max() < 0.1


def test_the_weakest_direction_trades_s1_against_s2_s3_and_s5():
    weakest = np.linalg.svd(Z, full_matrices=False)[2][-1]
    weakest *= -np.sign(weakest[4])
    assert [NAMES[j] for j in np.flatnonzero(weakest > 0.2)] == ["s2", "s3", "s5"]
    assert np.abs(weakest).argmax() == 4
    assert abs(weakest[2]) < 0.02  # bmi


def test_what_rho_does_depends_on_the_targets_units():
    def in_points(rho, unit):
        model = ElasticNet(alpha=1e4 / unit / 884, l1_ratio=rho, tol=1e-12, max_iter=10**5)
        return unit * model.fit(Z, Y / unit).coef_

    lasso, ridge = in_points(1, 1), Ridge(alpha=1e4 / 2).fit(Z, Y).coef_
    assert_allclose(in_points(1, 100), lasso, atol=1e-6)
    for unit, kept, near, far in [(1, 9, ridge, lasso), (100, 6, lasso, ridge)]:
        w = in_points(0.5, unit)
        assert np.count_nonzero(w) == kept
        assert np.linalg.norm(w - near) < np.linalg.norm(w - far) / 4
    assert ((in_points(0.99, 1) == 0) == (lasso == 0)).all()


def geometry_settings():
    regions, rng = explorer("constraint_regions"), np.random.default_rng(0)
    yield from [{}, {"lam": 0}, {"lam": 6}, {"w1": 0, "w2": 0}, *regions.presets.values()]
    for _ in range(50):
        yield {name: s.stops[rng.integers(len(s.stops))] for name, s in regions.sliders.items()}


def test_the_ellipse_touches_each_region_at_the_solvers_solution(look):
    regions = explorer("constraint_regions")
    for settings in geometry_settings():
        drawn, at = look(regions, **settings).drawn, regions.start | settings
        star, gram = np.array([at["w1"], at["w2"]]), np.eye(2)
        gram[0, 1] = gram[1, 0] = at["correlation"]
        columns = np.linalg.cholesky(gram).T
        columns = np.r_[columns, -columns] / np.sqrt(2)
        for name, rho in [("ridge", 0), ("elastic net", at["rho"]), ("lasso", 1)]:
            w = drawn[name].get_xydata()
            solved = ll.elastic_net(columns, columns @ star, at["lam"], rho).coef
            assert_allclose(w[0], solved, atol=1e-9)
            ellipse = drawn[f"{name} ellipse"].get_xydata()[:-1]
            points = [w, ellipse, drawn[f"{name} region"].get_xy()]
            loss = [((p - star) @ gram * (p - star)).sum(axis=1) for p in points]
            spent = [(rho * np.abs(p) + (1 - rho) / 2 * p**2).sum(axis=1) for p in points]
            # The dot is on both curves, and neither curve enters the other.
            assert_allclose(loss[1], loss[0][0], atol=1e-9)
            assert_allclose(spent[2], spent[0][0], atol=1e-9)
            assert loss[2].min() >= loss[0][0] - 1e-9
            assert spent[1].min() >= spent[0][0] - 1e-9


def test_who_is_on_a_corner(look):
    for settings, corners in [
        ({"lam": 0.5}, []),
        ({"lam": 1.4}, []),
        ({"lam": 1.5}, ["Lasso"]),
        ({"lam": 4.4}, ["Lasso"]),
        ({"lam": 4.5}, []),
        ({"lam": 5.5}, ["Elastic net"]),
        ({"rho": 0.9}, ["Elastic net", "Lasso"]),
        ({"correlation": 0.9}, ["Lasso"]),
        *[({"w1": 1.5, "w2": 1.5, "lam": lam}, []) for lam in (0.5, 2, 4.4)],
    ]:
        parts = look(explorer("constraint_regions"), **settings).status.split(". ")
        assert [part.split(":")[0] for part in parts if "corner" in part] == corners, settings


def test_the_pencil_and_paper_answer(look):
    status = look(explorer("constraint_regions"), correlation=0).status
    assert "Ridge: w = (1.00, 0.25)" in status and "Lasso: w = (1.00, 0)" in status


def test_the_paths(look):
    paths = explorer("coefficient_paths")
    lassos = [(10, 1, 10), (1e3, 1, 7), (1e4, 1, 4), (42e3, 1, 0)]
    for lam, rho, kept in [*lassos, (1e4, 0.99, 4), (1e4, 0.5, 9)]:
        seen = look(paths, lam=lam, rho=rho)
        assert seen.status.startswith(f"{kept} of 10")
        theirs = ElasticNet(alpha=lam / 884, l1_ratio=rho, tol=1e-12, max_iter=10**5).fit(Z, Y)
        ours = [np.interp(lam, *seen.drawn[name].get_data()) for name in NAMES]
        assert_allclose(ours, theirs.coef_, atol=1e-6)
    drawn = look(paths).drawn
    s1, s3 = drawn["s1"].get_ydata(), drawn["s3"].get_ydata()
    assert s1.nonzero()[0].max() < s3.nonzero()[0].max()
    signs = np.sign(s3)
    assert [signs[0], *signs[1:][np.diff(signs) != 0]] == [1, 0, -1, 0]
    drawn = look(paths, rho=0).drawn
    ridge = np.array([drawn[name].get_ydata() for name in NAMES])
    assert ridge.all()
    assert (np.diff(np.linalg.norm(ridge, axis=0)) < 0).all()
    assert np.abs(ridge[6]).max() > 1.8 * abs(ridge[6, 0])


@pytest.mark.parametrize("correlation", [0, 0.7, 0.999])
def test_the_closed_form_for_pairs_is_the_elastic_net(correlation):
    columns, rng = paired_columns(3, correlation), np.random.default_rng(0)
    for _ in range(40):
        y = columns @ rng.normal(0, 0.5, 6) + rng.normal(size=50)
        lam, rho = 10 ** rng.uniform(-1, 2.5), rng.choice([0, 0.5, 0.95, 1])
        w = simulations._fit_pairs((2 * y @ columns).reshape(3, 2), correlation, lam, rho).ravel()
        solved = ll.elastic_net(columns, y, lam, rho).coef
        assert_allclose(w, solved, atol=1e-8)
        assert ((w == 0) == (solved == 0)).all()


def test_the_lasso_picks_a_twin_and_the_elastic_net_shares(look):
    columns, rng = paired_columns(1, 0.999), np.random.default_rng(5)
    targets = columns.sum(axis=1) + rng.normal(size=(200, 50))
    for name, rho in [("lasso", 1), ("elastic net", 0.5)]:
        fresh = np.array([ll.elastic_net(columns, y, 20, rho).coef for y in targets])
        for w in (fresh, look(explorer("near_duplicates")).drawn[name].get_xydata()):
            dropped, gap = (w == 0).mean(axis=0), np.abs(w[:, 0] - w[:, 1]).mean()
            if rho == 1:
                assert 0.7 < dropped.sum() < 0.9 and dropped.min() > 0.25
            else:
                assert not dropped.any() and gap < 0.07
    assert look(explorer("near_duplicates"), rho=0.95).drawn["elastic net"].get_xydata().all()
    assert look(explorer("near_duplicates"), correlation=0.5).drawn["lasso"].get_xydata().all()


def test_the_test_error_is_that_of_real_fits_to_fresh_data(look):
    columns, rng = paired_columns(10, 0.7), np.random.default_rng(7)
    for truth, rho, lam, lowest in [
        ("3 large", 1, 13, 1.19),
        ("3 large", 0, 13, 1.35),
        ("20 small", 1, 5.6, 1.33),
        ("20 small", 0, 42, 1.24),
    ]:
        seen = look(explorer("penalty_bias_variance"), truth=truth, rho=rho)
        assert f"lowest is {lowest}, at λ = {lam}." in seen.status
        assert seen.drawn["test error"].get_ydata()[0] == pytest.approx(1 + 21 / 50, abs=0.01)
        clean = columns @ simulations.TRUTHS[truth].ravel()
        fits = [ll.elastic_net(columns, y, lam, rho) for y in clean + rng.normal(size=(150, 50))]
        error = 1 + np.mean([(fit.predict(columns) - clean) ** 2 for fit in fits])
        assert error == pytest.approx(lowest, abs=0.03)


def test_what_the_lasso_trades_at_its_best_lambda(look):
    drawn = look(explorer("penalty_bias_variance")).drawn
    bias, variance = (np.interp([0.1, 13, 42], *drawn[n].get_data()) for n in ("bias²", "variance"))
    assert_allclose([*bias[:2], *variance[:2]], [0, 0.05, 0.42, 0.13], atol=0.005)
    assert bias[2] > 4 * variance[2]


@pytest.mark.parametrize("seed", range(5))
def test_on_the_patients_a_penalty_buys_a_shorter_list_and_no_clear_gain(seed):
    lams, errors = np.geomspace(1, 39921, 30), []
    for train, held_out in ll.k_folds(442, 5, seed):
        scaled = ll.Scaler.fit(X[train]).transform(X)
        path = ll.elastic_net_path(scaled[train], Y[train], 0.8 * lams, 1)
        predictions = path.intercepts + scaled[held_out] @ path.coefs.T
        errors.append(((predictions - Y[held_out, None]) ** 2).mean(axis=0))
    mean, margin = np.mean(errors, axis=0), np.std(errors, axis=0, ddof=1) / np.sqrt(5)
    assert mean[0] - mean.min() < margin[mean.argmin()] / 2
    cautious = lams[mean <= mean.min() + margin[mean.argmin()]].max()
    assert np.count_nonzero(ll.lasso(Z, Y, cautious).coef) <= 7


def test_the_validation_picture_marks_both_choices():
    errors = np.array([[5.0, 1, 2, 9], [5, 3, 3.8, 9]])  # the lowest mean is 2 ± 1
    drawn = still(explore.lambda_by_validation(np.array([1, 10, 100, 1000]), errors))
    assert [drawn[n].get_xdata()[0] for n in ("lowest", "within one\nstandard error")] == [10, 100]


@pytest.mark.parametrize("lam", [30, 1000, 20000])
def test_the_conversion_to_scikit_learn(lam):
    exact = {"alpha": lam / (2 * 442), "tol": 1e-12, "max_iter": 10**5}
    models = {0: Ridge(alpha=lam / 2), 1: Lasso(**exact), 0.3: ElasticNet(l1_ratio=0.3, **exact)}
    for rho, model in models.items():
        fit = ll.elastic_net(X, Y, lam, rho)
        assert_allclose(model.fit(X, Y).predict(X), fit.predict(X), atol=1e-5)


# From glmnet 5.0 in R, on the scaled patients, at the table's alpha and lambda for λ = 1000:
# coef(glmnet(Z, y, alpha = rho / k, lambda = k * 1000 / 884, standardize = FALSE, thresh = 1e-20))
GLMNET = {
    0: "1.46101 -3.55958 13.86755 9.18389 0.43631 -1.15251 -6.99342 5.49885 11.92952 5.26412",
    0.5: "0.69976 -5.25767 17.47733 11.05535 -0.02266 -2.11181 -8.03623 5.26893 14.89764 5.08580",
    1: "0 -9.08954 24.80412 13.96942 -4.56049 0 -10.54807 0 24.25389 2.44752",
}


@pytest.mark.parametrize("rho", GLMNET)
def test_the_conversion_to_glmnet(rho):
    theirs = np.array(GLMNET[rho].split(), dtype=float)
    assert_allclose(ll.elastic_net(Z, Y, 1000, rho).coef, theirs, atol=1e-5)


def test_the_staircase(look):
    picture = explore.your_coordinate_descent()
    for lam, arrival in [(3000, 9), (10000, 4), (17000, 0)]:
        drawn = look(picture, lam=lam).drawn
        sweeps, solution = drawn["reference"].get_xydata()[::2], drawn["solution"].get_xydata()
        assert np.isclose(sweeps, solution).all(axis=1).argmax() == arrival
        assert solution[0, 0] == sweeps[-1, 0] == 0
    assert look(picture).drawn["reference"].get_xdata()[1] > 60
    drawn = look(picture, lam=0).drawn
    assert drawn["reference"].get_xdata()[-1] - drawn["solution"].get_xdata()[0] > 2


def test_your_code_drives_the_picture(look):
    def seen(function):
        return look(explore.your_coordinate_descent(function))

    exercise = catalogue.EXERCISES["lasso_sweeps"]
    right = seen(exercise.solution)
    assert "lies on the reference" in right.status
    assert_allclose(right.drawn["yours"].get_xydata(), right.drawn["reference"].get_xydata()[::2])
    assert "leaves the reference at sweep 1" in seen(exercise.mistakes[0].function).status
    for function, word in [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: np.full((13, 2), np.nan), "NaN"),
    ]:
        broken = seen(function)
        assert word in broken.status
        assert broken.drawn["yours"].get_xydata().size == 0


@pytest.mark.parametrize(("first_entry", "verdict"), [(0, "✓ Right."), (1, "penalised the inter")])
def test_ridge_with_a_column_of_ones(first_entry, verdict):
    def ridge_fit(X, y, lam):
        A, penalty = np.c_[np.ones(len(y)), X], np.diag([first_entry] + [1] * X.shape[1])
        theta = np.linalg.solve(A.T @ A + lam / 2 * penalty, A.T @ y)
        return theta[0], theta[1:]

    assert verdict in repr(check("ridge_fit", ridge_fit))
