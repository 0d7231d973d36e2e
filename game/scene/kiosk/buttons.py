"""A button for fingers."""

from collections.abc import Callable

from ...ui import theme
from ...ui.button import Button, Icon
from ...ui.canvas import Canvas, Style
from ...ui.widget import always


class BigButton(Button):
    """Its picture goes beside its words if there is room, and otherwise above them."""

    def __init__(
        self,
        label: Callable[[], str],
        on_press: Callable[[], None],
        picture: Icon | None = None,
        enabled: Callable[[], bool] = always,
        lit: Callable[[], bool] = lambda: False,
        size: float = 15,
    ) -> None:
        super().__init__(label, on_press, enabled, lit=lit)
        self._picture, self._size = picture, size

    def draw(self, canvas: Canvas) -> None:
        ink = self.draw_face(canvas, self._lit(), theme.PANEL_CORNER)
        style, words = (
            Style(self._size, ink, bold=self._size > 15, least=0.55),
            self.box.inset(4, 2),
        )
        if self._picture:
            width = canvas.text_width(self.label, style) + 2
            if not self.label:
                picture = words
            elif 0.88 * width + 28 < words.width:
                width = min(width, words.width - 30)
                _, picture, words, _ = words.columns(None, 24, width, None, gap=2)
            else:
                picture, words = words.with_height(42).rows(22, None)
                style = style._replace(size=0.82 * style.size)
            self._picture(canvas, picture.center, ink)
        if self.label:
            canvas.fill_with(self.label, words, style, "center")


class ValueButton(Button):
    """A number over its unit. It stays readable when it is locked."""

    def draw(self, canvas: Canvas) -> None:
        self.draw_face(canvas, lit=False, corner=theme.PANEL_CORNER)
        value, *unit = canvas.say(self.label).split(maxsplit=1)
        if unit in ([], ["%"]):
            canvas.text(self.label, self.box.inset(3, 0), Style(16, least=0.5), "center")
            return
        above, below = self.box.inset(3, 3).rows(22, None)
        canvas.text(value, above, Style(18, least=0.4), "center")
        canvas.text(unit[0], below, Style(11.5, theme.MUTED), "center")
