"""A box to tick, with its label."""

from collections.abc import Callable, Hashable

from . import icons, theme
from .button import Button
from .canvas import Canvas, Style
from .keyboard import Key
from .widget import always

_SIDE = 17


class Checkbox(Button):
    def __init__(
        self,
        label: str,
        checked: Callable[[], bool],
        switch: Callable[[], None],
        enabled: Callable[[], bool] = always,
    ) -> None:
        super().__init__(lambda: label, switch, enabled)
        self.checked = checked

    def value(self) -> Hashable:
        return self.checked()

    def key(self, key: Key) -> bool:
        return super().key(key._replace(name="Enter") if key.name == "Space" else key)

    def draw(self, canvas: Canvas) -> None:
        square, label = self.box.inset(3, 0).columns(_SIDE, None, gap=7)
        square = square.with_height(_SIDE)
        face, ink = self.colors(lit=self.checked())
        canvas.fill(square, face, 4)
        if self.checked():
            icons.tick(canvas, square.center, ink)
        elif self.enabled():
            canvas.outline(square, theme.EDGE, 4)
        canvas.text(self.label, label, Style(color=theme.TEXT if self.enabled() else ink))
        self.draw_focus(canvas)
