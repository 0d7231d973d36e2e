"""Slowing the clock, and shortening Step and Back, through a soft contact too short to see."""

import math
from collections.abc import Iterator

from collision_lab.engine import Event, Simulation

from ..readings.history import History
from ..text.figures import round_below, rounded
from ..text.messages import Numerals

STEPS_IN_A_CONTACT = 8  # at least

_SHOWN_FOR = 1.0  # s on the user's clock, as are the next three
_LONG_ENOUGH = 0.5
_MOST_IN_A_ROW = 3.5  # after which a rattle or a busy row goes on at its own pace
_CALM = 0.75  # with no contact, after which the next one is slowed again
_TICKS_IN_A_CONTACT = 500


class SlowMotion:
    def __init__(self) -> None:
        self.duration = 0.0  # of the contact that is being slowed, or 0
        self.rest()

    @property
    def pace(self) -> float:
        """The run's seconds in one of the user's."""
        return self.duration / _SHOWN_FOR

    @property
    def tick(self) -> float:
        return round_below(self.duration / _TICKS_IN_A_CONTACT)

    def rest(self) -> None:
        self.duration, self._left, self._calm_for, self._events = 0.0, _MOST_IN_A_ROW, 0.0, 0

    def follow(self, simulation: Simulation, events: int, elapsed: float, speed: float) -> float:
        """Set the pace for a frame. Returns the duration below which a new contact ends it."""
        shortest = shortest_contact(simulation)
        is_calm = events == self._events and not simulation.contacts
        self._calm_for, self._events = (self._calm_for + elapsed) * is_calm, events
        if self._calm_for >= _CALM:
            self._left = _MOST_IN_A_ROW
        limit = _LONG_ENOUGH * speed if self._left > (0 if self.duration else _SHOWN_FOR) else 0
        self.duration = shortest if shortest < limit else 0.0
        if self.duration:
            self._left -= elapsed
        return self.duration / 2 or limit


def shortest_contact(simulation: Simulation) -> float:
    """How long the briefest present contact lasts, of those that the clock can resolve."""
    least = 100 * blur(simulation.time)
    durations = (contact.lone_duration for contact in simulation.contacts)
    return min((duration for duration in durations if duration > least), default=math.inf)


def times_slower(pace: float) -> Numerals:
    return rounded(float(f"{1 / pace:.2g}"))


def blur(time: float) -> float:
    """An event's reported time can be out by this much."""
    return 2 * max(1e-12, 1e-13 * time)


def step_within(duration: float) -> float:
    return round_below(duration / STEPS_IN_A_CONTACT)


def stops_before(simulation: Simulation, history: History) -> Iterator[float]:
    """Earlier times that Back must not skip: in a contact, or where one ended."""
    now, margin = simulation.time, blur(simulation.time)
    for contact in simulation.contacts:
        if contact.lone_duration > 100 * margin and contact.t < now - margin:
            yield max(now - step_within(contact.lone_duration), contact.t)
    for event in _latest_contacts(history):
        end = event.t + event.duration
        yield end + margin / 2 if now - end > margin else end - step_within(event.duration)


def time_digits(simulation: Simulation, history: History, usual: int, most: int) -> int:
    """Enough decimals to tell one Step from the next, in a contact or at its end."""
    now = simulation.time
    ended = (e.duration for e in _latest_contacts(history) if now - e.t < 1.01 * e.duration)
    shortest = min([1.0, shortest_contact(simulation), *ended])
    return max(usual, min(-math.floor(math.log10(step_within(shortest))), most))


def _latest_contacts(history: History) -> list[Event]:
    events = (*(history.latest.contacts if history.latest else ()), history.bounce)
    return [event for event in events if event and event.duration > 100 * blur(event.t)]
