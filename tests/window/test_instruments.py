"""The working, the momenta, the graphs, the frames of reference and the books."""

import math

import numpy as np
import pytest

from collision_lab.engine import Simulation
from collision_lab.game.readings.frames import CENTER_OF_MASS
from collision_lab.game.scene.panels.working import Formula
from collision_lab.game.session.actions import running
from collision_lab.game.session.status import message_of
from support.scenes import ideal_gas, plane, track

TEXTBOOK = track(0.5, (3, -2, 1), (1, 2, -1))


def cells(ui):
    """By ball, or None for a total, and by quantity."""
    found, ball = {}, None
    for owner, label, *values in ui.table("Before and after the collision")[1:]:
        if owner:
            ball = int(owner.split()[1]) - 1 if owner.startswith("Ball") else None
        found[ball, label.split(" (")[0]] = tuple(values)
    return found


def total(ui, label):
    """What stands after a label in “Right now”."""
    texts = ui.names("text")
    return texts[texts.index(label) + 1]


def working(ui):
    """Its lines, of which the formulas are indented."""
    card, top = ui.scene.layout().find("card").box, ui.find("Open in solver").box.bottom
    return [
        f"  {node.text}" if isinstance(node, Formula) else node.text
        for node, box, _, within in ui.items("text")
        if "working" in within.scrolls or (card.holds(box) and box.top >= top)
    ]


def stages(ui):
    return ui.value("Momenta, tip to tail", "picture")


def drawn(ui):
    """The first graph's axes and curves."""
    item = ui.find("Graphs", "graph")
    return item.node.axes_in(item.box)[0], item.node.curves[0]


def graph(ui, quantity):
    ui.click("Graphs", "option")
    ui.click(quantity, "option")
    return drawn(ui)[1]


def test_the_textbook_impact_in_the_lab_frame(open_lab):
    ui = open_lab(TEXTBOOK)
    ui.keys("shift+right")
    assert (cells(ui)[0, "Velocity"][1], cells(ui)[1, "Velocity"][1]) == ("+0.25", "+1.25")
    ui.click("View")
    ui.click("3", "option")
    ui.click("Close")
    assert "lost in the impact: 1.125 J (56.250% of the total before it)" in ui.screen_text()
    assert "Lab frame" in ui.screen_text()


def test_in_the_center_of_mass_frame_the_momentum_is_zero_and_the_loss_is_the_same(open_lab):
    ui = open_lab(TEXTBOOK)
    ui.set_view(digits=3)
    ui.keys("c shift+right")
    assert cells(ui)[None, "Momentum"] == ("0.000", "0.000", "0.000")
    assert cells(ui)[None, "Kinetic energy"] == ("1.500", "0.375", "−1.125")
    assert cells(ui)[1, "Velocity"] == ("−1.500", "+0.750", "+2.250")
    text = ui.screen_text()
    assert "lost in the impact: 1.125 J (75.000%" in text
    assert "Center-of-mass frame, moving at +0.500 m/s" in text
    assert "Center of mass at 0.000 m, velocity 0.000 m/s" in text
    ui.click("Working")
    assert "  v₁ = 0.5 m/s, v₂ = −1.5 m/s" in working(ui)
    ui.click("Momenta")
    assert [stage.total for stage in stages(ui)] == [(0, 0), (0, 0)]
    assert not graph(ui, "Momentum")[CENTER_OF_MASS].points[:, 1].any()
    assert "Where the energy is: 1.500 J at the start" in ui.screen_text()


def test_the_picture_moves_with_the_frame(open_lab):
    ui = open_lab(TEXTBOOK)
    ui.keys("c")
    marker, wall = ui.arena.center_of_mass, ui.arena.walled.right
    ui.go_to(2)
    view = ui.arena
    assert view.center_of_mass == pytest.approx(marker)
    assert (wall - view.walled.right) / view.units_per_meter == pytest.approx(1)
    assert view.balls[0].velocity == (-0.25, 0)


@pytest.mark.parametrize(
    ("keys", "t", "change"),
    [
        ("c", 9, "A wall has changed the velocity of the center of mass"),
        ("c c", 2, "A hit has changed the velocity of ball 1"),
    ],
)
def test_a_frame_stays_inertial_says_so_and_can_catch_up(open_lab, keys, t, change):
    ui = open_lab(TEXTBOOK)
    ui.keys(keys)
    frame = ui.session.player.frame
    ui.go_to(1)
    assert message_of(ui.session).kind == "hint"
    ui.go_to(t)
    assert ui.session.player.frame == frame
    assert ui.message.startswith(change)
    assert "inertial" in ui.message
    assert f"in the {frame.name} as of t = 0.00 s" in ui.screen_text()
    ui.keys("shift+c")
    assert ui.session.player.frame.velocity != frame.velocity
    assert "inertial" not in ui.message
    ui.keys("r")
    assert ui.session.player.frame == frame


