"""Every screen, as someone who cannot see it gets it."""

from collections import Counter

import pytest

from collision_lab.game.files.document import LESSONS, built_in
from collision_lab.game.ui.widget import Widget
from support import tour
from support.scenes import ideal_gas

NEED_WORDS = ("picture", "graph", "histogram", "handle", "slider")
# A picture whose name says all.
SELF_NAMED = ("Solved: ", "Starting over in ", "QR code")


def faults_for_a_reader(ui):
    found, controls = [], Counter()
    for node, _, _, within in ui.items():
        name, is_control = node.describe()[0], isinstance(node, Widget) and node.role != "scrollbar"
        if (is_control or node.role in (*NEED_WORDS, "table", "group")) and not any(
            map(str.isalnum, name)
        ):
            found.append(f"{node.role} without a name: {name!r}")
        if node.role in NEED_WORDS and not (node.spoken() or name.startswith(SELF_NAMED)):
            found.append(f"{node.role} without words: {name}")
        if is_control:
            # A checkbox or an option is read with the name of its group.
            group = within.group if node.role in ("checkbox", "option") else None
            controls[node.role, name, group] += 1
    return found + [f"twice: {key}" for key, count in controls.items() if count > 1]


def words(ui, name, role):
    return ui.find(name, role).node.spoken()


def announced(ui):
    return [said for item in ui.items("status") if (said := item.node.spoken())]


@pytest.mark.parametrize("visit", [tour.of_the_lab, tour.of_the_lessons, tour.of_a_presentation])
@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_everything_in_the_lab_has_a_name_of_its_own_and_words(open_lab, visit, size):
    ui = open_lab(size=size)
    ui.size_as_a_page()
    with ui.unseen():
        for screen in visit(ui):
            assert (screen, faults_for_a_reader(ui)) == (screen, [])


def test_and_so_has_everything_in_the_exhibit(open_exhibit):
    ui = open_exhibit('pin = "1234"', awake=False)
    with ui.unseen():
        for screen in tour.of_the_exhibit(ui):
            assert (screen, faults_for_a_reader(ui)) == (screen, [])


def test_the_arena_and_its_grips_say_what_is_where(open_lab):
    ui = open_lab("glancing")
    assert words(ui, "Arena", "picture") == (
        "A plane 10 m wide and 5 m high, closed by walls. 2 balls. "
        "Ball 1: 1 kg; x = −3.00 m, y = 0.00 m; moving at 2.00 m/s to the right. "
        "Ball 2: 1 kg; x = 0.00 m, y = 0.36 m; at rest."
    )
    ui.tab_to("Ball 2", "handle")
    ui.keys("up left")
    assert words(ui, "Ball 2", "handle") == "x = −0.10 m, y = 0.46 m"
    ui.keys("tab down down")
    assert words(ui, "Aim ball 2", "handle") == "moving at 0.20 m/s downward"


def test_either_pair_of_arrow_keys_moves_a_ball_along_the_track(ui):
    ui.tab_to("Ball 1", "handle")
    ui.keys("up up left")
    assert ui.ball(1).position == pytest.approx((-2.9, 0))


@pytest.mark.parametrize("is_exhibit", [False, True])
def test_any_ball_of_a_crowd_is_placed_and_aimed_by_keyboard(open_lab, open_exhibit, is_exhibit):
    ui = open_exhibit() if is_exhibit else open_lab()
    ui.session.documents.load(ideal_gas(40, seed=1))
    before = ui.ball(3)
    ui.tab_to("Ball 1", "handle")
    ui.keys("enter enter shift+right tab up")
    assert ui.focused == ("handle", "Aim ball 3")
    assert ui.ball(3).position[0] == pytest.approx(before.position[0] + 0.01, abs=0.006)
    assert ui.ball(3).velocity[1] == pytest.approx(before.velocity[1] + 0.1, abs=0.006)


def test_cells_and_pictures_make_sense_alone(open_lab):
    ui = open_lab("glancing")
    ui.keys("shift+right")
    read = [item.node.spoken() for item in ui.items("text")]
    assert {"x 0.72", "y −0.96", "Ball 2, Momentum y (kg·m/s)", "Total"} <= {*read}
    assert words(ui, "Kinetic energy", "picture") == "Ball 1 36%; Ball 2 64%"
    assert (words(ui, "Ball 1, mass", "slider"), words(ui, "Time", "slider")) == ("1 kg", "1.26 s")
    ui.keys("t")
    assert any(i.node.spoken().startswith("v 1 prime = (0.72, minus 0.96)") for i in ui.items())
    ui.keys("t")
    assert words(ui, "Momenta, tip to tail", "picture").endswith(
        "Ball 2, 1.60 kg·m/s up and to the right (36.87°); Total, 2.00 kg·m/s to the right."
    )
    ui.keys("t")
    assert "Ball 1, 2.00 at first and 0.72 now" in words(ui, "Graphs", "graph")


def test_the_sound_button_tells_whether_the_lab_is_muted(ui):
    ui.click("Mute")
    assert not ui.has("Mute")
    ui.click("Unmute")
    assert ui.session.settings.preferences.sound


def test_errors_are_announced_but_not_hints_or_the_notes_of_a_playing_run(open_lab):
    ui = open_lab("rear-end")
    assert announced(ui) == []
    ui.keys("space")
    ui.wait(6, rate=20)
    assert ("a wall pushed" in ui.message, announced(ui)) == (True, ["Simulation running."])
    ui.keys("r")
    ui.enter("mass", 1, "heavy")
    assert announced(ui) == [ui.message]


def test_a_step_its_question_and_its_verdict_are_announced(ui):
    ui.session.documents.show(built_in(LESSONS[0]))
    heading, instruction, question = announced(ui)
    assert heading == "Step 1 of 5. Bounce. Is momentum conserved?"
    assert instruction.startswith("A 1\u00a0kg ball hits another at rest.")
    assert words(ui, "Your prediction", "field") == f"{question} (kg·m/s)"
    ui.keys("enter")
    ui.type("-2")
    ui.keys("enter")
    assert not any("outcome" in each for each in announced(ui))
    ui.wait(2, rate=20)
    verdict = ["Not quite. The outcome: 2\u00a0kg·m/s", "The size is right, but check the sign."]
    assert announced(ui)[3:5] == verdict
    ui.tab_to("On to step 2")
    ui.keys("enter")
    assert announced(ui)[0].startswith("Step 2 of 5")


def test_with_reduced_motion_the_exhibit_moves_only_when_it_is_asked_to(open_exhibit):
    ui = open_exhibit(awake=False)
    ui.host.reduces_motion = True
    picture = ui.picture()
    for seconds in (2, 0.05, 0.05, 30):
        ui.frame(seconds)
        assert ui.picture() == picture
    ui.keys("space space")
    ui.wait(0.2)
    assert ui.time > 0
