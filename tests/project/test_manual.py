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


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), anchor


def test_the_readme_lists_every_page():
    assert [
        page.name for page in PAGES[1:] if f"](docs/{page.name})" not in PAGES[0].read_text("utf-8")
    ] == []


def test_the_pictures_are_those_that_the_script_makes():
    folder, text = PROJECT / "docs/pictures", "".join(page.read_text("utf-8") for page in PAGES)
    made = set(re.findall(r'"(\w+\.(?:png|gif))"', (folder / "make.py").read_text("utf-8")))
    assert made == set(re.findall(r"pictures/(\w+\.(?:png|gif))", text))
    assert made == {path.name for path in folder.iterdir() if path.suffix in (".png", ".gif")}
