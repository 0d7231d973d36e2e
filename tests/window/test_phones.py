"""The page's screens on phones and tablets, in a frame, and under a browser's zoom."""

import re

import pytest

from collision_lab.game.files.document import LESSONS, built_in
from collision_lab.game.ui.events import LEFT_TO_A_BROWSER
from collision_lab.game.ui.widget import Widget
from support import tour
from support.look import faults

UPRIGHT, SIDEWAYS = (390, 844), (844, 390)
SIZES = [
    UPRIGHT,
    (360, 640),
    (320, 568),
    SIDEWAYS,
    (640, 360),
    (800, 500),
    (960, 600),
    (768, 1024),
    (1366, 657),
]
NAMES_A_KEY = re.compile(r"\b(Ctrl|Shift|Esc|Enter|Space|Page (Up|Down)|F\d+|(press|with) [A-Z])\b")


@pytest.fixture
def open_page(open_lab):
    def open_one(size, scenario="equal-masses", has_keys=False, language="en"):
        ui = open_lab(scenario, size, language=language)
        ui.host.address, ui.host.has_keys = "https://school.example/lab/", has_keys
        ui.size_as_a_page()
        return ui

    return open_one


def is_in_sight(item):
    return item.within.clip.inset(-0.5, -0.5).holds(item.box)


def small_targets(ui):
    """A ball or a ring is as large as the arena allows, and has fields too."""
    return [
        (item.node.name, item.box[2:])
        for item in ui.items()
        if isinstance(item.node, Widget)
        and item.node.role not in ("handle", "scrollbar", "list")
        and min(item.box[2:]) * ui.scene.canvas.scale < 23.99
    ]


@pytest.mark.parametrize(
    ("size", "language"), [(UPRIGHT, "en"), ((320, 568), "de"), ((640, 360), "de")]
)
def test_nothing_is_clipped_and_every_control_is_large_enough(open_page, size, language):
    ui = open_page(size, language=language)
    for visit in (tour.of_the_lab(ui), tour.of_the_lessons(ui, LESSONS[:1])):
        for screen in visit:
            assert (screen, faults(ui), small_targets(ui)) == (screen, [], [])


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_nor_while_presenting_or_in_the_exhibit(open_page, open_exhibit, size):
    ui = open_page(size, language="de")
    for screen in tour.of_a_presentation(ui):
        assert (screen, faults(ui)) == (screen, [])
    ui = open_exhibit('pin = "1234"\nlanguages = ["de", "en"]', size, awake=False)
    ui.size_as_a_page()
    for screen in tour.of_the_exhibit(ui):
        assert (screen, faults(ui), small_targets(ui)) == (screen, [], [])


@pytest.mark.parametrize("size", SIZES)
def test_the_balls_and_play_are_in_sight_and_so_is_each_question_and_verdict(open_page, size):
    ui = open_page(size, language="de")
    find = lambda id: ui.scene.layout().find(id)  # noqa: E731
    for preset in "15":
        ui.keys(preset)
        assert is_in_sight(find("arena")) and is_in_sight(find("play"))
    ui.session.documents.show(built_in(LESSONS[0]))
    for step in (2, 3):
        ui.frame()
        assert is_in_sight(find("arena")) and is_in_sight(ui.find("Deine Vorhersage", "field"))
        ui.fill("Deine Vorhersage", "1")
        with ui.unseen():
            ui.wait(3, rate=20)
        assert is_in_sight(find("arena")) and is_in_sight(ui.find(f"Weiter zu Schritt {step}"))
        ui.click(f"Weiter zu Schritt {step}", "button")


def test_the_menu_holds_the_tools_and_closes_on_a_choice(open_page):
    ui = open_page(UPRIGHT)
    assert not ui.has("Settings")
    ui.click("Menu")
    assert all(map(ui.has, ("File", "Share", "View", "Present", "Mute", "Settings", "Help")))
    assert faults(ui) == []
    ui.click("Settings")
    assert (ui.has("Theme", "switch"), ui.has("Help")) == (True, False)


def test_a_phone_has_the_balls_sizes_and_places_among_the_extras(open_page):
    ui = open_page(UPRIGHT, "glancing")
    assert not ui.has("Ball 1, radius")
    ui.click("Extras…")
    ui.enter("radius", 1, "0.5")
    ui.enter("position y", 1, "1")
    assert (ui.ball(1).radius, ui.ball(1).position) == (0.5, (-3, 1))


def test_a_lesson_of_twenty_steps_keeps_them_to_one_line(open_page):
    ui = open_page(UPRIGHT)
    lesson = built_in(LESSONS[0]).lesson
    ui.session.lessons.take_up(lesson._replace(steps=lesson.steps * 4), 0)
    ui.click("Next step")
    assert (ui.find("Steps", "group").box.height, ui.has("2 / 20")) == (34, True)


def texts(ui):
    return " ".join(item.node.describe()[0] for item in ui.items() if item.node.role != "field")


@pytest.mark.parametrize("size", [UPRIGHT, (1024, 768)])
def test_without_a_keyboard_only_the_help_names_keys(open_page, size):
    ui = open_page(size)
    with ui.unseen():
        for visit in (tour.of_the_lab, tour.of_the_lessons, tour.of_a_presentation):
            for screen in visit(ui):
                if not screen.startswith(("help", "chooser", "a mass of")):
                    assert (screen, NAMES_A_KEY.findall(texts(ui))) == (screen, [])


def test_a_page_names_no_key_that_the_browser_keeps_and_no_other_display(open_page):
    ui = open_page((1280, 720), has_keys=True)
    with ui.unseen():
        for visit in (tour.of_the_lab, tour.of_a_presentation):
            for screen in visit(ui):
                tips = (item.node.tip for item in ui.items() if isinstance(item.node, Widget))
                text = " ".join((texts(ui), *tips))
                found = [
                    each for each in (*LEFT_TO_A_BROWSER, "Quit", "Present on") if each in text
                ]
                assert (screen, found) == (screen, [])
