"""Motion and collisions in words that are good to hear: a direction is said, and not a sign."""

import re
from collections.abc import Iterable, Iterator
from math import hypot

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.events import Vector

from ..text.figures import clean, direction, rounded, seconds, without_residue
from ..text.messages import Words, joined, message, plural
from .frames import Notation
from .history import Collision
from .notes import name_balls, walls_giving

_MOST_DESCRIBED = 3  # balls in one sentence
_WAYS = {
    (1, 0): message("to the right"),
    (-1, 0): message("to the left"),
    (0, 1): message("upward"),
    (0, -1): message("downward"),
    (1, 1): message("up and to the right"),
    (-1, 1): message("up and to the left"),
    (1, -1): message("down and to the right"),
    (-1, -1): message("down and to the left"),
}
_SIGNS: dict[str, Words] = {
    "′": message("prime"),
    "−": message("minus"),
    "·": message("times"),
    "÷": message("divided by"),
    "²": message("squared"),
    "←": message("becomes"),
    "_": "",
    "ₘₐₓ": "max",
    **dict(zip("₁₂ₙₜₓᵧ", "12ntxy", strict=True)),
}
_SIGN = re.compile(f"(?<!kg)(?<!N)(?:{'|'.join(map(re.escape, _SIGNS))})")


def formula_words(formula: str, notation: Notation) -> str:
    """
    >>> formula_words("v₁′ = (2·3 − 1) ÷ 4 kg·m/s", Notation())
    'v 1 prime = (2 times 3 minus 1) divided by 4 kg·m/s'
    >>> formula_words("Fₘₐₓ = jₓ", Notation())
    'F max = j x'
    """
    return " ".join(_SIGN.sub(lambda sign: f" {notation.show(_SIGNS[sign[0]])} ", formula).split())


def vector_words(vector: Vector, unit: str, notation: Notation) -> str:
    """
    >>> [vector_words(each, "m/s", Notation()) for each in ((-2, 0), (3, 4), (0, 0))]
    ['2.00 m/s to the left', '5.00 m/s up and to the right (53.13°)', '0.00 m/s']
    """
    size = f"{notation.number(hypot(*vector))} {unit}"
    angle = f" ({notation.number(direction(vector))}°)" if all(vector) else ""
    return f"{size} {notation.show(_way(vector))}{angle}" if any(vector) else size


def motion_words(velocity: Vector, notation: Notation, has_numbers: bool = True) -> str:
    if not any(velocity):
        return notation.say("at rest")
    if not has_numbers:
        return notation.say("moving {way}", way=_way(velocity))
    return notation.say("moving at {velocity}", velocity=vector_words(velocity, "m/s", notation))


def listing(name: str, parts: Iterable[str], notation: Notation) -> str:
    """A semicolon parts them, since a number may have a comma in it."""
    return name + notation.say(": ") + "; ".join(parts) + "."


def place_words(position: Vector, notation: Notation) -> str:
    x, y = map(notation.number, position)
    return f"x = {x} m" if notation.on_track else f"x = {x} m, y = {y} m"


def collision_sentence(
    collision: Collision, scenario: Scenario, notation: Notation, has_speeds: bool, has_energy: bool
) -> str:
    """A lesson's step may hide the speeds or the energy."""
    say, (before, after) = notation.say, collision.seen_from(notation.frame)
    # In Newton's cradle the balls in the middle only pass the blow on.
    told = [b for b in after if len(after) == 2 or _has_changed(collision, b)] or [*after]
    if len(told) > _MOST_DESCRIBED:
        moving = sum(map(any, after.values()))
        outcome: Words = plural("{count:,} ball moving", "{count:,} balls moving", moving)
    else:
        motions = [
            f"{_name(b, notation)} {motion_words(after[b], notation, has_speeds)}" for b in told
        ]
        outcome = joined(", ".join(motions[:-1]), motions[-1], by=message(" and "))
    energy = sum(scenario.balls[b].mass * collision.speed_scale(b) ** 2 for b in after)
    lost = without_residue(collision.kinetic_energy_lost, energy) if has_energy else 0
    values = {
        "name": collision.name,
        "what": _what_happened(collision, before, scenario),
        "outcome": outcome,
        "energy": notation.number(abs(lost)),
    }
    if lost > 0:
        text = say(
            "{name}: {what}, leaving {outcome}, with {energy} J of kinetic energy lost.", **values
        )
    elif lost < 0:
        text = say("{name}: {what}, leaving {outcome}, with {energy} J released.", **values)
    else:
        text = say("{name}: {what}, leaving {outcome}.", **values)
    return " ".join([text, *(_force_and_spin(collision, notation) if has_energy else ())])


