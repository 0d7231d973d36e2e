"""Seeking, and drawing the graphs."""

import gc
import tracemalloc
from functools import partial
from random import Random
from statistics import mean

from benchmarks.measuring import cpu_timed, report, resident_megabytes
from benchmarks.two_balls import FAST, FRAME_CASES, frame_in_fills, playing
from collision_lab.engine import Timeline, checkpoints
from collision_lab.game.files.document import preset
from collision_lab.game.hosts.desktop.host import DesktopHost
from collision_lab.game.session.actions import running, showing
from collision_lab.game.session.session import Session
from collision_lab.game.text.region import Region
from support.scenes import ideal_gas

MINUTE, HOUR = 60, 3600


def _seek_ratio(name, make_seek, turns):
    """Two runs, one played for a minute and one for an hour, take turns to seek at random."""
    rng, seeks, costs = Random(1), {}, {MINUTE: [], HOUR: []}
    for length in costs:
        seeks[length] = make_seek()
        seeks[length](length)
    for _ in range(turns):
        for length, cost in costs.items():
            cost.append(cpu_timed(seeks[length], rng.uniform(0, length)))
    minute, hour = map(mean, costs.values())
    detail = f"{hour * 1e3:.2f} and {minute * 1e3:.2f} ms"
    return report(f"A seek after an hour ÷ after a minute, {name}", hour / minute, 5, detail)


def _timeline(scenario):
    timeline = Timeline(scenario)
    return lambda t: timeline.at(t, max_events=10**9)


def _window(scenario):
    """With a clock that stands still, so that each seek is done in one go."""
    session = Session(scenario, DesktopHost(lambda: 0.0, "en", Region(), None, None))
    showing.set_view(session, "trails", True)
    showing.show_tab(session, "graphs")
    session.settle()
    return partial(running.go_to, session)


def seek():
    cases = {
        "glancing preset": lambda: _timeline(preset("glancing")),
        "50 m/s": lambda: _timeline(FAST),
        "50 m/s in the window, with graphs": lambda: _window(FAST),
    }
    return all([_seek_ratio(*case, turns=1000) for case in cases.items()])  # noqa: C419


def seek_in_a_gas():
    gas, before = ideal_gas(1000), resident_megabytes()
    is_quick = _seek_ratio("1,000 discs", lambda: _timeline(gas), turns=60)
    growth, limit = resident_megabytes() - before, checkpoints.MOST_BYTES / 1e6
    detail = f"{growth:.0f} MB for both runs; one run's checkpoints may take {limit:.0f}"
    return report("Their memory ÷ the limit", growth / limit, 1.25, detail) and is_quick


def seek_memory():
    def peak_megabytes(make_seek, hours):
        gc.collect()
        tracemalloc.start()
        make_seek(FAST)(hours * HOUR)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        return peak

    results = []
    for name, make_seek in (("Timeline", _timeline), ("The window", _window)):
        short, long = (peak_megabytes(make_seek, hours) for hours in (2, 20))
        detail = f"{long:.2f} and {short:.2f} MB at the peak"
        results.append(report(f"{name}, memory for 20 hours ÷ for 2", long / short, 1.1, detail))
    return all(results)


def graphs():
    """Velocity on a plane is two graphs, which is the most that the tab draws."""

    def measure(name, scenario):
        ui = playing(scenario)
        ui.set_view(trails=True)
        ui.click("Graphs")
        return frame_in_fills(f"Frame with graphs and trails ÷ fill, {name}", ui, 20)

    return all([measure(*case) for case in FRAME_CASES.items()])  # noqa: C419


BENCHMARKS = (seek, seek_in_a_gas, seek_memory, graphs)
