"""The sentence, the bars and the numbers."""

from itertools import pairwise

import pygame
import pytest

from collision_lab.game.files.document import preset
from collision_lab.game.scene.panels.bars import Bar
from collision_lab.game.session.kiosk.story import story_of
from support.look import faults
from support.visiting import BOTH_WAYS, run, showing, type_in


@BOTH_WAYS
def test_a_card_go_and_the_sentence_with_its_bars(open_exhibit, size):
    ui = open_exhibit(size=size)
    ui.tap("No bounce")
    assert ui.scenario == preset("perfectly-inelastic")
    run(ui, 1.5)
    story = story_of(ui.session)
    assert (story.before, story.after) == ((3, 4.5), (3, pytest.approx(1.5)))
    meters = {item.node.name: item.node.words for item in ui.items() if isinstance(item.node, Bar)}
    assert meters == {"Momentum": "100%", "Energy": "33%"}
    assert "kept all their momentum, but 67% of their energy became heat" in ui.screen_text()
    ui.tap("Numbers")
    assert {"Right now", "Kinetic energy lost in the impact: 3.00 J"} <= {
        p.text for p in ui.lettering()
    }
    ui.tap("Close", "Rewind")
    assert (ui.time, ui.playback.running) == (0, False)


@pytest.mark.parametrize(
    ("name", "seconds", "words"),
    [
        ("equal-masses", 2.5, "The balls kept all their momentum and all their energy."),
        ("recoil", 1.1, "The explosion gave the balls energy, but their total momentum stayed"),
        ("pool-break", 3, "The walls changed the momentum, and"),
        ("gas-equilibrium", 1.1, "The walls changed the balls’ momentum, but not their energy."),
    ],
)
def test_the_sentence_says_what_happened(open_exhibit, name, seconds, words):
    ui = open_exhibit(f'scenarios = ["{name}"]')
    run(ui, seconds)
    assert ui.sentence.startswith(words)


def test_the_story_stays_with_the_first_hit(open_exhibit):
    ui = open_exhibit('scenarios = ["perfectly-inelastic"]')
    run(ui, 7)
    assert ui.playback.simulation.collisions > 1
    assert ui.sentence.startswith("First hit: The balls kept all their momentum, but 67%")


def test_a_step_in_the_center_of_mass_frame_has_its_bars_in_that_frame(open_exhibit):
    ui = open_exhibit('lesson = "lesson-center-of-mass"')
    ui.keys("2")
    type_in(ui, "Guess", "0")
    ui.wait(3, rate=20)
    story = story_of(ui.session)
    assert (story.before.momentum, story.after.momentum, "cancel out" in str(story.sentence)) == (
        0,
        0,
        True,
    )


def test_nearly_all_is_not_called_all(open_exhibit):
    ui = open_exhibit()
    ui.tap("No bounce")
    ui.set_slider(1, 0.1)
    ui.set_slider(2, 100)
    run(ui, 1.6)
    assert "but over 99% of their energy" in ui.sentence


def test_a_small_screen_shows_one_table_at_a_time_and_buttons_scroll_it(open_exhibit):
    ui = open_exhibit('scenarios = ["cradle"]\nscreen_size = 13', (1366, 768))
    run(ui, 2.5)
    ui.tap("Pause", "Numbers")
    assert ui.names("table") == ["Before and after the collision"]
    assert (ui.value(ui.items("scrollbar")[0]), ui.is_enabled("Scroll up")) == (0, False)
    ui.tap("Scroll down")
    assert ui.value(ui.items("scrollbar")[0]) > 0
    ui.tap("Scroll up")
    assert ui.value(ui.items("scrollbar")[0]) == 0
    ui.tap("Other table")
    assert ui.names("table") == ["Right now"]


@pytest.mark.parametrize(
    ("name", "seconds", "said"),
    [
        ("catch", 2, "kept all their momentum, but 38%"),
        ("crossing", 2, "kept all their momentum, but 55%"),
        ("truck-and-car", 4, "kept all their momentum, but 32%"),
        ("soft-bumper", 5, "0.314 s, with a force of up to 40 N"),
        ("clay", 3, "walls changed the momentum, and 100%"),
    ],
)
def test_the_sentence_is_true_under_each_law(open_exhibit, name, seconds, said):
    visitor = showing(open_exhibit, name)
    visitor.tap("Go")
    visitor.wait(seconds, rate=20)
    assert said in visitor.sentence
    assert visitor.visit.session.playback.running == (name != "clay")
    assert faults(visitor) == []


@pytest.mark.parametrize("page", ["Momentum", "card"])
def test_words_and_bars_change_at_most_twice_a_second_in_a_gas(open_exhibit, page):
    ui = open_exhibit('scenarios = ["gas-equilibrium"]')
    ui.tap("Go", *(["Numbers"] if page == "card" else []))
    box = (ui.scene.layout().find(page) or ui.find(page, Bar.role)).box
    part = ui.window.get_surface().subsurface(ui.scene.canvas.pixels(box))
    pictures = []
    for _ in range(40):
        ui.frame(1 / 20)
        pictures.append(pygame.image.tobytes(part, "RGB"))
    assert 2 <= sum(a != b for a, b in pairwise(pictures)) <= 4
