"""The kernel gives one result: compiled or not, and however its events are read."""

import os
from contextlib import suppress
from itertools import islice
from random import Random

import numpy as np
import pytest

from collision_lab.engine import (
    Arena,
    Ball,
    EventLimitError,
    Gas,
    Scenario,
    Simulation,
    kernel,
    scatter,
)
from collision_lab.engine.batch import Batch
from collision_lab.engine.contact import length
from collision_lab.engine.simulation import batches_until, restored, snapshot_of
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.scenes import hard_scene, ideal_gas, random_scene, with_explosions


def mixture(e=0.7):
    """It clumps, outgrows its grid, and has balls of three sizes."""
    arena = Arena(12, 8, restitution=0.9)
    gases = [Gas(120, 1, 0.05, 4, x=(-6, -3)), Gas(12, 5, 0.3, 2, seed=3)]
    balls = scatter(gases, arena, "2d", [Ball(50, (3, 0), (-1, 0.2), 1.5)])
    return Scenario(balls, e, arena=arena, gas_rule=True)


def scenes():
    yield from (ideal_gas(150), mixture(), mixture(0.05))
    for seed in range(60):
        rng = Random(seed)
        yield hard_scene(rng) if seed % 2 else with_explosions(random_scene(rng, 3), rng)


def state_of(simulation):
    books = simulation.collisions, simulation.wall_bounces, simulation.kinetic_energy_lost
    arrays = simulation.positions.tobytes(), simulation.velocities.tobytes()
    return simulation.time, books, simulation.wall_impulse, simulation.wall_push, arrays


def after(way, scenario):
    simulation, events = Simulation(scenario), []
    with suppress(EventLimitError):
        for step in way(simulation, 6, 1500) or ():
            events += step.events() if isinstance(step, Batch) else filter(None, [step])
    return state_of(simulation), events


def test_the_kernel_that_should_run_does():
    expected = os.environ.get("COLLISION_LAB_KERNEL")
    if not expected:
        pytest.skip("COLLISION_LAB_KERNEL does not say compiled or uncompiled")
    assert (expected == "compiled") == kernel.IS_COMPILED


@pytest.mark.skipif(not kernel.IS_COMPILED, reason="the kernel is not compiled")
def test_compiled_or_not_it_gives_the_same_bits(monkeypatch):
    compiled = [after(Simulation.steps_until, scenario) for scenario in scenes()]
    assert kernel.Kernel is not kernel.loop.Kernel
    monkeypatch.setattr(kernel, "Kernel", kernel.loop.Kernel)
    assert [after(Simulation.steps_until, scenario) for scenario in scenes()] == compiled
    assert {event.kind for _, events in compiled for event in events} == {
        *("collision", "wall", "settle", "explosion")
    }


def test_events_one_by_one_in_batches_or_unread_give_the_same_run():
    for scenario in scenes():
        state, events = after(Simulation.steps_until, scenario)
        assert after(batches_until, scenario) == (state, events)
        assert after(Simulation.run_to, scenario) == (state, [])


def test_a_batch_ends_at_a_watched_balls_event():
    simulation, seen = Simulation(ideal_gas(200)), 0
    for batch in filter(None, batches_until(simulation, 3, watched=range(7, 9))):
        is_watched = np.isin(batch.first, (7, 8)) | np.isin(batch.second, (7, 8))
        assert not is_watched[:-1].any()
        if is_watched[-1]:
            seen, event = seen + 1, batch.event(len(batch) - 1)
            assert simulation.time == event.t
            assert tuple(map(simulation.position_of, event.balls)) == event.positions
    assert seen > 10


def test_a_snapshot_goes_on_as_the_run_does_even_while_the_grid_is_laid_out():
    scenario = mixture()
    straight = Simulation(scenario)
    straight.run_to(1.5)
    simulation, tried = Simulation(scenario), 0
    for count, _ in enumerate(islice(simulation.steps_until(1.5), 900)):
        if (count < 3 or count % 200 == 0) and (snapshot := snapshot_of(simulation)):
            twin, tried = restored(snapshot), tried + 1
            twin.run_to(1.5)
            assert state_of(twin) == state_of(straight)
    assert tried > 3


def test_many_large_balls_among_small_ones_never_overlap():
    simulation = Simulation(mixture(1))
    for step in range(1, 101):
        simulation.run_to(step / 25)
        assert_nothing_overlaps(simulation)
    assert_books_balance(simulation)
    assert simulation._law._state.block > 1


def test_the_walls_push_is_the_sum_of_their_impulses_sizes():
    simulation = Simulation(Scenario([Ball(2, (0, 0), (3, 0))]))
    simulation.run_to(5)
    assert (simulation.wall_impulse, simulation.wall_push) == ((0, 0), 24)


def test_a_binary_is_stale_once_a_source_has_changed():
    with open(kernel.loop.__file__, encoding="utf-8") as file:  # noqa: PTH123
        source = file.read()
    assert kernel._is_current({"kernel/loop.py": source})
    assert not kernel._is_current({"kernel/loop.py": source.replace("1e-9", "1e-8")})


@pytest.mark.parametrize("scale", [5e-324, 1e-200, 1, 1e200, 1e307])
def test_a_length_neither_overflows_nor_underflows(scale):
    assert length(3 * scale, -4 * scale) == pytest.approx(5 * scale, rel=1e-15, abs=0)
