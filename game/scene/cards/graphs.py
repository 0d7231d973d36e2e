"""The Graphs tab: a quantity against time for each ball and in total, and the energy bar."""

import math
from collections.abc import Hashable, Sequence

import pygame

from collision_lab.engine.phrases import phrase
from collision_lab.engine.values import ball_called

from ...readings.frames import CENTER_OF_MASS
from ...readings.graphs import QUANTITIES, Plot, plots_of
from ...readings.tracks import VX, VY
from ...session.session import Session
from ...text.figures import rounded
from ...ui import icons, theme
from ...ui.canvas import LABEL, Canvas, Style
from ...ui.labels import Labels
from ...ui.layout import Box, Point
from ...ui.scrubber import time_at
from ...ui.switch import Switch
from ...ui.widget import Press, Widget
from ..actions import lab_actions
from ..parts.panel import CLOCK_HOLD, TABLE_HOLD, Panel
from . import energy_bar
from .plot import TICK_WIDTH, TICKS, Axes, Curve, Span, value_span

_TOTAL = theme.mix(theme.TEXT, theme.WELL, 0.35)
_FEW_POINTS = 400
_WITH_ENERGY_BAR = 300  # the least height


class GraphsPanel(Panel):
    name = "graphs"
    shows_run = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.chosen = 1
        self.times: Span = (0.0, 0.0)
        self.graphs: list[tuple[Axes, dict[int, Curve]]] = []
        self.quantities = Switch(tuple(QUANTITIES), lambda: self.chosen, self._choose)
        self._zooms = (
            lab_actions.ZOOM_OUT.button(lab, icons.minus),
            lab_actions.ZOOM_IN.button(lab, icons.plus),
        )
        self._cursor = _Cursor(self)
        self._bar: tuple[Hashable, energy_bar.EnergyBar] | None = None

    @property
    def quantity(self) -> str:
        return self.quantities.labels[self.chosen]

    def widgets(self) -> Sequence[Widget]:
        return self.quantities, *self._zooms, self._cursor

    def scroll(self, rows: int) -> None:
        self.lab.zoom_graphs(rows)

    def content(self) -> Hashable:
        lab, playback = self.lab, self.lab.playback
        self.turn_page()
        moment = playback, playback.simulation.time, playback.history.events
        tracks = playback.tracks, playback.tracks and playback.tracks.end
        return moment, self.times, self.chosen, lab.ui.selected, lab.notation, tracks

    def arrange(self, canvas: Canvas) -> None:
        top, self._plots, self._ticks, self._bar_box = self.box.inset(14, 9).rows(
            26, None, 18, energy_bar.HEIGHT * (self.box.height > _WITH_ENERGY_BAR)
        )
        self.quantities.box, self._zooms[0].box, self._zooms[1].box = top.columns(
            None, 26, 26, gap=4
        )
        self._cursor.box = self._plots.columns(TICK_WIDTH - 8, None, 6)[1]

    def paint(self, canvas: Canvas) -> None:
        lab, playback, plots = (
            self.lab,
            self.lab.playback,
            plots_of(self.quantity, self.lab.notation),
        )
        rows = self._cursor.box.rows(*[22, None] * len(plots))
        self.graphs = []
        for plot, box in zip(plots, rows[1::2], strict=True):
            curves, residue = self._curves(plot)
            values = value_span([*curves.values()], box.height, residue)
            self.graphs.append((Axes(box, self.times, values), curves))

        points = sum(len(c.points) for _, curves in self.graphs for c in curves.values())
        self.holds_for = TABLE_HOLD if lab.player.kinds or points > _FEW_POINTS else CLOCK_HOLD

        def paint_background() -> None:
            self.paint_card(canvas)
            for plot, name, (axes, _) in zip(plots, rows[::2], self.graphs, strict=True):
                canvas.text(
                    plot.label(axes.power), name.columns(176)[0], Style(theme.SMALL, bold=True)
                )
                axes.paint(canvas)
            self._paint_key(canvas, rows[0].columns(176, None)[1])
            self._paint_time_axis(canvas, self.graphs[-1][0])
            if self._bar_box.height:
                bar.paint(canvas, self._bar_box)

        source = playback, playback.history.events, lab.notation, lab.ui.selected
        if not self._bar or self._bar[0] != source:
            self._bar = source, energy_bar.energy_bar(lab)
        bar, every_axes = self._bar[1], tuple(axes for axes, _ in self.graphs)
        look = (
            tuple(plots),
            every_axes,
            bar,
            tuple(lab.listed_balls),
            lab.player.color_of(lab.ui.selected),
        )
        canvas.keep(self.box, look, paint_background)
        for axes, curves in self.graphs:
            x = axes.x_of(playback.simulation.time)  # under the curves, or it would hide a jump
            canvas.rule((x, axes.box.top), (x, axes.box.bottom), theme.EDGE, 1.4)
            with canvas.clipped(axes.box):
                for curve in curves.values():
                    axes.paint_curve(canvas, curve)
            _paint_crossings(canvas, axes, curves, playback.simulation.time)

    def _choose(self, index: int) -> None:
        self.chosen = index

    def turn_page(self) -> None:
        """Only when the moment leaves it, and then by half, to keep some past in sight."""
        playback, (start, end) = self.lab.playback, self.times
        now, span = playback.simulation.time, self.lab.graph_span
        has_gap = playback.tracks is not None and playback.tracks.start > start
        if not start <= now <= end or not math.isclose(end - start, span, rel_tol=1e-3) or has_gap:
            start = max(math.ceil(now / (span / 2)) - 2, 0) * span / 2
            self.times = start, start + span

    def _curves(self, plot: Plot) -> tuple[dict[int, Curve], float]:
        """The total first, as a wide line under the others; and the size of rounding residue."""
        lab, tracks, curves, residue = self.lab, self.lab.playback.tracks, {}, 0.0
        for ball in (CENTER_OF_MASS, *lab.listed_balls) if tracks else ():
            if tracks and len(rows := tracks.between(ball, *self.times)):
                masses, is_total = lab.scenario.masses, ball == CENTER_OF_MASS
                mass = float(masses.sum() if is_total else masses[ball])
                color = _TOTAL if is_total else theme.series_color(lab.player.color_of(ball))
                width = 4 if is_total else 1.8
                points, slopes = (
                    plot.points(rows, mass, lab.player.frame),
                    plot.quantity == "Position",
                )
                curves[ball] = Curve(points, color, width, slopes)
                speed = 1e-12 * float(abs(rows[:, VX : VY + 1]).max())
                sizes = {"Momentum": mass * speed, "Kinetic energy": mass * speed * speed}
                residue = max(residue, sizes.get(plot.quantity, speed))
        return curves, residue

    def _paint_key(self, canvas: Canvas, line: Box) -> None:
        is_sum = self.quantity in ("Momentum", "Kinetic energy")
        listed = self.lab.listed_balls
        names = {ball: ball_called(ball + 1) for ball in (listed if len(listed) <= 2 else ())}
        names[CENTER_OF_MASS] = phrase("Total") if is_sum else phrase("Center of mass")
        widths = [canvas.text_width(name, LABEL) + 20 for name in names.values()]
        squeeze = min(1, line.width / (sum(widths) + 6 * len(widths)))
        cells = line.columns(None, *(width * squeeze for width in widths), gap=6 * squeeze)[1:]
        for (ball, name), cell in zip(names.items(), cells, strict=True):
            mark, words = cell.columns(12, None, gap=4)
            is_total = ball == CENTER_OF_MASS
            color = _TOTAL if is_total else theme.series_color(self.lab.player.color_of(ball))
            canvas.fill(mark.with_height(4 if is_total else 2), color)
            canvas.text(name, words, LABEL)

    def _paint_time_axis(self, canvas: Canvas, axes: Axes) -> None:
        name = Box(axes.box.right - 30, self._ticks.top + 1, 36, 16)
        canvas.text("t (s)", name, TICKS, "right")
        for tick in axes.time_ticks:
            text = rounded(tick, 12)
            width = canvas.text_width(text, TICKS) + 4
            label = Box.around((axes.x_of(tick), name.center[1]), width, name.height)
            if label.right < name.left + 6:
                canvas.text(text, label, TICKS, "center")


