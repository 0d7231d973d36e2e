"""The parts of a long page."""

from ...ui import theme
from ...ui.boxes import Column, column
from ...ui.canvas import Style
from ...ui.geometry import Box
from ...ui.node import Node
from ...ui.text import Text

_HEADING = Style(17, theme.ACCENT, bold=True)
_ROOMY = (520, 520)  # layout units


def section(heading: str, *parts: Node, gap: float = theme.GAP) -> Column:
    return column(Text(heading, _HEADING), *parts, gap=gap)


def is_cramped(window: Box) -> bool:
    """The bars would leave too little room for an area that scrolls, so the whole page does."""
    return window.width < _ROOMY[0] or window.height < _ROOMY[1]
