"""The installed command in a real window, compared pixel by pixel with a twin off screen."""

import shutil
import tomllib
from contextlib import contextmanager

import numpy as np
import pygame
import pytest

from support.installed import COMMAND
from support.links import LESSON, SITE, link_to, scanned
from support.xvfb import DESKTOP_TOOLS, MISSING, virtual_display, wait_for

pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {' and '.join(MISSING)}")

needs_a_desktop = pytest.mark.skipif(
    not all(map(shutil.which, DESKTOP_TOOLS)), reason=f"needs {', '.join(DESKTOP_TOOLS)}"
)

SIZE = (1280, 720)
ONE_BALL = 'mode = "1d"\n[[ball]]\nmass = 1\nposition = -3\nvelocity = 1\n'
# X's keycodes, which name a key by its place.
CTRL, SHIFT, CAPS_LOCK, S, TWO, CIRCUMFLEX, KEYPAD_DEL = 37, 50, 66, 39, 11, 34, 91


def test_preset_drag_type_play_pause_quit(tmp_path, open_lab):
    twin = open_lab(size=SIZE)

    with (
        virtual_display(tmp_path, SIZE) as display,
        display.running(COMMAND, cwd=tmp_path) as program,
    ):

        def matches(*ids):
            real = display.pixels.swapaxes(0, 1)
            expected = pygame.surfarray.array3d(twin.window.get_surface())
            rects = [pygame.Rect(twin.pixel(twin.scene.layout().find(id).box)) for id in ids]
            areas = [np.s_[r.left : r.right, r.top : r.bottom] for r in rects]
            return all(np.array_equal(real[area], expected[area]) for area in areas)

        def see(what, *ids):
            ids = ids or ("arena", twin.find("Set-up", "region").id, "right now")
            wait_for(lambda: matches(*ids), what)

        window = wait_for(display.find_window, "a window titled Collision Lab")
        display.xdotool("windowmove", window, 0, 0, "windowsize", window, *SIZE)
        display.xdotool("windowfocus", window, "mousemove", 2, 2)
        see("the first preset, at the new size")

        twin.keys("2")
        display.xdotool("key", "2")
        see("the second preset")

        start, end = twin.at(-4), twin.at(-2.5)
        twin.drag(start, end)
        display.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
        assert twin.ball(1).position[0] == pytest.approx(-2.5, abs=0.02)
        see("the dragged ball")

        field = twin.pixel(twin.field("mass", 2).box.center)
        twin.enter("mass", 2, "2.5")
        display.xdotool("mousemove", *field, "click", 1, "type", "2.5")
        display.xdotool("key", "Return")
        assert twin.ball(2).mass == 2.5
        see("the typed mass")

        # In slow motion, so that even a busy machine sees the first collision before a second.
        twin.keys("s space")
        twin.wait(3, rate=20)
        display.xdotool("key", "s", "space")
        see("the collision", "card")

        twin.keys("space")
        display.xdotool("key", "space")
        see("the Play button again", "play")

        field = twin.spot("Time", "field")
        twin.go_to(0.3)
        display.xdotool("mousemove", *field, "click", 1, "type", "0.3")
        display.xdotool("key", "Return")
        see("an earlier moment", "arena", "right now")

        display.xdotool("key", "ctrl+q")
        assert (program.communicate(timeout=30)[0], program.returncode) == (b"", 0)


def test_a_link_opens_from_the_command_line_and_is_shared_again(tmp_path):
    (settings := tmp_path / "settings/collision-lab").mkdir(parents=True)
    (settings / "settings.toml").write_text(f'[preferences]\nsite = "{SITE}"')
    with (
        virtual_display(tmp_path, SIZE) as display,
        display.running(COMMAND, link_to(LESSON, "https://old.example/"), cwd=tmp_path),
    ):

        def code():
            pixels = pygame.surfarray.make_surface(display.pixels.swapaxes(0, 1))
            pygame.image.save(pixels, tmp_path / "screen.png")
            return scanned(tmp_path / "screen.png")

        window = wait_for(display.find_window, "the window")
        display.xdotool("windowfocus", "--sync", window, "key", "u")
        assert wait_for(code, "a QR code") == link_to(LESSON)


