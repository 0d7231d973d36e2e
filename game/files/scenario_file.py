"""The set-up in a scenario file, or in one step of its lesson."""

from typing import Any

from collision_lab.engine import Arena, Ball, Explosion, Gas, InputError, Scenario, scatter
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase
from collision_lab.engine.scenario import check_ball_count, valid_mode
from collision_lab.engine.values import RESTITUTION, ball_called, components, part_of

from .numbers import read_components, read_number
from .reading import read_label
from .toml_tables import TOP_KEYS, as_switch, entry, tables_of

SETUP_KEYS = tuple(key for key in TOP_KEYS if key not in ("format", "view", "lesson"))

_ARENA_KEYS = ("width", "height", "walls")
_BALL_KEYS = ("mass", "position", "velocity", "radius")
_GAS_KEYS = ("count", "mass", "radius", "speed", "region", "seed")
_EXPLOSION_KEYS = ("time", "energy", "balls")


def read_setup(document: dict[str, Any]) -> Scenario:
    mode = valid_mode(read_label(document.get("mode", "2d"), "mode"))
    arena = _arena(document.get("arena", {}))
    gases = [
        _gas(gas, phrase("Gas {number}", number=n))
        for n, gas in enumerate(tables_of(document, "gas"), 1)
    ]
    listed = tables_of(document, "ball")
    if listed or not gases:
        check_ball_count(len(listed))
    balls = [_ball(ball, ball_called(n), mode == "2d") for n, ball in enumerate(listed, 1)]
    return Scenario(
        balls=scatter(gases, arena, mode, around=balls) if gases else balls,
        restitution=read_number(document.get("restitution", 1), RESTITUTION),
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
        key: read_number(size, part_of(phrase("Arena"), phrase(key))) for key, size in table.items()
    }
    return Arena(**sizes, walls=walls)


def _ball(value: object, name: str, needs_y: bool) -> Ball:
    table = entry(value, name, _BALL_KEYS, required=("mass", "position"))
    return Ball(
        mass=read_number(table["mass"], part_of(name, phrase("mass"))),
        position=_vector(table["position"], part_of(name, phrase("position")), needs_y),
        velocity=_vector(table.get("velocity", [0, 0]), part_of(name, phrase("velocity")), needs_y),
        radius=read_number(table["radius"], part_of(name, phrase("radius")))
        if "radius" in table
        else None,
    )


def _gas(value: object, name: str) -> Gas:
    table = entry(value, name, _GAS_KEYS, required=("count", "mass"))
    region = table.pop("region", {})
    if not isinstance(region, dict):
        raise InputError(
            phrase("{name}, region: write it as {{ x = [-5, 0], y = [-2, 2] }}.", name=name)
        )
    values: dict[str, Any] = {
        key: read_number(v, part_of(name, phrase(key))) for key, v in table.items()
    }
    for axis, limits in entry(region, part_of(name, phrase("region")), ("x", "y")).items():
        label = part_of(name, phrase("region") + f" {axis}")
        values[axis] = [read_number(limit, label) for limit in components(limits)]
    return Gas(**values)


def _explosion(value: object, name: str) -> Explosion:
    table = entry(value, name, _EXPLOSION_KEYS, required=("time", "energy"))
    numbers = components(table.get("balls", [1, 2]))
    rows: Any = [read_number(number, part_of(name, phrase("ball"))) - 1 for number in numbers]
    time, energy = (
        read_number(table[key], part_of(name, phrase(key))) for key in ("time", "energy")
    )
    return Explosion(time, energy, rows)


def _vector(value: object, label: str, needs_y: bool) -> Vector:
    parts = read_components(value, label)
    if len(parts) == 2:
        return parts[0], parts[1]
    if needs_y:
        raise InputError(
            phrase('{label}: give two numbers, [x, y], or set mode = "1d".', label=label)
        )
    return parts[0], 0.0
