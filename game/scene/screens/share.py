"""The Share page: the link, and its QR code for a class to scan."""

from ...files.site import is_local
from ...readings.lessons.variants import varies
from ...session.actions import files, sharing, worksheets
from ...session.exporting import export_link
from ...session.notices import Notice
from ...session.saving.saving import changed_steps
from ...session.session import Session
from ...text.abridging import abridged
from ...text.messages import from_scenario
from ...ui import theme
from ...ui.boxes import Aligned, Card, Padded, Sized, Space, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import HEADING, QUIET, TITLE
from ...ui.field import Field
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts
from ..arena.thumbnail import Thumbnail
from ..panels.notice import notice
from .controls import button
from .page import page

_MARGIN = 12
_LEAST_BESIDE, _MOST_WIDTH = 300, 560  # layout units, for the words
_SHOWN = 120  # characters of a link
_SAFE_LENGTH = 2000  # characters, which every mail and chat program passes on


def share(session: Session, window: Box) -> Node:
    """With a code, the page has no top bar, so that the back row can scan it."""
    from ..panels.qr_code import QrCode, modules_of  # slow to import

    say, state = session.notation.say, session.sharing
    modules = modules_of(state.link) if state.link and not is_local(state.site) else None
    title, leave = say("Share"), do(sharing.close)
    close, message = Button(say("Close"), leave), _message(session)
    details = _details(session, has_code=modules is not None)
    if modules is None:
        body = row(Sized(details, width=Span(250, _MOST_WIDTH)))
        view = page(session, window, title, body, message, close)
    else:
        head = row(Text(title, TITLE, grow=1), Group(close, name=title))
        foot = Sized(row(notice(message, session.notation), align="stretch"), height=Span.of(30))
        words = column(head, foot, details, Space(), gap=12)
        card = Card(words, name=title, padding=(theme.LARGE_GAP, 12), grow=1)
        width, height = window.width - 2 * _MARGIN, window.height - 2 * _MARGIN
        beside = min(height, width - _LEAST_BESIDE - _MARGIN)
        is_beside = beside >= 0.8 * min(width, height)
        code = QrCode(
            say("QR code of the link"), modules, beside if is_beside else min(width, height)
        )
        if is_beside:
            rest = Sized(Scroll(card, id="share", name=title), width=Span(0, 0), grow=1)
            whole: Node = row(Aligned(code), rest, gap=_MARGIN, align="stretch")
        else:
            whole = Scroll(column(Aligned(code), card, gap=_MARGIN), id="share", name=title)
        view = Padded(whole, (_MARGIN, _MARGIN))
    return Shortcuts(view, keys=(("Esc", leave),))


def _details(session: Session, has_code: bool) -> Node:
    notation, state = session.notation, session.sharing
    say, link = notation.say, state.link
    choice = session.lessons.can_start and Switch(
        say("What to share"),
        (say("The lesson"), say("This set-up")),
        0 if state.is_of_lesson else 1,
        do(sharing.choose_what),
    )
    title = notation.show(from_scenario(state.document.title))
    buttons: list[Node] = []
    if link:
        buttons += (
            Button(say("Copy the link"), do(sharing.copy_link), is_main=not is_local(link)),
            Button(say("Save the link…"), do(export_link)),
        )
    if state.fragment is None:
        buttons.append(button(session, files.SAVE_AS, is_main=True))
    if state.is_of_lesson:
        buttons.append(button(session, worksheets.WORKSHEETS))
    shown = link if len(link) <= _SHOWN else f"{link[:_SHOWN]}…"
    return column(
        row(choice) if choice else None,
        Text(abridged(title), HEADING) if title else None,
        Thumbnail(state.document.scenario, Span(60, 150), zoom=2.5),
        *map(Text, _remarks(session, has_code)),
        _numbers(session),
        Card(Text(shown, QUIET, id="link"), color=theme.WELL, edge=theme.RULE) if link else None,
        Group(row(*buttons), name=say("The link"), leads=True) if buttons else None,
        _site(session) if state.asks_for_site and state.fragment else None,
        gap=12,
    )


def _remarks(session: Session, has_code: bool) -> list[str]:
    say, state = session.notation.say, session.sharing
    if state.fragment is None:
        return [say("This is too large for a link. Save it, and send the file.")]
    if not state.link:
        return [
            say(
                "A link leads to a copy of the lab on the web. Type its address once, such as "
                "https://example.org/lab/, and it is remembered."
            )
        ]
    if is_local(state.site):
        remarks = [
            say(
                "This link opens only on this computer. For a link and a QR code that a class "
                "can use, type the lab’s address on the web."
            )
        ]
    elif not has_code:
        remarks = [say("This link is too long for a QR code.")]
    elif state.is_of_lesson:
        remarks = [say("Scan the code or open the link, and the lesson starts at its first step.")]
    else:
        remarks = [say("Scan the code or open the link, to get this set-up.")]
    if len(state.link) > _SAFE_LENGTH:
        remarks.append(say("Some programs cut off so long a link. If one does, send the file."))
    if state.is_of_lesson and (changed := changed_steps([*session.lessons.changes])):
        remarks.append(session.notation.show(changed).strip())
    return remarks


def _numbers(session: Session) -> Node | None:
    say, state = session.notation.say, session.sharing
    if not ((lesson := state.document.lesson) and varies(lesson)):
        return None
    choice = Switch(
        say("The numbers"),
        (say("Each their own"), say("The same for all")),
        0 if state.variant is None else 1,
        do(sharing.choose_numbers),
    )
    if state.variant is None:
        about = Text(say("Each student gets a variant, with numbers of their own."), QUIET)
        return column(row(choice), about, gap=theme.SMALL_GAP)
    name = say("Variant")
    field = Field(
        name=name,
        text=str(state.variant),
        commit=do(sharing.name_variant),
        height=theme.CONTROL_HEIGHT,
    )
    about = Text(say("Variant 0 has the lesson’s own numbers."), QUIET)
    return column(row(choice, row(Text(name), field)), about, gap=theme.SMALL_GAP)


def _site(session: Session) -> Node:
    state, name = session.sharing, session.notation.say("The lab’s address on the web")
    field = Field(
        id="site",
        name=name,
        text=state.refused_site or session.settings.preferences.site,
        hint="https://example.org/lab/",
        commit=do(sharing.tell_site),
        revert=do(sharing.withdraw_site),
        is_words=True,
        is_refused=bool(state.refusal),
        takes_focus=not state.site,
        keeps_focus=False,
        width=Span(200, 400),
        height=theme.CONTROL_HEIGHT,
        grow=1,
    )
    # Leaving the field is what applies it, and a finger needs somewhere to go.
    make = Button(session.notation.say("Make the link"), do(sharing.copy_link), is_main=True)
    return column(
        Text(name, QUIET), row(field, make if is_local(state.site) else None), gap=theme.SMALL_GAP
    )


def _message(session: Session) -> Notice:
    if refusal := session.sharing.refusal:
        return Notice("error", refusal)
    hint = session.notation.say("A link holds the whole set-up or lesson. Nothing is uploaded.")
    return session.notices.report or Notice("hint", hint)
