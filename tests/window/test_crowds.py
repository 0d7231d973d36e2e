"""More than a dozen balls, gases, and the picker that leads to them."""

import math

import numpy as np
import pygame
import pytest

from collision_lab.engine import Arena, Ball, Gas, Scenario, scatter
from collision_lab.game.files.document import MORE, preset
from collision_lab.game.readings.tables import TOTALS
from collision_lab.game.scene.arena.paths import trail_of
from collision_lab.game.ui import theme
from support.look import SIZES, faults


def gas(*gases, e=1, mode="2d", **arena):
    return Scenario(scatter(gases, Arena(**arena), mode), e, mode, Arena(**arena), gas_rule=True)


def color_at(ui, pixel):
    return tuple(ui.window.get_surface().get_at(pixel))[:3]


@pytest.mark.parametrize("name", MORE)
def test_each_card_opens_its_scenario(ui, name):
    ui.click("More…")
    ui.reveal(preset(name).title)
    assert preset(name).description in ui.screen_text()
    ui.click(preset(name).title)
    assert (ui.scenario, ui.session.ui.page) == (preset(name), None)
    ui.play(0.2)
    assert faults(ui) == []


def test_each_card_has_a_picture_of_its_own(ui):
    ui.keys("m")
    pictures = []
    for name in MORE:
        ui.reveal(preset(name).title)
        ui.redraw()
        box = ui.find(preset(name).title).box.inset(12, 12).rows(100)[0]
        pictures.append(ui.window.get_surface().subsurface(ui.scene.canvas.pixels(box)).copy())
    inks = [
        pygame.mask.from_threshold(p, theme.BALLS[0].dark, (30, 30, 30)).count() for p in pictures
    ]
    assert min(inks) > 20
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == len(MORE)


def test_the_picker_works_by_keyboard_and_esc_leaves_the_work_alone(ui):
    ui.enter("mass", 1, "7")
    ui.keys("m a space esc")
    assert (ui.ball(1).mass, len(ui.scenario.balls), ui.status[:3]) == (7, 2, "Set")
    ui.keys("m right right down left enter")
    assert ui.scenario == preset("pi-10000")
    ui.keys("ctrl+z")
    assert ui.ball(1).mass == 7


def test_beyond_a_dozen_there_are_the_totals_and_the_selected_ball(open_lab):
    ui = open_lab("pool-break")
    ui.click(ui.at(*ui.ball(14).position))
    ui.keys("n n n shift+n shift+n")
    assert "Ball 15 of 16" in ui.screen_text()
    assert [row[0] for row in ui.table("Starting values")[1:]] == ["Ball 15"]
    assert [row[0] for row in ui.table("Right now")[1:]] == ["Ball 15"]
    assert ui.has("Total momentum")
    assert "Total kinetic energy 5.44 J" in ui.screen_text()
    rows = ui.session.right_now(ui.session.notation).rows  # the walls' are shown once one is met
    assert [row.label for row in rows] == ["Ball 15", *map(str, TOTALS)]


