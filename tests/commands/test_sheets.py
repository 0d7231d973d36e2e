import csv
import json
from pathlib import Path

import pytest

from collision_lab.game.files import sheet_file
from support.installed import PROJECT

HEADER = "name,m1,m2,v1x,v1y,v2x,v2y,impact_angle_deg,e"
ROWS = ["Carts é,0.5,1250,1.25,0,-0.5,0,0,1", "Pucks,1.125,2.25,2.5,1,-1.5,0.5,30,0.8"]
CLEAN = "\n".join([HEADER, *ROWS, ""])
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def solve(command):
    def solve_sheet(content, options="--format json", encoding="utf-8"):
        Path("in.csv").write_bytes(
            content.encode(encoding) if isinstance(content, str) else content
        )
        return command(f"solve in.csv {options}")

    return solve_sheet


def velocities(outcome):
    assert outcome.status == 0, outcome.err
    return [(answer["name"], answer["v1_prime"], answer["v2_prime"]) for answer in outcome.json]


def test_a_sheet_gives_what_the_options_give(solve, command):
    line = "solve --m1 1.125 --m2 2.25 --v1 2.5 1 --v2 -1.5 0.5 --angle 30 --e 0.8 --format json"
    assert solve(CLEAN).json[1] == {"name": "Pucks"} | command(line).json


def test_the_saved_sample(command):
    outcome = command(f"solve '{PROJECT}/tests/samples/problems.csv' --format json")
    assert velocities(outcome) == [("Chariots é", [0, 0], [2, 0]), ("Stick", [1, 0], [1, 0])]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", [CLEAN, EUROPEAN, CLEAN.replace(",", "\t")], ids=",;t")
def test_any_separator_encoding_and_line_ends(solve, text, encoding, newline):
    saved = solve(text.replace("\n", newline), encoding=encoding)
    assert velocities(saved) == velocities(solve(CLEAN))


