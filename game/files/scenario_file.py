"""Scenario files (TOML, format 1), and the built-in ones."""

import os
import tomllib
from collections.abc import Collection
from functools import cache, partial
from importlib.resources import files
from typing import Any

from collision_lab.engine import Arena, Ball, Explosion, Gas, InputError, Scenario, scatter
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import check_ball_count, valid_mode
from collision_lab.engine.values import RESTITUTION, components, quote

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
# In the order of their cards, behind “More…”.
MORE = (
    *("recoil", "cradle", "pool-break", "light-behind-heavy"),
    *("pi-100", "pi-10000", "gas-equilibrium", "gas-mixing"),
    *("brownian", "granular"),
)
BUILT_IN = (*PRESETS, *MORE)

_KEYS = (
    "format",
    "title",
    "description",
    "mode",
    "restitution",
    "gas_rule",
    "arena",
    "ball",
    "gas",
    "explosion",
)
_ARENA_KEYS = ("width", "height", "walls")
_BALL_KEYS = ("mass", "position", "velocity", "radius")
_GAS_KEYS = ("count", "mass", "radius", "speed", "region", "seed")
_EXPLOSION_KEYS = ("time", "energy", "balls")


def open_scenario(source: str) -> Scenario:
    """The built-in scenario of that name, or else that file."""
    if source in BUILT_IN:
        return preset(source)
    if source != STANDARD_INPUT and not os.path.exists(source):  # noqa: PTH110 - never raises
        if source.lower() in BUILT_IN:
            return preset(source.lower())
        guess = nearest(source, BUILT_IN, at_least=0.6)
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
    mode = valid_mode(read_label(document.get("mode", "2d"), "mode"))
    arena = _arena(document.get("arena", {}))
    gases = [_gas(gas, f"Gas {n}") for n, gas in enumerate(_tables(document, "gas"), 1)]
    listed = _tables(document, "ball")
    if listed or not gases:
        check_ball_count(len(listed))
    balls = [_ball(ball, f"Ball {n}", mode == "2d") for n, ball in enumerate(listed, 1)]
    return Scenario(
        balls=scatter(gases, arena, mode, around=balls) if gases else balls,
        restitution=read_number(document.get("restitution", 1), RESTITUTION),
        mode=mode,
        arena=arena,
        title=read_label(document.get("title", ""), "title"),
        description=read_label(document.get("description", ""), "description"),
        gas_rule=_switch(document.get("gas_rule", bool(gases))),
        explosions=[
            _explosion(explosion, f"Explosion {n}")
            for n, explosion in enumerate(_tables(document, "explosion"), 1)
        ],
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
    table = _entry(value, "Arena", _ARENA_KEYS)
    walls = _switch(table.pop("walls", True))
    sizes = {key: read_number(size, f"Arena, {key}") for key, size in table.items()}
    return Arena(**sizes, walls=walls)


def _ball(value: object, name: str, needs_y: bool) -> Ball:
    table = _entry(value, name, _BALL_KEYS, required=("mass", "position"))
    return Ball(
        mass=read_number(table["mass"], f"{name}, mass"),
        position=_vector(table["position"], f"{name}, position", needs_y),
        velocity=_vector(table.get("velocity", [0, 0]), f"{name}, velocity", needs_y),
        radius=read_number(table["radius"], f"{name}, radius") if "radius" in table else None,
    )


def _gas(value: object, name: str) -> Gas:
    table = _entry(value, name, _GAS_KEYS, required=("count", "mass"))
    region = table.pop("region", {})
    if not isinstance(region, dict):
        raise InputError(f"{name}, region: write it as {{ x = [-5, 0], y = [-2, 2] }}.")
    values: dict[str, Any] = {key: read_number(v, f"{name}, {key}") for key, v in table.items()}
    for axis, limits in _entry(region, f"{name}, region", ("x", "y")).items():
        label = f"{name}, region {axis}"
        values[axis] = [read_number(limit, label) for limit in components(limits)]
    return Gas(**values)


def _explosion(value: object, name: str) -> Explosion:
    table = _entry(value, name, _EXPLOSION_KEYS, required=("time", "energy"))
    numbers = components(table.get("balls", [1, 2]))
    rows: Any = [read_number(number, f"{name}, ball") - 1 for number in numbers]
    time, energy = (read_number(table[key], f"{name}, {key}") for key in ("time", "energy"))
    return Explosion(time, energy, rows)


def _tables(document: dict[str, Any], key: str) -> list[object]:
    tables = document.get(key, [])
    if not isinstance(tables, list):
        raise InputError(f"Each {key} needs its own [[{key}]] heading, in double brackets.")
    return tables


def _entry(
    value: object, name: str, known: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    with errors_in(name):
        table = _table(value)
        _check_keys(table, known)
        for key in required:
            if key not in table:
                raise InputError(f"the {key} is missing.")
    return table


def _switch(value: Any) -> Any:
    """True or false, even in quotes. Anything else is left for the engine to judge."""
    words = {"true": True, "false": False}
    return words.get(value.strip().lower(), value) if isinstance(value, str) else value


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