def _paint_crossings(canvas: Canvas, axes: Axes, curves: dict[int, Curve], now: float) -> None:
    """Each ball's number, where its curve meets the cursor, so that color is not the only clue."""
    x, labels = axes.x_of(now), Labels(canvas, axes.box)
    for ball, curve in curves.items():
        if not math.isnan(value := curve.at(now)):
            spot = x, axes.y_of(value)
            canvas.disc(spot, 3.4, curve.color)
            if ball != CENTER_OF_MASS:
                labels.put(str(ball + 1), spot, (1, -1), Style(11.5, curve.color, True), gap=2)


class _Cursor(Widget):
    """Dragging on the graphs does what the scrubber does, which is also the way by keyboard."""

    cursor = pygame.SYSTEM_CURSOR_SIZEWE

    def __init__(self, panel: GraphsPanel) -> None:
        super().__init__(lambda: panel.lab.can_play)
        self._panel = panel

    def is_tab_stop(self) -> bool:
        return False

    def press(self, press: Press) -> None:
        self.drag(press.point)

    def drag(self, point: Point) -> None:
        lab = self._panel.lab
        self._panel.turn_page()  # it may have been opened since the last picture
        time = time_at(point[0], self.box, self._panel.times, lab.playback.recording.marks)
        if time != lab.playback.time or not lab.playback.is_seeking:
            lab.go_to(time)

    def draw(self, canvas: Canvas) -> None:
        pass
