"""Marking a large class."""

import os
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.measuring import cpu_timed, report
from collision_lab.game.commands.main import main
from support.classes import CARTS_FILE, code, hand_in, write_files


def _class_of(count):
    """Hardly any two give the same number, so that remembered verdicts do not flatter it."""
    rng = Random(count)

    def one(number):
        numbers = [f"{rng.uniform(-3, 3):.4f}" for _ in range(rng.randint(1, 3))]
        choices = [rng.choice(["slower", "faster"])], [rng.choice("123")]
        make = code if number % 2 else hand_in
        words = ["inelastic"], [f"Answer {number}"]
        return make(f"Student {number}", numbers, *choices, *words, variant=number % 30 + 1)

    return {f"{number}.txt": one(number) for number in range(count)}


def marking():
    """In this process, with the variants drawn already, so no fixed cost flatters the ratio."""

    def cost(folder, form):
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
            return cpu_timed(main, ["mark", str(CARTS_FILE), str(folder), "--format", form])

    def measure(folders, form):
        costs = {300: [], 3000: []}
        # Both sizes get the same time, so that a change in the machine's speed reaches both.
        for count in [*[300] * 5, 3000, *[300] * 5]:
            costs[count].append(cost(folders[count], form))
        few, many = map(mean, costs.values())
        detail = f"{many:.2f} and {few:.2f} s"
        return report(f"Marking 3,000 hand-ins ÷ 300, as {form}", many / few, 12, detail)

    with tempfile.TemporaryDirectory() as top:
        folders = {n: write_files(Path(top, str(n)), _class_of(n)) for n in (300, 3000)}
        cost(folders[300], "text")
        return all([measure(folders, form) for form in ("text", "csv", "json")])  # noqa: C419


BENCHMARKS = (marking,)
