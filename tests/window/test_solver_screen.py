"""Posing problems in the Solver tab, and reading its answers."""

import json
import re
import shutil
from unittest.mock import patch

import pytest

from collision_lab.game.session.solver import worksheet
from support import tour
from support.installed import PROJECT
from support.look import SIZES, faults
from support.problems import fill, label, on_plane, pose, shown

PLANE, POLAR, STICK, WALL = "2D plane", "Speed and direction", "Stick together", "Ball and wall"
AFTER = "v1_prime.x", "v1_prime.y", "v2_prime.x", "v2_prime.y"
ANGLE = "impact_angle_deg"
FORWARD = "m1=1 v1.x=2 v1.y=1 m2=1 v2.x=-1 v2.y=0 impact_angle_deg=0 e=1"
POUNDS = "m1=2 v1.x=10 v1.y=0 m2=3 v2.x=0 v2.y=0 impact_angle_deg=40 e=0.6"
TWO_WAYS = "m1=2 m2=1 v1.speed=3 v1.direction=0 v2.speed=0 v1_prime.direction=20 e=1"


def drawn(ui):
    return {piece.text for piece in ui.lettering()}


def heard(ui):
    """All that a screen reader can reach."""
    return " ".join(f"{item.node.describe()} {item.node.spoken()}" for item in ui.items())


def marked(ui):
    return {item.node.name for item in ui.items("field") if item.node.is_refused}


def test_the_result_follows_each_keystroke_and_esc_takes_it_back(ui):
    pose(ui, FORWARD, PLANE)
    assert shown(ui, *AFTER) == "=−1 =1 =2 =0"
    ui.click(label(ui, "v1.x"))
    ui.type("3")
    assert shown(ui, *AFTER) == "=−1 =1 =3 =0"
    ui.type("0")
    assert "v₁ₙ − v₂ₙ = 30 − (−1) = 31 m/s" in heard(ui)
    ui.type("x")
    assert "“30x” is not a number." in ui.message
    assert (shown(ui, *AFTER), "31 m/s" in heard(ui)) == ("? ? ? ?", False)
    ui.keys("esc")
    assert (shown(ui, "v1.x", "v2_prime.x"), ui.session.ui.page) == ("2 =2", "solver")


@pytest.mark.parametrize(
    ("choices", "givens", "keys", "answers"),
    [
        ([STICK], "m2=3 v1.x=8 v2.x=0 v1_prime.x=2", "m1 kinetic_energy_lost", "=1 =24"),
        ([], "m1=2 m2=1 v1.x=3 v2.x=-1 v2_prime.x=3.8", "e v1_prime.x", "=0.8 =0.6"),
        ([], "m1=4 m2=1 v1.x=0 v2.x=0 kinetic_energy_lost=-40 v2_prime.x=8", "v1_prime.x", "=−2"),
        ([WALL], "m1=200~g v1.x=5 e=0.5 contact_time=10~ms", "force impulse", "=150 =1.5"),
        (
            ["g", "cm/s", WALL],
            "m1=200 v1.x=500 impulse=1.5",
            "e kinetic_energy_lost",
            "=0.5 =1.875",
        ),
        (
            [PLANE, POLAR, STICK],
            "m1=1000 v1.speed=8 v1.direction=-90 m2=1000 v2.speed=6 v2.direction=180",
            "v1_prime.speed v2_prime.direction",
            "=5 =−126.87",
        ),
        ([], "v1.x=4 v2.x=0 v1_prime.x=1 e=0.5 m1=?", "v2_prime.x m1 m2", "=3 ? ?"),
    ],
    ids=["a mass", "e", "a recoil", "a force", "in joules", "a crossing", "all but the masses"],
)
def test_answers_appear_in_the_blank_fields(ui, choices, givens, keys, answers):
    pose(ui, givens, *choices)
    assert (shown(ui, *keys.split()), faults(ui)) == (answers, [])


