"""A lesson's ending: how each question went, and the file or the code to hand in."""

from ...files.progress_file import Progress
from ...readings import questions
from ...readings.trials import step_title
from ...session.actions import showing, taking
from ...session.actions.parts import on_lessons
from ...session.lessons.coursework import Standing
from ...session.lessons.sitting import Sitting
from ...session.lessons.taking import Lessons
from ...session.session import Session
from ...text.abridging import abridged
from ...text.messages import from_scenario, plural
from ...ui import theme
from ...ui.boxes import Card, Sized, column, row
from ...ui.buttons import Button, Tile
from ...ui.canvas import HEADING, LABEL, QUIET, Style
from ...ui.field import Field
from ...ui.fitting import FirstThatFits
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.speech import Unspoken
from ..panels.standings import STANDINGS
from .page import page, report_or

_HEIGHT = 36


def hand_in(session: Session, window: Box) -> Node:
    say, sitting = session.notation.say, session.lessons.sitting
    back = Button(say("Back to the lesson"), do(showing.open_page, None))
    body: Node = Node()
    if sitting:
        score, steps = _score(session, sitting), _steps(session, sitting)
        form, computer = _form(session, sitting), _this_computer(session, sitting)
        halves = row(
            Sized(column(score, steps, gap=12), width=Span.of(400), grow=3),
            Sized(column(form, computer, gap=12), width=Span.of(330), grow=1),
            gap=theme.LARGE_GAP,
            align="top",
        )
        body = FirstThatFits((halves, column(score, form, steps, computer, gap=12)))
    hint = say("Nothing is uploaded. You hand in the file or the code yourself.")
    return page(session, window, say("Your answers"), body, report_or(session, hint), back)


def _score(session: Session, sitting: Sitting) -> Node:
    say, standings = session.notation.say, sitting.work.all_standings
    title = session.notation.show(from_scenario(sitting.work.lesson.title))
    first, unanswered = standings.count("right at first"), standings.count("open")
    marked = sum(each.is_marked for step in sitting.work.lesson.steps for each in step.questions)
    score = say(
        "{right} of {count} right, {first} at the first try.",
        right=first + standings.count("right later"),
        count=marked,
        first=first,
    )
    left = plural(
        "{count} question is still open.", "{count} questions are still open.", unanswered
    )
    return column(
        Text(abridged(title), QUIET) if title else None,
        Text(score, Style(theme.TITLE, bold=True)) if marked else None,
        Text(session.notation.show(left) if unanswered else say("You have reached the end.")),
        gap=2,
    )


def _steps(session: Session, sitting: Sitting) -> Node:
    show = session.notation.show

    def line(wording: str, standing: Standing) -> Node:
        sign, words = STANDINGS[standing]
        color = theme.GOOD if standing.startswith("right") else theme.TEXT
        result = Text(f"{sign} {show(words)}".strip(), Style(color=color), least_width=190)
        return row(
            Text(wording, QUIET, least_width=260, grow=1),
            Sized(result, width=Span.of(200)),
            align="top",
            gap=4,
        )

    tiles = []
    for index, answering in enumerate(sitting.steps):
        step, standings = answering.step, sitting.work.standings(index)
        name = abridged(show(step_title(index + 1, step.title)))
        asked = (questions.wording(q, step.setup, step.has_moving_frame) for q in step.questions)
        content = column(
            Text(name, Style(bold=True)), *map(line, map(show, asked), standings), gap=2
        )
        if standings:
            go = do(on_lessons, Lessons.go_to, index)
            tiles.append(Tile(name, go, child=content, padding=(10, 6)))
    return Group(column(*tiles, gap=6), name=session.notation.say("Steps"))


def _form(session: Session, sitting: Sitting) -> Node:
    say, progress = session.notation.say, sitting.work.progress
    if session.lessons.is_previewing:
        return _card(say("Hand in"), Text(say("A student hands in here. A preview keeps nothing.")))
    name = Field(
        name=say("Your name"),
        text=progress.student,
        commit=do(taking.type_name),
        is_words=True,
        width=Span(150, 300),
        height=_HEIGHT,
        style=Style(15),
    )
    buttons = (
        Button(label, do(action), is_main=True, height=_HEIGHT, grow=1)
        for label, action in (
            (say("Save the file"), taking.save_file),
            (say("Copy the code"), taking.copy_code),
        )
    )
    about = say(
        "Send the file, or paste the code into your course platform. Either holds your name, "
        "your attempts and your trials."
    )
    return _card(
        say("Hand in"),
        Group(column(Unspoken(name.name, QUIET), name, gap=2), name=name.name, leads=True),
        row(*buttons),
        Text(about, LABEL),
    )


def _this_computer(session: Session, sitting: Sitting) -> Node | None:
    say = session.notation.say
    if session.lessons.is_previewing:
        return None
    variant = Field(
        name=say("Variant"),
        text=str(sitting.variant),
        commit=do(taking.type_variant),
        height=theme.CONTROL_HEIGHT,
    )
    about = say("These numbers are your own. If your worksheet has another variant, type it here.")
    if not sitting.variant:
        about = say("Variant 0 has the lesson’s own numbers. Type the one on your worksheet.")
    numbers = _card(say("Your numbers"), row(Unspoken(variant.name), variant), Text(about, LABEL))
    others = [_earlier(session, *each) for each in sitting.work.others.items()]
    afresh = Button(
        say("Start afresh"), do(taking.start_afresh), enabled=sitting.work.progress.is_begun
    )
    kept = say(
        "These answers were begun on {time}. Starting afresh keeps them here.",
        time=sitting.work.progress.begun,
    )
    sharing = _card(
        say("Someone else’s turn?"),
        row(afresh),
        Text(kept, LABEL),
        Group(column(*others, gap=4), name=say("Earlier answers")) if others else None,
    )
    return column(numbers if sitting.varies else None, sharing, gap=12)


def _earlier(session: Session, name: str, progress: Progress) -> Button:
    say = session.notation.say
    label = say(
        "Go on as {name}, from {time}",
        name=abridged(progress.student) or say("No name"),
        time=progress.begun,
    )
    return Button(label, do(taking.go_on_as, name), id=name)


def _card(title: str, *parts: Node | None) -> Card:
    content = column(Text(title, HEADING), *parts)
    return Card(content, name=title, padding=(12, 10), color=theme.WELL, edge=theme.RULE)
