import json
import re
from pathlib import Path

import pytest

from support.installed import PROJECT

OBLIQUE = "solve --m1 1 --m2 1 --v1 2 1 --v2 -1 0 --angle 0 --e 1"
INPUTS = {"m1": 1, "m2": 1, "v1": [2, 1], "v2": [-1, 0], "impact_angle_deg": 0, "e": 1}


@pytest.fixture
def solve_file(command):
    def solve(document, options=""):
        text = document if isinstance(document, str) else json.dumps(document)
        Path("in.json").write_text(text, "utf-8")
        return command(f"solve in.json {options}")

    return solve


def test_json_output(command):
    result = command(f"{OBLIQUE} --format json").json
    assert result.pop("working")[0] == "  n = (1, 0), t = (0, 1)"
    assert result.pop("solutions") == [
        {"m1": 1, "m2": 1, "v1": [2, 1], "v2": [-1, 0], "v1_prime": [-1, 1], "v2_prime": [2, 0]}
        | {"e": 1, "impact_angle_deg": 0, "contact": "smooth", "kinetic_energy_lost": 0}
        | {"impulse": 3, "force": None, "contact_time": None, "mass_ratio": 1, "known_parts": {}}
    ]
    assert result == {
        "v1_prime": [-1, 1],
        "v2_prime": [2, 0],
        "velocity_unit": "m/s",
        "approaching": True,
        "impulse": 3,
        "kinetic_energy_lost": 0,
        "model": "idealized rigid-body, frictionless contact",
    }


def test_text_shows_the_formulas_with_this_problems_numbers(command):
    status, out, err = command("solve --m1 2 --m2 3 --v1 4 1 --v2 -1 0 --angle 0 --e 0.5")
    assert (status, err) == (0, "")
    assert "= ((2 − 0.5·3)·4 + (1 + 0.5)·3·(−1)) ÷ (2 + 3) = −0.5 m/s" in out
    assert "v₁′ = (−0.5, 1) m/s: 1.11803 m/s, at 116.565° from +x" in out
    assert "Kinetic energy lost: 11.25 J" in out
    assert "idealized rigid-body, frictionless contact" in out


def test_every_sum_in_the_working_comes_to_what_it_says(command):
    line = "solve --m1 3 --m2 5.5 --v1 30 -2 --v2 -4 -10 --angle 25 --e 0.8 --format json"
    sums = re.findall(
        r"= ([-−+÷·½/()\d. ]+) [=≈] (−?[\d.]+) ", "\n".join(command(line).json["working"])
    )
    assert len(sums) == 11
    as_python = str.maketrans({"−": "-", "·": "*", "÷": "/", "½": "0.5"})
    for expression, stated in sums:
        value = eval(expression.translate(as_python))
        assert value == pytest.approx(float(stated.translate(as_python)), rel=1e-4)


def test_negative_values_in_any_spelling(command):
    result = command("solve --m1 1 --m2 1 --v1 -0,5 --v2 -1e3 --e=1 --format json").json
    assert (result["v1_prime"], result["v2_prime"]) == ([-1000, 0], [-0.5, 0])


def test_a_comma_that_may_have_meant_x_and_y_is_pointed_out(command):
    outcome = command("solve --m1 1 --m2 1 --v1 3,1 --v2 0 --angle 30 --e 1")
    assert outcome.err == "--v1 3,1 is taken as one number. For x and y, write --v1 3 1\n"
    assert "v₁ = (3.1, 0)" in outcome.out


def test_a_separating_pair_is_reported_with_the_direction_of_n(command):
    line = "solve --m1 1 --m2 1 --v1 2 1 --v2 -1 0 --normal -5 0 --e 1"
    assert "separating" in command(line).out
    assert "n points from ball 1 to ball 2" in command(line).out
    result = command(f"{line} --format json").json
    assert (result["approaching"], result["v1_prime"], result["impulse"]) == (False, [2, 1], 0)


def test_a_unit_is_kept_and_its_energy_is_not_called_joules(command):
    out = command(f"{OBLIQUE} --unit furlongs/day").out
    assert "(−1, 1) furlongs/day" in out
    assert not re.search(r"\bJ\b|m/s", out)


