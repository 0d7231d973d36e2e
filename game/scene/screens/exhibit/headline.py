"""The words above the table: what to watch, and then what happened, with a bar for each total."""

from ....session.kiosk.exhibit import Exhibit
from ....session.kiosk.story import Story, story_of
from ....session.kiosk.visit import Visit
from ....ui import theme
from ....ui.boxes import Aligned, Card, Sized, Space, column, row
from ....ui.canvas import Align, Style
from ....ui.node import Node, Span
from ....ui.scroll import Scroll
from ....ui.text import Text
from ...arena.tabletop.colors import SPARKS
from ...challenges.banner import banner_of
from ...panels.bars import Bar, Part
from ...panels.speech import Announced, Unspoken
from ...scene import NAME
from .logo import Logo
from .parts import share

_METERS_WIDTH = 168


def headline(exhibit: Exhibit, size: float, is_stacked: bool) -> Node:
    visit, story = exhibit.visit, story_of(exhibit.visit.session)
    logo = (
        Logo(exhibit.kiosk.logo, 2.4 * size, exhibit.kiosk.logo_background)
        if exhibit.kiosk.logo
        else None
    )
    banner = banner_of(visit, size)
    if banner and not is_stacked:
        return row(logo, share(banner), align="stretch")
    words = banner or _words(visit, story, size)
    meters = _meters(visit, story) if story and not banner else None
    if not is_stacked:
        title = _title(exhibit, theme.SMALL, "right") if exhibit.kiosk.title else None
        corner = Aligned(column(title, meters, gap=0)) if title or meters else None
        return row(logo, share(Sized(words, (6, 0))), corner, align="stretch")
    top = row(logo, share(_title(exhibit, 0.8 * size)), meters)
    if banner:  # Its card is only as tall as its words.
        words = column(Space(), banner, gap=0)
    return column(Sized(top, (6, 0), height=Span.of(40)), Sized(words, (6, 0), grow=1), gap=2)


def _title(exhibit: Exhibit, size: float, align: Align = "left") -> Node:
    title = exhibit.visit.session.notation.show(exhibit.kiosk.title) or NAME
    text = Text(title, Style(size, theme.MUTED, bold=True), align)
    return Sized(text, width=Span.of(_METERS_WIDTH * (1 + (len(title) > 24) / 2)))


def _words(visit: Visit, story: Story | None, size: float) -> Node:
    session, card, verdict = visit.session, visit.card, visit.verdict
    show = session.notation.show
    # A scenario's own sentence may no longer be true once it has been changed.
    is_due = session.setup.is_as_loaded and not (story and story.after)
    words = show(card.caption) if is_due or card.step is not None else ""
    if session.scenario.contact == "soft":  # whose limits can stop a dial
        words = show(session.setup.notice) or words
    words, color = show(verdict.text) if verdict else words, theme.TEXT
    if verdict and verdict.is_good:
        color = theme.INK
    style = Style(size if len(words) < 75 else 0.82 * size, color, bold=len(words) < 130)
    caption = Announced(words, style, words=words, id="verdict" if verdict else "caption", grow=1)
    sentence = None
    if not (words and card.step is None):
        text = show(story.sentence) if story else session.notation.say("Make your guess first.")
        style = Style(0.82 * size, color, bold=not words)
        sentence = Text(text, style, id="sentence", grow=1)
    lines = column(caption if words else None, sentence, gap=0)
    body = Scroll(lines, id="caption area", least_height=2 * Style(size).line_height - 4, grow=1)
    if not verdict:
        return body
    face = theme.GOOD if verdict.is_good else theme.NOTE_WELL
    return Card(body, padding=(12, 2), color=face, edge=face, grow=1)


def _meters(visit: Visit, story: Story) -> Node:
    """Each is full before the hit, and then shows how much is left."""
    say, before, after = visit.session.notation.say, story.before, story.after or story.before
    meters = (
        (say("Momentum"), before.momentum, after.momentum, theme.ACCENT),
        (say("Energy"), before.energy, after.energy, SPARKS[1]),
    )
    lines = []
    for name, had, has, color in meters:
        left = has / (max(had, has) or 1)
        words = say("{share}%", share=round(100 * left))
        bar = Bar(name, (Part(left, color), Part(1 - left, theme.CHOSEN)), height=12, words=words)
        label = Unspoken(name, Style(theme.SMALL, theme.MUTED, bold=True), "right", grow=1)
        lines.append(row(label, Sized(bar, width=Span.of(76))))
    return Aligned(Sized(column(*lines, gap=0), width=Span.of(_METERS_WIDTH)), at=(1, 0.5))
