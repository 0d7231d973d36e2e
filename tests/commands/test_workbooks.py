"""The two samples are one workbook, as LibreOffice saves it. The other cases are edits of them."""

from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from collision_lab.game.files import workbook_parts
from support.installed import PROJECT

SAMPLES = PROJECT / "tests/samples"
SHEET = "xl/worksheets/sheet2.xml"


@pytest.fixture
def solve_edited(command):
    def solve(ending, part="", old="", new=""):
        with (
            ZipFile(SAMPLES / f"problems.{ending}") as sample,
            ZipFile("book", "w", ZIP_DEFLATED) as copy,
        ):
            for name in sample.namelist():
                content = sample.read(name)
                if name == part:
                    assert old.encode() in content
                    content = content.replace(old.encode(), new.encode(), 1)
                copy.writestr(name, content)
        return command("solve book --format json")

    return solve


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_every_shown_sheet_is_read_and_a_spoiled_cell_is_no_unknown(solve_edited, ending):
    outcome = solve_edited(ending)
    unused, date, error = outcome.err.splitlines()
    assert unused == "book: Not used: “sheet Notes”."
    assert date.startswith("book, sheet “Week 1”, row 8 “Date”: The spreadsheet has made a date")
    assert error == "book, sheet “Week 1”, row 9 “Error”: Ball 2, mass: “#DIV/0!” is not a number."
    found = {a.get("name"): a["solutions"][0] for a in outcome.json if "error" not in a}
    assert [*found] == ["Carts", "Percent", "Mass", "Merged", "Merged too", "Blank", None]
    assert (found["Carts"]["m1"], found["Carts"]["m2"]) == (1.125, 0.375)  # 0.1 + 0.275
    assert (found["Percent"]["e"], found["Mass"]["m2"], found[None]["m2"]) == (0.6, 1, "wall")
    assert [found[name]["impact_angle_deg"] for name in ("Merged too", "Blank")] == [60, 0]


REPEATED = 'office:value="60" table:number-columns-repeated="900000"'
ENCRYPTED = (
    "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data>"
    "</manifest:file-entry></manifest:manifest>"
)
TEXTS = "xl/sharedStrings.xml"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("xlsx", SHEET, "<v>0.375</v>", "<v/>"), "“#NOT CALCULATED” is not a number"),
        (("xlsx", TEXTS, ">e<", ">e (%)<"), "0.6 could be 0.6% or 60%"),
        (("xlsx", TEXTS, ">200 g<", ">1,250 g<"), "could have a decimal comma or a thousands"),
        (("xlsx", TEXTS, ">v1f<", ">friction<"), "Sheet “Week 1”: The column “friction”"),
        (("xlsx", "xl/styles.xml", '"0%"', '"0.0&quot; km/h&quot;"'), "“km/h” only by their"),
        (("ods", "content.xml", ">%</number:text>", "> g</number:text>"), "“g” only by their"),
        (("xlsx", SHEET, 'r="G12"', 'r="CV900000"'), "more than 3,000,000 cells"),
        (("ods", "content.xml", 'office:value="60"', REPEATED), "3,000,000 cells"),
        (("xlsx", SHEET, "</sheetData>", ""), "or it is damaged"),
        (("ods", "META-INF/manifest.xml", "</manifest:manifest>", ENCRYPTED), "has a password"),
    ],
)
def test_what_is_doubtful_or_too_large_is_refused(solve_edited, edit, words):
    outcome = solve_edited(*edit)
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err


def test_one_that_unpacks_to_too_much(solve_edited, monkeypatch):
    monkeypatch.setattr(workbook_parts, "MOST_UNPACKED", 100_000)
    assert "more than 100 MB" in solve_edited("xlsx", SHEET, "<row", " " * 100_000 + "<row").err


def test_an_encrypted_xlsx_file(command):
    Path("book").write_bytes(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))
    assert "has a password" in command("solve book").err


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_damage_anywhere_gets_a_message(command, ending):
    data, rng = (SAMPLES / f"problems.{ending}").read_bytes(), Random(1)
    for _ in range(40):
        place = rng.randrange(4, len(data))
        rest = rng.choice([b"", rng.randbytes(3) + data[place + 3 :]])
        Path("book").write_bytes(data[:place] + rest)
        assert command("solve book --format csv").status == 2
