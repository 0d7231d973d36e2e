import ast
import json
import pickle
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from string import Formatter, ascii_letters

import polib
import pytest

from collision_lab.engine import Ball, InputError, Scenario
from collision_lab.engine.wording import ENGLISH
from collision_lab.game.files.document import built_in, preset
from collision_lab.game.hosts.desktop.display import system_language, system_region
from collision_lab.game.session.exporting import (
    collision_cells,
    export_history,
    export_trials,
    right_now_cells,
)
from collision_lab.game.text.language import Language, language_codes, language_of
from support import catalogues, tour
from support.look import faults

CYRILLIC = str.maketrans(ascii_letters, "абвгдежзиклмнопрстуфхцчшщэАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭ")
SAME_EVERYWHERE = {"English", "Collision", "Lab", "cos", "sin", "rel", "max", "rad", "mph", "slug"}
SAME_EVERYWHERE |= {"lbf"}


def extracted():
    entries = (entry for entry in catalogues.template() if entry.id)
    return {(each.context, each.id[0] if each.pluralizable else each.id) for each in entries}


class Cyrillic:
    """A catalogue that has every message that was extracted, in letters that English lacks."""

    def __init__(self):
        self.known = extracted()

    def pgettext(self, context, text):
        if (context, text) not in self.known:
            return text
        parts = re.split(r"(\{.*?\})", re.sub(r"(?<=\d)\.(?=\d)", ",", text))
        return "".join(p if p.startswith("{") else p.translate(CYRILLIC) for p in parts)

    def gettext(self, text):
        return self.pgettext(None, text)

    def ngettext(self, one, many, count):
        return self.gettext(one)


@pytest.fixture
def cyrillic(monkeypatch):
    monkeypatch.setattr(Language, "_catalogue", Cyrillic())
    language_of.cache_clear()
    yield "fr"
    language_of.cache_clear()


def untranslated(ui, stops):
    found = set()
    for name in stops:
        for text in (piece.text for piece in ui.lettering()):
            words = set(re.findall("[A-Za-z]{3,}", text)) - SAME_EVERYWHERE
            is_users = name in ("chooser", "share") and "/" in text
            if (words or re.search(r"\d\.\d", text)) and not is_users:
                found.add(text)
    return found


def test_all_text_in_the_lab_goes_through_a_catalogue(ui, cyrillic, tmp_path, monkeypatch):
    ui.session.documents._folder = tmp_path
    ui.prefer(language=cyrillic)
    for stops in (tour.of_the_lab, tour.of_a_presentation):
        assert untranslated(ui, stops(ui)) == set()


def test_and_all_in_the_exhibit(open_exhibit, cyrillic):
    config = 'lesson = "lesson-elastic"'
    ui = open_exhibit(f'languages = ["fr", "de"]\npin = 1234\n{config}', awake=False)
    assert untranslated(ui, tour.of_the_exhibit(ui)) == set()


def test_no_message_is_written_inside_an_f_string_where_babel_misses_it():
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in catalogues.sources()
        for text in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).rpartition(".")[2] in catalogues.KEYWORDS
    ]
    assert hidden == []


@pytest.mark.parametrize("code", language_codes()[1:])
def test_each_catalogue_is_complete_and_keeps_its_placeholders(code):
    def placeholders(text):
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}

    catalogue = polib.pofile(catalogues.FOLDER / f"{code}.po")
    wanted = extracted()
    assert {(entry.msgctxt, entry.msgid) for entry in catalogue} == wanted
    assert catalogue.metadata["Last-Translator"] == "machine-translated"
    for entry in catalogue:
        assert entry.translated(), entry.msgid
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(text) == placeholders(entry.msgid), entry.msgid
            assert text.startswith("  ") == entry.msgid.startswith("  ")  # which marks a formula


def test_the_switch_on_screen_changes_words_numbers_and_messages_at_once(open_lab, tmp_path):
    ui = open_lab("glancing", settings=tmp_path / "settings.toml")
    ui.keys("shift+right")
    ui.click("Settings")
    assert {"English", "Deutsch", "Español", "Français"} <= {p.text for p in ui.lettering()}
    ui.click("Deutsch")
    assert "maschinell" in ui.screen_text().lower()
    ui.keys("esc")
    assert {"0,36", "−0,96"} <= {piece.text for piece in ui.lettering()}
    assert ui.has("Kugel 1")
    assert "(1,00; 0,00) m/s" in ui.screen_text()
    ui.enter("mass", 1, "0")
    assert "Kugel 1: " in ui.screen_text()
    ui.prefer(language="en")
    assert "Ball 1: the mass must be greater than zero." in ui.screen_text()
    ui.prefer(language="es")
    ui.frame()
    assert open_lab(settings=tmp_path / "settings.toml").session.settings.language.name == "Español"


