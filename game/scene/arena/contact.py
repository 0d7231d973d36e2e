"""The arena's picture at the very instant of an impact."""

import math
from itertools import combinations

from ...readings.crowd import MOST_NUMBERED
from ...readings.explanation import Contact
from ...readings.history import Collision
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.geometry import Point, along
from ...ui.labels import Labels
from . import bumpers, contact_marks, marks
from .view import KEY_LENGTH, ArenaView

_LONGEST_ARROW = 3 * KEY_LENGTH


class ContactDiagram:
    """One impulse between two balls. Its lines go under the balls, and its words over them."""

    @classmethod
    def of(cls, view: ArenaView) -> "ContactDiagram | None":
        diagram = view.moment.contact and cls(view, *view.moment.contact)
        return diagram if diagram and view.box.contains(diagram._point) else None

    def __init__(self, view: ArenaView, collision: Collision, contact: Contact) -> None:
        self.collision, self._view, self._contact = collision, view, contact
        self._push = self._n = contact.normal[0], -contact.normal[1]
        self._balls = first, second = [view.ball_view(ball) for ball in contact.balls]
        scenario, (a, b) = view.moment.scenario, (collision.places[ball] for ball in contact.balls)
        if scenario.contact == "stick":  # Its impulse need not lie along the line of centers.
            self._n = along((0, 0), (b[0] - a[0], a[1] - b[1]), 1 / math.dist(a, b))
        reach = [float(view.radii[ball]) for ball in contact.balls]
        if view.moment.has_bumpers:
            sides = bumpers.reaches(view)
            reach = [max(sides[ball]) for ball in contact.balls]
        n, self._point = self._n, along(first.center, self._n, reach[0])
        largest = max(first.radius, second.radius)
        self._away = contact_marks.side_for_impulses(n, self._contact.after)
        self._impulses, self._gaps = along(self._point, self._away, largest + 40), (2.0, 2.0)
        if view.moment.on_track:  # the impulses lie along the rail, beyond the two balls
            self._impulses, self._gaps = self._point, (2 * reach[0] + 3, 2 * reach[1] + 3)
        elif not view.box.inset(20, 30).contains(self._impulses):
            self._away = -self._away[0], -self._away[1]
            self._impulses = along(self._point, self._away, largest + 40)
        self._splits: list[contact_marks.Split] = []
        reaches = 2 * largest + 110, largest + 70
        self._axes = contact_marks.axes_through(self._point, n, reaches, self._impulses)

    def paint_lines(self, canvas: Canvas, labels: Labels) -> None:
        if self._view.moment.mass_groups:
            canvas.dim(self._view.floor, theme.WELL, 0.86)
        if not self._view.moment.on_track:
            self._axes.paint(canvas, labels)
        for row, ball in enumerate(self._balls):
            color = theme.series_color(self._view.moment.shade_of(self._contact.balls[row]))
            tail, reach, broken = self._arriving(row)
            faint = theme.mix(color, theme.WELL, 0.2)
            split = contact_marks.paint_split(canvas, tail, reach, self._n, faint)
            self._splits.append(split._replace(color=color))
            marks.arrow(canvas, tail, reach, faint, broken)
            labels.keep_clear_along(tail, reach)
            self._splits.append(
                contact_marks.paint_split(canvas, ball.tail, ball.reach, self._n, color)
            )
            if self._contact.balls[row] not in self._view.balls:  # a crowd has only one arrow
                marks.ball(
                    canvas,
                    ball.center,
                    ball.radius,
                    self._view.moment.shade_of(self._contact.balls[row]),
                )
                marks.arrow(canvas, ball.tail, ball.reach, color, ball.broken)
        contact_marks.paint_impulses(canvas, labels, self._impulses, self._push, self._gaps)

    def paint_words(self, labels: Labels) -> None:
        notation = self._view.moment.notation
        size = notation.number(self._contact.impulse) + " kg·m/s"
        if self._view.moment.collision is not self.collision:  # or it would contradict the table
            size += "\n" + (
                notation.say("in explosion")
                if self.collision.is_explosion
                else notation.say("in collision {number}", number=self.collision.number)
            )
        contact_marks.name_impulses(
            labels,
            notation,
            self._impulses,
            self._push,
            self._away,
            size,
            self._contact.balls,
            self._gaps,
        )
        for row, ball in enumerate(self._balls):
            shade = self._view.moment.shade_of(self._contact.balls[row])
            style = Style(theme.SMALL, theme.series_color(shade))
            tail, reach, _ = self._arriving(row)
            if any(reach):
                labels.put(notation.say("before"), tail, (-reach[0], -reach[1]), style)
            if any(ball.reach) and not self._view.moment.options.values_on_arrows:
                labels.put(notation.say("after"), ball.tip, ball.reach, style, gap=12)
        if not self._view.moment.on_track:
            self._axes.name(labels, notation)
        for split in self._splits:
            split.name(labels)

    def _arriving(self, row: int) -> tuple[Point, Point, bool]:
        """The tail and reach of the velocity before, which ends at the ball, and if it is cut."""
        ball, (vx, vy) = self._balls[row], self._contact.before[row]
        if not (speed := math.hypot(vx, vy)):
            return ball.center, (0, 0), False
        way, wanted = (vx / speed, -vy / speed), speed / self._view.moment.key_speed * KEY_LENGTH
        length = min(wanted, _LONGEST_ARROW)
        if self._view.moment.on_track:  # in a lane beyond that of the velocity after
            tip = ball.tail[0], ball.tail[1] + math.copysign(19, ball.tail[1] - ball.center[1])
        else:
            tip = along(ball.center, way, -ball.radius - 2)
        return along(tip, way, -length), along((0, 0), way, length), wanted > length


