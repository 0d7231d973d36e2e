"""What can be read from a trial, as the columns of a student's table and the axes of a plot."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import hypot, isclose
from typing import Literal, NamedTuple

from collision_lab.engine.events import Vector
from collision_lab.engine.impact import kinetic_energy
from collision_lab.engine.values import ball_called, part_of
from collision_lab.engine.wording import coded

from ..files.parameters import PARAMETERS, Parameter, owner_called, value_called
from ..files.trial_file import Swept, Trial, TrialBall
from ..text.figures import direction, rounded, without_residue
from ..text.messages import Words, joined, message
from .crowd import MOST_LISTED
from .frames import LAB, frame_called
from .questions import choice_called
from .trials import trial_title_called
from .working import angle_between

Value = float | Words | None  # None where the trial has none

_STAGES = {"before": message("before"), "after": message("after")}


class _Reading(NamedTuple):
    """One of a ball is given the trial and the ball. Any other is given the trial alone."""

    label: Words
    unit: str | None  # None for words
    read: Callable[..., Value]
    track_label: Words = ""  # where x is the only direction
    needs_plane: bool = False


class TrialColumn(NamedTuple):
    group: Literal["trial", "ball", "collision", "swept"]
    name: str  # of a reading, or the id of a parameter that was swept
    row: int = 0  # of its ball or its explosion

    @property
    def unit(self) -> str | None:
        """None for words."""
        return self._parameter.unit if self.group == "swept" else self._reading.unit

    def label(self, on_track: bool) -> Words:
        if self.group == "swept":
            name = value_called(self._parameter, owner_called(self._parameter.owner, self.row))
            return message("{value} at the start", value=name) if self._twin else name
        own = self.short_label(on_track)
        return part_of(ball_called(self.row + 1), own) if self.group == "ball" else own

    def short_label(self, on_track: bool) -> Words:
        """Under the name of its group."""
        if self.group == "swept":
            return self.label(on_track)
        return (on_track and self._reading.track_label) or self._reading.label

    def value(self, trial: Trial) -> Value:
        if self.group == "swept":
            return trial.swept.value if trial.swept and trial.swept[:2] == self[1:] else None
        if self._reading.needs_plane and trial.on_track:
            return None
        if self.group != "ball":
            return self._reading.read(trial)
        ball = next((ball for ball in trial.balls if ball.number == self.row + 1), None)
        return ball and self._reading.read(trial, ball)

    def number(self, trial: Trial) -> float | None:
        value = self.value(trial)
        return value if isinstance(value, int | float) else None

    @property
    def _reading(self) -> _Reading:
        return _READINGS[self.group][self.name]

    @property
    def _parameter(self) -> Parameter:
        return next(row for row in PARAMETERS if row.id == self.name)

    @property
    def _twin(self) -> "TrialColumn | None":
        """The reading that a swept value is the same as, unless a frame or a hit has changed it."""
        twins = (
            TrialColumn("trial", self.name),
            *(TrialColumn("ball", name, self.row) for name in (self.name, f"{self.name} before")),
        )
        return next((twin for twin in twins if twin.name in _READINGS[twin.group]), None)


def _staged(name: str, reading: _Reading) -> dict[str, _Reading]:
    """Its `read` is first given 0 for before, or 1 for after."""
    return {
        f"{name} {stage}": reading._replace(
            label=joined(reading.label, word, by=" "),
            track_label=reading.track_label and joined(reading.track_label, word, by=" "),
            read=partial(reading.read, index),
        )
        for index, (stage, word) in enumerate(_STAGES.items())
    }


def _by_axis(
    name: str, label: Words, unit: str, read: Callable[..., Vector]
) -> dict[str, _Reading]:
    def along(axis: int, *arguments: object) -> float:
        return read(*arguments)[axis]

    x = _Reading(joined(label, "x", by=" "), unit, partial(along, 0), label)
    y = _Reading(joined(label, "y", by=" "), unit, partial(along, 1), needs_plane=True)
    return _staged(f"{name} x", x) | _staged(f"{name} y", y)


def _velocity(stage: int, _: Trial, ball: TrialBall) -> Vector:
    return ball.after if stage else ball.before


def _momentum(stage: int, trial: Trial, ball: TrialBall) -> Vector:
    x, y = _velocity(stage, trial, ball)
    return ball.mass * x, ball.mass * y


def _speed(stage: int, trial: Trial, ball: TrialBall) -> float:
    return hypot(*_velocity(stage, trial, ball))


def _direction(stage: int, trial: Trial, ball: TrialBall) -> float | None:
    velocity = _velocity(stage, trial, ball)
    return direction(velocity) if any(velocity) else None


def _energy(stage: int, trial: Trial, ball: TrialBall) -> float:
    spins = dict(zip(trial.balls, trial.own_spins, strict=False))
    return kinetic_energy(ball.mass, _velocity(stage, trial, ball)) + spins.get(ball, (0, 0))[stage]


def _change(ball: TrialBall) -> Vector:
    scale = max(hypot(*ball.before), hypot(*ball.after))
    x, y = (without_residue(b - a, scale) for a, b in zip(ball.before, ball.after, strict=True))
    return x, y


def _momentum_change(axis: int, _: Trial, ball: TrialBall) -> float:
    return ball.mass * _change(ball)[axis]


def _energy_lost(trial: Trial) -> float:
    return without_residue(trial.energy_lost, max(trial.energies))


def _percent_lost(trial: Trial) -> float | None:
    lost, whole = _energy_lost(trial), trial.energies[0]
    return 100 * (lost / whole) if whole > 0 and lost >= 0 else None


def _relative_speed(stage: int, trial: Trial) -> float | None:
    """Along the impulse, which the lighter ball shows best. A wall is taken to be at rest."""
    own, *others = sorted(trial.balls, key=lambda ball: ball.mass)
    is_pair_or_wall = len(others) == 1 or (not others and trial.frame == str(LAB.name))
    is_along_centers = trial.on_track or trial.contact != "stick"
    size = hypot(*(change := _change(own)))
    if not (trial.impulse and size and is_pair_or_wall and is_along_centers):
        return None
    (x, y), (other_x, other_y) = (
        _velocity(stage, trial, ball) if ball else (0, 0) for ball in (own, [*others, None][0])
    )
    speed = (x - other_x) * (change[0] / size) + (y - other_y) * (change[1] / size)
    return without_residue(speed if stage else -speed, hypot(x, y, other_x, other_y))


def _angle_between(trial: Trial) -> float | None:
    paths = [ball.after for ball in trial.balls]
    return angle_between(*paths) if len(paths) == 2 and all(map(any, paths)) else None


def _average_force(trial: Trial) -> float | None:
    return trial.impulse / trial.duration if trial.impulse and trial.duration else None


def _answer(answer: str | float, unit: str) -> Value:
    if isinstance(answer, str):
        return choice_called(answer) or None
    return joined(rounded(answer, 4), unit, by=" ")


_CHANGE = message("change of momentum")
_READINGS: dict[str, dict[str, _Reading]] = {
    "trial": {
        "number": _Reading(message("Trial"), "", lambda trial: trial.number),
        "title": _Reading(message("Title"), None, lambda t: trial_title_called(t.title) or None),
        "frame": _Reading(message("Frame"), None, lambda trial: frame_called(trial.frame)),
        "restitution": _Reading(message("Restitution e"), "", lambda trial: trial.e),
        "stiffness": _Reading(coded("stiffness"), "N/m", lambda trial: trial.stiffness or None),
        "wall restitution": _Reading(coded("wall_restitution"), "", lambda trial: trial.wall_e),
        "prediction": _Reading(
            message("Your prediction"), None, lambda trial: _answer(trial.prediction, trial.unit)
        ),
        "outcome": _Reading(message("The outcome"), None, lambda t: _answer(t.outcome, t.unit)),
        "note": _Reading(message("Note"), None, lambda trial: trial.note or None),
    },
    "ball": {
        "mass": _Reading(message("mass"), "kg", lambda _, ball: ball.mass),
        **_by_axis("velocity", message("velocity"), "m/s", _velocity),
        **_staged("speed", _Reading(message("speed"), "m/s", _speed, needs_plane=True)),
        **_staged("direction", _Reading(message("direction"), "°", _direction, needs_plane=True)),
        **_by_axis("momentum", message("momentum"), "kg·m/s", _momentum),
        "change x": _Reading(
            joined(_CHANGE, "x", by=" "), "kg·m/s", partial(_momentum_change, 0), _CHANGE
        ),
        "change y": _Reading(
            joined(_CHANGE, "y", by=" "), "kg·m/s", partial(_momentum_change, 1), needs_plane=True
        ),
        **_staged("energy", _Reading(message("kinetic energy"), "J", _energy)),
    },
    "collision": {
        **_by_axis("momentum", message("Total momentum"), "kg·m/s", lambda k, t: t.momenta[k]),
        **_staged(
            "energy", _Reading(message("Total kinetic energy"), "J", lambda k, t: t.energies[k])
        ),
        "energy lost": _Reading(message("energy lost"), "J", _energy_lost),
        "percent lost": _Reading(message("percent lost"), "%", _percent_lost),
        "approach": _Reading(message("speed of approach"), "m/s", partial(_relative_speed, 0)),
        "parting": _Reading(message("speed of parting"), "m/s", partial(_relative_speed, 1)),
        "angle between": _Reading(message("angle between"), "°", _angle_between, needs_plane=True),
        "impulse": _Reading(message("impulse"), "N·s", lambda trial: trial.impulse),
        "peak force": _Reading(message("peak force"), "N", lambda trial: trial.peak_force or None),
        "average force": _Reading(message("average force"), "N", _average_force),
        "duration": _Reading(message("duration"), "s", lambda trial: trial.duration or None),
        "time": _Reading(message("time of the collision"), "s", lambda trial: trial.t),
    },
}
NUMBER = TrialColumn("trial", "number")


def are_on_track(trials: Sequence[Trial]) -> bool:
    return all(trial.on_track for trial in trials)


def columns_in(trials: Sequence[Trial]) -> list[TrialColumn]:
    """Those that some trial has a value for, with no more than a dozen balls."""
    rows = sorted({ball.number - 1 for trial in trials for ball in trial.balls})[:MOST_LISTED]
    every = (
        *(TrialColumn("trial", name) for name in _READINGS["trial"]),
        *_swept_columns(trials),
        *(TrialColumn("ball", name, row) for row in rows for name in _READINGS["ball"]),
        *(TrialColumn("collision", name) for name in _READINGS["collision"]),
    )
    return [column for column in every if any(column.value(t) is not None for t in trials)]


def usual_columns(trials: Sequence[Trial]) -> list[TrialColumn]:
    """What a table has until its reader chooses: the givens, and what became of the velocities."""
    rows = [ball.number - 1 for ball in trials[-1].balls[:2]] if trials else []
    names = ("mass", *(f"velocity {axis} {stage}" for stage in _STAGES for axis in "xy"))
    wanted = (
        *(NUMBER, TrialColumn("trial", "restitution"), TrialColumn("trial", "stiffness")),
        *_swept_columns(trials),
        *(TrialColumn("ball", name, row) for name in names for row in rows),
        TrialColumn("collision", "peak force"),
    )

    def says_nothing(column: TrialColumn) -> bool:
        return " y " in column.name and not any(map(column.number, trials))

    return [each for each in columns_in(trials) if each in wanted and not says_nothing(each)]


def usual_axes(trials: Sequence[Trial]) -> tuple[TrialColumn, TrialColumn]:
    """A given that changes from trial to trial, and a result that changes too."""

    def first_that_varies(*columns: TrialColumn) -> TrialColumn | None:
        return next((column for column in columns if _varies(column, trials)), None)

    rows = [ball.number - 1 for ball in trials[-1].balls[:2]]
    givens = ("mass", "velocity x before", "velocity y before")
    x = first_that_varies(
        *(column_of(trials[-1].swept, trials),) if trials[-1].swept else (),
        *(TrialColumn("trial", name) for name in ("restitution", "stiffness", "wall restitution")),
        *(TrialColumn("ball", name, row) for name in givens for row in rows),
    )
    results = [TrialColumn("ball", "velocity x after", row) for row in reversed(rows)]
    y = first_that_varies(TrialColumn("collision", "peak force"), *results)
    return x or NUMBER, y or results[0]


def column_of(swept: Swept, trials: Sequence[Trial]) -> TrialColumn:
    """A swept value has a column of its own only where no reading holds the same numbers."""
    own = TrialColumn("swept", swept.parameter, swept.row)
    if not any(row.id == swept.parameter for row in PARAMETERS):  # from a later version
        return NUMBER
    if (twin := own._twin) is None:
        return own
    pairs = ((own.number(trial), twin.number(trial)) for trial in trials)
    is_same = all(a is None or (b is not None and isclose(a, b)) for a, b in pairs)
    return twin if is_same else own


def _swept_columns(trials: Sequence[Trial]) -> Iterator[TrialColumn]:
    kinds = {trial.swept[:2]: trial.swept for trial in trials if trial.swept}
    columns = (column_of(swept, trials) for swept in kinds.values())
    return (column for column in columns if column.group == "swept")


def _varies(column: TrialColumn, trials: Sequence[Trial]) -> bool:
    numbers = [number for number in map(column.number, trials) if number is not None]
    return bool(numbers) and not isclose(min(numbers), max(numbers))
