"""A set-up that remembers its gases, so that they are edited and saved as gases."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collision_lab.engine import Arena, Ball, Gas, InputError, Scenario
from collision_lab.engine.balls import MOST_AS_OBJECTS, BallTable, end_to_end
from collision_lab.engine.gas import scatter_table
from collision_lab.engine.limits import LABELS, valid_contact
from collision_lab.engine.scenario import Mode, valid_mode
from collision_lab.engine.wording import coded


@dataclass(frozen=True, eq=False)
class ScenarioWithGases(Scenario):
    """Its last balls are those of `gases`. It equals any scenario with the same balls and values.

    A copy whose balls the gases no longer give forgets the gases, so a file that is written from
    it always gives the same run.

    >>> from dataclasses import replace
    >>> scenario = scattered([], [Gas(count=30, mass=1, radius=0.05)])
    >>> len(replace(scenario, restitution=0.5).gases)
    1
    >>> replace(scenario, balls=scenario.balls[1:]).gases
    ()
    """

    gases: tuple[Gas, ...] = ()

    def __post_init__(self) -> None:
        if self.gases and (contact := valid_contact(self.contact)) != "smooth":
            raise InputError(coded("law_takes_no_gas", law=LABELS[contact]))
        super().__post_init__()
        if self.gases and not self._has_its_gases():
            object.__setattr__(self, "gases", ())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scenario):
            return NotImplemented
        return values_of(self) == values_of(other)

    __hash__ = Scenario.__hash__

    def _has_its_gases(self) -> bool:
        try:
            return BallTable.of(self.balls) == _balls(
                listed_balls(self), self.gases, self.arena, self.mode
            )
        except InputError:
            return False


def scattered(balls: Sequence[Ball], gases: Sequence[Gas], **values: Any) -> Scenario:
    """A scenario of those `values`, with the gases around the balls. Raises `InputError`."""
    if not gases:
        return Scenario(balls, **values)
    arena, mode = values.get("arena", Arena()), values.get("mode", "2d")
    everyone = _balls(
        balls if isinstance(balls, BallTable) else tuple(balls), tuple(gases), arena, mode
    )
    return ScenarioWithGases(everyone, **values, gases=tuple(gases))


def rescattered(scenario: Scenario, **changes: Any) -> Scenario:
    """Like `replace`, but `balls` are the listed ones, and the gases are scattered around them."""
    parts: dict[str, Any] = {"balls": listed_balls(scenario), "gases": gases_of(scenario)}
    return scattered(**values_of(scenario) | parts | changes)


def gases_of(scenario: Scenario) -> tuple[Gas, ...]:
    return scenario.gases if isinstance(scenario, ScenarioWithGases) else ()


def listed_balls(scenario: Scenario) -> Sequence[Ball]:
    """The balls that belong to no gas. They come first."""
    in_gases = sum(int(gas.count) for gas in gases_of(scenario))
    listed = scenario.balls[: max(0, len(scenario.balls) - in_gases)]
    return listed if len(listed) > MOST_AS_OBJECTS else tuple(listed)


def keeps_its_pressure(scenario: Scenario) -> bool:
    """Whether four walls hold its balls on the plane, and their energy never changes."""
    arena = scenario.arena
    is_elastic = scenario.restitution == arena.restitution == 1 and not scenario.explosions
    return scenario.mode == "2d" and arena.is_closed and is_elastic


def values_of(scenario: Scenario) -> dict[str, Any]:
    return {field.name: getattr(scenario, field.name) for field in fields(Scenario)}


def _balls(listed: Sequence[Ball], gases: tuple[Gas, ...], arena: Arena, mode: Mode) -> BallTable:
    # An equal ball from the cache may have come from another file, with another picture.
    return BallTable(_columns(listed, gases, arena, mode), BallTable.of(listed).looks)


@lru_cache(maxsize=4)  # Every copy of a scenario asks again, as on each move of a slider.
def _columns(
    listed: Sequence[Ball], gases: tuple[Gas, ...], arena: Arena, mode: Mode
) -> NDArray[np.float64]:
    return end_to_end(listed, scatter_table(gases, arena, valid_mode(mode), listed)).columns
