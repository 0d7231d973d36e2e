"""Saving a file that somebody wrote changes only what was changed in the window."""

import os
from dataclasses import replace
from random import Random

import pytest

from collision_lab.engine import Arena, Ball, Explosion, InputError
from collision_lab.game.files.document import BUILT_IN, built_in, open_document, open_scenario
from collision_lab.game.files.document_revision import revised_text
from collision_lab.game.files.lesson import Step, fitted
from collision_lab.game.files.question import Question
from collision_lab.game.files.settings_file import View
from support.computer import save

CARTS = """# Week 3
Title = “Carts”
mode = "1d"   # on the air track

# The light one
[[ball]]
mass = .5 # kg
position = -2
velocity = 5.4 km/h

# The heavy one
[[ball]]
Mass = 2
position = 1
"""
GAS = """# A puck in a gas
[[ball]]
mass = 20
position = [0, 0]

[[gas]]
count = 40  # enough to see
mass = 1
radius = 0.05
"""
LESSON = """# For the second year
[lesson]
title = "Carts"

# Warm up
[[lesson.step]]
instruction = \"\"\"Watch
the totals.\"\"\"
setup = "rear-end"

# The real thing
[[lesson.step]]
title = "Stick"
[lesson.step.setup]
mode = "1d"
ball = [{ mass = 1, position = -3, velocity = 2 }, { mass = 3, position = 0 }]
"""


