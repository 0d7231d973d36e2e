"""Springy bumpers on the track: contacts that take time, their events, and their books."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum, inf, pi, sqrt, ulp
from operator import itemgetter
from typing import NamedTuple, TypeVar

import numpy as np

from .contact import SLOWEST_IMPACT, SLOWEST_IMPACT_SHARE, TOUCHING
from .events import Event, Floats, SoftContact, Vector, clock_reading
from .law import Law, OutOfEventsError
from .limits import check_stiffness, stiffness_for
from .motion import Moment, later, since, walls_of
from .scenario import Scenario
from .springs import Bumper, Row, Step, next_step
from .wording import Coded, coded

_FAR = 1e-6  # m: a wider gap is taken from the positions again, so that the two cannot drift apart
_FREE_STEPS = 1000  # after an event. Each further one counts toward the limit on events
_SAMPLES, _MOST_SAMPLES = 3, 600  # of a force: in a step, and in all

_Value = TypeVar("_Value")


class _Press(NamedTuple):
    """A contact so far."""

    began: Moment
    row: Row  # as it was then
    age: float = 0.0  # which can be too short for the clock to show
    impulse: float = 0.0
    lost: float = 0.0
    forces: tuple[Vector, ...] = ((0.0, 0.0),)

    @property
    def peak(self) -> float:
        return max(force for _, force in self.forces)


class _State(NamedTuple):
    now: Moment
    row: Row
    presses: dict[int, _Press]  # by their bumpers
    lost: float = 0.0
    from_walls: float = 0.0


class Bumpers(Law):
    """Its steps begin and end where the motion decides. A time within one is only read off it."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._stiffness = scenario.effective_stiffness
        self._order: list[int] = np.argsort(scenario.discs[:, 0]).tolist()
        balls = [scenario.balls[ball] for ball in self._order]
        self._masses: tuple[float, ...] = tuple(ball.mass for ball in balls)
        self._radii = (0.0, *(ball.effective_radius for ball in balls), 0.0)
        xs, vs = tuple(b.position[0] for b in balls), tuple(b.velocity[0] for b in balls)
        self._due: tuple[Event, ...] = ()
        self._steps_since_event = 0
        self._take(_State((0.0, 0.0), Row(xs, vs, self._clear_bumpers(xs)), {}))

    def steps(self, until: float, max_events: int) -> Iterator[Event | None]:
        count = 0
        while True:
            while self._due:
                if count >= max_events:
                    raise OutOfEventsError
                event, self._due, count = self._due[0], self._due[1:], count + 1
                self.collisions += event.kind == "collision"
                self.wall_bounces += event.kind == "wall"
                self._steps_since_event = 0
                yield event
            now, step = self._state.now, self._step
            t = clock_reading(later(now, step.unit * step.end)[0]) if step.end < inf else inf
            if t > until:
                self.time = max(self.time, until)
                s = min(max(since(now, (self.time, 0.0)) / step.unit, 0.0), step.end)
                self._show(self._state_at(s, step.at(s)))
                return
            if self._steps_since_event >= _FREE_STEPS:
                if count >= max_events:
                    raise OutOfEventsError
                count += 1
            self._steps_since_event += 1
            self.time = max(self.time, t)
            self._take(self._finished())
            if not self._due:
                yield None

    def push(self, ball: int, velocity: Vector) -> Vector:
        state, place = self._present(), self._order.index(ball)
        before, vs = state.row.vs[place], [*state.row.vs]
        vs[place] = velocity[0]
        energy = self.energy_stored + fsum(
            mass * v * v / 2 for mass, v in zip(self._masses, vs, strict=True)
        )
        if self.most_energy() == inf:
            self._stiffness = max(self._stiffness, stiffness_for(energy, self._pushed_depth))
        if abs(velocity[0]) > abs(before) * (1 + 1e-14):
            check_stiffness(self._stiffness, energy, self._depth_left())
        self._take(state._replace(row=state.row._replace(vs=tuple(vs))))
        impulse = self._masses[place] * (velocity[0] - before), 0.0
        return self._book_push(impulse, (before, 0.0), velocity)

    def most_energy(self) -> float:
        """Bumpers whose stiffness was left open are stiffened to suit, while none is in use."""
        depth = self._depth_left()
        if self.scenario.stiffness or self._shown.presses or depth < self._pushed_depth:
            return self._stiffness * depth**2 / 2
        return inf

    def add(self, scenario: Scenario) -> None:
        state, ball, count = self._present(), scenario.balls[-1], len(self._order)
        place = bisect(state.row.xs, x := ball.position[0])
        self.scenario = scenario
        self._order = [*_with(self._order, place, count)]
        self._masses = _with(self._masses, place, ball.mass)
        self._radii = _with(self._radii, place + 1, ball.effective_radius)

        def widened(row: Row) -> Row:
            xs = _with(row.xs, place, x)
            gaps = self._clear_bumpers(xs)[place : place + 2]
            bumpers = *row.bumpers[:place], *gaps, *row.bumpers[place + 1 :]
            return Row(xs, _with(row.vs, place, 0.0), bumpers)

        presses = {
            index + (index > place): press._replace(row=widened(press.row))
            for index, press in state.presses.items()
        }
        self._take(state._replace(row=widened(state.row), presses=presses))

    def positions(self) -> Floats:
        return self._by_ball(self._shown.row.xs)

    def velocities(self) -> Floats:
        return self._by_ball(self._shown.row.vs)

    def contacts(self) -> tuple[SoftContact, ...]:
        contacts = []
        for index, press in self._shown.presses.items():
            bumper, (balls, normal) = self._shown.row.bumpers[index], self._sides(index)
            lone = pi / 2 * (1 + bumper.e) * sqrt(self._reduced_mass(index)) / sqrt(self._stiffness)
            force = bumper.force(self._stiffness)
            t = clock_reading(press.began[0])
            contacts.append(SoftContact(t, balls, normal, bumper.depth, force, press.forces, lone))
        return tuple(contacts)

    def why_many_events(self) -> Coded:
        is_long = self._steps_since_event >= _FREE_STEPS or len(self._state.presses) > 1
        return coded("vibrating") if is_long else coded("long_run")

    def _clear_bumpers(self, xs: tuple[float, ...]) -> tuple[Bumper, ...]:
        wall = self.scenario.arena.restitution
        es = wall, *[self.scenario.restitution] * (len(xs) - 1), wall
        depths = self._depths(xs)
        return tuple(Bumper(min(depth, 0.0), e) for depth, e in zip(depths, es, strict=True))

    @property
    def _pushed_depth(self) -> float:
        return 2 / 3 * min(self._radii[1:-1])

    def _depth_left(self) -> float:
        """How far new energy may press a bumper. What has gone into a dent counts against it."""
        dented = (bumper for bumper in self._present().row.bumpers if bumper.phase != "clear")
        used = max(
            ((b.depth if b.phase == "closing" else b.deepest) ** 2 * (1 - b.e**2) for b in dented),
            default=0.0,
        )
        return sqrt(max(min(self._radii[1:-1]) ** 2 - used, ulp(1.0)))

    def _present(self) -> _State:
        """The step is cut short here. A dent is gone once its two sides have parted."""
        row = self._shown.row
        bumpers = (
            bumper.entering("clear") if bumper.phase == "slack" and bumper.depth < 0 else bumper
            for bumper in row.bumpers
        )
        return self._shown._replace(row=row._replace(bumpers=tuple(bumpers)))

    def _take(self, state: _State) -> None:
        self._state = state
        self._step: Step = next_step(state.row, self._masses, self._stiffness)
        self._show(state)

    def _show(self, state: _State) -> None:
        self._shown, self.kinetic_energy_lost = state, state.lost
        self.wall_impulse = state.from_walls + 0.0, 0.0
        self.energy_stored = fsum(bumper.energy(self._stiffness) for bumper in state.row.bumpers)

    def _state_at(self, s: float, row: Row) -> _State:
        (now, _, presses, lost, from_walls), step, k = self._state, self._step, self._stiffness
        grown = {}
        for index, press in presses.items():
            impulse, loss = step.impulse(index, s, k), step.loss(index, s, k)
            lost, from_walls = lost + loss, from_walls + self._inward(index) * impulse
            age, shares = press.age, (s * n / _SAMPLES for n in range(1, _SAMPLES + 1))
            forces = ((age + step.unit * at, step.bumper_at(index, at).force(k)) for at in shares)
            grown[index] = press._replace(
                age=age + step.unit * s,
                impulse=press.impulse + impulse,
                lost=press.lost + loss,
                forces=_thinned((*press.forces, *forces)),
            )
        return _State(later(now, step.unit * s), row, grown, lost, from_walls)

    def _finished(self) -> _State:
        """The state at the end of the step. Contacts that end there become `_due`."""
        row = self._step.last_row()
        bumpers = (
            bumper._replace(depth=depth) if max(depth, bumper.depth) < -_FAR else bumper
            for bumper, depth in zip(row.bumpers, self._depths(row.xs), strict=True)
        )
        state = self._state_at(self._step.end, row._replace(bumpers=tuple(bumpers)))
        pushing = [index for index, bumper in enumerate(state.row.bumpers) if bumper.pushes]
        if pushing and all(self._is_faint(state.row, index) for index in pushing):
            state, pushing = self._calmed(state), []
        ended = [index for index in state.presses if index not in pushing]
        events = (
            self._event(index, state, {*pushing, *ended[place + 1 :]})
            for place, index in enumerate(ended)
            if self._speed_behind(state.presses[index].peak, index) > SLOWEST_IMPACT
        )
        self._due = tuple(events)
        new = _Press(state.now, state.row)
        return state._replace(presses={index: state.presses.get(index, new) for index in pushing})

    def _is_faint(self, row: Row, index: int) -> bool:
        """Whether a bumper's approach, and the speed that it could give back, are only rounding."""
        speeds = sum(map(abs, row.vs[max(index - 1, 0) : index + 1]))
        slowest = max(SLOWEST_IMPACT, SLOWEST_IMPACT_SHARE * speeds)
        held = self._speed_behind(row.bumpers[index].force(self._stiffness), index)
        return max(held, abs(row.approach(index))) <= slowest

    def _speed_behind(self, force: float, index: int) -> float:
        """The speed of approach at which a lone contact would peak at that force."""
        return force / sqrt(self._stiffness) / sqrt(self._reduced_mass(index))

    def _calmed(self, state: _State) -> _State:
        """Balls that barely press on each other take one velocity, or they would never stop."""
        row, (lost, from_walls), count = state.row, state[3:], len(self._masses)
        is_held = [
            bumper.depth - bumper.dent > -TOUCHING and self._is_faint(row, index)
            for index, bumper in enumerate(row.bumpers)
        ]
        vs, first = [*row.vs], 0
        for end in (index for index in range(1, count + 1) if index == count or not is_held[index]):
            masses, old = self._masses[first:end], vs[first:end]
            is_at_a_wall = (first == 0 and is_held[0]) or (end == count and is_held[count])
            shares = (mass / sum(masses) for mass in masses)
            v = 0.0 if is_at_a_wall else fsum(s * u for s, u in zip(shares, old, strict=True))
            lost += fsum(m * (u - v) * (u - v) / 2 for m, u in zip(masses, old, strict=True))
            if is_at_a_wall:
                from_walls -= fsum(m * u for m, u in zip(masses, old, strict=True))
            vs[first:end], first = [v] * len(old), end
        lost += fsum(bumper.energy(self._stiffness) for bumper in row.bumpers)
        bumpers = tuple(bumper.let_go() for bumper in row.bumpers)
        return _State(state.now, Row(row.xs, tuple(vs), bumpers), state.presses, lost, from_walls)

    def _event(self, index: int, state: _State, pushing: set[int]) -> Event:
        press, (balls, normal) = state.presses[index], self._sides(index)
        places = [self._order.index(ball) for ball in balls]
        before, after, positions = (
            tuple((values[place], 0.0) for place in places)
            for values in (press.row.vs, state.row.vs, press.row.xs)
        )
        return Event(
            clock_reading(press.began[0]),
            "collision" if balls[1:] else "wall",
            balls,
            before,
            after,
            press.lost,
            positions,
            normal,
            press.impulse,
            e=state.row.bumpers[index].e,
            wall_impulse=(self._inward(index) * press.impulse, 0.0),
            duration=press.age,
            peak_force=press.peak,
            forces=press.forces,
            still_pressed=tuple(
                ball
                for ball, place in zip(balls, places, strict=True)
                if pushing & {place, place + 1}
            ),
        )

    def _sides(self, index: int) -> tuple[tuple[int, ...], Vector]:
        """A bumper's balls, and the way that it pushes the last of them."""
        balls = self._order[max(index - 1, 0) : index + 1]
        way = self._inward(index) or (1.0 if balls[0] < balls[1] else -1.0)
        return tuple(sorted(balls)), (way, 0.0)

    def _inward(self, index: int) -> float:
        """The way that a wall's bumper pushes. It is 0 for a bumper between balls."""
        return 1.0 if index == 0 else -1.0 if index == len(self._masses) else 0.0

    def _reduced_mass(self, index: int) -> float:
        light, *heavy = sorted(self._masses[max(index - 1, 0) : index + 1])
        return max(light / (1 + light / heavy[0]), ulp(0.0)) if heavy else light

    def _depths(self, xs: tuple[float, ...]) -> list[float]:
        (left, right), radii = walls_of(self.scenario.arena)[:2], self._radii
        places = (left, *xs, right)
        return [radii[i] + radii[i + 1] - (places[i + 1] - places[i]) for i in range(len(xs) + 1)]

    def _by_ball(self, values: tuple[float, ...]) -> Floats:
        rows = np.zeros((len(values), 2))
        rows[self._order, 0] = values
        return rows


def _with(values: Sequence[_Value], place: int, value: _Value) -> tuple[_Value, ...]:
    return *values[:place], value, *values[place:]


def _thinned(forces: tuple[Vector, ...]) -> tuple[Vector, ...]:
    """A long contact keeps the least and the greatest force of each short span of its time."""
    if len(forces) <= _MOST_SAMPLES:
        return forces
    kept, span = {forces[0], forces[-1]}, forces[-1][0] * 4 / _MOST_SAMPLES or 1.0
    for _, group in groupby(forces, lambda sample: sample[0] // span):
        samples = sorted(group, key=itemgetter(1))
        kept |= {samples[0], samples[-1]}
    return tuple(sorted(kept))
