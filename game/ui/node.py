"""A view is a tree of frozen nodes. Each measures itself, and is drawn from its own values."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .canvas import Canvas
from .geometry import Box


class Do(NamedTuple):
    """An action as a value. The scene calls `function` with its session, these `arguments`, and
    whatever the widget adds, such as the text that was typed."""

    function: Callable[..., object]
    arguments: tuple[Hashable, ...] = ()


def do(function: Callable[..., object], *arguments: Hashable) -> Do:
    return Do(function, arguments)


class Span(NamedTuple):
    """A node can be squeezed down to its `least` size, and would like its `natural` one."""

    least: float
    natural: float

    @classmethod
    def of(cls, size: float) -> "Span":
        return cls(size, size)

    def plus(self, size: float) -> "Span":
        return Span(self.least + size, self.natural + size)


class Caret(NamedTuple):
    """A field's text while it is being edited."""

    text: str
    selection: tuple[int, int]
    place: int
    offset: float  # how far the text is scrolled
    is_lit: bool
    is_composing: bool


class State(NamedTuple):
    hovered: bool = False
    pressed: bool = False
    focused: bool = False
    caret: Caret | None = None


@dataclass(frozen=True, kw_only=True)
class Node:
    role: ClassVar[str] = ""  # as a screen reader names it; empty for decoration
    bleed: ClassVar[float] = 0  # how far beyond its box it draws
    is_solid: ClassVar[bool] = False  # the pointer cannot reach what lies under it
    is_opaque: ClassVar[bool] = False  # it paints every pixel of its box

    id: Hashable = None  # needed only where its role and name change, or do not tell it apart
    grow: float = 0  # its share of the spare room in a row or a column

    def describe(self) -> tuple[str, object]:
        """Its name and its value, for tests and screen readers."""
        return "", None

    def widths(self, layout: "Layout") -> Span:
        return Span(0, 0)

    def heights(self, layout: "Layout", width: float) -> Span:
        return Span(0, 0)

    def place(self, layout: "Layout", box: Box) -> None:
        layout.add(self, box)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        pass


class Within(NamedTuple):
    """What the nodes around a node impose on it."""

    clip: Box
    group: Hashable = None
    scrolls: tuple[Hashable, ...] = ()  # the areas' ids, from the outermost


class Item(NamedTuple):
    """A node in its place."""

    node: Node
    box: Box
    id: Hashable
    within: Within


class Layout:
    """A view, flattened into items in the order in which they are drawn and reached by Tab."""

    def __init__(self, view: Node, canvas: Canvas, scrolls: dict[Hashable, float]) -> None:
        self.canvas, self.scrolls = canvas, scrolls
        self.window = Box(0, 0, canvas.size[0] / canvas.scale, canvas.size[1] / canvas.scale)
        self.items: list[Item] = []
        self.rows: dict[Hashable, int] = {}  # of the items, by their ids
        self.first_reachable = 0  # the items before a dialog cannot be used
        self._within = Within(self.window)
        self._namesakes: Counter[Hashable] = Counter()
        self._spans: dict[Hashable, tuple[Span, Node]] = {}
        self._built: dict[Hashable, Node] = {}
        view.place(self, self.window)

    def find(self, id: Hashable) -> Item | None:
        row = self.rows.get(id, -1)
        return self.items[row] if row >= self.first_reachable else None

    def widths(self, node: Node) -> Span:
        if (key := id(node)) not in self._spans:
            self._spans[key] = node.widths(self), node
        return self._spans[key][0]

    def heights(self, node: Node, width: float) -> Span:
        if (key := (id(node), width)) not in self._spans:
            self._spans[key] = node.heights(self, width), node
        return self._spans[key][0]

    def remembered(self, key: Hashable, make: Callable[[], Node]) -> Node:
        """For a node that builds others, so that it builds them once."""
        if key not in self._built:
            self._built[key] = make()
        return self._built[key]

    def add(self, node: Node, box: Box) -> None:
        key = node.id
        if key is None and node.role:
            name = node.role, node.describe()[0]
            key = (*name, self._namesakes[name])
            self._namesakes[name] += 1
        if key is not None:
            self.rows[key] = len(self.items)
        self.items.append(Item(node, box, key, self._within))

    def replace(self, node: Node) -> bool:
        """Give the node with the same id new values. Returns False if it needs another size."""
        if (row := self.rows.get(node.id)) is None:
            return True
        old = self.items[row]
        if old.node != node:
            self.items[row] = old._replace(node=node)
            return old.node.heights(self, old.box.width) == node.heights(self, old.box.width)
        return True

    @contextmanager
    def inside(
        self, clip: Box | None = None, group: Hashable = None, scroll: Hashable = None
    ) -> Iterator[None]:
        outer = self._within
        self._within = Within(
            clip.within(outer.clip) if clip else outer.clip,
            group or outer.group,
            (*outer.scrolls, scroll) if scroll else outer.scrolls,
        )
        yield
        self._within = outer
