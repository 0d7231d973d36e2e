"""A run as rows for a spreadsheet. The window and `run` write the same ones, in the lab frame."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.impact import kinetic_energy

from ..files.writing import Cell
from .recording import NO_LIMIT

Row = Sequence[Cell]
Rows = Iterator[Row | None]  # None is a pause

COLLISION_KINDS = ("collision", "explosion")
COLLISION_COLUMNS = (
    *("collision", "t (s)", "kind", "ball", "mass (kg)"),
    *("vx before (m/s)", "vy before (m/s)", "vx after (m/s)", "vy after (m/s)"),
    *("px before (kg m/s)", "py before (kg m/s)", "px after (kg m/s)", "py after (kg m/s)"),
    *("kinetic energy before (J)", "kinetic energy after (J)", "lost in the impact (J)"),
)


def event_rows(event: Event, simulation: Simulation) -> Iterator[Row]:
    number = simulation.collisions if event.kind == "collision" else ""
    for ball, before, after in zip(event.balls, event.before, event.after, strict=True):
        mass = simulation.scenario.balls[ball].mass
        place = (number, event.t, event.kind, ball + 1, mass)
        yield (*place, *change_cells(mass, before, after), event.kinetic_energy_lost)


def change_cells(
    mass: float, before: tuple[float, float], after: tuple[float, float]
) -> tuple[float, ...]:
    """Under the columns from `vx before` to `kinetic energy after`."""
    momenta = (mass * component for component in (*before, *after))
    return *before, *after, *momenta, kinetic_energy(mass, before), kinetic_energy(mass, after)


def motion_columns(balls: Sequence[int]) -> Row:
    per_ball = ("x{} (m)", "y{} (m)", "vx{} (m/s)", "vy{} (m/s)")
    totals = ("total px (kg m/s)", "total py (kg m/s)", "total kinetic energy (J)")
    return "t (s)", *(column.format(ball + 1) for ball in balls for column in per_ball), *totals


def motion_row(simulation: Simulation, balls: Sequence[int]) -> Row:
    positions, velocities = simulation.positions.tolist(), simulation.velocities.tolist()
    motion = (value for ball in balls for value in (*positions[ball], *velocities[ball]))
    return simulation.time, *motion, *simulation.momentum, simulation.kinetic_energy


def sample_times(interval: float, until: float) -> Iterator[float]:
    """In decimal, so that the third sample of 0.1 s is at 0.3 s, and the last one is not lost."""
    step = Decimal(repr(interval))
    return (float(step * n) for n in range(int(Decimal(repr(until)) / step) + 1))


def collision_history(scenario: Scenario, until: float) -> Rows:
    yield COLLISION_COLUMNS
    simulation = Simulation(scenario)
    for event in simulation.steps_until(until, NO_LIMIT):
        if event and event.kind in COLLISION_KINDS:
            yield from event_rows(event, simulation)
        yield None


def sampled_motion(scenario: Scenario, until: float, interval: float, balls: Sequence[int]) -> Rows:
    yield motion_columns(balls)
    simulation = Simulation(scenario)
    for time in sample_times(interval, until):
        for _ in simulation.steps_until(time, NO_LIMIT):
            yield None
        yield motion_row(simulation, balls)
