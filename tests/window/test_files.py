"""Opening and saving, unsaved work, and what happens when the disk fails."""

import ctypes
import errno
import os
import re
import struct
import subprocess
import sys
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from collision_lab.game.files.document import open_document, open_scenario, preset
from collision_lab.game.hosts.desktop.typeface import printable
from collision_lab.game.session.saving import chooser
from collision_lab.game.session.status import message_of
from support.look import SIZES, faults


@pytest.fixture
def data(tmp_path):
    return tmp_path / "kept"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "Mes leçons"
    (folder / "Année 2").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def saved(open_lab, name, **options):
    """A lab whose set-up has been changed, saved, and changed again."""
    ui = open_lab(**options)
    ui.enter("mass", 1, "7")
    ui.keys("ctrl+s")
    ui.name_file(name)
    ui.enter("mass", 1, "8")
    return ui


def test_saving_and_reopening_by_keyboard(open_lab, folder, data):
    ui = open_lab("glancing", data=data)
    ui.set_view(trails=True, digits=4)
    ui.click(ui.field("mass"))
    ui.type("0,1234567890123")  # and not yet applied
    ui.keys("ctrl+s")
    ui.finish_work()
    ui.keys("down down enter")
    ui.finish_work()
    assert ui.has(str(folder / "Année 2"), "text")
    ui.name_file("choc élastique")
    path, work = folder / "Année 2" / "choc élastique.toml", ui.scenario
    work = replace(work, title="choc élastique", description="")
    assert (str(message_of(ui.session).text), ui.ball(1).mass) == (
        f"Saved as {path}.",
        0.1234567890123,
    )
    assert ui.window.title == "choc élastique.toml - Collision Lab"

    ui = open_lab(data=data)
    ui.keys("ctrl+o")
    ui.finish_work()
    ui.type("CH")
    ui.keys("down enter")
    ui.finish_work()
    assert (ui.scenario, ui.session.view.trails, ui.session.view.digits) == (work, True, 4)
    ui.enter("mass", 1, "5")
    assert ui.window.title == "choc élastique.toml* - Collision Lab"
    ui.keys("ctrl+s")
    ui.finish_work()
    assert (ui.session.ui.page, open_scenario(str(path)).balls[0].mass) == (None, 5)


def test_by_mouse_by_recent_files_and_by_dropping(open_lab, folder, data):
    saved(open_lab, "seven", data=data)
    for way in ("double click", "recent", "drop"):
        ui = open_lab(data=data)
        if way == "drop":
            ui.drop(folder / "seven.toml")
        else:
            ui.click("File")
            ui.click("seven.toml  ·  Mes leçons" if way == "recent" else "Open…")
            ui.finish_work()
        if way == "double click":
            ui.choose("Files", 2)
            assert (ui.value("Files"), ui.ball(1).mass) == ("seven.toml", 1)
            ui.choose("Files", 2)
            ui.finish_work()
        assert (ui.ball(1).mass, ui.session.ui.page) == (7, None)


def test_a_file_is_never_replaced_without_asking(open_lab, folder):
    ui = saved(open_lab, "a")
    ui.keys("ctrl+shift+s enter enter")
    ui.finish_work()
    assert "a.toml is already there" in ui.screen_text()
    ui.keys("esc")
    assert (ui.session.ui.page, open_scenario("a.toml").balls[0].mass) == ("chooser", 7)
    ui.click("File name")
    ui.keys("enter")
    ui.finish_work()
    ui.keys("tab enter")
    ui.finish_work()
    assert open_scenario("a.toml").balls[0].mass == 8

    os.utime("a.toml", (0, 0))  # as if another program had saved it
    ui.keys("ctrl+s")
    assert ui.session.ui.page == "chooser"
    ui.click("Cancel")
    ui.keys("3 ctrl+s")
    assert ui.value("File name") == "Rear-end.toml"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"[[ball]]\nmass = 0\nposition = [0, 0]", "bad.toml: line 2: Ball 1: the mass must be"),
        (b"PK\x03\x04", "This is not a text file"),
        (b"m1,m2,v1,v2,e\n1,1,1,0,1", "a sheet of problems"),
        (None, "The file cannot be read"),
    ],
)
def test_a_file_that_fails_to_open_leaves_the_work_untouched(open_lab, folder, content, words):
    if content:
        (folder / "bad.toml").write_bytes(content)
    ui = saved(open_lab, "a")
    ui.go_to(1)
    before = ui.scenario, ui.playback, ui.session.documents.path
    ui.drop(folder / "bad.toml")
    assert words in ui.screen_text()
    ui.keys("ctrl+o")
    ui.name_file("bad.toml")
    assert (words in ui.screen_text(), ui.session.ui.page) == (True, "chooser")
    assert (ui.scenario, ui.playback, ui.session.documents.path) == before


