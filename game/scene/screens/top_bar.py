"""The top bar. Where it would take two lines, a Menu button holds its tools."""

from collections.abc import Callable
from dataclasses import replace

from ...session.actions import authoring, files, lab, showing, solving
from ...session.session import Session
from ...ui import icons, theme
from ...ui.boxes import Card, Grid, Sized, Space, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import TITLE, Style
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, do
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.parts import FINGER
from ..scene import NAME
from .controls import button

_ROOMY = 1100  # layout units, from which the whole bar always fits


def top_bar(session: Session, width: float) -> Node:
    say, ui = session.notation.say, session.ui
    page = "lessons" if ui.page == "lesson editor" else ui.page
    screens = Switch(
        NAME,
        (say("Lab"), say("Lessons"), say("Solver")),
        showing.SCREENS.index(page) if page in showing.SCREENS else -1,
        do(showing.choose_screen),
        look="tab",
        style=Style(theme.HEADING),
    )
    in_lab = ui.page is None
    undo = button(session, lab.UNDO, icons.undo, enabled=in_lab and session.setup.can_undo)
    if page == "solver":
        undo = button(session, solving.UNDO, icons.undo)
    elif ui.page == "lesson editor":
        undo = button(session, authoring.UNDO, icons.undo)
    tools = (
        button(session, files.FILE, lit=page == "file"),
        # On the desktop, where a link needs a site's address first, Share is under File.
        *([button(session, files.SHARE, lit=page == "share")] if session.host.address else []),
        button(session, lab.VIEW, enabled=in_lab),
        button(session, lab.PRESENT),
        button(session, lab.MUTE, icons.sound)
        if session.settings.preferences.sound
        else button(session, lab.MUTE, icons.silence, name=say("Unmute")),
        button(session, lab.SETTINGS, icons.gear, lit=page == "settings"),
        button(session, lab.HELP, label="?", lit=page == "help", least_width=theme.CONTROL_HEIGHT),
    )
    name = Sized(Text(NAME, TITLE, least_width=200), padding=(theme.SMALL_GAP, 0))
    parts = screens, Space(), Group(row(undo, *tools, gap=6), name=say("Tools"))
    if width >= _ROOMY:
        return row(name, *parts)
    return FirstThatFits(
        (row(name, *parts), row(*parts), _with_menu(session, screens, undo, tools))
    )


def _with_menu(session: Session, screens: Switch, undo: Button, tools: tuple[Button, ...]) -> Node:
    say, is_open = session.notation.say, session.ui.shows_tools
    switch = do(showing.switch, "shows_tools")
    menu = Button(say("Menu"), switch, is_open, icon=icons.menu, label="")
    line = FirstThatFits(
        tuple(
            row(
                replace(screens, style=Style(size), height=FINGER),
                Space(),
                Group(
                    row(*(replace(b, height=side) for b in (undo, menu)), gap=3), name=say("Tools")
                ),
                gap=0,
            )
            for size, side in ((theme.HEADING, FINGER), (theme.SMALL, theme.CONTROL_HEIGHT))
        )
    )
    entries = (
        replace(each, action=do(_choose, each.action.function), label=None, height=FINGER + 4)
        for each in tools
        if each.action
    )
    listed = Group(Grid(tuple(entries), 136, gap=6), name=menu.name, leads=True)
    return column(line, Card(listed, padding=(8, 8), edge=theme.EDGE) if is_open else None, gap=6)


def _choose(session: Session, tool: Callable[[Session], object]) -> None:
    session.ui.shows_tools = False
    tool(session)
