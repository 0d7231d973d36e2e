"""The installed command under Xvfb, with its supervisor."""

import os
import signal
from pathlib import Path

import pytest

from collision_lab.game.files.visits_file import read_record
from collision_lab.game.ui import theme
from support.installed import COMMAND
from support.xvfb import MISSING, child_of, virtual_display, wait_for

pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {' and '.join(MISSING)}")

SIZE = (960, 540)
GO = (505, 860)  # row and column of a spot on the Go button
SECOND_CARD = (156, 7)  # and of one on that card's edge


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def next_window(display, supervisor, after=""):
    """Waits for a new window, wakes it, and returns its process."""
    wait_for(lambda: child_of(supervisor) not in ("", after), "a new process")
    wait_for(display.find_window, "its window")

    def wakes():
        display.xdotool("mousemove", 480, 95, "click", 1)
        return tuple(display.pixels[GO]) == theme.ACCENT.dark

    wait_for(wakes, "the Go button", every=0.2)
    return child_of(supervisor)


def test_it_comes_back_and_only_staff_end_it(tmp_path):
    (tmp_path / "kiosk.toml").write_text('pin = "2408"')
    with (
        virtual_display(tmp_path, SIZE) as display,
        display.running(COMMAND, "kiosk", "kiosk.toml", cwd=tmp_path) as supervisor,
    ):
        first = next_window(display, supervisor)
        (tmp_path / "kiosk.toml").unlink()
        display.xdotool("key", "Escape", "F11", "ctrl+q", "alt+F4", "ctrl+o", "2")
        # Its edge is lit once all those keys have been handled.
        wait_for(lambda: tuple(display.pixels[SECOND_CARD]) == theme.ACCENT.dark, "the second card")
        assert child_of(supervisor) == first

        os.kill(int(first), signal.SIGKILL)
        second = next_window(display, supervisor, after=first)
        os.kill(int(second), signal.SIGSTOP)
        third = next_window(display, supervisor, after=second)

        display.xdotool("key", "ctrl+shift+q", "2", "4", "0", "8", "Return", "ctrl+shift+q")
        said = supervisor.communicate(timeout=30)[0].decode().splitlines()
        assert (supervisor.returncode, [*filter(is_running, (first, second, third))]) == (0, [])
        assert said == [
            "The window was ended by signal 9. Starting it again.",
            "The window stopped answering. Starting it again.",
        ]
        log = (tmp_path / "state/collision-lab/log/kiosk.log").read_text()
        assert len(log.splitlines()) == 5
        assert read_record(tmp_path / "data/collision-lab/kiosk-visits-1.json").total == 3


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_ending_the_supervisor_leaves_no_process(tmp_path, number):
    with (
        virtual_display(tmp_path, SIZE) as display,
        display.running(COMMAND, "kiosk") as supervisor,
    ):
        child = next_window(display, supervisor)
        supervisor.send_signal(number)
        assert supervisor.communicate(timeout=30)[0] == b""
        assert supervisor.returncode == (0 if number == signal.SIGTERM else -number)
        wait_for(lambda: not is_running(child), "the window end")
