"""A box for several lines of text, by way of a step's instruction."""

import random

import pygame
import pytest

from collision_lab.game.ui.canvas import BODY
from collision_lab.game.ui.geometry import Box
from collision_lab.game.ui.text_box import Lines
from support.authoring import CARTS, edit, steps_of, write


@pytest.fixture
def ui(ui):
    edit(ui, CARTS._replace(instruction="one two\nsix\nthree four"))
    return ui


def text(ui):
    return ui.value("Instruction", "field")


def spot(ui, place):
    item = ui.find("Instruction", "field")
    return ui.pixel(item.node.lines(ui.scene.canvas, text(ui), item.box).caret_box(place).center)


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("", "one two\nsix\nthree four#"),
        ("home", "one two\nsix\n#three four"),
        ("up", "one two\nsix#\nthree four"),
        ("up up down down", "one two\nsix\nthree four#"),
        ("ctrl+home end enter", "one two\n#\nsix\nthree four"),
        ("home shift+up", "one two\n#three four"),
        ("ctrl+left ctrl+left backspace", "one two\nsix#three four"),
        ("ctrl+backspace", "one two\nsix\nthree #"),
        ("pageup ctrl+delete", "# two\nsix\nthree four"),
        ("ctrl+a", "#"),
    ],
)
def test_the_keys(ui, keys, result):
    ui.tab_to("Instruction", "field")
    ui.keys(keys)
    ui.type("#")
    assert text(ui) == result


def test_the_pointer_places_the_caret_and_selects(ui):
    ui.click(spot(ui, 4))
    ui.type("+")
    assert text(ui) == "one +two\nsix\nthree four"
    ui.drag(spot(ui, 1), spot(ui, 11))
    ui.keys("delete")
    assert text(ui) == "ox\nthree four"
    for _ in range(2):
        ui.click(spot(ui, 5))
    ui.type("3")
    assert text(ui) == "ox\n3 four"


def test_the_clipboard_keeps_the_lines_and_an_endless_paste_is_cut(ui):
    board = ["a\r\n\t−b"]
    ui.host.paste, ui.host.copy = lambda: board[-1], lambda text: board.append(text) or True
    ui.click("Instruction")
    ui.keys("ctrl+a ctrl+v ctrl+a ctrl+x")
    assert (board[-1], text(ui)) == ("a\n −b", "")
    board.append("word " * 100_000)
    ui.keys("ctrl+v")
    assert (len(steps_of(ui)[0].instruction), text(ui)[-1]) == (2000, "…")


def test_escape_keeps_the_text_and_undo_brings_back_what_was_typed_over(ui):
    write(ui, "Instruction", "A long\nstory")
    ui.keys("ctrl+a")
    ui.type("oh")
    ui.keys("ctrl+z ctrl+z")
    ui.type("!")
    ui.keys("esc")
    assert (ui.focused, steps_of(ui)[0].instruction) == (None, "A long\nstory!")


def test_the_form_scrolls_to_follow_the_caret(ui):
    ui.host.paste = lambda: "line\n" * 80
    ui.click("Instruction")
    for keys in ("ctrl+v", "ctrl+home", "ctrl+end"):
        ui.keys(keys)
        clip = ui.find("Instruction", "field").within.clip
        assert clip.holds(ui.scene.controls.editing.caret_box)


def test_an_input_method_composes_in_place(ui):
    ui.tab_to("Instruction", "field")
    ui.post(pygame.TEXTEDITING, text="´")
    ui.keys("enter")
    assert "four´" in ui.screen_text()
    ui.type("é")
    assert text(ui).endswith("fouré")


def test_wrapping_loses_nothing_and_every_place_can_be_pointed_at(ui):
    chance, canvas = random.Random(1), ui.scene.canvas
    for _ in range(40):
        whole = "".join(chance.choices(["i", "word", " ", "\n", "W" * 25], k=12))
        width = chance.uniform(30, 300)
        lines = Lines(canvas, whole, BODY, Box(width=width))
        rows = [lines.words(row) for row in range(len(lines.starts))]
        assert "".join("".join(rows).split()) == "".join(whole.split())
        assert max(map(canvas.text_width, rows)) <= width + 0.01
        for place in (k for k, letter in enumerate(whole) if letter not in " \n"):
            assert lines.place_at(lines.caret_box(place).center) == place
