"""`collision-lab mark`."""

import os
import re
from pathlib import Path

import pytest

from support.classes import CARTS_FILE, SAMPLES, code, hand_in, write_files, zipped
from support.installed import PROJECT

FREE = """
[lesson]
title = "Carts"
[[lesson.step]]
locked = ["mass 2", "restitution"]
question = { ask = "velocity", ball = 2 }
[lesson.step.setup]
"""
SETUP = """mode = "1d"
restitution = 0
ball = [{ mass = 2, position = -3, velocity = 2 }, { mass = 1, position = 0 }]
"""


@pytest.fixture
def mark(command):
    def run(files, options="--format json", lesson=CARTS_FILE):
        write_files(Path("class"), files)
        return command(f"mark '{lesson}' class {options}")

    return run


def scores(outcome):
    keys = ("student", "asked", "right_at_first", "right_in_the_end")
    return [tuple(each[key] for key in keys) for each in outcome.json]


@pytest.mark.parametrize("name", ["hand-in-format-1.json", "hand-in-code-format-1.txt"])
def test_the_samples_are_marked(command, name):
    outcome = command(f"mark '{CARTS_FILE}' --format json '{SAMPLES / name}'")
    assert (outcome.status, outcome.err, scores(outcome)) == (0, "", [("Student 7", 4, 2, 3)])


def test_verdicts_come_from_the_lesson(mark):
    outcome = mark(
        {
            "a.json": hand_in(
                "Student 10", ["2", "4/3"], ["slower"], ["2"], ["Inelastic."], ["Heat"]
            ),
            "b.json": hand_in("Student 9", ["133 cm/s", "2"], ["banana"], right_in_the_end=4),
            "c.json": hand_in("Student 1", answers=[]),
        }
    )
    assert scores(outcome) == [
        ("Student 1", 4, 0, 0),
        ("Student 9", 4, 1, 0),
        ("Student 10", 4, 3, 4),
    ]
    first, *_, written = outcome.json[2]["questions"]
    assert [each["right"] for each in first["attempts"]] == [False, True]
    assert first["attempts"][0]["cause"]
    assert written["attempts"] == [{"answer": "Heat", "right": None, "cause": None}]


def test_a_second_entry_for_a_question_erases_no_attempt(mark):
    entries = [{"step": 1, "question": 1, "attempts": [text]} for text in ("2", "4/3")]
    outcome = mark({"a": hand_in(answers=[*entries, {"step": 9, "attempts": ["1"]}])})
    assert scores(outcome) == [("Student 1", 4, 0, 1)]
    assert "no question 1 in step 9" in outcome.err


@pytest.mark.parametrize(
    ("old", "new", "answer", "refusal"),
    [
        ("mass = 2", "mass = 3", "1.5", ""),
        ("velocity = 2", "velocity = 3", "2", ""),
        ("mass = 1", "mass = 2", "1", "the step locks (mass)"),
        ("restitution = 0", "restitution = 1", "8/3", "the step locks (Restitution e)"),
        ("restitution = 0", 'restitution = 0\ncontact = "stick"', "4/3", "the step locks"),
        ("velocity = 2", "velocity = 0", "0", "does not collide"),
        ("mode", "nonsense", "4/3", "Unknown key"),
    ],
)
def test_an_attempt_is_judged_on_its_own_setup_if_the_locks_allow_it(
    mark, old, new, answer, refusal
):
    Path("free.toml").write_text(FREE + SETUP)
    attempt = {"answer": answer, "setup": SETUP.replace(old, new)}
    outcome = mark({"a": hand_in("A", [attempt])}, lesson="free.toml")
    assert scores(outcome) == [("A", 1, int(not refusal), int(not refusal))]
    assert refusal in outcome.err
    assert bool(refusal) == bool(outcome.err)


def test_a_question_with_no_answer_costs_no_mark(mark):
    Path("still.toml").write_text(FREE + SETUP.replace("velocity = 2", "velocity = 0"))
    assert scores(mark({"a": hand_in()}, lesson="still.toml")) == [("Student 1", 0, 0, 0)]


def test_a_gas_is_run_to_its_time(mark):
    gas = "[[lesson.step]]\nquestion = { ask = 'mean kinetic energy', at = 0.2 }\n"
    Path("gas.toml").write_text(
        gas + "setup.gas = [{count = 100, mass = 1, speed = 2, radius = 0.05}]"
    )
    outcome = mark({"a": hand_in("A", ["5", "2"], lesson="")}, lesson="gas.toml")
    assert scores(outcome) == [("A", 1, 0, 1)]


