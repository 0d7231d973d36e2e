"""The card with a step's questions: one at a time, and then what came of each."""

from collections.abc import Iterator

from ...files.question import WORDS, Question
from ...readings import questions
from ...session.actions import files, taking
from ...session.lessons.answering import Answering
from ...session.lessons.given import Given
from ...session.session import Session
from ...text.figures import exact
from ...ui import theme
from ...ui.boxes import Card, Layers, Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import LABEL, QUIET, Style
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from ..panels import prediction
from ..panels.speech import Announced
from ..panels.standings import Chip
from ..panels.working import working
from .controls import button
from .force import force_graph

_COLUMN = Span.of(290)  # its least width
_GRAPH_HEIGHT = 190
_SHORT_CHOICES = 30  # characters in all


def questions_card(session: Session) -> Node | None:
    answering, show = session.lessons.answering, session.notation.show
    if answering is None or (question := answering.question) is None:
        return None
    wording, given = show(answering.wording(question)), answering.shown
    heading = row(
        _places(session, answering),
        Announced(wording, Style(16), "left", 240, words=wording, grow=1),
    )
    if given is None:
        main = column(heading, *_asking(session, answering, question, wording))
    else:
        main = column(heading, *_checking(session, answering, given), gap=6)
    body = _beside(main, *_asides(session, answering))
    # The padding keeps a focus ring in sight when the area scrolls.
    area = "prediction", session.lessons.index, answering.row, given is None
    return Scroll(Sized(body, padding=(0, 4)), id=area, name=wording, least_height=150)


def needs_room(session: Session) -> bool:
    """Whether the card holds more than a short question, or its verdict."""
    answering = session.lessons.answering
    if not (answering and (question := answering.question)):
        return False
    if answering.shown is None and question.choices:
        return sum(map(len, question.choices)) > _SHORT_CHOICES
    is_about_force = session.shows_force_with_answer and question.ask != WORDS
    return bool(answering.shown) and (answering.shows_verdicts or is_about_force)


def onward(session: Session) -> Button:
    """So that nobody has to hunt for what comes next."""
    lessons, say = session.lessons, session.notation.say
    if lessons.answering and (following := lessons.answering.next_row) is not None:
        choose = do(taking.on_answering, Answering.choose, following)
        return Button(say("Next question"), choose, is_main=True)
    if lessons.can_turn(1):
        name = say("On to step {number}", number=(lessons.index or 0) + 2)
        return button(session, files.NEXT_STEP, name=name, is_main=True)
    return button(session, taking.HAND_IN, name=say("Finish"), is_main=True)


def explanation(session: Session) -> Node | None:
    if not ((step := session.lessons.step) and step.explanation):
        return None
    text = session.notation.show(questions.with_values(step.explanation, session.scenario))
    well, name = theme.NOTE_WELL, session.notation.say("Explanation")
    return Card(Announced(text, words=text), name=name, padding=(10, 5), color=well, edge=well)


def _places(session: Session, answering: Answering) -> Node | None:
    """Until the run has been checked, they tell only how far the student has come."""
    rows, say = answering.rows, session.notation.say
    if len(rows) < 2:
        return None
    if not answering.shows_verdicts:
        asked = [*(k for k in rows if answering.given(k)), *answering.open_rows]
        place = say(
            "{number} of {count}", number=asked.index(answering.row or 0) + 1, count=len(rows)
        )
        return Text(place, Style(theme.SMALL, theme.MUTED, bold=True), least_width=100)

    def chip(number: int, at: int) -> Chip:
        given = answering.given(at)
        sign = "" if given is None else "✗" if given.is_wrong else "✓"
        return Chip(
            say("Question {number}", number=number),
            do(taking.on_answering, Answering.choose, at),
            lit=at == answering.row,
            label=f"{number} {sign}".strip(),
            words=prediction.verdict(given, session.notation).spoken() if given else "",
            height=26,
        )

    return Group(row(*(chip(*each) for each in enumerate(rows, 1)), gap=4), name=say("Questions"))


def _asking(
    session: Session, answering: Answering, question: Question, wording: str
) -> list[Node | None]:
    notation, say, enabled = session.notation, session.notation.say, not session.setup.refused_text
    starts_run = answering.hides_result and len(answering.open_rows) == 1
    advice = say("The run waits until you have answered them all.")
    if keys := question.choice_keys:
        labels = [
            notation.show(questions.answer_words(question, k, session.scenario)) for k in keys
        ]
        advice = say("The run waits until you have chosen.") if starts_run else advice
        return [prediction.choosing(question, labels, enabled, notation), Text(advice, LABEL)]
    if question.ask == WORDS:
        advice = say("Try things out first, if you like. The run is yours to play.")
    elif starts_run:
        advice = say("Type your prediction, and press Enter. The run waits for it.")
    is_advised = not answering.error and (session.host.has_keys or not starts_run)
    field = prediction.typing(
        *(question, wording, answering.text, answering.error, notation),
        enabled=enabled,
        starts_run=starts_run,
    )
    return [field, Text(advice, LABEL) if is_advised else None]


