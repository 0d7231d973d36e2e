"""Impact problems, from a sheet or from JSON, where they can carry their expected answers."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from collision_lab.engine import InputError
from collision_lab.engine.events import Vector
from collision_lab.engine.unknowns.forward import is_forward
from collision_lab.engine.unknowns.problem import (
    ANGLE,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    TIME,
    V1_PRIME,
    V2_PRIME,
    Problem,
)
from collision_lab.engine.values import finite_vector, quote

from ..text.numbers import float_or_token, read_components, unit_in
from ..text.problem_units import Units
from ..text.region import DECIMAL_POINTS, CsvForm
from ..text.units import DEFAULT_UNIT, standard_name
from .problem_values import CONTACT, VALUE_KEYS, leaves_the_track, problem_of, read_parts
from .reading import (
    errors_in,
    likely_key,
    parse,
    read_bytes,
    read_label,
    text_in,
    unknown_key,
    with_plain_keys,
    with_plain_line_ends,
)
from .sheet_file import MAX_PROBLEMS, TOO_MANY, Sheet, is_sheet, read_sheet
from .sheet_headings import could_change_the_answer, could_settle_an_unknown
from .sheet_rows import SheetRow

INPUTS = (*VALUE_KEYS, "velocity_unit", "mass_unit")

_WRAPPER = ("inputs", "expected_outputs", "working", "name")
_SELDOM = (V1_PRIME, V2_PRIME, CONTACT, LOST, IMPULSE, FORCE, TIME)
_EXPECTED = ("v1_prime", "v2_prime", "velocity_unit")
_JSON_START = re.compile(r"\{|\[\s*[]{\d\"]|\[\[\[")
_MOST_MARKS = 15 * MAX_PROBLEMS
_MOST_KEYS = 100
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Task(NamedTuple):
    """A problem, and what its file said besides."""

    problem: Problem
    units: Units
    name: str = ""
    expected: Mapping[str, Vector] = {}
    expected_unit: str = ""
    ignored_keys: tuple[str, ...] = ()
    afterward: Mapping[str, str] = {}  # a forward row's own results, as typed


class Entries(NamedTuple):
    """A file's problems, still unchecked so that each can fail alone."""

    entries: Sequence[object]
    is_list: bool
    ignored: Sequence[str] = ()
    form: CsvForm = DECIMAL_POINTS


def read_entries(source: str) -> Entries:
    data = read_bytes(source)
    if data.startswith(_WORKBOOK_STARTS):
        from .workbook import read_workbook  # with its library, which few runs need

        return _entries_of(read_workbook(data))
    text = with_plain_line_ends(text_in(data))
    start = text[:10_000].lstrip()
    is_json = _JSON_START.match(start)
    if not is_json and is_sheet(text):
        return _entries_of(read_sheet(text))
    if not is_json and re.search(r"\[\[(ball|gas|lesson)", start, re.IGNORECASE):
        raise InputError("This looks like a scenario, which “collision-lab run” reads.")
    if not is_json and "{" not in start and re.search("[,;\t]", start):
        read_sheet(text)  # which says what a header needs
    if sum(map(text.count, "{[,")) > _MOST_MARKS:  # parsing them would take much time and memory
        raise InputError(TOO_MANY)
    if text.count('":') > _MOST_KEYS * text.count("{") > 0:
        raise InputError(f"A problem has more than {_MOST_KEYS} keys.")
    options: dict[str, Any] = {
        "parse_float": _as_typed,
        "parse_constant": str,
        "object_pairs_hook": with_plain_keys,
    }
    document = parse(text, partial(json.loads, **options), "JSON")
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
    return read_label(float(name) if isinstance(name, Decimal) else name, "name")


