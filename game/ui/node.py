"""A view is a tree of frozen nodes. Each measures itself, and is drawn from its own values."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple

from .canvas import Canvas
from .frozen import frozen
from .geometry import Box

_MOST_REMEMBERED = 40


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


@frozen(kw_only=True)
class Node:
    role: ClassVar[str] = ""  # as a screen reader names it; empty for decoration
    bleed: ClassVar[float] = 0  # how far beyond its box it draws
    is_solid: ClassVar[bool] = False  # the pointer cannot reach what lies under it
    is_opaque: ClassVar[bool] = False  # it paints every pixel of its box
    is_kept: ClassVar[bool] = False  # an equal one in the next view is not laid out again

    id: Hashable = None  # needed only where its role and name change, or do not tell it apart
    grow: float = 0  # its share of the spare room in a row or a column

    def describe(self) -> tuple[str, object]:
        """Its name and its value, for tests and screen readers."""
        return "", None

    def spoken(self) -> str:
        """Its value, or what it shows, in words for a screen reader. Only such a host asks."""
        return ""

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


_Memo = tuple[Node, dict[Hashable, Any]]


class Section(NamedTuple):
    """What holds some items together for a screen reader. With no role, the item before them."""

    role: str = ""
    box: Box = Box()
    name: str = ""


class Layout:
    """A view, flattened into items in the order in which they are drawn and reached by Tab."""

    def __init__(
        self,
        view: Node,
        canvas: Canvas,
        scrolls: dict[Hashable, float],
        last: "Layout | None" = None,
    ) -> None:
        """`last` must have had the same scale. What it measured is not measured again."""
        self.view, self.canvas, self.scrolls = view, canvas, scrolls
        self.window = Box(0, 0, canvas.size[0] / canvas.scale, canvas.size[1] / canvas.scale)
        self.items: list[Item] = []
        self.rows: dict[Hashable, int] = {}  # of the items, by their ids
        self.sections: list[tuple[int, Section | None]] = []  # where each begins, and None its end
        self.replaced: list[int] = []  # rows, until they have been drawn
        self.first_reachable = 0  # the items before a dialog cannot be used
        self._within = Within(self.window)
        self._namesakes: Counter[Hashable] = Counter()
        self._memos: dict[int, _Memo] = {}
        self._kept: list[_Memo] = []
        self._kept_before = last._kept if last else []
        is_same = last is not None and last.view is view  # so only the scrolling differs
        if last and is_same:
            self._memos, self._kept = {**last._of_view}, [*last._kept]
        view.place(self, self.window)
        # Placing makes some nodes anew each time, and their memos must not pile up.
        self._of_view: dict[int, _Memo] = last._of_view if last and is_same else self._memos
        self._kept_before = []

    def find(self, id: Hashable) -> Item | None:
        row = self.rows.get(id, -1)
        return self.items[row] if row >= self.first_reachable else None

    def widths(self, node: Node) -> Span:
        memo = self.memo(node)
        span: Span = memo.get("widths") or memo.setdefault("widths", node.widths(self))
        return span

    def heights(self, node: Node, width: float) -> Span:
        memo = self.memo(node)
        span: Span = memo.get(width) or memo.setdefault(width, node.heights(self, width))
        return span

    def memo(self, node: Node) -> dict[Hashable, Any]:
        """What has been worked out about a node, so that it is worked out once."""
        if known := self._memos.get(id(node)):
            return known[1]
        memo: dict[Hashable, Any] = {}
        if node.is_kept:
            memo = next((each for old, each in self._kept_before if old == node), memo)
            if len(memo) > _MOST_REMEMBERED:
                memo.clear()
            self._kept.append((node, memo))
        self._memos[id(node)] = node, memo
        return memo

    def place_once(self, node: Node, box: Box, place: Callable[[], None]) -> None:
        """For a node that is kept: its items are those that `place` added last time."""
        memo, first, begun = self.memo(node), len(self.items), len(self.sections)
        if (placed := memo.get("placed")) is None or placed[0] != (box, self._within, self.scrolls):
            place()
            where = box, self._within, {**self.scrolls}
            memo["placed"] = where, first, self.items[first:], self.sections[begun:]
            return
        _, was_first, items, sections = placed
        self.sections += [(row + first - was_first, section) for row, section in sections]
        for item in items:
            key = self._id_for(item.node, item.id)
            self.items.append(item if key == item.id else item._replace(id=key))

    def add(self, node: Node, box: Box) -> None:
        self.items.append(Item(node, box, self._id_for(node, None), self._within))

    def begin(self, section: Section = Section()) -> None:  # noqa: B008
        self.sections.append((len(self.items), section))

    def end(self) -> None:
        self.sections.append((len(self.items), None))

    def hold(self, node: Node, box: Box, child: Node, inside: Box) -> None:
        """Add a node, and place a child as its content."""
        self.add(node, box)
        self.begin()
        child.place(self, inside)
        self.end()

    def _id_for(self, node: Node, last: Any) -> Hashable:
        key = node.id
        if key is None and node.role:
            name = last[:2] if last else (node.role, node.describe()[0])
            key = (*name, self._namesakes[name])
            self._namesakes[name] += 1
        if key is not None:
            self.rows[key] = len(self.items)
        return key

    def replace(self, node: Node) -> bool:
        """Give the node with the same id new values. Returns False if it needs another size."""
        if (row := self.rows.get(node.id)) is None:
            return True
        old = self.items[row]
        if old.node != node:
            self.items[row] = Item(node, *old[1:])
            self.replaced.append(row)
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
