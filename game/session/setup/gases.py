"""Changes to a set-up that add, remove or keep its gases."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from collision_lab.engine import Gas, InputError, Scenario
from collision_lab.engine.balls import BallTable, X, Y
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import Mode, check_ball_count

from ...files.gases import gases_of, listed_balls, rescattered
from ...text.figures import round_below
from ...text.messages import Words, message
from . import explosions, placement

_COUNTS = (100, 50, 20, 10, 5)  # A new gas has the first of these that fits.
FEWEST = _COUNTS[-1]
_MASSES = (0.1, 0.4, 0.2, 0.8, 0.05, 1.5)  # kg. Each gas gets its own, since mass sets the color.
_SPEED = 2.0  # m/s
_SHARE_OF_FLOOR = 0.04


def with_new_gas(scenario: Scenario) -> Scenario:
    """Raises `InputError` if not even a few small balls fit."""
    arena, gases = scenario.arena, gases_of(scenario)
    mass = next((mass for mass in _MASSES if mass not in scenario.masses), _MASSES[0])
    roomy = math.sqrt(_SHARE_OF_FLOOR * arena.width * arena.height / (math.pi * _COUNTS[0]))
    radius = round_below(min(roomy, arena.width / 20, arena.height / 20))

    def with_count(count: int) -> Scenario:
        check_ball_count(len(scenario.balls) + count)
        added = Gas(count, mass, radius, _SPEED)
        return rescattered(scenario, gases=(*gases, added), gas_rule=scenario.gas_rule or not gases)

    for count in _COUNTS[:-1]:
        with suppress(InputError):
            return with_count(count)
    return with_count(FEWEST)


def without_gas(scenario: Scenario, row: int) -> Scenario:
    """An explosion goes too if one of its balls is removed or scattered anew."""
    gases, listed = gases_of(scenario), len(listed_balls(scenario))
    kept = gases[:row] + gases[row + 1 :]
    return rescattered(
        scenario,
        gases=kept,
        gas_rule=scenario.gas_rule and bool(kept),
        explosions=[each for each in scenario.explosions if max(each.balls) < listed],
    )


def among_listed(scenario: Scenario, ball: int, change: Callable[[Scenario], Scenario]) -> Scenario:
    """Make a `change` to `ball`. If that is a listed ball, the gases are scattered around it."""
    if not _is_beside_a_gas(scenario, ball):
        return change(scenario)
    return rescattered(scenario, balls=change(_without_gases(scenario)).balls)


def with_mode(scenario: Scenario, mode: Mode) -> Scenario:
    if not gases_of(scenario):
        return placement.with_mode(scenario, mode)
    balls = listed_balls(scenario) and placement.with_mode(_without_gases(scenario), mode).balls
    return rescattered(scenario, mode=mode, balls=balls)


def with_new_ball(scenario: Scenario, like: int) -> Scenario:
    """The new ball is the last of the listed ones."""
    model, listed = scenario.balls[like], listed_balls(scenario)
    if not listed:
        position = (0.0, 0.0)
        return rescattered(scenario, balls=[replace(model, position=position, velocity=position)])
    return among_listed(scenario, 0, lambda start: placement.with_new_ball(start, model))


def without_ball(scenario: Scenario, ball: int) -> Scenario:
    if not _is_beside_a_gas(scenario, ball):
        return explosions.without_ball(scenario, ball)
    listed, kept = listed_balls(scenario), explosions.without_ball(scenario, ball).explosions
    return rescattered(scenario, balls=[*listed[:ball], *listed[ball + 1 :]], explosions=kept)


def moved(scenario: Scenario, ball: int, target: Vector) -> Scenario:
    """The gases stay gases, unless the ball is one of theirs or has pushed some of theirs aside."""
    changed, listed = placement.moved(scenario, ball, target), len(listed_balls(scenario))
    if _is_beside_a_gas(scenario, ball) and changed.balls[listed:] == scenario.balls[listed:]:
        with suppress(InputError):
            return rescattered(scenario, balls=changed.balls[:listed])
    return changed


def shifted(before: Scenario, after: Scenario) -> list[int]:
    """The balls that a change has moved. The balls of a gas have no fixed places."""
    old, new = before.balls, after.balls
    if gases_of(before) and gases_of(after):
        old, new = listed_balls(before), listed_balls(after)
    if len(old) != len(new):
        return []
    was, now = (BallTable.of(balls).columns[X : Y + 1] for balls in (old, new))
    rows: list[int] = np.flatnonzero((was != now).any(axis=0)).tolist()
    return rows


def listing_note(before: Scenario, after: Scenario) -> Words:
    if gases_of(before) and not gases_of(after) and len(after.balls) > len(listed_balls(before)):
        return message("The gas is now a list of single balls. Undo makes it a gas again.")
    return ""


def _is_beside_a_gas(scenario: Scenario, ball: int) -> bool:
    return ball < len(listed_balls(scenario)) < len(scenario.balls)


def _without_gases(scenario: Scenario) -> Scenario:
    return rescattered(scenario, gases=(), explosions=())
