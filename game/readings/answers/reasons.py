"""The sentences of a working: why an equation holds, and why a root is no collision."""

from collision_lab.engine.unknowns.laws import Principle
from collision_lab.engine.unknowns.outcome import Dropped, Fault
from collision_lab.engine.unknowns.problem import (
    DIRECTION,
    MASSES,
    SPEED,
    V1_PRIME,
    V2_PRIME,
    VELOCITIES,
    Key,
    Problem,
    X,
    part,
)

from ...text.messages import Words, joined, message
from ...text.problem_units import Units
from .names import statement

_PRINCIPLES: dict[Principle, Words] = {
    "momentum": message("Momentum is conserved:"),
    "restitution": message("The balls part at e times the speed at which they approached:"),
    "split": message("Split each velocity along n and t:"),
    "join": message("Put the components back together:"),
    "tangent": message("Along t there is no force, so nothing changes:"),
    "energy": message("The kinetic energy lost is that before, less that after:"),
    "elastic": message("The collision is elastic, so kinetic energy is conserved:"),
    "impulse": message("The impulse is the momentum that ball 1 loses and ball 2 gains:"),
    "loss": message("Without the velocities, the laws of momentum and energy come to this:"),
    "force": message("The impulse is the average force times the contact time:"),
    "size": message("A vector’s size follows from its components:"),
    "component": message("A vector’s components follow from its size and direction:"),
    "opposite": message("The two velocities change along one line, that of the impulse:"),
    "stops": message("The ball sticks to the wall, so it stops:"),
}
_AT_A_WALL: dict[Principle, Words] = {
    "restitution": message("The ball leaves the wall at e times the speed at which it approached:"),
    "impulse": message("The impulse on the wall is the momentum that the ball loses:"),
}
_FAULTS: dict[Fault, Words] = {
    "no_collision": message("The velocities would not change, so that is no collision."),
    "mass": message("A mass must be positive."),
    "speed": message("A ball would move against the direction that is given for it."),
    "passes_through": message("The balls would pass through each other."),
    "already_parting": message("The balls would already be parting, so they would never hit."),
    "pulls": message("The contact would have to pull, and it can only push."),
}
_FAULTS_AT_A_WALL: dict[Fault, Words] = {
    "passes_through": message("The ball would pass through the wall."),
    "already_parting": message("The ball would already be leaving the wall."),
}


def principle_of(principle: Principle, problem: Problem, axis: str = "") -> Words:
    if principle == "momentum" and axis:
        if problem.sticks:
            return message(
                "They stick, so v₂′ = v₁′, and momentum is conserved along {axis}:", axis=axis
            )
        return message("Momentum is conserved along {axis}:", axis=axis)
    if principle == "momentum" and problem.sticks:
        return message("They stick, so v₂′ = v₁′, and momentum is conserved:")
    if principle == "restitution" and axis and not problem.has_wall:
        return message(
            "Along the line of centers, the balls part at e times the speed at which they "
            "approached:"
        )
    return (_AT_A_WALL.get(principle) if problem.has_wall else "") or _PRINCIPLES[principle]


def why_dropped(dropped: Dropped, problem: Problem, units: Units, besides: Key = "") -> Words:
    """With the values that show it, where a few do."""
    fault, values = dropped.fault, dropped.values
    aimed = [name for name in VELOCITIES if part(name, DIRECTION) in problem.givens]
    telling = {
        "mass": [key for key in MASSES if values.get(key, 1) <= 0],
        "speed": [key for name in aimed if values.get(key := part(name, SPEED), 1) <= 0],
        "passes_through": [
            part(name, X)
            for name in (V1_PRIME, V2_PRIME)[: 2 - problem.has_wall]
            if problem.on_track
        ],
    }
    keys = [
        key for key in telling.get(fault, ()) if key in values.keys() - {besides, *problem.givens}
    ]
    stated = joined(*(statement(k, values[k], problem.on_track, units) for k in keys), by=", ")
    why = (_FAULTS_AT_A_WALL.get(fault) if problem.has_wall else "") or _FAULTS[fault]
    if fault == "speed" and not any(values[key] for key in telling[fault]):
        why = message("A ball at rest has no direction.")
    return joined(stated and message("It would take {values}.", values=stated), why, by=" ")
