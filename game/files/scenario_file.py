"""The set-up in a scenario file, or in one step of its lesson."""

import re
from typing import Any

from collision_lab.engine import Arena, Ball, Explosion, Gas, InputError, Scenario, scatter
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase
from collision_lab.engine.scenario import Mode, check_ball_count, valid_mode
from collision_lab.engine.values import RESTITUTION, ball_called, components, part_of

from ..text.numbers import read_components, read_number
from ..text.velocities import read_velocity
from .reading import read_label
from .toml_tables import TOP_KEYS, as_switch, entry, tables_of

SETUP_KEYS = tuple(key for key in TOP_KEYS if key not in ("format", "view", "lesson"))

_ARENA_KEYS = ("width", "height", "walls")
_BALL_KEYS = ("mass", "position", "velocity", "radius")
_GAS_KEYS = ("count", "mass", "radius", "speed", "region", "seed")
_EXPLOSION_KEYS = ("time", "energy", "balls")
_GAS_UNITS = {"mass": "kg", "radius": "m", "speed": "m/s"}


def read_setup(document: dict[str, Any], is_typed: bool) -> Scenario:
    """`is_typed` is false for a file that the lab saved, whose track keeps the plane's y values."""
    mode = valid_mode(read_label(document.get("mode", "2d"), "mode"))
    arena = _arena(document.get("arena", {}))
    gases = [
        _gas(gas, phrase("Gas {number}", number=n))
        for n, gas in enumerate(tables_of(document, "gas"), 1)
    ]
    listed = tables_of(document, "ball")
    if listed or not gases:
        check_ball_count(len(listed))
    balls = [_ball(ball, ball_called(n), mode, is_typed) for n, ball in enumerate(listed, 1)]
    return Scenario(
        balls=scatter(gases, arena, mode, around=balls) if gases else balls,
        restitution=read_number(document.get("restitution", 1), RESTITUTION, ""),
        mode=mode,
        arena=arena,
        title=read_label(document.get("title", ""), "title"),
        description=read_label(document.get("description", ""), "description"),
        gas_rule=as_switch(document.get("gas_rule", bool(gases))),
        explosions=[
            _explosion(explosion, phrase("Explosion {number}", number=n))
            for n, explosion in enumerate(tables_of(document, "explosion"), 1)
        ],
    )


def _arena(value: object) -> Arena:
    table = entry(value, phrase("Arena"), _ARENA_KEYS)
    walls = as_switch(table.pop("walls", True))
    sizes = {
        key: read_number(size, part_of(phrase("Arena"), phrase(key)), "m")
        for key, size in table.items()
    }
    return Arena(**sizes, walls=walls)


def _ball(value: object, name: str, mode: Mode, is_typed: bool) -> Ball:
    table = entry(value, name, _BALL_KEYS, required=("mass", "position"))
    labels = {key: part_of(name, phrase(key)) for key in _BALL_KEYS}
    mass = read_number(table["mass"], labels["mass"], "kg")
    position = read_components(table["position"], labels["position"], "m")
    velocity = read_velocity(table.get("velocity", [0, 0]), name, "m/s").parts
    for key in ("position", "velocity") if mode == "1d" and is_typed else ():
        _check_for_decimal_comma(table.get(key), labels[key])
    return Ball(
        mass=mass,
        position=_vector(position, labels["position"], mode),
        velocity=_vector(velocity, labels["velocity"], mode),
        radius=read_number(table["radius"], labels["radius"], "m") if "radius" in table else None,
    )


def _gas(value: object, name: str) -> Gas:
    table = entry(value, name, _GAS_KEYS, required=("count", "mass"))
    region = table.pop("region", {})
    if not isinstance(region, dict):
        raise InputError(
            phrase("{name}, region: write it as {{ x = [-5, 0], y = [-2, 2] }}.", name=name)
        )
    values: dict[str, Any] = {
        key: read_number(v, part_of(name, phrase(key)), _GAS_UNITS.get(key))
        for key, v in table.items()
    }
    for axis, limits in entry(region, part_of(name, phrase("region")), ("x", "y")).items():
        label = part_of(name, phrase("region") + f" {axis}")
        values[axis] = [read_number(limit, label, "m") for limit in components(limits)]
    return Gas(**values)


def _explosion(value: object, name: str) -> Explosion:
    table = entry(value, name, _EXPLOSION_KEYS, required=("time", "energy"))
    numbers = components(table.get("balls", [1, 2]))
    rows: Any = [read_number(number, part_of(name, phrase("ball"))) - 1 for number in numbers]
    time, energy = (
        read_number(table[key], part_of(name, phrase(key)), unit)
        for key, unit in (("time", "s"), ("energy", "J"))
    )
    return Explosion(time, energy, rows)


def _check_for_decimal_comma(value: object, label: str) -> None:
    """The track would drop the 5 of [1,5] without a word."""
    if not (isinstance(value, list) and len(value) == 2):
        return
    x, y = map(str, value)
    if re.fullmatch(r"[-+−–]?\d+", x) and re.fullmatch(r"\d*[1-9]\d*( ?[a-z/]+)?", y):
        raise InputError(
            phrase(
                "{label}: the track has no y, so [{x}, {y}] would run as {x}. Was {x}.{y} meant? "
                "Write that, or {x} alone.",
                label=label,
                x=x[:20],
                y=y[:20],
            )
        )


def _vector(parts: list[float], label: str, mode: Mode) -> Vector:
    if len(parts) == 2:
        return parts[0], parts[1]
    if mode == "2d":
        raise InputError(
            phrase('{label}: give two numbers, [x, y], or set mode = "1d".', label=label)
        )
    return parts[0], 0.0
