"""Mouse, fingers and keys in the page."""

import pygame
import pytest

from support.browser import wait_for_lab, wait_until
from support.page import Fingers, focused, frames, keys, middle, named, picture

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"size": (390, 844), "touch": True, "device_scale_factor": 2}
SCROLLED = "Math.max(...[...document.querySelectorAll('.scrolls')].map((area) => area.scrollTop))"
WATCH_KEYS = """
    window.taken = [];
    addEventListener("keydown", (event) => event.defaultPrevented && taken.push(event.key));
"""


def field(page, name):
    return named(page, "textbox", name)


def test_a_mouse_drags_a_ball_and_its_ring_and_space_then_plays(open_page):
    page = open_page("glancing")
    x, y = middle(named(page, "slider", "Ball 1"))
    meter = (middle(named(page, "slider", "Ball 2"))[0] - x) / 3
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - meter, y - meter, steps=4)
    page.mouse.up()
    assert float(field(page, "Ball 1, position x").input_value()) == pytest.approx(-4, abs=0.02)
    assert float(field(page, "Ball 1, position y").input_value()) == pytest.approx(1, abs=0.02)
    page.mouse.move(*(ring := middle(named(page, "slider", "Aim ball 1"))))
    page.mouse.down()
    page.mouse.move(ring[0], ring[1] + 60, steps=4)
    page.mouse.up()
    assert float(field(page, "Ball 1, velocity y").input_value()) < -1
    named(page, "radio", "Slow").click()
    named(page, "button", "Step").click()
    expect(field(page, "Time")).to_have_value("0.02")
    keys(page, "Space")
    expect(named(page, "button", "Pause")).to_be_attached()


def test_a_field_is_typed_in_as_on_the_desktop(open_page):
    page = open_page()
    mass = field(page, "Ball 1, mass")
    mass.click()
    keys(page, "2 5 ArrowLeft . Enter")
    expect(named(page, "slider", "Ball 1, mass")).to_have_attribute("aria-valuenow", "2.5")
    keys(page, "4 Enter")  # it is selected again, and a digit is no preset's key
    expect(mass).to_have_value("4")
    keys(page, "9 9 Escape")
    expect(mass).to_have_value("4")
    mass.click()
    keys(page, "r Enter")
    expect(mass).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("log")).to_contain_text("Ball 1, mass: “r” is not a number.")
    expect(named(page, "button", "Play")).to_be_disabled()
    keys(page, "3 ArrowUp Enter Space")
    expect(named(page, "button", "Pause")).to_be_attached()
    assert float(mass.input_value()) > 3


def test_what_is_typed_can_be_seen(open_page):
    page = open_page()
    mass = field(page, "Ball 1, mass")
    mass.click()
    keys(page, "Backspace")
    empty = mass.screenshot()
    keys(page, "8 8 8")
    assert mass.screenshot() != empty


def test_an_input_method_and_a_paste_reach_the_field(open_page):
    page = open_page()
    field(page, "Ball 1, mass").click()
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": "１", "selectionStart": 1, "selectionEnd": 1})
    session.send("Input.insertText", {"text": "１２"})
    keys(page, "Enter")
    expect(named(page, "slider", "Ball 1, mass")).to_have_attribute("aria-valuenow", "12")
    field(page, "Ball 1, position x").click()
    keys(page, "Control+c")
    field(page, "Ball 2, velocity x").click()
    keys(page, "Control+v Tab")
    expect(field(page, "Ball 2, velocity x")).to_have_value("-3")


def test_the_browsers_own_shortcuts_are_left_to_it(open_page):
    page = open_page(script=WATCH_KEYS)
    keys(
        page, "F5 F11 F12 F6 Control+l Control+e Control+r Control+f Control+1 Control+= Control+p"
    )
    keys(page, "Alt+ArrowLeft Alt+d Control+Shift+C Control+Shift+O Meta+l")
    assert page.evaluate("taken") == []
    keys(page, "3 Control+z")
    assert page.evaluate("taken") == ["3", "z"]


