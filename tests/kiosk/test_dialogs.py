"""The exhibit's dialogs."""

import pygame
import pytest

from collision_lab.game.files.document import preset
from support.visitor import LANDSCAPE, PORTRAIT


def test_the_keypad_is_left_by_cancel_or_by_a_tap_beside_it(open_exhibit):
    ui = open_exhibit()
    for way_out in ("Cancel", ui.spot("Big and small")):
        ui.tap("Blue ball, mass", "7", way_out)
        assert (ui.has_dialog, ui.scenario) == (False, preset("equal-masses"))


def test_the_keypad_takes_an_azerty_keyboards_digits_comma_and_minus(open_exhibit):
    ui = open_exhibit()
    ui.tap("Blue ball, speed")
    ui.strike(pygame.KSCAN_6, pygame.K_MINUS, "-")
    ui.strike(pygame.KSCAN_M, pygame.K_COMMA, ",")
    ui.strike(pygame.KSCAN_0, ord("à"), "à")
    ui.strike(pygame.KSCAN_5, pygame.K_5, "5", pygame.KMOD_LSHIFT)
    assert ui.text_of("typed") == "6.05 m/s"
    ui.strike(pygame.KSCAN_KP_MINUS, pygame.K_KP_MINUS, "-")
    ui.keys("enter")
    assert (ui.ball(1).velocity, ui.value("Blue ball, speed", "button")) == (
        (-6.05, 0),
        "−6.05 m/s",
    )


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT])
def test_a_guess_is_asked_beside_the_balls(open_exhibit, size):
    ui = open_exhibit('lesson = "lesson-momentum"', size)
    ui.tap("Guess")
    table, dialog = (ui.scene.layout().find(id).box for id in ("set-up", "dialog"))
    assert (table.overlaps(dialog), table.width > 500) == (False, True)


def test_a_tap_in_the_frame_of_a_flick_cannot_change_the_card_behind_its_question(open_exhibit):
    ui = open_exhibit('lesson = "lesson-momentum"')
    ui.tap("Your own")
    x, y = ui.at(*ui.ball(1).position)
    other = ui.spot("A wall")
    ui.down((x, y))
    ui.glide((x, y), (x + 90, y), 0.1)
    ui.finger(pygame.FINGERUP, (x + 90, y), 0)
    for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
        ui.finger(kind, other, 1)
    ui.frame()
    assert ui.session.lessons.step.title == "Your own"
