"""One student of the class page: each attempt, and the trials."""

from ...files.hand_in import BriefTrial
from ...readings.frames import Notation
from ...readings.marking.marker import Asked, Judged, Marked
from ...readings.trials import trial_title_called
from ...session.actions import marking as actions
from ...session.actions.parts import on_marking
from ...session.marking.marking import Marking
from ...session.marking.roll import Roll
from ...session.session import Session
from ...text.abridging import abridged
from ...text.figures import exact
from ...text.messages import Numerals, plural
from ...ui import icons, theme
from ...ui.boxes import Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import BODY, QUIET, STRONG, TITLE, Style
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts
from ..panels.class_questions import question_heading, well
from ..panels.class_table import SCROLL_KEYS, verdict_sign
from ..panels.pager import Pager
from ..panels.sections import section

WARNING = Style(color=theme.ERROR)

_MOST_ATTEMPTS = 12  # of a question
_TRIALS_ON_A_PAGE = 20
_LONGEST_NOTE = 500  # characters


def marked_student(session: Session, roll: Roll, index: int) -> Node:
    notation, (name, marked) = session.notation, roll.students[index]
    say, show = notation.say, notation.show
    questions = (
        _question(roll, asked, attempts, marked.hand_in.variant, notation)
        for asked, attempts in zip(roll.marks.marker.asked, marked.attempts, strict=True)
    )
    notes = [] if roll.hides_names else [Text(show(note), WARNING) for note in marked.notes]
    body = column(
        _facts(roll, marked, notation), *notes, *questions, _trials(session, roll, marked)
    )
    back = do(on_marking, Marking.show_student, None)
    turns = (
        Button(
            label,
            do(on_marking, Marking.show_student, to),
            icon=icon,
            label="",
            tip=label,
            enabled=0 <= to < len(roll.students),
        )
        for label, icon, to in (
            (say("Previous student"), icons.previous, index - 1),
            (say("Next student"), icons.following, index + 1),
        )
    )
    remove = Button(
        say("Yes, remove") if actions.is_asking_to_remove(session) else say("Remove"),
        do(actions.remove, marked),
        enabled=session.marking.is_up_to_date,
        id="remove the hand-in",
    )
    tools = Group(
        row(Button(say("All students"), back), *turns, remove, gap=6), name=show(name), leads=True
    )
    head = row(Text(show(name), TITLE._replace(size=17), least_width=200, grow=1), tools)
    scrolled = Scroll(
        body, id=("student", index, "body"), name=show(name), keys=SCROLL_KEYS, grow=1
    )
    return Shortcuts(column(head, scrolled), keys=(("Esc", back),), grow=1)


def _facts(roll: Roll, marked: Marked, notation: Notation) -> Node:
    """A variant, a time or a file's name would tell who it is."""
    say, hand_in = notation.say, marked.hand_in
    score = say(
        "Right at first: {first} of {count}  ·  Right in the end: {last} of {count}",
        first=marked.right_at_first,
        last=marked.right_in_the_end,
        count=roll.marks.marker.counted,
    )
    variant = say("Variant {number}", number=hand_in.variant) if hand_in.variant else ""
    facts = filter(None, (variant, hand_in.handed_in, abridged(notation.show(marked.place))))
    return column(
        Text(score, STRONG), None if roll.hides_names else Text("  ·  ".join(facts), QUIET), gap=2
    )


def _question(
    roll: Roll, asked: Asked, attempts: tuple[Judged, ...], variant: int, notation: Notation
) -> Node:
    wording = roll.marks.marker.wording_of(asked, 0 if roll.hides_names else variant)
    lines = [_attempt(roll, each, variant, notation) for each in _first_and_last(attempts)]
    if left_out := len(attempts) - len(lines):
        more = plural("{count:,} more attempt", "{count:,} more attempts", left_out)
        lines.insert(-1, Text(notation.show(more), QUIET))
    nothing = Text(notation.say("No answer"), QUIET)
    return well(
        asked.label, question_heading(asked, notation.show(wording), notation), *lines or [nothing]
    )


def _first_and_last(attempts: tuple[Judged, ...]) -> tuple[Judged, ...]:
    return attempts[:-1][: _MOST_ATTEMPTS - 1] + attempts[-1:]


def _attempt(roll: Roll, attempt: Judged, variant: int, notation: Notation) -> Node:
    say, show = notation.say, notation.show
    remarks = [show(attempt.cause)]
    if attempt.is_right is False and attempt.expected:
        remarks.append(say("The answer: {answer}.", answer=attempt.expected))
    if attempt.has_own_setup or attempt.variant != variant:
        remarks.append(say("It was made with other numbers."))
    remark = " ".join(filter(None, remarks))
    words = column(
        Text(show(roll.shown(attempt.given)) or "…"), Text(remark, QUIET) if remark else None, gap=1
    )
    mark = verdict_sign(attempt.is_right, notation)
    return row(mark, Sized(words, width=Span(100, 100), padding=(0, 2), grow=1), align="top")


def _trials(session: Session, roll: Roll, marked: Marked) -> Node | None:
    notation, trials, left_out = (
        session.notation,
        marked.hand_in.trials,
        marked.hand_in.trials_left_out,
    )
    if not trials:
        return None
    in_sight = session.marking.rows_in_sight.get("trials", 0)
    pager = Pager(
        in_sight, len(trials), _TRIALS_ON_A_PAGE, do(on_marking, Marking.look_at, "trials")
    )
    listed = column(*(_trial(roll, trials[k], notation) for k in pager.shown))
    more = plural(
        "The code leaves out {count:,} earlier trial, which the student’s file would hold.",
        "The code leaves out {count:,} earlier trials, which the student’s file would hold.",
        left_out,
    )
    remark = [Text(notation.show(more), QUIET)] if left_out else []
    return section(notation.say("Trials"), *remark, pager.above(listed, notation))


def _trial(roll: Roll, trial: BriefTrial, notation: Notation) -> Node:
    say, show = notation.say, notation.show
    is_flat = not any(ball.before[1] or ball.after[1] for ball in trial.balls)

    def velocity(parts: tuple[float, float]) -> Numerals:
        x, y = map(exact, parts)
        return x if is_flat else Numerals(f"({x}, {y})")

    balls = (
        say(
            "Ball {number}: {mass} kg, from {before} to {after} m/s",
            number=ball.number,
            mass=exact(ball.mass),
            before=velocity(ball.before),
            after=velocity(ball.after),
        )
        for ball in trial.balls
    )
    title = show(roll.shown(abridged(show(trial_title_called(trial.title)))))
    heading = "  ·  ".join(filter(None, (title, show(Numerals(f"e = {exact(trial.e)}")))))
    note = Text(show(roll.shown(trial.note[:_LONGEST_NOTE])), QUIET) if trial.note else None
    return column(Text(heading, STRONG), *(Text(line, BODY) for line in balls), note, gap=1)
