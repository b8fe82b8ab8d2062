"""After Run All, any cell of any chapter can be run again, and says what it said before."""

import re
from collections import defaultdict

import pytest

from tools import cells, chapters


class Watched(dict):
    """A kernel's names, with a record of which cells set each, and which rely on another's."""

    def __init__(self):
        self.cell, self.set_by, self.borrowed = None, defaultdict(list), set()

    def __setitem__(self, name, value):
        if name not in self or self.get(name) is not value:  # a second import changes nothing
            self.set_by[name].append(self.cell)
        super().__setitem__(name, value)

    def __getitem__(self, name):
        if name in self.set_by and self.set_by[name][-1] != self.cell:
            self.borrowed.add(name)
        return super().__getitem__(name)


def output(code, scope):
    (ran,) = cells.run([code], scope)
    return re.sub(r" at 0x\w+", "", f"{ran.printed}{ran.value!r}")


def faults(codes):
    scope, first = Watched(), []
    for scope.cell, code in enumerate(codes):
        first.append(output(code, scope))
    found = [
        f"`{name}` is read in one cell and set in several: "
        + " | ".join(codes[cell].splitlines()[0] for cell in sorted(set(scope.set_by[name])))
        for name in sorted(scope.borrowed)
        if len(set(scope.set_by[name])) > 1
    ]
    # With one meaning to a name, what is left is change in place, such as a shared generator's.
    return found or [
        f"Another output on a second run:\n{code}"
        for code, before in reversed([*zip(codes, first, strict=True)])
        if output(code, scope) != before
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", chapters.names())
def test_every_cell_can_be_run_again(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = faults(chapters.code(name))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("codes", "words"),
    [
        (["y = 1", "print(y)", "y = 2"], "`y`"),
        (["y = 1", "y = 2", "print(y)"], "`y`"),
        (["y = 1", "y = y + 1"], "`y`"),
        (["y = 1\ndef f(): return y", "f()", "for y in [2]: pass"], "`y`"),
        (["rows = [1]", "rows.append(2)\nrows"], "second run"),
    ],
)
def test_each_kind_of_fault_is_found(codes, words):
    assert words in faults(codes)[0]


def test_a_name_that_stays_in_its_cell_may_be_used_again():
    assert not faults(["import re\nk = 1\nk", "import re\nk = 2\nk", "re.escape('a')"])


@pytest.mark.parametrize("name", chapters.names())
def test_the_first_cell_is_plain_imports(name):
    assert re.fullmatch(r"((import|from) .*\n+)+", chapters.code(name)[0] + "\n")
