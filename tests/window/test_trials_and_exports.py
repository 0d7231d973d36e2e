import csv
from pathlib import Path

import pygame
import pytest

from collision_lab.game.files.document import preset
from collision_lab.game.files.trial_file import trials_text
from collision_lab.game.session import exporting
from collision_lab.game.session.saving import trial_log
from support.look import SIZES, faults
from support.scenes import ideal_gas, plane, track


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(ui, button, separator=","):
    ui.keys("" if ui.session.ui.page else "ctrl+e")
    ui.click(button)
    ui.name_file("out")
    path = Path("out.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    path.unlink()
    return rows


def numbers_in_sight(ui):
    notes = (item for item in ui.items("field") if item.within.clip.holds(item.box))
    return [int(note.node.name.removeprefix("Note on trial ")) for note in notes]


def pasted():
    return [line.split("\t") for line in pygame.scrap.get_text().splitlines()]


def test_rows_survive_changes_and_restarts_and_bring_their_set_up_back(open_lab, tmp_path):
    ui = open_lab("rear-end", data=tmp_path)
    ui.keys("l")
    assert ui.session.trials.trials == ()
    ui.keys("shift+right l")
    ui.enter("mass", 1, "3")
    changed = ui.scenario
    ui.keys("shift+right")
    ui.click("Record")
    ui.click("Show the log")
    ui.fill("Note on trial 2", "plus lourd, à refaire")

    ui = open_lab(data=tmp_path)
    ui.keys("shift+l")
    text = ui.screen_text()
    assert "1 Rear-end e = 0.6 1 2 2 1 +2.00 +0.50 +1.20 +2.10 before after +4.50 +4.50" in text
    assert "plus lourd, à refaire" in text
    ui.click("Set up trial 2")
    assert (ui.scenario, ui.session.ui.page) == (changed, None)


def test_deleting_can_be_undone(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    ui.keys("shift+right l l l shift+l")

    def numbers():
        return [trial.number for trial in ui.session.trials.trials]

    ui.tab_to("Delete trial 2")
    ui.keys("enter")
    ui.click("Delete all")
    assert numbers() == [1, 3]
    ui.click("Yes, delete")
    assert numbers() == []
    ui.keys("ctrl+z")
    assert numbers() == [1, 3]
    ui.click("Undo delete")
    ui = open_lab(data=tmp_path)
    assert numbers() == [1, 2, 3]


def test_two_windows_share_one_log(open_lab, tmp_path):
    ui, other = open_lab(data=tmp_path), trial_log.TrialLog()
    ui.keys("shift+right l")
    other.keep_in(tmp_path / "trials.json")
    other.add(other.trials[0])
    ui.keys("l")
    assert [trial.number for trial in ui.session.trials.trials] == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "kept_as"),
    [('{"format": 1, "trials": [{"num', "trials-damaged-1.json"), ('{"format": 2}', "trials.json")],
)
def test_a_log_that_cannot_be_read_is_never_written_over(open_lab, tmp_path, content, kept_as):
    (tmp_path / "trials.json").write_text(content)
    ui = open_lab(data=tmp_path)
    assert "could not be read" in ui.message
    ui.keys("shift+right l")
    assert ((tmp_path / kept_as).read_text(), len(ui.session.trials.trials)) == (content, 1)


def test_a_full_log_says_so(ui, monkeypatch):
    monkeypatch.setattr(trial_log, "MAX_TRIALS", 1)
    ui.keys("shift+right l l")
    assert (ui.message[:22], len(ui.session.trials.trials)) == (
        "The trial log is full.",
        1,
    )


@pytest.mark.parametrize("separator", [",", ";"])
def test_the_logs_csv_has_numbers_in_full_and_text_as_text(open_lab, separator):
    ui = open_lab(plane(0.3, (1 / 3, (-3, 0), (2, 0)), (1, (0, 0.2))))
    ui.keys("shift+right l shift+l")
    ui.fill("Note on trial 1", '=1+1; "é", −2')
    ui.keys("ctrl+e")
    if separator == ";":
        ui.click("Decimal commas and semicolons: 1,5;2,5")
    ui.click("Trial log…")
    (row,) = export(ui, "Export CSV…", separator)
    vx, vy = ui.playback.simulation.velocities[0].tolist()
    mark = "," if separator == ";" else "."
    assert row["ball A vy after (m/s)"] == repr(vy).replace(".", mark)
    assert row["ball A px after (kg m/s)"] == repr(1 / 3 * vx).replace(".", mark)
    assert (row["ball A vy after (m/s)"][0], row["note"]) == ("-", '\'=1+1; "é", −2')


