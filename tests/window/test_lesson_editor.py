"""Writing a lesson in the editor, and the ways in and out of it."""

import pytest

from collision_lab.game.files.document import Document, open_document, preset
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.question import Question
from support.look import SIZES, faults
from support.scenes import track

ADD = "+ Add the present set-up as a step"
CARTS = Step(track(1, (2, -3, 3), (1, 3)), "Carts", questions=(Question("velocity x", 1),))


def take(ui, *steps):
    ui.session.documents.show(Document(steps[0].setup, None, Lesson("Test", steps), 0))
    ui.frame()


@pytest.mark.parametrize("size", SIZES[::2])
def test_a_teacher_writes_one_and_a_student_opens_it(open_lab, tmp_path, size):
    ui = open_lab("rear-end", size)
    add = "+ Add the present set-up as a step"
    ui.keys("ctrl+l")
    ui.fill("The lesson’s title", "Ma leçon")
    ui.click(add)
    ui.fill("Instruction", "Regardez bien - puis prédisez.")
    ui.choose("Question", 7)
    assert ui.value("Question", "list") == "Kinetic energy"
    for label in ("Mass", "Working", "Total", "Smaller or larger"):
        ui.click(label)
    assert faults(ui) == []
    ui.keys("esc 5 ctrl+l")
    ui.click(add)
    ui.click(add)
    ui.click("Remove")
    ui.click("Remove")
    ui.keys("ctrl+z")
    ui.click("Up")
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
    ui.fill("Instruction", "Mended")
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
    ui.click("+ Add the present set-up as a step")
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


def test_a_set_up_that_is_loaded_from_the_editor_stays_free(ui):
    take(ui, Step(preset("rear-end"), locked=("mass",)))
    ui.keys("ctrl+l")
    ui.click("Show it in the lab")
    ui.enter("mass", 1, "7")
    ui.keys("f1 f1 ctrl+l")
    ui.click("Use the present set-up")
    assert ui.has("7 and 1 kg, 1D, e = 0.6")
    ui.click("Undo in the lesson")
    ui.keys("esc")
    assert (ui.has("Leave the lesson"), ui.ball(1).mass) == (False, 7)


def test_the_frame_the_locks_and_the_wording_reach_the_step(ui):
    ui.keys("ctrl+l")
    ui.click(ADD)
    ui.click("Center of mass")
    ui.click("Everything")
    ui.click("Mass")
    assert [ui.value(name) for name in ("Everything", "Mass", "Velocity")] == [False, False, True]
    ui.choose("Question", 1)
    ui.click("Ball 2")
    assert "In the center-of-mass frame, what will the velocity of ball 2" in ui.screen_text()
    ui.fill("Your own wording, if you like", "How fast?")
    ui.click("Try it")
    assert (ui.has("How fast?"), ui.is_enabled(ui.field("velocity x"))) == (True, False)
