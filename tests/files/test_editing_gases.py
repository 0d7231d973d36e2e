"""A gas stays a gas, in the set-up and in every file that is written from it."""

import re
from dataclasses import replace

import pytest

from collision_lab.engine import Arena, Ball, Explosion, Gas, Scenario
from collision_lab.game.files.document import (
    Document,
    built_in,
    document_from_text,
    open_scenario,
    preset,
)
from collision_lab.game.files.document_revision import revised_text
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.gases import gases_of, scattered
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.readings.trials import setup_text
from collision_lab.game.session.setup.fields import Field
from collision_lab.game.session.setup.setup import Setup
from support.installed import PROJECT

GASES = ("gas-equilibrium", "gas-mixing", "brownian", "granular")
SAMPLE = (PROJECT / "tests/samples/scenario-format-1-gas.toml").read_text("utf-8")
COUNT, MASS, RADIUS, SPEED = (Field(name, gas=0) for name in ("count", "mass", "radius", "speed"))


def setup_of(scenario):
    return Setup(scenario, lambda: None, lambda: None)


@pytest.fixture
def setup():
    balls = [Ball(20, (0, 0)), Ball(1, (3, 1))]
    gases = [Gas(40, 1, 0.05, x=(-5, -1), seed=7), Gas(10, 2, 0.1)]
    return setup_of(scattered(balls, gases, gas_rule=True, explosions=[Explosion(1, 2)]))


@pytest.fixture
def saved(tmp_path):
    def save(scenario):
        (path := tmp_path / "a.toml").write_text(text := setup_text(scenario), "utf-8")
        opened = open_scenario(path)
        assert (opened, gases_of(opened)) == (scenario, gases_of(scenario))
        return text

    return save


@pytest.mark.parametrize("name", GASES)
def test_a_built_in_gas_is_saved_in_a_few_lines(name, saved):
    text = saved(preset(name))
    assert text.count("[[gas]]") == built_in(name).text.count("[[gas]]")
    assert len(text.splitlines()) < 25


def test_a_gas_rule_that_is_off_stays_off(saved):
    assert "gas_rule = false" in saved(document_from_text(f"gas_rule = false\n{SAMPLE}").scenario)


def test_a_script_can_treat_it_as_any_scenario(saved):
    gas = open_scenario("gas-mixing")
    plain = Scenario(gas.balls, title=gas.title, description=gas.description, gas_rule=True)
    assert (gas, plain, hash(gas)) == (plain, gas, hash(plain))
    assert saved(replace(gas, balls=gas.balls[:5])).count("[[ball]]") == 5
    assert "[[gas]]" not in saved(replace(gas, arena=Arena(20, 9)))


EDITS = {
    "e": lambda setup: setup.slide(Field("restitution"), 0.5),
    "width": lambda setup: setup.type_text(Field("width"), "14"),
    "wall": lambda setup: setup.switch_wall("top"),
    "typed mass": lambda setup: setup.type_text(Field("mass", 0), "500"),
    "slid mass": lambda setup: setup.slide(Field("mass", 0), 1000),
    "typed position": lambda setup: setup.type_text(Field("position x", 0), "-3"),
    "drag": lambda setup: setup.move_ball(1, (2, -1)),
    "aim": lambda setup: setup.aim_ball(0, (1, 2)),
    "add a ball": lambda setup: setup.add_ball(like=30),
    "remove a ball": lambda setup: setup.remove_ball(0),
    "explosion": lambda setup: setup.add_explosion(near=0),
    "put together": lambda setup: setup.put_together(0),
}


@pytest.mark.parametrize("edit", EDITS)
def test_the_gases_outlast_other_changes(setup, saved, edit):
    before, gases = setup.scenario, setup.gases
    EDITS[edit](setup)
    assert (setup.scenario != before, setup.gases) == (True, gases)
    assert saved(setup.scenario).count("[[gas]]") == 2
    setup.undo()
    assert (setup.scenario, setup.gases) == (before, gases)


@pytest.mark.parametrize(
    "edit",
    [
        lambda setup: setup.type_text(Field("mass", 5), "3"),
        lambda setup: setup.slide(Field("mass", 5), 3),
        lambda setup: setup.move_ball(5, (2, 2)),
        lambda setup: setup.aim_ball(5, (2, 2)),
        lambda setup: setup.remove_ball(5),
    ],
)
def test_changing_one_ball_of_a_gas_lists_them_all_until_it_is_undone(setup, saved, edit):
    before = setup.scenario
    setup.type_text(COUNT, "many")
    edit(setup)
    assert str(setup.notice) == "The gas is now a list of single balls. Undo makes it a gas again."
    assert (setup.gases, setup.error, setup.scenario.balls[-1]) == ((), "", before.balls[-1])
    assert saved(setup.scenario).count("[[ball]]") == len(setup.scenario.balls) > 50
    setup.undo()
    assert (setup.scenario, len(setup.gases)) == (before, 2)


@pytest.mark.parametrize("arena", [Arena(), Arena(1000, 1000), Arena(1000, 1), Arena(1, 1)])
def test_a_new_gas_fits_any_arena_and_is_one_step_to_undo(arena, saved):
    setup = setup_of(start := Scenario([Ball(1, (0, 0))], mode="1d", arena=arena))
    setup.add_gas()
    scenario = setup.scenario
    assert (scenario.mode, scenario.gas_rule, len(scenario.balls)) == ("2d", True, 101)
    assert saved(scenario).count("[[gas]]") == 1
    setup.undo()
    assert (setup.scenario, setup.gases, setup.can_undo) == (start, (), False)


