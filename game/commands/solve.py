"""`collision-lab solve`: gather the problems, answer each, and check the expected outputs."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from collision_lab.engine import InputError
from collision_lab.engine.unknowns.outcome import Outcome
from collision_lab.engine.unknowns.problem import ANGLE, FORCE, IMPULSE, LOST, TIME
from collision_lab.engine.unknowns.solver import solve_problem
from collision_lab.engine.values import quote

from ..files.problem_file import Entries, Task, entry_name, read_entries, read_task
from ..files.problem_values import CONTACT, NORMAL
from ..files.reading import errors_in, source_name
from ..files.sheet_rows import SheetRow
from ..files.writing import writing_sheet
from ..readings.answers.refusal import refusal
from ..readings.units import conversion_factor, convert, convert_values
from ..readings.working import sliding_note
from ..text.numbers import read_number, unit_in
from ..text.region import DECIMAL_COMMAS, DECIMAL_POINTS, CsvForm
from ..text.units import SPEED, kind_of, standard_name
from .answer_key import answer_key, is_key_header
from .answers import Answer, Refusal, print_json, print_text
from .console import csv_writer, say
from .expectations import differences
from .options import check_decimal_comma
from .output_file import check_output
from .status import Status

_VELOCITY_OPTIONS = {"--v1": "v1", "--v2": "v2", "--v1-after": "v1_prime", "--v2-after": "v2_prime"}
_KEY_OF_OPTION = {
    "--m1": "m1",
    "--m2": "m2",
    **_VELOCITY_OPTIONS,
    "--e": "e",
    "--stick": CONTACT,
    "--angle": ANGLE,
    "--normal": NORMAL,
    "--energy-lost": LOST,
    "--impulse": IMPULSE,
    "--force": FORCE,
    "--contact-time": TIME,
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
        try:
            task = read_task(entry, options.unit or "", options.mass_unit or "")
            answer = _answer(task, options, tolerance)
        except InputError as error:
            message = f"{_place(options.file, number if is_list else None, entry)}{error}"
            if not is_list:
                raise InputError(message) from None
            say(message)
            answers.append(Refusal(entry_name(entry), str(error)))
            status = Status.BAD_INPUT
            continue
        notes = [f"Not used: {_quoted(task.ignored_keys)}."] if task.ignored_keys else []
        if output or options.format == "csv":
            notes += _notes_beside_a_key(answer.outcome)
        for note in (*notes, *(answer.differences or ())):
            say(f"{_place(options.file, number if is_list else None, entry)}{note}")
        if answer.differences:
            status = max(status, Status.RESULT_DIFFERS)
        answers.append(answer)
    if output:
        with writing_sheet(output, _form(options, form)) as write:
            for row in answer_key(answers):
                write(row)
    elif options.format == "csv":
        write = csv_writer(options.decimal_comma)
        for row in answer_key(answers):
            write(row)
    else:
        (print_json if options.format == "json" else print_text)(answers, is_list)
    return status


def _notes_beside_a_key(outcome: Outcome) -> Iterator[str]:
    """An answer key has no working to say these."""
    if outcome.impact and (note := sliding_note(outcome.impact)):
        yield str(note)
    if outcome.impact and outcome.solutions and not outcome.impact.approaching:
        yield "No impact with ball 1 on the left. For the other order, give an angle of 180°."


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
    check_output(output, options.file, "answer key", is_key_header, options.replace)
    return output


def _form(options: Namespace, of_the_sheet: CsvForm) -> CsvForm:
    if options.decimal_comma:
        return DECIMAL_COMMAS
    return DECIMAL_POINTS if options.decimal_point else of_the_sheet


def _entries(options: Namespace) -> Entries:
    typed = {option: getattr(options, option[2:].replace("-", "_")) for option in _KEY_OF_OPTION}
    given = {option: value for option, value in typed.items() if value is not None}
    if options.file is not None:
        if given:
            raise InputError(
                f"Give a file or the problem’s options, not both “{options.file.strip()}” "
                f"and {next(iter(given))}."
            )
        with errors_in(source_name(options.file)):
            return read_entries(options.file)
    if not given:
        raise InputError(
            "Not enough is given. Give a file, or the values that you know. "
            "“collision-lab solve --help” has examples."
        )
    velocities = {option: given[option] for option in _VELOCITY_OPTIONS if option in given}
    if "--angle" in given or "--normal" in given:
        _point_out_decimal_commas(velocities)
    given |= {option: _with_one_unit(words) for option, words in velocities.items()}
    return Entries([{_KEY_OF_OPTION[option]: value for option, value in given.items()}], False)


def _with_one_unit(words: list[str]) -> list[str]:
    """In `3 4 km/h`, the unit is that of both components."""
    if len(words) == 2 and kind_of(unit := unit_in(words[1])) is SPEED and words[0][-1:].isdigit():
        return [f"{words[0]} {unit}", words[1]]
    return words


def _point_out_decimal_commas(velocities: dict[str, list[str]]) -> None:
    """In an oblique problem, 3,1 is as likely to be meant as x and y."""
    for option, words in velocities.items():
        first, *rest = (word.strip() for word in words)
        if "," in first and not (rest or "@" in first or " " in first):
            apart = first.strip("()[]").replace(",", " ")
            say(f"{option} {first} is taken as one number. For x and y, write {option} {apart}")


def _place(file: str | None, number: int | None, entry: object) -> str:
    if file is None or number is None:
        return "" if file is None else f"{source_name(file)}: "
    problem = f"problem {number}"
    if isinstance(entry, SheetRow):
        problem = f"row {entry.number}"
        problem = f"sheet {quote(entry.sheet)}, {problem}" if entry.sheet else problem
    name = f" {quote(entry_name(entry))}" if entry_name(entry) else ""
    return f"{source_name(file)}, {problem}{name}: "


def _tolerance(text: str | None) -> float | None:
    tolerance = None if text is None else read_number(text, "--tolerance")
    if tolerance is not None and tolerance < 0:
        raise InputError("--tolerance: give a number that is zero or more.")
    return tolerance


def _answer(task: Task, options: Namespace, tolerance: float | None) -> Answer:
    outcome, units, to_unit = solve_problem(task.problem), task.units, options.to_unit
    if outcome.is_refused or outcome.misfit:
        raise InputError(f"{refusal(outcome, units)}{_names_of_what_lacks(outcome, options)}")
    factor = 1.0 if to_unit is None else conversion_factor(units.speed, to_unit)
    impact = outcome.impact
    answer = Answer(
        task.name,
        outcome,
        units,
        convert(impact, factor) if impact and to_unit else impact,
        [convert_values(solution.values, factor) for solution in outcome.solutions],
        units if to_unit is None else units._replace(speed=standard_name(to_unit)),
        factor,
    )
    found = differences(task, answer, tolerance)
    return answer if found is None else answer._replace(differences=found)


def _names_of_what_lacks(outcome: Outcome, options: Namespace) -> str:
    keys = outcome.lack.among if outcome.lack and not outcome.misfit else ()
    if options.file is not None:
        return f" In a file: {', '.join(keys)}." if keys else ""
    option_of = {key: option for option, key in _KEY_OF_OPTION.items()}
    return f" As options: {', '.join(option_of[key] for key in keys)}." if keys else ""
