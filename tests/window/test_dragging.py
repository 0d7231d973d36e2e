import math

import pygame
import pytest

from support.scenes import plane, track

SIZES = [(1024, 600), (1280, 720), (1920, 1080), (900, 1400), (3840, 2160)]


def shifted(pixel, right, down=0):
    return pixel[0] + right, pixel[1] + down


@pytest.mark.parametrize("size", SIZES)
def test_a_drag_moves_the_start_to_the_pointer_in_whole_centimeters(open_lab, size):
    ui = open_lab("glancing", size)
    ui.drag(ui.at(-3), ui.at(2.5, -1.25))
    assert ui.ball(1).position == pytest.approx((2.5, -1.25), abs=0.03)
    assert ui.ball(1).position == tuple(round(value, 2) for value in ui.ball(1).position)
    ui.keys("ctrl+z")
    assert ui.ball(1).position == (-3, 0)


@pytest.mark.parametrize("size", SIZES)
def test_dragging_an_arrows_tip_sets_the_velocity(open_lab, size):
    ui = open_lab("glancing", size)
    ball = ui.arena.balls[0]
    straight_up = ball.center[0], ball.center[1] - ball.radius - 1.5 * ball.reach[0]
    ui.drag(ui.pixel(ball.tip), ui.pixel(straight_up))
    assert (ui.ball(1).position, ui.ball(1).velocity) == ((-3, 0), (0, 3))


