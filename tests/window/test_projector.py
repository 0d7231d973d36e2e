"""Presenting, as a teacher would try it."""

import pygame
import pytest

from collision_lab.game.files.document import built_in
from collision_lab.game.files.settings_file import TEXT_SIZES, THEMES
from support.look import faults, lowest_contrast
from support.scenes import plane, track

PROJECTOR, FULL_HD = (1024, 768), (1920, 1080)
IMPACT = "Before and after the collision"


@pytest.fixture
def present(open_lab):
    def begin(scenario="rear-end", size=PROJECTOR, **preferences):
        ui = open_lab(scenario, size)
        ui.prefer(**preferences)
        ui.keys("f5")
        return ui

    return begin


def heading_over(ui, field):
    """The nearest text above a field."""
    box = field.box
    above = [
        item
        for item in ui.items("text")
        if item.box.left < box.center[0] < item.box.right and item.box.bottom <= box.top + 0.01
    ]
    return max(above, key=lambda item: item.box.bottom).node.describe()[0]


@pytest.mark.parametrize("size", [PROJECTOR, FULL_HD])
def test_the_masses_the_velocities_and_e_are_typed_under_their_own_headings(present, size):
    ui = present(size=size)
    for ball in (1, 2):
        assert heading_over(ui, ui.field("mass", ball)) == "Mass (kg)"
        assert heading_over(ui, ui.field("velocity x", ball)) == "Velocity x (m/s)"
    assert heading_over(ui, ui.field("e")) == "Coefficient of restitution e"
    ui.enter("mass", 2, "2")
    ui.enter("velocity x", 1, "3")
    ui.enter("velocity x", 2, "-1")
    ui.enter("e", 0, "0")
    ui.click("Go to the next collision")
    assert [row[2:] for row in ui.table(IMPACT)[1:3]] == [("+3.00", "+1.00"), ("−1.00", "+1.00")]


@pytest.mark.parametrize("size", [PROJECTOR, FULL_HD])
def test_on_the_plane_both_components_are_typed(present, size):
    ui = present("glancing", size)
    for name in ("velocity x", "velocity y"):
        assert heading_over(ui, ui.field(name, 2)) == f"{name.capitalize()} (m/s)"
    ui.enter("velocity y", 2, "0.5")
    assert ui.table("Right now")[2][1] == ("0.00", "0.50")


def test_of_many_balls_the_selected_one_is_shown_and_typed(present):
    ui = present("cradle")
    ui.keys("n n")
    assert [row[0] for row in ui.table("Right now")[1:]] == ["Ball 3"]
    assert ui.has("All 5 balls")
    ui.enter("velocity x", 3, "2")
    assert ui.ball(3).velocity == (2, 0)


def test_a_refused_value_is_explained(present):
    ui = present()
    ui.enter("mass", 1, "0")
    assert (ui.message, ui.can_play) == ("Ball 1: the mass must be greater than zero.", False)


def test_the_comparison_stays_until_someone_moves_on(present):
    ui = present()
    ui.play(2)
    first = ui.table(IMPACT)
    assert "newer" not in ui.screen_text()
    ui.play(7)
    assert ui.table(IMPACT) == first
    assert "Collision 1, at t = 1.24 s 2 newer" in ui.screen_text()
    ui.click("Next collision")
    assert ui.table(IMPACT) != first
    assert ui.has("1 newer")


@pytest.mark.parametrize("text_size", TEXT_SIZES)
@pytest.mark.parametrize("size", [PROJECTOR, FULL_HD])
@pytest.mark.parametrize("name", ["rear-end", "glancing"])
def test_the_arena_holds_still_and_the_tables_need_no_scrolling(present, name, size, text_size):
    ui = present(name, size, text_size=text_size)
    floor = ui.arena.floor
    for time in (2, 30):  # after a hit; and then after walls, with a note and newer collisions
        ui.go_to(time)
        assert ui.has(IMPACT, "table")
        assert ui.arena.floor == floor
        bars = {item.id[0] for item in ui.items("scrollbar")}
        assert bars <= {("starting values", "scroll")}


