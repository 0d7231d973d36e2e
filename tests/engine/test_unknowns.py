"""Solving for any unknown. The expected values were worked out on paper."""

import math
import random

import pytest

from collision_lab.engine import InputError
from collision_lab.engine.unknowns.problem import Given, Problem, completed, whole_values
from collision_lab.engine.unknowns.solver import solve_problem
from support.collisions import random_collision, random_givens
from support.textbook import posed


def solved(**values):
    return solve_problem(posed(**values))


def found(outcome, *keys):
    return sorted(tuple(each.values.get(key) for key in keys) for each in outcome.solutions)


def about(*rows):
    return [pytest.approx(row, rel=1e-5, abs=1e-300) for row in rows]


def is_part_of(values, truth):
    def is_true(key, value):
        if key == "mass_ratio":
            return math.isclose(value, truth["m1"] / truth["m2"], rel_tol=1e-4)
        if key.endswith("direction") and truth[key.replace("direction", "speed")] < 1e-9:
            return True
        gap = value - truth.get(key, math.inf)
        if key.endswith(("direction", "deg")):
            gap = math.remainder(gap, 360)
        return abs(gap) <= 1e-4 * max(1, abs(value))

    return all(is_true(*each) for each in values.items())


@pytest.mark.parametrize("first_seed", range(0, 1200, 200))
def test_hidden_values_are_among_the_answers_or_rightly_said_not_to_follow(first_seed):
    refused = 0
    for seed in range(first_seed, first_seed + 200):
        chance = random.Random(seed)
        collision = random_collision(chance)
        keys, truth = random_givens(collision, chance), collision.values
        outcome = solve_problem(problem := collision.problem(keys))
        stated = whole_values(completed(problem, {key: truth[key] for key in keys}))
        follows = collision.determined_by(keys)
        assert not outcome.misfit, seed
        if outcome.is_refused:
            refused += 1
            no_news = {"e", "kinetic_energy_lost"} if truth.get("e") == 1 else set()
            news = follows - stated - no_news - ({"e"} if collision.sticks else set())
            assert outcome.lack.more > 0, seed
            assert not (news and collision.is_ordinary_given(keys)), seed
            continue
        right = [each.values for each in outcome.solutions if is_part_of(each.values, truth)]
        assert right, seed
        if collision.is_ordinary_given(keys):
            assert follows in map(whole_values, right), seed
    assert 30 < refused < 120


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_to_any_small_whole_numbers_obeys_the_laws(seed):
    chance, whole = random.Random(seed), 0
    for _ in range(60):
        collision = random_collision(chance)
        givens = {}
        for key in random_givens(collision, chance)[:7]:
            pool = (-2, -1, 0, 1, 2, 3) if key.endswith((".x", ".y", "lost")) else (1, 2, 3)
            pool = (0, 30, 90, 180) if key.endswith(("direction", "deg")) else pool
            givens[key] = Given(chance.choice((0, 0.5, 1) if key == "e" else pool))
        if collision.on_track:
            givens.pop("impact_angle_deg", None)
        outcome = solve_problem(Problem(givens, *collision[:3]))
        assert outcome.solutions or outcome.impact or outcome.lack or outcome.misfit
        for each in outcome.solutions:
            values = each.values
            assert all(values.get(key, 1) > 0 for key in ("m1", "m2", "impulse", "force"))
            assert values.get("e", 0) >= 0
            if {"m1", "v1", "v1_prime", "impulse"} <= whole_values(values):
                whole += 1
                change = math.dist(each.velocity("v1"), each.velocity("v1_prime"))
                assert values["m1"] * change == pytest.approx(values["impulse"])
    assert whole > 3


def test_cars_lock_at_a_crossing():
    outcome = solved(m1=1000, m2=1500, v1="20@0", v2="10@90", sticks=True)
    keys = "v1_prime.speed", "v2_prime.direction", "kinetic_energy_lost"
    assert found(outcome, *keys) == about((10, 36.869898, 150_000))


