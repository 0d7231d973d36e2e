"""Solving for any unknown: from options, JSON, sheets and Python."""

import json
import math
from pathlib import Path
from random import Random

import pytest

from collision_lab.engine import InputError, solve_impact
from collision_lab.game import solve
from support.installed import PROJECT


@pytest.fixture
def solve_text(command):
    def run(content, options="--format json"):
        Path("in").write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return command(f"solve in {options}")

    return run


def has(solution, expected):
    def near(value):
        return value if isinstance(value, str | None) else pytest.approx(value, 1e-8, 1e-9)

    return all(solution[key] == near(value) for key, value in expected.items())


ROOT_3 = math.sqrt(3)
BY_OPTIONS = {
    "--m2 3 --v1 8 --v2 0 --v1-after 2 --stick": {"m1": 1, "contact": "stick", "e": 0},
    "--m1 ? --m2 1 --v1 2 --v2 0 --v2-after 3 --e elastic": {"m1": 3, "mass_ratio": 3},
    "--m1 1 --m2 1 --v1 4@0 --v2 0 --v1-after ?@60 --e 1": {"v1_prime": [1, ROOT_3]},
    "--m1 1 --m2 1 --v1 4 0 --v2 0 ? --v1-after 7.2 10.8 km/h --stick": {"v2": [0, 6]},
    "--m1 1 --m2 3 --v1 0 --v2 0 --energy-lost -0.006 kJ --angle 0": {"v1_prime": [-3, 0]},
    "--m1 60 g --m2 Wall --v1 20 --v1-after -15 --contact-time 4 ms": {"m2": "wall", "force": 525},
    "--m1 2 --m2 wall --v1 3 --force 0.1 kN --contact-time 0.09": {"v1_prime": [-1.5, 0]},
    "--m1 3 --m2 1 --v1 2 --v2 0 --impulse 3 N s": {"e": 1},
    "--m1 3 --m2 1 --v1 2 --v2 0 --e 1 --force=30": {"contact_time": 0.1},
    "--v1 3 --v2 0 --v1-after 1 --v2-after 2": {"e": 1 / 3, "m1": None, "mass_ratio": 1},
    "--m1 1 --m2 wall --v1 2 --e 0 --contact-time 2 --to-unit cm/s": {
        "v1": [200, 0],
        "impulse": 200,
        "force": 100,
        "kinetic_energy_lost": 20_000,
        "contact_time": 2,
    },
}


@pytest.mark.parametrize("options", BY_OPTIONS)
def test_one_solution_is_listed_and_fills_the_result(command, options):
    outcome = command(f"solve {options} --format json")
    assert (outcome.status, outcome.err) == (0, "")
    (solution,) = outcome.json["solutions"]
    assert has(solution, BY_OPTIONS[options])
    assert all(outcome.json[key] == solution[key] for key in ("v1_prime", "v2_prime", "impulse"))
    assert command(f"solve {options}").out.startswith("Result\n")


def test_two_solutions_fill_no_result_and_have_a_row_each(command):
    line = "solve --m1 1 --m2 1 --v1 13@0 --v2 0 --v1-after 12@? --e 1"
    result = command(f"{line} --format json").json
    assert "v1_prime" not in result
    ys = sorted(solution["v1_prime"][1] for solution in result["solutions"])
    assert ys == pytest.approx([-60 / 13, 60 / 13])
    assert [row["solution"] for row in command(f"{line} --format csv").rows] == ["1", "2"]


def test_a_lone_part_of_a_velocity_is_given_as_such():
    (solution,) = solve(m1=2, m2="wall", v1="5@?", e=1, v2=0, contact_time=1, force=4).solutions[:1]
    assert (solution["v1_prime"], solution["impulse"]) == (None, 4)
    assert solution["known_parts"]["v1"] == {"speed": 5}


def test_the_text_leads_with_the_converted_result(command):
    out = command("solve --m1 1 --m2 1 --v2 0 --v1-after 5 --stick --to-unit km/h").out
    assert "v₁ = 36 km/h" in out.partition("Given")[0]
    assert "Convert the velocities: 1 m/s = 3.6 km/h." in out


def test_no_impact_stands_and_the_other_order_is_listed(command):
    line = "solve --m1 1 --m2 1 --v1 1 --v2 2 --e 1"
    result = command(f"{line} --format json").json
    assert (result["approaching"], result["v1_prime"]) == (False, [1, 0])
    assert [solution["v1_prime"] for solution in result["solutions"]] == [[2, 0]]
    key = command(f"{line} --format csv")
    assert ([row["approaching"] for row in key.rows], "other order" in key.err) == (["false"], True)
    assert command(f"{line} --angle 0 --format json").json["solutions"] == []


