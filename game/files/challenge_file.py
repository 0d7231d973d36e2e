"""A challenge for the exhibit: a scenario file with a `[challenge]` table."""

import math
import os
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.events import ZERO, Vector
from collision_lab.engine.values import components, quote

from ..text.numbers import read_components, read_number
from .document import FORMAT, check_format
from .lesson import TEXT_ROOM, TITLE_ROOM
from .parameters import parameters_of
from .pictures import with_pictures
from .reading import errors_in, nearest, read_label, read_text
from .scenario_file import SETUP_KEYS, read_setup
from .texts import read_own_text
from .toml_tables import as_switch, check_keys, entry, read_word, tables_of
from .toml_text import read_toml

# From the easiest to the hardest.
CHALLENGES = (
    *("bounce-back", "stick-together", "save-the-egg", "stop-dead"),
    *("catch-and-spin", "chase-the-star", "stop-both", "two-stars"),
)
MOST_CHALLENGES, MOST_BALLS, MOST_GOALS = 24, 6, 3
TOP_SPEED = 10.0  # m/s, that a visitor can give a ball

_HINT_ROOM = 120  # characters, which leaves room for the words before it
_OF_A_BALL, _OF_ALL = ("mass", "velocity", "position"), ("restitution", "stiffness")
_OTHER_NAMES = {"speed": "velocity", "bounciness": "restitution", "e": "restitution"}
_UNITS = {"mass": "kg", "velocity": "m/s", "position": "m", "restitution": "", "stiffness": "N/m"}
# What each kind of goal needs, and what else it may have.
_GOAL_KEYS = {
    "star": (("at",), ("velocity",)),
    "stop": ((), ()),
    "stick": ((), ()),
    "spin": (("limit",), ()),
    "egg": (("limit",), ()),
}


class Control(NamedTuple):
    """A value that visitors may change."""

    name: str
    ball: int = -1

    def value_in(self, scenario: Scenario) -> Any:
        if self.ball >= 0:
            return getattr(scenario.balls[self.ball], self.name)
        if self.name == "stiffness":
            return scenario.effective_stiffness
        return (scenario.arena if self.is_of_the_walls(scenario) else scenario).restitution

    def is_of_the_walls(self, scenario: Scenario) -> bool:
        """A lone ball can bounce off nothing else."""
        return self.name == "restitution" and len(scenario.balls) == 1


class Goal(NamedTuple):
    kind: str
    ball: int = 0
    at: Vector = ZERO  # where a star is
    velocity: Vector = ZERO  # with which a star flees, from the hit on
    limit: float = 0  # the least spin in rad/s, or the most that an egg bears in m/s²


class Hint(NamedTuple):
    control: Control
    to: Any  # a number or a vector. With every hint's value, the challenge is won
    text: str


@dataclass(frozen=True, eq=False)
class Challenge:
    start: Scenario
    controls: tuple[Control, ...]
    goals: tuple[Goal, ...]
    hints: tuple[Hint, ...]
    why: str  # is said after a win

    @property
    def title(self) -> str:
        return self.start.title


def with_settings(scenario: Scenario, settings: dict[Control, Any]) -> Scenario:
    """Raises `InputError` if they make it illegal."""
    balls = [*scenario.balls]
    changes: dict[str, Any] = {}
    for control, value in settings.items():
        if control.ball >= 0:
            balls[control.ball] = replace(balls[control.ball], **{control.name: value})
        elif control.is_of_the_walls(scenario):
            changes["arena"] = replace(scenario.arena, restitution=value)
        else:
            changes[control.name] = value
    return replace(scenario, balls=balls, **changes)


def read_challenges(value: object, folder: Path | None) -> tuple[Challenge, ...]:
    """True, false, or names. Files are looked for from `folder`, and a link has none."""
    if isinstance(switch := as_switch(value), bool):
        return tuple(map(built_in_challenge, CHALLENGES)) if switch else ()
    if not isinstance(value, str | list):
        raise InputError(f"challenges: give true, false or a list of names, not {quote(value)}.")
    names = value.split(",") if isinstance(value, str) and not folder else components(value)
    if len(names) > MOST_CHALLENGES:
        raise InputError(f"challenges: give up to {MOST_CHALLENGES}, not {len(names):,}.")
    return tuple(_named(read_label(name, "challenges"), folder) for name in names)


