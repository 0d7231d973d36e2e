"""Slow work, a frame's share at a time, so that the window goes on answering."""

from collections.abc import Callable, Generator
from threading import Thread
from typing import TypeVar

from collision_lab.engine import InputError

from ..run.playback import Clock

Work = Generator[None, None, None]
Result = TypeVar("Result")

_BUDGET = 0.02  # s of each frame


class Jobs:
    """One at a time. A new one takes the place of one that has not finished."""

    def __init__(self, clock: Clock, on_error: Callable[[str], None]) -> None:
        self.doing = ""
        self._clock = clock
        self._on_error = on_error
        self._work: Work | None = None

    def start(self, doing: str, work: Work) -> None:
        self.cancel()
        self.doing, self._work = doing, work

    def cancel(self) -> None:
        work, self._work, self.doing = self._work, None, ""
        if work:
            work.close()

    def tick(self) -> None:
        if (work := self._work) is None:
            return
        deadline = self._clock() + _BUDGET
        try:
            if any(self._clock() > deadline for _ in work):
                return
        except InputError as error:
            self._on_error(str(error))
        if self._work is work:
            self._work, self.doing = None, ""


def in_background(call: Callable[[], Result]) -> Generator[None, None, Result]:
    """For a call that cannot pause, such as reading a slow disk. It must change nothing."""
    results: list[Result] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(call())
        except Exception as error:
            errors.append(error)

    thread = Thread(target=run, daemon=True)  # so that a disk that never answers cannot stop Quit
    thread.start()
    while thread.is_alive():
        thread.join(0.005)
        yield
    if errors:
        raise errors[0]
    return results[0]
