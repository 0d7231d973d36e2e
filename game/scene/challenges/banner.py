"""The words of a challenge: its goal, what went wrong, or why a win worked."""

from ...session.kiosk.visit import Visit
from ...ui import theme
from ...ui.boxes import Card, column
from ...ui.canvas import Style
from ...ui.node import Node
from ...ui.scroll import Scroll
from ...ui.text import Text
from ..panels.speech import Announced


def banner_of(visit: Visit, text_size: float) -> Node | None:
    if not visit.tries:
        return None
    notation, verdict = visit.session.notation, visit.tries.verdict
    goal = notation.show(visit.card.caption or visit.card.title)
    color, ink = theme.PANEL, theme.TEXT
    if not verdict:
        about = notation.show(visit.card.title)
        heading, words, style = (
            Text(about, Style(12, theme.MUTED, True), shorten="end"),
            goal,
            Style(text_size, ink, True),
        )
        spoken = goal
    elif verdict.is_good:
        color, ink = theme.GOOD, theme.INK
        praise = notation.say("You did it!")
        praise = notation.say("You won them all!") if visit.has_won_all else praise
        heading, words = Text(praise, Style(14, ink, True)), notation.show(verdict.text)
        style, spoken = Style(min(text_size, 14), ink), f"{praise} {words}"
    else:
        color, words = theme.NOTE_WELL, notation.show(verdict.text)
        heading = Text(goal, Style(12, ink), shorten="end")
        style, spoken = Style(min(text_size, 15), ink, True), words
    text = Announced(words, style, words=spoken, id="verdict" if verdict else "caption")
    body = Scroll(text, id="caption area", least_height=2 * Style(15).line_height, grow=1)
    edge = color if verdict else theme.PANEL_EDGE
    return Card(column(heading, body, gap=0), padding=(12, 3), color=color, edge=edge)
