"""What chapter 4 says about its data and its pictures. numpy's polynomial fit is the reference."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.drawing.canvas import Canvas
from linreg_lessons.exercises import check

AUTO = datasets.load("auto").matrix("horsepower", "mpg")
LOT, VALUE = datasets.load("west_roxbury").matrix("lot_sqft", "total_value").T


def split(seed):
    """The test, validation and training cars. The chapter's seed is 0."""
    return np.split(AUTO[np.random.default_rng(seed).permutation(392)], [92, 192])


def squared_errors(training, rows, degree):
    return (Polynomial.fit(*training.T, degree)(rows[:, 0]) - rows[:, 1]) ** 2


def turn(x, y):
    return Polynomial.fit(x, y, 2).deriv().roots()[0]


def test_the_wild_curve_of_the_opening_picture():
    picture = explore.three_degrees()
    curve = Canvas(picture.scene, picture.size, density=0.5).figure.axes[2].lines[0]
    at_160, at_175 = np.interp([160, 175], *curve.get_data())
    assert at_175 > 2 * at_160 > 0


def test_the_errors_drawn_are_those_of_the_chapters_split(look):
    explorer = explore.polynomial_degree()
    for cars in (30, 200):
        _, validation, pool = split(0)
        drawn = look(explorer, cars=cars).drawn
        assert_allclose(drawn["cars"].get_xydata(), pool[:cars])
        for name, rows in [("training", pool[:cars]), ("validation", validation)]:
            expected = [squared_errors(pool[:cars], rows, d).mean() for d in range(16)]
            assert_allclose(drawn[name].get_ydata(), np.minimum(expected, 1e6), rtol=1e-5)


def test_training_error_never_rises_at_any_setting(look):
    explorer = explore.polynomial_degree()
    for cars in explorer.sliders["cars"].stops:
        assert np.diff(look(explorer, cars=cars).drawn["training"].get_ydata()).max() < 1e-9


def test_what_the_text_reads_off_the_degree_explorer(look):
    explorer = explore.polynomial_degree()
    assert "training error 8.0, validation error 17.9" in look(explorer).status
    assert "training error 4.3, validation error 1,580" in look(explorer, degree=6).status
    assert "validation error 14.1" in look(explorer, degree=6, cars=200).status
    few = look(explorer).drawn["validation"].get_ydata()
    assert few.min() == few[4] < few[2] < few[3]
    many = look(explorer, cars=200).drawn
    below = many["validation"].get_ydata() < many["training"].get_ydata()
    assert list(below) == [degree <= 12 for degree in range(16)]


def test_six_strong_cars_do_the_damage_at_degree_6():
    _, validation, pool = split(0)
    stronger = validation[:, 0] > pool[:30, 0].max()
    errors = squared_errors(pool[:30], validation, 6)
    assert stronger.sum() == 6
    assert errors[stronger].sum() > 0.98 * errors.sum()


def test_200_cars_tame_degree_6_by_covering_the_strong_engines():
    _, validation, pool = split(0)
    assert validation[:, 0].max() < pool[:, 0].max() == 230
    same_range = pool[pool[:, 0] <= pool[:30, 0].max()]
    assert squared_errors(same_range, validation, 6).mean() > 100


def test_the_cars_parabola_rises_past_163_horsepower():
    x, y = split(0)[2][:30].T
    assert round(turn(x, y)) == 163 < x.max()
    assert Polynomial.fit(x, y, 2).deriv()(x.max()) > 0


def test_overfitting_and_its_cure_by_more_data_hold_over_many_splits():
    errors = np.array(
        [
            [
                squared_errors(pool[:cars], validation, degree).mean()
                for cars, degree in [(30, 0), (30, 2), (30, 6), (30, 10), (200, 6)]
            ]
            for _, validation, pool in map(split, range(60))
        ]
    )
    constant, parabola, sixth, tenth, sixth_with_200 = errors.T
    assert (parabola < constant).all()
    assert np.mean(parabola < sixth) > 0.8
    assert np.mean(parabola < tenth) > 0.95
    assert np.mean(sixth_with_200 < sixth) > 0.9


