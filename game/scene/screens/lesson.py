"""A lesson in the lab: its steps, and the instruction."""

from dataclasses import replace

from ...files.lesson import TITLE_ROOM
from ...readings import questions
from ...session.actions import files, taking
from ...session.actions.parts import on_lessons
from ...session.lessons.taking import Lessons
from ...session.session import Session
from ...text.messages import from_scenario
from ...ui import icons, theme
from ...ui.boxes import Card, Sized, Space, column, row
from ...ui.buttons import Button
from ...ui.canvas import Style
from ...ui.fitting import FirstThatFits
from ...ui.frozen import frozen
from ...ui.node import Layout, Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.speech import Announced
from ..panels.standings import Chip, of_step
from .controls import button
from .questions import explanation, onward


def steps(session: Session, height: float = 28) -> Node | None:
    """They stand in place of the presets, with as many of their titles as there is room for."""
    sitting, index, notation = session.lessons.sitting, session.lessons.index, session.notation
    if sitting is None or index is None:
        return None
    titles = [notation.show(from_scenario(step.title)) for step in sitting.work.lesson.steps]
    every = range(len(titles))
    standings = [of_step(sitting.work.standings(step)) for step in every]

    def chip(step: int, has_title: bool) -> Button:
        number, (sign, words) = str(step + 1), standings[step]
        return Chip(
            notation.say("Step {number}", number=step + 1),
            do(on_lessons, Lessons.go_to, step),
            lit=step == index,
            label=f"{number}  {titles[step]} {sign.strip()}".strip()
            if has_title
            else number + sign,
            words=notation.show(words),
            tip=notation.say(": ").join(
                filter(None, (titles[step][:TITLE_ROOM], notation.show(words)))
            ),
            height=height,
        )

    previous = button(session, files.PREVIOUS_STEP, icons.previous, height=height)
    following = button(session, files.NEXT_STEP, icons.following, height=height)
    leave = button(session, files.LEAVE_LESSON, height=height)
    cross = button(session, files.LEAVE_LESSON, icons.cross, height=height)
    hand_in = flag = variant = None
    if sitting.work.all_standings:
        hand_in = button(session, taking.HAND_IN, height=height)
        flag = button(session, taking.HAND_IN, icons.tick, height=height)
    if sitting.varies and not session.lessons.is_previewing:
        name, tip = _variant_name(session), notation.say("Choose the variant on your worksheet")
        variant = button(session, taking.HAND_IN, name=name, tip=tip, look="flat", height=height)
    forms = [
        row(previous, *(chip(k, k in titled) for k in every), following, Space(), *ends, gap=6)
        for ends in ((variant, hand_in, leave), (hand_in, cross))
        for titled in (every, [index], [])
    ]
    chips = [replace(chip(k, False), grow=1) for k in every]
    forms.append(row(previous, *chips, following, hand_in, cross, gap=4))
    place = Text(f"{index + 1} / {len(titles)}", align="center", least_width=40, grow=1)
    for middle in ((*chips, hand_in), (*chips, flag), (previous, place, following, flag)):
        forms.append(row(*middle, cross, gap=4))
    return Group(FirstThatFits(tuple(forms)), name=notation.say("Steps"))


def instruction(session: Session, most_height: float, is_brief: bool = False) -> Node | None:
    """A longer one scrolls, to leave room for the arena. A brief one names the lesson only once."""
    lessons, notation = session.lessons, session.notation
    lesson, step, index = lessons.lesson, lessons.step, lessons.index
    if lesson is None or step is None or index is None:
        return None
    place = notation.say("Step {number} of {count}", number=index + 1, count=len(lesson.steps))
    names = step.title, "" if is_brief and index else lesson.title
    titles = [notation.show(from_scenario(title)) for title in names if title]
    text = notation.show(questions.with_values(step.instruction, session.scenario))
    numbers = _variant_name(session) if lessons.variant else ""
    if lessons.answering and lessons.answering.variant != lessons.variant:
        numbers = notation.say("New numbers")
    heading = place, *titles, *filter(None, [numbers])
    words: Node = column(
        Announced("  ·  ".join(heading), Style(theme.SMALL, bold=True), words=". ".join(heading)),
        Announced(text, words=text) if text else None,
        explanation(session) if not step.questions and session.playback.started else None,
        gap=1,
    )
    words = _Capped(words, id=("instruction", index), name=place, least_height=most_height, grow=1)
    if not (step.questions or lessons.can_turn(1)) and any(s.questions for s in lesson.steps):
        words = row(Sized(words, width=Span(200, 200), grow=1), onward(session), gap=12)
    return Card(words, name=place, padding=(12, 5), color=theme.NOTE_WELL, edge=theme.NOTE_WELL)


def _variant_name(session: Session) -> str:
    return session.notation.say("Variant {number}", number=session.lessons.variant)


@frozen(kw_only=True)
class _Capped(Scroll):
    """It asks for no more than its least height."""

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(super().heights(layout, width).least)
