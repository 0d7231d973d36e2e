"""The tables, the notes, the trial log and the exports in the window, under each contact law."""

import csv
from pathlib import Path

import pygame
import pytest

from collision_lab.engine import Arena, Ball, Scenario
from collision_lab.game.files.document import document_from_text
from collision_lab.game.files.trial_file import trials_from_text
from collision_lab.game.readings.trials import trial_rows
from collision_lab.game.session.narrator import Narrator
from support.look import faults

SAMPLES = Path(__file__).parents[1] / "samples"
BUMPERS = Scenario([Ball(1, -2, 2), Ball(3, 0)], 0.8, mode="1d", contact="soft", stiffness=2000)
CATCH = Scenario([Ball(1, (-3, 0), (2, 0)), Ball(1, (0, 0.36))], contact="stick")
CLAY = Scenario([Ball(2, 3, 2)], mode="1d", arena=Arena(restitution=0.5))
ROW = Scenario([Ball(1, 1, 2), Ball(1, 4.1), Ball(1, 4.7)], 0.8, mode="1d", contact="soft")
SHOWN = [
    (BUMPERS, "Impulse: 2.70 N·s Duration: 0.055 s Peak force: 77.46 N Average force: 49.31 N"),
    (CATCH, "ω: 1.33 rad/s Spin energy: 0.24 J Angular momentum: 0.36 kg·m²/s"),
    (CLAY, "Impulse from the right wall: 6.00 N·s"),
    (ROW, "Net impulse on ball 1"),
]


@pytest.mark.parametrize(("scenario", "text"), SHOWN)
def test_the_table_shows_the_impulse_and_what_the_law_adds(open_lab, scenario, text):
    ui = open_lab(scenario)
    ui.go_to(1.65)
    assert text in ui.screen_text()


@pytest.mark.parametrize("size", [(1280, 720), (1024, 600), (390, 844)])
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("scenario", [scenario for scenario, _ in SHOWN])
def test_nothing_is_clipped(open_lab, scenario, language, size):
    ui = open_lab(scenario, size=size, language=language)
    if size[0] < 500:
        ui.size_as_a_page()
    ui.go_to(2)
    for keys in ("", "t", "t", "l shift+l"):
        ui.keys(keys)
        assert faults(ui) == []


@pytest.mark.parametrize("keys", ["", "f5"])
def test_a_soft_contact_needs_no_scrolling(open_lab, keys):
    ui = open_lab(BUMPERS)
    ui.keys(keys)
    ui.go_to(7)
    assert ("a wall pushed" in ui.message, ui.items("scrollbar")) == (True, [])


def test_the_note_on_a_wall_leads_to_that_hit_and_back(ui):
    ui.go_to(4)
    ui.click("Show this hit")
    assert "Wall hit 1, at t = 3.55 s: ball 2" in ui.screen_text()
    assert not ui.has("Show this hit")
    ui.keys("t")
    assert "|j| = 4 N·s" in ui.screen_text()
    assert ui.is_enabled("Open in solver")
    ui.click("Previous collision")
    assert "Collision 1, at t = 1.80 s" in ui.screen_text()


def test_a_copied_table_has_the_forces_as_numbers(open_lab):
    ui = open_lab(BUMPERS)
    ui.go_to(2)
    ui.keys("ctrl+c")
    rows = csv.reader(pygame.scrap.get_text().splitlines(), delimiter="\t")
    cells = {row[1]: row[2] for row in rows}
    assert float(cells["Impulse (N·s)"]) == pytest.approx(2.7)
    assert float(cells["Peak force (N)"]) == pytest.approx(2 * 1500**0.5)


@pytest.mark.parametrize("scenario", [BUMPERS, CATCH, CLAY])
def test_a_trial_outlasts_a_restart_and_brings_its_law_back(open_lab, tmp_path, scenario):
    ui = open_lab(scenario, data=tmp_path)
    ui.go_to(2)
    ui.keys("l")
    recorded = ui.session.trials.trials
    ui = open_lab(data=tmp_path)
    assert ui.session.trials.trials == recorded
    row = dict(zip(*trial_rows(recorded), strict=True))
    parts = [row.get(f"ball {ball} kinetic energy after (J)", 0) for ball in "AB"]
    assert sum(parts) == pytest.approx(row["total kinetic energy after (J)"])
    assert sum(parts) + row["total kinetic energy lost (J)"] == pytest.approx(
        row["total kinetic energy before (J)"]
    )
    ui.keys("shift+l")
    ui.click("Set up trial 1")
    assert ui.scenario == scenario


def test_a_saved_log_with_each_law_opens_whole():
    soft, stuck, wall = trials_from_text((SAMPLES / "trials-laws-format-1.json").read_text())
    assert (soft.contact, soft.stiffness, soft.impulse) == ("soft", 2000, pytest.approx(2.7))
    steps = zip(soft.forces, soft.forces[1:], strict=False)
    area = sum((t - s) * (f + g) / 2 for (s, f), (t, g) in steps)
    assert area == pytest.approx(2.7, rel=0.005)
    assert stuck.own_spins[0] == pytest.approx((0, 0.04))
    assert (wall.wall_e, len(wall.balls)) == (0.5, 1)
    assert document_from_text(wall.setup).scenario == CLAY


@pytest.mark.parametrize(("scenario", "start"), [(BUMPERS, 0.672), (CATCH, 1.5)])
def test_right_now_follows_the_motion_between_events(open_lab, scenario, start):
    ui = open_lab(scenario)
    ui.go_to(start)
    events, seen = ui.playback.history.events, set()
    ui.keys("space")
    for _ in range(4):
        ui.wait(0.2)
        seen.add(str(ui.table("Right now")))
    assert (len(seen), ui.playback.history.events) == (4, events)


@pytest.mark.parametrize(
    ("scenario", "words", "e"),
    [
        (BUMPERS, "It lasted 0.055 s, with a peak force of 77.46 N.", 0.8),
        (CATCH, "balls 1 and 2 stuck together, leaving", 0),
        (CLAY, "Wall hit 1: ball 1 hit the right wall, leaving", 0.5),
    ],
)
def test_each_law_is_heard(open_lab, scenario, words, e):
    ui, clicks, said = open_lab(scenario), [], []
    ui.host.sound = clicks.append
    narrator = Narrator(ui.clock)
    ui.keys("space")
    while ui.time < 1.5:
        ui.frame(0.05)
        said.append(narrator.sentence(ui.scene.session))
    (sentence,) = filter(None, said)
    assert words in sentence
    assert [click.e for click in clicks if click] == [e]
