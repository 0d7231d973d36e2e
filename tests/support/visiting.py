"""What the exhibit's tests have in common."""

import pytest

from collision_lab.game.ui.widget import Widget

from .visitor import LANDSCAPE, PORTRAIT

BOTH_WAYS = pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT])


ON_NOTHING = (480, 20)  # the caption


def type_in(ui, button, keys):
    if button.startswith(("Blue", "Orange")):
        ui.pick(1 + button.startswith("Orange"))
    ui.tap(
        button, *({"-": "Change the sign", ".": "Decimal mark"}.get(key, key) for key in keys), "OK"
    )


def widgets(ui):
    """A scroll bar is not one, since it only shows the position."""
    found = [item for item in ui.items() if isinstance(item.node, Widget) and item.node.is_tab_stop]
    return [item for item in found if item.node.enabled or item.node.role != "scrollbar"]


def run(ui, seconds):
    ui.tap("Go")
    ui.wait(seconds, rate=20)


def showing(open_exhibit, name):
    return open_exhibit(f'scenarios = ["{name}"]')
