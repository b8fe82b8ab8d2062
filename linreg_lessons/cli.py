"""The `linreg-lessons` command."""

import argparse
import importlib.util
import json
import os
import secrets
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from . import files

_PACKAGE = Path(__file__).resolve().parent


def _shipped() -> Path:
    """A wheel holds the notebooks inside the package; a checkout holds them beside it."""
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def _edition(path: Path) -> str | None:
    """The build's stamp, which a learner's edits leave as it is. None for a damaged file."""
    try:
        return str(json.loads(path.read_bytes())["metadata"].get("linreg_lessons"))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


def _copy_course(folder: Path) -> list[Path]:
    """Add the notebooks that `folder` lacks, report on the rest, and list the chapters."""
    shipped = _shipped()
    chapters = sorted(shipped.glob("*.ipynb"))
    (folder / "solutions").mkdir(parents=True, exist_ok=True)
    # The learner must be able to save here. (On Windows, tempfile would retry for ever.)
    files.write(folder / f".{secrets.token_hex(4)}", b"").unlink()
    added, damaged, outdated = 0, [], []
    for original in [*chapters, *sorted(shipped.glob("solutions/*.ipynb"))]:
        name = original.relative_to(shipped)
        if not (folder / name).exists():
            files.write(folder / name, original.read_bytes())
            added += 1
        elif (edition := _edition(folder / name)) is None:
            damaged.append(name)
        elif edition != _edition(original):
            outdated.append(name)
    _report("These files cannot be read as notebooks, and were left alone:", damaged)
    _report("There is a newer edition of these. Yours are kept, and still work:", outdated)
    print(f"The course is in {folder.resolve()} (notebooks added: {added}).", flush=True)
    return [folder / chapter.name for chapter in chapters]


def _report(finding: str, names: list[Path]) -> None:
    if names:
        print(finding, *names, sep="\n  ")
        print("For a fresh copy of one, rename yours and run this command again.")


def _launch(folder: Path, first: Path, options: Sequence[str]) -> int:
    if importlib.util.find_spec("jupyterlab") is None:
        sys.exit(
            f'JupyterLab is missing. Get it with: "{sys.executable}" -m pip install jupyterlab'
        )
    opening = f"--LabApp.default_url=/lab/tree/{first.name}"
    command = [sys.executable, "-m", "jupyterlab", opening, *options]
    os.chdir(folder)
    if os.name == "posix":  # JupyterLab takes this process's place, and so gets Ctrl+C itself
        os.execv(sys.executable, command)
    return subprocess.call(command)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(prog="linreg-lessons", description="A course on regression.")
    start = parser.add_subparsers(dest="command", required=True).add_parser(
        "start",
        help="copy the course into a folder and open JupyterLab there",
        epilog="No file is ever overwritten. Arguments after -- go to JupyterLab.",
    )
    start.add_argument("folder", nargs="?", default="my-course", help="default: my-course")
    start.add_argument("--no-launch", action="store_true", help="copy, but do not open JupyterLab")
    chosen = parser.parse_args(words[:split])
    folder = Path(chosen.folder).expanduser()
    try:
        chapters = _copy_course(folder)
    except OSError as error:
        sys.exit(
            f"Cannot write the course to {folder}: {error.strerror or error}. "
            "Name a folder that you can write to, as in: linreg-lessons start ~/my-course"
        )
    return 0 if chosen.no_launch else _launch(folder, chapters[0], words[split + 1 :])
