"""A link as a QR code. It is black on white in every theme, since cameras expect that."""

import re
from functools import lru_cache

import segno

from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State

_BLACK = theme.Color((0, 0, 0), (0, 0, 0), (0, 0, 0))
_QUIET_ZONE = 4  # modules, as the standard asks
_LEAST_UNEVEN = 4  # pixels. Smaller modules scan only if all have one size.
_DARK_RUN = re.compile(b"\x01+")

Modules = tuple[bytes, ...]  # a row of 0 and 1 each


@lru_cache(maxsize=2)
def modules_of(link: str) -> Modules | None:
    """None if it is too long for a QR code."""
    site, mark, fragment = link.partition("#")
    try:
        # As a part of its own, the packed document gets the tighter mode for capitals and digits.
        code = segno.make_qr([site + mark, fragment])  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return None
    return tuple(map(bytes, code.matrix))


@frozen()
class QrCode(Node):
    role = "picture"

    name: str
    modules: Modules
    side: float

    def describe(self) -> tuple[str, object]:
        return self.name, None

    def widths(self, layout: Layout) -> Span:
        return Span.of(self.side)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(self.side)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        scale, count = canvas.scale, len(self.modules)
        size = self.side * scale / (count + 2 * _QUIET_ZONE)
        size = size if size >= _LEAST_UNEVEN or size < 1 else int(size)
        xs, ys = (
            [
                round(round(middle * scale - size * count / 2) + size * k) / scale
                for k in range(count + 1)
            ]
            for middle in box.center
        )
        canvas.fill(box, theme.ON_DARK)
        for top, bottom, modules in zip(ys, ys[1:], self.modules, strict=False):
            for run in _DARK_RUN.finditer(modules):
                left, right = xs[run.start()], xs[run.end()]
                canvas.fill(Box(left, top, right - left, bottom - top), _BLACK)
