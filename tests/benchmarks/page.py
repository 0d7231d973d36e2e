"""The page that `python3 .ci/web/build.py` built, opened from disk in Chromium."""

import math
import time
from contextlib import contextmanager
from itertools import pairwise
from statistics import median

from benchmarks.measuring import report
from collision_lab.game.files.link import packed
from support.browser import FILE, MISSING, chromium, new_tab, wait_for_lab

SECONDS = 10
# Notes the time of each task that draws.
_COUNT_FRAMES = """() => {
    window.drawnAt = [];
    let isNoted = false;
    for (const name of ["fill", "fillRect", "fillText", "stroke", "drawImage", "putImageData"]) {
        const draw = CanvasRenderingContext2D.prototype[name];
        CanvasRenderingContext2D.prototype[name] = function (...values) {
            if (!isNoted) {
                isNoted = true;
                drawnAt.push(performance.now());
                queueMicrotask(() => { isNoted = false; });
            }
            return draw.apply(this, values);
        };
    }
}"""
# Playwright's own waits look only now and then.
_LAB_IS_OPEN = """() => new Promise((resolve) => {
    const look = () => document.getElementById("loading") || resolve();
    new MutationObserver(look).observe(document.body, {childList: true});
    look();
})"""


@contextmanager
def opened(browser, fragment):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = new_tab(context)
        page.goto(f"{FILE.as_uri()}#{fragment}")
        yield page
        assert page.errors == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def opening():
    """Seconds until each mark of boot.js, and until a click on Play has made it Pause."""
    with chromium() as browser, opened(browser, "glancing") as page:
        page.evaluate(_LAB_IS_OPEN)
        button(page, "Play").click(force=True)
        button(page, "Pause").wait_for()
        return page.evaluate("""() => ({
            ...Object.fromEntries(
                performance.getEntriesByType("mark").map((m) => [m.name, m.startTime / 1000])),
            answer: performance.now() / 1000,
        })""")


def start():
    runs = [opening() for _ in range(7)]
    at = {name: median(run[name] for run in runs) for name in runs[0]}
    detail = (
        f"Python runs at {at['python']:.2f}, numpy at {at['numpy']:.2f}, and the first frame is "
        f"at {at['lab']:.2f}; slowest of {len(runs)}: {max(run['answer'] for run in runs):.2f}"
    )
    return report("Page, seconds until Play works", at["answer"], 3, detail)


def gas(count):
    """Like the window's: equal discs that cover a fifth of the arena."""
    side = math.sqrt(count * math.pi * 0.01 / 0.2)
    return packed(
        f'format = 1\nmode = "2d"\n[arena]\nwidth = {side}\nheight = {side}\n'
        f"[[gas]]\ncount = {count}\nmass = 1\nradius = 0.1\nspeed = {2**0.5}\n"
    )


def frames_within(page, seconds):
    page.evaluate(_COUNT_FRAMES)
    page.wait_for_timeout(seconds * 1000)
    return page.evaluate("drawnAt")


def playing(browser, name, fragment, target, slowed=1):
    with opened(browser, fragment) as page:
        wait_for_lab(page)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        button(page, "Play").click()
        began = time.perf_counter()
        times = frames_within(page, SECONDS)
        page.keyboard.press("Space")
        elapsed = time.perf_counter() - began
        pace = float(page.get_by_role("textbox", name="Time").input_value()) / elapsed
    gaps = [later - earlier for earlier, later in pairwise(times)]
    detail = f"longest gap {max(gaps):.0f} ms, at {pace:.2f} of real time"
    rate = 1000 * len(gaps) / sum(gaps)
    return report(f"Page, {name}, frames a second", rate, target, detail, at_least=True)


def idle(browser):
    with opened(browser, "glancing") as page:
        wait_for_lab(page).wait_for_timeout(1000)
        count = len(frames_within(page, SECONDS))
    return report("Page, frames drawn while idle", count, 0, f"in {SECONDS} s")


def page():
    if MISSING:
        print(f"Page: skipped, since it needs {'; and '.join(MISSING)}", flush=True)
        return True
    results = [report("Page, MB", FILE.stat().st_size / 1e6, 20, "as one file"), start()]
    with chromium() as browser:
        # The display gives 60 frames a second, so a count can only come near that.
        results += [
            playing(browser, "two balls", "glancing", 59),
            playing(browser, "two balls, processor slowed 4 times", "glancing", 59, slowed=4),
            playing(browser, "1,000 discs", gas(1000), 55),
            playing(browser, "2,000 discs", gas(2000), 55),
            playing(browser, "10,000 discs", gas(10_000), 30),
            idle(browser),
        ]
    return all(results)


BENCHMARKS = (page,)
