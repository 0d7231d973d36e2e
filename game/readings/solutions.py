"""A solution as plain data, under the keys that a problem is given by."""

from collections.abc import Mapping

from collision_lab.engine.unknowns.problem import (
    ANGLE,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASS_RATIO,
    PARTS,
    TIME,
    VELOCITIES,
    E,
    Key,
    Problem,
    part,
    velocity_in,
)

from ..files.problem_values import CONTACT, SMOOTH, STICK, WALL


def solution_data(problem: Problem, values: Mapping[Key, float]) -> dict[str, object]:
    """What is not determined is None. `known_parts` has what is known of such a velocity."""
    data: dict[str, object] = {M1: values.get(M1), M2: WALL if problem.has_wall else values.get(M2)}
    known_parts = {}
    for name in VELOCITIES:
        velocity = velocity_in(values, name)
        data[name] = velocity and [*velocity]
        if not (velocity or problem.on_track):
            parts = {each: values[part(name, each)] for each in PARTS if part(name, each) in values}
            if parts:
                known_parts[name] = parts
    data |= {E: values.get(E), ANGLE: values.get(ANGLE), CONTACT: contact_of(problem)}
    data |= {key: values.get(key) for key in (LOST, IMPULSE, FORCE, TIME, MASS_RATIO)}
    return data | {"known_parts": known_parts}


def contact_of(problem: Problem) -> str:
    return STICK if problem.sticks else SMOOTH
