"""The clock, the tracks and the energy's shares under the stick and soft laws."""

from itertools import count

import numpy as np
import pytest

from collision_lab.engine import Simulation, Timeline
from collision_lab.game.readings.frames import CENTER_OF_MASS, LAB, Frame
from collision_lab.game.readings.graphs import Plot, energy_shares
from collision_lab.game.session import browsing
from collision_lab.game.session.playback import Playback
from support.scenes import plane, soft, sticky, track

PAIR = track(0.8, (1, -2, 2), (2, 0, 0))
STIFF = soft(PAIR, 1e7)
ROW = soft(track(0.9, (1, -2, 2, 0.3), (1, 0, 0, 0.3), (2, 0.6, 0, 0.3), (1, 1.2, 0, 0.3)))
FLEETING = soft(track(1, (1e-200, -2, 2, 0.3), (1, 0, 0, 0.3)), 100)
TURNING = sticky(plane(1, (1, (-3, 0), (2, 0)), (2, (0, 0.45), (0, 0))))
WHIRLING = sticky(
    plane(1, (1, (-1, 0), (50, 0), 0.01), (1, (1, 0.015), (-50, 0), 0.01), walls=False)
)
MOVING = Frame(0, (0.7, 0.0))


def playback_of(scenario):
    return Playback(scenario, lambda: 0.0)


def frames(playback, seconds, rate=60, speed=1):
    playback.play()
    for _ in range(round(seconds * rate)):
        playback.advance(1 / rate, speed)
        yield playback


@pytest.mark.parametrize(("rate", "speed"), [(20, 1), (60, 1), (144, 0.2)])
def test_a_short_contact_is_played_from_its_first_touch_in_about_a_second(rate, speed):
    playback, (event,) = playback_of(STIFF), Simulation(STIFF).advance_to(1)
    shown = [
        (p.time, p.slowed_to)
        for p in frames(playback, 1 / speed + 1.2, rate, speed)
        if p.simulation.contacts
    ]
    assert shown[0][0] == event.t
    assert len(shown) / rate == pytest.approx(1, abs=0.11)
    assert shown[1][1] == pytest.approx(event.duration)
    assert playback.history.latest.contacts == (event,)
    assert not playback.slowed_to
    assert playback.time > 1


def test_a_rattle_is_slowed_only_at_first():
    playback = playback_of(soft(track(1, (1, -3, 50), (2, 3, -37))))
    paces = [each.slowed_to for each in frames(playback, 10)]
    assert any(paces[:60])
    assert not any(paces[300:])
    assert playback.time > 6


@pytest.mark.parametrize("scenario", [STIFF, ROW, FLEETING, TURNING])
def test_playing_and_stepping_give_what_one_advance_does(scenario):
    played, stepped = playback_of(scenario), playback_of(scenario)
    for _ in frames(played, 7, rate=47):
        pass
    for _ in range(200):
        stepped.step()
    for playback in (played, stepped):
        assert playback.history.events
        straight = Timeline(scenario).at(playback.time)
        assert playback.simulation.positions.tolist() == straight.positions.tolist()
        assert playback.simulation.velocities.tolist() == straight.velocities.tolist()


def test_step_and_back_both_pass_through_a_short_contact():
    playback, (event,) = playback_of(STIFF), Simulation(STIFF).advance_to(1)
    playback.seek(0.65)
    for move in (playback.step, playback.back):
        times = []
        for _ in range(20):
            move()
            times.append(playback.time - event.t)
        assert 8 <= sum(0 < time < event.duration for time in times) <= 20
        assert min(abs(time - event.duration) for time in times) < 1e-11
    assert playback.time < event.t + event.duration / 2


@pytest.mark.parametrize("scenario", [STIFF, ROW, FLEETING, TURNING])
def test_jumps_and_pausing_at_impact_land_where_the_collision_is_complete(scenario):
    jumped, paused = playback_of(scenario), playback_of(scenario)
    browsing.jump_ahead(jumped)
    first, time = jumped.selected, jumped.time
    assert time == first.end
    assert not browsing.can_jump_back(jumped)
    paused.pauses_at_impact = True
    for _ in frames(paused, 6):
        pass
    assert (paused.running, paused.time, paused.selected.after) == (False, time, first.after)
    jumped.seek(time + 0.01)
    browsing.jump_back(jumped)
    assert (jumped.time, jumped.selected.after) == (time, first.after)
    assert jumped.recording.marks[0] == time


def test_a_held_collision_goes_when_the_clock_is_back_inside_it():
    playback = playback_of(STIFF)
    playback.holds_collision = True
    playback.seek(1)
    first = playback.selected
    playback.seek(first.t + first.duration / 2)
    assert playback.selected is None


