import csv
import json
from pathlib import Path

import pytest

from collision_lab.game.files import sheet_file
from collision_lab.game.files.sheet_headings import read_heading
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
    "units in cells": CLEAN.replace("1.125,2.25", "1.125 kg,2.25 kg")
    .replace("2.5,1,-1.5,0.5", "2.5m/s,1 m/s,-1.5 m/s,0.5 m/s")
    .replace("30", "30°"),
    "dashes for units": "\n".join([HEADER, "-,-,-,-,-,-,-,-,-", *ROWS]),
    "a total": f"{CLEAN}Total,1.625,1252.25,3.75,1,-2,0.5,30,1",
    "copied from a page": f"```csv\n{CLEAN}```",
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
    assert "Impulse: j = 2000 g·cm/s = 0.02 N·s\n" in out
    assert "Kinetic energy lost: 30000 g·(cm/s)² = 0.003 J\n" in out
    assert "lost: 3 J\n" in solve("m1 (kg),m2,v1 (m/s),v2,e\n2,1,3,0,0", "").out


@pytest.mark.parametrize(
    ("sheet", "options", "words"),
    [
        ("m1 (kg),m2 (stone),v1,v2,e\n1,1,1,0,1", "", "“stone”, which cannot be converted"),
        ("m1,m2,v1,v2 (km/h),e\n1,1,1,0,1", "", "v2 is in km/h, but v1, “1”, has no unit."),
        ("m1,m2,v1 (m/s),v2,e,unit\n1,1,1,0,1,mph", "", "row 2: The row is in mph, but its"),
        ("m1,m2,v1,v2,e\n10 g,2,1,0,1", "", "m1 is in g, but m2, “2”, has no unit."),
        ("m1,m2,v1 (m/s),v2,e\n1,1,1,0,1", "--unit mph", "--unit says mph"),
        ("m1;m2;v1;v2;e\n1,000;1;1;0;1", "", "could have a decimal comma or a thousands"),
        ("m1;m2;v1;v2;e\n1.000;0,5;1.5;0;1", "", "both decimal points and decimal commas"),
        ("m1,m2,v1,v2,e,Mass 1\n1,1,1,0,1,2", "", "“m1” and “Mass 1” both give m1"),
        ("m1,m2,v1,v2,v1x,e\n1,1,1,0,1,1", "", "both v1 or v2 and their x and y"),
        (CLEAN.replace("angle", "angel"), "", "Was “impact_angle_deg” meant?"),
        (CLEAN.replace("_deg", " (grad)"), "", "degrees or radians, not “grad”"),
        (CLEAN.replace(",30,", ",,"), "", "row 3 “Pucks”: Not enough is given"),
        (CLEAN.replace("Carts", '"Carts'), "", "a quotation mark is never closed"),
        ("\n".join(ROWS), "", "No header row was found"),
        (b"PK\x03\x04" + b"x" * 11_000_000, "", "larger than 10 MB"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "", "choose Save As and then “CSV UTF-8”"),
        (f"{HEADER}\n" + "," * 200_000, "", "A line has more than 100,000 characters"),
        (CLEAN, "--decimal-comma", "goes with --format csv"),
        (CLEAN, "-o in.csv", "would replace its own input"),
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
    assert "impact_angle_deg" in solve(sheet.replace(",angle,", ",other,")).err


# A 3 kg ball at 2 m/s hits a 1 kg ball at rest, and they leave at 1 and 3 m/s.
AS_MEANT = {
    "thousands that a decimal settles": "m1;m2;v1;v2;e\n3.000;1.000;2,0;0;1",
    "decimals that e settles": "m1;m2;v1;v2;e\n3.000;1;2;0;1.000",
    "decimals among commas": "m1,m2,v1,v2,e\n3.000,1,2,0,1",
    "u before": "m1,m2,u1,u2,v1,v2,e\n3,1,2,0,1,3,1",
    "u before, v to be found": "m1,m2,v1,v2,u1,u2,e\n3,1,?,,2,0,1",
    "bodies A and B": "mA,mB,vA,vB,vA′,vB',e\n3,1,2,0,1,3,1",
    "i and f": "m_1,m_2,v1f,v2f,v1i,v2i,e\n3,1,1,3,2,0,1",
    "words": "Mass of cart A,Mass of cart B,Initial velocity of A,Initial velocity of B,"
    "Coefficient of restitution (e)\n3,1,2,0,1",
    "moments in brackets": "m1,m2,v1 (after),v1 (before),v2 (Initial) [m/s],e\n3,1,1,2,0,1",
    "a moment with a unit": 'm1,m2,"v1 (before, m/s)",v2 before (m/s),e (0-1)\n3,1,2,0,1',
    "a row of units": "m1,m2,v1,v2,angle,e\nkg,kg,m s-1,m s⁻¹,–,0-1\n3,1,2,0,0,1",
    "mixed units in cells": "m1,m2,v1,v2,e\n3 kg,1000 g,2 m/s,0 km/h,1",
    "mixed units in headings": "m1 (kg),m2 (g),v1 (km/h),v2 (m/s),e (%)\n3,1000,7.2,0,100",
    "a cell against its heading": "m1 (kg),m2 (kg),v1,v2,e\n3000 g,1,2,0,1",
    "a cell against its row": "m1,m2,v1,v2,e,unit,mass_unit\n3,1000 g,7.2 km/h,0,1,m/s,kg",
    "units after a gap": "m1_kg,m2 kg,v1 in m/s,v2/m s-1,e\n3,1,2,0,1",
    "other ways with numbers": "m1,m2,v1,v2,e\n۳,2/2,0.2×10^1,–0,100%",
    "whole velocities": "m1,m2,v1,v2,angle,e\n3,1,2i + 0j,0@90,0 deg,1",
    "remarks": "id,m1,m2,v1,v2,e,Page,notes on mass,type\n7,3,1,2,0,1,12,heavy,elastic",
    "an empty column": "m1,m2,m3,v1,v2,e\n3,1,,2,0,1",
    "two lines in a cell": 'm1,m2,v1,v2,e,note\n3,1,2,0,1,"See 1, 2, 3, a, b, c, d, e,\nf, g."',
}


@pytest.mark.parametrize("name", AS_MEANT)
def test_a_sheet_is_read_as_it_was_meant(solve, name):
    outcome = solve(AS_MEANT[name])
    assert outcome.status == 0, outcome.err
    (answer,) = outcome.json
    assert (answer["v1_prime"], answer["v2_prime"]) == ([1, 0], [3, 0])
    assert answer["velocity_unit"] == "m/s"


DOUBTFUL = {
    "m1;m2;v1;v2;e\n1.200;900;20;0;0": "“1.200” could have a decimal point or a thousands",
    "m1\tm2\tv1\tv2\te\n1.125 kg\t9 kg\t2\t0\t0": "Write 1.1250 for the first, or 1125 for",
    "m1,m2,v1,v2,e\n3,1,72 km/h,5,1": "v1 is in km/h, but v2, “5”, has no unit.",
    "m1,m2,v1,v2,e\n3 m/s,1 m/s,2,0,1": "“3 m/s” is in m/s, which is not a unit of mass.",
    "m1 (m/s),m2,v1,v2,e\n3,1,2,0,1": "“m1 (m/s)” is in m/s, which is not a unit of mass.",
    "m1,m2,v1,v2,E (J)\n3,1,2,0,1": "“E (J)” is in J",
    "m1,m2,v1,v2,e,unit\n3,1,2,0,1,kg": "in kg, which is not a unit of speed.",
    "m1 (g),m2,v1,v2,e\nkg,kg,,,\n3,1,2,0,1": "“m1 (g)” has “kg” under it.",
    "m1,m2,m3,v1,v2,v3,e\n3,1,1,2,0,0,1": "“m3” is not read, and it could change",
    "m1,m2,v1,v2,e,Line of centres\n3,1,2,0,1,30": "“Line of centres” is not read",
    "m1,m2,v1,v2,e,φ\n3,1,2,0,1,30": "“φ” is not read",
    "m1,m2,v1,v2,e,stick\n3,1,2,0,0,yes": "“stick” is not read",
    "m1,m2,v1,v2,way,e\n3,1,2,1,left,1": "“way” is not read, and its “left” could change",
    "m1,,m2,,v1,v2,e\n3,kg,100,g,2,0,1": "The column 2 is not read, and its “kg” could change",
    "mA,mB,vA1,vB1,e\n3,1,2,0,1": "“vA1” is not read",
    'name,m1,m2,v1,v2,e\n"Big,3,1,2,0,1\nPuck 6",3,1,2,0,1': "quotation mark is never closed",
    'm1,m2,v1,v2,e,name\n3,1,2,0,1,"Big\n3,1,2,0,1,6" puck': "quotation mark is never closed",
    "m1,m2,v1,v2,e\n3,1,2,0,1\nm1,m2,m3\n3,1,2": "Row 3: The column “m3” is not read",
}


@pytest.mark.parametrize("sheet", DOUBTFUL, ids=range(len(DOUBTFUL)))
def test_a_doubtful_sheet_gets_no_answer_and_the_cause_is_named(solve, sheet):
    outcome = solve(sheet)
    assert (outcome.status, "v1_prime" in outcome.out) == (2, False)
    assert DOUBTFUL[sheet] in outcome.err


def test_a_later_header_governs_its_rows_and_their_units(solve):
    sheet = (
        "m1,m2,v1,v2,e\nkg,kg,m/s,m/s,\n3,1,2,0,1\n\nPart B\n"
        "v2 (km/h),v1 (km/h),m2 (g),m1 (g),e\n0,20,100,300,1\n"
        "m1,m2,v1,v2,e\nlb,lb,mph,mph,\n3,1,4,0,1\nm1,m2,v1,v2,e\n3,1,6,0,1"
    )
    found = [(a["v1_prime"][0], a["velocity_unit"], a["mass_unit"]) for a in solve(sheet).json]
    assert found == [(1, "m/s", "kg"), (10, "km/h", "g"), (2, "mph", "lb"), (3, "mph", "lb")]


def test_a_sheets_own_results_are_checked_to_their_rounding(solve):
    outcome = solve("m1,m2,u1,u2,v1,v2,e\n2,1,2,0,0.7,2.67,1\n2,1,2,0,-0.67,2.67,1")
    assert [answer["matches_expected"] for answer in outcome.json] == [True, False]
    assert outcome.status == 1
    assert outcome.err == "in.csv, row 3: v1_prime is 0.666667 m/s, but the sheet has “-0.67”.\n"


@pytest.mark.parametrize(
    ("sheet", "option", "cells"),
    [
        ("m1;m2;v1;v2;e\n1,5;1;2;0;1", "", ";1,5;1,0;2,0;"),
        ("m1;m2;v1;v2;e\n3;1;2;0;1", "", ";3,0;1,0;2,0;"),
        ("m1;m2;v1;v2;e\n1.5;1;2;0;1", "", ";1.5;1.0;2.0;"),
        ("m1\tm2\tv1\tv2\te\n1,5\t1\t2\t0\t1", "", ";1,5;1,0;2,0;"),
        ("m1 (g),m2 (g),v1 (mph),v2 (mph),e\n1.5,1,2,0,1", "", ",1.5,1.0,2.0,"),
        ("m1;m2;v1;v2;e\n1,5;1;2;0;1", "--decimal-point", ",1.5,1.0,2.0,"),
    ],
)
def test_a_key_is_written_as_its_sheet_is_and_reads_back(solve, command, sheet, option, cells):
    answers = solve(sheet).json
    assert solve(sheet, f"-o key.csv {option}").status == 0
    assert Path("key.csv").read_text("utf-8").splitlines()[1].startswith(cells)
    again = command("solve key.csv --format json").json
    assert again == [answer | {"matches_expected": True} for answer in answers]


@pytest.mark.parametrize("name", ["−", "a × b", "Zoë −", "۳", "m₂ θ"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_short_file_with_one_odd_character_is_not_taken_for_another_encoding(
    solve, name, encoding
):
    outcome = solve(f"name,m1,m2,v1,v2,e\n{name},1,1,1,−1,1", encoding=encoding)
    assert velocities(outcome) == [(name, [-1, 0], [1, 0])]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (lambda: "\n" * 1_100_000, "1,048,576 lines"),
        (lambda: ("1," * 900 + "\n") * 3400, "3,000,000 cells"),
        (lambda: "1," * 1001, "1,000 columns"),
        (lambda: "".join(f"m1,m2,c{n}\n" for n in range(5000)), "5,000 headers"),
    ],
)
def test_a_sheets_other_limits(solve, rows, words):
    assert f"more than {words}" in solve(f"{CLEAN}{rows()}").err


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("(vA)1", "v1"),
        ("(vB)2 (m/s)", "v2_prime"),
        ("(v_Ax)₂", "v1x_prime"),
        ("Truck after (v1)", "v1_prime"),
        ("(v2)′", "v2_prime"),
        ("(v1)y", "v1y"),
        ("(v1)2", ""),
        ("Truck (m1)", "m1"),
    ],
)
def test_what_stands_beside_a_bracketed_symbol_is_not_dropped(heading, key):
    assert read_heading(heading).key == key