def _checking(session: Session, answering: Answering, given: Given) -> list[Node | None]:
    notation, say = session.notation, session.notation.say
    figures = (
        None if given.is_carried else prediction.figures(given, answering.shows_verdicts, notation)
    )
    if given.trouble:
        return [figures, Text(say("There is no outcome to check."), QUIET)]
    if not answering.shows_verdicts:
        times = [each.at for each in answering.step.questions if each.is_of_gas]
        to_gas = say("Play on to t = {time} s.", time=exact(max(times, default=0)))
        return [figures, Text(to_gas if times else say("Play on to the collision."), QUIET)]
    slip, go_on = notation.show(given.verdict.slip), onward(session)
    sought = session.ui.sought[1]
    again = None if given.is_right else _again(session, answering, given)
    # The next Tab goes to the first of these.
    buttons = row(*((again, go_on) if given.is_wrong else (go_on, again)), gap=6)
    # A small window scrolls no further than to these, so that the balls stay in sight.
    choices = Layers((Group(buttons, name=go_on.name, leads=True), Node(id=("card", sought))))
    verdict, switch = (
        prediction.verdict(given, notation),
        _working_button(session, answering, given),
    )
    why = Announced(slip, words=slip) if slip else None
    after = explanation(session) if answering.is_done else None
    return [figures, _outcome(verdict, switch, why, choices, after), _remark(session, given)]


def _outcome(
    verdict: Node, switch: Node | None, slip: Node | None, choices: Node, after: Node | None
) -> Node:
    """In as few lines as the width allows. The buttons come before the explanation."""
    slip, after = (each and Sized(each, width=Span(0, 0)) for each in (slip, after))
    forms = (
        column(row(verdict, switch, choices), slip, after, gap=6),
        column(row(verdict, switch), slip, row(choices), after, gap=6),
        column(row(verdict, choices), slip, after, switch and row(switch), gap=6),
    )
    return FirstThatFits(forms)


def _remark(session: Session, given: Given) -> Text | None:
    say, lessons = session.notation.say, session.lessons
    if given.question.is_of_gas:
        share = round(100 * questions.GAS_TOLERANCE)
        chance = say("Chance plays a part in a gas, so within {share}% is right.", share=share)
        return Text(chance, LABEL)
    is_first = given.question.is_prediction and given.is_right and lessons.index == 0
    if not is_first or lessons.is_previewing or session.ui.is_presenting:
        return None
    if session.host.has_keys:
        return Text(
            say("Your prediction and this collision are in the trial log (Shift+L)."), LABEL
        )
    return Text(say("Your prediction and this collision are in the trial log, under File."), LABEL)


def _again(session: Session, answering: Answering, given: Given) -> Button:
    say = session.notation.say
    name = say("Try again") if given.is_wrong else say("Change my answer")
    if given.question.is_prediction and answering.step.vary:
        name = say("Try with new numbers")
    return Button(name, do(taking.try_again))


def _working_button(session: Session, answering: Answering, given: Given) -> Button | None:
    say = session.notation.say
    if given.is_carried or not given.question.is_prediction:
        return None
    name = say("Hide the working") if answering.shows_working else say("Show the working")
    return Button(name, do(taking.on_answering, Answering.switch_working), id="the working")


def _asides(session: Session, answering: Answering) -> Iterator[Node]:
    if answering.shows_working and (given := answering.shown):
        lines = working(tuple(map(session.notation.show, given.working)), session.notation)
        name = session.notation.say("The working")
        yield Card(lines, name=name, padding=(10, 4), color=theme.WELL, edge=theme.WELL)
    if session.shows_force_with_answer:
        yield column(Sized(force_graph(session), height=Span.of(_GRAPH_HEIGHT)))


def _beside(main: Node, *asides: Node) -> Node:
    """In as many columns as there is room for."""

    def columns(*parts: Node) -> Node:
        sized = (Sized(each, width=_COLUMN, grow=3 if each is main else 1) for each in parts)
        return row(*sized, gap=12, align="top")

    if not asides:
        return main
    forms = columns(main, *asides), columns(main, column(*asides)), column(main, *asides)
    return FirstThatFits(forms)
