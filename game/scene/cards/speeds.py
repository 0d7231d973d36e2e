"""A crowd's speeds: for each kind of ball, a histogram and the mean kinetic energy."""

from collections.abc import Hashable

from collision_lab.engine.phrases import Numerals, phrase

from ...readings.crowd import Histogram, Speeds, speeds_of
from ...session.session import Session
from ...text.figures import round_below, round_ticks, rounded
from ...ui import theme
from ...ui.canvas import HEADING, LABEL, STRONG, Canvas
from ...ui.layout import Box
from ..parts import marks
from ..parts.panel import TABLE_HOLD, Panel

_NAME_LINE = 24
_CURVE_POINTS = 80
_HEADROOM = 1.4  # above the curve's peak, so that the scale holds still while the bars flicker


class SpeedsPanel(Panel):
    name = "speeds"
    holds_for = TABLE_HOLD
    shows_run = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.speeds = Speeds((), 1.0)
        self._source: object = None

    def content(self) -> Hashable:
        playback, kinds, frame = self.lab.playback, self.lab.player.kinds, self.lab.player.frame
        if kinds and (source := (playback, playback.history.events, frame)) != self._source:
            self._source = source
            self.speeds = speeds_of(playback.simulation, kinds, frame.velocity)
        return self.speeds

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        histograms = sorted(self.speeds.histograms, key=lambda histogram: bool(histogram.bars))
        axis_end = self.speeds.axis_end
        title, key, body, axis_name = self.box.inset(14, 10).rows(28, 20, None, 18)
        canvas.text(phrase("How fast the balls are moving"), title, HEADING)
        heights = [None if histogram.bars else _NAME_LINE + 4 for histogram in histograms]
        for histogram, box in zip(histograms, body.rows(*heights), strict=True):
            name, energy_name, energy = box.rows(_NAME_LINE + 4)[0].columns(None, 132, 84, gap=6)
            marks.ball_name(canvas, name, histogram.name, histogram.kind)
            canvas.text(phrase("mean kinetic energy"), energy_name, LABEL, "right")
            canvas.text(Numerals(f"{histogram.mean_energy} J"), energy, STRONG, "right")
            if histogram.bars:
                _, plot, ticks = box.inset(8, 0).rows(_NAME_LINE + 2, None, 17)
                _paint_histogram(canvas, histogram, plot, axis_end)
                _paint_ticks(canvas, ticks, axis_end)
        if any(histogram.bars for histogram in histograms):
            canvas.text(phrase("speed (m/s)"), axis_name, LABEL, "center")
            _paint_key(canvas, key, any(histogram.likeliest_speed for histogram in histograms))


def _paint_key(canvas: Canvas, line: Box, has_curve: bool) -> None:
    bar, bar_name, curve, curve_name = line.columns(10, 118, 20, None, gap=6)
    canvas.fill(bar.with_height(12), theme.MUTED)
    canvas.text(phrase("share of the balls"), bar_name, LABEL)
    if has_curve:
        canvas.fill(curve.with_height(2), theme.TEXT)
        canvas.text(phrase("Maxwell–Boltzmann curve, at equilibrium"), curve_name, LABEL)


def _paint_histogram(canvas: Canvas, histogram: Histogram, plot: Box, axis_end: float) -> None:
    peak = histogram.curve(histogram.likeliest_speed or 0)
    top = max(_HEADROOM * peak, *histogram.bars, 1e-300)
    width = plot.width * histogram.bar_width / axis_end
    for index, share in enumerate(histogram.bars):
        height = plot.height * share / top
        bar = Box(plot.left + index * width, plot.bottom - height, width, height)
        canvas.fill(bar.inset(min(0.7, width / 8), 0), theme.series_color(histogram.kind))
    canvas.rule((plot.left, plot.bottom), (plot.right, plot.bottom), theme.EDGE)
    if histogram.likeliest_speed:
        end = min(axis_end, 4.5 * histogram.likeliest_speed)
        speeds = [end * step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1)]
        points = [
            (
                plot.left + plot.width * v / axis_end,
                plot.bottom - plot.height * histogram.curve(v) / top,
            )
            for v in speeds
        ]
        canvas.line(points, theme.TEXT, 2)


def _paint_ticks(canvas: Canvas, line: Box, axis_end: float) -> None:
    for tick in round_ticks(0, axis_end, round_below(axis_end / 3)):
        x = line.left + line.width * tick / axis_end
        canvas.rule((x, line.top), (x, line.top + 3), theme.EDGE)
        label = Box.around((x, line.center[1] + 2), 44, line.height)
        canvas.text(rounded(tick), label, LABEL, "center")
