"""What a reader can take away: a chapter's notebook, the wheel, and the course as a ZIP."""

import zipfile
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder

from .. import chapters
from . import SITE, frames, runtime, write

ROOT = chapters.ROOT
ZIP = "linreg-lessons.zip"
TOP = ["pyproject.toml", "README.md", "LICENSE"]


def build() -> dict[str, dict[str, str]]:
    """Write them all, and give the name and size of the wheel and of the ZIP."""
    # These notebooks have no outputs, which the wheel carries already, at ten times the size.
    notebooks = {
        path.relative_to(ROOT).as_posix(): nbformat.writes(notebook)
        for name in chapters.names()
        for path, notebook in chapters.editions(name).items()
    }
    for path, text in notebooks.items():
        write(f"{path}.js", frames.parcel(text))

    files = [(name, (ROOT / name).read_bytes()) for name in TOP]
    files += [*runtime.tree("linreg_lessons"), *runtime.tree("docs")]
    files += [(path, text.encode("utf-8")) for path, text in notebooks.items()]
    inside = ((f"linreg-lessons/{name}", content) for name, content in files)
    write(f"download/{ZIP}", runtime.archive(inside, zipfile.ZIP_DEFLATED))

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(SITE / "download"))
    return {
        kind: {"name": file.name, "size": f"{file.stat().st_size / 1e6:.0f} MB"}
        for kind, file in {"wheel": Path(wheel), "zip": SITE / "download" / ZIP}.items()
    }
