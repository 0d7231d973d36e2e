"""A student's way through a lesson: its questions, a variant, the progress and the hand-in."""

import json
import random
import shutil

import pytest

from collision_lab.game.files.document import built_in, open_document
from collision_lab.game.files.hand_in import hand_in_from_text, hand_in_text
from collision_lab.game.files.hand_in_code import codes_in, hand_in_from_code
from collision_lab.game.files.link import document_from_link, fragment_of
from collision_lab.game.files.progress_file import Progress, progress_from_text, progress_text
from collision_lab.game.hosts.desktop.host import DesktopHost
from collision_lab.game.readings.lessons.answers import outcome_of
from collision_lab.game.readings.lessons.variants import variant_of
from collision_lab.game.readings.marking.marker import Marker
from collision_lab.game.session.actions import files, taking
from collision_lab.game.session.lessons import progress_store
from collision_lab.game.session.session import Session
from collision_lab.game.session.setup.fields import Field
from collision_lab.game.text.region import Region
from support.computer import save
from support.installed import PROJECT
from support.look import faults

SAMPLES = PROJECT / "tests/samples"
SEVERAL = SAMPLES / "lesson-format-1-questions.toml"
# Both carts of step 1 end at m·v ÷ (m + 1), which is 2 m/s with the lesson's own numbers.
CARTS = """
[lesson]
title = "Carts"

[[lesson.step]]
instruction = "The cart has {mass 1}."
explanation = "They share the momentum."
question = { ask = "velocity", ball = 2 }
vary = [{ value = "mass 1", from = 2, to = 9, by = 1 }]
[lesson.step.setup]
mode = "1d"
restitution = 0
ball = [{ mass = 2, position = -1, velocity = 3 }, { mass = 1, position = 0 }]

[[lesson.step]]
setup = "rear-end"
question = [{ ask = "speed", ball = 1, answer = "change" }, { ask = "words", text = "Why?" }]
"""
WELCOME = "This goes on with the answers"


@pytest.fixture
def open_carts(windows):
    """Each call starts the lab anew on one computer, and deals that variant if it deals any."""
    windows.write("carts.toml", CARTS)

    def open_one(deal=7):
        ui = windows.open()
        ui.session.lessons.deal = lambda: deal
        ui.drop(windows.folder / "carts.toml")
        return ui

    return open_one


def answer(ui, text, field="Your prediction"):
    """The run then jumps to its collision."""
    ui.click(text) if ui.has(text, "button") else ui.fill(field, text)
    ui.keys("shift+right")


def right_speed(ui):
    return f"{3 * ui.ball(1).mass / (ui.ball(1).mass + 1):.3g}"


def attempts(ui):
    return [each.answer for each in ui.session.lessons.sitting.work.progress.attempts]


def marked(lesson, hand_in):
    try:
        work = Marker(lesson).marking(hand_in, "")
        while True:
            next(work)
    except StopIteration as done:
        return done.value


def copied_by(ui, name):
    copied = []
    ui.host.copy = lambda text: copied.append(text) or True
    ui.click(name)
    return next(iter(copied), None)


def test_no_verdict_is_shown_until_every_prediction_has_been_made(ui):
    ui.session.documents.show(open_document(str(SEVERAL)))
    assert ui.has("A 2\xa0kg cart rolls at 2\xa0m/s.\n\nIt sticks to the other.")
    for place, text in (("1 of 5", "1"), ("2 of 5", "Slower")):
        assert ui.has(place)
        answer(ui, text)
        ui.click("Hand in")
        summary = ui.screen_text()
        ui.click("Back to the lesson")
        said = " ".join([summary, *(f"{i.node.describe()} {i.node.spoken()}" for i in ui.items())])
        assert (ui.time, [word for word in ("1.33", "✓", "✗", "share") if word in said]) == (0, [])
    answer(ui, "Kinetic energy")
    assert [ui.find(f"Question {k}").node.label for k in "1234"] == ["1 ✗", "2 ✓", "3 ✗", "4"]
    assert ui.has("The answer: 1.333\xa0m/s.")
    ui.click("Hide the working")
    assert not ui.has("The working", "region")
    ui.click("Next question")
    assert ui.has("The right answer", "region")
    ui.click("Next question")
    ui.fill("Your answer", "Inelastic.")
    assert (ui.has("✓ You were right."), ui.has("Explanation")) == (True, False)
    ui.click("Next question")
    ui.click("Your answer")
    ui.type("Into heat")
    ui.click("Keep my answer")
    assert ui.has("Both masses share the momentum.")
    ui.click("Finish")
    assert ui.has("2 of 4 right, 2 at the first try.")
    assert faults(ui) == []


