"""Each ball's number and mass: on the ball if there is room, and otherwise beside it."""

import math
from functools import lru_cache

from ...readings.frames import Notation
from ...text.figures import shortened
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Box, Point
from ...ui.labels import Labels
from . import looks, marks
from .view import ArenaView, BallView

_MOST_WEIGHED = 4  # beyond this, only the selected ball has its mass beside it
_SIZES = ((24, 17), (18, theme.SMALL), (13, 10))  # of the number and the mass
_MASS = Style(theme.SMALL, theme.ON_BALL, bold=True)


def paint_numbers(
    canvas: Canvas,
    view: ArenaView,
    balls: dict[int, BallView],
    rings: list[Point],
) -> tuple[list[Point], list[int]]:
    """Returns the spots that are then taken, and the balls that had no room for their mass."""
    moment, unweighed = view.moment, []
    marker = view.center_of_mass
    taken = [*rings, *(ball.center for ball in balls.values()), view.center_of_mass]
    covered = {i for ring in rings for i, b in balls.items() if math.dist(b.center, ring) < 24}
    covered |= moment.scenario.looks.keys()  # by a picture, or a color that text may not suit
    for index in balls:
        spots = [] if index in covered else _paint_both_inside(canvas, view, index, marker)
        taken += spots
        if not spots:
            unweighed.append(index)
    for index in unweighed:
        is_inside = index not in covered and _paint_number_inside(canvas, view, index, marker)
        if not is_inside and index in moment.listed:
            taken.append(_spot_beside(view, balls[index], taken))
            marks.ball_number(canvas, taken[-1], index, theme.SMALL, theme.series_color(index))
    is_few = len(view.centers) <= _MOST_WEIGHED
    named = {moment.selected, *moment.scenario.looks}
    return taken, [index for index in unweighed if is_few or index in named]


def paint_masses(labels: Labels, view: ArenaView, balls: list[int]) -> None:
    for index in balls:
        ball, style = view.balls[index], _MASS._replace(color=theme.series_color(index))
        away: Point = (0, ball.center[1] - ball.tail[1]) if view.moment.on_track else (0, 1)
        if any(ball.reach) and not view.moment.on_track:
            away = -ball.reach[0], -ball.reach[1]
        name = looks.name_of(view.moment.scenario, index, view.moment.notation)
        labels.put(
            f"{name}\n{_mass_of(view, index)}".strip(),
            ball.center,
            away,
            style,
            gap=ball.radius + 2,
        )


def _mass_of(view: ArenaView, index: int) -> str:
    return _in_kilograms(view.moment.scenario.balls[index].mass, view.moment.notation)


@lru_cache(maxsize=64)
def _in_kilograms(mass: float, notation: Notation) -> str:
    return notation.show(shortened(mass, 4)) + " kg"


def _paint_both_inside(canvas: Canvas, view: ArenaView, index: int, marker: Point) -> list[Point]:
    """Returns the spots that they cover, if there was room. They part for the center of mass."""
    ball, mass = view.balls[index], _mass_of(view, index)
    x, y = ball.center
    room = ball.radius * (0.86 if view.moment.scenario.contact == "stick" else 1)  # within studs
    for number_size, mass_size in _SIZES:
        if 1.3 * number_size > ball.radius:
            continue
        style = Style(mass_size, theme.ON_BALL, True)
        half = canvas.text_width(mass, style) / 2
        is_crossed = abs(marker[0] - x) < half + 8 and abs(marker[1] - y) < 22
        apart = number_size / 2 + (marks.MARKER_RADIUS if is_crossed else -0.5)
        if view.moment.has_carts:
            fits = half + 3 < room and apart + 7 < marks.CART_HALF_HEIGHT * ball.radius
        else:
            fits = math.hypot(half, apart + 0.4 * mass_size) + 0.5 < room
        is_clear = not is_crossed or abs(marker[1] - y) <= 2
        if fits and is_clear and view.box.inset(half + 2, 26).contains(ball.center):
            marks.ball_number(canvas, (x, y - apart), index, number_size, theme.ON_BALL)
            canvas.text(mass, Box.around((x, y + apart + 0.5), 2 * half + 2, 16), style, "center")
            return [
                (x, y - apart),
                *((x + side * half, y + apart) for side in (-1, -0.5, 0, 0.5, 1)),
            ]
    return []


def _paint_number_inside(canvas: Canvas, view: ArenaView, index: int, marker: Point) -> bool:
    ball = view.balls[index]
    size = min(max(12, round(0.75 * ball.radius)), 20)
    clearance = marks.MARKER_RADIUS + min(size / 2 - 2 + ball.radius / 24, size)
    spot = _clear_of(marker, ball.center, clearance)
    room = ball.radius * (marks.CART_HALF_HEIGHT + 0.15 if view.moment.has_carts else 1)
    fits = math.dist(spot, ball.center) + size / 2 + 3 < room
    if fits and view.box.inset(size, size).contains(spot):
        marks.ball_number(canvas, spot, index, size, theme.ON_BALL)
    return fits


def _spot_beside(view: ArenaView, ball: BallView, taken: list[Point]) -> Point:
    """For a small ball's number: away from its arrow, its neighbors and the axes' labels."""
    room = view.floor.inset(5, 5)
    apart = 14 if len(view.balls) < 10 else 20  # two digits are wider

    def drawbacks(spot: Point) -> tuple[bool, ...]:
        crowded = any(math.dist(spot, other) < apart for other in taken)
        on_a_ball = any(math.dist(spot, b.center) < b.radius + 5 for b in view.balls.values())
        toward_arrow = math.dist(spot, ball.tip) < math.dist(ball.center, ball.tip)
        out_of_view = not view.box.inset(8, 8).contains(spot)
        return out_of_view, crowded, not room.contains(spot), on_a_ball, toward_arrow

    best = []
    for further in range(0, 10 * apart, apart):  # only where the nearer spots are no good
        spots = ball.surroundings(max(ball.radius, marks.MARKER_RADIUS) + 10 + further)
        spots.sort(key=lambda spot: abs(spot[0] - ball.center[0]))  # above or below is best
        best.append(min(spots, key=drawbacks))
        if not any(drawbacks(best[-1])[:3]):
            break
    return min(best, key=lambda spot: drawbacks(spot)[:3])


def _clear_of(marker: Point, spot: Point, clearance: float) -> Point:
    """A heavy ball has the center of mass on it. Its number slides up or down to stay readable."""
    dx, dy = spot[0] - marker[0], spot[1] - marker[1]
    if math.hypot(dx, dy) >= clearance:
        return spot
    return spot[0], marker[1] + math.sqrt(clearance**2 - dx**2) * (1 if dy > 2 else -1)
