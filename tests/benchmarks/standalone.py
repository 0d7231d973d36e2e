"""The standalone build whose archive COLLISION_LAB_STANDALONE names."""

import compileall
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.measuring import FULL_HD, report, timed
from collision_lab.game.ui import theme
from support.driver import Driver
from support.installed import COMMAND, PROJECT
from support.xvfb import virtual_display, wait_for

SOLVE = "solve --m1 1 --m2 1 --v1 2 1 --v2 -1 0 --angle 0 --e 1"


def size(archive, folder):
    files = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    unpacked = sum(path.stat().st_size for path in files) / 1e6
    detail = f"{unpacked:.1f} MB in {len(files)} files when unpacked"
    return report("Standalone archive, MB", archive.stat().st_size / 1e6, 40, detail)


def side_by_side(name, seconds_for, frozen):
    pairs = [(seconds_for(frozen), seconds_for(COMMAND)) for _ in range(15)]
    ours, installed = map(median, zip(*pairs, strict=True))
    detail = f"standalone {ours * 1e3:.0f} ms, installed {installed * 1e3:.0f} ms"
    return report(f"{name}, standalone ÷ installed", ours / installed, 1.5, detail)


def solve(command):
    line = [command, *SOLVE.split()]
    return timed(lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))


def first_frames(frozen, folder):
    """From starting the command until its Play button is on the X server's screen."""
    twin = Driver()
    x, y = twin.pixel(twin.find("Play").box.columns(12)[0].center)
    twin.close()

    # With no window manager, the window opens at 1280 × 720 in the middle of the screen.
    def shows_play():
        return tuple(display.pixels[180 + y, 320 + x]) == theme.ACCENT.dark

    def first_frame(command):
        began = time.perf_counter()
        with display.running(command):
            wait_for(shows_play, "the Play button", every=0.001)
            seconds = time.perf_counter() - began
        wait_for(lambda: not shows_play(), "the window close")
        return seconds

    with virtual_display(folder, FULL_HD) as display:
        return side_by_side("First frame", first_frame, frozen)


def standalone():
    if not (archive := os.environ.get("COLLISION_LAB_STANDALONE")):
        print("Standalone: skipped, since COLLISION_LAB_STANDALONE names no archive", flush=True)
        return True
    for part in ("engine", "game"):  # like the build, even where Python writes no bytecode
        compileall.compile_dir(PROJECT / part, quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        subprocess.run(["tar", "-xf", archive, "-C", temporary], check=True)
        folder = Path(temporary, "collision-lab")
        frozen = folder / "collision-lab"
        results = [
            size(Path(archive), folder),
            first_frames(frozen, Path(temporary)),
            side_by_side("Solve", solve, frozen),
        ]
    return all(results)


BENCHMARKS = (standalone,)
