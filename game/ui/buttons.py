"""Buttons, tiles, checkboxes and switches."""

from collections.abc import Callable, Hashable
from typing import Literal

from . import icons, theme
from .boxes import Grid, Padded, Row
from .canvas import BODY, Canvas, Style
from .events import Key
from .frozen import frozen
from .geometry import Box, Point
from .node import Do, Layout, Node, Span, State, do
from .text import draw_lines, text_widths, wrap
from .theme import Color
from .widget import Press, Use, Widget, draw_focus

Icon = Callable[[Canvas, Point, Color], None]

_PADDING, _ICON, _TICK_BOX = 10, 18, 17


@frozen()
class Pressable(Widget):
    role = "button"
    uses_arrows = False
    lets_scroll = True

    name: str
    action: Do | None = None
    lit: bool = False  # it is on, or it stands for what is showing
    repeats: bool = False  # while Enter is held

    def describe(self) -> tuple[str, object]:
        return self.name, self.lit

    def click(self, press: Press) -> None:
        if press.box.contains(press.point):
            press.run(self.action)

    def key(self, key: Key, use: Use) -> bool:
        if key.name == "Enter" and (self.repeats or not key.repeated):
            use.run(self.action)
        return key.name == "Enter"

    def colors(self, state: State, lit: bool) -> tuple[Color, Color]:
        """Of the background, and of what goes on it."""
        shade = 2 if state.pressed and state.hovered else int(state.hovered)
        if not self.enabled:
            return theme.CONTROL_PRESSED, theme.DISABLED
        if lit:
            faces = theme.ACCENT_FACE, theme.ACCENT_HOVER, theme.ACCENT_PRESSED
            return faces[shade], theme.ON_ACCENT
        return (theme.CONTROL, theme.CONTROL_HOVER, theme.CONTROL_PRESSED)[shade], theme.TEXT


@frozen(kw_only=True)
class Button(Pressable):
    """A flat one has no face until it is pointed at. A tab is flat, and underlined when lit."""

    is_main: bool = False  # it looks lit, since it is the one to press
    icon: Icon | None = None
    label: str | None = None  # what is drawn, if not its name; empty for an icon alone
    look: Literal["raised", "flat", "tab"] = "raised"
    style: Style = BODY
    height: float = theme.CONTROL_HEIGHT
    least_width: float = 0

    def widths(self, layout: Layout) -> Span:
        if not self._label:
            return Span.of(max(self.height, self.least_width))
        style = self.style._replace(bold=self.style.bold or self.look == "tab")
        text = layout.canvas.text_width(self._label, style)
        return Span.of(max(text + self._beside_text, self.least_width))

    def heights(self, layout: Layout, width: float) -> Span:
        lines = wrap(layout.canvas, self._label, self.style, width - self._beside_text)
        return Span.of(max(self.height, len(lines) * self.style.line_height + 4))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        is_tab, style = self.look == "tab", self.style
        is_bright = self.is_main or (self.lit and not is_tab)
        face, ink = self.colors(state, is_bright)
        if self.look == "raised" or state.hovered or is_bright:
            canvas.fill(box, face, theme.CORNER)
        elif self.enabled and not self.lit:
            ink = theme.MUTED
        if is_tab and self.lit:
            canvas.fill(box.inset(_PADDING - 3, 0).rows(None, 3)[1], theme.ACCENT, 1.5)
            style = style._replace(bold=True)
        draw_focus(canvas, box, state)
        if not self._label and self.icon:
            self.icon(canvas, box.center, ink)
            return
        lines = wrap(canvas, self._label, style, box.width - self._beside_text)
        if self.icon:
            width = max(canvas.text_width(line, style) for line in lines)
            _, picture, box, _ = box.columns(None, _ICON + 4, width, None)
            self.icon(canvas, (picture.left + _ICON / 2 - 1, picture.center[1]), ink)
        draw_lines(canvas, lines, box, style._replace(color=ink), "center")

    @property
    def _label(self) -> str:
        return self.name if self.label is None else self.label

    @property
    def _beside_text(self) -> float:
        return 2 * _PADDING + (_ICON + 4 if self.icon else 0)


