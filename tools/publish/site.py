"""Writing the whole site."""

import copy
import shutil
from typing import Any

from bs4 import Tag

from .. import chapters, links
from . import SITE, assets, decks, downloads, markup, maths, pages, running, runtime, search, write
from .linking import relink


def build(chosen: list[str]) -> list[str]:
    """Write every page and deck, and return the faults found in their sources."""
    running.refresh(chosen)
    names = chapters.names()
    _clear(names)
    assets.build()
    runtime.build()
    offered = downloads.build()

    every = [page for name in names for page in pages.chapter_pages(name)] + pages.manual_pages()
    groups = {key: [p for p in every if p.group == key] for key in ("chapters", "manual")}
    places = {page.source: page.path for page in every}
    places |= {"LICENSE": "licences.html", "notebooks": "index.html#chapters"}
    places |= {"notebooks/index.html": "index.html"}  # as a cell tagged `web` names the home page
    faults = []

    def publish(path: str, template: str, **values: Any) -> None:
        values |= groups | {"root": "../" * path.count("/"), "colab": links.colab_install()}
        html = markup.parse(markup.template(template, **values))
        faults.extend(f"{path}: {error}" for error in maths.typeset(html))
        write(path, str(html))

    def link(html: Tag, page: pages.Page) -> None:
        source = page.source.replace("/solutions/", "/")  # both are made from the chapter's text
        faults.extend(f"{page.source}: {error}" for error in relink(html, source, places))

    for page in every:
        if page.source.endswith(".ipynb") and not (chapters.ROOT / page.source).exists():
            faults.append(f"{page.source} is missing. Build it with: make notebooks")
        link(page.body, page)
        publish(page.path, "page", page=page)
    for page in groups["chapters"]:
        if decks.has_deck(page.name):
            slides = markup.parse("\n".join(decks.slides(page.name)))
            markup.box_tables(slides)
            link(slides, page)
            publish(f"slides/{page.name}.html", "deck", page=page, slides=slides)

    openings = {page.path: _opening(page.body) for page in groups["chapters"]}
    publish("index.html", "home", openings=openings, example=_example(names), offered=offered)
    publish("slides/index.html", "decks")
    publish("search.html", "search")
    publish("licences.html", "licences", licences=assets.licences())
    write("static/sections.js", search.index(every))
    return faults


def _opening(body: Tag) -> str:
    """A chapter's first paragraph, which asks its question."""
    if not (paragraph := copy.copy(body.p)):
        return ""
    for link in paragraph.find_all("a"):
        link.unwrap()
    return paragraph.decode_contents()


def _example(names: list[str]) -> str:
    """The course's first explorer, for the home page."""
    shown = (output for name in names for cell in running.outputs(name) for output in cell)
    return markup.output(next(output for output in shown if output["kind"] == "explorer"), root="")


def _clear(names: list[str]) -> None:
    """Remove the last build, except for the frames of the chapters that still exist."""
    kept = [running.FRAMES, *(running.FRAMES / name for name in names)]
    for path in [*SITE.iterdir(), *running.FRAMES.iterdir()]:
        if path not in kept:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
