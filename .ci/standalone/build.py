"""Builds the standalone archive for this system, in dist/. It needs Python 3.11 or newer."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import venv
from pathlib import Path
from platform import machine
from tomllib import loads

RECIPE = Path(__file__).resolve().parent
PROJECT = RECIPE.parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def run(*command: str | Path) -> None:
    # With these, modules from outside the new environment could end up in the build.
    clean = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
    if status := subprocess.run(command, env=clean).returncode:
        sys.exit(status)


def install(scratch: Path) -> Path:
    """From a copy, so that nothing left in build/ can find its way in. Returns its Python."""
    source = scratch / "source"
    for name in ("assets", "engine", "game"):
        shutil.copytree(PROJECT / name, source / name)
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(PROJECT / name, source)
    venv.create(scratch / "venv", with_pip=True, symlinks=SYSTEM != "windows")
    python = scratch / "venv" / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
    run(python, "-m", "pip", "install", *options, f"{source}[standalone]")
    return python


def pack(folder: Path, name: Path) -> Path:
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(name), "zip", folder.parent, folder.name))

    def for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    # Unlike zipfile, it keeps symbolic links and the right to execute.
    path = Path(f"{name}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=for_anyone)
    return path


def main() -> None:
    version = loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        print("Installing the project and PyInstaller...", flush=True)
        python = install(scratch)
        run(python, "-P", "-m", "collision_lab.game", "--version")  # which names the kernel
        print("Freezing...", flush=True)
        places = ["--distpath", str(scratch / "dist"), "--workpath", str(scratch / "work")]
        spec = RECIPE / "collision-lab.spec"
        run(python, "-P", "-m", "PyInstaller", "--log-level", "WARN", *places, spec)
        name = f"collision-lab-{version}-{SYSTEM}-{machine().lower()}"
        packed = pack(scratch / "dist" / "collision-lab", scratch / name)
        archive = PROJECT / "dist" / packed.name
        archive.parent.mkdir(exist_ok=True)
        shutil.move(packed, archive)
    print(f"Made {archive} ({archive.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
