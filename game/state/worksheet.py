"""The impact solver's problem, as it is being typed."""

import math

import numpy as np

from collision_lab.engine import Arena, Ball, Impact, InputError, Scenario, solve_impact
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import phrase
from collision_lab.engine.scenario import valid_mass
from collision_lab.engine.values import (
    RESTITUTION,
    ball_called,
    part_of,
    positive_mass,
    valid_restitution,
)

from ..files.numbers import read_number
from ..files.polar import from_polar, valid_speed
from ..files.unit_names import KILOGRAMS
from .notation.figures import direction, exact, rounded
from .notation.units import DEFAULT_UNIT, conversion_factor

COMPONENTS, POLAR = (
    (phrase("velocity x"), phrase("velocity y")),
    (phrase("speed"), phrase("direction")),
)
ANGLE = phrase("Impact angle")

_LEAD_TIMES = (1.5, 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01)  # s before the impact, longest first
_EXAMPLE = solve_impact(2, 1, (3, 0), (-1, 1), 0.8, angle_deg=30)


def label_of(ball: int, name: str) -> str:
    return part_of(ball_called(ball + 1), phrase(name))


class Worksheet:
    """Texts go by their labels in messages. `impact` is the last problem that could be solved."""

    def __init__(self) -> None:
        self.is_polar = False
        self._tried: object = None
        self.load(_EXAMPLE)

    @property
    def error(self) -> str:
        return next(reversed(self.errors.values()), "")

    def load(self, impact: Impact) -> None:
        """An impact in kg and m/s."""
        self.unit, self.mass_unit = DEFAULT_UNIT, "kg"
        self.texts = {ANGLE: _text(direction(impact.normal)), RESTITUTION: exact(impact.e)}
        self._typed_as = [COMPONENTS, COMPONENTS]
        for ball, (mass, velocity) in enumerate([(impact.m1, impact.v1), (impact.m2, impact.v2)]):
            self.texts[label_of(ball, "mass")] = exact(mass)
            self._write(ball, COMPONENTS, velocity)
        self._solve()

    def type_text(self, label: str, text: str) -> None:
        self.texts[label] = text
        for ball in (0, 1):
            for form in (COMPONENTS, POLAR):
                if label in (label_of(ball, name) for name in form):
                    self._typed_as[ball] = form
        self._solve()
        if label in self.errors:  # the latest mistake is the one to speak of
            self.errors[label] = self.errors.pop(label)

    def nudge(self, label: str, steps: int) -> None:
        if label not in self.errors:
            is_angle = label == ANGLE or label.endswith("direction")
            step = 1 if is_angle else 0.01 if label == RESTITUTION else 0.1
            old = self.texts[label]
            self.type_text(label, _text(round(self._read(label) + steps * step, 10)))
            if label in self.errors:
                self.type_text(label, old)

    def choose_form(self, is_polar: bool) -> None:
        """Refused text must not stay behind in a field that is no longer shown."""
        self.is_polar = is_polar
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            if any(label_of(ball, name) in self.errors for name in self._typed_as[ball]):
                self._write(ball, self._typed_as[ball], velocity)
        self._solve()

    def choose_unit(self, unit: str) -> None:
        self.unit, self.misfit = unit, ""

    def choose_mass_unit(self, unit: str) -> None:
        self.mass_unit, self.misfit = unit, ""

    def is_behind(self, scenario: Scenario) -> bool:
        """Whether that is this problem, as it was tried in the arena."""
        return self._tried == (scenario, self.impact, self.unit, self.mass_unit)

    def as_scenario(self) -> Scenario | None:
        """The same impact in the arena. If there is none, `misfit` says why."""
        try:
            scenario = _scenario_for(self.impact, self.unit, self.mass_unit)
        except InputError as error:
            self.misfit = phrase("This does not fit in the arena. {error}", error=str(error))
            return None
        self._tried = scenario, self.impact, self.unit, self.mass_unit
        return scenario

    def _solve(self) -> None:
        self.errors: dict[str, str] = {}
        self.misfit = ""
        names = [label_of(b, name) for b in (0, 1) for name in ("mass", *self._typed_as[b])]
        values = []
        for label in (*names, RESTITUTION, ANGLE):
            try:
                values.append(self._read(label))
            except InputError as error:
                self.errors[label] = str(error)
        if self.errors:
            return
        m1, a1, b1, m2, a2, b2, e, angle = values
        velocities = [
            from_polar(a, b) if form == POLAR else (a, b)
            for form, (a, b) in zip(self._typed_as, [(a1, b1), (a2, b2)], strict=True)
        ]
        try:
            self.impact = solve_impact(m1, m2, velocities[0], velocities[1], e, angle_deg=angle)
        except InputError as error:
            self.errors[""] = str(error)
            return
        for ball, form in enumerate(self._typed_as):
            self._write(ball, POLAR if form == COMPONENTS else COMPONENTS, velocities[ball])

    def _read(self, label: str) -> float:
        value, name = read_number(self.texts[label], label), label.partition(", ")[2]
        ball = ball_called(1 if label == label_of(0, name) else 2)
        if name == "speed":
            return valid_speed(value, ball)
        if label == RESTITUTION:
            return valid_restitution(value)
        return positive_mass(value, ball) if name == "mass" else value

    def _write(self, ball: int, form: tuple[str, str], velocity: Vector) -> None:
        values = (math.hypot(*velocity), direction(velocity)) if form == POLAR else velocity
        for name, value in zip(form, values, strict=True):
            self.texts[label_of(ball, name)] = _text(value)


def _text(value: float) -> str:
    return rounded(value, 12)


def _scenario_for(impact: Impact, unit: str, mass_unit: str) -> Scenario:
    if not impact.approaching:
        raise InputError(
            phrase("The balls do not approach along the line of centers, so they never hit.")
        )
    factor, (nx, ny) = conversion_factor(unit, DEFAULT_UNIT), impact.normal
    try:
        masses = [
            valid_mass(float(f"{mass * KILOGRAMS[mass_unit]:.15g}"), ball_called(number))
            for number, mass in enumerate((impact.m1, impact.m2), 1)
        ]
    except InputError as error:
        raise InputError(
            phrase(
                "{error} Dividing both by one number gives the same velocities.", error=str(error)
            )
        ) from None
    velocities = [(vx * factor, vy * factor) for vx, vy in (impact.v1, impact.v2)]
    on_track = not (ny or impact.v1[1] or impact.v2[1])
    Scenario([Ball(1, (x, 0), v) for x, v in zip((-1, 1), velocities, strict=True)])  # the limits
    is_converted = factor != 1 or mass_unit != "kg"

    def starting(lead: float) -> Scenario:
        # The paths up to the point of contact are centered, which leaves the most room for them.
        paths = np.array([(0, 0), *velocities]) * -lead
        contact = -np.round((paths.max(axis=0) + paths.min(axis=0)) / 2, 1)
        balls = []
        for side, mass, velocity, path in zip((-1, 1), masses, velocities, paths[1:], strict=True):
            reach = side * Ball(mass, (0, 0)).effective_radius
            x, y = (contact + path + (reach * nx, reach * ny)).round(13).tolist()
            balls.append(Ball(mass, (x, y), velocity))
        about = phrase("The balls meet at t = {time} s.", time=exact(lead))
        about += phrase(" The arena shows it in kg and m/s.") * is_converted
        return Scenario(
            balls, impact.e, "1d" if on_track else "2d", Arena(), phrase("Your problem"), about
        )

    for lead in _LEAD_TIMES[:-1]:
        try:
            return starting(lead)
        except InputError:
            continue
    return starting(_LEAD_TIMES[-1])
