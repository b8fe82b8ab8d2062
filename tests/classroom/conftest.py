import itertools

import pytest


@pytest.fixture(autouse=True)
def draw(monkeypatch):
    """`assign` draws the same seeds in every run; after draw(seeds), it draws those."""

    def draw(seeds):
        seeds = iter(seeds)
        monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds) - 1000)

    draw(itertools.count(1000))
    return draw
