"""What chapter 6 says, checked on the chapter's own code and on its pictures."""

import re
from collections import Counter
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.drawing.canvas import Canvas
from linreg_lessons.exercises import check
from tools import chapters

PATIENTS, MESSAGES = datasets.load("diabetes"), datasets.load("sotu")
NAMES = PATIENTS.columns[:10]
X, Y = PATIENTS.matrix(*NAMES), PATIENTS["progression"]


@pytest.fixture(scope="module")
def lesson():
    """The names that the chapter's own cells define."""
    marks = (
        "def select(",
        "class SelectThenFit",
        "def sense(",
        "messages =",
        "def bag(",
        "Counter",
    )
    names = {"np": np, "ll": ll, "datasets": datasets}
    for cell in chapters.source_cells("06_sparsity_at_work"):
        if cell.cell_type == "code" and any(mark in cell.source for mark in marks):
            exec(cell.source, names)
    return SimpleNamespace(**names)


def test_selection_outside_the_folds_flatters_and_selection_inside_does_not(lesson):
    recipe, errors = partial(lesson.SelectThenFit, ratio=0.5), []
    for seed in range(1, 21):
        rng = np.random.default_rng(seed)
        noise, target = rng.normal(size=(50, 1000)), rng.normal(size=50)
        model = recipe(noise, target)
        outside = ll.cross_validate(ll.least_squares, noise[:, model.kept], target).mean()
        inside = ll.cross_validate(recipe, noise, target).mean()
        # The exact expected error on a new row of independent standard normals.
        true = 1 + model.second.intercept**2 + model.second.coef @ model.second.coef
        errors.append([outside, inside, true])
    outside, inside, true = np.transpose(errors)
    assert (outside < 1).all() and (outside < inside).all()
    assert outside.mean() == pytest.approx(0.35, abs=0.07)
    assert true.mean() == pytest.approx(1.5, abs=0.15)
    assert inside.mean() == pytest.approx(true.mean(), abs=0.2)


def test_selection_rescues_the_quadratic_and_costs_the_linear_model_a_little(lesson):
    def error(ratio, degree, seed):
        recipe = partial(lesson.SelectThenFit, ratio=ratio, degree=degree)
        return ll.cross_validate(recipe, X, Y, seed=seed).mean()

    for seed in range(3):
        assert error(0.2, 2, seed) < error(0, 2, seed)
        assert 1 < error(0.2, 1, seed) / error(0, 1, seed) < 1.06


def test_the_stability_picture_shows_the_lessons_selector(lesson):
    picture = explore.selection_stability()
    marks = Canvas(picture.scene, picture.size, 0.5).figure.findobj(lambda a: a.get_gid())[0]
    halves, features = marks.get_data()
    rng = np.random.default_rng(0)
    rows = [rng.permutation(442)[:221] for _ in range(100)]
    lists = [list(lesson.select(X[half], Y[half], 0.2)) for half in rows]
    assert lists == [list(features[halves == run]) for run in range(1, 101)]
    kept = Counter(NAMES[j] for j in features)
    assert [kept[name] for name in ("bmi", "s5", "bp", "s3", "s6", "s4")] == [
        100,
        100,
        99,
        92,
        26,
        6,
    ]
    assert 62 <= lists.count(list(lesson.kept)) <= 71


def test_a_dropped_feature_is_not_useless():
    def r(a, b):
        return abs(np.corrcoef(PATIENTS[a], PATIENTS[b])[0, 1])

    assert r("s3", "progression") < r("s4", "progression") == pytest.approx(0.43, abs=0.005)
    assert min(r("s4", "s3"), r("s4", "s5")) > 0.6


def test_the_leak_picture_refuses_a_table_of_the_wrong_shape():
    with pytest.raises(ValueError, match="three errors"):
        explore.selection_leak([[0.3, 1.5]])


@pytest.mark.parametrize(
    ("k", "m", "low", "high"),
    [
        (5, 10, 0, 1),
        (5, 21, 6, 14),
        (5, 35, 19, 20),
        (20, 40, 0, 1),
        (20, 52, 6, 14),
        (20, 65, 19, 20),
    ],
)
def test_recovery_fails_below_the_curve_and_succeeds_above_it(lesson, k, m, low, high):
    wins = 0
    for seed in range(1, 21):
        signal, weights, y, w = lesson.sense(m, k, np.random.default_rng([seed, k, m]))
        assert np.ptp(weights @ w - y) < 1e-3 * np.ptp(y), "even a failure fits the measurements"
        error = np.linalg.norm(w - signal) / np.linalg.norm(signal)
        wins += error < 0.01
        if error > 0.01:
            assert np.count_nonzero(w) >= 0.9 * m, "a failure has almost m spikes"
    assert low <= wins <= high


def test_the_recovery_explorer_at_the_settings_that_the_text_names(look):
    explorer = explore.sparse_recovery()
    recovered = {(40, 5), (25, 5), (65, 20)}
    for m, k in [*recovered, (20, 5), (15, 5), (10, 5), (40, 20)]:
        seen = look(explorer, m=m, k=k)
        signal, estimate = np.zeros((2, 100))
        places, values = seen.drawn["signal"].get_data()
        signal[places] = values
        places, values = seen.drawn["estimate"].get_data()
        estimate[places[1::3]] = values[1::3]
        error = np.linalg.norm(estimate - signal) / np.linalg.norm(signal)
        assert np.count_nonzero(signal) == k
        assert (error < 0.01) == ((m, k) in recovered) == seen.status.startswith("Recovered")
        assert m > 15 or 0.8 < error < 1.2
        assert f"about m = { {5: 21, 20: 52}[k] }." in seen.status
    m, k = seen.drawn["even odds"].get_data()
    assert_allclose(np.interp([5, 20], k, m), [21, 52], atol=0.5)


