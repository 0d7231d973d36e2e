"""The exhibit's sentence, with bars for momentum and energy before and after."""

from ...readings.frames import Notation
from ...readings.tables import STAGES
from ...session.kiosk.story import Story
from ...text.figures import rounded
from ...text.messages import Numerals, message_in
from ...ui import theme
from ...ui.boxes import Aligned, Card, Column, Padded, Sized, Space, column, row
from ...ui.canvas import Style
from ...ui.node import Node, Span
from ...ui.text import Text
from ...ui.theme import Color
from .bars import Bar, Part
from .speech import Unspoken

_SMALL = Style(12)
_BAR_HEIGHT = 10


def story_card(story: Story | None, notation: Notation, width: float) -> Card:
    """The bars go beside the sentence, under it, or also one under the other, as `width` allows."""
    say, padding = notation.say, (10, 5)
    if story is None:
        words = Text(say("Make your guess first."), Style(16), "center", id="sentence")
        return Card(Aligned(words), padding=padding, id="story")
    stages, is_narrow = [each for each in (story.before, story.after) if each], width < 400
    momentum = _quantity(
        notation.show(message_in("with room to spare", "Momentum")) + " (kg·m/s)",
        [(each.momentum, each.way) for each in stages],
        theme.ACCENT,
        notation,
        has_labels=True,
    )
    energies = [(each.energy, "") for each in stages]
    energy = _quantity(say("Energy") + " (J)", energies, theme.MARK, notation, is_narrow)
    style = Style(16 if width > 900 else 14.5)
    sentence = Text(notation.show(story.sentence), style, id="sentence", grow=1)
    if is_narrow:
        return Card(
            column(sentence, momentum, energy, Space(0.2), gap=4), padding=padding, id="story"
        )
    bars = row(_share(momentum, 3), _share(energy, 2))
    if width < 700:
        return Card(column(sentence, bars, gap=2), padding=padding, id="story")
    return Card(row(_share(sentence, 6), _share(bars, 5), gap=14), padding=padding, id="story")


def _share(node: Node, share: float) -> Sized:
    return Sized(node, width=Span(0, 0), grow=share)


def _quantity(
    title: str, values: list[tuple[float, str]], color: Color, notation: Notation, has_labels: bool
) -> Node:
    """Each value has an arrow, or none. Before the hit there is only one value."""
    largest = max(value for value, _ in values) or 1
    stages = [notation.show(stage) for stage in STAGES[:2]]
    parts = [(Part(value / largest, color),) for value, _ in values] + [()]
    numbers = [f"{notation.show(_short(value))} {way}".strip() for value, way in values] + ["?"]
    words = [*numbers[:-1], notation.say("No collision yet.")]
    padding = 0, (_SMALL.line_height - _BAR_HEIGHT) / 2
    bars = tuple(
        Padded(Bar(f"{title}, {stage}", part, height=_BAR_HEIGHT, words=each), padding)
        for stage, part, each in zip(stages, parts, words, strict=False)
    )
    shown = (Unspoken(number, _SMALL, least_width=200) for number in numbers[:2])
    lines = row(
        _share(Column(bars, gap=0), 1),
        # The blank keeps the bars' length still while the numbers are short.
        column(*shown, Sized(Space(), width=Span.of(46)), gap=0),
        gap=5,
    )
    body = column(Unspoken(title, _SMALL), lines, gap=0)
    if not has_labels:
        return body
    labels = (Unspoken(stage, _SMALL._replace(color=theme.MUTED)) for stage in stages)
    return row(column(Space(), *labels, gap=0), _share(body, 1), align="stretch")


def _short(value: float) -> Numerals:
    return rounded(value, 3) if value < 99.5 or value > 1e5 else rounded(round(value))
