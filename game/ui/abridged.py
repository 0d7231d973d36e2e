"""A node that has a shorter form, for when it is given too little height."""

from .frozen import frozen
from .geometry import Box
from .node import Layout, Node, Span


@frozen()
class Abridged(Node):
    whole: Node
    short: Node

    def widths(self, layout: Layout) -> Span:
        return layout.widths(self.whole)

    def heights(self, layout: Layout, width: float) -> Span:
        whole, short = layout.heights(self.whole, width), layout.heights(self.short, width)
        return Span(min(whole.least, short.least), whole.natural)

    def place(self, layout: Layout, box: Box) -> None:
        fits = layout.heights(self.whole, box.width).least <= box.height + 0.01
        (self.whole if fits else self.short).place(layout, box)
