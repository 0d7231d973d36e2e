"""Every layout and page, one after another. Each tour yields the name of what is showing."""

from collision_lab.game.files.document import LESSONS, built_in, preset
from collision_lab.game.files.settings_file import View
from collision_lab.game.readings import questions
from collision_lab.game.session.actions import instruments, running
from collision_lab.game.session.kiosk import dials

from .scenes import ideal_gas, plane, soft, sticky, track

LARGEST = plane(0.5, (1000, (-3, 1), (50, -50)), (1000, (3, 0.5), (-50, -50)))
UNDER_OTHER_LAWS = {
    "the largest, turning": sticky(LARGEST),
    "a train between dull walls": sticky(
        track(1, (1, -3, 2), (2, 0, 0), (1, 2, -1), restitution=0.5)
    ),
    "the largest, soft": soft(track(0.5, (1000, -3, 50), (1000, 3, -50)), 1e12),
    "a soft row": soft(track(0.9, (1, -2, 2, 0.3), (1, 0, 0, 0.3), (2, 0.6, 0, 0.3))),
    "a soft wall": soft(track(1, (0.001, 3, 0.5), restitution=0.3)),
}


def _tabs(ui, name):
    for _ in ui.session.tabs:
        yield f"{name}, {ui.session.tab}"
        ui.keys("t")


def _guess(session):
    return next(iter(questions.choices(session.lessons.question)), 1.5)


def of_the_laws(ui):
    for name, scenario in UNDER_OTHER_LAWS.items():
        ui.session.documents.load(scenario)
        ui.keys("shift+right")
        yield from _tabs(ui, name)
        if scenario.contact == "soft":
            ui.keys("t left left left")
            yield f"{name}, pushing"
            ui.keys("shift+right")
            instruments.record_and_overlay(ui.session)
            yield f"{name}, compared"
            ui.keys("shift+t")


def of_the_lab(ui):
    yield "first view"
    ui.keys("5 w")
    yield from _tabs(ui, "before a hit")
    ui.keys("shift+right")
    yield from _tabs(ui, "at a hit")
    ui.keys("l v")
    yield "view"
    ui.set_view(**View(True, True, True, True, True, True, 4)._asdict())
    ui.keys("v c c shift+right right e")
    yield from _tabs(ui, "riding a ball")
    ui.set_view(**View()._asdict())
    ui.keys("c c e")
    for name, scenario in (
        ("recoil", None),
        ("cradle", None),
        ("pool-break", None),
        ("largest", LARGEST),
    ):
        ui.session.documents.load(scenario or preset(name))
        ui.keys("shift+right right")
        yield from _tabs(ui, name)
    for scenario in (preset("pi-100"), ideal_gas(40, seed=1)):
        ui.session.documents.load(scenario)
        ui.keys("shift+right")
        yield scenario.title or "a gas"
    yield from of_the_laws(ui)
    ui.session.documents.load(preset("gas-mixing"))
    ui.keys("g")
    yield "two gases"
    ui.keys("g")
    ui.keys("4")
    for text in ("0", "1000", "2,000", "?"):
        ui.enter("mass", 1, text)
        yield f"a mass of {text}"
    ui.keys("esc 3 shift+right")
    yield "on a track"
    ui.keys("f1")
    for page in ui.items("switch")[1].node.labels:
        yield f"help, {page}"
        ui.keys("right")
    ui.prefer(site="https://physics.example.org/lab/")
    for key in ("m", "k", "i", "o", "u", "ctrl+e", "shift+l", "ctrl+l"):
        ui.keys(key)
        yield ui.session.ui.page
    ui.session.draft.add_step(ui.session.player.frame, ui.session.settings.language)
    ui.session.draft.ask("velocity x")
    yield "writing a step"
    ui.keys("ctrl+o")
    ui.finish_work()
    yield "chooser"
    ui.keys("esc esc")


def of_the_lessons(ui, names=LESSONS):
    for name in names:
        ui.session.documents.show(built_in(name))
        for index in range(len(ui.session.lessons.lesson.steps)):
            ui.session.lessons.go_to(index)
            yield f"{name}, step {index + 1}"
            if ui.session.lessons.question and name == names[0]:
                ui.session.lessons.predict(_guess(ui.session))
                ui.keys("shift+right")
                yield f"{name}, step {index + 1}, answered"


def of_a_presentation(ui):
    ui.keys("3 f5")
    yield "presenting"
    for scenario in (preset("glancing"), preset("recoil"), LARGEST, ideal_gas(40, seed=1)):
        ui.session.documents.load(scenario)
        ui.keys("shift+right right")
        yield from _tabs(ui, f"presenting {scenario.title}")
    yield from of_the_laws(ui)
    yield from of_the_lessons(ui, LESSONS[:1])
    ui.keys("f5")


def of_the_exhibit(ui):
    """It must be attracting, and have a PIN."""
    for _ in ui.exhibit.kiosk.setups:
        yield "attracting"
        ui.frame(12)
    ui.tap((5, 200))
    for shelf in range(len(ui.visit.shelves)):
        ui.visit.turn_to(shelf)
        for card in ui.visit.shelves[shelf]:
            ui.visit.open(card)
            yield str(card.title)
            ui.visit.go()
            if ui.visit.dialog:
                yield f"{card.title}, guessing"
                ui.visit.predict(_guess(ui.session))
            ui.keys("space")
            running.go_to(ui.session, 2.9)
            ui.frame()
            yield f"{card.title}, played"
    say = ui.session.notation.say
    ui.tap(say("Numbers"))
    yield "tables"
    ui.tap(say("Close"))
    ui.visit.begin_typing(dials.speed_dial(ui.session, 0))
    ui.tap("8", "8", say("Decimal mark"), "8", "8")
    yield "keypad"
    ui.tap(say("Cancel"))
    ui.visit.ask_language()
    yield "languages"
    ui.keys("ctrl+shift+q 1 enter 1 enter 1 enter")
    yield "PIN"
    ui.frame(75)
    yield "warning"