def skipped_sentence(count: int, notation: Notation) -> str:
    return notation.show(
        plural("{count:,} more collision, and then:", "{count:,} more collisions, and then:", count)
    )


def crowd_sentence(simulation: Simulation, notation: Notation) -> str:
    return notation.show(
        plural(
            "{count:,} collision by t = {time} s.",
            "{count:,} collisions by t = {time} s.",
            simulation.collisions,
            time=rounded(simulation.time, 3) if simulation.time < 100 else seconds(simulation.time),
        )
    )


def bounce_sentence(bounce: Event, notation: Notation) -> str:
    push = clean(bounce.wall_impulse, hypot(*bounce.wall_impulse))
    words = plural(
        "{balls} hit {walls}.",
        "{balls} hit {walls} together.",
        len(bounce.balls),
        balls=name_balls(bounce.balls).capitalized(),
        walls=walls_giving(push),
    )
    return notation.show(words)


def _force_and_spin(collision: Collision, notation: Notation) -> Iterator[str]:
    say, number, omega = notation.say, notation.number, collision.spin[1]
    if collision.is_wall and collision.is_single:
        yield say("Its impulse was {impulse} N·s.", impulse=number(collision.impulse or 0.0))
    if collision.peak_force:
        time, force = number(collision.duration), number(collision.peak_force)
        yield say("It lasted {time} s, with a peak force of {force} N.", time=time, force=force)
    if omega > 0:
        yield say("The pair turns counterclockwise at {omega} rad/s.", omega=number(omega))
    elif omega < 0:
        yield say("The pair turns clockwise at {omega} rad/s.", omega=number(-omega))


def _way(vector: Vector) -> Words:
    x, y = ((part > 0) - (part < 0) for part in map(float, vector))
    return _WAYS[x, y]


def _name(ball: int, notation: Notation) -> str:
    return notation.show(name_balls([ball]))


def _has_changed(collision: Collision, ball: int) -> bool:
    (x, y), (new_x, new_y) = collision.before[ball], collision.after[ball]
    return any(clean((new_x - x, new_y - y), collision.speed_scale(ball)))


def _what_happened(collision: Collision, before: dict[int, Vector], scenario: Scenario) -> Words:
    """One ball hits another if only it was moving toward the other."""
    balls = name_balls(collision.balls)
    if collision.is_explosion:
        return message("{balls} were pushed apart", balls=balls)
    if collision.is_wall:
        walls = walls_giving(collision.normal or (0.0, 0.0))
        count = len(collision.before)
        return plural(
            "{balls} hit {walls}", "{balls} hit {walls} together", count, balls=balls, walls=walls
        )
    if scenario.contact == "stick":
        return message("{balls} stuck together", balls=balls)
    if collision.is_simple and collision.normal:
        (nx, ny), pair = collision.normal, [*collision.before]
        closing = [
            sign * (before[ball][0] * nx + before[ball][1] * ny) > 0
            for ball, sign in zip(pair, (1, -1), strict=True)
        ]
        if not all(closing):
            first, second = (name_balls([ball]) for ball in (pair if closing[0] else pair[::-1]))
            return message("{ball} hit {other}", ball=first, other=second)
    return message("{balls} collided", balls=balls)
