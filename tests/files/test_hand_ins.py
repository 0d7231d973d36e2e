"""The hand-in's file, its code, the lesson's fingerprint, and finding hand-ins in any text."""

import csv
import html
import io
import json
import textwrap
from dataclasses import replace
from random import Random

import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.document import document_from_text
from collision_lab.game.files.fingerprint import fingerprint_of
from collision_lab.game.files.hand_in import (
    Attempt,
    answer_text,
    hand_in_from_text,
    hand_in_text,
)
from collision_lab.game.files.hand_in_code import MOST_TRIALS, code_of
from collision_lab.game.files.hand_in_folders import found_in_file
from collision_lab.game.text.messages import TypedWithCommas
from support.classes import CARTS, CARTS_FILE, SAMPLES, code, hand_in, zipped

SAMPLE = (SAMPLES / "hand-in-format-1.json").read_text("utf-8")
NAME = "Zoë “Z” <b>&"


def found_in(content):
    return [*found_in_file(content.encode() if isinstance(content, str) else content, "a")]


def names_in(content):
    return [each.hand_in.student if each.hand_in else str(each.fault) for each in found_in(content)]


def sheet_of(*cells):
    csv.writer(text := io.StringIO()).writerows([("Name", "Answer"), *(("A", c) for c in cells)])
    return text.getvalue()


def test_the_sample_file_and_the_sample_code_hold_the_same():
    sample = hand_in_from_text(SAMPLE)
    assert (sample.student, sample.variant, sample.trials[0].note) == (
        "Student 7",
        7,
        "They stuck.",
    )
    assert sample.fingerprint == fingerprint_of(CARTS)
    assert hand_in_text(sample) == SAMPLE
    (coded,) = found_in((SAMPLES / "hand-in-code-format-1.txt").read_bytes())
    assert coded.hand_in == sample


def test_a_number_keeps_its_digits_and_loses_its_decimal_comma():
    text = '{"Student": 7, "answers": [{"step": "1", "attempts": [1.30, 2]}], "later": true}'
    read = hand_in_from_text(text)
    assert (read.student, read.answers[0]) == ("7", (1, 1, (Attempt("1.30"), Attempt("2"))))
    number, *_, words = CARTS.steps[0].questions
    assert answer_text(number, TypedWithCommas("1,333")) == "1.333"
    assert answer_text(words, TypedWithCommas("Heat, sound")) == "Heat, sound"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"format": 2}, "newer version"),
        ({"variant": -1}, "“variant” must be a whole number"),
        ({"student": ["a"]}, "must be text"),
        ({"student": "x" * 201}, "room for 200"),
        ({"answers": {}}, "must be a list"),
        ({"answers": [{"step": 1}]}, "“attempts” is missing"),
        ({"answers": [{"step": 1, "attempts": ["1"] * 2001}]}, "2,000 attempts"),
        ({"trials": [{"e": 1, "balls": [[1]]}]}, "is not a ball"),
    ],
)
def test_a_bad_hand_in_names_its_fault(keys, cause):
    with pytest.raises(InputError, match=cause):
        hand_in_from_text(json.dumps(json.loads(hand_in()) | keys))


def test_a_code_has_the_latest_trials_and_counts_the_rest():
    sample = hand_in_from_text(SAMPLE)
    trials = tuple(sample.trials[0]._replace(note=str(k)) for k in range(100))
    short = code_of(replace(sample, trials=trials))
    assert len(short) < 700
    read = found_in(short)[0].hand_in
    assert (read.trials, read.trials_left_out) == (trials[-MOST_TRIALS:], 100 - MOST_TRIALS)
    noise = sample.trials[0]._replace(note=Random(1).randbytes(30_000).hex())
    assert code_of(replace(sample, trials=(noise,))) is None


