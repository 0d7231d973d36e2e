"""Keeps the exhibit's window running. It never loads SDL, so SDL cannot take it down."""

import logging
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread
from typing import IO

from ..files.kiosk_file import Kiosk
from ..hosts.desktop.signals import (
    HANG_TIME,
    HEARTBEAT,
    NEW_RESOLUTION,
    NO_DISPLAY,
    STAFF_EXIT,
    on_termination,
)
from ..text.language import compiled_catalogue, language_codes

_POLL = 0.05  # s
_START_TIME = 14  # s until the first heartbeat, and as much again after each failure to start
_STEADY_AFTER = 30  # s of heartbeats, after which earlier failures are forgotten
_PROMPT_RESTARTS = 3
_LONGEST_WAIT = 60  # s
_LONGEST_WAIT_FOR_A_DISPLAY = 3
_TIME_TO_END = 2  # s


def wait_after(failures: int) -> float:
    """Seconds before the next start, after so many failures in a row.

    >>> [wait_after(failures) for failures in (1, 3, 4, 5, 6, 10, 10_000)]
    [0, 0, 1, 2, 4, 60, 60]
    """
    doublings = failures - _PROMPT_RESTARTS - 1
    return 0 if doublings < 0 else min(1 << min(doublings, 10), _LONGEST_WAIT)


def window_command() -> list[str]:
    # -P keeps files in the current folder from being taken for modules.
    program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "collision_lab.game"]
    return [sys.executable, *program, "kiosk", "--supervised-window"]


class Supervisor:
    """It counts time in polls, so neither a changed clock nor a sleeping computer is a hang."""

    def __init__(
        self,
        kiosk: Kiosk,
        log: logging.Logger,
        command: Sequence[str],
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.is_ending = False
        # The window is handed these, so it starts again quickly, and even if the files have gone.
        catalogues = {code: compiled_catalogue(code) for code in language_codes()[1:]}
        self._kiosk = pickle.dumps((kiosk, catalogues))
        self._log, self._command, self._sleep = log, command, sleep
        self._failures = 0
        self._lacked_display = False

    def end(self) -> None:
        self.is_ending = True

    def run(self) -> None:
        self._log.info("The exhibit has started.")
        while not self.is_ending:
            try:
                wait = self._run_window()
            except OSError as error:
                wait = self._fail(f"The window could not be started: {error.strerror}.")
            for _ in range(round(wait / _POLL)):
                if not self.is_ending:
                    self._sleep(_POLL)
        self._log.info("The exhibit has ended.")

    def _run_window(self) -> float:
        """Run one window until it ends or hangs. Returns how long to wait before the next."""
        window = _Window(self._command, self._kiosk, self._log)
        try:
            has_hung = self._watch(window)
        finally:
            window.end(gently=self.is_ending)
        if window.last_words == STAFF_EXIT:
            self._log.info("Staff have closed the window.")
            self.is_ending = True
        if self.is_ending:
            return 0
        if window.last_words == NEW_RESOLUTION:
            self._log.info("The resolution has changed. Opening the window again.")
            return 0
        lacked_display, self._lacked_display = self._lacked_display, window.last_words == NO_DISPLAY
        if self._lacked_display:
            if not lacked_display:
                self._log.warning("There is no display yet. The exhibit will open when there is.")
            return _LONGEST_WAIT_FOR_A_DISPLAY
        status = window.process.returncode
        how = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
        return self._fail(f"The window {'stopped answering' if has_hung else how}.")

    def _watch(self, window: "_Window") -> bool:
        """Returns whether the window has hung."""
        beats, silence, alive = 0, 0.0, 0.0
        while window.process.poll() is None and not self.is_ending:
            self._sleep(_POLL)
            silence = silence + _POLL if window.beats == beats else 0
            if beats := window.beats:
                alive += _POLL
            if alive - silence > _STEADY_AFTER:
                self._failures = 0
            if silence > (HANG_TIME if beats else _START_TIME * min(1 + self._failures, 8)):
                return True
        return False

    def _fail(self, cause: str) -> float:
        self._failures += 1
        wait = wait_after(self._failures)
        self._log.warning("%s Starting it again%s.", cause, f" in {wait} s" if wait else "")
        return wait


class _Window:
    """The child process, with a thread for each of its outputs."""

    def __init__(self, command: Sequence[str], kiosk: bytes, log: logging.Logger) -> None:
        self.beats = 0
        self.last_words = b""
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._threads = [
            Thread(
                target=self._converse,
                args=(self.process.stdin, self.process.stdout, kiosk),
                daemon=True,
            ),
            Thread(target=_copy_to_log, args=(self.process.stderr, log), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def end(self, gently: bool) -> None:
        if gently:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_TIME_TO_END)
        self.process.kill()
        self.process.wait()
        for thread in self._threads:
            thread.join(1)

    def _converse(self, to_window: IO[bytes], from_window: IO[bytes], kiosk: bytes) -> None:
        with suppress(OSError), to_window:
            to_window.write(kiosk)
        with from_window:
            for line in from_window:
                if line == HEARTBEAT:
                    self.beats += 1
                elif line in (STAFF_EXIT, NO_DISPLAY, NEW_RESOLUTION):
                    self.last_words = line


def _copy_to_log(stream: IO[bytes], log: logging.Logger) -> None:
    with stream:
        for line in stream:
            log.info("Window: %s", line.decode(errors="replace").rstrip())


def supervise(kiosk: Kiosk, log: logging.Logger) -> None:
    supervisor = Supervisor(kiosk, log, window_command())
    on_termination(supervisor.end)
    supervisor.run()