@pytest.mark.parametrize(
    "v1",
    ["3 4", "3, 4", "(3; 4)", "[3, 4]", "10.8 14.4 km/h", "3 m/s 400 cm/s", "30e-1 +4", (3, 4)],
)
def test_x_and_y_in_one_value(v1):
    assert solve(m1=1, m2=1, v1=v1, v2=0, contact="stick").solutions[0]["v1_prime"] == [1.5, 2]


@pytest.mark.parametrize("v1", ["4", "0.4 x 10^1", "0.4× 10^1", "8 / 2", "+ 4", "4 m s-1", [4]])
def test_one_number_with_gaps_in_it(v1):
    assert solve(m1=1, m2=1, v1=v1, v2=0, contact="stick").solutions[0]["v1_prime"] == [2, 0]


@pytest.mark.parametrize("v2", [[0, None], "0 ?", ["0", "?"], "?@90", "? 90°", "?j", {"x": 0}])
def test_a_velocity_that_is_known_in_part(v2):
    answer = solve(m1=1, m2=1, v1="4 0", v2=v2, v1_prime="2 3", contact="Stick together")
    assert answer.solutions[0]["v2"] == pytest.approx([0, 6])


CARTS = {"m1": 2, "m2": 1, "v1": 2, "v2": 0, "e": 1}  # They leave at 2/3 and 8/3 m/s.


@pytest.mark.parametrize(("typed", "status"), [("0.7", 0), ("1", 0), ("0.70", 2), ('"0.70"', 2)])
def test_a_spare_given_in_json_is_checked_to_the_digits_typed(solve_text, typed, status):
    outcome = solve_text(f'{json.dumps(CARTS)[:-1]}, "v1_prime": {typed}}}')
    assert (outcome.status, "No collision fits" in outcome.err) == (status, bool(status))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"e": "?"}, "Not enough is given"),
        ({"contact": "stick"}, "No collision fits"),
        ({"e": 0.5, "contact": "elastic"}, "No collision fits"),
        ({"impulse": 9}, "No collision fits"),
        ({"contact": "soft"}, "The contact “soft” is not known"),
        ({"m1": "wall"}, "Only m2 can be a wall"),
        ({"m2": "wall", "v2": 1}, "A wall is at rest"),
        ({"v1_prime": "?@20"}, "Write “2 0” if it is along x, or “2@?” if it is a speed."),
        ({"e": None, "impact_angle_deg": 30, "v1_prime": 1}, "v1_prime is one number"),
        ({"v1": "12 000"}, "is not a number"),
        ({"v1": {"x": 1, "speed": 2}}, "not by one of each"),
        ({"v1": {"z": 1}}, "v1 has no part “z”"),
        ({"v1": {"x": 3, "y": 4, "speed": 7}}, "make its speed 5, not 7"),
        ({"force": "3 J"}, "not a unit of force"),
        ({"e": None, "energy_lost": 1}, "nearest known key is “kinetic_energy_lost”"),
    ],
)
def test_the_command_and_python_refuse_alike(solve_text, changes, words):
    status, out, err = solve_text(CARTS | changes)
    assert (status, out, words in err) == (2, "", True), err
    with pytest.raises(InputError) as raised:
        solve(**CARTS | changes)
    assert words in str(raised.value)


def test_python_gives_what_the_command_does(solve_text):
    problem = {"m2": "3 kg", "v1": 8, "v2": 0, "v1_prime": 2, "contact": "stick"}
    answer = solve(**problem, velocity_unit=None)
    assert answer.solutions == solve_text(problem).json["solutions"]
    assert f"{answer.working}\n" == solve_text(problem, "").out


def test_a_key_that_only_an_unknown_could_need_is_refused_only_there(solve_text):
    assert solve_text(CARTS | {"momentum": 4, "model": "carts"}).status == 0
    assert "“momentum” is not read" in solve_text(CARTS | {"momentum": 4, "m1": None}).err


def test_expected_outputs_may_match_any_solution(solve_text):
    def check(inputs, v2_prime):
        return solve_text({"inputs": inputs, "expected_outputs": {"v2_prime": v2_prime}})

    spring = {"m1": 1, "m2": 3, "v1": 0, "v2": 0, "kinetic_energy_lost": -6}
    assert [check(spring, x).status for x in (1, -1, 2)] == [0, 0, 1]
    assert "not determined" in check({"m1": 1, "v1": 3, "v1_prime": 1}, 1).err


