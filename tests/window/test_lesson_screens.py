"""The gallery, the ways out of the editor, and the layout of the lessons and the solver."""

import pytest

from collision_lab.game.files.document import LESSONS, Document, built_in, preset
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.question import Question
from support.look import faults, lowest_contrast

ADD = "+ Add the present set-up as a step"


def take(ui, title, *steps):
    ui.session.documents.show(Document(steps[0].setup, None, Lesson(title, steps), 0))
    ui.frame()


def test_each_tile_of_the_gallery_starts_its_lesson(ui):
    for name in LESSONS:
        lesson = built_in(name).lesson
        ui.click("Lessons")
        assert ui.names("text").count("5 steps") == 10
        ui.click(lesson.title)
        assert ui.has(
            f"Step 1 of {len(lesson.steps)}  ·  {lesson.steps[0].title}  ·  {lesson.title}"
        )
        assert ui.scenario == lesson.steps[0].setup


def test_a_note_leaves_no_blank_card_and_goes_once_it_is_out_of_date(ui):
    ui.enter("mass", 1, "2")
    hint = ui.scene.layout().find("hint").node.text
    ui.enter("mass", 1, "heavy")
    assert (ui.message != hint, ui.has(hint)) == (True, True)
    ui.keys("esc k enter enter")
    ui.click("Solver")
    assert ui.message == "The solver is hidden until you have made your prediction."
    ui.fill("Your prediction", "5")
    assert "hidden" not in ui.message


def test_the_keyboard_chooses_a_lesson(ui):
    ui.keys("k enter right enter")
    assert "Elastic and inelastic" in ui.screen_text()
    assert ui.value("Step 1") is True


def test_a_lesson_goes_on_where_it_was_after_a_look_at_the_gallery(ui):
    ui.keys("k")
    assert not ui.has("The open lesson")
    ui.click("Is momentum conserved?")
    ui.click("Step 4")
    ui.enter("mass", 1, "7")
    ui.click("Lessons")
    assert (ui.has("Step 4 of 5"), ui.value("Is momentum conserved?")) == (True, True)
    ui.click("Continue")
    assert (ui.value("Step 4"), ui.ball(1).mass) == (True, 7)


def test_the_longest_instruction_leaves_room_for_the_balls(ui):
    take(ui, "title " * 300, Step(preset("rear-end"), "step " * 400, "word " * 400))
    assert ui.find("Step 1 of 1", "region").box.height < 720 / 6
    assert ui.has("word " * 400)
    assert faults(ui) == []


def faults_all_the_way_down(ui):
    ui.frame()
    found, scrolls, area = [], ui.scene.controls.scrolls, ("page", ui.session.ui.page)
    scrolls[area], last = 0, None
    while last != scrolls[area]:
        last = scrolls[area]
        found += faults(ui)
        scrolls[area] += 0.8 * ui.scene.layout().window.height
        ui.frame()
        if not ui.scene.layout().find(area):
            break
    return found


def visit_the_screens(ui):
    """It stops on each one."""
    asking = Step(
        preset("glancing"), "Aim", "Look.", questions=(Question("momentum x", 0, "sign"),)
    )
    ui.keys("ctrl+l")
    yield
    ui.session.documents.show(built_in("lesson-center-of-mass"))
    ui.keys("k")
    yield
    ui.keys("esc")
    yield
    ui.keys("pagedown enter")
    ui.type("-1.234e-300")
    yield
    ui.keys("enter shift+right")
    yield
    take(ui, "Test", *[asking] * 20)
    ui.keys("ctrl+l")
    yield
    ui.keys("i")
    yield
    ui.session.worksheet.type_text("v1.x", "1.23456789e100")
    yield
    ui.session.worksheet.pose(ui.session.worksheet.typed.on_the_plane())
    ui.session.worksheet.type_text("impact_angle_deg", "17.123")
    yield


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1920, 1080), (720, 1280), (600, 1024)])
@pytest.mark.parametrize(("language", "text_size"), [("en", "normal"), ("de", "largest")])
def test_no_text_is_clipped_or_overlaps(open_lab, size, language, text_size):
    ui = open_lab(size=size)
    ui.prefer(language=language, text_size=text_size)
    for screen, _ in enumerate(visit_the_screens(ui)):
        assert (screen, faults_all_the_way_down(ui)) == (screen, [])


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
def test_all_text_has_enough_contrast(ui, theme):
    ui.prefer(theme=theme)
    for _ in visit_the_screens(ui):
        ratio, text = lowest_contrast(ui)
        assert ratio >= 4.5, text
