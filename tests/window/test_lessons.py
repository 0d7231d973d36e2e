import csv
from dataclasses import replace

import pygame
import pytest

from collision_lab.game.files.document import LESSONS, Document, built_in, open_document, preset
from collision_lab.game.files.lesson import LOCKS, Lesson, Step
from collision_lab.game.files.question import Question
from collision_lab.game.readings.questions import with_values
from collision_lab.game.ui.widget import Widget
from support.look import SIZES, faults
from support.scenes import plane, track

# Worked out on paper, from each step's set-up. None is a step with no question.
ANSWERS = {
    "lesson-momentum": ["2", "1", "0.5", "The same", None],
    "lesson-elastic": ["The same", "50", "1.5", "The same", None],
    "lesson-components": ["0", "90", "2", "1", "3"],
    "lesson-recoil": ["0", "-0.4", "8", "The same", None],
    "lesson-center-of-mass": ["The same", "0", "1.6", "100", "180"],
    "lesson-bounce": ["4", "8", "6", "3", None],
    "lesson-bumper": ["8", "8", "25.5", "80", None],
    "lesson-equal-forces": ["120", "7.2", "2.6", None],
    "lesson-crossing": ["3", "1", "37", "3", None],
    "lesson-spin": ["1", "Counterclockwise", "1.33", "0.76", None],
    "lesson-gas": ["8", "32", "5", "1.125", None],
}


def take(ui, *steps):
    ui.session.documents.show(Document(steps[0].setup, None, Lesson("Test", steps), 0))
    ui.frame()


def predict(ui, answer):
    if answer[-1].isdigit():
        ui.fill("Your prediction", answer)
    else:
        ui.click(answer)
    ui.wait(2.4, rate=20)
    if ui.scenario.contact == "soft":  # Time slows through its contact.
        ui.wait(2, rate=20)
    ui.keys("space")


