"""Impact problems, from a sheet or from JSON, where they can carry their expected answers."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from collision_lab.engine import Impact, InputError, solve_impact
from collision_lab.engine.events import Vector
from collision_lab.engine.values import RESTITUTION, finite_vector, quote

from .numbers import float_or_token, read_components, read_number
from .polar import read_polar
from .reading import (
    errors_in,
    likely_key,
    parse,
    read_label,
    read_text,
    unknown_key,
    with_plain_keys,
)
from .sheet_file import MAX_PROBLEMS, TOO_MANY, SheetRow, is_sheet, read_sheet

REQUIRED = ("m1", "m2", "v1", "v2", "e")

_INPUTS = (
    *REQUIRED,
    "impact_angle_deg",
    "line_of_centers_unit",
    "velocity_unit",
    "mass_unit",
    "name",
)
_WRAPPER = ("inputs", "expected_outputs", "working", "name")
_EXPECTED = ("v1_prime", "v2_prime", "velocity_unit")
_JSON_START = re.compile(r"\{|\[\s*[]{\d\"]|\[\[\[")
_MOST_MARKS = 15 * MAX_PROBLEMS

_parse_json = partial(
    json.loads, parse_float=float_or_token, parse_constant=str, object_pairs_hook=with_plain_keys
)


@dataclass(frozen=True)
class Problem:
    """A solved problem, and what its file said besides. Labels that it left out are empty."""

    impact: Impact
    name: str = ""
    unit: str = ""
    mass_unit: str = ""
    is_polar: bool = False
    expected: Mapping[str, Vector] = field(default_factory=dict)
    expected_unit: str = ""
    ignored_keys: tuple[str, ...] = ()


class Entries(NamedTuple):
    """A file's problems, still unchecked so that each can fail alone."""

    entries: Sequence[object]
    is_list: bool
    ignored_columns: Sequence[str] = ()


def read_entries(source: str) -> Entries:
    text = read_text(source)
    start = text[:10_000].lstrip()
    is_json = _JSON_START.match(start)
    if not is_json and is_sheet(text):
        rows, ignored_columns = read_sheet(text)
        return Entries(rows, True, ignored_columns)
    if not is_json and re.search(r"\[\[(ball|gas|lesson)", start, re.IGNORECASE):
        raise InputError("This looks like a scenario, which “collision-lab run” reads.")
    if not is_json and "{" not in start and re.search("[,;\t]", start):
        read_sheet(text)  # which says what a header needs
    if sum(map(text.count, "{[,")) > _MOST_MARKS:  # parsing them would take much time and memory
        raise InputError(TOO_MANY)
    document = parse(text, _parse_json, "JSON")
    if not isinstance(document, list):
        return Entries([document], False)
    if not 0 < len(document) <= MAX_PROBLEMS:
        raise InputError(TOO_MANY if document else "The list holds no problems.")
    return Entries(document, True)


def entry_name(entry: object) -> str:
    """The name of an entry, even of one that cannot be solved."""
    if isinstance(entry, SheetRow):
        return entry.name
    if not isinstance(entry, dict):
        return ""
    name = entry.get("name")
    if name is None or isinstance(name, dict | list):
        return entry_name(entry.get("inputs"))
    return read_label(name, "name")


def read_problem(entry: object) -> Problem:
    if isinstance(entry, SheetRow):
        if entry.error:
            raise InputError(entry.error)
        unit = str(entry.values["velocity_unit"])
        impact, is_polar = _solve(entry.values)
        return Problem(impact, entry.name, unit, entry.mass_unit, is_polar)
    ignored: list[str] = []
    if isinstance(entry, dict) and "inputs" in entry:
        wrapper = _known_part(entry, _WRAPPER, ignored)
        inputs = _known_part(wrapper.get("inputs"), _INPUTS, ignored)
    else:
        wrapper = inputs = _known_part(entry, (*_INPUTS, "expected_outputs"), ignored)
    impact, is_polar = _solve(inputs)

    expected: dict[str, Any] = {}
    if "expected_outputs" in wrapper:
        with errors_in("expected_outputs"):
            expected = _known_part(wrapper["expected_outputs"], _EXPECTED, ignored)
            if not expected:
                raise InputError("there is nothing to check. Give v1_prime and v2_prime.")
    expected_unit = read_label(expected.pop("velocity_unit", ""), "velocity_unit")
    return Problem(
        impact=impact,
        name=entry_name(entry),
        unit=read_label(inputs.get("velocity_unit", ""), "velocity_unit"),
        mass_unit=read_label(inputs.get("mass_unit", ""), "mass_unit"),
        is_polar=is_polar,
        expected={
            key: finite_vector(read_components(value, f"Expected {key}"), key)
            for key, value in expected.items()
        },
        expected_unit=expected_unit,
        ignored_keys=tuple(ignored),
    )


def _solve(inputs: Mapping[str, object]) -> tuple[Impact, bool]:
    """And whether a velocity was given by its speed and direction."""
    if missing := [key for key in REQUIRED if key not in inputs]:
        raise InputError(f"The problem lacks {', '.join(missing)}.")
    angle, normal = inputs.get("impact_angle_deg"), inputs.get("line_of_centers_unit")
    polar = read_polar(inputs["v1"], "Ball 1"), read_polar(inputs["v2"], "Ball 2")
    impact = solve_impact(
        m1=read_number(inputs["m1"], "Ball 1, mass"),
        m2=read_number(inputs["m2"], "Ball 2, mass"),
        v1=polar[0] or read_components(inputs["v1"], "Ball 1, velocity"),
        v2=polar[1] or read_components(inputs["v2"], "Ball 2, velocity"),
        e=read_number(inputs["e"], RESTITUTION),
        angle_deg=None if angle is None else read_number(angle, "Impact angle"),
        normal=None if normal is None else read_components(normal, "Normal"),
    )
    return impact, any(polar)


def _known_part(value: object, known: Collection[str], ignored: list[str]) -> dict[str, Any]:
    """Other keys, such as a note or a source, go to `ignored`, unless they look like typos."""
    if not isinstance(value, dict):
        raise InputError(f"Expected an object in braces, not {quote(value)}.")
    absent = [key for key in known if key not in value]
    for key in value:
        if key not in known:
            if likely_key(key, absent, at_least=0.8):
                raise unknown_key(key, absent)
            ignored.append(key)
    return {key: value[key] for key in known if value.get(key) is not None}
