"""The exhibit in a page, which #kiosk opens."""

import pytest

from collision_lab.game.files.link import packed
from support.browser import axe_faults, wait_for_lab
from support.page import WATCH_DRAWING, Fingers, frames, keys, middle, named

expect = pytest.importorskip("playwright.sync_api").expect

TRUCK = """
title = "Truck <b>meets</b> bike"
mode = "1d"
ball = [{mass = 100, position = -3, velocity = 2}, {mass = 1, position = 2, velocity = 0}]
"""


def test_a_touch_wakes_it_and_a_resting_finger_does_not_block_another(open_page):
    page = open_page("kiosk", touch=True)
    expect(named(page, "button", "Touch the screen to play")).to_be_attached()
    assert axe_faults(page) == []
    page.touchscreen.tap(600, 400)
    named(page, "button", "Head to head").tap()
    fingers, go = Fingers(page), middle(named(page, "button", "Go"))
    fingers.send("touchStart", (300, 200))
    fingers.send("touchStart", (300, 200), go)
    fingers.send("touchEnd")
    expect(page.get_by_role("log")).to_contain_text("m/s")
    assert axe_faults(page) == []
    for name in ("Numbers", "Close", "English"):
        named(page, "button", name).first.tap()
        assert axe_faults(page) == [], name
    expect(page.get_by_role("dialog")).to_be_attached()
    expect(named(page, "button", "Numbers")).to_have_count(0)
    keys(page, "Control+Shift+Q")
    expect(named(page, "tab", "Solver")).to_be_attached()


def test_its_address_configures_it_and_a_screen_readers_click_wakes_it(open_page):
    page = open_page(f"kiosk?title=Hall%20%26%20A&languages=de&scenarios=cradle,{packed(TRUCK)}")
    page.get_by_role("heading").first.evaluate("(heading) => heading.click()")
    expect(page.get_by_text("Hall & A")).to_be_attached()
    expect(named(page, "button", "Truck <b>meets</b> bike")).to_be_attached()
    expect(page.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("idle_time=2", "idle_time: give 30 to 3600"),
        ("titel=A", "The nearest known key is “title”"),
        (f"scenarios={packed(TRUCK)[:40]}", "cut off"),
    ],
)
def test_a_wrong_address_opens_the_lab_and_names_the_cause(open_page, query, cause):
    page = open_page(f"kiosk?{query}")
    expect(page.get_by_role("main").get_by_text("The exhibit cannot start")).to_contain_text(cause)


def test_with_reduced_motion_it_holds_still_while_it_attracts(open_page):
    drawn = {}
    for motion in ("reduce", "no-preference"):
        page = open_page("kiosk", script=WATCH_DRAWING, reduced_motion=motion)
        page.wait_for_timeout(1500)
        page.evaluate("drawn = 0")
        frames(page, 20)
        drawn[motion] = page.evaluate("drawn")
        page.close()
    assert drawn["reduce"] == 0 < drawn["no-preference"]


def test_it_starts_again_after_a_failure(open_page):
    page = open_page("kiosk")
    with page.expect_event("load"):
        page.evaluate("() => { CanvasRenderingContext2D.prototype.fill = null; }")
    expect(named(wait_for_lab(page), "button", "Touch the screen to play")).to_be_attached()
    assert len(page.errors) == 1
    page.errors.clear()
