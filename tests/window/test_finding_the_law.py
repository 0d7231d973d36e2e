import csv
import random
from pathlib import Path

import numpy as np
import pygame
import pytest

from collision_lab.game.files.document import built_in, document_from_text
from collision_lab.game.files.trial_file import trials_from_text
from collision_lab.game.readings.trial_plot import best_line
from collision_lab.game.readings.trial_table import figures_of
from collision_lab.game.session.saving import trial_log
from collision_lab.game.text.numbers import read_number
from collision_lab.game.text.region import Region
from support.look import faults
from support.scenes import ideal_gas, plane, track

ONE_AT_REST = track(0.5, (2, -3, 2), (1, 0, 0))


def pick(ui, opener, choice):
    (button,) = (name for name in ui.names("button") if name.startswith(opener))
    ui.click(button)
    ui.click(choice)


def sweep(ui, value=None, *texts):
    ui.keys("" if ui.session.ui.page else "shift+l")
    ui.click("Sweep", "option")
    if value:
        pick(ui, "Value to change", value)
    for name, text in zip(("From", "To", "How many"), texts, strict=False):
        ui.fill(name, text)
    ui.click("Run the sweep")
    ui.finish_work()


def points(ui):
    return ui.scene.layout().find("trial plot").node.describe()[1]


def pasted(ui):
    ui.keys("ctrl+c")
    return [line.split("\t") for line in pygame.scrap.get_text().splitlines()]


def test_a_sweep_finds_that_the_loss_goes_with_the_square_of_e(open_lab):
    ui = open_lab("rear-end", (1024, 600))
    before = ui.scenario
    sweep(ui)
    assert [trial.e for trial in ui.session.trials.trials] == [n / 10 for n in range(11)]
    assert (ui.has("y = x + 1.5"), ui.has("Slope: 1 m/s"), ui.scenario) == (True, True, before)
    pick(ui, "y axis", "Energy lost")
    assert ui.has("y ≈ −0.75 x + 0.8625") and "R² = 0.9276" in ui.screen_text()
    ui.click("x²")
    # Half the reduced mass times the square of the speed of approach is 0.75 J.
    assert ui.has("y = −0.75 x² + 0.75") and ui.has("All 11 points lie on this line: R² = 1.")
    assert ui.has("Energy lost (J) against (Restitution e)²", "picture")
    assert pasted(ui)[:3:2] == [
        ["Trial", "Restitution e", "Energy lost (J)"],
        ["2", "0.1", "0.7425"],
    ]
    ui.click("1/x")
    assert ui.has("1 trial is left out, since it has no 1/x or no y.")


def test_one_undo_takes_a_sweep_back_and_leaves_the_rest(open_lab, tmp_path):
    ui = open_lab(ONE_AT_REST, (800, 600), data=tmp_path)
    ui.keys("shift+right l")
    sweep(ui, "Ball 1, velocity x", "100 cm/s", "4", "4")
    assert points(ui) == ((1, 1), (2, 2), (3, 3), (4, 4))
    saved = trials_from_text((tmp_path / "trials.json").read_text())
    assert saved == [*ui.session.trials.trials] and saved[-1].swept == ("velocity x", 0, 4)
    pick(ui, "y axis", "Speed of parting")
    pick(ui, "x axis", "Speed of approach")
    assert ui.has("y = 0.5 x")
    ui.click("All trials")
    assert len(points(ui)) == 5
    ui.click("Undo the sweep")
    assert len(trials_from_text((tmp_path / "trials.json").read_text())) == 1
    assert "A line needs at least two points." in ui.screen_text()


