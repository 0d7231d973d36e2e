"""The Lessons tab: a gallery of the built-in lessons, the open one, and ways to others."""

from typing import NamedTuple

from ...files.document import LESSONS, built_in
from ...files.lesson import TITLE_ROOM, Lesson
from ...readings.frames import Notation
from ...session.actions import files, showing
from ...session.actions.lessons import open_built_in, write_another
from ...session.lessons.coursework import answered_in
from ...session.session import Session
from ...text.messages import Message, from_scenario, message, plural
from ...ui import theme
from ...ui.boxes import Card, Grid, Sized, Space, column, row
from ...ui.buttons import Button, Tile
from ...ui.canvas import HEADING, QUIET, Style
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from ..arena.thumbnail import Thumbnail
from ..panels.parts import SMALL_BUTTON
from .controls import button
from .page import page, report_or

_TITLE = Style(15, bold=True)
_PADDING = (10, 10)


class _Cover(NamedTuple):
    step: int  # whose set-up is the picture
    teaches: Message


_COVERS = {
    "lesson-momentum": _Cover(1, message("Add up the momenta before and after each hit.")),
    "lesson-elastic": _Cover(0, message("Change e, and see how much kinetic energy is lost.")),
    "lesson-components": _Cover(4, message("Split a glancing hit into two directions.")),
    "lesson-recoil": _Cover(1, message("Push two balls apart, and see which gets the energy.")),
    "lesson-center-of-mass": _Cover(4, message("Ride along, and every collision looks simple.")),
    "lesson-bounce": _Cover(
        0, message("Throw clay and rubber at a wall, and compare the impulses.")
    ),
    "lesson-bumper": _Cover(1, message("Spread an impulse over more time, as an airbag does.")),
    "lesson-equal-forces": _Cover(0, message("See Newton’s third law at every moment of a hit.")),
    "lesson-crossing": _Cover(0, message("Add two momenta as arrows, and follow the wreck.")),
    "lesson-spin": _Cover(1, message("Keep angular momentum, and find the energy in the spin.")),
    "lesson-gas": _Cover(2, message("Get pressure and temperature out of many small hits.")),
}


def lessons(session: Session, window: Box) -> Node:
    say, lesson = session.notation.say, session.lessons.lesson
    tiles = [_tile(name, session) for name in LESSONS]
    gallery = Grid((*tiles, _your_own(session)), least_width=290, gap=12, fills=True)
    body = column(
        _open_lesson(session, lesson) if lesson else None,
        Group(gallery, name=say("Built-in lessons"), leads=lesson is None, grow=1),
        gap=12,
        grow=1,
    )
    hint = say("In a lesson, you predict what will happen, and then run it to check.")
    mark = button(session, files.MARK, height=SMALL_BUTTON)
    return page(session, window, say("Lessons"), body, report_or(session, hint), mark)


def _tile(name: str, session: Session) -> Tile:
    notation, open_lesson = session.notation, session.lessons.lesson
    lesson, cover = built_in(name).lesson, _COVERS[name]
    assert lesson
    title = notation.show(from_scenario(lesson.title))
    picture = Thumbnail(lesson.steps[cover.step].setup, Span(64, 84), zoom=2.5, grow=1)
    length = _step_count(lesson, notation)
    if done := answered_in(lesson, session.lessons.store):
        asked = sum(len(step.questions) for step in lesson.steps)
        length = notation.say("{done} of {count} answered", done=done, count=asked)
    count = Text(length, Style(theme.SMALL, theme.MUTED), least_width=100)
    content = column(
        picture,
        row(Text(title, _TITLE, least_width=120, grow=1), count),
        # Two lines are kept for it, so that the pictures in a row are equally tall.
        Sized(column(Text(notation.show(cover.teaches), QUIET)), height=Span.of(36)),
        gap=6,
    )
    action = do(open_built_in, name)
    return Tile(title, action, lit=lesson == open_lesson, child=content, padding=_PADDING)


def _your_own(session: Session) -> Card:
    say = session.notation.say
    if session.lessons.lesson:
        write = Button(say("Write a new lesson…"), do(write_another), height=34, grow=1)
    else:
        write = button(session, files.EDIT_LESSON, height=34, grow=1)
    about = say("Turn your set-ups into steps with questions, or open a lesson from a file.")
    content = column(
        Space(),
        Text(say("Your own lesson"), _TITLE, "center"),
        Text(about, QUIET, "center"),
        row(write, button(session, files.OPEN, height=34, grow=1)),
        Space(),
    )
    return Card(content, name=say("Your own lesson"), padding=(12, 4), edge=theme.EDGE)


def _open_lesson(session: Session, lesson: Lesson) -> Card:
    say, index = session.notation.say, session.lessons.index
    if session.draft.will_go_back:
        index = session.draft.chosen
    if index is None:
        place = _step_count(lesson, session.notation)
        go = button(session, files.START_LESSON, is_main=True, tip="")
    else:
        place = say("Step {number} of {count}", number=index + 1, count=len(lesson.steps))
        go = Button(say("Continue"), do(showing.open_page, None), is_main=True)
    title = session.notation.show(from_scenario(lesson.title)) or say("Untitled")
    words = column(
        Text(title, HEADING, shorten="end" if len(title) > TITLE_ROOM else ""), Text(place), gap=0
    )
    name = say("The open lesson")
    buttons = row(go, button(session, files.EDIT_LESSON, name=say("Edit the lesson…")))
    content = row(Sized(words, width=Span(220, 220), grow=1), Group(buttons, name=name, leads=True))
    return Card(content, name=name, color=theme.WELL, edge=theme.ACCENT)


def _step_count(lesson: Lesson, notation: Notation) -> str:
    return notation.show(plural("{count} step", "{count} steps", len(lesson.steps)))
