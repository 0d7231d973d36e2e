"""A gas stays a gas in each kind of file that the window writes."""

from dataclasses import replace

from collision_lab.engine import Scenario
from collision_lab.game.files.document import document_from_text, open_document, open_scenario
from collision_lab.game.files.gases import values_of
from collision_lab.game.readings.trials import setup_text
from collision_lab.game.session.setup.fields import Field
from support.computer import save

COUNT = Field("count", gas=0)
STEP = """[[lesson.step]]
locked = ["mass 30"]
question = {{ ask = "speed", ball = 30 }}
[[lesson.step.setup.gas]]
count = {}
mass = 1
radius = {}
"""


def test_a_new_gas_comes_back_from_unsaved_work_and_is_saved_as_a_gas(windows):
    ui = windows.open()
    ui.session.setup.add_gas()
    ui.session.setup.type_text(COUNT, "250")
    made = replace(ui.scenario, title="", description="")
    ui.keys("ctrl+q")
    ui = windows.restore(windows.open(), "kg")
    assert (ui.scenario, ui.session.setup.gases[0].count) == (made, 250)
    save(ui)
    ui.name_file("a")
    ui.finish_work()
    assert open_scenario("a.toml").balls == made.balls
    assert "[[gas]]\ncount = 250\n" in windows.read("a.toml")


def test_a_step_with_fewer_balls_than_its_question_names_still_opens(windows):
    windows.write("a.toml", STEP.format(40, 0.2))
    ui = windows.open("a.toml")
    ui.session.setup.type_text(COUNT, "20")
    save(ui)
    (step,) = open_document("a.toml").lesson.steps
    assert (step.setup.gases[0].count, step.questions[0].ball, step.locked) == (20, 0, ())


def test_a_step_takes_no_more_balls_than_its_lessons_file_can_hold(windows):
    windows.write("a.toml", STEP.format(40, 0.01) + STEP.format(99_900, 0.001))
    setup = windows.open("a.toml").session.setup
    setup.add_gas()
    assert str(setup.notice) == "A lesson’s steps can hold 100,000 balls in all."
    setup.type_text(COUNT, "101")
    assert str(setup.error) == "A lesson’s steps can hold 100,000 balls in all."
    setup.type_text(COUNT, "100")
    assert (setup.error, len(setup.scenario.balls)) == ("", 100)


def test_a_trial_keeps_the_gas_and_is_hidden_in_either_form(windows):
    windows.write("a.toml", STEP.format(40, 0.2))
    ui = windows.open("a.toml")
    ui.session.lessons.predict(1.0)
    ui.wait(3)
    (trial,) = ui.session.trials.trials
    scenario = document_from_text(trial.setup).scenario
    assert (scenario, trial.setup.count("[[gas]]")) == (ui.scenario, 1)
    lessons = windows.open("a.toml").session.lessons
    assert not lessons.hides(trial)  # from the student who has made that prediction
    lessons.change_student(None)
    assert lessons.hides(trial)
    assert lessons.hides(trial._replace(setup=setup_text(Scenario(**values_of(scenario)))))
