"""The set-up in a scenario file, or in one step of its lesson."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from collision_lab.engine import Arena, Ball, Explosion, Gas, Scenario
from collision_lab.engine.balls import BallTable, Looks
from collision_lab.engine.events import Vector
from collision_lab.engine.limits import valid_contact
from collision_lab.engine.scenario import Mode, check_ball_count, valid_mode
from collision_lab.engine.values import components, part_of

from ..text.messages import Words, input_error, joined, message
from ..text.numbers import read_components, read_number
from ..text.velocities import read_velocity
from .colors import read_color
from .gases import scattered
from .parameters import Owner, keys_of, owner_called, single_numbers_of, value_called
from .pictures import read_picture_name
from .reading import errors_in, read_label
from .texts import read_own_text
from .toml_tables import TOP_KEYS, as_switch, entry, tables_of

SETUP_KEYS = tuple(key for key in TOP_KEYS if key not in ("format", "view", "lesson"))
NAME_ROOM = 24  # characters

_LOOKS: dict[str, Callable[[object, str], str]] = {
    "name": partial(read_own_text, longest=NAME_ROOM),
    "color": read_color,
    "picture": read_picture_name,
}
_POSITION, _VELOCITY = message("position"), message("velocity")


def read_setup(document: dict[str, Any], is_typed: bool) -> Scenario:
    """`is_typed` is false for a file that the lab saved, whose track keeps the plane's y values."""
    mode = valid_mode(read_label(document.get("mode", "2d"), "mode"))
    arena = _arena(document.get("arena", {}))
    gases = [_gas(gas, row) for row, gas in enumerate(tables_of(document, "gas"))]
    saved = document.get("ball")
    listed = saved if isinstance(saved, BallTable) else tables_of(document, "ball")
    contact = valid_contact(read_label(document.get("contact", "smooth"), "contact"))
    if "stiffness" in document and contact != "soft":
        raise input_error('“stiffness” is for springy bumpers. Add contact = "soft", or remove it.')
    if listed or not gases:
        check_ball_count(len(listed))
    return scattered(
        listed
        if isinstance(listed, BallTable)
        else [_ball(ball, row, mode, is_typed) for row, ball in enumerate(listed)],
        gases,
        **_numbers(document, "setup", ""),
        mode=mode,
        contact=contact,
        arena=arena,
        title=read_own_text(document.get("title", ""), "title"),
        description=read_own_text(document.get("description", ""), "description"),
        gas_rule=as_switch(document.get("gas_rule", bool(gases))),
        explosions=[
            _explosion(explosion, row)
            for row, explosion in enumerate(tables_of(document, "explosion"))
        ],
    )


def _table(value: object, owner: Owner, name: Words, *other_keys: str) -> dict[str, Any]:
    return entry(value, name, (*keys_of(owner), *other_keys), keys_of(owner, only_required=True))


def _numbers(table: dict[str, Any], owner: Owner, name: Words) -> dict[str, Any]:
    """The single numbers that the table gives, under the engine's names for them."""
    return {
        parameter.stored_as: read_number(table[key], value_called(parameter, name), parameter.unit)
        for key, parameter in single_numbers_of(owner).items()
        if key in table
    }


def _arena(value: object) -> Arena:
    table = _table(value, "arena", name := owner_called("arena", 0), "walls")
    return Arena(**_numbers(table, "arena", name), walls=as_switch(table.get("walls", True)))


def _ball(value: object, row: int, mode: Mode, is_typed: bool) -> Ball:
    table = _table(value, "ball", name := owner_called("ball", row), *Looks._fields)
    labels = {"position": part_of(name, _POSITION), "velocity": part_of(name, _VELOCITY)}
    numbers = _numbers(table, "ball", name)
    position = read_components(table["position"], labels["position"], "m")
    velocity = read_velocity(table.get("velocity", [0, 0]), name, "m/s").parts
    if mode == "1d" and is_typed:
        for key, label in labels.items():
            _check_for_decimal_comma(table.get(key), label)
    return Ball(
        **numbers,
        position=_vector(position, labels["position"], mode),
        velocity=_vector(velocity, labels["velocity"], mode),
        **_looks(table, name),
    )


def _looks(table: dict[str, Any], name: Words) -> dict[str, Any]:
    if not (keys := [key for key in _LOOKS if table.get(key, "") != ""]):
        return {}
    with errors_in(name):
        return {key: _LOOKS[key](table[key], key) for key in keys}


def _gas(value: object, row: int) -> Gas:
    table = _table(value, "gas", name := owner_called("gas", row), "region", "seed")
    region = table.get("region", {})
    if not isinstance(region, dict):
        raise input_error("{name}, region: write it as {{ x = [-5, 0], y = [-2, 2] }}.", name=name)
    values = _numbers(table, "gas", name)
    if "seed" in table:
        values["seed"] = read_number(table["seed"], part_of(name, "seed"))
    for axis, limits in entry(region, part_of(name, message("region")), ("x", "y")).items():
        label = part_of(name, joined(message("region"), axis, by=" "))
        values[axis] = tuple(read_number(limit, label, "m") for limit in components(limits))
    return Gas(**values)


def _explosion(value: object, row: int) -> Explosion:
    table = _table(value, "explosion", name := owner_called("explosion", row))
    numbers = components(table.get("balls", [1, 2]))
    rows: Any = [read_number(number, part_of(name, message("ball"))) - 1 for number in numbers]
    return Explosion(**_numbers(table, "explosion", name), balls=rows)


def _check_for_decimal_comma(value: object, label: Words) -> None:
    """The track would drop the 5 of [1,5] without a word."""
    if not (isinstance(value, list) and len(value) == 2):
        return
    x, y = map(str, value)
    if re.fullmatch(r"[-+−–]?\d+", x) and re.fullmatch(r"\d*[1-9]\d*( ?[a-z/]+)?", y):
        raise input_error(
            "{label}: the track has no y, so [{x}, {y}] would run as {x}. Was {x}.{y} meant? "
            "Write that, or {x} alone.",
            label=label,
            x=x[:20],
            y=y[:20],
        )


def _vector(parts: list[float], label: Words, mode: Mode) -> Vector:
    if len(parts) == 2:
        return parts[0], parts[1]
    if mode == "2d":
        raise input_error('{label}: give two numbers, [x, y], or set mode = "1d".', label=label)
    return parts[0], 0.0
