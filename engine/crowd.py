"""The forecast for many balls: a queue of contacts between neighbors on a grid."""

from collections.abc import Collection, Iterator
from heapq import heapify, heappop, heappush
from math import inf
from typing import Any

import numpy as np

from .body import BOTTOM, LEFT, RIGHT, TOP, Body, Moment, Sides
from .contact import TOUCHING, time_to_contact
from .delays import touching_pair_delay, wall_delay
from .forecast import FOREVER, NEVER, Contact, contact_at
from .grid import Grid
from .paths import Paths

_CELL_SIDE = -4  # added to a wall's number, it stands for that side of the ball's cell
_BATCH = 32  # balls or crossings between pauses
_SIEVED = 2000  # queued contacts between pauses
_CROWDED = 40  # balls near one
_LOOKS_PER_GRID = 20  # in crowded cells, for each look that it took to start on the present grid


class CrowdForecast:
    """A contact stays queued when one of its balls changes path, and is dropped when it comes up.

    A ball's crossing into another cell is queued too. It is no event: it only finds new neighbors.
    """

    _grid: Grid  # laid out by the first upkeep

    def __init__(self, bodies: list[Body], paths: Paths, walls: Sides) -> None:
        self._bodies = bodies
        self._paths = paths
        self._walls = walls
        self._queue: list[Contact] = []
        self._most_queued = 0
        self._spare_looks = -1  # below zero, the balls have outgrown their grid

    def upkeep(self, now: Moment) -> Iterator[None]:
        if self._spare_looks < 0:
            yield from self._start_afresh(now)
        elif len(self._queue) > self._most_queued:  # stale contacts far ahead would pile up
            old, self._queue = self._queue, []
            while old:
                self._queue += self._still_due(old[-_SIEVED:])
                del old[-_SIEVED:]
                yield
            heapify(self._queue)
        else:
            return
        self._most_queued = 2 * len(self._queue) + 100

    def near(self, body: Body) -> Collection[Body]:
        return self._grid.near(body)

    def earliest(self, until: float, now: Moment) -> Contact | None:
        queue, bodies, crossings = self._queue, self._bodies, 0
        if self._spare_looks < 0 or len(queue) > self._most_queued:
            return None
        while queue:
            time, error, other, ball, version, other_version, _ = entry = queue[0]
            body = bodies[ball]
            if body.version != version or (other >= 0 and bodies[other].version != other_version):
                heappop(queue)
            elif other >= LEFT or time > until:
                return entry
            elif crossings == _BATCH:
                return None
            else:
                crossings += 1
                heappop(queue)
                if time <= now[0]:  # rounding can put a crossing just before the last event
                    time, error = now
                self._queue_contacts(body, self._grid.move(body, other - _CELL_SIDE), time, error)
        return NEVER

    def renew(self, body: Body, time: float, error: float) -> int:
        others = self._grid.near(body)
        if len(others) > _CROWDED:
            self._spare_looks -= len(others)
        return self._queue_contacts(body, others, time, error)

    def packed(self) -> tuple[Any, ...]:
        """Each contact keeps the rounding of when it was forecast, so none can be made afresh."""
        due = self._still_due(self._queue)
        times, errors, others, balls, _, _, creeps = zip(*due, strict=True) if due else [()] * 7
        homes = [body.column.index for body in self._bodies], [b.row.index for b in self._bodies]
        return (
            *(np.array([times, errors]), np.array([others, balls, creeps], np.int16)),
            *(np.array(homes, np.int32), self._grid.layout(), self._most_queued, self._spare_looks),
        )

    def unpack(self, packed: tuple[Any, ...]) -> None:
        moments, parties, homes, layout, self._most_queued, self._spare_looks = packed
        self._grid = layout.filled(self._bodies, *homes.tolist())
        versions = [body.version for body in self._bodies]
        self._queue = [
            (time, error, other, ball, versions[ball], other >= 0 and versions[other], bool(creeps))
            for time, error, other, ball, creeps in zip(
                *moments.tolist(), *parties.tolist(), strict=True
            )
        ]
        heapify(self._queue)

    def _still_due(self, contacts: list[Contact]) -> list[Contact]:
        bodies = self._bodies
        return [
            entry
            for entry in contacts
            if bodies[entry[3]].version == entry[4]
            and (entry[2] < 0 or bodies[entry[2]].version == entry[5])
        ]

    def _start_afresh(self, now: Moment) -> Iterator[None]:
        positions = self._paths.positions_at(now)
        self._queue, self._grid = [], Grid(positions, self._paths.radii, self._walls)
        looks = 0
        for body, position in zip(self._bodies, positions.tolist(), strict=True):
            if body.index % _BATCH == 0:
                yield
            self._grid.add(body, position)
            others = self._grid.near(body)  # those added before it, so each pair comes up once
            self._queue_contacts(body, others, *now)
            looks += len(others)
        self._spare_looks = _LOOKS_PER_GRID * looks

    def _queue_contacts(
        self, body: Body, others: Collection[Body], time: float, error: float
    ) -> int:
        """Returns how many of `others` touch it. Most of a run is spent here."""
        queue, column, row = self._queue, body.column, body.row
        x, y, vx, vy = body.x, body.y, body.vx, body.vy

        # The first side of its cell that it reaches, or a wall before that.
        if vx > 0.0:
            soonest, side = (column.high - x) / vx, RIGHT
        else:
            soonest, side = (column.low - x) / vx if vx else inf, LEFT
        if vy > 0.0:
            if (delay := (row.high - y) / vy) < soonest:
                soonest, side = delay, TOP
        elif vy and (delay := (row.low - y) / vy) < soonest:
            soonest, side = delay, BOTTOM
        if soonest < 0.0:  # rounding has left it just outside
            soonest = 0.0
        side, creeps = side + _CELL_SIDE, False
        if column.clearance > body.radius < row.clearance:
            body.wall_due = inf
        elif (wall := wall_delay(body))[0] <= soonest:
            soonest, side, creeps = wall
        if soonest < FOREVER:
            heappush(queue, contact_at(body.time, body.time_error + soonest, side, body, 0, creeps))

        elapsed = (time - body.time) + (error - body.time_error)
        x += vx * elapsed
        y += vy * elapsed
        radius = body.radius + TOUCHING
        touching = 0
        for other in others:
            if other is body:
                continue
            elapsed = (time - other.time) + (error - other.time_error)
            dx = other.x + other.vx * elapsed - x
            dy = other.y + other.vy * elapsed - y
            dvx = other.vx - vx
            dvy = other.vy - vy
            reach = radius + other.radius
            if dx * dx + dy * dy <= reach * reach:
                touching += 1
                if dx * dvx + dy * dvy >= 0.0:
                    continue
                delay, creeps = touching_pair_delay(body, other, dx, dy)
            elif dx * dvx + dy * dvy < 0.0:
                aside = dx * dvy - dy * dvx
                if aside * aside > reach * reach * (dvx * dvx + dvy * dvy):
                    continue  # a clear miss
                delay, creeps = time_to_contact(dx, dy, dvx, dvy, body.radius + other.radius), False
            else:
                continue
            if delay < FOREVER:
                entry = contact_at(time, error + delay, other.index, body, other.version, creeps)
                heappush(queue, entry)
        return touching
