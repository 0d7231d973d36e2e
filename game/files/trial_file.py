"""A row of the trial log, and the file that keeps them (JSON, format 1)."""

import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.events import Vector

from ..text.messages import input_error, message
from .reading import parse

FORMAT = 1


class NewerFormatError(InputError):
    """A later version wrote it, so it must be left as it is."""


class TrialBall(NamedTuple):
    number: int
    mass: float
    before: Vector
    after: Vector


class Swept(NamedTuple):
    """The starting value that a sweep gave to a trial's set-up."""

    parameter: str  # its id
    row: int  # of its ball or its explosion
    value: float


class Trial(NamedTuple):
    """Velocities, momenta and energies are in the frame named. The totals are the collision's."""

    number: int
    title: str
    t: float
    e: float
    on_track: bool
    frame: str
    balls: tuple[TrialBall, ...]
    momenta: tuple[Vector, Vector]  # before and after
    energies: Vector
    energy_lost: float
    setup: str  # as a scenario file
    question: str = ""
    prediction: str | float = ""
    outcome: str | float = ""
    unit: str = ""
    verdict: str = ""
    note: str = ""
    recorded: str = ""  # the local date and time, if known
    contact: str = "smooth"
    stiffness: float = 0.0  # in N/m, of soft bumpers only
    wall_e: float = 1.0
    impulse: float | None = None  # if one impulse was all that happened
    duration: float = 0.0  # of soft contacts, like the next two
    peak_force: float = 0.0
    forces: tuple[Vector, ...] = ()  # of a lone one: the time since first touch, and the force
    own_spins: tuple[Vector, ...] = ()  # of a turning pair: each disc's energy, before and after
    swept: Swept | None = None


_BALL = (0, 0.0, (0.0, 0.0), (0.0, 0.0))
_SHAPES: dict[str, Any] = dict.fromkeys(Trial._fields, "") | {
    "number": 0,
    "t": 0.0,
    "e": 0.0,
    "on_track": False,
    "energy_lost": 0.0,
    "momenta": ((0.0, 0.0), (0.0, 0.0)),
    "energies": (0.0, 0.0),
    **dict.fromkeys(("stiffness", "wall_e", "impulse", "duration", "peak_force"), 0.0),
}
# Earlier logs lack these keys.
_OPTIONAL = {
    key: Trial._field_defaults[key] for key in Trial._fields[Trial._fields.index("recorded") :]
}


def trials_text(trials: Sequence[Trial]) -> str:
    rows = ",\n".join(json.dumps(trial._asdict()) for trial in trials)
    return f'{{"format": {FORMAT}, "trials": [\n{rows}\n]}}\n'


def trials_from_text(text: str) -> list[Trial]:
    document: Any = parse(text, json.loads, "JSON")
    try:
        if document["format"] > FORMAT:
            raise NewerFormatError(message("It was written by a newer version of Collision Lab."))
        return [_trial(row) for row in document["trials"]]
    except NewerFormatError:
        raise
    except (KeyError, TypeError, ValueError, OverflowError):
        raise input_error("It does not hold a trial log.") from None


def _trial(row: Any) -> Trial:
    row = {**_OPTIONAL, **row}
    values: dict[str, Any] = {}
    for key, shape in _SHAPES.items():
        is_number = key in ("prediction", "outcome") and not isinstance(row[key], str)
        if key in ("forces", "own_spins"):
            values[key] = tuple(_shaped(pair, (0.0, 0.0)) for pair in row[key])
        elif key == "swept":
            values[key] = None if row[key] is None else Swept(*_shaped(row[key], ("", 0, 0.0)))
        elif key != "balls" and (key, row[key]) != ("impulse", None):
            values[key] = _shaped(row[key], 0.0 if is_number else shape)
    first, *others = (TrialBall(*_shaped(ball, _BALL)) for ball in row["balls"])
    return Trial(**values, balls=(first, *others))


def _shaped(value: Any, shape: Any) -> Any:
    """Raises TypeError or ValueError unless it is of the same kinds as `shape`."""
    if isinstance(shape, tuple):
        return tuple(_shaped(*pair) for pair in zip(value, shape, strict=True))
    if isinstance(shape, float) and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    if type(value) is not type(shape) or isinstance(value, float):
        raise TypeError
    return value