def test_the_pointer_is_scaled_on_a_high_dpi_display(open_lab, monkeypatch):
    ui = open_lab("glancing", (2560, 1440))
    monkeypatch.setattr(type(ui.window), "size", (1280, 720))  # in points
    start, end = (tuple(value // 2 for value in pixel) for pixel in (ui.at(-3), ui.at(2, 1)))
    ui.drag(start, end)
    assert ui.ball(1).position == pytest.approx((2, 1), abs=0.03)


def test_a_click_on_a_ball_erases_nothing(ui):
    ui.keys("right " * 10)
    ui.drag(ui.at(-2.6), shifted(ui.at(-2.6), 2, 2))
    assert (ui.time, ui.ball(1).position) == (0.2, (-3, 0))


def test_a_drag_while_paused_restarts_the_run_and_sends_the_other_ball_home(ui):
    ui.keys("right " * 50)
    ui.drag(ui.at(-1), ui.at(0.5, 1))
    assert ui.time == 0
    assert ui.playback.simulation.positions.ravel() == pytest.approx([0.5, 0, 3, 0], abs=0.02)


def test_balls_cannot_be_dragged_while_running(ui):
    ui.keys("space")
    ui.drag(ui.at(-3), ui.at(0))
    assert (ui.ball(1).position, ui.playback.running) == ((-3, 0), True)


def test_a_dragged_ball_stays_inside_the_walls_and_outside_the_other(open_lab):
    ui = open_lab("glancing")
    ui.press(ui.at(-3))
    ui.move((-500, 5000))
    assert ui.ball(1).position == (-4.7, -2.2)
    ui.release(ui.at(0.4, 0.36))
    assert math.dist(ui.ball(1).position, (0.6, 0.36)) < 0.1
    assert 0.6 - 1e-9 <= math.dist(ui.ball(1).position, ui.ball(2).position) < 0.615


@pytest.mark.parametrize(("key", "position"), [("r", -3), ("esc", -3), ("ctrl+z", -3), ("2", -4)])
def test_reset_or_a_preset_cancels_a_drag(ui, key, position):
    ui.press(ui.at(-3))
    ui.move(ui.at(0))
    ui.keys(key)
    ui.release(ui.at(1))
    assert ui.ball(1).position == (position, 0)


@pytest.mark.parametrize(
    "scenario",
    [
        track(1, (1, 0), (1, 0.6)),
        plane(1, (1, (0, 0)), (1000, (1.25, 0))),
        plane(1, (1e-6, (4.9, 2.4)), (1, (4.5, 2.2))),
        plane(1, (1, (4.7, 0), (50, 0)), (1, (0, 0))),
        plane(1, (1, (0, 0), (0.001, 0)), (1, (3, 0), (50, 0))),
    ],
    ids=["at rest", "beside a large ball", "in a corner", "aimed at a wall", "tip on the rim"],
)
def test_the_velocity_handle_is_always_reachable(open_lab, scenario):
    ui = open_lab(scenario)
    ui.drag(ui.ring(1), shifted(ui.ring(1), -120, 10))
    assert ui.ball(1).velocity[0] < 0
    assert [ball.position for ball in ui.scenario.balls] == [b.position for b in scenario.balls]


def test_a_press_on_a_ball_grabs_it_even_under_an_arrows_tip(open_lab):
    ui = open_lab(plane(1, (1, (0, 0), (2, 0)), (1, (1.15, 0))))
    tip = ui.pixel(ui.arena.balls[0].tip)
    ui.drag(tip, shifted(tip, 0, ui.at(0, -1)[1] - ui.at(0, 0)[1]))
    assert ui.ball(1).velocity == (2, 0)
    assert ui.ball(2).position[1] == pytest.approx(-1, abs=0.05)


def test_a_dragged_velocity_stops_at_the_limit(open_lab):
    ui = open_lab(track(1, (1, -3, (40, 7)), (1, 3)))
    ui.drag(ui.ring(1), shifted(ui.ring(1), 500, 90))
    assert ui.ball(1).velocity == (50, 7)


@pytest.mark.parametrize("speed", [0.1, 0.45, 3, 50])
def test_arrows_share_a_scale_that_keeps_them_readable(open_lab, speed):
    ui = open_lab(track(1, (1, -3, speed), (1, 3, -speed / 2)))
    fast, slow = (ball.reach[0] for ball in ui.arena.balls.values())
    assert 50 <= fast <= 150
    assert slow == pytest.approx(-fast / 2)


def test_on_the_track_arrows_clear_the_largest_ball_and_stay_in_view(open_lab):
    view = open_lab(track(1, (0.001, -4.9, -45), (1000, -3.8, -2)), (1280, 1100)).arena
    light, heavy = view.balls.values()
    assert light.tip[1] < heavy.center[1] - heavy.radius
    assert (view.box.contains(light.tip), light.broken, heavy.broken) == (True, True, False)


def test_an_arrow_shortened_at_a_wall_keeps_its_ring(open_lab):
    view = open_lab(plane(1, (1, (4.4, 1.9), (9, 9)), (1, (0, 0)))).arena
    assert view.balls[0].broken
    assert view.handle(0) == view.balls[0].head


def knob(ui, name, value):
    slider = ui.find(name, "slider")
    return ui.pixel(slider.node.knob_at(slider.box, value))


def test_the_e_slider(ui):
    name = "Coefficient of restitution e"
    ui.drag(knob(ui, name, 1), knob(ui, name, 0.6))
    assert (ui.scenario.restitution, ui.value(ui.field("e"))) == (0.6, "0.6")
    ui.drag(knob(ui, name, 0.3), (0, 0))
    assert ui.scenario.restitution == 0


def test_the_mass_slider_is_logarithmic_and_a_click_on_its_knob_changes_nothing(ui):
    name = "Ball 2, mass"
    x1, x10, x100 = (knob(ui, name, mass)[0] for mass in (1, 10, 100))
    assert x100 - x10 == pytest.approx(x10 - x1, abs=1)
    ui.click(knob(ui, name, 100))
    assert ui.ball(2).mass == 100
    ui.enter("mass", 2, "1.234")
    ui.click(knob(ui, name, 1.234))
    assert ui.ball(2).mass == 1.234


def test_a_slider_nudges_balls_apart_and_sliding_back_or_undo_returns_them(open_lab):
    scenario = track(1, (1, 0), (1, 0.7))
    ui = open_lab(scenario)
    light, heavy = (knob(ui, "Ball 1, mass", mass) for mass in (1, 1000))
    ui.press(light)
    ui.move(heavy)
    assert (ui.ball(1).mass, ui.ball(2).position) == (1000, (1.25, 0))
    ui.move(light)
    assert ui.scenario == scenario
    ui.release(heavy)
    ui.click("Undo")
    assert ui.scenario == scenario
    ui.keys("ctrl+y")
    assert ui.ball(1).mass == 1000


def test_the_mode_switch_nudges_balls_apart_and_undo_returns_them(open_lab):
    scenario = plane(1, (1, (1, 1)), (1, (1, -1)))
    ui = open_lab(scenario)
    ui.click("1D track")
    assert (ui.ball(1).position, ui.ball(2).position) == ((1, 1), (1.6, -1))
    ui.keys("ctrl+z")
    assert ui.scenario == scenario


def test_a_change_for_which_there_is_no_room_is_explained(open_lab):
    scenario = plane(1, (1, (0, 1)), (1, (0, -1)), width=1)
    ui = open_lab(scenario)
    ui.keys("d")
    assert ui.scenario == scenario
    assert "would not fit" in ui.screen_text()


def test_losing_the_window_focus_ends_a_drag(ui):
    ui.press(ui.at(-3))
    ui.move(ui.at(0))
    ui.post(pygame.WINDOWFOCUSLOST)
    ui.move(ui.at(2))
    assert ui.ball(1).position[0] == pytest.approx(0, abs=0.02)


def test_grabbing_a_third_ball_gives_it_a_row(open_lab):
    ui = open_lab(track(1, (1, -3), (2, 0), (3, 3)))
    ui.click(ui.at(3))
    ui.enter("mass", 3, "5")
    assert [ball.mass for ball in ui.scenario.balls] == [1, 2, 5]
    assert ui.table("Right now")[3][0] == "Ball 3"


def test_the_velocity_slider(ui):
    ui.slide("Ball 2, velocity x", -5)
    assert ui.ball(2).velocity == (-5, 0)


def test_the_arrows_scale_holds_until_an_arrow_would_not_fit_or_be_seen(ui):
    def length_at(speed):
        ui.enter("velocity x", 1, speed)
        return ui.arena.balls[0].reach[0]

    ui.enter("velocity x", 2, "0")
    assert [length_at(speed) for speed in ("2", "4", "8", "1", "0.5")] == [60, 120, 240, 30, 15]
    assert [length_at(speed) for speed in ("50", "0.1")] == [60, 60]
