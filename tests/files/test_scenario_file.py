from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from collision_lab.engine import Arena, Ball, Explosion, InputError, Scenario
from collision_lab.engine.balls import BallTable
from collision_lab.game.files import toml_text
from collision_lab.game.files.document import Document, open_scenario
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.reading import MAX_SCENARIO_BYTES
from collision_lab.game.files.toml_text import read_toml
from support.installed import PROJECT

SAMPLE = PROJECT / "tests/samples/scenario-format-1.toml"
TEXT = SAMPLE.read_text("utf-8")
EXPECTED = Scenario(
    balls=[Ball(1.5, (-3, 0), (2.5, 0)), Ball(0.75, (0, 0.2), radius=0.25)],
    restitution=0.8,
    mode="2d",
    arena=Arena(8, 4.5, ["left", "right", "bottom"]),
    title="Choc élastique",
    description="Two pucks in a box with no lid.",
)


@pytest.fixture
def reopen(tmp_path):
    def save_and_open(content):
        path = tmp_path / "saved.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return open_scenario(str(path))

    return save_and_open


def test_format_1_opens_whole():
    assert open_scenario(str(SAMPLE)) == EXPECTED


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_and_line_ends(reopen, encoding, newline):
    assert reopen(TEXT.replace("\n", newline).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("mass = 1.5", 'Mass = "1,5"'),
        ('"2d"', '"2D"'),
        ("[-3, 0]", '["−3", 0.0]'),
        ("[-3, 0]", "[−3., ０]"),
        ("mass = 0.75", "mass = .75 # or 1_0"),
        ("mass = 0.75", "mass = 0,75"),
        ("[arena]", "[ARENA]"),
        ("[[ball]]", "[[Ball]]"),
        ("format = 1", ""),
        ('"2d"', "“2d”"),
        ('"Choc élastique"', "„Choc élastique“  # in German quotes"),
        ('["left", "right", "bottom"]', "[‘left’, “right”, “bottom”]"),
        ("restitution = 0.8", "restitution = 80%\ngas_rule = False"),
        ("restitution = 0.8", "restitution = 4/5"),
        ("mass = 0.75", 'mass = "750 g"'),
        ("mass = 0.75", "mass = 0,75 kg # light"),
        ("mass = 0.75", "mass = 7.5×10^-1"),
        ("[-3, 0]", "[–300 cm, ۰]"),
        ("[2.5, 0]", '"9@0 km/h"'),
        ("[2.5, 0]", "2.5i + 0j"),
        ("width = 8", "width = 8 m"),
        (" = ", "\u00a0=\u00a0"),
        (TEXT, f"```toml\n{TEXT}```\n"),
    ],
    ids=lambda value: value[:20],
)
def test_other_spellings(reopen, old, new):
    assert reopen(TEXT.replace(old, new)) == EXPECTED


def test_numbers_in_text_are_left_alone(reopen):
    title = "Try e = .5, 1_0 or [0x10] # 3"
    assert reopen(TEXT.replace("Choc élastique", title)).title == title


def test_a_track_takes_single_numbers(reopen):
    scenario = reopen('mode = "1d"\n[[ball]]\nmass = 1\nposition = -3\nvelocity = 2')
    assert scenario.balls == (Ball(1, (-3, 0), (2, 0)),)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("restitution", "restitusion", "“restitusion”. The nearest known key is “restitution”."),
        ("restitution", "e", "The nearest known key is “restitution”"),
        ("velocity", "speed", "The nearest known key is “velocity”"),
        ("radius = 0.25", "restitution = 1", "Ball 2: “restitution” belongs at the top"),
        ("mass = 0.75", "mass = 0x10", "Ball 2, mass: “0x10” is not a number."),
        ("mass = 0.75", "mass = 1,000", "Write 1 for the first, or 1000 for the second."),
        ("[2.5, 0]", "[1_0, 1.2.3]", "Ball 1, velocity x: “1_0” is not a number."),
        ("velocity", "velocty", "Ball 1: Unknown key “velocty”"),
        ("width", "wide", "Arena: Unknown key “wide”"),
        ("format = 1", "format = 2\nnovelty = 1", "has format 2"),
        ("format = 1", "format = 0", "no format 0"),
        ("mass = 0.75", "mass = 1e400", "Ball 2, mass: “1e400” is not a number."),
        ("mass = 0.75", "mass = true", "Ball 2, mass: “true” is not a number."),
        ("mass = 0.75", "mass = 1\nMASS = 2", "“mass” is given twice"),
        ("mass = 0.75", "", "Ball 2: the mass is missing."),
        ("mass = 0.75", "mass = 1 m", "line 19: Ball 2, mass: “1 m” is in m, which is not a unit"),
        ("mass = 0.75", "mass = heavy", "line 19, column 8). That line reads “mass = heavy”."),
        ("mass = 0.75", "mass\u2009= 0.75", "with a thin space at that column"),
        ('"2d"', "“2d", "with a left double quotation mark at that column"),
        ("mass = 0.75", "mass = " + "9" * 5000, "too many digits"),
        ("[2.5, 0]", "[2.5, -inf]", "Ball 1, velocity y: “-inf” is not a number."),
        ("[2.5, 0]", "[2,5, 0]", "Ball 1, velocity: give two numbers, x and y, not 3."),
        ("[2.5, 0]", "2.5", "Ball 1, velocity: give two numbers, [x, y]"),
        ("[2.5, 0]", "[" * 50 + "]" * 50, "nested too deeply"),
        ("[2.5, 0]", "[" * 5000 + "]" * 5000, "nested too deeply"),
        ('"2d"', '"3d"', "The mode must be “1d” or “2d”, not “3d”."),
        ('"bottom"', '"floor"', "“floor” is not a wall"),
        ("width = 8", "width = 0.5", "width must be between 1 and 1000 m"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_file_and_the_cause(reopen, old, new, words):
    with pytest.raises(InputError) as refusal:
        reopen(TEXT.replace(old, new))
    assert "saved.toml: " in str(refusal.value)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ('[{"m1": 1}]', "looks like JSON"),
        ('title = "No balls"', "this one has 0"),
        ("[ball]\nmass = 1", "double brackets"),
        ("[[ball]]\n" * 100_001, "this one has 100,001"),
        (b"PK\x03\x04\0\0", "not a text file"),
        (b"#" * 50_000_001, "larger than 50 MB"),
    ],
    ids=range(7),
)
def test_files_that_are_no_scenario(reopen, content, words):
    with pytest.raises(InputError, match=words):
        reopen(content)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        open_scenario(str(tmp_path))


