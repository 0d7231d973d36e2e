"""Problems for the Solver tab, written as "m1=2 v1.x=3", and the fields that hold them."""

from collision_lab.game.readings.answers.names import name
from collision_lab.game.session.solver.typed_problem import TypedProblem


def texts_in(listed):
    return dict(each.replace("~", " ").split("=") for each in listed.split())


def on_track(listed, **choices):
    return TypedProblem(texts_in(listed), **choices)


def on_plane(listed, **choices):
    return TypedProblem(texts_in(listed), on_track=False, **choices)


def label(ui, key):
    session = ui.scene.session
    return session.notation.show(name(key, session.worksheet.typed.on_track))


def fill(ui, listed):
    """A ~ stands for a space."""
    for key, text in texts_in(listed).items():
        ui.fill(label(ui, key), text)


def pose(ui, listed, *choices):
    """On a cleared page, after clicking the choices."""
    if ui.session.ui.page != "solver":
        ui.click("Solver")
    with ui.unseen():
        for choice in ("Clear", *choices):
            ui.click(choice)
        fill(ui, listed)
    ui.frame()


def shown(ui, *keys):
    """What their fields show, with = before a value that was found."""
    fields = [ui.find(label(ui, key), "field").node for key in keys]
    return " ".join(f"={each.found}" if each.found else each.text or "?" for each in fields)