def test_a_second_try_has_new_numbers_and_asks_only_what_was_wrong(ui):
    ui.session.documents.show(open_document(str(SEVERAL)))
    for text in ("2", "Slower", "Momentum"):
        answer(ui, text)
    before = ui.scenario
    ui.click("Try with new numbers")
    assert (ui.scenario != before, ui.can_play, ui.has("The working")) == (True, False, False)
    ball = ui.ball(1)
    answer(ui, str(ball.mass * ball.velocity[0] / (ball.mass + 1)))
    assert ui.has("✓ You were right.")
    ui.click("Question 2")
    assert ui.has("✓ You were right, with the earlier numbers.")
    ui.click("Hand in")
    assert ui.has("3 of 4 right, 2 at the first try.")
    assert ui.session.lessons.as_changed == open_document(str(SEVERAL)).lesson


@pytest.mark.parametrize(
    ("link", "variant"),
    [
        ("https://example.org/#lesson-momentum", 7),
        ("https://example.org/#lesson-momentum. 30 of you", 7),
        ("https://example.org/#lesson-momentum/v0", 0),
        ("<https://example.org/#lesson-momentum%2FV12>.", 12),
    ],
)
def test_a_link_deals_a_variant_unless_it_names_one(ui, link, variant):
    ui.session.lessons.deal = lambda: 7
    ui.session.documents.open_link(link)
    assert ui.has(f"Variant {variant}", "button")
    assert ui.scenario == variant_of(built_in("lesson-momentum").lesson, variant).steps[0].setup


def test_the_gallery_gives_the_lessons_own_numbers_and_a_student_gets_theirs_back(ui):
    deals = iter((7, 8))
    ui.session.lessons.deal = lambda: next(deals)
    ui.session.documents.open_link("#lesson-momentum")
    ui.click("Lessons")
    ui.click("Is momentum conserved?", "button")
    assert ui.scenario == built_in("lesson-momentum").scenario
    ui.session.documents.open_link("#lesson-momentum")
    assert ui.has("Variant 7", "button")
    ui.session.documents.open_link("#lesson-momentum/v1000")
    ui.frame()
    assert "There are variants 0 to 999." in ui.message


def test_the_share_page_names_a_variant_and_never_passes_on_the_open_ones_numbers(open_carts):
    ui = open_carts()
    ui.prefer(site="https://example.org/")
    ui.keys("u")
    links = [copied_by(ui, "Copy the link"), copied_by(ui, "The same for all")]
    ui.fill("Variant", "1.5")
    assert "There are variants 0 to 999." in ui.screen_text()
    ui.fill("Variant", "12")
    documents = [*map(document_from_link, (*links, copied_by(ui, "Copy the link")))]
    own = open_document("carts.toml")
    assert [(each, each.variant) for each in documents] == [(own, None), (own, 0), (own, 12)]
    assert links[0].endswith(fragment_of(own))


def test_saving_and_editing_keep_the_authors_numbers_with_the_users_changes(open_carts, windows):
    ui = open_carts()
    assert ui.ball(1).mass != 2
    save(ui)
    assert windows.read("carts.toml") == CARTS
    ui.enter("mass", 2, "4")
    ui.keys("ctrl+l")
    assert (ui.session.ui.page, "The editor shows the answers." in ui.message) == (None, True)
    ui.keys("ctrl+l")
    assert ui.session.draft.step.setup.masses.tolist() == ui.scenario.masses.tolist() == [2, 4]
    save(ui)
    assert open_document("carts.toml").scenario.masses.tolist() == [2, 4]


def test_progress_survives_a_crash_and_nothing_erases_an_attempt(open_carts, windows):
    ui = open_carts()
    ui.fill("Your prediction", "9")
    ui = open_carts(deal=8)
    assert (ui.has("Variant 7", "button"), ui.has("Play on to the collision.")) == (True, True)
    assert WELCOME in ui.message
    ui.keys("shift+right")
    ui.click("Try with new numbers")
    mass = ui.ball(1).mass
    ui = open_carts()
    assert (ui.ball(1).mass, ui.can_play) == (mass, False)
    answer(ui, right := right_speed(ui))
    ui.keys("ctrl+z pagedown")
    ui.enter("mass", 1, "7")
    ui.wait(2, rate=2)
    ui.session.trials.delete(ui.session.trials.trials[:1])
    ui.click("Variant 7")
    ui.fill("Variant", "30")
    ui = open_carts()
    assert (ui.value("Step 2"), ui.ball(1).mass, ui.has("Variant 30", "button")) == (True, 7, True)
    assert (ui.find("Step 1").node.spoken(), attempts(ui)) == ("Right at a later try", ["9", right])
    assert len(ui.session.lessons.sitting.work.progress.trials) == 1
    ui.click("Leave the lesson")
    ui.keys("pagedown")
    assert (attempts(ui), windows.put_aside(ui)) == (["9", right], [])


