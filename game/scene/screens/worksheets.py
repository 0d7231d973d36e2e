"""The page that makes a lesson's worksheets and their key."""

from ...readings.lessons.variants import varies
from ...readings.worksheets.paper import title_of
from ...session.actions import files, showing, worksheets
from ...session.session import Session
from ...text.abridging import abridged
from ...text.language import language_codes, language_of
from ...ui import theme
from ...ui.boxes import Sized, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import HEADING, QUIET
from ...ui.field import Field
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ..panels.speech import Unspoken
from .controls import button
from .page import page, report_or


def worksheets_page(session: Session, window: Box) -> Node:
    say, back = session.notation.say, session.ui.page_before_worksheets
    body = row(Sized(_form(session), width=Span(240, 640)), align="top", grow=1)
    hint = report_or(session, say("Each file opens in a browser, and prints on A4 or Letter."))
    close = Button(say("Close"), do(showing.open_page, back))
    return page(session, window, say("Worksheets"), body, hint, close)


def _form(session: Session) -> Node:
    notation, say, lesson = session.notation, session.notation.say, session.lessons.lesson
    if not (lesson and lesson.steps):
        return Text(say("This lesson has no questions."))
    count = Field(
        id="variants to print",
        name=notation.show(worksheets.HOW_MANY),
        text=session.ui.variants_to_print,
        commit=do(worksheets.type_count),
        commits_as_typed=True,
    )
    about = (
        say("Each has other numbers. With 0, there is one sheet with the lesson’s own.")
        if varies(lesson)
        else say("No value in this lesson is marked to vary, so the variants are all alike.")
    )
    languages = Switch(
        say("Language"),
        tuple(language_of(code).name for code in language_codes()),
        language_codes().index(worksheets.language_to_print(session).code),
        do(worksheets.choose_language),
    )
    has_key = worksheets.can_give_key(session)
    saves = row(
        Button(say("Save the worksheets") + "…", do(worksheets.save_sheets), is_main=True),
        Button(say("Save the key") + "…", do(worksheets.save_key), enabled=has_key),
    )
    why = say(
        "The key would give the answers away while the lesson is being taken. Save it from "
        "the editor."
    )
    editor = button(session, files.EDIT_LESSON, name=say("Edit this lesson"))
    return column(
        Text(abridged(title_of(lesson, notation.language)), HEADING),
        Text(
            say(
                "A worksheet has each step’s picture, values and questions. The key has every "
                "variant’s answers and working."
            )
        ),
        column(Unspoken(count.name, QUIET), row(count, Text(about, QUIET, least_width=200)), gap=2),
        column(Unspoken(languages.name, QUIET), row(languages), gap=2),
        saves,
        None if has_key else column(Text(why, QUIET), row(editor)),
        gap=theme.LARGE_GAP,
    )