def test_the_history_and_the_motion_are_those_of_run(open_lab, command):
    ui = open_lab("perfectly-inelastic")
    ui.keys("ctrl+e")
    assert not ui.is_enabled("Motion…")
    ui.keys("esc")
    ui.go_to(30)
    ui.go_to(1)
    line = "run perfectly-inelastic --until 30 --format csv"
    assert export(ui, "Collisions…") == command(line).rows != []
    assert export(ui, "Motion…") == command(f"{line} --every 0.02").rows


def test_a_long_export_can_be_stopped_and_leaves_no_file(open_lab, monkeypatch):
    ui = open_lab(ideal_gas(50), (800, 450))
    ui.go_to(20)
    ui.keys("ctrl+e")
    ui.click("Collisions…")
    ui.finish_work()
    ui.clock.cost = 1e-3
    ui.keys("enter")
    ui.wait(0.2)
    assert "Export Set-up collisions.csv… Esc stops it." in ui.screen_text()
    ui.keys("esc")
    assert [*Path().iterdir()] == []
    monkeypatch.setattr(exporting, "MOST_ROWS", 100)
    ui.click("Export")
    ui.finish_work()
    assert ("more than 100 rows" in ui.screen_text(), [*Path().iterdir()]) == (True, [])


def test_tables_paste_as_cells(open_lab):
    ui = open_lab("rear-end")
    ui.keys("ctrl+c")
    head, first, *_, walls, start, energy = pasted()
    assert head[1:] == ["Velocity (m/s)", "Momentum (kg·m/s)", "Kinetic energy (J)"]
    assert (first, energy[-1]) == (["Ball 1", "2.0", "4.0", "4.0"], "4.125")
    assert (walls[0], start[0]) == ("Impulse on the walls", "Starting momentum")
    ui.session.keeper.remembered.choose_decimal_comma(True)
    ui.keys("shift+right ctrl+c")
    assert pasted()[1] == ["Ball 1", "Velocity (m/s)", "2,0", "1,2", "-0,8"]
    ui.keys("l shift+l ctrl+c")
    assert [row[:3:2] for row in pasted()] == [["trial", "title"], ["1", "Rear-end"]]


def test_a_gass_speeds_paste_too(open_lab):
    ui = open_lab(preset("gas-mixing"), (800, 450))
    ui.keys("ctrl+e")
    ui.click("Speeds")
    assert sum(float(row[-1]) for row in pasted()[1:]) == pytest.approx(2)


@pytest.mark.parametrize("size", SIZES[::2])
def test_the_log_has_no_faults_with_extreme_values(open_lab, size):
    ui = open_lab("pool-break", size)
    ui.set_view(digits=6)
    ui.keys("shift+right" + " l" * 14)
    for masses in ((1000, 999.99999), (1.23456e-300, 1e-7)):
        ui.session.documents.load(
            plane(1 / 3, (masses[0], (-2, 1), (50, -50 / 3)), (masses[1], (1, 0), (-50, 1e-5)))
        )
        ui.keys("c shift+right l")
    ui.session.trials.write_note(ui.session.trials.trials[-1], "long " * 80)
    ui.keys("shift+l")
    (long_note,) = faults(ui)
    assert (long_note[:20], numbers_in_sight(ui)[-1]) == ("cut short: long long", 16)
    ui.keys("home")
    assert (faults(ui), numbers_in_sight(ui)[0]) == ([], 1)


def open_full_log(open_lab, tmp_path, **options):
    ui = open_lab(data=tmp_path)
    ui.keys("shift+right l")
    (trial,) = ui.session.trials.trials
    full = [trial._replace(number=number) for number in range(1, 1001)]
    (tmp_path / "trials.json").write_text(trials_text(full))
    ui = open_lab(data=tmp_path, **options)
    ui.keys("shift+l")
    return ui


