"""The impact solver's problem, as it is being typed."""

import math
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from collision_lab.engine import Arena, Ball, Impact, InputError, Scenario, solve_impact
from collision_lab.engine.events import Vector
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
from ..text.messages import FieldText, Numerals, Words, input_error, joined, message, message_in
from ..text.numbers import read_number
from ..text.units import DEFAULT_UNIT, size_of
from ..text.velocities import along_the_track, from_polar, read_whole_velocity, valid_speed

UNITS, MASS_UNITS = ("m/s", "cm/s", "km/h", "ft/s", "mph"), ("kg", "g", "lb", "slug")
COMPONENTS, POLAR = ("vx", "vy"), ("speed", "direction")
LABELS: dict[str, Words] = {
    "mass": message("mass"),
    "vx": message("velocity x"),
    "vy": message("velocity y"),
    "speed": message("speed"),
    "direction": message("direction"),
    "angle": message("Impact angle"),
    "e": RESTITUTION,
}

_LEAD_TIMES = (1.5, 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01)  # s before the impact, longest first
_EXAMPLE = solve_impact(2, 1, 3, -1, 0.8)


class Given(NamedTuple):
    """One of the problem's values. The angle and e belong to no ball."""

    name: str
    ball: int | None = None

    @property
    def owner(self) -> Words:
        return "" if self.ball is None else ball_called(self.ball + 1)

    @property
    def label(self) -> Words:
        return LABELS[self.name] if self.ball is None else part_of(self.owner, LABELS[self.name])


ANGLE, E = Given("angle"), Given("e")


class Worksheet:
    """`impact` is the last problem that could be solved."""

    def __init__(self) -> None:
        self.is_polar = False
        self.impact, self.revision = _EXAMPLE, 0
        self.misfit: Words = ""
        self.descriptions: dict[
            str, Words
        ] = {}  # of tried problems, by the English in their scenarios
        self._tried: object = None
        self.load(_EXAMPLE)

    @property
    def error(self) -> Words:
        return next(reversed(self.errors.values()), "")

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the values that each ball has a field for."""
        return "mass", *(
            COMPONENTS[:1] if self.on_track else POLAR if self.is_polar else COMPONENTS
        )

    @property
    def problem(self) -> dict[str, Any]:
        """The problem as plain values, which are remembered across a restart."""
        impact = self.impact
        values = {key: getattr(impact, key) for key in ("m1", "m2", "v1", "v2", "e", "normal")}
        return values | {"unit": self.unit, "mass_unit": self.mass_unit, "is_polar": self.is_polar}

    @property
    def is_typed(self) -> bool:
        """Whether the problem is the user's, rather than the example."""
        return self.impact != _EXAMPLE

    def bring_back(self, problem: Any) -> None:
        """Load a problem that was remembered, unless it is damaged."""
        with suppress(InputError, TypeError, KeyError):
            given = {key: problem[key] for key in ("m1", "m2", "v1", "v2", "e", "normal")}
            if problem["unit"] in UNITS and problem["mass_unit"] in MASS_UNITS:
                self.is_polar = problem["is_polar"] is True
                self.load(solve_impact(**given), problem["unit"], problem["mass_unit"])

    def load(self, impact: Impact, unit: str = DEFAULT_UNIT, mass_unit: str = "kg") -> None:
        self.unit, self.mass_unit = unit, mass_unit
        self.on_track = impact.normal == (1, 0) and not (impact.v1[1] or impact.v2[1])
        self.texts: dict[Given, FieldText] = {
            ANGLE: _text(direction(impact.normal)),
            E: exact(impact.e),
        }
        self._typed_as = [COMPONENTS, COMPONENTS]
        for ball, (mass, velocity) in enumerate([(impact.m1, impact.v1), (impact.m2, impact.v2)]):
            self.texts[Given("mass", ball)] = exact(mass)
            for form in (COMPONENTS, POLAR):
                self._write(ball, form, velocity)
        self._solve()

    def type_text(self, given: Given, text: FieldText) -> None:
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            for form in (COMPONENTS, POLAR):
                if given in (parts := [Given(name, ball) for name in form]):
                    self._typed_as[ball] = form
                    if given == parts[1] and parts[0] in self._typed_whole:
                        self._write(ball, form, velocity)
        self.texts[given] = text
        self._solve()
        if given in self.errors:  # The latest mistake goes last, so that it is the one shown.
            self.errors[given] = self.errors.pop(given)

    def value_of(self, given: Given) -> float:
        """The text of `given` must not be refused."""
        if given in self._typed_whole:
            x, y = self._typed_whole[given]
            return math.hypot(x, y) if given.name == "speed" else x
        return self._read(given)

    def unit_of(self, name: str) -> str:
        units = {"mass": self.mass_unit, "direction": "°", "angle": "°", "e": ""}
        return units.get(name, self.unit)

    def nudge(self, given: Given, steps: int) -> None:
        if given not in self.errors:
            step = {"angle": 1, "direction": 1, "e": 0.01}.get(given.name, 0.1)
            old = self.texts[given]
            self.type_text(given, _text(round(self.value_of(given) + steps * step, 10)))
            if given in self.errors:
                self.type_text(given, old)

    def choose_mode(self, on_track: bool) -> None:
        """The track leaves the y values and the angle as they are, for coming back to."""
        self.choose_form(self.is_polar)
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            if Given(COMPONENTS[0], ball) in self._typed_whole:
                self._write(ball, COMPONENTS, velocity)
        self.on_track = on_track
        self._solve()

    def choose_form(self, is_polar: bool) -> None:
        """Refused text must not stay behind in a field that is no longer shown."""
        self.is_polar = is_polar
        for ball, velocity in enumerate((self.impact.v1, self.impact.v2)):
            if any(Given(name, ball) in self.errors for name in self._typed_as[ball]):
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
            scenario, about = _scenario_for(self.impact, self.unit, self.mass_unit)
        except InputError as error:
            self.misfit = message("This does not fit in the arena. {error}", error=error.reason)
            return None
        self.descriptions[scenario.description] = about
        self._tried = scenario, self.impact, self.unit, self.mass_unit
        return scenario

    def _solve(self) -> None:
        self.errors: dict[Given | None, Words] = {}  # None is the problem as a whole
        self._typed_whole: dict[Given, Vector] = {}  # velocities such as 2i − j
        self.misfit, self.revision = "", self.revision + 1
        m1, v1 = self._checked(Given("mass", 0)), self._velocity(0)
        m2, v2 = self._checked(Given("mass", 1)), self._velocity(1)
        e, angle = self._checked(E), 0 if self.on_track else self._checked(ANGLE)
        if self.errors:
            return
        try:
            self.impact = solve_impact(m1, m2, v1, v2, e, angle_deg=angle)
        except InputError as error:
            self.errors[None] = error.reason
            return
        for ball, velocity in () if self.on_track else enumerate((v1, v2)):
            self._write(ball, POLAR if self._typed_as[ball] == COMPONENTS else COMPONENTS, velocity)

    def _velocity(self, ball: int) -> Vector:
        form, name = COMPONENTS if self.on_track else self._typed_as[ball], ball_called(ball + 1)
        first, second = (Given(part, ball) for part in form)
        try:
            if whole := read_whole_velocity(text := self.texts[first], name, self.unit):
                self._typed_whole[first] = velocity = whole.parts[0], whole.parts[1]
                if self.on_track:
                    return along_the_track(velocity, name), 0.0
                self._write(ball, form, velocity)
                self.texts[first] = text
                return velocity
        except InputError as error:
            self.errors[first] = error.reason
            return 0.0, 0.0
        a, b = self._checked(first), 0.0 if self.on_track else self._checked(second)
        return from_polar(a, b) if form == POLAR else (a, b)

    def _checked(self, given: Given) -> float:
        try:
            return self._read(given)
        except InputError as error:
            self.errors[given] = error.reason
            return 0.0

    def _read(self, given: Given) -> float:
        value = read_number(self.texts[given], given.label, self.unit_of(given.name))
        if given.name == "mass":
            return positive_mass(value, given.owner)
        if given.name == "speed":
            return valid_speed(value, given.owner)
        return valid_restitution(value) if given == E else value

    def _write(self, ball: int, form: tuple[str, str], velocity: Vector) -> None:
        values = (math.hypot(*velocity), direction(velocity)) if form == POLAR else velocity
        for name, value in zip(form, values, strict=True):
            self.texts[Given(name, ball)] = _text(value)