def test_whatever_is_wrong_is_named_and_the_rest_are_marked(mark):
    export = {
        "Week 1/Student 2_81_assignsubmission_file/Carts.json.txt": hand_in("Student 2"),
        "Week 1/Student 3_82_assignsubmission_onlinetext/onlinetext.html": code("Student 3"),
        "Week 1/late.zip": zipped({"x.json": hand_in(" student  2", ["0"])}),
        "__MACOSX/Week 1/._Carts.json": b"\0\5\26\7",
    }
    faults = {
        "cut.json": (
            hand_in("Student 4")[:60],
            "(Student 4): Not marked. It is damaged or cut off",
        ),
        "foreign.json": (hand_in("Student 5", lesson="Gases"), "another lesson, “Gases”"),
        "variant.json": (hand_in("Student 6", variant=1000), "variants 0 to 999"),
        "photo.png": (b"\x89PNG", "not a text file"),
        "essay.txt": ("I forgot.", "no hand-in and no code"),
        "empty.json": ("", "empty"),
        "lesson.toml": (FREE + SETUP, "a lesson, and not a hand-in"),
        "half.zip": (zipped(export)[:200], "damaged or cut off"),
    }
    files = {name: content for name, (content, _) in faults.items()}
    files |= {
        "export.zip": zipped(export),
        ".DS_Store": b"\0",
        "old.json": hand_in(fingerprint="0"),
    }
    outcome = mark(files)
    assert [(each[0], each[3]) for each in scores(outcome)] == [
        *(("Student 1", 1), ("Student 2", 1), ("student 2", 0), ("Student 3", 1))
    ]
    lines = outcome.err.splitlines()
    for name, (_, cause) in faults.items():
        assert any(name in line and cause in line for line in lines)
    assert sum("The name is repeated" in line for line in lines) == 2
    assert any("old.json" in line and "The lesson has changed" in line for line in lines)
    assert (outcome.status, len(lines)) == (2, len(faults) + 3)
    assert os.listdir() == ["class"]  # noqa: PTH208


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="The system has no named pipes.")
def test_a_pipe_or_a_loop_in_a_folder_is_named_and_not_followed(mark):
    Path("class").mkdir()
    os.mkfifo("class/pipe")
    Path("class/loop").symlink_to(".")
    outcome = mark({"a": hand_in()}, "class/a missing --format json")
    assert len(outcome.json) == 1
    assert [line.split(":")[0] for line in outcome.err.splitlines()] == [
        *("class/loop", "class/pipe", "missing")
    ]


def test_the_report_has_the_hardest_question_first_with_its_causes(mark):
    files = {
        "a": hand_in("A", ["-4/3"], ["slower"], ["1", "2"], [], ["Into heat"]),
        "b": hand_in("B", ["-1.3", "-1.33", "4/3"], ["slower"], ["2"]),
    }
    lines = mark(files, "").out.splitlines()
    assert lines[3].split() == ["A", "1/4", "2/4", "x", "+", "(+)", ".", "w"]
    assert [line[:2] for line in lines if line.startswith("1")] == ["1a", "1c", "1b", "1d", "1e"]
    assert "    2 gave “-4/3”, “-1.3”. The size is right, but check the sign." in lines
    assert "    1 gave “Kinetic energy”." in lines
    assert lines[-1] == "    A: Into heat"


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_what_a_student_wrote_cannot_command_a_terminal(mark, form):
    text = "=1+1\x1b[2J\x9b\u202e"
    files = {"a": hand_in(text, [text], [], [], [], [text]), "b": hand_in(text, lesson=text)}
    outcome = mark(files | {"c.zip": zipped({text: "?"})}, f"--format {form}")
    assert "=1+1" in outcome.out
    assert not {*"\x1b\x9b\u202e"} & {*outcome.out, *outcome.err}
    if form == "csv":
        (row,) = outcome.rows
        assert row["student"][:5] == row["step 1 question 5"][:5] == "'=1+1"


def test_a_gradebook_replaces_only_another(mark):
    files = {"a.json": hand_in("Zoë"), "notes.txt": code("Student 2")}
    for name, start in (
        ("class/g.csv", "\ufeffstudent,asked"),
        ("g.json", "[{"),
        ("g.txt", "Marks"),
    ):
        assert [mark(files, f"-o {name}").status for _ in range(2)] == [0, 0]
        assert Path(name).read_text("utf-8").startswith(start)
        Path(name).unlink()
    for name in ("class/a.json", "class/notes.txt", CARTS_FILE):
        assert "would replace" in mark(files, f"-o '{name}' --force").err
    Path("own.csv").write_text("Mine")
    assert "--force" in mark(files, "-o own.csv").err
    assert mark(files, "-o own.csv --force --decimal-comma").status == 0
    assert "Zoë;4;1;1" in Path("own.csv").read_text("utf-8")


def test_it_needs_a_lesson_and_a_hand_in(mark):
    assert "needs a lesson" in mark({"a": hand_in()}, lesson="glancing").err
    outcome = mark({}, "", lesson="lesson-momentum")
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.endswith("No hand-in could be marked.\n")


def test_a_code_in_rich_text_is_marked(mark):
    pasted = code("Student 3")
    body = f"\\f0\\fs24 \\cf0 Mine:\\\n{pasted[:40]}\\\n{pasted[40:70]}\\par\r\n{pasted[70:]}"
    outcome = mark({"a.rtf": "{\\rtf1\\ansi{\\fonttbl\\f0\\fswiss Helvetica;}\n" + body + "}"})
    assert (outcome.err, scores(outcome)) == ("", [("Student 3", 4, 1, 1)])


@pytest.mark.parametrize(
    ("old", "new", "answer", "notes"),
    [
        ("mass = 2", "mass = 1", "1", ["In step 1, the student changed the variant’s numbers."]),
        ("velocity = 2", "velocity = 3", "2", []),
    ],
)
def test_a_change_to_a_value_that_varies_is_noted(mark, old, new, answer, notes):
    varying = 'vary = [{ value = "mass 1", from = 2, to = 5 }]\nquestion'
    Path("free.toml").write_text(FREE.replace("question", varying) + SETUP)
    attempt = {"answer": answer, "setup": SETUP.replace(old, new)}
    outcome = mark({"a": hand_in("A", [attempt])}, lesson="free.toml")
    assert (scores(outcome), outcome.json[0]["notes"]) == ([("A", 1, 1, 1)], notes)


def test_the_manuals_hand_in_is_for_the_manuals_lesson(mark):
    blocks = re.findall(r"```\w+\n(.*?)```", (PROJECT / "docs/files.md").read_text("utf-8"), re.S)
    lesson, given = (next(b for b in blocks if key in b) for key in ("[lesson]", '"student"'))
    Path("carts.toml").write_text(lesson, "utf-8")
    outcome = mark({"a": given}, lesson="carts.toml")
    assert (outcome.err, scores(outcome)) == ("", [("Ada", 2, 1, 2)])
