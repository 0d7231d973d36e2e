"""The lab's window, before its first frame."""

import pygame

from collision_lab.game.hosts.desktop import lab


def test_the_smallest_size_is_set_before_anyone_can_resize_the_window(monkeypatch):
    """SDL would put the window back to the size that it opened at."""
    steps = []

    class Window:
        minimum_size = property(fset=lambda self, size: steps.append("smallest size"))

        def __init__(self, size, hidden=False, **options):
            if not hidden:
                self.show()

        def show(self):
            steps.append("shown")

    monkeypatch.setattr(lab, "create_window", Window)
    monkeypatch.setattr(lab, "start_display", lambda advice: pygame.display.init())
    lab._create_window()
    assert steps == ["smallest size", "shown"]
