"""Every layout and page, one after another. Each tour yields the name of what is showing."""

from collision_lab.game.files.document import LESSONS, built_in, preset
from collision_lab.game.files.settings_file import View
from collision_lab.game.session.actions import instruments, running
from collision_lab.game.session.kiosk import dials
from collision_lab.game.session.solver.examples import EXAMPLES, FIRST

from .problems import on_plane, on_track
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
    question = session.lessons.question
    return next(iter(question.choice_keys), 1.5 if question.is_prediction else "12")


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


def of_the_solver(ui):
    pucks = "m1=2 m2=1 v1.x=3 v1.y=0 v2.x=0 v2.y=0"
    problems = {
        "cars": EXAMPLES[0].typed,
        "too little": on_plane("m1=2 v1.speed=3 v2_prime.direction=40"),
        "a contradiction": on_track("m1=1 m2=1 v1.x=4 v2.x=0 v1_prime.x=3", sticks=True),
        "a wall": on_plane(
            "m1=123456 v1.x=98765 v1.y=-4321 impact_angle_deg=-61 e=1/7 contact_time=1e-7",
            has_wall=True,
            speed_unit="ft/s",
            mass_unit="lb",
        ),
        "two solutions": on_plane(f"{pucks} v1_prime.direction=20 e=1", is_polar=True),
    }
    ui.keys("i")
    for name, typed in problems.items():
        ui.session.worksheet.pose(typed)
        ui.frame()
        yield f"solver, {name}"
    sheet = ui.session.worksheet
    sheet.switch_hiding()
    for key, text in zip(sheet.askable, ("-1", "2 kg", "-2"), strict=False):
        sheet.attempt(key, text)
    ui.frame()
    yield "solver, checking"
    sheet.bring_back(FIRST, hides_answers=False)
    ui.keys("i")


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
    yield from of_the_solver(ui)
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
