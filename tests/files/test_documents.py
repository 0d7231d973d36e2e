"""Saving and opening whole files, and what damage does to every reader."""

import contextlib
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from collision_lab.engine import Arena, InputError, Simulation
from collision_lab.engine.unknowns.solver import solve_problem
from collision_lab.game.files import lesson as lessons
from collision_lab.game.files.document import (
    BUILT_IN,
    Document,
    built_in,
    document_from_text,
    open_document,
    preset,
)
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.problem_file import read_entries, read_task
from collision_lab.game.files.question import QUANTITIES, Question
from collision_lab.game.files.reading import read_label
from collision_lab.game.files.settings_file import View, read_settings
from collision_lab.game.readings.trials import trial_rows
from collision_lab.game.session.saving.remembered import Remembered
from collision_lab.game.session.saving.trial_log import TrialLog
from support.installed import PROJECT
from support.scenes import hard_scene, random_scene, track, with_explosions

SAMPLES = PROJECT / "tests/samples"
LESSON = (SAMPLES / "lesson-format-1.toml").read_text("utf-8")


def test_the_saved_lesson_opens_whole():
    stick = track(0, (1, -2, 3), (2, 1))
    question = Question("velocity x", 1, "sign", "Which way?")
    shown, locked = ("right now", "impact"), ("restitution", "mass 2", "mode")
    second = Step(stick, "Stick", "Predict.", shown, locked, "center of mass", (question,))
    lesson = Lesson("Leçon d’essai", (Step(preset("rear-end")), second))
    assert document_from_text(LESSON) == Document(stick, View(trails=True, digits=3), lesson, 1)


def random_text(rng):
    pieces = ['"', "'", "\\", "é", "−", "# ", "[[ball]]", " = .5", "1,5", "a b", '"""', "𝛑", "{"]
    return read_label("".join(rng.choices(pieces, k=rng.randrange(6))), "text")


def random_setup(rng):
    scenario = hard_scene(rng) if rng.random() < 0.3 else random_scene(rng, rng.randint(2, 4))
    walls = rng.choice([True, False, ["left"], ["top", "right"]])
    scenario = replace(
        with_explosions(scenario, rng) if rng.random() < 0.5 else scenario,
        arena=Arena(scenario.arena.width, scenario.arena.height, walls),
        title=random_text(rng),
        description=random_text(rng),
        gas_rule=rng.random() < 0.3,
    )
    with suppress(InputError):
        arena = replace(scenario.arena, restitution=rng.choice([1, 0.5]))
        return replace(scenario, arena=arena, contact=rng.choice(["smooth", "stick", "soft"]))
    return scenario


def random_step(rng):
    ask, quantity = rng.choice([*QUANTITIES.items()])
    ball = rng.choice([0, 1] * quantity.of_ball + [None] * quantity.in_total)
    question = Question(ask, ball, rng.choice(quantity.forms), random_text(rng))
    panels = tuple(panel for panel in lessons.PANELS if rng.random() < 0.6)
    locked = tuple(rng.sample([*lessons.LOCKS, "mass 2", "position 1"], rng.randrange(4)))
    words, frame = (random_text(rng), random_text(rng)), rng.choice(lessons.FRAMES)
    step = Step(random_setup(rng), *words, panels, locked, frame, rng.choice([(question,), ()]))
    return lessons.fitted(step)


@pytest.mark.parametrize("batch", range(5))
def test_saving_and_opening_gives_the_same_document(batch):
    rng = Random(batch)
    for _ in range(30):
        view = View(*rng.choices([True, False], k=6), rng.randint(2, 6))
        steps = tuple(random_step(rng) for _ in range(rng.randrange(4)))
        lesson = Lesson(random_text(rng), steps) if steps else None
        step = rng.choice([None, *range(len(steps))])
        document = Document(random_setup(rng), rng.choice([view, None]), lesson, step)
        assert document_from_text(document_text(document)) == document


