"""Back, the scrubber, the jumps, the time field, and pausing at an impact."""

from random import Random

import pygame
import pytest

from collision_lab.engine import Gas, Scenario, Simulation, checkpoints, scatter
from collision_lab.game.readings import history
from collision_lab.game.session.actions import running
from collision_lab.game.session.status import message_of
from support.scenes import hard_scene, ideal_gas, plane, track, with_explosions

RATTLE = track(1, (1, -3, 50), (1, 3, -50))  # a collision every 0.176 s, from 0.054 s


def heading(ui):
    return next(
        text for text in ui.names("text") if text.startswith("Collision ") and "t =" in text
    )


def texts_in(ui, card):
    box = ui.scene.layout().find(card).box
    return [item.node.describe()[0] for item in ui.items("text") if box.overlaps(item.box)]


def right_now(ui):
    return texts_in(ui, "right now")


def impact(ui):
    """Its heading and its rows, or None while it has none."""
    name = "Before and after the collision"
    return (heading(ui), ui.table(name)) if ui.has(name, "table") else None


def pixels_of(ui, id):
    box = ui.scene.canvas.pixels(ui.scene.layout().find(id).box)
    return pygame.image.tobytes(ui.window.get_surface().subsurface(box), "RGB")


def state(simulation):
    return simulation.time, simulation.positions.tobytes(), simulation.velocities.tobytes()


def straight(scenario, t):
    simulation = Simulation(scenario)
    simulation.advance_to(t)
    return state(simulation)


def test_back_undoes_a_sticking_collision(open_lab):
    ui = open_lab("perfectly-inelastic")
    assert not ui.is_enabled("Back")
    ui.keys("right " * 39)
    before = right_now(ui)
    ui.keys("right")
    assert heading(ui) == "Collision 1, at t = 0.79 s"
    ui.click("Back")
    assert (ui.time, right_now(ui), impact(ui)) == (
        0.78,
        before,
        None,
    )
    ui.keys("left " * 50)
    assert state(ui.playback.simulation) == straight(ui.scenario, 0)


def test_the_jumps_land_on_the_instant_of_contact(open_lab):
    ui = open_lab("equal-masses")
    ui.click("Go to the next collision")
    assert (ui.time, heading(ui)) == (1.8, "Collision 1, at t = 1.80 s")
    assert not ui.is_enabled("Go to the previous collision")
    ui.keys("shift+right")
    second = ui.time
    positions = ui.playback.simulation.positions
    assert (positions[1, 0] - positions[0, 0], heading(ui)[:11]) == (
        pytest.approx(0.6),
        "Collision 2",
    )
    ui.keys("right left")
    assert ui.time == second
    ui.keys("shift+left")
    assert ui.time == 1.8


def test_a_collision_that_never_comes_is_not_waited_for(open_lab):
    ui = open_lab(plane(1, (1, (0, 1), (2, 0)), (1, (0, -1), (1, 0))))
    ui.keys("shift+right")
    assert ui.message == "There is no collision in the next 1000 s."
    assert (ui.time, ui.playback.recording.furthest) == (0, 0)


def test_the_scrubber_has_a_mark_for_each_collision_and_is_drawn_to_them(open_lab):
    ui = open_lab("equal-masses")
    ui.prefer(text_size="larger")  # so that the scrubber is short, and 0.1 s is near a mark
    ui.play(9)
    scrubber, marks = ui.find("Time", "slider"), ui.playback.recording.marks
    events = Simulation(ui.scenario).advance_to(9)
    assert marks == [event.t for event in events if event.kind == "collision"] != []

    def spot_of(time):
        return ui.pixel(scrubber.node.spot_of(scrubber.box, time))

    ui.drag(spot_of(9), spot_of(4))
    assert ui.time == pytest.approx(4, abs=0.06)
    ui.click(spot_of(1.9))
    assert ui.time == 1.8
    ui.press(spot_of(5))
    ui.keys("esc")
    assert ui.time == 1.8
    ui.tab_to(scrubber)
    ui.keys("right right left pageup")
    assert ui.time == 2.9
    ui.keys("end")
    assert ui.time == 9


def test_marks_drawn_as_they_come_are_those_of_a_jump_to_the_same_time(open_lab):
    ui = open_lab(RATTLE)
    ui.play(1)
    ui.enter("mass", 1, "3")  # a new run, with other marks on the same scale
    ui.play(2)
    ui.go_to(2)
    played = pixels_of(ui, "scrubber")
    ui = open_lab(ui.scenario)
    ui.go_to(2)
    assert pixels_of(ui, "scrubber") == played


def test_the_marks_stay_few_and_leave_no_gap(open_lab):
    ui = open_lab(RATTLE)
    ui.go_to(1000)
    marks = ui.playback.recording.marks
    assert 500 < len(marks) <= 2000
    assert max(b - a for a, b in zip([0, *marks], [*marks, 1000], strict=True)) < 2


@pytest.mark.parametrize(
    ("text", "message"),
    [("soon", "Time: “soon” is not a number."), ("-1", "Time: go to a time between 0 and 1e9 s.")],
)
def test_the_time_field(ui, text, message):
    ui.go_to("2,5")
    assert ui.status == "Paused at t = 2.50 s."
    ui.go_to(text)
    assert (ui.time, ui.message, ui.value("Time", "field")) == (
        2.5,
        message,
        text,
    )
    ui.keys("esc")
    assert ui.value("Time", "field") == "2.50"
    ui.tab_to("Time", "field")
    ui.keys("up")
    assert ui.time == 2.6