@pytest.mark.parametrize(
    ("code", "text", "mass"),
    [
        ("de", "1,125", 1.125),
        ("de", "1.5", 1.5),
        ("de", "1.125", 1),
        ("en", "1,125", 1),
        ("en", "1.125", 1.125),
    ],
)
def test_a_field_reads_a_comma_as_its_language_means_it(ui, code, text, mass):
    ui.prefer(language=code)
    ui.enter("mass", 1, text)
    assert (ui.ball(1).mass, ui.can_play) == (mass, mass != 1)


def test_a_nudged_field_goes_on_from_its_own_decimal_comma(ui):
    ui.prefer(language="fr")
    ui.enter("velocity x", 1, "1,125")
    ui.click(ui.field("velocity x", 1))
    ui.keys("up up")
    assert (ui.value(ui.field("velocity x", 1)), ui.ball(1).velocity[0]) == ("1,325", 1.325)


def test_files_and_exports_are_the_same_in_every_language(open_lab, tmp_path):
    written = []
    for code in ("en", "fr"):
        ui = open_lab(data=(folder := tmp_path / code))
        ui.prefer(language=code)
        ui.session.documents.show(built_in("lesson-momentum"))
        ui.session.lessons.predict(2.0)
        ui.wait(2, rate=20)
        for name, begin in (
            ("a.toml", ui.session.documents.save_as),
            ("a.csv", partial(export_trials, ui.session)),
        ):
            begin()
            ui.frame()
            ui.finish_work()
            ui.name_file(folder / name)
        written.append(
            [(folder / name).read_bytes() for name in ("a.toml", "a.csv", "trials.json")]
        )
    assert written[0] == written[1]
    assert b"What will the total momentum" in written[1][1]


def test_a_users_own_words_are_left_alone(open_lab):
    ui = open_lab(replace(preset("glancing"), title="Play", description="Week 3.2, part 1"))
    ui.prefer(language="de")
    assert "Play: Week 3.2, part 1" in ui.screen_text()
    ui.session.lessons.origin_to_save.path = Path("lab 1.2, b.toml")
    ui.keys("ctrl+e")
    assert "lab 1.2, b.toml" in ui.screen_text()


def test_a_trial_is_shown_in_the_present_language_after_a_restart(open_lab, tmp_path):
    ui = open_lab(data=tmp_path)
    ui.session.documents.show(built_in("lesson-center-of-mass"))
    ui.session.lessons.go_to(1)
    ui.session.lessons.predict(0.0)
    ui.wait(3, rate=20)
    ui = open_lab(data=tmp_path)
    ui.prefer(language="de")
    ui.keys("shift+l")
    assert ("Schritt 2: " in ui.screen_text(), "center" in ui.screen_text()) == (True, False)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "de_AT@euro"}, "de"),
        ({"LANG": "de_DE", "LANGUAGE": "ca:es"}, "es"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "es_MX", "LC_ALL": "C"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == code


def test_an_engine_message_is_plain_english_to_a_script():
    with pytest.raises(ValueError, match="greater than zero") as refusal:
        Scenario([Ball(0, (0, 0))])
    message = str(pickle.loads(pickle.dumps(refusal.value)))
    assert json.dumps(message) == '"Ball 1: the mass must be greater than zero."'


def test_an_engine_error_keeps_its_code_and_values_and_is_said_in_any_language():
    with pytest.raises(InputError) as refusal:
        Scenario([Ball(1, (0, 0), (60, 0))])
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code, error.values) == ("velocity_too_large", {"number": 1})
    assert error.args == ("Ball 1: keep each velocity component within ±50 m/s.",)
    assert language_of("de").show(error.reason).startswith("Kugel 1: ")


@pytest.mark.parametrize("text", ["mass", "Take {this} as 1.5"])
def test_a_scripts_own_error_is_left_alone(text):
    error = pickle.loads(pickle.dumps(InputError(text)))
    assert (str(error), error.code, error.values) == (text, None, {})
    assert language_of("de").show(error.reason) == text


def test_the_engine_has_english_for_each_of_its_codes_and_for_no_other():
    sources = (path.read_text("utf-8") for path in (catalogues.PROJECT / "engine").rglob("*.py"))
    assert {*re.findall(r'coded\(\s*"(\w+)"', "".join(sources))} == {*ENGLISH}


