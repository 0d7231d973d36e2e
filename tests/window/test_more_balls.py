"""Up to a dozen balls, and the arena around them."""

import math

import pygame
import pytest

from collision_lab.engine import Arena, Ball
from collision_lab.game.session.status import message_of
from support.look import SIZES, faults
from support.scenes import plane, track

IMPACT = "Before and after the collision"


def rows_in_sight(ui, table="Starting values"):
    """The balls whose numbers can be seen whole."""
    box = ui.find(table, "table").box.inset(-1, -1)
    return [
        item.node.ball + 1
        for item in ui.items("text")
        if item.node.describe()[0].startswith("Ball ")
        and box.holds(item.box)
        and item.within.clip.inset(-1, -1).holds(item.box)
    ]


def test_two_balls_have_no_controls_for_many(ui):
    labels = {*ui.names()}
    assert "+ Add ball" in labels
    assert not labels & {"Remove ball 1", "Next ball", "Follow", "Left"}
    ui.keys("delete t f")
    assert len(ui.scenario.balls) == 2
    assert not ui.session.setup.can_undo


def test_the_add_button_stays_under_the_pointer_and_each_ball_is_one_undo(open_lab):
    ui = open_lab("glancing")
    spot = ui.spot("+ Add ball")
    for count in range(3, 35):
        ui.click(spot)
        assert len(ui.scenario.balls) == count
        assert count in rows_in_sight(ui)
    assert (ui.ball(34).mass, ui.ball(34).velocity) == (1, (0, 0))
    ui.keys("ctrl+z " * 32)
    assert ui.session.setup.is_as_loaded


def test_a_full_track_says_so(open_lab):
    ui = open_lab(track(1, (1, -0.65), (1, 0.65), width=2))
    ui.keys("a a")
    assert len(ui.scenario.balls) == 3
    assert "There is no room for another ball." in ui.screen_text()


def test_a_ball_is_removed_by_its_button_or_by_delete(open_lab):
    ui = open_lab(track(1, *[(mass, 2 * mass - 6) for mass in (1, 2, 3, 4, 5)]))
    ui.click("Remove ball 2")
    ui.click(ui.at(2))
    ui.keys("delete")
    assert [ball.mass for ball in ui.scenario.balls] == [1, 3, 5]
    assert rows_in_sight(ui, "Right now") == [1, 2, 3]


def test_removing_a_ball_takes_its_refused_text_with_it(open_lab):
    ui = open_lab("cradle")
    ui.enter("mass", 5, "heavy")
    ui.click("Remove ball 5")
    assert (len(ui.scenario.balls), ui.can_play) == (4, True)


def test_a_typed_radius_stays_and_an_emptied_one_follows_the_mass(ui):
    ui.enter("radius", 1, "0.75")
    ui.enter("mass", 1, "64")
    assert ui.ball(1) == Ball(64, (-3, 0), (2, 0), 0.75)
    ui.enter("radius", 1, "")
    assert (ui.ball(1).radius, ui.value(ui.field("radius"))) == (None, "0.6")


@pytest.mark.parametrize("text", ["0", "-1", "0.0001", "2.2", "wide"])
def test_a_bad_radius_is_refused(ui, text):
    ui.enter("radius", 1, text)
    assert (ui.ball(1).radius, ui.can_play, message_of(ui.session).kind) == (
        None,
        False,
        "error",
    )


def test_lists_scroll_by_wheel_by_thumb_and_by_key(open_lab):
    ui = open_lab("glancing")
    ui.keys("a " * 10 + "n")
    at_first = rows_in_sight(ui, "Right now")
    assert rows_in_sight(ui) == at_first[:4] == [1, 2, 3, 4]
    ui.wheel("Starting values", 2, "table")
    assert (rows_in_sight(ui), rows_in_sight(ui, "Right now")) == ([4, 5, 6], at_first)
    ui.wheel("Starting values", 99, "table")
    assert rows_in_sight(ui) == [9, 10, 11, 12]
    bar = ui.find("Right now", "scrollbar").box
    ui.drag(ui.pixel((bar.center[0], bar.top + 3)), ui.pixel((bar.center[0], bar.bottom + 50)))
    assert rows_in_sight(ui, "Right now")[-4:] == [9, 10, 11, 12]
    ui.keys("tab shift+tab up")
    assert rows_in_sight(ui, "Right now")[-4:] == [6, 7, 8, 9]


def test_tab_and_a_click_on_a_ball_bring_its_row_into_sight(open_lab):
    ui = open_lab("glancing")
    ui.keys("a " * 6)
    ui.click(ui.at(*ui.ball(1).position))
    assert rows_in_sight(ui) == [1, 2, 3, 4]
    ui.click(ui.field("velocity y", 4))
    ui.keys("tab tab tab")
    ui.type("0.5")
    ui.keys("enter")
    assert (rows_in_sight(ui), ui.ball(5).mass) == ([3, 4, 5], 0.5)


def test_a_field_that_scrolls_out_of_sight_is_applied(open_lab):
    ui = open_lab("glancing")
    ui.keys("a " * 6)
    ui.click(ui.field("mass", 8))
    ui.type("0.5")
    ui.wheel("Starting values", -9, "table")
    assert (ui.focused, ui.ball(8).mass) == (None, 0.5)


