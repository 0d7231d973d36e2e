"""A two-ball frame and a gas beside those of an earlier release, in a clone with a `.venv`."""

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
_MEAN_IMPACT = """
import time
from collision_lab.engine import Simulation
from support.scenes import ideal_gas
gas = Simulation(ideal_gas(1000))
gas.advance_to(1)
began = time.process_time()
count = sum(1 for _ in gas.events_until(11))
print((time.process_time() - began) / count)
"""


def _seconds_in(clone, *script):
    command = [clone / ".venv/bin/python", "-c", *script]
    done = subprocess.run(command, cwd=clone / "tests", capture_output=True, check=True)
    return float(done.stdout)


def seconds_now_and_then(name, *script, turns=5):
    """The medians of what the script prints, here and in the release. None with no release."""
    if not (clone := os.environ.get("COLLISION_LAB_RELEASE")):
        print(f"{name}: skipped, since COLLISION_LAB_RELEASE names no clone")
        return None
    times = [[_seconds_in(each, *script) for each in (PROJECT, Path(clone))] for _ in range(turns)]
    return tuple(map(median, zip(*times, strict=True)))


def _compared(name, target, *script, turns=5):
    if not (times := seconds_now_and_then(name, *script, turns=turns)):
        return True
    now, then = times
    return report(name, now / then, target, f"{now * 1e6:.1f} and {then * 1e6:.1f} µs")


def release():
    names = {case: f"Frame ÷ the release's, {case}" for case in FRAME_CASES}
    return all([_compared(name, 1, _MEAN_FRAME, case) for case, name in names.items()])  # noqa: C419


def release_gas():
    return _compared("A gas's impact ÷ the release's", 1.1, _MEAN_IMPACT, turns=9)


BENCHMARKS = (release, release_gas)