def test_tab_goes_through_the_lab_and_out_of_it_both_ways(open_tab, site, serve):
    course = f"""<link rel="icon" href="data:,"><a href="#">Before</a>
        <iframe src="{site.address}" width="700" height="500"></iframe><a href="#">After</a>"""
    page = open_tab()
    page.goto(serve({"/index.html": course.encode()}).origin)
    lab = wait_for_lab(page.frames[1])
    assert not lab.evaluate("document.hasFocus()")
    page.get_by_text("Before").focus()

    def names_until(link, key):
        names = []
        while page.keyboard.press(key) or page.evaluate("document.activeElement.text") != link:
            frames(page)
            names.append(focused(lab))
            assert len(names) < 80
        return names

    forward, back = names_until("After", "Tab"), names_until("Before", "Shift+Tab")
    assert {"Lab", "Play", "Ball 1", "Aim ball 2", "Ball 2, mass"} <= {*forward}
    assert back == forward[-2::-1]  # the last one scrolls the page, and holds all the rest


def test_space_presses_a_focused_button_and_arrows_place_and_aim_a_ball(open_page):
    page = open_page("glancing")
    named(page, "button", "Step").focus()
    keys(page, "Space Space")
    expect(field(page, "Time")).to_have_value("0.04")
    named(page, "slider", "Ball 2").focus()
    keys(page, "ArrowRight ArrowRight Shift+ArrowDown Tab ArrowUp")
    assert focused(page) == "Aim ball 2"
    expect(field(page, "Ball 2, position x")).to_have_value("0.2")
    expect(field(page, "Ball 2, position y")).to_have_value("0.35")
    expect(field(page, "Ball 2, velocity y")).to_have_value("0.1")


def test_a_finger_drags_a_ball_up_and_the_page_holds_still(open_page):
    page = open_page("glancing", **PHONE)
    Fingers(page).drag(middle(named(page, "slider", "Ball 1")), 0, -50)
    assert page.evaluate(SCROLLED) == 0
    named(page, "button", "Extras…").tap()
    assert float(field(page, "Ball 1, position y").input_value()) > 1


@pytest.mark.parametrize(("role", "name"), [("button", "Reset"), ("slider", "Ball 1, mass")])
def test_a_finger_scrolls_from_a_control_and_leaves_it_as_it_was(open_page, role, name):
    page = open_page("glancing", **PHONE | {"size": (390, 700)})
    keys(page, "Shift+ArrowRight")
    expect(field(page, "Time")).to_have_value("1.26")
    box, before = named(page, role, name).bounding_box(), pygame.image.tobytes(picture(page), "RGB")
    Fingers(page).drag((box["x"] + box["width"] - 4, box["y"] + box["height"] / 2), 0, -150)
    assert wait_until(page, SCROLLED) > 100
    frames(page)
    assert pygame.image.tobytes(picture(page), "RGB") != before
    expect(field(page, "Ball 1, mass")).to_have_value("1")
    expect(field(page, "Time")).to_have_value("1.26")


def test_a_tap_just_beside_a_ring_takes_it_and_one_in_a_field_begins_typing(open_page):
    page = open_page("glancing", **PHONE)
    x, y = middle(named(page, "slider", "Aim ball 1"))
    Fingers(page).drag((x + 20, y), 40, 0)
    assert float(field(page, "Ball 1, velocity x").input_value()) > 2.2
    field(page, "Ball 2, mass").tap()
    assert focused(page) == "Ball 2, mass"
    page.keyboard.insert_text("7")
    page.evaluate("document.activeElement.blur()")  # as putting the keyboard away does
    expect(named(page, "slider", "Ball 2, mass")).to_have_attribute("aria-valuenow", "7")


def test_the_wheel_scrolls_a_page_and_zooms_a_graph(open_page):
    page = open_page("rear-end", size=(1100, 600))
    named(page, "tab", "Graphs").click()
    graph = page.get_by_role("img", name="Graph").first
    before = graph.screenshot()
    graph.hover()
    page.mouse.wheel(0, 120)
    page.mouse.move(0, 0)
    frames(page)
    assert graph.screenshot() != before
    named(page, "tab", "Solver").click()
    page.mouse.move(900, 450)
    page.mouse.wheel(0, 120)
    assert wait_until(page, SCROLLED) > 20


def test_a_tap_that_removes_its_button_does_not_land_on_what_takes_its_place(open_page):
    page = open_page("lesson-equal-forces", **PHONE)
    page.evaluate("window.presses = 0; addEventListener('mousedown', () => presses++, true)")
    page.get_by_role("textbox", name="Your prediction").fill("7")
    named(page, "button", "Predict and play").tap()
    expect(named(page, "button", "Pause")).to_be_attached()
    assert page.evaluate("presses") == 0
