"""The installed command in a real window, compared pixel by pixel with a twin off screen."""

import numpy as np
import pygame
import pytest

from support.installed import COMMAND
from support.xvfb import MISSING, virtual_display, wait_for

pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {' and '.join(MISSING)}")

SIZE = (1280, 720)


def test_preset_drag_type_play_pause_quit(tmp_path, open_lab):
    twin = open_lab(size=SIZE)
    scene = twin.scene

    with (
        virtual_display(tmp_path, SIZE) as display,
        display.running(COMMAND, cwd=tmp_path) as program,
    ):

        def matches(*panels):
            real = display.pixels.swapaxes(0, 1)
            expected = pygame.surfarray.array3d(twin.window.get_surface())
            rects = [scene.canvas.pixels(panel.box) for panel in panels]
            areas = [np.s_[r.left : r.right, r.top : r.bottom] for r in rects]
            return all(np.array_equal(real[area], expected[area]) for area in areas)

        def see(what, *panels):
            wait_for(
                lambda: matches(*panels or (scene.arena, scene.setup, scene.panels["right now"])),
                what,
            )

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
        see("the collision", scene.panels["impact"])

        twin.keys("space")
        display.xdotool("key", "space")
        see("the Play button again", scene.transport)

        field = twin.pixel(scene.time_bar.field.box.center)
        twin.go_to(0.3)
        display.xdotool("mousemove", *field, "click", 1, "type", "0.3")
        display.xdotool("key", "Return")
        see("an earlier moment", scene.arena, scene.panels["right now"])

        display.xdotool("key", "ctrl+q")
        assert (program.communicate(timeout=30)[0], program.returncode) == (b"", 0)
