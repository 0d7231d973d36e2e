"""The exhibit through a week: opening hours, a clock change, and what the dark screen costs."""

import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.measuring import FULL_HD, report, resident_megabytes
from benchmarks.two_balls import NoFlip
from support.installed import COMMAND, PROJECT
from support.visitor import Visitor
from support.xvfb import child_of, virtual_display, wait_for

MUSEUM = PROJECT / "tests/samples/museum"
CONFIG = (MUSEUM / "kiosk-format-1.toml").read_text("utf-8")
START, OPEN_FOR = datetime(2026, 10, 24), 8.5 * 3600  # s a day
SET_BACK_AFTER = 27 * 3600  # s: at three on Sunday morning


def week(days=7):
    """A visitor comes every ten minutes. Between visits, a frame stands for four seconds."""
    ui, rng, megabytes, lit = Visitor(CONFIG, awake=False, folder=MUSEUM), Random(1), [], 0
    ui.loop.window = NoFlip(ui.window)
    clock, exhibit = ui.clock, ui.exhibit
    ui.host.local_time = lambda: (
        START + timedelta(seconds=clock.now - 3600 * (clock.now > SET_BACK_AFTER))
    )
    while (day := (ui.host.local_time() - START).days) < days:
        began = clock.now
        for _ in range(6):
            ui.swipe(*((rng.randrange(100, 960), rng.randrange(540)) for _ in range(2)))
            ui.wait(0.5, rate=20)
        for _ in range(149):
            ui.frame(4)
        lit += 0 if exhibit.is_closed else clock.now - began
        megabytes[day:] = [resident_megabytes()]
    ui.close()
    sizes = ", ".join(f"{size:.1f}" for size in megabytes)
    detail = f"{sizes} MB at each midnight; {exhibit.staff.record.total} visits"
    drift = max(abs(size / megabytes[0] - 1) for size in megabytes)
    return report("Memory's largest change from day 1, %", 100 * drift, 10, detail) & report(
        "Minutes a day by which it was lit too long or too short",
        *(abs(lit / days - OPEN_FOR) / 60, 10, "looked at every 10 minutes"),
    )


def night(seconds=20):
    """The real window, for longer than the supervisor would wait for a heartbeat."""
    opens = datetime.now() + timedelta(hours=2)
    with tempfile.TemporaryDirectory() as name, virtual_display(Path(name), FULL_HD) as display:
        config = Path(name, "kiosk.toml")
        config.write_text(f'open_hours = "{opens:%H:%M}-{opens + timedelta(hours=1):%H:%M}"')
        display.env.update(XDG_STATE_HOME=name, XDG_DATA_HOME=name)
        with display.running(COMMAND, "kiosk", config) as supervisor:
            wait_for(display.find_window, "its window")
            time.sleep(3)
            before = _processor_time(child := child_of(supervisor))
            time.sleep(seconds)
            spent = _processor_time(child) - before
            assert (child_of(supervisor), display.pixels.max()) == (child, 0)
            supervisor.terminate()
            supervisor.wait()
    return report("A dark screen's share of one core, %", 100 * spent / seconds, 1, "")


def _processor_time(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


BENCHMARKS = (night, week)
