"""A run as rows for a spreadsheet. The window and `run` write the same ones, in the lab frame."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy, spin_energy
from collision_lab.engine.simulation import batches_until

from ..files.writing import Cell
from .notes import has_dull_walls, walls_are_the_subject
from .recording import NO_LIMIT

Row = Sequence[Cell]
Rows = Iterator[Row | None]  # None is a pause

COLLISION_COLUMNS = (
    *("collision", "t (s)", "kind", "ball", "mass (kg)"),
    *("vx before (m/s)", "vy before (m/s)", "vx after (m/s)", "vy after (m/s)"),
    *("px before (kg m/s)", "py before (kg m/s)", "px after (kg m/s)", "py after (kg m/s)"),
    *("kinetic energy before (J)", "kinetic energy after (J)", "lost in the impact (J)"),
)
IMPULSE_COLUMNS = ("impulse (N s)", "duration (s)", "peak force (N)")


def collision_kinds(scenario: Scenario) -> tuple[str, ...]:
    has_walls = _has_more(scenario) and walls_are_the_subject(scenario)
    return "collision", "explosion", *(("wall",) if has_walls else ())


def collision_columns(scenario: Scenario) -> Row:
    spins = ("spin before (rad/s)", "spin after (rad/s)") if _can_turn(scenario) else ()
    return *COLLISION_COLUMNS, *(IMPULSE_COLUMNS if _has_more(scenario) else ()), *spins


def event_rows(event: Event, simulation: Simulation) -> Iterator[Row]:
    scenario = simulation.scenario
    number = simulation.collisions if event.kind == "collision" else ""
    more: Row = ()
    if _has_more(scenario):
        spins = event.spin if _can_turn(scenario) else ()
        more = event.impulse or "", event.duration, event.peak_force or "", *spins
    for ball, before, after in zip(event.balls, event.before, event.after, strict=True):
        mass, radius = scenario.balls[ball].mass, scenario.balls[ball].effective_radius
        spin = spin_energy(mass, radius, event.spin[0]), spin_energy(mass, radius, event.spin[1])
        place = (number, event.t, event.kind, ball + 1, mass)
        yield (*place, *change_cells(mass, before, after, spin), event.kinetic_energy_lost, *more)


def change_cells(mass: float, before: Vector, after: Vector, own_spin: Vector) -> tuple[float, ...]:
    """Under the columns from `vx before` to `kinetic energy after`."""
    momenta = (mass * component for component in (*before, *after))
    energies = kinetic_energy(mass, before) + own_spin[0], kinetic_energy(mass, after) + own_spin[1]
    return *before, *after, *momenta, *energies


def motion_columns(scenario: Scenario, balls: Sequence[int]) -> Row:
    per_ball = ("x{} (m)", "y{} (m)", "vx{} (m/s)", "vy{} (m/s)")
    totals = ["total px (kg m/s)", "total py (kg m/s)", "total kinetic energy (J)"]
    if scenario.contact == "soft":
        totals.append("energy in the bumpers (J)")
    elif _can_turn(scenario):
        totals.append("spin (rad/s)")
    return "t (s)", *(column.format(ball + 1) for ball in balls for column in per_ball), *totals


def motion_row(simulation: Simulation, balls: Sequence[int]) -> Row:
    motion = np.c_[simulation.positions, simulation.velocities][balls].ravel().tolist()
    totals = [*simulation.momentum, simulation.kinetic_energy]
    if simulation.scenario.contact == "soft":
        totals.append(simulation.energy_stored)
    elif _can_turn(simulation.scenario):
        totals.append(sum((pair.angular_velocity for pair in simulation.joined), 0.0))
    return simulation.time, *motion, *totals


def sample_times(interval: float, until: float) -> Iterator[float]:
    """In decimal, so that the third sample of 0.1 s is at 0.3 s, and the last one is not lost."""
    step = Decimal(repr(interval))
    return (float(step * n) for n in range(int(Decimal(repr(until)) / step) + 1))


def collision_history(scenario: Scenario, until: float) -> Rows:
    yield collision_columns(scenario)
    simulation, kinds = Simulation(scenario), collision_kinds(scenario)
    for event in simulation.steps_until(until, NO_LIMIT):
        if event and event.kind in kinds:
            yield from event_rows(event, simulation)
        yield None


def sampled_motion(scenario: Scenario, until: float, interval: float, balls: Sequence[int]) -> Rows:
    yield motion_columns(scenario, balls)
    simulation = Simulation(scenario)
    for time in sample_times(interval, until):
        for _ in batches_until(simulation, time, NO_LIMIT):
            yield None
        yield motion_row(simulation, balls)


def _has_more(scenario: Scenario) -> bool:
    """Programs rely on the rows and columns of smooth balls between elastic walls."""
    return scenario.contact != "smooth" or has_dull_walls(scenario)


def _can_turn(scenario: Scenario) -> bool:
    return scenario.contact == "stick" and scenario.mode == "2d"
