"""Balls' names, colors and pictures, and texts in several languages."""

import io
import pickle
import shutil
import struct
import zlib
from dataclasses import replace
from pathlib import Path
from random import Random

import pygame
import pytest

from collision_lab.engine import Ball, Gas, InputError, Scenario, Simulation
from collision_lab.engine.balls import Looks, end_to_end, with_changes
from collision_lab.game.files.document import Document, document_from_text, open_document
from collision_lab.game.files.document_pictures import picture_trouble, with_all_pictures
from collision_lab.game.files.document_revision import revised_text
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.gases import rescattered, scattered
from collision_lab.game.files.link import document_from_link, fragment_of
from collision_lab.game.files.pictures import (
    BUILT_IN_PICTURES,
    open_picture,
    picture_in,
    picture_of,
    with_pictures,
)
from collision_lab.game.hosts.desktop.canvas import SurfaceCanvas
from collision_lab.game.text.language import language_of
from collision_lab.game.text.messages import InLanguages, from_scenario
from collision_lab.game.ui.geometry import Box
from support.installed import PROJECT

MUSEUM = PROJECT / "tests/samples/museum"
LOGO = (MUSEUM / "logo.png").read_bytes()
BALL = "[[ball]]\nmass = 1\nposition = [0, 0]\n"


@pytest.fixture
def truck():
    return with_all_pictures(open_document(str(MUSEUM / "truck.toml")), MUSEUM)


def encoded(surface, kind):
    pygame.image.save(surface, file := io.BytesIO(), kind)
    return file.getvalue()


def test_the_sample(truck):
    name = InLanguages({"en": "Truck", "fr": "Camion"})
    assert truck.scenario.looks == {
        0: Looks(name, "#c8102e", "truck"),
        1: Looks("Bike", "", "logo.png"),
    }
    titles = [language_of(c).show(from_scenario(truck.title)) for c in ("en", "fr", "de")]
    assert titles == ["Truck meets bike", "Le camion et le vélo", "Truck meets bike"]
    assert picture_of(truck.scenario.balls[1].picture) == ("logo.png", LOGO, 40, 20)


def test_they_do_not_change_the_run(truck):
    plain = [Ball(b.mass, b.position, b.velocity) for b in truck.scenario.balls]
    runs = [Simulation(s) for s in (truck.scenario, replace(truck.scenario, balls=plain))]
    assert runs[0].advance_to(9) == runs[1].advance_to(9) != []


def test_a_file_and_a_link_keep_them_but_hold_only_a_pictures_name(truck):
    for again in (document_from_text(document_text(truck)), document_from_link(fragment_of(truck))):
        assert again == truck
        assert again.scenario.title.texts["fr"] == "Le camion et le vélo"
        assert [bool(picture_of(ball.picture)) for ball in again.scenario.balls] == [True, False]


def test_the_exhibits_window_is_sent_them_whole(truck):
    scenario = pickle.loads(pickle.dumps(truck.scenario))
    assert (scenario, picture_of(scenario.balls[1].picture).data) == (truck.scenario, LOGO)


def test_saving_into_the_authors_file_keeps_its_comments(truck):
    first, second = truck.scenario.balls
    balls = [replace(first, mass=30), second, replace(first, position=(3.5, 0))]
    text = revised_text(truck, Document(replace(truck.scenario, balls=balls)))
    assert (text.count('fr = "Camion"'), "# on its door" in text) == (2, True)


def test_edits_and_undo_keep_them(open_lab, truck):
    ui = open_lab(truck.scenario)
    setup = ui.session.setup
    setup.aim_ball(1, (-1, 0))
    assert (ui.scenario != truck.scenario, ui.scenario.looks) == (True, truck.scenario.looks)
    ui.keys("ctrl+z")
    assert (ui.scenario, picture_of(ui.ball(2).picture).data) == (truck.scenario, LOGO)