@pytest.mark.parametrize("seed", range(10))
def test_cross_validation_gains_much_at_degree_2_and_little_after(seed):
    x, y = np.vstack(split(seed)[1:]).T
    line, parabola, *higher = (
        ll.cross_validate(lambda X, y, d=d: ll.fit_polynomial(X, y, d), x, y, seed=seed).mean()
        for d in (1, 2, 3, 5, 7)
    )
    assert parabola < 0.87 * line
    assert min(higher) > 0.94 * parabola


def test_the_exact_bias_and_variance_match_real_resampling(look):
    explorer = explore.resampled_fits()
    for degree in (1, 5, 14):
        drawn = look(explorer, degree=degree).drawn
        x, (grid, average) = np.linspace(0, 1, 20), drawn["average"].get_data()
        rng = np.random.default_rng(degree)
        targets = np.sin(7 * x)[:, None] + rng.normal(0, 0.3, (20, 10_000))
        fits = np.vander(2 * grid - 1, degree + 1) @ np.polyfit(2 * x - 1, targets, degree)
        new_targets = np.sin(7 * grid)[:, None] + rng.normal(0, 0.3, fits.shape)
        assert_allclose(average, fits.mean(axis=1), atol=0.08)
        assert_allclose(drawn["variance"].get_ydata()[degree], fits.var(axis=1).mean(), rtol=0.04)
        measured = np.mean((fits - new_targets) ** 2)
        assert_allclose(drawn["total"].get_ydata()[degree], measured, rtol=0.03)


def test_what_the_text_reads_off_the_resampled_fits(look):
    explorer = explore.resampled_fits()
    assert "bias² 0.329, variance 0.009" in look(explorer).status
    assert "bias² 0.000, variance 0.024" in look(explorer, degree=5).status
    assert "bias² 0.000, variance 0.240" in look(explorer, degree=14).status
    assert look(explorer).status.endswith("Best degree: 5.")
    assert look(explorer, noise=0.8).status.endswith("Best degree: 3.")
    grid, curves = look(explorer, degree=14).drawn["fits"].get_data()
    scatter = (curves - np.sin(7 * grid)) ** 2
    assert np.nansum(scatter[np.abs(grid - 0.5) > 0.4]) > 0.5 * np.nansum(scatter)


def test_the_house_tables_parabola_turns_at_708():
    size, price = [2014, 1416, 1534, 852], [460, 232, 315, 178]
    parabola = Polynomial.fit(size, price, 2)
    assert (round(turn(size, price)), round(parabola(0))) == (708, 258)
    assert parabola.deriv()(700) < 0 < parabola.deriv()(852)
    picture = explore.four_house_parabola()
    texts = Canvas(picture.scene, picture.size, density=0.5).figure.axes[0].texts
    assert "turn at 708 ft²" in [text.get_text() for text in texts]


def test_the_largest_lots_move_the_turn_but_never_remove_it(look):
    explorer, order = explore.extrapolating_prices(), np.argsort(LOT)
    turns = []
    for left_out in range(21):
        kept = order[: len(LOT) - left_out]
        turns += list(look(explorer, left_out=left_out).drawn["turn"].get_xdata())
        assert turns[left_out] == pytest.approx(turn(LOT[kept], VALUE[kept]))
    assert [round(turns[count]) for count in (0, 1, 5, 20)] == [32_752, 25_228, 23_651, 18_788]
    assert "beyond that: 5." in look(explorer).status
    assert VALUE.argmax() == LOT.argmax()


def test_degrees_agree_among_ordinary_lots_and_not_far_beyond(look):
    explorer, ordinary, curves = explore.extrapolating_prices(), np.linspace(3000, 15_000), []
    for degree, far, text in [(1, 1480, "1,480"), (2, 377, "377"), (3, 2110, "2,110")]:
        assert Polynomial.fit(LOT, VALUE, degree)(60_000) == pytest.approx(far, rel=0.005)
        assert f"predicts {text} thousand" in look(explorer, degree=degree).status
    assert "predicts −15,600 thousand" in look(explorer, degree=8).status
    for degree in (1, 2, 3, 8):
        x, drawn = look(explorer, degree=degree).drawn["fit"].get_data()
        assert_allclose(drawn, Polynomial.fit(LOT, VALUE, degree)(x), rtol=1e-6)
        curves.append(np.interp(ordinary, x, drawn))
    assert (np.ptp(curves, axis=0) < 0.1 * np.mean(curves, axis=0)).all()
    assert np.mean((LOT >= 3000) & (LOT <= 15_000)) > 0.9


