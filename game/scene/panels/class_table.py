"""Students by questions, and the sign of each result."""

from collections.abc import Sequence

from ...readings.frames import Notation
from ...readings.marking.gradebook import result_of
from ...readings.marking.marker import Asked
from ...session.marking.roll import Listed
from ...text.messages import message
from ...ui import icons, theme
from ...ui.boxes import row
from ...ui.buttons import Tile
from ...ui.canvas import BODY, LABEL, STRONG, Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Do, Layout, Node, Span, State, do
from ...ui.table import Line, Table
from ...ui.text import Text
from .speech import Unspoken

SCROLL_KEYS = ("↑", "↓", "Page Up", "Page Down")
RESULTS = {
    "right at first": message("Right at first"),
    "right in the end": message("Right in the end"),
    "wrong": message("Wrong"),
    "written": message("Written"),
    "": message("No answer"),
}

_SIDE = 22  # of a sign


@frozen()
class Sign(Node):
    """Each result has a shape of its own, besides its color."""

    role = "text"
    bleed = 1

    name: str
    result: str

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def widths(self, layout: Layout) -> Span:
        return Span.of(_SIDE)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(_SIDE)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        x, y = center = box.center
        if self.result == "right at first":
            canvas.disc(center, 10, theme.GOOD)
            icons.tick(canvas, center, theme.INK)
        elif self.result == "right in the end":
            icons.tick(canvas, center, theme.GOOD)
        elif self.result == "wrong":
            canvas.fill(Box(x - 9, y - 9, 18, 18), theme.ERROR_WELL, 4)
            icons.cross(canvas, center, theme.ERROR)
        elif self.result == "written":
            for drop, end in ((-4, 6), (0, 6), (4, 1)):
                canvas.rule((x - 6, y + drop), (x + end, y + drop), theme.ACCENT, 2)
        else:
            canvas.disc(center, 2, theme.MUTED)


@frozen()
class _Sample(Sign):
    """In the legend, where its words stand beside it."""

    role = ""


@frozen(kw_only=True)
class _Name(Tile):
    """It is never lit, so its name is all that its cell says."""

    def describe(self) -> tuple[str, object]:
        return self.name, None


def verdict_sign(is_right: bool | None, notation: Notation) -> Sign:
    """Of one attempt."""
    if is_right:
        return Sign(notation.say("Right answer"), "right in the end")
    return _sign("written" if is_right is None else "wrong", notation)


def _sign(result: str, notation: Notation) -> Sign:
    return Sign(notation.show(RESULTS[result]), result)


def legend(notation: Notation) -> Node:
    pairs = (
        row(_Sample("", result), Unspoken(notation.show(label), LABEL, least_width=300), gap=3)
        for result, label in RESULTS.items()
    )
    return row(*pairs, gap=12)


def class_table(
    asked: Sequence[Asked], students: dict[int, Listed], show: Do, notation: Notation
) -> Table:
    """`show` gets the row of the student whose name is pressed."""
    say, counted = notation.say, sum(each.is_counted for each in asked)
    head = (
        Text(say("Student"), LABEL),
        *(Text(name, LABEL, "center") for name in (say("At first"), say("In the end"))),
        *(Text(each.label, LABEL._replace(bold=True), "center") for each in asked),
    )

    def line(index: int, student: Listed) -> Line:
        name, marked = notation.show(student.name), student.marked
        warning = Unspoken("!", Style(color=theme.ERROR, bold=True)) if marked.notes else None
        label = row(Unspoken(name, BODY, least_width=90, grow=1), warning, gap=4)
        button = _Name(
            say("{name}, with a problem", name=name) if marked.notes else name,
            do(show.function, *show.arguments, index),
            child=label,
            padding=(8, 4),
            id=("student", index),
        )
        scores = (
            Text(f"{score}/{counted}", style, "center")
            for score, style in ((marked.right_at_first, BODY), (marked.right_in_the_end, STRONG))
        )
        signs = (_sign(result_of(attempts), notation) for attempts in marked.attempts)
        return Line((button, *scores, *signs), has_rule=True)

    return Table(
        id=("class", next(iter(students), 0)),
        name=say("Students by questions"),
        head=(Line(head),),
        body=tuple(line(*each) for each in students.items()),
        line_gap=2,
        keys=SCROLL_KEYS,
        grow=1,
    )
