import re

import pytest

from collision_lab.engine import Simulation
from collision_lab.game.session.worksheet import Given
from support.look import SIZES, faults

ANGLE, E = "Impact angle", "Coefficient of restitution e"
NAMES = [f"Ball {n}, {name}" for n in (1, 2) for name in ("mass", "velocity x", "velocity y")]
GIVEN = [Given(name, ball) for ball in (0, 1) for name in ("mass", "vx", "vy")]
GIVEN += [Given("angle"), Given("e")]


def pose(ui, *texts):
    if ui.session.ui.page != "solver":
        ui.click("Solver")
        ui.click("2D plane")
    for label, text in zip((*NAMES, ANGLE, E), texts, strict=True):
        ui.fill(label, str(text))


def test_the_result_follows_each_keystroke_and_esc_takes_it_back(ui):
    pose(ui, 1, 2, 1, 1, -1, 0, 0, 1)
    assert "v₁′ = (−1, 1) m/s" in ui.screen_text()
    ui.click("Ball 1, velocity x")
    ui.type("3")
    assert "v₂′ = (3, 0) m/s" in ui.screen_text()
    ui.type("0")
    assert "v₁ₙ − v₂ₙ = 30 − (−1) = 31 m/s" in ui.screen_text()
    ui.keys("backspace backspace")
    assert "Ball 1, velocity x: “” is not a number." in ui.screen_text()
    assert "v₂′ = (3, 0) m/s" not in ui.screen_text()
    ui.keys("esc")
    assert (ui.session.worksheet.impact.v1, ui.session.ui.page) == ((2, 1), "solver")


def test_speed_and_direction_and_back_alters_nothing(ui):
    pose(ui, 1, 1, 2, 1, 0, 0, 0, 1)
    sheet = ui.session.worksheet
    ui.click("Speed and direction")
    assert (sheet.impact.v1, ui.value("Ball 1, speed", "field")) == ((1, 2), "2.2360679775")
    ui.fill("Ball 2, direction", "120")
    ui.fill("Ball 2, speed", "4")
    assert sheet.impact.v2 == (-2, pytest.approx(12**0.5))
    ui.fill("Ball 2, speed", "-4")
    assert "a speed cannot be negative" in ui.screen_text()
    ui.click("Components")
    assert (sheet.errors, ui.value("Ball 1, velocity y", "field")) == ({}, "2")


def test_the_line_of_centers_can_be_dragged_or_turned_by_key(ui):
    ui.keys("i")
    ui.click("2D plane")
    diagram = ui.find("Line of centers")
    x, y = ui.pixel(diagram.node.pivots(diagram.box)[0])
    ui.drag((x + 60, y - 40), (x, y - 100))
    assert ui.value(ANGLE, "field") == "90"
    assert "There is no impact" in ui.screen_text()
    ui.tab_to(diagram)
    ui.keys("shift+right " * 9 + "left")
    assert ui.value(ANGLE, "field") == "1"


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ((0, 1, 0, 1, 0, 0, 0, 1), "Ball 1: the mass must be greater than zero."),
        ((1, 1, 0, 1, 0, 0, 0, 1.5), "e must be between 0 and 1."),
        ((1, 1, 0, 1, 0, 0, "1,000", 1), "decimal comma or a thousands separator"),
        ((1e300, 1e300, 0, 1e300, 0, 0, 0, 0.5), "The result overflows"),
    ],
)
def test_it_has_the_solvers_refusals(ui, texts, message):
    pose(ui, *texts)
    assert message in ui.screen_text()
    assert not ui.is_enabled("Try it in the arena")