def paint_wall_hit(canvas: Canvas, labels: Labels, view: ArenaView, hit: Collision) -> None:
    """The wall's impulse points away from it, beyond what it struck."""
    assert hit.normal is not None
    assert hit.impulse is not None
    n, sizes = (hit.normal[0], -hit.normal[1]), view.moment.scenario.discs[:, 2]
    rims = [
        along(tuple(view.centers[ball]), n, sizes[ball] * view.units_per_meter + 3)
        for ball in hit.balls
    ]
    tail = max(rims, key=lambda rim: rim[0] * n[0] + rim[1] * n[1])
    if not view.moment.on_track:  # At the wall, beside the disc, since its velocity is in the way.
        struck = min(hit.balls, key=lambda b: view.centers[b] @ n - view.radii[b])
        center, radius = tuple(view.centers[struck]), float(view.radii[struck])
        aside = contact_marks.side_for_impulses(n, [hit.after[struck]])
        tail = along(along(center, n, -radius), aside, radius + 12)
    if view.box.contains(tail):
        reach, notation = along((0, 0), n, contact_marks.IMPULSE_LENGTH), view.moment.notation
        marks.wide_arrow(canvas, tail, reach, theme.MARK, width=5)
        labels.keep_clear_along(tail, reach)
        text = notation.say("impulse j = {size}", size=notation.number(hit.impulse) + " kg·m/s")
        labels.put(text, along(tail, reach, 1), n, Style(theme.SMALL, theme.MARK), gap=9)


def paint_touches(canvas: Canvas, view: ArenaView, collision: Collision) -> None:
    """The lines of centers of an impact that has no diagram."""
    for a, b in combinations(collision.balls[:MOST_NUMBERED], 2):
        first, second = view.centers[[a, b]].tolist()
        is_touching = math.dist(first, second) < view.radii[a] + view.radii[b] + 1e-3
        if is_touching and view.box.contains(first):
            middle = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
            n = second[0] - first[0], second[1] - first[1]
            canvas.stroke(middle, along((0, 0), n, -0.2), along((0, 0), n, 0.2), theme.MARK, 2.5)
