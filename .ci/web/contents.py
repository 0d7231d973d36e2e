"""Runs inside Pyodide: picks and compiles the files of the page's Python, and translates the
words that the page needs before that Python runs."""

import json
import marshal
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

Files = dict[str, bytes]

SITE = "/lib/python3.14/site-packages"
# test_build.py checks that nothing which the page imports is among these.
_UNUSED_IN_PYTHON = re.compile(
    r"(_pyrepl|_pydatetime|_pyio|bdb|cProfile|configparser|doctest|ftplib|imaplib|mailbox"
    r"|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc"
    r"|smtplib|socketserver|sqlite3|tarfile|trace|tracemalloc|unittest|wsgiref|xmlrpc|xml/dom"
    r"|xml/etree|http/(cookiejar|cookies|server)|email/(_header_value_parser|headerregistry|mime)"
    r"|logging/(config|handlers)|concurrent/interpreters|pyodide/(console|http))[/.]"
)
_UNUSED_IN_WHEELS = re.compile(
    r"numpy/(_pyinstaller|conftest|f2py|fft|polynomial|random|testing)[/.]"
    r"|.*/tests/|.*(_tests|_simd|lapack_lite)\.cpython"
)
_ONLY_ON_THE_DESKTOP = (
    *("game/__main__.py", "game/commands/", "game/hosts/desktop/"),
    "game/files/workbook",  # whose library is not in the page
)


def compiled(name: str, data: bytes, optimize: int) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, data
    code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _members(path: Path, unused: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    with ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith((".py", ".so")) and not unused.match(name):
                # Pyodide reads its own docstrings. Nothing reads the others'.
                yield compiled(name, archive.read(name), 0 if "pyodide/" in name else 2)


def _write(path: Path, files: Files) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data)


def libraries(out: Path) -> None:
    _write(out / "python.zip", dict(_members(Path("/lib/python314.zip"), _UNUSED_IN_PYTHON)))
    wheels = sorted(Path("/wheels").glob("*.whl"))
    files = {name: data for wheel in wheels for name, data in _members(wheel, _UNUSED_IN_WHEELS)}
    _write(out / "wheels.zip", files)


def lab(out: Path) -> None:
    project, files = Path("/project"), Files()
    for part in ("assets", "engine", "game"):
        for path in (project / part).rglob("*"):
            name = path.relative_to(project).as_posix()
            is_wanted = path.suffix in (".py", ".po", ".toml", ".ttf", ".png")
            if is_wanted and not name.startswith(_ONLY_ON_THE_DESKTOP):
                files.update([compiled(f"collision_lab/{name}", path.read_bytes(), 0)])
    for path in Path("/kernel").glob("*.so"):
        files[f"collision_lab/engine/kernel/{path.name}"] = path.read_bytes()
    _write(out / "lab.zip", files)
    for archive in (Path("/libraries/wheels.zip"), out / "lab.zip"):
        with ZipFile(archive) as members:
            members.extractall(SITE)

    from collision_lab.game.hosts.web.loading import in_every_language

    if Path("/kernel").exists():
        import_module("collision_lab.engine.kernel._compiled")  # the lab would hide a failure
    (out / "words.json").write_text(json.dumps(in_every_language()))


if __name__ == "__main__":
    {"libraries": libraries, "lab": lab}[sys.argv[1]](Path("/out"))
