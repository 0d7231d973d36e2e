"""Where balls left an open arena."""

from collision_lab.engine import Event, Simulation
from collision_lab.engine.events import Vector


class Exits:
    """A ball can still be struck outside, so its present path need not lead back to its exit."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        arena = simulation.scenario.arena
        self._half = arena.width / 2, arena.height / 2
        self._at_last_event: dict[int, tuple[float, Vector]] = {}

    def record(self, event: Event) -> None:
        for ball, velocity in zip(event.balls, event.before, strict=True):
            self._at_last_event[ball] = event.t, self.of(ball, velocity)

    def of(self, ball: int, velocity: Vector) -> Vector:
        """Where it last crossed the arena's edge. For a ball inside, where it is."""
        position = self._simulation.position_of(ball)
        time_outside = 0.0
        for p, v, half in zip(position, velocity, self._half, strict=True):
            if abs(p) > half:
                time_outside = max(time_outside, (abs(p) - half) / abs(v) if p * v > 0 else 1e99)
        t, known = self._at_last_event.get(ball, (0.0, None))
        if known and time_outside > (self._simulation.time - t) * (1 + 1e-9):
            return known
        x, y = (
            min(max(p - v * time_outside, -half), half)
            for p, v, half in zip(position, velocity, self._half, strict=True)
        )
        return x, y