def test_a_found_value_is_marked_and_typing_over_it_makes_it_a_given(ui):
    ui.keys("i")
    field = ui.find(label(ui, "v2_prime.x"))
    assert (field.node.spoken(), "= 3.8" in drawn(ui)) == ("Found: 3.8 m/s", True)
    fill(ui, "e=")
    ui.click(field)
    ui.type("3")
    assert shown(ui, "v2_prime.x", "e") == "3 =0.5"
    assert ui.find(field).node.spoken() == "m/s"
    fill(ui, "e=0.8")
    ui.click(field)
    ui.keys("backspace")
    assert shown(ui, "v2_prime.x", "e") == "=3.8 0.8"


def test_tabbing_through_the_fields_alters_nothing_and_solves_nothing(ui):
    pose(ui, POUNDS, PLANE)
    ui.click(POLAR)
    before = ui.session.worksheet.typed
    with patch.object(worksheet, "solve_problem", side_effect=AssertionError):
        ui.click(label(ui, "m1"))
        ui.keys("tab " * 16 + "shift+tab " * 14 + "esc")
        ui.wait(0.2)
    assert ui.session.worksheet.typed == before


def test_several_solutions_can_be_stepped_through(ui):
    pose(ui, TWO_WAYS, PLANE, POLAR)
    speeds = {shown(ui, "v1_prime.speed")}
    ui.tab_to("Answer 1", "option")
    ui.keys("right")
    assert speeds | {shown(ui, "v1_prime.speed")} == {"=2.60883", "=1.14994"}
    fill(ui, "m1=1")
    assert (ui.has("Answers"), shown(ui, "v2_prime.direction")) == (False, "=−70")


def test_too_little_is_a_quiet_hint(ui):
    pose(ui, "m1=2 v1.x=3")
    assert "Not enough is given" in ui.screen_text()
    assert (marked(ui), ui.is_enabled("Watch it")) == (set(), False)
    assert not any(item.node.spoken() for item in ui.items("status"))
    assert "For an explosion" in ui.message
    assert drawn(ui) >= {"v₁ = 3 m/s", "v₂ = ?", "v₁′ = ?"}


def test_a_contradiction_marks_the_values_that_disagree(ui):
    pose(ui, "m1=1 m2=1 v1.x=4 v2.x=0 v1_prime.x=3", STICK)
    assert "No collision fits" in ui.screen_text()
    assert label(ui, "v1_prime.x") in marked(ui)
    assert label(ui, "impulse") not in marked(ui)
    assert "empty it to have it found" in ui.message
    assert "disagrees" in ui.find(label(ui, "v1_prime.x")).node.spoken()
    fill(ui, "v1_prime.x=2")
    assert (marked(ui), shown(ui, "impulse")) == (set(), "=2")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("m1=0", "Ball 1: the mass must be greater than zero."),
        ("e=1.5", "e must be between 0 and 1."),
        ("impact_angle_deg=1,000", "decimal comma or a thousands separator"),
        ("contact_time=-1", "Contact time: give its size"),
        ("impulse=3~kg", "which is not a unit of"),
    ],
)
def test_a_value_that_is_refused_is_marked_and_named(ui, mistake, message):
    ui.keys("i")
    ui.click(PLANE)
    fill(ui, mistake)
    assert (message in ui.message, marked(ui)) == (True, {label(ui, mistake.split("=")[0])})
    assert not ui.is_enabled("Watch it")


def test_an_overflow_is_refused(ui):
    pose(ui, "m1=1e300 v1.x=1e300 m2=1e300 v2.x=0 e=0.5")
    assert "The result overflows" in ui.message


def test_speed_and_direction_and_back_alters_nothing(ui):
    pose(ui, "m1=1 v1.x=1 v1.y=2.0 m2=1 v2.x=0 v2.y=0 impact_angle_deg=0 e=1", PLANE)
    ui.click(POLAR)
    assert shown(ui, "v1.speed", "v2.speed", "v2.direction") == "2.2360679775 0 ?"
    fill(ui, "v2.direction=120 v2.speed=-4")
    assert "a speed cannot be negative" in ui.message
    fill(ui, "v2.speed=4")
    ui.click("Components")
    assert shown(ui, "v1.y", "v2.x", "v2.y") == "2.0 −2 3.46410161514"


