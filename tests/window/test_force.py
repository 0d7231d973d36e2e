"""The Force tab, and how the other contact laws look and play in the window."""

import math

import pytest

from collision_lab.game.scene.arena.bumpers import reaches
from support.look import faults
from support.scenes import plane, soft, sticky, track

PAIR = track(1, (2, -2, 2, 0.3), (2, 0, 0, 0.3))  # They touch at 0.7 s, with μ = 1 kg.
GRAPH = "Force against time"


def figures(ui):
    return {name: cells for name, *cells in ui.table("Force")}


def go_on_to_a_contact(ui):
    ui.keys("space")
    while not ui.playback.simulation.contacts:
        ui.frame(0.02)


def test_only_the_soft_law_has_the_tab(open_lab):
    assert not open_lab(PAIR).has("Force")
    assert open_lab(soft(PAIR)).has("Force")


def test_the_curve_grows_and_its_area_is_the_change_of_momentum(open_lab):
    ui = open_lab(soft(PAIR, 1e6))
    ui.click("Force")
    go_on_to_a_contact(ui)
    ages, velocities = [], set()
    for _ in range(40):
        ui.frame(0.02)
        ages.append(ui.find(GRAPH).node.pushes[0].forces[-1][0])
        velocities.add(ui.table("Right now")[1][1])
    assert ages == sorted(set(ages))
    assert len(velocities) >= 7
    assert ui.status == "Time is slowed 320 times for this contact."
    assert {"Slowed 320 times", "on ball 1", "on ball 2"} <= {p.text for p in ui.lettering()}
    ui.wait(0.6)
    assert ui.status == "Simulation running."
    assert figures(ui) == {
        "Area = impulse (N·s)": ["4.00"],
        "Δp of ball 2 (kg·m/s)": ["+4.00"],
        "Δp of ball 1 (kg·m/s)": ["−4.00"],
        "Peak force (N)": ["2000.0"],
        "Average force (N)": [f"{4000 / math.pi:.1f}"],
        "Duration (ms)": ["3.14"],
    }


def test_a_stiff_and_a_soft_bumper_show_equal_areas(open_lab):
    ui = open_lab(soft(PAIR, 1600))
    ui.keys("t shift+right")
    ui.click("Record to compare")
    ui.session.documents.load(soft(PAIR, 100))
    ui.keys("shift+right")
    assert figures(ui)["Area = impulse (N·s)"] == ["4.00", "4.00"]
    assert figures(ui)["Peak force (N)"] == ["20.00", "80.00"]
    assert "Trial 1: 4.00 N·s" in ui.screen_text()
    assert ui.has("Trial 1: k = 1600 N/m")
    ui.click("None")
    assert figures(ui)["Peak force (N)"] == ["20.00"]


def test_any_earlier_trial_can_be_reached(open_lab):
    ui = open_lab(soft(PAIR))
    ui.keys("t shift+right l l l l l")
    for number in "321":
        ui.click(number, "option")
    assert ui.find(GRAPH).node.overlay.name == "Trial 1"


def test_contacts_that_overlap_each_have_a_curve(open_lab):
    ui = open_lab(soft(track(1, (1, -2, 2, 0.3), (1, 0, 0, 0.3), (1, 0.6, 0, 0.3))))
    ui.keys("t shift+right")
    assert ui.value(GRAPH) == ("1 on 2", "2 on 3")
    ui.keys("left left")
    assert ui.value(GRAPH) == ("1 on 2", "2 on 3")
    assert figures(ui)["2 on 3"][0] == "…"


def test_a_contact_too_brief_for_the_clock_has_its_graph(open_lab):
    ui = open_lab(soft(track(1, (1e-200, -2, 2, 0.3), (1, 0, 0, 0.3)), 100))
    ui.keys("t shift+right")
    assert figures(ui)["Duration (10⁻¹⁰² s)"] == ["31.42"]
    assert faults(ui) == []


def test_bumpers_squash_and_never_cross_and_the_forces_are_equal(open_lab):
    ui = open_lab(soft(PAIR, 400))
    ui.go_to(0.7 + math.pi / 40)
    (_, right), (left, _) = reaches(ui.arena)
    assert right + left == pytest.approx(ui.arena.centers[1, 0] - ui.arena.centers[0, 0])
    assert right == pytest.approx(0.25 * ui.arena.units_per_meter)
    assert {"40.00 N on 1", "40.00 N on 2", "Springy bumpers"} <= {p.text for p in ui.lettering()}


def test_the_clock_gains_digits_in_a_short_contact(open_lab):
    ui = open_lab(soft(PAIR, 1e6))
    ui.go_to(0.69)
    ui.keys("esc right right")
    assert (ui.status, ui.value("Time", "field")) == ("Paused at t = 0.7002 s.", "0.7002")


def test_a_dull_wall_shows_its_e_and_its_impulse(open_lab):
    ui = open_lab(track(1, (2, 0, 3), restitution=0.5))
    ui.keys("shift+right")
    assert {"e = 0.5", "impulse j = 9.00 kg·m/s"} <= {piece.text for piece in ui.lettering()}


def test_a_turning_pair_shows_its_spin_and_its_numbers_follow_it(open_lab):
    ui = open_lab(sticky(plane(1, (1, (-3, 0), (2, 0)), (2, (0, 0.45), (0, 0)))))
    ui.go_to(2)
    ui.keys("esc space")
    before = ui.table("Right now")
    ui.wait(0.5)
    assert ui.table("Right now") != before
    assert "ω = 1.38 rad/s" in ui.screen_text()
    assert "Balls 1 and 2 are joined" in ui.find("Arena").node.spoken()
