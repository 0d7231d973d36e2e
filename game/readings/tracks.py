"""Where some balls and the center of mass have been, for trails and graphs."""

from array import array
from math import fsum

import numpy as np
from numpy.typing import NDArray

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.batch import Batch
from collision_lab.engine.events import Floats, Vector, clock_reading
from collision_lab.engine.explosion import explode

from ..text.figures import round_below
from .frames import CENTER_OF_MASS

# A row holds from its time until the next row's. The last column is the kinetic energy that is the
# same in every frame: a disc's spin, or for the center of mass, all the motion around it.
T, X, Y, VX, VY, INNER_ENERGY = range(6)

_SPANS_KEPT = 4
_MOMENTS_IN_A_SPAN = 500  # within one of these, only the extremes of many rows are kept
_SPARE_NUMBERS = 6 * 2000


def time_span(scenario: Scenario) -> float:
    """How much time a graph shows at first: about two crossings of the arena."""
    crossing = scenario.arena.width / max(fastest_start(scenario), 1e-9)
    return round_below(min(max(3 * crossing, 2), 200))


def fastest_start(scenario: Scenario, weights: Floats | None = None) -> float:
    """Among the starting speeds and those that an explosion might give, each times its weight."""
    speeds = np.hypot(*scenario.velocities.T)
    for explosion in scenario.explosions:
        first, second = explosion.balls
        masses = scenario.balls[first].mass, scenario.balls[second].mass
        kicks = explode(*masses, (0, 0), (0, 0), (1, 0), explosion.energy)[:2]
        speeds[[first, second]] = np.maximum(speeds[[first, second]], np.abs(kicks)[:, 0])
    return float((speeds if weights is None else speeds * weights).max())


