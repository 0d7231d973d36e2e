"""Presentation mode, themes, text size and sound."""

from itertools import islice

import numpy as np
import pygame
import pytest

from collision_lab.game.files.document import built_in
from collision_lab.game.files.settings_file import TEXT_SIZES, THEMES, Preferences, read_settings
from collision_lab.game.hosts.desktop import speaker
from collision_lab.game.readings.clicks import MOST_A_SECOND
from collision_lab.game.session.status import message_of
from support import tour
from support.installed import PROJECT
from support.look import lowest_contrast
from support.scenes import track

PROJECTOR = (1024, 768)
IMPACT = "Before and after the collision"


@pytest.fixture
def talk(open_lab):
    ui = open_lab("rear-end", PROJECTOR)
    ui.keys("f5")
    return ui


def test_one_key_fills_the_screen_and_esc_comes_back(open_lab):
    ui = open_lab("rear-end", PROJECTOR)
    before = ui.picture()
    ui.keys("f5")
    assert (ui.window.is_full_screen, ui.has("Set-up")) == (True, False)
    ui.keys("esc")
    assert (ui.window.is_full_screen, ui.picture() == before) == (False, True)


def test_the_tables_hold_the_same_numbers_in_large_type(talk):
    talk.play(2)
    assert [row[2:] for row in talk.table(IMPACT)[1:]] == [
        ("+2.00", "+1.20"),
        ("+0.50", "+2.10"),
        ("+4.50", "+4.50"),
        ("4.13", "3.65"),
    ]
    heights = []
    for size in TEXT_SIZES:
        talk.prefer(text_size=size)
        heights.append(min(p.ink.height for p in talk.lettering() if p.text == "+2.10"))
    assert 15 <= heights[0] < heights[1] < heights[2] < heights[3]  # of a digit, in pixels


@pytest.mark.parametrize("size", [PROJECTOR, (1280, 720)])
def test_docked_tables_keep_clear_of_the_arena_which_fills_the_screen_without_them(open_lab, size):
    ui = open_lab("glancing", size)
    ui.keys("f5")
    for _ in ui.session.tabs:
        tables = ui.items("panel")
        assert tables
        assert not any(table.box.overlaps(ui.arena.box) for table in tables)
        ui.keys("t")
    ui.keys("h")
    arena = ui.scene.canvas.pixels(ui.arena.box)
    assert arena.width * arena.height > 0.75 * size[0] * size[1]


def test_a_table_is_moved_by_pointer_or_keys_and_stays_on_top_of_the_run(talk):
    table = talk.find("Move “Right now”")
    dock = table.box
    talk.drag(talk.pixel(dock.center), talk.at(-2))
    assert talk.pixel(talk.find(table).box.center) == pytest.approx(talk.at(-2), abs=2)
    talk.play(1)
    talk.frame(1)
    piecemeal = talk.picture()
    talk.redraw()
    assert piecemeal == talk.picture()
    talk.tab_to(table)
    top = talk.find(table).box.top
    talk.keys("up")
    assert talk.find(table).box.top == pytest.approx(top - 16)
    talk.keys("h h")
    assert talk.find(table).box.top == pytest.approx(top - 16)
    talk.tab_to(table)
    talk.keys("enter")
    assert talk.find(table).box == dock


def test_a_lesson_can_be_presented_and_its_tables_hide_the_answer(talk):
    talk.session.documents.show(built_in("lesson-momentum"))
    talk.move((0, 0))  # a paused window draws only after input
    assert "Total momentum ? kg·m/s Total kinetic energy ? J" in talk.screen_text()
    talk.keys("h enter")
    talk.type("2")
    talk.keys("enter")
    talk.wait(2, rate=20)
    assert "You were right" in talk.screen_text()
    talk.keys("pagedown")
    assert "Step 2 of 5" in talk.screen_text()


def test_what_the_hidden_controls_would_show_is_said(talk):
    talk.keys("s q")
    assert "Slow  ·  Muted" in talk.screen_text()
    talk.keys("1")
    talk.go_to(4.5)
    assert "Total momentum −3.00 kg·m/s On the walls +4.00 kg·m/s" in talk.screen_text()


