"""Writing files without ever leaving half of one."""

import os
from contextlib import suppress
from pathlib import Path

from collision_lab.engine import InputError


def write_file(path: Path, content: bytes, make_folder: bool = False) -> None:
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device must not be renamed away
            return
        target = path.resolve()
        temporary = target.with_name(f".collision-lab-{os.getpid()}.tmp")
        try:
            temporary.write_bytes(content)
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise InputError(f"{path}: The file cannot be written: {error.strerror}.") from None


def text_cell(text: str) -> str:
    """A user's text for a CSV cell, guarded so that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
