"""What a visitor sees and hears of a hit, and of their own fingers."""

import math
from itertools import pairwise

import numpy as np
import pygame
import pytest

from collision_lab.game.hosts.waveform import RATE, waveform
from collision_lab.game.readings.clicks import WIN
from collision_lab.game.scene.arena.tabletop.colors import FLASH, IRON, SPARKS
from collision_lab.game.scene.arena.tabletop.flashes import LARGEST_FLASH
from collision_lab.game.session.kiosk import effects
from support.visiting import ON_NOTHING, showing
from support.visitor import LANDSCAPE


def pixels_of(ui, *colors):
    table = ui.scene.canvas.pixels(ui.arena.box)
    shown = pygame.surfarray.array3d(ui.window.get_surface().subsurface(table))
    return sum(int((shown == color.dark).all(axis=2).sum()) for color in colors)


def first_hit(ui):
    """Returns its click."""
    heard = []
    ui.host.sound = heard.append
    ui.tap("Go")
    with ui.unseen():
        while not ui.playback.simulation.collisions:
            ui.frame(0.05)
    ui.frame(0.02)
    return next(filter(None, reversed(heard)))


def test_a_harder_hit_flashes_wider_and_sounds_louder_and_longer(open_exhibit):
    found = []
    for mass in (0.1, 1, 100):
        ui = open_exhibit()
        for ball in (1, 2):
            ui.set_slider(ball, mass)
        click = first_hit(ui)
        found.append((pixels_of(ui, FLASH), click.loudness, len(waveform(*click.timbre))))
    areas, loudnesses, lengths = zip(*found, strict=True)
    assert 0 < areas[0] < areas[1] < areas[2]
    assert (loudnesses[0] < loudnesses[1] < loudnesses[2], lengths[1] < lengths[2]) == (True, True)


@pytest.mark.parametrize(("bounciness", "share_lost"), [(100, 0), (50, 1 / 2), (0, 2 / 3)])
def test_sparks_are_in_proportion_to_the_energy_lost(open_exhibit, bounciness, share_lost):
    ui = showing(open_exhibit, "perfectly-inelastic")
    ui.set_slider(0, bounciness)
    first_hit(ui)
    ui.frame(0.3)
    sparks = sum(len(burst.sparks) for burst in ui.exhibit.visit.effects.bursts)
    assert sparks == round(effects.MOST_SPARKS * share_lost)
    assert bool(pixels_of(ui, *SPARKS)) == bool(share_lost)


def test_sparks_fly_the_same_way_each_time_and_go_out_even_in_a_pause(open_exhibit):
    pictures = []
    for _ in range(2):
        ui = showing(open_exhibit, "perfectly-inelastic")
        first_hit(ui)
        ui.tap("Pause")
        ui.frame(0.2)
        pictures.append(pygame.image.tobytes(ui.window.get_surface(), "RGB"))
    assert (pictures[0] == pictures[1], pixels_of(ui, *SPARKS) > 0) == (True, True)
    ui.frame(1)
    assert pixels_of(ui, FLASH, *SPARKS) == 0


def test_a_flash_does_not_follow_to_the_next_card(open_exhibit):
    ui = open_exhibit()
    first_hit(ui)
    ui.tap("Off center")
    ui.frame(0.02)
    assert pixels_of(ui, FLASH) == 0


def test_with_reduced_motion_the_effects_hold_still(open_exhibit):
    ui = showing(open_exhibit, "perfectly-inelastic")
    ui.host.reduces_motion = True
    first_hit(ui)
    ui.tap("Pause")
    before = pygame.image.tobytes(ui.window.get_surface(), "RGB")
    ui.frame(0.2)
    assert pixels_of(ui, FLASH) > 0
    assert pygame.image.tobytes(ui.window.get_surface(), "RGB") == before


def test_a_rattle_of_hard_hits_flashes_large_at_most_three_times_a_second(open_exhibit, tmp_path):
    ball = "mass = 100\nposition = 0\nvelocity = 10"
    (tmp_path / "rattle.toml").write_text(f'mode = "1d"\n[arena]\nwidth = 2\n[[ball]]\n{ball}')
    ui = open_exhibit('scenarios = ["rattle.toml"]', folder=tmp_path)
    ui.tap("Go")
    shown, large = ui.exhibit.visit.effects, set()
    with ui.unseen():
        for _ in range(100):
            ui.frame(0.02)
            large |= {flash.born for flash in shown.flashes if flash.strength > effects.LARGE}
            assert len(shown.flashes) <= effects.MOST_FLASHES
    assert ui.playback.simulation.wall_bounces > 20
    assert min(later - earlier for earlier, later in pairwise(sorted(large))) > 1 / 3
    assert math.pi * LARGEST_FLASH**2 < math.prod(LANDSCAPE) / 20


def test_each_finger_has_a_ring_until_it_lifts(open_exhibit):
    ui = showing(open_exhibit, "glancing")
    spots = [ui.at(x, -1.5) for x in (-3, 0, 3)]

    def rings():
        surface = ui.window.get_surface()
        return [min(surface.get_at((x, y + 25))[:3]) > 100 for x, y in np.int_(spots).tolist()]

    for finger, spot in enumerate(spots):
        ui.down(spot, finger)
    ui.frame(0.55)
    assert rings() == [True, True, True]
    ui.up(spots[1], 1)
    ui.frame(0.01)
    assert rings() == [True, False, True]
    ui.frame(3)
    for finger in (0, 2):
        ui.up(spots[finger], finger)
    ui.frame(0.01)
    assert rings() == [False, False, False]


def test_a_heavy_ball_is_iron_on_the_table_and_in_its_control(open_exhibit):
    ui, areas = open_exhibit(), []
    for mass in (1, 5, 100):
        ui.set_slider(1, mass)
        shown = pygame.surfarray.array3d(ui.window.get_surface())
        boxes = ui.arena.floor, ui.find("Blue ball", "button").box
        parts = (shown[int(b.left) : int(b.right), int(b.top) : int(b.bottom)] for b in boxes)
        areas.append([int((part == IRON.dark).all(axis=2).sum()) for part in parts])
    on_table, in_control = zip(*areas, strict=True)
    assert (on_table[0], 5 * on_table[1] < on_table[2]) == (0, True)
    assert in_control[0] < in_control[1] < in_control[2]
    assert ui.arena.radii[0] == pytest.approx(0.65 * ui.arena.units_per_meter)


def test_the_winning_tune_rises_and_is_short():
    tune = waveform(*WIN.timbre)
    first, last = (np.abs(np.fft.rfft(tune[at : at + 4000])).argmax() for at in (0, RATE // 3))
    assert (last > 1.9 * first, len(tune) < RATE) == (True, True)


def test_a_tap_on_nothing_is_answered_too(open_exhibit):
    ui = open_exhibit()
    ui.tap(ON_NOTHING)
    assert ui.text_of("refusal") == "Flick a ball."
