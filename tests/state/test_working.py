"""A reader with a calculator must never catch the working out."""

import re
from fractions import Fraction
from random import Random

import pytest

from collision_lab.engine import solve_impact
from collision_lab.game.readings.working import working

NUMBER = r"\d+(?:\.\d+)?(?:e−?\d+)?"
SUM = re.compile(rf"= ([−+÷·½/() \d.e]+) ([=≈]) (−?{NUMBER}) ")


def on_a_calculator(text):
    exact = re.sub(NUMBER, lambda number: f"F('{number[0]}')", text)
    plain = exact.translate(str.maketrans({"−": "-", "·": "*", "÷": "/", "½": "F(1, 2)"}))
    return float(eval(plain, {"F": Fraction}))


@pytest.mark.parametrize("batch", range(4))
def test_each_sum_comes_out_as_written_or_is_marked_as_rounded(batch):
    rng, signs = Random(batch), []
    for _ in range(50):
        v1 = rng.uniform(-9, 9), rng.uniform(-9, 9)
        closeness = rng.choice([1, 1, 1e-3, 1e-7])
        v2 = [part + closeness * rng.uniform(-9, 9) for part in v1]
        masses = [10 ** rng.uniform(-3, 3) for _ in "12"]
        e = rng.choice([0, 1, 0.5, rng.random(), 1 - 1e-8])
        lines = working(solve_impact(*masses, v1, v2, e, angle_deg=rng.uniform(0, 360)), "m/s")
        sums = [found for found in SUM.findall("\n".join(lines)) if not re.search(r"\be", found[0])]
        for expression, sign, stated in sums:
            value, result = on_a_calculator(expression), on_a_calculator(stated)
            decimals = len(stated.partition("e")[0].partition(".")[2])
            last_place = 10.0 ** (int(stated.partition("e")[2].replace("−", "-") or 0) - decimals)
            tolerance = 0.50001 * last_place if sign == "=" else 1.1e-4 * abs(result)
            assert abs(value - result) <= tolerance + 1e-13 * abs(result), (expression, stated)
            signs.append(sign)
    assert min(signs.count("="), signs.count("≈")) > 50


def test_near_equal_speeds_get_the_digits_that_tell_them_apart():
    lines = working(solve_impact(1, 1, 1.0000001, 1, 1), "m/s")
    assert "  v1n − v2n = 1.0000001 − 1 = 1e−7 m/s" in lines