def test_a_folder_that_does_not_answer_leaves_the_window_alive(open_lab, folder, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(chooser, "_entries", lambda *_: answered.wait() and ())
    ui = open_lab()
    ui.clock.cost = 0.01
    ui.keys("ctrl+o")
    ui.wait(0.1)
    ui.type("typed")
    assert "Reading the folder… Esc stops it." in ui.screen_text()
    assert "typed" in ui.screen_text()
    ui.keys("esc esc")
    answered.set()
    assert ui.session.ui.page is None


@pytest.mark.parametrize("ending", ["quit", "crash"])
def test_unsaved_work_is_offered_again(open_lab, data, ending):
    ui = open_lab(data=data)
    ui.enter("mass", 1, "7")
    ui.keys("ctrl+l")
    ui.click("+ Add the present set-up as a step")
    work = ui.session.setup.without_stale_words, ui.session.lessons.lesson
    if ending == "quit":
        ui.keys("ctrl+q")
    else:
        ui.wait(1.2, rate=10)
    ui = open_lab(data=data)
    assert (ui.ball(1).mass, ui.message) == (
        1,
        "You have unsaved work from last time.",
    )
    ui.click("Restore it")
    ui.finish_work()
    assert ((ui.scenario, ui.session.lessons.lesson), ui.session.documents.is_unsaved) == (
        work,
        True,
    )
    ui.keys("ctrl+s")
    ui.name_file(data / "mine")
    ui.wait(0.2, rate=10)
    assert message_of(open_lab(data=data).session).kind == "hint"


def test_later_unsaved_work_does_not_push_out_a_lesson(open_lab, data):
    ui = open_lab(data=data)
    ui.keys("ctrl+l")
    ui.fill("The lesson’s title", "Hours of work")
    ui.click("+ Add the present set-up as a step")
    for mass in "234":
        ui.keys("ctrl+q")
        ui = open_lab(data=data)
        ui.enter("mass", 1, mass)
    ui.click("File")
    (label,) = (piece.text for piece in ui.lettering() if "Lesson Hours" in piece.text)
    ui.click(label)
    ui.finish_work()
    ui.click("File")
    assert (ui.session.draft.lesson.title, len(ui.session.keeper.pieces)) == ("Hours of work", 3)


def test_a_preset_alone_is_no_unsaved_work_and_opening_puts_work_aside(open_lab, folder, data):
    ui = saved(open_lab, "a", data=data)
    ui.drop(folder / "a.toml")
    assert (ui.ball(1).mass, ui.message) == (7, "Your unsaved work was put aside.")
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 8
    ui.keys("ctrl+s")
    ui.finish_work()
    ui.keys("4")
    ui.wait(1.5, rate=10)
    assert (message_of(open_lab(data=data).session).kind, ui.scenario) == (
        "hint",
        preset("perfectly-inelastic"),
    )


def assert_old_file_is_whole(ui, path, words):
    assert (message_of(ui.session).kind, ui.session.documents.is_unsaved) == ("error", True)
    assert words in ui.screen_text()
    assert open_document(str(path)).scenario.balls[0].mass == 7
    assert [file.name for file in path.parent.iterdir() if file.is_file()] == [path.name]


def test_a_full_disk(open_lab, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ui = saved(open_lab, "a")
    monkeypatch.setattr(os, "fsync", full)
    ui.keys("ctrl+s")
    ui.finish_work()
    assert_old_file_is_whole(ui, folder / "a.toml", "No space left on device")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize(
    ("modes", "words"), [((0o555, 0o666), "Permission"), ((0o777, 0o444), "read-only")]
)
def test_a_read_only_folder_or_file(open_lab, modes, words):
    with tempfile.TemporaryDirectory() as name:
        path, is_root = Path(name) / "a.toml", os.geteuid() == 0
        ui = saved(open_lab, path)
        path.chmod(modes[1])
        path.parent.chmod(modes[0])
        try:
            if is_root:  # who may write anywhere
                os.setresuid(65534, 65534, 0)
            ui.session.documents.save()
            ui.session.jobs.tick()
        finally:
            if is_root:
                os.setresuid(0, 0, 0)
            path.parent.chmod(0o700)
        ui.finish_work()
        assert_old_file_is_whole(ui, path, words)


KILLED_WHILE_SAVING = """
import os, sys
from pathlib import Path
from support.driver import Driver

ui = Driver(data=Path(sys.argv[1]))
ui.drop("a.toml")
ui.enter("mass", 1, "9")
ui.wait(1.2, rate=10)
os.fsync = lambda _: os._exit(9)
ui.keys("ctrl+s")
ui.finish_work()
"""


def test_an_interrupted_save(open_lab, folder, data):
    saved(open_lab, "a")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, data], env=environment)
    assert (killed.returncode, open_scenario("a.toml").balls[0].mass) == (9, 7)
    ui = open_lab(data=data)
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 9
    ui.keys("ctrl+s")
    ui.finish_work()
    assert sorted(path.name for path in folder.iterdir()) == ["Année 2", "a.toml"]


