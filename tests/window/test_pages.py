"""The settings, the help and the further scenarios, and the layout of every page."""

from itertools import pairwise

import pytest

from collision_lab.game.files.document import MORE, preset
from collision_lab.game.files.settings_file import Preferences, read_settings
from collision_lab.game.readings.working import MOMENTUM_FORMULA, V1_FORMULA, V2N_FORMULA
from collision_lab.game.session.actions.keys import ACTIONS
from support.look import faults, lowest_contrast
from support.scenes import plane

TOPICS = (
    "Controls",
    "Instruments",
    "Formulas",
    "Questions",
    "Contact laws",
    "Files",
    "Many balls",
    "Classroom",
)


def test_settings_are_kept_for_next_time(windows, monkeypatch):
    ui = windows.open()
    monkeypatch.setattr(ui.host, "display_count", lambda: 2)
    ui.click("Settings")
    for choice in ("Light", "Largest", "Display 2", "Français"):
        ui.click(choice)
    kept = Preferences("fr", "light", "largest", display=2)
    assert read_settings(windows.settings)[0].preferences == kept
    assert windows.open().has("Leçons")


def test_the_largest_text_is_twice_as_large(ui):
    def height_of_title():
        return next(piece.ink.height for piece in ui.lettering() if piece.text == "Settings")

    ui.keys("o")
    heights = []
    for size in ("Normal", "Large", "Larger", "Largest"):
        ui.click(size)
        heights.append(height_of_title() / (heights[0] if heights else 1))
    assert heights[1:] == pytest.approx([1.25, 1.5, 2], abs=0.1)


def test_the_language_switch_keeps_the_focus_as_the_language_changes(ui):
    ui.keys("o")
    ui.tab_to("English")
    ui.keys("right right")
    assert (ui.focused, ui.value("Idioma", "switch")) == (("option", "Español"), "Español")


def test_a_display_that_is_not_plugged_in_is_not_shown_as_chosen(ui):
    ui.prefer(display=3)
    ui.keys("o")
    assert ui.value("Present on", "switch") == "Where the window is"


def help_texts(ui):
    ui.keys("f1")
    texts = []
    for topic in TOPICS:
        assert ui.value("Topics") == topic
        texts += ui.names("text")
        ui.keys("right")
    return texts


def test_the_help_lists_every_key_beside_what_it_does(ui):
    texts = help_texts(ui)
    pairs = {*pairwise(texts)}
    assert {(action.keys[0], str(action.help)) for action in ACTIONS if action.help} <= pairs
    assert {("G", "Make or change a gas"), ("K", "The gallery of lessons")} <= pairs


def test_the_help_has_the_workings_formulas_and_the_model(ui):
    texts = help_texts(ui)
    assert {MOMENTUM_FORMULA, V1_FORMULA, V2N_FORMULA} <= {*texts}
    assert "The model: idealized rigid-body, frictionless contact" in texts
    assert "the program opens no network connection" in ui.message


def test_a_long_topic_scrolls_by_keys(ui):
    ui.prefer(text_size="largest")
    ui.keys("f1 right right right")
    last = "modeled here."
    assert last not in ui.screen_text()
    ui.keys("end")
    assert last in ui.screen_text()


def test_a_scenario_is_chosen_by_the_arrows_and_enter(ui):
    ui.keys("m right right down")
    assert ui.focused == ("button", preset(MORE[6]).title)
    ui.keys("enter")
    assert (ui.scenario, ui.has("Play")) == (preset(MORE[6]), True)


def test_the_arrows_bring_the_last_scenario_into_sight(ui):
    ui.prefer(text_size="largest")
    ui.keys("m right")
    assert preset(MORE[-1]).title not in ui.screen_text()
    ui.keys("left")
    assert preset(MORE[-1]).title in ui.screen_text()


@pytest.mark.parametrize("page", ["ctrl+e", "shift+l", "o", "f1", "m"])
def test_a_page_shows_a_report_with_its_offer(windows, page):
    ui = windows.open()
    ui.enter("mass", 1, "7")
    ui.keys("esc 2")
    report = ui.session.notices.report
    ui.keys(page)
    ui.session.notices.report = report
    assert ui.message == "Your unsaved work was put aside."
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 7


def test_esc_leads_from_the_chooser_back_to_the_page_that_opened_it(windows):
    ui = windows.open()
    ui.keys("shift+right l shift+l")
    ui.click("Export CSV…")
    ui.finish_work()
    ui.choose("Files", 0)
    ui.keys("esc")
    assert ui.has("Trial log", "region")


def test_typing_goes_on_in_the_name_after_a_folder_is_entered_by_mouse(windows):
    (windows.folder / "Year 2").mkdir()
    ui = windows.open()
    ui.keys("ctrl+s")
    ui.finish_work()
    ui.choose("Files", 1)
    ui.choose("Files", 1)
    ui.finish_work()
    ui.name_file("carts")
    assert (windows.folder / "Year 2" / "carts.toml").exists()


def pages_of(ui):
    for keys in ("ctrl+e", "shift+l", "o", "m", "f1", *["right"] * 6, "ctrl+shift+s"):
        ui.keys(keys)
        ui.finish_work()
        yield keys
        for bar in ui.items("scrollbar"):
            ui.scene.controls.scrolls[bar.node.area] = bar.node.whole
            yield f"the end of {keys}"


@pytest.mark.parametrize(
    ("language", "text_size"), [("en", "normal"), ("de", "normal"), ("de", "largest")]
)
@pytest.mark.parametrize(
    ("size", "theme"),
    [
        ((1024, 600), "dark"),
        ((1280, 720), "light"),
        ((1920, 1080), "contrast"),
        ((720, 1280), "light"),
        ((600, 1024), "dark"),
    ],
)
def test_no_page_has_faults(windows, size, theme, language, text_size):
    ui = windows.open(size=size)
    ui.keys("ctrl+s")
    ui.name_file("carts")
    ui.enter("mass", 1, "7")
    ui.keys("esc shift+right l")
    ui.session.documents.load(
        plane(1 / 3, (999.99999, (-2, 1), (50, -50 / 3)), (1.23456e-300, (1, 0), (-50, 1e-5)))
    )
    ui.keys("c shift+right l")
    log = ui.session.trials
    log.add(log.trials[0]._replace(prediction=1.5, outcome=1.2, unit="m/s", verdict="wrong"))
    ui.prefer(theme=theme, language=language, text_size=text_size)
    for page in pages_of(ui):
        # The chooser shortens a long folder from its start.
        assert [fault for fault in faults(ui) if "cut short: …" not in fault] == [], page
        assert lowest_contrast(ui)[0] >= 4.5, page
