"""A clock that a test winds."""

from collision_lab.game.readings.crowd_history import CrowdHistory


class Clock:
    """Stands still, unless every reading is made to `cost` some time, as work would.

    A batch has one reading for all its events, so each of those costs as much as a reading.
    """

    batched = 0  # events, in all the runs so far

    def __init__(self):
        self.now = 0.0
        self.cost = 0.0
        self._batched = Clock.batched

    def __call__(self):
        self.now += self.cost * (1 + Clock.batched - self._batched)
        self._batched = Clock.batched
        return self.now


def _counted(history, batch, record=CrowdHistory.record_batch):
    Clock.batched += len(batch)
    record(history, batch)


CrowdHistory.record_batch = _counted
