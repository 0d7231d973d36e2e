"""Tracks for the laws under which velocities change between events."""

from array import array
from math import pi

import numpy as np

from collision_lab.engine import Event, Scenario, Simulation
from collision_lab.engine.events import Floats
from collision_lab.engine.impact import spin_energy

from .frames import CENTER_OF_MASS
from .tracks import INNER_ENERGY, VX, VY, T, Tracks, X, Y

# The further columns of a row: under the soft law, and for a pair that turns.
_ACCELERATION, _POWER = 6, 7
_OMEGA, _DRIFT_X, _DRIFT_Y = 6, 7, 8

_PIECES = 400  # of a graph's width. A shorter piece of a curve is drawn straight
_MOST_PIECES = 12  # in one step of a contact
_ARC = pi / 16  # between two points of a turn
_MOST_ON_ARCS = 2400


def tracks_for(scenario: Scenario) -> type[Tracks]:
    if scenario.contact == "soft":
        return SoftTracks
    return TurningTracks if scenario.contact == "stick" and scenario.mode == "2d" else Tracks


def is_accelerating(simulation: Simulation) -> bool:
    """Whether velocities are changing with no event."""
    if simulation.scenario.mode == "1d":
        return bool(simulation.contacts)
    return any(body.angular_velocity for body in simulation.joined)


class CurvedTracks(Tracks):
    """Rows are read off the simulation, and say how the motion bends. `between` gives points
    that are to be joined by straight lines, with two at the time of a jump.
    """

    is_curved = True

    def record(self, event: Event) -> None:
        self.events += 1

    def sample(self, simulation: Simulation) -> None:
        t = simulation.time
        if t >= self._rows[CENTER_OF_MASS][-self._width]:
            for ball, row in self._read(simulation).items():
                self._rows[ball].extend((t, *row))
                if len(self._rows[ball]) > self._full_at[ball]:
                    self._thin(ball, t)

    def note_pushes(self, simulation: Simulation) -> None:
        self.sample(simulation)

    def between(self, ball: int, start: float, end: float) -> Floats:
        start, end = max(start, self.start), min(end, self.end)
        rows = np.frombuffer(self._rows[ball]).reshape(-1, self._width)
        if start > end:
            return np.empty((0, 6))
        first = max(int(np.searchsorted(rows[:, T], start)) - 1, 0)
        last = int(np.searchsorted(rows[:, T], end, side="right"))
        ends = np.append(rows[first + 1 : last, T], end)
        starts = np.maximum(rows[first:last, T], start)
        legs, times = self._times(rows[first:last], starts, ends)
        return self._at(rows, first + legs, times)

    def _first_rows(self, simulation: Simulation) -> dict[int, "array[float]"]:
        rows = self._read(simulation)
        return {ball: array("d", (simulation.time, *row)) for ball, row in rows.items()}

    def _read(self, simulation: Simulation) -> dict[int, tuple[float, ...]]:
        """The present rows, without their time."""
        raise NotImplementedError

    def _times(self, rows: Floats, starts: Floats, ends: Floats) -> tuple[np.ndarray, Floats]:
        """For each point, the row that it follows from, and its time."""
        raise NotImplementedError

    def _at(self, rows: Floats, legs: np.ndarray, times: Floats) -> Floats:
        raise NotImplementedError

    def _center(self, simulation: Simulation) -> tuple[float, ...]:
        motion = self._center_motion(simulation.momentum, simulation.kinetic_energy)
        return *simulation.center_of_mass, *motion


class SoftTracks(CurvedTracks):
    """A row for each step of a contact. A cubic through two of them and their rates of change
    is true to a thousandth.
    """

    _width = 8
    _pressed: frozenset[int] | None = None  # at the last sample. Other balls need no new row

    def note_pushes(self, simulation: Simulation) -> None:
        self._pressed = None
        self.sample(simulation)

    def _read(self, simulation: Simulation) -> dict[int, tuple[float, ...]]:
        masses = simulation.scenario.masses.tolist()
        xs, vs = simulation.positions[:, 0].tolist(), simulation.velocities[:, 0].tolist()
        forces, center = [0.0] * len(masses), self._center(simulation)
        contacts, earlier = simulation.contacts, self._pressed
        self._pressed = frozenset(ball for contact in contacts for ball in contact.balls)
        balls = self.balls if earlier is None else (earlier | self._pressed) & {*self.balls}
        for contact in contacts:
            for ball, sign in zip(reversed(contact.balls), (1, -1), strict=False):
                forces[ball] += sign * contact.force * contact.normal[0]
        power = sum(force * (v - center[2]) for force, v in zip(forces, vs, strict=True))
        rows = {b: (xs[b], 0, vs[b], 0, 0, forces[b] / masses[b], 0) for b in balls}
        return {**rows, CENTER_OF_MASS: (*center, sum(forces) / self._mass, power)}

    def _times(self, rows: Floats, starts: Floats, ends: Floats) -> tuple[np.ndarray, Floats]:
        pieces = np.clip((ends - starts) * (_PIECES / self._span), 1, _MOST_PIECES).astype(int)
        is_free = (rows[:, _ACCELERATION] == 0) & (rows[:, _POWER] == 0)
        pieces[is_free & np.append(is_free[1:], True)] = 1
        legs, shares = _spread(pieces, pieces)
        times = starts[legs] + shares * (ends - starts)[legs]
        return np.append(legs, legs[-1]), np.append(times, ends[-1])

    def _at(self, rows: Floats, legs: np.ndarray, times: Floats) -> Floats:
        a, b = rows[legs], rows[np.minimum(legs + 1, len(rows) - 1)]
        length, elapsed = b[:, T] - a[:, T], times - a[:, T]
        s = np.divide(elapsed, length, out=np.zeros_like(times), where=length > 0)
        # Rows that are closer together may have had others between them, before thinning.
        bends = length * _PIECES > self._span
        points: Floats = a[:, :6].copy()
        for value, rate in ((X, VX), (VX, _ACCELERATION), (INNER_ENERGY, _POWER)):
            rise = b[:, value] - a[:, value]
            early, late = (np.where(bends, row[:, rate], 0) * length - rise for row in (a, b))
            points[:, value] += s * (rise + bends * (1 - s) * ((1 - s) * early - s * late))
        points[:, X] += np.where(length > 0, 0, a[:, VX] * elapsed)  # past the last row
        points[:, T] = times
        return points


