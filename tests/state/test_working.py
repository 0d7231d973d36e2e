"""A reader with a calculator must never catch the working out."""

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from collision_lab.engine import Explosion, Simulation, solve_impact
from collision_lab.game.readings.explanation import explanation
from collision_lab.game.readings.frames import LAB
from collision_lab.game.readings.history import History
from collision_lab.game.readings.working import working
from support.scenes import plane, track

NUMBER = r"\d+(?:\.\d+)?(?:e−?\d+)?"
SUM = re.compile(rf"= ([−+÷·½/() \d.e]+) ([=≈]) (−?{NUMBER}) ")


def worked(impact, *units):
    return [*map(str, working(impact, *units))]


def on_a_calculator(text):
    exact = re.sub(NUMBER, lambda number: f"F('{number[0]}')", text)
    plain = exact.translate(str.maketrans({"−": "-", "·": "*", "÷": "/", "½": "F(1, 2)"}))
    return float(eval(plain, {"F": Fraction}))


@pytest.mark.parametrize("on_track", [False, True])
@pytest.mark.parametrize("batch", range(4))
def test_each_sum_comes_out_as_written_or_is_marked_as_rounded(batch, on_track):
    rng, signs = Random(batch), []
    for _ in range(50):
        v1 = rng.uniform(-9, 9), rng.uniform(-9, 9)
        closeness = rng.choice([1, 1, 1e-3, 1e-7])
        v2 = [part + closeness * rng.uniform(-9, 9) for part in v1]
        masses = [10 ** rng.uniform(-3, 3) for _ in "12"]
        e = rng.choice([0, 1, 0.5, rng.random(), 1 - 1e-8])
        angle = rng.uniform(0, 360)
        if on_track:
            v1, v2, angle = v1[0], v2[0], 0 if v1[0] > v2[0] else 180
        lines = worked(solve_impact(*masses, v1, v2, e, angle_deg=angle), "m/s")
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
    lines = worked(solve_impact(1, 1, 1.0000001, 1, 1), "m/s")
    assert "  v₁ − v₂ = 1.0000001 − 1 = 1e−7 m/s" in lines


def explained(scenario, until=3):
    simulation, history = Simulation(scenario), History(scenario)
    for event in simulation.events_until(until):
        history.record(event)
    return [*map(str, explanation(history.collisions[0], simulation, LAB))]


def speaks_of_vectors(lines):
    return re.findall(r"\b[nt]\b|[ₙₜ]|\d, −?\d.*\)", "\n".join(lines))


def test_a_hit_on_the_track_reads_as_in_a_textbook():
    assert worked(solve_impact(2, 1, 3, -1, 0.5), "m/s", "kg") == [
        "Velocities to the right are positive:",
        "  v₁ = 3 m/s, v₂ = −1 m/s",
        "  v₁ − v₂ = 3 − (−1) = 4 m/s",
        "Momentum is conserved:",
        "  m₁v₁ + m₂v₂ = m₁v₁′ + m₂v₂′",
        "  m₁v₁ + m₂v₂ = 2·3 + 1·(−1) = 5 kg·m/s",
        "The balls part at e times the speed at which they approached:",
        "  v₂′ − v₁′ = e(v₁ − v₂) = 0.5·4 = 2 m/s",
        "Solve those two equations together:",
        "  v₁′ = ((m₁ − em₂)v₁ + (1 + e)m₂v₂) ÷ (m₁ + m₂)",
        "       = ((2 − 0.5·1)·3 + (1 + 0.5)·1·(−1)) ÷ (2 + 1) = 1 m/s",
        "  v₂′ = ((1 + e)m₁v₁ + (m₂ − em₁)v₂) ÷ (m₁ + m₂)",
        "       = ((1 + 0.5)·2·3 + (1 − 0.5·2)·(−1)) ÷ (2 + 1) = 3 m/s",
        "The impulse on ball 2, and the kinetic energy lost:",
        "  j = (1 + e)(v₁ − v₂) ÷ (1/m₁ + 1/m₂)",
        "    = (1 + 0.5)·4 ÷ (1/2 + 1/1) = 4 kg·m/s",
        "  lost = ½(1 − e)(v₁ − v₂)j",
        "       = ½·(1 − 0.5)·4·4 = 4 J",
        "That is 42.11% of the kinetic energy before the impact.",
    ]


def test_signs_follow_x_when_ball_1_is_on_the_right():
    lines = explained(track(0.5, (2, 2, -3), (1, -2, 1)))
    assert lines[:2] == ["The result:", "  v₁′ = −1 m/s, v₂′ = −3 m/s"]
    assert "  v₂′ − v₁′ = e(v₁ − v₂) = 0.5·(−4) = −2 m/s" in lines
    assert "    = (1 + 0.5)·(−4) ÷ (1/2 + 1/1) = −4 kg·m/s" in lines
    assert not speaks_of_vectors(lines)


@pytest.mark.parametrize(("v1", "angle", "side"), [(-1, 0, "left"), (1, 180, "right")])
def test_balls_that_separate_on_the_track_are_reminded_of_their_order(v1, angle, side):
    lines = worked(solve_impact(1, 1, v1, 0, 1, angle_deg=angle), "m/s")
    assert lines[-3].startswith("The balls are separating")
    assert lines[-1].endswith(f"ball 1 is the one on the {side}.")
    assert not speaks_of_vectors(lines)


def test_an_explosion_on_the_track_has_signed_numbers():
    pair = track(1, (1, 0.3, 1), (3, -0.36, 1))
    lines = explained(replace(pair, explosions=[Explosion(0.5, 6)]))
    assert lines[1] == "  v₁′ = 4 m/s, v₂′ = 0 m/s"
    assert "  m₁v₁ + m₂v₂ = m₁v₁′ + m₂v₂′" in lines
    assert "  u′ = −√(u² + 2E ÷ μ) = −√(0² + 2·6 ÷ 0.75) = −4 m/s" in lines
    assert "  v₁′ = v₁ − j ÷ m₁ = 1 − (−3) ÷ 1 = 4 m/s" in lines
    assert not speaks_of_vectors(lines)


def test_an_explosion_on_the_plane_has_vectors():
    pair = plane(1, (1, (0, 0)), (1, (0.48, 0.36)))
    lines = explained(replace(pair, explosions=[Explosion(0.5, 25)]))
    assert lines[1] == "  v₁′ = (−4, −3) m/s, v₂′ = (4, 3) m/s"
    assert lines[-1] == "  v₂′ = v₂ + (j/m₂)n = (0, 0) + 5·(0.8, 0.6) = (4, 3) m/s"


def test_a_burst_on_the_track_leads_with_its_result():
    lines = explained(track(1, (1, -2, 2), (1, 0), (1, 0.6)))
    assert lines[:2] == ["The result:", "  v₁′ = 0 m/s, v₂′ = 0 m/s, v₃′ = 2 m/s"]
    assert lines[-1] == "  Σmv = Σmv′ = 2 kg·m/s"


def test_the_plane_has_one_style_of_subscripts_and_it_can_be_spelled_plainly():
    lines = explained(plane(1, (1, (-3, 0), (2, 0)), (1, (0, 0.36))))
    assert lines[1] == "  v₁′ = (0.72, −0.96) m/s, v₂′ = (1.28, 0.96) m/s"
    assert "  m₁v₁ₙ + m₂v₂ₙ = m₁v₁ₙ′ + m₂v₂ₙ′" in lines
    text = "\n".join(lines)
    assert not re.search(r"[mv][12]", text)
    assert "v1t = v1·t" in unicodedata.normalize("NFKD", text)
