"""A document as TOML. A general writer would put each number of a position on a line of its own."""

import json
from collections.abc import Iterator
from typing import Any

from collision_lab.engine import Arena, Ball, Gas, Scenario
from collision_lab.engine.balls import BallTable, Looks

from ..text.messages import InLanguages
from .document import FORMAT, Document
from .gases import gases_of, listed_balls
from .lesson import step_values
from .parameters import Owner, single_numbers_of
from .saved_balls import ball_lines

Values = dict[str, Any]  # a table's keys; None is one that is left out


def document_text(document: Document) -> str:
    """Floats are written in full, so that reading it gives the identical run."""
    return "\n".join([*_lines(document_values(document), ""), ""])


def document_values(document: Document) -> Values:
    view, lesson = document.view, document.lesson
    values = {"format": FORMAT, **setup_values(document.scenario), "view": view and view._asdict()}
    if not (lesson and lesson.steps):
        return values | {"lesson": None}
    steps = [step_values(step) | {"setup": setup_values(step.setup)} for step in lesson.steps]
    opening = {"title": lesson.title or None, "open_at": _counted(document.step)}
    return values | {"lesson": opening | {"step": steps}}


def setup_values(scenario: Scenario) -> Values:
    arena, gases, balls = scenario.arena, gases_of(scenario), listed_balls(scenario)
    is_plain_table = isinstance(balls, BallTable) and not balls.looks
    return {
        "title": scenario.title or None,
        "description": scenario.description or None,
        "mode": scenario.mode,
        **numbers_of(scenario, "setup"),
        "stiffness": scenario.stiffness if scenario.contact == "soft" else None,
        "contact": None if scenario.contact == "smooth" else scenario.contact,
        "gas_rule": scenario.gas_rule if scenario.gas_rule or gases else None,
        "arena": None if arena == Arena() else _arena_values(arena),
        "ball": balls if is_plain_table else [*map(ball_values, balls)],
        "gas": [*map(_gas_values, gases)],
        "explosion": [
            numbers_of(each, "explosion") | {"balls": tuple(map(_counted, each.balls))}
            for each in scenario.explosions
        ],
    }


def numbers_of(holder: object, owner: Owner) -> Values:
    return {key: getattr(holder, row.stored_as) for key, row in single_numbers_of(owner).items()}


def _arena_values(arena: Arena) -> Values:
    """An earlier release can still read a file whose walls are elastic."""
    return numbers_of(arena, "arena") | {
        "restitution": arena.restitution if arena.restitution < 1 else None,
        "walls": arena.is_closed or arena.walls or False,
    }


def ball_values(ball: Ball) -> Values:
    """The reader knows a file that the lab saved by the order of the first three keys."""
    first = {"mass": ball.mass, "position": ball.position, "velocity": ball.velocity}
    looks = {key: getattr(ball, key) or None for key in Looks._fields}
    return first | numbers_of(ball, "ball") | looks


def _gas_values(gas: Gas) -> Values:
    region = {"x": gas.x, "y": gas.y} if gas.x or gas.y else None
    return numbers_of(gas, "gas") | {"region": region, "seed": gas.seed}


def _lines(values: Values, prefix: str) -> Iterator[str]:
    """A list holds tables, and a tuple plain values. Those of the table itself come first."""
    for key, value in values.items():
        if isinstance(value, dict) and key != "region":
            yield from ("", f"[{prefix}{key}]", *_lines(value, f"{prefix}{key}."))
        elif isinstance(value, BallTable):
            yield from ball_lines(value, f"{prefix}{key}")
        elif isinstance(value, list):
            for table in value:
                yield from ("", f"[[{prefix}{key}]]", *_lines(table, f"{prefix}{key}."))
        elif value is not None:
            yield f"{key} = {_spelled(value)}"


def _spelled(value: object) -> str:
    """
    >>> _spelled((1.0, 1e-07, "é", False))
    '[1, 1e-07, "é", false]'
    """
    if isinstance(value, InLanguages):
        return _spelled(value.texts)
    if isinstance(value, dict):
        pairs = (f"{key} = {_spelled(each)}" for key, each in value.items() if each is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return json.dumps(value, ensure_ascii=False).replace("\x7f", " ")


def _counted(row: int | None) -> int | None:
    return None if row is None else row + 1
