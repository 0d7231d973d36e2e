"""What `-o` may replace."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.installed import COMMAND, environment

SHEET = "m1,m2,v1,v2,e\n3,1,2,0,1\n"
SCENE = "[[ball]]\nmass = 1\nposition = [0, 0]\n"
RENDER = "render scene --size 640x360"


@pytest.mark.parametrize("force", ["", "--force"])
def test_never_an_input(command, force):
    Path("scene").write_text(SCENE)
    Path("a.csv").write_text(SHEET)
    os.link("a.csv", "twin.csv")
    for line in (f"{RENDER} -o ./scene", "solve a.csv -o twin.csv"):
        outcome = command(f"{line} {force}")
        assert (outcome.status, "would replace its own input" in outcome.err) == (2, True)
    with Path("a.csv").open() as sheet:
        words = [COMMAND, "solve", "-", "-o", "a.csv", *force.split()]
        done = subprocess.run(words, stdin=sheet, capture_output=True, env=environment())
    assert (done.returncode, b"its own input" in done.stderr) == (2, True)
    assert (Path("scene").read_text(), Path("a.csv").read_text()) == (SCENE, SHEET)


@pytest.mark.parametrize(("line", "name"), [(RENDER, "out"), ("solve a.csv", "out.csv")])
def test_an_earlier_result_but_another_file_only_by_force(command, line, name):
    Path("scene").write_text(SCENE)
    Path("a.csv").write_text(SHEET)
    Path(name).write_text("name,grade\nA,7\n")
    outcome = command(f"{line} -o {name}")
    assert (outcome.status, "--force" in outcome.err) == (2, True)
    assert Path(name).read_text() == "name,grade\nA,7\n"
    assert [command(f"{line} -o {name} {force}").status for force in ("--force", "")] == [0, 0]
    assert b"grade" not in Path(name).read_bytes()


def test_a_key_with_a_column_of_marks_added_is_no_longer_just_a_key(command):
    Path("a.csv").write_text(SHEET)
    command("solve a.csv -o key.csv")
    Path("key.csv").write_bytes(Path("key.csv").read_bytes().replace(b"\r\n", b",mark\r\n"))
    assert command("solve a.csv -o key.csv").status == 2


KILLED = """
import os, sys
from collision_lab.game.commands import main, solve
{} = lambda *_: os._exit(9)
main.main(["solve", "a.csv", "-o", "key.csv"])
"""


@pytest.mark.parametrize(("during", "left"), [("solve.answer_key", 0), ("os.fsync", 1)])
def test_a_killed_command_leaves_no_hidden_file_for_good(command, during, left):
    Path("a.csv").write_text(SHEET)
    assert subprocess.run([sys.executable, "-c", KILLED.format(during)]).returncode == 9
    assert len([*Path().glob(".*")]) == left
    command("solve a.csv -o other.csv")
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "other.csv"]
