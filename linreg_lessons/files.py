"""Writing a file whole or not at all."""

import os
import secrets
from os import PathLike
from pathlib import Path


def destination(path: str | PathLike[str], *, overwrite: bool = False) -> Path:
    """The path with `~` expanded, or an error if no file may go there. Ask before slow work."""
    path = Path(path).expanduser()
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Add a file's name to it.")
    if path.exists() and not overwrite:
        raise FileExistsError(f"{path} already exists. Choose a new name, or pass overwrite=True.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Make it, or choose another.")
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
