from dataclasses import fields, replace
from random import Random

import numpy as np
import pytest

from collision_lab.engine import (
    Arena,
    Ball,
    EventLimitError,
    Explosion,
    Gas,
    InputError,
    Instant,
    Scenario,
    Simulation,
    Timeline,
    checkpoints,
    scatter,
)
from collision_lab.engine import timeline as timeline_module
from collision_lab.engine.kernel.state import State
from support.scenes import hard_scene, ideal_gas, random_scene, track, with_explosions

RATTLE = track(1, (1, -3, 50), (2, 3, -37))


def bits(state):
    values = (getattr(state, field.name) for field in fields(Instant))
    return [value.tobytes() if isinstance(value, np.ndarray) else repr(value) for value in values]


@pytest.fixture
def dense(monkeypatch):
    """Checkpoints every few events and thinned out often, and a list of those that were used."""
    monkeypatch.setattr(checkpoints, "_FEWEST_EVENTS", 8)
    monkeypatch.setattr(checkpoints, "_EVENTS_PER_BALL", 1)
    monkeypatch.setattr(checkpoints, "MOST_KEPT", 12)
    monkeypatch.setattr(State, "crowded", 3)  # so that the grid is laid out again on the way
    monkeypatch.setattr(State, "looks_per_grid", 2)
    used, restored = [], timeline_module.restored
    monkeypatch.setattr(timeline_module, "restored", lambda *a: used.append(a) or restored(*a))
    return used


def compare_seeks(scenario, rng, until, most_events=1500):
    """Returns the events of the straight run."""
    scout, events = Simulation(scenario), []
    try:
        events = scout.advance_to(until, most_events)
    except EventLimitError as error:
        events, until = error.events, scout.time * 0.999
    exact = [event.t for event in events if event.t < until]
    times = [rng.uniform(0, until) for _ in range(12)] + rng.sample(exact, min(6, len(exact)))
    straight, expected = Simulation(scenario), {}
    for t in sorted(times) if until else ():
        straight.advance_to(t)
        expected[t] = bits(straight)
    timeline = Timeline(scenario)
    for t in rng.choices([*expected], k=24) if expected else ():
        assert bits(timeline.at(t)) == expected[t]
    return events


@pytest.mark.parametrize("batch", range(6))
def test_random_seeks_equal_a_straight_run_through_collapses_and_explosions(dense, batch):
    kinds = set()
    for seed in range(12 * batch, 12 * batch + 12):
        rng = Random(seed)
        scenario = hard_scene(rng) if seed % 3 == 0 else random_scene(rng, rng.choice([2, 2, 4]))
        events = compare_seeks(with_explosions(scenario, rng), rng, until=3, most_events=600)
        kinds |= {event.kind for event in events}
    assert kinds == {"collision", "wall", "settle", "explosion"}
    assert len(dense) > 20


def granular(mode, count):
    return Scenario(scatter([Gas(count, 1, 0.05, 5)], mode=mode), 0, mode, gas_rule=True)


def bunching():
    """A piston, which covers many cells, sweeps up a gas."""
    arena, piston = Arena(300, 3), [Ball(1000, (140, 0), (-50, 0), 1.5)]
    gas = Gas(120, 0.001, 0.04, x=(-150, 130))
    return Scenario(scatter([gas], arena, around=piston), 0.5, "2d", arena, gas_rule=True)


@pytest.mark.parametrize(
    ("make", "until"),
    [(lambda: ideal_gas(150), 4), (lambda: granular("1d", 40), 3), (bunching, 5.7)],
    ids=["elastic", "collapsing", "bunching"],
)
def test_and_through_a_gas(dense, make, until):
    compare_seeks(make(), Random(1), until, most_events=9000)
    assert len(dense) > 5


def test_and_through_explosions_in_a_crowd(dense):
    row = [Ball(1 + k % 3, (-4 + 0.4 * (k // 2 * 3 + k % 2) / 2, 0), radius=0.1) for k in range(26)]
    explosions = [Explosion(0.03 * k, 4, (2 * k, 2 * k + 1)) for k in range(13)]
    scenario = replace(Scenario(row), explosions=explosions)
    events = compare_seeks(scenario, Random(2), until=2)
    assert sum(event.kind == "explosion" for event in events) > 2


def test_an_instant_is_not_changed_by_later_seeks():
    timeline = Timeline(RATTLE)
    instant = timeline.at(1)
    before = bits(instant)
    timeline.at(5).positions[:] = 0
    assert bits(instant) == before == bits(timeline.at(1))


def test_a_seek_replays_only_from_the_checkpoint_before_it():
    timeline = Timeline(RATTLE)
    assert timeline.at(3600).wall_bounces > 20_000
    for t in (1800, 7, 3599, 900):
        assert timeline.at(t, max_events=128).time == t


def test_memory_is_bounded_by_count_and_by_size(monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_BYTES", 10_000)
    for size, most in ((1, checkpoints.MOST_KEPT), (1000, 10_000)):
        store, events = checkpoints.Checkpoints(2), 0
        while events < 10_000_000:
            events = store.next_due(events, is_replay=False)
            store.add(checkpoints.Checkpoint(events, events / 10, None, size))
            assert store.size <= most
        assert store.latest(events / 20).events > events / 4


def test_the_event_limit_keeps_the_work_done():
    timeline, straight, attempts = Timeline(RATTLE), Simulation(RATTLE), 0
    count = len(straight.advance_to(60))
    while True:
        attempts += 1
        try:
            instant = timeline.at(60, max_events=100)
            break
        except EventLimitError:
            continue
    assert attempts == -(-count // 100)
    assert bits(instant) == bits(straight)


@pytest.mark.parametrize("t", [-1, 2e18, float("nan"), "soon"])
def test_a_bad_time_is_refused(t):
    with pytest.raises(InputError, match=r"[Tt]ime"):
        Timeline(RATTLE).at(t)


class Times(list):
    size = 0

    def record(self, event):
        self.append(event.t)

    def branch(self, time):
        return Times(self)


def test_a_seek_can_be_paused_at_every_step_and_rewinds_its_notes(dense):
    playhead = timeline_module.Playhead(RATTLE, Times())
    for t in (9, 4, 6.5, 0.01, 12):
        playhead.prepare_for(t, playhead.checkpoints.latest(t))
        while next(playhead.steps_until(t, 1, is_seek=True), "arrived") != "arrived":
            pass
        straight = Simulation(RATTLE)
        assert playhead.notes == [event.t for event in straight.advance_to(t)]
        assert bits(playhead.simulation) == bits(straight)
    assert dense


def test_a_replay_in_short_calls_still_leaves_checkpoints_close_together():
    playhead = timeline_module.Playhead(RATTLE, Times())
    list(playhead.steps_until(60, 10**6))
    playhead.go_to(None)
    while playhead.events < 100:
        next(playhead.steps_until(60, 1, is_seek=True))
    assert playhead.checkpoints.latest(playhead.simulation.time).events == 96


def test_a_fork_leaves_its_playhead_and_the_checkpoints_alone(dense):
    playhead = timeline_module.Playhead(RATTLE, Times())
    fork = playhead.fork(None)
    assert len([*fork.steps_until(9, 1000)]) > 50
    assert (playhead.simulation.time, playhead.notes) == (0, [])
    assert playhead.checkpoints.latest(9) is None
