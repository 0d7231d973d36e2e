"""What came of the solver's problem: its result and working, or what stands in their way."""

from collections.abc import Sequence

from ...readings.answers.report import Report
from ...readings.frames import Notation
from ...readings.narration import formula_words
from ...session.actions.parts import on_worksheet
from ...session.solver.worksheet import Worksheet
from ...text.messages import Words
from ...ui import theme
from ...ui.boxes import Card, column, row
from ...ui.buttons import Switch
from ...ui.canvas import BODY, HEADING, QUIET
from ...ui.node import Node, do
from ...ui.text import Text
from .speech import Announced
from .working import working


def answer_card(title: str, *parts: Node | None) -> Card:
    return _card(title, Text(title, HEADING), *parts)


def result(report: Report, count: int, chosen: int, notation: Notation) -> Card:
    """Of `count` solutions, the fields and the diagram show the `chosen` one."""
    title, lines = notation.say("Result"), tuple(map(notation.show, report.result))
    said = formula_words(" ".join(lines), notation)
    labels = tuple(notation.say("Answer {number}", number=k + 1) for k in range(count))
    choose = do(on_worksheet, Worksheet.choose_solution)
    head = row(
        Announced(title, HEADING, words=said, grow=1),
        Switch(notation.say("Answers"), labels, chosen, choose) if count > 1 else None,
    )
    return _card(title, head, working(lines, notation, result_lines=len(lines)))


def the_working(report: Report, notation: Notation) -> Node:
    def section(title: Words, lines: Sequence[Words]) -> Node:
        steps = working(tuple(map(notation.show, lines)), notation)
        return column(Text(notation.show(title), HEADING), steps, gap=2)

    return column(*(section(*each) for each in report.parts[1:]), gap=10)


def lack(words: Words, notation: Notation) -> Card:
    """This is the usual state while typing, so it is neither loud nor announced."""
    return answer_card(notation.say("Result"), Text(notation.show(words), QUIET))


def contradiction(words: Words, notation: Notation) -> Card:
    text, title = notation.show(words), notation.say("Result")
    content = column(Text(title, HEADING), Announced(text, BODY, words=text), gap=4)
    return Card(content, name=title, padding=(14, 8), color=theme.ERROR_WELL, edge=theme.ERROR_WELL)


def _card(title: str, *parts: Node | None) -> Card:
    content = column(*parts, gap=6)
    return Card(content, name=title, padding=(14, 8), color=theme.CONTROL, edge=theme.CONTROL)
