"""The file chooser."""

from ...session.actions import pages
from ...session.notices import Notice
from ...session.saving.chooser import MOST_ENTRIES, Chooser, Naming
from ...session.session import Session
from ...ui import icons, theme
from ...ui.boxes import Sized, column, row
from ...ui.buttons import Button
from ...ui.canvas import QUIET
from ...ui.field import Field
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.scroll import Entry, ListBox
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts
from .page import page, report_or

_PLACES_BESIDE = (760, 560)  # the least window, in layout units


def chooser(session: Session, window: Box) -> Node:
    state, notation = session.documents.chooser, session.notation
    assert state  # The page is opened only with one.
    if isinstance(state, Naming):
        return _naming(session, window, state)
    say = notation.say
    places = [
        Button(notation.show(name), do(pages.go_to_folder, state, path), path == state.folder)
        for name, path in state.places
    ]
    entries = ListBox(
        id="entries",
        name=say("Files"),
        entries=tuple(Entry(e.name, icons.folder if e.is_folder else None) for e in state.entries),
        chosen=state.chosen,
        choose=do(pages.choose_entry, state),
        accept=do(pages.accept_entry, state),
        grow=1,
    )
    folder = Text(str(state.folder), QUIET, shorten="start", id="folder")
    name = _name_row(session, state)
    if window.width >= _PLACES_BESIDE[0] and window.height >= _PLACES_BESIDE[1]:
        beside = column(Text(say("Places"), QUIET), Group(column(*places), name=say("Places")))
        body: Node = row(
            Sized(beside, width=Span.of(170)),
            Sized(column(folder, entries, name), width=Span(0, 0), grow=1),
            gap=theme.LARGE_GAP,
            align="stretch",
            grow=1,
        )
    else:
        # The name comes first, so that it is in sight however little room there is.
        below = Group(row(*places, gap=6), name=say("Places"))
        body = column(folder, name, entries, below, grow=1)
    title, cancel = notation.show(state.request.title), do(pages.cancel_chooser)
    return Shortcuts(
        page(session, window, title, body, _message(session, state), Button(say("Cancel"), cancel)),
        keys=(
            ("Enter", do(pages.accept_entry, state)),
            ("Esc", do(pages.back_out_of_chooser, state)),
        ),
    )


def _naming(session: Session, window: Box, state: Naming) -> Node:
    say, show = session.notation.say, session.notation.show
    accept, cancel = do(pages.accept_name, state), do(pages.cancel_chooser)
    name = Field(
        id=("name", state),
        name=say("File name"),
        text=state.name,
        commit=do(pages.type_name, state),
        submit=accept,
        revert=cancel,
        is_words=True,
        commits_as_typed=True,
        takes_focus=True,
        width=Span(200, 400),
        height=theme.CONTROL_HEIGHT,
    )
    verb = Button(show(state.request.verb), accept, is_main=True, least_width=110, id="accept")
    body = column(Text(say("File name"), QUIET), row(name, verb), gap=theme.SMALL_GAP)
    message = report_or(session, say("The file goes to your browser’s downloads."))
    return Shortcuts(
        page(
            session, window, show(state.request.title), body, message, Button(say("Cancel"), cancel)
        ),
        keys=(("Enter", accept), ("Esc", cancel)),
    )


def _name_row(session: Session, state: Chooser) -> Node:
    say = session.notation.say
    name = Field(
        id=("name", state, state.returns_to_name),  # A field with a new id takes the focus.
        name=say("File name"),
        text=state.name,
        hint=say("A name, or a whole path"),
        commit=do(pages.type_name, state),
        nudge=do(pages.nudge_entry, state),
        submit=do(pages.accept_name, state),
        revert=do(pages.back_out_of_chooser, state),
        is_words=True,
        commits_as_typed=True,
        takes_focus=True,
        width=Span(250, 300),
        height=theme.CONTROL_HEIGHT,
        grow=1,
    )
    if state.to_replace:
        verb, action = say("Replace"), pages.replace_file
    else:
        verb, action = session.notation.show(state.request.verb), pages.accept_name
    accept = Button(verb, do(action, state), is_main=True, least_width=110, id="accept")
    whole = Button(say("Add the whole folder"), do(pages.accept_folder, state))
    return row(name, accept, whole if state.request.takes_folders else None)


def _message(session: Session, state: Chooser) -> Notice:
    say = session.notation.say
    if path := state.to_replace:
        text = say("{name} is already there. Press Replace, or change the name.", name=path.name)
        return Notice("error", text)
    hint = say("Type a name, or choose with ↑ and ↓. Enter goes into a folder, and .. goes up.")
    if len(state.entries) > MOST_ENTRIES:
        hint = say("Only the first {count:,} are listed. ", count=MOST_ENTRIES) + hint
    return report_or(session, hint)
