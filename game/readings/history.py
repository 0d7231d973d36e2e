"""The collisions of a run, with bursts merged, and the surprise that most lately needed a note."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import MutableSequence, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import dist, fsum, hypot, inf
from operator import attrgetter

from collision_lab.engine import Event, Scenario
from collision_lab.engine.batch import Batch
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy, spin_energy

from ..text.figures import clean
from ..text.messages import Words, message
from . import surprises
from .crowd import MOST_NUMBERED
from .frames import Frame
from .notes import has_dull_walls, walls_are_the_subject
from .overlaps import Overlap, with_contact

KEPT = 1000
BURST_GAP = 1e-3  # s


@dataclass(slots=True, eq=False)
class Collision:
    """One impact or wall hit, a burst, soft contacts that overlap, or an explosion, with each
    ball's overall velocity before and after.
    """

    number: int  # of its first impact, or else of its first wall hit, as the engine counts them
    serial: int  # of the event that put it on the list, among all events
    t: float
    before: dict[int, Vector]
    after: dict[int, Vector]
    places: dict[int, Vector]  # where each ball was first struck
    kinetic_energy_lost: float
    last_t: float  # from which a burst can go on
    end: float  # by when it is complete
    # These three are those of its first event.
    normal: Vector | None
    impulse: float | None
    e: float | None
    rank: int = 0  # its place in the list, from 1
    impacts: int = 1  # between balls. An explosion has none
    bounces: int = 0  # off walls. A burst at elastic walls does not count its own
    has_settled: bool = False
    spin: tuple[float, float] = (0.0, 0.0)  # a joined pair's ω, before and after
    contacts: tuple[Event, ...] = ()  # the earliest soft ones, in the order in which they began
    peak_force: float | None = None  # of all its soft contacts

    @property
    def balls(self) -> list[int]:
        return sorted(self.before)

    @property
    def is_explosion(self) -> bool:
        return not (self.impacts or self.bounces)

    @property
    def is_wall(self) -> bool:
        return self.bounces > 0 and not self.impacts

    @property
    def name(self) -> Words:
        if self.is_explosion:
            return message("Explosion")
        if self.is_wall:
            return message("Wall hit {number}", number=self.number)
        return message("Collision {number}", number=self.number)

    @property
    def is_single(self) -> bool:
        """Whether one `impulse` is all that happened: from a wall, or between two bodies."""
        is_one = self.impacts + self.bounces <= 1 and not self.has_settled
        return is_one and self.impulse is not None

    @property
    def is_simple(self) -> bool:
        """Whether one impulse between two balls is all that happened."""
        return self.is_single and len(self.before) == 2 and not self.bounces

    @property
    def duration(self) -> float:
        """Of its soft contacts, from the first touch to the last parting."""
        if not self.contacts:
            return 0.0
        return self.contacts[0].duration if self.is_single else self.end - self.t

    def twin(self) -> "Collision":
        """A copy that can go on by itself."""
        return replace(self, before={**self.before}, after={**self.after}, places={**self.places})

    def speed_scale(self, ball: int) -> float:
        """The size of the numbers that this ball's velocity came from."""
        return max(hypot(*self.before[ball]), hypot(*self.after[ball]))

    def momentum_scale(self, scenario: Scenario) -> float:
        return fsum(scenario.balls[ball].mass * self.speed_scale(ball) for ball in self.before)

    def seen_from(self, frame: Frame) -> tuple[dict[int, Vector], dict[int, Vector]]:
        """The velocities before and after, in the balls' order, without rounding residue."""
        before, after = (
            {
                ball: clean(frame.velocity_of(stage[ball]), self.speed_scale(ball))
                for ball in self.balls
            }
            for stage in (self.before, self.after)
        )
        return before, after

    def own_spin(self, ball: int, scenario: Scenario) -> Vector:
        """The energy of a disc's turning about its own center, before and after."""
        mass, radius = scenario.balls[ball].mass, scenario.balls[ball].effective_radius
        return spin_energy(mass, radius, self.spin[0]), spin_energy(mass, radius, self.spin[1])

    def energies(self, scenario: Scenario, frame: Frame) -> tuple[dict[int, float], ...]:
        """Each ball's kinetic energy, with its own spin, before and after."""
        return tuple(
            {
                b: kinetic_energy(scenario.balls[b].mass, v) + self.own_spin(b, scenario)[stage]
                for b, v in velocities.items()
            }
            for stage, velocities in enumerate(self.seen_from(frame))
        )


