"""Every row of the table of parameters, from its field to a file and back."""

import pytest

from collision_lab.engine import Ball, Explosion, Gas, Scenario
from collision_lab.game.files import lesson
from collision_lab.game.files.document import Document, open_scenario
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.gases import gases_of, scattered
from collision_lab.game.files.parameters import PARAMETERS
from collision_lab.game.files.question import QUANTITIES
from collision_lab.game.session.setup.fields import Field, fields_of
from collision_lab.game.session.setup.setup import Setup

BALLS = [Ball(1, (-3, 0), (2, 1)), Ball(2, (0, 1)), Ball(3, (3, 0))]
OWNERS = ("setup", "arena", "ball", "gas", "explosion")
FIELDS = dict.fromkeys(f for o in OWNERS for polar in (False, True) for f in fields_of(o, 0, polar))
TYPED = {"restitution": 0.25, "radius": 0.07, "width": 12, "height": 7, "position x": -2.5}
TYPED |= {"first ball": 3, "second ball": 3, "count": 25, "wall restitution": 0.5, "stiffness": 400}


def setup_of(scenario):
    return Setup(scenario, lambda: None, lambda: None)


@pytest.mark.parametrize("field", FIELDS, ids=lambda field: str(field.label))
def test_a_typed_value_is_saved_and_undone(field, tmp_path):
    start = scattered(BALLS, [Gas(20, 0.1, 0.05)], explosions=[Explosion(1, 2)])
    if field.name == "stiffness":  # which goes with no gas
        start = Scenario(BALLS, mode="1d", contact="soft")
    setup, value = setup_of(start), TYPED.get(field.name, 1.75)
    setup.type_text(field, "nonsense")
    assert str(setup.error) == f"{field.label}: “nonsense” is not a number."
    setup.type_text(field, str(value))
    (path := tmp_path / "a.toml").write_text(document_text(Document(setup.scenario)), "utf-8")
    assert (opened := open_scenario(path)) == setup.scenario != start
    assert (field.value(opened), gases_of(opened)) == (value, gases_of(setup.scenario))
    assert len(gases_of(opened)) == len(gases_of(start))
    setup.undo()
    assert setup.scenario == start


def test_every_row_has_a_field_and_a_lock_that_a_lesson_knows():
    assert {field.parameter for field in FIELDS} == set(PARAMETERS)
    assert {field.lock for field in FIELDS} == set(lesson.LOCKS) - {"mode"}


def test_the_fields_come_in_the_order_of_the_table():
    names = [field.name for field in fields_of("ball", 1)]
    assert names == ["mass", "radius", "position x", "position y", "velocity x", "velocity y"]
    assert fields_of("ball", 1, is_polar=True)[4:] == [Field("speed", 1), Field("direction", 1)]
    assert fields_of("arena", 0) == [Field("width"), Field("height"), Field("wall restitution")]
    assert fields_of("gas", 2) == [Field(n, gas=2) for n in ("count", "mass", "radius", "speed")]


def test_identifiers_are_plain_strings_with_a_label_each():
    labels = (
        lesson.LOCK_LABELS,
        lesson.PANEL_LABELS,
        lesson.FRAME_LABELS,
        {ask: quantity.label for ask, quantity in QUANTITIES.items()},
    )
    ids = lesson.LOCKS, lesson.PANELS, lesson.FRAMES, tuple(QUANTITIES)
    assert tuple(map(tuple, labels)) == ids
    assert {type(each) for group in (*ids, [row.id for row in PARAMETERS]) for each in group} == {
        str
    }


@pytest.mark.parametrize("field", [Field("mass", 0), Field("velocity x", 0), Field("restitution")])
def test_a_slide_through_every_stop_is_one_step_to_undo(field):
    setup = setup_of(start := Scenario(BALLS))
    for stop in field.parameter.stops[::-1]:
        setup.slide(field, stop)
        assert field.value(setup.scenario) == stop
    setup.undo()
    assert (setup.scenario, setup.can_undo) == (start, False)


def test_the_velocity_slider_has_a_stop_at_each_tenth():
    stops = Field("velocity x", 0).parameter.stops
    assert (len(stops), stops[0], stops[53], stops[-1]) == (101, -5, 0.3, 5)
