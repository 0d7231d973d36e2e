"""Marking a class in the window."""

import csv
import json

import pygame
import pytest

from collision_lab.game.files.document import built_in, open_document
from collision_lab.game.files.fingerprint import fingerprint_of
from collision_lab.game.files.link import fragment_of
from support.classes import CARTS_FILE, SAMPLES, code, hand_in, write_files, zipped
from support.look import faults

TABLE = "Students by questions"
CLASS = {
    "Quill.json": hand_in(
        "Quill", ["-4/3", "4/3"], ["slower"], ["1"], [], ["Quill and Vane say heat"]
    ),
    "late/Vane.txt": code("Vane", ["-1.3"], ["slower"], ["2"]),
    "Wick.json": hand_in("Wick")[:50],
}


@pytest.fixture
def ui(windows):
    """With the lesson open, and a class in the folder "class"."""
    write_files(windows.folder / "class", CLASS)
    return windows.open(CARTS_FILE)


def names(ui):
    return [row[0] for row in ui.table(TABLE)[1:]]


def paste(ui, text):
    ui.post(pygame.DROPTEXT, text=text)
    ui.frame()
    ui.finish_work()


def test_from_a_dropped_folder_to_the_gradebook(ui, windows):
    ui.drop("class")
    assert ui.table(TABLE) == (
        ("Student", "At first", "In the end", "1a", "1b", "1c", "1d", "1e"),
        (
            "Quill",
            "1/4",
            "2/4",
            "Right in the end",
            "Right at first",
            "Wrong",
            "No answer",
            "Written",
        ),
        (
            "Vane",
            "2/4",
            "2/4",
            "Wrong",
            "Right at first",
            "Right at first",
            "No answer",
            "No answer",
        ),
    )
    ui.click("Questions")
    assert ui.names("region")[1:] == ["1a", "1c", "1b", "1d"]
    assert ui.has("2 students")
    assert ui.has("The size is right, but check the sign.")
    ui.click("Written answers")
    assert ui.has("Quill and Vane say heat")
    ui.click("Problems (1)")
    assert ui.has("Wick  ·  Wick.json")
    ui.click("Export the gradebook…")
    ui.finish_work()
    ui.name_file(windows.folder / "marks")
    assert "1 hand-in or file could not be marked, and is not in it" in ui.message
    rows = csv.reader(windows.read("marks.csv").splitlines()[1:])
    assert [row[:4] for row in rows] == [["Quill", "4", "1", "2"], ["Vane", "4", "2", "2"]]
    assert ui.has("Problems (1)")


def test_a_students_attempts_and_trials_are_one_press_away(ui):
    ui.drop(SAMPLES / "hand-in-format-1.json")
    ui.tab_to("Student 7")
    ui.keys("enter")
    for text in ("9", "It was made with other numbers.", "Ball 1: 2 kg, from 2 to 1.333 m/s"):
        assert ui.has(text)
    ui.keys("escape")
    assert names(ui) == ["Student 7"]


def test_hidden_names_are_on_no_screen(ui):
    ui.drop("class")
    ui.click("Hide the names")
    assert names(ui) == ["Anonymous 1", "Anonymous 2"]
    seen = []
    for target in (
        *("Anonymous 1", "Next student", "All students"),
        *("Questions", "Written answers", "Problems (1)"),
    ):
        ui.click(target)
        seen += ui.names()
    assert "… and … say heat" in seen
    assert not [text for text in seen for name in ("Quill", "Vane", "Wick") if name in text]


def test_a_large_class_is_shuffled_paged_and_searched(ui):
    students = [f"Student {number}" for number in range(1, 91)]
    paste(
        ui, "\n".join(code(name, ["4/3"] if k < 40 else ["0"]) for k, name in enumerate(students))
    )
    assert names(ui) == students[:40]
    ui.keys("end")
    assert names(ui) == students[80:]
    ui.fill(ui.find("Find a name"), "NT 77")
    assert names(ui) == ["Student 77"]
    ui.click("Hide the names")
    assert {row[1] for row in ui.table(TABLE)[1:]} == {"0/4", "1/4"}


