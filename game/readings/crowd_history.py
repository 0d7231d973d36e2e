"""A crowd's collisions. Nearly all are never looked at, so each stays packed until it is."""

from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from copy import copy
from struct import Struct
from typing import Any, SupportsIndex

import numpy as np

from collision_lab.engine import Event, Scenario
from collision_lab.engine.batch import Batch, event_from
from collision_lab.engine.events import clock_reading
from collision_lab.engine.kernel.loop import ROW, TIME

from ..text.messages import Words
from .crowd import is_crowd
from .history import BURST_GAP, Collision, History, entry_for

# A packed entry is its event's row of a batch, and then its number and its serial.
_PACKED = Struct(f"{ROW + 2}d")
_SERIAL, _TIME = Struct(f"{8 * (ROW + 1)}xd"), Struct(f"{8 * TIME}xd")


def history_for(scenario: Scenario) -> History:
    return CrowdHistory(scenario) if is_crowd(scenario) else History(scenario)


class _Entries(deque[Any]):
    """It unpacks an entry when that is read, here and as the latest of each of its balls."""

    def __init__(self, balls: int, most: int | None) -> None:
        super().__init__(maxlen=most)
        self.latest_of: list[Any] = [None] * balls
        self.listed = 0  # the rank of the last one

    def __getitem__(self, row: SupportsIndex) -> Collision:  # type: ignore[override]
        entry = super().__getitem__(row)
        if isinstance(entry, Collision):
            return entry
        self[row] = whole = self._unpacked(entry)
        whole.rank = self.listed - (-1 - int(row)) % len(self)
        return whole

    def __iter__(self) -> Iterator[Collision]:
        return map(self.__getitem__, range(len(self)))

    def __reversed__(self) -> Iterator[Collision]:
        return map(self.__getitem__, reversed(range(len(self))))

    def unpack_latest(self, ball: int) -> None:
        if isinstance(entry := self.latest_of[ball], bytes):
            stored = super().__getitem__
            row = bisect_left(range(len(self)), _serial(entry), key=lambda n: _serial(stored(n)))
            if not (row < len(self) and stored(row) is entry and self[row]):
                self._unpacked(entry)

    def _unpacked(self, packed: bytes) -> Collision:
        *row, number, serial = _PACKED.unpack(packed)
        entry = entry_for(event_from(row), int(number), int(serial))
        for ball in entry.before:
            if self.latest_of[ball] is packed:
                self.latest_of[ball] = entry
        return entry


class CrowdHistory(History):
    """A burst keeps to the same balls, since one would otherwise never end.

    There are no notes, since a crowd's walls push all the time.
    """

    collisions: _Entries

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._can_surprise = False
        self._start_list()
        self._entries_of = array("q", [0]) * self._count
        self._struck_by = np.full(self._count, -np.inf)  # no ball's last event was later

    def record(self, event: Event) -> None:
        for ball in event.balls:
            self.collisions.unpack_latest(ball)
            self._struck_by[ball] = event.t
        super().record(event)
        self.collisions.listed = self._listed

    def record_batch(self, batch: Batch) -> None:
        first, second, times = batch.first, batch.second, batch.times
        self._struck_by[first] = self._struck_by[second] = times[-1]
        table, events = np.empty((len(batch), ROW + 2)), self.events
        table[:, :ROW], table[:, ROW] = batch.rows, self._impacts + np.cumsum(second >= 0)
        table[:, ROW + 1] = np.arange(events + 1, events + 1 + len(batch))
        packs = table.view(f"V{_PACKED.size}").ravel().tolist()
        latest_of, entries_of, only = self._latest_of, self._entries_of, self.only
        listed, begun = self.collisions, 0
        for row, (packed, a, b) in enumerate(
            zip(packs, first.tolist(), second.tolist(), strict=True)
        ):
            if (b < 0 or latest_of[a] is latest_of[b]) and self._may_join(batch, row, a, b):
                self._count_up_to(events + row, int(table[row, ROW]) - (b >= 0), begun)
                self.record(batch.event(row))
                begun = 0
            elif b >= 0:
                latest_of[a] = latest_of[b] = packed
                entries_of[a] += 1
                entries_of[b] += 1
                begun += 1
                self.first_serial = self.first_serial or events + row + 1
                if only is None or only in (a, b):
                    listed.append(packed)
        self._count_up_to(events + len(batch), int(table[-1, ROW]), begun)

    def keep_to(self, ball: int | None) -> None:
        """List only this ball's collisions, from its latest on."""
        if ball != self.only:
            self.only = ball
            self.collisions.clear()
            self.collisions.listed = self._listed
            if ball is not None and (latest := self._latest(ball)):
                latest.rank = self._listed
                self.collisions.append(latest)

    def branch(self, time: float) -> "CrowdHistory":
        """It keeps only the bursts that can still go on, and the followed ball's latest entry."""
        twin, copies = copy(self), dict[Any, Any]()
        twin.only, twin._entries_of = None, self._entries_of[:]
        twin._struck_by = self._struck_by.copy()
        twin._start_list()
        for ball in np.flatnonzero(time - self._struck_by < 2 * BURST_GAP).tolist():
            if (entry := self._latest_of[ball]) and time - _last_time(entry) < BURST_GAP:
                own = entry.twin() if isinstance(entry, Collision) else entry
                twin._latest_of[ball] = copies.setdefault(entry, own)
        if self.only is not None and not twin._latest_of[self.only]:
            twin._latest_of[self.only] = self._latest_of[self.only]
        twin._going_on = len(copies)
        return twin

    @property
    def size(self) -> int:
        """Of a branch."""
        return 1000 + 24 * self._count + 1500 * self._going_on

    @property
    def noted_hit(self) -> None:
        return None

    @property
    def note(self) -> Words:
        return ""

    def speed_scale(self, ball: int) -> float:
        latest = self._latest(ball)
        return latest.speed_scale(ball) if latest else 0.0

    def _start_list(self) -> None:
        self.collisions, self._going_on = _Entries(self._count, self.collisions.maxlen), 0
        self._latest_of, self.collisions.listed = self.collisions.latest_of, self._listed

    def _latest(self, ball: int) -> Collision | None:
        self.collisions.unpack_latest(ball)
        return self._latest_of[ball]

    def _may_join(self, batch: Batch, row: int, ball: int, other: int) -> bool:
        """Whether an event is soon enough for its ball's last entry to take it in."""
        entry = self._latest_of[ball]
        if not entry or (other < 0 and not batch.lost[row]):
            return False
        return bool(batch.times[row] - _last_time(entry) < 2 * BURST_GAP)

    def _count_up_to(self, events: int, impacts: int, begun: int) -> None:
        self._bounces += (events - self.events) - (impacts - self._impacts)
        self.events, self._impacts = events, impacts
        self._entries += begun
        self.collisions.listed = self._listed

    def _widened_burst(self, event: Event) -> None:
        return None


def _serial(entry: Collision | bytes) -> float:
    return entry.serial if isinstance(entry, Collision) else _SERIAL.unpack_from(entry)[0]


def _last_time(entry: Collision | bytes) -> float:
    if isinstance(entry, Collision):
        return entry.last_t
    return clock_reading(_TIME.unpack_from(entry)[0])
