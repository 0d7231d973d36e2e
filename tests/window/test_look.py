import ast
from itertools import cycle, product
from random import Random

import numpy as np
import pygame
import pytest
from fontTools.ttLib import TTFont

from collision_lab.game.files.document import LESSONS, built_in
from collision_lab.game.files.settings_file import View
from collision_lab.game.hosts.desktop.typeface import font_path
from collision_lab.game.session.saving.chooser import Chooser
from collision_lab.game.ui import theme
from collision_lab.game.ui.widget import Widget
from support.installed import PROJECT
from support.look import SIZES, contrast, faults
from support.scenes import hard_scene, ideal_gas, plane, random_scene, track

EXTREMES = {
    "preset": ("glancing", 65),
    "largest": (plane(0.5, (1000, (-3, 1), (50, -50)), (1000, (3, 0.5), (-50, -50))), 30),
    "heavy and light": (plane(1, (1000, (-3, 0), (50, -50)), (1e-3, (3, 0), (-1, 0))), 40),
    "smallest": (track(0.123456789, (1e-300, -0.1, 1.23456789e-9), (2.5e-310, 0.1, -1e-11)), 1),
    "burst": (track(1, (1e-5, -4.9), (999.999999, -3.85, -49.9999999)), 1),
    "at rest": (track(0, (1, -4.7), (1000, -3.4, -50)), 1),
    "wide arena": (
        plane(0, (1, (-499.123, 7), (0.001, 0)), (1, (400, 9)), width=1000, height=90),
        1,
    ),
    "tall arena": (plane(1, (1, (0, -40), (0, 1)), (1, (0, 40)), width=1, height=100), 1),
    "small arena": (track(1, (0.5, -0.2, 1), (0.01, 0.3), width=1, height=1), 5),
}


@pytest.mark.parametrize(
    ("name", "size"), [*product(EXTREMES, SIZES[:3]), ("preset", SIZES[3]), ("largest", SIZES[3])]
)
def test_no_text_is_clipped_or_overlaps_with_extreme_values(open_lab, name, size):
    scenario, steps = EXTREMES[name]
    ui = open_lab(scenario, size)
    assert faults(ui) == []
    for _ in range(steps):
        ui.key_event(pygame.KEYDOWN, "right")
    ui.frame()
    assert faults(ui) == []


def faults_in_every_panel(ui):
    found, quantities = [], iter(("Momentum", "Kinetic energy", "Position", "Velocity"))
    for key in ["t"] * 3 + ["graph"] * 4 + ["v", "v t"]:
        if key == "graph":
            ui.click(next(quantities), "option")
        else:
            ui.keys(key)
        found += faults(ui)
    return found


@pytest.mark.parametrize(("name", "size"), [*zip([*EXTREMES][1:7], cycle(SIZES[:2]))])
def test_nor_in_any_panel_frame_or_view(open_lab, name, size):
    scenario, steps = EXTREMES[name]
    ui = open_lab(scenario, size)
    ui.keys("e shift+right" if name != "wide arena" else "e")
    assert faults_in_every_panel(ui) == []
    ui.set_view(**View(True, True, True, True, True, steps % 2 == 1, 6)._asdict())
    ui.keys("c")
    assert faults_in_every_panel(ui) == []
    ui.keys("c right right")
    assert faults_in_every_panel(ui) == []


@pytest.mark.parametrize("seed", [*range(16), 196])
def test_nor_in_random_scenes(open_lab, seed):
    ui = open_lab(random_scene(Random(seed)), SIZES[0])
    assert faults(ui) == []
    ui.clock.cost = 1e-4
    ui.keys("space")
    ui.wait(0.3, rate=20)
    ui.keys("space")
    assert faults(ui) == []
    rng = Random(seed)
    ui.set_view(**View(*rng.choices([True, False], k=6), rng.randint(2, 6))._asdict())
    ui.keys("c " * rng.randrange(4) + "t " * rng.randrange(4) + "shift+left")
    ui.wait(0.3, rate=20)
    assert faults(ui) == []


@pytest.mark.parametrize("size", SIZES)
def test_nor_in_the_help_or_the_longest_messages(open_lab, size):
    ui = open_lab(track(1, (1e-9, -4.9), (1000, -3.85, -50)), size)
    ui.clock.cost = 1e-4
    ui.keys("space")
    ui.wait(0.3)
    assert "The clock runs slow" in ui.screen_text()
    assert faults(ui) == []
    ui.enter("velocity x", 1, "-1,000")
    ui.keys("tab")
    assert faults(ui) == []
    for key in ("f1", "right", "right", "right", "right", "right", "right", "m", "i"):
        ui.keys(key)
        assert faults(ui) == []