@pytest.mark.parametrize("way_on", ["Hand in", "Previous step"])
def test_words_that_were_typed_outlast_a_restart_and_count_without_their_button(open_carts, way_on):
    ui = open_carts()
    ui.keys("pagedown")
    answer(ui, "Slower")
    ui.click("Question 2")
    ui.click("Your answer", "field")
    ui.type("It was hit")
    ui.wait(2, rate=2)
    ui = open_carts()
    assert (ui.value("Your answer"), attempts(ui)) == ("It was hit", ["slower"])
    ui.click(way_on)
    assert attempts(ui) == ["slower", "It was hit"]


@pytest.mark.parametrize(
    ("page", "name"), [("File", "Write a lesson…"), ("Lessons", "Edit the lesson…")]
)
def test_no_button_shows_a_student_the_answers_without_a_warning(open_carts, page, name):
    ui = open_carts()
    ui.click(page)
    ui.click(name)
    assert ("The editor shows the answers." in ui.message, ui.has("Answer: 2\xa0m/s")) == (
        True,
        False,
    )
    ui.click(name)
    assert ui.has("Answer: 2\xa0m/s")


def test_two_windows_add_to_one_students_work(open_carts):
    first, second = open_carts(), open_carts(deal=8)
    first.session.lessons.predict("9")
    second.session.lessons.go_to(1)
    second.session.lessons.predict("slower")
    assert (second.session.lessons.variant, attempts(open_carts())) == (7, ["9", "slower"])


def test_the_next_student_starts_afresh_and_the_last_ones_work_waits(open_carts):
    ui = open_carts()
    answer(ui, "9")
    ui.click("Hand in")
    ui.fill("Your name", "Student 7")
    ui = open_carts(deal=8)
    assert ui.message == f"{WELCOME} of Student 7."
    ui.click("Not you? Start afresh")
    assert (attempts(ui), ui.has("Variant 8", "button"), ui.can_play) == ([], True, False)
    ui.keys("pagedown")
    answer(ui, "Slower")
    assert [*map(ui.session.lessons.hides, ui.session.trials.trials)] == [True, False]
    ui = open_carts()
    ui.click("Hand in")
    assert (copied_by(ui, "Copy the code"), "Type your name first" in ui.message) == (None, True)
    ui.click(next(name for name in ui.names("button") if name.startswith("Go on as Student 7")))
    hand_in = hand_in_from_code(*codes_in(copied_by(ui, "Copy the code")))
    assert (hand_in.student, hand_in.variant, attempts(ui)) == ("Student 7", 7, ["9"])
    assert [trial.title for trial in hand_in.trials] == ["Step 1: Carts"]


def test_a_file_that_was_made_with_decimal_commas_is_marked_as_the_student_saw(
    open_lab, command, tmp_path
):
    (tmp_path / "carts.toml").write_text(CARTS)
    ui = open_lab(region=Region("de"))
    ui.session.documents.show(open_document("carts.toml"))
    answer(ui, "2,000")
    assert ui.has("✓ You were right.")
    ui.click("Hand in")
    ui.click("Your name")
    ui.type("Zoë / 7")
    ui.click("Save the file")
    ui.keys("enter")
    ui.finish_work()
    (path,) = tmp_path.parent.glob(f"{tmp_path.name}/**/Zoë 7 - Carts.json")
    text = path.read_text("utf-8")
    assert json.loads(text)["answers"] == [{"step": 1, "question": 1, "attempts": ["2.000"]}]
    assert "right" not in text
    (result,) = command(f"mark carts.toml '{path}' --format json").json
    assert (result["student"], result["right_at_first"]) == ("Zoë / 7", 1)


def test_a_full_disk_is_told_of_and_the_attempt_is_written_later(open_carts, windows):
    ui = open_carts()
    windows.is_full = True
    ui.fill("Your prediction", "9")
    assert "Your answers last only until this window closes" in ui.message
    windows.is_full = False
    ui.wait(4, rate=2)
    assert attempts(open_carts()) == ["9"]


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"format": 1, "attempts": 3}'])
def test_progress_that_cannot_be_read_is_left_as_it_is(open_carts, windows, text):
    open_carts()
    (path,) = windows.data.glob("progress/*")
    path.write_text(text)
    ui = open_carts()
    assert "could not be read" in ui.message
    ui.fill("Your prediction", "9")
    assert (path.read_text(), attempts(open_carts())) == (text, ["9"])


