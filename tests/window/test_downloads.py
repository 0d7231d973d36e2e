"""Saving as a browser does it. tests/page has the same in a real one."""

import shutil

import pytest

from collision_lab.game.files.document import document_from_text
from support.computer import save
from support.driver import Driver
from support.links import LESSON, SETUP, SITE
from support.look import faults


class Picker:
    def __init__(self):
        self.sent = []

    def download(self, name, content):
        self.sent.append((name, content.decode()))


@pytest.fixture
def open_tab(windows):
    def open_one(**options):
        windows.drivers.append(Driver(data=windows.data, picker=Picker(), address=SITE, **options))
        return windows.drivers[-1]

    return open_one


def copies(windows):
    return sorted(path.read_text("utf-8") for path in windows.data.glob("saved/*/*"))


def rows(ui, name):
    ui.keys("ctrl+e" if ui.session.ui.page != "file" else "")
    return [item for item in ui.items("button") if item.node.name.startswith(name)]


def save_as(ui, name):
    ui.keys("ctrl+shift+s")
    ui.name_file(name)


def test_saving_again_downloads_again_and_keeps_one_copy(open_tab, windows):
    ui = open_tab()
    for mass in "556":
        ui.enter("mass", 1, mass)
        save(ui)
    save_as(ui, "Set-up")
    assert [name for name, _ in ui.host.picker.sent] == ["Set-up.toml"] * 4
    assert copies(windows) == [ui.host.picker.sent[-1][1]]
    assert ("mass = 6" in copies(windows)[0], windows.put_aside(ui)) == (True, [])


def test_another_document_of_the_same_name_replaces_no_copy(open_tab, windows):
    ui = open_tab()
    for mass in "56":
        ui.keys("esc 1")
        ui.enter("mass", 1, mass)
        save(ui)
    assert len({*copies(windows)}) == len(rows(ui, "Set-up.toml")) == 2


def test_two_tabs_that_save_one_copy_both_keep_their_changes(open_tab, windows):
    save(first := open_tab())
    second = open_tab()
    second.click(*rows(second, "Equal"))
    second.finish_work()
    for ui, mass in ((first, "5"), (second, "6")):
        ui.enter("mass", 1, mass)
        save(ui)
    assert sorted(document_from_text(text).scenario.masses[0] for text in copies(windows)) == [5, 6]


def test_a_copy_with_comments_outlasts_a_save_that_loses_them(open_tab, windows):
    ui, written = open_tab(), "[[gas]]\n# Argon\ncount = 9 # few\nmass = 1\nradius = 0.1\n"
    ui.drop(windows.write("gas.toml", written))
    save(ui)
    ui.enter("mass", 1, "5")
    save(ui)
    assert "none of the original’s comments" in ui.message
    assert copies(windows) == sorted([written, ui.host.picker.sent[-1][1]])


def test_with_no_room_for_a_copy_the_work_stays_unsaved(open_tab, windows):
    ui, windows.is_full = open_tab(), True
    ui.enter("mass", 1, "5")
    save(ui)
    assert "mass = 5" in ui.host.picker.sent[0][1]
    assert "Check that it arrived" in ui.message
    assert ui.session.documents.is_unsaved


def test_discarding_a_copy_asks_about_that_very_copy(open_tab, windows):
    save(ui := open_tab())
    (folder,) = windows.data.glob("saved/*")
    shutil.copytree(folder, folder.with_name("twin"))
    first, second = rows(ui, "Discard “Equal")
    ui.click(first)
    ui.click(second)
    assert (len(copies(windows)), "for good?" in ui.message) == (2, True)
    ui.click(second)
    assert [item.id for item in rows(ui, "Discard “Equal")] == [first.id]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("a.TOML", "a.toml"),
        (".hidden", "hidden.toml"),
        ("C:\\x/../y?", "C x .. y.toml"),
        (" / ", None),
    ],
)
def test_a_name_is_never_a_path(open_tab, typed, name):
    save_as(ui := open_tab(), typed)
    assert [sent for sent, _ in ui.host.picker.sent] == ([name] if name else [])
    assert ui.has("File name", "field") == (name is None)


def test_a_written_lesson_is_downloaded_to_open_at_its_start(open_tab, windows):
    ui = open_tab()
    ui.drop(windows.write("lesson.toml", LESSON))
    ui.keys("pagedown ctrl+l ctrl+l")
    assert "Ctrl+L" not in ui.message
    ui.click("Save the lesson…")
    ui.name_file("Tuesday")
    assert ui.host.picker.sent == [("Tuesday.toml", LESSON)]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("size", [(1280, 720), (390, 844), (320, 480)])
def test_the_pages_name_no_folder_and_clip_nothing(open_tab, windows, size, language):
    ui = open_tab(size=size, language=language)
    ui.size_as_a_page()
    for number in range(12):
        ui.drop(windows.write(f"{'W' * 8 * number}{number}.toml", SETUP))
        save(ui)
    ui.drop(windows.write("a.toml", SETUP))
    for key in ("ctrl+e", "ctrl+shift+s"):
        ui.keys(key)
        assert (faults(ui), windows.folder.name in ui.screen_text()) == ([], False)
