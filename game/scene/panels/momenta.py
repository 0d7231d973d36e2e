"""The Momenta tab: the vectors tip to tail with their total, before and after."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from collision_lab.engine.events import Vector

from ...readings.crowd import MOST_NUMBERED
from ...readings.frames import Notation
from ...readings.momenta import Momenta
from ...readings.narration import listing, vector_words
from ...readings.tables import ball_name
from ...ui import theme
from ...ui.abridged import Abridged
from ...ui.boxes import Aligned, Sized, column, row
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.fitting import FirstThatFits
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.labels import Labels
from ...ui.node import Layout, Node, Span, State
from ...ui.table import Line, Table
from ...ui.text import Text
from ..arena import marks
from .parts import Badge

_MOST_LISTED = 3
_SHORTEST_NAMED = 25  # among many
_LANE = 26  # between arrows that would lie on one line
_MARGIN = 22
_TITLE = Style(theme.SMALL, bold=True)
_TITLE_WIDTH = 56


class Stage(NamedTuple):
    name: str
    of_ball: tuple[Vector, ...]
    total: Vector


class Arrow(NamedTuple):
    tail: Point  # at first in units of the largest momentum, with +y down
    reach: Point
    lane: Point = (0, 0)  # layout units

    @property
    def tip(self) -> Point:
        return along(self.tail, self.reach, 1)


def momenta(
    stages: Sequence[Momenta],
    shades: Mapping[int, int],
    notation: Notation,
    *,
    selected: int,
    size: float,
    can_omit_table: bool,
) -> Node:
    show, balls, name = notation.show, [*stages[0].of_ball], notation.say("Momenta, tip to tail")
    diagram = Diagram(
        name,
        tuple(Stage(show(s.name), tuple(s.of_ball.values()), s.total) for s in stages),
        tuple((ball, shades[ball]) for ball in balls),
        notation,
        grow=1,
    )

    def cells(vectors: list[Vector], style: Style) -> list[Node]:
        return [Text(notation.vector(each), style, "right", 400) for each in vectors]

    listed = balls if len(balls) <= _MOST_LISTED else {selected} & {*balls}
    lines = [
        Line(
            (
                Badge(show(ball_name(ball)), ball, shades[ball], 1.15 * size),
                *cells([stage.of_ball[ball] for stage in stages], Style(size)),
            )
        )
        for ball in listed
    ]
    small = LABEL._replace(size=0.92 * size)
    totals = cells([stage.total for stage in stages], Style(size, bold=True))
    heads = (Text(f"{stage.name} (kg·m/s)", small, "right") for stage in diagram.stages)
    table = Table(
        id="momenta table",
        name=name,
        head=(Line((None, *heads)),),
        body=tuple(lines),
        foot=(Line((Text(show(ball_name(None)), small), *totals), has_rule=True),),
        gap=12,
    )
    beside = row(
        Sized(diagram, width=Span.of(330), grow=1), Aligned(table), gap=12, align="stretch"
    )
    both = FirstThatFits((beside, column(diagram, table, gap=theme.SMALL_GAP)), grow=1)
    return Abridged(both, diagram, grow=1) if can_omit_table else both


@frozen()
class Diagram(Node):
    """Every stage has the same scale and starts at the same place, so equal totals line up."""

    role = "picture"

    name: str
    stages: tuple[Stage, ...]
    shades: tuple[tuple[int, int], ...]  # each ball, and its place in the palette
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.name, self.stages

    def spoken(self) -> str:
        """Of many balls, only the total is told."""
        notation, balls = self.notation, [ball for ball, _ in self.shades]

        def arrows(stage: Stage) -> list[str]:
            named = [*zip(balls, stage.of_ball, strict=True)] if len(balls) <= _MOST_LISTED else []
            return [
                f"{notation.show(ball_name(ball))}, {vector_words(momentum, 'kg·m/s', notation)}"
                for ball, momentum in (*named, (None, stage.total))
            ]

        return " ".join(listing(stage.name, arrows(stage), notation) for stage in self.stages)

    def widths(self, layout: Layout) -> Span:
        return Span(240, 400)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(130, 200)

    def arrows_in(self, box: Box) -> list[tuple[Box, list[Arrow]]]:
        """For each stage, its pane, and each ball's arrow followed by the total's."""
        shares = [None] * len(self.stages)
        stacked, side_by_side = box.rows(*shares, gap=4), box.columns(*shares, gap=4)
        choices = [stacked] if self.notation.on_track else [side_by_side, stacked]
        return max((self._fitted(panes) for panes in choices), key=lambda fit: fit[0])[1]

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        placed = self.arrows_in(box)
        for pane, _ in placed:
            canvas.fill(pane, theme.WELL, theme.CORNER)
        if self.notation.on_track and placed[1:]:
            total = placed[0][1][-1]
            for x, y in (total.tail, total.tip):
                marks.dashes(canvas, (x, y), (x, placed[1][1][-1].tail[1]), theme.EDGE, 1, dash=2)
        for stage, (pane, arrows) in zip(self.stages, placed, strict=True):
            self._paint_stage(canvas, stage.name, arrows, pane)

    def _fitted(self, panes: list[Box]) -> tuple[float, list[tuple[Box, list[Arrow]]]]:
        """The largest scale at which every stage fits, and the arrows at that scale."""
        # A low pane has its title at the side, and a high one above.
        is_low = panes[0].width > 2 * panes[0].height
        rooms = [
            (p.columns(_TITLE_WIDTH, None) if is_low else p.rows(12, None))[1].inset(_MARGIN, 15)
            for p in panes
        ]
        largest = max(math.hypot(*p) for stage in self.stages for p in stage.of_ball) or 1
        chains = [_chain(stage, largest, rooms[0]) for stage in self.stages]
        every = [arrow for chain in chains for arrow in chain]
        ends = _bounds([end for arrow in every for end in (arrow.tail, arrow.tip)])
        lanes = _bounds([arrow.lane for arrow in every])
        scale = min(
            max(rooms[0].width - lanes.width, 1) / max(ends.width, 1e-9),
            max(rooms[0].height - lanes.height, 1) / ends.height if ends.height else math.inf,
        )
        middle = _bounds(
            [along(a.lane, end, scale) for a in every for end in (a.tail, a.tip)]
        ).center
        placed = []
        for pane, room, chain in zip(panes, rooms, chains, strict=True):
            start = along(room.center, middle, -1)
            arrows = [
                Arrow(along(along(start, lane, 1), tail, scale), along((0, 0), reach, scale))
                for tail, reach, lane in chain
            ]
            placed.append((pane, arrows))
        return scale, placed

    def _paint_stage(self, canvas: Canvas, name: str, arrows: list[Arrow], pane: Box) -> None:
        title = Box(pane.left + 8, pane.top + 3, canvas.text_width(name, _TITLE), 18)
        canvas.text(name, title, _TITLE)
        labels = Labels(canvas, pane.inset(1, 1))
        labels.keep_clear(title)
        *parts, total = arrows
        joints = [(a.tip, b.tail) for a, b in pairwise(parts)]
        for start, end in (*joints, (parts[0].tail, total.tail), (parts[-1].tip, total.tip)):
            marks.dashes(canvas, start, end, theme.EDGE, 1, dash=2)
        marks.wide_arrow(canvas, total.tail, total.reach, theme.MUTED, width=5)
        colors = [*(theme.series_color(shade) for _, shade in self.shades), theme.TEXT]
        for arrow, color in zip(arrows, colors, strict=True):
            if not any(arrow.reach):
                canvas.ring(arrow.tail, 3.5, color, 1.5)
            elif arrow is not total:
                marks.arrow(canvas, arrow.tail, arrow.reach, color)
            labels.keep_clear_along(arrow.tail, arrow.reach)

        say = self.notation.say
        names = [str(ball + 1) for ball, _ in self.shades]
        names.append(say("total") if any(total.reach) else say("total: zero"))
        middles = [along(arrow.tail, arrow.reach, 0.5) for arrow in arrows]
        x, y = (sum(values) / len(arrows) for values in zip(*middles, strict=True))
        named = [*zip(arrows, middles, names, colors, strict=True)][::-1]
        for arrow, middle, text, color in named[:1] if len(parts) > MOST_NUMBERED else named:
            (dx, dy), style = arrow.reach, Style(theme.SMALL, color, bold=True)
            if (
                arrow is not total
                and len(parts) > _MOST_LISTED
                and math.hypot(dx, dy) < _SHORTEST_NAMED
            ):
                continue
            side = (dy, -dx) if dx or dy else (0, -1)
            outward = math.copysign(1, side[0] * (middle[0] - x) + side[1] * (middle[1] - y))
            if not labels.put(
                text, middle, along((0, 0), side, outward), style, 4, may_stray=False
            ):
                labels.put(text, arrow.tip, arrow.reach, style, gap=6)


def _chain(stage: Stage, largest: float, room: Box) -> list[Arrow]:
    """Each ball's arrow, and then the total's. Vectors along one line lie in lanes beside it."""
    reaches = [(x / largest, -y / largest) for x, y in (*stage.of_ball, stage.total)]
    tails = [*accumulate(reaches[:-2], lambda a, b: along(a, b, 1), initial=(0.0, 0.0)), (0, 0)]
    ux, uy = max(reaches, key=lambda reach: math.hypot(*reach))
    length = math.hypot(ux, uy)
    ux, uy = (ux / length, uy / length) if length else (1, 0)
    pitch = 0.0
    if all(abs(x * uy - y * ux) <= 0.03 * length for x, y in reaches):
        pitch = min(_LANE, min(room.width, room.height) / len(reaches) * 1.2)
    across = along((0, 0), (-uy, ux), pitch if ux >= 0 else -pitch)
    return [
        Arrow(tail, reach, along((0, 0), across, lane))
        for lane, (tail, reach) in enumerate(zip(tails, reaches, strict=True), 1 - len(reaches))
    ]


def _bounds(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys)).through(Box(max(xs), max(ys)))
