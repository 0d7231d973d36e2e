"""Tracks after a rewind, and a collision that is held for discussion."""

from itertools import count

import pytest

from collision_lab.engine import Simulation, checkpoints
from collision_lab.game.readings import history
from collision_lab.game.readings.clicks import click_of
from collision_lab.game.readings.frames import CENTER_OF_MASS
from collision_lab.game.session import browsing
from collision_lab.game.session.playback import Playback
from support.scenes import ideal_gas, track

RATTLE = track(1, (1, -3, 50), (2, 3, -37))
BOTH = range(2)


def playback_of(scenario, holds=False):
    playback = Playback(scenario, lambda: 0.0)
    playback.holds_collision = holds
    return playback


def play(playback, seconds):
    playback.play()
    for _ in range(round(seconds * 20)):
        playback.advance(0.05, 1)
    playback.pause()


def hits(scenario, until, ball=None):
    """Two balls that meet again at once, as they can beside a wall, have one entry."""
    times, latest = [], {}
    for event in Simulation(scenario).advance_to(until):
        if event.kind == "collision":
            first, *others = (latest.get(each) for each in event.balls)
            is_burst = first and others == [first] and event.t - first.t < history.BURST_GAP
            latest |= dict.fromkeys(event.balls, event)
            times += [event.t] if ball in (None, *event.balls) and not is_burst else []
    return times


def straight_tracks(scenario, until):
    playback = playback_of(scenario)
    playback.watch(None, BOTH, 4, refill=True)
    play(playback, until)
    return playback.tracks


@pytest.mark.parametrize(("back_to", "end"), [(0, 4), (5, 9), (8, 10)])
def test_graphs_opened_after_a_rewind_reach_past_the_present(back_to, end):
    scenario = track(0.95, (1, -3, 50), (2, 3, -37))
    playback = playback_of(scenario)
    playback.seek(10)
    playback.seek(back_to)
    playback.watch(None, BOTH, 4, refill=True)
    playback.advance(0.02, 1)
    assert (playback.time, playback.tracks.end, playback.recording.furthest) == (back_to, end, 10)
    assert not (playback.running or playback.is_filling_tracks or playback.unheard)
    expected, page = straight_tracks(scenario, 10), (max(back_to - 4, 0), back_to + 4)
    for ball in (0, 1, CENTER_OF_MASS):
        rows = playback.tracks.between(ball, *page)
        assert rows == pytest.approx(expected.between(ball, *page), abs=1e-9)


def test_the_tracks_stay_ahead_while_it_plays_on_and_take_each_event_once():
    playback = playback_of(RATTLE)
    playback.seek(10)
    playback.seek(1)
    playback.watch(None, BOTH, 4, refill=True)
    play(playback, 2)
    assert playback.tracks.end == 7
    play(playback, 9)
    rows = playback.tracks.between(0, 0, 12)
    assert rows.tolist() == straight_tracks(RATTLE, 12).between(0, 0, 12).tolist()


def test_filling_the_tracks_takes_a_frame_at_a_time():
    readings = count()
    playback = Playback(RATTLE, lambda: next(readings) * 1e-3)
    for time in (20, 0):
        playback.seek(time)
        while playback.running:
            playback.advance(0.02, 1)
    playback.watch(None, BOTH, 20, refill=True)
    while playback.is_filling_tracks:
        events = playback.tracks.events
        playback.advance(0.02, 1)
        assert playback.tracks.events - events <= 13  # 12 ms of this clock
        assert not playback.running
    assert playback.tracks.end == 20


def test_trails_alone_need_no_future():
    playback = playback_of(RATTLE)
    playback.seek(10)
    playback.seek(1)
    playback.watch(None, BOTH, None, refill=True)
    playback.advance(0.02, 1)
    assert playback.tracks.end == 1


def shown(playback):
    return playback.selected.number, browsing.waiting(playback), browsing.has_next(playback)


def test_by_default_the_latest_collision_takes_over():
    playback, total = playback_of(RATTLE), len(hits(RATTLE, 2))
    assert (playback.holds_collision, browsing.waiting(playback)) == (False, 0)
    play(playback, 2)
    assert shown(playback) == (total, 0, False)
    browsing.show_previous(playback)
    assert shown(playback) == (total - 1, 1, True)


def test_the_first_collision_is_held_until_someone_moves_on():
    playback, total = playback_of(RATTLE, holds=True), len(hits(RATTLE, 2))
    play(playback, 2)
    assert shown(playback) == (1, total - 1, True)
    browsing.show_next(playback)
    assert shown(playback) == (2, total - 2, True)
    browsing.show_latest(playback)
    browsing.show_next(playback)
    assert shown(playback) == (total, 0, False)
    play(playback, 1)
    assert shown(playback) == (total, len(hits(RATTLE, 3)) - total, True)
    playback.holds_collision = False
    assert shown(playback) == (len(hits(RATTLE, 3)), 0, False)


def test_the_collision_that_is_showing_is_held_and_a_jump_moves_on():
    playback, total = playback_of(RATTLE), len(hits(RATTLE, 2))
    play(playback, 2)
    playback.holds_collision = True
    play(playback, 1)
    assert playback.selected.number == total
    for jump, step in ((browsing.jump_back, 0), (browsing.jump_ahead, 1)):
        expected = len(hits(RATTLE, playback.time)) + step
        jump(playback)
        play(playback, 1)
        assert playback.selected.number == expected


def test_a_seek_keeps_the_held_collision_unless_it_goes_to_before_it():
    playback, times = playback_of(RATTLE), hits(RATTLE, 3)
    playback.seek(times[3])
    playback.holds_collision = True
    play(playback, 2)
    playback.seek(times[5])
    assert shown(playback) == (4, 2, True)
    assert playback.selected in playback.history.collisions
    playback.seek(times[1])
    play(playback, 1)
    assert playback.selected.number == 2


def test_a_held_burst_is_the_one_that_it_joins():
    playback = playback_of(track(1, (1, -2.9, 2), (1, -0.3), (1, 0.301), (1, 2.9014, -2)))
    playback.seek(1.0003)
    playback.holds_collision = True
    assert playback.selected.balls == [2, 3]
    play(playback, 0.1)
    assert (playback.selected.balls, browsing.waiting(playback)) == ([0, 1, 2, 3], 0)


@pytest.mark.parametrize("followed", [None, 7])
def test_those_that_wait_are_counted_though_they_are_no_longer_kept(monkeypatch, followed):
    monkeypatch.setattr(history, "KEPT", 3)
    monkeypatch.setattr(checkpoints, "_EVENTS_PER_BALL", 1)
    scenario = ideal_gas(60)
    playback = playback_of(scenario, holds=True)
    playback.watch(followed, range(0), None, refill=False)
    play(playback, 20)
    for time in (20, 15):
        playback.seek(time)
        times = hits(scenario, time, followed)
        assert (playback.selected.t, browsing.waiting(playback)) == (times[0], len(times) - 1)
    browsing.show_next(playback)
    assert (playback.selected.t, browsing.waiting(playback)) == (times[1], len(times) - 2)


def test_a_click_has_the_e_of_its_event():
    scenario = track(0.5, (1, -1, 2), (1, 0))
    hit = Simulation(scenario).advance_to(1)[0]
    assert [click_of(event, scenario).e for event in (hit, hit._replace(e=1))] == [0.5, 1]