class History:
    """Among a few balls, a burst takes in every ball that it reaches, as in Newton's cradle.

    Wall hits are entries only where walls are the subject: with one ball, or with dull walls.
    `collisions` is an unbroken run of the latest entries. Earlier ones take a replay.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._count = count = len(scenario.balls)
        # Joining two bursts removes an entry, so more than two balls need some to spare.
        self.collisions: deque[Collision] = deque(maxlen=KEPT + (MOST_NUMBERED if count > 2 else 0))
        self.first_serial = 0  # of the run's first entry, once there is one
        self.events = self._impacts = self._bounces = self._entries = 0
        self._entries_of: MutableSequence[int] = [0] * count
        self.only: int | None = None
        self._surprise: Event | Words = ""  # a wall bounce is put into words only when asked
        self._law, self.lists_walls = scenario.contact, walls_are_the_subject(scenario)
        self._can_slide = scenario.restitution == 0 and self._law == "smooth"
        is_dull = scenario.restitution < 1 or has_dull_walls(scenario)
        self._can_surprise = is_dull or self._law == "stick"
        self._pending: tuple[Overlap, ...] = ()
        self._latest_of: list[Collision | None] = [None] * count
        self.bounce: Event | None = None  # the latest, off a wall
        self.bounce_serial = self._bounce_number = self._bounce_rank = 0

    def record(self, event: Event) -> None:
        self.events += 1
        t, kind, balls, _, after, lost = event[:6]
        self._impacts += kind == "collision"
        self._bounces += kind == "wall"
        if event.forces:
            self._record_soft(event)
            return
        latest_of = self._latest_of
        burst = latest_of[balls[0]]
        if kind == "wall":
            self._note_bounce(event)
            # A burst's books must have what a dull wall takes, even in a crowd.
            if not (self.lists_walls or (lost and burst and t - burst.last_t < BURST_GAP)):
                return
        elif kind == "explosion":
            self.end_bursts(balls, t)
        for ball in balls:
            if latest_of[ball] is not burst:
                burst = None
        if not (burst and t - burst.last_t < BURST_GAP):
            burst = self._widened_burst(event)
        if burst:
            if kind == "collision" and not burst.impacts:
                burst.number = self._impacts
            burst.impacts += kind == "collision"
            burst.bounces += kind == "wall"
            burst.has_settled |= kind == "settle"
            burst.kinetic_energy_lost += lost
            burst.last_t = burst.end = t
        elif kind == "settle":
            return  # it ends no burst, so it has no entry to join
        else:
            burst = _begun(event, self._bounces if kind == "wall" else self._impacts, self.events)
            if kind == "explosion":  # which nothing joins
                burst.impacts, burst.last_t, self._surprise = 0, -inf, ""
            self._list(burst, balls)
        for row, ball in enumerate(balls):
            if latest_of[ball] is not burst:
                latest_of[ball], burst.before[ball] = burst, event.before[row]
                burst.places[ball] = event.positions[row]
            burst.after[ball] = after[row]
        if self._can_surprise and burst.impacts:
            self._notice_surprise(burst, event)

    def record_batch(self, batch: Batch) -> None:
        for event in batch.events():
            self.record(event)

    @property
    def unlisted(self) -> list[Event]:
        return [event for overlap in self._pending for event in overlap.contacts]

    @property
    def noted_hit(self) -> Collision | None:
        """The wall hit that `note` tells of, if such hits are not listed."""
        if self.lists_walls or not isinstance(event := self._surprise, Event):
            return None
        hit = entry_for(event, self._bounce_number, self.bounce_serial)
        hit.rank = self._bounce_rank
        return hit

    def add_ball(self, scenario: Scenario) -> None:
        self._count, self.lists_walls = len(scenario.balls), walls_are_the_subject(scenario)
        self._entries_of.append(0)
        self._latest_of.append(None)

    def keep_to(self, ball: int | None) -> None:
        """Only a crowd lists one ball's collisions alone."""

    def branch(self, time: float) -> "History":
        """A small copy, at `time`, that can go on by itself."""
        twin = copy(self)
        twin._entries_of = [*self._entries_of]
        going_on = {e: e.twin() for e in {*self._latest_of} if e and time - e.last_t < BURST_GAP}
        twin.collisions = deque(maxlen=self.collisions.maxlen)
        twin._latest_of = [entry and going_on.get(entry, entry) for entry in self._latest_of]
        since = min([entry.serial for entry in going_on], default=inf)
        for entry in reversed(self.collisions):
            twin.collisions.appendleft(going_on.get(entry, entry))
            if entry.serial <= since or not going_on:
                break
        return twin

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        entries = {*self.collisions, *filter(None, self._latest_of)}
        held = (*(entry.contacts for entry in entries), *(o.contacts for o in self._pending))
        curves = sum(600 + 112 * len(event.forces) for contacts in held for event in contacts)
        return 1000 + 48 * self._count + curves + sum(900 + 300 * len(e.before) for e in entries)

    @property
    def latest(self) -> Collision | None:
        return self.collisions[-1] if self.collisions else None

    def neighbor(self, collision: Collision, steps: int) -> Collision | None:
        """The entry before (−1) or after (+1) another, if both are among those kept."""
        row = bisect_left(self.collisions, collision.serial, key=attrgetter("serial"))
        is_kept = row < len(self.collisions) and self.collisions[row].serial == collision.serial
        has_room = 0 <= row + steps < len(self.collisions)
        return self.collisions[row + steps] if is_kept and has_room else None

    def own(self, collision: Collision) -> Collision:
        """This history's entry for a collision from a replay, or the burst that it has joined."""
        if collision.is_wall and not self.lists_walls:
            return collision
        end = bisect_right(self.collisions, collision.serial, key=attrgetter("serial"))
        earlier = (self.collisions[row] for row in reversed(range(end)))
        ball = next(iter(collision.before))
        return next((entry for entry in earlier if ball in entry.before), collision)

    def count_after(self, collision: Collision) -> int:
        """How many listed entries are newer, with those that are no longer kept."""
        end = bisect_right(self.collisions, collision.serial, key=attrgetter("serial"))
        kept = len(self.collisions) - end
        return kept if end else max(kept, self._listed - collision.rank)

    @property
    def _listed(self) -> int:
        return self._entries if self.only is None else self._entries_of[self.only]

    @property
    def note(self) -> Words:
        surprise = self._surprise
        return surprises.bounce_note(surprise) if isinstance(surprise, Event) else surprise

    def speed_scale(self, ball: int) -> float:
        latest = self._latest_of[ball]
        return latest.speed_scale(ball) if latest else 0.0

    def _list(self, entry: Collision, balls: Sequence[int]) -> None:
        self.first_serial = self.first_serial or self.events
        self._entries += 1
        for ball in balls:
            self._entries_of[ball] += 1
        if self.only is None or self.only in balls:
            entry.rank = self._listed
            self.collisions.append(entry)

    def _note_bounce(self, event: Event) -> None:
        self._surprise = self.bounce = event
        self.bounce_serial, self._bounce_number = self.events, self._bounces
        self._bounce_rank = self._entries

    def _record_soft(self, event: Event) -> None:
        """Contacts that overlap are listed together, when the last of them ends."""
        whole, self._pending = with_contact(self._pending, event, self._impacts)
        if whole.pressed:
            self._pending += (whole,)
            return
        if whole.bounces == 1 and not whole.impacts:
            self._note_bounce(event)
            if not self.lists_walls:
                return
        elif push := next((each for each in whole.contacts if each.kind == "wall"), None):
            self._surprise = surprises.push_note(push)
        number = whole.number or self._bounces - whole.bounces + 1
        entry = _begun(whole.contacts[0], number, self.events)
        entry.last_t = entry.end = _end_of(event)
        entry.impacts, entry.bounces, entry.after = whole.impacts, whole.bounces, whole.after
        entry.contacts, entry.peak_force = whole.contacts, whole.peak_force
        entry.kinetic_energy_lost = whole.lost
        for ball, touch in sorted(whole.touches.items()):
            entry.before[ball], entry.places[ball] = touch.velocity, touch.place
            self._latest_of[ball] = entry
        self._list(entry, entry.balls)

    def end_bursts(self, balls: Sequence[int], t: float) -> None:
        for ball in balls:
            if (burst := self._latest_of[ball]) and t - burst.last_t < BURST_GAP:
                burst.last_t = -inf

    def _widened_burst(self, event: Event) -> Collision | None:
        """The bursts still going on among an event's balls, joined into the earliest of them."""
        latest = {self._latest_of[ball] for ball in event.balls}
        going_on = [entry for entry in latest if entry and event.t - entry.last_t < BURST_GAP]
        if not going_on:
            return None
        burst, *others = sorted(going_on, key=attrgetter("serial"))
        self._entries -= len(others)
        for other in others:
            burst.before |= other.before
            burst.places |= other.places
            burst.after |= other.after
            burst.number = other.number if other.impacts and not burst.impacts else burst.number
            burst.impacts += other.impacts
            burst.bounces += other.bounces
            burst.has_settled |= other.has_settled
            burst.kinetic_energy_lost += other.kinetic_energy_lost
            for ball in other.before:
                self._latest_of[ball] = burst
            if other in self.collisions:
                self.collisions.remove(other)
        return burst

    def _notice_surprise(self, collision: Collision, event: Event) -> None:
        if self._law == "stick" and event.kind == "collision":
            self._surprise = surprises.joining_note(event.balls, is_turning=event.spin[1] != 0)
        by_a_wall = self.bounce and collision.t - self.bounce.t < BURST_GAP
        if not (by_a_wall or self._can_slide):
            return
        scale = max(map(collision.speed_scale, collision.after))
        after = [clean(velocity, scale) for velocity in collision.after.values()]
        if by_a_wall and set(after) == {(0, 0)}:
            self._surprise = surprises.at_rest_note(collision.balls, self._count)
        # Where two balls touch is known to rounding only, and tilts n by about that much.
        elif (
            self._can_slide
            and event.kind != "wall"
            and len(after) == 2
            and dist(*after) > 1e-9 * scale
        ):
            self._surprise = surprises.no_sticking_note(collision.balls, self._count)


def entry_for(event: Event, number: int, serial: int) -> Collision:
    """An entry of that event alone."""
    entry = _begun(event, number, serial)
    entry.before, entry.after, entry.places = (
        dict(zip(event.balls, values, strict=True))
        for values in (event.before, event.after, event.positions)
    )
    return entry


def _begun(event: Event, number: int, serial: int) -> Collision:
    """An entry of one event, with no balls in it yet."""
    t, lost = event.t, event.kinetic_energy_lost
    entry = Collision(
        number, serial, t, {}, {}, {}, lost, t, t, event.normal, event.impulse, event.e
    )
    entry.spin = event.spin
    if event.kind == "wall":
        entry.impacts, entry.bounces = 0, 1
    if event.forces:
        entry.contacts, entry.peak_force = (event,), event.peak_force
        entry.last_t = entry.end = _end_of(event)
    return entry


def _end_of(contact: Event) -> float:
    """Its `t` is reported a little early, and a run that is sent to its end must get there."""
    end = contact.t + contact.duration
    return end + max(1e-12, 1e-13 * end)
