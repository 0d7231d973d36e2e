"""Writing a lesson in the editor, and the ways in and out of it."""

from dataclasses import replace

import pytest

from collision_lab.game.files.document import built_in, open_document, preset
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.question import CHOICE, WORDS, Question
from collision_lab.game.files.varying import Range
from collision_lab.game.readings.lessons.variants import variant_of
from support.authoring import ADD, CARTS, edit, saved_and_opened, steps_of, take, write
from support.look import faults
from support.scenes import track

PEAK = Question("peak force", 0)


def test_a_teacher_writes_one_and_a_student_opens_it(open_lab, tmp_path):
    ui = open_lab("rear-end", (1024, 600))
    ui.keys("ctrl+l")
    ui.fill("The lesson’s title", "Ma leçon")
    ui.click(ADD)
    write(ui, "Instruction", "Regardez bien - puis prédisez.")
    for label in ("+ Prediction", "Kinetic energy", "Total", "How it changes"):
        ui.click(label)
    for label in ("Shown and locked", "Mass", "Working"):
        ui.click(label)
    assert faults(ui) == []
    ui.keys("esc 5 ctrl+l")
    ui.click(ADD)
    ui.click(ADD)
    ui.click("Remove")
    ui.click("Remove")
    ui.keys("ctrl+z")
    ui.click("Move the step up")
    ui.click("Save the lesson…")
    ui.name_file(tmp_path / "leçon")

    shown = ("right now", "impact", "momenta", "graphs")
    asking = Step(
        preset("rear-end"), "Rear-end", "Regardez bien - puis prédisez.", shown, ("mass",)
    )
    watching = Step(preset("glancing"), "Glancing 2D hit", "", shown, ("mass",))
    steps = (watching, asking._replace(questions=(Question("kinetic energy", None, "change"),)))
    assert open_document(str(tmp_path / "leçon.toml")).lesson == Lesson("Ma leçon", steps)
    ui = open_lab()
    ui.drop(tmp_path / "leçon.toml")
    assert "Step 1 of 2" in ui.screen_text()
    ui.keys("pagedown")
    ui.click("Less")
    ui.keys("shift+right")
    assert "You were right" in ui.screen_text()
    ui.click("Leave the lesson")
    ui.keys("1 ctrl+l")
    assert ui.session.draft.lesson.steps == steps


def test_a_mended_lesson_goes_on_at_its_step_and_opens_at_the_first(ui, tmp_path):
    take(ui, CARTS, Step(preset("glancing")))
    ui.keys("pagedown ctrl+l")
    write(ui, "Instruction", "Mended")
    ui.click("Close")
    assert ui.session.lessons.step.instruction == "Mended"
    ui.keys("ctrl+s")
    ui.name_file(tmp_path / "lesson")
    saved = open_document(str(tmp_path / "lesson.toml"))
    assert (saved.step, saved.scenario, saved.lesson.steps[1].instruction) == (
        0,
        CARTS.setup,
        "Mended",
    )


def test_a_changed_preset_does_not_bring_its_caption_into_a_step(ui):
    ui.enter("mass", 1, "2")
    ui.keys("ctrl+l")
    ui.click(ADD)
    assert (ui.session.draft.step.setup.title, ui.session.draft.step.setup.description) == ("", "")


