"""The problem that the solver starts with, and those that are one click away."""

from typing import NamedTuple

from collision_lab.engine.unknowns.problem import Key

from ...text.messages import FieldText, Numerals, Words, message
from .typed_problem import TypedProblem


class Example(NamedTuple):
    title: Words
    story: Words
    typed: TypedProblem


def _texts(listed: str) -> dict[Key, FieldText]:
    return {key: Numerals(text) for key, text in (each.split("=") for each in listed.split())}


FIRST = TypedProblem(_texts("m1=2 m2=1 v1.x=3 v2.x=−1 e=0.8"))
EXAMPLES = (
    Example(
        message("Cars lock"),
        message("A car going east and a van going north lock together. How do they move off?"),
        TypedProblem(
            _texts("m1=1100 m2=1900 v1.speed=14 v1.direction=0 v2.speed=9 v2.direction=90"),
            on_track=False,
            sticks=True,
            is_polar=True,
        ),
    ),
    Example(
        message("Explosion"),
        message(
            "A spring parts two carts. In an explosion both have the same velocity before, "
            "and the energy lost is negative."
        ),
        TypedProblem(_texts("m1=3 m2=1.5 v1.x=0 v2.x=0 v2_prime.x=4")),
    ),
    Example(
        message("Force on a wall"),
        message("A ball bounces back from a wall in 0.008 s. What is the average force?"),
        TypedProblem(_texts("m1=0.16 v1.x=12 v1_prime.x=−9 contact_time=0.008"), has_wall=True),
    ),
    Example(
        message("Pucks"),
        message("A puck glances off an equal one at rest, elastically. Where does the other go?"),
        TypedProblem(
            _texts(
                "m1=0.17 m2=0.17 v1.speed=6 v1.direction=0 v2.speed=0 v1_prime.direction=35 e=1"
            ),
            on_track=False,
            is_polar=True,
        ),
    ),
)
