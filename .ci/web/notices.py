"""The terms of the software by others that is inside the page, as one text."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from downloads import PROJECT, RECIPE

# Pyodide's package has no such texts. These come from the projects that it is compiled from.
_TEXTS, _SHARED = RECIPE / "licenses", RECIPE.parent / "standalone/licenses"
_PREFACE = """\
Collision Lab's page holds the software by others that is listed here. Its Python files are
compiled, unused ones are left out, and its JavaScript is joined into one script.

The source of Pyodide {pyodide} is at https://github.com/pyodide/pyodide, and that of hiwire at
https://github.com/pyodide/hiwire. Pyodide also holds SQLite and liblzma, which ask for no notice.
"""


def _of_runtime(pyodide: str, python: str) -> dict[str, Path]:
    return {
        f"Pyodide {pyodide}": _TEXTS / "mpl-2.0.txt",
        f"Python {python}": _TEXTS / "python.txt",
        "Software within Python": _SHARED / "python-incorporated.txt",
        "Emscripten, and small libraries within Pyodide": _TEXTS / "mit.txt",
        "musl": _TEXTS / "musl.txt",
        "LLVM's runtime libraries (with the LLVM exception)": _SHARED / "apache-2.0.txt",
        "bzip2": _TEXTS / "bzip2.txt",
        "Zstandard": _TEXTS / "zstd.txt",
        "DejaVu fonts": PROJECT / "assets/fonts/LICENSE.txt",
    }


def _of_wheel(path: Path) -> Iterator[tuple[str, str]]:
    package = " ".join(path.name.split("-")[:2])
    with ZipFile(path) as wheel:
        names = [
            n for n in wheel.namelist() if re.search(r"(?i)dist-info/.*(licen|copying).*\w$", n)
        ]
        if not names:
            sys.exit(f"The build has no license for {package}. Add it to notices.py.")
        for name in names:
            place = name.partition("/")[2].removeprefix("licenses/")
            yield f"{package}: {place}", wheel.read(name).decode()


def licenses(pyodide: Path, wheels: Path) -> str:
    version = json.loads((pyodide / "package.json").read_bytes())["version"]
    python = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]["python"]
    texts = {title: path.read_text("utf-8") for title, path in _of_runtime(version, python).items()}
    for wheel in sorted(wheels.glob("*.whl")):
        texts.update(_of_wheel(wheel))
    contents = "".join(f"- {title}\n" for title in texts)
    sections = (f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}" for title, text in texts.items())
    return "\n\n".join([_PREFACE.format(pyodide=version) + "\n" + contents, *sections])
