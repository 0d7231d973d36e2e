"""A problem for the engine's solver, written briefly."""

from collision_lab.engine.unknowns.problem import VELOCITIES, Problem
from collision_lab.game.text.problem_units import Units


def posed(sticks=False, **values):
    texts = {key: str(value) for key, value in values.items() if value != "wall"}
    on_track = not any("@" in text or " " in text for key, text in texts.items() if key[0] == "v")
    for name in texts.keys() & {*VELOCITIES}:
        text = texts.pop(name)
        parts = ("speed", "direction") if "@" in text else ("x", "y")
        texts |= zip((f"{name}.{p}" for p in parts), text.replace("@", " ").split(), strict=False)
    givens = {key: Units().read(key, text, key) for key, text in texts.items() if text != "?"}
    return Problem(givens, on_track, sticks, values.get("m2") == "wall")
