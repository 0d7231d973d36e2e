"""A part of a page, under its heading."""

from ...ui import theme
from ...ui.boxes import Column, column
from ...ui.canvas import Style
from ...ui.node import Node
from ...ui.text import Text

_HEADING = Style(17, theme.ACCENT, bold=True)


def section(heading: str, *parts: Node, gap: float = theme.GAP) -> Column:
    return column(Text(heading, _HEADING), *parts, gap=gap)
