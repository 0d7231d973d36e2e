"""Ways into the lesson editor, and of using it."""

from collision_lab.game.files.document import Document, open_document
from collision_lab.game.files.lesson import Lesson, Step
from collision_lab.game.files.question import Question

from .scenes import track

ADD = "+ Add the present set-up as a step"
# Elastic, so ball 1 goes on at 1 m/s and ball 2 at 4 m/s.
CARTS = Step(track(1, (2, -3, 3), (1, 3)), "Carts", questions=(Question("velocity x", 1),))


def take(ui, *steps):
    ui.session.documents.show(Document(steps[0].setup, None, Lesson("Test", steps), 0))
    ui.frame()


def edit(ui, *steps):
    take(ui, *steps)
    ui.keys("ctrl+l")


def steps_of(ui):
    return ui.session.draft.lesson.steps


def write(ui, field, text):
    """In place of what it holds. The field keeps the focus."""
    ui.click(field, "field")
    ui.keys("ctrl+a backspace")
    for row, line in enumerate(text.split("\n")):
        ui.keys("enter" if row else "")
        ui.type(line)


def finish_checks(ui):
    with ui.unseen():
        while ui.scene.session.draft.checks.is_busy:
            ui.frame()
    ui.frame()


def says(ui, words):
    """Whether or not it is scrolled into sight."""
    return any(words in name.replace("\u00a0", " ") for name in ui.names())


def saved_and_opened(ui, folder):
    ui.click("Save the lesson…")
    ui.name_file(folder / "lesson")
    lesson = open_document(str(folder / "lesson.toml")).lesson
    assert lesson == ui.session.draft.lesson
    return lesson