SAVED_OTHERWISE = {
    "sep line": f"sep=;\n{EUROPEAN}",
    "title rows": f'"Homework 3, part b",,,\n[draft]\n\n{CLEAN}',
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,,,,\n"),
    "header twice": "\n".join([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "case and spaces": CLEAN.replace(HEADER, HEADER.upper()).replace(",", " , "),
    "all in quotes": '"' + EUROPEAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "reversed": "\n".join(",".join(line.split(",")[::-1]) for line in (HEADER, *ROWS)),
    "extra columns": "\n".join(f"x,{line},y," for line in (HEADER, *ROWS)),
    "true minus": CLEAN.replace("-", "−"),
    "thousands": CLEAN.replace("1250", '"1,250"'),
    "european thousands": EUROPEAN.replace("1250", "1.250"),
    "spaced thousands": EUROPEAN.replace("1250", "1\u202f250,0"),
    "text cells": CLEAN.replace("2.25", "'2.25").replace("0.8", '="0.8"'),
    "other names": CLEAN.replace(HEADER, "Name,Mass 1,m₂,v1_x,V1 y,vx2,v2y,Angle (°),Restitution"),
    "radians": CLEAN.replace("impact_angle_deg", "angle [rad]").replace("30", "0.5235987755982989"),
    "units row": "\n".join([HEADER, ",kg,kg,m/s,m/s,m/s,m/s,deg,", *ROWS]),
    "units in cells": CLEAN.replace("2.25", "2.25 kg")
    .replace("2.5", "2.5m/s")
    .replace("30", "30°"),
    "empty y": CLEAN.replace("1.25,0,-0.5,0,0", "1.25,,-0.5,,"),
}


@pytest.mark.parametrize("name", SAVED_OTHERWISE)
def test_other_ways_of_saving_it(solve, name):
    for found, expected in zip(
        velocities(solve(SAVED_OTHERWISE[name])), velocities(solve(CLEAN)), strict=True
    ):
        assert found == (expected[0], pytest.approx(expected[1]), pytest.approx(expected[2]))


def test_a_bad_row_is_named_and_the_others_are_solved(solve):
    outcome = solve(
        f"Title\n{HEADER}\n\nBad,0,1,1,0,0,0,0,1\n{ROWS[1]}\nWide,1,5,1,1,0,0,0,0,1", "--format csv"
    )
    assert outcome.status == 2
    first, second = outcome.err.splitlines()
    assert first == "in.csv, row 4 “Bad”: Ball 1: the mass must be greater than zero."
    assert second.startswith("in.csv, row 6 “Wide”: The row has more cells than the header.")
    assert [(row["name"], bool(row["error"])) for row in outcome.rows] == [
        ("Bad", True),
        ("Pucks", False),
        ("Wide", True),
    ]


def test_units_in_the_header_label_the_answers(solve):
    sheet = "m1 (g),m2 (g),v1 (cm/s),v2 / cm/s,e\n200,100,30,0,0"
    (row,) = solve(sheet, "--format csv").rows
    assert (row["velocity_unit"], row["mass_unit"], row["v1x_prime"]) == ("cm/s", "g", "20.0")
    assert (row["impulse_unit"], row["energy_unit"]) == ("g·cm/s", "g·(cm/s)²")
    out = solve(sheet, "").out
    assert "Impulse: 2000 g·cm/s = 0.02 N·s\n" in out
    assert "Kinetic energy lost: 30000 g·(cm/s)² = 0.003 J\n" in out
    assert "lost: 3 J\n" in solve("m1 (kg),m2,v1 (m/s),v2,e\n2,1,3,0,0", "").out


@pytest.mark.parametrize(
    ("sheet", "options", "words"),
    [
        ("m1 (kg),m2 (g),v1,v2,e\n1,1,1,0,1", "", "m1 is in kg, but m2 is in g."),
        ("m1,m2,v1 (m/s),v2 (km/h),e\n1,1,1,0,1", "", "v1 is in m/s, but v2 is in km/h."),
        ("m1,m2,v1 (m/s),v2,e,unit\n1,1,1,0,1,mph", "", "row 2: The row is in mph, but its"),
        ("m1 (kg),m2,v1,v2,e\n1,500 g,1,0,1", "", "The header is in kg, but m2 is in g."),
        ("m1,m2,v1 (m/s),v2,e\n1,1,1,0,1", "--unit mph", "--unit says mph"),
        ("m1;m2;v1;v2;e\n1,000;1;1;0;1", "", "could have a decimal comma or a thousands"),
        ("m1;m2;v1;v2;e\n1.000;0,5;1.5;0;1", "", "both decimal points and decimal commas"),
        ("m1,m2,v1,v2,e,Mass 1\n1,1,1,0,1,2", "", "“m1” and “Mass 1” both give m1"),
        ("m1,m2,v1,v2,v1x,e\n1,1,1,0,1,1", "", "both v1 or v2 and their x and y"),
        (CLEAN.replace("angle", "angel"), "", "Was “impact_angel_deg” meant?"),
        (CLEAN.replace("_deg", " (grad)"), "", "degrees or radians, not “grad”"),
        (CLEAN.replace(",30,", ",,"), "", "row 3 “Pucks”: Velocities with two components need"),
        (CLEAN.replace("Carts", '"Carts'), "", "a quotation mark is never closed"),
        ("\n".join(ROWS), "", "No header row was found"),
        (b"PK\x03\x04" + b"x" * 11_000_000, "", "choose Save As and then “CSV UTF-8”"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "", "choose Save As and then “CSV UTF-8”"),
        (f"{HEADER}\n" + "," * 200_000, "", "A line has more than 100,000 characters"),
        (CLEAN, "--decimal-comma", "goes with --format csv"),
        (CLEAN, "-o in.csv", "would replace its own sheet"),
        (CLEAN, "-o key.xlsx", "should end in .csv"),
    ],
    ids=range(20),
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(solve, sheet, options, words):
    outcome = solve(sheet, options)
    assert outcome.status == 2
    assert words in outcome.err


def test_too_many_problems(solve, monkeypatch):
    assert "more than 100,000 problems" in solve("m1,m2,v1,v2,e\n" + "1,1,1,0,1\n" * 100_200).err
    assert "more than 100,000 problems" in solve(json.dumps([0] * 100_001)).err
    monkeypatch.setattr(sheet_file, "MAX_PROBLEMS", 1)
    assert solve(CLEAN).status == 2


@pytest.mark.parametrize(("option", "separator"), [("", ","), ("--decimal-comma", ";")])
def test_the_answer_key_suits_a_spreadsheet_and_can_be_read_again(
    solve, command, option, separator
):
    assert solve(CLEAN.replace("Pucks", "-Pucks"), f"-o 'the këy.csv' {option}") == (0, "", "")
    data = Path("the këy.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfname")
    first, second = csv.DictReader(data.decode("utf-8-sig").splitlines(), delimiter=separator)
    assert (first["name"], second["name"]) == ("Carts é", "'-Pucks")
    assert first["v2x"] == ("-0,5" if option else "-0.5")
    again = command("solve 'the këy.csv' --format json").json
    assert again[1]["v1_prime"][0] == float(second["v1x_prime"].replace(",", "."))


def test_run_writes_decimal_commas_too(command):
    out = command("run equal-masses --until 2 --format csv --decimal-comma").out
    assert out.splitlines()[1].startswith("1;1,8;collision;1;1,0;2,0;0,0;-1,0")


def test_a_sheet_can_give_speeds_and_directions(solve):
    sheet = "m1,m2,speed1,angle1,speed2,angle2 (rad),angle,e\n1,1,2,60°,1,3.141592653589793,0,1"
    (answer,) = solve(sheet).json
    assert [*answer["v1_prime"], *answer["v2_prime"]] == pytest.approx([-1, 3**0.5, 1, 0])
    assert "no column “impact_angle_deg”" in solve(sheet.replace(",angle,", ",other,")).err
