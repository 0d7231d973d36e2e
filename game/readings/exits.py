"""Where balls left an open arena."""

from copy import copy

from collision_lab.engine import Arena, Event, Simulation
from collision_lab.engine.events import Vector


class Exits:
    """A ball can still be struck outside, so its present path need not lead back to its exit."""

    def __init__(self, arena: Arena) -> None:
        self._half = arena.width / 2, arena.height / 2
        self._is_closed = arena.is_closed
        self._at_last_event: dict[int, tuple[float, Vector]] = {}

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return 200 * len(self._at_last_event)

    def branch(self) -> "Exits":
        twin = copy(self)
        twin._at_last_event = {**self._at_last_event}
        return twin

    def record(self, event: Event) -> None:
        if self._is_closed:
            return
        for ball, position, velocity in zip(
            event.balls, event.positions, event.before, strict=True
        ):
            self._at_last_event[ball] = event.t, self._crossing(ball, position, velocity, event.t)

    def of(self, ball: int, velocity: Vector, simulation: Simulation) -> Vector:
        """Where it last crossed the arena's edge. For a ball inside, where it is."""
        return self._crossing(ball, simulation.position_of(ball), velocity, simulation.time)

    def _crossing(self, ball: int, position: Vector, velocity: Vector, now: float) -> Vector:
        time_outside = 0.0
        for p, v, half in zip(position, velocity, self._half, strict=True):
            if abs(p) > half:
                time_outside = max(time_outside, (abs(p) - half) / abs(v) if p * v > 0 else 1e99)
        t, known = self._at_last_event.get(ball, (0.0, None))
        if known and time_outside > (now - t) * (1 + 1e-9):
            return known
        x, y = (
            min(max(p - v * time_outside, -half), half)
            for p, v, half in zip(position, velocity, self._half, strict=True)
        )
        return x, y
