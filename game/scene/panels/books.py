"""The books as a table, in which each line adds up from left to right."""

from ...readings.books import Books
from ...readings.frames import Notation
from ...ui import theme
from ...ui.boxes import Card
from ...ui.canvas import Style
from ...ui.table import Line, Table
from ...ui.text import Text
from .parts import TABLE_SIZE, titled_card

_NONE = "–"


def books_card(books: Books, notation: Notation) -> Card:
    say, small = notation.say, Style(0.92 * TABLE_SIZE, theme.MUTED)
    title = say("What hands put in")
    names = ["", say("Start"), say("Hands"), say("Walls"), say("Heat, sound"), say("Now")]

    def line(name: str, start: float, *changes: float | None, now: float) -> Line:
        texts = [notation.number(start)]
        texts += (_NONE if each is None else notation.number(each, True) for each in changes)
        cells = (Text(text, Style(TABLE_SIZE), "right") for text in texts)
        total = Text(notation.number(now), Style(TABLE_SIZE, bold=True), "right")
        return Line((Text(name, small), *cells, total), id=("books", name))

    lines = []
    momenta = books.start_momentum, books.hand_impulse, books.wall_impulse, books.momentum
    for axis, label in enumerate(("",) if notation.on_track else (" x", " y")):
        start, hands, walls, now = (momentum[axis] for momentum in momenta)
        name = say("Momentum") + f"{label} (kg·m/s)"
        lines.append(line(name, start, hands, walls, None, now=now))
    # An explosion's energy was there from the start, in its charge.
    energies = books.start_energy + books.released, books.hand_work, None, 0.0 - books.lost
    lines.append(line(say("Energy") + " (J)", *energies, now=books.energy))
    head = Line(tuple(Text(name, small, "right") if name else None for name in names))
    table = Table(id="books table", name=title, head=(head,), body=tuple(lines))
    return titled_card("books", title, None, table, None, notation)
