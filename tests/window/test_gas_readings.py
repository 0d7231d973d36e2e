"""A gas's pressure on the screen and from `run`, and a lesson's questions about a gas."""

import re
from dataclasses import replace

import pytest

from collision_lab.engine import Arena, Gas, InputError, Simulation
from collision_lab.game.files.document import document_from_text, preview
from collision_lab.game.files.document_text import document_text
from collision_lab.game.files.gases import scattered
from collision_lab.game.files.trial_file import trials_from_text, trials_text

GAS = scattered([], [Gas(100, 1, 0.02, speed=10)])  # 5,000 J in 50 m²


def lesson(question, setup="", count=100):
    return document_from_text(
        f"[[lesson.step]]\nquestion = {{ {question} }}\n[lesson.step.setup]\n{setup}\n"
        f"gas = [{{ count = {count}, mass = 1, radius = 0.02, speed = 10 }}]"
    )


def pressure_until(time):
    events = Simulation(GAS).advance_to(time)
    return sum(event.impulse for event in events if event.kind == "wall") / time / 30


def shown(ui):
    return re.search(r"Mean pressure on the walls (\S+)", ui.screen_text())[1]


def test_the_pressure_waits_for_enough_bounces_and_is_the_same_after_a_rewind(open_lab):
    ui = open_lab(GAS)
    assert shown(ui) == "…"
    assert "Ideal gas law, N·kT/A 100.00 N/m" in ui.screen_text()
    ui.play(1)
    time, expected = ui.time, f"{pressure_until(ui.time):.2f}"
    assert shown(ui) == expected
    ui.play(0.5)
    assert shown(ui) != expected
    ui.fill("Time", str(time))
    assert (ui.time, shown(ui)) == (time, expected)


@pytest.mark.parametrize(
    "scenario",
    [
        replace(GAS, restitution=0.9),
        replace(GAS, arena=Arena(restitution=0.9)),
        replace(GAS, arena=Arena(walls=["left", "right", "bottom"])),
        scattered([], [Gas(40, 1, 0.02)], mode="1d"),
        scattered([], [Gas(40, 1, 0.02, speed=0)]),
    ],
)
def test_no_pressure_is_shown_where_there_is_no_one_pressure(open_lab, scenario):
    text = open_lab(scenario).screen_text()
    assert "mean kinetic energy" in text
    assert "pressure" not in text


def test_run_gives_the_pressure_of_a_gas_and_none_for_two_balls(command, tmp_path):
    (tmp_path / "gas.toml").write_text(lesson('ask = "pressure"').text)
    gas = command(f"run {tmp_path / 'gas.toml'} --until 1 --format json").json
    assert (gas["pressure"], gas["ideal_pressure"]) == pytest.approx((pressure_until(1), 100))
    text = command(f"run {tmp_path / 'gas.toml'} --until 1").out
    assert f"Mean pressure on the walls: {pressure_until(1):.2f} N/m" in text
    assert command("run glancing --until 1 --format json").json["pressure"] is None


@pytest.mark.parametrize(("rate", "off", "verdict"), [(20, 1.09, "right"), (47, 1.11, "wrong")])
def test_a_gas_is_read_at_the_time_asked_about_at_any_frame_rate(ui, rate, off, verdict):
    ui.session.documents.show(lesson('ask = "pressure", at = 0.333'))
    ui.frame()
    ui.fill("Your prediction", f"{off * pressure_until(0.333):.2f}")
    assert "Play on to t = 0.333 s." in ui.screen_text()
    ui.wait(0.6, rate=rate)
    (trial,) = trials_from_text(trials_text(ui.session.trials.trials))
    assert (ui.time, trial.t, trial.verdict) == (0.333, 0.333, verdict)
    assert (trial.outcome, *trial.energies) == pytest.approx((pressure_until(0.333), 5000, 5000))


def test_a_question_about_a_gas_keeps_its_time_when_saved():
    document = lesson('ask = "mean kinetic energy", ball = 2, at = "1500 ms"')
    assert document_from_text(document_text(document)).lesson.steps[0].questions[0].at == 1.5


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (('ask = "pressure"', "", 99), "at least 100 balls"),
        (('ask = "pressure"', "restitution = 0.9"), "four walls, e = 1"),
        (('ask = "pressure", at = 0',), "from 0.1 to 600 s"),
        (('ask = "energy lost", at = 2',), "takes no “at”"),
    ],
)
def test_a_question_that_has_no_answer_is_refused(values, reason):
    with pytest.raises(InputError, match=reason):
        lesson(*values)


def test_a_cards_picture_scatters_few_balls_of_each_gas():
    assert preview("diffusion").masses.tolist() == [1] * 200 + [2.25] * 200
