"""Some rows of the trial log: a table where it fits, and otherwise a card for each trial."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from collision_lab.engine.limits import LABELS

from ...files.trial_file import Trial
from ...readings.facts import push_facts
from ...readings.frames import LAB, Notation, frame_called
from ...readings.notes import wall_note
from ...readings.questions import choice_called
from ...readings.trials import trial_title_called, wall_impulse_in
from ...session.actions import pages
from ...session.actions.parts import on_trials
from ...session.saving.trial_log import TrialLog
from ...text.abridging import abridged
from ...text.figures import rounded
from ...text.messages import plural
from ...ui import icons, theme
from ...ui.boxes import Card, Column, Padded, Sized, Whole, column, row
from ...ui.buttons import Button
from ...ui.canvas import BODY, LABEL, QUIET, STRONG, Style
from ...ui.field import Field
from ...ui.fitting import FirstThatFits
from ...ui.frozen import frozen
from ...ui.node import Layout, Node, Span, do
from ...ui.scroll import Scroll
from ...ui.table import Line, Table
from ...ui.text import Text
from .speech import Reworded

SCROLL_KEYS = ("↑", "↓", "Page Up", "Page Down")
_UNBROKEN = 1000  # a least width that no number reaches
_WALL = Style(theme.SMALL, theme.ACCENT)


class Listed(NamedTuple):
    trial: Trial
    is_hidden: bool  # since it would give a lesson's answer away
    id: Hashable


class _Cells(NamedTuple):
    number: Node
    about: Node
    balls: list[list[str]]  # a line for each of the first two
    totals: list[list[str]]  # a line for before, and one for after
    answers: list[str]  # the prediction and the outcome, if there was a question
    note: Node
    buttons: Node
    id: Hashable


def trial_list(listed: Sequence[Listed], reveals: Hashable, notation: Notation) -> Node:
    rows, name = [_cells(each, notation) for each in listed], notation.say("Trials")
    cards = Scroll(
        Whole(column(*(_card(cells, notation) for cells in rows))),
        id="trial cards",
        name=name,
        reveals=reveals,
        keys=SCROLL_KEYS,
    )
    return FirstThatFits((_Squeezed(_table(name, rows, reveals, notation)), cards), grow=1)


def _table(name: str, rows: list[_Cells], reveals: Hashable, notation: Notation) -> Table:
    say = notation.say
    has_answers = any(cells.answers for cells in rows)
    answers = _heading(say("Prediction,") + "\n" + say("and outcome")) if has_answers else None
    head = (
        *(Text(say("Trial"), LABEL), None),
        *_ball_headings(notation),
        *_total_headings(notation),
        *(answers, Text(say("Note"), LABEL), None),
    )
    body = (
        Line(
            (
                *(cells.number, Padded(cells.about, (0, 4))),
                *_stacked(cells.balls, 4, say("Ball")),
                *_stacked(cells.totals, 3),
                _named_values(cells.answers, [say("Your prediction"), say("The outcome")], 110)
                if cells.answers
                else None,
                *(cells.note, cells.buttons),
            ),
            has_rule=True,
            id=cells.id,
        )
        for cells in rows
    )
    return Table(
        id="trials",
        name=name,
        head=(Line(head),),
        body=tuple(body),
        labels=2,
        grows=(0, 2, 0, 1, 1, 1, 1, 1, 1, 0, 4, 0),
        gap=12,
        line_gap=2,
        reveals=reveals,
        keys=SCROLL_KEYS,
    )


def _stacked(lines: list[list[str]], count: int, prefix: str = "") -> list[Node | None]:
    """Each column's lines share one cell. The first column names the lines."""
    if not lines:
        return [None] * count
    names, *columns = zip(*lines, strict=True)
    return [
        _value("\n".join(names), QUIET),
        *(
            _named_values(texts, [f"{prefix} {name}".strip() for name in names])
            for texts in columns
        ),
    ]


def _named_values(texts: Sequence[str], names: list[str], least_width: float = _UNBROKEN) -> Text:
    words = "; ".join(map(", ".join, zip(names, texts, strict=True)))
    return Reworded("\n".join(texts), BODY, "right", least_width, words=words)


def _card(cells: _Cells, notation: Notation) -> Card:
    say = notation.say
    parts = (
        (say("Balls"), _ball_headings(notation), cells.balls, 3),
        (say("Totals"), _total_headings(notation), cells.totals, 2),
    )
    tables = (
        Table(
            id=(cells.id, name),
            name=name,
            head=(Line(headings),),
            body=tuple(Line((Text(label, QUIET), *map(_value, rest))) for label, *rest in lines),
            grow=share,
        )
        for name, headings, lines, share in parts
        if lines
    )
    answers = None
    if cells.answers:
        guess, outcome = cells.answers
        answers = Text(say("Predicted: {guess}. Outcome: {outcome}.", guess=guess, outcome=outcome))
    content = column(
        row(cells.number, Sized(cells.about, width=Span(0, 0), grow=1), gap=12, align="top"),
        row(*tables, gap=theme.LARGE_GAP, align="top") if cells.balls else None,
        answers,
        row(cells.note, cells.buttons),
    )
    return Card(content, id=cells.id, padding=(10, 8), edge=theme.RULE)


