"""Whatever a user made is on disk or one click away, until they discard it on purpose."""

import shutil

import pygame
import pytest

from collision_lab.game.files.document import open_document, open_scenario
from collision_lab.game.files.settings_file import View, read_settings
from collision_lab.game.session.status import message_of
from support.computer import LESSON, PLAIN, save
from support.installed import PROJECT
from support.look import faults


def test_undo_takes_the_file_back_too_so_save_cannot_write_another_set_up_over_it(windows):
    windows.write("b.toml", text := PLAIN.format(name="b"))
    ui = windows.open("b.toml")
    ui.keys("ctrl+z")
    save(ui)
    assert (ui.session.ui.page, windows.read("b.toml")) == ("chooser", text)
    ui.click("Cancel")
    ui.keys("ctrl+y")
    ui.enter("mass", 1, "7")
    ui.keys("esc 2 ctrl+z")
    save(ui)
    assert windows.read("b.toml") == text.replace("mass = 3", "mass = 7")


@pytest.mark.parametrize("keys", ["ctrl+s 2", "ctrl+s ctrl+q", "ctrl+s ctrl+o"])
def test_a_save_is_of_that_moment_and_is_not_cut_short(windows, keys):
    windows.write("b.toml", PLAIN.format(name="b"))
    ui = windows.open("b.toml")
    ui.enter("mass", 1, "7")
    for chord in keys.split():  # all within one frame
        ui.key_event(pygame.KEYDOWN, chord)
        ui.key_event(pygame.KEYUP, chord)
    ui.frame()
    if not ui.session.ui.is_quitting:
        ui.finish_work()
    assert open_scenario("b.toml").masses.tolist() == [7, 1]


def test_quitting_a_second_window_leaves_the_first_ones_work(windows):
    first, second = windows.open(), windows.open()
    first.enter("mass", 1, "7")
    first.keys("ctrl+q")
    second.keys("3 ctrl+q")
    ui = windows.open()
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 7


def test_work_that_another_window_takes_or_discards_is_kept_again(windows):
    first = windows.open()
    first.enter("mass", 1, "7")
    first.wait(1.2, rate=10)
    second = windows.restore(windows.open(), "7, 1 kg")
    second.enter("mass", 1, "8")
    second.keys("ctrl+q")
    first.wait(3, rate=10)
    assert sorted(label[-7:] for label in windows.put_aside(windows.open())) == [
        "7, 1 kg",
        "8, 1 kg",
    ]


def test_two_windows_keep_each_others_settings_trials_and_recent_files(windows):
    first, second = windows.open(), windows.open()
    for ui, name, option in ((first, "a.toml", "Trails"), (second, "b.toml", "Grid")):
        ui.keys("v")
        ui.click(option)
        ui.keys("v")
        ui.drop(windows.write(name, PLAIN.format(name=name)))
    first.keys("q shift+right l l shift+l")
    second.keys("shift+l")
    first.click("Delete trial 2")
    second.keys("esc 3 shift+right l")  # which takes the number 2 again
    first.keys("ctrl+z")
    windows.is_full = True
    first.keys("esc 2 shift+right l")
    windows.is_full = False
    second.keys("5 shift+right l")
    first.keys("ctrl+q")

    ui = windows.open()
    assert (ui.session.view, ui.session.settings.preferences.sound) == (
        View(trails=True, grid=False),
        False,
    )
    trials = {trial.number: trial.balls[0].mass for trial in ui.session.trials.trials}
    assert trials == {1: 3, 2: 2, 3: 3, 4: 1, 5: 10}
    ui.keys("ctrl+e")
    assert all(f"{name}.toml  ·  documents" in ui.screen_text() for name in "ab")


def try_the_solver(ui):
    ui.keys("i")
    ui.click("Watch it")


def set_up_a_trial(ui):
    ui.keys("shift+l")
    ui.click("Set up trial 1")


def take_a_lesson(ui):
    ui.click("Lessons")
    ui.click("Explosions and recoil")


def choose_from_more(ui):
    ui.keys("m right enter")


