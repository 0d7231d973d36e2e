"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from support.installed import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(language):
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert found
    return found


def test_command_lines(command):
    lines = re.findall(r"^collision-lab (.*)", "".join(blocks("sh")), re.MULTILINE)
    assert {command(line).status for line in lines} == {0}


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("toml", "run {} --until 5"),
        ("ini", "kiosk {} --check"),
        ("json", "solve {}"),
        ("csv", "solve {}"),
    ],
)
def test_files(command, language, line):
    for block in blocks(language):
        Path("example").write_text(block, "utf-8")
        outcome = command(line.format("example"))
        assert (outcome.status, outcome.err) == (0, "")


def test_python():
    result = doctest.testfile(str(PROJECT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
