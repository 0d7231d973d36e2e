"""Which impacts are heard, and how."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from collision_lab.engine import Event, Scenario

from .crowd import is_crowd

MOST_A_SECOND = 12
_MOST_AT_ONCE = 4
_HALF_LOUD = 3.0  # kg·m/s
_QUIETEST = 0.06
_IN_A_CROWD = 0.4


class Click(NamedTuple):
    loudness: float  # from 0 to 1
    e: float
    is_wall: bool


def click_of(event: Event, scenario: Scenario) -> Click:
    if (impulse := event.impulse) is None:  # the ball that is hit hardest stands for them all
        changes = zip(event.balls, event.before, event.after, strict=True)
        impulse = max(scenario.balls[ball].mass * math.dist(a, b) for ball, a, b in changes)
    loudness = _QUIETEST + (1 - _QUIETEST) * impulse / (impulse + _HALF_LOUD)
    e = 1.0 if event.e is None else event.e
    return Click(loudness * (_IN_A_CROWD if is_crowd(scenario) else 1), e, event.kind == "wall")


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