@pytest.mark.parametrize(
    "replace",
    [lambda ui: ui.keys("2"), try_the_solver, set_up_a_trial, take_a_lesson, choose_from_more],
)
def test_replaced_work_is_on_disk_at_once(windows, replace):
    ui = windows.open()
    ui.keys("shift+right l")
    ui.enter("mass", 1, "7")
    ui.keys("esc")
    replace(ui)
    assert ui.ball(1).mass != 7
    assert "Your unsaved work was put aside." in ui.screen_text()
    ui = windows.open()
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 7


def test_so_is_restored_work_that_undo_takes_away(windows):
    ui = windows.open()
    ui.enter("mass", 1, "7")
    ui.keys("ctrl+q")
    ui = windows.restore(windows.open(), "7, 1 kg")
    ui.keys("ctrl+z ctrl+q")
    assert (ui.ball(1).mass, windows.restore(windows.open(), "7, 1 kg").ball(1).mass) == (1, 7)


def test_a_set_up_beside_a_lesson_is_kept_when_a_step_takes_its_place(windows):
    ui = windows.open()
    ui.keys("ctrl+l")
    ui.click("+ Add the present set-up as a step")
    ui.keys("esc")
    ui.enter("mass", 1, "7")
    ui.keys("ctrl+l")
    ui.click("Preview this step")
    assert (ui.ball(1).mass, windows.restore(windows.open(), "7, 1 kg").ball(1).mass) == (1, 7)


def test_a_restored_lesson_survives_being_left(windows):
    ui = windows.open()
    take_a_lesson(ui)
    ui.keys("ctrl+l")
    ui.click("Instruction")
    ui.keys("ctrl+a")
    ui.type("Mine")  # and not yet applied
    ui.post(pygame.WINDOWCLOSE)
    ui.frame()
    for _ in range(2):
        ui = windows.open()
        ui.click("Restore it")
        ui.finish_work()
        assert ui.session.draft.lesson.steps[0].instruction == "Mine"
        ui.keys("pagedown")
        ui.click("Leave the lesson")
        ui.keys("2 ctrl+q")


def test_so_does_a_title_with_no_steps_yet(windows):
    ui = windows.open()
    ui.keys("ctrl+l")
    ui.fill("The lesson’s title", "Only a title")
    ui.keys("ctrl+q")
    assert (
        windows.restore(windows.open(), "Only a title").session.draft.lesson.title == "Only a title"
    )


@pytest.mark.parametrize("ending", ["save", "edit the lesson, and save", "kill"])
def test_a_change_in_one_step_is_kept_from_another(windows, ending):
    ui = windows.open()
    ui.click("Lessons")
    ui.click("Is momentum conserved?")
    ui.keys("pagedown pagedown pagedown")
    ui.enter("mass", 1, "7")
    ui.keys("pageup pageup pageup" + " ctrl+l esc" * ("edit" in ending))
    if ending == "kill":
        ui.wait(1.2, rate=10)
        ui = windows.restore(windows.open(), "Is momentum")
    else:
        ui.keys("ctrl+s")
        ui.name_file("mine")
        ui = windows.open("mine.toml")
        assert windows.put_aside(ui) == []
        ui.keys("esc")
    assert "Step 1 of 5" in ui.screen_text()
    ui.keys("pagedown pagedown pagedown")
    assert ui.ball(1).mass == 7


def test_undo_on_the_lesson_page_never_brings_another_lessons_steps(windows):
    windows.write("l.toml", PLAIN.format(name="l") + LESSON.format(name=""))
    ui = windows.open()
    ui.keys("ctrl+l")
    ui.click("+ Add the present set-up as a step")
    ui.drop("l.toml")
    ui.keys("ctrl+l ctrl+z")
    assert len(ui.session.draft.lesson.steps) == 2