@pytest.mark.parametrize("name", BUILT_IN)
def test_and_so_the_identical_run(name):
    document = built_in(name)
    runs = [Simulation(d.scenario) for d in (document, document_from_text(document_text(document)))]
    assert runs[0].advance_to(0.1) == runs[1].advance_to(0.1)
    assert runs[0].positions.tobytes() == runs[1].positions.tobytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("mass = 2", "mass = 0", "line 37: Step 2: Ball 2: the mass must be greater than zero."),
        ('"Impact"', '"Impacts"', "Step 2: “Impacts” is not a panel. Did you mean “impact”?"),
        ('"mass 2"', '"mass 3"', "Step 2: there is no ball 3."),
        ('"mass 2"', '"mode 1"', "“mode” is not a value of a ball."),
        ("ball = 2\n", "", "a question about the velocity x needs a ball."),
        ('"velocity"', '"speed"', "“sign” is not a kind of answer for the speed."),
        (
            'answer = "sign"',
            "right = 3",
            "Step 2: Question: “right” does not go with ask = “velocity”.",
        ),
        ('"rear-end"', '"rear end"', "line 12: Step 1: the setup is no built-in scenario."),
        ('setup = "rear-end"', "", "Step 1: the setup is missing."),
        ("open_at = 2", "open_at = 3", "Lesson: there is no step 3."),
        (
            "Predict.",
            "x" * 2001,
            "instruction has 2,001 characters, and there is room for 2000",
        ),
        ("digits = 3", "digits = 7", "line 5: View: digits must be 2 to 6."),
        ("format = 1", "restitution = 1", "“restitution” has no balls beside it."),
    ],
    ids=range(13),
)
def test_a_lessons_refusals(old, new, message):
    with pytest.raises(InputError) as refusal:
        document_from_text(LESSON.replace(old, new))
    assert message in str(refusal.value)


def test_many_gases_in_few_lines_are_refused():
    step = "[[lesson.step]]\nsetup = { gas = [{ count = 55000, mass = 1, radius = 0.001 }] }\n"
    with pytest.raises(InputError, match="Step 2: a lesson’s steps can hold 100,000 balls in all"):
        document_from_text(step * 20)


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 5, 40, len(data)])
        tokens = [
            b"",
            b"[]",
            b"{}",
            b'""',
            b"-1",
            b"1e999",
            b"true",
            b"null",
            b"\n",
            b'"',
            b"9" * 400,
        ]
        filling = rng.choice([*tokens, rng.randbytes(2), data[rng.randrange(len(data) + 1) :][:30]])
        data = data[:start] + filling + data[end:]
    return data


def retyped(text, rng):
    """Still well formed, but with one value of another kind."""
    places = [(match.start(1), match.end(1)) for match in VALUE.finditer(text)]
    start, end = rng.choice(places) if places else (0, 0)
    value = rng.choice(
        ["[]", "{}", '"x"', "-1", "0", "1e308", "true", "[[1]]", "[{}]", "2.5", '""']
    )
    return (text[:start] + value + text[end:]).encode()


def solve_all(path):
    for entry in read_entries(str(path)).entries:
        with contextlib.suppress(InputError):
            solve_problem(read_task(entry).problem)


def open_log(path):
    log = TrialLog()
    log.keep_in(path)
    assert [*trial_rows(log.trials)]


VALUE = re.compile(r'[=:] ("[^"\n]*"|\[[^][\n]*\]|[\w.-]+)')
READERS = {
    "scenario-format-1.toml": lambda path: open_document(str(path)),
    "scenario-format-1-gas.toml": lambda path: open_document(str(path)),
    "scenario-format-1-explosions.toml": lambda path: open_document(str(path)),
    "lesson-format-1.toml": lambda path: open_document(str(path)),
    "problems.json": solve_all,
    "problems.csv": solve_all,
    "settings-format-1.toml": read_settings,
    "trials-format-1.json": open_log,
    "trials-laws-format-1.json": open_log,
    "files.json": lambda path: Remembered(path).recent,
}


@pytest.mark.parametrize("name", READERS)
def test_damaged_bytes_give_a_result_or_a_clear_refusal(tmp_path, name):
    rng, data, results = Random(name), (SAMPLES / name).read_bytes(), 0
    for turn in range(300):
        path = tmp_path / name
        path.write_bytes(damaged(data, rng) if turn % 2 else retyped(data.decode("latin-1"), rng))
        try:
            READERS[name](path)
            results += 1
        except InputError as error:
            assert 10 < len(str(error)) < 500
            assert "\n" not in str(error)
    assert results > 3


def test_the_saved_trial_log_and_recent_files_open_whole(tmp_path):
    for name, kept_as in (("trials-format-1.json", "trials.json"), ("files.json", "files.json")):
        (tmp_path / kept_as).write_bytes((SAMPLES / name).read_bytes())
    log, remembered = TrialLog(), Remembered(tmp_path / "files.json")
    log.keep_in(tmp_path / "trials.json")
    assert document_from_text(log.trials[0].setup).scenario == preset("glancing")
    assert (log.trials[1].prediction, log.trials[0].note) == (2, "Très bien")
    assert ([path.name for path in remembered.recent], remembered.decimal_comma) == (
        ["é.toml"],
        True,
    )