def test_the_collision_table_names_its_balls_and_keeps_its_totals_in_sight(open_lab):
    ui = open_lab("cradle")
    ui.keys("space")
    ui.wait(1.5, rate=20)
    ui.keys("space")
    assert "Collision 1, at t = 1.25 s: balls 1 to 5, a burst of 4 impacts" in ui.screen_text()
    assert rows_in_sight(ui, IMPACT) == [1, 5]  # those that changed come first
    ui.wheel(IMPACT, 9, "table")
    assert rows_in_sight(ui, IMPACT) == [3, 4]
    assert "Total Momentum (kg·m/s) +2.00 +2.00 0.00" in ui.screen_text()


def test_the_arenas_size_and_walls_are_set_and_undone(open_lab):
    ui = open_lab("glancing")
    ui.click("Extras…")
    ui.enter("width", 0, "20")
    ui.enter("height", 0, "8")
    ui.click("Top")
    ui.click("Right")
    assert ui.scenario.arena == Arena(20, 8, ["left", "bottom"])
    ui.enter("width", 0, "4")
    assert (ui.scenario.arena.width, message_of(ui.session).kind) == (20, "error")
    ui.keys("esc ctrl+z ctrl+z ctrl+z ctrl+z")
    assert ui.session.setup.is_as_loaded


def test_a_mark_shows_where_a_ball_left_and_reset_brings_it_back(open_lab):
    ui = open_lab(plane(1, (1, (0, 0), (10, 2)), (1, (0, -1), (0, -5)), (1, (-3, 0)), walls=False))
    start = ui.picture()
    ui.keys("space")
    ui.wait(3, rate=20)
    ui.keys("space")
    view = ui.arena
    assert {ball + 1: view.to_start(spot) for ball, spot in view.exits.items()} == {
        1: pytest.approx((5, 1)),
        2: pytest.approx((0, -2.5)),
    }
    assert "Balls 1 and 2 have left the arena through an open side." in ui.screen_text()
    ui.keys("r")
    assert ui.picture() == start


def test_the_mark_stays_when_the_ball_is_struck_outside(open_lab):
    ui = open_lab(plane(1, (1, (4, 1), (2, 0)), (1, (-4, 1.3), (6, 0)), walls=False))
    ui.keys("space")
    ui.wait(4, rate=20)
    view = ui.arena
    assert ui.playback.simulation.collisions == 1
    assert [view.to_start(spot) for spot in view.exits.values()] == [
        pytest.approx((5, 1)),
        pytest.approx((5, 1.3)),
    ]


def test_a_dozen_balls_have_a_dozen_colors(open_lab):
    ui = open_lab("glancing")
    ui.keys("a " * 10)
    spots = (ui.at(x + 0.2, y - 0.1) for x, y in (b.position for b in ui.scenario.balls))
    assert len({tuple(ui.window.get_surface().get_at(spot)) for spot in spots}) == 12


@pytest.mark.parametrize(("name", "count"), [("pi-100", 31), ("pi-10000", 314)])
def test_the_count_of_impacts_says_when_it_is_final(open_lab, name, count):
    ui = open_lab(name, (800, 450))
    ui.keys("space")
    assert "Impacts so far: 0" in ui.screen_text()
    while (events := ui.playback.history.events) < count:
        ui.frame(0.05)
        if ui.playback.history.events not in (events, count):
            assert "Impacts so far" in ui.screen_text()
    assert ui.time < 15
    assert f"Impacts in all: {count}" in ui.screen_text()
    assert f"Collision {ui.playback.simulation.collisions}, at" in ui.screen_text()


@pytest.mark.parametrize("size", SIZES[:3:2])
@pytest.mark.parametrize("mode", ["", "d"])
def test_no_text_is_clipped_or_overlaps_with_a_dozen_balls(open_lab, size, mode):
    ui = open_lab("glancing", size)
    ui.keys("a " * 10 + f"w {mode}")
    ui.click("Right")
    assert faults(ui) == []
    for ball in (12, 11):
        ui.enter("velocity x", ball, "50")
    for _ in range(100):
        ui.key_event(pygame.KEYDOWN, "right")
    ui.frame()
    assert ui.arena.exits
    assert faults(ui) == []


def test_a_gas_is_made_edited_and_removed(open_lab):
    ui = open_lab("glancing")
    ui.click("Extras…")
    ui.click("Gas")
    ui.click("+ Add gas")
    ui.fill("Gas 1, count", "250")
    ui.fill("Gas 1, speed", "3")
    assert (len(ui.scenario.balls), math.hypot(*ui.ball(252).velocity)) == (252, pytest.approx(3))
    ui.fill("Gas 1, count", "19000")
    assert (len(ui.scenario.balls), ui.can_play, "Gas 1" in ui.message) == (252, False, True)
    ui.keys("esc")
    assert faults(ui) == []
    ui.click("Remove gas 1")
    assert len(ui.scenario.balls) == 2
    ui.keys("ctrl+z")
    assert ui.value("Gas 1, count") == "250"