@pytest.mark.parametrize("length", [241, 1500])
def test_a_long_text_is_saved_whole_and_the_page_says_what_fits(windows, length):
    ui, text = windows.open(), ("Watch the carts. " * 99)[: length - 1] + "!"
    ui.keys("ctrl+l")
    ui.click("+ Add the present set-up as a step")
    ui.click("+ Prediction")
    for field in ("Instruction", "Question 1", "Title", "The lesson’s title"):
        ui.click(field, "field")
        pygame.scrap.put_text(text)
        ui.keys("ctrl+v tab")
    assert ui.names().count("A small screen may show only a title’s first 60 characters.") == 2
    ui.click("Save the lesson…")
    ui.name_file("long")
    lesson = open_document("long.toml").lesson
    (step,) = lesson.steps
    assert (lesson.title, step.title, step.instruction, step.questions[0].text) == (text,) * 4
    assert [fault for fault in faults(ui) if not fault.startswith("cut short")] == []


def test_when_writes_fail_the_old_copy_stays_and_nothing_claims_otherwise(windows):
    windows.write("b.toml", PLAIN.format(name="b"))
    ui = windows.open()
    ui.enter("mass", 1, "7")
    ui.wait(1.2, rate=10)
    windows.is_full = True
    ui.enter("mass", 1, "8")
    ui.drop("b.toml")
    assert "kept only until this window closes" in ui.screen_text()
    assert "put aside" not in ui.screen_text()
    ui.wait(1.2, rate=10)
    restored = windows.restore(windows.open(), "7, 1 kg")
    assert (restored.ball(1).mass, message_of(restored.session).kind) == (7, "error")
    assert len(windows.put_aside(windows.open())) == 1

    ui.post(pygame.WINDOWCLOSE)
    ui.post(pygame.QUIT)
    ui.frame()
    assert (ui.session.ui.is_quitting, "quit again to discard it" in ui.screen_text()) == (
        False,
        True,
    )
    windows.is_full = False
    ui.wait(3, rate=10)
    assert windows.restore(windows.open(), "8, 1 kg").ball(1).mass == 8


def test_quitting_again_does_discard_what_cannot_be_written(windows):
    ui, windows.is_full = windows.open(), True
    ui.enter("mass", 1, "7")
    ui.keys("ctrl+q")
    assert not ui.session.ui.is_quitting
    ui.keys("ctrl+q")
    assert ui.session.ui.is_quitting


def test_no_piece_is_pushed_out_and_discarding_takes_two_presses(windows):
    ui = windows.open()
    for mass in range(2, 27):
        ui.enter("mass", 1, str(mass))
        ui.keys("esc 1")
    latest, second, *_ = windows.put_aside(ui)

    def masses():
        return sorted(open_scenario(path).balls[0].mass for path in windows.data.glob("*.toml"))

    ui.click(f"Discard “{second}”")
    assert (masses(), faults(ui)) == ([*range(2, 27)], [])
    ui.click(f"Discard “{second}”")
    ui.tab_to(latest)
    ui.keys("delete delete")
    ui.click("Discard all")
    assert masses() == [*range(2, 25)]
    ui.click("Yes, discard")
    assert (masses(), "No work is put aside" in ui.screen_text()) == ([], True)


def test_a_files_view_options_last_only_while_it_is_open(windows):
    windows.write("v.toml", PLAIN.format(name="v") + "[view]\ndigits = 4\ngrid = false\n")
    ui = windows.open("v.toml")
    ui.keys("v")
    ui.click("Trails")
    assert ui.session.view == View(trails=True, grid=False, digits=4)
    ui.keys("2 q")
    assert ui.session.view == read_settings(windows.settings)[0].view == View(trails=True)


@pytest.mark.parametrize("kept_as", ["unsaved.toml", "put-aside-3.toml"])
@pytest.mark.parametrize("sample", sorted((PROJECT / "tests/samples").glob("unsaved-*.toml")))
def test_stored_work_is_restored_whole(windows, sample, kept_as):
    windows.data.mkdir()
    shutil.copy(sample, windows.data / kept_as)
    ui, stored = windows.open(), open_document(str(sample))
    ui.click("Restore it")
    ui.finish_work()
    assert (ui.scenario, ui.session.lessons.lesson) == (stored.scenario, stored.lesson)
    assert ui.session.lessons.index == stored.step