def test_a_sweep_says_which_values_gave_no_trial(open_lab):
    ui = open_lab(ONE_AT_REST, (800, 600))
    sweep(ui, "Ball 1, velocity x", "-40", "60", "6")
    assert ui.message.startswith(
        "The sweep added 2 trials. No collision at 0 m/s. No direct collision at −40, −20 m/s: a "
        "ball bounces off something first. No set-up at 60 m/s. Ball 1: keep each"
    )
    assert "Any two points lie on a line." in ui.screen_text()
    sweep(ui, None, "45", "54", "10")
    assert "No set-up at 51 … 54 m/s." in ui.message
    ui.fill("First trial", "99")
    ui.click("Copy")
    assert (ui.has("No trial has such a number."), ui.message) == (True, "The table is empty.")


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (("0", "1", "101"), "How many: give a whole number from 2 to 100."),
        (("1", "1"), "From and To are the same."),
        (("2 kg",), "From: “2 kg” is in kg"),
        (("2", "1e308", "2"), "The sweep added no trials. No set-up at 2, 1e308."),
    ],
)
def test_a_bad_sweep_is_refused(open_lab, texts, said):
    ui = open_lab(size=(640, 480))
    sweep(ui, None, *texts)
    assert (ui.message[: len(said)], ui.session.trials.trials) == (said, ())


def test_a_sweep_reads_numbers_as_the_region_writes_them(open_lab):
    ui = open_lab(size=(640, 480), region=Region("de", "DE"))
    sweep(ui, "Ball 1, mass", "1,125", "2,125", "2")
    assert [x for x, _ in points(ui)] == [1.125, 2.125]


def test_a_sweep_that_is_stopped_or_does_not_fit_adds_nothing(open_lab, monkeypatch):
    ui = open_lab(size=(640, 480))
    ui.keys("shift+l")
    ui.click("Sweep")
    ui.clock.cost = 5e-3
    ui.click("Run the sweep")
    assert ui.message == "Sweep… Esc stops it."
    ui.keys("esc")
    assert (ui.session.jobs.doing, ui.session.trials.trials) == ("", ())
    ui.clock.cost = 0
    monkeypatch.setattr(trial_log, "MAX_TRIALS", 10)
    sweep(ui)
    assert (ui.message[:22], ui.session.trials.trials) == ("The trial log is full.", ())


def test_only_the_swept_value_changes(open_lab):
    ui = open_lab(plane(1, (1, (-3, 0), (2, 0)), (1, (0, 0.2))), (800, 600))
    sweep(ui, "Ball 2, mass", "1", "900", "3")
    pick(ui, "y axis", "Ball 2, direction after")
    assert ui.has("y is the same at all 3 points.")
    sweep(ui, "Ball 2, position y", "-0.2", "0.2", "5")
    assert [x for x, _ in points(ui)] == [-0.2, -0.1, 0, 0.1, 0.2]
    assert ui.has("Ball 2, direction after (°) against Ball 2, position y (m)")


def test_soft_bumpers_keep_one_stiffness_and_last_the_same_time_at_any_speed(open_lab):
    text = 'mode = "1d"\ncontact = "soft"\nball = [{mass = 1, position = 0, velocity = 1}]'
    ui = open_lab(document_from_text(f"format = 1\n{text}").scenario, (800, 600))
    sweep(ui, "Ball 1, velocity x", "1", "3", "3")
    pick(ui, "y axis", "Duration")
    assert ui.has("y is the same at all 3 points.")
    pick(ui, "x axis", "Stiffness")
    assert ui.has("Every point has the same x, so no line can be fitted.")
    assert not any(name.startswith("y ") and "=" in name for name in ui.names("text"))


