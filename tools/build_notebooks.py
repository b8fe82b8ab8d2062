"""Build the executed notebooks from their sources: python -m tools.build_notebooks [03 05 ...]"""

import argparse
import base64
import io
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from linreg_lessons.jupyter import drop_widgets
from linreg_lessons.wording import LANGUAGES

from . import chapters

STAMP = "linreg_lessons"  # the metadata key under which a build records what it wrote


def has_own_edits(path: Path) -> bool:
    if not path.exists():
        return False
    notebook = nbformat.read(path, as_version=4)
    return notebook.metadata.get(STAMP, {}).get("cells") != chapters.fingerprint(notebook)


def build(path: Path, notebook: NotebookNode) -> None:
    if has_own_edits(path):
        sys.exit(
            f"{path} has edits of its own, so it was left alone. "
            "Move them to the chapter in notebooks/source, delete this file, and build again."
        )
    NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    drop_widgets(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            _shrink(output.get("data", {}))
    notebook.metadata = chapters.METADATA | {STAMP: {"cells": chapters.fingerprint(notebook)}}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _shrink(data: dict[str, str]) -> None:
    """A palette makes the PNG a third of the size."""
    if "image/png" in data:
        image = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
        file = io.BytesIO()
        image.quantize(128, dither=Image.Dither.NONE).save(file, "PNG", optimize=True)
        data["image/png"] = base64.b64encode(file.getvalue()).decode("ascii")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build_notebooks")
    parser.add_argument("chapters", nargs="*", metavar="NUMBER", help="default: all")
    parser.add_argument("--language", choices=LANGUAGES, help="default: all")
    chosen = parser.parse_args()
    for name in chapters.starting_with(chosen.chapters):
        for language in [chosen.language] if chosen.language else LANGUAGES:
            for path, notebook in chapters.editions(name, language).items():
                build(path, notebook)
                print(f"built {path.relative_to(chapters.ROOT)}")


if __name__ == "__main__":
    main()
