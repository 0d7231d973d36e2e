"""What holds under each contact law, for seeded set-ups from the whole legal range."""

import math
from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from collision_lab.engine import EventLimitError, Simulation, Timeline
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.scenes import plane, scene_under, track

LAWS = ("dull walls", "stick", "soft")
BUSY = (3, (-0.5, 0), (20, 0), 0.2), (1, (0.5, 0.1), (0, 0), 0.2)


def state_of(run):
    return (
        *(run.time, run.positions.tolist(), run.velocities.tolist(), run.joined, run.contacts),
        *(run.kinetic_energy_lost, run.energy_stored, run.wall_impulse, run.collisions),
    )


def check_run(law, seed, most_events=60):
    """It stops early where a set-up needs very many events, as the window lags there."""
    rng = Random(f"{law} {seed}")
    scenario = scene_under(law, rng)
    simulation, events, reached = Simulation(scenario), [], None
    order = np.argsort(scenario.discs[:, 0])
    with suppress(EventLimitError):
        for t in sorted(10 ** rng.uniform(-4, rng.choice([0, 1, 7])) for _ in range(8)):
            for event in simulation.events_until(t, most_events):
                events.append(event)
                assert event.kinetic_energy_lost >= -1e-12 * simulation.kinetic_energy
                if len(events) % 4 == 0:
                    assert_nothing_overlaps(simulation)
            assert_books_balance(simulation, 1e-10)
            assert_nothing_overlaps(simulation)
            if scenario.mode == "1d":
                assert (np.diff(simulation.positions[order, 0]) > 0).all()
            reached = t, [*events], state_of(simulation)
    if reached:
        whole = Simulation(scenario)
        assert (reached[0], whole.advance_to(reached[0]), state_of(whole)) == reached
    return len(events)


@pytest.mark.parametrize("law", LAWS)
def test_the_books_balance_nothing_tunnels_and_frames_do_not_matter(law):
    assert sum(check_run(law, seed) for seed in range(40)) > 1000


@pytest.mark.parametrize("seed", [95, 160, 221])
def test_soft_set_ups_that_once_failed(seed):
    assert check_run("soft", seed)


@pytest.mark.parametrize(
    "scenario",
    [
        track(1, *BUSY, width=2, restitution=0.99),
        replace(track(1, *BUSY, width=2), contact="stick"),
        replace(track(0.999, *BUSY, width=2), contact="soft"),
        replace(plane(1, *BUSY, width=2), contact="stick"),
        replace(plane(1, (1, (0, 1), (9, 0)), (1, (0, -1), (8, 0)), width=2), contact="stick"),
    ],
)
def test_a_rewind_gives_the_straight_run(scenario):
    timeline = Timeline(scenario)
    for t in (40, 17.123, 39.9, 1):
        straight = Simulation(scenario)
        events = straight.advance_to(t)
        assert state_of(timeline.at(t)) == state_of(straight)
        assert len(events) > 128 or t == 1  # so it began from a checkpoint


def test_a_stuck_pair_keeps_its_angular_momentum_between_walls():
    def angular_momentum(run):
        (body,), scenario = run.joined or [None], run.scenario
        x, y = (run.positions - scenario.discs[0, :2]).T
        orbits = scenario.masses * (x * run.velocities[:, 1] - y * run.velocities[:, 0])
        spins = (
            scenario.masses * scenario.discs[:, 2] ** 2 / 2 * (body.angular_velocity if body else 0)
        )
        return math.fsum([*orbits, *spins])

    turned = 0
    for seed in range(400):
        scenario = scene_under("stick", Random(seed))
        if scenario.mode == "1d":
            continue
        run = Simulation(scenario)
        scale = (2 * run.kinetic_energy * scenario.masses.sum()) ** 0.5 * scenario.arena.width
        with suppress(EventLimitError):
            for t in np.linspace(0, 1, 12):
                before, walls = angular_momentum(run), run.wall_bounces
                run.advance_to(t, 20)
                if run.wall_bounces == walls:
                    assert angular_momentum(run) == pytest.approx(before, abs=1e-9 * scale + 1e-300)
                    turned += any(body.angular_velocity for body in run.joined)
    assert turned > 100
