"""Which impacts are heard, and how."""

import math
from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from collision_lab.engine import Event, Scenario

from .crowd import is_crowd

MOST_A_SECOND = 12
_MOST_AT_ONCE = 4
_HALF_LOUD = 3.0  # kg·m/s
_HEFTY = (5, 20, 80)  # kg·m/s
_QUIETEST = 0.06
_IN_A_CROWD = 0.4


class Click(NamedTuple):
    loudness: float  # from 0 to 1
    e: float
    is_wall: bool
    heft: int = 0  # from 0 to 3: a hard hit is deeper and longer too
    is_win: bool = False  # a tune takes the click's place

    @property
    def timbre(self) -> tuple[float, bool, int, bool]:
        """Clicks with the same one differ only in loudness."""
        return round(self.e, 1), self.is_wall, self.heft, self.is_win


WIN = Click(0.7, 1, is_wall=False, is_win=True)


def impulse_of(event: Event, scenario: Scenario) -> float:
    """Of several balls, the one that is hit hardest stands for them all."""
    if event.impulse is not None:
        return event.impulse
    changes = zip(event.balls, event.before, event.after, strict=True)
    return max(float(scenario.masses[ball]) * math.dist(a, b) for ball, a, b in changes)


def strength_of(impulse: float) -> float:
    """From 0 to 1."""
    return impulse / (impulse + _HALF_LOUD)


def click_of(event: Event, scenario: Scenario) -> Click:
    impulse, is_wall = impulse_of(event, scenario), event.kind == "wall"
    loudness = _QUIETEST + (1 - _QUIETEST) * strength_of(impulse)
    e = 1.0 if event.e is None else event.e
    if is_crowd(scenario):
        return Click(loudness * _IN_A_CROWD, e, is_wall)
    return Click(loudness, e, is_wall, bisect(_HEFTY, impulse))


class Clicks:
    """A few can come in quick succession. Beyond that they are thinned out, or a gas would roar."""

    def __init__(self) -> None:
        self._allowance, self._counted_at = float(_MOST_AT_ONCE), -math.inf

    def loudest(self, events: Iterable[Event], scenario: Scenario, now: float) -> Click | None:
        """Of one frame's events."""
        gained, self._counted_at = max(now - self._counted_at, 0) * MOST_A_SECOND, now
        self._allowance = min(self._allowance + gained, _MOST_AT_ONCE)
        heard = (click_of(event, scenario) for event in events if event.kind != "settle")
        click = max(heard, default=None) if self._allowance >= 1 else None
        self._allowance -= click is not None
        return click
