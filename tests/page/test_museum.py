"""A museum's own keys, in the page's address."""

from base64 import b64encode
from datetime import datetime

import pytest

from support.browser import axe_faults, wait_for_lab
from support.installed import PROJECT
from support.page import keys, named

expect = pytest.importorskip("playwright.sync_api").expect

LOGO = b64encode((PROJECT / "tests/samples/museum/logo.png").read_bytes()).decode()
PIXELS_OF = """([red, green, blue]) => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isIt = (at) => data[at] === red && data[at + 1] === green && data[at + 2] === blue;
    return data.filter((_, at) => at % 4 === 0 && isIt(at)).length / (data.length / 4);
}"""


def shows(page, color, share):
    for _ in range(100):
        if page.evaluate(PIXELS_OF, color) >= share:
            return True
        page.wait_for_timeout(100)
    return False


def test_its_logo_accent_and_hours_and_counts_that_outlast_a_reload(open_page):
    hour = datetime.now().hour
    hours = f"{(hour - 1) % 24:02}:00-{(hour + 2) % 24:02}:00"
    query = f"accent=c8102e&pin=2468&open_hours={hours}&logo=data:image/png;base64,{LOGO}"
    page = open_page(f"kiosk?{query}")
    assert shows(page, [10, 200, 90], 1e-3)
    keys(page, "x")
    assert shows(page, [0xC8, 0x10, 0x2E], 1e-3)

    page.evaluate("location.hash = location.hash.replace(/(..:00)-(..:00)/, '$2-$1')")
    page.wait_for_event("load")
    assert shows(wait_for_lab(page), [0, 0, 0], 1)
    keys(page, "Control+Shift+Q 2 4 6 8 Enter")
    expect(named(page, "button", "Open for one visit")).to_be_attached()
    expect(page.get_by_role("dialog")).to_contain_text("In all1")
    assert axe_faults(page) == []
