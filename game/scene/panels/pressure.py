"""A gas's measured pressure and the ideal gas law's, as two bars, and why they differ."""

from ...readings.frames import Notation
from ...readings.pressure import Pressure
from ...text.figures import reading, rounded
from ...ui import theme
from ...ui.boxes import column, row
from ...ui.canvas import BODY, LABEL, STRONG
from ...ui.node import Node
from ...ui.text import Text
from ...ui.theme import Color
from .bars import Bar, Part

_HEADROOM = 1.25  # beyond the expected pressure, so that the scale holds still


def pressure(shown: Pressure, notation: Notation) -> Node:
    say, show = notation.say, notation.show
    full = max(_HEADROOM * (shown.expected_ratio or 1) * shown.ideal, shown.measured or 0)

    def line(name: str, value: float | None, color: Color) -> Node:
        text = "…" if value is None else f"{show(reading(value))} N/m"
        bar = Bar(name, (Part((value or 0) / full, color),), height=5, words=text)
        figure = Text(text, STRONG, "right", least_width=200)
        return column(row(Text(name, BODY, least_width=150, grow=1), figure), bar, gap=0)

    ratio = "…" if shown.ratio is None else show(reading(shown.ratio))
    return column(
        line(say("Mean pressure on the walls"), shown.measured, theme.ACCENT),
        line(say("Ideal gas law, N·kT/A"), shown.ideal, theme.MUTED),
        row(Text(say("Measured ÷ ideal"), BODY, least_width=150, grow=1), Text(ratio, STRONG)),
        Text(_note(shown, notation), LABEL),
        gap=2,
    )


def _note(shown: Pressure, notation: Notation) -> str:
    note = notation.say(
        "The balls cover {share}% of the floor. With less room, they hit the walls more often.",
        share=rounded(100 * shown.covered, 2),
    )
    if shown.expected_ratio is None:
        return note
    ratio = reading(shown.expected_ratio)
    return f"{note} " + notation.say("Henderson’s equation gives {ratio}.", ratio=ratio)
