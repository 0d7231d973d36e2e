"""One sentence, and bars for momentum and energy before and after."""

from collections.abc import Hashable

from collision_lab.engine.phrases import phrase, phrase_in

from ...readings.tables import STAGES
from ...session.kiosk.story import Stage, Story, story_of
from ...session.session import Session
from ...text.figures import rounded
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.layout import Box
from ...ui.theme import Color
from ..parts.panel import Panel

CALM = 0.5  # s that a picture stays, so that nothing flashes more than twice a second

_SMALL = Style(11.5, theme.MUTED, least=0.55)
_GUESS_FIRST = phrase("Make your guess first.")


class StoryPanel(Panel):
    holds_for = CALM

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.story: Story | None = None
        self._source: object = None

    def content(self) -> Hashable:
        playback = self.lab.playback
        if (source := (playback, playback.history.events, playback.started)) != self._source:
            self._source, self.story = source, story_of(self.lab)
        return self.story

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        room, story = self.box.inset(10, 4), self.story
        if story is None:
            canvas.fill_with(_GUESS_FIRST, room, Style(16), "center")
            return
        words, bars = (
            room.rows(None, 50)
            if room.height > 70
            else room.columns(None, 0.54 * room.width, gap=10)
        )
        canvas.fill_with(story.sentence, words, Style(16, least=0.55))
        stages, *columns = bars.columns(50, None, 0.36 * bars.width, gap=8)
        for name, box in zip(STAGES, stages.rows(None, None, None)[1:], strict=False):
            canvas.text(name, box, _SMALL)
        quantities = (
            (phrase_in("with room to spare", "Momentum"), "kg·m/s", theme.ACCENT),
            (phrase("Energy"), "J", theme.MARK),
        )
        for index, ((name, unit, color), column) in enumerate(
            zip(quantities, columns, strict=True)
        ):
            title, *lines = column.rows(None, None, None)
            canvas.text(name + f" ({unit})", title, _SMALL._replace(color=theme.TEXT))
            for stage, line in zip((story.before, story.after), lines, strict=True):
                sizes = [each[:2][index] for each in (story.before, story.after) if each]
                _paint_bar(canvas, line, stage, index, max(sizes), color)


def _paint_bar(
    canvas: Canvas, line: Box, stage: Stage | None, index: int, largest: float, color: Color
) -> None:
    """`index` is 0 for the momentum, which also has a direction, and 1 for the energy."""
    track, number = line.columns(None, 36 if index else 50, gap=5)
    track, text = track.with_height(10), "?"
    canvas.fill(track, theme.CONTROL, 3)
    if stage:
        value = stage.energy if index else stage.momentum
        text = rounded(value, 3) if value < 99.5 or value > 1e5 else rounded(round(value))
        text += f" {stage.way}" * (not index)
        if value:
            canvas.fill(track._replace(width=max(track.width * (value / largest), 1)), color, 3)
    canvas.text(text, number, _SMALL._replace(color=theme.TEXT, least=0.5))
