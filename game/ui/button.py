"""Buttons: plain ones, and chips that show a key and can be lit."""

from collections.abc import Callable, Hashable

from . import theme
from .canvas import BODY, Canvas, Style
from .keyboard import Key
from .layout import Point
from .theme import Color
from .widget import Widget, always

Icon = Callable[[Canvas, Point, Color], None]


class Button(Widget):
    def __init__(
        self,
        label: Callable[[], str],
        on_press: Callable[[], None],
        enabled: Callable[[], bool] = always,
        icon: Icon | None = None,
        repeats: bool = False,
        lit: Callable[[], bool] = lambda: False,
    ) -> None:
        """With an `icon`, the label is not drawn. `repeats` is for a held Enter key."""
        super().__init__(enabled)
        self._label = label
        self._on_press = on_press
        self._icon = icon
        self._repeats = repeats
        self._lit = lit

    @property
    def label(self) -> str:
        return self._label()

    @property
    def has_icon(self) -> bool:
        return self._icon is not None

    def value(self) -> Hashable:
        return self.label, self._lit()

    def release(self, point: Point | None) -> None:
        if point and self.is_at(point) and self.enabled():
            self._on_press()

    def key(self, key: Key) -> bool:
        if key.name == "Enter" and (self._repeats or not key.repeated):
            self._on_press()
        return key.name == "Enter"

    def draw(self, canvas: Canvas) -> None:
        ink = self.draw_face(canvas, self._lit())
        if self._icon:
            self._icon(canvas, self.box.center, ink)
        else:
            canvas.text(self.label, self.box.inset(6, 0), Style(color=ink), "center")

    def draw_face(self, canvas: Canvas, lit: bool, corner: float = theme.CORNER) -> Color:
        """Draw the background, and return the color for what goes on it."""
        face, ink = self.colors(lit)
        canvas.fill(self.box, face, corner)
        self.draw_focus(canvas, corner)
        return ink

    def colors(self, lit: bool) -> tuple[Color, Color]:
        """Of the background, and of what goes on it."""
        state = 2 if self.pressed and self.hovered else int(self.hovered)
        if not self.enabled():
            return theme.CONTROL_PRESSED, theme.DISABLED
        if lit:
            return (theme.ACCENT, theme.ACCENT_HOVER, theme.ACCENT_PRESSED)[state], theme.INK
        return (theme.CONTROL, theme.CONTROL_HOVER, theme.CONTROL_PRESSED)[state], theme.TEXT


class Chip(Button):
    _PADDING = 9

    def __init__(
        self, key: str, label: str, on_press: Callable[[], None], lit: Callable[[], bool]
    ) -> None:
        super().__init__(lambda: self.text, on_press, lit=lit)
        self.text = label
        self._key = key

    def natural_width(self, canvas: Canvas) -> float:
        if not self.text:
            return 29
        return (
            canvas.text_width(self.text, canvas.ungrown(BODY))
            + self._key_width
            + 2 * self._PADDING
            + 2
        )

    @property
    def _key_width(self) -> float:
        return 10 * len(self._key) + 5 if self._key else 0

    def draw(self, canvas: Canvas) -> None:
        lit = self._lit()
        ink = self.draw_face(canvas, lit, corner=self.box.height / 2)
        if not self.text:
            canvas.text(self._key, self.box, Style(color=ink, bold=True), "center")
            return
        key, label = self.box.inset(self._PADDING, 0).columns(self._key_width, None)
        canvas.text(self._key, key, Style(color=ink if lit else theme.MUTED, bold=True))
        canvas.text(self.label, label, Style(color=ink))
