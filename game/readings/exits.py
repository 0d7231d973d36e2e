"""Where balls left an open arena."""

from copy import copy

import numpy as np
from numpy.typing import NDArray

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.batch import Batch
from collision_lab.engine.events import Vector


class Exits:
    """A ball can still be struck outside, so its present path need not lead back to its exit."""

    def __init__(self, scenario: Scenario) -> None:
        arena, self._discs = scenario.arena, scenario.discs
        self._half = arena.width / 2, arena.height / 2
        self._is_closed = arena.is_closed
        self._at_last_event: dict[int, tuple[float, Vector]] = {}
        beyond = (np.abs(self._discs[:, :2]) - self._half).max(axis=1) > self._discs[:, 2]
        # These started outside and had not come in by their last event, which was at this place.
        self._still_out: dict[int, Vector] = {
            ball: (self._discs[ball, 0], self._discs[ball, 1])
            for ball in np.flatnonzero(beyond).tolist()
        }

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return 200 * (len(self._at_last_event) + len(self._still_out))

    def branch(self) -> "Exits":
        twin = copy(self)
        twin._at_last_event = {**self._at_last_event}
        twin._still_out = {**self._still_out}
        return twin

    def record(self, event: Event) -> None:
        if self._is_closed:
            return
        for ball, position, velocity in zip(
            event.balls, event.positions, event.before, strict=True
        ):
            self._at_last_event[ball] = event.t, self._crossing(ball, position, velocity, event.t)
            if ball in self._still_out:
                if self._comes_in(ball, position):
                    del self._still_out[ball]
                else:
                    self._still_out[ball] = position

    def record_batch(self, batch: Batch) -> None:
        """An event inside the arena matters only to a ball that started outside."""
        if self._is_closed:
            return
        matters = (np.abs(batch.positions) > self._half).any(axis=(1, 2))
        if outsiders := [*self._still_out]:
            matters |= np.isin(batch.first, outsiders) | np.isin(batch.second, outsiders)
        for event in Batch(batch.rows[matters]).events():
            self.record(event)

    def that_have_left(self, outside: NDArray[np.intp], simulation: Simulation) -> NDArray[np.intp]:
        """Of some balls that are outside, those that have been inside."""
        never_in = [ball for ball in self._still_out if not self.has_been_inside(ball, simulation)]
        return outside[~np.isin(outside, never_in)]

    def has_been_inside(self, ball: int, simulation: Simulation) -> bool:
        return ball not in self._still_out or self._comes_in(ball, simulation.position_of(ball))

    def of(self, ball: int, velocity: Vector, simulation: Simulation) -> Vector:
        """Where it last crossed the arena's edge, or else the nearest place in the arena."""
        position, scenario = simulation.position_of(ball), simulation.scenario
        if scenario.mode == "1d" or not self.has_been_inside(ball, simulation):
            return self._nearest(position)
        if simulation.joined:  # of a turning pair, only the center of mass goes straight
            (px, py), mass = simulation.momentum, float(scenario.masses.sum())
            if (center := simulation.center_of_mass) == self._nearest(center):
                return self._nearest(position)
            position, velocity = center, (px / mass, py / mass)
        return self._crossing(ball, position, velocity, simulation.time)

    def _nearest(self, position: Vector) -> Vector:
        x, y = (min(max(p, -half), half) for p, half in zip(position, self._half, strict=True))
        return x, y

    def _comes_in(self, ball: int, position: Vector) -> bool:
        """On its straight way here from where it was last known to be outside."""
        first, last = 0.0, 1.0
        for start, end, half in zip(self._still_out[ball], position, self._half, strict=True):
            reach = half + self._discs[ball, 2]
            if min(start, end) > reach or max(start, end) < -reach:
                return False
            if start != end:
                enters, leaves = sorted((edge - start) / (end - start) for edge in (-reach, reach))
                first, last = max(first, enters), min(last, leaves)
        return first <= last

    def _crossing(self, ball: int, position: Vector, velocity: Vector, now: float) -> Vector:
        time_outside = 0.0
        for p, v, half in zip(position, velocity, self._half, strict=True):
            if abs(p) > half:
                time_outside = max(time_outside, (abs(p) - half) / abs(v) if p * v > 0 else 1e99)
        t, known = self._at_last_event.get(ball, (0.0, None))
        if known and time_outside > (now - t) * (1 + 1e-9):
            return known
        (x, y), (vx, vy) = position, velocity
        return self._nearest((x - vx * time_outside, y - vy * time_outside))