def test_a_problem_from_the_solver_is_described_in_the_present_language(ui):
    ui.click("Solver")
    ui.click("Watch it")
    assert "Your problem: The balls meet at t = 1.5 s." in ui.screen_text()
    ui.prefer(language="de")
    assert re.search(r"Deine Aufgabe: Die Kugeln .* t = 1,5 s", ui.screen_text())
    assert ui.scenario.description == "The balls meet at t = 1.5 s."


def test_copied_cells_are_the_same_in_every_language(open_lab):
    copied = []
    for code in ("en", "de"):
        ui = open_lab("glancing")
        ui.prefer(language=code)
        ui.keys("shift+right")
        copied.append([*right_now_cells(ui.session), *collision_cells(ui.session)])
    assert copied[0] == copied[1]
    assert ("Ball 1", "Velocity x (m/s)", 2) in [row[:3] for row in copied[1]]


def faults_on(ui, stops):
    found = []
    for name in stops:
        found += [f"{name}: {fault}" for fault in faults(ui)]
    return found


# Each language once, since the tours are long. The smallest window is tightest.
LOOKS = [
    ("en", "larger", (1024, 600)),
    ("de", "largest", (1024, 600)),
    ("de", "largest", (600, 1024)),
    ("es", "large", (1024, 600)),
    ("fr", "normal", (1024, 600)),
]


@pytest.mark.parametrize(("code", "text_size", "size"), LOOKS)
def test_no_text_is_clipped_in_the_lab_or_while_presenting(open_lab, code, text_size, size):
    ui = open_lab(size=size)
    ui.prefer(language=code, text_size=text_size)
    assert faults_on(ui, tour.of_the_lab(ui)) + faults_on(ui, tour.of_the_lessons(ui)) == []
    ui = open_lab(size=(1024, 768) if text_size == "larger" else size)
    ui.prefer(language=code, text_size=text_size)
    assert faults_on(ui, tour.of_a_presentation(ui)) == []


SMALLEST = "screen_size = 13\nchallenges = false\n"
EXHIBITS = [
    *((code, (960, 540), "") for code in language_codes()),
    *((code, (540, 960), "low_controls = true\nchallenges = false") for code in language_codes()),
    ("de", (800, 600), f'{SMALLEST}low_controls = true\nlesson = "lesson-components"'),
    ("fr", (450, 800), f'{SMALLEST}lesson = "lesson-momentum"'),
]


@pytest.mark.parametrize(("code", "size", "config"), EXHIBITS)
def test_nor_in_the_exhibit(open_exhibit, code, size, config):
    languages = [*dict.fromkeys([code, *language_codes()])]
    ui = open_exhibit(f"languages = {languages}\npin = 1234\n{config}", size, awake=False)
    assert faults_on(ui, tour.of_the_exhibit(ui)) == []


@pytest.mark.parametrize(
    ("name", "shown", "masses", "cells"),
    [
        ("es_MX.UTF-8", "0.02 s", {"1,000": 2, "1.000": 1}, "1,1.24,"),
        ("de_CH.UTF-8", "0.02 s", {"1,000": 2, "1.000": 1}, "1;1.24;"),
        ("es_ES.UTF-8", "0,02 s", {"1,000": 1, "1.000": 2}, "1;1,24;"),
        ("it_IT.UTF-8", "0,02 s", {"1,000": 1, "1.000": 2}, "1;1,24;"),
        ("en_GB", "0.02 s", {"1,000": 2, "1.000": 1}, "1,1.24,"),
    ],
)
def test_numbers_and_exports_follow_the_region(
    open_lab, monkeypatch, tmp_path, name, shown, masses, cells
):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_NUMERIC", "LANG"):
        monkeypatch.setenv(variable, name if variable == "LANG" else "")
    ui = open_lab("rear-end")
    ui.session.settings.system_language, ui.session.settings.region = (
        system_language(),
        system_region(),
    )
    ui.keys("shift+right")
    assert f"+4{shown[1]}50" in ui.screen_text()
    export_history(ui.session)
    ui.frame()
    ui.finish_work()
    ui.name_file(tmp_path / "out")
    assert (tmp_path / "out.csv").read_text("utf-8").splitlines()[1].startswith(cells)
    for text, mass in masses.items():  # a refused text leaves the preset's 2 kg
        ui.keys("esc 3")
        ui.enter("mass", 1, text)
        assert (ui.ball(1).mass, ui.can_play) == (mass, mass == 1)
    ui.keys("esc f1")
    assert shown in ui.screen_text()
