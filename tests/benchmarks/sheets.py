"""Solving large sheets, and refusing files that are larger still."""

import os
import resource
import subprocess
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.measuring import cpu_timed, report
from collision_lab.game.commands.main import main
from support.installed import COMMAND

HEADER = "m1,m2,v1x,v1y,v2x,v2y,impact_angle_deg,e\n"
TOO_LARGE = {
    "a file of 200 MB": ("solve", lambda: HEADER + "1,1,1,0,0,0,0,1\n" * 12_500_000),
    "600,000 rows": ("solve", lambda: HEADER + "1,1,1,0,0,0,0,1\n" * 600_000),
    "a line of 9 million cells": ("solve", lambda: HEADER + "," * 9_000_000),
    "a JSON list of 3 million": ("solve", lambda: "[" + "{}," * 3_000_000 + "{}]"),
    "9 million open brackets": ("solve", lambda: "[" * 9_000_000),
    "200,000 balls": ("run", lambda: "[[ball]]\nmass = 1\nposition = [0, 0]\n" * 200_000),
    "400,000 steps": ("run", lambda: "[[lesson.step]]\n" * 400_000),
    "a key of 30,000 parts": ("run", lambda: "a." * 30_000 + "a = 1"),
    "a TOML list of 9 MB": ("run", lambda: "a = [" + "1," * 4_500_000 + "]"),
    "200,000 dotted keys": ("run", lambda: "".join(f"k{n}.a.b.c = 1\n" for n in range(200_000))),
    "4 million comments": ("run", lambda: "#\n" * 4_000_000),
    "a title of 9 MB": ("run", lambda: f'title = "{"x" * 9_000_000}"'),
    "9 million empty lines": ("solve", lambda: HEADER + "\n" * 9_000_000 + "1"),
    "4 million cells": ("solve", lambda: HEADER + ("1," * 900 + "\n") * 5000),
}


def _sheet(count):
    rng = Random(count)
    limits = [(0.1, 9)] * 2 + [(-9, 9)] * 4 + [(0, 360), (0, 1)]
    rows = (",".join(f"{rng.uniform(*pair):.2f}" for pair in limits) for _ in range(count))
    return HEADER + "\n".join(rows)


def sheets():
    """In this process, so that starting Python does not flatter the ratio."""

    def measure(folder, form):
        costs = {5000: [], 50_000: []}
        # Both sizes get the same time, so that a change in the machine's speed reaches both.
        for count in [*[5000] * 5, 50_000, *[5000] * 5] * 3:
            path = Path(folder) / f"{count}.csv"
            path.write_text(_sheet(count))
            with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
                costs[count].append(cpu_timed(main, ["solve", str(path), "--format", form]))
        few, many = map(mean, costs.values())
        detail = f"{many:.2f} and {few:.2f} s"
        return report(f"A sheet of 50,000 ÷ one of 5,000, as {form}", many / few, 12, detail)

    with tempfile.TemporaryDirectory() as folder:
        return all([measure(folder, form) for form in ("csv", "text")])  # noqa: C419


def _cpu_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def sheets_against_a_release():
    """COLLISION_LAB_RELEASE is that release's command. Each one's time to start is taken off."""
    if not (release := os.environ.get("COLLISION_LAB_RELEASE")):
        print("Set COLLISION_LAB_RELEASE to an earlier release's command to compare with it.")
        return True

    def measure(few, many, form):
        costs = {COMMAND: [], release: []}
        for command in [*costs] * 3:
            start, whole = (
                _cpu_seconds(command, "solve", p, "--format", form) for p in (few, many)
            )
            costs[command].append(whole - start)
        now, then = map(min, costs.values())
        detail = f"{now:.2f} and {then:.2f} s"
        return report(f"A sheet of 5,000 ÷ the release's, as {form}", now / then, 2, detail)

    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.csv"), Path(folder, "many.csv")
        few.write_text(_sheet(1))
        many.write_text(_sheet(5000))
        return all([measure(few, many, form) for form in ("csv", "json", "text")])  # noqa: C419


def _seconds_and_megabytes(*arguments):
    """The peak is read from /proc, since the kernel's own count starts from this process's."""
    began, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([COMMAND, *arguments], **quiet) as process:
        while process.poll() is None:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = next((int(line.split()[1]) / 1e3 for line in lines if "VmHWM" in line), peak)
            time.sleep(0.002)
    assert process.returncode == 2
    return time.perf_counter() - began, peak


def refusals():
    results = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        path.write_text("")
        _, least = _seconds_and_megabytes("solve", path)
        for name, (command, make) in TOO_LARGE.items():
            path.write_text(make())
            until = ["--until", "1"] * (command == "run")
            seconds, megabytes = _seconds_and_megabytes(command, path, *until)
            results.append(report(f"Seconds to refuse {name}", seconds, 1, "from the start"))
            detail = f"{megabytes:.0f} and {least:.0f} MB"
            results.append(report("Its memory ÷ an empty file's", megabytes / least, 2.5, detail))
    return all(results)


BENCHMARKS = (sheets, sheets_against_a_release, refusals)
