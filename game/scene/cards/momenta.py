"""The Momenta tab: the vectors tip to tail with their total, before and after."""

import math
from collections.abc import Hashable
from itertools import accumulate, pairwise
from typing import NamedTuple

from collision_lab.engine.phrases import phrase

from ...readings import momenta
from ...readings.crowd import MOST_NUMBERED
from ...readings.history import Collision
from ...readings.momenta import Momenta
from ...readings.tables import ball_name
from ...session.session import Session
from ...ui import theme
from ...ui.canvas import BODY, LABEL, STRONG, Canvas, Style
from ...ui.labels import Labels
from ...ui.layout import Box, Point, along
from ..parts import marks
from .collision_card import CollisionCard

_MOST_LISTED = 3
_SHORTEST_NAMED = 25  # among many
_ROW = 20
_LANE = 26  # between arrows that would lie on one line
_MARGIN = 24
_LEAST_PICTURES, _LEAST_STACKED = 100, 150  # heights


class _Arrow(NamedTuple):
    ball: int | None  # None for the total
    tail: Point  # in units of the largest momentum, with +y down
    reach: Point
    lane: Point  # layout units


class MomentaPanel(CollisionCard):
    name = "momenta"
    title = phrase("Momenta, tip to tail")
    promise = phrase("They appear here when the balls hit.")

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.stages: list[Momenta] = []

    def content(self) -> Hashable:
        lab, source = self.lab, super().content()
        if self.collision:
            return source
        self.stages = (
            [] if lab.player.kinds else [momenta.now(lab.playback.simulation, lab.player.frame)]
        )
        return source, tuple(tuple(stage.of_ball.values()) for stage in self.stages)

    def study(self, collision: Collision | None) -> None:
        if collision:
            self.stages = momenta.around(collision, self.lab.scenario, self.lab.player.frame)

    def paint_waiting(self, canvas: Canvas) -> None:
        if self.stages:
            canvas.text(phrase("No collision yet."), self.heading, BODY._replace(color=theme.MUTED))
            self.paint_collision(canvas)
        else:
            super().paint_waiting(canvas)

    def paint_collision(self, canvas: Canvas) -> None:
        balls = [*self.stages[0].of_ball]
        listed = balls if len(balls) <= _MOST_LISTED else {self.lab.ui.selected} & set(balls)
        height = _ROW * (len(listed) + 2)
        has_table = self.body.height > height + _LEAST_PICTURES  # while presenting, it may not
        _, pictures, _, table = self.body.rows(4, None, 4, height * has_table)
        shares = [None] * len(self.stages)
        # On a track the vectors are wide and flat, so one stage goes above the other.
        is_stacked = self.lab.notation.on_track and pictures.height > _LEAST_STACKED
        panes = (pictures.rows if is_stacked else pictures.columns)(*shares, gap=6)
        largest = max(math.hypot(*p) for stage in self.stages for p in stage.of_ball.values()) or 1
        diagrams = [_arrows(stage, largest, panes[0]) for stage in self.stages]
        rooms = [pane.inset(_MARGIN, _MARGIN / 2).rows(_MARGIN / 2, None)[1] for pane in panes]
        scale = min(_scale_for(arrows, rooms[0]) for arrows in diagrams)
        for stage, arrows, pane, room in zip(self.stages, diagrams, panes, rooms, strict=True):
            self._paint_diagram(canvas, stage.name, _placed(arrows, scale, room), pane)
        if has_table:
            self._paint_table(canvas, [*listed, None], table)

    def _paint_diagram(self, canvas: Canvas, name: str, arrows: list[_Arrow], pane: Box) -> None:
        canvas.fill(pane, theme.WELL, theme.CORNER)
        title = Box(pane.left + 9, pane.top + 4, 56, 18)
        canvas.text(name, title, Style(theme.SMALL, bold=True))
        labels = Labels(canvas, pane.inset(2, 2))
        labels.keep_clear(title)
        *parts, total = arrows
        for (_, tail, reach, _), (_, start, _, _) in pairwise(parts):
            canvas.dashes(along(tail, reach, 1), start, theme.EDGE, 1, dash=2)
        for part, share in ((parts[0], 0), (parts[-1], 1)):
            ends = (along(arrow.tail, arrow.reach, share) for arrow in (part, total))
            canvas.dashes(next(ends), next(ends), theme.EDGE, 1, dash=2)
        marks.wide_arrow(canvas, total.tail, total.reach, theme.MUTED, width=5)
        for ball, tail, reach, _ in arrows:
            color = (
                theme.TEXT if ball is None else theme.series_color(self.lab.player.color_of(ball))
            )
            if not any(reach):
                canvas.ring(tail, 3.5, color, 1.5)
            elif ball is not None:
                marks.arrow(canvas, tail, reach, color)
            labels.keep_clear_along(tail, reach)
        middles = [along(arrow.tail, arrow.reach, 0.5) for arrow in arrows]
        x, y = (sum(values) / len(arrows) for values in zip(*middles, strict=True))
        named = [*zip(arrows, middles, strict=True)][::-1]
        for (ball, _, reach, _), middle in named[:1] if len(parts) > MOST_NUMBERED else named:
            side = (reach[1], -reach[0]) if any(reach) else (0, -1)
            outward = math.copysign(1, side[0] * (middle[0] - x) + side[1] * (middle[1] - y))
            color = (
                theme.TEXT if ball is None else theme.series_color(self.lab.player.color_of(ball))
            )
            text = (
                (phrase("total") if any(reach) else phrase("total: zero"))
                if ball is None
                else str(ball + 1)
            )
            if math.hypot(*reach) > _SHORTEST_NAMED or ball is None or len(parts) <= _MOST_LISTED:
                labels.put(
                    text, middle, along((0, 0), side, outward), Style(theme.SMALL, color, True)
                )

    def _paint_table(self, canvas: Canvas, balls: list[int | None], box: Box) -> None:
        head, *lines = box.rows(*[_ROW] * (len(balls) + 1))
        widths = (
            marks.name_width(canvas, max(ball or 0 for ball in balls)),
            *[None] * len(self.stages),
        )
        for stage, cell in zip(self.stages, head.columns(*widths)[1:], strict=True):
            canvas.text(stage.name + " (kg·m/s)", cell, LABEL, "right")
        for ball, line in zip(balls, lines, strict=True):
            name, *cells = line.columns(*widths)
            marks.ball_name(canvas, name, ball_name(ball), ball and self.lab.player.color_of(ball))
            for stage, cell in zip(self.stages, cells, strict=True):
                momentum = stage.total if ball is None else stage.of_ball[ball]
                text = self.lab.notation.vector(momentum)
                canvas.text(text, cell.inset(2, 0), STRONG if ball is None else BODY, "right")