def test_force_with_no_value_lets_a_file_be_replaced(command):
    Path("2.csv").write_text("m1,m2,v1,v2,e\n3,1,2,0,1")
    for line in ("--force 2.csv", "--m1 1 --m2 wall --v1 1 --e 1 --force 4 --force"):
        Path("key.csv").write_text("grades")
        assert command(f"solve {line} -o key.csv").status == 0
    assert Path("key.csv").read_text("utf-8").splitlines()[1].endswith(",4.0,N,0.5")


SHEETS = {
    "m1,m2,u1,u2,v1,v2,e\n?,1,2,0,,3,elastic": {"m1": 3},
    "mB,uA,uB,vA,e\n1,2,0,1,1": {"m1": 3},
    "m1,m2,u1,u2,v,type\n3,1,,0,1.5,Perfectly inelastic": {"v1": [2, 0]},
    "m1,m2,v1,v2,Final velocity,contact\n3,?,2,0,1.5,stick": {"m2": 1},
    "m1 (g),m2 (g),v1,v2,KE lost (mJ)\n3000,1000,2,0,1500": {"e": 0},
    "m1,m2,v1,v2,angle,Energy released (J)\n1,3,0,0,0,6": {"v2_prime": [1, 0]},
    "m1,m2,v1,v2,impulse\nkg,kg,m/s,m/s,N s\n3,1,2,0,3": {"e": 1},
    "m1,m2,v1,v2,impulse,impulse_unit\n3,1,2,0,300000,g cm/s": {"e": 1},
    "m1,m2,v1,Average force (kN),Contact time (ms)\n2,wall,3,0.1,90": {"e": 0.5},
    "v1,v1',F (N),t (s)\n0,10,50,0.1": {"m1": 0.5, "m2": None},
    "m1,m2,v1,v2,angle (°),e (%)\n1,1,4,0,-30°,100%": {"v1_prime": [1, ROOT_3]},
    "m1,m2,v1 (knots),v2 (knots),v1f (knots),e (%)\n3,1,2,0,?,Elastic.": {"v1_prime": [1, 0]},
    "force,Δt\n50,0.1": {"impulse": 5},
    "m1,m2,v1x,v1y,v2x,v2y,v1fx,v1fy,contact\n1,1,4,,0,?,2,3,stick": {"v2": [0, 6]},
    "m1,m2,v1x,v1y,v2x,v2y,v1fx,v1fy,e\n3,1,?,,0,,1,,1": {"v1": [2, 0]},
    "m1,m2,speed1,angle1,speed2,final angle 1,e\n1,1,4,0,0,60,1": {"v1_prime": [1, ROOT_3]},
    "m1,m2,v1,v2,θ1f,e\n1,1,4,0,60,1": {"v1_prime": [1, ROOT_3]},
    "m1,m2,v1,v2,contact\n1,1,10.8 14.4 km/h,0,stick": {"v1_prime": [5.4, 7.2]},
    "m1,m2,v1 (km/h),v2 (km/h),v1f (m/s),e\n3,1,?,0,1,1": {"v1": [2, 0]},
    "m1,m2,v1,v2,e,type,KE lost (%),momentum\n3,1,2,0,1,easy,0,6": {"v2_prime": [3, 0]},
}


@pytest.mark.parametrize("sheet", SHEETS, ids=range(len(SHEETS)))
def test_a_sheet_with_a_textbooks_headings(solve_text, sheet):
    outcome = solve_text(sheet)
    assert outcome.status == 0, outcome.err
    ((solution,),) = (answer["solutions"] for answer in outcome.json)
    assert has(solution, SHEETS[sheet])


DOUBTFUL = {
    "m1,m2,v1,v2,KE before\n3,1,?,0,6": "“KE before” is not read",
    "m1,m2,v1,v2,KE lost (%)\n3,1,2,0,10": "“KE lost (%)” is not read",
    "m1,m2,v1,v2,v1f,time\n3,1,2,0,1,2": "“time” is not read",
    "m1,m2,v1,v2,v1f,type\n3,1,2,0,1,rough": "The contact “rough” is not known",
    "m1,m2,v1,v2,final velocity\n3,1,2,0,1": "“final velocity” names no body",
    "m1,m2,v1,v2,final speed 1\n3,1,2,0,1": "If all motion is along x, give v1_prime as one",
    "m1 (g),m2 (g),v1,v2,impulse\n3,1,2,0,3": "The row is in g, but impulse, “3”, has no unit.",
    "m1,m2,v1,v2,v1f\n3,1,7.2 km/h,0,1": "v1 is in km/h, but v1_prime, “1”, has no unit.",
    "m1,m2,v1,v2,e,impulse\n3,1,2,0,1,9": "No collision fits",
    "m1,m2,v1,v2,e,result\n3,1,2,0,0,stuck": "its “stuck” could change the answers",
}


