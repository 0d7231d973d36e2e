import math
from dataclasses import replace

import pytest

from collision_lab.engine import Arena, Ball, InputError, Scenario
from collision_lab.game.files.document import Document, built_in, document_from_text, preset
from collision_lab.game.files.document_revision import revised_text
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.lesson import LOCKS, Step, fitted
from collision_lab.game.files.question import Question
from collision_lab.game.readings.lessons.answers import outcome_of

BALLS = "\n[[ball]]  # the cart\nmass = 1\nposition = 0\nvelocity = 1\n"


def answer(scenario, ask, ball=None, form="number"):
    return outcome_of(Question(ask, ball, form), Step(scenario)).answer


@pytest.mark.parametrize(
    ("name", "by_hand"),
    [
        ("bounce", [2 * 2, 2 * 4, 2 * 3, 4 - 1]),
        ("bumper", [8, 8, 8 / (math.pi * math.sqrt(2 / 200)), 2 * math.sqrt(800 * 2)]),
        ("equal-forces", [3 * math.sqrt(1000 * 1.6), 1.5 * 1.6 * 3, -1 + 7.2 / 2]),
        ("crossing", [3, 5 / 5, math.degrees(math.atan(3 / 4)), 5.5 - 2.5]),
        ("spin", [1, "counterclockwise", 0.36 / 0.27, 1 - 0.24]),
    ],
)
def test_the_lessons_answers(name, by_hand):
    asked = [step for step in built_in(f"lesson-{name}").lesson.steps if step.vary]
    answers = [outcome_of(step.questions[0], step).answer for step in asked]
    assert answers == pytest.approx(by_hand)


def test_other_answers_under_each_law():
    truck, catch = preset("truck-and-car"), preset("catch")
    assert answer(truck, "duration") == pytest.approx(math.pi / 2 * 1.5 * 0.04)
    assert answer(truck, "kinetic energy") == pytest.approx(4 * 1.1**2 + 2.6**2)
    assert answer(catch, "kinetic energy") == pytest.approx(1.24)
    assert answer(catch, "percent lost") == pytest.approx(38)
    # Ball 2 moves at (1 − 0.24, 0.32) m/s, and its own spin holds ¼mr²ω² = 0.04 J.
    assert answer(catch, "kinetic energy", 1) == pytest.approx(0.34 + 0.04)
    assert answer(catch, "impulse", 1) == pytest.approx(math.hypot(0.76, 0.32))
    assert answer(preset("crossing"), "angular velocity", form="sign") == "straight"
    assert answer(preset("equal-masses"), "impulse", 0) == 3


def test_a_question_about_two_balls_passes_over_a_wall_hit():
    balls = [Ball(1, (3, 0), (2, 0)), Ball(1, (0, 0.3))]
    scenario = Scenario(balls, arena=Arena(restitution=0.5))
    assert answer(scenario, "impulse", 0) == pytest.approx(3)
    assert answer(scenario, "angle between") == pytest.approx(90)


def test_overlapping_contacts_have_no_one_force():
    balls = [Ball(1, -2, 1), Ball(1, 0), Ball(1, 0.6)]
    with pytest.raises(InputError, match="Several bumpers"):
        answer(Scenario(balls, mode="1d", contact="soft"), "peak force", 0)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('contact = "sticky"', "“stick”"),
        ("k = 200", "“stiffness”"),
        ('law = "soft"', "“contact”"),
        ("stiffness = 200", 'Add contact = "soft"'),
        ("wall_restitution = 0.5", "line 2.*“restitution” in the .arena. table"),
    ],
)
def test_a_slip_is_told_what_to_write(line, said):
    with pytest.raises(InputError, match=said):
        document_from_text(f'mode = "1d"\n{line}\n{BALLS}')


@pytest.mark.parametrize("ask", ["duration", "angular velocity"])
def test_a_question_needs_its_law(ask):
    with pytest.raises(InputError, match="contact = "):
        document_from_text(f'[[lesson.step]]\nsetup = "glancing"\nquestion = {{ ask = "{ask}" }}')


def test_an_authors_file_takes_a_law_and_gives_it_up():
    plain = document_from_text(f'# Mine\nmode = "1d"\n{BALLS}')
    soft = replace(plain.scenario, contact="soft", stiffness=300, arena=Arena(restitution=0.5))
    text = revised_text(plain, Document(soft)).replace('"soft"', '"soft"  # springs')
    assert document_from_text(text).scenario == soft
    text = revised_text(document_from_text(text), plain)
    assert document_from_text(text) == plain
    assert all(comment in text for comment in ("# Mine", "# springs", "# the cart"))


def test_a_smooth_lesson_is_saved_as_an_earlier_release_can_read_it():
    text = document_text(built_in("lesson-momentum"))
    assert '"force"' not in text
    assert "stiffness" not in text
    assert document_from_text(text).lesson.steps[0].locked == LOCKS


def test_a_step_loses_a_question_that_its_law_cannot_answer():
    step = built_in("lesson-equal-forces").lesson.steps[0]
    assert fitted(step._replace(setup=preset("rear-end"))).questions == ()
