"""Changes to a set-up that involve its explosions."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from collision_lab.engine import Explosion, InputError, Scenario
from collision_lab.engine.balls import end_to_end
from collision_lab.engine.contact import TOUCHING
from collision_lab.engine.scenario import in_mode

from ...readings.notes import name_balls
from ...text.figures import round_below
from ...text.messages import Words, message

_TIME = 0.5  # s
_ENERGY = 6.0  # J
_MOST_PER_KILOGRAM = 100  # J, so that a light ball is not gone at once


def with_new_explosion(scenario: Scenario, near: int) -> Scenario:
    """Between a ball and its nearest neighbor."""
    discs = scenario.discs
    gaps = np.hypot(*(discs[:, :2] - discs[near, :2]).T) - discs[:, 2]
    gaps[near] = np.inf
    first, second = sorted((near, int(gaps.argmin())))
    lighter = min(scenario.balls[first].mass, scenario.balls[second].mass)
    energy = min(_ENERGY, round_below(_MOST_PER_KILOGRAM * lighter))
    added = Explosion(_TIME, energy, (first, second))
    return replace(scenario, explosions=[*scenario.explosions, added])


def without_explosion(scenario: Scenario, row: int) -> Scenario:
    return replace(scenario, explosions=[e for k, e in enumerate(scenario.explosions) if k != row])


def without_ball(scenario: Scenario, ball: int) -> Scenario:
    """Its explosions go with it, and the others keep to their balls."""
    kept = [
        replace(explosion, balls=(a - (a > ball), b - (b > ball)))
        for explosion in scenario.explosions
        for a, b in [explosion.balls]
        if ball not in (a, b)
    ]
    balls = end_to_end(scenario.balls[:ball], scenario.balls[ball + 1 :])
    return replace(scenario, balls=balls, explosions=kept)


def start_together(scenario: Scenario, row: int) -> bool:
    """Whether an explosion's balls touch at the start, and have one velocity."""
    a, b = scenario.explosions[row].balls
    (ax, ay, a_radius), (bx, by, b_radius) = scenario.discs[[a, b]].tolist()
    velocities = {in_mode(scenario, scenario.balls[ball].velocity) for ball in (a, b)}
    return math.hypot(bx - ax, by - ay) - a_radius - b_radius <= TOUCHING and len(velocities) == 1


def advice(scenario: Scenario) -> Words:
    if start_together(scenario, -1):
        return ""
    who = name_balls(sorted(scenario.explosions[-1].balls))
    return message(
        "It goes off only if {balls} are touching at that time. “Put together” makes them.",
        balls=who,
    )


def report(scenario: Scenario, row: int) -> Words:
    who = name_balls(sorted(scenario.explosions[row].balls)).capitalized()
    return message(
        "{balls} now start side by side, with the same velocity, and their radii are fixed.",
        balls=who,
    )


def put_together(scenario: Scenario, first: int, second: int) -> Scenario:
    """One ball joins the other, at its velocity. Raises `InputError` if neither has room."""
    with suppress(InputError):
        return _beside(scenario, first, second)
    return _beside(scenario, second, first)


def _beside(scenario: Scenario, staying: int, moving: int) -> Scenario:
    """Their radii are fixed, or a new mass would part them again."""
    balls = list(scenario.balls)
    (x, y, radius), (far_x, far_y, other_radius) = scenario.discs[[staying, moving]].tolist()
    share = (radius + other_radius) / math.hypot(far_x - x, far_y - y)
    spot = [round(a + (b - a) * share, 11) for a, b in ((x, far_x), (y, far_y))]
    position = spot[0], spot[1] if scenario.mode == "2d" else balls[moving].position[1]
    balls[staying] = replace(balls[staying], radius=radius)
    balls[moving] = replace(
        balls[moving], position=position, velocity=balls[staying].velocity, radius=other_radius
    )
    return replace(scenario, balls=balls)
