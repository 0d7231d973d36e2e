"""Fetches what the page is made of, checked by hash, and keeps it in build/web/."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

RECIPE = Path(__file__).resolve().parent
PROJECT = RECIPE.parents[1]
CACHE = PROJECT / "build/web"
PAGE = PROJECT / "game/hosts/web/page"
OLDEST_NODE = 18

DOWNLOAD = [
    *(sys.executable, "-m", "pip", "download", "-qq", "--disable-pip-version-check"),
    *("--require-hashes", "--no-deps", "--only-binary", ":all:"),
]
_FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def run(job: str, *command: str | Path, cwd: Path = PROJECT) -> None:
    if subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"Could not {job}. The lines above say why.")


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(
        f"The page's build needs Node.js {OLDEST_NODE} or newer and npm, and {name} is not on "
        "the path. Install them, and run it again."
    )


def node() -> str:
    path = program("node")
    version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < OLDEST_NODE:
        sys.exit(f"The page's build needs Node.js {OLDEST_NODE} or newer, and this is {version}.")
    return path


def cached(name: str, sources: Iterable[bytes], fill: Callable[[Path], None]) -> Path:
    """A folder that is filled again only when a source changes, or the last try was cut short."""
    folder = CACHE / name
    stamp = CACHE / f"{name}.sha256"
    digest = hashlib.sha256(b"".join(sources)).hexdigest()
    if not (folder.is_dir() and stamp.exists() and stamp.read_text() == digest):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        stamp.write_text(digest)
    return folder


def node_modules() -> Path:
    sources = [RECIPE / "package.json", RECIPE / "package-lock.json"]

    def install(folder: Path) -> None:
        npm = program("npm")
        print("Downloading Pyodide and the JavaScript tools...", flush=True)
        for source in sources:
            shutil.copy(source, folder)
        options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        run("download the npm packages", npm, "ci", *options, "--loglevel=error", cwd=folder)

    return cached("npm", map(Path.read_bytes, sources), install) / "node_modules"


def wheels() -> Path:
    pins = RECIPE / "requirements.txt"

    def download(folder: Path) -> None:
        print("Downloading the wheels...", flush=True)
        run("download the wheels with pip", *DOWNLOAD, *_FOR_PYODIDE, "-r", pins, "-d", folder)

    return cached("wheels", [pins.read_bytes()], download)
