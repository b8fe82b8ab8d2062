"""The site's pages: which there are, and what each holds."""

import posixpath
import re
from dataclasses import dataclass, field

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from .. import chapters, links
from . import decks, markup, running

ROOT = chapters.ROOT
# The manual's first pages. Any others follow by name.
MANUAL = ["install", "teaching", "zh", "reference", "tables", "authoring", "publishing"]
CHECK = re.compile(r'\s*^check\("(\w+)".*', re.M | re.S)
ASKED = re.compile(r'(hint|quiz)\("(\w+)"\)')


@dataclass(eq=False)
class Page:
    path: str  # on the site
    source: str  # in the repository: its links start from there
    body: BeautifulSoup
    actions: dict[str, str] = field(default_factory=dict)  # label -> address

    def __post_init__(self) -> None:
        markup.anchor(self.body)
        markup.box_tables(self.body)
        for exercise in self.body.select(".exercise"):
            heading = exercise.find_previous(markup.HEADINGS)
            exercise["data-title"], exercise["data-anchor"] = heading.get_text(), heading["id"]
        self.title = self.body.h1.get_text() if self.body.h1 else self.source
        self.group, file = posixpath.split(self.path)
        self.name = file.removesuffix(".html")
        self.language = "zh-Hans" if re.search("[\u4e00-\u9fff]", self.title) else "en"

    def work(self) -> dict[str, list]:
        """What a reader can do here, for the home page to count."""
        return {
            "exercises": [
                {
                    "name": exercise["data-name"],
                    "title": exercise["data-title"],
                    "link": f"{self.path}#{exercise['data-anchor']}",
                }
                for exercise in self.body.select(".exercise")
            ],
            "questions": [question["data-name"] for question in self.body.select(".question")],
        }


def chapter_pages(name: str) -> list[Page]:
    """The chapter, and its solutions if it has any."""
    editions = [path.relative_to(ROOT).as_posix() for path in chapters.editions(name)]
    chapter = Page(f"chapters/{name}.html", editions[0], _cells(name, solved=False))
    chapter.actions = links.launch_links(name)
    if decks.has_deck(name):
        chapter.actions["Slides"] = f"../slides/{name}.html"
    if len(editions) == 1:
        return [chapter]
    body = _cells(name, solved=True)
    body.h1.append(": solutions")
    chapter.actions["Solutions"] = f"../solutions/{name}.html"
    back = {"Back to the chapter": f"../{chapter.path}"}
    return [chapter, Page(f"solutions/{name}.html", editions[1], body, back)]


def manual_pages() -> list[Page]:
    rank = {name: i for i, name in enumerate(MANUAL)}
    files = sorted(ROOT.glob("docs/*.md"), key=lambda f: (rank.get(f.stem, len(rank)), f.stem))
    texts = [("readme", "README.md", links.readme())]
    texts += [(f.stem, f"docs/{f.name}", f.read_text(encoding="utf-8")) for f in files]
    return [
        Page(f"manual/{name}.html", source, markup.parse(markup.markdown(text)))
        for name, source, text in texts
    ]


def _cells(name: str, *, solved: bool) -> BeautifulSoup:
    """The chapter as the web has it: with the cells tagged `web`, and none tagged `notebook`."""
    left_out = {"slide", "notebook"} if solved else {"slide", "notebook", "solution"}
    outputs = iter(running.outputs(name))
    editions = (c for c in chapters.edition(name, solved=solved).cells if c.cell_type == "code")
    parts = []
    for cell in chapters.source_cells(name):
        if cell.cell_type != "code":
            html = markup.markdown(cell.source)
        elif chapters.SOLUTION.search(cell.source):
            html = _exercise(name, next(editions), next(outputs), solved=solved)
        else:
            html = _supplied(next(editions).source, next(outputs))
        if not left_out & set(chapters.tags(cell)):
            parts.append(html)
    return markup.parse("\n".join(parts))


def _supplied(code: str, outputs: list[running.Output]) -> str:
    shown = "".join(map(markup.output, outputs))
    if not (asked := ASKED.fullmatch(code)):
        return markup.code(code) + shown
    kind = "question" if asked[1] == "quiz" else "hints"  # these speak for themselves
    return f'<div class="{kind}" data-name="{asked[2]}">{shown}</div>'


def _exercise(
    chapter: str, cell: NotebookNode, outputs: list[running.Output], *, solved: bool
) -> str:
    """The editor holds the cell up to its call of `check`, for which the button stands."""
    if not (check := CHECK.search(cell.source)):
        raise ValueError(
            f'An exercise of {chapter} must end with check("name", ...):\n{cell.source}'
        )
    if solved:
        return f'<div id="answer-{check[1]}">{_supplied(cell.source, outputs)}</div>'
    start = markup.code(cell.source[: check.start()])
    return markup.template(
        "exercise", chapter=chapter, name=check[1], cell=cell.id, check=check[0], start=start
    )
