"""One of the kernel's balls as an object, for the hard contacts, which are resolved in Python."""

from .events import Vector
from .kernel.loop import Kernel
from .kernel.state import State
from .motion import Moment, Sides


class Body:
    """It is a copy, made when it is first needed, and `put_back` writes its changes."""

    def __init__(self, state: State, kernel: Kernel, index: int) -> None:
        self._state, self._kernel, self.index = state, kernel, index
        self.mass, self.radius = state.mass[index], state.radius[index]
        (left, right, bottom, top), radius = state.walls, self.radius
        self.limits: Sides = left + radius, right - radius, bottom + radius, top - radius
        self.vx, self.vy = state.vx[index], state.vy[index]
        self.last_impact = state.last_impact[index]
        self._take_place()

    @property
    def velocity(self) -> Vector:
        return self.vx, self.vy

    def position_at(self, moment: Moment) -> Vector:
        elapsed = (moment[0] - self.time) + (moment[1] - self.time_error)
        return self.x + self.vx * elapsed, self.y + self.vy * elapsed

    def near(self, moment: Moment) -> list[int]:
        """The balls that might be touching it."""
        return self._kernel.balls_near(self.index, *moment)

    def arrive(self, moment: Moment) -> None:
        self._kernel.arrive(self.index, *moment)
        self._take_place()

    def count_impact(self) -> float:
        return self._kernel.count_impact(self.index)

    def count_anew(self, impacts_in_place: int) -> None:
        self._state.impacts_in_place[self.index] = impacts_in_place

    def put_back(self) -> None:
        state, index = self._state, self.index
        state.vx[index], state.vy[index] = self.vx, self.vy
        state.last_impact[index] = self.last_impact

    def _take_place(self) -> None:
        state, index = self._state, self.index
        self.x, self.y = state.x[index], state.y[index]
        self.time, self.time_error = state.time[index], state.time_error[index]


class Bodies(dict[int, Body]):
    """They are good until the kernel runs again."""

    def __init__(self, state: State, kernel: Kernel) -> None:
        self._state, self._kernel = state, kernel

    def __missing__(self, index: int) -> Body:
        body = self[index] = Body(self._state, self._kernel, index)
        return body
