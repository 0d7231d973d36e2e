"""From the solver to the lab, and back."""

import math
from random import Random

import pytest

from collision_lab.engine import Ball, Scenario, Simulation
from collision_lab.engine.solver import unit_vector
from collision_lab.game.session.solver.worksheet import Worksheet
from collision_lab.game.text.units import size_of
from support.problems import on_plane, on_track, pose, shown
from support.scenes import plane, soft, sticky, track

PLANE, STICK, WALL = "2D plane", "Stick together", "Ball and wall"
KINDS = ("bounce", "stick", "wall", "explosion", "super-elastic", "no masses")


def random_problem(kind, rng):
    is_flat = rng.random() < 0.4
    mass, speed = (10.0 ** rng.choice(powers) for powers in ((0, 0, 2, 4, -27), (0, 0, 1, 3, -4)))
    m1, m2 = (mass * 10 ** rng.uniform(-2, 1) for _ in "12")
    angle = rng.choice([0, 180] if is_flat else [90, rng.uniform(-180, 180), rng.uniform(-90, 90)])
    (nx, ny), e = unit_vector(angle), rng.choice([0, 1, rng.random(), rng.random()])

    def velocity(n):
        t = 0 if is_flat else rng.uniform(-4, 4)
        return speed * (n * nx - t * ny), speed * (n * ny + t * nx)

    behind = 0 if kind == "wall" else rng.uniform(-4, 2)
    approach = 0 if kind == "explosion" else rng.uniform(0.5, 4)
    v1 = velocity(behind + approach)
    v2 = v1 if kind == "explosion" else velocity(behind)
    values = {"m1": m1, "m2": m2, "v1.x": v1[0], "v1.y": v1[1], "v2.x": v2[0], "v2.y": v2[1]}
    if kind in ("bounce", "wall"):
        values |= {"e": e, "impact_angle_deg": angle}
    elif kind != "stick":
        parting = approach * rng.uniform(0.1, 0.9) if kind == "no masses" else approach + 2
        kick = speed * (approach + parting) / (m1 + m2)
        values |= {"v2_prime.x": v2[0] + kick * m1 * nx, "v2_prime.y": v2[1] + kick * m1 * ny}
        if kind == "no masses":
            values |= {"v1_prime.x": v1[0] - kick * m2 * nx, "v1_prime.y": v1[1] - kick * m2 * ny}
            del values["m1"], values["m2"]
    return (on_track if is_flat else on_plane)(
        " ".join(f"{key}={value!r}" for key, value in values.items()),
        sticks=kind == "stick",
        has_wall=kind == "wall",
        speed_unit=rng.choice(["m/s", "m/s", "km/h", "ft/s"]),
        mass_unit=rng.choice(["kg", "kg", "g", "slug"]),
    )


@pytest.mark.parametrize("kind", KINDS)
def test_the_lab_shows_the_solution_to_scale(kind):
    rng = Random(kind)
    for _ in range(40):
        sheet = Worksheet()
        sheet.pose(typed := random_problem(kind, rng))
        assert sheet.found, typed
        staging, found = sheet.stage(), sheet.found
        assert staging, (sheet.obstacle, typed)
        scenario = staging.scenario
        start = Simulation(scenario).advance_to(1.6)[0].t
        simulation = Simulation(scenario)
        events = simulation.advance_to(start + 1e-9)
        speed = 10.0**staging.speed_power / float(size_of(typed.speed_unit))
        mass = 10.0**staging.mass_power / float(size_of(typed.mass_unit))
        cos, sin = unit_vector(-staging.turn)
        stages = {"": [ball.velocity for ball in scenario.balls], "_prime": simulation.velocities}
        for prime, velocities in stages.items():
            for number, (x, y) in enumerate(velocities, 1):
                seen = speed * (x * cos - y * sin), speed * (x * sin + y * cos)
                solved = found[f"v{number}{prime}.x"], found[f"v{number}{prime}.y"]
                assert math.dist(seen, solved) < 1e-7 * speed, typed
        assert not any(abs(event.spin[1]) > 1e-9 for event in events)
        assert f"t = {round(start, 6):g} s" in scenario.description
        is_scaled = bool(staging.mass_power or staging.speed_power)
        assert ("Shown to scale" in scenario.description) == is_scaled
        if "m1" in found:
            assert scenario.balls[0].mass * mass == pytest.approx(found["m1"], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("choices", "givens", "words", "first_ball"),
    [
        ([], "m1=1500 v1.x=20 m2=900 v2.x=0 e=0.2", "1 kg stands for 1000 kg.", (1.5, 20)),
        ([STICK], "m1=10~g v1.x=900 m2=2 v2.x=0", "1 m/s stands for 100 m/s.", (0.01, 9)),
        (
            [],
            "m1=2e-27 v1.x=3e6 m2=8e-27 v2.x=0 e=1",
            "1 kg stands for 1e−27 kg, and 1 m/s for 1e6 m/s.",
            (2, 3),
        ),
        ([], "v1.x=4 v2.x=0 v1_prime.x=-1 e=0.5", "The masses are not known", (0.2, 4)),
        ([], "m1=1 v1.x=2 m2=1 v2.x=0 v2_prime.x=3", "released by an explosion", (1, 2)),
        (
            [PLANE, WALL],
            "m1=1 v1.x=5@30 impact_angle_deg=30 e=0.5",
            "The picture is turned by −30°",
            (1, 5),
        ),
    ],
    ids=["a car", "a bullet", "a proton", "no masses", "super-elastic", "an oblique wall"],
)
def test_the_lab_says_what_it_has_changed(ui, choices, givens, words, first_ball):
    pose(ui, givens, *choices)
    ui.click("Watch it")
    assert (ui.session.ui.page, words in ui.message) == (None, True)
    assert (ui.ball(1).mass, ui.ball(1).velocity[0]) == pytest.approx(first_ball)
    ui.keys("space")
    ui.wait(2, rate=20)
    assert (ui.playback.running, words in ui.screen_text()) == (False, True)


