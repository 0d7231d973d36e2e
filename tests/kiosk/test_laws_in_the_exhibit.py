import pytest

from support.look import faults


def showing(open_exhibit, name):
    return open_exhibit(f'scenarios = ["{name}"]')


@pytest.mark.parametrize(
    ("name", "seconds", "said"),
    [
        ("catch", 2, "kept all their momentum, but 38%"),
        ("crossing", 2, "kept all their momentum, but 55%"),
        ("truck-and-car", 4, "kept all their momentum, but 32%"),
        ("soft-bumper", 5, "0.314 s, with a force of up to 40 N"),
        ("clay", 3, "walls changed the momentum, and 100%"),
    ],
)
def test_the_sentence_is_true_under_each_law(open_exhibit, name, seconds, said):
    visitor = showing(open_exhibit, name)
    visitor.tap("Go")
    visitor.wait(seconds, rate=20)
    assert said in visitor.sentence
    assert visitor.visit.session.playback.running == (name != "clay")
    assert faults(visitor) == []


def test_a_pressed_bumper_is_not_the_end_of_the_run(open_exhibit):
    visit = showing(open_exhibit, "soft-bumper").visit
    visit.session.playback.simulation.advance_to(1.8 + 0.15707963267949)
    assert abs(visit.session.playback.simulation.velocities).max() < 1e-9
    assert not visit.is_at_rest


def test_the_bounciness_keeps_to_the_law(open_exhibit):
    assert not showing(open_exhibit, "catch").slider(0).node.enabled
    visitor = showing(open_exhibit, "truck-and-car")
    visitor.set_slider(0, 0)
    assert visitor.visit.session.scenario.restitution == 0.1
    visitor = showing(open_exhibit, "clay")
    visitor.set_slider(0, 80)
    assert visitor.visit.session.scenario.arena.restitution == 0.8


def test_a_dial_or_a_flick_stiffens_the_bumper_as_it_must(open_exhibit):
    visitor = showing(open_exhibit, "soft-bumper")
    visitor.set_slider(2, 10)
    assert "now 50 N/m" in visitor.text_of("caption")
    visitor.visit.throw(0, (100, 0))
    visitor.frame()
    assert visitor.visit.session.scenario.balls[0].velocity == (10, 0)
    assert visitor.slider(2).node.value == 1250


def test_a_locked_stiffness_limits_a_flick(open_exhibit):
    visit = showing(open_exhibit, "soft-bumper").visit
    visit.session.setup.enter_step(visit.session.scenario, ["stiffness"])
    visit.throw(0, (100, 0))
    assert visit.session.scenario.balls[0].velocity == (4, 0)  # 0.4 m · √(200 N/m ÷ 2 kg)