def read_task(entry: object, unit: str = "", mass_unit: str = "") -> Task:
    """`unit` and `mass_unit` are those of the command's options."""
    if isinstance(entry, SheetRow):
        return _task_in_row(entry, unit, mass_unit)
    ignored: list[str] = []
    if isinstance(entry, dict) and "inputs" in entry:
        wrapper = _known_part(entry, _WRAPPER, ignored)
        given = wrapper.get("inputs")
        inputs = _known_part(given, (*INPUTS, "name"), ignored)
    else:
        given = entry
        wrapper = inputs = _known_part(given, (*INPUTS, "name", "expected_outputs"), ignored)
    units = units_of(inputs, unit, mass_unit)
    problem = problem_of(inputs, units)
    for key in filter(could_settle_an_unknown, ignored):
        if isinstance(given, dict) and given.get(key) is not None and not _is_forward(problem):
            raise _not_read(key)

    expected: dict[str, Any] = {}
    if "expected_outputs" in wrapper:
        with errors_in("expected_outputs"):
            expected = _known_part(wrapper["expected_outputs"], _EXPECTED, ignored)
            if not expected:
                raise InputError("there is nothing to check. Give v1_prime and v2_prime.")
    expected_unit = read_label(expected.pop("velocity_unit", ""), "velocity_unit")
    vectors = {
        key: finite_vector(read_components(v, f"Expected {key}", expected_unit or units.speed), key)
        for key, v in expected.items()
    }
    return Task(problem, units, entry_name(entry), vectors, expected_unit, tuple(ignored))


def units_of(inputs: Mapping[str, object], unit: str = "", mass_unit: str = "") -> Units:
    mass_unit = _unit(inputs, "mass_unit", mass_unit, "--mass-unit")
    if not mass_unit and (unit_in(inputs.get(M1)) or unit_in(inputs.get(M2))):
        mass_unit = "kg"
    return Units(_unit(inputs, "velocity_unit", unit, "--unit") or DEFAULT_UNIT, mass_unit)


def _entries_of(sheet: Sheet) -> Entries:
    return Entries(sheet.rows, True, sheet.ignored, sheet.form)


def _as_typed(token: str) -> Decimal | str:
    """A float would forget how many digits were given."""
    return token if isinstance(float_or_token(token), str) else Decimal(token)


def _is_forward(problem: Problem) -> bool:
    return is_forward(problem, problem.givens)


def _task_in_row(row: SheetRow, unit: str, mass_unit: str) -> Task:
    """A forward problem is answered whatever the row says came of it, which is then checked."""
    if row.error:
        raise InputError(row.error)
    units = units_of(row.values, unit, mass_unit)
    if row.afterward:
        before = {key: v for key, v in row.values.items() if key not in (V1_PRIME, V2_PRIME)}
        problem = problem_of(before, units, row.is_answer)
        if _is_forward(problem) and (ANGLE in problem.givens or not _is_deflected(row, units)):
            return Task(problem, units, row.name, afterward=row.afterward)
    problem = problem_of(row.values, units, row.is_answer, starts_along_x=bool(row.afterward))
    return Task(problem, units, row.name)


def _is_deflected(row: SheetRow, units: Units) -> bool:
    for name in row.values.keys() & {V1_PRIME, V2_PRIME}:
        with suppress(InputError):  # which the check reports
            if leaves_the_track(read_parts(name, row.values[name], units)):
                return True
    return False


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
    is_problem = M1 in known
    # A key that is like one of the others may be a forward problem's own, such as “model”.
    absent = [key for key in known if key not in value and not (is_problem and key in _SELDOM)]
    for key in value:
        if key not in known:
            if likely_key(key, absent, at_least=0.8):
                raise unknown_key(key, absent)
            if is_problem and value[key] is not None and could_change_the_answer(key):
                raise _not_read(key)
            ignored.append(key)
    return {key: value[key] for key in known if value.get(key) is not None}


def _not_read(key: str) -> InputError:
    if likely_key(key, _SELDOM, at_least=0.8):
        return unknown_key(key, _SELDOM)
    return InputError(
        f"The key {quote(key)} is not read, and it could change the answer. Remove it, or if it "
        "is only a remark, begin its name with “note”."
    )
