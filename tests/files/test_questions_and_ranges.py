import re
from pathlib import Path

import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.document import document_from_text, preset
from collision_lab.game.files.document_revision import revised_text
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.question import Question, quantities_for
from collision_lab.game.files.varying import Range, usual_range, values_in, with_values

TEXT = (Path(__file__).parents[1] / "samples/lesson-format-1-questions.toml").read_text("utf-8")


def step_of(text):
    return document_from_text(text).lesson.steps[0]


def test_the_sample_opens_whole_and_is_saved_whole():
    step = step_of(TEXT)
    assert step.instruction == "A {mass 1} cart rolls at {velocity 1}.\n\nIt sticks to the other."
    assert step.explanation == "Both masses share the momentum."
    assert step.vary == (Range("mass 1", 1, 4, 0.5), Range("velocity 1", 1, 3))
    assert step.questions == (
        Question("velocity x", 1),
        Question("speed", 0, "change"),
        Question(
            "choice", text="What is kept?", choices=("Kinetic energy", "Momentum", "Both"), right=1
        ),
        Question(
            "words",
            text="Name this kind of collision.",
            accepted=("inelastic", "perfectly inelastic"),
        ),
        Question("words", text="Where did the energy go?"),
    )
    assert step_of(document_text(document_from_text(TEXT))) == step


@pytest.mark.parametrize(
    "change",
    [
        {"questions": (Question("impulse", 0),)},
        {"questions": (Question("words", text="Why?"), Question("choice", choices=("a", "b")))},
        {"questions": (), "vary": ()},
        {"vary": (Range("mass 2", 1, 2), Range("mass 1", 1, 5, 0.5))},
        {"explanation": "One line.\nAnother."},
    ],
)
def test_a_change_is_written_into_the_authors_own_file(change):
    old = document_from_text("# For year 11\n" + TEXT)
    lesson = old.lesson._replace(steps=(old.lesson.steps[0]._replace(**change),))
    text = revised_text(old, type(old)(old.scenario, None, lesson, 0))
    assert text.startswith("# For year 11\n")
    assert document_from_text(text).lesson == lesson


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"mass 1", from = 1, to = 4', '"Mass_1", from = "4 kg", to = "1000 g"'),
        ('"mass 1"', '"mass1"'),
        ('"velocity 1"', '"velocity x 1"'),
        ("right = 2", 'right = "Momentum"'),
        ("\n", "\r\n"),
    ],
)
def test_other_spellings_read_alike(old, new):
    assert step_of(TEXT.replace(old, new)) == step_of(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ('"mass 1",', '"mass 3",', "“mass 3” is not a value to vary"),
        ('"mass 1",', '"velocity y 1",', "is not a value to vary"),
        ('"velocity 1",', '"mass 1",', "“mass 1” has two ranges"),
        ("by = 0.5", "by = 0", "“by” must be above zero"),
        ("by = 0.5", "by = -1", "“by” must be above zero"),
        ("by = 0.5", "by = 1e-9", "at most 10,000 values"),
        ("to = 4, ", "", "the to is missing"),
        ("to = 4,", 'to = "4 m",', "4 m"),
        (", right = 2", "", "Question 3: say which choice is right"),
        ("right = 2", "right = 4", "there is no choice 4"),
        ('"Kinetic energy", "Momentum", ', "", "give 2 to 6 choices"),
        ('ask = "words",', 'ask = "words", ball = 1,', "“ball” does not go with ask = “words”"),
        ("question = [", "question = [" + '{ ask = "words" },' * 2, "up to 6 questions"),
    ],
)
def test_a_fault_is_named(old, new, error):
    with pytest.raises(InputError, match=re.escape(error)):
        step_of(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("each", "stops"),
    [
        (Range("", 1, 3), [1, 1.5, 2, 2.5, 3]),
        (Range("", -0.25, 0.25), [-0.2, -0.1, 0, 0.1, 0.2]),
        (Range("", 120, 480), [200, 300, 400]),
        (Range("", 1, 2, 0.3), [1, 1.3, 1.6, 1.9]),
        (Range("", 2, 2), [2]),
    ],
)
def test_a_range_stops_at_round_numbers(each, stops):
    assert each.stops == stops


@pytest.mark.parametrize("name", ["rear-end", "glancing", "recoil", "soft-bumper", "gas-mixing"])
def test_each_value_that_can_vary_has_a_range_to_start_from(name):
    setup = preset(name)
    for value in values_in(setup):
        assert len(usual_range(setup, value).stops) >= 3, value


def test_values_are_set_together():
    """Halfway, the balls would overlap, and ball 2 would have no direction."""
    numbers = {"position x 1": 0, "position x 2": 3, "direction 2": 90, "speed 2": 2}
    first, second = with_values(preset("glancing"), numbers).balls
    assert (first.position, second.position, second.velocity) == ((0, 0), (3, 0.36), (0, 2))


def test_only_questions_that_make_sense_are_offered():
    track, plane, soft, gas = (
        set(quantities_for(preset(name)))
        for name in ("rear-end", "glancing", "truck-and-car", "gas-pressure")
    )
    assert plane - track == {"velocity y", "momentum y", "direction", "angle between"}
    assert soft - track == {"peak force", "average force", "duration"}
    assert "impulse" in track
    assert gas == {"pressure", "mean kinetic energy"}
