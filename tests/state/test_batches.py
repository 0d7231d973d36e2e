"""A crowd's readings are the same in batches as they are an event at a time."""

from dataclasses import astuple, replace
from random import Random

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, Explosion, Gas, Scenario, Simulation, scatter
from collision_lab.game.readings.frames import CENTER_OF_MASS
from collision_lab.game.readings.notes import departure_note
from collision_lab.game.readings.recording import Recording
from collision_lab.game.session import browsing
from collision_lab.game.session.playback import Playback

BOX = Arena(3, 2)
GAS = Gas(80, 1, 0.08, speed=6)
PAIR = [Ball(2, (-0.1, 0), radius=0.1), Ball(1, (0.1, 0), radius=0.1)]
VISITORS = [Ball(1, (2.5, y), (-9, 0), 0.08) for y in (0, 0.5, -3)]
CROWDS = {
    "elastic": Scenario(scatter([GAS], BOX, around=PAIR), arena=BOX, explosions=[Explosion(0, 9)]),
    "dull": Scenario(
        scatter([replace(GAS, count=130, speed=40)], BOX),
        restitution=0.8,
        arena=replace(BOX, restitution=0.5),
    ),
    "open": Scenario([*VISITORS, *scatter([GAS], BOX)], arena=Arena(3, 2, ["left", "top"])),
}


def played(scenario, followed, in_batches, rate):
    playback = Playback(scenario, lambda: 0.0)
    if not in_batches:
        playback.recording.watched = lambda *_, **__: None
    playback.watch(followed, range(followed or 0, (followed or 0) + 1), 2, refill=True)
    playback.play()
    for _ in range(rate):
        playback.advance(1 / rate, 1)
    playback.pause()
    return playback


def readings(playback):
    history, simulation, tracks = playback.history, playback.simulation, playback.tracks
    return (
        [astuple(entry) for entry in history.collisions],
        (history.events, history.first_serial),
        [history.speed_scale(ball) for ball in range(len(simulation.velocities))],
        [tracks.between(ball, 0, 1).tolist() for ball in (*tracks.balls, CENTER_OF_MASS)],
        str(departure_note(simulation, playback.exits)),
        [playback.exits.of(ball, v, simulation) for ball, v in enumerate(simulation.velocities)],
    )


@pytest.mark.parametrize("followed", [None, 1])
@pytest.mark.parametrize("name", CROWDS)
def test_batches_give_the_same_readings_at_any_frame_rate(name, followed):
    singly = played(CROWDS[name], followed, in_batches=False, rate=20)
    if name == "dull" and followed is None:
        assert any(entry.impacts > 1 and entry.bounces for entry in singly.history.collisions)
    for rate in (20, 125):
        assert readings(played(CROWDS[name], followed, True, rate)) == readings(singly)


@pytest.mark.parametrize("followed", [None, 1])
def test_a_rewind_lists_the_collisions_of_a_straight_run(followed):
    scenario, rng = CROWDS["dull"], Random(1)
    straight = Recording(scenario).playhead
    straight.notes.history.keep_to(followed)
    known = {}
    for _ in straight.steps_until(1, 10**6):
        if latest := straight.notes.history.latest:
            known[latest.serial] = latest
    playback = played(scenario, followed, True, 20)
    playback.watch(followed, range(0), None, refill=False)
    for _ in range(10):
        playback.seek(time := rng.uniform(0.1, 1))
        for entry in reversed([each for each in known.values() if each.t < time][-3:]):
            browsing.jump_back(playback)
            landed = playback.selected
            assert (landed.t, landed.number, landed.rank) == (entry.t, entry.number, entry.rank)
        browsing.jump_ahead(playback)
        assert playback.time == min(each.t for each in known.values() if each.t > entry.t)


@pytest.mark.parametrize("followed", [None, 5])
def test_pause_at_impact_stops_at_each_listed_collision(followed):
    scenario = Scenario(scatter([GAS], BOX), arena=BOX)
    events = Simulation(scenario).advance_to(1)
    times = [e.t for e in events if e.kind == "collision" and followed in (None, *e.balls)][:4]
    playback = Playback(scenario, lambda: 0.0)
    playback.watch(followed, range(0), None, refill=False)
    playback.pauses_at_impact = True
    for time in times:
        playback.play()
        while playback.running:
            playback.advance(0.05, 1)
        assert np.isclose(playback.time, time, 0, 1e-12)
        assert playback.selected.t == time
    assert len(times) > 1
