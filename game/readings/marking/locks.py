"""Whether a student could have reached a set-up from a step's own."""

from collections.abc import Callable
from operator import attrgetter

from collision_lab.engine import Scenario

from ...files.gases import gases_of, listed_balls
from ...files.lesson import BALL_LOCKS, Step

_OF_THE_SETUP: dict[str, Callable[[Scenario], object]] = {
    "restitution": attrgetter("restitution", "contact"),
    "mode": attrgetter("mode", "contact"),
    "arena": attrgetter("arena"),
    "explosion": lambda setup: [(each.t, each.energy) for each in setup.explosions],
    "balls": lambda setup: len(setup.balls),
}


def broken_lock(step: Step, changed: Scenario) -> str:
    """The name of one that `changed` breaks, if there is any."""
    own, locked = step.setup, step.locked
    # A ball that is removed takes its explosion with it, and the later balls move up.
    has_fewer = len(changed.balls) < len(own.balls) and "balls" not in locked
    for lock, value_of in _OF_THE_SETUP.items():
        is_excused = has_fewer and lock == "explosion" and not changed.explosions
        if lock in locked and value_of(changed) != value_of(own) and not is_excused:
            return lock
    if "balls" in locked and gases_of(changed) not in ((), gases_of(own)):
        return "balls"
    if (
        "stiffness" in locked
        and changed.contact == own.contact
        and changed.stiffness != own.stiffness
    ):
        return "stiffness"
    before = listed_balls(own) if gases_of(changed) else own.balls
    for lock in BALL_LOCKS:
        value_of = attrgetter(lock)
        if has_fewer:
            known = {*map(value_of, before)}
            if lock in locked and any(value_of(b) not in known for b in listed_balls(changed)):
                return lock
            continue
        for row, (old, new) in enumerate(zip(before, listed_balls(changed), strict=False)):
            if (lock in locked or f"{lock} {row + 1}" in locked) and value_of(old) != value_of(new):
                return lock
    return ""
