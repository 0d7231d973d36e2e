"""Detection: which contact comes next. Here for one or two balls, and in `crowd.py` for more."""

from collections.abc import Collection, Iterator
from math import hypot, inf
from typing import Any, Protocol

from .body import LEFT, Body, Moment
from .contact import TOUCHING, time_to_contact
from .delays import touching_pair_delay, wall_delay

# The moment, in two parts; the other ball or the wall; the ball; the versions of both that it was
# forecast from; whether it only creeps. A plain tuple, which sorts by time and is quick to make.
Contact = tuple[float, float, int, int, int, int, bool]

NEVER: Contact = (inf, 0.0, LEFT, 0, 0, 0, False)
FOREVER = 1e30  # s


class Forecast(Protocol):
    """It depends on past events only, never on when it is asked for."""

    def upkeep(self, now: Moment) -> Iterator[None]:
        """Long work, with pauses. It is due at the start, and whenever `earliest` gives None."""

    def earliest(self, until: float, now: Moment) -> Contact | None:
        """The next contact, or else anything later than `until`."""

    def renew(self, body: Body, time: float, error: float) -> int:
        """Forecast a ball from the event it has arrived at. In a crowd, count those touching it."""

    def near(self, body: Body) -> Collection[Body]:
        """The balls that might be touching it."""

    def packed(self) -> tuple[Any, ...]:
        """Its state between two upkeeps, which nothing will change."""

    def unpack(self, packed: tuple[Any, ...]) -> None:
        """Take over such a state, in place of the first upkeep. The bodies already have theirs."""


class PairForecast:
    """Two balls need no queue, and a squeeze of millions of impacts is a third faster without."""

    def __init__(self, bodies: list[Body]) -> None:
        self._bodies = bodies
        self._contacts = [NEVER, NEVER]

    def upkeep(self, now: Moment) -> Iterator[None]:
        for body in self._bodies:
            self.renew(body, *now)
        yield

    def near(self, body: Body) -> Collection[Body]:
        return self._bodies

    def packed(self) -> tuple[Any, ...]:
        return tuple(self._contacts)

    def unpack(self, packed: tuple[Any, ...]) -> None:
        self._contacts = list(packed)

    def earliest(self, until: float, now: Moment) -> Contact:
        first, second = self._contacts
        contact = first if first < second else second
        if contact[2] < 0 or self._bodies[contact[2]].version == contact[5]:
            return contact
        # The other ball has bounced, and its own forecast covers the pair.
        body = self._bodies[contact[3]]
        delay, wall, creeping = wall_delay(body)
        self._contacts[body.index] = (
            contact_at(body.time, body.time_error + delay, wall, body, 0, creeping)
            if delay < FOREVER
            else NEVER
        )
        return self.earliest(until, now)

    def renew(self, body: Body, time: float, error: float) -> int:
        soonest, partner, creeping = wall_delay(body)
        other = self._bodies[body.index - 1]  # or itself, if it is alone
        elapsed = (time - other.time) + (error - other.time_error)
        dx, dy = other.x + other.vx * elapsed - body.x, other.y + other.vy * elapsed - body.y
        vx, vy = other.vx - body.vx, other.vy - body.vy
        if dx * vx + dy * vy < 0.0:
            reach = body.radius + other.radius
            if hypot(dx, dy) - reach > TOUCHING:
                delay, creeps = time_to_contact(dx, dy, vx, vy, reach), False
            else:
                delay, creeps = touching_pair_delay(body, other, dx, dy)
            if delay < soonest:
                soonest, partner, creeping = delay, other.index, creeps
        self._contacts[body.index] = (
            contact_at(time, error + soonest, partner, body, other.version, creeping)
            if soonest < FOREVER
            else NEVER
        )
        return 0


def contact_at(
    time: float, delay: float, other: int, body: Body, other_version: int, creeps: bool
) -> Contact:
    # This is `later`, written out, since a call would slow every impact.
    total = time + delay
    added = total - time
    error = (time - (total - added)) + (delay - added)
    return total, error, other, body.index, body.version, other_version, creeps
