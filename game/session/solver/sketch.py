"""What is known of one collision, as the diagram and the lab need it."""

from collections.abc import Mapping
from math import hypot
from typing import NamedTuple

from collision_lab.engine.events import ZERO, Vector
from collision_lab.engine.solver import unit_vector
from collision_lab.engine.unknowns.problem import ANGLE, LOST, M1, M2, MASS_RATIO, Key

from ...text.figures import clean
from .typed_problem import AFTER, BEFORE, TypedProblem, full_velocity

Pair = tuple[Vector | None, Vector | None]


class Sketch(NamedTuple):
    """None stands for what is not known. A wall is the second body, and is at rest."""

    known: tuple[tuple[Key, float], ...]  # as pairs, since a view must be hashable
    before: Pair
    after: Pair
    normal: Vector | None  # from ball 1 to the second body, as they touch
    on_track: bool
    sticks: bool
    has_wall: bool

    @property
    def values(self) -> dict[Key, float]:
        return dict(self.known)

    @property
    def mass_ratio(self) -> float | None:
        """It stops short of 0 and of infinity, so that it can be divided by."""
        values = self.values
        if values.get(M1, 0) > 0 and values.get(M2, 0) > 0:  # They may not have been checked yet.
            return min(max(values[M1] / values[M2], 1e-300), 1e300)
        return values.get(MASS_RATIO)

    @property
    def stages(self) -> tuple[Pair, Pair]:
        return self.before, self.after

    @property
    def releases_energy(self) -> bool:
        return self.values.get(LOST, 0) < 0

    def are_joined(self, stage: int) -> bool:
        """Two balls are one body after they stick, and before they explode."""
        starts_as_one = self.before[0] is not None and self.before[0] == self.before[1]
        return not self.has_wall and (self.sticks if stage else starts_as_one)

    def movers(self, stage: int) -> range:
        """The balls that have a velocity of their own."""
        return range(1 if self.has_wall or self.are_joined(stage) else 2)

    def share_of_fastest(self, velocity: Vector) -> float:
        # In two steps, so that neither the largest numbers nor the smallest overflow.
        known = [each for stage in self.stages for each in stage if each]
        largest = max(abs(value) for each in known for value in each)
        own, *others = (hypot(x / largest, y / largest) for x, y in (velocity, *known))
        return own / max(others)


def sketch_of(values: Mapping[Key, float], typed: TypedProblem) -> Sketch:
    def stage(names: tuple[str, str]) -> Pair:
        first, second = (full_velocity(values, name, typed.on_track) for name in names)
        return first, ZERO if typed.has_wall else second

    before, after = stage(BEFORE), stage(AFTER)
    if typed.sticks and not typed.has_wall:
        after = after[0] or after[1], after[1] or after[0]
    normal = unit_vector(values[ANGLE]) if ANGLE in values else None
    if typed.sticks or typed.on_track:
        # They approach through their centers, or else an explosion pushes them apart.
        normal = (
            _way(before[1], before[0]) or _way(after[0], before[0]) or _way(before[1], after[1])
        )
    if typed.on_track:
        normal = normal or _way(after[0], after[1]) or (1.0, 0.0)
    return Sketch(
        (*values.items(),), before, after, normal, typed.on_track, typed.sticks, typed.has_wall
    )


def _way(start: Vector | None, end: Vector | None) -> Vector | None:
    """The direction of the change from one velocity to another."""
    if start is None or end is None or not (scale := max(map(abs, (*start, *end)))):
        return None
    x, y = clean((end[0] / scale - start[0] / scale, end[1] / scale - start[1] / scale), 1)
    return (x / length, y / length) if (length := hypot(x, y)) else None