def test_a_misspelled_name_gets_a_suggestion():
    with pytest.raises(InputError, match=r"“rear-ed”\. Did you mean “rear-end”"):
        open_scenario("rear-ed")


TRACK = 'format = 1\nmode = "1d"\nrestitution = 1\n\n[[ball]]\nmass = 1\n{}\n'


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ("position = -3\nvelocity = [1, 5]", "line 8: Ball 1, velocity: the track has no y"),
        ("position = [-3, 0]\nvelocity = [1,5]", "Was 1.5 meant?"),
        ("position = [-2,05]", "Was -2.05 meant?"),
    ],
)
def test_a_decimal_comma_in_brackets_is_not_taken_for_a_y_on_the_track(reopen, values, words):
    with pytest.raises(InputError) as refusal:
        reopen(TRACK.format(values))
    assert words in str(refusal.value)


def test_but_the_y_values_that_the_lab_saved_with_a_track_open_and_run_says_so(reopen, command):
    scenario = reopen(TRACK.format("position = [-3, 1]\nvelocity = [1, 5]"))
    assert scenario.balls == (Ball(1, (-3, 1), (1, 5)),)
    assert "ignores the y velocity of ball 1" in command("run saved.toml --until 1").err


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: "a." * 30_000 + "a = 1", "nested too deeply"),
        (lambda: '"a" . ' * 3000 + "a = 1", "nested too deeply"),
        (lambda: "[" + "1." * 3000 + "1]", "nested too deeply"),
        (lambda: "a = [" + "1," * 4_500_000 + "]", "It may have 300,000 characters, and 500"),
        (lambda: "a = [" + "1," * 1001 + "]", "A list has more than 1,000 values"),
        (lambda: "# mass\n" * 1_400_001, "more than 1,400,000 lines"),
        (lambda: "a = [" + "{mass=1}," * 700_000 + "]", "more than 1,400,000 values"),
        (lambda: "".join(f"k{n}.a.b.c.mass = 1\n" for n in range(120_000)), "225,000 tables"),
        (lambda: f'title = "{"x" * 100_000}"', "more than 100,000 characters"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("line", ["run {} --until 1", "kiosk {} --check"])
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(
    command, tmp_path, monkeypatch, make, words, line
):
    (tmp_path / "big.toml").write_text(make())
    monkeypatch.delattr("tomllib.loads")
    outcome = command(line.format("big.toml"))
    assert (outcome.status, words in outcome.err) == (2, True)


def test_the_largest_lesson_is_within_the_limits(monkeypatch):
    """At a tenth of its size and theirs, and not parsed, since that takes seconds."""
    monkeypatch.setattr(
        toml_text, "_MOST", [(most // 10, *rest) for most, *rest in toml_text._MOST]
    )
    monkeypatch.setattr(toml_text, "_MOST_TABLES", toml_text._MOST_TABLES // 10)
    places = ((-4.9876543210987654 + n * 1e-4, 1.2345678901234567e-5) for n in range(10_000))
    rows = [(x, y, 0.1, x, y, 0.1234567890123456, 0.0012345678901234567) for x, y in places]
    balls = BallTable(np.array(rows).T)
    setup = SimpleNamespace(
        **vars(EXPECTED) | {"balls": balls, "explosions": [Explosion(1, 1)] * 100}
    )
    empty = SimpleNamespace(**vars(setup) | {"balls": []})
    text = document_text(Document(setup, None, Lesson("", (Step(setup), *[Step(empty)] * 19))))
    with patch("tomllib.loads", return_value={"format": 1}):
        assert (text.count("ball]]"), read_toml(text)) == (20_000, {"format": 1})
    assert len(text) < MAX_SCENARIO_BYTES / 10
