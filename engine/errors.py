"""The two things that can go wrong: bad input, and more events than were allowed."""

from typing import Any

from .events import Event
from .wording import Coded


class InputError(ValueError):
    """A value was refused. The message names the cause, in words meant for the user.

    >>> from collision_lab.engine import Ball, Scenario
    >>> Scenario([Ball(mass=0, position=(0, 0))])
    Traceback (most recent call last):
    collision_lab.engine.errors.InputError: Ball 1: the mass must be greater than zero.
    """

    def __init__(self, reason: Any = "") -> None:
        """`reason` is a `Coded`, or anything else whose `str` is the message."""
        super().__init__(str(reason))
        self.reason = reason

    @property
    def code(self) -> str | None:
        """A key of `wording.ENGLISH`. It is None unless the engine raised the error."""
        return self.reason.code if isinstance(self.reason, Coded) else None

    @property
    def values(self) -> dict[str, object]:
        """What fills the blanks in the code's message."""
        return dict(self.reason.values) if isinstance(self.reason, Coded) else {}


class EventLimitError(RuntimeError):
    """A run stopped at its event limit. The simulation is valid, and can be advanced again.

    `events` holds what `advance_to` would otherwise have returned.

    >>> from collision_lab.engine import Ball, Scenario, Simulation
    >>> try:
    ...     Simulation(Scenario([Ball(1, (0, 0), (50, 0))])).advance_to(60, max_events=3)
    ... except EventLimitError as error:
    ...     print(len(error.events))
    3
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.events: list[Event] = []
