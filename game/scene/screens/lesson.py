"""A lesson in the lab: its steps, the instruction, and the prediction."""

from dataclasses import replace

from ...files.lesson import TEXT_ROOM, TITLE_ROOM
from ...readings import questions
from ...session.actions import files
from ...session.actions.parts import on_lessons
from ...session.lessons.taking import Lessons
from ...session.session import Session
from ...text.messages import from_scenario
from ...ui import icons, theme
from ...ui.boxes import Card, Sized, Space, column, row
from ...ui.buttons import Button
from ...ui.canvas import Style
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.prediction import asking, checking
from ..panels.speech import Announced
from .controls import button

_LONG_TEXT_HEIGHT = 72


def steps(session: Session, height: float = 28) -> Node | None:
    """They stand in place of the presets, with as many of their titles as there is room for."""
    lesson, index, notation = session.lessons.lesson, session.lessons.index, session.notation
    if lesson is None or index is None:
        return None
    titles = [notation.show(from_scenario(step.title)) for step in lesson.steps]

    def chip(step: int, has_title: bool) -> Button:
        return Button(
            notation.say("Step {number}", number=step + 1),
            do(on_lessons, Lessons.go_to, step),
            lit=step == index,
            label=f"{step + 1}  {titles[step]}".strip() if has_title else str(step + 1),
            tip=titles[step][:TITLE_ROOM],
            height=height,
        )

    previous = button(session, files.PREVIOUS_STEP, icons.previous, height=height)
    following = button(session, files.NEXT_STEP, icons.following, height=height)
    leave = button(session, files.LEAVE_LESSON, height=height)
    cross = button(session, files.LEAVE_LESSON, icons.cross, height=height)
    every = range(len(titles))
    forms = [
        row(previous, *(chip(k, k in titled) for k in every), following, Space(), leave, gap=6)
        for titled in (every, [index], [])
    ]
    place = Text(f"{index + 1} / {len(titles)}", align="center", least_width=100, grow=1)
    for middle in ([replace(chip(k, False), grow=1) for k in every], [place]):
        forms.append(row(previous, *middle, following, Space(0), cross, gap=4))
    return Group(FirstThatFits(tuple(forms)), name=notation.say("Steps"))


def instruction(session: Session, is_brief: bool = False) -> Node | None:
    """A brief one names the lesson only in its first step."""
    lesson, index, notation = session.lessons.lesson, session.lessons.index, session.notation
    if lesson is None or index is None:
        return None
    step = lesson.steps[index]
    place = notation.say("Step {number} of {count}", number=index + 1, count=len(lesson.steps))
    names = step.title, "" if is_brief and index else lesson.title
    titles = [notation.show(from_scenario(title)) for title in names if title]
    text = notation.show(from_scenario(step.instruction))
    heading = place, *titles
    words: Node = column(
        Announced("  ·  ".join(heading), Style(theme.SMALL, bold=True), words=". ".join(heading)),
        Announced(text, words=text) if text else None,
        gap=1,
    )
    if len(step.instruction) > TEXT_ROOM or any(len(title) > TITLE_ROOM for title in titles):
        area = Scroll(words, id=("instruction", index), name=place, least_height=_LONG_TEXT_HEIGHT)
        words = Sized(area, height=Span(0, 0))  # so that a long text leaves room for the arena
    return Card(words, name=place, padding=(12, 5), color=theme.NOTE_WELL, edge=theme.NOTE_WELL)


def prediction(session: Session) -> Node | None:
    lessons, notation = session.lessons, session.notation
    step, question = lessons.step, lessons.question
    if step is None or question is None:
        return None
    wording = notation.show(questions.wording(question, session.scenario, step.has_moving_frame))
    if made := lessons.prediction:
        answer = checking(question, made, _onward(session), session.host.has_keys, notation)
    else:
        can_predict = not session.setup.refused_text
        answer = asking(
            question,
            wording,
            lessons.guess_text,
            lessons.guess_error,
            can_predict,
            notation,
            has_keys=session.host.has_keys,
        )
    body = column(Announced(wording, Style(16), words=wording), answer)
    # The padding keeps a focus ring in sight when the area scrolls.
    return Scroll(Sized(body, padding=(0, 4)), id="prediction", name=wording, least_height=150)


def _onward(session: Session) -> Node | None:
    """Beside the verdict, so that nobody has to hunt for the next step."""
    if not session.lessons.can_turn(1):
        return None
    name = session.notation.say("On to step {number}", number=(session.lessons.index or 0) + 2)
    return Group(button(session, files.NEXT_STEP, name=name, is_main=True), name=name, leads=True)
