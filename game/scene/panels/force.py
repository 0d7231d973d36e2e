"""The Force tab: the graph, and the figures that it gives."""

from collections.abc import Mapping, Sequence

from ...readings.forces import Push, push_name
from ...readings.frames import Notation
from ...ui import theme
from ...ui.abridged import Abridged
from ...ui.boxes import Sized, column, row
from ...ui.canvas import LABEL, Style
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span
from ...ui.table import Line, Table
from ...ui.text import Text
from .force_graph import ForceGraph, time_unit

_FIGURE, _STRONG = Style(theme.SMALL), Style(theme.SMALL, bold=True)
_UNKNOWN = "…"
_FIGURES_WIDTH = 290


def force(
    graph: ForceGraph, changes: Mapping[int, float], compare: Node | None, can_omit_figures: bool
) -> Node:
    """`changes` are those of the balls' momenta, which come from their velocities."""
    figures = _of_several(graph) if graph.pushes[1:] else _of_one(graph, changes)
    beside = row(
        Sized(graph, width=Span.of(230), grow=1),
        Sized(column(figures, compare, gap=2), width=Span.of(_FIGURES_WIDTH)),
        gap=theme.GAP + 4,
        align="stretch",
    )
    both = FirstThatFits((beside, column(graph, figures, compare, gap=3)), grow=1)
    return Abridged(both, column(graph, compare, gap=3), grow=1) if can_omit_figures else both


def _of_one(graph: ForceGraph, changes: Mapping[int, float]) -> Node:
    notation, say, overlay = graph.notation, graph.notation.say, graph.overlay
    unit, symbol = time_unit(graph.span)
    present = graph.pushes[0] if graph.pushes else None
    pushes = [present, overlay.push] if overlay else [present]
    area, *others = zip(*(_figures(push, unit, notation) for push in pushes), strict=True)
    names = (
        say("Peak force") + " (N)",
        say("Average force") + " (N)",
        say("Duration") + f" ({symbol})",
    )
    lines = [_line(say("Area = impulse") + " (N·s)", area, _STRONG)]
    for ball in reversed(present.balls if present else ()):
        change = notation.number(changes[ball], signed=True) if ball in changes else _UNKNOWN
        name = say("Δp of ball {ball}", ball=ball + 1) + " (kg·m/s)"
        lines.append(_line(name, [change, ""][: len(pushes)], _STRONG))
    lines += (_line(name, cells) for name, cells in zip(names, others, strict=True))
    head = (_line("", (say("Now"), overlay.name), LABEL),) if overlay else ()
    return Table(id="force figures", name=say("Force"), head=head, body=tuple(lines))


def _of_several(graph: ForceGraph) -> Node:
    notation, say = graph.notation, graph.notation.say
    unit, symbol = time_unit(graph.span)
    rows = [(notation.show(push_name(push.balls)), push) for push in graph.pushes]
    rows += [graph.overlay] if graph.overlay else []
    head = (
        _line("", (say("Area"), say("Peak"), say("Mean"), "Δt"), LABEL),
        _line("", ("N·s", "N", "N", symbol), LABEL),
    )
    body = tuple(_line(name, _figures(push, unit, notation)) for name, push in rows)
    note = Text(say("A ball’s Δp is the difference of the areas on its two sides."), LABEL)
    table = Table(id="force figures", name=say("Force"), head=head, body=body, gap=5)
    return column(table, note, gap=1)


def _figures(push: Push | None, unit: float, notation: Notation) -> tuple[str, ...]:
    """The area, the peak, the average and the duration."""
    if push is None or push.impulse is None:
        return (_UNKNOWN,) * 4
    values = push.impulse, push.peak, push.average or 0, push.duration / unit
    return tuple(map(notation.number, values))


def _line(name: str, cells: Sequence[str], style: Style = _FIGURE) -> Line:
    texts = (Text(cell, style, "right", least_width=80) if cell else None for cell in cells)
    return Line((Text(name, LABEL, least_width=120) if name else None, *texts))