def test_a_lone_part_keeps_its_field_in_the_other_form(ui):
    pose(ui, TWO_WAYS, PLANE, POLAR)
    ui.click("Components")
    assert shown(ui, "v1.x", "v1_prime.direction") == "3 20"
    assert ui.has("Answers")
    fill(ui, "v1_prime.y=0.5")
    assert not ui.has(label(ui, "v1_prime.direction"))


def test_a_velocity_can_be_typed_whole(ui):
    pose(ui, FORWARD, PLANE)
    fill(ui, "v1.x=2.2i~-~0.4j")
    assert shown(ui, "v1.y", "v2_prime.x") == "−0.4 =2.2"
    fill(ui, "v1.y=3")
    assert shown(ui, "v1.x", "v1_prime.y") == "2.2 =3"
    ui.click("1D track")
    fill(ui, "v1.x=2@30")
    assert "that velocity leaves the track" in ui.message


def test_it_starts_head_on_so_two_trains_stay_on_their_rails(ui):
    ui.keys("i")
    fill(ui, "m1=30~t v1.x=72~km/h m2=1×10^4 v2.x=0 e=0%")
    assert shown(ui, "v1_prime.x", "v2_prime.x") == "=15 =15"
    assert ("did not stick" in heard(ui), faults(ui)) == (False, [])
    ui.click("km/h")
    assert shown(ui, "v1_prime.x") == "=54"
    ui.click(PLANE)
    assert shown(ui, *AFTER) == "=54 =0 =54 =0"


def test_on_the_plane_it_says_that_e_0_does_not_stick(ui):
    pose(ui, "m1=12 v1.x=0 v1.y=-8 m2=8 v2.x=-17 v2.y=0 impact_angle_deg=-30 e=0", PLANE)
    assert "The balls did not stick." in heard(ui)
    ui.click(STICK)
    assert ("did not stick" in heard(ui), shown(ui, *AFTER[:2])) == (False, "=−6.8 =−4.8")


def test_clearing_and_examples_can_be_undone_and_redone(ui):
    pose(ui, "m1=12.5 m2=7")
    ui.click("Clear")
    ui.click("Explosion")
    assert (shown(ui, "v1_prime.x"), "energy lost is negative" in ui.message) == ("=−2", True)
    ui.click("Undo")
    assert shown(ui, "m1", "m2") == "? ?"
    ui.keys("ctrl+z")
    assert shown(ui, "m1", "m2") == "12.5 7"
    ui.click(label(ui, "m2"))
    ui.type("345")
    ui.keys("ctrl+z")
    assert shown(ui, "m2") == "7"
    ui.keys("ctrl+y tab")
    assert shown(ui, "m2") == "345"


@pytest.mark.parametrize("example", ["Cars lock", "Explosion", "Force on a wall", "Pucks"])
def test_each_example_is_solved_and_can_be_watched(ui, example):
    ui.keys("i")
    ui.click(example)
    assert any(item.node.found for item in ui.items("field"))
    ui.click("Watch it")
    ui.keys("space")
    ui.wait(2, rate=20)
    assert (ui.playback.running, ui.playback.selected is not None) == (False, True)


def test_the_line_of_centers_can_be_dragged_or_turned_by_key(ui):
    ui.keys("i")
    ui.click(PLANE)
    diagram = ui.find("Line of centers", "slider")
    x, y = ui.pixel(diagram.node.pivots(diagram.box)[0])
    ui.drag((x + 60, y - 40), (x, y - 100))
    assert (shown(ui, ANGLE), "No impact, so no change" in drawn(ui)) == ("90", True)
    assert not ui.is_enabled("Watch it")
    ui.tab_to(diagram)
    ui.keys("shift+right " * 9 + "left")
    assert shown(ui, ANGLE) == "1"


def test_esc_takes_back_a_drag_of_the_line_of_centers(ui):
    ui.keys("i")
    ui.click(PLANE)
    fill(ui, "impact_angle_deg=12.50")
    diagram = ui.find("Line of centers", "slider")
    x, y = ui.pixel(diagram.node.pivots(diagram.box)[1])
    ui.press((x, y + 80))
    assert shown(ui, ANGLE) == "−90"
    ui.keys("esc")
    assert (shown(ui, ANGLE), ui.value("Collision Lab", "switch")) == ("12.50", "Solver")


