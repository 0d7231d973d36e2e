"""A choice among a few labels, side by side."""

from collections.abc import Callable, Hashable, Sequence

from . import theme
from .canvas import Canvas, Style
from .keyboard import Key
from .layout import Box, Point
from .widget import Widget, always


class Switch(Widget):
    def __init__(
        self,
        labels: Sequence[str],
        chosen: Callable[[], int],
        choose: Callable[[int], None],
        enabled: Callable[[], bool] = always,
    ) -> None:
        super().__init__(enabled)
        self.labels = labels
        self._chosen = chosen
        self._choose = choose
        self._say: Callable[[str], str] = str  # as it was last drawn

    def segments(self) -> list[Box]:
        """Long labels get a little more room than short ones."""
        shares = [len(self._say(label)) + 9 for label in self.labels]
        return self.box.columns(*(self.box.width * share / sum(shares) for share in shares))

    def release(self, point: Point | None) -> None:
        for index, segment in enumerate(self.segments()):
            if point and segment.contains(point) and index != self._chosen():
                self._choose(index)

    def key(self, key: Key) -> bool:
        if key.name == "Enter" and not key.repeated:
            self.turn(1)
        elif key.name in ("←", "→"):
            self.turn(1 if key.name == "→" else -1)
        return key.name in ("Enter", "←", "→")

    def turn(self, steps: int) -> None:
        self._choose((self._chosen() + steps) % len(self.labels))

    def value(self) -> Hashable:
        return self._chosen(), tuple(self.labels)

    def draw(self, canvas: Canvas) -> None:
        self._say = canvas.say
        face = theme.CONTROL_HOVER if self.hovered else theme.CONTROL
        canvas.fill(self.box, theme.CONTROL_PRESSED if self.pressed else face, theme.CORNER)
        for index, (label, segment) in enumerate(zip(self.labels, self.segments(), strict=True)):
            chosen = index == self._chosen()
            if chosen:
                canvas.fill(segment.inset(2, 2), theme.CHOSEN, theme.CORNER - 1)
                canvas.outline(segment.inset(2, 2), theme.EDGE, theme.CORNER - 1)
            style = Style(
                color=theme.TEXT if chosen else theme.MUTED if self.enabled() else theme.DISABLED
            )
            canvas.text(label, segment.inset(6, 0), style, "center")
        self.draw_focus(canvas)