@cache
def built_in_challenge(name: str) -> Challenge:
    path = files("collision_lab.assets") / "challenges" / f"{name}.toml"
    return challenge_from_text(path.read_text("utf-8"))


def open_challenge(path: Path) -> Challenge:
    with errors_in(str(path)):
        challenge = challenge_from_text(read_text(str(path.absolute())))
        return replace(challenge, start=with_pictures(challenge.start, path.parent))


def challenge_from_text(text: str) -> Challenge:
    document = read_toml(text)
    check_format(document.get("format", FORMAT))
    if "challenge" not in document:
        raise InputError("It has no [challenge] table. A plain scenario goes under “scenarios”.")
    for key in document.keys() & {"goal", "hint"}:
        raise InputError(f"Write [[challenge.{key}]], not [[{key}]].")
    check_keys(document, ("format", "challenge", *SETUP_KEYS))
    if "gas" in document or len(tables_of(document, "ball")) > MOST_BALLS:
        raise InputError(f"A challenge has up to {MOST_BALLS} balls, and no gas.")
    start = read_setup(document, is_typed=True)
    for key, room in (("title", TITLE_ROOM), ("description", TEXT_ROOM)):
        read_own_text(document.get(key, ""), key, room)
    table = entry(
        document["challenge"], "Challenge", ("change", "why", "goal", "hint"), ("change", "goal")
    )
    with errors_in("change"):
        controls = (*dict.fromkeys(_control(each, start) for each in components(table["change"])),)
        if not controls:
            raise InputError('name at least one value, such as ["mass 1"].')
    goals, hints = (tables_of(table, key, f"challenge.{key}") for key in ("goal", "hint"))
    if not 1 <= len(goals) <= MOST_GOALS:
        raise InputError(f"A challenge needs 1 to {MOST_GOALS} goals, not {len(goals):,}.")
    challenge = Challenge(
        start,
        controls,
        tuple(_goal(each, f"Goal {n}", start) for n, each in enumerate(goals, 1)),
        tuple(_hint(each, f"Hint {n}", start, controls) for n, each in enumerate(hints, 1)),
        read_own_text(table.get("why", ""), "why", TEXT_ROOM),
    )
    if len({hint.control for hint in challenge.hints}) < len(hints):
        raise InputError("Two hints are about the same value. Keep one of them.")
    with errors_in("With the hints’ values"):
        solution_of(challenge)
    return challenge


def solution_of(challenge: Challenge) -> Scenario:
    return with_settings(challenge.start, {hint.control: hint.to for hint in challenge.hints})


def _named(name: str, folder: Path | None) -> Challenge:
    if name.lower() in CHALLENGES:
        return built_in_challenge(name.lower())
    if folder and os.path.isfile(folder / name):  # noqa: PTH113 - never raises
        return open_challenge(folder / name)
    guess = nearest(name, CHALLENGES, at_least=0.7)
    hint = f"Did you mean “{guess}”?" if guess else f"Built in are: {', '.join(CHALLENGES)}."
    if not folder:
        raise InputError(f"There is no built-in challenge named {quote(name)}. {hint}")
    raise InputError(
        f"There is no built-in challenge named {quote(name)}, and no such file in "
        f"{folder.absolute()}. {hint}"
    )


def _control(value: object, start: Scenario) -> Control:
    """Such as "mass 2", or "bounciness"."""
    word, number = re.findall(r"^(.*?)\s*([0-9]*)$", read_label(value, "change")[:100])[0]
    word = read_word(word, "value to change", (*_OF_A_BALL, *_OF_ALL, *_OTHER_NAMES))
    name, count = _OTHER_NAMES.get(word, word), len(start.balls)
    if name in _OF_A_BALL:
        if not number and count > 1:
            raise InputError(f"say which ball’s, as in “{word} 1”.")
        ball = _ball(number or 1, start)
        if ball > 1:
            raise InputError("visitors can change only balls 1 and 2.")
        return Control(name, ball)
    if number:
        raise InputError(f"“{word}” is the same for every ball, so it takes no number.")
    if name == "stiffness" and (start.contact != "soft" or count > 1):
        raise InputError('the stiffness can be changed only with one ball and contact = "soft".')
    if name == "restitution" and start.contact == "stick":
        raise InputError('with contact = "stick", there is no bounciness to change.')
    return Control(name)


