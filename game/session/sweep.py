"""A sweep: the present set-up, run once for each of several values of one parameter."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from collision_lab.engine import InputError, Scenario, Simulation

from ..files.trial_file import Swept, Trial
from ..readings.frames import frame_following
from ..readings.history import Collision
from ..readings.recording import Recording
from ..readings.trials import is_direct, trial_of
from ..text.figures import rounded
from ..text.messages import FieldText, Numerals, Words, input_error, joined, message
from ..text.numbers import read_number
from .setup.fields import E_FIELD, STIFFNESS_FIELD, WALL_E_FIELD, Field, fields_of, with_values

MOST_VALUES = 100

_MOST_STEPS = 3000  # of the engine, for each value
_LONGEST_WAIT = 1e4  # s


class Results(NamedTuple):
    trials: list[Trial]
    gaps: Words  # which values gave no trial, and why


def fields_in(scenario: Scenario) -> list[Field]:
    """Those that can be swept. Only a lone ball's collision is with a wall."""
    fields = [E_FIELD, STIFFNESS_FIELD, *([] if scenario.balls[1:] else [WALL_E_FIELD])]
    for ball in range(len(scenario.balls)):
        fields += dict.fromkeys((*fields_of("ball", ball), *fields_of("ball", ball, is_polar=True)))
    fields += (Field("energy", explosion=row) for row in range(len(scenario.explosions)))
    return [field for field in fields if field.is_used(scenario)]


def usual_range(field: Field, scenario: Scenario) -> tuple[float, float, int]:
    """From, to and how many: round values about the present one."""
    value = field.value(scenario)
    if field.unit == "":
        return (0.1, 1, 10) if field.least(scenario) else (0, 1, 11)
    if field.name == "direction":
        return round(value) - 10, round(value) + 10, 11
    if field.name.startswith("position") or not value:
        return round(value - 0.5, 1), round(value + 0.5, 1), 11
    size = float(f"{value:.1g}")
    return (size, 10 * size, 10) if field == STIFFNESS_FIELD else (size / 2, 2.5 * size, 9)


def values_from(field: Field, start: FieldText, end: FieldText, count: FieldText) -> list[float]:
    """Evenly spaced, with both ends. Raises `InputError` if what was typed gives none."""
    first = read_number(start, message("From"), field.unit)
    last = read_number(end, message("To"), field.unit)
    many = read_number(count, message("How many"))
    if not (many.is_integer() and 2 <= many <= MOST_VALUES):
        raise input_error("How many: give a whole number from 2 to {most}.", most=MOST_VALUES)
    if first == last:
        raise input_error("From and To are the same. Give two different values.")
    shares = (step / (many - 1) for step in range(int(many)))
    values = (first * (1 - share) + last * share for share in shares)
    # Without what rounding leaves, so that the fourth of eleven from 0 to 1 is 0.3.
    least = 1e-14 * min(abs(first), abs(last))
    return [float(f"{value:.13g}") if abs(value) > least else 0.0 for value in values]


def sweeping(
    scenario: Scenario, field: Field, values: Sequence[float], follows: int | None, title: str
) -> Generator[None, None, Results]:
    """Each trial is the first collision of the field's ball, or else the first of all.

    A ball that misses would come back off a wall. That is another experiment, so it does not
    count, unless the present set-up's own collision comes about in that way.
    """
    usual = yield from _first_collision(scenario, field)
    may_bounce = usual is not None and not is_direct(usual, scenario)
    setups, refusals = _setups(scenario, field, values)
    trials, missed, bounced = [], [], []
    for value, setup in setups.items():
        collision = yield from _first_collision(setup, field)
        if collision is None:
            missed.append(value)
        elif not (may_bounce or is_direct(collision, setup)):
            bounced.append(value)
        else:
            trial = trial_of(collision, setup, frame_following(follows, Simulation(setup)), title)
            trials.append(trial._replace(swept=Swept(field.name, field.row, value)))
        yield
    gaps = (
        (missed, message("No collision at {values}.")),
        (bounced, message("No direct collision at {values}: a ball bounces off something first.")),
        ([*refusals], message("No set-up at {values}. {reason}")),
    )
    reason = next(iter(refusals.values()), "")
    said = (
        text.filled(values=_listed(some, values, field), reason=reason)
        for some, text in gaps
        if some
    )
    return Results(trials, joined(*said, by=" "))


def _setups(
    scenario: Scenario, field: Field, values: Sequence[float]
) -> tuple[dict[float, Scenario], dict[float, Words]]:
    """Also why some values were refused. Only one thing may change, so a radius stops following
    its mass, and the bumpers all get the greatest stiffness that any value calls for.
    """
    held: dict[Field, float] = {}
    if field.name == "mass":
        radius = Field("radius", field.ball)
        held[radius] = radius.value(scenario)
    setups, refusals = {}, {}
    for value in values:
        try:
            setups[value] = with_values(scenario, {**held, field: value})
        except InputError as error:
            refusals[value] = error.reason
    is_following = STIFFNESS_FIELD.is_used(scenario) and STIFFNESS_FIELD.is_automatic(scenario)
    if setups and is_following and field != STIFFNESS_FIELD:
        stiffness = max(map(STIFFNESS_FIELD.value, setups.values()))
        setups = {value: replace(setup, stiffness=stiffness) for value, setup in setups.items()}
    return {v: replace(s, title="", description="") for v, s in setups.items()}, refusals


def _first_collision(scenario: Scenario, field: Field) -> Generator[None, None, Collision | None]:
    ball = field.ball if field.ball >= 0 else None

    def is_wanted(collision: Collision) -> bool:
        if field.explosion >= 0:
            balls = scenario.explosions[field.explosion].balls
            return collision.is_explosion and {*balls} <= {*collision.before}
        is_of_ball = ball is None or ball in collision.before
        return is_of_ball and not (collision.is_wall and scenario.balls[1:])

    search = Recording(scenario).find_first(is_wanted, (0, _LONGEST_WAIT), ball)
    for _ in range(_MOST_STEPS):
        try:
            next(search)
        except StopIteration as done:
            if not done.value:
                break
            yield from done.value.finish()
            collision: Collision = done.value.collision
            return collision
        yield
    return None


def _listed(some: Sequence[float], values: Sequence[float], field: Field) -> Words:
    """A long run of neighbors is named by its ends."""
    runs = ([*run] for is_named, run in groupby(values, some.__contains__) if is_named)
    parts = ([rounded(value, 4) for value in run] for run in runs)
    comma = Numerals(", ")
    texts = (joined(p[0], p[-1], by=" … ") if p[3:] else joined(*p, by=comma) for p in parts)
    return joined(joined(*texts, by=comma), field.unit or "", by=" ")