@pytest.mark.parametrize(
    ("unit", "factor", "texts", "mode"),
    [
        ("m/s", 1, (2, 3, 0, 1, -1, 1, 30, 0.8), "2d"),
        ("ft/s", 0.3048, (3, 160, -2, 1000, -4, -10, -25, 0), "2d"),
        ("m/s", 1, (1000, -50, 50, 1000, 50, -50, 135, 1), "2d"),
        ("cm/s", 0.01, (0.5, -20, 0, 0.25, 0, 0, 180, 0.5), "1d"),
    ],
)
def test_try_it_in_the_arena_gives_the_same_answer(ui, unit, factor, texts, mode):
    pose(ui, *texts)
    ui.click(unit)
    impact = ui.session.worksheet.impact
    ui.click("Try it in the arena")
    assert (ui.session.ui.page, ui.scenario.mode) == (None, mode)
    ui.keys("space")
    ui.wait(2, rate=20)
    (hit,) = Simulation(ui.scenario).advance_to(ui.time)
    expected = [part * factor for part in (*impact.v1_prime, *impact.v2_prime)]
    assert [*hit.after[0], *hit.after[1]] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ((1500, 20, 0, 1, 0, 0, 0, 1), "Ball 1: masses above 1000 kg"),
        ((1, 20, 0, 1, -80, 0, 0, 1), "Ball 2: keep each velocity component within ±50 m/s."),
        ((1, -1, 0, 1, 0, 0, 0, 1), "so they never hit"),
    ],
)
def test_or_says_why_it_does_not_fit(ui, texts, cause):
    before = ui.scenario
    pose(ui, *texts)
    assert ui.session.worksheet.errors == {}
    ui.click("Try it in the arena")
    assert cause in ui.message
    assert (ui.session.ui.page, ui.scenario) == ("solver", before)


def test_a_collision_of_the_run_opens_in_the_solver(open_lab):
    ui = open_lab("glancing")
    ui.keys("shift+right t")
    ui.click("Open in solver")
    assert "v₁′ = (0.72, −0.96) m/s" in ui.screen_text()


@pytest.mark.parametrize("size", SIZES[:3])
def test_no_text_is_clipped_or_overlaps(open_lab, size):
    ui = open_lab(size=size)
    ui.keys("i")
    ui.click("2D plane")
    sheet = ui.session.worksheet
    sheet.choose_unit("km/h")
    for texts in [
        (
            1.23456789e-300,
            1.23456789e100,
            -9.87654321e99,
            7e-310,
            -1e-7,
            1 / 3,
            17.123456789,
            1 / 7,
        ),
        (1, 1.00000000123, 0, 1, 1, 0, 1e-3, 0.5),
        (1, 0, 0, 1, 0, 0, 90, 0),
        *((5, 3, 1, 1, -2, 2, angle, 0.7) for angle in range(0, 360, 45)),
    ]:
        for given, text in zip(GIVEN, texts, strict=True):
            ui.session.worksheet.type_text(given, repr(text))
        for keys in ("home", "pagedown", "end"):
            ui.keys(keys)
            assert (faults(ui), sheet.errors) == ([], {})
        sheet.choose_form(not sheet.is_polar)


def test_a_problem_in_pounds_keeps_its_units_through_the_arena(ui):
    pose(ui, 2, 10, 0, 3, 0, 0, 40, 0.6)
    for label in ("lb", "ft/s", "Speed and direction"):
        ui.click(label)
    assert "v₁′ = 6.43518 ft/s, at −47.2708° from +x" in ui.screen_text()
    ui.click("Try it in the arena")
    assert (ui.ball(1).mass, ui.ball(1).velocity) == (0.90718474, (3.048, 0))
    ui.keys("shift+right t")
    assert ui.playback.simulation.kinetic_energy_lost == pytest.approx(0.70038 * 1.35582, 1e-4)
    ui.click("Open in solver")
    sheet = ui.session.worksheet
    assert (sheet.impact.v1, sheet.unit, sheet.mass_unit) == ((10, 0), "ft/s", "lb")


def test_a_line_of_the_working_never_breaks_inside_a_vector(ui):
    pose(ui, 1, 25.98076, 15, 1, -20, 34.64102, 0, 0.9)
    ui.wheel("Split each velocity along n and t:", 20)
    lines = [
        piece.text for piece in ui.lettering() if "(0, 1)" in piece.text or "(0," in piece.text
    ]
    assert lines
    assert all(line.count("(") == line.count(")") for line in lines)


