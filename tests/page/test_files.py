import csv

import pytest

from collision_lab.game.files.document import document_from_text
from support.browser import axe_faults
from support.classes import CARTS_FILE, SAMPLES, code, hand_in, write_files, zipped
from support.in_page import (
    clipboard,
    downloaded,
    enter,
    expect,
    expect_mass,
    expect_words,
    field,
    listed,
    open_file,
    press,
    reloaded,
)
from support.links import LESSON, SETUP, link_to

WRITTEN = f"# For Tuesday, ½ hour\n{SETUP}"


def drop(page, path=None, text=None):
    """Through the browser's own dragging, which no script can imitate."""
    form = "text/uri-list" if "://" in (text or "") else "text/plain"
    items = [{"mimeType": form, "data": text}] if text else []
    data = {"items": items, "files": [str(path)] if path else [], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 200, "data": data})


def test_a_file_opens_and_is_saved_with_its_comments(open_page):
    open_file(page := open_page(), "Übung 1.toml", WRITTEN)
    expect_mass(page, "7")
    enter(page, "8")
    expect(page).to_have_title("Übung 1.toml* - Collision Lab")
    with page.expect_download() as download:
        page.keyboard.press("ControlOrMeta+s")
    assert download.value.suggested_filename == "Übung 1.toml"
    assert download.value.path().read_text("utf-8") == WRITTEN.replace("7", "8")
    expect_words(page, "Sent Übung 1.toml to your browser’s downloads.")
    expect(page).to_have_title("Übung 1.toml - Collision Lab")
    press(page, "File")
    expect_words(page, "This is Übung 1.toml.")
    assert axe_faults(page) == []


def test_files_open_as_people_save_them(open_page):
    page, text = open_page(), WRITTEN.replace("\n", "\r\n")
    for mass, encoding in enumerate(("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"), 2):
        content = text.replace("7", str(mass)).replace("Two", "Zwölf").encode(encoding)
        open_file(page, "carts.toml.txt", content)
        expect_mass(page, str(mass))
        expect_words(page, "Zwölf carts")


def test_a_bad_file_is_named_and_replaces_nothing(open_page, tmp_path):
    enter(page := open_page(), "5")
    for name, content, cause in (
        ("a.xlsx", b"PK\x03\x04", "This is not a text file."),
        ("empty.toml", b"", "The file is empty."),
        ("film.toml", b"x" * 60_000_000, "The file is larger than 50 MB."),
        ("<b>.toml", SETUP.replace("7", "-7").encode(), "Ball 1"),
    ):
        (path := tmp_path / name).write_bytes(content)
        drop(page, path)
        expect_words(page, f"{name}: {cause}")
    expect_mass(page, "5")


def test_a_dropped_folder_picked_files_and_pasted_codes_are_marked(open_page, tmp_path):
    files = {f"week 1/{n}/Carts.json": hand_in(f"Student {n}") for n in range(1, 4)}
    files |= {"late.zip": zipped({"a.txt": code("<b>Student 4")}), ".DS_Store": b"\0", "x": "?"}
    drop(page := open_page(), write_files(tmp_path / "class", files))
    expect_words(page, "Which lesson are they for?")
    with page.expect_file_chooser() as chooser:
        press(page, "Add files…")
    chooser.value.set_files([CARTS_FILE, SAMPLES / "hand-in-format-1.json"])
    expect(page.get_by_role("button", name="<b>Student 4")).to_be_attached()
    drop(page, text=code("=Student 8"))
    expect(page.get_by_role("button", name="=Student 8")).to_be_attached()
    assert axe_faults(page) == []
    name, content = downloaded(page, "Export the gradebook…")
    assert (name, content.count(b"\n")) == ("Carts gradebook.csv", 7)
    assert b"\n'=Student 8,4,1,1," in content


def test_a_dropped_file_or_link_opens(open_page, tmp_path):
    (path := tmp_path / "lesson.toml").write_text(LESSON, "utf-8")
    drop(page := open_page(), path)
    expect_words(page, "Press Play, and watch the totals.")
    drop(page, text=link_to(SETUP))
    expect_mass(page, "7")


def test_what_was_saved_is_still_here_if_the_download_was_not_kept(open_page):
    enter(page := open_page(), "5")
    press(page, "File")
    press(page, "Save as…")
    field(page, "File name").fill("../my: carts")
    assert axe_faults(page) == []
    name, content = downloaded(page, "Save")
    assert (name, document_from_text(content.decode()).title) == ("my carts.toml", "my carts")
    expect_mass(reloaded(page), "1")
    press(page, "File")
    listed(page, "my carts.toml").click()
    expect_mass(page, "5")


@pytest.mark.parametrize("served", [False, True], ids=["file", "site"])
def test_every_export_is_a_download_and_every_copy_reaches_the_clipboard(open_page, served):
    page = open_page("glancing", served=served)
    page.keyboard.press("Shift+ArrowRight")
    expect_words(page, "Collision 1")
    page.keyboard.press("l")
    page.keyboard.press("ControlOrMeta+c")
    assert clipboard(page).startswith("Collision 1")
    press(page, "File")
    press(page, "Right now")
    assert clipboard(page).startswith("Right now, at t = ")
    for button, ending in (("Collisions…", "collisions"), ("Motion…", "motion")):
        name, content = downloaded(page, button)
        rows = [*csv.DictReader(content.decode("utf-8-sig").splitlines())]
        assert (name, len(rows) > 1, "t (s)" in rows[0]) == (
            f"Glancing 2D hit {ending}.csv",
            True,
            True,
        )
        expect_words(page, f"Sent {name} to your browser’s downloads.")
    press(page, "Trial log…")
    name, content = downloaded(page, "Export CSV…")
    assert (name, len(content.splitlines())) == ("Trials.csv", 2)
    sizes = []
    for button in ("Window…", "Arena…", "Right now…", "Tab…"):
        press(page, "File")
        name, content = downloaded(page, button)
        assert (name[-4:], content[:4]) == (".png", b"\x89PNG")
        sizes.append((int.from_bytes(content[16:20]), int.from_bytes(content[20:24])))
        expect_words(page, f"Sent {name}")
    assert (sizes[0], len(set(sizes))) == ((1366, 768), 4)
