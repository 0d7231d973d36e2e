"""The solver's result: each ball's velocity after the impact."""

from math import hypot

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector

from ...readings.frames import Notation
from ...readings.sums import pair
from ...readings.tables import ball_name
from ...readings.working import final_velocities
from ...text.figures import direction, rounded
from ...ui import theme
from ...ui.boxes import Card, Sized, column, row
from ...ui.canvas import HEADING, LABEL, Style
from ...ui.node import Node, Span
from ...ui.text import Text
from .parts import Badge
from .speech import Announced


def result(impact: Impact | None, unit: str, notation: Notation) -> Card:
    """The impact is None while the problem has a mistake."""
    say = notation.say
    is_miss = impact and not impact.approaching
    title = say("No impact, so no change") if is_miss else say("After the impact")
    if impact:
        after = enumerate(final_velocities(impact))
        body: Node = column(*(_line(*each, unit, notation) for each in after), gap=4)
    else:
        body = Text(say("Correct the problem to see its result."))
    # The card keeps its height through a mistake, so that the working holds still.
    content = column(Text(title, HEADING), Sized(body, height=Span.of(84)), gap=4)
    return Card(content, name=title, padding=(14, 8), color=theme.CONTROL, edge=theme.CONTROL)


def _line(ball: int, velocity: Vector, unit: str, notation: Notation) -> Node:
    say, show = notation.say, notation.show
    components, speed = f"{show(pair(velocity))} {unit}", hypot(*velocity)
    polar = say(
        "{speed} {unit}, at {angle}° from +x",
        speed=rounded(speed),
        unit=unit,
        angle=rounded(direction(velocity)),
    )
    if not speed:
        polar = say("at rest")
    if notation.on_track:
        way = say("To the right") if velocity[0] > 0 else say("To the left")
        asked, other = f"{show(rounded(velocity[0]))} {unit}", way if speed else say("at rest")
    else:
        asked, other = (polar, components) if notation.is_polar else (components, polar)
    name = show(ball_name(ball))
    words = column(
        Announced(f"v{'₁₂'[ball]}′ = {asked}", Style(19, bold=True), words=f"{name}, {asked}"),
        Text(other, LABEL),
        gap=0,
    )
    badge = Badge(name, ball, ball, size=26)
    return row(badge, Sized(words, width=Span(0, 0), grow=1), gap=12)