@pytest.mark.parametrize(
    ("unit", "factor"), [("cm/s", 100), ("km/h", 3.6), ("ft/s", 3.280839895), ("mph", 2.236936292)]
)
def test_conversion(command, unit, factor):
    result = command(f"solve --m1 1 --m2 1 --v1 2 --v2 0 --e 0 --to-unit {unit} --format json").json
    assert result["velocity_unit"] == unit
    found = result["v2_prime"][0], result["impulse"], result["kinetic_energy_lost"]
    assert found == pytest.approx((factor, factor, factor**2))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{OBLIQUE} --m2 0", "Ball 2: the mass must be greater than zero."),
        (f"{OBLIQUE} --v2 -inf 0", "Ball 2, velocity x: “-inf” is not a number."),
        (f"{OBLIQUE} --v1 1 2 3", "give two numbers"),
        (f"{OBLIQUE} --unit knots --to-unit mph", "“knots” cannot be converted"),
        (f"{OBLIQUE} --tolerance -1", "--tolerance"),
        ("solve --m1 1 --m2 1 --v1 1e308 --v2 1e308 --e 1 --to-unit cm/s", "overflows"),
        ("solve --m1 1 --v1 2", "As options: --m2, --v2, --v1-after"),
        ("solve", "Give a file, or the values that you know"),
        ("solve in.json --e 1", "not both"),
        ("solve missing.json", "missing.json: The file cannot be read"),
        ("solve --mass 1", "unrecognized arguments: --mass"),
    ],
)
def test_bad_options(command, line, words):
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert words in err


def test_the_saved_sample_is_solved_and_checked(command):
    outcome = command(f"solve '{PROJECT}/tests/samples/problems.json' --format json")
    carts, pucks = outcome.json
    assert (outcome.status, outcome.err) == (0, "")
    assert (carts["name"], carts["v2_prime"]) == ("Carts", pytest.approx([2.1, 0]))
    assert (pucks["name"], pucks["velocity_unit"]) == ("Pucks", "ft/s")
    assert pucks["matches_expected"] is True


@pytest.mark.parametrize(
    ("expected", "options", "status", "words"),
    [
        ({"v1_prime": [-1, 1], "v2_prime": [2, 1e-10]}, "", 0, ""),
        ({"v1_prime": [-1, 1], "v2_prime": [2, 1e-8]}, "", 1, "v2_prime is (2, 0)"),
        ({"v1_prime": [-1.005, 1]}, "--tolerance 0.005", 0, ""),
        ({"v1_prime": [-1.006, 1]}, "--tolerance 0.005", 1, "v1_prime"),
        ({"v1_prime": [-1, 1], "velocity_unit": "ft/s"}, "", 1, "velocity_unit is m/s"),
        ({"v1_prime": [-1, 1], "velocity_unit": "m/s"}, "--to-unit km/h", 0, ""),
        ({"v1_prime": [-3.6, 3.6], "velocity_unit": "km/h"}, "--to-unit km/h", 0, ""),
        ({"v1prime": [-1, 1]}, "", 2, "nearest known key is “v1_prime”"),
        ({}, "", 2, "nothing to check"),
    ],
)
def test_review_vectors(solve_file, expected, options, status, words):
    outcome = solve_file({"inputs": INPUTS, "expected_outputs": expected}, options)
    assert outcome.status == status
    assert words in outcome.err if words else not outcome.err


def test_a_bad_problem_keeps_its_place_and_the_others_are_solved(solve_file):
    outcome = solve_file([INPUTS | {"name": "Bad", "m1": "x"}, INPUTS], "--format json")
    assert outcome.status == 2
    assert outcome.err == "in.json, problem 1 “Bad”: Ball 1, mass: “x” is not a number.\n"
    assert outcome.json[0] == {"name": "Bad", "error": "Ball 1, mass: “x” is not a number."}
    assert outcome.json[1]["v2_prime"] == [2, 0]


def test_csv_is_an_answer_key_whose_names_stay_text(solve_file):
    (row,) = solve_file(INPUTS | {"name": "=1+1", "impact_angle_deg": 30}, "--format csv").rows
    assert (row["name"], row["impact_angle_deg"], row["approaching"]) == ("'=1+1", "30.0", "true")
    assert float(row["v1x_prime"]) + float(row["v2x_prime"]) == pytest.approx(1)


def test_unrelated_keys_are_named_but_do_no_harm(solve_file):
    outcome = solve_file(INPUTS | {"source": "page 12"})
    assert (outcome.status, outcome.err) == (0, "in.json: Not used: “source”.\n")


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (INPUTS | {"unit": "ft/s"}, "nearest known key is “velocity_unit”"),
        (INPUTS | {"normal": [1, 1]}, "nearest known key is “line_of_centers_unit”"),
        (INPUTS | {"expected": {}}, "nearest known key is “expected_outputs”"),
        (INPUTS | {"impact_angle_deg": None}, "v2_prime, impact_angle_deg"),
        ("[[ball]]\nmass = 1", "looks like a scenario"),
        (INPUTS | {"e": float("nan")}, "“NaN” is not a number"),
        (INPUTS | {"m1": None}, "In a file: m1,"),
        ('{"m1": 1, "M1": 2}', "given twice"),
        ('{"m1": 1,\n"m2" 1}', "line 2"),
        ("[" * 100_000, "nested too deeply"),
        ("m1,m2,v1,v2,e\n", "no problems under it"),
        ('// Homework\n{"m1": 1, "m2": 1}', "That line reads “// Homework”"),
        ([], "no problems"),
        (7, "Expected an object"),
        (dict.fromkeys(range(101)), "more than 100 keys"),
    ],
    ids=range(15),
)
def test_bad_files(solve_file, document, words):
    status, out, err = solve_file(document)
    assert (status, out) == (2, "")
    assert err.startswith("in.json: ")
    assert words in err


