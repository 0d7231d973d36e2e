"""Springy bumpers: how far each is squashed, and the forces on their two sides."""

from contextlib import AbstractContextManager
from itertools import pairwise

from collision_lab.engine.events import SoftContact

from ...session.arrow_scale import LONGEST
from ...text.figures import reading
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Box, Point, along
from ...ui.labels import Labels
from . import marks
from .view import KEY_LENGTH, ArenaView

_STYLE = Style(theme.SMALL, theme.MARK)
_ABOVE_THE_LANE = 19
_MOST_LABELED = 2  # contacts. Of more, each has only its value


def reaches(view: ArenaView) -> list[list[float]]:
    """From each ball's center to its left and right plates. Two share an overlap by their sizes."""
    scenario, scale = view.moment.scenario, view.units_per_meter
    xs, radii = view.moment.positions[:, 0].tolist(), scenario.discs[:, 2].tolist()
    order, sides = sorted(range(len(xs)), key=xs.__getitem__), [[r, r] for r in radii]
    for a, b in pairwise(order):
        share = min((xs[b] - xs[a]) / (radii[a] + radii[b]), 1)
        sides[a][1], sides[b][0] = share * radii[a], share * radii[b]
    for ball, side, wall, way in ((order[0], 0, "left", 1), (order[-1], 1, "right", -1)):
        if scenario.arena.has_wall(wall):
            sides[ball][side] = min(radii[ball], scenario.arena.width / 2 + way * xs[ball])
    return [[max(reach * scale, 0.01) for reach in both] for both in sides]


def between_plates(
    canvas: Canvas, view: ArenaView, index: int, reach: list[float]
) -> AbstractContextManager[None]:
    """Draws a body's springs, and clips what follows: a shut spring's plate flattens the body."""
    ball, ends = view.balls[index], []
    for side, length in zip((-1, 1), reach, strict=True):
        way = view.screen_way((side, 0))
        marks.bumper(canvas, ball.center, ball.radius, way, length, view.line_color(index))
        corner = view.screen_way((side * max(length - 1, min(length, 3)), side * (ball.radius + 2)))
        ends.append(along(ball.center, corner, 1))
    xs, ys = map(sorted, zip(*ends, strict=True))
    return canvas.clipped(Box(xs[0], ys[0]).through(Box(xs[1], ys[1])))


def paint_forces(canvas: Canvas, labels: Labels, view: ArenaView) -> None:
    """Each pair has a lane above or below the track, and neighbors take turns."""
    contacts = [contact for contact in view.moment.contacts if contact.force]
    if not contacts:
        return
    sides, xs, words = reaches(view), view.centers[:, 0].tolist(), []
    for contact in contacts:
        ball, way = contact.balls[-1], contact.normal[0]
        x = xs[ball] - way * sides[ball][way < 0]
        is_below = sum(each < x for each in xs) % 2 == 0 and len(contacts) > 1
        if view.box.left < x < view.box.right:
            words += _paint_pair(canvas, labels, view, contact, x, 1 if is_below else -1)
    for text, spot, toward in words:
        labels.put(text, spot, toward, _STYLE, gap=5)


def _paint_pair(
    canvas: Canvas, labels: Labels, view: ArenaView, contact: SoftContact, x: float, side: int
) -> list[tuple[str, Point, Point]]:
    """Back to back. At a wall there is no room for that, so the wall's arrow ends at it."""
    moment, floor, way = view.moment, view.floor, contact.normal[0]
    say, middle = moment.notation.say, floor.center[1]
    away = min(view.lane + _ABOVE_THE_LANE, floor.height / 2 - 8)
    rooms = {1: view.box.right - 5 - x, -1: x - view.box.left - 5}
    room = min(rooms.values()) if contact.balls[1:] else rooms[int(way)]
    wanted = contact.force / moment.key_force * KEY_LENGTH
    length = min(wanted, LONGEST * KEY_LENGTH, max(room, marks.HEAD_LENGTH))
    force, y = moment.notation.show(reading(contact.force)), middle + side * away
    names = [say("{force} N on {ball}", force=force, ball=ball + 1) for ball in contact.balls]
    arrows = [((x + way, y), way, names[-1])]
    if contact.balls[1:]:
        arrows.append(((x - way, y), -way, names[0]))
        canvas.rule((x, min(y, middle)), (x, max(y, middle)), theme.MARK)
        labels.keep_clear_along((x, middle), (0, y - middle))
    else:
        text = say("{force} N on the wall", force=force)
        arrows.append(((x + way * length, middle - side * away), -way, text))
    words = []
    for (left, top), heading, text in arrows:
        marks.wide_arrow(canvas, (left, top), (heading * length, 0), theme.MARK, width=5, flare=6)
        if wanted > length:  # A gap says that it is longer than it is drawn.
            canvas.fill(Box.around((left + heading * length / 2, top), 5, 7), theme.WELL)
        labels.keep_clear_along((left, top), (heading * length, 0))
        outward = heading if contact.balls[1:] else way
        words.append((text, (x + outward * max(length, 6), top), (outward, 0.0)))
    if len(moment.contacts) > _MOST_LABELED:
        return [(f"{force} N", (x, y), (0, side))]
    return words
