"""The trial log. It is shown a page at a time, so that a thousand rows cost no more than a few."""

from collections.abc import Hashable

from ...session.actions import files, pages
from ...session.actions import trials as actions
from ...session.actions.parts import on_trials
from ...session.notices import Notice
from ...session.saving.trial_log import TrialLog
from ...session.session import Session
from ...session.study import TABS
from ...text.messages import message
from ...ui.boxes import Whole, column
from ...ui.buttons import Button, Switch
from ...ui.geometry import Box
from ...ui.node import Node, do
from ...ui.widget import Shortcuts
from ..panels.pager import Pager
from ..panels.sections import is_cramped
from ..panels.trials import SCROLL_KEYS, Listed, trial_list
from . import trial_study
from .controls import button
from .page import close_button, page, report_or
from .trial_sweep import sweep_form

ON_A_PAGE = 20

_TAB_NAMES = message("Trials"), message("Table"), message("Plot"), message("Sweep")
_HINTS = {
    "table": message("Copy and Export give this table as you see it."),
    "plot": message("Copy and Export give the two columns that are plotted."),
    "sweep": message("A sweep leaves your set-up as it is, and can be undone."),
}


def trials(session: Session, window: Box) -> Node:
    notation, log, tab = session.notation, session.trials, session.trials.study.tab
    marker = "trial in sight", log.looks  # A row with a new id is scrolled into sight.
    if tab == "sweep":
        body = sweep_form(session)
    elif not log.trials:
        body = trial_study.remark(_how_to_record(session))
    else:
        body = _rows(session, marker) if tab == "trials" else trial_study.study(session)
    tabs = Switch(
        notation.say("Views of the trial log"),
        tuple(map(notation.show, _TAB_NAMES)),
        TABS.index(tab),
        do(actions.show_tab),
        look="tab",
    )
    whole = page(
        *(session, window, notation.say("Trial log")),
        column(tabs, Whole(body, grow=1) if is_cramped(window) else body, grow=1),
        _message(session),
        *_buttons(session),
        keys=SCROLL_KEYS,
        reveals=marker,
    )
    return Shortcuts(whole, keys=(("Ctrl+Z", do(actions.undo)),))


def _buttons(session: Session) -> tuple[Node, ...]:
    say, log = session.notation.say, session.trials
    return (
        button(session, files.EXPORT_TRIALS),
        button(session, files.COPY_TRIALS),
        Button(
            say("Yes, delete") if pages.is_asking_to_delete_trials(session) else say("Delete all"),
            do(pages.delete_all_trials),
            enabled=bool(log.trials),
            id="delete all",
        ),
        Button(
            say("Undo the sweep") if log.can_undo_sweep else say("Undo delete"),
            do(actions.undo),
            enabled=log.can_undo,
            id="undo in the log",
        ),
        close_button(session),
    )


def _how_to_record(session: Session) -> str:
    say = session.notation.say
    if session.host.has_keys:
        by_hand = say("No trials yet. After a collision, press L or Record.")
    else:
        by_hand = say("No trials yet. After a collision, press Record.")
    return by_hand + "\n" + say("Or let a sweep record many at once.")


def _message(session: Session) -> Notice:
    if session.trials.trouble and not session.notices.report:
        return Notice("error", session.trials.trouble)
    hint = session.notation.say(
        "In the lab, L records the selected collision. The rows stay until you delete them. "
        "The CSV file has every ball’s momentum and energy too, in full."
    )
    if not session.host.has_keys:
        hint = session.notation.say("The rows stay until you delete them.")
    tab = session.trials.study.tab
    return report_or(session, session.notation.show(_HINTS.get(tab, hint)))


def _rows(session: Session, marker: Hashable) -> Node:
    log = session.trials

    def listed(index: int) -> Listed:
        trial = log.trials[index]
        id: Hashable = marker if index == log.row_in_sight else ("trial", trial.number)
        return Listed(trial, session.lessons.hides(trial), id)

    pager = Pager(log.row_in_sight, len(log.trials), ON_A_PAGE, do(on_trials, TrialLog.look_at))
    rows = trial_list([*map(listed, pager.shown)], marker, session.notation)
    return pager.above(rows, session.notation)