def test_the_gallery_offers_the_lesson_that_is_being_written(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    ui.keys("k")
    ui.click("Write a lesson…")
    ui.click(ADD)
    ui.click("The lesson’s title")
    ui.type("Mine")
    ui.click("Lessons")  # which is lit already, so the editor stays
    ui.keys("k")
    assert (ui.has("Mine"), ui.has("1 step")) == (True, True)
    ui.click("Start the lesson")
    assert "Step 1 of 1" in ui.screen_text()
    ui.keys("k")
    ui.click("Write a new lesson…")
    assert (ui.value("The lesson’s title", "field"), ui.value("Steps", "list")) == ("", None)
    assert ui.message == "Your unsaved work was put aside."
    ui.click("Restore it")
    ui.finish_work()
    ui.keys("k")
    ui.click("Edit the lesson…")
    assert ui.value("The lesson’s title", "field") == "Mine"


@pytest.mark.parametrize(
    "way_out",
    [
        lambda ui: ui.click("Close"),
        lambda ui: ui.click(ui.find_all("Lab", "option")[0]),
        lambda ui: (ui.click("Solver"), ui.keys("esc")),
        lambda ui: ui.keys("f1 f1"),
        lambda ui: ui.keys("ctrl+e esc"),
        lambda ui: ui.keys("f5 f5"),
        lambda ui: ui.keys("ctrl+l esc"),
        lambda ui: (ui.keys("tab k"), ui.click("Continue")),
    ],
    ids=["close", "lab", "solver", "help", "file", "presenting", "editor again", "gallery"],
)
def test_every_way_out_of_the_editor_keeps_the_typing_and_goes_back_to_the_step(ui, way_out):
    take(ui, Step(preset("rear-end")), Step(preset("glancing"), locked=("mass",)))
    ui.keys("pagedown ctrl+l")
    ui.click("Instruction")
    ui.type("Mended")
    way_out(ui)
    assert (ui.value("Step 2"), ui.has("Mended"), ui.is_enabled(ui.field("mass"))) == (
        True,
        True,
        False,
    )


def test_a_steps_set_up_is_changed_in_the_lab_with_nothing_locked(ui):
    edit(ui, CARTS, Step(preset("rear-end"), locked=("mass",)))
    ui.choose("Steps", 1)
    for mass, way_back, kept in (("7", "Cancel", 2), ("7", "Use this set-up", 7)):
        ui.click("Change the set-up…")
        assert ui.has("Changing the set-up of step 2", "region")
        ui.enter("mass", 1, mass)
        ui.click(way_back)
        assert ui.has(f"{kept} and 1 kg, 1D, e = 0.6")
    ui.click("Change the set-up…")
    ui.enter("mass", 1, "9")
    ui.keys("ctrl+l")
    assert [step.setup.balls[0].mass for step in steps_of(ui)] == [2, 9]
    ui.click("Undo")
    assert ui.has("7 and 1 kg, 1D, e = 0.6")
    ui.click("Use the present set-up")
    assert (ui.has("9 and 1 kg, 1D, e = 0.6"), ui.has("Use the present set-up")) == (True, False)


def test_a_question_that_a_new_set_up_takes_away_is_told_of_and_can_be_brought_back(ui):
    edit(ui, CARTS._replace(setup=replace(CARTS.setup, contact="soft"), questions=(PEAK,)))
    ui.click("Change the set-up…")
    ui.click("Contact law: Soft")
    ui.click("Smooth", "button")
    ui.click("Use this set-up")
    assert ("had no meaning in the new set-up" in ui.message, steps_of(ui)[0].questions) == (
        True,
        (),
    )
    ui.keys("ctrl+z")
    assert steps_of(ui)[0].questions == (PEAK,)


def test_the_lab_offers_its_set_up_as_the_next_step(ui):
    ui.keys("ctrl+l")
    ui.click("Set them up…")
    ui.keys("3")
    ui.click("Add it as a step")
    ui.click("Close")
    assert (ui.has("Set up step 2 of your lesson", "region"), faults(ui)) == (True, [])
    ui.keys("5")
    ui.click("Add it as a step")
    assert [step.setup for step in steps_of(ui)] == [preset("rear-end"), preset("glancing")]
    ui.click("Close")
    ui.click("Hide this bar")
    assert not ui.has("Add it as a step")


def test_steps_are_duplicated_moved_and_removed_with_undo_and_redo(ui):
    def titles():
        return "".join(step.title for step in steps_of(ui))

    edit(ui, *(CARTS._replace(title=title) for title in "ABC"))
    seen = [titles()]
    for button in ("Duplicate", "Move the step down", "Move the step down", "Remove"):
        ui.click(button)
        seen.append(titles())
    assert seen == ["ABC", "AABC", "ABAC", "ABCA", "ABC"]
    assert ui.message == "Step 4 was removed. Undo brings it back."
    for earlier in seen[-2::-1]:
        ui.click("Undo")
        assert titles() == earlier
    assert not ui.is_enabled("Undo")
    ui.keys("ctrl+y ctrl+shift+z")
    assert (titles(), ui.value("Steps", "list")) == ("ABAC", "3   A")


def test_the_frame_and_the_locks_reach_the_step(ui, tmp_path):
    edit(ui, CARTS)
    ui.click("Shown and locked")
    for name in ("Center of mass", "Everything", "Mass", "Ball 2, mass", "Ball 1, velocity"):
        ui.click(name)
    assert [ui.value(name) for name in ("Everything", "Mass", "Position")] == [False, False, True]
    (step,) = saved_and_opened(ui, tmp_path).steps
    assert [lock for lock in step.locked if lock.startswith(("mass", "vel"))] == [
        "mass 2",
        "velocity 2",
    ]
    ui.click("Preview this step")
    assert "In the center-of-mass frame, what will the velocity of ball 2" in ui.screen_text()
    for name in ("mass", "velocity x"):
        assert [ui.is_enabled(ui.field(name, ball)) for ball in (1, 2)] == [True, False]


def test_any_ball_of_many_can_have_a_lock_of_its_own(ui):
    edit(ui, Step(track(1, *((1, x - 4) for x in range(9)))))
    ui.click("Shown and locked")
    ui.fill("Another ball", "10")
    assert "no ball 10" in ui.message
    ui.fill("Another ball", "9")
    ui.click("Ball 9, position")
    assert steps_of(ui)[0].locked == ("position 9",)


def test_a_preview_has_a_variant_and_leaves_no_trace(open_lab, tmp_path):
    ui, varying = open_lab(data=tmp_path), CARTS._replace(vary=(Range("mass 1", 3, 9, 1),))
    edit(ui, CARTS, varying)
    lesson = ui.session.draft.lesson
    ui.click("Preview as a student")
    ui.click("Step 2")
    ui.click("Next variant")
    assert (ui.has("Variant 2"), ui.scenario) == (True, variant_of(lesson, 2).steps[1].setup)
    ui.enter("mass", 2, "5")
    ui.fill("Your prediction", "1")
    ui.keys("shift+right")
    assert ("Not quite" in ui.screen_text(), faults(ui)) == (True, [])
    ui.click("Back to the editor")
    session = ui.session
    assert (ui.value("Steps", "list"), session.draft.lesson) == ("2   Carts", lesson)
    assert (list(session.trials.trials), session.keeper.pieces) == ([], [])
    assert not ui.has("Use the present set-up")
    ui.click("Preview this step")
    assert ui.value("Your prediction") == ""


def test_a_built_in_lesson_is_edited_in_the_teachers_language(open_lab):
    ui = open_lab(language="de")
    ui.session.documents.show(built_in("lesson-momentum"))
    ui.keys("ctrl+l")
    german = ui.value("Titel", "field")
    assert german != steps_of(ui)[0].title
    write(ui, "Titel", "Stick")
    assert (ui.value("Titel", "field"), steps_of(ui)[0].title) == ("Stick", "Stick")


@pytest.mark.parametrize(("size", "language"), [((1024, 600), "de"), ((768, 1024), "fr")])
def test_every_form_fits(open_lab, size, language):
    ui = open_lab(size=size, language=language)
    ui.size_as_a_page()
    questions = (
        Question("momentum y", 0, text="2 kg {x} " * 30),
        Question(CHOICE, choices=("W" * 20, "", "a", "a", "b", "c")),
        Question(WORDS, accepted=("W" * 200, "b")),
    )
    ranges = Range("mass 1", 1e-3, 123.456789), Range("position y 2", -0.1, 0.1, 0.001)
    step = Step(preset("glancing"), "Aim", "W" * 300, questions=questions, vary=ranges)
    edit(ui, step)
    for tab, opened in ((0, 0), (0, 1), (0, 2), (1, None), (2, None)):
        ui.session.draft.tab, ui.session.draft.opened = tab, opened
        ui.frame()
        for item in (ui.items("text")[8], ui.items("text")[-1]):
            ui.reveal(item)
            assert faults(ui) == []


def test_after_a_restart_the_empty_editor_offers_the_unsaved_lesson(windows):
    ui = windows.open()
    ui.keys("ctrl+l")
    write(ui, "The lesson’s title", "Week 3")
    ui.click(ADD)
    ui.wait(2, rate=2)
    ui = windows.open()
    ui.keys("ctrl+l")
    ui.click(next(name for name in ui.names() if name.endswith("Lesson Week 3")))
    ui.finish_work()
    assert (ui.value("The lesson’s title"), len(steps_of(ui))) == ("Week 3", 1)


def test_a_prediction_on_a_free_setup_offers_to_lock_it(ui):
    edit(ui, CARTS)
    ui.click("Lock the set-up")
    assert not ui.has("Lock the set-up")
    ui.click("Shown and locked")
    assert {"mass", "velocity", "restitution"} <= {*steps_of(ui)[0].locked}
