"""Each number in the prose of the audited chapters is read by a test. audit.py has the rules."""

import audit
import pytest
from claims import Prose


@pytest.mark.parametrize("chapter", audit.AUDITED)
def test_every_number_is_read(chapter):
    unread = [audit.in_context(number) for number, why in audit.audit(chapter) if why is None]
    assert not unread, "No test reads:\n" + "\n".join(unread)


@pytest.mark.parametrize(
    "text, claims",
    [
        ("In chapter 1 we fitted 88 houses, and in 1857 Engel (1857) did.", "88 1857"),
        ("# 9. Title\n1. Exercise 9.1, sections 3.3 to 3.5, has variance 1. So", "1"),
        ("**Time:** 90 minutes. HC3 and s1 give [0.066](05_ridge.ipynb), or ½.", "0.066 ½"),
        (r"$\lambda = 0.1$, $\lambda = 1$, $w_1 = 3$, $s = 1{,}000$", "0.1 1 3 1{,}000"),
        (r"$2\tau^2/(m - n - 1)$, $t_{95}$, $DA = 0$, $y > 0$, $\tfrac12 x$", ""),
        (r"$e^{0.55}$, $10^{-8}$, $0.5 + 0.8x$, $100w$, $(1, 2)$", "0.55 10 8 0.5 0.8 100 1 2"),
        (r"<summary>Answer</summary> $g = 4\mu^2 - 3$ </details> $4\mu$", "4 3"),
        ("Notes: 2τ² and λ/2, at ν = 4, with `sf(size, 4.5)`", "4 4.5"),
    ],
)
def test_what_counts_as_a_claim(text, claims):
    assert [number[0] for number, rule in audit.numbers_in(text) if not rule] == claims.split()


def test_only_a_written_template_whose_numbers_are_used_counts():
    source = """
def helper():
    says("in no test #", 1)
@pytest.mark.skip
def test_skipped():
    says("skipped #", 1)
def test_it():
    given("dropped #")
    a, b = given("half used # #")
    c = PROSE.given("used #")
    says(f"built {a} #", 1)
    says("checked #", c)
"""
    assert audit.templates_in(source) == {"test_it": {"used #", "checked #"}}


def test_a_digit_that_is_typed_into_a_template_is_not_read():
    prose = Prose("09_tests_and_intervals")
    prose.find("of 88 houses…added # thousand")
    assert "".join(prose.text[place] for place in sorted(prose.read)) == "15.2"