@pytest.mark.parametrize("text", [CARTS, GAS, LESSON, CARTS + LESSON], ids=range(4))
def test_an_unchanged_file_is_left_alone(windows, text):
    os.utime(path := windows.write("a.toml", text), (0, 0))
    ui = windows.open("a.toml")
    ui.keys("pagedown pagedown")
    save(ui)
    assert (path.stat().st_mtime, "Saved as" in ui.screen_text()) == (0, True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_changed_value_is_all_that_changes(windows, newline):
    windows.write("a.toml", text := CARTS.replace("\n", newline))
    ui = windows.open("a.toml")
    for mass in ("3", "2.5"):
        ui.enter("mass", 2, mass)
        save(ui)
        assert windows.read("a.toml") == text.replace("Mass = 2", f"Mass = {mass}")
    assert ui.window.title == "a.toml - Collision Lab"


def test_also_after_a_restart(windows):
    windows.write("a.toml", CARTS)
    ui = windows.open("a.toml")
    ui.enter("mass", 1, "0.25")
    ui.keys("ctrl+q")
    save(windows.restore(windows.open(), "a.toml"))
    assert windows.read("a.toml") == CARTS.replace("= .5", "= 0.25")
    assert windows.put_aside(windows.open()) == []


def test_a_gas_stays_a_gas_and_where_it_cannot_save_asks_for_another_name(windows):
    windows.write("a.toml", GAS)
    ui = windows.open("a.toml")
    ui.enter("e", 0, "0.9")
    save(ui)
    assert (text := windows.read("a.toml")).replace(
        "restitution = 0.9\n", ""
    ).split() == GAS.split()
    ui.keys("n")
    ui.enter("mass", 2, "2")
    save(ui)
    assert "a.toml would lose its comments, gases or layout" in ui.screen_text()
    ui.keys("enter")
    ui.finish_work()
    assert (windows.read("a.toml"), open_scenario("a 2.toml")) == (text, ui.scenario)


def test_and_replaces_the_file_when_told_to(windows):
    windows.write("a.toml", GAS)
    ui = windows.open("a.toml")
    ui.keys("delete")
    save(ui)
    ui.name_file("a")
    assert windows.read("a.toml") == GAS
    ui.click("Replace")
    ui.finish_work()
    assert len(open_scenario("a.toml").balls) == 40


def test_a_lesson_opens_where_it_did_whatever_is_showing_when_it_is_saved(windows):
    windows.write("a.toml", LESSON)
    ui = windows.open("a.toml")
    ui.keys("2")
    ui.enter("mass", 2, "4")
    save(ui)
    assert windows.read("a.toml") == (text := LESSON.replace("mass = 3", "mass = 4"))
    ui.click("Leave the lesson")
    ui.keys("5")
    ui.enter("mass", 1, "7")
    save(ui)
    assert windows.read("a.toml") == text
    assert "The present set-up is in no step, so it is not in the file." in ui.screen_text()
    assert windows.restore(windows.open(), "7, 1 kg").ball(1).mass == 7


def test_a_lessons_own_set_up_takes_its_own_changes_and_no_presets(windows):
    windows.write("a.toml", CARTS + LESSON)
    ui = windows.open("a.toml")
    ui.enter("mass", 2, "4")
    ui.keys("esc 3")
    save(ui)
    assert windows.read("a.toml") == CARTS.replace("Mass = 2", "Mass = 4") + LESSON
    assert windows.put_aside(windows.open()) == []


def test_a_place_that_a_file_holds_in_a_lesson_stays_apart_from_the_step(windows):
    text = CARTS + LESSON.replace("[lesson]", "[lesson]\nopen_at = 2")
    windows.write("a.toml", text)
    ui = windows.open("a.toml")
    assert (ui.ball(1).mass, ui.window.title) == (0.5, "a.toml - Collision Lab")
    ui.keys("ctrl+l")
    ui.fill("Title", "Together")
    save(ui)
    assert windows.read("a.toml") == text.replace("Stick", "Together")


def test_a_step_that_is_moved_takes_its_comment_along(windows):
    windows.write("a.toml", LESSON)
    ui = windows.open("a.toml")
    ui.keys("ctrl+l")
    ui.click("Move the step down")
    save(ui)
    lines = [line for line in windows.read("a.toml").splitlines() if line[:1] in ("#", "t")]
    assert lines[2:5] == ["# The real thing", 'title = "Stick"', "# Warm up"]
    assert open_document("a.toml").lesson.steps[0].title == "Stick"


def changed_setup(setup, rng):
    balls, row = list(setup.balls), rng.randrange(len(setup.balls))
    balls[row] = replace(balls[row], **rng.choice([{"radius": 0.05}, {"velocity": (1, 5)}]))
    return replace(
        setup,
        **rng.choice(
            [
                *({"balls": balls}, {"balls": [*setup.balls, Ball(1, (4.9, 0), radius=0.01)]}),
                *({"restitution": 0.35}, {"mode": "2d"}, {"mode": "1d"}, {"arena": Arena(20, 9)}),
                {"explosions": [] if setup.explosions else [Explosion(1, 2)]},
            ]
        ),
    )


def changed(document, rng):
    if rng.random() < 0.15:
        return replace(document, view=View(trails=True, digits=rng.randint(2, 6)))
    if document.lesson is None:
        return replace(document, scenario=changed_setup(document.scenario, rng))
    steps = list(document.lesson.steps)
    step = steps.pop(row := rng.randrange(len(steps)))
    edits = {"instruction": 'Say "é"', "locked": (), "setup": changed_setup(step.setup, rng)}
    asked = Question("speed", len(step.setup.balls[:2]) - 1), Question("words", text="Why?")
    edits["questions"] = asked[: rng.randrange(3)]
    step = fitted(step._replace(**dict([rng.choice([*edits.items()])])))
    steps.insert(rng.choice([row, row, 0]), step)
    if rng.random() < 0.2:
        steps.insert(rng.randrange(len(steps) + 1), Step(step.setup, "New"))
    lesson = document.lesson._replace(steps=tuple(steps))
    return replace(document, scenario=steps[0].setup, lesson=lesson)


TEXTS = [built_in(name).text for name in BUILT_IN]
WRITTEN = [text for text in TEXTS if "[[gas]]" not in text and "\ngas = " not in text]


@pytest.mark.parametrize("text", [CARTS, LESSON, *WRITTEN], ids=range(len(WRITTEN) + 2))
def test_any_change_to_a_file_without_a_gas_can_be_written_into_it(tmp_path, text):
    rng, path = Random(text), tmp_path / "a.toml"
    path.write_text(text, "utf-8")
    for _ in range(12):
        old = open_document(str(path))
        try:
            new = changed(old, rng)
        except InputError:
            continue
        path.write_text(revised_text(old, new), "utf-8")
        assert open_document(str(path)) == new
    assert path.read_text("utf-8").count("#") == text.count("#")
