"""The two tables cut down to a few rows, to be read from the back of a room."""

from collision_lab.engine.phrases import Numerals, phrase

from ...readings import tables
from ...readings.frames import Notation
from ...readings.history import Collision
from ...readings.tables import Row
from ...session.session import Session
from ...session.setup.fields import E_FIELD, Field

_MOST_DIGITS = 3


def givens(lab: Session) -> dict[Field, str]:
    """The values that can be typed while presenting, with their labels."""
    masses = {Field("mass", ball): f"m{_subscript(ball)} (kg)" for ball in _shown(lab)}
    return masses | {E_FIELD: "e"}


def right_now(lab: Session) -> list[Row]:
    """Velocity, momentum and kinetic energy, of one or two balls and in total."""
    notation = _notation(lab)
    table = lab.right_now(notation)
    *balls, momentum, walls, _, energy = table.rows
    count = len(lab.scenario.balls)
    name = phrase("All {count:,} balls", count=count) if count > 2 else tables.ball_name(None)
    if table.note and count <= 2:
        name = phrase("Total (rounded)")
    totals = [Row(name, (*momentum.cells[:-1], energy.cells[-1]))]
    if lab.playback.simulation.wall_bounces:
        totals.append(walls._replace(label=phrase("On the walls")))
    size = 1 if notation.on_track else 2
    return [
        row._replace(cells=(_vector(row.cells[:size]), _vector(row.cells[size:-1]), row.cells[-1]))
        for row in (*balls, *totals)
        if row.ball in (None, *_shown(lab))
    ]


def before_and_after(lab: Session, collision: Collision) -> tuple[list[Row], str]:
    """Two balls' velocities and the totals; and a line on a wall's part, or on the energy."""
    notation = _notation(lab)
    table = tables.before_and_after(collision, lab.scenario, notation, lab.ui.selected)
    size = 1 if notation.on_track else 2

    def row_of(label: str, parts: list[Row]) -> Row:
        cells = (_vector(tuple(part.cells[stage] for part in parts)) for stage in (0, 1))
        return Row(label, tuple(cells), parts[0].ball)

    *balls, _ = dict.fromkeys(row.ball for row in table.rows)
    *momenta, energy = (row for row in table.rows if row.ball is None)
    rows = [
        row_of("v (m/s)", [row for row in table.rows if row.ball == ball][:size])
        for ball in balls[:2]
    ]
    totals = (
        row_of(phrase("Total") + " p (kg·m/s)", momenta),
        row_of(phrase("Energy") + " (J)", [energy]),
    )
    return [*rows, *totals], table.wall or table.energy_lost


def _notation(lab: Session) -> Notation:
    digits = min(lab.view.digits, _MOST_DIGITS)
    return lab.notation._replace(digits=digits, speed_and_direction=False)


def _shown(lab: Session) -> list[int]:
    return lab.listed_balls if len(lab.scenario.balls) <= 2 else [lab.ui.selected]


def _vector(cells: tuple[str, ...]) -> str:
    is_one = len(cells) == 1 or cells[0] in ("", tables.HIDDEN)
    return cells[0] if is_one else Numerals(f"({', '.join(cells)})")


def _subscript(ball: int) -> str:
    return str(ball + 1).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
