"""A hand that points, to show a gesture."""

from ....ui import theme
from ....ui.canvas import Canvas
from ....ui.geometry import Point, along

# From the fingertip: each part's two ends, and its thickness.
_PARTS = (
    ((0, 6), (5, 46), 15),
    ((17, 31), (18, 50), 14),
    ((30, 33), (30, 52), 14),
    ((42, 38), (41, 55), 13),
    ((-14, 48), (6, 68), 15),
    ((17, 62), (28, 61), 38),
)
_CREASES = ((10.5, 32), (23.7, 33), (36.3, 37))
_OUTLINE = 2.5
_CUFF = ((6, 80), (43, 75), (45, 91), (8, 96))


def paint_hand(canvas: Canvas, tip: Point, is_pressed: bool, turn: int = 1) -> None:
    """It hovers a little way off until it presses. With a `turn` of -1 it reaches down."""

    def turned(offset: Point) -> Point:
        return along((0, 0), offset, turn)

    if is_pressed:
        canvas.ring(tip, 17, theme.TEXT, 3)
    else:
        tip = along(tip, (4, 10), turn)
    for color, margin in ((theme.ON_BALL, _OUTLINE), (theme.ON_DARK, 0)):
        for start, end, thickness in _PARTS:
            canvas.stroke(tip, turned(start), turned(end), color, thickness + 2 * margin)
            for joint in (start, end):
                canvas.disc(along(tip, joint, turn), thickness / 2 + margin, color)
    for x, y in _CREASES:
        canvas.stroke(tip, turned((x, y)), turned((x + 0.6, y + 13)), theme.ON_BALL, 1.6)
    canvas.polygon(tip, [*map(turned, _CUFF)], theme.ACCENT_FACE)