def test_no_ball_goes_out_of_sight_however_far_the_frame_has_gone(open_lab):
    ui = open_lab(plane(1, (2, (-3, 1), (3, -2)), (1, (2, 0), (-1, 1))), (800, 450))
    ui.keys("c c")
    for t in (*np.arange(0.3, 9, 0.3), 1000):
        running.go_to(ui.session, t)
        ui.frame()
        assert all(ui.arena.floor.contains(ball.center) for ball in ui.arena.balls.values())


@pytest.mark.parametrize(("keys", "momentum"), [("", "(5.00, −3.00)"), ("c", "(0.00, 0.00)")])
def test_the_books_balance_whatever_the_walls_do(open_lab, keys, momentum):
    ui = open_lab(plane(0.9, (2, (-3, 1), (3, -2)), (1, (2, 0), (-1, 1))), (800, 450))
    ui.keys(keys)
    assert total(ui, "Total momentum") == f"{momentum} kg·m/s"
    assert not ui.has("+ Impulse on the walls")
    seen = {"(0.00, 0.00) kg·m/s"}
    for t in (3, 7, 30, 3000):
        ui.go_to(t)
        assert total(ui, "= Starting momentum") == f"{momentum} kg·m/s"
        seen.add(total(ui, "+ Impulse on the walls"))
    assert len(seen) == 5


def test_a_tiny_momentum_beside_a_huge_one_is_in_the_books_and_residue_is_not(open_lab):
    ui = open_lab(plane(1, (1000, (-3, 0), (50, 0)), (1e-6, (3, 0), (0, 1))))
    assert total(ui, "Total momentum") == "(50000, 1.0e−6) kg·m/s"
    starting = ui.session.right_now(ui.session.notation).rows[-2]  # not shown before a wall is met
    assert (starting.label, starting.cells[2:4]) == ("= Starting momentum", ("50000", "1.0e−6"))
    ui.keys("c shift+right")
    assert "Center of mass at (0.00, 0.00) m" in ui.screen_text()


def test_a_crowds_totals_and_speeds_follow_the_frame(open_lab):
    ui = open_lab(ideal_gas(50), (800, 450))
    in_lab = ui.value("50 balls of 1 kg", "histogram")
    ui.keys("c")
    assert total(ui, "Total momentum") == "(0.00, 0.00) kg·m/s"
    assert ui.value("50 balls of 1 kg", "histogram") != in_lab
    ui.keys("c")
    assert ui.table("Right now")[1] == ("Ball 1", ("0.00", "0.00"), ("0.00", "0.00"), "0.00")


def test_in_preset_5_the_paths_part_at_a_right_angle(open_lab):
    ui = open_lab("glancing")
    ui.keys("shift+right t")
    assert "The paths part at 90°." in working(ui)
    ui.keys("t")
    before, after = stages(ui)
    (ax, ay), (bx, by) = after.of_ball
    assert math.degrees(math.atan2(ax * by - ay * bx, ax * bx + ay * by)) == pytest.approx(90)
    assert after.total == pytest.approx(before.total) == (2, 0)


def test_the_working_is_that_of_solve(open_lab, command):
    ui = open_lab("glancing")
    ui.keys("shift+right t")
    line = "solve --m1 1 --m2 1 --v1 2 0 --v2 0 0 --normal 0.8 0.6 --e 1 --format json"
    solved = [line.removesuffix(" (with masses in kg)") for line in command(line).json["working"]]
    assert [*map(str.strip, working(ui)[3:])] == [*map(str.strip, solved)]
    assert "lost = " not in ui.screen_text()
    ui.keys("down " * 40)
    assert "lost = ½(1 − e)(v₁ₙ − v₂ₙ)j" in ui.screen_text()


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ("cradle", "This is a burst: 4 impacts among balls 1 to 5"),
        (track(0, (1, -2, 2), (1, 0), (2, 0.64)), "v′ = Σmv ÷ Σm = 0.5 m/s"),
        (track(0, (1, -4.7), (9, -3.4, -1)), "A wall took part"),
        (track(0, (1, -2, 1), (1, 0), (1, 2, -1)), "simultaneous impact: balls 1, 2 and 3"),
        (track(0, (1, -4.7), (1000, -3.4, -1)), "straight to their limit"),
    ],
)
def test_where_the_two_ball_formula_does_not_apply_the_working_says_why(open_lab, scenario, words):
    ui = open_lab(scenario)
    ui.keys("shift+right t")
    assert words in " ".join(working(ui))
    assert "v₁ − v₂" not in " ".join(working(ui))
    assert not ui.is_enabled("Open in solver")


