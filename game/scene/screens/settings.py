"""The language, the theme, the text size, and the display to present on."""

from collections.abc import Mapping
from typing import TypeVar

from ...files.settings_file import TEXT_SIZES, THEMES
from ...session.actions import pages, showing
from ...session.session import Session
from ...text.language import ENGLISH, language_codes, language_of
from ...text.messages import message_in
from ...ui.boxes import Aligned, Sized, column, row
from ...ui.buttons import Switch
from ...ui.canvas import HEADING, QUIET
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.text import Text
from .page import close_button, page, report_or

Value = TypeVar("Value")


def settings(session: Session, window: Box) -> Node:
    notation, preferences = session.notation, session.settings.preferences
    say, language = notation.say, session.settings.language.code
    themes = say("Dark"), say("Light"), say("High contrast")
    sizes = (
        message_in("text size", "Normal"),
        message_in("text size", "Large"),
        message_in("text size", "Larger"),
        message_in("text size", "Largest"),
    )
    numbers = range(1, session.host.display_count() + 1)
    displays = say("Where the window is"), *(say("Display {number}", number=n) for n in numbers)
    rows = column(
        _setting(
            "language",
            say("Language"),
            {code: language_of(code).name for code in language_codes()},
            language,
            say("All but English are machine-translated."),
        ),
        _setting(
            "theme",
            say("Theme"),
            dict(zip(THEMES, themes, strict=True)),
            preferences.theme,
            say("Light suits a weak projector or a bright room."),
        ),
        _setting(
            "text_size",
            say("Text size"),
            dict(zip(TEXT_SIZES, map(notation.show, sizes), strict=True)),
            preferences.text_size,
            say("Everything grows with the text, up to twice the size."),
        ),
        None
        if session.host.address
        else _setting(
            "display",
            say("Present on"),
            dict(enumerate(displays)),
            showing.chosen_display(session),
            say(
                "F5 fills this display with the arena and large tables. Drag a table to move "
                "it, and press H to hide them."
            ),
        ),
        gap=24,
    )
    if language == ENGLISH:
        hint = say("These are remembered on this computer.")
    else:
        hint = say("This language is machine-translated, and may have mistakes.")
    body = Aligned(Sized(rows, width=Span(0, 740)), padding=(0, 8), at=(0.5, 0))
    message = report_or(session, hint)
    return page(session, window, say("Settings"), body, message, close_button(session))


def _setting(
    option: str, name: str, labels: Mapping[Value, str], chosen: Value, about: str
) -> Node:
    """The switch's id is the option's name, so that it keeps the focus in another language."""
    values = tuple(labels)
    choose = do(pages.choose_preference, option, values)
    switch = Switch(
        name, tuple(labels.values()), values.index(chosen), choose, height=36, id=option
    )
    return row(
        Sized(Text(name, HEADING), padding=(0, 8), width=Span.of(170)),
        Sized(column(switch, Text(about, QUIET), gap=6), width=Span(380, 380), grow=1),
        align="top",
        gap=4,
    )
