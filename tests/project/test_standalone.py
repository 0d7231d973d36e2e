"""The standalone build, unpacked outside the checkout and run with nothing on the path."""

import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from collision_lab.game.ui import theme
from support.installed import COMMAND, PROJECT, environment
from support.xvfb import MISSING, child_of, virtual_display, wait_for

ARCHIVE = os.environ.get("COLLISION_LAB_STANDALONE")
pytestmark = pytest.mark.skipif(
    not ARCHIVE or sys.platform != "linux",
    reason="needs a Linux build's archive, named by COLLISION_LAB_STANDALONE",
)
needs_display = pytest.mark.skipif(bool(MISSING), reason=f"needs {' and '.join(MISSING)}")

SOLVE = "solve --m1 1 --m2 3 --v1 2 1 --v2 -1 0 --angle 20 --e 0.5"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("standalone") / "clé USB"
    place.mkdir()
    subprocess.run(["tar", "-xf", ARCHIVE, "-C", place], check=True)
    yield place / "collision-lab"
    shutil.rmtree(place)


@pytest.fixture
def frozen(folder):
    return [shutil.which("env"), "PATH=", folder / "collision-lab"]


def outcome(program, line, cwd, **changes):
    command, env = [*program, *line.split()], environment(**changes)
    done = subprocess.run(command, capture_output=True, cwd=cwd, env=env, timeout=60)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("line", "status", "changes"),
    [
        ("--version", 0, {}),
        ("scenarios", 0, {}),
        (SOLVE, 0, {}),
        (SOLVE, 0, {"PYTHONIOENCODING": "ascii"}),
        (SOLVE, 0, {"LC_ALL": "C"}),
        ("solve --m1 nothing", 2, {}),
        ("run gas-mixing --until 0.2", 0, {}),
        ("kiosk --check", 0, {}),
    ],
)
def test_it_answers_as_the_installed_command_does(frozen, tmp_path, line, status, changes):
    answer = outcome(frozen, line, tmp_path, **changes)
    assert answer == outcome([COMMAND], line, tmp_path, **changes)
    assert answer[0] == status


def test_it_reads_a_workbook(frozen):
    line, folder = "solve problems.xlsx --format csv", PROJECT / "tests/samples"
    answer = outcome(frozen, line, folder)
    assert (answer, b"Carts,1.125" in answer[1]) == (outcome([COMMAND], line, folder), True)


def test_it_marks_a_hand_in(frozen):
    line = "mark lesson-format-1-questions.toml hand-in-format-1.json"
    answer = outcome(frozen, line, folder := PROJECT / "tests/samples")
    assert (answer, b"Student 7" in answer[1]) == (outcome([COMMAND], line, folder), True)


def test_it_draws_as_the_installed_command_does(frozen, tmp_path):
    for name, program in (("frozen", frozen), ("installed", [COMMAND])):
        assert outcome(program, f"render glancing --at 2.26 -o {name}.png", tmp_path)[0] == 0
    assert (tmp_path / "frozen.png").read_bytes() == (tmp_path / "installed.png").read_bytes()


@needs_display
def test_the_window_opens_in_french(frozen, open_lab, tmp_path):
    twin = open_lab(size=(1280, 720))
    x, y = twin.pixel(twin.find("Play").box.columns(12)[0].center)

    def picture(program, language, condition=lambda: True):
        display.env["LANGUAGE"] = language
        with display.running(*program, cwd=tmp_path):
            wait_for(lambda: tuple(display.pixels[180 + y, 320 + x]) == theme.ACCENT.dark, "Play")
            wait_for(condition, "the same picture")
            top_bar = display.pixels[180:220].copy()
        wait_for(lambda: not display.pixels.any(), "the window close")
        return top_bar

    with virtual_display(tmp_path, (1920, 1080)) as display:
        display.xdotool("mousemove", 0, 0)
        french = picture([COMMAND], "fr")
        picture(frozen, "fr", lambda: (display.pixels[180:220] == french).all())
        assert (picture(frozen, "en") != french).any()


@needs_display
def test_the_kiosk_comes_back_and_loads_no_other_python(frozen, folder, tmp_path):
    def next_window(after=""):
        wait_for(lambda: child_of(supervisor) not in ("", after), "a new process")
        wait_for(display.find_window, "its window")

        def wakes():
            display.xdotool("mousemove", 480, 20, "click", 1)
            return (display.pixels[400:] == theme.ACCENT.dark).all(axis=2).any()

        wait_for(wakes, "the Go button", every=0.2)
        return child_of(supervisor)

    with (
        virtual_display(tmp_path, (960, 540)) as display,
        display.running(*frozen, "kiosk", cwd=tmp_path) as supervisor,
    ):
        first = next_window()
        os.kill(int(first), signal.SIGKILL)
        mapped = Path(f"/proc/{next_window(after=first)}/maps").read_text().splitlines()
        pythons = [line for line in mapped if "python" in line]
        assert pythons
        assert [line for line in pythons if str(folder) not in line] == []
        display.xdotool("key", "ctrl+shift+q")
        said = supervisor.communicate(timeout=30)[0]
        assert said == b"The window was ended by signal 9. Starting it again.\n"
        assert supervisor.returncode == 0


def test_every_asset_is_inside(folder):
    assets = PROJECT / "assets"
    for path in assets.rglob("*.*"):
        if path.suffix not in (".py", ".pyc"):
            copy = folder / "_internal/collision_lab/assets" / path.relative_to(assets)
            assert copy.read_bytes() == path.read_bytes()


def test_the_licenses_are_inside(folder):
    names = "python numpy pygame-ce polib platformdirs tqdm pyinstaller dejavu libraries/sdl2"
    names += " charset tomlkit segno python-calamine*/LICENSE python-calamine*/crates"
    assert [name for name in names.split() if not any(folder.glob(f"licenses/{name}*"))] == []


def test_a_library_with_no_license_stops_the_build(tmp_path):
    notices = runpy.run_path(str(PROJECT / ".ci/standalone/notices.py"))
    with pytest.raises(SystemExit, match=r"(?s)no license.*libreadline\.so\.8"):
        notices["licenses_of"]([tmp_path / "libreadline.so.8"])


def test_the_desktops_own_libraries_are_left_out(folder):
    patterns = ("libX*", "libxcb*", "libstdc++*", "libgcc_s*", "libssl*", "libcrypto*", "libtk*")
    assert [path.name for pattern in patterns for path in folder.rglob(pattern)] == []
