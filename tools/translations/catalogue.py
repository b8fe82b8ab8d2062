"""One catalogue: a .po file in a language's folder, kept with Babel."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from . import passages

HEADER = "# Translated from the English by a language model. No native teacher has reviewed it."


@dataclass(frozen=True)
class Catalogue:
    """`messages` are said by running code, which reads a compiled copy. `text` is Markdown."""

    folder: Path
    language: str
    kind: str

    @property
    def path(self) -> Path:
        return self.folder / self.language / f"{self.kind}.po"

    def read(self) -> Catalog:
        if not self.path.exists():
            return Catalog(
                self.language,
                header_comment=HEADER,
                project="linreg-lessons",
                version=self.kind,
                msgid_bugs_address=" ",
                last_translator="a language model",
                language_team=self.language,
                fuzzy=False,
            )
        with self.path.open("rb") as file:
            return pofile.read_po(file, abort_invalid=True)

    def current(self) -> dict[str, str]:
        """The translations by their English, without the missing and the stale."""
        return {str(m.id): str(m.string) for m in self.read() if m.id and m.string and not m.fuzzy}

    def translator(self) -> Callable[[str], str]:
        """A function that translates Markdown. A missing or stale passage stays English."""
        current = self.current()
        return lambda text: passages.translate(text, lambda passage: current.get(passage, passage))

    def update(self, english: Iterable[str]) -> None:
        """Follow the English. A changed entry keeps its old translation, marked as fuzzy."""
        catalog, template = self.read(), Catalog()
        for text in english:
            template.add(text)
        catalog.update(template, update_creation_date=False)
        self.write(catalog)

    def write(self, catalog: Catalog) -> None:
        for message in catalog:
            message.flags &= {"fuzzy"}  # Babel takes a formula's braces for placeholders
        file = io.BytesIO()
        pofile.write_po(file, catalog, width=None, ignore_obsolete=True)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(file.getvalue())
        if self.kind == "messages":
            self.path.with_suffix(".mo").write_bytes(self.compiled())

    def compiled(self) -> bytes:
        file = io.BytesIO()
        mofile.write_mo(file, self.read())
        return file.getvalue()
