"""Impact problems, from a sheet or from JSON, where they can carry their expected answers."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from collision_lab.engine import Impact, InputError, solve_impact
from collision_lab.engine.events import Vector
from collision_lab.engine.values import RESTITUTION, finite_vector, quote

from ..text.numbers import float_or_token, read_components, read_number, unit_in
from ..text.region import DECIMAL_POINTS, CsvForm
from ..text.units import DEFAULT_UNIT, standard_name
from ..text.velocities import read_velocity
from .reading import (
    errors_in,
    likely_key,
    parse,
    read_label,
    read_text,
    unknown_key,
    with_plain_keys,
)
from .sheet_columns import SheetRow
from .sheet_file import MAX_PROBLEMS, TOO_MANY, is_sheet, read_sheet
from .sheet_headings import could_change_the_answer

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
_MOST_KEYS = 100

_parse_json = partial(
    json.loads, parse_float=float_or_token, parse_constant=str, object_pairs_hook=with_plain_keys
)


@dataclass(frozen=True)
class Problem:
    """A solved problem, and what its file said besides. Its masses need have no unit."""

    impact: Impact
    unit: str
    mass_unit: str
    is_polar: bool
    name: str = ""
    expected: Mapping[str, Vector] = field(default_factory=dict)
    expected_unit: str = ""
    ignored_keys: tuple[str, ...] = ()
    afterward: Mapping[str, str] = field(default_factory=dict)  # a sheet's own results, as typed


class Entries(NamedTuple):
    """A file's problems, still unchecked so that each can fail alone."""

    entries: Sequence[object]
    is_list: bool
    ignored: Sequence[str] = ()
    form: CsvForm = DECIMAL_POINTS


def read_entries(source: str) -> Entries:
    text = read_text(source)
    start = text[:10_000].lstrip()
    is_json = _JSON_START.match(start)
    if not is_json and is_sheet(text):
        rows, ignored, form = read_sheet(text)
        return Entries(rows, True, ignored, form)
    if not is_json and re.search(r"\[\[(ball|gas|lesson)", start, re.IGNORECASE):
        raise InputError("This looks like a scenario, which “collision-lab run” reads.")
    if not is_json and "{" not in start and re.search("[,;\t]", start):
        read_sheet(text)  # which says what a header needs
    if sum(map(text.count, "{[,")) > _MOST_MARKS:  # parsing them would take much time and memory
        raise InputError(TOO_MANY)
    if text.count('":') > _MOST_KEYS * text.count("{") > 0:
        raise InputError(f"A problem has more than {_MOST_KEYS} keys.")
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


def read_problem(entry: object, unit: str = "", mass_unit: str = "") -> Problem:
    """`unit` and `mass_unit` are those of the command's options."""
    if isinstance(entry, SheetRow):
        if entry.error:
            raise InputError(entry.error)
        solved = _solved(entry.values, unit, mass_unit)
        return replace(solved, name=entry.name, afterward=entry.afterward)
    ignored: list[str] = []
    if isinstance(entry, dict) and "inputs" in entry:
        wrapper = _known_part(entry, _WRAPPER, ignored)
        inputs = _known_part(wrapper.get("inputs"), _INPUTS, ignored)
    else:
        wrapper = inputs = _known_part(entry, (*_INPUTS, "expected_outputs"), ignored)
    solved = _solved(inputs, unit, mass_unit)

    expected: dict[str, Any] = {}
    if "expected_outputs" in wrapper:
        with errors_in("expected_outputs"):
            expected = _known_part(wrapper["expected_outputs"], _EXPECTED, ignored)
            if not expected:
                raise InputError("there is nothing to check. Give v1_prime and v2_prime.")
    expected_unit = read_label(expected.pop("velocity_unit", ""), "velocity_unit")
    return replace(
        solved,
        name=entry_name(entry),
        expected={
            key: finite_vector(
                read_components(value, f"Expected {key}", expected_unit or solved.unit), key
            )
            for key, value in expected.items()
        },
        expected_unit=expected_unit,
        ignored_keys=tuple(ignored),
    )


def _solved(inputs: Mapping[str, object], unit: str, mass_unit: str) -> Problem:
    if missing := [key for key in REQUIRED if key not in inputs]:
        raise InputError(f"The problem lacks {', '.join(missing)}.")
    unit = _unit(inputs, "velocity_unit", unit, "--unit") or DEFAULT_UNIT
    mass_unit = _unit(inputs, "mass_unit", mass_unit, "--mass-unit")
    if not mass_unit and (unit_in(inputs["m1"]) or unit_in(inputs["m2"])):
        mass_unit = "kg"
    angle, normal = inputs.get("impact_angle_deg"), inputs.get("line_of_centers_unit")
    m1, m2 = (read_number(inputs[f"m{n}"], f"Ball {n}, mass", mass_unit or "kg") for n in "12")
    v1, v2 = (read_velocity(inputs[f"v{n}"], f"Ball {n}", unit) for n in "12")
    impact = solve_impact(
        *(m1, m2, v1.parts, v2.parts),
        e=read_number(inputs["e"], RESTITUTION, ""),
        angle_deg=None if angle is None else read_number(angle, "Impact angle", "°"),
        normal=None if normal is None else read_components(normal, "Normal"),
    )
    return Problem(impact, unit, mass_unit, v1.is_polar or v2.is_polar)


def _unit(inputs: Mapping[str, object], key: str, given: str, option: str) -> str:
    own, given = read_label(inputs.get(key, ""), key), read_label(given, option)
    if own and given and standard_name(given) != standard_name(own):
        advice = " To convert, use --to-unit." if option == "--unit" else ""
        raise InputError(f"The problem is in {own}, but {option} says {given}.{advice}")
    return own or given


def _known_part(value: object, known: Collection[str], ignored: list[str]) -> dict[str, Any]:
    """Other keys, such as a note or a source, go to `ignored`, unless they may matter."""
    if not isinstance(value, dict):
        raise InputError(f"Expected an object in braces, not {quote(value)}.")
    absent = [key for key in known if key not in value]
    for key in value:
        if key not in known:
            if likely_key(key, absent, at_least=0.8):
                raise unknown_key(key, absent)
            if "m1" in known and value[key] is not None and could_change_the_answer(key):
                raise InputError(
                    f"The key {quote(key)} is not read, and it could change the answer. Remove "
                    "it, or if it is only a remark, begin its name with “note”."
                )
            ignored.append(key)
    return {key: value[key] for key in known if value.get(key) is not None}
