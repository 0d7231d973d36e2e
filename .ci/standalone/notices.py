"""Finds the license of every file in the build, and stops the build if one has none."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path
from platform import python_version

RECIPE = Path(__file__).resolve().parent
# Wheels lack these texts. They come from pygame-ce's source archive, Python's manual (for
# python-incorporated), and Debian's packages (brotli, harfbuzz, sdl2_ttf, sndfile, wavpack, xmp).
TEXTS = RECIPE / "licenses"

# A shared library's name, without "lib" or a version, and its texts.
_LIBRARIES = {
    "brotli(common|dec)": ["brotli"],
    "ffi|expat|mpdec": ["python-incorporated"],
    "flac": ["flac"],
    "fluidsynth": ["fluidsynth"],
    "freetype": ["freetype"],
    "harfbuzz": ["harfbuzz"],
    "jpeg": ["jpeg"],
    "mpg123": ["mpg123"],
    "ogg|vorbis(enc|file)?": ["ogg-vorbis"],
    "opus": ["opus"],
    "opusfile": ["opusfile"],
    "png16": ["png"],
    "portmidi": ["portmidi"],
    "sdl2": ["sdl2"],
    "sdl2_image": ["sdl2_image"],
    "sdl2_mixer": ["sdl2_mixer"],
    "sdl2_ttf": ["sdl2_ttf", "freetype", "harfbuzz"],  # on Windows they are linked into it
    "sndfile": ["sndfile", "lgpl-2.1", "apache-2.0"],
    "tiff": ["tiff"],
    "wavpack": ["wavpack"],
    "webp(demux)?|sharpyuv": ["webp"],
    "xmp": ["xmp", "lgpl-2.1"],
    "z|zlib1": ["zlib"],
}
_IN_NUMPYS_LICENSE = r"(scipy_)?openblas\w*|gfortran|quadmath|gcc_s"
# On Windows, Python's license has the terms of Microsoft's runtime.
_IN_PYTHONS_LICENSE = r"python\d*|vcruntime\w+|msvcp\w+|ucrtbase|api"
_PYGAME = ["lgpl-2.1", "sdl_gfx", "sse2neon-h", "zlib"]  # SDL_gfx only names its license, zlib's

_READ_ME = """\
Collision Lab {version}

Keep this folder together. It can be anywhere, and needs no installing.
{needs}
{start}

After the command, "kiosk" runs the exhibit, which Ctrl+Shift+Q leaves, and "--help" lists the rest.

The folder "licenses" has the terms of the software by others that is inside. The libraries under
the LGPL are unchanged files of their own, which you may replace. This software is based in part
on the work of the Independent JPEG Group and of the FreeType Team.
"""
_START = {
    "win32": 'Double-click "Collision Lab.exe". In Command Prompt, the command is collision-lab.',
    "darwin": 'Double-click "Collision Lab". In Terminal, the command is\n'
    '"Collision Lab.app/Contents/MacOS/collision-lab".',
}

Licenses = dict[str, Path]  # each text, by its path in the folder of licenses


def licenses_of(sources: Iterable[Path]) -> Licenses:
    owners = {
        Path(str(file.locate())).resolve(): package
        for package in distributions()
        for file in package.files or ()
    }
    licenses = _of_python()
    packages, unknown = set(), []
    for source in sorted({source.resolve() for source in sources}):
        owner = owners.get(source)
        if owner:
            packages.add(owner)
        if library := library_name(source):
            texts = texts_of_library(library, owner.name if owner else "")
            if texts is None:
                unknown.append(source)
            licenses |= _kept("libraries", texts or [])
        elif not (owner or _is_pythons(source) or source.parent == RECIPE):
            unknown.append(source)
    if unknown:
        sys.exit(
            "The build has no license for these. Add each to notices.py, or leave it out in "
            "contents.py:\n" + "\n".join(map(str, unknown))
        )
    for package in [*packages, distribution("pyinstaller")]:  # the last for its bootloader
        licenses |= _of_package(package)
    return licenses


def library_name(path: Path) -> str | None:
    """None for anything but a shared library. Python's extension modules are not counted."""
    name = path.name.lower()
    if re.fullmatch(r"lib.*\.so[.\d]*|.*\.(dll|dylib)", name):
        return re.split(r"[-.]", name.removeprefix("lib"))[0]
    return None


def texts_of_library(library: str, package: str) -> list[str] | None:
    """Those that it needs beyond its package's and Python's. None if it is unknown."""
    if re.fullmatch(_IN_PYTHONS_LICENSE, library):
        return []
    if package == "numpy" and re.fullmatch(_IN_NUMPYS_LICENSE, library):
        return ["lgpl-2.1"]  # which numpy names for libquadmath
    return next((texts for name, texts in _LIBRARIES.items() if re.fullmatch(name, library)), None)


def write(folder: Path, licenses: Licenses, needs: str) -> None:
    for name, text in licenses.items():
        copy = folder / "licenses" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, copy)
    start = _START.get(sys.platform, "The command ./collision-lab opens the lab.")
    read_me = _READ_ME.format(version=version("collision-lab"), needs=needs, start=start)
    (folder / "README.txt").write_text(read_me, "utf-8")


def _kept(folder: str, names: Iterable[str]) -> Licenses:
    return {f"{folder}/{name}.txt": TEXTS / f"{name}.txt" for name in names}


def _is_pythons(source: Path) -> bool:
    if source.name == "base_library.zip":  # PyInstaller's pick of the standard library
        return True
    is_added = {"site-packages", "dist-packages"} & set(source.parts)
    return source.is_relative_to(Path(sys.base_prefix).resolve()) and not is_added


def _of_python() -> Licenses:
    folder = f"python-{python_version()}"
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (text := Path(place, "LICENSE.txt")).exists():
            return {f"{folder}/LICENSE.txt": text} | _kept(folder, ["python-incorporated"])
    sys.exit("The build has no license for Python: this one has no LICENSE.txt.")


def _of_package(package: Distribution) -> Licenses:
    folder, files = f"{package.name}-{package.version}", package.files or []
    if package.name == "collision-lab":
        [font] = (file for file in files if file.match("assets/fonts/LICENSE.txt"))
        return {"dejavu/LICENSE.txt": Path(str(font.locate()))}
    texts = {
        "/".join([folder, *file.parts[1:]]).replace("/licenses/", "/"): Path(str(file.locate()))
        for file in files
        if file.parts[0].endswith(".dist-info") and re.search("(?i)licen[cs]e|copying", str(file))
    }
    if package.name == "pygame-ce":
        texts |= _kept(folder, _PYGAME)
    if package.name == "python-calamine":  # which lists its Rust crates, each with its license
        [crates] = (file for file in files if file.match("sboms/*.json"))
        texts |= {f"{folder}/crates.json": Path(str(crates.locate()))}
        texts |= _kept(folder, ["apache-2.0"])
    if not texts:
        sys.exit(f"The build has no license for {package.name}. Add it to notices.py.")
    return texts
