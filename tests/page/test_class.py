"""The whole way, in the page alone: a lesson is written, handed out, handed in and marked."""

import csv
import re

from support.browser import wait_for_lab
from support.in_page import clipboard, downloaded, enter, expect, expect_words, field, press
from support.page import named

TITLE = "Carts on Tuesday"


def write_lesson(page):
    """A cart whose mass varies meets one of 2 kg at rest, and they leave together."""
    for name, text in (
        *(("Ball 1, mass", "4"), ("Ball 1, velocity x", "3")),
        *(("Ball 2, mass", "2"), ("Ball 2, velocity x", "0"), ("restitution", "0")),
    ):
        enter(page, text, name)
    for name in ("File", "Write a lesson…", "+ Add the present set-up as a step"):
        press(page, name)
    enter(page, TITLE, "The lesson’s title")
    named(page, "tab", "Variants").click()
    named(page, "checkbox", "Ball 1, mass").click()
    expect_words(page, "✓ Variants 1 to 30")
    named(page, "tab", "Step 1").click()
    field(page, "Instruction").fill("A cart of {mass 1} comes in.\nThe carts stay together.")
    press(page, "+ Prediction")
    press(page, "+ Written answer")
    named(page, "textbox", "Question 2").fill("Where did the energy go?")
    press(page, "Share")


def link_to_variant(page, variant):
    enter(page, str(variant), "Variant")
    press(page, "Copy the link")
    return clipboard(page)


def mass_of_cart(page):
    step = named(page, "region", "Step 1 of 1")
    expect(step).to_contain_text("The carts stay together.")
    return float(re.search(r"A cart of ([\d.]+)\skg", step.text_content())[1])


def predict(page, velocity, verdict):
    field(page, "Your prediction").fill(f"{velocity:.3f}")
    press(page, "Predict and play")
    expect_words(page, verdict)


def finish(page, name, words):
    press(page, "Next question")
    field(page, "Your answer").fill(words)
    press(page, "Keep my answer")
    press(page, "Finish")
    enter(page, name, "Your name")


def test_a_lesson_is_written_taken_by_three_students_and_marked(open_page, open_tab, tmp_path):
    teacher = open_page(served=True)
    write_lesson(teacher)
    named(teacher, "radio", "The same for all").click()
    students = []
    for variant in (1, 2, 3):
        students.append(page := open_tab())
        page.goto(link_to_variant(teacher, variant))
    masses = [mass_of_cart(wait_for_lab(page)) for page in students]
    assert len(set(masses)) == 3
    answers = [3 * mass / (mass + 2) for mass in masses]
    first, second, third = students

    predict(first, answers[0], "You were right")
    finish(first, "Student 1", "Into heat")
    name, content = downloaded(first, "Save the file")
    (tmp_path / name).write_bytes(content)

    predict(second, -answers[1], "The size is right, but check the sign.")
    press(second, "Try with new numbers")
    mass = mass_of_cart(second)
    predict(second, 3 * mass / (mass + 2), "You were right")
    finish(second, "=Student 2", "Into sound")
    press(second, "Copy the code")

    # The first student's answer is wrong for these numbers.
    predict(third, answers[0], "Not quite")
    finish(third, "<b>Student 3", "It is gone")
    name, content = downloaded(third, "Save the file")
    (tmp_path / name).write_bytes(content)

    code = clipboard(second)
    for name in ("Close", "File", "Mark a class…"):
        press(teacher, name)
    with teacher.expect_file_chooser() as chooser:
        press(teacher, "Add files…")
    chooser.value.set_files([*tmp_path.iterdir()])
    enter(teacher, code, "Paste codes")
    expect(named(teacher, "tab", "Students (3)")).to_be_attached()
    named(teacher, "tab", "Written answers").click()
    for words in ("Into heat", "Into sound", "It is gone"):
        expect_words(teacher, words)
    name, content = downloaded(teacher, "Export the gradebook…")
    rows = [*csv.reader(content.decode("utf-8-sig").splitlines())]
    assert name == f"{TITLE} gradebook.csv"
    assert sorted(row[:4] for row in rows[1:]) == [
        ["'=Student 2", "1", "0", "1"],
        ["<b>Student 3", "1", "0", "0"],
        ["Student 1", "1", "1", "1"],
    ]
