"""Soft contacts that share a ball and overlap in time. Only together do their books balance."""

from typing import NamedTuple

from collision_lab.engine import Event
from collision_lab.engine.events import Vector

MOST_CONTACTS = 24  # whose force curves are kept


class Touch(NamedTuple):
    t: float
    velocity: Vector
    place: Vector


class Overlap(NamedTuple):
    """Those that have ended. It is never changed, so a copy of a history can share it."""

    touches: dict[int, Touch]  # each ball's earliest
    after: dict[int, Vector]
    pressed: frozenset[int]  # the balls whose contacts are still to end
    contacts: tuple[Event, ...]  # the earliest, in the order in which they began
    number: int  # of the first to end between balls, or else 0
    impacts: int
    bounces: int
    lost: float
    peak_force: float


def with_contact(
    pending: tuple[Overlap, ...], event: Event, number: int
) -> tuple[Overlap, tuple[Overlap, ...]]:
    """The overlap that a contact belongs to, and the other pending ones."""
    is_wall = event.kind == "wall"
    rows = zip(event.balls, event.before, event.positions, strict=True)
    whole = Overlap(
        touches={ball: Touch(event.t, velocity, place) for ball, velocity, place in rows},
        after=dict(zip(event.balls, event.after, strict=True)),
        pressed=frozenset(event.still_pressed),
        contacts=(event,),
        number=0 if is_wall else number,
        impacts=int(not is_wall),
        bounces=int(is_wall),
        lost=event.kinetic_energy_lost,
        peak_force=event.peak_force or 0.0,
    )
    others = []
    for earlier in pending:
        if earlier.touches.keys().isdisjoint(event.balls):
            others.append(earlier)
        else:
            whole = _merged(earlier, whole)
    return whole, tuple(others)


def _merged(earlier: Overlap, later: Overlap) -> Overlap:
    touches = {**later.touches}
    for ball, touch in earlier.touches.items():
        if touch.t <= touches.get(ball, touch).t:
            touches[ball] = touch
    contacts = sorted(earlier.contacts + later.contacts, key=lambda contact: contact.t)
    return Overlap(
        touches,
        earlier.after | later.after,
        earlier.pressed.difference(later.after) | later.pressed,
        tuple(contacts[:MOST_CONTACTS]),
        min(filter(None, (earlier.number, later.number)), default=0),
        earlier.impacts + later.impacts,
        earlier.bounces + later.bounces,
        earlier.lost + later.lost,
        max(earlier.peak_force, later.peak_force),
    )
