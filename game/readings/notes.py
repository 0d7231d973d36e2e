"""Facts about a run that the user is told, and their sentences."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.contact import STILL
from collision_lab.engine.events import Vector
from collision_lab.engine.kernel.loop import CONTACT_TIME

from ..text.figures import clean, exact, seconds
from ..text.messages import Message, Words, joined, message, plural
from .crowd import is_crowd
from .exits import Exits
from .frames import Notation

_MOST_NAMED = 4
_WALLS = (
    (message("the left wall"), message("the right wall")),
    (message("the bottom wall"), message("the top wall")),
)


def name_balls(balls: Sequence[int]) -> Message:
    """Balls, by their rows in rising order.

    >>> [str(name_balls(balls)) for balls in ([0], [1, 4], [0, 2, 3], range(5), range(0, 90, 2))]
    ['ball 1', 'balls 2 and 5', 'balls 1, 3 and 4', 'balls 1 to 5', '45 balls']
    """
    if len(balls) > 3 and balls[-1] - balls[0] == len(balls) - 1:
        return message("balls {ball} to {other}", ball=balls[0] + 1, other=balls[-1] + 1)
    if len(balls) > _MOST_NAMED:
        return plural("{count:,} ball", "{count:,} balls", len(balls))
    *others, last = (str(ball + 1) for ball in balls)
    if others:
        return message("balls {others} and {last}", others=", ".join(others), last=last)
    return message("ball {ball}", ball=last)


def has_dull_walls(scenario: Scenario) -> bool:
    sides = ("left", "right") if scenario.mode == "1d" else ("left", "right", "bottom", "top")
    return scenario.arena.restitution < 1 and any(map(scenario.arena.has_wall, sides))


def walls_are_the_subject(scenario: Scenario) -> bool:
    return (len(scenario.balls) == 1 or has_dull_walls(scenario)) and not is_crowd(scenario)


def wall_impulse(before: Vector, after: Vector, scale: float) -> Vector:
    """From the total momentum before and after, which came from momenta of size `scale`."""
    return clean((after[0] - before[0], after[1] - before[1]), 1e3 * scale)


def walls_giving(impulse: Vector) -> Words:
    """A wall can only push, so its impulse tells which it was.

    >>> [str(walls_giving(impulse)) for impulse in ((-6.4, 0), (1, 1), (0, 0))]
    ['the right wall', 'the left wall and the bottom wall', '']
    """
    walls = (sides[part < 0] for part, sides in zip(impulse, _WALLS, strict=True) if part)
    return joined(*walls, by=message(" and "))


def wall_note(impulse: Vector, notation: Notation) -> str:
    if not any(impulse):
        return ""
    return notation.say(
        "Impulse from {walls}: {impulse}",
        walls=walls_giving(impulse),
        impulse=notation.vector(impulse, "kg·m/s"),
    )


def gas_rule_note(simulation: Simulation) -> Words:
    if simulation.gas_rule_since is None:
        return ""
    return message(
        "The gas rule applies from t = {time} s: an impact within {interval} s of a "
        "ball’s last one is elastic, or the clumps would stall the run.",
        time=seconds(simulation.gas_rule_since),
        interval=exact(CONTACT_TIME),
    )


def missed_explosion_note(simulation: Simulation) -> Words:
    if not simulation.missed_explosions:
        return ""
    *earlier, latest = simulation.missed_explosions
    more = (
        plural(" Nor did {count:,} before it.", " Nor did {count:,} before it.", len(earlier))
        if earlier
        else ""
    )
    return message(
        "The explosion at t = {time} s did not go off, because {balls} were not "
        "touching then.{more}",
        time=seconds(latest.t),
        balls=name_balls(sorted(latest.balls)),
        more=more,
    )


def wait_note(wait: float) -> Words:
    """For a wait in seconds.

    >>> [str(wait_note(wait))[26:] for wait in (12.3, 500, 1e9)]
    ['about 20 seconds more. ', 'about 9 minutes more. ', 'hours. ']
    """
    if wait > 7200:
        return message("At this pace it will take hours. ")
    if wait < 90:
        return message(
            "At this pace it will take about {count} seconds more. ", count=ceil(wait / 10) * 10
        )
    return message("At this pace it will take about {count} minutes more. ", count=ceil(wait / 60))


def departed_balls(simulation: Simulation, middle: Vector = (0, 0)) -> NDArray[np.intp]:
    """Those wholly outside the arena, or a box like it elsewhere. It takes an open side."""
    arena = simulation.scenario.arena
    if arena.is_closed:
        return np.arange(0)
    half = arena.width / 2, arena.height / 2
    x, y = np.abs(simulation.positions - middle).T
    beyond = np.maximum(x - half[0], y - half[1])
    return np.flatnonzero(beyond > simulation.scenario.discs[:, 2])


def impacts_are_over(simulation: Simulation) -> bool:
    """On a track: no ball is gaining on the next one, or heading for a wall, or being pushed."""
    if simulation.contacts:
        return False
    arena = simulation.scenario.arena
    velocities = simulation.velocities[simulation.scenario.discs[:, 0].argsort(), 0]
    left, right = ([0.0] if arena.has_wall(side) else [] for side in ("left", "right"))
    velocities = np.r_[left, velocities, right]
    return bool((velocities[:-1] <= velocities[1:] + STILL).all())


def departure_note(simulation: Simulation, exits: Exits) -> Words:
    outside = departed_balls(simulation)
    if not (balls := exits.that_have_left(outside, simulation).tolist()):
        return ""
    return plural(
        "{balls} has left the arena through an open side. Reset brings it back.",
        "{balls} have left the arena through an open side. Reset brings them back.",
        len(balls),
        balls=name_balls(balls).capitalized(),
    )
