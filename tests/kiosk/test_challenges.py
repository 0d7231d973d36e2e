"""The challenges, played by touch."""

import pytest

from collision_lab.game.files.challenge_file import CHALLENGES, built_in_challenge
from collision_lab.game.readings.challenge_tries import flaw_of


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_is_not_won_as_it_starts_and_its_hints_win_it(name):
    assert flaw_of(built_in_challenge(name)) == ""
