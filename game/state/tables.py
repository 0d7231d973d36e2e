"""The two tables, as text. The window and `run` both lay out these same cells."""

from collections.abc import Sequence
from math import fsum, hypot
from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy

from .crowd import MOST_LISTED, is_crowd
from .figures import clean, percent, reading, seconds, without_residue
from .history import Collision, History
from .notes import name_balls

RIGHT_NOW = "Right now"
BEFORE_AND_AFTER = "Before and after the collision"
STAGES = ("Before", "After", "Change")


class Quantity(NamedTuple):
    name: str
    unit: str
    axis: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} {self.axis}".strip() + f" ({self.unit})"


class Row(NamedTuple):
    label: str
    cells: tuple[str, ...]
    ball: int | None = None  # None for a total


class RightNow(NamedTuple):
    """A row for each ball, then one for each total. Cells that do not apply are empty."""

    columns: tuple[Quantity, ...]
    rows: tuple[Row, ...]


class BeforeAndAfter(NamedTuple):
    """Rows of `STAGES`, for each ball and then for the totals."""

    heading: str
    rows: tuple[Row, ...]
    energy_lost: str
    share_lost: str


class _Motion(NamedTuple):
    velocity: Vector
    momentum: Vector
    energy: float


def right_now(simulation: Simulation, history: History, listed: Sequence[int]) -> RightNow:
    scenario, velocities = simulation.scenario, simulation.velocities
    motions, momentum_scale = {}, 0.0
    for ball in listed if is_crowd(scenario) else range(len(velocities)):
        vx, vy = velocities[ball].tolist()
        mass, scale = scenario.balls[ball].mass, max(history.speed_scale(ball), hypot(vx, vy))
        motions[ball] = _motion(mass, (vx, vy), scale)
        momentum_scale += mass * scale
    if is_crowd(scenario):  # too many to go through on every frame
        everything = [_Motion((0.0, 0.0), simulation.momentum, simulation.kinetic_energy)]
    else:
        everything = list(motions.values())
    total = _cells(_total(everything, momentum_scale), scenario)
    axes = len(total) // 2
    rows = [Row(ball_name(ball), _cells(motions[ball], scenario), ball) for ball in listed]
    rows.append(Row("Total momentum", (*[""] * axes, *total[axes:-1], "")))
    rows.append(Row("Total kinetic energy", (*[""] * 2 * axes, total[-1])))
    return RightNow(_quantities(scenario), tuple(rows))


def before_and_after(
    collision: Collision, scenario: Scenario, selected: int | None = None
) -> BeforeAndAfter:
    """Of more than a dozen balls, only `selected` or else the first is listed, if it is given."""
    balls = collision.balls
    masses = [scenario.balls[ball].mass for ball in balls]
    scales = [collision.speed_scale(ball) for ball in balls]
    before = list(map(_motion, masses, map(collision.before.__getitem__, balls), scales))
    after = list(map(_motion, masses, map(collision.after.__getitem__, balls), scales))
    is_simple = collision.impacts == 1 and len(balls) == 2
    change = _changes(masses, scales, before, after, is_simple)
    unlisted = set(balls) if selected is not None and len(balls) > MOST_LISTED else set()
    unlisted -= {selected if selected in unlisted else balls[0]}

    momentum_scale = fsum(mass * scale for mass, scale in zip(masses, scales, strict=True))
    for motions in (before, after, change):
        motions.append(_total(motions, momentum_scale))
    lost = collision.kinetic_energy_lost
    change[-1] = change[-1]._replace(energy=-lost)

    rows: list[Row] = []
    # In Newton's cradle the balls in the middle only pass the blow on, so they come last.
    in_order = sorted(enumerate(balls), key=lambda pair: not any(change[pair[0]].velocity))
    for row, ball in (*(in_order if len(balls) > 2 else enumerate(balls)), (-1, None)):
        if ball in unlisted:
            continue
        columns = zip(
            _cells(before[row], scenario),
            _cells(after[row], scenario),
            _cells(change[row], scenario, is_change=True),
            strict=True,
        )
        rows += (
            Row(quantity.label, cells, ball)
            for quantity, cells in zip(_quantities(scenario), columns, strict=True)
            if ball is not None or quantity.name != "Velocity"
        )
    details = [name_balls(balls)] if len(scenario.balls) > 2 else []
    if not is_simple:
        is_burst = collision.impacts > 1
        details.append(f"a burst of {collision.impacts:,} impacts" if is_burst else "all at once")
    heading = f"Collision {collision.number}, at t = {seconds(collision.t)} s"
    return BeforeAndAfter(
        heading=f"{heading}: {', '.join(details)}" if details else heading,
        rows=tuple(rows),
        energy_lost=f"Kinetic energy lost in the impact: {reading(lost)} J",
        share_lost=f"({percent(lost, before[-1].energy)} of the total before it)",
    )


def ball_name(ball: int | None) -> str:
    return "Total" if ball is None else f"Ball {ball + 1}"


def _motion(mass: float, velocity: Vector, speed_scale: float) -> _Motion:
    vx, vy = velocity = clean(velocity, speed_scale)
    return _Motion(velocity, (mass * vx, mass * vy), kinetic_energy(mass, velocity))


def _total(motions: Sequence[_Motion], momentum_scale: float) -> _Motion:
    x, y = (fsum(motion.momentum[axis] for motion in motions) for axis in (0, 1))
    return _Motion((0.0, 0.0), clean((x, y), momentum_scale), fsum(m.energy for m in motions))


def _changes(
    masses: list[float],
    scales: list[float],
    before: list[_Motion],
    after: list[_Motion],
    is_simple: bool,
) -> list[_Motion]:
    kicks = [
        clean((b.velocity[0] - a.velocity[0], b.velocity[1] - a.velocity[1]), scale)
        for a, b, scale in zip(before, after, scales, strict=True)
    ]
    if is_simple:
        # A heavy ball's change can be too small to survive subtraction. The light ball's gives it.
        light = masses.index(min(masses))
        ratio = masses[light] / masses[1 - light]
        kicks[1 - light] = (-kicks[light][0] * ratio, -kicks[light][1] * ratio)
    changes = []
    for mass, scale, (dx, dy), a, b in zip(masses, scales, kicks, before, after, strict=True):
        px, py = mass * dx, mass * dy
        work = (px * (a.velocity[0] + b.velocity[0]) + py * (a.velocity[1] + b.velocity[1])) / 2
        changes.append(_Motion((dx, dy), (px, py), without_residue(work, hypot(px, py) * scale)))
    return changes


def _quantities(scenario: Scenario) -> tuple[Quantity, ...]:
    axes = ("",) if scenario.mode == "1d" else ("x", "y")
    return (
        *(Quantity("Velocity", "m/s", axis) for axis in axes),
        *(Quantity("Momentum", "kg·m/s", axis) for axis in axes),
        Quantity("Kinetic energy", "J"),
    )


def _cells(motion: _Motion, scenario: Scenario, is_change: bool = False) -> tuple[str, ...]:
    axes = 1 if scenario.mode == "1d" else 2
    vectors = (*motion.velocity[:axes], *motion.momentum[:axes])
    return (
        *(reading(value, signed=is_change or axes == 1) for value in vectors),
        reading(motion.energy, signed=is_change),
    )
