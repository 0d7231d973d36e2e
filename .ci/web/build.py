"""Builds the page: dist/collision-lab.html, and the site dist/web/.

It needs Python 3.11 or newer with pip, and Node.js with npm.
"""

import gzip
import hashlib
import json
import re
import shutil
import sys
from base64 import b64encode
from html import escape
from pathlib import Path
from zipfile import ZipFile

from downloads import CACHE, PAGE, PROJECT, RECIPE, cached, node, node_modules, run, wheels

DIST = PROJECT / "dist"
PICTURE = PROJECT / "docs/pictures/impact.png"
PIECE = 3 * 2**16  # bytes in each element of the page, and so in each step of its progress bar


def in_pyodide(job: str, **folders: Path) -> None:
    mounts = (f"{name}={folder}" for name, folder in folders.items())
    run(f"compile the {job}", node(), RECIPE / "python.js", RECIPE / "contents.py", job, *mounts)


def packed(*archives: Path) -> bytes:
    """What runtime.js unpacks: a line that lists the files' names and sizes, and then the files."""
    files = {}
    for path in archives:
        with ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def compressed(name: str, data: bytes) -> bytes:
    source = CACHE / f"{name}.raw"
    source.write_bytes(data)
    folder = cached(
        name, [source], lambda to: (to / "gz").write_bytes(gzip.compress(data, mtime=0))
    )
    return (folder / "gz").read_bytes()


def script(modules: Path, out: Path) -> str:
    """All the JavaScript as one classic script, since a page on disk cannot import a module."""
    run(
        "bundle the JavaScript",
        *(node(), RECIPE / "bundle.js", PAGE / "boot.js", out / "lab.js"),
    )
    return (out / "lab.js").read_text("utf-8")


def base64(data: bytes) -> str:
    return b64encode(data).decode()


def policy(scripts: list[str], is_site: bool) -> str:
    hashes = (f"'sha256-{base64(hashlib.sha256(each.encode()).digest())}'" for each in scripts)
    rules = [
        "default-src 'none'",
        f"script-src {' '.join(hashes)} 'wasm-unsafe-eval'",
        "worker-src 'self'" if is_site else "worker-src 'none'",
        "style-src 'unsafe-inline'",
        "img-src data: blob:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return "; ".join(rules)


def filled(template: Path, **values: str) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda name: values[name[1]], template.read_text("utf-8"))


def page(parts: dict[str, bytes], lab: str, words: dict[str, dict[str, str]], is_site: bool) -> str:
    pieces = [
        f'<script type="text/plain" data-part="{name}">{base64(data[at : at + PIECE])}</script>'
        for name, data in parts.items()
        for at in range(0, len(data), PIECE)
    ]
    first = (PAGE / "loading.js").read_text("utf-8")
    return filled(
        PAGE / "index.html",
        policy=policy([first, lab], is_site),
        kind="site" if is_site else "file",
        icon=base64((PROJECT / "assets/icon.png").read_bytes()),
        picture=base64(PICTURE.read_bytes()),
        styles="".join(path.read_text("utf-8") for path in sorted(PAGE.glob("*.css"))),
        words=escape(json.dumps(words, ensure_ascii=False)),
        no_script="".join(
            f'<p lang="{code}">{escape(said["noScript"])}</p>' for code, said in words.items()
        ),
        first=first,
        lab=lab,
        count=str(len(pieces)),
        pieces="\n".join(pieces),
    )


def main() -> None:
    node()
    modules, downloaded = node_modules(), wheels()
    pins = [RECIPE / name for name in ("package-lock.json", "requirements.txt", "contents.py")]
    libraries = cached(
        "libraries", pins, lambda out: in_pyodide("libraries", wheels=downloaded, out=out)
    )
    out = CACHE / "lab"
    out.mkdir(exist_ok=True)
    in_pyodide("lab", project=PROJECT, libraries=libraries, out=out)
    raw = {
        "pyodide.asm.wasm": (modules / "pyodide/pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": (libraries / "python.zip").read_bytes(),
        "wheels": packed(libraries / "wheels.zip"),
        "lab": packed(out / "lab.zip"),
    }
    parts = {name: compressed(f"part-{name}", data) for name, data in raw.items()}
    lab, words = script(modules, out), json.loads((out / "words.json").read_text())

    site, single = DIST / "web", DIST / "collision-lab.html"
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    single.write_bytes(page(parts, lab, words, is_site=False).encode())
    (site / "index.html").write_bytes(page(parts, lab, words, is_site=True).encode())
    print(f"Made {single} ({single.stat().st_size / 1e6:.1f} MB) and {site}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Could not build the page: {error}")