CODE, TEXT = code(NAME), json.dumps(json.loads(hand_in(NAME)), indent=2)
LINES = textwrap.wrap(CODE, 30)
FORMS = {
    "among words": f"Dear teacher, here it is:{CODE}Thanks a lot! 3 < 4 > 2",
    "quoted in a mail": "\r\n".join(f"> > {line}" for line in LINES),
    "with soft breaks": "=\r\n".join(LINES),
    "hyphenated and spaced": "\u00ad ".join(LINES).replace("A", "A "),
    "in lower case": CODE.lower(),
    "in a page": "<p>" + "</span><br />&nbsp;<span class='a'>".join(LINES) + "</p>",
    "in a form": f'<input value="{CODE}">',
    "in a sheet": sheet_of("\n".join(LINES)),
    "in exported JSON": json.dumps({"responses": ["\n".join(LINES)]}),
    "in UTF-16": CODE.encode("utf-16"),
    "in a word processor": zipped(
        {"[Content_Types].xml": "", "word/document.xml": "</w:t><w:t>".join(LINES)}
    ),
    "in a workbook": zipped({"[Content_Types].xml": "", "xl/sharedStrings.xml": f"<t>{CODE}</t>"}),
    "a file with a mark and CRLF": hand_in(NAME).replace(", ", ",\r\n").encode("utf-8-sig"),
    "a file in UTF-16": hand_in(NAME).encode("utf-16"),
    "a file in cp1252": hand_in(NAME).encode("cp1252"),
    "a file among words": f"Here:\n{TEXT}\nBye",
    "a file in a list": f"[{TEXT}]",
    "a file in a page": f"<p>{html.escape(TEXT).replace(chr(10), '<br>&nbsp;')}</p>",
    "a file in a sheet": sheet_of(TEXT),
    "a file with curled quotes": TEXT.replace('": "', "”: “")
    .replace('  "', "  “")
    .replace('"', "”"),
}


@pytest.mark.parametrize("form", FORMS)
def test_it_is_found_as_people_pass_it_on(form):
    assert [each.hand_in for each in found_in(FORMS[form])] == [hand_in_from_text(TEXT)]


def test_a_bad_code_is_named_with_its_student_and_the_others_are_read():
    cut, changed = code("Student 2")[:-12], code("Student 3")
    changed = changed[:-9] + ("A" if changed[-9] != "A" else "B") + changed[-8:]
    headless = code_of(hand_in_from_text(SAMPLE))[20:]
    founds = found_in("\n".join((code(), headless, changed, "CLH02ABC.", cut)))
    assert [(each.student, str(each.fault)[:24]) for each in founds] == [
        ("", ""),
        ("Student 3", "The code is damaged: par"),
        ("", "The code was made by a n"),
        ("Student 2", "The code is cut off. Ask"),
        ("", "A code has lost its star"),
    ]


def test_no_damage_gives_another_hand_in_or_nothing():
    rng, sample = Random(5), hand_in_from_text(SAMPLE)
    whole, packed = code_of(sample).encode(), zipped({"a/b.json": SAMPLE})
    for data in (whole, packed, SAMPLE.encode()) * 100:
        place = rng.randrange(len(data))
        bad = (
            data[:place]
            + rng.choice([b"", b"7", b"\xff", b"["])
            + data[place + rng.choice([1, 9]) :]
        )
        founds = found_in(bad)
        assert founds
        if data in (whole, packed):
            assert all(each.hand_in == sample or each.fault for each in founds)


@pytest.mark.parametrize(
    ("old", "new", "is_noticed"),
    [
        ("It sticks", "It clings", False),
        ("What is kept?", "What stays?", False),
        ("Kinetic energy", "Energy", False),
        ("Both masses", "The masses", False),
        ('title = "Carts"', 'title = "Trolleys"', False),
        ("mass = 1,", "mass = 1.5,", True),
        ("right = 2", "right = 1", True),
        ("to = 4", "to = 5", True),
        ("ball = 2 }", "ball = 1 }", True),
        ("restitution = 0", "restitution = 0.5", True),
    ],
)
def test_a_fingerprint_follows_the_marking_and_not_the_wording(old, new, is_noticed):
    changed = document_from_text(CARTS_FILE.read_text("utf-8").replace(old, new)).lesson
    assert changed != CARTS
    assert (fingerprint_of(changed) != fingerprint_of(CARTS)) == is_noticed


def test_a_zip_past_a_limit_is_refused_unread(monkeypatch):
    data = bytearray(zipped({"a.json": hand_in()}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (100_000_001).to_bytes(4, "little")
    assert "more than 100 MB once it is unpacked" in names_in(bytes(data))[0]
    data[size : size + 4] = (10).to_bytes(4, "little")  # It holds more than it says.
    assert names_in(bytes(data)) == ["The zip is damaged or cut off."]
    assert "larger than 50 MB" in names_in(b"PK\x03\x04" + bytes(50_000_000))[0]
    assert "more than 20,000 files" in names_in(b"PK\x03\x04" + b"PK\x01\x02" * 80_001)[0]
    nested = hand_in()
    for _ in range(4):
        nested = zipped({"inner": nested})
    assert names_in(nested) == ["This zip is inside too many others."]
    monkeypatch.setattr("collision_lab.game.files.hand_in_folders.MOST_FILES", 3)
    inner = zipped({"a": hand_in("A"), "b": hand_in("B")})
    assert "files. Give only" in names_in(zipped({"1.zip": inner, "2.zip": inner}))[0]