def test_the_layout_check_can_fail(ui):
    ui.enter("mass", 1, "far too long for this field")
    ui.keys("tab")
    assert faults(ui)[0].startswith("cut short: far")
    ui.keys("ctrl+z")
    items = ui.scene.layout().items
    items[items.index(ui.find("Step"))] = ui.find("Step")._replace(box=ui.find("Reset").box)
    assert faults(ui) == ["Step on Reset"]


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_character_that_the_window_can_show(bold):
    sources = [
        path
        for folder in ("engine", "game/scene", "game/session", "game/readings", "game/ui")
        for path in (PROJECT / folder).rglob("*.py")
    ]
    texts = [path.read_text("utf-8") for path in (PROJECT / "assets/scenarios").iterdir()]
    texts += [path.read_text("utf-8") for path in (PROJECT / "assets/translations").glob("*.po")]
    texts += [
        node.value
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    used = {character for text in texts for character in text if character.isprintable()}
    with TTFont(font_path(bold)) as font:
        known = set(map(chr, font.getBestCmap()))
    assert {"₁", "′", "→", "“"} <= used
    assert (used | {"\u200a", "１"}) - known == {"１"}


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("contrast", 7)])
def test_the_colors_for_text_have_enough_contrast(name, least):
    t = theme
    plain = [t.BACKGROUND, t.PANEL, t.WELL, t.CONTROL, t.CONTROL_HOVER, t.CONTROL_PRESSED]
    backgrounds = {
        t.TEXT: [*plain, t.CHOSEN, t.SELECTION, t.ERROR_WELL, t.NOTE_WELL],
        t.MUTED: plain,
        t.INK: [
            t.ACCENT,
            t.ACCENT_HOVER,
            t.ACCENT_PRESSED,
            t.ERROR,
            *map(t.series_color, range(12)),
        ],
        t.ON_BALL: [*map(t.ball_color, range(12))],
        t.GOOD: [t.PANEL, t.CONTROL],
        t.ACCENT: [t.PANEL, t.BACKGROUND, t.WELL],
        t.MARK: [t.WELL, t.PANEL],
        t.ERROR: [t.ERROR_WELL],
    } | {color: [t.WELL] for color in t.SERIES}
    pairs = [(ink, behind) for ink, colors in backgrounds.items() for behind in colors]
    assert [pair for pair in pairs if contrast(*(getattr(c, name) for c in pair)) < least] == []


def test_controls_show_hover_and_press(ui):
    for widget in (ui.find("Reset"), ui.find("2D plane"), ui.find("Ball 1, mass", "slider")):
        ui.move((0, 0))
        pictures = {ui.picture()}
        spot = ui.pixel(widget.box.inset(8, 0).columns(None, 1)[1].center)
        for act in (ui.move, ui.press):
            act(spot)
            pictures.add(ui.picture())
        ui.keys("esc")
        assert len(pictures) == 3


def test_a_resized_window_is_laid_out_again(open_lab):
    expected = open_lab(size=(1500, 700)).picture()
    ui = open_lab()
    ui.window.size = (1500, 700)
    ui.frame()
    assert ui.picture() == expected


def test_a_ball_that_has_left_through_an_open_wall_leaves_only_its_mark(open_lab):
    ui = open_lab(plane(1, (1, (0, 0), (50, 1)), (1, (0, 2), (-50, 0)), walls=False))
    ui.playback.simulation.advance_to(1e15)
    ui.redraw()
    arena = ui.window.get_surface().subsurface(ui.scene.canvas.pixels(ui.arena.box))
    (mark, *parts) = pygame.mask.from_threshold(
        arena, theme.SERIES[0].dark, (9, 9, 9)
    ).get_bounding_rects()
    mark = mark.unionall(parts).move(arena.get_offset())
    assert max(mark.size) < 34
    assert mark.right == pytest.approx(ui.arena.floor.right, abs=6)


CHORDS = (
    "tab tab tab shift+tab enter esc space left right up down home end backspace pageup "
    "ctrl+z ctrl+y r s d f1 3 4 5 m a a a delete n shift+n f t t w "
    "left shift+left shift+right p v c e i z shift+z l shift+l ctrl+c ctrl+l"
)


def differing_area(ui, picture):
    width, height = ui.window.size
    old, new = (
        np.frombuffer(p, np.uint8).reshape(height, width, 3) for p in (picture, ui.picture())
    )
    ys, xs = np.nonzero((old != new).any(axis=2))
    return (xs.min(), ys.min(), xs.max(), ys.max()) if len(xs) else None


@pytest.mark.parametrize("seed", range(3))
def test_random_input_never_fails_or_leaves_a_stale_picture(open_lab, monkeypatch, tmp_path, seed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Chooser, "accept", lambda _: None)  # or it might write anywhere
    rng = Random(seed)
    scenes = [random_scene(rng, rng.choice([1, 2, 2, 4])), hard_scene(rng), ideal_gas(32, seed)]
    ui = open_lab(scenes[seed % 3], (900, 520))
    if seed == 0:
        ui.session.documents.show(built_in(LESSONS[0]))

    def somewhere():
        spots = [ui.pixel(item.box.center) for item in ui.items() if isinstance(item.node, Widget)]
        spots += [ui.pixel(item.box.center) for item in ui.items("handle")] * 2
        return rng.choice([rng.choice(spots)] * 3 + [(rng.randrange(900), rng.randrange(520))])

    for turn in range(240):
        ui.clock.cost = 1e-4
        match rng.randrange(9):
            case 0 | 1 | 2:
                ui.keys(rng.choice(CHORDS.split()))
            case 3:
                ui.type(rng.choice(["1", "0", "-", ".", "e", "1000", "x", "4.7"]))
            case 4:
                ui.click(somewhere())
            case 5:
                ui.drag(somewhere(), somewhere())
            case 6:
                rng.choice([ui.press, ui.move, ui.release])(somewhere())
            case 7:
                ui.wait(0.1, rate=20)
            case 8:
                ui.wheel(rng.choice(ui.items("region") or ui.items()), rng.choice([-2, 1]))
        assert ui.playback.simulation.scenario == ui.scenario
        if turn % 12 == 0:
            ui.clock.cost = 0
            ui.frame(0.61)  # for as long as a panel may hold its picture
            ui.finish_work()
            piecemeal = ui.picture()
            ui.redraw()
            assert differing_area(ui, piecemeal) is None
