"""What only a separate process can show."""

import json
import os
import subprocess
import sys
from functools import partial
from importlib.metadata import version

import pytest

from collision_lab.engine.kernel import IS_COMPILED
from support.installed import COMMAND, environment, run_installed

SOLVE = ["solve", "--m1", "1", "--m2", "1", "--v1", "2", "--v2", "-1", "--e", "1"]
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def test_version_from_the_command_and_from_the_module():
    module = [sys.executable, "-m", "collision_lab.game", "--version"]
    expected = f"Collision Lab {version('collision-lab')}".encode()
    kernel = b"Kernel: compiled" if IS_COMPILED else b"Kernel: uncompiled"
    for done in (run_installed("--version"), subprocess.run(module, capture_output=True)):
        first, second, *_ = done.stdout.splitlines()
        assert (first, second.partition(b",")[0]) == (expected, kernel)


def test_render_works_outside_the_checkout_with_no_display_and_no_banner(tmp_path):
    done = run_installed("render", "glancing", "-o", "a.png", cwd=tmp_path, DISPLAY=None)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("arguments", [SOLVE, ["run", "glancing", "--until", "2"], ["scenarios"]])
def test_commands_that_do_not_draw_never_import_pygame(arguments):
    imported = run_installed(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr
    assert b"collision_lab.engine" in imported
    assert b"pygame" not in imported


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf_8(encoding):
    done = run_installed(*SOLVE, PYTHONIOENCODING=encoding)
    assert "v1' = -1 m/s" in done.stdout.decode(encoding)
    refused = run_installed(*SOLVE, "--m1", "x", PYTHONIOENCODING=encoding)
    assert b"?" not in done.stdout + refused.stderr
    assert b"is not a number." in refused.stderr


def test_csv_keeps_a_names_accents_in_any_locale():
    problem = '{"name": "Zoë", "m1": 1, "m2": 1, "v1": 2, "v2": 0, "e": 0}'.encode()
    plain_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": None}
    done = run_installed("solve", "-", "--format", "csv", stdin=problem, **plain_locale)
    assert "Zoë," in done.stdout.decode()


def test_standard_input():
    problem = '{"m1": 1, "m2": 1, "v1": 2, "v2": 0, "e": 0}'.encode("utf-16")
    done = run_installed("solve", "-", "--format", "json", stdin=problem)
    assert json.loads(done.stdout)["v1_prime"] == [1, 0]


@needs_linux
def test_a_reader_that_stops_early_causes_no_noise():
    line = [COMMAND, "run", "glancing", "--until", "1000", "--format", "csv", "--every", "0.001"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"t (s),")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@needs_linux
@pytest.mark.parametrize("runtime", [None, "/nonexistent"])
def test_with_no_display_the_window_points_to_run_and_render(runtime):
    done = run_installed(DISPLAY=None, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=runtime)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"The window cannot open, because no display")
    assert b"collision-lab run" in done.stderr
    assert b"collision-lab render" in done.stderr


@needs_linux
def test_a_long_run_shows_progress_on_a_terminal_and_stops_quietly_on_ctrl_c():
    import signal
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    line = [COMMAND, "run", "equal-masses", "--until", "1e12", "--max-events", "2e7"]
    # A shell's background job ignores Ctrl+C, and passes that on.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(line, stderr=terminal, env=environment(), preexec_fn=heed) as process:
        os.close(terminal)
        shown = b""
        while b" events" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert b"% |" in shown
    assert process.returncode == 130


def test_the_symbols_of_any_unknown_have_plain_spellings():
    line = "solve --m1 1 --m2 1 --v1 4@0 --v2 0 --v1-after ?@60 --e 1 --contact-time 2"
    done = run_installed(*line.split(), PYTHONIOENCODING="ascii")
    assert (b"phi = -30" in done.stdout, b"?" in done.stdout) == (True, False)
