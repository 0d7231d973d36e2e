"""The challenges, played by touch."""

import math
from pathlib import Path

import pygame
import pytest

from collision_lab.game.files.challenge_file import CHALLENGES, built_in_challenge
from collision_lab.game.readings.challenge_tries import Try, hint_for
from collision_lab.game.readings.clicks import WIN
from collision_lab.game.scene.challenges import shapes
from support.look import faults, lowest_contrast
from support.visiting import BOTH_WAYS
from support.visitor import LANDSCAPE, PORTRAIT

SAMPLES = Path(__file__).parents[1] / "samples"


def slide(ui, name, value):
    item = ui.find(name, "slider")
    ui.tap(ui.pixel(item.node.knob_at(item.box, value)))


def sliding(*settings):
    def play(ui):
        for name, value in settings:
            slide(ui, name, value)
        ui.tap("Go")

    return play


def carry_aside(ui):
    ui.carry(ui.at(-2.4, 0), ui.at(-2.4, -0.7))
    ui.tap("Go")


SOLUTIONS = {
    "bounce-back": sliding(("Orange ball, mass", 5)),
    "stick-together": sliding(("Bounciness", 0)),
    "save-the-egg": sliding(("Stiffness", 50)),
    "stop-dead": sliding(("Blue ball, mass", 2)),
    "catch-and-spin": carry_aside,
    "chase-the-star": sliding(("Blue ball, mass", 10), ("Bounciness", 80)),
    "stop-both": sliding(("Orange ball, mass", 3), ("Bounciness", 0)),
    "two-stars": lambda ui: ui.flick(ui.at(-2.2, 0), ui.at(-0.7, -0.5)),
}


def challenged(open_exhibit, *names, size=LANDSCAPE, config=""):
    ui = open_exhibit(f"challenges = {[*names]}\n{config}", size)
    ui.tap("Challenges")
    return ui


def let_pass(ui, seconds):
    with ui.unseen():
        ui.wait(seconds, rate=20)
    ui.frame()


def verdict_of(ui):
    """It waits for one, which must come within 3 s."""
    with ui.unseen():
        for _ in range(60):
            if ui.exhibit.visit.verdict:
                break
            ui.frame(0.05)
    ui.frame()
    return ui.exhibit.visit.verdict.is_good


def miss(ui):
    ui.tap("Go")
    assert not verdict_of(ui)
    let_pass(ui, 1.7)


def color_at(ui, x, y):
    return ui.scene.canvas.surface.get_at([*map(round, ui.at(x, y))])


def pixels_of(ui, color, left, right):
    """How many have that color, on the table between two places."""
    floor, (start, _), (end, _) = ui.arena.floor, ui.at(left), ui.at(right)
    part = ui.scene.canvas.surface.subsurface(start, floor.top, end - start, floor.height)
    return (pygame.surfarray.array3d(part) == color.dark).all(axis=2).sum()


def pointer_of(ui):
    return ui.scene.layout().find("pointer")


@BOTH_WAYS
def test_each_is_missed_as_it_starts_and_can_be_won_and_then_all_are(open_exhibit, size):
    ui = challenged(open_exhibit, *CHALLENGES, size=size)
    for count, name in enumerate(CHALLENGES):
        challenge = built_in_challenge(name)
        assert (ui.scenario, ui.text_of("caption")) == (
            challenge.start,
            challenge.start.description,
        )
        miss(ui)
        assert len(ui.visit.solved) == count
        SOLUTIONS[name](ui)
        assert (verdict_of(ui), ui.verdict) == (True, challenge.why), name
        assert ui.has(f"Solved: {challenge.title}")
        is_last = name == CHALLENGES[-1]
        assert ("You won them all!" in ui.screen_text(), ui.has("Next")) == (is_last, not is_last)
        let_pass(ui, 1.1)
        ui.tap(*["Next"] * (not is_last))
        let_pass(ui, 0.7)


def test_a_miss_is_never_frozen_and_comes_back_as_a_ghost(open_exhibit):
    ui = challenged(open_exhibit, "stop-dead")
    fresh = color_at(ui, 0.9, 0.2)
    ui.tap("Go")
    let_pass(ui, 0.7)
    ui.tap("Go", ui.at(2, 1))
    assert (ui.playback.running, ui.time > 0.6, ui.has("Pause")) == (True, True, False)
    assert (verdict_of(ui), ui.verdict) == (
        False,
        "A ball kept moving. Change something, and try again.",
    )
    while ui.time:
        assert ui.playback.running
        ui.frame(0.05)
    assert ui.visit.tries.ghost.scenario == ui.scenario
    assert color_at(ui, 0.9, 0.2) != fresh


def test_the_ghost_of_a_miss_is_crossed_and_that_of_a_win_is_not(open_exhibit):
    ui = challenged(open_exhibit, "bounce-back")
    miss(ui)
    assert pixels_of(ui, shapes.RED, -3, 3) > 100
    SOLUTIONS["bounce-back"](ui)
    assert verdict_of(ui)
    let_pass(ui, 3.6)
    assert (ui.time, pixels_of(ui, shapes.RED, -3, 3)) == (0, 0)


def test_a_star_that_flees_stays_in_sight_once_it_is_caught(open_exhibit):
    ui = challenged(open_exhibit, "chase-the-star")
    SOLUTIONS["chase-the-star"](ui)
    assert verdict_of(ui)
    for _ in range(3):
        let_pass(ui, 1)
        assert pixels_of(ui, shapes.GOLD, 0.5, 3.5) > 1000