class Tracks:
    """A row for each turn, from `start` to `end`. A rewind within that leaves it as it is."""

    is_curved = False
    _width = 6  # of a row

    def __init__(
        self, simulation: Simulation, events: int, balls: range, span: float, least_kept: float
    ) -> None:
        """`span` is the width of a graph, which sets how finely they are kept.

        They can reach one span past the present, and `least_kept` is counted from the present.
        """
        self.balls = balls
        self.events = events  # the run's count, at the last one taken in
        self.start = self.end = simulation.time
        self._span, self._kept_for = span, max(_SPANS_KEPT * span, least_kept + span)
        self._mass = fsum(simulation.scenario.masses.data)
        self._momentum = simulation.momentum
        self._energy = simulation.kinetic_energy
        self._rows = self._first_rows(simulation)
        self._full_at = dict.fromkeys(self._rows, _SPARE_NUMBERS)

    def record(self, event: Event) -> None:
        self.events += 1
        self._turn_balls(event)
        if event.kinetic_energy_lost or event.kind != "collision":
            self._push_center(event.t, *event.wall_impulse, event.kinetic_energy_lost)

    def take_in(self, step: Batch | Event, events: int) -> None:
        """What is new to them in a step, after which the run has had `events`."""
        if (new := events - self.events) <= 0:
            return
        if not isinstance(step, Batch):
            self.record(step)
            return
        batch, self.events = Batch(step.rows[-new:]), events
        pairs = np.array([batch.first, batch.second])
        is_own = ((pairs >= self.balls.start) & (pairs < self.balls.stop)).any(axis=0)
        for event in Batch(batch.rows[is_own]).events():
            self._turn_balls(event)
        pushes = Batch(batch.rows[(batch.second < 0) | (batch.lost != 0)])
        for time, *push in np.c_[pushes.times, pushes.wall_impulses, pushes.lost].tolist():
            self._push_center(clock_reading(time), *push)

    def sample(self, simulation: Simulation) -> None:
        """Take in a moment. Between events, straight tracks need none."""

    def note_pushes(self, simulation: Simulation) -> None:
        """Take in what hands have just done, which is not an event."""
        t, velocities = simulation.time, simulation.velocities
        for ball in self.balls:
            rows, velocity = self._rows[ball], velocities[ball].tolist()
            if rows[-3:-1].tolist() != velocity:
                rows.extend((t, *simulation.position_of(ball), *velocity, 0))
                if len(rows) > self._full_at[ball]:
                    self._thin(ball, t)
        self._momentum, self._energy = simulation.momentum, simulation.kinetic_energy
        self._push_center(t, 0.0, 0.0, 0.0)

    def can_serve(self, since: float, events: int) -> bool:
        """Whether they reach back to a time, and a replay from after `events` leaves no gap."""
        return self.start <= since and events <= self.events

    def between(self, ball: int, start: float, end: float) -> Floats:
        """Its rows in a span of time, with one for each end. Empty if it holds none of that."""
        start, end = max(start, self.start), min(end, self.end)
        rows = np.frombuffer(self._rows[ball]).reshape(-1, 6)
        if start > end:
            return rows[:0].copy()
        # A jump at the very start belongs to the span, and so does one at the very end.
        first = max(int(np.searchsorted(rows[:, T], start)) - 1, 0)
        last = int(np.searchsorted(rows[:, T], end, side="right")) - 1
        part = np.concatenate([rows[first : last + 1], rows[last : last + 1]])
        for row, t in ((part[0], start), (part[-1], end)):
            row[X : Y + 1] += row[VX : VY + 1] * (t - row[T])
            row[T] = t
        return part

    def trail(self, ball: int, start: float, end: float) -> Floats:
        return self.between(ball, start, end)

    def _first_rows(self, simulation: Simulation) -> dict[int, "array[float]"]:
        t, velocities = simulation.time, simulation.velocities
        rows = {b: (*simulation.position_of(b), *velocities[b], 0) for b in self.balls}
        center = *simulation.center_of_mass, *self._center_motion(self._momentum, self._energy)
        return {b: array("d", (t, *row)) for b, row in {**rows, CENTER_OF_MASS: center}.items()}

    def _center_motion(self, momentum: Vector, energy: float) -> tuple[float, float, float]:
        px, py = momentum
        ux, uy = px / self._mass, py / self._mass
        return ux, uy, energy - (px * ux + py * uy) / 2

    def _turn_balls(self, event: Event) -> None:
        for row, ball in enumerate(event.balls):
            if (rows := self._rows.get(ball)) is not None:
                rows.extend((event.t, *event.positions[row], *event.after[row], 0))
                if len(rows) > self._full_at[ball]:
                    self._thin(ball, event.t)

    def _push_center(self, t: float, jx: float, jy: float, lost: float) -> None:
        px, py = self._momentum
        self._momentum = px + jx, py + jy
        self._energy -= lost
        self._turn_center(t)
        if len(self._rows[CENTER_OF_MASS]) > self._full_at[CENTER_OF_MASS]:
            self._thin(CENTER_OF_MASS, t)

    def _turn_center(self, t: float) -> None:
        rows, motion = self._rows[CENTER_OF_MASS], self._center_motion(self._momentum, self._energy)
        then, x, y, vx, vy, _ = rows[-6:]
        rows.extend((t, x + vx * (t - then), y + vy * (t - then), *motion))

    def _thin(self, ball: int, now: float) -> None:
        self.start = max(self.start, now - self._kept_for)
        rows = np.array(self._rows[ball]).reshape(-1, self._width)
        rows = rows[max(int(np.searchsorted(rows[:, T], self.start)) - 1, 0) :]
        moments = np.floor(rows[:, T] * (_MOMENTS_IN_A_SPAN / self._span))
        speeds = np.hypot(rows[:, VX], rows[:, VY])
        kept = rows[extremes(moments, np.column_stack([rows[:, X:6], speeds]))]
        self._rows[ball] = array("d", kept.tobytes())
        self._full_at[ball] = 2 * kept.size + _SPARE_NUMBERS


def extremes(groups: Floats, values: Floats) -> NDArray[np.intp]:
    """The rows that are first, last, or the least or greatest of a column, in a run of a group.

    >>> extremes(np.zeros(6), np.array([[3.0], [4], [9], [1], [2], [5]])).tolist()
    [0, 2, 3, 5]
    """
    firsts = np.flatnonzero(np.diff(groups, prepend=-np.inf))
    sizes = np.diff(firsts, append=len(groups))
    rows = np.arange(len(groups))[:, None]
    kept = [firsts, firsts + sizes - 1]
    for choose in (np.fmin, np.fmax):
        is_extreme = values == np.repeat(choose.reduceat(values, firsts), sizes, axis=0)
        kept.append(np.maximum.reduceat(np.where(is_extreme, rows, 0), firsts).ravel())
    is_kept = np.zeros(len(groups), dtype=np.bool_)
    is_kept[np.concatenate(kept)] = True
    return np.flatnonzero(is_kept)