def test_a_graph_can_be_pressed_before_it_has_been_drawn(talk):
    talk.keys("t t t")
    graph = talk.find("Graphs", "graph")
    middle = talk.pixel(graph.node.axes_in(graph.box)[0].box.center)
    talk.keys("shift+t")
    talk.key_event(pygame.KEYDOWN, "t")
    talk.post(pygame.MOUSEBUTTONDOWN, pos=middle, button=1)
    talk.frame()
    assert talk.time == pytest.approx(5, abs=0.5)


def test_a_jump_to_the_outcome_shows_it_at_once(talk):
    talk.session.documents.show(built_in("lesson-momentum"))
    talk.session.lessons.predict(2.0)
    talk.keys("space shift+right")
    assert "You were right" in talk.screen_text()


def test_a_chosen_display_is_used_for_presenting_only(ui, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.display, "get_num_displays", lambda: 2)
    monkeypatch.setattr(
        type(ui.window),
        "position",
        property(lambda _: (7, 9), lambda _, to: places.append(to)),
        raising=False,
    )
    ui.keys("o")
    ui.click("Display 2")
    ui.keys("f5 f5")
    assert places == [(0x2FFF0001, 0x2FFF0001), (7, 9)]


def test_the_sample_of_format_1_with_preferences():
    settings, note = read_settings(PROJECT / "tests/samples/settings-preferences-format-1.toml")
    assert (settings.preferences, note) == (
        Preferences("fr", "light", "large", False, display=2),
        "",
    )


@pytest.mark.parametrize("name", THEMES)
def test_all_text_as_drawn_has_its_themes_contrast(open_lab, open_exhibit, name):
    least = 7 if name == "contrast" else 4.5
    ui = open_lab(size=(800, 450))
    ui.prefer(theme=name)
    found = {lowest_contrast(ui) for _ in islice(tour.of_the_lab(ui), 1, None, 3)}
    ui = open_exhibit(
        f'theme = "{name}"\npin = 1234\nscenarios = ["glancing"]', (800, 450), awake=False
    )
    found |= {lowest_contrast(ui) for _ in islice(tour.of_the_exhibit(ui), 0, None, 2)}
    assert sorted(each for each in found if each[0] < least) == []


@pytest.fixture
def heard(monkeypatch):
    clicks, play = [], speaker.Speaker._play
    monkeypatch.setattr(
        speaker.Speaker, "_play", lambda *given: (clicks.append(given[1]), play(*given))
    )
    yield clicks
    pygame.mixer.quit()


def test_a_click_for_each_impact_is_louder_with_its_impulse(open_lab, heard):
    for speed in (0.5, 2, 8):
        open_lab(track(0.4, (1, -0.7, speed), (1, 0))).play(0.3)
    assert [click.e for click in heard] == [0.4] * 3
    assert heard[0].loudness < heard[1].loudness < heard[2].loudness < 1


def test_and_duller_at_low_e():
    def centroid(e):
        power = np.abs(np.fft.rfft(wave := speaker.waveform(e, is_wall=False))) ** 2
        return np.average(np.fft.rfftfreq(len(wave), 1 / speaker.RATE), weights=power)

    pitches = [centroid(e / 4) for e in range(5)]
    assert pitches == sorted(pitches)
    assert pitches[-1] > 5 * pitches[0]


def test_a_gas_is_limited_and_a_replay_is_silent(open_lab, heard):
    ui = open_lab("gas-equilibrium")
    ui.go_to(1)
    assert heard == []
    ui.keys("space")
    ui.wait(1)
    assert MOST_A_SECOND <= len(heard) <= MOST_A_SECOND + 4 < ui.playback.history.events / 10


def test_one_key_mutes_it_and_the_device_is_let_go(ui, heard):
    ui.play(2)
    ui.keys("q r")
    ui.play(2)
    assert (len(heard), bool(pygame.mixer.get_init())) == (1, True)
    ui.keys("r")
    ui.frame(21)
    assert pygame.mixer.get_init() is None


def test_no_audio_device_is_no_error_and_one_is_found_later(ui, heard, monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    ui.play(2)
    assert (heard, message_of(ui.session).kind, capfd.readouterr().err) == ([], "hint", "")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    ui.frame(61)
    ui.keys("r")
    ui.play(2)
    assert len(heard) == 1
