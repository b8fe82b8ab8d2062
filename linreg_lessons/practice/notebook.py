"""Practice in a notebook: the live view, the text that is saved in its place, and the work file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .. import catalogue
from ..checker.markup import RECORD, VERSION
from ..checker.model import Problem
from ..errors import InputError
from ..jupyter import FALLBACK
from ..wording import say, sentences
from . import work_file
from .draws import draw
from .texts import SPAN, Worded, worded
from .tutor import Json, Tutor, data_url
from .work import Work


@dataclass
class Session:
    """Answers a view from the work in `folder`, and adds to it. With no folder, nothing is kept."""

    folder: Path | None
    own: Sequence[Problem] = ()
    work: Work = field(default_factory=Work)  # kept here too, in case the file cannot be written
    failure: str = ""

    def respond(self, request: Json) -> Json:
        stored, notes = work_file.load(self.folder) if self.folder else (Work(), [])
        self.work = self.work.merged(stored)
        before = len(self.work.attempts)
        reply = Tutor(self.work, own=self.own).respond(request)
        if self.folder and (len(self.work.attempts) > before or self.failure):
            self.failure = _saved(self.folder, self.work)
        return reply | {"note": sentences(*notes, self.failure)}


def _saved(folder: Path, work: Work) -> str:
    """Save the work, or say why it is not saved."""
    try:
        work_file.save(folder, work)
    except InputError:
        return say("Your answers are not kept until you rename {name}.", name=work_file.NAME)
    except OSError as error:
        return say("Your answers cannot be kept. {cause}", cause=error)
    return ""


@dataclass(frozen=True, repr=False)
class Practice:
    """A live view, with the text that a reader without a kernel gets in its place.

    That text never depends on the learner's work, so a notebook's output is always the same.
    """

    respond: Callable[[Json], Json]
    request: Json
    facts: Json  # for the site, which puts its own view here
    text: str
    markdown: str

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> tuple[Json, Json]:
        data: Json = {"text/plain": self.text, "text/markdown": self.markdown}
        metadata = {RECORD: {"version": VERSION, **self.facts}} | FALLBACK
        if find_spec("anywidget"):
            from .live import PracticeView

            widget, its_metadata = PracticeView(self.respond, self.request).reference()
            return widget | data, its_metadata | metadata
        missing = say("To answer here, install anywidget and restart Jupyter.")
        data["text/markdown"] += f"\n\n{missing}"
        return data, metadata


def practice(problem: Problem) -> Practice:
    """Attempts are kept for the bank's problems, which a review can find again."""
    drawn = draw(problem, 0)
    words, is_in_bank = worded(drawn), catalogue.bank().get(problem.name) is problem
    session = Session(work_file.course_folder()) if is_in_bank else Session(None, [problem])
    picture = (
        f'<img src="{data_url(drawn)}" alt="{escape(words.alt)}" width="500">'
        if problem.picture
        else ""
    )
    working = [f"({part.letter}) {_markdown(part.solution)}" for part in words.parts]
    fold = [f"<details><summary>{say('Show the working')}</summary>", *working, "</details>"]
    return Practice(
        session.respond,
        {"do": "practise", "name": problem.name},
        {"problem": problem.name},
        "\n".join(_statement(words, words.alt, str)),
        "\n\n".join([*_statement(words, picture, _markdown), *fold]),
    )


def _statement(words: Worded, picture: str, written: Callable[[str], str]) -> list[str]:
    """The paragraphs of a problem, with each text as `written` gives it."""
    rows = [" | ".join(["", *map(written, row), ""]).strip() for row in words.table]
    if rows:
        rows.insert(1, "|---" * len(words.table[0]) + "|")
    lines = [written(f"**{sentences(say('Problem.'), words.title)}**"), written(words.text)]
    lines += ["\n".join(rows), picture]
    for part in words.parts:
        boxes = [f"{label} = ?" for label in part.labels if label]
        lines.append(written(" ".join([f"({part.letter})", part.prompt, ", ".join(boxes)]).strip()))
        lines.append("\n".join(f"- {written(choice)}" for choice in part.choices.values()))
    return [line for line in lines if line]


def _markdown(text: str) -> str:
    """Outside its maths and code, a text has no marks but those of bold."""
    spans = SPAN.split(text)
    marks = r"[\\_\[\]|#~]|(?<!\*)\*(?!\*)"
    spans[::2] = [re.sub(marks, r"\\\g<0>", escape(span, quote=False)) for span in spans[::2]]
    return "".join(spans)
