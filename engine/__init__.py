"""Exact collisions between smooth discs, in meters, kilograms and seconds, with +y up.

>>> scenario = Scenario(
...     balls=[Ball(mass=1, position=(-3, 0), velocity=(2, 0)), Ball(mass=1, position=(0, 0.36))],
...     restitution=1, mode="2d", arena=Arena(width=10, height=5))
>>> simulation = Simulation(scenario)
>>> [(event.kind, round(event.t, 9)) for event in simulation.advance_to(2.0)]
[('collision', 1.26)]
>>> simulation.velocities.round(9).tolist()
[[0.72, -0.96], [1.28, 0.96]]
"""

from .balls import Ball
from .errors import EventLimitError, InputError
from .events import Event, Joined, SoftContact
from .explosion import Explosion
from .gas import Gas, scatter
from .scenario import Arena, Scenario
from .simulation import Simulation
from .solver import Impact, solve_impact
from .timeline import Instant, Timeline

__all__ = [
    "Arena",
    "Ball",
    "Event",
    "EventLimitError",
    "Explosion",
    "Gas",
    "Impact",
    "InputError",
    "Instant",
    "Joined",
    "Scenario",
    "Simulation",
    "SoftContact",
    "Timeline",
    "scatter",
    "solve_impact",
]
