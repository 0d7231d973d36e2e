import pygame
import pytest

from collision_lab.engine import Ball
from support.scenes import plane, track

IMPACT = "Before and after the collision"
READY = "Set the masses and velocities, then press play."


@pytest.mark.parametrize(
    ("key", "title", "mode", "e", "first", "second"),
    [
        ("1", "Equal masses, head-on", "1d", 1, (1, (-3, 0), (2, 0)), (1, (3, 0), (-1, 0))),
        ("2", "Heavy hits light", "1d", 1, (10, (-4, 0), (1.5, 0)), (1, (-1, 0))),
        ("3", "Rear-end", "1d", 0.6, (2, (-4, 0), (2, 0)), (1, (-1.5, 0), (0.5, 0))),
        ("4", "Perfectly inelastic", "1d", 0, (1, (-4, 0), (3, 0)), (2, (-1, 0))),
        ("5", "Glancing 2D hit", "2d", 1, (1, (-3, 0), (2, 0)), (1, (0, 0.36))),
    ],
)
@pytest.mark.parametrize("way", ["key", "keypad", "azerty", "click"])
def test_presets(open_lab, way, key, title, mode, e, first, second):
    ui = open_lab(track(0.5, (7, 0, 1), (7, 2)))
    ui.keys("space")
    ui.wait(0.1)
    if way == "click":
        ui.click(title)
    elif way == "azerty":
        scancode = getattr(pygame, f"KSCAN_{key}")
        ui.post(pygame.KEYDOWN, key=ord("&é\"'("[int(key) - 1]), scancode=scancode, mod=0)
        ui.frame()
    else:
        ui.keys(key if way == "key" else f"num+kp_{key}")
    scenario = ui.scenario
    assert (scenario.title, scenario.mode, scenario.restitution) == (title, mode, e)
    assert scenario.balls == (Ball(*first), Ball(*second))
    assert (ui.time, ui.status) == (0, READY)


def test_the_buttons_and_the_status_bar(ui):
    assert READY in ui.screen_text()
    ui.click("Play")
    ui.wait(1)
    assert "Simulation running." in ui.screen_text()
    ui.click("Pause")
    ui.wait(1)
    assert "Paused at t = 1.00 s." in ui.screen_text()
    ui.click("Step")
    assert "Paused at t = 1.02 s." in ui.screen_text()
    ui.click("Slow")
    ui.click("Play")
    ui.wait(1)
    assert ui.time == 1.22
    ui.click("Normal")
    ui.wait(1)
    assert ui.time == 2.22
    ui.click("Reset")
    assert (ui.time, ui.status) == (0, READY)


def test_the_keys(ui):
    ui.keys("s space")
    ui.wait(1)
    ui.keys("right")
    ui.wait(1)
    assert ui.status == "Paused at t = 0.22 s."
    ui.keys("r")
    assert ui.time == 0
    ui.keys("d")
    assert ui.scenario.mode == "2d"


def test_the_numbers_are_the_same_at_any_frame_rate_in_slow_and_by_step(open_lab):
    scenario = plane(0.9, (3, (-3, 1), (37, -11)), (0.7, (2, 0.3), (-23, 19)))

    def outcome(keys, seconds=0, rate=60):
        ui = open_lab(scenario, (800, 450))
        ui.keys(keys)
        ui.wait(seconds, rate)
        ui.keys("space" if seconds else "")
        simulation = ui.playback.simulation
        assert simulation.time == 2
        assert simulation.collisions > 1
        shown = ui.table("Right now"), ui.table(IMPACT)
        return simulation.positions.tobytes(), simulation.velocities.tobytes(), shown

    by_step = outcome("right " * 100)
    for rate in (30, 60, 144):
        assert outcome("space", 2, rate) == by_step
    assert outcome("s space", 10) == by_step


def test_a_stalled_frame_causes_no_leap_and_no_catch_up(ui):
    ui.keys("space")
    ui.frame(3600)
    assert ui.time == 0.05
    ui.wait(1)
    assert ui.time == 1.05


def test_both_tables(open_lab):
    ui = open_lab("glancing")
    ui.keys("right " * 62)
    assert "No collision yet." in ui.screen_text()
    ui.keys("right")
    text = ui.screen_text()
    for words in (
        "Velocity (m/s) x y Momentum (kg·m/s) x y Kinetic energy (J)",
        "1 0.72 −0.96 0.72 −0.96 0.72 2 1.28 0.96 1.28 0.96 1.28",
        "Total momentum (2.00, 0.00) kg·m/s",
        "Total kinetic energy 2.00 J",
        "Center of mass at (−0.24, 0.18) m, velocity (1.00, 0.00) m/s",
        IMPACT,
        "Collision 1, at t = 1.26 s Record Before After Change",
        "1 Velocity x (m/s) 2.00 0.72 −1.28 Velocity y (m/s) 0.00 −0.96 −0.96",
        "Σ Momentum x (kg·m/s) 2.00 2.00 0.00",
        "Kinetic energy lost in the impact: 0.00 J (0.00% of the total before it)",
    ):
        assert words in text


