"""The folders that the file chooser starts in and offers."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

import platformdirs

from ..text.messages import Words, message, message_in

_SYSTEM_FOLDERS = ("SYSTEMROOT", "PROGRAMFILES")  # to `os.access`, Windows can write anywhere


def starting_folder() -> Path:
    """Where the program was started, unless a launcher started it somewhere of no use."""
    with suppress(OSError):
        folder = Path.cwd()
        barred = [*filter(None, map(os.environ.get, _SYSTEM_FOLDERS))]
        if hasattr(sys, "frozen"):
            barred.append(str(Path(sys.executable).parent))
        is_own = folder != folder.parent and not any(map(folder.is_relative_to, barred))
        if is_own and os.access(folder, os.W_OK):
            return folder
    return _home()


def places() -> tuple[tuple[Words, Path], ...]:
    """The system is asked, since a school moves these folders and a language renames them."""
    named = [
        (message_in("folder", "Home"), _home()),
        (message("Desktop"), platformdirs.user_desktop_path()),
        (message("Documents"), platformdirs.user_documents_path()),
        (message("Downloads"), platformdirs.user_downloads_path()),
        *_drives(),
    ]
    return tuple((name, path) for name, path in named if os.path.isdir(path))  # noqa: PTH112


def _home() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 - never raises


def _drives() -> list[tuple[Words, Path]]:
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()
        letters = (letter for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1)
        return [(f"{letter}:", Path(f"{letter}:\\")) for letter in letters]
    return [(message("Drives"), Path(name)) for name in ("/media", "/Volumes")]