@frozen(kw_only=True)
class Tile(Pressable):
    """A button that holds other nodes, such as a picture and its caption."""

    child: Node
    padding: Point = (theme.GAP, theme.GAP)
    # In a menu, the lit tile takes the focus, and gives it back to this button when it closes.
    opened_by: Hashable = None

    def widths(self, layout: Layout) -> Span:
        return Padded(self.child, self.padding).widths(layout)

    def heights(self, layout: Layout, width: float) -> Span:
        return Padded(self.child, self.padding).heights(layout, width)

    def place(self, layout: Layout, box: Box) -> None:
        layout.hold(self, box, self.child, box.inset(*self.padding))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, self.colors(state, lit=False)[0], theme.PANEL_CORNER)
        if self.lit:
            canvas.outline(box, theme.ACCENT, theme.PANEL_CORNER, 3)
        draw_focus(canvas, box, state, theme.PANEL_CORNER)


@frozen()
class Checkbox(Pressable):
    """`lit` is whether it is ticked."""

    role = "checkbox"

    def widths(self, layout: Layout) -> Span:
        return text_widths(layout.canvas, self.name, BODY, 200).plus(_TICK_BOX + _PADDING)

    def heights(self, layout: Layout, width: float) -> Span:
        lines = wrap(layout.canvas, self.name, BODY, width - _TICK_BOX - _PADDING)
        return Span.of(len(lines) * BODY.line_height + 6)

    def key(self, key: Key, use: Use) -> bool:
        return super().key(key._replace(name="Enter") if key.name == "Space" else key, use)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        _, square, _, words = box.columns(3, _TICK_BOX, _PADDING - 3, None)
        square, (face, ink) = square.with_height(_TICK_BOX), self.colors(state, self.lit)
        canvas.fill(square, face, 4)
        if self.lit:
            icons.tick(canvas, square.center, ink)
        elif self.enabled:
            canvas.outline(square, theme.EDGE, 4)
        style = Style(color=theme.TEXT if self.enabled else ink)
        draw_lines(canvas, wrap(canvas, self.name, style, words.width), words, style, "left")
        draw_focus(canvas, box, state)


@frozen(kw_only=True)
class Option(Button):
    """One choice of a switch. An arrow key that moves the focus to it also chooses it."""

    role = "option"

    def click(self, press: Press) -> None:
        if not self.lit:
            super().click(press)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if self.look == "tab":
            super().draw(canvas, box, state)
            return
        if self.lit or state.hovered:
            face = theme.CHOSEN if self.lit else self.colors(state, lit=False)[0]
            canvas.fill(box.inset(2, 2), face, theme.CORNER - 1)
        if self.lit:
            canvas.outline(box.inset(2, 2), theme.EDGE, theme.CORNER - 1)
        ink = theme.TEXT if self.lit else theme.MUTED if self.enabled else theme.DISABLED
        lines = wrap(canvas, self.name, self.style, box.width - self._beside_text)
        draw_lines(canvas, lines, box, self.style._replace(color=ink), "center")
        draw_focus(canvas, box, state)


@frozen()
class Switch(Node):
    """A choice among a few labels. Its action gets the chosen one's index."""

    role = "switch"

    name: str
    labels: tuple[str, ...]
    chosen: int
    action: Do
    enabled: bool = True
    tip: str = ""
    look: Literal["raised", "tab"] = "raised"
    style: Style = BODY
    height: float = theme.CONTROL_HEIGHT
    column_width: float = 0  # with which many labels stand in a grid, and not in a row

    def describe(self) -> tuple[str, object]:
        return self.name, self.labels[self.chosen] if self.chosen >= 0 else None

    def widths(self, layout: Layout) -> Span:
        return self._options(layout).widths(layout)

    def heights(self, layout: Layout, width: float) -> Span:
        return self._options(layout).heights(layout, width)

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(self, box)
        layout.begin()
        with layout.inside(group=layout.items[-1].id):
            self._options(layout, layout.items[-1].id).place(layout, box)
        layout.end()

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if self.look == "raised":
            canvas.fill(box, theme.CONTROL, theme.CORNER)

    def _options(self, layout: Layout, id: object = None) -> Node:
        options = (
            Option(
                *(label, do(self.action.function, *self.action.arguments, index)),
                lit=index == self.chosen,
                id=(id, index),
                enabled=self.enabled,
                tip=self.tip,
                look=self.look,
                style=self.style,
                height=self.height,
                grow=float(self.look == "raised"),
            )
            for index, label in enumerate(self.labels)
        )
        if self.column_width:
            word = text_widths(layout.canvas, " ".join(self.labels), self.style).least
            return Grid(tuple(options), max(self.column_width, word + 2 * _PADDING), gap=0)
        return Row(tuple(options), gap=0, align="stretch")