@pytest.mark.parametrize("largest", [10_000, 15_000])
def test_ordinary_lots_alone_bend_the_parabola_down(largest):
    ordinary = np.flatnonzero(largest >= LOT)
    slope = Polynomial.fit(LOT[ordinary], VALUE[ordinary], 2).deriv()
    assert slope(0) > slope(largest) > 0


def test_a_parabola_turns_where_the_truth_only_rises():
    root = Polynomial.fit(np.sqrt(LOT), VALUE, 1)
    assert root.deriv()(0) > 0
    assert round(turn(LOT, root(np.sqrt(LOT))), -3) == 41_000 < LOT.max()


@pytest.mark.parametrize("seed", range(10))
def test_the_square_root_owes_its_lead_to_the_largest_lot_whatever_the_folds(seed):
    def root_over_parabola(lot, value):
        root, parabola = (
            ll.cross_validate(ll.least_squares, X, value, seed=seed).mean()
            for X in (np.sqrt(lot), np.c_[lot, lot**2])
        )
        return root / parabola

    assert 0.95 < root_over_parabola(LOT, VALUE) < 1
    assert root_over_parabola(np.delete(LOT, LOT.argmax()), np.delete(VALUE, LOT.argmax())) > 1


@pytest.mark.parametrize("seed", range(5))
def test_raw_powers_defeat_lstsq_and_not_fit_polynomial(seed):
    cars = np.vstack(split(seed)[1:])
    x, y = cars.T
    A, best = np.vander(x, 11), squared_errors(cars, cars, 10).mean()
    assert np.mean((A @ np.linalg.lstsq(A, y, rcond=None)[0] - y) ** 2) > 3 * best
    assert np.mean((ll.fit_polynomial(x, y, 10).predict(x) - y) ** 2) == pytest.approx(best)


def test_lstsq_keeps_5_of_11_combinations_of_raw_powers():
    x, y = np.vstack(split(0)[1:]).T
    assert np.linalg.lstsq(np.vander(x, 11, increasing=True), y, rcond=None)[2] == 5


def shuffled_again(x, y, degree, k):
    cars = np.c_[x, y]
    return [squared_errors(cars[a], cars[b], degree).mean() for a, b in ll.k_folds(len(y), k)]


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("k_fold_errors", shuffled_again, "shuffle the rows again"),
        ("parabola_turn", lambda theta: abs(Polynomial(theta).deriv().roots()[0]), "negative x"),
        ("parabola_turn", lambda theta: -0.5 * theta[0] / theta[2], "school formula"),
    ],
)
def test_slips_are_refused_and_named(name, answer, words):
    verdict = check(name, answer)
    assert verdict.kind == "mistake"
    assert words in verdict.message


def test_other_right_methods_pass_the_exercises():
    def folds(x, y, degree, k):
        size = len(y) // k
        for i in range(k):
            fit = np.polyfit(np.roll(x, -i * size)[size:], np.roll(y, -i * size)[size:], degree)
            yield np.mean((np.polyval(fit, x) - y)[i * size : (i + 1) * size] ** 2)

    def split_the_total(predictions, truth):
        variance = predictions.var(axis=0).mean()
        return [np.mean((predictions - truth) ** 2) - variance, variance]

    answers = {
        "power_columns": lambda x, d: np.vander(x, d + 1, increasing=True),
        "validation_error": lambda x, y, u, v, d: squared_errors(
            np.c_[x, y], np.c_[u, v], d
        ).mean(),
        "k_fold_errors": lambda *case: list(folds(*case)),
        "bias_and_variance_of_fits": split_the_total,
        "parabola_turn": lambda theta: Polynomial(theta).deriv().roots()[0],
        "chebyshev_columns": lambda t, d: np.cos(np.outer(np.arccos(t), np.arange(d + 1))),
    }
    for name, answer in answers.items():
        assert check(name, answer).kind == "right", name