class TurningTracks(CurvedTracks):
    """A row for each event. From there a disc's velocity turns about the pair's own, its drift."""

    _width = 9

    def _read(self, simulation: Simulation) -> dict[int, tuple[float, ...]]:
        omega = next((body.angular_velocity for body in simulation.joined), 0.0)
        center, positions = self._center(simulation), simulation.positions.tolist()
        rows = {CENTER_OF_MASS: (*center, 0.0, *center[2:4])}
        for index in self.balls:
            ball, velocity = simulation.scenario.balls[index], simulation.velocities[index].tolist()
            own = spin_energy(ball.mass, ball.effective_radius, omega)
            drift = center[2:4] if omega else velocity
            rows[index] = (*positions[index], *velocity, own, omega, *drift)
        return rows

    def _times(self, rows: Floats, starts: Floats, ends: Floats) -> tuple[np.ndarray, Floats]:
        """Of more turns than can be drawn, whole ones are left out, so the extremes are kept."""
        rates, lengths = np.abs(rows[:, _OMEGA]), ends - starts
        arcs = rates * lengths / _ARC
        coarser = min(max(arcs.sum() / _MOST_ON_ARCS, 1), 2)
        pieces = np.ceil(arcs / max(arcs.sum() / _MOST_ON_ARCS, 1)).clip(1).astype(int)
        legs, shares = _spread(pieces + 1, pieces)
        elapsed, rates = shares * lengths[legs], rates[legs]
        skips = (arcs > coarser * pieces)[legs] & (shares < 1)
        angles = np.round(shares * pieces[legs]) * (pi * 5 / 8)  # which visits sixteen directions
        late = (rates * elapsed - angles)[skips] % (2 * pi) / rates[skips]
        elapsed[skips] = np.maximum(elapsed[skips] - late, 0)
        times = np.minimum(starts[legs] + elapsed, ends[legs])
        return legs, np.maximum.accumulate(times)

    def _at(self, rows: Floats, legs: np.ndarray, times: Floats) -> Floats:
        a, elapsed = rows[legs], times - rows[legs, T]
        drift = a[:, _DRIFT_X] + 1j * a[:, _DRIFT_Y]
        swing, angle = a[:, VX] + 1j * a[:, VY] - drift, a[:, _OMEGA] * elapsed
        chord = np.sinc(angle / (2 * pi)) * np.exp(0.5j * angle)
        place = a[:, X] + 1j * a[:, Y] + (drift + swing * chord) * elapsed
        velocity = drift + swing * np.exp(1j * angle)
        parts = place.real, place.imag, velocity.real, velocity.imag
        return np.column_stack([times, *parts, a[:, INNER_ENERGY]])

    def trail(self, ball: int, start: float, end: float) -> Floats:
        """It goes back only as far as every turn can be drawn."""
        rows = np.frombuffer(self._rows[ball]).reshape(-1, self._width)
        times = np.append(rows[rows[:, T] < end, T], end)
        angles = np.append(0, np.cumsum(np.abs(rows[: len(times) - 1, _OMEGA]) * np.diff(times)))
        if angles[-1] > 8 * pi:
            start = max(start, float(np.interp(angles[-1] - 8 * pi, angles, times)))
        return self.between(ball, min(start, end), end)


def _spread(counts: np.ndarray, pieces: np.ndarray) -> tuple[np.ndarray, Floats]:
    """So many points on each leg: the leg of each, and how far along that it is."""
    legs = np.repeat(np.arange(len(counts)), counts)
    return legs, (np.arange(len(legs)) - (np.cumsum(counts) - counts)[legs]) / pieces[legs]