@pytest.mark.parametrize("low", ["true", "false"])
def test_the_cards_hold_still_on_an_upright_screen_whatever_the_sliders(open_exhibit, low):
    names = "catch-and-spin", "save-the-egg", "stop-both"  # with none, one and two
    ui, places = challenged(open_exhibit, *names, size=PORTRAIT, config=f"low_controls = {low}"), []
    for key in "123":
        ui.keys(key)
        places.append([ui.scene.layout().find(("card", index)).box for index in range(3)])
    assert places[0] == places[1] == places[2]


def test_a_hint_waits_for_three_misses_and_points_at_what_is_still_wrong(open_exhibit):
    ui = challenged(open_exhibit, "stop-both")
    for _ in range(2):
        miss(ui)
        assert (ui.verdict.endswith("try again."), pointer_of(ui)) == (True, None)
    miss(ui)
    for name, value, words in (
        ("Bounciness", 0, "Take away all the bounciness."),
        ("Orange ball, mass", 3, "Make it three times as heavy."),
    ):
        slider, way = ui.find(name, "slider"), pointer_of(ui).box
        ends = sorted(slider.node.knob_at(slider.box, each) for each in (slider.node.value, value))
        assert ui.verdict.endswith(words)
        assert (way.left, way.top, way.right, way.bottom) == pytest.approx((*ends[0], *ends[1]))
        slide(ui, name, value)
        assert pointer_of(ui).node.control == "go"
        ui.tap("Go")
        is_won = verdict_of(ui)
        let_pass(ui, 1.7)
    assert is_won


def test_a_value_that_is_good_enough_gets_no_hint(open_exhibit):
    ui = challenged(open_exhibit, "chase-the-star")
    slide(ui, "Blue ball, mass", 5)
    assert hint_for(ui.visit.card.challenge, ui.scenario).control.name == "restitution"


@pytest.mark.parametrize("name", ["bounce-back", "save-the-egg", "stop-dead", "stop-both"])
def test_hands_cannot_win_one(open_exhibit, name):
    ui = challenged(open_exhibit, name)
    start = ui.scenario
    x = start.balls[0].position[0]
    with ui.unseen():
        ui.tap(ui.at(3, 0))
        ui.carry(ui.at(x), ui.at(-3))
        ui.flick(ui.at(x), ui.at(x - 1))
        ui.down(ui.at(0))
        ui.glide(ui.at(0), ui.at(-0.1), 0.2)
    assert (verdict_of(ui), ui.scenario, ui.playback.is_pushed) == (False, start, False)


def test_the_egg_breaks_by_the_force_of_a_spring():
    """The peak acceleration is v·√(k/m), and the egg bears 40 m/s² of it."""
    egg = built_in_challenge("save-the-egg")
    (result,) = Try(egg, egg.start).results
    rate = math.sqrt(2000 / 0.25)
    assert result.share == pytest.approx(2.5 * rate / 40)
    assert result.t == pytest.approx(3.1 / 2.5 + math.asin(1 / result.share) / rate, abs=0.002)


def test_a_double_tap_on_go_does_not_pause(open_exhibit):
    ui = open_exhibit()
    go = ui.spot("Go", "button")
    ui.tap(go)
    let_pass(ui, 0.25)
    ui.tap(go)
    assert ui.playback.running
    let_pass(ui, 0.5)
    ui.tap(go)
    assert not ui.playback.running


def test_drumming_on_go_does_not_skip_a_win_which_is_heard_once(open_exhibit, monkeypatch):
    ui, heard = challenged(open_exhibit, "stick-together", "stop-dead"), []
    monkeypatch.setattr(ui.host, "sound", heard.append)
    slide(ui, "Bounciness", 0)
    go = ui.spot("Go", "button")
    for _ in range(8):
        ui.tap(go)
        let_pass(ui, 0.2)
    assert (ui.has("Next"), heard.count(WIN)) == (True, 1)


def test_the_locks_go_with_the_challenge(open_exhibit):
    ui = challenged(open_exhibit, "stop-dead")
    assert ui.names("slider") == ["Blue ball, mass"]
    ui.tap("Explore")
    ui.set_slider(2, 5)
    assert (ui.ball(2).mass, ui.visit.hands.is_live) == (5, True)


def test_a_museums_own_is_played_in_its_languages(open_exhibit):
    config = 'challenges = ["challenge-format-1.toml"]\nlanguages = ["fr"]'
    ui = open_exhibit(config, folder=SAMPLES)
    ui.tap("Défis", "Coup franc")
    assert ui.text_of("caption") == "Envoyez le ballon sur l’étoile."
    ui.flick(ui.at(-2.5, 0), ui.at(-1.5, -0.3))
    assert verdict_of(ui)


@pytest.mark.parametrize(
    ("size", "config"),
    [
        ((1024, 600), 'languages = ["de"]\ntheme = "light"'),
        ((600, 1024), 'languages = ["fr"]\ntheme = "contrast"\nlow_controls = true'),
    ],
)
def test_the_longest_sentences_fit_and_can_be_read(open_exhibit, size, config):
    ui = open_exhibit(f'challenges = ["stop-both"]\nscreen_size = 13\n{config}', size)
    ui.visit.turn_to(1)
    for settings in ((), ((0, 0), (2, 3))):
        for number, value in settings:
            ui.set_slider(number, value)
        ui.keys("space")
        assert verdict_of(ui) == bool(settings)
        assert (faults(ui), lowest_contrast(ui)[0] >= 4.5) == ([], True)


def test_a_small_balls_decimal_comma_is_clear_of_its_unit(open_exhibit):
    ui = open_exhibit('challenges = ["bounce-back", "stop-both"]\nlanguages = ["de"]', (640, 360))
    ui.visit.turn_to(1)
    ui.frame()
    assert faults(ui) == []