@pytest.mark.parametrize("sheet", DOUBTFUL, ids=range(len(DOUBTFUL)))
def test_a_doubtful_row_is_refused(solve_text, sheet):
    outcome = solve_text(sheet)
    assert (outcome.status, "solutions" in outcome.out) == (2, False)
    assert DOUBTFUL[sheet] in outcome.err


def test_a_forward_rows_results_may_be_those_of_the_other_order(solve_text):
    outcome = solve_text("m1,m2,u1,u2,v1,v2,e\n1,1,1,2,2,1,1\n1,1,1,2,1,2,1\n1,1,1,2,3,0,1")
    assert [answer["matches_expected"] for answer in outcome.json] == [True, True, False]


def random_problem(rng):
    """A collision of any kind, with some of its values hidden."""
    kind, is_flat = rng.choice(["bounce", "bounce", "stick", "wall", "burst"]), rng.random() < 0.5
    m1, m2 = (rng.randint(1, 40) / 8 for _ in "12")
    v1, v2 = ([rng.randint(*xs) / 4, 0 if is_flat else rng.randint(-8, 8) / 4] for xs in LIMITS)
    angle, e = 0 if is_flat else rng.randint(-20, 20), rng.choice([1, 0.25, 0.75])
    v2 = {"wall": [0, 0], "burst": v1}.get(kind, v2)
    hit = solve_impact(m1, 1e30 if kind == "wall" else m2, v1, v2, e, angle_deg=angle)
    push = [hit.impulse * n if kind != "burst" else 3 * n for n in hit.normal]
    if kind == "stick":
        push = [(a - b) * m1 * m2 / (m1 + m2) for a, b in zip(v1, v2, strict=True)]
    values = {"m1": m1, "m2": m2, "v1": v1, "v2": v2, "impulse": math.hypot(*push)}
    values["v1_prime"] = [v - j / m1 for v, j in zip(v1, push, strict=True)]
    values["v2_prime"] = [v + j / m2 for v, j in zip(v2, push, strict=True)]
    if kind in ("bounce", "wall"):
        values |= {"e": e, "impact_angle_deg": angle}
    problem = {key: value for key, value in values.items() if rng.random() < 0.65}
    for key, value in problem.items():
        if key.startswith("v") and is_flat:
            problem[key] = value[0]
        elif key.startswith("v") and rng.random() < 0.2:
            problem[key] = rng.choice([[value[0], None], f"{math.hypot(*value)}@?"])
    if kind == "wall":
        problem = {key: v for key, v in problem.items() if "v2" not in key} | {"m2": "wall"}
    extras = [{"contact_time": 0.02}, {"velocity_unit": "ft/s", "mass_unit": "lb"}, {}]
    return problem | rng.choice(extras) | ({"contact": "stick"} if kind == "stick" else {})


LIMITS = (20, 40), (-8, 8)


@pytest.mark.parametrize("options", ["", "--decimal-comma --to-unit km/h"])
def test_an_answer_key_read_back_gives_the_same_answers(solve_text, command, options):
    rng = Random(len(options))
    problems = [random_problem(rng) for _ in range(80)]
    first = solve_text(problems, f"--format json {options.removeprefix('--decimal-comma')}").json
    solve_text(problems, f"-o key.csv {options}")
    expected = [each for answer in first for each in answer.get("solutions", [answer])]
    assert sum("error" not in each for each in expected) > 50
    again = command("solve key.csv --format json")
    assert "Not used" not in again.err
    for solution, answer in zip(expected, again.json, strict=True):
        if "error" in solution:
            assert answer == solution
            continue
        assert answer.get("matches_expected", True)
        (found,) = answer["solutions"]
        for name, parts in solution.pop("known_parts").items():
            assert has(found["known_parts"][name], parts)
        assert has(found, solution), (solution, found)
    assert solve_text(problems, f"-o key.csv {options}").err.count("--force") == 0


def test_the_saved_samples(command):
    sheet, key = (
        command(f"solve '{PROJECT}/tests/samples/{name}.csv' --format json")
        for name in ("problems-unknowns", "answer-key-unknowns")
    )
    assert (sheet.status, sheet.err, key.status, key.err) == (0, "", 0, "")
    for outcome in (sheet, key):
        found = [answer["solutions"][0] for answer in outcome.json]
        assert [found[1]["m1"], found[2]["force"], found[3]["v1_prime"][0]] == pytest.approx(
            [1, 525, -3]
        )
