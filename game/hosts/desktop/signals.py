"""What the two processes tell each other."""

import signal
from collections.abc import Callable

# The window writes these lines to its standard output.
HEARTBEAT = b"alive\n"
STAFF_EXIT = b"staff exit\n"
NO_DISPLAY = b"no display\n"
NEW_RESOLUTION = b"new resolution\n"

HANG_TIME = 10  # s without a heartbeat


def on_termination(act: Callable[[], None]) -> None:
    """Under `nohup`, a hang-up stays ignored."""
    for name in ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK"):  # each system has three of them
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: act())
