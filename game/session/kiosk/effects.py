"""The flashes and sparks of the latest hits. They only show events, and change none."""

import math
import random
from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from collision_lab.engine import Event, Scenario
from collision_lab.engine.events import Vector

from ...readings.clicks import Click, impulse_of, strength_of
from ..session import Session
from .hands import Mark

FLASH_TIME, SPARK_TIME = 0.4, 0.9  # s
MOST_FLASHES, MOST_BURSTS = 8, 4
MOST_SPARKS = 48  # for losing all the energy that is on the table
LARGE = 0.3  # the strength of a flash that is more than a glint
LARGE_FLASHES_APART = 0.34  # s, so that there are never more than three in a second

_IN_A_CROWD = 0.12


class Flash(NamedTuple):
    born: float  # on the host's clock
    place: Vector
    strength: float  # from 0 to 1


class Burst(NamedTuple):
    born: float
    place: Vector
    sparks: tuple[Vector, ...]  # where each one ends, within a circle of radius 1


class Effects:
    def __init__(self) -> None:
        self.flashes: deque[Flash] = deque(maxlen=MOST_FLASHES)
        self.bursts: deque[Burst] = deque(maxlen=MOST_BURSTS)
        self.are_showing = False  # or have only just gone, and must still be wiped away
        self._dice = random.Random(0)
        self._large_at = -math.inf
        self._answered: Mark | None = None
        self._sparks_owed = 0.0  # small losses add up to a spark

    def follow(self, session: Session, marks: Sequence[Mark] = ()) -> None:
        """Call it after each of the session's ticks, with the hands' marks."""
        now, were_showing = session.host.clock(), bool(self.flashes or self.bursts)
        if not session.playback.started:  # The table has been set up anew.
            self.flashes.clear()
            self.bursts.clear()
        for effects, life in ((self.flashes, FLASH_TIME), (self.bursts, SPARK_TIME)):
            while effects and not 0 <= now - effects[0].born < life:
                effects.popleft()
        scenario = session.playback.simulation.scenario
        hits = [hit for hit in session.impacts if hit.kind != "settle" and hit.positions]
        for hit in sorted(hits, key=lambda hit: -impulse_of(hit, scenario)):
            place = _where_they_touch(hit, scenario)
            strength = strength_of(impulse_of(hit, scenario))
            self._flash(now, place, strength * (_IN_A_CROWD if session.player.mass_groups else 1))
            if hit.kinetic_energy_lost > 0:
                had = session.playback.simulation.kinetic_energy + hit.kinetic_energy_lost
                self._burst(now, place, hit.kinetic_energy_lost / had)
        self._answer(session, marks)
        self.are_showing = were_showing or bool(self.flashes or self.bursts)

    def _answer(self, session: Session, marks: Sequence[Mark]) -> None:
        """A hand's push glints, and is heard as a dull tap."""
        new = [*takewhile(lambda mark: mark is not self._answered, reversed(marks))]
        self._answered = marks[-1] if marks else None
        pushes = [mark for mark in new if mark.kind in ("throw", "bat", "add", "splash")]
        for mark in pushes:
            self._flash(mark.at, mark.place, LARGE * (0.5 + mark.strength / 2))
        if new and session.settings.preferences.sound:
            strength = max(mark.strength for mark in new)
            session.host.sound(Click(0.2 + 0.4 * strength, 0.6 if pushes else 0.3, is_wall=False))

    def _flash(self, now: float, place: Vector, strength: float) -> None:
        if strength > LARGE and 0 <= now - self._large_at < LARGE_FLASHES_APART:
            strength = LARGE
        elif strength > LARGE:
            self._large_at = now
        if strength > LARGE or len(self.flashes) < MOST_FLASHES:
            self.flashes.append(Flash(now, place, strength))

    def _burst(self, now: float, place: Vector, share_lost: float) -> None:
        self._sparks_owed += MOST_SPARKS * share_lost
        count = round(self._sparks_owed)
        self._sparks_owed -= count
        reach = 0.45 + 0.55 * math.sqrt(share_lost)
        ways = (
            (self._dice.uniform(0, math.tau), reach * self._dice.uniform(0.35, 1))
            for _ in range(count)
        )
        if sparks := tuple((far * math.cos(turn), far * math.sin(turn)) for turn, far in ways):
            self.bursts.append(Burst(now, place, sparks))


def _where_they_touch(hit: Event, scenario: Scenario) -> Vector:
    """Where there is no one such place, it is the middle of the balls."""
    if hit.normal is None or len(hit.balls) > 2:
        xs, ys = zip(*hit.positions, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)
    (x, y), radius = hit.positions[-1], float(scenario.discs[hit.balls[-1], 2])
    return x - radius * hit.normal[0], y - radius * hit.normal[1]
