"""Writing a file whole or not at all."""

import os
import secrets
from os import PathLike
from pathlib import Path

from .wording import say


def destination(path: str | PathLike[str], *, overwrite: bool = False) -> Path:
    """The path with `~` expanded, or an error if no file may go there. Ask before slow work."""
    path = Path(path).expanduser()
    if path.is_dir():
        raise IsADirectoryError(say("{path} is a folder. Add a file's name to it.", path=path))
    if path.exists() and not overwrite:
        raise FileExistsError(
            say("{path} already exists. Choose a new name, or pass overwrite=True.", path=path)
        )
    if not path.parent.is_dir():
        raise FileNotFoundError(
            say("There is no folder {folder}. Make it, or choose another.", folder=path.parent)
        )
    return path


def write(path: str | PathLike[str], data: bytes, *, overwrite: bool = False) -> Path:
    """Write beside the destination and then rename, so that an interruption leaves no cut file."""
    path = destination(path, overwrite=overwrite)
    draft = path.with_name(f".{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(destination(path, overwrite=overwrite))  # a file may have come meanwhile
    finally:
        draft.unlink(missing_ok=True)
    return path
