"""The site's pages: which there are, what each holds, and where their links lead."""

import posixpath
import re
import shutil
from dataclasses import dataclass, field
from html import escape, unescape
from urllib.parse import unquote, urlsplit

from .. import chapters, links
from . import SITE, decks, markup, running

ROOT = chapters.ROOT
# The manual's first pages. Any others follow by name.
MANUAL = ["install", "teaching", "zh", "reference", "tables", "authoring", "publishing"]
LINK = re.compile(r'<a\s[^>]*?href="([^"]*)"[^>]*>(.*?)</a>', re.S)
IMAGE = re.compile(r'<img\s[^>]*?src="([^"]*)"[^>]*>')


@dataclass
class Page:
    path: str  # on the site
    source: str  # in the repository: its links start from there
    body: str
    actions: dict[str, str] = field(default_factory=dict)  # label -> address

    def __post_init__(self) -> None:
        self.body, self.headings = markup.anchored(self.body)
        self.title = markup.plain(self.headings[0][2]) if self.headings else self.source
        self.group = posixpath.dirname(self.path)
        chinese = len(re.findall("[\u4e00-\u9fff]", self.title))
        self.language = "zh-Hans" if chinese else "en"


def chapter_pages(name: str) -> list[Page]:
    """The chapter, and its solutions if it has any."""
    editions = [path.relative_to(ROOT).as_posix() for path in chapters.editions(name)]
    pages = [Page(f"chapters/{name}.html", editions[0], _cells(name, solved=False))]
    pages[0].actions = {"Download the notebook": f"../{editions[0]}"} | links.launch_links(name)
    if decks.has_deck(name):
        pages[0].actions["Slides"] = f"../slides/{name}.html"
    for source in editions[1:]:
        body = _cells(name, solved=True).replace("</h1>", ": solutions</h1>", 1)
        pages.append(Page(f"solutions/{name}.html", source, body))
        pages[0].actions["Solutions"] = f"../solutions/{name}.html"
        pages[1].actions["Download the notebook"] = f"../{source}"
        pages[1].actions["Back to the chapter"] = f"../chapters/{name}.html"
    return pages


def manual_pages() -> list[Page]:
    rank = {name: i for i, name in enumerate(MANUAL)}
    files = sorted(ROOT.glob("docs/*.md"), key=lambda f: (rank.get(f.stem, len(rank)), f.stem))
    pages = [Page("manual/readme.html", "README.md", markup.markdown(links.readme()))]
    for file in files:
        body = markup.markdown(file.read_text(encoding="utf-8"))
        pages.append(Page(f"manual/{file.stem}.html", f"docs/{file.name}", body))
    return pages


def _cells(name: str, *, solved: bool) -> str:
    parts, outputs, exercises = [], iter(running.outputs(name)), 0
    sources = (cell.source for cell in chapters.source_cells(name) if cell.cell_type == "code")
    for cell in chapters.edition(name, solved=solved).cells:
        if cell.cell_type != "code":
            parts.append(markup.markdown(cell.source))
            continue
        source, shown = next(sources), next(outputs)
        html = markup.code(cell.source)
        if chapters.SOLUTION.search(source):
            exercises += 1
            html = f'<div id="answer-{exercises}">{html}</div>'
            if not solved:
                html += (
                    '<p class="note">Write and check your answer in the notebook, or read '
                    f'<a href="solutions/{name}.ipynb#answer-{exercises}">the solution</a>.</p>'
                )
                shown = []
        elif re.fullmatch(r'(hint|quiz)\("\w+"\)', source):
            html = ""  # the question speaks for itself
        parts += [html, *map(markup.output, shown)]
    return "\n".join(parts)


def relink(html: str, source: str, places: dict[str, str]) -> tuple[str, list[str]]:
    """Turn links into the repository into links into the site, and list those that lead nowhere.

    `places` gives the page for each file that has one. A link to any other file becomes plain text.
    """
    faults = []

    def target(address: str) -> str:
        path = unquote(urlsplit(unescape(address)).path)
        file = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
        if file.startswith(("..", "/")) or not (file in places or (ROOT / file).exists()):
            faults.append(f"{address} is not in the repository")
            return ""
        return file

    def link(match: re.Match[str]) -> str:
        address = urlsplit(unescape(match[1]))
        if address.scheme:
            return match[0]
        anchor = f"#{markup.slug(unquote(address.fragment))}" if address.fragment else ""
        if not address.path:
            return f'<a href="{anchor}">{match[2]}</a>'
        place = places.get(target(match[1]))
        return f'<a href="../{place}{anchor}">{match[2]}</a>' if place else match[2]

    def image(match: re.Match[str]) -> str:
        if match[1].startswith(("../frames/", "data:")):
            return match[0]
        if not urlsplit(match[1]).netloc and (file := target(match[1])):
            return match[0].replace(match[1], f"../{escape(copy(file))}", 1)
        alt = re.search(r'alt="([^"]*)"', match[0])  # the site asks no other host for a badge
        return alt[1] if alt else ""

    return LINK.sub(link, IMAGE.sub(image, html)), faults


def copy(file: str) -> str:
    """Put a file of the repository at the same path on the site."""
    (SITE / file).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(ROOT / file, SITE / file)
    return file
