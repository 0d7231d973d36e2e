"""What the exhibit shows while nobody is there."""

from ....session.kiosk.exhibit import Exhibit
from ....text.language import language_of
from ....text.messages import message
from ....ui import theme
from ....ui.boxes import Padded, column
from ....ui.canvas import Style
from ....ui.frozen import frozen
from ....ui.geometry import Box, Point
from ....ui.node import Layout, Node
from ....ui.scroll import Scroll
from ....ui.text import Text
from .parts import stage

_INVITATION = message("Touch the screen to play")
_DRIFT = (40, 24)  # the furthest that it all moves from the middle


def attracting_screen(exhibit: Exhibit, room: Box) -> Node:
    """Everything is somewhere else in each scene, so that nothing burns in."""
    scene = exhibit.scenes_shown
    parts = _caption(exhibit), stage(exhibit), _invitation(exhibit)
    turned = parts[scene % 3 :] + parts[: scene % 3]
    # Irrational steps never come back to the same place.
    dx, dy = (2 * (scene * step % 1) - 1 for step in (0.618034, 0.414214))
    spare = max(room.height - room.width - 280, 0)  # of an upright screen
    padding = _DRIFT[0], _DRIFT[1] + spare / 2
    return _Shifted(column(*turned, gap=10), padding, by=(dx * _DRIFT[0], dy * _DRIFT[1]))


def _caption(exhibit: Exhibit) -> Node:
    card, show = exhibit.visit.card, exhibit.visit.session.notation.show
    title = Text(show(card.title), Style(28, bold=True), "center")
    if card.step is not None:  # a step's instruction is for someone who has begun
        return title
    words = Text(show(card.caption), Style(18, theme.MUTED), "center")
    return column(title, Scroll(words, id="caption area", least_height=46), gap=0)


def _invitation(exhibit: Exhibit) -> Node:
    title, show = exhibit.kiosk.title, exhibit.visit.session.notation.show
    others = "     ".join(
        language_of(code).show(_INVITATION).replace(" ", "\u00a0") for code in exhibit.languages[1:]
    )
    return column(
        Text(title, Style(15, bold=True), "center") if title else None,
        Text(show(_INVITATION), Style(30, theme.ACCENT, bold=True), "center"),
        Text(others, Style(15, theme.MUTED), "center") if others else None,
        gap=0,
    )


@frozen(kw_only=True)
class _Shifted(Padded):
    by: Point

    def place(self, layout: Layout, box: Box) -> None:
        super().place(layout, box._replace(left=box.left + self.by[0], top=box.top + self.by[1]))