def test_every_ball_of_a_gas_is_drawn_where_it_is_in_its_kinds_color(open_lab):
    ui = open_lab(gas(Gas(150, 1, 0.06), Gas(150, 4, 0.08)), (1920, 1080))
    ui.keys("f")
    ui.play(0.5)
    positions = ui.playback.simulation.positions.tolist()
    wrong = [
        ball
        for ball, position in enumerate(positions)
        if color_at(ui, ui.at(*position)) != theme.BALLS[ball // 150].dark
    ]
    assert len(wrong) <= 4  # under the selected ball's arrow, or the center of mass


def test_a_click_singles_out_a_moving_ball_and_its_trail_follows_it(open_lab):
    ui = open_lab(gas(Gas(300, 1, 0.06, speed=2)))
    ui.keys("space")
    ui.wait(0.5, rate=20)
    playback = ui.playback
    start = playback.simulation.position_of(123)
    ui.drag(ui.at(*start), ui.at(0, 0))
    assert (ui.session.ui.selected, ui.playback, playback.running) == (123, playback, True)
    ui.wait(1.5, rate=20)
    ui.keys("space")
    view = ui.arena
    trail = trail_of(view, 123)
    assert tuple(trail[0]) == view.to_screen(start)
    assert len(trail) > 3
    with_trail = ui.picture()
    ui.click("Follow")
    ui.move((0, 0))
    arena = ui.scene.canvas.pixels(ui.arena.box)
    before = pygame.image.frombytes(with_trail, (1280, 720), "RGB").subsurface(arena)
    after = ui.window.get_surface().subsurface(arena)
    assert pygame.image.tobytes(before, "RGB") != pygame.image.tobytes(after, "RGB")


def test_a_ball_of_a_paused_gas_can_be_dragged_and_given_values(open_lab):
    ui = open_lab(gas(Gas(100, 1, 0.06, x=(-5, 0))))
    ui.drag(ui.at(*ui.ball(42).position), ui.at(3, 1))
    ui.enter("mass", 42, "50")
    assert ui.ball(42).position == pytest.approx((3, 1), abs=0.03)
    assert (ui.session.player.color_of(0), ui.session.player.color_of(41)) == (0, 1)
    assert "99 balls of 1 kg" in ui.screen_text()
    assert "1 ball of 50 kg mean kinetic energy 25.00 J" in ui.screen_text()


def test_a_ball_at_rest_that_changes_kind_is_recolored_though_no_reading_changes(open_lab):
    ui = open_lab(gas(Gas(100, 1, 0.06, speed=0)))
    ui.enter("mass", 1, "1.0001")  # too little to move the center of mass
    assert ui.session.player.color_of(0) == 1
    piecemeal = ui.picture()
    ui.redraw()
    assert piecemeal == ui.picture()


def test_a_gas_makes_way_for_a_large_ball_and_moves_back(open_lab):
    ui = open_lab("brownian")
    ui.press(ui.at(0, 0))
    ui.move(ui.at(2, 1))
    ui.release(ui.at(-3, -1))
    assert ui.ball(1).position == pytest.approx((-3, -1), abs=0.03)
    moved = set(preset("brownian").balls[1:]) - set(ui.scenario.balls)
    assert moved
    assert all(math.dist(ball.position, (-3, -1)) < 0.4 for ball in moved)


def test_the_collisions_of_a_followed_ball_are_its_own(open_lab):
    ui = open_lab(gas(Gas(300, 1, 0.06, speed=4)))
    ui.play(1)
    ui.keys("t n")
    assert "balls 2 and" in ui.screen_text()
    ui.play(1)
    history = ui.playback.history
    assert len(history.collisions) > 3
    assert all(1 in collision.balls for collision in history.collisions)
    ui.keys("pageup pageup pagedown")
    assert ui.playback.selected is history.collisions[-2]
    ui.keys("f")
    ui.play(0.2)
    assert any(1 not in collision.balls for collision in history.collisions)


def test_a_gas_that_escapes_is_counted_at_each_open_side(open_lab):
    ui = open_lab(gas(Gas(100, 1, 0.05, speed=9), walls=["top", "bottom"]))
    ui.play(1)
    xs = ui.playback.simulation.positions[:, 0]
    assert f"{sum(xs < -5.05)} out {sum(xs > 5.05)} out" in ui.screen_text()


def test_the_histogram_starts_as_one_bar_and_grows_into_the_curve(open_lab):
    ui = open_lab(gas(Gas(800, 2, 0.06, speed=3)), (800, 450))
    start = ui.value("800 balls of 2 kg", "histogram")
    assert np.count_nonzero(start.bars) == 1
    assert start.likeliest_speed == pytest.approx(3 / 2**0.5)
    ui.play(1)
    now = ui.value("800 balls of 2 kg", "histogram")
    middles = (np.arange(len(now.bars)) + 0.5) * now.bar_width
    curve = np.array([now.curve(speed) for speed in middles])
    assert curve.sum() * now.bar_width == pytest.approx(1, abs=0.01)
    assert np.abs(now.bars - curve).sum() * now.bar_width < 0.15
    assert "800 balls of 2 kg mean kinetic energy 9.00 J" in ui.screen_text()
    ui.click("Impact")
    assert "Kinetic energy lost in the impact: 0.00 J" in ui.screen_text()


def test_the_user_is_told_when_the_gas_rule_applies(open_lab):
    ui = open_lab(gas(Gas(40, 1, 0.05, speed=5), e=0, mode="1d"), (800, 450))
    ui.keys("space")
    while ui.playback.simulation.gas_rule_since is None:
        assert ui.time < 10
        assert "gas rule" not in ui.message
        ui.frame(0.05)
    ui.frame(0.1)  # for which the words on the screen hold still
    assert "The gas rule applies from t =" in ui.screen_text()


def test_a_gas_too_heavy_for_real_time_slows_down_says_so_and_still_answers(open_lab):
    ui = open_lab(gas(Gas(1000, 1, 0.07, speed=50)), (800, 450))
    ui.clock.cost = 1e-4
    ui.keys("space")
    for _ in range(12):
        events = ui.playback.history.events
        ui.frame(1 / 60)
        assert ui.playback.history.events - events <= 250 + 2048  # 25 ms, and a batch
    assert 0 < ui.time < 0.1
    assert "so that every impact is computed. 1,000 balls make a great many" in ui.screen_text()
    ui.keys("space")
    assert not ui.playback.running


def varied(count):
    balls = scatter([Gas(count, 1, 0.05)])
    return Scenario([Ball(1 + n / 7, b.position, b.velocity, 0.05) for n, b in enumerate(balls)])


CROWDS = {
    "six kinds": lambda: gas(*(Gas(20, 10.0**power, 0.05) for power in range(-2, 4))),
    "every mass different": lambda: varied(60),
    "at rest": lambda: gas(Gas(50, 1, 0.05, speed=0)),
    "barely moving": lambda: gas(Gas(50, 1.23456789e-300, 0.001, speed=1e-7)),
    "far apart in mass": lambda: gas(Gas(20, 1e-9, 0.05, 50), Gas(20, 1000, 0.2, 50)),
    "on a track": lambda: gas(Gas(50, 1, 0.05), mode="1d", walls=["left"]),
    "leaving": lambda: gas(Gas(200, 1, 0.05, speed=50), walls=False),
    "huge arena": lambda: gas(Gas(12_345, 999.999, 0.001), width=1000, height=1000),
}


@pytest.mark.parametrize("name", CROWDS)
def test_no_text_is_clipped_or_overlaps_in_a_crowd(open_lab, name):
    scenario = CROWDS[name]()
    for size in SIZES[::2]:
        ui = open_lab(scenario, size)
        ui.keys("shift+n w")
        assert faults(ui) == []
        ui.clock.cost = 1e-5
        ui.play(0.3)
        assert faults(ui) == []
        for _ in range(4):
            ui.keys("t")
            ui.wait(0.8 * (len(scenario.balls) < 1000), rate=10)
            assert faults(ui) == []