def test_where_nothing_can_be_kept_the_user_is_told_and_work_goes_on(open_lab, data):
    data.touch()
    ui = open_lab(data=data)
    ui.enter("mass", 1, "7")
    ui.wait(1.2, rate=10)
    assert "Unsaved work cannot be kept for next time." in ui.screen_text()
    ui.keys("shift+right l")
    assert "The trial log will be lost when the window closes." in ui.screen_text()
    assert len(ui.session.trials.trials) == 1


@pytest.mark.parametrize("size", SIZES[::2])
def test_long_and_odd_names_are_shown_without_faults(open_lab, folder, size):
    deep = folder / ("long " * 45).strip()
    deep.mkdir()
    for name in ("W" * 240, "new\nline", *(f"file {n}" for n in range(40))):
        (deep / f"{name}.toml").touch()
    ui = saved(open_lab, deep / ("w" * 100), size=size)
    for keys in ("ctrl+s", "ctrl+e", "ctrl+o", "tab tab end"):
        ui.keys(keys)
        ui.finish_work()
        ui.scene.controls.set_focus(None)
        # Only the names that the user made may be shortened, as one row or one field.
        assert [f for f in faults(ui) if not re.match("cut short: (WWW|www|….*long)", f)] == []


@pytest.mark.parametrize(
    ("label", "panel"), [("Window…", None), ("Tab…", "Before and after the collision")]
)
def test_a_picture_is_what_the_window_shows(open_lab, folder, label, panel):
    ui = open_lab("glancing")
    ui.go_to(2)
    ui.keys("esc")
    ui.move((0, 0))
    shown = ui.window.get_surface().copy()
    shown = (
        shown.subsurface(ui.scene.canvas.pixels(ui.find(panel, "region").box)) if panel else shown
    )
    ui.click("File")
    ui.click(label)
    ui.name_file("picture")
    assert pygame.image.tobytes(pygame.image.load("picture.png"), "RGB") == pygame.image.tobytes(
        shown, "RGB"
    )
    assert "Exported to" in ui.screen_text()


def test_enter_opens_the_file_that_was_clicked(open_lab, folder):
    ui = open_lab("rear-end")
    ui.keys("ctrl+s")
    ui.name_file("mine")
    ui.keys("1 ctrl+o")
    ui.finish_work()
    ui.choose("Files", 2)
    assert ui.value("Files") == "mine.toml"
    ui.keys("enter")
    ui.finish_work()
    assert (ui.session.ui.page, ui.scenario.restitution) == (None, 0.6)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a name that is not UTF-8")
def test_dropping_a_file_whose_name_is_not_utf_8(open_lab, folder, data):
    """Through SDL's own queue, since it is pygame that fails to decode the name."""
    name = os.fsencode(folder) + b"/caf\xe9.toml"
    Path(os.fsdecode(name)).write_text("[[ball]]\nmass = 7\nposition = [0, 0]")
    ui = open_lab(data=data)
    libraries = Path("/proc/self/maps").read_text().split()
    sdl = ctypes.CDLL(next(word for word in libraries if "/libSDL2-2" in word))
    sdl.SDL_strdup.restype = ctypes.c_void_p
    for kind in (pygame.DROPTEXT, pygame.DROPFILE):
        event = struct.pack("IIP", kind, 0, sdl.SDL_strdup(name))
        sdl.SDL_PushEvent(ctypes.create_string_buffer(event, 64))
    ui.keys("s")
    ui.finish_work()
    assert (ui.ball(1).mass, ui.session.player.is_slow, ui.window.title) == (
        7,
        True,
        "caf?.toml - Collision Lab",
    )
    ui.enter("mass", 1, "8")
    ui.keys("ctrl+s")
    ui.finish_work()
    assert "caf?.toml" in printable(ui.screen_text())
    ui.enter("mass", 1, "9")
    ui.keys("2 ctrl+e")
    assert printable(ui.screen_text()).count("caf?.toml") == 2
    assert open_scenario(os.fsdecode(name)).balls[0].mass == 8
