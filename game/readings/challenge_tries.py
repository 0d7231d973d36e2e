"""What the engine makes of one try at a challenge. The whole try is worked out as it starts."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Event, EventLimitError, InputError, Scenario, Simulation
from collision_lab.engine.events import Floats, Vector

from ..files.challenge_file import (
    Challenge,
    Goal,
    Hint,
    is_in_the_arena,
    solution_of,
    with_settings,
)
from .history import BURST_GAP

STAR_RADIUS = 0.3  # m
RATE = 40  # of the places that are kept, per second

_WAITS_FOR_A_HIT, _WAITS_FOR_A_STAR = 8, 4  # s
_SHOWS_AFTER = 0.35  # s, so that a hit is seen before it is judged
_CLOSE_ENOUGH = 0.02  # of the fastest speed in a hit
_MOST_EVENTS = 2000


class Result(NamedTuple):
    """Of one goal."""

    is_met: bool
    t: float  # at which that is plain to see
    hit: Event | None = None
    share: float = 0  # of the limit that a spin or an egg's shock reached


class Try:
    def __init__(self, challenge: Challenge, scenario: Scenario) -> None:
        self.scenario = scenario
        self.places = _places(scenario)  # by time, ball and axis
        self.results = tuple(self._judge(goal) for goal in challenge.goals)
        missed = [result.t for result in self.results if not result.is_met]
        self.is_won = not missed
        self.decided_at = min(missed, default=max(result.t for result in self.results))

    def places_at(self, t: float) -> Floats:
        steps = min(t * RATE, len(self.places) - 1)
        early, late = self.places[math.floor(steps)], self.places[math.ceil(steps)]
        between: Floats = early + (late - early) * (steps % 1)
        return between

    def _judge(self, goal: Goal) -> Result:
        simulation = Simulation(self.scenario)
        if (hit := first_hit(simulation, goal)) is None:
            return Result(False, self._last_approach() + _SHOWS_AFTER)
        end = hit.t + hit.duration
        if goal.kind == "star":
            return self._judge_star(goal, hit)
        if goal.kind == "egg":
            bears = goal.limit * self.scenario.balls[goal.ball].mass
            share = (hit.peak_force or 0) / bears
            breaks = (hit.t + since for since, force in hit.forces if force > bears)
            return Result(share <= 1, next(breaks, end), hit, share)
        if goal.kind == "spin":
            share = abs(hit.spin[1]) / goal.limit
            return Result(share >= 1, end + (1 + min(share, 1)) * _SHOWS_AFTER, hit, share)
        with suppress(EventLimitError):
            simulation.run_to(simulation.time + BURST_GAP, _MOST_EVENTS)
        after = simulation.velocities
        slight = _CLOSE_ENOUGH * max(math.hypot(*each) for each in (*hit.before, *hit.after))
        if goal.kind == "stop":
            was_moving = math.hypot(*hit.before[hit.balls.index(goal.ball)]) > slight
            is_met = was_moving and math.hypot(*after[goal.ball]) <= slight
        else:
            is_met = all(math.dist(after[goal.ball], after[ball]) <= slight for ball in hit.balls)
        return Result(is_met, end + _SHOWS_AFTER, hit)

    def _judge_star(self, goal: Goal, hit: Event) -> Result:
        """A star counts only after the hit. It is missed once the ball comes no nearer."""
        reach = STAR_RADIUS + self.scenario.balls[goal.ball].effective_radius
        nearest, nearest_at = math.inf, hit.t
        for step in range(_WAITS_FOR_A_STAR * RATE):
            t = hit.t + step / RATE
            if not is_in_the_arena(star := star_at(goal, step / RATE), self.scenario):
                break
            gap = math.dist(self.places_at(t)[goal.ball], star)
            if gap <= reach:
                return Result(True, t, hit)
            if gap < nearest - 1e-9:
                nearest, nearest_at = gap, t
        return Result(False, max(nearest_at, hit.t + hit.duration + _SHOWS_AFTER), hit)

    def _last_approach(self) -> float:
        """The time by which every two balls have passed each other."""
        places = self.places[: _WAITS_FOR_A_HIT * RATE]
        pairs = combinations(range(places.shape[1]), 2)
        gaps = (np.hypot(*(places[:, a] - places[:, b]).T).round(9) for a, b in pairs)
        return max((int(gap.argmin()) for gap in gaps), default=0) / RATE


def star_at(goal: Goal, since_hit: float) -> Vector:
    (x, y), (vx, vy) = goal.at, goal.velocity
    return x + vx * since_hit, y + vy * since_hit


def first_hit(simulation: Simulation, goal: Goal) -> Event | None:
    """Its ball's first, if that is in sight. A wall counts only for an egg or a lone ball."""
    scenario = simulation.scenario
    has_walls = goal.kind == "egg" or len(scenario.balls) == 1
    with suppress(EventLimitError):
        for event in simulation.events_until(_WAITS_FOR_A_HIT, _MOST_EVENTS):
            if goal.ball in event.balls and (has_walls or event.kind != "wall"):
                place = event.positions[event.balls.index(goal.ball)]
                return event if is_in_the_arena(place, scenario) else None
    return None


def hint_for(challenge: Challenge, tried: Scenario) -> Hint | None:
    """The first whose value, as it was tried, would spoil the solution; or else just differs."""
    solution = solution_of(challenge)
    differing = [hint for hint in challenge.hints if hint.control.value_in(tried) != hint.to]
    for hint in differing[:-1]:
        with suppress(InputError):
            spoiled = with_settings(solution, {hint.control: hint.control.value_in(tried)})
            if Try(challenge, spoiled).is_won:
                continue
        return hint
    return differing[-1] if differing else None


def flaw_of(challenge: Challenge) -> str:
    """Why it is no challenge, or nothing."""
    name = f"The challenge “{challenge.title}”" if challenge.title else "A challenge"
    if Try(challenge, challenge.start).is_won:
        return f"{name} is won as it starts, with nothing changed."
    results: Sequence[Result] = ()
    if challenge.hints:
        results = Try(challenge, solution_of(challenge)).results
    for number, result in enumerate(results, 1):
        if not result.is_met:
            return f"{name} is not won with its hints’ values: goal {number} is missed."
    return ""


def _places(scenario: Scenario) -> Floats:
    simulation = Simulation(scenario)
    places = [simulation.positions]
    with suppress(EventLimitError):
        for step in range(1, (_WAITS_FOR_A_HIT + _WAITS_FOR_A_STAR) * RATE):
            simulation.run_to(step / RATE, _MOST_EVENTS)
            places.append(simulation.positions)
    return np.array(places)