def test_it_starts_head_on_so_two_trains_stay_on_their_rails(ui):
    ui.keys("i")
    shown = ui.names("field")
    assert shown == [*NAMES[:2], *NAMES[3:5], E]
    for label, text in zip(shown, ("30 t", "72 km/h", "1×10^4", "0", "0%"), strict=True):
        ui.fill(label, text)
    assert "v₁′ = 15 m/s To the right 2 v₂′ = 15 m/s" in ui.screen_text()
    assert ("did not stick" in ui.screen_text(), faults(ui)) == (False, [])
    ui.click("km/h")
    assert "v₁′ = 54 km/h" in ui.screen_text()
    ui.click("2D plane")
    assert "v₁′ = (54, 0) km/h" in ui.screen_text()


def test_on_the_plane_it_says_that_e_0_does_not_stick(ui):
    pose(ui, 1200, 0, -8, 850, -17, 0, -30, 0)
    assert "The balls did not stick." in ui.screen_text()
    ui.click("1D track")
    assert "did not stick" not in ui.screen_text()


def test_a_velocity_can_be_typed_whole(ui):
    pose(ui, 1, 2, 1, 1, 0, 0, 0, 1)
    ui.fill("Ball 1, velocity x", "2.2i - 0.4j")
    assert (ui.value("Ball 1, velocity y", "field"), ui.session.worksheet.impact.v1) == (
        "−0.4",
        (2.2, -0.4),
    )
    ui.fill("Ball 1, velocity y", "3")
    assert "v₁′ = (0, 3) m/s" in ui.screen_text()
    ui.click("1D track")
    ui.fill("Ball 1, velocity x", "2@30")
    assert "that velocity leaves the track" in ui.screen_text()


def test_the_problem_is_still_there_after_a_restart(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    pose(ui, 2, 10, 0, 3, 0, 0, 40, 0.6)
    ui.click("lb")
    before = ui.screen_text()
    ui.keys("ctrl+q")
    ui = open_lab(data=tmp_path)
    ui.keys("i")
    assert ui.screen_text() == before


def test_on_the_track_nothing_speaks_of_n_or_t(ui):
    ui.keys("i")
    assert all(text in ui.screen_text() for text in ("v₁ = 3 ", "v₂′ = 3.8 ", "impulse j = 4.8"))
    assert re.findall(r"[ₙₜ]|\b[nt]\b|tangent|line of centers", ui.screen_text()) == []


def test_the_diagram_splits_the_velocities_in_the_workings_notation(ui):
    pose(ui, 1, 2, 5, 1, 0, 0, 90, 1)
    drawn = {piece.text for piece in ui.lettering()}
    assert drawn >= {"v₁ₙ = 5", "v₁ₜ = −2", "v₁ₙ′ = 0", "v₁ₜ′ = −2", "v₂ₙ′ = 5", "v₂ₜ′ = 0"}


def test_esc_takes_back_a_drag_of_the_line_of_centers(ui):
    pose(ui, 1, 2, 0, 1, 0, 0, "12.50", 1)
    diagram = ui.find("Line of centers")
    x, y = ui.pixel(diagram.node.pivots(diagram.box)[1])
    ui.press((x, y + 80))
    assert ui.value(ANGLE) == "−90"
    ui.keys("esc")
    assert (ui.value(ANGLE), ui.value("Collision Lab", "switch")) == ("12.50", "Solver")


@pytest.mark.parametrize("key", ["esc", "i"])
def test_a_key_leads_back_to_the_lab(ui, key):
    ui.click("Solver")
    ui.keys(key)
    assert ui.value("Collision Lab", "switch") == "Lab"


def test_enter_leads_to_the_first_field_and_an_arrow_nudges_it(ui):
    ui.keys("i enter up")
    assert (ui.focused, ui.value("Ball 1, mass")) == (("field", "Ball 1, mass"), "2.1")
