"""The set-up in a scenario file, or in one step of its lesson."""

from typing import Any

from collision_lab.engine import Arena, Ball, Explosion, Gas, InputError, Scenario, scatter
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import check_ball_count, valid_mode
from collision_lab.engine.values import RESTITUTION, components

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
    gases = [_gas(gas, f"Gas {n}") for n, gas in enumerate(tables_of(document, "gas"), 1)]
    listed = tables_of(document, "ball")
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
        gas_rule=as_switch(document.get("gas_rule", bool(gases))),
        explosions=[
            _explosion(explosion, f"Explosion {n}")
            for n, explosion in enumerate(tables_of(document, "explosion"), 1)
        ],
    )


def _arena(value: object) -> Arena:
    table = entry(value, "Arena", _ARENA_KEYS)
    walls = as_switch(table.pop("walls", True))
    sizes = {key: read_number(size, f"Arena, {key}") for key, size in table.items()}
    return Arena(**sizes, walls=walls)


def _ball(value: object, name: str, needs_y: bool) -> Ball:
    table = entry(value, name, _BALL_KEYS, required=("mass", "position"))
    return Ball(
        mass=read_number(table["mass"], f"{name}, mass"),
        position=_vector(table["position"], f"{name}, position", needs_y),
        velocity=_vector(table.get("velocity", [0, 0]), f"{name}, velocity", needs_y),
        radius=read_number(table["radius"], f"{name}, radius") if "radius" in table else None,
    )


def _gas(value: object, name: str) -> Gas:
    table = entry(value, name, _GAS_KEYS, required=("count", "mass"))
    region = table.pop("region", {})
    if not isinstance(region, dict):
        raise InputError(f"{name}, region: write it as {{ x = [-5, 0], y = [-2, 2] }}.")
    values: dict[str, Any] = {key: read_number(v, f"{name}, {key}") for key, v in table.items()}
    for axis, limits in entry(region, f"{name}, region", ("x", "y")).items():
        label = f"{name}, region {axis}"
        values[axis] = [read_number(limit, label) for limit in components(limits)]
    return Gas(**values)


def _explosion(value: object, name: str) -> Explosion:
    table = entry(value, name, _EXPLOSION_KEYS, required=("time", "energy"))
    numbers = components(table.get("balls", [1, 2]))
    rows: Any = [read_number(number, f"{name}, ball") - 1 for number in numbers]
    time, energy = (read_number(table[key], f"{name}, {key}") for key in ("time", "energy"))
    return Explosion(time, energy, rows)


def _vector(value: object, label: str, needs_y: bool) -> Vector:
    parts = read_components(value, label)
    if len(parts) == 2:
        return parts[0], parts[1]
    if needs_y:
        raise InputError(f'{label}: give two numbers, [x, y], or set mode = "1d".')
    return parts[0], 0.0
