"""The cards, and a lesson's steps as cards."""

import re
from pathlib import Path

import pytest

from collision_lab.game.files.document import LESSONS, preset
from collision_lab.game.files.kiosk_file import kiosk_from_text
from collision_lab.game.session.kiosk.cards import cards_of
from support.visiting import type_in


def test_a_lesson_asks_before_it_runs_and_keeps_its_locks(open_exhibit):
    ui = open_exhibit('lesson = "lesson-momentum"\nchallenges = false')
    ui.set_slider(1, 10)
    assert (ui.ball(1).mass, ui.sentence) == (1, "Make your guess first.")
    ui.tap("Guess")
    assert "1: 1 kg  +2.00 m/s" in ui.screen_text()
    ui.tap("OK")
    type_in(ui, "Guess", "2")
    ui.wait(2, rate=20)
    assert (ui.visit.verdict.is_good, ui.verdict[:26]) == (True, "You were right: 2\xa0kg·m/s. ")
    ui.tap("Your own", "Guess", "Larger")
    ui.wait(4, rate=20)
    assert (ui.visit.verdict.is_good, ui.verdict[:32]) == (
        False,
        "Not quite. The answer: The same.",
    )


QUESTIONS = """
[[lesson.step]]
setup = "equal-masses"
instruction = "A {mass 1} ball sets off."
explanation = "They swap."
question = [
  { ask = "velocity", ball = 2 },
  { ask = "words", text = "Why?" },
  { ask = "choice", text = "Who pushes harder?", choices = ["Blue", "Neither"], right = 2 },
]
"""


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        ("Neither", "You were right: 2\xa0m/s; Neither. They swap."),
        ("Blue", "Not quite. Who pushes harder? The answer: Neither. They swap."),
    ],
)
def test_a_steps_questions_are_asked_in_turn_but_for_a_written_one(
    open_exhibit, tmp_path, choice, said
):
    (tmp_path / "own.toml").write_text(QUESTIONS)
    ui = open_exhibit('lesson = "own.toml"', folder=tmp_path)
    assert ui.text_of("caption") == "A 1\xa0kg ball sets off."
    type_in(ui, "Guess", "2")
    assert (ui.time, "Who pushes harder?" in ui.screen_text()) == (0, True)
    ui.tap(choice)
    with ui.unseen():
        ui.wait(2.5, rate=20)
    ui.frame()
    assert (ui.has_dialog, ui.verdict) == (False, said)


def test_more_cards_than_fit_are_a_page_away(open_exhibit):
    names = ["glancing"] * 11 + ["cradle"]
    ui = open_exhibit(f"scenarios = {names}")
    ui.tap("More", "Newton’s cradle", "More")
    shown = [item for item in ui.items("button") if item.within.group == "Scenarios"]
    assert (ui.scenario, ui.has("Newton’s cradle"), len(shown)) == (
        preset("cradle"),
        False,
        7,
    )


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_lesson_names_no_key_or_tab_that_the_exhibit_lacks(name):
    captions = " ".join(
        str(card.caption) for card in cards_of(kiosk_from_text(f'lesson = "{name}"', Path()))
    )
    assert re.findall(r"\b(?:[CL]|tab|Tick|Right now|row|fields|marker)\b", captions) == []
