"""The trial log. It is shown a page at a time, so that a thousand rows cost no more than a few."""

from collections.abc import Hashable

from ...session.actions import files, pages
from ...session.actions.parts import on_trials
from ...session.notices import Notice
from ...session.saving.trial_log import TrialLog
from ...session.session import Session
from ...ui import icons, theme
from ...ui.boxes import Aligned, Whole, column, row
from ...ui.buttons import Button
from ...ui.canvas import QUIET, Style
from ...ui.geometry import Box
from ...ui.node import Do, Node, do
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts
from ..panels.sections import is_cramped
from ..panels.trials import SCROLL_KEYS, Listed, trial_list
from .controls import button
from .page import close_button, page, report_or

ON_A_PAGE = 20


def trials(session: Session, window: Box) -> Node:
    say, log = session.notation.say, session.trials
    keys = [("Ctrl+Z", do(on_trials, TrialLog.undo))]
    marker = "trial in sight", log.looks  # A row with a new id is scrolled into sight.
    if log.trials:
        body = _rows(session, marker)
        body = Whole(body) if is_cramped(window) else body
        keys += _turns(log).items()
    else:
        empty = (
            say("No trials yet. After a collision, press L or Record.")
            if session.host.has_keys
            else say("No trials yet. After a collision, press Record.")
        )
        body = Aligned(Text(empty, Style(17, theme.MUTED), "center"), grow=1)
    is_asking = pages.is_asking_to_delete_trials(session)
    buttons = (
        button(session, files.EXPORT_TRIALS),
        button(session, files.COPY_TRIALS),
        Button(
            say("Yes, delete") if is_asking else say("Delete all"),
            do(pages.delete_all_trials),
            enabled=bool(log.trials),
            id="delete all",
        ),
        Button(say("Undo delete"), do(on_trials, TrialLog.undo), enabled=log.can_undo),
        close_button(session),
    )
    title, message = say("Trial log"), _message(session)
    whole = page(session, window, title, body, message, *buttons, keys=SCROLL_KEYS, reveals=marker)
    return Shortcuts(whole, keys=tuple(keys))


def _message(session: Session) -> Notice:
    if session.trials.trouble and not session.notices.report:
        return Notice("error", session.trials.trouble)
    hint = session.notation.say(
        "In the lab, L records the selected collision. The rows stay until you delete them. "
        "The CSV file has every ball’s momentum and energy too, in full."
    )
    if not session.host.has_keys:
        hint = session.notation.say("The rows stay until you delete them.")
    return report_or(session, hint)


def _page_of(log: TrialLog) -> range:
    first = log.row_in_sight - log.row_in_sight % ON_A_PAGE
    return range(first, min(first + ON_A_PAGE, len(log.trials)))


def _rows(session: Session, marker: Hashable) -> Node:
    log = session.trials

    def listed(index: int) -> Listed:
        trial = log.trials[index]
        id: Hashable = marker if index == log.row_in_sight else ("trial", trial.number)
        return Listed(trial, session.lessons.hides(trial), id)

    rows = [*map(listed, _page_of(log))]
    shown = trial_list(rows, marker, session.notation)
    return column(_pager(session) if len(log.trials) > ON_A_PAGE else None, shown, grow=1)


def _turns(log: TrialLog) -> dict[str, Do]:
    shown = _page_of(log)
    rows = {"Home": 0, "←": shown.start - 1, "→": shown.stop, "End": len(log.trials) - 1}
    return {key: do(on_trials, TrialLog.look_at, index) for key, index in rows.items()}


def _pager(session: Session) -> Node:
    say, log = session.notation.say, session.trials
    shown, count, turns = _page_of(log), len(log.trials), _turns(log)
    first, earlier, later, last = (
        Button(name, turns[key], icon=icon, label="", enabled=enabled)
        for key, name, icon, enabled in (
            ("Home", say("First trials"), icons.earliest, shown.start > 0),
            ("←", say("Earlier trials"), icons.previous, shown.start > 0),
            ("→", say("Later trials"), icons.following, shown.stop < count),
            ("End", say("Last trials"), icons.latest, shown.stop < count),
        )
    )
    where = say(
        "Rows {first:,}–{last:,} of {count:,}", first=shown.start + 1, last=shown.stop, count=count
    )
    buttons = Group(row(first, earlier, later, last, gap=theme.SMALL_GAP), name=say("Pages"))
    return row(buttons, Text(where, QUIET, least_width=300), gap=12)
