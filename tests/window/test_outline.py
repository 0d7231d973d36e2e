"""The tree that a page gives to a screen reader, for every screen, and under random input."""

from collections import Counter
from random import Random

import pytest

from collision_lab.game.hosts.web.outline import Outliner
from collision_lab.game.ui.scroll import ScrollArea
from collision_lab.game.ui.widget import Widget
from support import tour
from support.stand_in import StandIn, parts_of

_HOLDERS = {
    "row": ("table", "rowgroup"),
    "rowgroup": ("table",),
    "radio": ("radiogroup",),
    "tab": ("tablist",),
    "option": ("listbox",),
    **dict.fromkeys(("cell", "columnheader", "rowheader"), ("row",)),
}
_KEYS = [
    *("Tab", "Tab", "Tab", "Enter", "Enter", "Escape", " ", " ", "Backspace", "Delete", "F1"),
    *("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageDown", "Home"),
    *"12345rsdmanftwpvceizlhoku-,",
]


def assert_is_sound(tree):
    keys = Counter(part["key"] for part, _ in parts_of(tree) if "key" in part)
    assert max(keys.values(), default=1) == 1
    for part, within in parts_of(tree):
        role = part.get("role")
        assert role not in _HOLDERS or within[-1] in _HOLDERS[role], (role, within)
        if role == "table":
            rows = (row for row, _ in parts_of(part) if row.get("role") == "row")
            assert len({len(row["parts"]) for row in rows}) == 1


def assert_holds_every_widget(scene):
    scene.settle()
    layout, outliner = scene.layout(), Outliner()
    assert_is_sound(outliner.outline(layout, scene.controls))
    for node, _, id, _ in layout.items[layout.first_reachable :]:
        if isinstance(node, Widget) and node.name and not isinstance(node, ScrollArea):
            assert id in outliner.ids.values(), node.name


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
@pytest.mark.parametrize("screens", [tour.of_the_lab, tour.of_a_presentation])
def test_every_screen_has_a_sound_outline_with_all_its_widgets(open_lab, screens, size):
    ui = open_lab(size=size)
    ui.size_as_a_page()
    for _ in screens(ui):
        assert_holds_every_widget(ui.scene)


def test_the_exhibit_has_one_too(open_exhibit):
    ui = open_exhibit("pin = 2468")
    for _ in tour.of_the_exhibit(ui):
        assert_holds_every_widget(ui.scene)


def give_random_input(page, rng, size):
    spot = rng.uniform(0, size[0]), rng.uniform(0, size[1])
    parts = [part for part, _ in parts_of(page.tree) if "key" in part] or [{"key": 0}]
    part, kind = rng.choice(parts), rng.randrange(12)
    if kind < 4:
        key = rng.choice(_KEYS)
        page.send("key", key, "", key == "z" and rng.random() < 0.5, rng.random() < 0.2, False)
    elif kind < 7:
        page.send("point", rng.choice(("down", "move", "up")), *spot, rng.randrange(3), False)
    elif kind < 9:
        page.send(rng.choice(("focus", "activate")), part["key"])
    elif kind == 9:
        page.send("edit", rng.choice(("", "3", "-0.5", "1e9", "<b>\0", "\ud800", "9" * 3000)))
    elif areas := [each for each in parts if "scroll" in each] if kind == 10 else ():
        page.send("scroll", rng.choice(areas)["key"], rng.uniform(-50, 900))
    else:
        page.send(rng.choice(("cancel", "takes_wheel", None)), seconds=rng.choice((0.02, 0.7)))


@pytest.mark.parametrize("seed", range(4))
def test_random_input_leaves_a_sound_page(seed, monkeypatch, tmp_path, events=300):
    size, rng = [(1366, 768), (390, 844), (700, 400)][seed % 3], Random(seed)
    fragment = ["", "#lesson-momentum", "#kiosk?pin=97531864", "#cradle"][seed % 4]
    page = StandIn(monkeypatch, tmp_path, fragment, size)
    for _ in range(events):
        give_random_input(page, rng, size)
        assert_is_sound(page.tree)