def test_files_that_are_dropped_together_are_all_accounted_for(ui, windows):
    write_files(windows.folder, {"essay.txt": "I forgot.", "more.zip": zipped({"a": hand_in("A")})})
    for name in ("essay.txt", "class/Quill.json", "more.zip"):
        ui.post(pygame.DROPFILE, file=name)
    ui.drop("class/late/Vane.txt")
    assert names(ui) == ["A", "Quill", "Vane"]
    assert ui.has("Problems (1)")
    ui.drop("more.zip")
    assert (len(names(ui)), ui.message) == (3, "1 hand-in was here already.")


def test_a_repeated_name_is_marked_twice_until_one_is_removed(ui):
    paste(ui, code("A", ["0"]))
    paste(ui, code("A", ["4/3"]))
    assert names(ui) == ["A, with a problem"] * 2
    ui.click(ui.find_all("A, with a problem")[0])
    ui.click("Remove")
    ui.click("Yes, remove")
    ui.finish_work()
    assert ui.table(TABLE)[1][:2] == ("A", "1/4")
    ui.click("Clear")
    ui.click("Yes, clear")
    assert ui.has("Drop the hand-ins here")


@pytest.mark.parametrize("way", ["file", "link", "chooser", "folder"])
def test_it_asks_for_a_lesson_that_it_does_not_have(windows, way):
    paste(ui := windows.open(), code())
    assert ui.has("Which lesson are they for?")
    if way == "file":
        ui.drop(CARTS_FILE)
    elif way == "folder":
        ui.drop(write_files(windows.folder, {"carts.toml": CARTS_FILE.read_bytes()}))
    elif way == "link":
        paste(ui, f"https://example.org/#{fragment_of(open_document(str(CARTS_FILE)))}")
    else:
        ui.click("Add files…")
        ui.finish_work()
        ui.name_file(CARTS_FILE)
    assert names(ui) == ["Student 1"]
    assert ui.session.lessons.lesson is None


def test_a_lesson_among_the_hand_ins_is_used_and_is_no_problem(windows):
    files = {"carts.toml": CARTS_FILE.read_bytes(), "a.txt": code()}
    (ui := windows.open()).drop(write_files(windows.folder / "class", files))
    assert (ui.message, names(ui)) == ("The lesson is the one in carts.toml.", ["Student 1"])
    assert ui.has("Problems (0)")


@pytest.mark.parametrize("key", ["lesson", "fingerprint"])
def test_a_built_in_lesson_is_found_though_another_is_open(ui, key):
    lesson = built_in("lesson-momentum").lesson
    known = {"lesson": lesson.title, "fingerprint": fingerprint_of(lesson)}[key]
    paste(ui, json.dumps({"student": "A", "lesson": "Renamed", "answers": [], key: known}))
    assert ui.has(f"Marks: {lesson.title}")


def test_a_whole_folder_can_be_picked_from_the_file_page(ui, windows):
    ui.keys("ctrl+e")
    ui.click("Mark a class…")
    ui.click("Add files…")
    ui.finish_work()
    ui.name_file(windows.folder / "class")
    ui.click("Add the whole folder")
    ui.finish_work()
    assert names(ui) == ["Quill", "Vane"]


def test_marking_that_is_stopped_says_so_and_loses_nothing(ui):
    ui.post(pygame.DROPFILE, file="class")
    ui.session.jobs._clock = iter(range(10**6)).__next__  # Each pause ends a frame's share.
    ui.frame()
    ui.keys("escape")
    assert not ui.has(TABLE)
    ui.click("Go on marking")
    ui.finish_work()
    assert names(ui) == ["Quill", "Vane"]


@pytest.mark.parametrize(("size", "language"), [((1280, 720), "fr"), ((360, 640), "de")])
def test_nothing_is_clipped_with_long_names_and_answers(open_lab, tmp_path, size, language):
    long = hand_in(
        "W" * 200, ["W" * 600] * 20, [], [], ["W " * 250], ["W" * 500], handed_in="W" * 200
    )
    ui = open_lab(size=size, language=language)
    ui.size_as_a_page()
    ui.drop(write_files(tmp_path, {"W" * 200: "?", "a": long, "b": long, **CLASS}))
    assert faults(ui) == []
    ui.drop(CARTS_FILE)
    for tab in range(4):
        ui.session.marking.show_tab(tab)
        assert faults(ui) == []
    ui.session.marking.show_student(2)
    assert faults(ui) == []
