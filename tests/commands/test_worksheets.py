import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from collision_lab.game.files.document import LESSONS, built_in
from collision_lab.game.readings.lessons.variants import variant_of

CARTS = """format = 1
[lesson]
title = "Carts <script>alert(1)</script>"
[[lesson.step]]
title = "A & B"
instruction = "Push {mass 1}.\\n</p><img src=x>"
explanation = "Since momentum is kept."
vary = [{ value = "mass 1", from = 2, to = 9, by = 1 }]
question = [
  { ask = "velocity", ball = 2 },
  { ask = "choice", text = "Which?", choices = ["<b>this", "that"], right = 2 },
  { ask = "words", text = "What is kept?", accepted = ["impetus"] },
]
[lesson.step.setup]
mode = "1d"
restitution = 0
ball = [{ mass = 2, position = -3, velocity = 1.7 }, { mass = 1, position = 0 }]
"""


class Paper(HTMLParser):
    """Its `pages` are the texts of its articles, and its `rows` those of its tables' cells."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.pages, self.rows, self._last = set(), [], [], ""
        self.feed(Path(path).read_text("utf-8").replace("\u00a0", " "))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._last = tag
        self.pages += [""] * (tag == "article")
        self.rows += [[]] * (tag == "tr")

    def handle_data(self, data):
        if self.pages:
            self.pages[-1] += f"{data}|"
        if self._last in ("td", "th") and data.strip():
            self.rows[-1].append(data)


@pytest.fixture
def carts(command):
    Path("carts.toml").write_text(CARTS)


def test_each_variant_has_a_sheet_and_the_key_has_its_answers(command, carts):
    assert command("worksheet carts.toml --variants 12 -o a/b").status == 0
    sheets, key = Paper("a/b/worksheets.html"), Paper("a/b/key.html")
    assert (len(sheets.pages), len(key.pages)) == (12, 13)
    assert key.rows[0] == ["Variant", "1a", "1b", "1c"]
    masses = set()
    for page, row, working in zip(sheets.pages, key.rows[1:], key.pages[1:], strict=True):
        masses.add(mass := int(re.search(r"Ball 1: m = (\d) kg", page)[1]))
        number, velocity, *others = row
        assert f"Variant {number}|Name|" in page and f"|{mass} kg|" in page
        assert float(velocity[:-4]) == pytest.approx(1.7 * mass / (mass + 1), abs=5.1e-4)
        assert others == ["B", "impetus"]
        for secret in velocity, "impetus", "Since momentum is kept.":
            assert secret in working and secret not in page
    assert len(masses) > 4


def test_an_authors_text_stays_text_and_nothing_is_loaded(command, carts):
    command("worksheet carts.toml -o .")
    sheets, key = Paper("worksheets.html"), Paper("key.html")
    for text in "Carts <script>alert(1)</script>", "Push 2 kg.\n</p><img src=x>", "<b>this":
        assert text in sheets.pages[0]
    assert not (sheets.tags | key.tags) & {"script", "img", "link", "a"}


def test_the_labs_words_and_numbers_follow_the_language(command, carts):
    command("worksheet carts.toml --variants 1 --language de -o .")
    (page,) = Paper("worksheets.html").pages
    assert all(text in page for text in ("Variante 1", "v = 1,7 m/s", "What is kept?"))
    assert '<html lang="de">' in Path("key.html").read_text("utf-8")


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_sheet_has_a_picture_of_every_step_with_every_mass(command, name):
    assert command(f"worksheet {name} --variants 1 -o .").status == 0
    pictures = re.findall("<svg.*?</svg>", Path("worksheets.html").read_text("utf-8"))
    for step, picture in zip(variant_of(built_in(name).lesson, 1).steps, pictures, strict=True):
        balls = step.setup.balls if len(step.setup.balls) < 9 else ()
        assert picture.count("\u00a0kg<") == len(balls)
        assert picture.count("\u00a0m/s<") == sum(any(ball.velocity) for ball in balls)


def test_only_its_own_files_are_replaced_without_force(command, carts):
    Path("key.html").write_text("<!doctype html>\nMine")
    refused = command("worksheet carts.toml -o .")
    assert (refused.status, "--force" in refused.err) == (2, True)
    assert not Path("worksheets.html").exists() and Path("key.html").read_text().endswith("Mine")
    assert command("worksheet carts.toml -o . --force").status == 0
    again = command("worksheet carts.toml -o .")
    assert again.out == "Replaced worksheets.html\nReplaced key.html\n"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("glancing -o out", "worksheets need a lesson"),
        ("carts.toml --variants 1000 -o out", "--variants: give a whole number from 0 to 999."),
        ("carts.toml --variants 2.5 -o out", "--variants: give a whole number"),
        ("carts.toml -o carts.toml", "-o needs a folder"),
        ("still.toml -o out", "Step 1: Ball 2 does not collide"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(command, carts, line, said):
    Path("still.toml").write_text(CARTS.replace("velocity = 1.7", "velocity = 0"))
    outcome = command(f"worksheet {line}")
    assert (outcome.status, said in outcome.err, Path("out").exists()) == (2, True, False)
