"""Where things are on the exhibit's screen."""

import math

import numpy as np
import pygame
import pytest

from collision_lab.game.scene.arena.grips import AimGrip, BallGrip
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
        ("Cancel", "Blue ball, mass"),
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


def test_the_track_spans_the_screen_and_the_plane_two_thirds_of_it(open_exhibit):
    ui = open_exhibit()
    assert ui.arena.floor.width > 0.9 * LANDSCAPE[0]
    ui.tap("Off center")
    assert ui.arena.floor.width > 0.66 * LANDSCAPE[0]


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
    return pygame.surfarray.array3d(ui.window.get_surface()).max(axis=2)


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT])
def test_nothing_bright_stays_in_place_even_with_one_scenario(open_exhibit, size):
    ui = open_exhibit('scenarios = ["glancing"]\ntitle = "Science Hall"', size, awake=False)
    pictures = []
    for _ in range(10):
        pictures.append(brightness(ui) > 70)
        ui.frame(12)
    assert pictures[0].any()
    assert not np.all(pictures[:5], axis=0).any()
    assert np.mean(pictures, axis=0).max() <= 0.7


def test_a_playing_frame_renews_only_the_arena(open_exhibit):
    ui = open_exhibit()
    ui.tap("Go")
    layout, start = ui.scene.layout(), ui.arena.balls[0].center
    ui.wait(1, rate=20)
    assert (ui.scene.layout() is layout, ui.arena.balls[0].center > start) == (True, True)
