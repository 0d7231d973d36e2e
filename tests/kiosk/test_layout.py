"""Where things are on the exhibit's screen."""

import math

import numpy as np
import pygame
import pytest

from collision_lab.game.scene.arena.grips import AimGrip, BallGrip
from collision_lab.game.ui.canvas import BODY
from collision_lab.game.ui.text import wrap
from support.look import faults, lowest_contrast
from support.visiting import BOTH_WAYS, widgets
from support.visitor import LANDSCAPE, PORTRAIT

SCREENS = [
    ((1920, 1080), 21.5),
    ((1080, 1920), 15.6),
    ((1366, 768), 13),
    ((768, 1024), 13),
    ((1280, 1024), 17),
]


@pytest.mark.parametrize("low", ["true", "false"])
@pytest.mark.parametrize(("size", "inches"), SCREENS)
def test_every_target_is_at_least_15_mm(open_exhibit, size, inches, low):
    ui = open_exhibit(f"screen_size = {inches}\nlow_controls = {low}\npin = 1234", size)
    least = 15 * math.hypot(*size) / (25.4 * inches) / ui.scene.canvas.scale

    def check():
        for item in widgets(ui):
            if isinstance(item.node, BallGrip | AimGrip):
                assert 2 * item.node.view.reach >= least
            else:
                assert min(item.box.width, item.box.height) >= least, item.node.name
                assert ui.scene.layout().window.holds(item.box)

    for taps in (
        (),
        ("Numbers",),
        ("Close", "Challenges"),
        ("English",),
        ("Cancel", "Explore", "Blue ball, mass"),
    ):
        ui.tap(*taps)
        check()
    ui.keys("ctrl+shift+q")
    check()


@BOTH_WAYS
def test_low_controls_are_all_in_the_lower_half(open_exhibit, size):
    ui = open_exhibit("low_controls = true", size)
    buttons = [item for item in widgets(ui) if not isinstance(item.node, BallGrip | AimGrip)]
    assert min(item.box.top for item in buttons) > ui.scene.layout().window.height / 2


@pytest.mark.parametrize(
    ("size", "low", "share"),
    [(LANDSCAPE, "false", 0.56), (LANDSCAPE, "true", 0.56), (PORTRAIT, "false", 0.44)],
)
def test_the_table_is_large_either_way_up(open_exhibit, size, low, share):
    ui = open_exhibit(f'scenarios = ["equal-masses", "glancing"]\nlow_controls = {low}', size)
    for key in "12":
        ui.keys(key)
        assert ui.arena.floor.width * ui.arena.floor.height > share * math.prod(size)


def test_low_controls_bring_the_balls_into_the_lower_half_of_an_upright_screen(open_exhibit):
    ui = open_exhibit('scenarios = ["glancing"]\nlow_controls = true', PORTRAIT, awake=False)
    assert ui.arena.floor.top > PORTRAIT[1] / 2
    ui.keys("space")
    assert ui.arena.floor.top > PORTRAIT[1] / 2
    assert ui.arena.floor.width > 0.9 * PORTRAIT[0]


def test_an_upright_table_is_turned_and_not_mirrored(open_exhibit):
    ui = open_exhibit('scenarios = ["glancing"]', PORTRAIT)
    view = ui.arena
    (x, y), step = view.floor.center, view.units_per_meter
    assert view.to_screen((2, 1)) == pytest.approx((x - step, y - 2 * step))
    assert view.to_meters(view.to_screen((2, 1))) == pytest.approx((2, 1))
    assert view.balls[1].center == pytest.approx(view.to_screen((0, 0.36)))
    ui.tab_to("Ball 1", "handle")
    ui.keys("up")
    assert ui.ball(1).position == pytest.approx((-2.9, 0))


def test_a_lesson_keeps_left_and_right_on_an_upright_screen(open_exhibit):
    ui = open_exhibit('lesson = "lesson-momentum"', PORTRAIT)
    assert ui.at(1)[0] > ui.at(0)[0]


KINDS = ["cradle", "pool-break", "gas-mixing", "soft-bumper", "truck-and-car", "catch", "pi-100"]


@pytest.mark.parametrize(
    ("size", "config"),
    [
        ((800, 480), 'languages = ["fr", "de"]\nscreen_size = 7\nlow_controls = true'),
        ((480, 800), 'languages = ["de", "fr"]\nscreen_size = 7\ntheme = "light"'),
        ((540, 960), 'languages = ["es", "de"]\nlow_controls = true\ntheme = "contrast"'),
    ],
)
def test_each_kind_of_card_fits_and_can_be_read(open_exhibit, size, config):
    ui = open_exhibit(f'scenarios = {KINDS}\ntitle = "Science Hall"\n{config}', size, awake=False)
    for key in ["space", *map(str, range(1, len(KINDS) + 1))]:
        assert (faults(ui), lowest_contrast(ui)[0] >= 4.5) == ([], True)
        ui.keys(key)
        boxes = [item.box for item in widgets(ui) if item.node.role in ("button", "slider")]
        assert all(map(ui.scene.layout().window.holds, boxes))
    assert (faults(ui), lowest_contrast(ui)[0] >= 4.5) == ([], True)


