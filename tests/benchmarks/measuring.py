"""What the benchmarks share."""

import os
import time
from pathlib import Path

FULL_HD = (1920, 1080)


def timed(work, *arguments, clock=time.perf_counter):
    start = clock()
    work(*arguments)
    return clock() - start


def cpu_timed(work, *arguments):
    return timed(work, *arguments, clock=time.process_time)


def run_to(simulation, t):
    simulation.run_to(t, max_events=10**9)


def resident_megabytes(process="self"):
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def report(name, figure, target, detail, at_least=False):
    is_met = figure >= target if at_least else figure <= target
    limit = f"{'at least' if at_least else 'at most'} {target}"
    print(f"{name}: {figure:.4g} ({limit}, {'ok' if is_met else 'MISSED'}); {detail}", flush=True)
    return is_met
