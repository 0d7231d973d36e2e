"""A crowd's speeds: for each mass, a histogram and the mean kinetic energy; then its pressure."""

from ...readings.crowd import Histogram, Speeds
from ...readings.frames import Notation
from ...text.figures import round_below, round_ticks, rounded
from ...ui import theme
from ...ui.boxes import column, row
from ...ui.canvas import BODY, LABEL, STRONG, Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, State
from ...ui.scroll import Scroll
from ...ui.text import Text
from .energy import Swatch, keyed

_CURVE_POINTS = 80
_HEADROOM = 1.4  # above the curve's peak, so that the scale holds still while the bars flicker
_TICK_HEIGHT = 18


def speeds(shown: Speeds, pressure: Node | None, notation: Notation) -> Node:
    say, show = notation.say, notation.show
    lines: list[Node] = []
    for histogram in sorted(shown.histograms, key=lambda histogram: bool(histogram.bars)):
        name = keyed(Swatch(theme.ball_color(histogram.group)), show(histogram.name), BODY, grow=1)
        mean = Text(f"{show(histogram.mean_energy)} J", STRONG, least_width=200)
        label = Text(say("mean kinetic energy"), LABEL, least_width=200)
        lines.append(row(name, row(label, mean, gap=6), gap=2))
        if histogram.bars:
            lines.append(Chart(histogram, shown.axis_end, notation, grow=1))
    if any(histogram.bars for histogram in shown.histograms):
        lines = [_key(shown, notation), *lines, Text(say("speed (m/s)"), LABEL, "center")]
    body = column(*lines, pressure, gap=2)
    return Scroll(body, id="speeds", keys=("↑", "↓"), least_height=160, grow=1)


def _key(shown: Speeds, notation: Notation) -> Node:
    say = notation.say
    curve = keyed(Swatch(theme.TEXT, 16, 2), say("Maxwell–Boltzmann curve, at equilibrium"), LABEL)
    return row(
        keyed(Swatch(theme.MUTED), say("share of the balls"), LABEL),
        curve if any(histogram.likeliest_speed for histogram in shown.histograms) else None,
        gap=2,
    )


@frozen()
class Chart(Node):
    role = "histogram"

    histogram: Histogram
    axis_end: float
    notation: Notation

    def describe(self) -> tuple[str, object]:
        return self.notation.show(self.histogram.name), self.histogram

    def spoken(self) -> str:
        say, bars, width = self.notation.say, self.histogram.bars, self.histogram.bar_width
        tallest, filled = bars.index(max(bars)), [k for k, bar in enumerate(bars) if bar] or [0]
        words = say(
            "Speeds from {least} to {most} m/s. The tallest bar, from {start} to {end} m/s, "
            "has {share}% of the balls.",
            least=rounded(filled[0] * width, 3),
            most=rounded((filled[-1] + 1) * width, 3),
            start=rounded(tallest * width, 3),
            end=rounded((tallest + 1) * width, 3),
            share=round(100 * bars[tallest] * width),
        )
        if peak := self.histogram.likeliest_speed:
            words += " " + say("The curve peaks at {speed} m/s.", speed=rounded(peak, 3))
        return words

    def widths(self, layout: Layout) -> Span:
        return Span(200, 400)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(32, 90).plus(_TICK_HEIGHT)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        histogram, (plot, ticks) = self.histogram, box.inset(8, 0).rows(None, _TICK_HEIGHT)
        peak = histogram.curve(histogram.likeliest_speed or 0)
        top = max(_HEADROOM * peak, *histogram.bars, 1e-300)
        width = plot.width * histogram.bar_width / self.axis_end
        for index, share in enumerate(histogram.bars):
            height = plot.height * share / top
            bar = Box(plot.left + index * width, plot.bottom - height, width, height)
            canvas.fill(bar.inset(min(0.7, width / 8), 0), theme.ball_color(histogram.group))
        canvas.rule((plot.left, plot.bottom), (plot.right, plot.bottom), theme.EDGE)
        if histogram.likeliest_speed:
            end = min(self.axis_end, 4.5 * histogram.likeliest_speed)
            points = [
                (
                    plot.left + plot.width * speed / self.axis_end,
                    plot.bottom - plot.height * histogram.curve(speed) / top,
                )
                for speed in (end * step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1))
            ]
            canvas.line(points, theme.TEXT, 2)
        self._paint_ticks(canvas, ticks, box)

    def _paint_ticks(self, canvas: Canvas, line: Box, box: Box) -> None:
        free_from = box.left
        for tick in round_ticks(0, self.axis_end, round_below(self.axis_end / 3)):
            x, text = (
                line.left + line.width * tick / self.axis_end,
                self.notation.show(rounded(tick)),
            )
            canvas.rule((x, line.top), (x, line.top + 3), theme.EDGE)
            width = canvas.text_width(text, LABEL) + 4
            label = Box(min(x - width / 2, box.right - width), line.top + 2, width, line.height - 2)
            if label.left >= free_from:
                canvas.text(text, label, LABEL, "center")
                free_from = label.right
