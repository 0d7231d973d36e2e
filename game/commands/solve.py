"""`collision-lab solve`: gather the problems, answer each, and check the expected outputs."""

from argparse import Namespace
from collections.abc import Sequence
from math import dist, hypot
from pathlib import Path

from collision_lab.engine import Impact, InputError
from collision_lab.engine.values import quote

from ..files.problem_file import REQUIRED, Entries, Problem, entry_name, read_entries, read_problem
from ..files.reading import errors_in, source_name
from ..files.sheet_columns import SheetRow
from ..files.writing import writing_sheet
from ..readings.sums import pair
from ..readings.units import conversion_factor, convert
from ..readings.working import final_velocities, sliding_note
from ..text.figures import direction, rounded
from ..text.numbers import read_measure, read_number, unit_in
from ..text.region import DECIMAL_COMMAS, DECIMAL_POINTS, CsvForm
from ..text.units import SPEED, kind_of, standard_name
from ..text.velocities import read_whole_velocity
from .answers import Answer, Refusal, answer_key, is_key_header, print_answers
from .console import say
from .options import check_decimal_comma
from .output_file import check_output
from .status import Status

_KEY_OF_OPTION = {key: key for key in REQUIRED} | {
    "angle": "impact_angle_deg",
    "normal": "line_of_centers_unit",
}


def solve(options: Namespace) -> Status:
    tolerance = _tolerance(options.tolerance)
    output = _output(options)
    entries, is_list, ignored, form = _entries(options)
    if ignored:
        say(f"{source_name(options.file)}: Not used: {_quoted(ignored[:20])}.")
    answers: list[Answer | Refusal] = []
    status = Status.DONE
    for number, entry in enumerate(entries, 1):
        place = _place(options.file, number if is_list else None, entry)
        try:
            problem = read_problem(entry, options.unit or "", options.mass_unit or "")
            answer = _answer(problem, options, tolerance)
        except InputError as error:
            message = f"{place}{error}"
            if error.code == "needs_direction":
                message += " Its key is impact_angle_deg." if place else " Use --angle or --normal."
            if not is_list:
                raise InputError(message) from None
            say(message)
            answers.append(Refusal(entry_name(entry), str(error)))
            status = Status.BAD_INPUT
            continue
        if problem.ignored_keys:
            say(f"{place}Not used: {_quoted(problem.ignored_keys)}.")
        if (output or options.format == "csv") and (note := sliding_note(problem.impact)):
            say(f"{place}{note}")  # since an answer key has no working to say it
        for difference in answer.differences or ():
            say(f"{place}{difference}")
            status = max(status, Status.RESULT_DIFFERS)
        answers.append(answer)
    if output:
        with writing_sheet(output, _form(options, form)) as write:
            for row in answer_key(answers):
                write(row)
    else:
        print_answers(answers, is_list, options)
    return status


def _quoted(keys: Sequence[str]) -> str:
    return ", ".join(str(quote(key)) for key in keys)


def _output(options: Namespace) -> Path | None:
    if options.decimal_comma and options.decimal_point:
        raise InputError("Give --decimal-comma or --decimal-point, not both.")
    if options.output is None:
        check_decimal_comma(options)
        return None
    output = Path(options.output)
    if output.suffix.lower() != ".csv":
        raise InputError(f"{output}: The answer key is a CSV file, so its name should end in .csv.")
    check_output(output, options.file, "answer key", is_key_header, options.force)
    return output


def _form(options: Namespace, of_the_sheet: CsvForm) -> CsvForm:
    if options.decimal_comma:
        return DECIMAL_COMMAS
    return DECIMAL_POINTS if options.decimal_point else of_the_sheet


def _entries(options: Namespace) -> Entries:
    given = [option for option in _KEY_OF_OPTION if getattr(options, option) is not None]
    if options.file is not None:
        if given:
            raise InputError(
                f"Give a file or the problem’s options, not both “{options.file.strip()}” "
                f"and --{given[0]}."
            )
        with errors_in(source_name(options.file)):
            return read_entries(options.file)
    if missing := [f"--{option}" for option in REQUIRED if option not in given]:
        raise InputError(
            f"The problem lacks {', '.join(missing)}. “collision-lab solve --help” has examples."
        )
    if "angle" in given or "normal" in given:
        _point_out_decimal_commas(options)
    values = {_KEY_OF_OPTION[option]: getattr(options, option) for option in given}
    return Entries([values | {key: _with_one_unit(values[key]) for key in ("v1", "v2")}], False)


