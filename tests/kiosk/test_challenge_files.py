"""A museum's own challenges."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.challenge_file import (
    CHALLENGES,
    Control,
    Goal,
    built_in_challenge,
    challenge_from_text,
    open_challenge,
    read_challenges,
)
from collision_lab.game.readings.challenge_tries import Try, flaw_of

SAMPLE = Path(__file__).parents[1] / "samples/challenge-format-1.toml"
TEXT = SAMPLE.read_text("utf-8")


def test_the_sample_of_format_1():
    challenge = open_challenge(SAMPLE)
    assert challenge.controls == (Control("velocity", 0), Control("restitution"))
    assert challenge.goals == (Goal("star", 1, (2, 1.4), limit=1),)
    assert (challenge.title[:], challenge.hints[0].to) == ("Free kick", (3, -0.9))
    assert flaw_of(challenge) == ""


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_built_in_one_is_complete_and_has_no_flaw(name):
    challenge = built_in_challenge(name)
    assert {hint.control for hint in challenge.hints} == {*challenge.controls}
    assert (bool(challenge.why), flaw_of(challenge)) == (True, "")


def test_they_are_chosen_by_a_switch_or_by_names():
    def titles(value, folder=SAMPLE.parent):
        return [challenge.title[:] for challenge in read_challenges(value, folder)]

    assert (len(titles(True)), len(titles("True", None)), titles(False), titles([])) == (
        8,
        8,
        [],
        [],
    )
    assert titles(["Stop-Dead", SAMPLE.name]) == ["Stop dead", "Free kick"]
    assert titles("two-stars, stop-both", None) == ["Two stars", "Stop both"]
    with pytest.raises(InputError, match="no built-in challenge named"):
        titles(str(SAMPLE), None)
    with pytest.raises(InputError, match="Did you mean “save-the-egg”"):
        titles(["save-egg"])


def test_as_windows_saves_it(tmp_path):
    path = tmp_path / "kick.toml"
    path.write_bytes(TEXT.replace("\n", "\r\n").replace('"star"', '"Star"').encode("utf-16"))
    assert open_challenge(path).goals == open_challenge(SAMPLE).goals


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[[challenge.goal]]", "[challenge.goal]", "its own [[challenge.goal]] heading"),
        ("[[challenge.goal]]", "[[goal]]", "Write [[challenge.goal]]"),
        ('"star"', '"stra"', "Goal 1: “stra” is not a kind of goal. Did you mean “star”?"),
        ('"star"', '"stop"', "“stop” takes no “at”"),
        ("at = [2, 1.4]", "", "“star” needs the key “at”"),
        ("at = [2, 1.4]", "at = [9, 0]", "outside the arena"),
        ("at = [2, 1.4]", "at = 2", "at: give two numbers"),
        ('"star"\nball = 2\nat = [2, 1.4]', '"egg"\nlimit = 9', 'contact = "soft"'),
        ("ball = 2", "ball = 3", "there is no ball 3"),
        ('"bounciness"', '"mass"', "say which ball’s"),
        ('"bounciness"', '"stiffness"', "only with one ball"),
        ('["velocity 1", "bounciness"]', "[]", "name at least one value"),
        ('change = "velocity 1"', 'change = "mass 1"', "Hint 1: “mass 1” is not in"),
        ("to = [3, -0.9]", "to = [30, 0]", "up to 10 m/s"),
        ("why =", "whi =", "The nearest known key is “why”"),
        ("Hit it", "Hit it " * 30, "there is room for 120"),
        ('"football"', '"boot.png"', "boot.png"),
    ],
)
def test_a_bad_one_is_refused_with_its_name_and_its_cause(tmp_path, old, new, words):
    (tmp_path / "kick.toml").write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"kick.toml.*{re.escape(words)}"):
        read_challenges(["kick.toml"], tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("velocity = [3, 0]", "velocity = [3, -0.9]", "“Free kick” is won as it starts"),
        ("to = [3, -0.9]", "to = [3, 0.5]", "goal 1 is missed"),
    ],
)
def test_one_that_is_no_challenge_is_found_out(old, new, words):
    assert words in flaw_of(challenge_from_text(TEXT.replace(old, new)))


def test_a_ball_that_starts_on_a_star_and_is_never_hit_has_not_won_it():
    text = TEXT.replace("[2, 1.4]", "[-1, 0]").replace("[3, 0]", "[-3, 0]")
    challenge = challenge_from_text(text)
    tried = Try(challenge, challenge.start)
    assert (tried.is_won, tried.decided_at) == (False, 0.35)


def test_any_value_in_any_place_is_read_or_refused():
    chance, lines, read = random.Random(1), TEXT.splitlines(), 0
    values = ["0", "-1", "2", "1e400", "nan", "true", '""', '"stop"', "[]", "[1, 1]", "[[1]]", "{}"]
    for _ in range(150):
        row = chance.choice([row for row, line in enumerate(lines) if " = " in line])
        line = f"{lines[row].split(' = ')[0]} = {chance.choice(values)}"
        with suppress(InputError):
            flaw_of(challenge_from_text("\n".join([*lines[:row], line, *lines[row + 1 :]])))
            read += 1
    assert 0 < read < 100