def test_gases_come_and_go(saved):
    setup = setup_of(start := preset("glancing"))
    setup.add_gas()
    setup.add_gas()
    assert [gas.mass for gas in setup.gases] == [0.1, 0.4]
    setup.type_text(Field("count", gas=1), "x")
    setup.remove_gas(0)
    assert ([gas.mass for gas in setup.gases], setup.error) == ([0.4], "")
    setup.remove_gas(0)
    assert (setup.scenario, setup.notice) == (start, "")


def test_the_only_balls_cannot_be_removed_until_there_is_another():
    setup = setup_of(preset("gas-equilibrium"))
    setup.remove_gas(0)
    assert str(setup.notice).startswith("A set-up needs at least one ball.")
    assert setup.add_ball(like=3) == 0
    setup.remove_gas(0)
    assert setup.scenario.balls == (Ball(1, (0, 0), radius=0.04),)


def test_a_small_gas_goes_onto_the_track_and_back(saved):
    setup = setup_of(start := scattered([], [Gas(10, 1, 0.05)]))
    setup.switch_mode("1d")
    assert 'mode = "1d"' in saved(setup.scenario)
    setup.switch_mode("2d")
    assert (setup.scenario, len(setup.gases)) == (start, 1)


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        (COUNT, "2.5", "Gas 1, count: 2.5 is not a whole number."),
        (COUNT, "0", "Gas 1: the count must be at least 1."),
        (MASS, "0", "Gas 1: the mass must be greater than zero."),
        (RADIUS, "0", "Gas 1: the radius must be at least 0.001 m."),
        (SPEED, "51", "Gas 1: the speed must be between 0 and 50 m/s."),
    ],
)
def test_a_refused_value_is_named_and_changes_nothing(setup, field, text, message):
    before = setup.scenario
    setup.type_text(field, text)
    assert (str(setup.error), setup.text(field), setup.scenario) == (message, text, before)


def test_a_gas_that_does_not_fit_says_what_count_would(setup):
    setup.type_text(COUNT, "9000")
    most = re.fullmatch(
        r"Gas 1: 9,000 balls .* do not fit .*\. ([\d,]+) would\.", str(setup.error)
    )[1]
    assert setup.gases[0].count == 40
    setup.type_text(COUNT, most := most.replace(",", ""))
    assert (setup.error, len(setup.scenario.balls)) == ("", int(most) + 12)


def test_a_refused_count_is_taken_once_the_radius_allows_it(setup):
    setup.type_text(COUNT, "3000")
    setup.type_text(RADIUS, "2 cm")
    assert (setup.error, setup.gases[0]) == ("", Gas(3000, 1, 0.02, x=(-5, -1), seed=7))


def test_refused_text_goes_with_the_ball_that_a_smaller_count_takes_away(setup):
    setup.type_text(Field("mass", 50), "x")
    setup.type_text(COUNT, "5")
    assert (setup.error, len(setup.scenario.balls)) == ("", 17)


def test_nudging_and_an_automatic_radius(setup):
    for field in (COUNT, COUNT, MASS, RADIUS, SPEED):
        setup.nudge(field, setup.text(field), -1)
    assert setup.gases[0] == Gas(20, 0.8, 0.04, 0.9, x=(-5, -1), seed=7)
    setup.type_text(RADIUS, "")
    assert (RADIUS.is_automatic(setup.scenario), str(setup.text(RADIUS))) == (True, "0.29")


def test_a_lesson_locks_a_gas_with_its_balls(setup):
    setup.enter_step(setup.scenario, ("balls",))
    assert not any(setup.allows(field.lock, field.ball) for field in (COUNT, MASS, RADIUS, SPEED))


def test_a_lessons_steps_keep_their_gases():
    lesson = Lesson("Gases", tuple(Step(preset(name)) for name in GASES))
    text = document_text(document := Document(preset(GASES[0]), None, lesson, 0))
    assert (document_from_text(text), text.count("[[lesson.step.setup.gas]]")) == (document, 5)
    assert len(text.splitlines()) < 130


def revised(text, edit):
    old = document_from_text(text)
    edit(setup := setup_of(old.scenario))
    return revised_text(old, replace(old, scenario=setup.scenario))


def test_only_the_changed_value_of_a_gas_is_written_into_its_authors_file():
    text = SAMPLE.replace("count = 60", "count = 60  # enough")
    assert revised(text, lambda setup: setup.type_text(COUNT, "70")) == text.replace(
        "60  #", "70  #"
    )


@pytest.mark.parametrize(
    ("edit", "gases"),
    [(Setup.add_gas, 3), (lambda setup: setup.remove_gas(0), 1), (lambda s: s.add_ball(0), 2)],
)
def test_and_so_is_a_gas_or_a_ball_that_comes_or_goes(edit, gases):
    text = revised(f"# Mine\n{SAMPLE}", edit)
    assert (text.startswith("# Mine\n"), text.count("[[gas]]")) == (True, gases)


def test_an_authors_file_takes_its_first_gas_and_gives_it_up():
    text = revised("# Mine\nmode = '1d'\n\n[[ball]]\nmass = 1\nposition = 0\n", Setup.add_gas)
    assert (text.startswith("# Mine\n"), text.count("[[gas]]")) == (True, 1)
    assert "[[gas]]" not in revised(text, lambda setup: setup.remove_gas(0))
