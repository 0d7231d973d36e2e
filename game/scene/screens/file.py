"""The File page: opening and saving, unsaved work, and every way of getting results out."""

from ...session.actions import files, pages
from ...session.actions.action import Action
from ...session.actions.parts import on_documents
from ...session.exporting import export_picture
from ...session.saving.documents import Documents
from ...session.saving.downloads import Downloads
from ...session.session import Session
from ...text.abridging import abridged
from ...text.messages import message_in
from ...ui import theme
from ...ui.boxes import Sized, Whole, column, row
from ...ui.buttons import Button, Checkbox
from ...ui.canvas import QUIET
from ...ui.geometry import Box
from ...ui.menu import MenuRow
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.sections import section
from .controls import button
from .page import close_button, page, report_or

_WIDE = 820  # layout units


def file(session: Session, window: Box) -> Node:
    say = session.notation.say
    setups = section(
        say("Set-ups"), _commands(session), _recent(session), _put_aside(session), gap=14
    )
    results = section(say("Results"), *_results(session), gap=14)
    if window.width >= _WIDE:
        halves = (Sized(each, width=Span(0, 0), grow=1) for each in (setups, results))
        body: Node = row(*halves, gap=40, align="stretch", grow=1)
    else:
        body = Whole(column(setups, results, gap=24))
    message = report_or(session, _hint(session))
    return page(session, window, say("File"), body, message, close_button(session))


def _hint(session: Session) -> str:
    say, documents = session.notation.say, session.documents
    path = documents.name if documents.downloads else documents.path
    if path and documents.is_unsaved:
        return say("This is {path}, and has changes that are not saved.", path=path)
    if path:
        return say("This is {path}.", path=path)
    return say("This set-up is not in a file. You can also open one by dropping it on the window.")


def _commands(session: Session) -> Node:
    actions = [files.OPEN, files.SAVE, files.SAVE_AS, files.SHARE, files.EDIT_LESSON]
    if session.lessons.can_start:
        actions.append(files.START_LESSON)
    return Group(_buttons(session, *actions), name=session.notation.say("Set-ups"), leads=True)


def _copies(session: Session, downloads: Downloads) -> Node:
    say, rows = session.notation.say, []
    for changed, path in downloads.copies:
        label = f"{abridged(path.name)}  ·  {changed:%Y-%m-%d %H:%M}"
        rows.append(
            MenuRow(
                label,
                do(on_documents, Documents.open, path),
                remove=do(pages.discard_copy, path, label),
                remove_name=say("Discard “{work}”", work=label),
                id=("copy", path),
            )
        )
    if not rows:
        return Text(say("Nothing has been saved in this browser"), QUIET)
    name = say("Saved in this browser")
    listed = Scroll(
        Group(column(*rows, gap=3), name=name), id="copies", name=name, least_height=100
    )
    return column(Text(name, QUIET), listed, gap=6)


def _recent(session: Session) -> Node:
    if downloads := session.documents.downloads:
        return _copies(session, downloads)
    say = session.notation.say
    rows = [
        MenuRow(
            f"{abridged(path.name)}  ·  {abridged(path.parent.name)}",
            do(on_documents, Documents.open, path),
        )
        for path in session.keeper.remembered.recent
    ]
    if not rows:
        return Text(say("No recent files yet"), QUIET)
    return _captioned(say("Recent files"), column(*rows, gap=3))


def _put_aside(session: Session) -> Node:
    notation, keeper = session.notation, session.keeper
    say = notation.say
    if not keeper.pieces:
        return Text(say("No work is put aside"), QUIET)
    rows = []
    for piece in keeper.pieces:
        label = notation.show(keeper.unsaved.label(piece))
        rows.append(
            MenuRow(
                label,
                do(on_documents, Documents.restore, piece.kept_as),
                remove=do(pages.discard, piece),
                remove_name=say("Discard “{work}”", work=label),
                id=("piece", piece.kept_as),
            )
        )
    name = say("Unsaved work that was put aside")
    verb = say("Yes, discard") if keeper.is_asking_to_discard(None) else say("Discard all")
    return column(
        row(Text(name, QUIET, grow=1), Button(verb, do(pages.discard, None), id="discard all")),
        Scroll(Group(column(*rows, gap=3), name=name), id="pieces", name=name, least_height=100),
        gap=6,
    )


def _results(session: Session) -> list[Node]:
    notation = session.notation
    say, has_commas = notation.say, session.documents.csv_form.has_decimal_commas
    commas = Checkbox(
        notation.show(message_in("sample", "Decimal commas and semicolons: 1,5;2,5")),
        do(pages.choose_decimal_comma, not has_commas),
        has_commas,
    )
    pictures = row(
        Button(say("Window…"), do(export_picture, "window")),
        Button(say("Arena…"), do(export_picture, "arena")),
        Button(say("Right now…"), do(export_picture, "right now"), enabled=session.shows_right_now),
        Button(say("Tab…"), do(export_picture, "card"), enabled=bool(session.tab)),
    )
    return [
        _captioned(
            say("See and export the trials that you have recorded"), _buttons(session, files.TRIALS)
        ),
        _captioned(say("See what students have handed in"), _buttons(session, files.MARK)),
        _captioned(
            say("Export a CSV file, for a spreadsheet"),
            _buttons(session, files.EXPORT_HISTORY, files.EXPORT_MOTION),
        ),
        _captioned(
            say("Copy a table, to paste as cells"),
            _buttons(session, files.COPY_RIGHT_NOW, files.COPY_COLLISION, files.COPY_SPEEDS),
        ),
        _captioned(say("How your spreadsheet writes numbers"), row(commas)),
        _captioned(say("Export a picture, as PNG"), pictures),
    ]


def _buttons(session: Session, *actions: Action) -> Node:
    return row(*(button(session, action) for action in actions))


def _captioned(caption: str, widgets: Node) -> Node:
    return column(Text(caption, QUIET), Group(widgets, name=caption), gap=theme.SMALL_GAP + 2)
