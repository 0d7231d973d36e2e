"""Nodes that lay out others. None needs a size: a row that is too long wraps."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from . import theme
from .canvas import Canvas
from .frozen import frozen
from .geometry import Box, Point
from .node import Layout, Node, Span, State
from .theme import Color

_SLACK = 0.01  # for rounding in sums of sizes


def share_out(room: float, spans: Sequence[Span], grows: Sequence[float]) -> list[float]:
    """Spare room goes to those that grow. A lack is taken from each by how much it can give."""
    spare = room - sum(span.natural for span in spans)
    if spare >= 0:
        each = spare / (sum(grows) or 1)
        return [span.natural + each * grow for span, grow in zip(spans, grows, strict=True)]
    squeeze = min(-spare / (sum(span.natural - span.least for span in spans) or 1), 1)
    return [span.natural - squeeze * (span.natural - span.least) for span in spans]


def total(spans: Iterable[Span], gap: float) -> Span:
    least = natural = -gap
    for span in spans:
        least, natural = least + span.least + gap, natural + span.natural + gap
    return Span(max(least, 0), max(natural, 0))


def largest(spans: Iterable[Span]) -> Span:
    least = natural = 0.0
    for span in spans:
        least, natural = max(least, span.least), max(natural, span.natural)
    return Span(least, natural)


@frozen()
class Row(Node):
    children: tuple[Node, ...]
    gap: float = theme.GAP
    align: Literal["center", "top", "stretch"] = "center"

    def widths(self, layout: Layout) -> Span:
        return total(map(layout.widths, self.children), self.gap)

    def heights(self, layout: Layout, width: float) -> Span:
        return total((self._height(layout, line) for line in self._lines(layout, width)), self.gap)

    def place(self, layout: Layout, box: Box) -> None:
        lines = self._lines(layout, box.width)
        spans = [self._height(layout, line) for line in lines]
        heights = share_out(box.height - self.gap * (len(lines) - 1), spans, [1] * len(lines))
        for line, strip in zip(lines, box.rows(*heights, gap=self.gap), strict=True):
            cells = strip.columns(*(width for _, width in line), gap=self.gap)
            for (child, width), cell in zip(line, cells, strict=True):
                height = min(layout.heights(child, width).natural, cell.height)
                if self.align == "center":
                    cell = cell.with_height(height)
                elif self.align == "top":
                    cell = cell._replace(height=height)
                child.place(layout, cell)

    def _height(self, layout: Layout, line: list[tuple[Node, float]]) -> Span:
        return largest(layout.heights(child, width) for child, width in line)

    def _lines(self, layout: Layout, width: float) -> list[list[tuple[Node, float]]]:
        memo = layout.memo(self)
        if ("lines", width) not in memo:
            memo["lines", width] = self._broken(layout, width)
        lines: list[list[tuple[Node, float]]] = memo["lines", width]
        return lines

    def _broken(self, layout: Layout, width: float) -> list[list[tuple[Node, float]]]:
        lines: list[list[Node]] = []
        used = 0.0
        for child in self.children:
            least = layout.widths(child).least
            if not lines or used + least > width + _SLACK:
                lines.append([])
                used = 0
            lines[-1].append(child)
            used += least + self.gap
        placed = []
        for line in lines:
            room, spans = width - self.gap * (len(line) - 1), [*map(layout.widths, line)]
            sizes = share_out(room, spans, [child.grow for child in line])
            placed.append([(c, min(size, width)) for c, size in zip(line, sizes, strict=True)])
        return placed


@frozen()
class Column(Node):
    children: tuple[Node, ...]
    gap: float = theme.GAP

    def widths(self, layout: Layout) -> Span:
        return largest(map(layout.widths, self.children))

    def heights(self, layout: Layout, width: float) -> Span:
        return total((layout.heights(child, width) for child in self.children), self.gap)

    def place(self, layout: Layout, box: Box) -> None:
        spans = [layout.heights(child, box.width) for child in self.children]
        room = box.height - self.gap * (len(spans) - 1)
        heights = share_out(room, spans, [child.grow for child in self.children])
        for child, cell in zip(self.children, box.rows(*heights, gap=self.gap), strict=True):
            child.place(layout, cell)


def row(*children: Node | None, **options: Any) -> Row:
    """A child that is None is left out."""
    return Row(tuple(filter(None, children)), **options)


def column(*children: Node | None, **options: Any) -> Column:
    return Column(tuple(filter(None, children)), **options)


@frozen()
class Space(Node):
    """It takes the spare room, and so pushes what follows it to the far end."""

    grow: float = 1

    def place(self, layout: Layout, box: Box) -> None:
        pass


@frozen()
class Grid(Node):
    """As many equal columns as fit. With `fills`, the rows share the height too."""

    children: tuple[Node, ...]
    least_width: float
    gap: float = theme.GAP
    fills: bool = False

    def widths(self, layout: Layout) -> Span:
        count = len(self.children)
        return Span(self.least_width, (self.least_width + self.gap) * count - self.gap)

    def heights(self, layout: Layout, width: float) -> Span:
        return total(self._rows(layout, width)[2], self.gap)

    def place(self, layout: Layout, box: Box) -> None:
        count, width, spans = self._rows(layout, box.width)
        room = box.height - self.gap * (len(spans) - 1)
        heights = share_out(room, spans, [float(self.fills)] * len(spans))
        strips = box.rows(*heights, gap=self.gap)
        cells = (cell for s in strips for cell in s.columns(*[width] * count, gap=self.gap))
        for child, cell in zip(self.children, cells, strict=False):
            child.place(layout, cell)

    def _rows(self, layout: Layout, room: float) -> tuple[int, float, list[Span]]:
        children = self.children
        most = max(int((room + self.gap + _SLACK) / (self.least_width + self.gap)), 1)
        rows = -(-len(children) // most) or 1
        count = -(-len(children) // rows) or 1  # so that the last row is as full as it can be
        width = (room + self.gap) / count - self.gap
        spans = [
            largest(layout.heights(child, width) for child in children[first : first + count])
            for first in range(0, len(children), count)
        ]
        return count, width, spans


@frozen()
class Padded(Node):
    """The base of every node that holds one other."""

    child: Node
    padding: Point = (0, 0)

    def widths(self, layout: Layout) -> Span:
        return layout.widths(self.child).plus(2 * self.padding[0])

    def heights(self, layout: Layout, width: float) -> Span:
        return layout.heights(self.child, width - 2 * self.padding[0]).plus(2 * self.padding[1])

    def place(self, layout: Layout, box: Box) -> None:
        self.child.place(layout, box.inset(*self.padding))


@frozen(kw_only=True)
class Sized(Padded):
    """It asks for a size of its own, so that what is around it holds still when it changes.

    The child always gets at least the height that it needs.
    """

    width: Span | None = None
    height: Span | None = None

    def widths(self, layout: Layout) -> Span:
        return self.width or super().widths(layout)

    def heights(self, layout: Layout, width: float) -> Span:
        own = super().heights(layout, width)
        return largest([self.height, Span.of(own.least)]) if self.height else own


@frozen()
class Whole(Padded):
    """The child is not squeezed, so it does not scroll. What is around it does that instead."""

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(super().heights(layout, width).natural)


@frozen(kw_only=True)
class Aligned(Padded):
    """The child at its natural size. `at` runs from (0, 0), the top left, to (1, 1)."""

    at: Point = (0.5, 0.5)

    def place(self, layout: Layout, box: Box) -> None:
        box = box.inset(*self.padding)
        width = min(layout.widths(self.child).natural, box.width)
        height = min(layout.heights(self.child, width).natural, box.height)
        left = box.left + self.at[0] * (box.width - width)
        top = box.top + self.at[1] * (box.height - height)
        self.child.place(layout, Box(left, top, width, height))


@frozen()
class Face(Node):
    """A card's background."""

    role = "region"
    is_solid = True

    name: str = ""
    color: Color = theme.PANEL
    edge: Color = theme.PANEL_EDGE

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if box.inset(theme.PANEL_CORNER, 2).holds(canvas.visible):
            canvas.fill(box, self.color)
            return
        canvas.fill(box, self.color, theme.PANEL_CORNER)
        canvas.outline(box, self.edge, theme.PANEL_CORNER)


@frozen(kw_only=True)
class Card(Padded):
    is_kept = True

    padding: Point = theme.CARD_PADDING
    name: str = ""
    color: Color = theme.PANEL
    edge: Color = theme.PANEL_EDGE

    def place(self, layout: Layout, box: Box) -> None:
        def place() -> None:
            face = Face(self.name, self.color, self.edge, id=self.id)
            layout.hold(face, box, self.child, box.inset(*self.padding))

        layout.place_once(self, box, place)


@frozen()
class Layers(Node):
    """One over another. The first decides the size."""

    children: tuple[Node, ...]

    def widths(self, layout: Layout) -> Span:
        return layout.widths(self.children[0])

    def heights(self, layout: Layout, width: float) -> Span:
        return layout.heights(self.children[0], width)

    def place(self, layout: Layout, box: Box) -> None:
        for child in self.children:
            child.place(layout, box)


@frozen()
class Veil(Node):
    """As a layer, it dims all that came before it, and puts that out of reach."""

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(self, layout.window)
        layout.first_reachable = len(layout.items)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.dim(canvas.visible, theme.BACKGROUND, 0.8)
