"""Slow work, a frame's share at a time, so that the window goes on answering."""

import math
from collections.abc import Callable, Generator
from inspect import GEN_RUNNING, getgeneratorstate
from threading import Thread
from typing import TypeVar

from collision_lab.engine import InputError

from ...files.reading import IS_IN_A_PAGE
from ...text.messages import Words
from ..playback import Clock

Work = Generator[None, None, None]
Result = TypeVar("Result")

_BUDGET = 0.02  # s of each frame


class Jobs:
    """One job runs at a time. A new job cancels the one under way, unless that must finish."""

    def __init__(self, clock: Clock, on_error: Callable[[Words], None]) -> None:
        self.doing: Words = ""
        self._clock = clock
        self._on_error = on_error
        self._work: Work | None = None
        self._must_finish = False

    def start(self, doing: Words, work: Work, must_finish: bool = False) -> None:
        self.finish()
        self.cancel()
        self.doing, self._work, self._must_finish = doing, work, must_finish

    def finish(self) -> None:
        """Wait for a job that must finish, such as a save."""
        if self._must_finish and self._work and not _is_running(self._work):
            self._run(math.inf)

    def cancel(self) -> None:
        work, self._work, self.doing = self._work, None, ""
        if work and not _is_running(work):  # A job may start the next as it ends.
            work.close()

    def tick(self) -> None:
        if self._work:
            self._run(self._clock() + _BUDGET)

    def _run(self, deadline: float) -> None:
        work = self._work
        try:
            if any(self._clock() > deadline for _ in work or ()):
                return
        except InputError as error:
            self._on_error(error.reason)
        if self._work is work:
            self._work, self.doing = None, ""


def _is_running(work: Work) -> bool:
    return getgeneratorstate(work) == GEN_RUNNING


def in_background(call: Callable[[], Result]) -> Generator[None, None, Result]:
    """For a call that cannot pause, such as reading a slow disk. It must change nothing."""
    if IS_IN_A_PAGE:  # A page has no threads, and its files are in memory.
        return call()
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
