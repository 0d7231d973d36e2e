"""The arena's picture at the very instant of an impact."""

import math
from itertools import combinations, islice, takewhile

from collision_lab.engine.phrases import Numerals, phrase

from ...readings.crowd import MOST_NUMBERED
from ...readings.explanation import Contact, contact_of
from ...readings.history import Collision
from ...ui import theme
from ...ui.canvas import Canvas, Style
from ...ui.labels import Labels
from ...ui.layout import Point, along
from ..parts import contact_marks, marks
from .view import KEY_LENGTH, ArenaView

_MOST_DRAWN = 30
_LONGEST_ARROW = 3 * KEY_LENGTH


def collisions_now(view: ArenaView) -> list[Collision]:
    playback = view.lab.playback
    if playback.running:
        return []
    latest = reversed(playback.history.collisions)
    now = takewhile(lambda collision: collision.t == playback.simulation.time, latest)
    return list(islice(now, _MOST_DRAWN))


class ContactDiagram:
    """One impulse between two balls. Its lines go under the balls, and its words over them."""

    def __init__(self, view: ArenaView, collision: Collision) -> None:
        self.collision, self._view, lab = collision, view, view.lab
        self._contact: Contact = contact_of(collision, lab.playback.simulation, lab.player.frame)
        self._n = n = self._contact.normal[0], -self._contact.normal[1]
        self._balls = first, second = [view.ball_view(ball) for ball in self._contact.balls]
        self._point = along(first.center, n, float(view.radii[self._contact.balls[0]]))
        largest = max(first.radius, second.radius)
        on_track = lab.scenario.mode == "1d"
        self._away = (
            (0, -1) if on_track else contact_marks.side_for_impulses(n, self._contact.after)
        )
        self._impulses = along(self._point, self._away, largest + (62 if on_track else 40))
        if not view.box.inset(20, 30).contains(self._impulses):
            self._away = -self._away[0], -self._away[1]
            self._impulses = along(self._point, self._away, largest + 40)
        self._splits: list[contact_marks.Split] = []
        reaches = 2 * largest + 110, largest + 70
        self._axes = contact_marks.axes_through(self._point, n, reaches, self._impulses)

    @property
    def is_in_sight(self) -> bool:
        return self._view.box.contains(self._point)

    def paint_lines(self, canvas: Canvas, labels: Labels) -> None:
        if self._view.lab.player.kinds:
            canvas.dim(self._view.floor, theme.WELL, 0.7)
        self._axes.paint(canvas, labels)
        for row, ball in enumerate(self._balls):
            color = theme.series_color(self._view.lab.player.color_of(self._contact.balls[row]))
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
                canvas.disc(ball.center, ball.radius, color)
                marks.arrow(canvas, ball.tail, ball.reach, color, ball.broken)
        contact_marks.paint_impulses(canvas, labels, self._impulses, self._n)

    def paint_words(self, labels: Labels) -> None:
        lab = self._view.lab
        size: str = Numerals(f"{lab.notation.number(self._contact.impulse)} kg·m/s")
        if lab.playback.selected is not self.collision:  # or it would seem to contradict the table
            number = self.collision.number
            where = (
                phrase("in explosion")
                if self.collision.is_explosion
                else phrase("in collision {number}", number=number)
            )
            size += "\n" + where
        contact_marks.name_impulses(
            labels, self._impulses, self._n, self._away, size, self._contact.balls
        )
        for row, ball in enumerate(self._balls):
            shade = self._view.lab.player.color_of(self._contact.balls[row])
            style = Style(theme.SMALL, theme.series_color(shade))
            tail, reach, _ = self._arriving(row)
            if any(reach):
                labels.put(phrase("before"), tail, (-reach[0], -reach[1]), style)
            if any(ball.reach) and not self._view.lab.view.values_on_arrows:
                labels.put(phrase("after"), ball.tip, ball.reach, style, gap=12)
        self._axes.name(labels)
        for split in self._splits:
            split.name(labels)

    def _arriving(self, row: int) -> tuple[Point, Point, bool]:
        """The tail and reach of the velocity before, which ends at the ball, and if it is cut."""
        ball, (vx, vy) = self._balls[row], self._contact.before[row]
        if not (speed := math.hypot(vx, vy)):
            return ball.center, (0, 0), False
        way, wanted = (vx / speed, -vy / speed), speed / self._view.key_speed * KEY_LENGTH
        length = min(wanted, _LONGEST_ARROW)
        if self._view.lab.scenario.mode == "1d":  # in a lane beyond that of the velocity after
            tip = ball.tail[0], ball.tail[1] + math.copysign(19, ball.tail[1] - ball.center[1])
        else:
            tip = along(ball.center, way, -ball.radius - 2)
        return along(tip, way, -length), along((0, 0), way, length), wanted > length


def diagram_among(view: ArenaView, now: list[Collision]) -> ContactDiagram | None:
    """Of several impacts at one instant, only the selected one has a diagram."""
    selected = view.lab.playback.selected
    collision = selected if selected in now else next(iter(now), None)
    if collision is None or not collision.is_simple:
        return None
    diagram = ContactDiagram(view, collision)
    return diagram if diagram.is_in_sight else None


def paint_touches(canvas: Canvas, view: ArenaView, collision: Collision) -> None:
    """The lines of centers of an impact that has no diagram."""
    for a, b in combinations(collision.balls[:MOST_NUMBERED], 2):
        first, second = view.centers[[a, b]].tolist()
        is_touching = math.dist(first, second) < view.radii[a] + view.radii[b] + 1e-3
        if is_touching and view.box.contains(first):
            middle = (first[0] + second[0]) / 2, (first[1] + second[1]) / 2
            n = second[0] - first[0], second[1] - first[1]
            canvas.stroke(middle, along((0, 0), n, -0.2), along((0, 0), n, 0.2), theme.MARK, 2.5)