def test_the_working_names_the_balls_among_several(open_lab):
    ui = open_lab(track(0.5, (1, -4), (2, 3, -1), (3, 0)))
    ui.keys("shift+right t")
    assert working(ui)[2:6] == [
        "Here 1 stands for ball 2, and 2 for ball 3.",
        "  m₁ = 2 kg, m₂ = 3 kg, e = 0.5",
        "Velocities to the right are positive:",
        "  v₁ = −1 m/s, v₂ = 0 m/s",
    ]


def test_graphs_jump_vertically_at_every_event_and_show_the_moment_chosen(open_lab):
    scenario = track(0.8, (2, -3, 9), (1, 3, -4))
    ui = open_lab(scenario)
    ui.play(1.9)  # before the tab is opened, so its past comes from a replay
    events = Simulation(scenario).advance_to(1.9)
    ui.go_to(1)
    ui.keys("t t t")
    ui.go_to(1.9)
    ui.go_to(1)
    for ball in (0, 1):
        points = graph(ui, "Velocity")[ball].points.tolist()
        own = [(e, e.balls.index(ball)) for e in events if ball in e.balls]
        jumps = [[e.t, stage[row][0]] for e, row in own for stage in (e.before, e.after)]
        assert points[1:-2] == jumps != []
    now = ui.playback.simulation
    expected = {
        "Position": (now.positions[0, 0], now.center_of_mass[0]),
        "Momentum": (2 * now.velocities[0, 0], now.momentum[0]),
        "Kinetic energy": (now.velocities[0, 0] ** 2, now.kinetic_energy),
    }
    for quantity, values in expected.items():
        curves = graph(ui, quantity)
        assert (curves[0].at(1), curves[CENTER_OF_MASS].at(1)) == pytest.approx(values)


def test_a_graph_keeps_the_peak_of_a_burst_too_dense_to_store(open_lab):
    scenario = track(1, (1e-5, -4.9), (1000, -3.84, -1))
    ui = open_lab(scenario)
    ui.keys("t t t right")
    ui.wait(0.1)
    events = Simulation(scenario).advance_to(0.02)
    points = graph(ui, "Velocity")[0].points
    assert len(points) < len(events) / 5
    assert points[:, 1].max() == max(event.after[0][0] for event in events)


def test_dragging_on_a_graph_moves_the_clock_and_the_page_follows_the_moment(open_lab):
    ui = open_lab("equal-masses")
    ui.keys("shift+t")
    ui.go_to(123)
    axes, curves = drawn(ui)
    assert axes.times == (115, 125)
    assert curves[0].points[[0, -1], 0].tolist() == [115, 123]
    ui.click(ui.pixel((axes.x_of(118), axes.box.center[1])))
    assert ui.time == pytest.approx(118, abs=0.15)
    assert ui.value("Graphs", "graph") == (115, 125)
    assert "Velocity (m/s)" in ui.screen_text()
    assert "t (s) 116 118 120 122 124" in ui.screen_text()


def test_a_graph_of_tiny_values_has_their_power_of_ten_in_its_unit(open_lab):
    ui = open_lab(track(1, (1e-160, -3, 1.5), (1e-160, 3, -1)))
    ui.go_to(3)
    graph(ui, "Momentum")
    assert "Momentum (10⁻¹⁶⁰ kg·m/s) −1 −0.5 0 0.5 1 1.5" in ui.screen_text()


def test_the_graphs_zoom(open_lab):
    ui = open_lab("perfectly-inelastic")
    ui.go_to(15)
    ui.keys("shift+t z")
    axes, curves = drawn(ui)
    assert (axes.times, curves[0].points[:3, 1].tolist()) == ((0, 20), [3, 3, 1])
    ui.wheel("Graphs", -9, "graph")
    assert ui.value("Graphs", "graph") == (14, 15)
    assert not ui.is_enabled("Zoom in")


def test_the_energy_bar_accounts_for_all_of_it(open_lab):
    ui = open_lab(TEXTBOOK)
    ui.set_view(digits=4)
    ui.keys("shift+t shift+right")
    text = ui.screen_text()
    assert "Where the energy is: 2.0000 J at the start" in text
    assert "Ball 1 0.0938 J Ball 2 0.7813 J Lost 1.1250 J" in text
    ui.keys("r c")
    ui.go_to(6)  # in this frame the wall comes toward ball 2, and gives it energy
    assert "Where the energy is: 1.5000 J at the start + 1.2500 J from walls" in ui.screen_text()


def test_a_graph_shows_a_trip_ahead_and_back_that_fell_between_two_frames(ui):
    ui.keys("shift+t")
    running.go_to(ui.session, 5)
    running.go_to(ui.session, 0)
    ui.move((0, 0))
    piecemeal = ui.picture()
    ui.redraw()
    assert piecemeal == ui.picture()