def test_on_the_track_nothing_speaks_of_n_or_t(ui):
    ui.keys("i")
    assert drawn(ui) >= {"v₁ = 3 m/s", "v₂′ = 3.8 m/s", "j = 4.8 N·s"}
    assert re.findall(r"[ₙₜ]|\b[nt]\b|tangent|line of centers", ui.screen_text()) == []


def test_the_diagram_splits_the_velocities_in_the_workings_notation(ui):
    pose(ui, "m1=1 v1.x=2 v1.y=5 m2=1 v2.x=0 v2.y=0 impact_angle_deg=90 e=1", PLANE)
    assert drawn(ui) >= {"v₁ₙ = 5, v₁ₜ = −2 m/s", "v₁ₙ′ = 0, v₁ₜ′ = −2 m/s", "n", "t"}
    assert "v₂ₙ′ = 5, v₂ₜ′ = 0 m/s" in drawn(ui)


def test_the_diagram_marks_the_angles_and_claims_no_more_than_is_known(ui):
    ui.keys("i")
    ui.click("Pucks")
    assert drawn(ui) >= {"θ₁′ = 35°", "θ₂′ = −55°", "φ = −55°", "v₂ = 0", "v₁′ = 4.915 m/s at 35°"}
    fill(ui, "e=")
    assert drawn(ui) >= {"θ₁′ = 35°", "v₁′ = ? m/s at 35°", "v₂′ = ?"}
    assert not drawn(ui) & {"φ = −55°", "n"}
    ui.click("Cars lock")
    assert drawn(ui) >= {"θ₂ = 90°", "θ₁′ = 47.99°", "v₁′ = v₂′"}


def test_a_line_of_the_working_never_breaks_inside_a_vector(ui):
    pose(
        ui, "m1=1 v1.x=25.98076 v1.y=15 m2=1 v2.x=-20 v2.y=34.64102 impact_angle_deg=0 e=.9", PLANE
    )
    ui.keys("esc")
    ui.keys("i")
    lines = set()
    for _ in range(5):
        lines |= {text for text in drawn(ui) if "(0," in text}
        ui.keys("pagedown")
    assert lines
    assert all(line.count("(") == line.count(")") for line in lines)


def test_a_student_checks_answers_before_seeing_the_solution(ui):
    pose(ui, "m1=3 m2=1 v1.x=7 v2.x=-2 e=0.3", "Hide the answers")
    assert re.findall(r"4\.075|6\.775|8\.775|27\.6", heard(ui) + ui.screen_text()) == []
    assert (shown(ui, "v1_prime.x"), ui.is_enabled("Watch it")) == ("?", False)
    answer = f"Your answer: {label(ui, 'v1_prime.x')}"
    ui.fill(answer, "-4.08")
    assert ("sign" in ui.screen_text(), "4.075" in heard(ui)) == (True, False)
    ui.fill(answer, "fast")
    assert "“fast” is not a number" in ui.screen_text()
    ui.fill(answer, "14.7 km/h")
    assert ui.session.worksheet.attempts["v1_prime.x"].is_right
    assert any("14.7 km/h" in item.node.spoken() for item in ui.items("status"))
    ui.click("Show the solution")
    assert shown(ui, "v1_prime.x") == "=4.075"
    fill(ui, "m1=4")
    assert (shown(ui, "v1_prime.x"), ui.value(answer)) == ("?", "")


def test_hidden_answers_do_not_leak_from_a_contradiction_or_the_diagram(ui):
    pose(ui, "m1=3 m2=1 v1.x=7 v2.x=-2 e=0.3 v1_prime.x=1", "Hide the answers")
    assert ("No collision fits" in heard(ui), "4.07" in heard(ui)) == (True, False)
    pose(ui, "m1=1 m2=1 v2.speed=0 v1_prime.speed=3 v1_prime.direction=30", PLANE, POLAR)
    fill(ui, "v2_prime.speed=4 v2_prime.direction=-60")
    assert ui.has(f"Your answer: {label(ui, 'v1.speed')}")
    assert ("v₁ = ?" in drawn(ui), [text for text in drawn(ui) if "0°" in text]) == (True, [])


