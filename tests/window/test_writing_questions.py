"""The questions of a step, in the lesson editor."""

import pytest

from collision_lab.game.files.document import LESSONS, built_in, preset
from collision_lab.game.files.lesson import Step
from collision_lab.game.files.question import CHOICE, WORDS, Question
from collision_lab.game.readings.lessons.answers import outcome_of
from collision_lab.game.readings.questions import answer_words
from support.authoring import CARTS, edit, finish_checks, saved_and_opened, says, steps_of, write
from support.scenes import track


def test_each_kind_of_question_is_written_and_saved(ui, tmp_path):
    edit(ui, CARTS)
    ui.click("+ Prediction")
    assert (says(ui, "Answer: 4 m/s"), says(ui, "Answer: 1 m/s")) == (True, True)
    ui.click("+ Multiple choice")
    assert says(ui, "The question has no wording yet.")
    ui.type("Why? ")
    for letter, text in zip("ABC", ("Luck", "Mass", "Mass"), strict=True):
        assert says(ui, f"Choice {letter} is empty.")
        write(ui, f"Question 3, choice {letter}", text)
    assert says(ui, "Two of the choices are the same.")
    assert ui.message == "Step 1 needs a look before you hand the lesson out."
    ui.click("+ Choice")
    ui.type("Third law")
    ui.click("D", "option")
    ui.click("Remove choice B")
    assert (says(ui, "Answer: C · Third law"), ui.is_enabled("Remove choice C")) == (True, False)
    ui.click("+ Written answer")
    ui.type("Name it.")
    write(ui, "Question 4, accepted answers", "elastic\n\n bouncy ")
    write(ui, "Explanation", "One.\n\n\nTwo. \n")
    assert "needs a look" not in ui.message
    (step,) = saved_and_opened(ui, tmp_path).steps
    assert step.explanation == "One.\n\nTwo."
    assert step.questions == (
        Question("velocity x", 1),
        Question("velocity x", 0),
        Question(CHOICE, text="Why?", choices=("Luck", "Mass", "Third law"), right=2),
        Question(WORDS, text="Name it.", accepted=("elastic", "bouncy")),
    )


def test_questions_are_moved_and_removed_and_an_unfinished_one_is_saved(ui, tmp_path):
    edit(ui, CARTS)
    ui.click("+ Multiple choice")
    ui.click("Move question 2 up")
    assert ui.has("Question 1, choice A")
    ui.click("Remove question 2")
    assert ui.message == "Question 2 was removed. Undo brings it back."
    ui.click("Undo")
    for _ in range(4):
        ui.click("+ Written answer")
    assert not ui.is_enabled("+ Prediction")
    asked = [question.ask for question in saved_and_opened(ui, tmp_path).steps[0].questions]
    assert asked == [CHOICE, "velocity x", *[WORDS] * 4]


def test_undoing_a_question_while_typing_in_it_writes_nothing_elsewhere(ui):
    edit(ui, CARTS)
    ui.click("+ Written answer")
    ui.type("Why")
    ui.keys("ctrl+z ctrl+z")
    assert steps_of(ui) == (CARTS,)


def test_only_what_has_a_meaning_is_offered_and_a_force_is_one_click_away(ui):
    def offered():
        return set(ui.find("Quantity", "switch").node.labels)

    edit(ui, CARTS, Step(preset("glancing"), questions=CARTS.questions))
    ui.click("Edit question 1")
    of_any = {"Speed", "Kinetic energy", "Energy lost", "Percent lost", "Impulse"}
    assert offered() == of_any | {"Velocity", "Momentum"}
    ui.click("Impulse")
    assert (says(ui, "Answer: 4 N·s"), ui.has("Total")) == (True, False)
    ui.click("Use soft contact")
    assert offered() >= {"Peak force", "Average force", "Duration"}
    ui.choose("Steps", 1)
    ui.click("Edit question 1")
    assert offered() >= of_any | {"Velocity y", "Direction", "Angle between"}
    assert (says(ui, "needs soft contact"), ui.has("Use soft contact")) == (True, False)


def test_a_prediction_with_no_answer_says_why(ui):
    edit(ui, CARTS._replace(setup=track(1, (2, -3), (1, 3))))
    assert (says(ui, "Ball 2 does not collide soon"), says(ui, "Answer:")) == (True, False)


def test_a_gas_is_run_to_the_time_that_is_typed(ui):
    edit(ui, built_in("lesson-gas").lesson.steps[0]._replace(vary=()))
    ui.click("Edit question 1")
    ui.fill("Time", "1000")
    assert (ui.message, ui.value("Time", "field")) == (
        "The time must be from 0.1 to 600 s.",
        "1000",
    )
    ui.fill("Time", "1500 ms")
    finish_checks(ui)
    (step,) = steps_of(ui)
    question = step.questions[0]
    answer = answer_words(question, outcome_of(question, step).answer, step.setup)
    assert (question.at, ui.has(f"Answer: {answer}")) == (1.5, True)


@pytest.mark.parametrize("name", LESSONS)
def test_no_built_in_lesson_is_warned_of(ui, name):
    ui.session.documents.show(built_in(name))
    ui.keys("ctrl+l")
    assert not any(ui.session.draft.remarks(ui.session.settings.language))