def test_the_curve_passes_through_a_published_point(look):
    # Donoho and Tanner's transition: with m = n/2, recovery holds up to k = 0.385 m.
    m, k = look(explore.sparse_recovery()).drawn["even odds"].get_data()
    assert np.interp(50 + 1, m, k) / 50 == pytest.approx(0.385, abs=0.002)  # 1 for the intercept


def test_the_score_of_the_opening_quotation(lesson):
    (row,) = [i for i, text in enumerate(lesson.texts) if "Mr. Pendleton" in text]
    assert MESSAGES["year"][row] == 1844 and not lesson.held_out[row]
    fit = ll.lasso(lesson.X_train, lesson.y_train, 30)
    (word,) = np.flatnonzero(fit.coef * lesson.X_words[row])
    assert lesson.vocabulary[word] == "states"
    terms = [fit.intercept, fit.coef[word], fit.intercept + fit.coef[word]]
    assert_allclose(terms, [0.01, -0.31, -0.30], atol=0.005)


def words_and_accuracy(status):
    words, accuracy = re.search(r"keeps (\d+) of 2,654 words, and gets ([\d.]+)%", status).groups()
    return int(words), float(accuracy)


def test_the_word_explorer_shows_the_model_that_the_lesson_builds(lesson, look):
    years = MESSAGES["year"]
    assert not set(years[lesson.held_out]) & set(years[~lesson.held_out])
    assert lesson.X_train.sum(axis=0).min() == 3
    assert lesson.X_train.sum(axis=1).mean() == pytest.approx(26, abs=0.5)
    fit = ll.lasso(lesson.X_train, lesson.y_train, 30)
    seen = look(explore.words_kept(), lam=30)
    accuracy = 100 * np.mean(np.sign(fit.predict(lesson.X_test)) == lesson.y_test)
    assert words_and_accuracy(seen.status) == (np.count_nonzero(fit.coef), round(accuracy, 1))
    for side in ("19th century", "20th century"):
        bars = seen.drawn[side]
        columns = [lesson.column[tick.get_text()] for tick in bars.axes.get_yticklabels()]
        assert_allclose(bars.get_xdata()[1::3], fit.coef[columns])


def test_the_word_explorer_at_the_settings_that_the_text_names(lesson, look):
    explorer = explore.words_kept()
    for lam, words, accuracy in [(200, 0, 49), (100, 3, 60), (30, 40, 78), (10, 180, 82)]:
        shown = words_and_accuracy(look(explorer, lam=lam).status)
        assert shown == (words, pytest.approx(accuracy, abs=0.5))
    assert "first: world, states, subject. Ridge" in look(explorer, lam=100).status
    assert "philippine" in look(explorer, lam=2).status
    assert lesson.counts["philippine"] < 10
    seen = look(explorer, lam=3)
    words, peak = words_and_accuracy(seen.status)
    assert (round(words, -2), round(peak)) == (500, 85)
    lasso, ridge = seen.drawn["lasso"].get_ydata(), seen.drawn["ridge"].get_xydata()
    assert max(lasso) == pytest.approx(peak, abs=0.05)
    assert ridge[ridge[:, 1].argmax()] == pytest.approx([50, 88], abs=0.5)
    assert seen.drawn["baseline"].get_ydata()[0] == lasso[-1]


def test_ridge_keeps_its_lead_when_other_years_are_held_out(lesson):
    years, y = MESSAGES["year"], lesson.labels
    bags = [lesson.bag(text) for text in lesson.texts]
    column = {word: j for j, word in enumerate(sorted(set().union(*bags)))}
    table = np.zeros((len(bags), len(column)), dtype=bool)
    for row, bag in zip(table, bags, strict=True):
        row[[column[word] for word in bag]] = True
    for seed in range(3):
        test = np.isin(years, np.random.default_rng(seed).permutation(np.unique(years))[:56])
        words = table[:, table[~test].sum(axis=0) >= 3]
        path = ll.elastic_net_path(words[~test], y[~test], [30, 5], rho=1)
        lasso = (np.sign(path.coefs @ words[test].T + path.intercepts[:, None]) == y[test]).mean(1)
        ridge = np.mean(
            np.sign(ll.ridge(words[~test], y[~test], 50).predict(words[test])) == y[test]
        )
        assert ridge > lasso.max()
        assert lasso[0] > 0.65 and np.count_nonzero(path.coefs[0]) < 60


def test_another_right_method_passes_the_cross_validation_exercise():
    def pooled(X, y, folds, choose):
        predictions = np.zeros(len(y))
        for train, held_out in folds:
            A = np.c_[np.ones(len(y)), X[:, choose(X[train], y[train])]]
            predictions[held_out] = A[held_out] @ np.linalg.pinv(A[train]) @ y[train]
        return np.mean((predictions - y) ** 2)

    assert check("selection_inside_folds", pooled).kind == "right"


def test_a_second_model_that_sees_every_row_is_named_as_a_leak():
    def leaky(X, y, folds, choose):
        errors = []
        for train, held_out in folds:
            A = np.c_[np.ones(len(y)), X[:, choose(X[train], y[train])]]
            errors.append(np.mean((A @ np.linalg.pinv(A) @ y - y)[held_out] ** 2))
        return np.mean(errors)

    assert "least squares saw the held-out rows" in check("selection_inside_folds", leaky).message


def test_column_numbers_inside_a_tuple_are_named():
    def wrapped(counts, train, minimum):
        return np.nonzero(np.count_nonzero(counts[train], axis=0) >= minimum)

    assert "tuple" in check("training_vocabulary", wrapped).message