TEXTBOOK = "--m1 1 --m2 1 --angle 0 --e 0.9 --unit ft/s"


@pytest.mark.parametrize(
    "velocities",
    ["30@30 --v2 40@120", "30 30° --v2 40∠120°", "30 at 30 --v2 '40 @ -240 deg'"],
)
def test_velocities_by_speed_and_direction(command, velocities):
    (row,) = command(f"solve {TEXTBOOK} --v1 {velocities} --format csv").rows
    after = [row[key] for key in row if key.startswith(("speed", "direction"))]
    assert [*map(float, after)] == pytest.approx([23.2018, 139.722, 41.9622, 55.6422], abs=1e-3)
    text = command(f"solve {TEXTBOOK} --v1 {velocities}").out
    assert "v₁ = 30·(cos 30°, sin 30°) = (25.9808, 15) ft/s" in text
    assert "|v₁′| = √((−17.701)² + 15²) = 23.2018 ft/s, θ₁′ = 139.722°" in text


@pytest.mark.parametrize(
    ("velocity", "message"),
    [("-3@0", "a speed cannot be negative"), ("3@left", "Ball 1, direction: “left” is not a")],
)
def test_a_bad_speed_or_direction_is_named(command, velocity, message):
    outcome = command(f"solve {TEXTBOOK} --v1 {velocity} --v2 0")
    assert (outcome.status, message in outcome.err) == (2, True)


def test_pounds_give_a_textbooks_units_and_a_lone_zero_is_rest(command):
    line = "solve --m1 2 --m2 3 --v1 10 0 --v2 0 --angle 40 --e 0.6 --unit ft/s --mass-unit lb"
    text = command(line).out  # j = 1.6 · 10 cos 40° · 1.2 ÷ 32.174
    assert "Impulse: j = 14.7081 lb·ft/s = 0.45714 lb·s" in text
    assert "lost: 22.534 lb·(ft/s)² = 0.70038 ft·lb" in text
    assert "That is 22.53% of the kinetic energy" in text


@pytest.mark.parametrize(
    ("options", "v1_prime", "unit"),
    [
        ("--m1 3 --m2 1000 g --v1 7.2 km/h --v2 0 --e 100%", [1, 0], "m/s"),
        ("--m1 3000g --m2 1 --v1 4/2 --v2 –1 --e 1", [0.5, 0], "m/s"),
        ("--m1 3 --m2 1 --v1 10 m/s --v2 0 --e 1 --unit km/h", [18, 0], "km/h"),
        ("--m1 3000 --m2 1 kg --mass-unit g --v1 2 --v2 0 --e 1", [1, 0], "m/s"),
        ("--m1 3 --m2 1 --v1 7.2 3.6 km/h --v2 0 --angle 0 rad --e 1", [1, 1], "m/s"),
        ("--m1 3 --m2 1 --v1 7.2@90 km/h --v2 0 --angle 90 deg --e 1", [0, 1], "m/s"),
        ("--m1 3 --m2 1 --v1 2.2i - 0.4j --v2 -j --angle 0 --e 1", [1.1, -0.4], "m/s"),
    ],
)
def test_options_are_read_in_any_unit_and_form(command, options, v1_prime, unit):
    result = command(f"solve {options} --format json").json
    assert (result["v1_prime"], result["velocity_unit"]) == (pytest.approx(v1_prime), unit)


def test_json_is_too_and_a_key_that_would_matter_is_refused(solve_file):
    problem = {"m1": "3000 g", "m2": 1, "v1": "7.2 km/h", "v2": 0, "e": "1/1"}
    result = solve_file(problem, "--format json").json
    assert (result["v2_prime"], result["impulse"], result["mass_unit"]) == ([3, 0], 3, "kg")
    assert "cannot be converted to knots" in solve_file(problem, "--unit knots").err
    outcome = solve_file(problem | {"friction": 0.2})
    assert (outcome.status, "The key “friction” is not read" in outcome.err) == (2, True)


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_balls_that_slide_apart_at_e_0_are_said_to(command, form):
    def says_so(line):
        return "did not stick" in "".join(command(f"{line} --format {form}")[1:])

    assert says_so(f"{OBLIQUE} --e 0")
    assert not says_so(f"{OBLIQUE} --e 0 --v1 2 0")
    assert not says_so(OBLIQUE)