def _ball_headings(notation: Notation) -> tuple[Node, ...]:
    say = notation.say
    return (
        Text(say("Ball"), LABEL),
        _heading(say("Mass") + "\n(kg)"),
        _heading(say("Velocity before") + "\n(m/s)"),
        _heading(say("Velocity after") + "\n(m/s)"),
    )


def _total_headings(notation: Notation) -> tuple[Node | None, ...]:
    say = notation.say
    momentum, energy = say("Total momentum"), say("Kinetic energy")
    return None, _heading(f"{momentum}\n(kg·m/s)"), _heading(f"{energy}\n(J)")


def _heading(text: str) -> Text:
    return Text(text, LABEL, "right")


def _value(text: str, style: Style = BODY) -> Text:
    return Text(text, style, "right", _UNBROKEN)


def _cells(listed: Listed, notation: Notation) -> _Cells:
    (trial, is_hidden, id), say, show = listed, notation.say, notation.show
    number = trial.number
    note = Field(
        id=("note", number),
        name=say("Note on trial {number}", number=number),
        text="" if is_hidden else trial.note,
        hint=say("Note"),
        commit=do(on_trials, TrialLog.write_note, trial),
        is_words=True,
        enabled=not is_hidden,
        width=Span(130, 160),
        grow=1,
    )
    set_up = do(pages.set_up_trial, trial)
    buttons = row(
        Button(
            say("Set up trial {number}", number=number),
            set_up,
            label=say("Set up"),
            enabled=not is_hidden,
            id=("set up", number),
        ),
        Button(
            say("Delete trial {number}", number=number),
            do(on_trials, TrialLog.delete, (trial,)),
            icon=icons.cross,
            label="",
            look="flat",
        ),
        gap=theme.SMALL_GAP,
    )
    label = Text(str(number), STRONG)
    if is_hidden:
        why = Text(say("Hidden until you have made your prediction."), LABEL, least_width=150)
        return _Cells(label, why, [], [], [], note, buttons, id)
    own = Notation(
        digits=min(notation.digits, 3), on_track=trial.on_track, language=notation.language
    )
    balls = [
        [
            str(ball.number),
            show(rounded(ball.mass, 4)),
            own.vector(ball.before),
            own.vector(ball.after),
        ]
        for ball in trial.balls[:2]
    ]
    stages = zip((say("before"), say("after")), trial.momenta, trial.energies, strict=True)
    totals = [[stage, own.vector(p), own.number(energy)] for stage, p, energy in stages]
    return _Cells(
        label,
        _about(trial, own, notation),
        balls,
        totals,
        _answers(trial, notation),
        note,
        buttons,
        id,
    )


def _about(trial: Trial, own: Notation, notation: Notation) -> Node:
    show, count = notation.show, len(trial.balls)
    facts = _law(trial, notation)
    if count > 2:
        facts.append(show(plural("{count:,} ball", "{count:,} balls", count)))
    if trial.frame != str(LAB.name):
        facts.append(show(frame_called(trial.frame)))
    title = show(trial_title_called(trial.title)) or notation.say("Your set-up")
    lines = [Text(abridged(title), least_width=150), Text(", ".join(facts), LABEL)]
    wall = wall_note(wall_impulse_in(trial), own)
    if trial.contact != "smooth":
        pushes = push_facts(None if wall else trial.impulse, trial.duration, trial.peak_force, own)
        lines += (Text(fact.text(own), LABEL, least_width=170) for fact in pushes)
    if wall:
        lines.append(Text(wall, _WALL, least_width=170))
    return _About(tuple(lines), gap=0)


def _law(trial: Trial, notation: Notation) -> list[str]:
    show = notation.show
    parts = [show(label) for law, label in LABELS.items() if law == trial.contact != "smooth"]
    if trial.stiffness:
        parts.append(f"k = {show(rounded(trial.stiffness))} N/m")
    if trial.contact != "stick":
        parts.append("e = " + show(rounded(trial.e, 4)))
    if trial.wall_e < 1:
        parts.append(notation.say("walls’ e = {e}", e=rounded(trial.wall_e, 4)))
    return parts


def _answers(trial: Trial, notation: Notation) -> list[str]:
    def written(answer: str | float) -> str:
        text = choice_called(answer) if isinstance(answer, str) else rounded(answer, 4)
        return f"{abridged(notation.show(text))} {trial.unit}".strip()

    if trial.prediction == trial.outcome == "":
        return []
    verdict = {"right": "✓ ", "wrong": "✗ "}.get(trial.verdict, "")
    return [verdict + written(trial.prediction), written(trial.outcome)]


@frozen()
class _Squeezed(Padded):
    """The table counts as fitting even when its headings and titles must wrap."""

    def widths(self, layout: Layout) -> Span:
        return Span.of(super().widths(layout).least)


@frozen()
class _About(Column):
    def describe(self) -> tuple[str, object]:
        return "\n".join(line.describe()[0] for line in self.children), None
