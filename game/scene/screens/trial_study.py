"""The trial log's table and its plot."""

import re
from collections.abc import Sequence

from collision_lab.engine.values import ball_called

from ...files.trial_file import Trial
from ...readings.frames import Notation
from ...readings.trial_columns import TrialColumn, are_on_track, columns_in
from ...readings.trial_plot import FORMS, Axis, fit_of
from ...readings.trial_table import as_heading, cells_of, name_of, with_unit
from ...session.actions import trials as actions
from ...session.exporting import studied_trials
from ...session.session import Session
from ...text.abridging import abridged
from ...text.messages import plural
from ...ui import icons, theme
from ...ui.boxes import Aligned, Card, Sized, Space, column, row
from ...ui.buttons import Button, Checkbox, Switch
from ...ui.canvas import BODY, LABEL, QUIET, Style
from ...ui.field import Field
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span, do
from ...ui.table import Line, Table
from ...ui.text import Text
from ..panels.choices import choice, choice_list, opener
from ..panels.pager import Pager
from ..panels.scatter import scatter
from ..panels.speech import Symbols, Unspoken
from ..panels.trials import SCROLL_KEYS

_ON_A_PAGE = 50
_SIDE_WIDTH = 340
_EQUATION = Style(19, bold=True)


def study(session: Session) -> Node:
    log, say, trials = session.trials, session.notation.say, studied_trials(session)
    if trials and log.study.choosing:
        return _column_list(session, trials)
    hidden = sum(map(log.study.includes, log.trials)) - len(trials)
    why = plural(
        "{count:,} trial is hidden until you have made your prediction.",
        "{count:,} trials are hidden until you have made your prediction.",
        hidden,
    )
    columns = None
    if not trials:
        body = remark(session.notation.show(why) if hidden else say("No trial has such a number."))
    elif log.study.tab == "plot":
        body = _plot(session, trials)
    else:
        body = _table(session, trials)
        columns = Button(
            say("Choose columns"), do(actions.switch_list, "columns"), icon=icons.table
        )
    note = Text(session.notation.show(why), QUIET, least_width=200) if hidden and trials else None
    return column(row(columns, _range(session), note, gap=theme.LARGE_GAP), body, grow=1)


def remark(text: str) -> Node:
    return Aligned(Text(text, Style(17, theme.MUTED), "center"), grow=1)


def _range(session: Session) -> Node:
    say, log = session.notation.say, session.trials
    first, last = (
        Field(
            id=("trial range", end),
            name=name,
            text=str(log.study.ends.get(end, "")),
            hint=str(trial.number),
            commit=do(actions.type_end, end),
            width=Span.of(68),
        )
        for end, name, trial in (
            ("first", say("First trial"), log.trials[0]),
            ("last", say("Last trial"), log.trials[-1]),
        )
    )
    every = Button(say("All trials"), do(actions.include_all), enabled=bool(log.study.ends))
    return row(Unspoken(say("Trials"), QUIET), first, Unspoken("–", QUIET), last, every, gap=6)


def _table(session: Session, trials: Sequence[Trial]) -> Node:
    notation, state, on_track = session.notation, session.trials.study, are_on_track(trials)
    if not (columns := state.columns(trials)):
        return remark(notation.say("Choose at least one column."))
    pager = Pager(state.table_row, len(trials), _ON_A_PAGE, do(actions.turn_table))

    def cells(each: TrialColumn) -> list[Node]:
        words = cells_of(each, trials, notation)
        texts = [notation.show(words[index]) for index in pager.shown]
        name = re.sub(r" (?=\w\b)", "\u00a0", name_of(each, on_track, notation))  # as in “Ball 1”
        if each.unit is None:
            return [Text(name, LABEL), *(Text(abridged(text), least_width=110) for text in texts)]
        heading = Text(f"{name}\n({each.unit})" if each.unit else name, LABEL, "right")
        return [heading, *(Text(text, BODY, "right", least_width=200) for text in texts)]

    head, *body = zip(*map(cells, columns), strict=True)
    table = Table(
        id="table of trials",
        name=notation.say("Table of trials"),
        head=(Line(head),),
        body=tuple(Line(line, has_rule=True) for line in body),
        grows=(0,) * len(columns),
        gap=20,
        line_gap=3,
        keys=SCROLL_KEYS,
    )
    return pager.above(row(table, align="stretch"), notation)


def _plot(session: Session, trials: Sequence[Trial]) -> Node:
    notation, on_track = session.notation, are_on_track(trials)
    x, y = session.trials.study.axes(trials)
    fit = fit_of(trials, x, y, notation.digits + 2)
    picture = scatter(fit, _title(x, on_track, notation), _title(y, on_track, notation), notation)
    equation = notation.show(fit.equation)
    words = column(
        Symbols(equation, _EQUATION, notation=notation) if equation else None,
        *(Text(notation.show(each)) for each in fit.remarks),
        gap=theme.SMALL_GAP,
    )
    result = Card(words, name=notation.say("The fitted line"), edge=theme.RULE, padding=(12, 10))
    up, across = _axis("y", y, on_track, notation), _axis("x", x, on_track, notation)
    side = Sized(column(up, across, result, Space(), gap=12), width=Span.of(_SIDE_WIDTH))
    beside = row(
        side, Sized(picture, width=Span.of(360), grow=1), gap=theme.LARGE_GAP, align="stretch"
    )
    return FirstThatFits((beside, column(up, across, picture, result, gap=12)), grow=1)


def _title(axis: Axis, on_track: bool, notation: Notation) -> str:
    name = name_of(axis.column, on_track, notation)
    if axis.form != FORMS[0]:
        name = axis.form.pattern.format(f"({name})")
    return f"{name}, {axis.unit}" if "(" in axis.unit else with_unit(name, axis.unit)


def _axis(symbol: str, axis: Axis, on_track: bool, notation: Notation) -> Node:
    name, chosen = _axis_name(symbol, notation), name_of(axis.column, on_track, notation)
    forms = Switch(
        notation.say("Plot {symbol} as", symbol=symbol),
        tuple(form.pattern.format(symbol) for form in FORMS),
        FORMS.index(axis.form),
        do(actions.choose_form, symbol),
    )
    button = opener(f"axis {symbol}", name, chosen, do(actions.switch_list, symbol), notation)
    return column(row(Unspoken(name, QUIET, grow=1), forms), button, gap=theme.SMALL_GAP)


def _axis_name(symbol: str, notation: Notation) -> str:
    return notation.say("{symbol} axis", symbol=symbol)


def _column_list(session: Session, trials: Sequence[Trial]) -> Node:
    notation, state, on_track = session.notation, session.trials.study, are_on_track(trials)
    say, axis = notation.say, state.choosing
    ticked, axes = state.columns(trials), dict(zip("xy", state.axes(trials), strict=True))
    groups: dict[str, list[Node]] = {}
    for each in columns_in(trials):
        name = name_of(each, on_track, notation)
        group = say("Collision") if each.group == "collision" else say("Set-up")
        group = notation.show(ball_called(each.row + 1)) if each.group == "ball" else group
        if axis not in axes:
            node: Node = Checkbox(name, do(actions.switch_column, each), each in ticked)
        elif each.unit is not None:
            label = as_heading(notation.show(each.short_label(on_track)))
            action = do(actions.choose_axis, axis, each)
            node = choice(name, label, action, each == axes[axis].column, f"axis {axis}")
        else:
            continue
        groups.setdefault(group, []).append(node)
    title = _axis_name(axis, notation) if axis in axes else say("Choose columns")
    return choice_list(title, groups, do(actions.switch_list, axis), notation)
