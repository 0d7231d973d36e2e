"""The exhibit's frames at 1920 × 1080, with each default card and in the attract loop."""

import time

import numpy as np

from benchmarks.measuring import FULL_HD, report
from benchmarks.two_balls import NoFlip
from support.visitor import Visitor


def tabletop(seconds=6):
    """CPU time, without the copy to the screen."""
    met = []
    for card in ("", *"123456"):
        ui = Visitor(size=FULL_HD, awake=bool(card))
        ui.loop.window = NoFlip(ui.window)
        if card:
            ui.keys(f"{card} space")
        spent = []
        for _ in range(60 * seconds):
            began = time.process_time()
            ui.frame(1 / 60)
            spent.append(1000 * (time.process_time() - began))
        name = ui.exhibit.visit.card.title if card else "Attract loop"
        median, slow = np.percentile(spent, [50, 99])
        met.append(report(f"{name}, ms for 99% of frames", slow, 16.7, f"median {median:.1f}"))
    return all(met)


BENCHMARKS = [tabletop]
