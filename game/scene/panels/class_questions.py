"""How a class did on one question, and what it got wrong."""

from collections.abc import Callable

from ...readings.frames import Notation
from ...readings.marking.class_marks import Mistake, Tally
from ...readings.marking.marker import Asked
from ...text.abridging import abridged
from ...text.messages import Words, from_scenario, plural
from ...ui import theme
from ...ui.boxes import Card, Sized, column, row
from ...ui.canvas import HEADING, QUIET, STRONG, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State
from ...ui.text import Text

_MOST_MISTAKES = 6
_LABEL = Style(theme.HEADING, theme.ACCENT, bold=True)


@frozen()
class _Shares(Node):
    """The text beside it gives its numbers."""

    at_first: float
    in_the_end: float

    def widths(self, layout: Layout) -> Span:
        return Span(120, 200)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(12)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        later = theme.mix(theme.GOOD, theme.CONTROL, 0.6)
        for share, color in (
            (1, theme.CONTROL),
            (self.in_the_end, later),
            (self.at_first, theme.GOOD),
        ):
            if share:
                canvas.fill(box._replace(width=max(share * box.width, 6)), color, 3)


def question_heading(asked: Asked, wording: str, notation: Notation) -> Node:
    """Its step's title is there too, since two steps may ask the same."""
    title = Text(notation.show(from_scenario(asked.title)), QUIET) if asked.title else None
    words = Sized(column(Text(wording, HEADING), title, gap=1), width=Span(100, 100), grow=1)
    return row(Text(asked.label, _LABEL), words, align="top")


def well(name: str, *parts: Node | None) -> Card:
    return Card(column(*parts, gap=6), name=name, color=theme.WELL, padding=(12, 10))


def question_card(
    tally: Tally, wording: str, shown: Callable[[Words], Words], notation: Notation
) -> Node:
    """`shown` takes any hidden names out of an answer."""
    say, (asked, answered, at_first, in_the_end, mistakes) = notation.say, tally
    heading = question_heading(asked, wording, notation)
    if not answered:
        return well(asked.label, heading, Text(say("Nobody has answered it."), QUIET))
    counts = say(
        "Answered: {answered:,}  ·  Right at first: {first:,}  ·  Right in the end: {last:,}",
        answered=answered,
        first=at_first,
        last=in_the_end,
    )
    shares = row(
        _Shares(at_first / answered, in_the_end / answered), Text(counts, least_width=260), gap=12
    )
    lines = [_mistake(each, shown, notation) for each in mistakes[:_MOST_MISTAKES]]
    if rest := len(mistakes[_MOST_MISTAKES:]):
        more = plural("And {count:,} rarer mistake.", "And {count:,} rarer mistakes.", rest)
        lines.append(Text(notation.show(more), QUIET))
    return well(asked.label, heading, shares, *lines)


def _mistake(mistake: Mistake, shown: Callable[[Words], Words], notation: Notation) -> Node:
    say, show = notation.say, notation.show
    count = show(plural("{count:,} student", "{count:,} students", mistake.students))
    given = "  ·  ".join(abridged(show(shown(each))) for each in mistake.answers)
    answers, cause = say("Given: {answers}", answers=given), show(mistake.cause)
    words = column(Text(cause), Text(answers, QUIET), gap=1) if cause else Text(answers)
    return row(
        Sized(Text(count, STRONG), width=Span.of(118)),
        Sized(words, width=Span(150, 150), grow=1),
        align="top",
    )