def _text(value: float) -> Numerals:
    return rounded(value, 12)


def _scenario_for(impact: Impact, unit: str, mass_unit: str) -> tuple[Scenario, Words]:
    """Also its description, which the scenario can hold only in English."""
    if not impact.approaching:
        raise input_error("The balls do not approach along the line of centers, so they never hit.")
    factor, (nx, ny) = conversion_factor(unit, DEFAULT_UNIT), impact.normal
    try:
        masses = [
            valid_mass(float(f"{mass * size_of(mass_unit):.15g}"), ball_called(number))
            for number, mass in enumerate((impact.m1, impact.m2), 1)
        ]
    except InputError as error:
        raise input_error(
            "{error} Dividing both by one number gives the same velocities.", error=error.reason
        ) from None
    velocities = [(vx * factor, vy * factor) for vx, vy in (impact.v1, impact.v2)]
    on_track = not (ny or impact.v1[1] or impact.v2[1])
    # A scenario refuses a velocity beyond the limit, which must be said before any lack of room.
    Scenario([Ball(1, (x, 0), v) for x, v in zip((-1, 1), velocities, strict=True)])
    is_converted = factor != 1 or mass_unit != "kg"

    def starting(lead: float) -> tuple[Scenario, Words]:
        # The paths up to the point of contact are centered, which leaves the most room for them.
        paths = np.array([(0, 0), *velocities]) * -lead
        contact = -np.round((paths.max(axis=0) + paths.min(axis=0)) / 2, 1)
        balls = []
        for side, mass, velocity, path in zip((-1, 1), masses, velocities, paths[1:], strict=True):
            reach = side * Ball(mass, (0, 0)).effective_radius
            x, y = (contact + path + (reach * nx, reach * ny)).round(13).tolist()
            balls.append(Ball(mass, (x, y), velocity))
        about = joined(
            message("The balls meet at t = {time} s.", time=exact(lead)),
            message(" The arena shows it in kg and m/s.") if is_converted else "",
        )
        title = str(message_in("scenario", "Your problem"))
        scenario = Scenario(balls, impact.e, "1d" if on_track else "2d", Arena(), title, str(about))
        return scenario, about

    for lead in _LEAD_TIMES[:-1]:
        try:
            return starting(lead)
        except InputError:
            continue
    return starting(_LEAD_TIMES[-1])
