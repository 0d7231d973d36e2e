"""The further scenarios behind “More…”, each with a picture and a sentence on what to watch."""

from ...files.document import MORE, preview
from ...readings.frames import Notation
from ...session.actions import pages
from ...session.session import Session
from ...text.messages import from_scenario
from ...ui import theme
from ...ui.boxes import Grid, column
from ...ui.buttons import Tile
from ...ui.canvas import STRONG, Style
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ...ui.widget import Group
from ..arena.thumbnail import Thumbnail
from .page import close_button, page, report_or

_SENTENCE = Style(13, theme.MUTED)


def more(session: Session, window: Box) -> Node:
    notation = session.notation
    title = notation.say("More scenarios")
    tiles = Grid(tuple(_tile(name, notation) for name in MORE), 215, gap=12)
    body = Group(tiles, name=notation.say("Scenarios"), leads=True, grow=1)
    hint = notation.say("Click a scenario, or choose one with the arrow keys and Enter.")
    if not session.host.has_keys:
        hint = notation.say("Tap a scenario to open it.")
    return page(session, window, title, body, report_or(session, hint), close_button(session))


def _tile(name: str, notation: Notation) -> Tile:
    scenario = preview(name)
    title = notation.show(from_scenario(scenario.title))
    content = column(
        Thumbnail(scenario, Span.of(112)),
        Text(title, STRONG),
        Text(notation.show(from_scenario(scenario.description)), _SENTENCE),
        gap=6,
    )
    return Tile(title, do(pages.load_preset, name), child=content, padding=(10, 10))
