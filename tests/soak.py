"""Run seeded hard scenes, and check overlap, escape, energy and the books.

It prints each seed that fails, and then exits with status 1. `--first SEED --count 1` repeats one.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

from collision_lab.engine import Event, EventLimitError, Simulation
from collision_lab.engine.kernel import IS_COMPILED
from collision_lab.engine.simulation import batches_until
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.soak_scenes import KINDS, kind_of, soak_scene

MOST_EVENTS = 40_000
MOST_PAUSES = 100_000  # in a row, after which a run counts as hung
STOPS = 6


def most_hard_events(rng):
    """Each costs as much as hundreds of plain ones, so only a few scenes may have thousands."""
    return rng.choices([60, 350, 3000], weights=[68, 30, 2])[0]


def check_scene(seed):
    """Raises if the scene goes wrong. Otherwise it counts what happened."""
    scenario, rng = soak_scene(seed), Random(f"run {seed}")
    speed = max(abs(v) for ball in scenario.balls for v in ball.velocity)
    end = rng.choice([0.5, 2, 2, 6, 40]) / max(speed, 1e-12)
    stops = [*sorted(end * rng.random() ** 2 for _ in range(STOPS - 1)), end]
    simulation, counts, most_hard = Simulation(scenario), Counter(), most_hard_events(rng)
    for stop in stops:
        counts["capped"] = not _reaches(simulation, stop, counts, most_hard)
        assert_nothing_overlaps(simulation)
        if scenario.mode == "1d":
            order = np.argsort(scenario.discs[:, 0])
            assert (np.diff(simulation.positions[order, 0]) > 0).all(), "one passed another"
        if counts["capped"]:
            break
    assert_books_balance(simulation)
    if not counts["capped"] and rng.random() < 0.1:
        at_once = Simulation(scenario)
        at_once.run_to(end, max_events=counts["events"])
        assert _state_of(at_once) == _state_of(simulation), "one advance differs from several"
        counts["compared"] = 1
    return counts


def _reaches(simulation, stop, counts, most_hard):
    pauses = 0
    try:
        for step in batches_until(simulation, stop, MOST_EVENTS - counts["events"]):
            pauses = pauses + 1 if step is None else 0
            assert pauses < MOST_PAUSES, "it hangs"
            if isinstance(step, Event):
                counts["events"] += 1
                counts["hard"] += 1
                counts["settles"] += step.kind == "settle"
                assert step.kinetic_energy_lost >= 0, "an impact adds energy"
                if counts["hard"] >= most_hard:
                    return False
            elif step is not None:
                counts["events"] += len(step)
                assert step.lost.min() >= 0, "an impact adds energy"
    except EventLimitError:
        return False
    return True


def _state_of(simulation):
    books = simulation.collisions, simulation.wall_impulse, simulation.kinetic_energy_lost
    return simulation.positions.tobytes(), simulation.velocities.tobytes(), books


def _tried(seed):
    began = time.process_time()
    try:
        counts = check_scene(seed)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}: {place.line}"
        print(f"Seed {seed} ({kind_of(seed)}) failed: {error!r} in {where}", flush=True)
        counts = Counter(failed=1)
    counts.update(scenes=1, seconds=time.process_time() - began)
    return kind_of(seed), counts


def soak(seeds, jobs=1):
    """Prints the failures and a summary, and says whether all went well."""
    totals = {kind: Counter() for kind in [*KINDS, "all"]}
    for kind, counts in _results(seeds, jobs):
        totals[kind].update(counts)
        totals["all"].update(counts)
    columns = ["scenes", "failed", "capped", "compared", "events", "hard", "settles", "seconds"]
    print(f"{'':8}", *(f"{column:>11}" for column in columns))
    for kind, counts in totals.items():
        print(f"{kind:8}", *(f"{counts[column]:11,.0f}" for column in columns))
    each = totals["all"]["seconds"] / len(seeds) * 1000
    print(f"{each:.1f} ms a scene, with the kernel {'compiled' if IS_COMPILED else 'not compiled'}")
    return not totals["all"]["failed"]


def _results(seeds, jobs):
    if jobs == 1:
        yield from map(_tried, seeds)
    else:
        with Pool(jobs) as pool:
            yield from pool.imap_unordered(_tried, seeds, chunksize=100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="scenes (%(default)s)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="(%(default)s)")
    parser.add_argument("--jobs", type=int, default=1, help="processes (%(default)s)")
    options = parser.parse_args()
    if min(options.count, options.jobs) < 1:
        parser.error("--count and --jobs must be at least 1")
    sys.exit(0 if soak(range(options.first, options.first + options.count), options.jobs) else 1)
