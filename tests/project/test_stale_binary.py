"""In an editable install, the kernel's binary runs only beside the source that it was made from."""

import shutil
import subprocess
import sys

import pytest

from collision_lab.engine.kernel import IS_COMPILED
from support.installed import PROJECT

pytestmark = pytest.mark.skipif(not IS_COMPILED, reason="the kernel is not compiled")


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(PROJECT / "engine", tmp_path / "engine")
    shutil.copy(PROJECT / "setup.py", tmp_path)
    return tmp_path


def is_compiled_in(checkout):
    code = "from engine.kernel import *; print(IS_COMPILED, Kernel is not loop.Kernel)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=checkout)
    assert done.stderr == b""
    return {b"True True": True, b"False False": False}[done.stdout.strip()]


@pytest.mark.parametrize("name", ["engine/kernel/grid.py", "engine/impact.py", "setup.py"])
def test_after_a_change_the_source_runs(checkout, name):
    with (checkout / name).open("a") as file:
        file.write("CHANGED = True\n")
    assert not is_compiled_in(checkout)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_other_line_endings_are_no_change(checkout, ending):
    for path in checkout.rglob("*.py"):
        path.write_text(path.read_text("utf-8"), "utf-8", newline=ending)
    assert is_compiled_in(checkout)


def test_a_binary_that_cannot_be_loaded_is_passed_over(checkout):
    [binary] = checkout.glob("engine/kernel/_compiled.*")
    binary.write_bytes(b"made for another system")
    assert not is_compiled_in(checkout)
