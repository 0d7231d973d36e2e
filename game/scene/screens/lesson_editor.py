"""Writing a lesson: its steps on the left, and the chosen one's details on the right."""

from ...files.lesson import MAX_STEPS
from ...session.actions import files, lessons
from ...session.actions.parts import on_draft, on_lessons
from ...session.lessons.taking import Lessons
from ...session.lessons.writing import LessonDraft
from ...session.notices import Notice
from ...session.session import Session
from ...text.messages import from_scenario, message_in
from ...ui import theme
from ...ui.boxes import Aligned, Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import Style
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.scroll import Entry, ListBox
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts
from ..panels.step_form import step_form, words_field
from .controls import button
from .page import close_button, page, report_or

_UNDO = do(on_draft, LessonDraft.undo)


def lesson_editor(session: Session, window: Box) -> Node:
    say, has_steps = session.notation.say, session.lessons.can_start
    halves = row(
        Sized(_outline(session), width=Span(280, 300), grow=1),
        Sized(_details(session), width=Span(480, 700), grow=8),
        gap=22,
        align="stretch",
    )
    try_it = do(on_lessons, Lessons.go_to, session.draft.chosen)
    return page(
        session,
        window,
        say("Write a lesson"),
        Shortcuts(halves, keys=(("Ctrl+Z", _UNDO),), grow=1),
        _message(session),
        Button(say("Try it"), try_it, enabled=has_steps),
        Button(say("Save the lesson…"), do(lessons.save), enabled=has_steps),
        button(session, files.SHARE, enabled=has_steps),
        close_button(session),
    )


def _outline(session: Session) -> Node:
    draft, say, show = session.draft, session.notation.say, session.notation.show
    name, retitle = say("The lesson’s title"), do(on_draft, LessonDraft.retitle)
    titles = (show(from_scenario(step.title)) or say("Untitled") for step in draft.lesson.steps)
    steps = ListBox(
        id="steps",
        name=say("Steps"),
        entries=tuple(Entry(f"{number}   {title}") for number, title in enumerate(titles, 1)),
        chosen=draft.chosen if draft.step else None,
        choose=do(on_draft, LessonDraft.choose),
        grow=1,
    )
    moves = (
        Button(
            show(name), do(on_draft, LessonDraft.move_step, by), enabled=draft.can_move(by), grow=1
        )
        for name, by in ((message_in("in a list", "Up"), -1), (message_in("in a list", "Down"), 1))
    )
    remove = do(on_draft, LessonDraft.remove_step)
    order = row(
        *moves,
        Button(say("Remove"), remove, enabled=draft.step is not None, grow=1),
        # The top bar has an Undo too, so this one's name says what it undoes.
        Button(say("Undo in the lesson"), _UNDO, label=say("Undo"), enabled=draft.can_undo, grow=1),
        gap=5,
    )
    add = say("+ Add the present set-up as a step")
    return column(
        Group(words_field(name, draft.lesson.title, retitle, name), name=name, leads=True),
        Button(add, do(lessons.add_step), is_main=True, enabled=draft.can_add, height=34),
        steps,
        Group(order, name=say("Steps")),
    )


def _details(session: Session) -> Node:
    draft, notation = session.draft, session.notation
    if (step := draft.step) is None:
        advice = notation.say("Set up the balls in the lab, and then add that as the first step.")
        return Aligned(Text(advice, Style(18, theme.MUTED), "center"))
    is_other = step.setup not in (session.scenario, session.setup.without_stale_words)
    return step_form(step, draft.ball_choices, is_other and draft.has_room, notation)


def _message(session: Session) -> Notice:
    hint = session.notation.say(
        "Close this page to set up the next step, and come back with Ctrl+L. A "
        "lesson has up to {count} steps.",
        count=MAX_STEPS,
    )
    if session.host.address:  # A browser keeps Ctrl+L for itself.
        hint = session.notation.say(
            "Close this page to set up the next step, and come back by the File page. A "
            "lesson has up to {count} steps.",
            count=MAX_STEPS,
        )
    message, note = report_or(session, hint), session.draft.overflow_note
    return Notice("note", note) if note and message.kind == "hint" else message
