"""Speed and memory, each beside a yardstick measured in the same run. Linux, with Xvfb.

Run it as `python tests/benchmarks/run.py [NAME ...]`, after `pip install -e ".[benchmark]"`.
It exits with status 1 if a figure misses its target.
"""

import gc
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ |= {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}
if sys.argv[1:] == ["peers"]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count as billiards' CPU time

import pygame

from benchmarks import (
    crowds,
    exhibit,
    instruments,
    marking,
    page,
    peers,
    piles,
    release,
    sheets,
    standalone,
    tabletop,
    two_balls,
    unknowns,
    week,
)

gc.freeze()  # as the window does

if __name__ == "__main__":
    parts = (two_balls, release, instruments, peers, crowds, piles, sheets, unknowns)
    parts += (marking, exhibit, tabletop, week, standalone, page)
    known = {each.__name__: each for part in parts for each in part.BENCHMARKS}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(known)}.")
    if len(sys.argv) == 2:
        sys.exit(0 if known[sys.argv[1]]() else 1)
    print(f"Python {sys.version.split()[0]}, pygame-ce {pygame.version.ver}", flush=True)
    # Each in a process of its own, since memory that one has freed would hide a leak in the next.
    runs = [subprocess.run([sys.executable, __file__, name]) for name in sys.argv[1:] or known]
    sys.exit(max(run.returncode != 0 for run in runs))
