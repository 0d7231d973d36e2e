"""What the tabs about the selected collision share: a title, and arrows that choose it."""

from collections.abc import Hashable, Sequence

from collision_lab.engine.phrases import phrase

from ...readings.history import Collision
from ...readings.tables import heading_of
from ...session.session import Session
from ...ui import icons, theme
from ...ui.canvas import BODY, HEADING, Canvas
from ...ui.widget import Widget
from ..actions import lab_actions
from ..parts.panel import TABLE_HOLD, ListPanel

_QUIET = BODY._replace(color=theme.MUTED)


class CollisionCard(ListPanel):
    holds_for = 2 * TABLE_HOLD  # it rests between events, so a lone collision never waits
    shows_run = True
    title = ""
    promise = ""  # shown until there is a collision

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.collision: Collision | None = None
        self._source: Hashable = None
        self._buttons = (
            lab_actions.EARLIEST.button(lab, icons.earliest),
            lab_actions.PREVIOUS.button(lab, icons.previous),
            lab_actions.NEXT.button(lab, icons.following),
            lab_actions.LATEST.button(lab, icons.latest),
        )

    def widgets(self) -> Sequence[Widget]:
        can_browse = any(button.enabled() for button in self._buttons[1:3])
        return (*self._buttons * can_browse, self.scrollbar)

    def study(self, collision: Collision | None) -> None:
        """Work out what to show. It is called whenever that may have changed."""

    def paint_collision(self, canvas: Canvas) -> None:
        """Fill in `body`."""

    def content(self) -> Hashable:
        lab, playback = self.lab, self.lab.playback
        self.collision = collision = playback.selected
        # A burst changes as it goes on.
        state = collision and (collision.impacts, collision.has_settled, collision.last_t)
        source = (
            collision,
            state,
            self._waiting(),
            lab.ui.selected,
            lab.notation,
            playback,
            self.box,
        )
        if source != self._source:
            self._source = source
            self.study(collision)
        return source

    def arrange(self, canvas: Canvas) -> None:
        title, self.heading, self.body = self.box.inset(14, 8).rows(26, 21, None)
        self._title, *boxes = title.columns(None, 30, 30, 30, 30, gap=5)
        for button, box in zip(self._buttons, boxes, strict=True):
            button.box = box

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        canvas.text(self.title, self._title, HEADING)
        if self.collision:
            heading = heading_of(self.collision, self.lab.scenario, self.lab.notation)
            canvas.text(heading, self.heading, _QUIET)
            self.paint_collision(canvas)
        else:
            self.paint_waiting(canvas)

    def paint_waiting(self, canvas: Canvas) -> None:
        for text, box in zip(self._waiting(), self.body.with_height(48).rows(24, 24), strict=True):
            canvas.text(text, box, _QUIET, "center")

    def _waiting(self) -> tuple[str, str]:
        if self.lab.playback.history.first_serial:  # a crowd keeps few through a rewind
            return phrase("No recent collision."), phrase("‹ looks for an earlier one.")
        return phrase("No collision yet."), self.promise
