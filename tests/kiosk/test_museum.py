"""The museum's own words, colors and hours, and its staff's panel."""

import json
import shutil
from base64 import b64encode
from datetime import datetime, time, timedelta
from itertools import product
from pathlib import Path

import pygame
import pytest

from collision_lab.engine import InputError
from collision_lab.game.files.hours import read_hours
from collision_lab.game.files.kiosk_file import kiosk_from_link, kiosk_from_text, open_kiosk
from collision_lab.game.files.visits_file import MOST_DAYS, read_record
from collision_lab.game.hosts.desktop.host import DesktopHost
from collision_lab.game.hosts.desktop.speaker import Speaker
from collision_lab.game.session.kiosk.staff import Staff
from collision_lab.game.text.language import Language, language_codes
from collision_lab.game.text.messages import plural
from collision_lab.game.ui import theme
from support.installed import PROJECT

MUSEUM = PROJECT / "tests/samples/museum"
CONFIG = (MUSEUM / "kiosk-format-1.toml").read_text("utf-8")
PIN = "ctrl+shift+q 2 4 6 8 enter"
RECORD = "kiosk-visits-1.json"


class Computer:
    """Its time of day and what its speaker plays."""

    def __init__(self):
        self.now, self.heard = datetime(2026, 3, 28, 12), []

    def set(self, hour, minute=0):
        self.now = self.now.replace(hour=hour, minute=minute)


@pytest.fixture
def computer(monkeypatch, tmp_path):
    it = Computer()
    monkeypatch.setattr(DesktopHost, "exhibit_folder", tmp_path)
    monkeypatch.setattr(Speaker, "play", lambda _, click: click and it.heard.append(click.loudness))
    return it


@pytest.fixture
def start(open_exhibit, computer):
    return lambda config=CONFIG: open_exhibit(
        config, folder=MUSEUM, awake=False, local_time=lambda: computer.now
    )


def is_black(ui):
    return not pygame.surfarray.array3d(ui.window.get_surface()).any()


def visits(ui, name):
    return ui.text_of(("visits", name))


def test_the_sample_of_format_1():
    kiosk = open_kiosk(str(MUSEUM / "kiosk-format-1.toml"))
    assert (kiosk.logo[2:], kiosk.accent, kiosk.volume) == ((40, 20), "#c8102e", 0.5)
    assert (kiosk.open_hours, kiosk.title.texts["fr"]) == (((540, 1050),), "Halle des sciences")
    assert (kiosk.invitation.texts["en"], len(kiosk.wording["fr"])) == ("Make them crash!", 2)


def test_check_says_what_the_keys_mean(command):
    said = command(f"kiosk {MUSEUM / 'kiosk-format-1.toml'} --check").out
    for words in ("40 × 20 pixels", "buttons are #c8102e", "at 50%", "09:00 to 17:30", "fr: 2 of"):
        assert words in said
    Path("k.toml").write_text('title = { en = "Hall", de = "Halle" }')
    assert "“Hall” is not given in es, fr" in command("kiosk k.toml --check").out


