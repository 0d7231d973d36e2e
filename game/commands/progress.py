"""A command's run: one event limit for all of it, and a progress bar on a terminal."""

import sys
from collections.abc import Iterator
from typing import Any, Self

from collision_lab.engine import Event, EventLimitError, Simulation
from collision_lab.engine.batch import Batch
from collision_lab.engine.simulation import batches_until, event_limit_error

_EVENTS_PER_UPDATE = 64
_QUIET_AT_FIRST = 1.0  # s


class Progress:
    def __init__(self, simulation: Simulation, end: float, max_events: int) -> None:
        self._simulation = simulation
        self._max_events = max_events
        self._count = 0
        self._bar: Any = None
        if sys.stderr.isatty():
            from tqdm import tqdm  # slow to import, and of no use in a pipe

            self._bar = tqdm(
                total=end or 1,
                bar_format="{percentage:3.0f}% |{bar}| {desc}",
                delay=_QUIET_AT_FIRST,
                leave=False,
                miniters=0,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def events_until(self, time: float) -> Iterator[Event]:
        """The events up to `time`. After the last, the bar makes way for the results."""
        if self._bar is None:  # nothing to count for
            return self._simulation.events_until(time, self._max_events - self._count)
        return (step for step in self.steps_until(time) if isinstance(step, Event))

    def run_to(self, time: float, is_last: bool = True) -> None:
        for _ in self.steps_until(time, is_last, in_batches=True):
            pass

    def steps_until(
        self, time: float, is_last: bool = True, in_batches: bool = False
    ) -> Iterator[Batch | Event | None]:
        simulation, shown = self._simulation, self._count
        steps_until = batches_until if in_batches else Simulation.steps_until
        try:
            for step in steps_until(simulation, time, self._max_events - self._count):
                self._count += len(step) if isinstance(step, Batch) else step is not None
                if self._count - shown >= _EVENTS_PER_UPDATE:
                    shown = self._count
                    self._update()
                yield step
        except EventLimitError:
            raise event_limit_error(self._simulation, self._max_events) from None
        if is_last:
            self._close()
        self._update()

    def _update(self) -> None:
        if self._bar is not None:
            # The count goes beside the bar, since millions of impacts can take no time at all.
            time = self._simulation.time
            self._bar.set_description_str(f"t = {time:.2f} s, {self._count:,} events", False)
            self._bar.update(time - self._bar.n)

    def _close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