def _arrows(stage: Momenta, largest: float, pane: Box) -> list[_Arrow]:
    """Each ball's, and then the total. Vectors along one line are drawn in lanes beside it."""
    reaches = [(x / largest, -y / largest) for x, y in (*stage.of_ball.values(), stage.total)]
    tails = [*accumulate(reaches[:-2], lambda a, b: along(a, b, 1), initial=(0.0, 0.0)), (0, 0)]
    ux, uy = max(reaches, key=lambda reach: math.hypot(*reach))
    length = math.hypot(ux, uy)
    ux, uy = (ux / length, uy / length) if length else (1, 0)
    is_one_line = all(abs(x * uy - y * ux) <= 0.03 * length for x, y in reaches)
    pitch = is_one_line * min(_LANE, (min(pane.width, pane.height) - 2 * _MARGIN) / len(reaches))
    across = along((0, 0), (-uy, ux), pitch if ux >= 0 else -pitch)
    return [
        _Arrow(ball, tail, reach, along((0, 0), across, lane))
        for lane, (ball, tail, reach) in enumerate(
            zip([*stage.of_ball, None], tails, reaches, strict=True)
        )
    ]


def _scale_for(arrows: list[_Arrow], room: Box) -> float:
    scales = []
    for axis, size in enumerate((room.width, room.height)):
        ends = [a.tail[axis] + share * a.reach[axis] for a in arrows for share in (0, 1)]
        scales.append((size - abs(arrows[-1].lane[axis])) / max(max(ends) - min(ends), 1e-9))
    return max(min(scales), 0)


def _placed(arrows: list[_Arrow], scale: float, room: Box) -> list[_Arrow]:
    """In layout units, in the middle of the room."""
    scaled = [
        a._replace(tail=along(a.lane, a.tail, scale), reach=along((0, 0), a.reach, scale))
        for a in arrows
    ]
    xs, ys = zip(*(along(a.tail, a.reach, share) for a in scaled for share in (0, 1)), strict=True)
    shift = room.center[0] - (min(xs) + max(xs)) / 2, room.center[1] - (min(ys) + max(ys)) / 2
    return [arrow._replace(tail=along(arrow.tail, shift, 1)) for arrow in scaled]
