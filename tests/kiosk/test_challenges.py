"""The challenges, played by touch."""

import pytest

from collision_lab.game.session.kiosk.challenges import CHALLENGES
from support.visiting import run, type_in

SOLUTIONS = {
    "Stop dead": [(1, 1)],
    "Bounce back": [(2, 5)],
    "Stick together": [(0, 0)],
    "Speed it up": [(1, 10)],
    "Stop both": [(0, 0), (2, 2)],
    "Right angle": [(1, 1)],
}


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda challenge: str(challenge.name).lower())
def test_a_challenge_is_failed_as_it_starts_and_can_be_met(open_exhibit, challenge):
    ui = open_exhibit()
    ui.tap("Challenges", str(challenge.name))
    run(ui, 3)
    assert (ui.verdict.endswith(str(challenge.hint(challenge.start))), ui.visit.solved) == (
        True,
        set(),
    )
    assert not ui.playback.running
    for slider, value in SOLUTIONS[str(challenge.name)]:
        ui.set_slider(slider, value)
    assert ui.verdict is None
    run(ui, 2)
    assert (ui.visit.solved, "You did it!" in ui.screen_text()) == ({challenge}, True)
    assert ui.has(f"Solved: {challenge.name}")


def test_a_ball_that_never_moved_has_not_stopped_dead_and_a_miss_is_said(open_exhibit):
    ui = open_exhibit()
    ui.tap("Challenges")
    type_in(ui, "Blue ball, speed", "0")
    run(ui, 0.2)
    assert (ui.verdict[:23], ui.playback.running) == (
        "The balls did not meet.",
        False,
    )
    ui.set_slider(1, 100)
    ui.set_slider(2, 0.1)
    type_in(ui, "Orange ball, speed", "-3")
    run(ui, 1.5)
    assert ui.verdict.startswith("Not quite")


def test_after_a_challenge_a_touch_brings_the_balls_back_and_a_miss_times_out(open_exhibit):
    ui = open_exhibit()
    ui.tap("Challenges", "Right angle")
    run(ui, 3)
    # sin θ = 0.4 ÷ 0.68, and blue keeps 3/5 of its velocity along n: atan(tan θ ÷ 0.6).
    assert "They parted at 50°." in ui.verdict
    start, end = ui.pixel(ui.arena.balls[0].center), ui.at(-3, 2)
    ui.swipe(start, end)
    assert (ui.time, ui.session.setup.is_as_loaded) == (0, True)
    ui.swipe(ui.at(-3), end)
    run(ui, 10.2)
    assert ui.verdict.startswith("The balls did not meet.")


@pytest.mark.parametrize(
    ("name", "sliders", "hint"),
    [
        ("Bounce back", [(2, 100), (0, 0)], "Turn the bounciness all the way up."),
        ("Stop dead", [(1, 1), (0, 0)], "Turn the bounciness all the way up."),
        ("Stop both", [(0, 0)], "coming at each other just as fast."),
    ],
)
def test_a_hint_is_about_what_is_still_wrong(open_exhibit, name, sliders, hint):
    ui = open_exhibit()
    ui.tap("Challenges", name)
    for slider, value in sliders:
        ui.set_slider(slider, value)
    run(ui, 2)
    assert ui.verdict.endswith(hint)


def test_a_win_leads_to_the_next_challenge(open_exhibit):
    ui = open_exhibit()
    ui.tap("Challenges")
    ui.set_slider(1, 1)
    run(ui, 3)
    ui.tap("Next")
    assert (ui.value("Bounce back"), ui.text_of("caption")) == (
        True,
        "Make the blue ball bounce back.",
    )
