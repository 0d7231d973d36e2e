"""Lessons in the page, from their first step to their last: by keyboard alone, and by a finger."""

import re

import pytest

from collision_lab.game.files.document import LESSONS, built_in
from collision_lab.game.files.hand_in import hand_in_from_text
from collision_lab.game.readings import questions
from collision_lab.game.readings.lessons.answers import outcome_of
from support.browser import axe_faults, wait_for_lab
from support.page import QUICK_CLOCK, keys, named

expect = pytest.importorskip("playwright.sync_api").expect

VERDICT = re.compile("You were right|Not quite|Your teacher will read this")
# Tab must not leave the page, so it goes back to what comes earlier.
_KEY_TOWARD = """(wanted) => {
    const here = document.activeElement, group = (each) => each.closest("[role=toolbar]");
    if (here === wanted) return null;
    if (group(here) && group(here) === group(wanted)) return "ArrowRight";
    const isEarlier = here.compareDocumentPosition(wanted) === Node.DOCUMENT_POSITION_PRECEDING;
    return isEarlier && here.tabIndex === 0 ? "Shift+Tab" : "Tab";
}"""


def reach(page, control):
    """By Tab, and within a group by an arrow key. Returns how many presses that took."""
    for presses in range(60):
        if not (key := control.evaluate(_KEY_TOWARD)):
            return presses
        page.keyboard.press(key)
    raise AssertionError("The keyboard never reached it")


def press(page, name):
    presses = reach(page, named(page, "button", name))
    page.keyboard.press("Enter")
    return presses


def heard(page):
    return page.locator("[aria-live]")


def answer_by_keyboard(page, question, step):
    if choices := question.choice_keys:
        press(page, str(questions.answer_words(question, choices[-1], step.setup)))
        return
    reach(
        page, named(page, "textbox", "Your prediction" if question.is_prediction else "Your answer")
    )
    keys(page, "1 Enter" if question.is_marked else "1 Tab Enter")


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_lesson_is_finished_by_keyboard_alone(open_page, name):
    page, lesson = open_page(size=(1366, 657), script=QUICK_CLOCK), built_in(name).lesson
    reach(page, named(page, "tab", "Lab"))
    keys(page, "ArrowRight")
    press(page, lesson.title)
    for number, step in enumerate(lesson.steps, 1):
        place = named(page, "region", f"Step {number} of {len(lesson.steps)}")
        instruction = str(questions.with_values(step.instruction, step.setup))
        expect(place).to_contain_text(instruction)
        expect(heard(page)).to_contain_text(instruction)
        for question in step.questions:
            answer_by_keyboard(page, question, step)
        if step.questions:
            expect(heard(page)).to_contain_text(VERDICT)
        else:
            press(page, "Play")
            expect(named(page, "button", "Pause")).to_be_attached()
        if number < len(lesson.steps):
            presses = press(page, f"On to step {number + 1}" if step.questions else "Next step")
            assert presses <= 2 or not step.questions  # past “Try again”
    press(page, "Finish")
    expect(named(page, "textbox", "Your name")).to_be_attached()
    press(page, "Back to the lesson")
    press(page, "Leave the lesson")
    expect(named(page, "toolbar", "Presets")).to_be_attached()


def write_and_share(ui, address):
    """Three steps: a number to predict, a choice, and a glancing hit with no question."""
    for preset, title, ask in (("3", "Catch up", 1), ("4", "Stick", 2), ("5", "Glance", 0)):
        ui.keys(f"{preset} ctrl+l")
        ui.fill("The lesson’s title", "Carts & <b>pucks</b>")
        ui.click("+ Add the present set-up as a step")
        ui.fill("Title", title)
        ui.click("Instruction", "field")
        ui.type(f"Watch them {title.lower()}.")
        for label in ((), ("+ Prediction",), ("+ Prediction", "Kinetic energy", "Total"))[ask]:
            ui.click(label)
        if ask == 2:
            ui.click("How it changes")
        ui.click("Close")
    copied = []
    ui.host.copy = lambda text: copied.append(text) or True
    ui.keys("u")
    ui.fill(ui.items("field")[0], address)
    return copied[-1], ui.session.lessons.lesson


@pytest.mark.parametrize(("size", "touch"), [((390, 844), True), ((1366, 768), False)])
def test_a_lesson_from_the_desktop_is_sent_as_a_link_and_done_to_its_end(
    open_lab, open_tab, site, size, touch
):
    link, lesson = write_and_share(open_lab(), site.address)
    page = open_tab(size=size, touch=touch)
    page.goto(link)
    wait_for_lab(page)

    def use(role, name):
        """With no scrolling, since each thing must be in sight when it is needed."""
        control = named(page, role, name)
        expect(control).to_be_in_viewport(ratio=0.99)
        control.tap() if touch else control.click()

    expect(named(page, "region", "Step 1 of 3")).to_contain_text("Carts & <b>pucks</b>")
    first = lesson.steps[0]
    use("textbox", "Your prediction")
    page.keyboard.insert_text(str(outcome_of(first.questions[0], first).answer))
    use("button", "Predict and play")
    expect(heard(page)).to_contain_text("Collision 1: ball 1 hit ball 2")
    expect(page.get_by_text("✓ You were right.")).to_be_in_viewport()
    assert axe_faults(page) == []
    use("button", "On to step 2")
    use("button", "More")
    expect(page.get_by_text("✗ Not quite.")).to_be_in_viewport()
    expect(named(page, "region", "The outcome")).to_contain_text("Less")
    use("button", "On to step 3")
    expect(named(page, "region", "Step 3 of 3")).to_contain_text("Watch them glance.")
    use("button", "Play")
    expect(named(page, "table", "Before and after the collision")).to_contain_text("−0.96")
    page.reload()
    wait_for_lab(page)
    use("button", "Finish")
    expect(page.get_by_text("1 of 2 right, 1 at the first try.")).to_be_in_viewport()
    use("textbox", "Your name")
    page.keyboard.insert_text("Student 7")
    with page.expect_download() as download:
        use("button", "Save the file")
    hand_in = hand_in_from_text(download.value.path().read_text("utf-8"))
    assert (hand_in.student, len(hand_in.answers), len(hand_in.trials)) == ("Student 7", 2, 2)
    assert axe_faults(page) == []
    if touch:
        use("button", "Menu")
    use("button", "File")
    use("button", "Trial log…")
    expect(page.get_by_role("textbox", name="Note on trial")).to_have_count(2)
