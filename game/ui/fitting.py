"""A node that has several forms, for more room and for less."""

from .frozen import frozen
from .geometry import Box
from .node import Layout, Node, Span


@frozen()
class FirstThatFits(Node):
    """It shows the first form that has its natural width, or else the last."""

    forms: tuple[Node, ...]
    squeezes: bool = False  # so that a form's least width is enough

    def widths(self, layout: Layout) -> Span:
        return Span(layout.widths(self.forms[-1]).least, layout.widths(self.forms[0]).natural)

    def heights(self, layout: Layout, width: float) -> Span:
        return layout.heights(self._form(layout, width), width)

    def place(self, layout: Layout, box: Box) -> None:
        self._form(layout, box.width).place(layout, box)

    def _form(self, layout: Layout, width: float) -> Node:
        for form in self.forms:
            least, natural = layout.widths(form)
            if (least if self.squeezes else natural) <= width + 0.01:
                return form
        return self.forms[-1]