def test_replay_reaches_collisions_that_are_no_longer_kept(open_lab, monkeypatch):
    monkeypatch.setattr(history, "KEPT", 3)
    ui = open_lab(RATTLE)
    ui.go_to(30)
    numbers = []
    for key in ["pageup"] * 50 + ["home", "pagedown", "pagedown", "end"]:
        ui.keys(key)
        numbers.append(ui.playback.selected.number)
    assert numbers == [*range(170, 120, -1), 1, 2, 3, 171]
    assert ui.time == 30
    ui.keys("shift+left " * 60)
    assert (heading(ui), ui.time) == ("Collision 112, at t = 19.59 s", pytest.approx(19.59))


def test_a_chosen_collision_stays_while_a_thousand_more_go_by(open_lab):
    ui = open_lab(RATTLE, (800, 450))
    ui.play(0.5)
    ui.keys("home")
    ui.playback.step()
    for _ in range(10_000):
        running.step(ui.session)
    assert len(ui.playback.history.collisions) == 1000
    ui.keys("pagedown")
    assert heading(ui).startswith("Collision 2,")


def test_a_burst_found_by_replay_is_whole(open_lab):
    squeeze = track(1, (0.01, -4.8, 0, 0.2), (100, -4.4, -1, 0.2))
    ui = open_lab(squeeze)
    ui.keys("right")
    first = impact(ui)
    ui.go_to(400)
    ui.go_to(399)
    ui.keys("home")
    assert impact(ui) == first
    assert "a burst of 157 impacts" in first[0]


@pytest.mark.parametrize("seed", range(8))
def test_after_any_seeks_everything_shows_what_a_straight_run_would(open_lab, monkeypatch, seed):
    monkeypatch.setattr(checkpoints, "_FEWEST_EVENTS", 8)
    monkeypatch.setattr(checkpoints, "_EVENTS_PER_BALL", 1)
    rng = Random(seed)
    row = track(0.7, (3, -4, 9), (1, -1), (1, -0.4), (2, 3, -5), walls=["left", "right"])
    scenario = with_explosions([row, hard_scene(rng)][seed % 2], rng)
    times = [round(rng.uniform(0, 2.5), 2) for _ in range(5)]

    def look(times):
        ui = open_lab(scenario, (800, 450))
        ui.set_view(trails=True)
        for t in times:
            ui.go_to(t)
        shown = (
            right_now(ui),
            impact(ui),
            texts_in(ui, "card"),
            ui.message,
        )
        return state(ui.playback.simulation), shown, pixels_of(ui, "arena")

    assert look([2.5, *times]) == look(times[-1:])


def test_a_gas_is_rewound_exactly_with_its_followed_ball(open_lab):
    ui = open_lab(ideal_gas(60), (800, 450))
    ui.keys("t")
    ui.go_to(40)
    ui.go_to(21.5)
    assert state(ui.playback.simulation) == straight(ui.scenario, 21.5)
    events = Simulation(ui.scenario).advance_to(21.5)
    own = [event.t for event in events if event.kind == "collision" and 0 in event.balls]
    for expected in own[::-1][:12]:
        ui.keys("shift+left")
        assert (ui.time, ui.playback.selected.t) == (expected, expected)


@pytest.mark.parametrize("way_out", ["esc", "space"])
def test_a_long_seek_takes_a_frame_at_a_time_and_can_be_stopped(open_lab, way_out):
    ui = open_lab(Scenario(scatter([Gas(100, 1, 0.1, 5)])), (800, 450))
    ui.clock.cost = 1e-4
    ui.go_to(3600)
    for _ in range(30):
        events = ui.playback.history.events
        ui.frame(1 / 60)
        assert 0 < ui.playback.history.events - events <= 250 + 2048  # 25 ms, and a batch
    assert "Going to t = 3600.00 s, now at " in ui.screen_text()
    assert "minutes more. Pause stops here" in ui.screen_text()
    ui.keys(way_out)
    reached = ui.time
    ui.wait(0.2)
    assert 0 < ui.time == reached < 100
    assert (ui.status[:6], message_of(ui.session).kind) == ("Paused", "hint")


@pytest.mark.parametrize("keys", ["space", "s space", "right " * 70])
def test_pause_at_impact_stops_at_the_instant_of_contact(open_lab, keys):
    ui = open_lab(plane(0.5, (1, (-3, 0), (2.1, 0)), (1, (0, 0.35))))
    (hit,) = Simulation(ui.scenario).advance_to(1.5)
    ui.click("View")
    ui.click("Pause at impact")
    ui.click("Close")
    for key in keys.split():
        if ui.time < hit.t:
            ui.keys(key)
    ui.wait(7, rate=20)
    assert (ui.time, ui.playback.running) == (hit.t, False)
    text = ui.screen_text()
    for words in (
        "line of centers",
        "tangent",
        "before",
        "after",
        "impulse j = 1.28 kg·m/s",
        "−j on 1",
    ):
        assert words in text
    ui.keys("space")
    ui.wait(0.2)
    assert ui.time > hit.t
    assert "line of centers" not in ui.screen_text()


def test_it_stops_once_for_all_the_impacts_of_one_instant(open_lab):
    ui = open_lab("cradle")
    ui.keys("p space")
    ui.wait(2, rate=20)
    assert (ui.time, heading(ui)[-20:]) == (1.25, "a burst of 4 impacts")


def test_outlines_mark_where_the_selected_collision_was(open_lab):
    ui = open_lab("equal-masses")

    def has_outline(x):
        (px, py), surface = ui.at(x, 0.3), ui.window.get_surface()
        return any(surface.get_at((px, py + dy)).b > 90 for dy in (-1, 0, 1))

    ui.go_to(1)
    assert not has_outline(0.6)
    ui.go_to(8)
    latest = ui.playback.selected.places[0][0]
    assert (has_outline(latest), has_outline(0.6)) == (True, False)
    ui.keys("home")
    assert (has_outline(latest), has_outline(0.6)) == (False, True)
