import os
import shutil

import pytest

from collision_lab.game.files.settings_file import Settings, View, read_settings
from collision_lab.game.session.status import message_of
from support.installed import PROJECT
from support.look import faults

EVERYTHING = View(True, True, True, False, True, True, 6)


def test_each_option_works_by_keyboard_changes_the_picture_and_is_remembered(open_lab, tmp_path):
    settings = tmp_path / "new földer" / "settings.toml"
    ui = open_lab("glancing", settings=settings)
    ui.set_view(values_on_arrows=False)
    ui.go_to(2)
    ui.keys("v")
    area = ui.scene.canvas.pixels(ui.arena.box)
    pictures = set()
    names = ("Trails", "Momentum arrows", "Values on arrows", "Snap to grid", "Grid", "Components")
    for name in (*names, "2", "3", "4", "5"):
        ui.tab_to(name, "option" if name.isdecimal() else None)
        pictures.add(ui.window.get_surface().subsurface(area).copy().get_buffer().raw)
        ui.keys("enter")
    assert (len(pictures), ui.session.view, ui.time) == (10, EVERYTHING, 2)
    assert "1.200000 m/s at −53.13010°" in ui.screen_text()
    assert open_lab(settings=settings).session.view == EVERYTHING


def test_the_released_settings_format_opens():
    assert read_settings(PROJECT / "tests/samples/settings-format-1.toml") == (
        Settings(EVERYTHING),
        "",
    )


@pytest.mark.parametrize(
    ("content", "view"),
    [
        (b"", View()),
        (b"\x00\xff\x00garbage", View()),
        (b"[view]\ntrails = tr", View()),
        (b"view = 3", View()),
        (b"[view]\ntrails = true\ndigits = 99\ngrid = 'no'", View(trails=True)),
        (b"[view]\ndigits = 3.0", View()),
        (b"a = " + b"[" * 5000, View()),
    ],
    ids=range(7),
)
def test_a_damaged_file_keeps_what_it_can_and_says_so(open_lab, tmp_path, content, view):
    settings = tmp_path / "settings.toml"
    settings.write_bytes(content)
    ui = open_lab(settings=settings)
    assert (ui.session.view, message_of(ui.session).kind) == (view, "note")
    assert "could not be read" in ui.screen_text()
    assert faults(ui) == []
    ui.play(0.1)
    assert message_of(ui.session).kind == "hint"


@pytest.mark.parametrize("obstacle", ["file as folder", "folder as file", "pipe"])
def test_an_unwritable_file_stops_nothing(open_lab, tmp_path, obstacle):
    settings = tmp_path / "lab" / "settings.toml"
    settings.parent.mkdir()
    if obstacle == "file as folder":
        shutil.rmtree(settings.parent)
        settings.parent.touch()
    elif obstacle == "folder as file":
        settings.mkdir()
    elif hasattr(os, "mkfifo"):
        os.mkfifo(settings)
    ui = open_lab(settings=settings)
    ui.keys("v")
    ui.click("Trails")
    assert ui.session.view.trails
    assert "The view options will not be remembered" in ui.screen_text()


def test_snapping_a_ball_and_its_aim(open_lab):
    ui = open_lab("glancing")
    ui.set_view(snap_to_grid=True)
    ui.drag(ui.at(-3, 0), ui.at(-1.62, 1.1))
    ring = ui.ring(1)
    ui.drag(ring, (ring[0] + 17, ring[1] + 20))
    assert (ui.ball(1).position, ui.ball(1).velocity) == ((-1.5, 1), (2.5, -0.5))
    ui.tab_to("Ball 2", "handle")
    ui.keys("up right")
    assert ui.ball(2).position == (0.5, 1)


def test_speed_and_direction_in_the_tables_and_the_fields(open_lab):
    ui = open_lab("glancing")
    ui.set_view(speed_and_direction=True)
    ui.keys("shift+right")
    text = ui.screen_text()
    assert "1 Speed (m/s) 2.00 1.20 −0.80 Direction (°) 0.00 −53.13 −53.13" in text
    assert "2 Speed (m/s) 0.00 1.60 +1.60 Direction (°) – 36.87 –" in text
    ui.enter("direction", 2, "60")
    assert ui.message == "Ball 2 is at rest. Give it a speed, to aim it."
    ui.enter("speed", 2, "5")
    assert ui.ball(2).velocity == (2.5, pytest.approx(4.330127))
    assert (ui.value(ui.field("speed", 2)), ui.value(ui.field("direction", 2))) == ("5", "60")
    ui.enter("speed", 2, "-1")
    assert not ui.can_play
    ui.keys("esc v")
    ui.enter("speed", 2, "99")
    ui.click("Components")
    assert ui.can_play
