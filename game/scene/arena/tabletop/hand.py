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
_OUTLINE = 2.5
_CUFF = ((6, 80), (43, 75), (45, 91), (8, 96))


def paint_hand(canvas: Canvas, tip: Point, is_pressed: bool) -> None:
    """It hovers a little way off until it presses."""
    if is_pressed:
        canvas.ring(tip, 17, theme.TEXT, 3)
    else:
        tip = along(tip, (4, 10), 1)
    for color, margin in ((theme.ON_BALL, _OUTLINE), (theme.ON_DARK, 0)):
        for start, end, thickness in _PARTS:
            canvas.stroke(tip, start, end, color, thickness + 2 * margin)
            for joint in (start, end):
                canvas.disc(along(tip, joint, 1), thickness / 2 + margin, color)
    for x, y in ((10.5, 32), (23.7, 33), (36.3, 37)):
        canvas.stroke(tip, (x, y), (x + 0.6, y + 13), theme.ON_BALL, 1.6)
    canvas.polygon(tip, _CUFF, theme.ACCENT)
