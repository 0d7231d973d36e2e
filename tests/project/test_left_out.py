"""The standalone build leaves out modules, which a library may come to need."""

import runpy
import subprocess
import sys

from support.installed import PROJECT


def test_the_libraries_import_without_them():
    unused = runpy.run_path(str(PROJECT / ".ci/standalone/contents.py"))["UNUSED_MODULES"]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({unused}));"
        "import charset_normalizer, numpy, platformdirs, polib, pygame, segno, tomlkit, tqdm;"
        "import collision_lab.game.files.workbook;"
        "segno.make_qr('a link')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
