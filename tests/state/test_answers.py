"""A solved problem in words: its working, its refusal, and the verdict on a student's answer."""

import math
import random
import re

import pytest

from collision_lab.engine.unknowns.solver import solve_problem
from collision_lab.game.readings.answers.refusal import refusal
from collision_lab.game.readings.answers.report import report
from collision_lab.game.readings.answers.slips import judge
from collision_lab.game.text.problem_units import Units
from support.collisions import random_collision, random_givens
from support.textbook import posed

UNITS = Units()
CROSSING = {"m1": 1000, "m2": 1500, "v1": "20@0", "v2": "10@90", "sticks": True}
CARTS = {"m1": 2, "m2": 3, "v1": 5, "v2": -1, "e": "0.5"}


def solved(**values):
    return solve_problem(posed(**values))


def written(units=UNITS, **values):
    return "\n".join(map(str, report(solved(**values), units).lines))


def test_the_working_has_the_result_the_givens_the_steps_and_a_check_in_that_order():
    assert written(m2=3, v1=8, v2=0, v1_prime=2, sticks=True).startswith("""\
Result
    m₁ = 1 kg
    Impulse: j = 6 kg·m/s = 6 N·s
    Kinetic energy lost: 24 J

Given
    m₂ = 3 kg
    v₁ = 8 m/s
    v₂ = 0 m/s
    v₁′ = 2 m/s
  Model: balls that stick together

Working
  Velocities to the right are positive.
  They stick, so v₂′ = v₁′, and momentum is conserved:
    m₁v₁ + m₂v₂ = (m₁ + m₂)v₁′
    m₁ = m₂(v₁′ − v₂) ÷ (v₁ − v₁′)
       = 3·(2 − 0) ÷ (8 − 2) = 1 kg
""")
    assert written(m2=3, v1=8, v2=0, v1_prime=2, sticks=True).endswith("""\
Check
  The total momentum is the same before and after:
    m₁v₁ + m₂v₂ = 1·8 + 3·0 = 8 kg·m/s
    m₁v₁′ + m₂v₂′ = 1·2 + 3·2 = 8 kg·m/s
  The kinetic energy before and after differs by 24 J:
    ½m₁v₁² + ½m₂v₂² = ½·1·8² + ½·3·0² = 32 J
    ½m₁v₁′² + ½m₂v₂′² = ½·1·2² + ½·3·2² = 8 J""")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (
            {"m1": 1, "m2": 1, "v1": "4@0", "v2": "0 0", "v1_prime": "?@60", "e": 1},
            "|v₁′|² − 2·|v₁′| = 0\n    |v₁′| = 2 m/s or |v₁′| = 0 m/s\n"
            "  The root |v₁′| = 0 m/s is dropped. A ball at rest has no direction.",
        ),
        (
            {"m1": 2, "m2": "wall", "v1": 3, "impulse": 8},
            "The root jₓ = −8 kg·m/s is dropped. The contact would have to pull",
        ),
        ({"m1": 1, "m2": 1, "v2": 0, "kinetic_energy_lost": 4, "sticks": True}, "Answer 2 of 2:"),
        ({"m1": 1, "m2": 2, "v1": 0, "v2": 0, "v2_prime": 3}, "this is an explosion"),
        ({"m1": 1, "m2": 2, "v1": 1, "v2": 0, "v2_prime": 3}, "super-elastic"),
        (
            {"m1": 60, "v1": 10, "v1_prime": 0, "contact_time": "0.2"},
            "F = 3000 N\n  Still unknown: m₂",
        ),
        ({**CARTS, "contact_time": "0.1"}, "F = j ÷ Δt = 10.8 ÷ 0.1 = 108 N"),
        ({**CARTS, "v2_prime": 3}, "The given v₂′ = 3 m/s agrees with 2.6 m/s."),
        ({**CARTS, "v1": -3}, "If ball 2 is on the left instead, they do hit:\n    v₁′ = −1.2 m/s"),
        ({"m1": 1, "m2": 2, "v1": 0, "v2": 0, "v2_prime": 3}, "Kinetic energy released: 27 J"),
        (CROSSING, "tan θ₁′ = v₁ᵧ′ ÷ v₁ₓ′ = 6 ÷ 8, θ₁′ = 36.8699°"),
    ],
)
def test_the_working_says(values, words):
    assert words in written(**values)


def test_energy_and_force_come_in_the_textbooks_units_too():
    text = written(Units("ft/s", "slug"), m1=2, m2="wall", v1=10, sticks=True, contact_time="0.5")
    assert "F = 40 slug·ft/s/s = 40 lbf" in text
    assert "100 slug·(ft/s)² = 100 ft·lb" in text


def as_a_calculator_would(numbers):
    for sign, python in {"·": "*", "÷": "/", "−": "-", "²": "**2", "½": "0.5", "±": ""}.items():
        numbers = numbers.replace(sign, python)
    numbers = re.sub(r"(cos|sin) (\([^)]*\)|\S+?°)", r"math.\1(math.radians(\2))", numbers)
    return eval(numbers.replace("°", "").replace("√", "math.sqrt"), {"math": math})