@pytest.mark.parametrize(
    ("name", "size", "pixels"),
    [
        ("rear-end", PROJECTOR, 950),
        ("rear-end", FULL_HD, 1830),
        ("glancing", PROJECTOR, 670),
        ("glancing", FULL_HD, 1080),
    ],
)
def test_the_arena_is_wide_beside_the_docked_tables(present, name, size, pixels):
    ui = present(name, size)
    assert ui.at(5)[0] - ui.at(-5)[0] >= pixels


def test_the_arena_takes_the_room_of_tables_that_are_moved_until_they_are_docked(present):
    ui = present("glancing")
    docked = ui.arena.box
    for title in ("Right now", IMPACT):
        ui.tab_to(f"Move “{title}”")
        ui.keys("up")
    assert ui.arena.box.height > docked.height + 150
    spot = ui.spot("Move “Right now”")
    ui.click(spot)
    ui.click(spot)
    assert ui.arena.box == docked


def test_esc_takes_back_a_drag_of_a_table(present):
    ui = present()
    dock = ui.find("Move “Right now”").box
    ui.press(ui.spot("Move “Right now”"))
    ui.move(ui.at(0))
    assert ui.find("Move “Right now”").box != dock
    ui.keys("esc")
    assert (ui.find("Move “Right now”").box, ui.window.is_full_screen) == (dock, True)


def test_the_buttons_turn_and_hide_the_tables_and_end_it(present):
    ui = present()
    assert ui.has("F5 shows all the controls")
    ui.go_to(2)
    ui.click("Next tab: Working")
    ui.click("Next tab: Momenta")
    assert ui.has("Momenta, tip to tail", "picture")
    ui.click("Tables")
    assert ui.items("panel") == []
    ui.click("Present")
    assert not ui.window.is_full_screen


def test_a_table_over_a_moving_graph_is_drawn_as_if_afresh(present):
    ui = present()
    ui.keys("shift+t")
    ui.tab_to("Move “Graphs”")
    ui.keys("up up up esc space")
    ui.wait(1.5)
    ui.key_event(pygame.KEYDOWN, "space")
    ui.frame()
    piecemeal = ui.picture()
    ui.redraw()
    assert piecemeal == ui.picture()


@pytest.mark.parametrize("text_size", TEXT_SIZES)
def test_the_reminders_leave_a_note_its_room(present, text_size):
    ui = present(language="de", text_size=text_size)
    ui.keys("s p q")
    ui.go_to(9)
    note = ui.find(ui.message, "status").box
    assert not ui.find("Zeitlupe  ·  Pause beim Stoß  ·  Ton aus").box.overlaps(note)
    assert note.bottom < ui.arena.floor.top


EXTREMES = (
    track(0.3, (1000, -3, 50), (1e-9, 3, -50)),
    plane(0.7, (1000, (-3, 0), (50, -3)), (1e-6, (3, 0), (-50, 1e-7))),
)


@pytest.mark.parametrize("size", [PROJECTOR, (1024, 600), FULL_HD, (720, 1280), (600, 1024)])
@pytest.mark.parametrize(("language", "text_size"), [("en", "normal"), ("de", "largest")])
def test_no_text_is_clipped_or_overlaps(present, size, language, text_size):
    for scenario in ("rear-end", "glancing", *EXTREMES):
        ui = present(scenario, size, language=language, text_size=text_size)
        ui.set_view(digits=6)
        assert faults(ui) == []
        ui.keys("s p q shift+right")
        ui.go_to(9)
        assert ui.items("panel")
        for _ in range(4):
            assert faults(ui) == []
            ui.keys("t")
    ui.session.documents.show(built_in("lesson-momentum"))
    assert faults(ui) == []


@pytest.mark.parametrize("theme", THEMES)
def test_all_text_has_its_themes_contrast(present, theme):
    ui = present("glancing", theme=theme)
    ui.keys("shift+right right")
    for _ in range(4):
        assert lowest_contrast(ui)[0] >= (7 if theme == "contrast" else 4.5)
        ui.keys("t")
