"""Many plain events as one table, since making an `Event` costs more than resolving an impact."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .events import ZERO, Event, Floats, clock_reading
from .kernel.loop import ENERGY, FIRST, IMPULSE, SECOND, TIME

_NORMAL, _PLACE = 6, 12  # columns, as `event_from` reads them
_new = tuple.__new__  # makes an Event in half the time of its constructor
_AT_ONCE = tuple(Event._field_defaults.values())[-5:]  # its fields for the other laws


class Batch:
    """Each row is a collision of two balls, or a bounce, whose `second` is below zero."""

    def __init__(self, rows: Floats) -> None:
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def times(self) -> Floats:
        """An event's `t` is the `clock_reading` of its time."""
        return self.rows[:, TIME]

    @property
    def first(self) -> NDArray[np.intp]:
        return self.rows[:, FIRST].astype(np.intp)

    @property
    def second(self) -> NDArray[np.intp]:
        return self.rows[:, SECOND].astype(np.intp)

    @property
    def impulses(self) -> Floats:
        return self.rows[:, IMPULSE]

    @property
    def lost(self) -> Floats:
        return self.rows[:, ENERGY]

    @property
    def positions(self) -> Floats:
        """Both balls' centers, for each event. A bounce has its one ball's twice."""
        first, second = self.rows[:, _PLACE : _PLACE + 2], self.rows[:, -2:]
        return np.stack([first, np.where(self.rows[:, [SECOND]] < 0, first, second)], axis=1)

    @property
    def wall_impulses(self) -> Floats:
        pushes = self.rows[:, [IMPULSE]] * self.rows[:, _NORMAL : _NORMAL + 2] + 0.0
        return np.where(self.rows[:, [SECOND]] < 0, pushes, 0.0)

    def event(self, row: int) -> Event:
        return event_from(self.rows[row].tolist())

    def events(self) -> list[Event]:
        return [*map(event_from, self.rows.tolist())]


def event_from(row: Sequence[float]) -> Event:
    time, a, b, j, lost, e, nx, ny, vx, vy, ux, uy, x, y, vx2, vy2, ux2, uy2, x2, y2 = row
    t, normal, v, u, place = clock_reading(time), (nx, ny), (vx, vy), (ux, uy), (x, y)
    if b < 0:
        push = j * nx + 0.0, j * ny + 0.0
        return _new(
            Event, (t, "wall", (int(a),), (v,), (u,), lost, (place,), normal, j, e, push, *_AT_ONCE)
        )
    balls, places = (int(a), int(b)), (place, (x2, y2))
    before, after = (v, (vx2, vy2)), (u, (ux2, uy2))
    return _new(
        Event, (t, "collision", balls, before, after, lost, places, normal, j, e, ZERO, *_AT_ONCE)
    )
