"""The lesson editor's text boxes, which the browser edits itself."""

import pytest

from support.browser import axe_faults
from support.page import focused, frames, keys, named

expect = pytest.importorskip("playwright.sync_api").expect


def test_an_instruction_of_several_lines_names_a_value_that_varies(open_page):
    page = open_page(size=(1024, 600))

    def click(role, name):
        named(page, role, name).click()

    click("button", "File")
    click("button", "Write a lesson…")
    click("button", "+ Add the present set-up as a step")
    click("tab", "Variants")
    click("checkbox", "Ball 1, mass")
    expect(page.get_by_text("✓ Variants 1 to 30")).to_be_attached()
    click("tab", "Step 1")
    box = named(page, "textbox", "Instruction")
    box.click()
    low = box.bounding_box()["height"]
    page.keyboard.type("🚗 cart\nhits\nanother")
    keys(page, "ArrowUp ArrowUp Home ArrowRight")
    frames(page)
    click("button", "Insert {mass 1} in: Instruction")
    page.keyboard.type(" red")
    expect(box).to_have_value("🚗 {mass 1} red cart\nhits\nanother")
    assert (focused(page), box.bounding_box()["height"] > low) == ("Instruction", True)
    keys(page, "Control+z")
    expect(box).to_have_value("🚗 {mass 1} cart\nhits\nanother")
    click("button", "+ Multiple choice")
    page.keyboard.type("Why?")
    expect(named(page, "textbox", "Question 1")).to_have_value("Why?")
    assert axe_faults(page) == []
    click("button", "Preview this step")
    expect(named(page, "region", "Step 1 of 1")).to_contain_text("kg cart")
    click("button", "Back to the editor")
    expect(box).to_be_attached()