@pytest.mark.parametrize(
    ("size", "config"),
    [
        ((1024, 600), 'screen_size = 13\ntheme = "light"'),
        ((600, 1024), 'screen_size = 13\ntheme = "contrast"\nlow_controls = true'),
        ((1280, 720), 'lesson = "lesson-components"'),
    ],
)
def test_german_fits_and_can_be_read(open_exhibit, size, config):
    ui = open_exhibit(f'languages = ["de", "en"]\n{config}', size)
    for key in "146":
        ui.keys(f"{key} space")
        ui.wait(2, rate=20)
        assert (faults(ui), lowest_contrast(ui)[0] >= 4.5) == ([], True)
        ui.tap(*(["Abbrechen"] if ui.has_dialog else []))


def test_the_pictures_copies_do_not_pile_up_as_it_moves_about(open_exhibit):
    ui, places = open_exhibit(awake=False), set()
    for _ in range(6):
        ui.frame(13)
        places.add(ui.arena.box)
    assert len(places) > 3
    kept = ui.scene.canvas._backdrops._sprites.values()
    assert sum(each.width * each.height for each in kept) <= LANDSCAPE[0] * LANDSCAPE[1]


def brightness(ui):
    """Of each pixel's red, green and blue, which wear one by one."""
    return pygame.surfarray.array3d(ui.window.get_surface())


@pytest.mark.parametrize("name", ["perfectly-inelastic", "clay", "catch", "recoil"])
def test_the_attract_loops_hand_keeps_the_table_moving(open_exhibit, name):
    ui = open_exhibit(f'scenarios = ["{name}"]', awake=False)
    seen = []
    with ui.unseen():
        for _ in range(11):
            ui.wait(1, rate=30)
            seen.append((ui.exhibit.demonstration.place, ui.playback.simulation.hand_work))
    places, works = zip(*seen, strict=True)
    assert (len(set(places)), len(set(works)) > 2) == (11, True)


@BOTH_WAYS
def test_each_invitation_takes_over_the_scene_in_its_language(open_exhibit, size):
    ui = open_exhibit(size=size, awake=False)
    ui.wait(1, rate=20)
    playback = ui.playback
    ui.tap("Touchez l’écran pour jouer")
    assert (ui.has("Français", "button"), ui.playback is playback) == (True, True)
    assert not ui.exhibit.visit.hands.fingers


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT])
def test_nothing_bright_stays_in_place_even_with_one_scenario(open_exhibit, size):
    ui = open_exhibit('scenarios = ["glancing"]\ntitle = "Science Hall"', size, awake=False)
    pictures = []
    for _ in range(10):
        pictures.append(brightness(ui))
        ui.frame(12)
    brighter_than_felt = np.greater(pictures, 155)
    assert brighter_than_felt[0].any()
    assert not brighter_than_felt[:5].all(axis=0).any()
    assert brighter_than_felt.mean(axis=0).max() <= 0.7
    # The felt is lit, but its red, green and blue each rest for half of the time.
    assert np.greater(pictures, 70).mean(axis=(0, 1, 2)).max() <= 0.55


def test_a_playing_frame_renews_only_the_arena(open_exhibit):
    ui = open_exhibit()
    ui.tap("Go")
    layout, start = ui.scene.layout(), ui.arena.balls[0].center
    ui.wait(1, rate=20)
    assert (ui.scene.layout() is layout, ui.arena.balls[0].center > start) == (True, True)


@BOTH_WAYS
def test_the_usual_cards_have_a_gas_that_moves_at_once_and_can_be_stirred(open_exhibit, size):
    ui = open_exhibit(size=size)
    ui.tap("Stir a gas")
    assert ui.playback.running
    ui.flick(ui.at(-1), ui.at(1))
    assert (len(ui.scenario.balls), ui.playback.simulation.hand_work > 0) == (800, True)


def test_a_museums_french_keeps_its_mark_with_the_last_word(open_exhibit):
    ui, words = open_exhibit(), "Faites-les se cogner !"
    width = ui.scene.canvas.text_width(words, BODY) - 3
    assert wrap(ui.scene.canvas, words, BODY, width) == ["Faites-les se", "cogner !"]
