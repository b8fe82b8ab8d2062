"""Programs and notebooks written against a release keep working.

Each release_N folder was written by record_release.py, in a checkout of that release.
"""

import json

import pytest
import record_release

from linreg_lessons import explore

POSITIONAL = "POSITIONAL_OR_KEYWORD"


def recorded(file):
    return [
        pytest.param(name, entry, id=f"{path.parent.name}/{name}")
        for path in sorted(record_release.HERE.glob(f"release_*/{file}"))
        for name, entry in json.loads(path.read_text(encoding="utf-8")).items()
    ]


@pytest.fixture(scope="module")
def surface():
    return record_release.surface()


@pytest.mark.parametrize(("name", "released"), recorded("surface.json"))
def test_every_released_call_still_means_the_same(surface, name, released):
    assert name in surface
    if released is None:
        return
    positional = [argument for argument in released if argument[1] == POSITIONAL]
    assert surface[name][: len(positional)] == positional
    assert all(argument in surface[name] for argument in released)
    added = [argument for argument in surface[name] if argument not in released]
    assert all(default is not None for _, _, default in added), "a new argument needs a default"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "sliders"), recorded("sliders.json"))
def test_every_released_slider_value_can_still_be_set(name, sliders):
    explorer = getattr(explore, name)()
    for slider, stops in sliders.items():
        assert [explorer.set(**{slider: stop}).settings[slider] for stop in stops] == stops


@pytest.mark.slow
@pytest.mark.parametrize(("name", "notebook"), recorded("notebooks.json"))
def test_a_released_notebook_runs_to_the_same_verdicts(name, notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert record_release.verdicts(notebook["code"]) == notebook["verdicts"]
