"""The line above the arena: the frame of reference, and the key to the marks."""

from collections.abc import Hashable

from collision_lab.engine.phrases import joined, phrase

from ...text.figures import exact
from ...ui import theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.layout import Box
from ..parts import marks
from ..parts.panel import Panel
from .panel import ArenaPanel
from .view import KEY_LENGTH

_GAP = 7


class Legend(Panel):
    def __init__(self, arena: ArenaPanel) -> None:
        super().__init__(arena.lab)
        self._view = arena.view

    def content(self) -> Hashable:
        return self._view.key_speed, self._view.key_momentum, self.lab.notation, self._reminders

    @property
    def _reminders(self) -> tuple[str, ...]:
        """Of what the lab's own controls would show, while presenting hides them."""
        lab = self.lab
        if not lab.ui.is_presenting or lab.ui.view_is_open:
            return ()
        states = (
            phrase("Slow") * lab.player.is_slow,
            phrase("Pause at impact") * lab.player.pauses_at_impact,
            phrase("Muted") * (not lab.settings.preferences.sound),
        )
        return (*filter(None, states),) or (phrase("F5 shows all the controls"),)

    def paint(self, canvas: Canvas) -> None:
        strip = self.box.inset(0, -2)  # larger text, and the wide arrow, reach past the box
        canvas.surface.set_clip(canvas.pixels(strip))
        canvas.fill(strip, theme.BACKGROUND)
        lab, view, room = self.lab, self._view, self.box.inset(3, 0)
        if lab.view.momentum_arrows:
            text = phrase("momentum, {momentum} kg·m/s", momentum=exact(view.key_momentum))
            room, mark = _paint_entry(canvas, room, text, KEY_LENGTH)
            marks.wide_arrow(canvas, (mark.left, mark.center[1]), (KEY_LENGTH, 0), theme.EDGE)
        else:  # the table has this mark too
            room, mark = _paint_entry(
                canvas, room, phrase("center of mass"), 2 * marks.MARKER_RADIUS
            )
            marks.center_of_mass(canvas, mark.center)
        room, mark = _paint_entry(
            canvas, room, phrase("velocity, {speed} m/s", speed=exact(view.key_speed)), KEY_LENGTH
        )
        marks.arrow(canvas, (mark.left, mark.center[1]), (KEY_LENGTH, 0), theme.TEXT)

        name = lab.player.frame.name.capitalize()
        if lab.player.frame.is_lab:
            words = joined("  ·  ", self._reminders or [name])
            canvas.text(canvas.abridged(words, LABEL, 1.2 * room.width), room, LABEL)
        else:
            style = Style(theme.SMALL, theme.ACCENT, bold=True)
            moving = phrase(
                "{name}, moving at {velocity}",
                name=name,
                velocity=lab.notation.velocity(lab.player.frame.velocity),
            )
            fits = canvas.text_width(moving, style) < 1.15 * room.width
            canvas.text(moving if fits else name, room, style)


def _paint_entry(canvas: Canvas, room: Box, text: str, mark_width: float) -> tuple[Box, Box]:
    """At the right end. Returns the room that is left, and the place for the mark."""
    width = canvas.text_width(text, LABEL) + 2
    room, _, mark, words = room.columns(None, 2, mark_width, width, gap=_GAP)
    canvas.text(text, words, LABEL)
    return room, mark
