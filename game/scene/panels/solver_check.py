"""Fields for a student's own answers, while the solver hides its own."""

from collections.abc import Mapping, Sequence

from collision_lab.engine.unknowns.problem import Key

from ...readings.answers.names import name
from ...readings.frames import Notation
from ...session.actions import solving
from ...session.actions.parts import on_worksheet
from ...session.solver.typed_problem import TypedProblem
from ...session.solver.worksheet import Attempt, Worksheet
from ...text.messages import capitalized
from ...ui import icons, theme
from ...ui.boxes import Card, Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import QUIET, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State, do
from ...ui.text import Text
from .solver_form import unit_of, with_unit
from .solver_result import answer_card
from .speech import Announced, DescribedField, Unspoken


def check(
    keys: Sequence[Key], attempts: Mapping[Key, Attempt], typed: TypedProblem, notation: Notation
) -> Card:
    say = notation.say
    task = say("Try your own answer for any of these.")
    if not keys:
        task = say("There is no value to check.")
    return answer_card(
        say("Check your answer"),
        row(
            Text(task, QUIET, least_width=180, grow=1),
            Button(say("Show the solution"), do(on_worksheet, Worksheet.reveal), is_main=True),
        ),
        *(_line(key, attempts.get(key), typed, notation) for key in keys),
    )


def _line(key: Key, attempt: Attempt | None, typed: TypedProblem, notation: Notation) -> Node:
    label = capitalized(notation.show(name(key, typed.on_track)))
    verdict = notation.show(attempt.words) if attempt else ""
    field = DescribedField(
        id=("answer", key),
        name=notation.say("Your answer: {name}", name=label),
        words=f"{unit_of(key, typed)} {verdict}".strip(),
        text=notation.show(attempt.text) if attempt else "",
        commit=do(solving.attempt, key),
        is_refused=bool(attempt and attempt.is_right is None),
        width=Span(96, 130),
        height=30,
    )
    caption = Sized(Unspoken(with_unit(label, key, typed)), width=Span(110, 110), grow=1)
    asked = row(caption, field, _Verdict(attempt.is_right if attempt else None))
    style = Style(theme.SMALL + 0.5, theme.GOOD if attempt and attempt.is_right else theme.ERROR)
    said = f"{label}, {field.text}: {verdict}" if attempt else ""
    # The verdict's line is always there, so that the next field holds still under the pointer.
    return column(asked, Announced(verdict, style, "right", words=said), gap=1)


@frozen()
class _Verdict(Node):
    is_right: bool | None

    def widths(self, layout: Layout) -> Span:
        return Span.of(20)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(20)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if self.is_right is not None:
            canvas.disc(box.center, 9.5, theme.GOOD if self.is_right else theme.ERROR)
            (icons.tick if self.is_right else icons.cross)(canvas, box.center, theme.INK)
