"""A collision of the run, as a problem for the solver."""

from collections.abc import Sequence

from collision_lab.engine import Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.unknowns.problem import ANGLE, MASSES, E, Key, X, Y, part

from ...readings.explanation import impact_of
from ...readings.frames import Frame
from ...readings.history import Collision
from ...readings.soft_working import is_lone
from ...text.figures import clean, direction, exact, rounded
from ...text.messages import FieldText
from .typed_problem import BEFORE, TypedProblem


def problem_of(collision: Collision, simulation: Simulation, frame: Frame) -> TypedProblem | None:
    """None unless the solver gives the same answer."""
    scenario = simulation.scenario
    if impact := impact_of(collision, simulation, frame):
        masses, before = (impact.m1, impact.m2), (impact.v1, impact.v2)
        return forward(masses, before, impact.e, impact.normal, scenario.contact == "stick")
    is_plain = collision.is_wall and collision.is_single and len(collision.before) == 1
    if not is_plain or collision.e is None or collision.normal is None:
        return None
    # The solver's wall is at rest, as the lab's are only in the lab's own frame.
    if not frame.is_lab or (collision.contacts and not is_lone(collision, scenario)):
        return None
    ((ball, velocity),) = collision.seen_from(frame)[0].items()
    normal = clean((-collision.normal[0], -collision.normal[1]), 1)
    return forward([scenario.balls[ball].mass], [velocity], collision.e, normal)


def forward(
    masses: Sequence[float],
    before: Sequence[Vector],
    e: float,
    normal: Vector,
    sticks: bool = False,
) -> TypedProblem:
    """The problem that asks for the velocities after. One ball alone meets a wall."""
    has_wall = len(masses) == 1
    is_flat = not (normal[1] or any(y for _, y in before))
    texts: dict[Key, FieldText] = {E: exact(e), ANGLE: rounded(direction(normal), 12)}
    for ball, (mass, (x, y)) in enumerate(zip(masses, before, strict=True)):
        texts[MASSES[ball]] = exact(mass)
        texts |= {part(BEFORE[ball], X): rounded(x, 12), part(BEFORE[ball], Y): rounded(y, 12)}
    # On the track, the solver expects ball 1 on the left of a ball that it bounces off.
    on_track = is_flat and (normal[0] > 0 or sticks or has_wall)
    return TypedProblem(texts, on_track, sticks, has_wall)
