"""The values of a set-up that a lesson names, such as “mass 1”, and the ranges they vary in."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from collision_lab.engine import Scenario

from ..text.figures import round_below
from ..text.messages import Words, input_error, message
from ..text.numbers import read_number
from .gases import gases_of, listed_balls, rescattered
from .parameters import PARAMETERS, Parameter, owner_called, value_called
from .reading import errors_in, read_label
from .toml_tables import entry, read_word

MOST_RANGES = 12  # in a step
MOST_STOPS = 10_000  # in a range

_MOST_NAMED = 12  # balls
_FIXED = ("width", "height", "count", "first ball", "second ball", "time")
_KEYS = ("value", "from", "to", "by")


class Range(NamedTuple):
    value: str  # a key of `values_in`
    least: float
    most: float
    by: float | None = None  # with None, the numbers are round ones

    @property
    def stops(self) -> list[float]:
        """Decimals make them the same on every machine, and as short as they look.

        >>> Range("mass 1", 0.1, 0.4, 0.1).stops, Range("mass 1", 0.9, 3.2).stops
        ([0.1, 0.2, 0.3, 0.4], [1.0, 1.5, 2.0, 2.5, 3.0])
        """
        least, most = Decimal(repr(self.least)), Decimal(repr(self.most))
        if least == most:
            return [self.least]
        by = Decimal(repr(self.by)) if self.by else _round_step((most - least) / 4)
        if not self.by:
            least = (least / by).to_integral_value("ROUND_CEILING") * by
        return [float(least + k * by) + 0.0 for k in range(int((most - least) / by) + 1)]


class Value(NamedTuple):
    parameter: Parameter
    index: int  # type: ignore[assignment]

    @property
    def label(self) -> Words:
        """Such as “Ball 1, mass”."""
        return value_called(self.parameter, owner_called(self.parameter.owner, self.index))


def _round_step(at_most: Decimal) -> Decimal:
    """Of 1 or 5 times a power of ten, the largest that is not over 1.25 times that."""
    _, (lead, *_), _ = (limit := at_most * Decimal("1.25")).normalize().as_tuple()
    return Decimal(5 if lead >= 5 else 1).scaleb(limit.adjusted())


def values_in(setup: Scenario) -> dict[str, Value]:
    """All that can vary, by its name in a file. The track has "velocity 1", with no x."""
    return dict(_values_in(setup))


def _values_in(setup: Scenario) -> Iterator[tuple[str, Value]]:
    on_track = setup.mode == "1d"
    for owner in ("ball", "setup", "arena", "explosion", "gas"):
        for index in range(min(len(_holders(setup, owner)), _MOST_NAMED)):
            for row in PARAMETERS:
                is_idle = (row.needs_plane and on_track) or setup.contact not in row.laws
                if row.owner == owner and row.id not in _FIXED and not is_idle:
                    name = row.id.removesuffix(" x") if on_track else row.id
                    name = f"{owner} {name}" if owner in ("explosion", "gas") else name
                    name = name if owner in ("setup", "arena") else f"{name} {index + 1}"
                    yield name, Value(row, index)


def _holders(setup: Scenario, owner: str) -> Any:
    if owner == "ball":
        return listed_balls(setup)
    holders = {"setup": [setup], "arena": [setup.arena], "explosion": setup.explosions}
    return holders.get(owner, gases_of(setup))


def value_in(setup: Scenario, name: str) -> float | None:
    """None if the set-up has no value of that name."""
    if (value := values_in(setup).get(name)) is None:
        return None
    return value.parameter.get(_holders(setup, value.parameter.owner)[value.index])


def with_values(setup: Scenario, numbers: dict[str, float]) -> Scenario:
    """All at once, since a set-up may be illegal halfway. Raises `InputError`."""
    known, changes = values_in(setup), dict[str, Any]()
    holders = {owner: [*_holders(setup, owner)] for owner in ("ball", "arena", "explosion", "gas")}
    # A ball at rest can be aimed only once it has a speed.
    for name in sorted(numbers, key=lambda name: name.startswith("direction")):
        row, index = known[name]
        if row.owner == "setup":
            changes[row.stored_as] = numbers[name]
        else:
            holders[row.owner][index] = row.set(holders[row.owner][index], numbers[name], index)
    return rescattered(
        setup,
        balls=holders["ball"],
        arena=holders["arena"][0],
        explosions=holders["explosion"],
        gases=holders["gas"],
        **changes,
    )


def usual_range(setup: Scenario, name: str) -> Range:
    """Around its present value, for an author to start from."""
    row, number = values_in(setup)[name].parameter, value_in(setup, name) or 0.0
    if row.unit == "":
        return Range(name, 0.2, 0.9)
    spread = {"position x": 0.5, "position y": 0.2, "direction": 10}.get(row.id)
    spread = spread or round_below(abs(number) * (0.25 if row.id == "radius" else 0.6) or 1)
    least, most = (float(f"{number + side * spread:.3g}") for side in (-1, 1))
    return Range(name, max(least, row.range[0]), min(most, row.range[1]))


def range_values(each: Range) -> dict[str, Any]:
    return dict(zip(_KEYS, each, strict=True))


def read_ranges(value: object, setup: Scenario) -> tuple[Range, ...]:
    listed = value if isinstance(value, list) else [value]
    if len(listed) > MOST_RANGES:
        raise input_error("up to {count} values can vary in a step.", count=MOST_RANGES)
    ranges = [_range(each, setup) for each in listed]
    names = [each.value for each in ranges]
    for name in names:
        if names.count(name) > 1:
            raise input_error("“{value}” has two ranges to vary in.", value=name)
    return tuple(ranges)


def _range(value: object, setup: Scenario) -> Range:
    table, known = entry(value, "vary", _KEYS, required=_KEYS[:3]), values_in(setup)
    with errors_in("vary"):
        name = re.sub("(?<=[a-z])(?=[0-9])", " ", read_label(table["value"], "value").lower())
        name = name.replace(" x ", " ") if setup.mode == "1d" else name
        name = read_word("restitution" if name == "e" else name, message("value to vary"), known)
        unit = known[name].parameter.unit
        least, most = (read_number(table[key], key, unit) for key in ("from", "to"))
        by = read_number(table["by"], "by", unit) if "by" in table else None
        return valid_range(Range(name, least, most, by))


def valid_range(each: Range) -> Range:
    """Its ends are put in order, since "from -1 to -3" is natural to write."""
    least, most = sorted((each.least, each.most))
    if each.by is not None and not 0 < (most - least or each.by) <= MOST_STOPS * each.by:
        raise input_error(
            "“by” must be above zero, and give at most {count:,} values.", count=MOST_STOPS
        )
    return Range(each.value, least, most, each.by)
