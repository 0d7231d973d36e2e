"""Using the page as people do: by roles, names, keys and fingers."""

import base64
import io

import pygame

# Counts what is drawn, and the frames that are asked for.
WATCH_DRAWING = """
    window.drawn = window.frames_asked = 0;
    const { beginPath } = CanvasRenderingContext2D.prototype, ask = requestAnimationFrame;
    CanvasRenderingContext2D.prototype.beginPath = function () { drawn++; beginPath.call(this); };
    window.requestAnimationFrame = (frame) => (frames_asked++, ask(frame));
"""

# A frame then moves a run on by the 50 ms that it may, so a test has fewer to wait for.
QUICK_CLOCK = "{ const t = performance.now.bind(performance); performance.now = () => 3 * t(); }"


def named(page, role, name):
    return page.get_by_role(role, name=name, exact=True)


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def focused(page):
    """The name of what has the focus."""
    return page.evaluate("document.activeElement.getAttribute('aria-label')")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def frames(page, count=3):
    for _ in range(count):
        page.evaluate("new Promise(requestAnimationFrame)")


def picture(page):
    """The canvas, as a pygame surface."""
    address = page.evaluate("document.querySelector('#lab canvas').toDataURL()")
    return pygame.image.load(io.BytesIO(base64.b64decode(address.partition(",")[2])))


class Fingers:
    """Touches as a screen sends them, which the browser may take for scrolling."""

    def __init__(self, page):
        self._page, self._session = page, page.context.new_cdp_session(page)

    def send(self, kind, *spots):
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(spots)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def drag(self, start, dx, dy):
        x, y = start
        self.send("touchStart", start)
        for step in (*range(1, 9), 8, 8, 8):
            self.send("touchMove", (x + dx * step / 8, y + dy * step / 8))
            frames(self._page, 2)
        self._page.wait_for_timeout(300)  # at rest, so that it is no flick
        self.send("touchEnd")
