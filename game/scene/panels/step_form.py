"""The details of one step of a lesson that is being written."""

from collections.abc import Sequence

from collision_lab.engine import Scenario
from collision_lab.engine.limits import LABELS

from ...files.lesson import (
    FRAME_LABELS,
    FRAMES,
    LOCK_LABELS,
    PANEL_LABELS,
    Step,
    offered,
)
from ...files.parameters import CHANGE, NUMBER, SIGN
from ...files.question import QUANTITIES, Question
from ...readings import questions
from ...readings.frames import Notation
from ...readings.tables import ball_name
from ...session.actions import lessons
from ...session.actions.parts import on_draft
from ...session.lessons.writing import LessonDraft, is_all_locked, is_locked
from ...text.figures import rounded
from ...text.messages import capitalized, message, plural
from ...ui import theme
from ...ui.boxes import Aligned, Sized, column, row
from ...ui.buttons import Button, Checkbox, Switch
from ...ui.canvas import QUIET
from ...ui.field import Field
from ...ui.node import Do, Node, Span, do
from ...ui.scroll import Entry, ListBox
from ...ui.text import Text
from ...ui.widget import Group

_ANSWERS = {
    NUMBER: message("A number"),
    CHANGE: message("Smaller or larger"),
    SIGN: message("Which way"),
}


def words_field(name: str, text: str, commit: Do, hint: str) -> Field:
    return Field(
        name=name,
        text=text,
        commit=commit,
        hint=hint,
        is_words=True,
        keeps_focus=False,
        width=Span(120, 300),
        height=theme.CONTROL_HEIGHT,
    )


def step_form(
    step: Step, balls: Sequence[int | None], can_use_present: bool, notation: Notation
) -> Node:
    """`balls` are those that its question can be about."""
    say = notation.say
    title, instruction = (do(on_draft, LessonDraft.write, p) for p in ("title", "instruction"))
    advice = say("What to do, and what to look for")
    setup = row(
        Text(_summary(step.setup, notation), least_width=220, grow=1),
        Button(say("Show it in the lab"), do(lessons.show_setup)),
        Button(
            say("Use the present set-up"), do(lessons.use_present_setup), enabled=can_use_present
        ),
    )
    frames = tuple(capitalized(notation.show(label)) for label in FRAME_LABELS.values())
    frame = Switch(say("Frame"), frames, FRAMES.index(step.frame), do(lessons.choose_frame))
    lines = (
        (say("Title"), words_field(say("Title"), step.title, title, say("A few words"))),
        (
            say("Instruction"),
            words_field(say("Instruction"), step.instruction, instruction, advice),
        ),
        (say("Set-up"), Group(setup, name=say("Set-up"))),
        (say("Frame"), row(frame)),
        (say("Shown"), _panels(step, notation)),
        (say("Locked"), _locks(step, notation)),
    )
    question = _labeled(say("Question"), _question(step, balls, notation), grow=1)
    return column(*(_labeled(*line) for line in lines), question, gap=10)


def _labeled(name: str, content: Node, grow: float = 0) -> Node:
    """In a narrow window, the label goes above."""
    label = Sized(Aligned(Text(name, QUIET), at=(0, 0), padding=(0, 5)), width=Span.of(110))
    beside = Sized(content, width=Span(330, 330), grow=1)
    return row(label, beside, gap=theme.SMALL_GAP, align="stretch", grow=grow)


def _summary(setup: Scenario, notation: Notation) -> str:
    show = notation.show
    if len(setup.balls) > 2:
        balls = show(plural("{count:,} ball", "{count:,} balls", len(setup.balls)))
    else:
        balls = notation.say(" and ").join(show(rounded(b.mass, 3)) for b in setup.balls) + " kg"
    law = "" if setup.contact == "smooth" else show(LABELS[setup.contact])
    e = "" if setup.contact == "stick" else f"e = {show(rounded(setup.restitution, 3))}"
    return ", ".join(filter(None, (balls, setup.mode.upper(), law, e)))


def _panels(step: Step, notation: Notation) -> Node:
    boxes = (
        Checkbox(
            capitalized(notation.show(label)),
            do(on_draft, LessonDraft.switch_panel, panel),
            panel in step.panels,
        )
        for panel, label in PANEL_LABELS.items()
        if offered([panel], step.setup)
    )
    return _checkboxes(notation.say("Shown"), *boxes)


def _locks(step: Step, notation: Notation) -> Node:
    boxes = (
        Checkbox(
            capitalized(notation.show(label)),
            do(on_draft, LessonDraft.switch_lock, lock),
            is_locked(step, lock),
        )
        for lock, label in LOCK_LABELS.items()
        if offered([lock], step.setup)
    )
    switch_all = do(on_draft, LessonDraft.switch_all_locks)
    everything = Checkbox(notation.say("Everything"), switch_all, is_all_locked(step))
    return _checkboxes(notation.say("Locked"), *boxes, everything)


def _checkboxes(name: str, *boxes: Checkbox) -> Node:
    return Group(row(*(Sized(box, padding=(2, 0)) for box in boxes)), name=name, padding=(0, 2))


def _question(step: Step, balls: Sequence[int | None], notation: Notation) -> Node:
    names = "", *(ask for ask, quantity in QUANTITIES.items() if quantity.suits(step.setup))
    labels = (capitalized(notation.show(QUANTITIES[ask].label)) for ask in names[1:])
    asks = ListBox(
        id="question",
        name=notation.say("Question"),
        entries=tuple(map(Entry, (notation.say("No question"), *labels))),
        chosen=names.index(step.questions[0].ask if step.questions else ""),
        choose=do(lessons.choose_question, names),
        rows=Span(4, 5),
    )
    details = _details(step, step.questions[0], balls, notation) if step.questions else None
    beside = details and Sized(details, width=Span(300, 300), grow=1)
    return row(Sized(asks, width=Span(270, 270)), beside, gap=12, align="stretch")


def _details(
    step: Step, question: Question, balls: Sequence[int | None], notation: Notation
) -> Node:
    say, show, forms = notation.say, notation.show, QUANTITIES[question.ask].forms
    switches = (
        Switch(
            say("Ball"),
            tuple(show(ball_name(ball)) for ball in balls),
            balls.index(question.ball),
            do(lessons.choose_ball),
        ),
        Switch(
            say("Answer"),
            tuple(show(_ANSWERS[form]) for form in forms),
            forms.index(question.answer),
            do(lessons.choose_answer, forms),
        ),
    )
    reword, hint = do(on_draft, LessonDraft.reword), say("Your own wording, if you like")
    wording = show(questions.wording(question, step.setup, step.has_moving_frame))
    return column(
        *(switch for switch in switches if len(switch.labels) > 1),
        words_field(hint, question.text, reword, hint),
        Text(say("“{text}”", text=wording)),
    )
