"""What PyInstaller runs, for build.py. It leaves the folder to hand out."""

import shutil
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from collision_lab.engine.kernel import IS_COMPILED

sys.path.insert(0, SPECPATH)

import contents
import notices

folder = Path(DISTPATH, "collision-lab")
icon = str(files("collision_lab.assets") / "icon.png")
[(metadata, metadata_name)] = copy_metadata("collision-lab")  # for --version

found = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    # No import statement names these.
    hiddenimports=[
        "collision_lab.assets",
        *(["collision_lab.engine.kernel._compiled"] if IS_COMPILED else []),
    ],
    datas=[
        *collect_data_files("collision_lab.assets"),
        (str(Path(metadata, "METADATA")), metadata_name),
    ],
    excludes=contents.UNUSED_MODULES,
)
binaries = [entry for entry in found.binaries if contents.is_wanted(entry[0])]
datas = [entry for entry in found.datas if contents.is_wanted(entry[0])]
everything = [*found.scripts, *found.pure, *binaries, *datas]
licenses = notices.licenses_of(Path(entry[1]) for entry in everything if contents.is_file(entry))
modules = PYZ(found.pure)


def executable(name, console):
    its_icon = None if sys.platform == "linux" else icon
    options = {"name": name, "console": console, "icon": its_icon}
    return EXE(modules, found.scripts, exclude_binaries=True, upx=False, **options)


# On macOS a console program would be a background app, and a windowed one still has a terminal.
programs = [executable("collision-lab", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(executable("Collision Lab", console=False))

if sys.platform == "darwin":
    app = BUNDLE(
        COLLECT(*programs, binaries, datas, name="parts"),
        name="Collision Lab.app",
        icon=icon,
        bundle_identifier="collision-lab",
        version=version("collision-lab"),
        info_plist={"NSHighResolutionCapable": True},
    )
    folder.mkdir()
    shutil.move(app.name, folder)
else:
    COLLECT(*programs, binaries, datas, name=folder.name)

needs = ""
if sys.platform == "linux":
    contents.strip_python(folder / "_internal", binaries)
    needs = f"It needs glibc {contents.glibc_floor(folder)} or newer.\n"
    print(needs, end="")
shutil.copy(icon, folder)
notices.write(folder, licenses, needs)