def test_a_heavy_ball_has_two_speeds_for_one_angle():
    outcome = solved(m1=3, m2=1, v1="4@0", v2="0 0", v1_prime="?@10", e=1)
    middle, spread = 3 * math.cos(math.radians(10)), math.sqrt(1 - 9 * math.sin(math.pi / 18) ** 2)
    assert found(outcome, "v1_prime.speed") == about((middle - spread,), (middle + spread,))


def test_at_the_largest_angle_the_two_speeds_are_one():
    outcome = solved(m1=2, m2=1, v1="6@0", v2="0 0", v1_prime="?@30", e=1)
    assert found(outcome, "v1_prime.speed") == about((2 * math.sqrt(3),))


def test_masses_forty_powers_of_ten_apart_lose_no_digits():
    outcome = solved(m1="1e-15", v1=1003, v2=3, v1_prime=-497, m2="1e25")
    assert found(outcome, "e", "impulse", "kinetic_energy_lost") == about((0.5, 1.5e-12, 3.75e-10))


def test_a_neutron_tells_the_mass_of_a_nucleus():
    outcome = solved(m1="1.7e-27", v1="1.3e7", v2=0, v1_prime="-1.1e7", e=1)
    assert found(outcome, "m2", "v2_prime.x") == about((12 * 1.7e-27, 2e6))


def test_an_explosion_can_go_either_way_unless_the_angle_is_given():
    values = {"m1": 1, "m2": 3, "v1": 0, "v2": 0, "kinetic_energy_lost": -24}
    assert found(solved(**values), "v1_prime.x", "e") == [(-6, None), (6, None)]
    outcome = solved(**values, impact_angle_deg=0)
    assert found(outcome, "v1_prime.x", "v2_prime.x") == [(-6, 2)]
    assert [each.fault for each in outcome.dropped] == ["pulls"]


def test_what_follows_is_given_though_the_masses_stay_unknown():
    outcome = solved(v1=5, v2=0, v1_prime=-1, v2_prime=2)
    assert found(outcome, "e", "mass_ratio", "m1") == [(0.6, 1 / 3, None)]
    assert outcome.lack == (1, ("m1", "m2", "kinetic_energy_lost", "impulse"))


def test_equal_masses_swap_velocities_whatever_the_unknown_one_is():
    assert found(solved(m1=2, m2=2, v2=3, e=1), "v1_prime.x", "v2_prime.x") == [(3, None)]


def test_a_forward_problem_with_no_impact_also_has_the_other_order():
    outcome = solved(m1=1, m2=1, v1=1, v2=4, e=1)
    assert not outcome.impact.approaching
    assert found(outcome, "v1_prime.x", "impact_angle_deg") == [(4, 180)]
    assert not solved(m1=1, m2=1, v1=1, v2=4, e=1, impact_angle_deg=0).solutions


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"m1": 1, "m2": 2, "v1": 6, "v2": 0, "v1_prime": 4}, "passes_through"),
        ({"m1": 1, "m2": 2, "v1": 6, "v2": 0, "v1_prime": 8}, "pulls"),
        ({"m1": 1, "m2": 2, "v1": 6, "v2": 0, "v1_prime": 6}, "no_collision"),
        ({"m1": 1, "m2": 2, "v1": 6, "v2": 6, "sticks": True}, "no_collision"),
        ({"m1": 1, "v1": 6, "v2": 2, "v1_prime": 1, "sticks": True}, "mass"),
        ({"m1": 1, "m2": 1, "v1": "2@0", "v2": "0 0", "v1_prime": "?@90", "e": 1}, "speed"),
        ({"m2": "wall", "v1": "2@30", "e": 1, "impact_angle_deg": 180}, "already_parting"),
        ({"m1": 1, "m2": 1, "impulse": 2, "kinetic_energy_lost": 9}, "passes_through"),
    ],
)
def test_a_root_that_is_no_collision_is_dropped(values, fault):
    outcome = solved(**values)
    assert outcome.misfit and not outcome.solutions
    assert fault in [each.fault for each in outcome.dropped]


