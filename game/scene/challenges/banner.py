"""The words of a challenge: its goal, what went wrong, or why a win worked."""

from ...session.kiosk.challenges import Verdict
from ...session.kiosk.visit import Visit
from ...text.messages import from_scenario
from ...ui import theme
from ...ui.boxes import Card, Padded, column, largest
from ...ui.canvas import Style
from ...ui.frozen import frozen
from ...ui.node import Layout, Node, Span
from ...ui.scroll import Scroll
from ...ui.text import Text
from ..panels.speech import Announced

_MISS_SIZE, _WIN_SIZE = 15, 14


def banner_of(visit: Visit, text_size: float) -> Node | None:
    """It keeps room for the goal and for every win, so that the table and the cards hold still."""
    if not (tries := visit.tries):
        return None
    challenges = filter(None, (card.challenge for card in visit.shelves[visit.shelf]))
    wins = (Verdict(True, from_scenario(each.why)) for each in challenges)
    shown, *others = (_card(visit, each, text_size) for each in (tries.verdict, None, *wins))
    return _AsTallAs(shown, others=tuple(others))


def _card(visit: Visit, verdict: Verdict | None, size: float) -> Node:
    notation = visit.session.notation
    goal = notation.show(visit.card.caption or visit.card.title)
    words = spoken = notation.show(verdict.text) if verdict else goal
    if not verdict:
        color, style = theme.PANEL, Style(size if len(goal) < 70 else 0.85 * size, bold=True)
        heading = Text(notation.show(visit.card.title), Style(12, theme.MUTED, True), shorten="end")
    elif verdict.is_good:
        color, style = theme.GOOD, Style(_WIN_SIZE, theme.INK)
        say = notation.say
        praise = say("You won them all!") if visit.has_won_all else say("You did it!")
        heading, spoken = Text(praise, style._replace(bold=True)), f"{praise} {words}"
    else:
        color, style = theme.NOTE_WELL, Style(_MISS_SIZE, bold=True)
        heading = Text(goal, Style(12), shorten="end")
    text = Announced(words, style, words=spoken, id="verdict" if verdict else "caption")
    body = Scroll(text, id="caption area", least_height=2 * Style(_MISS_SIZE).line_height, grow=1)
    edge = color if verdict else theme.PANEL_EDGE
    return Card(column(heading, body, gap=0), padding=(12, 3), color=color, edge=edge)


@frozen(kw_only=True)
class _AsTallAs(Padded):
    others: tuple[Node, ...]

    def heights(self, layout: Layout, width: float) -> Span:
        return largest(layout.heights(each, width) for each in (self.child, *self.others))
