"""The supervisor, with stand-ins for the window and a clock that runs fast."""

import sys
import time
from pathlib import Path

import pytest

from collision_lab.game.commands import kiosk_log as log
from collision_lab.game.commands.supervisor import Supervisor
from collision_lab.game.files.kiosk_file import Kiosk

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")

READ = "cat >/dev/null"  # A window takes its configuration before its first heartbeat.


def supervised(tmp_path, *lives, path=None):
    """Each life is a shell script. After the last, staff close the window. Returns the log."""
    for number, life in enumerate([*lives, "echo staff exit"]):
        (tmp_path / f"life{number}").write_text(life)
    script = f"cd {tmp_path}; echo >> starts; . ./life$(($(wc -l < starts) - 1))"
    logger = log.open_log(path or tmp_path / "log/kiosk.log")
    supervisor = Supervisor(Kiosk(), logger, ["sh", "-c", script], lambda s: time.sleep(s / 25))
    supervisor.run()
    for handler in logger.handlers:
        handler.close()
    assert (tmp_path / "starts").read_text().count("\n") == len(lives) + 1
    return (
        []
        if path
        else [line[24:] for line in (tmp_path / "log/kiosk.log").read_text().splitlines()]
    )


def test_it_backs_off_while_the_window_keeps_failing_and_forgives_a_steady_run(tmp_path):
    steady = f"{READ}; for beat in $(seq 250); do echo alive; sleep 0.01; done; exit 1"
    lines = supervised(tmp_path, *["exit 1"] * 6, steady)
    waits = [
        line.removeprefix("The window ended with status 1. Starting it again") for line in lines
    ]
    assert waits[1:-2] == [".", ".", ".", " in 1 s.", " in 2 s.", " in 4 s.", "."]


@pytest.mark.parametrize("life", [f"{READ}; echo alive; exec sleep 600", "exec sleep 600"])
def test_a_window_that_hangs_is_replaced_even_before_its_first_heartbeat(tmp_path, life):
    assert "The window stopped answering. Starting it again." in supervised(tmp_path, life)


def test_only_staff_end_it_and_a_missing_display_is_said_once(tmp_path, capsys):
    lines = supervised(tmp_path, *["echo no display"] * 3, "echo why >&2; exit 0")
    assert lines == [
        "The exhibit has started.",
        "There is no display yet. The exhibit will open when there is.",
        "Window: why",
        "The window ended with status 0. Starting it again.",
        "Staff have closed the window.",
        "The exhibit has ended.",
    ]
    assert "why" not in capsys.readouterr().err  # it could be a traceback


@pytest.mark.parametrize("path", ["/dev/full", "/proc/nowhere/kiosk.log"])
def test_a_full_or_read_only_disk(tmp_path, capsys, path):
    supervised(tmp_path, "exit 1", path=Path(path))
    assert capsys.readouterr().err == "The window ended with status 1. Starting it again.\n"


def test_the_log_rotates(tmp_path):
    logger = log.open_log(tmp_path / "kiosk.log")
    for _ in range(3000):
        logger.info("x" * 1000)
    logger.handlers[0].close()
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert (len(sizes), max(sizes) <= 250_000) == (4, True)