def test_endless_vibration_lags_says_why_and_pauses_at_once():
    squeezed = track(1, (1000, -2, 2, 0.3), (1e-20, -1.4, 2, 0.3), (1000, -0.7, 0, 0.3))
    ticks = count()
    playback = Playback(soft(squeezed), lambda: next(ticks) * 1e-4)
    for _ in frames(playback, 5):
        if playback.lag_cause:
            break
    assert playback.lag_cause
    playback.pause()
    time = playback.time
    playback.advance(0.05, 1)
    assert (playback.running, playback.time) == (False, time)


def curve_of(playback, ball, quantity, span):
    masses = playback.simulation.scenario.masses
    mass = masses.sum() if ball == CENTER_OF_MASS else masses[ball]
    return Plot(quantity, 0).curve(playback.tracks.between(ball, *span), mass, MOVING, True)


@pytest.mark.parametrize("scenario", [soft(PAIR, 60), ROW, TURNING])
@pytest.mark.parametrize("is_rewound", [False, True])
def test_graphs_show_the_true_motion_between_events(scenario, is_rewound):
    playback, timeline, masses = playback_of(scenario), Timeline(scenario), scenario.masses
    if is_rewound:
        playback.seek(10)
        playback.seek(0.75)
    playback.watch(None, range(len(masses)), 10, refill=True)
    for _ in frames(playback, 0.1 if is_rewound else 25, rate=20):
        pass
    playback.pause()
    playback.advance(0.02, 1)
    curves = {
        (ball, quantity): curve_of(playback, ball, quantity, (0, 10))
        for ball in (0, CENTER_OF_MASS)
        for quantity in ("position", "velocity", "energy")
    }
    for t in curves[0, "velocity"].points[1:-1, 0] + 1e-9:
        true = timeline.at(t)
        assert curves[0, "position"].at(t) == pytest.approx(
            true.positions[0, 0] - 0.7 * t, abs=1e-3
        )
        assert curves[0, "velocity"].at(t) == pytest.approx(true.velocities[0, 0] - 0.7, abs=2e-3)
    for t in curves[CENTER_OF_MASS, "energy"].points[1:-1, 0] + 1e-9:
        true = timeline.at(t)
        energy = true.kinetic_energy - 0.7 * true.momentum[0] + masses.sum() * 0.49 / 2
        assert curves[CENTER_OF_MASS, "energy"].at(t) == pytest.approx(energy, abs=5e-3)
        place = true.center_of_mass[0] - 0.7 * t
        assert curves[CENTER_OF_MASS, "position"].at(t) == pytest.approx(place, abs=1e-3)
    for t in np.linspace(0.01, 9.99, 400):
        assert curves[0, "velocity"].at(t) == pytest.approx(
            timeline.at(t).velocities[0, 0] - 0.7, abs=0.06
        )


def test_a_very_fast_spin_has_few_points_that_are_true_and_reach_its_extremes():
    playback = playback_of(WHIRLING)
    playback.watch(None, range(2), 2, refill=True)
    playback.seek(2)
    assert abs(playback.simulation.joined[0].angular_velocity) > 2000
    rows, timeline = playback.tracks.between(0, 0.1, 2), Timeline(WHIRLING)
    assert len(rows) < 3000
    for t, x, y, vx, vy, _ in rows[::37]:
        true = timeline.at(t)
        assert (x, y, vx, vy) == pytest.approx((*true.positions[0], *true.velocities[0]), abs=1e-6)
    speed = np.hypot(*rows[0, 3:5])
    for part in np.array_split(rows[:, 3], 100):
        assert (part.min(), part.max()) == pytest.approx((-speed, speed), rel=0.03)
    trail = playback.tracks.trail(0, 1, 2)
    assert np.hypot(*np.diff(trail[:, 1:3], axis=0).T).max() < 0.002


def test_the_tracks_of_a_long_soft_rattle_stay_small():
    playback = playback_of(soft(track(1, (1, 0, 50, 0.3), width=1)))
    playback.watch(None, range(1), 200, refill=True)
    playback.seek(30)
    assert playback.history.events > 2000
    assert len(playback.tracks.between(0, 0, 30)) < 6000


@pytest.mark.parametrize(("scenario", "t"), [(soft(PAIR), 0.74), (soft(PAIR), 4.72), (TURNING, 9)])
@pytest.mark.parametrize("frame", [LAB, MOVING])
def test_the_energy_in_bumpers_and_in_spin_is_part_of_the_starting_energy(scenario, t, frame):
    simulation = Simulation(scenario)
    starting = energy_shares(simulation, frame).starting
    simulation.advance_to(t)
    shares = energy_shares(simulation, frame)
    assert shares.stored + shares.spin > 0.01
    assert shares.starting == pytest.approx(starting, rel=1e-9)