def test_while_playing_the_table_fills_in_on_the_frame_of_the_hit(ui):
    ui.keys("space")
    while not ui.playback.simulation.collisions:
        assert not ui.has(IMPACT, "table")
        ui.frame(1 / 60)
    assert ui.has(IMPACT, "table")
    assert ui.has("Collision 1, at t = 1.80 s")


def test_a_new_collision_does_not_replace_the_one_gone_back_to(open_lab):
    ui = open_lab(track(1, (1, -3, 50), (1, 3, -50)))
    ui.keys("space")
    ui.wait(0.5)
    assert "Collision 3," in ui.screen_text()
    ui.click("Previous collision")
    ui.wait(0.5)
    assert "Collision 2," in ui.screen_text()
    ui.click("Next collision")
    assert "Collision 3," in ui.screen_text()
    ui.keys("pageup pageup pageup pagedown")
    assert "Collision 2," in ui.screen_text()
    ui.click("Earliest collision")
    assert "Collision 1," in ui.screen_text()
    ui.click("Latest collision")
    assert "Collision 6," in ui.screen_text()
    ui.wait(0.2)
    assert "Collision 7," in ui.screen_text()


def test_notes_explain_the_wall_and_the_stop(open_lab):
    ui = open_lab(track(0, (1, -4), (2, -3, -20)))
    ui.keys("right right right right")
    assert "The pair has come to rest against the wall." in ui.screen_text()
    ui.keys("1 space")
    ui.wait(4, rate=30)
    assert "the total momentum changed, because a wall pushed on ball 2" in ui.screen_text()


@pytest.mark.parametrize("start", ["space", "right"])
def test_millions_of_impacts_do_not_keep_pause_and_reset_waiting(open_lab, start):
    ui = open_lab(track(1, (1e-9, -4.9), (1000, -3.84, -1)))
    ui.clock.cost = 1e-5
    ui.keys(start)
    ui.wait(0.2)
    history = ui.playback.history
    assert 0 < history.events < 15 * 2500  # at most 25 ms of each frame
    assert ui.time < 0.02
    assert "The clock runs slow so that every impact is computed. Ball 1 is" in ui.screen_text()
    assert "a burst of" in ui.screen_text()

    ui.keys("space")
    events = history.events
    ui.wait(0.2)
    assert (history.events, ui.status) == (events, "Paused at t = 0.01 s.")
    ui.keys("space")
    ui.wait(0.1)
    assert history.events > events
    ui.keys("r")
    assert (ui.time, ui.status) == (0, READY)


def test_a_lagging_clock_drops_no_impact(open_lab):
    ui = open_lab(track(1, (1e-3, -4.9), (1000, -3.84, -1)))
    ui.clock.cost = 1e-4
    ui.keys("right")
    assert ui.playback.running
    ui.wait(1)
    assert (ui.time, ui.playback.history.events) == (0.02, 3141)


def test_an_untouched_window_draws_nothing(ui):
    ui.window.get_surface().fill("red")
    untouched = ui.picture()
    ui.wait(1)
    assert not ui.scene.draw()
    assert ui.picture() == untouched


def test_the_first_view_leaves_out_what_has_nothing_to_say_yet(ui):
    def extras():
        return "Impulse on the walls" in ui.screen_text(), ui.has("Previous collision")

    assert extras() == (False, False)
    ui.keys("shift+right shift+right")
    assert extras() == (True, True)


def test_a_lone_collision_is_tabled_at_once_and_a_stream_five_times_a_second(open_lab):
    ui = open_lab(track(1, (1000, -3, 50), (1, 3, -50)))
    ui.keys("space")
    shown = set()
    for _ in range(120):
        ui.frame(1 / 60)
        shown |= {
            name for name in ui.names("text") if name.startswith("Collision ") and "," in name
        }
    assert 5 < len(shown) <= 10

    ui = open_lab("equal-masses")
    ui.keys("space")
    while ui.playback.selected is None:
        ui.frame(1 / 60)
    assert ui.has("Collision 1, at t = 1.80 s")