def test_every_sum_in_a_working_comes_out_as_it_is_written():
    number, count = r"[−±]?[\d.]+(?:e−?\d+)?", 0
    for seed in range(250):
        chance = random.Random(seed)
        collision = random_collision(chance)
        outcome = solve_problem(collision.problem(random_givens(collision, chance)))
        parts = report(outcome, UNITS)
        for line in map(str, (*parts.steps, *parts.check)):
            for numbers, result in re.findall(
                rf"= ([^=≈|a-df-z]+|[^=≈|vmj]+) [=≈] ({number})(?: |$)", line
            ):
                if re.search("[·÷+]", numbers) and not re.search("[,θφΔF]", numbers):
                    count += 1
                    expected = pytest.approx(as_a_calculator_would(result), rel=2e-4, abs=1e-3)
                    assert as_a_calculator_would(numbers) == expected, (seed, line)
    assert count > 500


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (
            {"m1": 2, "m2": 3, "v1": 5, "v2": 0},
            "Not enough is given. Add one of these: v₁′, v₂′, e, the impulse, the energy lost. "
            "If they stick together, say so.",
        ),
        (
            {"m1": 2, "m2": 3, "v1": "5 1", "v2": "0 0", "e": 1},
            "Not enough is given. Add one of these: v₁′, v₂′, the angle φ of the line of centers, "
            "the impulse.",
        ),
        (
            {**CARTS, "v2_prime": 5},
            "No collision fits. With m₁, m₂, v₁, v₂, e as given, v₂′ would be 2.6 m/s, not 5 m/s.",
        ),
        (
            {"m1": 1, "m2": 2, "v1": 6, "v2": 0, "v1_prime": 4},
            "No collision fits. It would take v₂′ = 1 m/s. The balls would pass through each "
            "other. With m₁, m₂, v₁, v₂ as given, v₁′ can go up to about 2 m/s, not to 4 m/s.",
        ),
        (
            {**CARTS, "sticks": True},
            "No collision fits. Balls that stick together have e = 0. "
            "Leave e out, or let them bounce.",
        ),
        (CARTS, ""),
    ],
)
def test_a_refusal_says_what_to_add_or_what_disagrees(values, words):
    assert str(refusal(solved(**values), UNITS)) == words


@pytest.mark.parametrize(
    ("values", "key", "answer", "words"),
    [
        (CARTS, "v2_prime.x", "2.6", "Right."),
        (CARTS, "v2_prime.x", "9.36 km/h", "Right."),
        (CARTS, "v2_prime.x", "3", "Close."),
        (CARTS, "v2_prime.x", "17", "Not right yet."),
        (CARTS, "v1_prime.x", "0.4", "check the sign"),
        (CARTS, "v2_prime.x", "3.8", "kinetic energy is conserved"),
        (CARTS, "v2_prime.x", "1.4", "stick together"),
        (CARTS, "v2_prime.x", "3.4", "counts as negative"),
        (CARTS, "v2_prime.x", "-0.4", "other ball"),
        (CARTS, "v2_prime.x", "9.36", "Check the units"),
        (CARTS, "kinetic_energy_lost", "32.4", "Check the ½"),
        (CROSSING, "v1_prime.speed", "14", "Momentum is a vector"),
        (CROSSING, "v1_prime.direction", "396.9", "Right."),
        (CROSSING, "v1_prime.direction", "53.1", "counterclockwise from +x"),
        ({"m1": 1, "m2": 4, "v1": 10, "v2": 0, "sticks": True}, "v1_prime.x", "2.5", "both masses"),
        (
            {"m1": 1, "m2": 1, "v2": 0, "kinetic_energy_lost": 4, "sticks": True},
            "v1.x",
            "4",
            "Right, for answer 1 of 2.",
        ),
        ({"m1": 1, "m2": 1, "v1": 4, "v2": 0, "e": 1}, "v1_prime.x", "0", "Right."),
    ],
)
def test_an_answer_is_judged_and_its_slip_named(values, key, answer, words):
    verdict = judge(solved(**values), key, UNITS.read(key, answer, key))
    assert words in str(verdict.words)
    assert verdict.is_right == str(verdict.words).startswith("Right")


def test_a_speed_of_0_is_a_given_velocity_and_no_result():
    result = written(m1=1, m2=1, v1="6@0", v2="0@?", v1_prime="?@35", e=1).partition("Given")[0]
    assert "v₂′ = " in result
    assert "v₂ = " not in result


@pytest.mark.parametrize(
    ("text", "degrees"),
    [("south", -90), ("Due West", 180), ("nord-est", 45), ("30° south of west", 210)],
)
def test_a_direction_can_be_a_point_of_the_compass(text, degrees):
    assert UNITS.read("v1.direction", text, "").value == degrees
