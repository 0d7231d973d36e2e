"""A table whose columns are as wide as their cells need. If it is too wide, it is cut in two."""

from collections.abc import Hashable
from typing import NamedTuple

from . import theme
from .boxes import Column, Padded, Row, column, largest, share_out, total
from .canvas import Canvas
from .frozen import frozen
from .geometry import Box
from .node import Layout, Node, Section, Span, State
from .scroll import Scroll

Cell = Node | None


class Line(NamedTuple):
    cells: tuple[Cell, ...]
    has_rule: bool = False  # above it
    is_selected: bool = False
    id: Hashable = None


@frozen(kw_only=True)
class Table(Node):
    """The `body` scrolls if it must, between the `head` and the `foot`. It needs an id.

    The first `labels` columns name the rows. The others share the spare width, by `grows`.
    """

    role = "table"

    name: str
    head: tuple[Line, ...]
    body: tuple[Line, ...]
    foot: tuple[Line, ...] = ()
    labels: int = 1
    grows: tuple[float, ...] = ()
    gap: float = theme.GAP
    line_gap: float = 0
    reveals: Hashable = None  # a line's id
    keys: tuple[str, ...] = ()  # that scroll the body while nothing has the focus

    def describe(self) -> tuple[str, object]:
        lines = (*self.head, *self.body, *self.foot)
        return self.name, tuple(tuple(map(_shown_in, line.cells)) for line in lines)

    def widths(self, layout: Layout) -> Span:
        return total(self._columns(layout), self.gap)

    def heights(self, layout: Layout, width: float) -> Span:
        return layout.heights(self._stack(layout, width), width)

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(self, box)
        self._stack(layout, box.width).place(layout, box)

    def _columns(self, layout: Layout) -> list[Span]:
        if spans := layout.memo(self).get("columns"):
            return list(spans)
        rows = [line.cells for line in (*self.head, *self.body, *self.foot)]
        spans = layout.memo(self)["columns"] = [
            largest(layout.widths(cell) for cell in cells if cell)
            for cells in zip(*rows, strict=True)
        ]
        return spans

    def _stack(self, layout: Layout, width: float) -> Node:
        memo = layout.memo(self)
        stack: Node = memo.get(("stack", width)) or self._stacked(layout, width)
        memo["stack", width] = stack
        return stack

    def _stacked(self, layout: Layout, width: float) -> Node:
        spans = self._columns(layout)
        names = [*range(self.labels)]
        parts = [names]
        for index in range(self.labels, len(spans)):
            is_full = total((spans[k] for k in (*parts[-1], index)), self.gap).least > width + 0.01
            if parts[-1] is names or is_full:
                parts = [*(part for part in parts if part is not names), [*names]]
            parts[-1].append(index)
        if len(parts) > 1:
            every = self.head + self.body + self.foot
            pieces = (_Piece(self._lines(every, p, spans, width), name=self.name) for p in parts)
            return self._scrolled(Column(tuple(pieces), theme.GAP))
        head, body, foot = (
            self._lines(lines, parts[0], spans, width)
            for lines in (self.head, self.body, self.foot)
        )
        whole = column(
            head if self.head else None,
            self._scrolled(body),
            foot if self.foot else None,
            gap=self.line_gap,
        )
        return _Piece(whole, name=self.name)

    def _scrolled(self, child: Node) -> Scroll:
        return Scroll(
            child,
            id=(self.id, "body"),
            name=self.name,
            reveals=self.reveals,
            keys=self.keys,
            least_height=54,
        )

    def _lines(
        self, lines: tuple[Line, ...], part: list[int], spans: list[Span], width: float
    ) -> Column:
        widths = self._widths([spans[k] for k in part], part, width)
        shown = (
            line
            for line in lines
            if any(line.cells[k] for k in part[self.labels :])
            or part[-1] == len(spans) - 1 == len(part) - 1
        )
        headings = ("columnheader",) * len(part)
        roles = tuple("rowheader" if k < self.labels else "cell" for k in part)
        rows = (
            _Line(
                line._replace(cells=tuple(line.cells[k] for k in part)),
                widths,
                self.gap,
                headings if any(line is each for each in self.head) else roles,
            )
            for line in shown
        )
        return Column(tuple(rows), self.line_gap)

    def _widths(self, spans: list[Span], part: list[int], width: float) -> tuple[float, ...]:
        room = width - self.gap * (len(spans) - 1)
        if self.grows:
            sizes = share_out(room, spans, [self.grows[k] for k in part])
        else:
            # Columns of values are equal where they can be, so they hold still as values change.
            values = spans[self.labels :]
            equal = [*spans[: self.labels], *[Span.of(largest(values).natural)] * len(values)]
            fits = total(equal, 0).natural <= room
            sizes = share_out(room, equal if fits else spans, [k >= self.labels for k in part])
        # The labels give way last, by breaking their words.
        lack = max(sum(sizes) - room, 0)
        widest = max(range(self.labels or 1), key=sizes.__getitem__)
        return tuple(size - lack if k == widest else size for k, size in enumerate(sizes))


@frozen(kw_only=True)
class _Piece(Padded):
    """A screen reader gets each piece of a table that was cut as a table of its own."""

    name: str

    def place(self, layout: Layout, box: Box) -> None:
        layout.begin(Section("table", box, self.name))
        self.child.place(layout, box)
        layout.end()


@frozen()
class _Line(Node):
    bleed = 3

    line: Line
    columns: tuple[float, ...]
    gap: float
    roles: tuple[str, ...] = ()

    def heights(self, layout: Layout, width: float) -> Span:
        cells = zip(self.line.cells, self.columns, strict=True)
        height = largest(layout.heights(cell, width) for cell, width in cells if cell).natural
        return Span.of(height + (2 if self.line.has_rule else 0))

    def place(self, layout: Layout, box: Box) -> None:
        line = self.line
        if line.has_rule or line.is_selected or line.id:
            layout.add(_Line(line._replace(cells=()), (), 0, id=line.id), box)
        cells = box.rows(2 if line.has_rule else 0, None)[1].columns(*self.columns, gap=self.gap)
        layout.begin(Section("row", box))
        for cell, room, role in zip(line.cells, cells, self.roles, strict=True):
            layout.begin(Section(role if cell else "cell", room))
            if cell:
                cell.place(layout, room.with_height(layout.heights(cell, room.width).natural))
            layout.end()
        layout.end()

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if self.line.is_selected:
            canvas.fill(box.inset(-3, -2), theme.CONTROL, theme.CORNER + 2)
        if self.line.has_rule:
            canvas.rule((box.left, box.top + 1), (box.right, box.top + 1), theme.RULE)


def _shown_in(cell: Cell) -> object:
    if isinstance(cell, Row):
        return " ".join(filter(None, (str(_shown_in(child)) for child in cell.children)))
    name, value = cell.describe() if cell else ("", None)
    return name if value is None else value
