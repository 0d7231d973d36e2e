"""The balls are the show, and the rest makes room for them."""

from itertools import pairwise

import pytest

from collision_lab.game.ui import theme
from support.look import faults
from support.scenes import track

IMPACT = "Before and after the collision"


def lettering_in(ui, ball):
    center, radius = ui.pixel(ui.arena.balls[ball].center), ui.arena.balls[ball].radius + 12
    return [
        p.text for p in ui.lettering() if abs(complex(*p.ink.center) - complex(*center)) < radius
    ]


def height_of(ui, text):
    (piece,) = (piece for piece in ui.lettering() if piece.text == text)
    return piece.ink.height


@pytest.mark.parametrize(
    ("name", "pixels", "mass"), [("rear-end", 72, "2 kg"), ("glancing", 45, "1 kg")]
)
def test_the_balls_are_large_and_show_their_mass(open_lab, name, pixels, mass):
    ui = open_lab(name)
    assert 2 * ui.arena.balls[0].radius * ui.scene.canvas.scale >= pixels
    assert lettering_in(ui, 0) == ["1", mass]


def test_the_track_spans_the_window_and_the_plane_takes_nearly_two_thirds(ui):
    assert ui.arena.floor.width > 0.95 * 1280
    ui.keys("5")
    assert ui.arena.box.width > 0.63 * 1280


@pytest.mark.parametrize("name", ["rear-end", "glancing"])
def test_the_arena_holds_still_when_the_comparison_fills_in_or_a_note_comes(open_lab, name):
    ui = open_lab(name)
    floor = ui.arena.floor
    assert ui.find(IMPACT, "region").box.height < (45 if name == "rear-end" else 95)
    ui.play(6)
    assert ("a wall pushed" in ui.message, ui.has(IMPACT, "table")) == (True, True)
    assert ui.arena.floor == floor
    assert not ui.items("scrollbar")


def test_folding_the_tables_gives_a_heavy_ball_the_whole_track(open_lab):
    ui = open_lab(track(1, (1000, -3, 1), (1, 3)))
    assert ui.arena.floor.holds(ui.find("Ball 1", "handle").box)
    ui.click("Fold “Right now” away")
    ui.click(f"Fold “{IMPACT}” away")
    assert (ui.has("Right now", "table"), ui.arena.floor.width > 0.95 * 1280) == (False, True)
    ui.click("Unfold “Right now”")
    assert ui.has("Right now", "table")


@pytest.mark.parametrize("name", ["rear-end", "glancing"])
def test_a_table_can_be_enlarged(open_lab, name):
    ui = open_lab(name)
    ui.keys("shift+right")
    small = height_of(ui, "Change")
    ui.click(f"Enlarge “{IMPACT}”")
    assert (height_of(ui, "Change") > 1.3 * small, faults(ui)) == (True, [])
    ui.keys("esc")
    assert height_of(ui, "Change") == small


def test_the_largest_text_is_twice_as_large(ui):
    normal = height_of(ui, "Reset")
    ui.prefer(text_size="largest")
    assert height_of(ui, "Reset") == pytest.approx(2 * normal, abs=2)


def test_a_larger_window_shows_more_rows(open_lab):
    def rows(size):
        ui = open_lab("glancing", size)
        ui.keys("a " * 10)
        return ui.find("Starting values", "table").box.height

    assert rows((1920, 1080)) > rows((1280, 720))


def test_an_upright_window_stacks_its_parts(open_lab):
    ui = open_lab("glancing", (720, 1280))
    ui.keys("shift+right")
    boxes = [
        ui.arena.box,
        *(ui.find(name, "region").box for name in ("Set-up", "Right now", IMPACT)),
    ]
    assert all(above.bottom <= below.top for above, below in pairwise(boxes))
    assert min(box.width for box in boxes) > 680


def test_the_bars_show_momentum_passing_and_energy_being_lost(open_lab):
    ui = open_lab("rear-end")
    before = ui.value("Momentum", "picture")
    ui.keys("shift+right")
    after = ui.value("Momentum", "picture")
    assert [share / sum(before) for share in (*before, *after)] == pytest.approx(
        [4 / 4.5, 0.5 / 4.5, 2.4 / 4.5, 2.1 / 4.5]
    )
    assert ui.value("Kinetic energy", "picture") == pytest.approx(
        [1.44 / 4.125, 2.205 / 4.125, 0.48 / 4.125, 0]
    )


def color_at(ui, ball, right, down):
    (x, y), radius = ui.arena.balls[ball].center, ui.arena.balls[ball].radius
    return tuple(ui.window.get_surface().get_at(ui.pixel((x + right * radius, y + down * radius))))[
        :3
    ]


@pytest.mark.parametrize("name", ["dark", "light", "contrast"])
def test_orange_is_orange_in_every_theme(ui, name):
    ui.prefer(theme=name)
    assert color_at(ui, 1, 0.7, 0) == (0xE6, 0x9F, 0x00)


def test_bodies_can_be_drawn_as_carts_and_still_dragged(ui):
    assert color_at(ui, 1, 0.88, -0.55) == theme.WELL.dark
    ui.click("View")
    ui.click("Carts on the track")
    ui.keys("esc")
    assert color_at(ui, 1, 0.88, -0.55) == theme.BALLS[1].dark
    ui.drag(ui.at(3), ui.at(1))
    assert ui.ball(2).position[0] == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(("e", "is_coupled"), [("0", True), ("0.01", False)])
def test_balls_that_move_together_look_coupled(open_lab, e, is_coupled):
    ui = open_lab("perfectly-inelastic")
    ui.enter("e", 1, e)
    ui.go_to(1)
    assert (color_at(ui, 1, -0.8, 0.09) == theme.ON_BALL.dark) == is_coupled


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_e_stands_beside_the_balls_on_the_track_under_its_whole_name(open_lab, size):
    ui = open_lab("rear-end", size=size)
    e, balls = (
        ui.find("Coefficient of restitution e", "slider"),
        ui.find("Starting values", "table"),
    )
    assert e.box.left > balls.box.right
    assert "Coefficient of restitution e perfectly inelastic elastic" in ui.screen_text()
