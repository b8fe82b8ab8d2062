"""The verdicts, on answers written as a learner would write them."""

import numpy as np
import pytest

import linreg_lessons as ll
from linreg_lessons.chapters import catalogue
from linreg_lessons.checker import markup, running
from linreg_lessons.exercises import check, hint, quiz


def test_any_correct_method_passes_even_one_that_changes_its_input():
    def with_loops(A, y, theta, alpha):
        residuals = [sum(row * theta) - target for row, target in zip(A, y, strict=True)]
        for row, residual in zip(A, residuals, strict=True):
            theta -= 2 * alpha * residual * row
        A[:] = 0
        return list(theta)

    assert check("descent_step", with_loops).kind == "right"


def test_an_error_quotes_the_learners_line_not_numpys():
    def broken(A, y, theta, alpha):
        return np.linalg.solve(A, y)

    verdict = check("descent_step", broken)
    assert verdict.kind == "error"
    assert "LinAlgError" in verdict.message
    assert "`return np.linalg.solve(A, y)`" in verdict.message


def test_an_earlier_exercise_left_blank_is_named():
    def descent_step(A, y, theta, alpha):
        raise NotImplementedError

    def descent_path(A, y, start, alpha, steps):
        return [descent_step(A, y, start, alpha)]

    assert check("descent_step", descent_step).kind == "not attempted"
    assert "calls `descent_step`, which is still" in check("descent_path", descent_path).message


def test_a_wrong_answer_is_shown_beside_the_right_one_on_a_small_input():
    verdict = check("descent_step", lambda A, y, theta, alpha: theta)
    assert verdict.kind == "wrong"
    # By hand: the residuals are (0, 0, 1), so the gradient is (2, 6), and α is 0.05.
    for part in ["y = [1, 2, 2]", "returned `[0, 1]`", "right answer is `[-0.1, 0.7]`"]:
        assert part in verdict.message


@pytest.mark.parametrize(
    ("name", "answer", "kind", "words"),
    [
        ("descent_step", lambda A, y, t, a: t[:, None], "wrong shape", "(2, 1)"),
        ("descent_step", lambda A, y, t, a: "text", "wrong shape", "not made of numbers"),
        ("descent_step", lambda A, y, t, a: None, "error", "`return` missing"),
        ("descent_step", lambda A, y, t, a: t / 0, "wrong", "dividing by zero"),
        ("descent_step", lambda A, y: y, "error", "`def` line"),
        ("descent_step", lambda A, y, t, a: t ^ 2, "error", "`x**2`"),
        ("descent_step", lambda A, y, t, a: a ^ 2, "error", "`x**2`"),
        ("descent_step", lambda A, y, t, a: A @ y, "error", "`.T` missing"),
        ("descent_step", lambda A, y, t, a: A * y, "error", "entry by entry"),
        ("descent_step", lambda A, y, t, a: max(t, 0), "error", "np.maximum"),
        ("descent_step", lambda A, y, t, a: a(t - 1), "error", "Multiply with"),
        ("descent_step", lambda A, y, t, a: (t,), "wrong shape", "a tuple that holds an array"),
        ("descent_step", lambda A, y, t, a: ll.least_squares(A, y), "wrong shape", "`.coef`"),
        ("descent_step", np.zeros(2), "error", "no brackets"),
        ("descent_step", lambda A, y, t, a: t - a * A.T @ (A @ t - y), "mistake", "factor of 2"),
        ("original_units", lambda b, w, mean, std: b, "wrong shape", "2 values"),
        ("original_units", lambda b, w, mean, std: [b - w / std @ mean, w / std], "right", "all"),
    ],
)
def test_verdicts(name, answer, kind, words):
    verdict = check(name, answer)
    assert verdict.kind == kind
    assert words in verdict.message


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr(running, "PATIENCE", 0.05)

    def endless(A):
        while A.size:
            A = A + 0

    assert "never end" in check("rate_limit", endless).message


def test_the_learners_text_stays_text():
    def shouting(A):
        raise ValueError("<script>x</script>")

    assert "&lt;script&gt;" in check("rate_limit", shouting)._repr_html_()


@pytest.mark.parametrize("call", [hint, lambda name: check(name, print)])
def test_a_misspelt_name_gets_a_suggestion(call):
    with pytest.raises(ValueError, match="Did you mean 'rate_limit'"):
        call("ratelimit")


def test_a_question_keeps_its_answer_folded():
    assert "Right" not in repr(quiz("flat_loss"))
    assert " open" not in quiz("flat_loss")._repr_html_()


def test_the_place_of_the_right_choice_tells_nothing():
    firsts = [
        repr(markup.asked(question)).splitlines().count(f"A. {question.right[0]}")
        for question in catalogue.QUESTIONS.values()
    ]
    assert 0.1 < np.mean(firsts) < 0.5


def test_the_course_has_enough_of_each():
    assert len(catalogue.EXERCISES) >= 30
    assert len(catalogue.QUESTIONS) >= 35
    assert all(len(catalogue.EXERCISES_OF[number]) >= 4 for number in range(1, 8))
