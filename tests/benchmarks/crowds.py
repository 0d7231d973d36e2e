"""How speed and memory go with the number of balls, and with time."""

import os
import resource
import subprocess
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import mean, median, quantiles
from unittest.mock import patch

import pygame

from benchmarks.measuring import FULL_HD, cpu_timed, report, resident_megabytes, run_to, timed
from collision_lab.engine import Ball, Gas, Scenario, Simulation, scatter
from collision_lab.game.session.setup.fields import Field
from support.driver import Driver
from support.installed import COMMAND
from support.scenes import ideal_gas
from support.xvfb import virtual_display


def _events(simulation):
    return simulation.collisions + simulation.wall_bounces


def _costs_of_an_impact(*scenarios):
    """In µs, taking turns of about 6,000 events, after one to warm up."""
    simulations = [Simulation(scenario) for scenario in scenarios]
    costs = [[] for _ in scenarios]
    for turn in range(1, 42):
        for simulation, cost in zip(simulations, costs, strict=True):
            before, until = _events(simulation), turn * 2000 / len(simulation.scenario.balls)
            cost.append(1e6 * cpu_timed(run_to, simulation, until) / (_events(simulation) - before))
    return [mean(cost[1:]) for cost in costs]


def scaling():
    few, many = _costs_of_an_impact(ideal_gas(1000), ideal_gas(10_000))
    return report("An impact at 10,000 ÷ at 1,000", many / few, 2, f"{many:.1f} and {few:.1f} µs")


def large_ball():
    plain = ideal_gas(5000)
    around = [Ball(100, (0, 0), radius=2)]
    balls = scatter([Gas(5000, 1, 0.1, speed=2**0.5)], plain.arena, around=around)
    without, with_one = _costs_of_an_impact(plain, replace(plain, balls=balls))
    detail = f"{with_one:.1f} and {without:.1f} µs, among 5,000"
    return report("An impact with a ball 20 times as wide ÷ without", with_one / without, 2, detail)


def drift():
    simulation = Simulation(ideal_gas(1000))
    start = simulation.kinetic_energy
    while simulation.collisions < 1_000_000:
        run_to(simulation, simulation.time + 1)
    change = abs(simulation.kinetic_energy / start - 1)
    return report("Energy drift", change, 1e-12, f"{simulation.collisions:,} collisions")


def validation():
    gases, costs = [ideal_gas(10_000), ideal_gas(100_000)], ([], [])
    for _ in range(7):
        for gas, cost in zip(gases, costs, strict=True):
            cost.append(cpu_timed(lambda gas=gas: Scenario(gas.balls, arena=gas.arena)))
    few, many = map(median, costs)
    detail = f"{many * 1e3:.0f} and {few * 1e3:.1f} ms"
    return report("Validation for each ball, 100,000 ÷ 10,000", many / few / 10, 1.5, detail)


@contextmanager
def _real_window(scenario):
    pygame.display.quit()
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display(Path(folder), FULL_HD) as display,
        patch.dict(
            os.environ,
            DISPLAY=display.env["DISPLAY"],
            SDL_VIDEODRIVER="x11",
            SDL_FRAMEBUFFER_ACCELERATION="0",
        ),
    ):
        ui = Driver(scenario, FULL_HD, time.perf_counter)
        yield ui
        ui.close()
        pygame.display.quit()


def _play(ui, seconds):
    """Each frame's time from input to flip, and the simulated seconds per real one."""
    ui.keys("space")
    pacer, frames, began = pygame.Clock(), [], time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        frames.append(timed(ui.loop.frame))
        pacer.tick(60)
    return frames, ui.time / elapsed


def real_time():
    with _real_window(ideal_gas(10_000)) as ui:
        frames, pace = _play(ui, 30)
    detail = (
        f"a frame takes {mean(frames) * 1e3:.1f} ms (99th percentile "
        f"{quantiles(frames, n=100)[-1] * 1e3:.1f}, longest {max(frames) * 1e3:.0f})"
    )
    return all(
        [
            report("10,000 discs, frames a second", len(frames) / 30, 60, detail, at_least=True),
            report("10,000 discs, simulated ÷ real time", pace, 0.995, "over 30 s", at_least=True),
        ]
    )


def largest():
    """Input is read once a frame, so a frame is the longest wait for Pause."""
    with _real_window(ideal_gas(100_000)) as ui:
        frames, pace = _play(ui, 25)
        playback, end, seeks = ui.playback, ui.time, []
        for share in (0.98, 0.96, 0.5, 0.1):
            began = time.perf_counter()
            playback.seek(share * end)
            while playback.running:
                frames.append(timed(ui.loop.frame))
            seeks.append(f"{time.perf_counter() - began:.1f}")
        setup, speed = ui.session.setup, Field("velocity x", 0)
        edits = [timed(setup.type_text, speed, str(value)) for value in range(11)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    detail = f"mean {mean(frames) * 1e3:.0f} ms, at {pace:.2f} of real time"
    return all(
        [
            report("100,000 discs, longest frame in ms", max(frames) * 1e3, 250, detail),
            report("100,000 discs, an edit in s", median(edits), 1, "of one ball"),
            report("100,000 discs, peak MB", peak, 500, f"rewinds took {', '.join(seeks)} s"),
        ]
    )


def memory_per_ball():
    def kilobytes(count):
        scenario = ideal_gas(count)
        tracemalloc.start()
        simulation = Simulation(scenario)
        run_to(simulation, 2)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / count / 1e3

    few, many = kilobytes(10_000), kilobytes(100_000)
    detail = f"{many:.2f} and {few:.2f} kB at the peak"
    return report("Memory for each ball, 100,000 ÷ 10,000", many / few, 1.1, detail)


def _report_flat(name, megabytes, detail):
    sizes = ", ".join(f"{size:.1f}" for size in megabytes)
    return report(name, megabytes[-1] / megabytes[0], 1.03, f"{sizes} MB; {detail}")


def gas_in_the_window():
    """The checkpoints reach their limit before minute 10."""
    ui, megabytes = Driver(ideal_gas(1000), FULL_HD), []
    ui.keys("space")
    for _ in range(6):
        ui.wait(300, rate=20)
        megabytes.append(resident_megabytes())
    ui.close()
    events = f"{ui.playback.history.events:,} events"
    return _report_flat("A gas in the window, memory at minute 30 ÷ 10", megabytes[1:], events)


def gas_in_run():
    def peak_megabytes(until, form):
        command = [COMMAND, "run", "gas-mixing", "--until", str(until), "--format", form]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            peak = 0
            while process.poll() is None:
                peak = max(peak, resident_megabytes(process.pid))
                time.sleep(0.01)
        assert process.returncode == 0
        return peak

    name = "`run` as {}, memory for 300 s ÷ for 30 s"
    peaks = {form: [peak_megabytes(t, form) for t in (30, 300)] for form in ("text", "json", "csv")}
    return all([_report_flat(name.format(form), peaks[form], "gas-mixing") for form in peaks])  # noqa: C419


BENCHMARKS = (
    *(scaling, large_ball, drift, validation, real_time, largest),
    *(memory_per_ball, gas_in_the_window, gas_in_run),
)