def test_a_crowd_keeps_them_in_their_rows():
    pollen = Ball(1, (0, 0), name="Pollen", picture="logo.png")
    crowd = with_pictures(scattered([pollen], [Gas(count=1100, mass=1, radius=0.01)]), MUSEUM)
    again = rescattered(crowd, restitution=0.5)
    assert (len(again.gases), picture_of(again.balls[0].picture).data) == (1, LOGO)
    balls = end_to_end(crowd.balls[1:], crowd.balls[:1])
    assert (balls[-1], [*balls.looks], [*balls[1000::2].looks]) == (pollen, [1100], [50])
    assert with_changes(balls, {1100: Ball(1, (0, 0))}).looks == {}
    listed = Document(Scenario(balls))
    assert document_from_text(document_text(listed)) == listed != Document(Scenario(balls[:-1]))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('color = "#12345"', "line 4: Ball 1: color: “#12345” is not a color"),
        ('picture = "lorry"', "nor one of these: truck, car"),
        ('picture = "notes.txt"', "not a PNG or JPEG"),
        ('picture = "../me.png"', "another folder"),
        ('picture = "/home/me.png"', "another folder"),
        (r"picture = 'C:\me.png'", "another folder"),
        (r"picture = '\\server\share\me.png'", "another folder"),
        (f'name = "{"x" * 25}"', "room for 24"),
        ('name = { it = "Palla" }', "“it” is not one of the languages"),
        ('name = { fr = "a", fr_CA = "b" }', "given twice"),
        ('name = { fr = ["a"] }', "must be text"),
    ],
)
def test_a_bad_one_is_refused(line, words):
    with pytest.raises(InputError) as refusal:
        document_from_text(BALL + line)
    assert words in str(refusal.value)


@pytest.mark.parametrize("looks", [{"color": "red"}, {"name": 3}, {"picture": None}])
def test_the_engine_refuses_them_too(looks):
    with pytest.raises(InputError):
        Scenario([Ball(1, (0, 0), **looks)])


def test_a_picture_that_cannot_be_used_is_named(tmp_path):
    jpeg = encoded(pygame.Surface((30, 50)), "jpg")
    assert picture_in(jpeg, "")[2:] == (30, 50)
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + LOGO[24:29]
    huge = LOGO[:12] + header + struct.pack(">I", zlib.crc32(header)) + LOGO[33:]
    for data, words in [
        (LOGO[:-20], "damaged"),
        (LOGO[:45] + b"?" + LOGO[46:], "damaged"),
        (jpeg[:-9], "damaged"),
        (b"<svg/>", "not a PNG or JPEG"),
        (b"", "not a PNG or JPEG"),
        (huge, "30000 × 30000 pixels"),
        (LOGO + bytes(5_000_000), "larger than 5 MB"),
    ]:
        (tmp_path / "a.png").write_bytes(data)
        with pytest.raises(InputError, match=rf"^a\.png: .*{words}"):
            open_picture("a.png", tmp_path)


def test_a_damaged_picture_is_refused_or_drawn():
    rng, canvas, refused = Random(3), SurfaceCanvas(pygame.Surface((20, 20))), 0
    for data in 60 * [LOGO, encoded(pygame.Surface((30, 50)), "jpg")]:
        at = rng.randrange(len(data))
        try:
            picture = picture_in(data[:at] + rng.randbytes(1) + data[at + 1 :], "")
        except InputError:
            refused += 1
        else:
            canvas.picture(picture.data, Box(0, 0, 20, 20))
    assert 55 < refused < 120


def test_a_picture_that_was_left_behind_stops_only_what_shows_it(command, tmp_path):
    shutil.copy(MUSEUM / "truck.toml", tmp_path)
    Path("k.toml").write_text('\nscenarios = ["truck.toml"]')
    assert command("run truck.toml --until 1").status == 0
    assert (
        "line 2: truck.toml: There is no picture “logo.png”" in command("kiosk k.toml --check").err
    )
    assert "“logo.png”" in str(picture_trouble(open_document("truck.toml"), tmp_path))


def test_the_canvas_fits_mirrors_and_turns_a_picture():
    (halves := pygame.Surface((40, 20), pygame.SRCALPHA)).fill("red", (20, 0, 20, 20))
    spots = {"left": (15, 50), "right": (85, 50), "top": (50, 15), "bottom": (50, 85)}
    for how, side in [({}, "right"), ({"mirrored": True}, "left"), ({"turn": 90}, "top")]:
        (surface := pygame.Surface((100, 100))).fill("blue")
        SurfaceCanvas(surface).picture(encoded(halves, "png"), Box(0, 0, 100, 100), **how)
        colors = {name: surface.get_at(spot) for name, spot in spots.items()}
        assert (colors[side].r > 250, colors.pop(side).b < 5) == (True, True)
        assert {*map(tuple, colors.values())} == {(0, 0, 255, 255)}


@pytest.mark.parametrize("name", BUILT_IN_PICTURES)
def test_a_built_in_picture_stays_on_its_ball(name):
    surface = pygame.image.load(io.BytesIO(picture_of(name).data))
    assert surface.get_bounding_rect().width > surface.width / 2
    pygame.draw.circle(surface, (0, 0, 0, 0), surface.get_rect().center, surface.width / 2)
    assert surface.get_bounding_rect().size == (0, 0)