def test_a_lesson_keeps_its_locks_and_its_answers(open_lab):
    ui = open_lab(ideal_gas(50), (800, 600))
    ui.keys("shift+l")
    ui.click("Sweep")
    assert ui.has("This set-up has too many balls for a sweep.")
    lesson = built_in("lesson-momentum")
    first = lesson.lesson.steps[0]
    steps = first._replace(locked=("restitution", "mass 1")), first
    ui.session.lessons.take_up(lesson.lesson._replace(steps=steps), 0)
    ui.keys("shift+l")
    assert "Make your prediction first." in ui.screen_text() and not ui.has("Run the sweep")
    ui.session.lessons.predict(2.0)
    ui.frame()
    ui.click("Value to change: Ball 1, radius")
    assert (ui.has("Ball 1, mass"), ui.has("Coefficient of restitution e")) == (False, False)
    ui.keys("esc")
    sweep(ui, "Ball 2, mass", "1", "3", "3")

    ui.session.setup.edit_to(track(1, (1, -3, 2), (2, 0, 0)))
    ui.frame()
    assert "hidden until you have made your prediction" in ui.screen_text()
    assert not ui.items("picture")
    ui.click("Table")
    ui.keys("ctrl+c")
    assert (ui.items("table"), ui.message[:27]) == ([], "Some trials would give this")
    ui.session.lessons.go_to(1)
    ui.keys("shift+l")
    ui.click("Sweep")
    assert "locks every value" in ui.screen_text()


def test_the_table_has_chosen_columns_in_the_students_language(open_lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ui = open_lab(track(0.6, (2, -3, 2), (1, 0, 0.5)), region=Region("de", "DE"))
    ui.keys("shift+right l shift+l")
    ui.fill("Note on trial 1", "=1+1")
    ui.click("Table")
    ui.click("Choose columns")
    for name in ("Note", "Ball 1, velocity before", "Ball 2, velocity before", "Ball 2, mass"):
        ui.click(name)
    ui.click("Done")
    assert ui.table("Table of trials")[1] == ("1", "0,6", "=1+1", "2", "1,2", "2,1")
    ui.prefer(language="de")
    ui.click(ui.session.notation.say("Export CSV…"))
    ui.name_file("out")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        head, cells = rows = [*csv.reader(file, delimiter=";")]
    assert head[3:5] == ["Kugel 1, Masse (kg)", "Kugel 1, Geschwindigkeit nachher (m/s)"]
    assert (cells, pasted(ui)) == (["1", "0,6", "'=1+1", "2", "1,2", "2,1"], rows)


@pytest.mark.parametrize(("size", "code"), [((1024, 600), "de"), ((400, 800), "fr")])
def test_no_tab_has_faults_with_extreme_values(open_lab, size, code):
    ui = open_lab(plane(1 / 3, (1e-90, (-2, 0.1), (50, 0)), (999.999, (1, 0), (-50, 1e-5))), size)
    sweep(ui, "Ball 1, velocity x", "49.99999", "50", "3")
    pick(ui, "y axis", "Ball 1, momentum x after")
    ui.click("y²")
    ui.click("1/x")
    ui.prefer(language=code)
    for tab, choosing in ("plot", ""), ("plot", "x"), ("table", ""), ("sweep", ""):
        vars(ui.session.trials.study).update(tab=tab, choosing=choosing)
        ui.frame()
        assert faults(ui) == []


def test_the_line_is_that_of_least_squares_at_any_scale():
    chance = random.Random(1)
    for _ in range(100):
        xs, ys = ([chance.uniform(-5, 5) for _ in range(6)] for _ in "xy")
        wide, tall = (10.0 ** chance.randint(-140, 140) for _ in "xy")
        line = best_line([(x * wide, y * tall) for x, y in zip(xs, ys, strict=True)])
        found = line.slope * wide / tall, line.intercept / tall, line.r_squared
        assert found == pytest.approx((*np.polyfit(xs, ys, 1), np.corrcoef(xs, ys)[0, 1] ** 2))


def test_every_figure_is_within_half_a_percent_of_its_value():
    chance = random.Random(2)
    for _ in range(300):
        numbers = [chance.uniform(-1, 1) * 10.0 ** chance.randint(-6, 9) for _ in range(4)]
        shown = [read_number(str(figure), "") for figure in figures_of(numbers, 4)]
        assert shown == pytest.approx(numbers, rel=0.005, abs=0)