def _with_one_unit(words: list[str]) -> list[str]:
    """In `3 4 km/h`, the unit is that of both components."""
    if len(words) == 2 and kind_of(unit := unit_in(words[1])) is SPEED and words[0][-1:].isdigit():
        return [f"{words[0]} {unit}", words[1]]
    return words


def _point_out_decimal_commas(options: Namespace) -> None:
    """In an oblique problem, 3,1 is as likely to be meant as x and y."""
    for option in ("v1", "v2"):
        first, *rest = (word.strip() for word in getattr(options, option))
        if "," in first and not (rest or "@" in first):
            apart = first.strip("()[]").replace(",", " ")
            say(f"--{option} {first} is taken as one number. For x and y, write --{option} {apart}")


def _place(file: str | None, number: int | None, entry: object) -> str:
    if file is None or number is None:
        return "" if file is None else f"{source_name(file)}: "
    problem = f"row {entry.number}" if isinstance(entry, SheetRow) else f"problem {number}"
    name = f" {quote(entry_name(entry))}" if entry_name(entry) else ""
    return f"{source_name(file)}, {problem}{name}: "


def _tolerance(text: str | None) -> float | None:
    tolerance = None if text is None else read_number(text, "--tolerance")
    if tolerance is not None and tolerance < 0:
        raise InputError("--tolerance: give a number that is zero or more.")
    return tolerance


def _answer(problem: Problem, options: Namespace, tolerance: float | None) -> Answer:
    unit, to_unit = problem.unit, options.to_unit
    factor = 1.0 if to_unit is None else conversion_factor(unit, to_unit)
    result = convert(problem.impact, factor)
    result_unit = unit if to_unit is None else standard_name(to_unit)

    differences = None
    if problem.expected or problem.expected_unit:
        if standard_name(problem.expected_unit) == result_unit:
            differences = _differences(problem, result, result_unit, tolerance)
        else:
            differences = _differences(problem, problem.impact, unit, tolerance)
    elif problem.afterward:
        differences = [*filter(None, (_disagreement(problem, key) for key in problem.afterward))]
    return Answer(
        problem.name,
        problem.impact,
        unit,
        result,
        result_unit,
        factor,
        problem.mass_unit,
        problem.is_polar,
        differences,
    )


def _differences(problem: Problem, impact: Impact, unit: str, tolerance: float | None) -> list[str]:
    differences = []
    if standard_name(problem.expected_unit or unit) != standard_name(unit):
        differences.append(f"velocity_unit is {unit}, but {problem.expected_unit} was expected.")
    if tolerance is None:
        velocities = (impact.v1, impact.v2, impact.v1_prime, impact.v2_prime)
        tolerance = 1e-9 * max(hypot(*velocity) for velocity in velocities)
    for key, expected in problem.expected.items():
        found = getattr(impact, key)
        gap = max(abs(found[0] - expected[0]), abs(found[1] - expected[1]))
        # An answer rounded from exactly half way is off by the tolerance, and a little rounding.
        if gap > tolerance * (1 + 1e-9):
            differences.append(
                f"{key} is {pair(found, 12)}, but {pair(expected, 12)} was expected: "
                f"off by {rounded(gap, 3)}, and --tolerance is {rounded(tolerance, 3)}."
            )
    return differences


def _disagreement(problem: Problem, key: str) -> str:
    """A sheet's own result must agree to the rounding with which it was typed, or to 1%."""
    text, impact, name = problem.afterward[key], problem.impact, key.removesuffix("_prime")
    velocity = final_velocities(impact)["2" in name]
    is_along_x = not (impact.v1[1] or impact.v2[1] or impact.normal[1])
    unit, found = problem.unit, hypot(*velocity)
    if name.startswith("direction"):
        unit, found = "°", direction(velocity)
    elif name[-1] in "xy" or (name.startswith("v") and is_along_x and not problem.is_polar):
        found = velocity[name[-1] == "y"]
    try:
        whole = read_whole_velocity(text, key, problem.unit)
        stated = None if whole else read_measure(text, key, unit)
    except InputError as error:
        return str(error)
    if stated is None:
        assert whole
        agrees = dist(whole.parts, velocity) <= 0.01 * hypot(*velocity)
    elif unit == "°":
        gap = abs((stated.value - found + 180) % 360 - 180)
        agrees = gap <= max(stated.rounding, 0.5) or not any(velocity)
    else:
        noise = 1e-9 * max(hypot(*impact.v1), hypot(*impact.v2))
        agrees = abs(stated.value - found) <= max(stated.rounding, 0.01 * abs(found)) + noise
    shown = pair(velocity) if whole else rounded(found)
    return "" if agrees else f"{key} is {shown} {unit}, but the sheet has {quote(text)}."
