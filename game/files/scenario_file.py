"""Scenario files (TOML, format 1), and the built-in ones."""

import os
import tomllib
from collections.abc import Collection
from functools import cache, partial
from importlib.resources import files
from typing import Any, cast

from collision_lab.engine import Arena, Ball, InputError, Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import Mode, check_ball_count
from collision_lab.engine.values import RESTITUTION, quote

from .numbers import float_or_token, read_components, read_number
from .reading import (
    STANDARD_INPUT,
    errors_in,
    nearest,
    parse,
    read_label,
    read_text,
    source_name,
    unknown_key,
    with_plain_keys,
)
from .toml_numbers import quote_odd_numbers

FORMAT = 1
# In the order of their number keys.
PRESETS = ("equal-masses", "heavy-hits-light", "rear-end", "perfectly-inelastic", "glancing")

_KEYS = ("format", "title", "description", "mode", "restitution", "arena", "ball")
_ARENA_KEYS = ("width", "height", "walls")
_BALL_KEYS = ("mass", "position", "velocity", "radius")


def open_scenario(source: str) -> Scenario:
    """The built-in scenario of that name, or else that file."""
    if source in PRESETS:
        return preset(source)
    if source != STANDARD_INPUT and not os.path.exists(source):  # noqa: PTH110 - never raises
        if source.lower() in PRESETS:
            return preset(source.lower())
        guess = nearest(source, PRESETS, at_least=0.6)
        raise InputError(
            f"There is no file or built-in scenario named “{source}”. "
            + (f"Did you mean “{guess}”?" if guess else "“collision-lab scenarios” lists them.")
        )
    with errors_in(source_name(source)):
        return scenario_from_text(read_text(source))


@cache
def preset(name: str) -> Scenario:
    path = files("collision_lab.assets") / "scenarios" / f"{name}.toml"
    return scenario_from_text(path.read_text("utf-8"))


def scenario_from_text(text: str) -> Scenario:
    if text.lstrip(" \n[").startswith("{"):
        raise InputError("This looks like JSON, which “collision-lab solve” reads.")
    document = _table(
        parse(quote_odd_numbers(text), partial(tomllib.loads, parse_float=float_or_token), "TOML")
    )
    _check_format(document.get("format", FORMAT))  # first, since a newer file has newer keys
    _check_keys(document, _KEYS)
    mode = read_label(document.get("mode", "2d"), "mode").lower()
    balls = document.get("ball", [])
    if not isinstance(balls, list):
        raise InputError("Each ball needs its own [[ball]] heading, in double brackets.")
    check_ball_count(len(balls))
    return Scenario(
        balls=[_ball(ball, f"Ball {n}", mode == "2d") for n, ball in enumerate(balls, 1)],
        restitution=read_number(document.get("restitution", 1), RESTITUTION),
        mode=cast(Mode, mode),
        arena=_arena(document.get("arena", {})),
        title=read_label(document.get("title", ""), "title"),
        description=read_label(document.get("description", ""), "description"),
    )


def _check_format(value: object) -> None:
    version = read_number(value, "format")
    if version > FORMAT:
        raise InputError(
            f"This file has format {version:g}, and this version of Collision Lab reads "
            f"format {FORMAT}. Open it with a newer version."
        )
    if version != FORMAT:
        raise InputError(f"There is no format {version:g}. Write “format = {FORMAT}”.")


def _arena(value: object) -> Arena:
    with errors_in("Arena"):
        table = _table(value)
        _check_keys(table, _ARENA_KEYS)
    walls = table.pop("walls", True)
    if isinstance(walls, str):
        walls = {"true": True, "false": False}.get(walls.strip().lower(), walls)
    sizes = {key: read_number(size, f"Arena, {key}") for key, size in table.items()}
    return Arena(**sizes, walls=walls)


def _ball(value: object, name: str, needs_y: bool) -> Ball:
    with errors_in(name):
        table = _table(value)
        _check_keys(table, _BALL_KEYS)
        for key in ("mass", "position"):
            if key not in table:
                raise InputError(f"the {key} is missing.")
    return Ball(
        mass=read_number(table["mass"], f"{name}, mass"),
        position=_vector(table["position"], f"{name}, position", needs_y),
        velocity=_vector(table.get("velocity", [0, 0]), f"{name}, velocity", needs_y),
        radius=read_number(table["radius"], f"{name}, radius") if "radius" in table else None,
    )


def _vector(value: object, label: str, needs_y: bool) -> Vector:
    parts = read_components(value, label)
    if len(parts) == 2:
        return parts[0], parts[1]
    if needs_y:
        raise InputError(f'{label}: give two numbers, [x, y], or set mode = "1d".')
    return parts[0], 0.0


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected a table of keys and values, not {quote(value)}.")
    return with_plain_keys(value.items())


def _check_keys(table: dict[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known and key in _KEYS:
            raise InputError(f"“{key}” belongs at the top of the file, above the first heading.")
        if key not in known:
            raise unknown_key(key, known)
