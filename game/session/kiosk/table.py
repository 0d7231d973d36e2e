"""The run as hands may change it: with pushes that keep within limits, and with more balls."""

import math
from collections.abc import Mapping

import numpy as np

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.limits import MOST_SOFT, MOST_STUCK_ON_A_PLANE
from collision_lab.engine.scenario import in_mode
from collision_lab.engine.simulation import is_busy, most_energy, put_down

from ...readings.crowd import MOST_LISTED, is_crowd
from ...text.messages import Words, message
from ..playback import Playback

MOST_BALLS = 24

_FULL = message("The table is full.")
_FASTEST = 30.0  # m/s, in the largest arenas
_GAS_SHARE = 0.3  # of the top speed, which all of a gas may reach
_HEADROOM = 4  # times the starting energy, which is always allowed
_FULLEST_TRACK = 0.7  # of its length. A row that reaches from wall to wall rattles without end
_CLEARANCE = 1.05  # of a new ball's radius
# Where to look for room, in radii from the tap: the nearest spots first.
_SPOTS = np.array(
    [(0.0, 0.0)]
    + [
        (ring / 2 * math.cos(turn * math.pi / 6), ring / 2 * math.sin(turn * math.pi / 6))
        for ring in range(1, 6)
        for turn in range(12)
    ]
)


class Table:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        scenario = playback.simulation.scenario
        self.top_speed = min(max(scenario.arena.width, scenario.arena.height), _FASTEST)
        self._start_energy = float(scenario.masses @ (scenario.velocities**2).sum(axis=1)) / 2
        self._usual_ball = int(np.argsort(scenario.masses)[(len(scenario.balls) - 1) // 2])

    @property
    def scenario(self) -> Scenario:
        return self.playback.simulation.scenario

    @property
    def is_ready(self) -> bool:
        """Whether the engine has caught up with the clock."""
        playback = self.playback
        has_arrived = playback.simulation.time >= playback.target - 1e-9 or not playback.running
        return has_arrived and not is_busy(playback.simulation)

    @property
    def why_full(self) -> Words:
        """Empty while it can take another ball."""
        scenario = self.scenario
        count, radii = len(scenario.balls), scenario.discs[:, 2]
        if is_crowd(scenario) or count >= (MOST_LISTED if scenario.gas_rule else MOST_BALLS):
            return _FULL
        if scenario.mode == "2d":
            is_pair = scenario.contact == "stick" and count >= MOST_STUCK_ON_A_PLANE
            return message("This table is for two balls.") if is_pair else ""
        length = 2 * float(radii.sum() + radii[self._usual_ball])
        return _FULL if count >= MOST_SOFT or length > _FULLEST_TRACK * scenario.arena.width else ""

    def inside(self, place: Vector, radius: float) -> Vector:
        """The nearest place at which a ball is on the table."""
        arena = self.scenario.arena
        x, y = (
            min(max(part, radius - size / 2), size / 2 - radius)
            for part, size in zip(place, (arena.width, arena.height), strict=True)
        )
        return in_mode(self.scenario, (x, y))

    def push(self, velocities: Mapping[int, Vector]) -> None:
        """A ball gets less speed than it is asked to if the table has all the energy it may hold.

        A pressed bumper is left to act, so that a collision's numbers never include a hand.
        """
        playback, simulation = self.playback, self.playback.simulation
        masses, before = self.scenario.masses, simulation.velocities
        pressed = {ball for contact in simulation.contacts for ball in contact.balls}
        bodies = {ball: [*body.balls] for body in simulation.joined for ball in body.balls}
        most_work = self._most_energy() - simulation.kinetic_energy - simulation.energy_stored
        most_work += simulation.hand_work
        if playback.tracks and playback.tracks.is_curved:
            playback.tracks.note_pushes(simulation)
        for ball, (vx, vy) in velocities.items():
            if ball in pressed:
                continue
            mass = float(masses[bodies[ball]].sum() if ball in bodies else masses[ball])
            room = max(most_work - simulation.hand_work, 0)
            fastest = min(math.sqrt(before[ball] @ before[ball] + 2 * room / mass), 1.5 * _FASTEST)
            share = min(fastest / (math.hypot(vx, vy) or 1), 1)
            simulation.push(ball, (share * vx, share * vy))
        if not is_crowd(self.scenario):
            playback.history.end_bursts([*velocities], simulation.time)
        if playback.tracks:
            playback.tracks.note_pushes(simulation)

    def add_ball(self, near: Vector) -> int | None:
        """Returns its row, or None if there is no room there."""
        simulation, radii = self.playback.simulation, self.scenario.discs[:, 2]
        radius = float(radii[self._usual_ball])
        for spot in (near + radius * _SPOTS).tolist():
            place = self.inside(spot, _CLEARANCE * radius)
            gaps = np.hypot(*(simulation.positions - place).T) - radii
            if gaps.min() >= _CLEARANCE * radius and self.inside(place, radius) == place:
                self.playback.hand_over()
                put_down(simulation, self._usual_ball, place)
                self.playback.history.add_ball(self.scenario)
                self.playback.tracks = None  # the session starts them anew, for every ball
                return len(radii)
        return None

    def _most_energy(self) -> float:
        """It bounds the speeds, and so the impacts in a second, however a ball is squeezed."""
        scenario = self.scenario
        speed = self.top_speed * (_GAS_SHARE if is_crowd(scenario) else 1)
        most = max(float(scenario.masses.sum()) * speed**2 / 2, _HEADROOM * self._start_energy)
        return min(most, 0.999 * most_energy(self.playback.simulation))
