"""What a screen reader finds in the page, and what axe-core makes of each screen."""

import pytest

from support.browser import axe_faults, wait_until
from support.page import focused, frames, keys, named

expect = pytest.importorskip("playwright.sync_api").expect


def screens(page):
    """Each is yielded once it is showing."""
    yield "first view"
    keys(page, "5 w Shift+ArrowRight")
    for tab in ("Impact", "Working", "Momenta", "Graphs"):
        named(page, "tab", tab).dispatch_event("click")
        expect(named(page, "tab", tab)).to_have_attribute("aria-selected", "true")
        yield tab
    keys(page, "Escape l")
    for key in ("v", "e", "g", "m", "k", "i", "o", "u", "Shift+L", "F1"):
        keys(page, key)
        yield key
        keys(page, "Escape")
    keys(page, "k")
    page.get_by_role("button", name="Write a lesson").dispatch_event("click")
    page.get_by_role("button", name="Add").first.dispatch_event("click")
    yield "lesson editor"
    for name in ("gas-mixing", "cradle", "lesson-momentum"):
        page.evaluate("(name) => { location.hash = name; }", name)
        frames(page)
        yield name
    for step in "2345":
        keys(page, step)
        yield f"step {step}"


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)])
def test_axe_finds_no_fault_on_any_screen_of_the_lab(open_page, size):
    page, trees = open_page(size=size), set()
    for name in screens(page):
        frames(page)
        assert axe_faults(page, ("moderate", "serious", "critical")) == [], name
        trees.add(page.get_by_role("main").aria_snapshot())
    assert len(trees) == 23


def test_axe_finds_no_fault_on_the_file_page_or_while_presenting(open_page):
    page = open_page("rear-end")
    named(page, "button", "File").click()
    assert axe_faults(page) == []
    keys(page, "Escape")
    named(page, "button", "Present").click()
    keys(page, "Shift+ArrowRight")
    expect(page.get_by_text("Collision 1").first).to_be_attached()
    assert axe_faults(page) == []


def test_axe_would_notice_a_control_without_a_name(open_page):
    page = open_page()
    named(page, "button", "Play").evaluate("(play) => play.removeAttribute('aria-label')")
    assert [fault.partition(":")[0] for fault in axe_faults(page)] == ["aria-command-name"]


def test_controls_tell_their_states_and_values(open_page):
    page = open_page("rear-end")
    expect(named(page, "button", "Rear-end")).to_have_attribute("aria-current", "true")
    expect(named(page, "button", "Play")).not_to_have_attribute("aria-current", "true")
    expect(named(page, "button", "Back")).to_be_disabled()
    expect(named(page, "radio", "1D track")).to_be_checked()
    expect(named(page, "textbox", "Ball 1, position y")).to_be_disabled()
    expect(named(page, "slider", "Ball 1, mass")).to_have_attribute("aria-valuetext", "2 kg")
    assert "4" in named(page, "slider", "Ball 1").get_attribute("aria-valuetext")
    named(page, "button", "View").click()
    named(page, "checkbox", "Trails").check()


def test_a_collision_is_announced_once_in_a_sentence(open_page):
    page = open_page("perfectly-inelastic")
    log = page.get_by_role("log")
    keys(page, "Space")
    expect(log).to_contain_text("1.00 m/s to the right")
    keys(page, "Space")
    frames(page, 30)
    expect(log.locator("p", has_text="Collision 1")).to_have_count(1)


def test_a_screen_readers_click_works_on_what_is_scrolled_out_of_sight(open_page):
    page = open_page(size=(390, 450))
    plane = named(page, "radio", "2D plane")
    assert plane.bounding_box()["y"] > 450
    plane.evaluate("(option) => option.click()")
    expect(plane).to_be_checked()
    wait_until(page, "document.activeElement.getBoundingClientRect().bottom < 450")
    plane.evaluate("(option) => option.click()")
    expect(plane).to_be_checked()


def test_the_focus_stays_on_a_control_through_a_run_and_moves_to_a_new_page(open_page):
    page = open_page("glancing")
    named(page, "button", "Play").focus()
    page.evaluate("window.moves = 0; addEventListener('focusin', () => moves++)")
    keys(page, "Enter")
    expect(page.get_by_text("Collision 1").first).to_be_attached()
    assert (focused(page), page.evaluate("moves")) == ("Pause", 0)
    named(page, "button", "More…").focus()
    keys(page, "Enter")
    expect(named(page, "heading", "More scenarios")).to_be_focused()
