"""The window with two balls."""

import compileall
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median, quantiles

from benchmarks.measuring import FULL_HD, report, resident_megabytes, timed
from collision_lab.game.ui import theme
from support.driver import Driver
from support.installed import COMMAND, PROJECT
from support.scenes import plane, track
from support.xvfb import virtual_display, wait_for

FAST = plane(1, (3, (-3, 1), (50, -37)), (1, (2, 0.3), (-41, 50)))
HEAVY = plane(1, (1000, (-3, 0), (50, -50)), (1, (3, 0), (-50, 50)))
SQUEEZE = track(1, (1e-9, -4.9), (1000, -3.84, -1))
FRAME_CASES = {"glancing preset": "glancing", "50 m/s": FAST, "1000 kg at 50 m/s": HEAVY}


class NoFlip:
    """A window whose flip costs nothing."""

    def __init__(self, window):
        self.get_surface, self.size = window.get_surface, window.size

    def flip(self):
        pass


def playing(scenario, clock=None):
    ui = Driver(scenario, FULL_HD, clock)
    ui.loop.window = NoFlip(ui.window)
    ui.keys("space")
    return ui


def frame_in_fills(name, ui, target):
    """The mean of a minute's frames, from input to finished picture, in bare fills."""
    spare = ui.window.get_surface().copy()
    frames, fills = [], []
    for _ in range(60):
        frames += [timed(lambda: ui.frame(1 / 60)) for _ in range(60)]
        fills += [timed(lambda: spare.fill(theme.BACKGROUND.dark)) for _ in range(20)]
    ui.close()
    detail = (
        f"frame {mean(frames) * 1e3:.2f} ms (99th percentile "
        f"{quantiles(frames, n=100)[-1] * 1e3:.2f}), fill {median(fills) * 1e3:.2f} ms"
    )
    return report(name, mean(frames) / median(fills), target, detail)


def frame():
    cases = FRAME_CASES.items()
    return all([frame_in_fills(f"Frame ÷ fill, {n}", playing(s), 10) for n, s in cases])  # noqa: C419


def idle():
    def cpu_seconds(pid):
        tasks = Path(f"/proc/{pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display(Path(folder), FULL_HD) as display,
        display.running(COMMAND) as program,
    ):
        wait_for(display.find_window, "the window")
        time.sleep(2)
        before = cpu_seconds(program.pid)
        seconds = timed(lambda: time.sleep(15))
        share = (cpu_seconds(program.pid) - before) / seconds
    return report("Idle, % of a core", 100 * share, 2, "over 15 s in a real window")


def start():
    """From starting the command until its Play button is on the X server's screen."""
    launches, imports = [], []
    for part in ("engine", "game"):  # like the yardstick, even where Python writes no bytecode
        compileall.compile_dir(PROJECT / part, quiet=1)
    twin = Driver()
    x, y = twin.pixel(twin.find("Play").box.columns(12)[0].center)
    twin.close()
    yardstick = [sys.executable, "-c", "import pygame, numpy"]
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display(Path(folder), FULL_HD) as display,
    ):
        # With no window manager, the window opens at 1280 × 720 in the middle of the screen.
        def shows_play():
            return tuple(display.pixels[180 + y, 320 + x]) == theme.ACCENT.dark

        for _ in range(45):
            imports.append(timed(lambda: subprocess.run(yardstick, check=True)))
            began = time.perf_counter()
            with display.running(COMMAND):
                wait_for(shows_play, "the Play button", every=0.001)
                launches.append(time.perf_counter() - began)
            wait_for(lambda: not shows_play(), "the window close")
    detail = f"first frame {median(launches) * 1e3:.0f} ms, import {median(imports) * 1e3:.0f} ms"
    return report("First frame ÷ import", median(launches) / median(imports), 2, detail)


def memory():
    """An hour of play, every frame drawn. After minute 10 only the checkpoints should grow."""
    ui, megabytes = playing(FAST), []
    for _ in range(6):
        ui.wait(600)
        megabytes.append(resident_megabytes())
    events = ui.playback.history.events
    ui.close()
    detail = f"{', '.join(f'{size:.1f}' for size in megabytes)} MB; {events:,} events"
    return report("Memory at minute 60 ÷ minute 10", megabytes[-1] / megabytes[0], 1.03, detail)


def squeeze():
    """Input is read once a frame, so the longest frame is the longest wait for Pause or Reset."""
    ui = playing(SQUEEZE, time.perf_counter)
    frames = []
    while ui.time < 0.05:
        frames.append(timed(ui.frame))
    events = ui.playback.history.events
    ui.close()
    detail = f"{events:,} events in {sum(frames):.1f} s, longest frame {max(frames) * 1e3:.0f} ms"
    return report("Longest frame of a squeeze ÷ (1/60 s)", max(frames) * 60, 3, detail)


BENCHMARKS = (frame, idle, start, memory, squeeze)
