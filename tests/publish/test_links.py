"""Binder and Colab links come from one setting, and without it there are none."""

import pytest

from tools import chapters, links


def test_the_setting_gives_each_chapter_its_links(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/name")
    assert links.launch_links("02_newton") == {
        "Binder": "https://mybinder.org/v2/gh/owner/name/main"
        "?urlpath=lab/tree/notebooks/02_newton.ipynb",
        "Colab": "https://colab.research.google.com/github/owner/name"
        "/blob/main/notebooks/02_newton.ipynb",
    }
    chinese = links.launch_links("02_newton", "zh").values()
    assert all(url.endswith("/notebooks/zh/02_newton.ipynb") for url in chinese)
    for language, heading in [("en", "Run it online"), ("zh", "在线运行")]:
        readme = links.readme(language)
        assert heading in readme
        for name in chapters.names():
            assert all(
                readme.count(url) == 1 for url in links.launch_links(name, language).values()
            )


def test_no_address_is_invented(monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    assert links.launch_links("02_newton") == {}
    assert links.readme() == links.README.read_text(encoding="utf-8")


def test_a_whole_address_is_refused(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "https://example.org/owner/name")
    with pytest.raises(SystemExit, match="owner/name"):
        links.readme()
