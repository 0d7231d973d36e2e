"""The impact solver's problem, as it is being typed."""

import math
from contextlib import suppress
from typing import Any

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

from ..readings.units import conversion_factor
from ..text.figures import direction, exact, rounded
from ..text.numbers import read_number
from ..text.units import DEFAULT_UNIT, size_of
from ..text.velocities import along_the_track, from_polar, read_whole_velocity, valid_speed

UNITS, MASS_UNITS = ("m/s", "cm/s", "km/h", "ft/s", "mph"), ("kg", "g", "lb", "slug")
COMPONENTS, POLAR = (
    (phrase("velocity x"), phrase("velocity y")),
    (phrase("speed"), phrase("direction")),
)
ANGLE = phrase("Impact angle")

_LEAD_TIMES = (1.5, 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01)  # s before the impact, longest first
_EXAMPLE = solve_impact(2, 1, 3, -1, 0.8)


def label_of(ball: int, name: str) -> str:
    return part_of(ball_called(ball + 1), phrase(name))


class Worksheet:
    """Texts go by their labels in messages. `impact` is the last problem that could be solved."""

    def __init__(self) -> None:
        self.is_polar = False
        self.impact, self.revision = _EXAMPLE, 0
        self._tried: object = None
        self.load(_EXAMPLE)

    @property
    def error(self) -> str:
        return next(reversed(self.errors.values()), "")

    @property
    def names(self) -> tuple[str, ...]:
        """Of the fields that each ball shows."""
        return "mass", *(
            COMPONENTS[:1] if self.on_track else POLAR if self.is_polar else COMPONENTS
        )

    @property
    def problem(self) -> dict[str, Any]:
        """As plain values, to be remembered."""
        impact = self.impact
        values = {key: getattr(impact, key) for key in ("m1", "m2", "v1", "v2", "e", "normal")}
        return values | {"unit": self.unit, "mass_unit": self.mass_unit, "is_polar": self.is_polar}

    @property
    def is_typed(self) -> bool:
        """Rather than the example."""
        return self.impact != _EXAMPLE

    def bring_back(self, problem: Any) -> None:
        """One that was remembered, unless it is damaged."""
        with suppress(InputError, TypeError, KeyError):
            given = {key: problem[key] for key in ("m1", "m2", "v1", "v2", "e", "normal")}
            if problem["unit"] in UNITS and problem["mass_unit"] in MASS_UNITS:
                self.is_polar = problem["is_polar"] is True
                self.load(solve_impact(**given), problem["unit"], problem["mass_unit"])

    def load(self, impact: Impact, unit: str = DEFAULT_UNIT, mass_unit: str = "kg") -> None:
        self.unit, self.mass_unit = unit, mass_unit
        self.on_track = impact.normal == (1, 0) and not (impact.v1[1] or impact.v2[1])
        self.texts = {ANGLE: _text(direction(impact.normal)), RESTITUTION: exact(impact.e)}
        self._typed_as = [COMPONENTS, COMPONENTS]
        for ball, (mass, velocity) in enumerate([(impact.m1, impact.v1), (impact.m2, impact.v2)]):
            self.texts[label_of(ball, "mass")] = exact(mass)
            for form in (COMPONENTS, POLAR):
                self._write(ball, form, velocity)
        self._solve()

    def type_text(self, label: str, text: str) -> None:
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            for form in (COMPONENTS, POLAR):
                if label in (labels := [label_of(ball, name) for name in form]):
                    self._typed_as[ball] = form
                    if label == labels[1] and labels[0] in self._typed_whole:
                        self._write(ball, form, velocity)
        self.texts[label] = text
        self._solve()
        if label in self.errors:  # the latest mistake is the one to speak of
            self.errors[label] = self.errors.pop(label)

    def value_of(self, label: str) -> float:
        """Of a field whose text is not refused."""
        if label in self._typed_whole:
            x, y = self._typed_whole[label]
            return math.hypot(x, y) if label.endswith("speed") else x
        return self._read(label)

    def nudge(self, label: str, steps: int) -> None:
        if label not in self.errors:
            is_angle = label == ANGLE or label.endswith("direction")
            step = 1 if is_angle else 0.01 if label == RESTITUTION else 0.1
            old = self.texts[label]
            self.type_text(label, _text(round(self.value_of(label) + steps * step, 10)))
            if label in self.errors:
                self.type_text(label, old)

    def choose_mode(self, on_track: bool) -> None:
        """The track leaves the y values and the angle as they are, for coming back to."""
        self.choose_form(self.is_polar)
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            if label_of(ball, COMPONENTS[0]) in self._typed_whole:
                self._write(ball, COMPONENTS, velocity)
        self.on_track = on_track
        self._solve()

    def choose_form(self, is_polar: bool) -> None:
        """Refused text must not stay behind in a field that is no longer shown."""
        self.is_polar = is_polar
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            if any(label_of(ball, name) in self.errors for name in self._typed_as[ball]):
                self._write(ball, self._typed_as[ball], velocity)
        self._solve()

    def choose_unit(self, unit: str) -> None:
        self.unit = unit
        self._solve()

    def choose_mass_unit(self, unit: str) -> None:
        self.mass_unit = unit
        self._solve()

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
        self._typed_whole: dict[str, Vector] = {}  # such as 2i − j, by their fields
        self.misfit, self.revision = "", self.revision + 1
        m1, v1 = self._checked(label_of(0, "mass")), self._velocity(0)
        m2, v2 = self._checked(label_of(1, "mass")), self._velocity(1)
        e, angle = self._checked(RESTITUTION), 0 if self.on_track else self._checked(ANGLE)
        if self.errors:
            return
        try:
            self.impact = solve_impact(m1, m2, v1, v2, e, angle_deg=angle)
        except InputError as error:
            self.errors[""] = str(error)
            return
        for ball, velocity in () if self.on_track else enumerate((v1, v2)):
            self._write(ball, POLAR if self._typed_as[ball] == COMPONENTS else COMPONENTS, velocity)

    def _velocity(self, ball: int) -> Vector:
        form, name = COMPONENTS if self.on_track else self._typed_as[ball], ball_called(ball + 1)
        first, second = (label_of(ball, part) for part in form)
        try:
            if whole := read_whole_velocity(text := self.texts[first], name, self.unit):
                self._typed_whole[first] = velocity = whole.parts[0], whole.parts[1]
                if self.on_track:
                    return along_the_track(velocity, name), 0.0
                self._write(ball, form, velocity)
                self.texts[first] = text
                return velocity
        except InputError as error:
            self.errors[first] = str(error)
            return 0.0, 0.0
        a, b = self._checked(first), 0.0 if self.on_track else self._checked(second)
        return from_polar(a, b) if form == POLAR else (a, b)

    def _checked(self, label: str) -> float:
        try:
            return self._read(label)
        except InputError as error:
            self.errors[label] = str(error)
            return 0.0

    def _read(self, label: str) -> float:
        name = label.partition(", ")[2] or label
        units = {"mass": self.mass_unit, "direction": "°", ANGLE: "°", RESTITUTION: ""}
        value = read_number(self.texts[label], label, units.get(name, self.unit))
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
            valid_mass(float(f"{mass * size_of(mass_unit):.15g}"), ball_called(number))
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
