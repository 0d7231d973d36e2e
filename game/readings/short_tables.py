"""The two tables cut down to a few rows, to be read from the back of a room."""

from collections.abc import Sequence

from .frames import Notation
from .tables import BeforeAndAfter, RightNow, Row

_MOST_DIGITS = 3
_MOST_BALLS = _MOST_FACTS = 2
_SYMBOLS = {"m/s": "v", "kg·m/s": "p"}


def short_notation(notation: Notation) -> Notation:
    return notation._replace(digits=min(notation.digits, _MOST_DIGITS), speed_and_direction=False)


def shown_balls(count: int, selected: int) -> list[int]:
    return [*range(count)] if count <= _MOST_BALLS else [selected]


def right_now(
    table: RightNow, shown: Sequence[int], count: int, has_symbols: bool, notation: Notation
) -> RightNow:
    """One or two of `count` balls, the totals, and the walls' share of the momentum."""
    *balls, momentum, walls, starting, energy = table.rows
    columns = tuple(
        each._replace(name=notation.say("Energy")) if each.total == "energy" else each
        for each in table.columns
    )
    if has_symbols:
        columns = tuple(each._replace(name=_SYMBOLS.get(each.unit, each.name)) for each in columns)
        momentum = momentum._replace(label=notation.say("Total") + " p")
        energy = energy._replace(label=notation.say("Energy"))
    rows = (
        *(row for row in balls if row.ball in shown),
        momentum,
        walls._replace(label=notation.say("On the walls")),
        starting._replace(cells=()),
        energy,
    )
    note = notation.say("rounded") if table.note else ""
    if count > len(shown):
        note = notation.say("All {count:,} balls", count=count)
    return RightNow(columns, rows, note, table.facts)


def before_and_after(
    table: BeforeAndAfter, has_symbols: bool, notation: Notation
) -> BeforeAndAfter:
    """Two balls' velocities and the totals, the impulse, and a wall's part or the energy."""

    def merged(label: str, parts: Sequence[Row]) -> Row:
        cells = (notation.pair([part.cells[stage] for part in parts]) for stage in (0, 1))
        return Row(label, tuple(cells), parts[0].ball)

    axes = 1 if notation.on_track else 2
    *balls, _ = dict.fromkeys(row.ball for row in table.rows)
    momenta, energy = (
        [row for row in table.rows if row.ball is None and row.total == total]
        for total in ("momentum", "energy")
    )
    rows = (
        *(
            merged("v (m/s)", [row for row in table.rows if row.ball == ball][:axes])
            for ball in balls[:_MOST_BALLS]
        ),
        merged("p (kg·m/s)", momenta),
        merged(notation.say("Energy") + " (J)", energy),
    )
    last_line = table.wall or table.energy_lost
    # The impulse goes in the table's empty corner, where a note would be.
    impulse, *facts = table.facts
    corner = impulse._replace(name=notation.say("Impulse")).text(notation)
    if has_symbols:
        corner = f"j = {impulse.values[0]} {impulse.unit}"
    facts = facts[:_MOST_FACTS]
    return table._replace(
        rows=rows,
        energy_lost=last_line,
        share_lost="",
        wall="",
        note="" if table.is_net else corner,
        facts=tuple(facts),
    )