def test_a_link_carries_the_keys():
    logo = "data:image/png;base64," + b64encode((MUSEUM / "logo.png").read_bytes()).decode()
    keys = {"title": "Hall", "title.fr": "Halle", "accent": "c8102e", "volume": "0.5"}
    kiosk = kiosk_from_link(keys | {"open_hours": "9-17", "logo": logo.replace("+", " ")})
    assert (kiosk.title.texts, kiosk.accent) == ({"en": "Hall", "fr": "Halle"}, "#c8102e")
    assert (kiosk.volume, kiosk.open_hours, kiosk.logo.width) == (0.5, ((540, 1020),), 40)
    with pytest.raises(InputError, match="a link needs a whole PNG"):
        kiosk_from_link({"logo": str(MUSEUM / "logo.png")})


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("accent = #C8102E  # ours", "accent", "#c8102e"),
        ("accent = [200, 16, 46]", "accent", "#c8102e"),
        ("volume = 50%", "volume", 0.5),
        ("volume = 0,5", "volume", 0.5),
        ("open_hours = 09:00-17:30", "open_hours", ((540, 1050),)),
    ],
)
def test_as_people_write_them(line, key, value):
    assert getattr(kiosk_from_text(line, Path()), key) == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('logo = "ours.png"', "line 2: logo: There is no picture “ours.png”"),
        ('logo = "k.toml"', "line 2: logo: k.toml: This is not a PNG or JPEG"),
        ('accent = "redish"', "line 2: accent: “redish” is not a color"),
        ("volume = 50", "line 2: volume: give 0 to 1"),
        ('open_hours = "9-5"', "line 2: open_hours: “9-5” could be morning or afternoon"),
        ('[title]\nit = "Sala"', "line 2: title: “it” is not one of the languages"),
        ('wording = "fr.toml"', "a file for each language"),
        ('wording.fr = "fr.toml"', "line 2: wording: there is no file “fr.toml”"),
        ('[wording.fr]\n"Are you stil there?" = "a"', "line 3: “Are you stil there?” is not one"),
        ('[wording.fr]\n"Try again in {seconds} s." = "{secondes}"', "must keep {seconds}"),
        ('[wording.fr]\n"Try again in {seconds} s." = "{seconds.real}"', "must keep {seconds}"),
        ('[wording.fr]\n"Try again in {seconds} s." = "{seconds"', "must keep {seconds}"),
        ('[wording.fr]\nStaff = ""', "line 3: “Staff” needs its wording"),
        (f'[wording.fr]\nStaff = "{"x" * 99}"', "has room for"),
    ],
)
def test_check_names_a_bad_value_and_its_line(command, text, words):
    Path("k.toml").write_text(f"format = 1\n{text}")
    outcome = command("kiosk k.toml --check")
    assert (outcome.status, words in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("code", language_codes()[::3])
def test_the_listed_wording_is_a_file_to_start_from(command, code):
    listed = command(f"kiosk --wording {code}").out
    assert ('"Are you still there?" = "' in listed, '"Save as"' in listed) == (True, False)
    Path("k.toml").write_text(f'wording.{code} = "w.toml"')
    Path("w.toml").write_bytes(listed.encode("utf-16"))
    assert open_kiosk("k.toml").wording == {code: ()}
    Path("w.toml").write_text(listed + 'Oops = "a"', "utf-8")
    assert f"w.toml: line {listed.count(chr(10)) + 1}:" in command("kiosk k.toml --check").err


def test_own_wording_follows_the_languages_plural():
    wording = (("{count} ball", "{count} bille"), ("{count} balls", "{count} billes"))
    said = (plural("{count} ball", "{count} balls", count) for count in (1, 2))
    assert [*map(Language("fr", ",", wording).show, said)] == ["1 bille", "2 billes"]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", ["Still playing?"]), ("fr", ["Tu es toujours là ?", "Encore 10 secondes"])],
)
def test_a_visitor_takes_over_the_scene_in_the_museums_words(start, language, words):
    ui = start()
    ui.wait(2, rate=10)
    playback, moment = ui.session.playback, ui.time
    ui.exhibit.wake(language)
    assert (ui.session.playback is playback, ui.time) == (True, moment)
    ui.frame(80)
    assert all(map(ui.has, words))


def test_any_accent_can_be_read_in_every_theme():
    for rgb in product((0, 70, 128, 200, 255), repeat=3):
        accent, face, ink, *others = theme.accent_shades("#" + bytes(rgb).hex()).values()
        surfaces = theme.BACKGROUND, theme.PANEL, theme.WELL, theme.CONTROL
        pairs = [*product([accent], surfaces), *product([face, *others], [ink])]
        assert min(map(theme.contrast, face, theme.BACKGROUND)) >= 3
        assert min(min(map(theme.contrast, *pair)) for pair in pairs) >= 4.5
    assert theme.accent_of("#a8102e").light == (0xA8, 0x10, 0x2E)


def test_the_accent_and_the_logo_are_drawn(start):
    ui = start()
    for _ in ("attracting", "playing"):
        pixels = pygame.surfarray.array3d(ui.window.get_surface())
        colors = (0xC8, 0x10, 0x2E), theme.ACCENT.dark, (10, 200, 90)
        found = [(abs(pixels - color).max(axis=2) < 3).sum() > 50 for color in colors]
        assert found == [True, False, True]
        ui.keys("x")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        *((each, "09:00 to 17:30") for each in ("09:00-17:30", "9:00 – 17:30", "9.00—17.30")),
        *((each, "09:00 to 17:30") for each in ("9h à 17h30", "9 a.m. to 5:30 PM", "0900-1730")),
        *((each, "09:00 to 17:30") for each in ("9 bis 17.30 Uhr", "9 a 17:30", "9-5:30pm")),
        ("noon until midnight", "12:00 to 00:00 on the next day"),
        ("18:00-02:00", "18:00 to 02:00 on the next day"),
        ("20-2", "20:00 to 02:00 on the next day"),
        ("00:00-24:00", "00:00 to 24:00"),
        (["10-12", "14-18"], "10:00 to 12:00, 14:00 to 18:00"),
    ],
)
def test_hours_as_people_write_them(text, meaning):
    assert ", ".join(map(str, read_hours(text))) == meaning


@pytest.mark.parametrize(
    "text",
    ["", [], "9", "9-9", "9:60-17", "9-25", "1-5 pm", "10:00-5:30", "Mon-Fri 9-17", "13pm-2"],
)
def test_hours_that_are_unclear_are_refused(text):
    with pytest.raises(InputError, match=r"^open_hours: "):
        read_hours(text)


