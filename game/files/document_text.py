"""A document as TOML. A general writer would put each number of a position on a line of its own."""

import json
from collections.abc import Iterator
from typing import Any

from collision_lab.engine import Arena, Scenario

from .document import FORMAT, Document
from .lesson import Step

Values = dict[str, Any]  # a table's keys; None is one that is left out


def document_text(document: Document) -> str:
    """Floats are written in full, so that reading it gives the identical run."""
    return "\n".join([*_lines(document_values(document), ""), ""])


def document_values(document: Document) -> Values:
    view, lesson = document.view, document.lesson
    values = {"format": FORMAT, **setup_values(document.scenario), "view": view and view._asdict()}
    if not (lesson and lesson.steps):
        return values | {"lesson": None}
    steps = [*map(_step_values, lesson.steps)]
    opening = {"title": lesson.title or None, "open_at": _counted(document.step)}
    return values | {"lesson": opening | {"step": steps}}


def setup_values(scenario: Scenario) -> Values:
    arena = scenario.arena
    walls = arena.is_closed or arena.walls or False
    size = {"width": arena.width, "height": arena.height}
    return {
        "title": scenario.title or None,
        "description": scenario.description or None,
        "mode": scenario.mode,
        "restitution": scenario.restitution,
        "gas_rule": scenario.gas_rule or None,
        "arena": None if arena == Arena() else size | {"walls": walls},
        "ball": [
            {"mass": b.mass, "position": b.position, "velocity": b.velocity, "radius": b.radius}
            for b in scenario.balls
        ],
        "explosion": [
            {"time": each.t, "energy": each.energy, "balls": tuple(map(_counted, each.balls))}
            for each in scenario.explosions
        ],
    }


def _step_values(step: Step) -> Values:
    question = step.question
    asked = question and question._asdict() | {
        "ball": _counted(question.ball),
        "text": question.text or None,
    }
    return {
        "title": step.title or None,
        "instruction": step.instruction or None,
        "panels": step.panels,
        "locked": step.locked,
        "frame": step.frame,
        "question": asked,
        "setup": setup_values(step.setup),
    }


def _lines(values: Values, prefix: str) -> Iterator[str]:
    """A list holds tables, and a tuple plain values. Those of the table itself come first."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from ("", f"[{prefix}{key}]", *_lines(value, f"{prefix}{key}."))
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
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return json.dumps(value, ensure_ascii=False).replace("\x7f", " ")


def _counted(row: int | None) -> int | None:
    return None if row is None else row + 1
