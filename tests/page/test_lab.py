"""The lab in a page: it plays, follows the browser, and rests."""

import numpy as np
import pygame
import pytest

from collision_lab.game.ui import theme
from support.browser import FILE, axe_faults, wait_until
from support.driver import Driver
from support.page import WATCH_DRAWING, frames, keys, middle, named, picture

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_preset_plays_from_disk_and_its_tables_can_be_read(open_page):
    page = open_page("glancing")
    named(page, "button", "Play").click()
    expect(page.get_by_text("Collision 1, at t = 1.26 s").first).to_be_attached()
    named(page, "button", "Pause").click()
    time = named(page, "textbox", "Time")
    time.fill("2")
    time.press("Enter")
    rows = named(page, "table", "Right now").get_by_role("row")
    expect(rows.nth(1).get_by_role("rowheader")).to_have_text("Ball 1")
    expect(rows.nth(1).get_by_role("cell").first).to_contain_text("0.72")
    expect(rows.nth(1).get_by_role("cell").first).to_contain_text("−0.96")
    expect(rows.nth(2).get_by_role("cell").first).to_contain_text("1.28")
    assert page.addresses == [FILE.as_uri()]


def test_an_idle_page_draws_nothing_even_with_a_caret_in_a_field(open_page):
    page = open_page(script=WATCH_DRAWING)
    named(page, "textbox", "Ball 1, mass").click()
    page.wait_for_timeout(1000)
    before = page.evaluate("[drawn, frames_asked]")
    page.wait_for_timeout(1500)
    assert page.evaluate("[drawn, frames_asked]") == before
    assert before[0] > 100


@pytest.mark.parametrize("density", [1, 2])
def test_the_page_draws_what_the_window_draws_at_the_displays_resolution(open_page, density):
    page = open_page("glancing", size=(1280, 720), device_scale_factor=density)
    ui = Driver("glancing", size=(1280 * density, 720 * density))
    ui.size_as_a_page(density)
    keys(page, "Shift+ArrowRight")
    ui.keys("shift+right")
    expect(page.get_by_text("Collision 1, at t = 1.26 s").first).to_be_attached()
    frames(page)
    drawn = picture(page)
    assert drawn.size == ui.scene.canvas.size
    # The two set text a little differently, so they are compared from a distance.
    small = (pygame.transform.smoothscale(s, (64, 36)) for s in (drawn, ui.scene.canvas.surface))
    ours, theirs = (pygame.surfarray.array3d(each).astype(float) for each in small)
    assert np.abs(ours - theirs).mean() < 0.15 * np.abs(theirs - theirs.mean((0, 1))).mean()
    x, y = middle(named(page, "slider", "Ball 2"))
    assert drawn.get_at((int((x + 14) * density), int((y - 9) * density)))[:3] == theme.BALLS[1][0]


def test_what_is_drawn_bit_by_bit_equals_a_fresh_picture(open_page):
    page = open_page("rear-end", size=(1100, 700))
    keys(page, "Space")
    expect(page.get_by_text("Collision 1").first).to_be_attached()
    keys(page, "Space t t t v v Tab Tab Escape")
    page.wait_for_timeout(500)
    patched = pygame.surfarray.array3d(picture(page)).astype(int)
    page.evaluate("dispatchEvent(new Event('resize'))")
    frames(page)
    assert np.abs(patched - pygame.surfarray.array3d(picture(page))).max() < 48


def test_zooming_in_enlarges_everything_and_a_new_size_is_followed(open_page):
    page = open_page(size=(1920, 1080))
    play = named(page, "button", "Play")
    height = play.bounding_box()["height"]
    # Zoom gives a page fewer and larger pixels.
    metrics = {"width": 960, "height": 540, "deviceScaleFactor": 2, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", metrics)
    wait_until(page, "document.querySelector('.outline [role=img]').clientWidth < 960")
    assert picture(page).size == (1920, 1080)
    assert play.bounding_box()["height"] >= height  # in pixels that are twice as large
    play.click()
    expect(named(page, "button", "Pause")).to_be_attached()


def test_the_browsers_language_is_spoken_until_another_is_chosen(open_page):
    page = open_page("rear-end", locale="de-DE")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.get_by_role("textbox", name="Stoßzahl")).to_have_value("0,6")
    keys(page, "o")
    named(page, "radio", "Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")


@pytest.mark.usefixtures("whole_browser")
def test_presenting_fills_the_screen_and_ends_when_the_browser_leaves_it(open_page):
    page = open_page()
    named(page, "button", "Present").click()
    wait_until(page, "document.fullscreenElement !== null")
    expect(named(page, "tab", "Solver")).to_have_count(0)
    page.evaluate("document.exitFullscreen()")
    expect(named(page, "tab", "Solver")).to_be_attached()


def test_presenting_goes_on_in_a_browser_with_no_full_screen(open_page):
    page = open_page(script="delete Element.prototype.requestFullscreen")
    named(page, "button", "Present").click()
    named(page, "button", "Play").click()
    expect(named(page, "button", "Pause")).to_be_attached()
    expect(page.get_by_text("Full screen could not")).to_have_count(0)


def test_the_solver_answers_as_it_is_typed_in(open_page):
    page = open_page()
    named(page, "tab", "Solver").click()
    expect(page.get_by_text("3.8 m/s").first).to_be_attached()
    page.get_by_role("textbox", name="Coefficient of restitution").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("4.333").first).to_be_attached()


def test_the_solver_tells_a_screen_reader_what_was_found_unless_it_is_hidden(open_page):
    page = open_page()
    named(page, "tab", "Solver").click()
    after = named(page, "textbox", "Ball 2, velocity after")
    expect(after).to_have_attribute("aria-description", "Found: 3.8 m/s")
    named(page, "checkbox", "Hide the answers").click()
    expect(after).to_have_attribute("aria-description", "m/s")
    assert "3.8" not in page.get_by_role("main").aria_snapshot()
    named(page, "textbox", "Your answer: Ball 2, velocity after").fill("-3.8")
    page.keyboard.press("Enter")
    expect(page.get_by_text("sign").first).to_be_attached()
    assert axe_faults(page, ("moderate", "serious", "critical")) == []
    named(page, "button", "Show the solution").click()
    after.click()
    page.keyboard.type("3")
    expect(after).to_have_attribute("aria-invalid", "true")
    named(page, "button", "Cars lock").click()
    named(page, "button", "Show the solution").click()
    expect(page.get_by_text("7.67").first).to_be_attached()
    assert axe_faults(page, ("moderate", "serious", "critical")) == []


def test_a_collision_is_heard_unless_the_lab_is_muted(open_page):
    watch = """
        window.heard = [];
        AudioBufferSourceNode.prototype.start = function () {
            heard.push(Math.max(...this.buffer.getChannelData(0)));
        };
    """
    page = open_page("glancing", script=watch)
    named(page, "button", "Play").click()
    assert 0.1 < wait_until(page, "heard[0]") < 1
    keys(page, "r q")
    page.evaluate("heard.length = 0")
    keys(page, "Space")
    expect(page.get_by_text("Collision 1").first).to_be_attached()
    assert page.evaluate("heard") == []


def test_a_failure_gets_a_plain_message_and_no_traceback(open_page):
    page = open_page()
    page.evaluate("() => { CanvasRenderingContext2D.prototype.fill = () => { throw Error('x'); } }")
    keys(page, "Space")
    expect(page.get_by_role("alert")).to_have_text(
        "Collision Lab failed unexpectedly. Reload the page to go on."
    )
    assert len(page.errors) == 1
    page.errors.clear()
