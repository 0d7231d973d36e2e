"""A ball's own name, color and picture, where its file gives them."""

import math

from collision_lab.engine import Scenario

from ...files.pictures import BUILT_IN_PICTURES, FROM_ABOVE, picture_of
from ...readings.frames import Notation
from ...text.messages import from_scenario
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.geometry import Box, Point
from ...ui.theme import Color

_SMALLEST_WITH_A_PICTURE = 6  # its radius
_TURN_STEP = 5  # degrees, so that a host has few pictures to keep


def color_of(scenario: Scenario, ball: int, shade: int | None = None) -> Color:
    """`shade` is its place in the palette, if that is not its row."""
    if (looks := scenario.looks.get(ball)) and looks.color:
        return theme.own_color(looks.color)
    return theme.ball_color(ball if shade is None else shade)


def line_color_of(scenario: Scenario, ball: int) -> Color:
    """The same hue, for text and thin lines."""
    if (looks := scenario.looks.get(ball)) and looks.color:
        return theme.readable(theme.own_color(looks.color))
    return theme.series_color(ball)


def name_of(scenario: Scenario, ball: int, notation: Notation) -> str:
    looks = scenario.looks.get(ball)
    return notation.show(from_scenario(looks.name)) if looks and looks.name else ""


def paint_picture(canvas: Canvas, name: str, center: Point, radius: float, way: Point) -> None:
    """It faces the way that the ball goes on the screen."""
    if not (picture := picture_of(name)) or radius < _SMALLEST_WITH_A_PICTURE:
        return
    side, size = 2 * radius, (picture.width, picture.height)
    if picture.name not in BUILT_IN_PICTURES:  # Its corners may be painted too.
        side *= max(size) / math.hypot(*size)
    box = Box.around(center, side, side)
    if picture.name in FROM_ABOVE:
        turn = math.degrees(math.atan2(-way[1], way[0])) if any(way) else 0
        canvas.picture(picture.data, box, turn=round(turn / _TURN_STEP) * _TURN_STEP)
    else:
        canvas.picture(picture.data, box, mirrored=way[0] < 0)
