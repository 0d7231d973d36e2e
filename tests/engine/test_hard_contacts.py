import numpy as np
import pytest

from collision_lab.engine import EventLimitError, Simulation
from collision_lab.game.files.document import preset
from support.invariants import assert_books_balance, assert_nothing_overlaps
from support.reference import plain_run
from support.scenes import plane, track

MONTH = 30 * 86400


def run(scenario, until):
    simulation = Simulation(scenario)
    kinds = [event.kind for event in simulation.advance_to(until)]
    assert_books_balance(simulation)
    return simulation, kinds


def pressing(e, heavy, light=1):
    return track(e, (light, -4.5, 0, 0.2), (heavy, -3, -2, 0.2))


@pytest.mark.parametrize(
    ("e", "heavy", "light"),
    [(0, 1.5, 1), (0.5, 40, 1), (0.9, 1000, 0.1), (0, 1000, 1e-9), (0.3, 1000, 1e-320)],
)
def test_a_collapse_ends_at_rest_against_the_wall_and_stays_there(e, heavy, light):
    simulation, kinds = run(pressing(e, heavy, light), MONTH)
    assert kinds[-1] == "settle"
    assert simulation.velocities.tolist() == [[0, 0], [0, 0]]
    np.testing.assert_allclose(simulation.positions[:, 0], [-4.8, -4.4], atol=1e-8)


@pytest.mark.parametrize(("e", "heavy"), [(0.5, 25), (0.5, 31), (0.9, 900), (0, 0.8)])
def test_below_the_critical_mass_ratio_the_heavy_ball_comes_back(e, heavy):
    scenario = pressing(e, heavy)
    simulation, kinds = run(scenario, 3)
    assert "settle" not in kinds
    assert simulation.velocities[1, 0] > 0
    np.testing.assert_allclose(simulation.velocities, plain_run(scenario, 3), atol=1e-10)


@pytest.mark.parametrize(("ratio", "digits"), [(1, 3), (100, 31), (1e4, 314), (1e8, 31415)])
def test_elastic_impacts_count_the_digits_of_pi(ratio, digits):
    scenario = track(1, (1000 / ratio, -4, 0, 0.2), (1000, -3, -1, 0.2), walls=["left"])
    assert len(run(scenario, 100)[1]) == digits


def test_thousands_of_impacts_at_one_instant_end_in_a_real_rebound():
    scenario = track(0.9995, (0.002, -4.8, 0, 0.2), (1000, -4.4, -3, 0.2))
    simulation, kinds = run(scenario, 0.1)
    assert len(kinds) > 2000
    np.testing.assert_allclose(simulation.velocities, plain_run(scenario, 0.1), atol=1e-7)


def test_in_2d_the_pressed_ball_squirts_out_sideways():
    scenario = plane(0, (1, (-4.8, 0.004), (0, 0), 0.2), (500, (-3, 0), (-1, 0), 0.2))
    simulation, _ = run(scenario, 1.6)
    assert simulation.velocities[0, 1] > 1
    np.testing.assert_allclose(simulation.velocities, plain_run(scenario, 1.6), atol=1e-6)


def test_the_inelastic_preset_has_not_crept_after_a_month():
    simulation, _ = run(preset("perfectly-inelastic"), MONTH)
    np.testing.assert_allclose(simulation.positions[:, 0], [-4.7, -4.06], atol=1e-9)


def test_an_approach_too_slow_to_be_an_impact_does_not_sink_in():
    simulation, _ = run(track(0.5, (1, -4.8, 0, 0.2), (2, -4.4, -5e-13, 0.2)), 100 * MONTH)
    assert_nothing_overlaps(simulation)


@pytest.mark.parametrize(("speed", "kinds"), [(1, ["collision"]), (-1, []), (0, [])])
@pytest.mark.parametrize("gap", [0, -9e-10])
def test_a_touching_start_is_a_hit_at_t_0_only_if_it_approaches(gap, speed, kinds):
    assert run(track(1, (1, 0.7, speed, 0.1), (1, 0.9 + gap, 0, 0.1)), 1e-12)[1] == kinds


def test_a_corner_is_two_bounces():
    simulation, kinds = run(plane(0, (1, (4, 1.5), (3, 3), 0.2)), 0.5)
    assert kinds == ["wall", "wall"]
    assert simulation.velocities.tolist() == [[-3, -3]]


@pytest.mark.parametrize(("depth", "kinds"), [(0, []), (1e-13, []), (1e-10, ["collision"])])
def test_a_graze_is_a_miss_until_it_cuts_in(depth, kinds):
    scenario = plane(1, (1, (-2, 0.7), (1, 0), 0.15), (1, (0, 1 - depth), (0, 0), 0.15))
    assert run(scenario, 4)[1] == kinds


def test_the_smallest_and_fastest_balls_do_not_tunnel():
    simulation, kinds = run(track(1, (1, -4, 50, 0.001), (1, 4, -50, 0.001)), 0.1)
    assert kinds == ["collision"]
    assert simulation.velocities[:, 0].tolist() == [-50, 50]


def test_the_smallest_mass_bounces_off_faster_than_the_input_limit():
    simulation, _ = run(track(1, (1000, -3, 50), (5e-324, 0, -50)), 0.03)
    assert simulation.velocities[:, 0].tolist() == [50, 150]


def test_an_event_at_exactly_the_end_time_has_happened():
    assert run(preset("glancing"), 1.26)[1] == ["collision"]
    assert run(preset("glancing"), 1.2599999)[1] == []


def test_a_run_goes_on_after_its_event_limit_as_if_it_had_none():
    scenario = pressing(1, 1000, 1e-3)
    straight, stopped = Simulation(scenario), Simulation(scenario)
    events = straight.advance_to(1)
    with pytest.raises(EventLimitError, match=r"1,000 events\. Ball 1 is so much lighter") as stop:
        stopped.advance_to(1, max_events=1000)
    assert stop.value.events + stopped.advance_to(1) == events
    assert stopped.positions.tolist() == straight.positions.tolist()


def test_a_row_jammed_from_wall_to_wall_says_so():
    scenario = track(1, (1, -0.25, 1, 0.25), (1, 0.25, 0, 0.25), width=1)
    with pytest.raises(EventLimitError, match="jammed from wall to wall"):
        Simulation(scenario).advance_to(1, max_events=100)
