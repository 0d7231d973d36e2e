"""The two things that can go wrong: bad input, and more events than were allowed."""

from .events import Event


class InputError(ValueError):
    """A value was refused. The message names the cause, in words meant for the user."""


class EventLimitError(RuntimeError):
    """A run stopped at its event limit. The simulation is valid, and can be advanced again.

    `events` holds what `advance_to` would otherwise have returned.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.events: list[Event] = []
