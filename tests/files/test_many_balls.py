"""Beyond 1,000 balls a scenario keeps them as a table, which must read as the tuple would."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from collision_lab.engine import Arena, Ball, Gas, InputError, Scenario, checkpoints, scatter
from collision_lab.game.files import document, link
from collision_lab.game.files.document import Document, document_from_text
from collision_lab.game.files.document_revision import revised_text
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.gases import scattered
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.session.setup import setup as editing
from collision_lab.game.session.setup.fields import Field

LISTED = (Ball(2, (0, 0), (10, -1e-7)), Ball(1e-9, (3, 1), radius=0.25))
BALLS = tuple(scatter([Gas(1100, 1, 0.01)], around=LISTED))
MANY = Scenario(BALLS)
TEXT = document_text(Document(MANY))


def slowly(text):
    with patch.object(document, "_parsed_quickly", return_value=None):
        return document_from_text(text)


def test_the_balls_read_as_a_tuple_does():
    balls = MANY.balls
    assert (balls, [*balls], balls[-1], balls[1:3]) == (BALLS, [*BALLS], BALLS[-1], BALLS[1:3])
    assert (balls + LISTED, LISTED + balls) == (BALLS + LISTED, LISTED + BALLS)
    assert (balls[:1] + balls[2:], balls.index(BALLS[7])) == (BALLS[:1] + BALLS[2:], 7)
    assert (balls[0].radius, balls[0].effective_radius) == (None, 0.34)
    assert {MANY} == {Scenario([*balls])} != {replace(MANY, balls=balls[1:])}
    with pytest.raises(IndexError):
        balls[len(BALLS)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"mass": 0}, "Ball 1000"),
        ({"mass": True}, "Ball 1000, mass"),
        ({"position": (10**400, 0)}, "Ball 1000, position"),
        ({"velocity": (0, float("nan"))}, "Ball 1000, velocity"),
        ({"velocity": (0, 51)}, "1000"),
        ({"radius": 0}, "Ball 1000"),
        ({"position": (0, 0)}, "1 and 1000"),
    ],
)
def test_a_fault_names_its_ball(change, words):
    with pytest.raises(InputError, match=words):
        Scenario([*BALLS[:999], replace(BALLS[999], **change), *BALLS[1000:]])


def test_a_saved_list_is_written_and_read_as_a_short_one_is():
    assert TEXT.startswith(document_text(Document(Scenario(BALLS[:50]))))
    lesson = Document(replace(MANY, restitution=0.5), None, Lesson("", (Step(MANY),)))
    for saved in (Document(MANY), lesson):
        text = document_text(saved)
        assert document._parsed_quickly(text)
        assert document_from_text(text).scenario == saved.scenario
        assert document_from_text(text) == slowly(text)


@pytest.mark.parametrize(
    "text",
    [
        TEXT + "\n[[ball]]\nmass = 1 kg\nposition = [0, 600]\nvelocity = [0, 0]\n",
        TEXT.replace("mass = 2\n", "mass = 2000\n"),
        TEXT.replace("radius = 0.25", "radius = 0"),
        TEXT.replace("[10, ", "[100, "),
        TEXT + "color = 1\n",
        TEXT + "\n[view\n",
    ],
    ids=range(6),
)
def test_a_fault_in_a_saved_list_is_told_as_in_any_other(text):
    with pytest.raises(InputError) as quick:
        document_from_text(text)
    with pytest.raises(InputError) as slow:
        slowly(text)
    assert str(quick.value) == str(slow.value)


def test_saving_keeps_a_comment_in_a_long_list():
    old = document_from_text(TEXT + "# mine\n")
    new = Document(replace(MANY, balls=[replace(BALLS[0], mass=1), *BALLS[1:]]))
    assert revised_text(old, new) == old.text.replace("mass = 2\n", "mass = 1\n")


def test_the_largest_scenario_can_be_edited_and_undone_within_its_bounds(monkeypatch):
    monkeypatch.setattr(editing, "_UNDO_BALLS", 200_000)
    gases = [Gas(50_000, mass, 0.1) for mass in (1, 4)]
    start = scattered([], gases, arena=Arena(125, 125))
    setup = editing.Setup(start, lambda: None, lambda: None)
    assert link.fragment_of(Document(start))
    for speed in "234":
        setup.type_text(Field("velocity x", 99_999), speed)
        setup.finish_gesture()
    assert setup.scenario.balls[:-1] == start.balls[:-1]
    assert link.fragment_of(Document(setup.scenario)) is None
    setup.add_gas()
    assert str(setup.notice) == "A set-up can hold 100,000 balls in all."
    while setup.can_undo:
        setup.undo()
    assert setup.scenario.balls[-1].velocity[0] == 2


def test_the_largest_checkpoints_stay_within_150_megabytes():
    store, events = checkpoints.Checkpoints(100_000), 0
    for turn in range(200):
        events = store.next_due(events, is_replay=turn % 20 > 5)
        store.add(checkpoints.Checkpoint(events, events, None, 24_000_000))
        assert 0 < store.size <= 150_000_000
