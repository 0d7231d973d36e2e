"""Speed and memory, each beside a yardstick measured in the same run. Linux, with Xvfb.

Run it as `python tests/benchmarks/run.py [NAME ...]`, after `pip install -e ".[benchmark]"`.
It exits with status 1 if a figure misses its target.
"""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count as the peers' CPU time

import pygame

from benchmarks import crowds, peers, two_balls

if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, pygame-ce {pygame.version.ver}")
    known = {each.__name__: each for part in (two_balls, peers, crowds) for each in part.BENCHMARKS}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(known)}.")
    results = [known[name]() for name in sys.argv[1:] or known]
    sys.exit(0 if all(results) else 1)
