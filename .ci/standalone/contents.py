"""What the build leaves out."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

Entry = tuple[str, str | None, str]  # PyInstaller's: the name inside, the source, and the kind

# Each is imported only by code that the program never reaches, or has a fallback in Python.
UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_zstd", "_uuid"),
    *("tkinter", "readline", "curses", "sqlite3", "asyncio", "xmlrpc", "pyexpat"),
    *("unittest", "doctest", "pdb", "pydoc", "setuptools", "pkg_resources", "PIL"),
    *("numpy.f2py", "numpy.testing", "numpy.fft", "numpy.polynomial", "numpy.random"),
    *("pygame.docs", "pygame.examples", "pygame.tests", "pygame.midi", "pygame.pypm"),
]
# Every Linux desktop has these. An older copy from here would break its graphics drivers.
_FROM_THE_SYSTEM = re.compile(r"lib(stdc\+\+|gcc_s|z|X\w+|xcb[\w-]*|bsd|md)\.so[.\d]*")
_UNUSED_FILES = {"freesansbold.ttf"}  # pygame's default font


def is_wanted(name: str) -> bool:
    return Path(name).name not in _UNUSED_FILES and not _FROM_THE_SYSTEM.fullmatch(name)


def is_file(entry: Entry) -> bool:
    """A link or a namespace package has no content of its own."""
    return entry[2] != "SYMLINK" and entry[1] not in (None, "-")


def strip_python(folder: Path, binaries: Iterable[Entry]) -> None:
    """Drops Python's debugging symbols. Stripping would corrupt the libraries from wheels."""
    for name, source, kind in binaries:
        if kind != "SYMLINK" and not Path(source or "").is_relative_to(sys.prefix):
            subprocess.run(["strip", "--strip-unneeded", folder / name], check=True)


def glibc_floor(folder: Path) -> str:
    """The newest version of glibc that any file asks for."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    minors = (
        minor for path in files for minor in re.findall(rb"GLIBC_2\.(\d+)", path.read_bytes())
    )
    return f"2.{max(map(int, minors))}"