@pytest.mark.parametrize(
    ("v1_prime", "agrees"),
    [("1.33", True), ("1.3", True), ("1", True), ("1.0", False), ("2", False)],
)
def test_a_given_that_is_not_needed_must_agree_to_its_rounding(v1_prime, agrees):
    outcome = solved(m1=1, m2=2, v1=4, v2=0, v1_prime=v1_prime, sticks=True)
    assert found(outcome, "v1_prime.x") == (about((4 / 3,)) if agrees else [])
    assert agrees or outcome.misfit[::2] == ("v1_prime.x", (4 / 3,))


def test_an_e_of_1_and_a_lone_0_are_exact():
    assert solved(m1=1, m2=1, v1=4, v2=0, v1_prime="0.2", v2_prime="3.8", e=1).misfit
    assert solved(m1="1.1", m2=1, v1=4, v2=0, v1_prime=0, e=1).misfit


def test_a_given_that_is_not_needed_chooses_between_roots():
    outcome = solved(m1=1, m2=1, v1="5@0", v2="0 0", v1_prime="3@?", v2_prime="?@-37", e=1)
    assert found(outcome, "v1_prime.direction") == [pytest.approx((53.13,), abs=0.2)]


@pytest.mark.parametrize(
    ("values", "key", "limit"),
    [
        (
            {"m1": 3, "m2": 1, "v1": "4@0", "v2": "0 0", "v1_prime": "?@25", "e": 1},
            "v1_prime.direction",
            19.5,
        ),
        (
            {"m1": 1, "m2": 2, "v1": 6, "v2": 0, "kinetic_energy_lost": 15},
            "kinetic_energy_lost",
            12,
        ),
        ({"m1": 1, "m2": 2, "v1": 4, "v2": 0, "v1_prime": "1.3350"}, "v1_prime.x", 1.3333),
    ],
)
def test_the_limit_that_is_passed_is_found(values, key, limit):
    misfit = solved(**values).misfit
    assert (misfit.key, misfit.would_be, misfit.is_limit) == (key, (limit,), True)


def test_a_given_that_is_its_limit_rounded_is_taken_as_that_limit():
    outcome = solved(m1=2, m2=1, v1=1, v2=0, v1_prime="0.667")
    assert found(outcome, "v1_prime.x", "e") == about((2 / 3, 0))
    outcome = solved(m1=3, m2=1, v1="4@0", v2="0 0", v1_prime="?@19.5", e=1)
    assert found(outcome, "v1_prime.speed") == about((math.sqrt(8),))


def test_a_limit_that_only_an_endless_mass_reaches_is_no_answer():
    assert solved(m1=1, v1=3, v2=0, v1_prime="-3.00", e=1).misfit


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"m1": 0, "v1": 1}, "mass must be greater than zero"),
        ({"e": "1.5", "v1": 1}, "between 0 and 1"),
        ({"force": -3}, "Average force: give its size"),
        ({"contact_time": 0}, "Contact time: give its size"),
        ({"v2_prime": "-3@?"}, "Ball 2: a speed cannot be negative"),
        ({"m1": "1e61", "v1": 1}, "too large or too small"),
    ],
)
def test_a_value_that_is_illegal_by_itself_is_named(values, words):
    with pytest.raises(InputError, match=words):
        solved(**values)


def test_a_vanishing_collision_is_no_answer_where_the_masses_are_unknown():
    assert solved(m2="wall", v1=0, sticks=True).misfit
    assert solved(v1=2, v2=2, sticks=True).misfit
    assert solved(v1_prime=1, kinetic_energy_lost=0, sticks=True).misfit