def test_the_problem_is_still_there_after_a_restart(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    pose(ui, "m1=4/3 v1.speed=72~km/h v1_prime.direction=3O e=?", PLANE, POLAR, WALL, "lb")
    ui.click("Hide the answers")
    before = ui.screen_text()
    ui.keys("ctrl+q")
    ui = open_lab(data=tmp_path)
    ui.keys("i")
    assert (ui.screen_text(), ui.value("Hide the answers")) == (before, True)


@pytest.mark.parametrize(
    ("sample", "keys", "values"),
    [
        ("files-solved-problem.json", "m1 v1.speed e v1_prime.speed", "2 10 0.6 =6.43518"),
        ("files-typed-problem.json", "m1 m2 v1.speed v1_prime.speed", "1,500 3/2 72 km/h =10"),
    ],
)
def test_a_stored_problem_opens_whole(open_lab, tmp_path, sample, keys, values):
    shutil.copy(PROJECT / "tests/samples" / sample, tmp_path / "files.json")
    ui = open_lab(data=tmp_path)
    ui.keys("i")
    if ui.value("Hide the answers"):
        ui.click("Show the solution")
    assert shown(ui, *keys.split()) == values


@pytest.mark.parametrize("damage", [{"typed": 3}, {"unit": []}, {"numbers": {"m1": 2, "x": "1"}}])
def test_a_damaged_one_does_no_harm(open_lab, tmp_path, damage):
    values = json.loads((PROJECT / "tests/samples/files-typed-problem.json").read_text("utf-8"))
    values["solver"] |= damage
    (tmp_path / "files.json").write_text(json.dumps(values))
    ui = open_lab(data=tmp_path)
    ui.keys("i")
    assert shown(ui, "m1") in ("2", "1,500")


@pytest.mark.parametrize("size", SIZES[:2])
def test_the_fields_the_diagram_and_the_result_are_in_view_at_once(open_lab, size):
    ui = open_lab(size=size)
    for screen in tour.of_the_solver(ui):
        assert (screen, ui.scene.layout().find(("page", "solver"))) == (screen, None)


@pytest.mark.parametrize("size", SIZES[:3])
def test_no_text_is_clipped_or_overlaps(open_lab, size):
    ui = open_lab(size=size)
    ui.keys("i")
    problems = [
        "m1=1.23456789e-300 v1.x=1.23456789e100 v1.y=-9.87654321e99 m2=7e-310 v2.x=-1e-7 "
        "v2.y=0.3333333333333333 impact_angle_deg=17.123456789 e=0.14285714285714285",
        "m1=1 v1.x=1.00000000123 v1.y=0 m2=1 v2.x=1 v2.y=0 impact_angle_deg=0.001 e=0.5",
        "m1=1 v1.x=0 v1.y=0 m2=1 v2.x=0 v2.y=0 impact_angle_deg=90 e=0",
        *(
            f"m1=5 v1.x=3 v1.y=1 m2=1 v2.x=-2 v2.y=2 impact_angle_deg={angle} e=0.7"
            for angle in range(0, 360, 45)
        ),
    ]
    for count, listed in enumerate(problems):
        ui.session.worksheet.pose(on_plane(listed, speed_unit="km/h", is_polar=count % 2 == 1))
        for keys in ("home", "pagedown", "end"):
            ui.keys(keys)
            assert (faults(ui), marked(ui)) == ([], set())


@pytest.mark.parametrize("key", ["esc", "i"])
def test_a_key_leads_back_to_the_lab(ui, key):
    ui.click("Solver")
    ui.keys(key)
    assert ui.value("Collision Lab", "switch") == "Lab"


def test_enter_leads_to_the_first_field_and_an_arrow_nudges_it(ui):
    ui.keys("i enter up")
    assert (ui.focused, ui.value("Ball 1, mass")) == (("field", "Ball 1, mass"), "2.1")
    ui.keys("shift+down " * 3)
    assert ui.value("Ball 1, mass") == "0.1"
