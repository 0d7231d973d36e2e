"""The bodies as arrays, so that reading a crowd's positions takes no Python loop over its sums."""

import numpy as np
from numpy.typing import NDArray

from .body import Body, Moment

Floats = NDArray[np.float64]


class Paths:
    def __init__(self, bodies: list[Body]) -> None:
        self.masses: Floats = np.array([body.mass for body in bodies])
        self.radii: Floats = np.array([body.radius for body in bodies])
        self.may_have_changed = True  # which saves looking at every body for every reading
        self._bodies = bodies
        self._versions = [-1] * len(bodies)
        self._rows = np.empty((len(bodies), 6))

    def positions_at(self, moment: Moment) -> Floats:
        """The same arithmetic as `Body.position_at`."""
        rows = self._current_rows()
        elapsed = (moment[0] - rows[:, 4:5]) + (moment[1] - rows[:, 5:6])
        return rows[:, 0:2] + rows[:, 2:4] * elapsed

    def velocities(self) -> Floats:
        return self._current_rows()[:, 2:4].copy()

    def _current_rows(self) -> Floats:
        if not self.may_have_changed:
            return self._rows
        self.may_have_changed, versions = False, self._versions
        if changed := [body for body in self._bodies if body.version != versions[body.index]]:
            self._rows[[body.index for body in changed]] = [
                (b.x, b.y, b.vx, b.vy, b.time, b.time_error) for b in changed
            ]
            for body in changed:
                versions[body.index] = body.version
        return self._rows
