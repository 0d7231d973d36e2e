"""A two-ball frame beside that of an earlier release, whose clone has its own `.venv`."""

import os
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.measuring import report
from benchmarks.two_balls import FRAME_CASES
from support.installed import PROJECT

_MEAN_FRAME = """
import gc, sys, time
from benchmarks.two_balls import FRAME_CASES, playing
gc.freeze()
ui = playing(FRAME_CASES[sys.argv[1]])
began = time.process_time()
ui.wait(20)
print((time.process_time() - began) / 1200)
"""


def _frame_in(clone, case):
    command = [clone / ".venv/bin/python", "-c", _MEAN_FRAME, case]
    done = subprocess.run(command, cwd=clone / "tests", capture_output=True, check=True)
    return float(done.stdout)


def release():
    if not (clone := os.environ.get("COLLISION_LAB_RELEASE")):
        print("COLLISION_LAB_RELEASE names no clone, so no earlier release is measured.")
        return True
    results = []
    for case in FRAME_CASES:
        turns = [(_frame_in(PROJECT, case), _frame_in(Path(clone), case)) for _ in range(5)]
        now, then = (median(times) for times in zip(*turns, strict=True))
        detail = f"{now * 1e3:.2f} and {then * 1e3:.2f} ms"
        results.append(report(f"Frame ÷ the release's, {case}", now / then, 1, detail))
    return all(results)


BENCHMARKS = (release,)
