"""Choosing what the window shows."""

from typing import Any

from ...text.messages import message
from ..session import Session
from .edits import discard_hidden_text

SCREENS = (None, "lessons", "solver")
ZOOMS = range(-3, 5)  # steps along 1, 2, 5, 10 from the span of time that suits the set-up


def switch(session: Session, flag: str) -> None:
    """One of the screen state's flags."""
    setattr(session.ui, flag, not getattr(session.ui, flag))


def open_page(session: Session, page: str | None) -> None:
    """None leads back to the lab."""
    session.ui.page, session.ui.view_is_open, session.ui.shows_laws = page, False, False
    if page:
        session.notices.clear()


def switch_page(session: Session, page: str) -> None:
    open_page(session, None if session.ui.page == page else page)


def choose_screen(session: Session, index: int) -> None:
    if not (SCREENS[index] == "solver" and session.lessons.hides_result):
        open_page(session, SCREENS[index])
        return
    session.notices.tell(message("The solver is hidden until you have made your prediction."))


def open_drawer(session: Session, drawer: str | None) -> None:
    session.ui.drawer = drawer


def switch_drawer(session: Session, drawer: str) -> None:
    open_drawer(session, None if session.ui.drawer == drawer else drawer)


def show_tab(session: Session, tab: str) -> None:
    session.ui.show_tab(session.tab_setting, tab)
    session.ui.seek("card")


def choose_tab(session: Session, index: int) -> None:
    show_tab(session, session.tabs[index])


def turn_tab(session: Session, steps: int) -> None:
    if tabs := session.tabs:
        choose_tab(session, (tabs.index(session.tab) + steps) % len(tabs))


def show_wall_hit(session: Session) -> None:
    if hit := session.playback.history.noted_hit:
        session.playback.choose(hit)
        tabs = [tab for tab in (session.tab, *session.tabs) if tab in ("impact", "working")]
        show_tab(session, tabs[0] if tabs else session.tab)


def switch_folded(session: Session, card: str) -> None:
    session.ui.folded ^= {card}
    if session.ui.enlarged == card:
        session.ui.enlarged = None


def switch_enlarged(session: Session, card: str) -> None:
    session.ui.enlarged = None if session.ui.enlarged == card else card
    session.ui.folded -= {card}


def zoom_graphs(session: Session, steps: int) -> None:
    """Out, or in if the steps are negative."""
    session.ui.zoom = min(max(session.ui.zoom + steps, ZOOMS[0]), ZOOMS[-1])


def set_view(session: Session, option: str, value: Any) -> None:
    """The choice becomes the user's own, and that of the open file."""
    view, change = session.view, {option: value}
    session.settings.view = session.settings.view._replace(**change)
    if (origin := session.lessons.origin_to_save).view or origin.path:
        origin.view = view._replace(**change)
    discard_hidden_text(session)


def choose_view(session: Session, option: str, values: tuple[object, ...], index: int) -> None:
    set_view(session, option, values[index])


def prefer(session: Session, option: str, value: object) -> None:
    session.settings.prefer(**{option: value})


def switch_presenting(session: Session) -> None:
    ui = session.ui
    ui.is_presenting, ui.page, ui.view_is_open = not ui.is_presenting, None, False
    ui.shows_laws = False
    for field in [*session.setup.refused_text]:  # or it would block Play unseen
        session.setup.discard_text(field)


def chosen_display(session: Session) -> int:
    """To present on. 0 is where the window is, also when the chosen one is not plugged in."""
    display = session.settings.preferences.display
    return display if display and display <= session.host.display_count() else 0


def quit(session: Session) -> None:
    session.jobs.finish()
    session.ui.is_quitting = session.keeper.allows_quitting()
    if not session.ui.is_quitting:
        session.ui.page = None  # so that the reason is seen


def back_out(session: Session) -> None:
    """Esc undoes the latest of these that applies."""
    ui, playback = session.ui, session.playback
    if session.setup.refused_text:
        session.setup.undo()
    elif session.player.time_entry.error:
        session.player.time_entry.discard()
    elif playback.is_seeking or playback.is_searching:
        playback.pause()
    elif ui.view_is_open or ui.shows_laws:
        ui.view_is_open = ui.shows_laws = False
    elif ui.enlarged:
        ui.enlarged = None
    elif ui.drawer and not ui.is_presenting:
        ui.drawer = None
    elif ui.is_presenting:
        switch_presenting(session)
    else:
        ui.full_screen = False
