import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collision_lab.engine import InputError, solve_impact

masses = st.one_of(st.floats(1e-3, 1000), st.floats(-323, 3).map(lambda power: 10**power))
component = st.one_of(st.just(0.0), st.floats(1e-9, 50), st.floats(-50, -1e-9))
velocities = st.tuples(component, component)
angles = st.floats(-720, 720)
problems = st.fixed_dictionaries(
    {
        "m1": masses,
        "m2": masses,
        "v1": velocities,
        "v2": velocities,
        "e": st.floats(0, 1),
        "angle_deg": angles,
    }
)


def near(value, problem):
    return pytest.approx(value, abs=1e-13 * math.hypot(*problem["v1"], *problem["v2"]) + 1e-300)


def rotated(vector, degrees):
    turned = complex(*vector) * 1j ** (degrees / 90)
    return turned.real, turned.imag


@given(problems)
def test_momentum_is_conserved(problem):
    impact = solve_impact(**problem)
    share = Fraction(impact.m1) / (Fraction(impact.m1) + Fraction(impact.m2))
    for axis in (0, 1):
        before = share * impact.v1[axis] + (1 - share) * impact.v2[axis]
        after = share * impact.v1_prime[axis] + (1 - share) * impact.v2_prime[axis]
        assert after == near(before, problem)


@given(problems)
def test_energy_balances_and_is_never_gained(problem):
    impact = solve_impact(**problem)

    def energy(v1, v2):
        balls = ((impact.m1, v1), (impact.m2, v2))
        return sum(Fraction(m) * Fraction(c) ** 2 / 2 for m, v in balls for c in v)

    before, after = energy(impact.v1, impact.v2), energy(impact.v1_prime, impact.v2_prime)
    assert after <= before * (1 + Fraction(1, 10**14))
    assert impact.kinetic_energy_lost >= 0
    assert abs(before - after - Fraction(impact.kinetic_energy_lost)) <= 1e-14 * before + 1e-318


@given(problems)
def test_tangential_components_never_change(problem):
    impact = solve_impact(**problem)
    for before, after in ((impact.v1, impact.v1_prime), (impact.v2, impact.v2_prime)):
        across = [rotated(velocity, -problem["angle_deg"])[1] for velocity in (before, after)]
        assert across[1] == near(across[0], problem)


@given(problems)
def test_e_is_recovered_from_the_result(problem):
    impact = solve_impact(**problem)
    v1, v2, after1, after2 = (
        rotated(velocity, -problem["angle_deg"])[0]
        for velocity in (impact.v1, impact.v2, impact.v1_prime, impact.v2_prime)
    )
    expected = problem["e"] * (v1 - v2) if v1 > v2 else v2 - v1
    assert after2 - after1 == near(expected, problem)


@given(problems, angles)
def test_rotating_a_problem_rotates_its_answer(problem, turn):
    turned = {key: rotated(problem[key], turn) for key in ("v1", "v2")}
    turned["angle_deg"] = problem["angle_deg"] + turn
    impact, other = solve_impact(**problem), solve_impact(**problem | turned)
    assert other.v1_prime == near(rotated(impact.v1_prime, turn), problem)
    assert other.v2_prime == near(rotated(impact.v2_prime, turn), problem)


@given(problems, velocities)
def test_boosting_a_problem_boosts_its_answer(problem, boost):
    def boosted(velocity):
        return velocity[0] + boost[0], velocity[1] + boost[1]

    impact = solve_impact(**problem)
    other = solve_impact(**problem | {key: boosted(problem[key]) for key in ("v1", "v2")})
    assert other.v1_prime == pytest.approx(boosted(impact.v1_prime), abs=1e-12)
    assert other.v2_prime == pytest.approx(boosted(impact.v2_prime), abs=1e-12)


def test_head_on_closed_forms():
    elastic, inelastic = solve_impact(3, 1, 2, -1, e=1), solve_impact(3, 1, 2, -1, e=0)
    assert (elastic.v1_prime, elastic.v2_prime) == ((0.5, 0), (3.5, 0))
    assert inelastic.v1_prime == inelastic.v2_prime == (1.25, 0)
    assert (inelastic.impulse, inelastic.kinetic_energy_lost) == (2.25, 3.375)


@pytest.mark.parametrize(("v1", "angle"), [((-1, 2), 0), ((0, 3), 0), ((1, -1), 45)])
def test_balls_that_do_not_approach_are_unchanged(v1, angle):
    impact = solve_impact(1, 2, v1, (0, 0), e=0.5, angle_deg=angle)
    assert (impact.approaching, impact.v1_prime, impact.impulse) == (False, v1, 0)


@pytest.mark.parametrize("mass", [5e-324, 1e300])
def test_only_the_ratio_of_the_masses_matters(mass):
    assert solve_impact(mass, mass, 1, 0, e=1).v2_prime == (1, 0)


@pytest.mark.parametrize("length", [1e-320, 1, 1e300])
def test_a_normal_is_scaled_to_length_one(length):
    impact = solve_impact(1, 1, (1, 0), (0, 0), e=1, normal=(3 * length, 4 * length))
    assert impact.normal == pytest.approx((0.6, 0.8))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"m1": 0}, "Ball 1: the mass must be greater than zero."),
        ({"m2": True}, "Ball 2, mass: “true” is not a number."),
        ({"e": 1.01}, "restitution e must be between 0 and 1"),
        ({"angle_deg": None}, "need the line of centers"),
        ({"normal": (0, 0)}, "The normal is zero"),
        ({"normal": (1, 0.002)}, "0.1146° apart"),
        ({"v2": 1}, "One velocity has two components"),
        ({"v1": (1e308, 0), "v2": (-1e308, 0)}, "overflows"),
    ],
)
def test_refusals(changes, words):
    problem = {"m1": 1, "m2": 1, "v1": (2, 1), "v2": (-1, 0), "e": 1, "angle_deg": 0}
    with pytest.raises(InputError, match=words):
        solve_impact(**problem | changes)
