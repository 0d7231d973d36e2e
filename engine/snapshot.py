"""A simulation packed away, to go on from later exactly as it would have gone on."""

from copy import copy
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from .dissipation import Dissipation
from .paths import Floats
from .scenario import Scenario
from .simulation import Simulation

_FIELDS = (
    *("collisions", "wall_bounces", "wall_impulse"),
    *("kinetic_energy_lost", "kinetic_energy_released", "missed_explosions"),
    *("_time", "_now", "_until", "_explosions_past"),
)
_fields_of = attrgetter(*_FIELDS)
_OVERHEAD = 1500  # bytes


class Snapshot(NamedTuple):
    fields: tuple[object, ...]
    bodies: Floats
    forecast: Any
    dissipation: Dissipation
    size: int  # in bytes


def snapshot_of(simulation: Simulation) -> Snapshot | None:
    """None during a cascade or the forecast's upkeep, whose generators cannot be copied."""
    if simulation._unfinished:
        return None
    bodies = np.array([body.packed() for body in simulation._bodies])
    forecast = simulation._forecast.packed()
    size = _OVERHEAD + bodies.nbytes + sum(getattr(part, "nbytes", 0) for part in forecast)
    return Snapshot(_fields_of(simulation), bodies, forecast, copy(simulation._dissipation), size)


def restored(scenario: Scenario, snapshot: Snapshot) -> Simulation:
    simulation = Simulation(scenario)
    for name, value in zip(_FIELDS, snapshot.fields, strict=True):
        setattr(simulation, name, value)
    for body, numbers in zip(simulation._bodies, snapshot.bodies.tolist(), strict=True):
        body.unpack(numbers)
    simulation._forecast.unpack(snapshot.forecast)
    simulation._dissipation, simulation._unfinished = copy(snapshot.dissipation), None
    return simulation