@pytest.mark.parametrize(
    ("choices", "givens", "cause"),
    [
        ([WALL], "m1=1 v1.x=2 v1_prime.x=-3", "its walls release no energy"),
        ([], "m1=1 v1.x=5 v1_prime.x=2", "every velocity and the ratio of the masses"),
        ([], "m1=1e-300 v1.x=5 m2=1e300 v2.x=0 e=1", "too far apart in size"),
        ([WALL], "m1=7 v1.x=1e-27 v1_prime.x=0.5", "The lab cannot show this"),
    ],
)
def test_or_says_why_it_cannot_show_it(ui, choices, givens, cause):
    before = ui.scenario
    pose(ui, givens, *choices)
    ui.click("Watch it")
    assert (cause in ui.message, ui.session.ui.page, ui.scenario) == (True, "solver", before)


def test_the_chosen_solution_is_the_one_that_is_watched(ui):
    pose(
        ui,
        "m1=2 m2=1 v1.speed=3@0 v2.speed=0 v1_prime.direction=20 e=1",
        PLANE,
        "Speed and direction",
    )
    ui.click("Answer 2")
    speed = float(shown(ui, "v1_prime.speed")[1:])
    ui.click("Watch it")
    hit = Simulation(ui.scenario).advance_to(1.6)[0]
    assert math.hypot(*hit.after[0]) == pytest.approx(speed, rel=1e-5)


def test_a_problem_in_pounds_keeps_its_units_through_the_lab(ui):
    pose(
        ui, "m1=2 v1.x=10 v1.y=0 m2=3 v2.x=0 v2.y=0 impact_angle_deg=40 e=0.6", PLANE, "lb", "ft/s"
    )
    assert shown(ui, "kinetic_energy_lost") == "=0.70038"
    ui.click("Watch it")
    assert (ui.ball(1).mass, ui.ball(1).velocity) == (0.90718474, (3.048, 0))
    ui.keys("shift+right t")
    assert ui.playback.simulation.kinetic_energy_lost == pytest.approx(0.70038 * 1.35582, 1e-4)
    ui.click("Open in solver")
    assert (shown(ui, "v1.x"), ui.value("Unit of mass"), ui.value("Unit of velocity")) == (
        *("10", "lb", "ft/s"),
    )


@pytest.mark.parametrize(
    ("scenario", "choice"),
    [
        ("glancing", PLANE),
        (track(0.5, (1, 2, -3), (2, -1, 0)), PLANE),
        (sticky(track(1, (1, 2, -3), (2, -1, 0))), STICK),
        (Scenario([Ball(1, (-3, -1.5), (2, 1)), Ball(3, (0, 0))], contact="stick"), STICK),
        (track(1, (2, -3, -4), restitution=0.5), WALL),
        (plane(1, (2, (0, 0), (1, 3))), WALL),
        (soft(track(1, (2, 3, 4), restitution=0.5)), WALL),
    ],
    ids=["glancing", "from the right", "a train", "a pair", "a wall", "a ceiling", "a soft wall"],
)
def test_a_collision_of_the_run_opens_in_the_solver_with_the_same_answer(
    open_lab, scenario, choice
):
    ui = open_lab(scenario)
    ui.keys("shift+right")
    ui.click("Working")
    after = ui.playback.selected.after[0]
    ui.click("Open in solver")
    found = ui.session.worksheet.found
    assert (found["v1_prime.x"], found["v1_prime.y"]) == pytest.approx(after, abs=1e-9)
    assert ui.value(choice, "option")
    ui.keys("ctrl+z")
    assert shown(ui, "m1", "e") == "2 0.8"


def test_a_wall_that_moves_in_the_chosen_frame_does_not(open_lab):
    ui = open_lab(track(1, (2, 3, 4)))
    ui.keys("c shift+right t")
    assert (ui.session.player.frame.is_lab, ui.is_enabled("Open in solver")) == (False, False)