def test_hours_across_midnight():
    [night], [always] = read_hours("18:00-02:00"), read_hours("0-24")
    times = time(17, 59, 59), time(18), time(0), time(1, 59, 59), time(2)
    assert [*map(night.hold, times)] == [False, True, True, True, False]
    assert all(map(always.hold, times))


def test_outside_its_hours_it_is_dark_silent_and_idle(start, computer):
    ui = start('theme = "light"\n' + CONFIG)
    computer.set(17, 30)
    ui.wait(0.2, rate=20)
    scene, moment = ui.exhibit.scenes_shown, ui.time
    ui.tap((480, 270))
    ui.keys("space 2")
    ui.wait(60, rate=1)
    assert (is_black(ui), ui.scene.is_still, computer.heard) == (True, True, [])
    assert (ui.exhibit.scenes_shown, ui.time, ui.exhibit.staff.record.total) == (scene, moment, 0)
    computer.set(16, 30)  # The clock is set back.
    ui.wait(2, rate=20)
    assert (is_black(ui), ui.scene.is_still, ui.time > 0) == (False, False, True)


def test_whoever_is_playing_at_closing_time_may_finish(start, computer):
    ui = start()
    ui.keys("x")
    computer.set(17, 45)
    for _ in range(3):
        ui.frame(60)
        ui.keys("x")
    assert not is_black(ui)
    ui.frame(91)
    assert is_black(ui)


def test_staff_get_in_at_night_and_the_dark_comes_back(start, computer):
    computer.set(3)
    ui = start()
    ui.wait(1, rate=5)
    ui.down((3, 3))
    ui.frame(3.1)
    assert not is_black(ui)
    ui.up((3, 3))
    ui.tap(*"2468", "OK")
    ui.wait(61, rate=1)
    assert is_black(ui)
    ui.keys(PIN)
    ui.tap("Open for one visit")
    assert (is_black(ui), ui.exhibit.is_attracting, ui.exhibit.staff.record.total) == (0, 0, 0)
    ui.frame(91)
    assert is_black(ui)


def test_the_volume_and_the_counts_outlast_a_restart(start, computer):
    ui = start()
    for day in (27, 28, 28):
        computer.now = computer.now.replace(day=day)
        ui.frame(91)
        ui.keys("x x")
    ui.keys(PIN)
    computer.heard.clear()
    ui.tap("Quieter", "Louder", "Louder", "Mute")
    assert computer.heard == pytest.approx([0.7 * 0.4, 0.7 * 0.5, 0.7 * 0.6])
    ui = start()
    ui.keys(PIN)
    assert [visits(ui, name) for name in ("Today", "Yesterday", "In all")] == ["2", "1", "3"]
    assert (ui.text_of("volume"), ui.host.volume) == ("Volume: muted", 0)
    ui.tap("Mute")
    assert (ui.text_of("volume"), ui.host.volume) == ("Volume: 60%", 0.6)
    assert start(CONFIG.replace("0.5", "0.2")).host.volume == 0.2


def test_the_sample_of_what_it_remembers(start, tmp_path):
    shutil.copy(PROJECT / "tests/samples/visits-format-1.json", tmp_path / RECORD)
    ui = start()
    ui.keys(PIN)
    names = "Today", "Yesterday", "Thursday", "Wednesday", "Last 30 days", "In all"
    assert [visits(ui, name) for name in names] == ["9", "212", "0", "70", "291", "12,345"]
    ui.tap("Mute")
    assert ui.host.volume == 0.3


def test_the_record_stays_small(computer, tmp_path):
    staff = Staff(kiosk_from_text("", Path()), DesktopHost(local_time=lambda: computer.now))
    old = {computer.now.date() + timedelta(day): 10**6 for day in range(1, MOST_DAYS + 1)}
    staff.record = staff.record._replace(days=old)
    staff.count_visit()
    days = read_record(tmp_path / RECORD).days
    assert (len(days), days[computer.now.date()]) == (MOST_DAYS, 1)


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff{", b"[]", b"[" * 9999, {"days": 3}, {"total": 1e999}, {"volume": "x"}, None],
)
def test_a_record_that_cannot_be_read_or_written_does_no_harm(computer, tmp_path, damage):
    if damage is None:
        (tmp_path / RECORD).mkdir()
    else:
        whole = {"days": {}, "total": 0, "volume": 1, "configured_volume": 1, "muted": False}
        data = damage if isinstance(damage, bytes) else json.dumps(whole | damage).encode()
        (tmp_path / RECORD).write_bytes(data)
    staff = Staff(kiosk_from_text("", Path()), host := DesktopHost())
    staff.count_visit()
    assert (staff.record.total, host.volume) == (1, 1)
