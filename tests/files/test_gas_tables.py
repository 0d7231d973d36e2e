import re

import pytest

from collision_lab.engine import Ball, InputError
from collision_lab.game.files.document import document_from_text
from support.installed import PROJECT

TEXT = (PROJECT / "tests/samples/scenario-format-1-gas.toml").read_text("utf-8")


def scenario_from_text(text):
    return document_from_text(text).scenario


def test_a_saved_gas_always_has_the_same_balls():
    scenario = scenario_from_text(TEXT)
    puck, first, *_, last = scenario.balls
    assert [ball.mass for ball in scenario.balls] == [20] + [0.5] * 60 + [0.01] * 10
    assert (puck, first.radius, last.radius) == (Ball(20, (0, 0)), 0.05, None)
    assert (*first.position, *first.velocity, *last.position, *last.velocity) == (
        *(-2.1368564139436264, 0.08895533494978738, -1.9045792929838528, 0.6103914454979915),
        *(0.39601817871993905, -1.3255149405424151, 0.44698914287134606, 0.8945393821152535),
    )


def test_a_gas_turns_the_gas_rule_on_unless_the_file_says_otherwise():
    assert scenario_from_text(TEXT).gas_rule
    assert not scenario_from_text(f"gas_rule = false\n{TEXT}").gas_rule
    assert not scenario_from_text(TEXT.partition("[[gas]]")[0]).gas_rule


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count = 60", "count = 6000", "Gas 1: 6,000 balls of radius 0.05 m do not fit in its"),
        ("count = 60", "count = 1e9", "do not fit in its region. 404 would."),
        ("count = 60", "count = 2.5", "Gas 1, count: 2.5 is not a whole number."),
        ("count = 60", "count = 0", "Gas 1: the count must be at least 1."),
        ("count = 60", "", "Gas 1: the count is missing."),
        ("speed = 2", "speed = 51", "the speed must be between 0 and 50 m/s."),
        ("speed = 2", "sped = 2", "The nearest known key is “speed”."),
        ("[-3, -1]", "[-9, -1]", "Gas 1, region x: keep it inside the arena"),
        ("[-3, -1]", "[-1, -3]", "the lower limit and then the higher."),
        ("{ x = [-3, -1], y = [0, 2] }", '"left"', "Gas 1, region: write it as"),
        ("mass = 0.01", "mass = 0", "Gas 2: the mass must be greater than zero."),
        ("restitution = 0.9", "gas_rule = 3", "The gas rule must be true or false"),
    ],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(InputError, match=re.escape(message)):
        scenario_from_text(TEXT.replace(old, new))