@contextmanager
def lab_on(display, folder):
    """With a file open, so that saving it tells what the keys did."""
    (folder / "one.toml").write_text(ONE_BALL)
    with display.running(COMMAND, "one.toml", cwd=folder):
        window = wait_for(display.find_window, "the window")
        wait_for(lambda: "one" in display.xdotool("getwindowname", window), "the file's name")
        display.xdotool("windowfocus", "--sync", window)
        yield window


def wait_for_mass(folder, mass):
    def saved():
        return tomllib.loads((folder / "one.toml").read_text())["ball"][0]["mass"]

    wait_for(lambda: saved() == mass, f"a saved mass of {mass}")


@needs_a_desktop
def test_full_screen_follows_the_window_manager(tmp_path):
    screen = (1600, 900)
    with (
        virtual_display(tmp_path, screen) as display,
        display.window_manager(),
        lab_on(display, tmp_path) as window,
    ):
        usual = display.size_of(window)

        def expect(size):
            wait_for(lambda: display.size_of(window) == size, f"a size of {size}")
            # The bare desktop is black, so this waits until the lab has drawn at that size.
            wait_for(lambda: display.pixels[-2, -2].any() == (size == screen), "the corner")

        def manage(change, size):
            display.run("wmctrl", "-i", "-r", window, "-b", f"{change},fullscreen")
            expect(size)

        for key in ("Escape", "F11"):
            manage("add", screen)
            display.xdotool("key", key)
            expect(usual)
        for _ in range(2):
            display.xdotool("key", "F11")
            expect(screen)
            manage("remove", usual)


@needs_a_desktop
def test_sticky_keys_and_caps_lock_as_ctrl_save(tmp_path):
    with virtual_display(tmp_path, SIZE) as display, lab_on(display, tmp_path):
        display.xdotool("key", "Return", "3", "Return")
        display.run("setxkbmap", "-option", "ctrl:nocaps")
        display.xdotool("keydown", CAPS_LOCK, "key", S, "keyup", CAPS_LOCK)
        wait_for_mass(tmp_path, 3)
        display.run("xkbset", "sticky", "-twokey")
        display.xdotool("key", "Escape", "Return", "4", "Return", CTRL, S)
        wait_for_mass(tmp_path, 4)


@needs_a_desktop
def test_a_french_keyboard_after_a_dead_key(tmp_path):
    with virtual_display(tmp_path, SIZE) as display:
        display.xdotool("key", SHIFT)  # the first key resets the layout of xdotool's keyboard
        display.run("setxkbmap", "fr")
        with lab_on(display, tmp_path):
            digits = (f"{SHIFT}+{TWO + more}" for more in range(3))
            keys = CIRCUMFLEX, "Return", *digits, "Left", KEYPAD_DEL, "Return"
            display.xdotool("key", "--delay", 0, *keys, f"{CTRL}+{S}")
            wait_for_mass(tmp_path, 23)


@needs_a_desktop
def test_presenting_finds_a_display_that_is_added_later(tmp_path, open_lab):
    open_lab(settings=tmp_path / "settings/collision-lab/settings.toml").prefer(display=2)
    with (
        virtual_display(tmp_path, (2304, 768)) as display,
        display.window_manager(),
        lab_on(display, tmp_path) as window,
    ):
        display.run("xrandr", "--setmonitor", "laptop", "1280/300x768/200+0+0", "screen")
        display.run("xrandr", "--setmonitor", "projector", "1024/300x768/200+1280+0", "none")
        display.xdotool("windowmove", window, 0, 0, "key", "F5")
        wait_for(lambda: display.size_of(window) == (1024, 768), "the projector's size")
