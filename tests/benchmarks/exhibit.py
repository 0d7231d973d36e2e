"""The exhibit: a day with visitors, a million random events, and how soon it comes back."""

import os
import signal
import tempfile
import time
import traceback
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random

from benchmarks.measuring import FULL_HD, report, resident_megabytes
from benchmarks.two_balls import NoFlip
from support.installed import COMMAND
from support.monkey import LAYOUTS, Monkey
from support.ten_fingers import TenFingers
from support.xvfb import child_of, virtual_display, wait_for

RATE = 20  # frames a second: the fewest at which the run keeps to real time
EVENTS_IN_A_RUN = 5000


class Museum:
    """A visitor about every five minutes, who stays for up to two and touches everything."""

    def __init__(self, seed):
        self.hands = Monkey("landscape", seed=0)
        self.ui, self.rng = self.hands.ui, Random(seed)
        self.ui.window.size = (960, 540)
        self.ui.loop.window = NoFlip(self.ui.window)
        self.visits = 0

    def let_an_hour_pass(self):
        for _ in range(12):
            stay = self.rng.randint(20, 120)
            self.visits += 1
            for second in range(300):
                if second < stay:
                    self.hands.touch(self.rng.choice([0, 0, 0, 1]))
                self.ui.wait(1, RATE)


def soak():
    """Frame cost is that of one fixed visit, by turns in this exhibit and in a new process."""
    context = get_context("spawn")
    museum, megabytes, ratios = Museum(seed=1), [], []
    for hour in range(1, 25):
        museum.let_an_hour_pass()
        megabytes.append(resident_megabytes())
        if hour in (1, 12, 24):
            ours, theirs = context.Pipe()
            (twin := context.Process(target=_newborn, args=(theirs,))).start()
            pairs = [(_probe(museum.ui), ours.send(True) or ours.recv()) for _ in range(16)][1:]
            ours.send(False)
            twin.join()
            ratios.append(sum(old for old, _ in pairs) / sum(new for _, new in pairs))
    detail = (
        f"{megabytes[0]:.1f} MB after an hour, {min(megabytes):.1f} to {max(megabytes):.1f} MB "
        f"after any; {museum.visits} visits, {museum.hands.events:,} touches"
    )
    drift = max(abs(size / megabytes[0] - 1) for size in megabytes)
    costs = f"{', '.join(f'{ratio:.2f}' for ratio in ratios)} after 1, 12 and 24 hours"
    return report("Memory's largest change from hour 1, %", 100 * drift, 10, detail) & report(
        "Frame cost after 24 hours ÷ a new exhibit's", ratios[-1], 1.1, costs
    )


def _probe(ui):
    """The CPU time of one visit that is always the same."""
    ui.frame(100)
    began = time.process_time()
    ui.tap((5, 200), "Off center", "Go", finger=9)
    ui.wait(12, RATE)
    spent = time.process_time() - began
    ui.frame(100)
    return spent


def _newborn(pipe):
    ui = Museum(seed=1).ui
    while pipe.recv():
        pipe.send(_probe(ui))


def _last_words(error):
    return "".join(traceback.format_exception(error, limit=-4))


def _monkey_run(task):
    monkey = Monkey(*task)
    try:
        monkey.play(EVENTS_IN_A_RUN)
    except Exception as error:
        return monkey.events, f"{task}: {_last_words(error)}"
    finally:
        monkey.ui.close()
    return monkey.events, ""


def monkey():
    tasks = [(layout, seed) for seed in range(50) for layout in LAYOUTS]
    with get_context("spawn").Pool(2) as pool:
        runs = pool.map(_monkey_run, tasks, chunksize=1)
        pool.close()  # SDL would turn the signal that ends them into an event
        pool.join()
    failures = [failure for _, failure in runs if failure]
    detail = f"{sum(events for events, _ in runs):,} events in {len(runs)} runs"
    return report("Monkey runs that failed", len(failures), 0, "\n".join([detail, *failures]))


def ten_fingers(events=1_000_000):
    """On one core. Each run of 20,000 events has a seed of its own, and several tables."""
    failures, sent, began = [], 0, time.process_time()
    for seed in count():
        hands = TenFingers(seed)
        try:
            hands.play(min(20_000, events - sent))
        except Exception as error:
            failures.append(f"seed {seed}: {_last_words(error)}")
        hands.ui.close()
        if (sent := sent + max(hands.events, 1)) >= events:
            break
    detail = f"{sent:,} events in {seed + 1} runs and {time.process_time() - began:.0f} s"
    return report(
        "Runs with ten fingers that failed", len(failures), 0, "\n".join([detail, *failures])
    )


def comeback():
    """From the signal until a new window has drawn something on the X server's screen."""
    times = {signal.SIGKILL: [], signal.SIGSTOP: []}
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display(Path(folder), FULL_HD) as display,
    ):
        display.env.update(XDG_STATE_HOME=folder, XDG_DATA_HOME=folder)
        for number in [*times] * 3:
            with display.running(COMMAND, "kiosk") as supervisor:

                def shows(other=""):
                    # By its process, since the gap between two windows is too short to be sure of.
                    child = child_of(supervisor)
                    is_open = child not in ("", other) and display.find_window(child)
                    return is_open and display.pixels[::9, ::9].max() > 200

                wait_for(shows, "the exhibit")
                time.sleep(1)
                first, began = child_of(supervisor), time.perf_counter()
                os.kill(int(first), number)
                wait_for(lambda: shows(first), "it come back")  # noqa: B023
                times[number].append(time.perf_counter() - began)
                supervisor.terminate()
                supervisor.wait()
    crash, hang = (max(each) for each in times.values())
    return report("Back after a crash, s", crash, 5, "the slowest of 3") & report(
        "Back after a hang, s", hang, 20, "the slowest of 3"
    )


BENCHMARKS = (comeback, soak, monkey, ten_fingers)
