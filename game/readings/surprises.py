"""The notes on what a collision or a wall has just done, where a learner may not expect it."""

from collections.abc import Sequence

from collision_lab.engine import Event

from ..text.figures import reading, seconds
from ..text.messages import Words, joined, message
from .notes import name_balls

_NO_STICKING = message(
    "{balls} did not stick. At e = 0 they stop closing along the line of centers, "
    "but they still slide past each other."
)
_AT_REST = message(
    "{group} has come to rest against the wall. The wall took its momentum, "
    "and the impacts used up its kinetic energy."
)
NO_STICKING_NOTE = _NO_STICKING.filled(balls=message("The balls"))
AT_REST_NOTE = _AT_REST.filled(group=message("The pair"))


def at_rest_note(balls: Sequence[int], count: int) -> Words:
    group = message("The group of {balls}", balls=name_balls(balls))
    return AT_REST_NOTE if count == 2 else _AT_REST.filled(group=group)


def no_sticking_note(balls: Sequence[int], count: int) -> Words:
    who = name_balls(balls).capitalized()
    return NO_STICKING_NOTE if count == 2 else _NO_STICKING.filled(balls=who)


def joining_note(balls: Sequence[int], is_turning: bool) -> Words:
    who = name_balls(balls).capitalized()
    if is_turning:
        return message(
            "{balls} have stuck together. The hit was off center, so they turn as one body.",
            balls=who,
        )
    return message("{balls} have stuck together, and are now one body.", balls=who)


def push_note(bounce: Event) -> Words:
    return message(
        "At t = {time} s the total momentum changed, because a wall pushed on {balls}.",
        time=seconds(bounce.t),
        balls=name_balls(bounce.balls),
    )


def bounce_note(bounce: Event) -> Words:
    push = message(
        "At t = {time} s the total momentum changed, because a wall pushed on {balls} with "
        "{impulse} N·s.",
        time=seconds(bounce.t),
        balls=name_balls(bounce.balls),
        impulse=reading(bounce.impulse or 0.0),
    )
    lost = bounce.kinetic_energy_lost if bounce.e != 1 else 0.0
    loss = message("{energy} J of kinetic energy was lost.", energy=reading(lost)) if lost else ""
    return joined(push, loss, by=" ")