def test_one_lesson_from_its_first_step_to_its_csv(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    ui.click("Lessons")
    ui.click("Is momentum conserved?")
    for answer in ("2", "3", "0,5", "The same"):
        assert not ui.is_enabled("Play")
        predict(ui, answer)
        assert ("✗ Not quite." if answer == "3" else "✓ You were right.") in ui.screen_text()
        ui.keys("pagedown")
    ui.keys("shift+right l shift+l")
    ui.click("Export CSV…")
    ui.name_file(tmp_path / "Résultats de Zoë")
    with (tmp_path / "Résultats de Zoë.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    def column(name):
        return [float(row[name]) for row in rows]

    assert column("ball A mass (kg)") == [1, 3, 2, 5, 1]
    assert column("e") == [1, 0.5, 0, 0.8, 1]
    assert column("ball A vx after (m/s)") == pytest.approx([0, -0.125, 0.5, 69 / 55, 0])
    assert column("ball B vx after (m/s)") == pytest.approx([2, 1.375, 0.5, 27 / 11, 2])
    for when in ("before", "after"):
        assert column(f"total px {when} (kg m/s)") == pytest.approx([2, 1, 2.5, 7.5, 2])
    assert column("total kinetic energy lost (J)") == pytest.approx([0, 2.53125, 3.75, 81 / 440, 0])
    assert [(row["prediction"], row["outcome"], row["verdict"]) for row in rows] == [
        ("2.0", "2.0", "right"),
        ("3.0", "1.0", "wrong"),
        ("0.5", "0.5", "right"),
        ("The same", "The same", "right"),
        ("", "", ""),
    ]


@pytest.mark.parametrize("name", LESSONS)
def test_every_shipped_step_has_the_answer_that_paper_gives_and_no_faults(open_lab, name):
    ui = open_lab(size=SIZES[0])
    ui.session.documents.show(built_in(name))
    for number, answer in enumerate(ANSWERS[name], 1):
        ui.keys(str(number))
        instruction = str(with_values(ui.session.lessons.step.instruction, ui.scenario))
        assert instruction in ui.names("status")
        assert "{" not in ui.screen_text()
        assert (faults(ui), ui.session.lessons.hides_result) == ([], answer is not None)
        if answer:
            predict(ui, answer)
            assert "✓ You were right." in ui.screen_text()
            assert faults(ui) == []


def test_while_a_result_is_hidden_nothing_gives_it_away(open_lab):
    setup = track(0, (2, -4, 2.6), (3, -1, -0.5))  # both end at 0.74 m/s, with 3.7 kg·m/s in all
    ui = open_lab(replace(setup, title="The same, by another name"))
    ui.set_view(values_on_arrows=True, momentum_arrows=True)
    ui.keys("shift+right l")
    take(ui, Step(setup, questions=(Question("velocity x", 0),)))
    seen = []
    for key in (
        "space",
        "right",
        "shift+right",
        "t",
        "t",
        "t",
        "c",
        "i",
        "l",
        "ctrl+c",
        "v",
        "shift+l",
        "ctrl+c",
    ):
        ui.keys(key)
        ui.wait(0.3, rate=10)
        seen += [ui.screen_text(), pygame.scrap.get_text() if key == "ctrl+c" else ""]
    ui.keys("ctrl+e")
    assert not any(ui.is_enabled(label) for label in ("Collisions…", "Motion…"))
    assert (ui.time, [text for text in seen if "0.74" in text or "3.7" in text]) == (0, [])
    assert "Hidden until you have made your prediction." in seen[-2]
    ui.keys("esc esc")
    predict(ui, "0.75")
    assert "Your prediction 0.75\xa0m/s The outcome 0.74\xa0m/s ✓" in ui.screen_text()


def test_the_answer_follows_the_set_up_and_a_change_asks_again(ui):
    take(ui, Step(preset("heavy-hits-light"), questions=(Question("velocity x", 0, "sign"),)))
    predict(ui, "To the right")
    ui.keys("r")
    assert "You were right" in ui.screen_text()
    ui.enter("mass", 1, "0.5")
    assert not ui.session.can_play
    predict(ui, "To the right")
    assert [trial.outcome for trial in ui.session.trials.trials] == ["To the right", "To the left"]


def test_a_prediction_that_is_no_number_or_has_no_outcome(ui):
    take(ui, Step(track(1, (1, -3), (1, 3)), questions=(Question("speed", 0),)))
    ui.keys("enter")
    ui.type("fast")
    ui.keys("enter")
    assert "Your prediction: “fast” is not a number." in ui.screen_text()
    ui.fill("Your prediction", "1 m/s")
    assert "Ball 1 does not collide soon in this set-up" in ui.screen_text()
    assert (ui.session.can_play, ui.session.trials.trials) == (True, ())


def set_up_widgets(ui):
    """Those between the clock and the tables, which is where the plane has its set-up."""
    items, layout = ui.items(), ui.scene.layout()
    first, last = (items.index(layout.find(id)) for id in ("time", "right now"))
    return [item for item in items[first + 1 : last] if isinstance(item.node, Widget)]


def test_locks_hold_against_every_way_of_editing(ui):
    ui.enter("mass", 1, "7")
    before, setup = ui.scenario, plane(1, (1, (-1, 0), (1, 0)), (1, (-0.4, 0)), (1, (3, 1)))
    take(ui, Step(setup, locked=LOCKS), Step(setup, locked=("mass 1", "position")))
    assert ui.status == "Press Play to start."
    ui.keys("d a delete ctrl+z w")
    ui.drag(ui.at(-1), ui.at(-3, 1))
    ui.drag(ui.ring(1), ui.at(0, 2))
    for drawer in ("e", "w"):
        ui.keys(drawer)
        widgets = set_up_widgets(ui)
        assert len(widgets) > 10
        for widget in filter(ui.find, widgets):
            ui.click(widget)
            ui.type("" if ui.focused is None else "2")
    assert ui.scenario == setup
    ui.keys("2")
    assert (ui.is_enabled(ui.field("mass", 1)), ui.is_enabled(ui.field("mass", 2))) == (False, True)
    ui.click("Ball 2, mass", "slider")
    assert "keeps in place" in ui.message
    ui.click("Leave the lesson")
    ui.keys("ctrl+z")
    assert (ui.scenario, ui.session.lessons.lesson) == (before, None)


def test_a_students_changes_are_still_there_on_coming_back_to_a_step(ui):
    take(ui, Step(preset("rear-end")), Step(preset("glancing")))
    ui.enter("mass", 1, "7")
    for keys in ("2 1", "1"):
        ui.keys(keys)
        assert ui.ball(1).mass == 7
    ui.keys("ctrl+z")
    assert ui.scenario == preset("rear-end")


def test_steps_take_over_the_keys_and_show_their_panels(ui):
    steps = [Step(preset("rear-end"), "W" * 60, "word " * 43, panels=()) for _ in range(20)]
    steps[6] = Step(preset("glancing"), panels=("graphs",))
    take(ui, *steps)
    assert ("Right now" in ui.screen_text(), faults(ui)) == (False, [])
    ui.keys("t down 7")
    assert (ui.scenario, ui.session.tabs) == (preset("glancing"), ("graphs",))
    ui.click(ui.field("mass"))
    ui.keys("pagedown pagedown pageup")
    assert "Step 8 of 20" in ui.screen_text()
    ui.click("Leave the lesson")
    ui.keys("2")
    assert ui.scenario == preset("heavy-hits-light")


CARTS = Step(track(1, (2, -3, 3), (1, 3)), "Carts", questions=(Question("velocity x", 1),))


def test_digits_go_to_a_waiting_prediction_and_the_run_stops_on_its_outcome(ui):
    take(ui, CARTS, Step(preset("glancing")))
    ui.type("2")
    ui.keys("enter")
    ui.wait(5, rate=20)
    playback, (trial,) = ui.playback, ui.session.trials.trials
    assert (trial.prediction, trial.title, ui.session.lessons.index) == (2, "Step 1: Carts", 0)
    assert (playback.running, playback.simulation.velocities[:, 0].tolist()) == (False, [1, 4])
    ui.play(3)
    assert playback.simulation.wall_bounces


def test_a_what_if_is_typed_while_presenting(open_lab):
    ui = open_lab(size=(1024, 768))
    take(ui, CARTS)
    ui.keys("f5")
    second, e = ui.field("mass", 2), ui.field("e")
    ui.fill(second, "4")
    ui.fill(e, "2")
    assert "must be between 0 and 1" in ui.screen_text()
    ui.fill(e, "0.5")
    predict(ui, "1.5")
    assert (ui.ball(2).mass, ui.session.trials.trials[0].verdict, faults(ui)) == (4, "right", [])


def test_saving_a_changed_step_says_what_the_file_will_do(ui, tmp_path):
    take(ui, CARTS)
    ui.enter("mass", 2, "7")
    ui.keys("ctrl+s")
    ui.name_file(tmp_path / "lesson")
    assert "Step 1 now has the set-up as you changed it." in ui.message
    assert open_document(str(tmp_path / "lesson.toml")).scenario.balls[1].mass == 7


def test_the_log_is_exported_whole_or_not_at_all(open_lab):
    ui = open_lab(CARTS.setup)
    ui.keys("shift+right l")
    take(ui, CARTS)
    ui.keys("shift+l")
    ui.click("Export CSV…")
    assert (ui.session.ui.page, "would give this step’s answer away" in ui.screen_text()) == (
        "trials",
        True,
    )


def test_a_predicted_explosion_plays_on_before_it_pauses(ui):
    take(ui, built_in("lesson-recoil").lesson.steps[0])
    ui.post(pygame.KEYDOWN, key=pygame.K_0, scancode=pygame.KSCAN_0, mod=0, unicode="0")
    ui.post(pygame.TEXTINPUT, text="0")
    ui.keys("enter")
    ui.wait(3, rate=20)
    (explosion,) = ui.scenario.explosions
    assert (ui.playback.running, ui.time - explosion.t) == (False, pytest.approx(1.5, abs=0.06))


THIRDS = Step(track(0, (2, -3, 2), (1, 0)), questions=(Question("velocity x", 0),))  # 1.333 m/s


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        *((text, "right") for text in ("1.3", "1,33", "4/3", "4.8 km/h", "13×10^-1")),
        *((text, "wrong") for text in ("1", "1.4", "1.30", "2/3", "5 km/h", "-1.3")),
    ],
)
def test_a_prediction_is_right_to_the_rounding_typed_from_two_digits_up(ui, text, verdict):
    take(ui, THIRDS)
    ui.keys("enter")
    ui.type(text)
    ui.keys("enter shift+right")
    assert ("You were right" in ui.screen_text()) == (verdict == "right")
    assert [trial.verdict for trial in ui.session.trials.trials] == [verdict]


def test_a_half_typed_prediction_does_not_follow_to_the_next_step(ui):
    take(ui, CARTS, THIRDS)
    ui.type("42")
    assert ui.value("Your prediction") == "42"
    ui.keys("pagedown")
    assert (ui.value("Step 2"), ui.value("Your prediction")) == (True, "")


def test_a_prediction_with_only_the_wrong_sign_says_so(ui):
    take(ui, THIRDS)
    predict(ui, "-1.33")
    assert ui.has("✗ Not quite.")
    assert "The size is right, but check the sign." in ui.screen_text()