def _ball(value: object, start: Scenario) -> int:
    number = read_number(value, "ball")
    if not (number.is_integer() and 1 <= number <= len(start.balls)):
        raise InputError(f"there is no ball {number:g}.")
    return int(number) - 1


def _vector(value: object, key: str, unit: str, start: Scenario) -> Vector:
    x, *y = read_components(value, key, unit)
    if start.mode == "2d" and not y:
        raise InputError(f"{key}: give two numbers, [x, y].")
    if start.mode == "1d" and any(y):
        raise InputError(f"{key}: the track has no y. Give one number, such as 1.5.")
    return x, y[0] if y else 0.0


def _goal(value: object, name: str, start: Scenario) -> Goal:
    table = entry(value, name, Goal._fields, required=("kind",))
    with errors_in(name):
        kind = read_word(table["kind"], "kind of goal", _GOAL_KEYS)
        needed, optional = _GOAL_KEYS[kind]
        if stray := table.keys() - {"kind", "ball", *needed, *optional}:
            raise InputError(f"“{kind}” takes no “{min(stray)}”.")
        if missing := set(needed) - table.keys():
            raise InputError(f"“{kind}” needs the key “{min(missing)}”.")
        if kind == "egg" and start.contact != "soft":
            raise InputError('an egg needs bumpers. Add contact = "soft" at the top.')
        if kind == "spin" and (start.contact, start.mode) != ("stick", "2d"):
            raise InputError('only balls with contact = "stick" and mode = "2d" can spin.')
        if kind in ("stick", "spin") and len(start.balls) < 2:
            raise InputError(f"“{kind}” needs two balls.")
        goal = Goal(
            kind,
            _ball(table.get("ball", 1), start),
            _vector(table.get("at", ZERO), "at", "m", start),
            _vector(table.get("velocity", ZERO), "velocity", "m/s", start),
            read_number(table.get("limit", 1), "limit"),
        )
        if goal.limit <= 0:
            raise InputError(f"limit: give more than 0, not {goal.limit:g}.")
        if not is_in_the_arena(goal.at, start):
            raise InputError("the star is outside the arena.")
        if math.hypot(*goal.velocity) > TOP_SPEED:
            raise InputError(f"a star flees at up to {TOP_SPEED:g} m/s.")
    return goal


def is_in_the_arena(place: Vector, scenario: Scenario) -> bool:
    arena = scenario.arena
    return abs(place[0]) <= arena.width / 2 and abs(place[1]) <= arena.height / 2


def _hint(value: object, name: str, start: Scenario, controls: tuple[Control, ...]) -> Hint:
    table = entry(value, name, ("change", "to", "text"), required=("change", "to"))
    with errors_in(name):
        if (control := _control(table["change"], start)) not in controls:
            raise InputError(f"{quote(table['change'])} is not in the challenge’s “change”.")
        to: Any
        if control.name in ("position", "velocity"):
            to = _vector(table["to"], "to", _UNITS[control.name], start)
            if control.name == "velocity" and math.hypot(*to) > TOP_SPEED:
                raise InputError(f"to: visitors can give a ball up to {TOP_SPEED:g} m/s.")
        else:
            to = read_number(table["to"], "to", _UNITS[control.name])
            stops = parameters_of("ball" if control.ball >= 0 else "setup")[control.name].dial_stops
            if not stops[0] <= to <= stops[-1]:
                raise InputError(f"to: visitors can set {stops[0]:g} to {stops[-1]:g}, not {to:g}.")
        return Hint(control, to, read_own_text(table.get("text", ""), "text", _HINT_ROOM))
