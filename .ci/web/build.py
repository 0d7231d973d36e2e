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
from kernel import compiled_kernel
from notices import licenses

DIST = PROJECT / "dist"
PICTURE = PROJECT / "docs/pictures/impact.png"
PIECE = 3 * 2**15  # bytes in each element of the page, and so in each step of its progress bar


def in_pyodide(job: str, **folders: Path) -> None:
    mounts = (f"{name}={folder}" for name, folder in folders.items())
    run(f"compile the {job}", node(), RECIPE / "python.js", RECIPE / "contents.py", job, *mounts)


def packed(path: Path) -> bytes:
    """A zip as parts.js reads it: a line with the files' names and sizes, and then the files."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def compressed(name: str, data: bytes) -> bytes:
    def compress(folder: Path) -> None:
        (folder / "part.gz").write_bytes(gzip.compress(data, mtime=0))

    return (cached(f"{name}-gzip", [data], compress) / "part.gz").read_bytes()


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


def filled(name: str, **values: str) -> bytes:
    template = (PAGE / name).read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda field: values[field[1]], template).encode()


def fields_of(parts: dict[str, bytes], out: Path, terms: str) -> dict[str, str]:
    """What the site's page and the single file have in common."""
    words = json.loads((out / "words.json").read_bytes())
    pieces = [
        f'<script type="text/plain" data-part="{name}">{base64(data[at : at + PIECE])}</script>'
        for name, data in parts.items()
        for at in range(0, len(data), PIECE)
    ]
    return {
        "icon": base64((PROJECT / "assets/icon.png").read_bytes()),
        "picture": base64(PICTURE.read_bytes()),
        "styles": "".join(path.read_text("utf-8") for path in sorted(PAGE.glob("*.css"))),
        "words": escape(json.dumps(words, ensure_ascii=False)),
        "no_script": "".join(
            f'<p lang="{code}">{escape(said["noScript"])}</p>' for code, said in words.items()
        ),
        "loading": (PAGE / "loading.js").read_text("utf-8"),
        "boot": (out / "boot.js").read_text("utf-8"),
        "count": str(len(pieces)),
        "pieces": "\n".join(pieces),
        "licenses": escape(terms, quote=False),
    }


def write(fields: dict[str, str], terms: str) -> None:
    scripts = [fields["loading"], fields["boot"]]
    single = filled("index.html", **fields, policy=policy(scripts, is_site=False), build="")
    build = hashlib.sha256(single).hexdigest()[:16]
    site = {
        "index.html": filled(
            "index.html", **fields, policy=policy(scripts, is_site=True), build=build
        ),
        "offline.js": filled("offline.js", build=build),
        "licenses.txt": terms.encode("utf-8-sig"),
    }
    shutil.rmtree(DIST / "web", ignore_errors=True)
    (DIST / "web").mkdir(parents=True)
    for name, data in site.items():
        (DIST / "web" / name).write_bytes(data)
    (DIST / "collision-lab.html").write_bytes(single)
    print(f"Made {DIST / 'collision-lab.html'} ({len(single) / 1e6:.1f} MB) and {DIST / 'web'}")


def main() -> None:
    node()
    pyodide, downloaded = node_modules() / "pyodide", wheels()
    pins = [RECIPE / name for name in ("package-lock.json", "requirements.txt", "contents.py")]
    libraries = cached(
        "libraries",
        map(Path.read_bytes, pins),
        lambda out: in_pyodide("libraries", wheels=downloaded, out=out),
    )
    out = CACHE / "lab"
    out.mkdir(exist_ok=True)
    kernel = compiled_kernel()
    extra = {"kernel": kernel} if kernel else {}
    in_pyodide("lab", project=PROJECT, libraries=libraries, out=out, **extra)
    run("bundle the JavaScript", node(), RECIPE / "bundle.js", PAGE / "boot.js", out / "boot.js")
    # In the order in which they are needed, so that Python starts while the rest arrives.
    parts = {
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": (libraries / "python.zip").read_bytes(),
        "wheels": packed(libraries / "wheels.zip"),
        "lab": packed(out / "lab.zip"),
    }
    parts = {name: compressed(name, data) for name, data in parts.items()}
    terms = licenses(pyodide, downloaded)
    write(fields_of(parts, out, terms), terms)
    if not kernel:
        print("Its kernel is NOT compiled, so crowds will be slow. The lines above say why.")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Could not build the page: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
