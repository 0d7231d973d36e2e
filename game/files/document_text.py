"""A document as TOML. A general writer would put each number of a position on a line of its own."""

from collections.abc import Iterator, Mapping

from collision_lab.engine import Arena, Scenario

from .document import FORMAT, Document
from .lesson import Step
from .toml_numbers import toml_value


def document_text(document: Document) -> str:
    """Floats are written in full, so that reading it gives the identical run."""
    scenario, view, lesson, step = document
    lines = [f"format = {FORMAT}", *_setup(scenario, "")]
    if view:
        lines += _table("[view]", view._asdict())
    if lesson and lesson.steps:
        lines += _table("[lesson]", {"title": lesson.title, "open_at": _counted(step)})
        for each in lesson.steps:
            lines += _step(each)
    return "\n".join([*lines, ""])


def _setup(scenario: Scenario, prefix: str) -> Iterator[str]:
    names = ("title", "description", "mode", "restitution")
    values = {name: getattr(scenario, name) for name in names}
    yield from _pairs(values | {"gas_rule": scenario.gas_rule or None})
    if (arena := scenario.arena) != Arena():
        walls = arena.is_closed or arena.walls or False
        size = {"width": arena.width, "height": arena.height}
        yield from _table(f"[{prefix}arena]", size | {"walls": walls})
    for ball in scenario.balls:
        names = ("mass", "position", "velocity", "radius")
        yield from _table(f"[[{prefix}ball]]", {name: getattr(ball, name) for name in names})
    for explosion in scenario.explosions:
        balls = [ball + 1 for ball in explosion.balls]
        values = {"time": explosion.t, "energy": explosion.energy, "balls": balls}
        yield from _table(f"[[{prefix}explosion]]", values)


def _step(step: Step) -> Iterator[str]:
    yield from _table("[[lesson.step]]", step._asdict() | {"setup": None, "question": None})
    if question := step.question:
        values = question._asdict() | {"ball": _counted(question.ball)}
        yield from _table("[lesson.step.question]", values)
    yield from _table("[lesson.step.setup]", {})
    yield from _setup(step.setup, "lesson.step.setup.")


def _table(heading: str, values: Mapping[str, object]) -> list[str]:
    return ["", heading, *_pairs(values)]


def _pairs(values: Mapping[str, object]) -> list[str]:
    return [f"{key} = {toml_value(v)}" for key, v in values.items() if v not in (None, "")]


def _counted(row: int | None) -> int | None:
    return None if row is None else row + 1
