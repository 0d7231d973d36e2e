"""The help: a few topics, each in two columns where the window is wide enough."""

from ...session.actions import pages
from ...session.actions.action import Action
from ...session.session import Session
from ...ui import theme
from ...ui.boxes import Card, Grid, Layers, Padded, Sized, Whole, column, largest, row
from ...ui.buttons import Switch
from ...ui.canvas import Style
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.node import Layout, Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Shortcuts
from ..panels.sections import is_cramped, section
from ..panels.speech import Symbols
from .controls import key_of
from .help_text import PAGE_PRIVACY, PRIVACY, TOPICS, Block, Formulas, Keys, Section
from .page import close_button, page, report_or

_PARAGRAPH, _KEY = Style(15.5), Style(14.5)
_FORMULA = Style(17)  # Subscripts blur below this size.
_SCROLLS = ("↑", "↓", "Home", "End")
_TURNS = {"←": -1, "Page Up": -1, "→": 1, "Page Down": 1}


def help_page(session: Session, window: Box) -> Node:
    notation, names = session.notation, tuple(TOPICS)
    name = session.ui.chosen_tabs.get("help", names[0])
    index, topic = names.index(name), TOPICS[name]
    tabs = Switch(
        notation.say("Topics"),
        tuple(notation.show(each.title) for each in TOPICS.values()),
        index,
        do(pages.choose_topic, names),
        look="tab",
        style=Style(theme.HEADING),
        id="topics",
    )
    halves, has_key_list = (topic.left, topic.right), isinstance(topic.left[0].blocks[0], Keys)
    columns = (
        column(*(_section(each, session) for each in sections), gap=theme.LARGE_GAP)
        for sections in (halves[::-1] if has_key_list and not session.host.has_keys else halves)
    )
    text = Scroll(
        Grid(tuple(columns), 430 if window.width > 500 else 0.7 * window.width, gap=32),
        id=("help", name),
        name=notation.show(topic.title),
        keys=_SCROLLS,
        grow=1,
    )
    top = Node(id=("top of", name))
    body = column(Layers((tabs, top)), Whole(text) if is_cramped(window) else text, gap=12, grow=1)
    message = report_or(session, notation.show(PAGE_PRIVACY if session.host.address else PRIVACY))
    title, close = notation.say("Help"), close_button(session)
    return Shortcuts(
        page(session, window, title, body, message, close, keys=_SCROLLS, reveals=top.id),
        keys=tuple((key, do(pages.choose_topic, names, index + n)) for key, n in _TURNS.items()),
    )


def _section(shown: Section, session: Session) -> Node:
    blocks = (_block(block, session) for block in shown.blocks)
    return section(session.notation.show(shown.heading), *blocks, gap=6)


def _block(block: Block, session: Session) -> Node:
    notation = session.notation
    if isinstance(block, Formulas):
        return row(
            *(
                Padded(Symbols(each, _FORMULA, least_width=1000, notation=notation), (9, 0))
                for each in block.line
            )
        )
    if isinstance(block, Keys):
        return _keys(block, session)
    return Text(notation.show(block), _PARAGRAPH)


def _keys(keys: Keys, session: Session) -> Node:
    notation = session.notation
    listed = (
        (key_of(each, session), each.help) if isinstance(each, Action) else each
        for each in keys.listed
    )
    pairs = [(key, meaning) for key, meaning in listed if key]
    caps = tuple(_cap(notation.show(cap)) for cap, _ in pairs)
    rows = (
        row(
            _AsWideAs(cap, others=caps),
            Sized(Text(notation.show(meaning), _KEY), width=Span(150, 150), grow=1),
            gap=12,
        )
        for cap, (_, meaning) in zip(caps, pairs, strict=True)
    )
    return column(*rows, gap=theme.SMALL_GAP)


def _cap(key: str) -> Node:
    return Card(Text(key, align="center"), padding=(8, 3), color=theme.CONTROL, edge=theme.RULE)


@frozen(kw_only=True)
class _AsWideAs(Padded):
    others: tuple[Node, ...]

    def widths(self, layout: Layout) -> Span:
        return Span.of(largest(map(layout.widths, self.others)).natural)