def test_with_the_largest_text_the_keys_bring_whole_trials_into_sight(open_lab, tmp_path):
    ui = open_full_log(open_lab, tmp_path, size=(1024, 600))
    ui.prefer(text_size="largest")
    ui.keys("home")
    assert numbers_in_sight(ui) == [1]
    ui.keys("end")
    assert numbers_in_sight(ui)[-1] == 1000


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280)])
def test_a_thousand_trials_are_shown_a_page_at_a_time(open_lab, tmp_path, size):
    ui = open_full_log(open_lab, tmp_path, size=size)
    assert (len(ui.items("field")), numbers_in_sight(ui)[-1]) == (20, 1000)
    ui.keys("left")
    assert (ui.has("Rows 961–980 of 1,000"), numbers_in_sight(ui)[-1]) == (True, 980)
    ui.click("First trials")
    assert (numbers_in_sight(ui)[0], ui.is_enabled("Earlier trials")) == (1, False)
    ui.keys("pagedown")
    assert numbers_in_sight(ui)[0] > 1
    ui.keys("home")
    assert numbers_in_sight(ui)[0] == 1
    ui.click("Later trials")
    assert numbers_in_sight(ui)[0] == 21
    ui.click("Delete trial 23")
    assert numbers_in_sight(ui)[:3] == [21, 22, 24]
    ui.keys("end ctrl+z")
    assert 23 in numbers_in_sight(ui)


def test_a_note_that_is_being_typed_is_kept_when_the_page_turns(open_lab, tmp_path):
    ui = open_full_log(open_lab, tmp_path)
    ui.click("Note on trial 999")
    ui.type("Again")
    ui.click("First trials")
    ui = open_lab(data=tmp_path)
    ui.keys("shift+l")
    assert ui.value("Note on trial 999") == "Again"


def test_a_narrow_window_shows_each_trial_as_a_card(open_lab):
    ui = open_lab("rear-end", (600, 1024))
    ui.keys("shift+right l shift+l")
    assert ui.table("Balls")[1:] == (("1", "2", "+2.00", "+1.20"), ("2", "1", "+0.50", "+2.10"))
    assert ui.table("Totals")[1:] == (("before", "+4.50", "4.13"), ("after", "+4.50", "3.65"))


def test_a_wall_that_took_part_is_named_with_its_impulse(ui):
    ui.keys("4")
    ui.enter("mass", 1, "5")
    ui.play(8)
    ui.keys("end")
    said = "Impulse from the right wall: −6.43 kg·m/s"
    assert (said in ui.screen_text(), faults(ui)) == (True, [])
    ui.keys("ctrl+c")
    assert pasted()[-1][0].startswith("Impulse from the right wall: −6.42857")
    ui.keys("l home l shift+l")
    assert (ui.screen_text().count("Impulse from"), said in ui.screen_text()) == (1, True)
    assert faults(ui) == []
    burst, first = export(ui, "Export CSV…")
    impulse = float(burst["wall impulse x (kg m/s)"])
    assert (burst["wall"], impulse) == ("the right wall", pytest.approx(-45 / 7))
    assert (first["wall"], first["wall impulse x (kg m/s)"]) == ("", "0.0")


@pytest.mark.parametrize("note", [" =1+1", "  +1", "\u00a0@A1", "\uff1d1+1"])
def test_a_formula_is_guarded_behind_spaces_too(ui, note):
    ui.keys("shift+right l shift+l")
    ui.fill("Note on trial 1", note)
    (row,) = export(ui, "Export CSV…")
    assert row["note"].startswith("'")


def test_rows_that_do_not_add_up_are_said_to_be_rounded(open_lab):
    ui = open_lab(track(1, (5, -3, 0.5), (1, 0, -0.5)))  # 0.625 J and 0.125 J
    assert all(text in ui.screen_text() for text in ("0.63", "0.13", "0.75", "Rounded"))
    ui.keys("f5")
    assert "Right now rounded" in ui.screen_text()
    ui.keys("f5 c")
    assert ("rounded" in ui.screen_text().lower(), faults(ui)) == (True, [])
    ui.keys("c c c 1 shift+right")
    assert "rounded" not in ui.screen_text().lower()
