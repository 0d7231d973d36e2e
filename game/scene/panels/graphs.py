"""The Graphs tab: a quantity against time, for each ball and in total."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import field

from ...readings.frames import CENTER_OF_MASS, Notation
from ...readings.graphs import QUANTITIES, Curve, Plot, Times
from ...readings.narration import listing
from ...readings.tables import NO_DIRECTION, ball_name
from ...session.actions import instruments
from ...text.figures import rounded
from ...ui import theme
from ...ui.abridged import Abridged
from ...ui.boxes import Sized, Space, column, row
from ...ui.buttons import Switch
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.fitting import FirstThatFits
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.labels import Labels
from ...ui.node import Layout, Node, Span, State, do
from ...ui.scrubber import time_at
from ...ui.theme import Color
from ...ui.widget import Press, Use, Widget
from .parts import SMALL_BUTTON
from .plot import TICK_HEIGHT, TICK_WIDTH, Axes, axes_for

_TOTAL = theme.mix(theme.TEXT, theme.WELL, 0.35)
_TITLE, _TITLE_HEIGHT = Style(theme.SMALL, bold=True), 18
_SIDE_BY_SIDE = 3  # Two graphs stand side by side in a box this many times as wide as it is high.
_MARK = 16  # the width of a line in the key, with its gap


def graphs(graph: "Graph", zooms: Node, energy: Node, can_omit_energy: bool) -> Node:
    """The energy goes beside the graph in a wide card, and under it in a narrow one."""
    notation = graph.notation
    quantities = Switch(
        notation.say("Quantity"),
        tuple(notation.show(quantity.label) for quantity in QUANTITIES.values()),
        [*QUANTITIES].index(graph.plots[0].quantity),
        do(instruments.choose_graph),
        style=Style(theme.SMALL),
        height=SMALL_BUTTON,
    )
    alone = column(row(quantities, Space(), zooms, gap=1), graph, gap=3, grow=1)
    beside = row(
        Sized(alone, width=Span.of(400), grow=1),
        Sized(energy, width=Span.of(180)),
        gap=theme.LARGE_GAP,
        align="stretch",
    )
    both = FirstThatFits((beside, column(alone, energy, gap=2)), grow=1)
    return Abridged(both, alone, grow=1) if can_omit_energy else both


@frozen(kw_only=True)
class Graph(Widget):
    """Dragging on it does what the scrubber does, which is also the way by keyboard."""

    role = "graph"
    cursor = "sideways"
    is_tab_stop = False
    lets_scroll = True
    is_opaque = True
    bleed = 0

    plots: tuple[Plot, ...]
    # For each plot, by ball. The total comes first, so that it lies under the others.
    curves: tuple[Mapping[int, Curve], ...] = field(compare=False)
    revision: Hashable  # of the curves
    shades: tuple[tuple[int, int], ...]  # each ball, and its place in the palette
    times: Times
    now: float
    marks: tuple[float, ...]
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.name, self.times

    def spoken(self) -> str:
        notation, (start, end) = self.notation, self.times
        span = notation.say(
            "From t = {start} s to {end} s.", start=rounded(start), end=rounded(end)
        )
        plots = (
            listing(plot.label(notation), self._curve_words(plot, curves), notation)
            for plot, curves in zip(self.plots, self.curves, strict=True)
            if curves
        )
        return " ".join((span, *plots))

    def _curve_words(self, plot: Plot, curves: Mapping[int, Curve]) -> Iterator[str]:
        def value(curve: Curve, time: float) -> str:
            shown = curve.at(max(time, curve.points[0, 0]))
            if math.isnan(shown):
                return NO_DIRECTION
            return self.notation.number(shown if abs(shown) > curve.residue else 0)

        for ball, curve in curves.items():
            is_total = ball == CENTER_OF_MASS
            yield self.notation.say(
                "{name}, {first} at first and {now} now",
                name=QUANTITIES[plot.quantity].total_label if is_total else ball_name(ball),
                first=value(curve, self.times[0]),
                now=value(curve, self.now),
            )

    def widths(self, layout: Layout) -> Span:
        return Span(240, 440)

    def heights(self, layout: Layout, width: float) -> Span:
        count = len(self.plots)
        return Span(48 * count, 110 * count).plus(_TITLE_HEIGHT * count + TICK_HEIGHT)

    def axes_in(self, box: Box) -> list[Axes]:
        return [
            axes_for(pane, self.times, curves.values())
            for pane, curves in zip(self._panes(box), self.curves, strict=True)
        ]

    def press(self, press: Press) -> None:
        self.drag(press)

    def drag(self, press: Press) -> None:
        pane = min(self._panes(press.box), key=lambda pane: abs(pane.center[0] - press.start[0]))
        time = time_at(press.point[0], pane, self.times, self.marks)
        press.run_if_new(do(instruments.go_to_on_graph, self.times), time)

    def cancel(self, use: Use) -> None:
        use.run(do(instruments.go_to_on_graph, self.times), self.now)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        every_axes = self.axes_in(box)
        look = self.plots, tuple(every_axes), self.shades, self.notation
        canvas.backdrop(box, look, lambda: self._paint_axes(canvas, box, every_axes))
        for axes, curves in zip(every_axes, self.curves, strict=True):
            # The cursor lies under the curves, or it would hide a jump.
            x = axes.x_of(self.now)
            canvas.rule((x, axes.box.top), (x, axes.box.bottom), theme.EDGE, 1.4)
            with canvas.clipped(axes.box):
                for ball, curve in curves.items():
                    width = 4 if ball == CENTER_OF_MASS else 1.8
                    axes.paint_curve(canvas, curve, self._color_of(ball), width)
            self._paint_crossings(canvas, axes, curves)

    def _panes(self, box: Box) -> list[Box]:
        shares, room = [None] * len(self.plots), box.rows(None, TICK_HEIGHT)[0]
        cells = (room.columns if box.width > _SIDE_BY_SIDE * box.height else room.rows)(*shares)
        return [c.rows(_TITLE_HEIGHT, None)[1].columns(TICK_WIDTH, None, 4)[1] for c in cells]

    def _color_of(self, ball: int) -> Color:
        return _TOTAL if ball == CENTER_OF_MASS else theme.series_color(dict(self.shades)[ball])

    def _paint_axes(self, canvas: Canvas, box: Box, every_axes: list[Axes]) -> None:
        canvas.fill(box, theme.PANEL)
        for plot, axes in zip(self.plots, every_axes, strict=True):
            title, pane = plot.label(self.notation, axes.power), axes.box
            line = Box(pane.left - TICK_WIDTH, pane.top - _TITLE_HEIGHT).through(
                Box(pane.right, pane.top)
            )
            canvas.text(title, line, _TITLE)
            axes.paint(canvas, self.notation)
            if axes is every_axes[0]:
                self._paint_key(canvas, line.columns(canvas.text_width(title, _TITLE), None)[1])
            if pane.top == every_axes[-1].box.top:
                axes.paint_times(canvas, self.notation)

    def _paint_key(self, canvas: Canvas, room: Box) -> None:
        """The balls are named only if there is room, since their curves are numbered too."""
        total = {CENTER_OF_MASS: QUANTITIES[self.plots[0].quantity].total_label}
        balls = {ball: ball_name(ball) for ball, _ in self.shades if len(self.shades) <= 2}
        for key in (balls | total, total):
            names = [*map(self.notation.show, key.values())]
            widths = [canvas.text_width(name, LABEL) + _MARK + theme.GAP for name in names]
            if sum(widths) <= room.width:
                for ball, name, cell in zip(
                    key, names, room.columns(None, *widths)[1:], strict=True
                ):
                    _, mark, _, words = cell.columns(theme.GAP, _MARK - 4, 4, None)
                    thickness = 4 if ball == CENTER_OF_MASS else 2
                    canvas.fill(mark.with_height(thickness), self._color_of(ball))
                    canvas.text(name, words, LABEL)
                return

    def _paint_crossings(self, canvas: Canvas, axes: Axes, curves: Mapping[int, Curve]) -> None:
        """A ball's number stands on its curve at the cursor, so color is not the only clue."""
        x, labels = axes.x_of(self.now), Labels(canvas, axes.box)
        spots = {ball: (x, axes.y_of(curve.at(self.now))) for ball, curve in curves.items()}
        for ball, spot in spots.items():
            if not math.isnan(spot[1]):
                color = self._color_of(ball)
                canvas.disc(spot, 3.4, color)
                if ball != CENTER_OF_MASS:
                    labels.put(str(ball + 1), spot, (1, -1), Style(11.5, color, True), gap=2)