def test_the_sample_of_format_1_goes_on_where_it_was(open_carts, windows):
    sample = SAMPLES / "progress-format-1"
    shutil.copytree(sample, windows.data / "progress")
    ui = open_carts()
    assert (ui.message, ui.has("Variant 30", "button")) == (f"{WELCOME} of Student 7.", True)
    assert (ui.ball(1).mass, ui.has("Your teacher will read this.")) == (7, False)
    ui.click("Hand in")
    assert ui.has("2 of 2 right, 1 at the first try.")
    (path,) = sample.iterdir()
    text = path.read_text("utf-8")
    assert json.loads(progress_text(progress_from_text(text))) == json.loads(text)


def test_the_store_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(progress_store, "MOST_FILES", 3)
    store = progress_store.ProgressStore(tmp_path)
    for lesson in "abcde":
        store.change(store.add(lesson, Progress()), lambda progress: progress)
    assert (len([*tmp_path.iterdir()]), (tmp_path / "e-1.json").exists()) == (3, True)


def test_a_preview_stores_nothing(windows):
    ui = windows.open()
    ui.session.documents.show(open_document(str(SEVERAL)))
    ui.session.lessons.preview(0, 3)
    for text in ("2", "Slower", "Momentum"):
        answer(ui, text)
    ui.click("Hand in")
    assert (ui.has("Save the file"), ui.session.trials.trials) == (False, ())
    assert [*windows.data.glob("progress/*")] == []


def test_a_question_on_bumpers_has_the_graph_of_their_force(ui):
    ui.session.documents.show(built_in("lesson-bumper"))
    assert ui.scene.layout().find("force") is None
    answer(ui, "8")
    assert "on the wall: +8.00" in ui.screen_text()
    ui.keys("5 shift+right")
    assert "on the wall: +8.00" in ui.screen_text()


@pytest.mark.parametrize("seed", range(3))
def test_the_marking_gives_the_verdicts_that_the_student_saw(tmp_path, seed):
    """Whatever they do in between: change the set-up or the variant, restart, leave or edit."""
    chance, path = random.Random(seed), tmp_path / "carts.toml"
    path.write_text(CARTS)
    document, seen = open_document(str(path)), {}

    def start():
        language = chance.choice(["en", "de"])
        host = DesktopHost(lambda: 0, language, Region(language), None, tmp_path / "data")
        session = Session(document.scenario, host)
        session.lessons.deal = lambda: chance.randint(1, 999)
        session.documents.show(document, path)
        return session

    def answer_one():
        lessons = session.lessons
        if lessons.prediction:
            return taking.try_again(session)
        question, row = lessons.question, lessons.answering.row
        text = chance.choice(question.choice_keys or ["So, 1,5."])
        if question.ask == "velocity x":
            right = outcome_of(question, lessons.step._replace(setup=session.scenario)).answer
            text = session.notation.show(f"{right * chance.choice([1, 1.03, -1, 2]):.3f}")
            text = text.replace(".", session.settings.language.decimal_mark)
        taking.type_answer(session, text)
        taking.submit_answer(session)
        if session.can_play:
            session.playback.seek(3)
            session.tick()
        verdicts = seen.setdefault((lessons.index, row), [])
        if True not in verdicts:
            verdicts.append(lessons.answering.given(row).verdict.is_right)
        return None

    session = start()
    moves = [
        *[answer_one] * 5,
        lambda: session.lessons.go_to(chance.randrange(2)),
        lambda: session.setup.type_text(Field("mass", 1), str(chance.randint(1, 3))),
        lambda: session.setup.undo(),
        lambda: session.lessons.choose_variant(chance.randrange(20)),
        lambda: (files.EDIT_LESSON.run(session), session.settle(), session.draft.end()),
        lambda: (session.documents.leave_lesson(), session.lessons.go_to(1)),
        None,
    ]
    for _ in range(50):
        move = chance.choice(moves)
        session = session if move else start()
        move and move()
        session.settle()
    sitting = session.lessons.sitting
    result = marked(
        document.lesson, hand_in_from_text(hand_in_text(sitting.work.hand_in(sitting.variant)))
    )
    verdicts = [[each.is_right for each in tried] for tried in result.attempts]
    assert verdicts == [seen.get(key, []) for key in ((0, 0), (1, 0), (1, 1))]
    assert (result.notes, any(verdicts)) == ((), True)
