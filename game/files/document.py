"""All that a scenario file holds: a set-up, and perhaps view options and a lesson."""

import os
import re
import tomllib
from functools import cache, partial
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.phrases import phrase
from collision_lab.engine.scenario import MAX_BALLS, check_ball_count

from .lesson import Lesson, read_lesson
from .numbers import float_or_token, read_number
from .reading import STANDARD_INPUT, errors_in, nearest, parse, read_label, read_text, source_name
from .scenario_file import SETUP_KEYS, read_setup
from .settings_file import View, is_usable
from .sheet_file import is_sheet
from .toml_numbers import quote_odd_numbers
from .toml_tables import TOP_KEYS, as_switch, as_table, check_keys, entry, line_of

FORMAT = 1
# In the order of their number keys.
PRESETS = ("equal-masses", "heavy-hits-light", "rear-end", "perfectly-inelastic", "glancing")
# In the order of their cards, behind “More…”.
MORE = (
    *("recoil", "cradle", "pool-break", "light-behind-heavy"),
    *("pi-100", "pi-10000", "gas-equilibrium", "gas-mixing"),
    *("brownian", "granular"),
)
LESSONS = (
    *("lesson-momentum", "lesson-elastic", "lesson-components"),
    *("lesson-recoil", "lesson-center-of-mass"),
)
BUILT_IN = (*PRESETS, *MORE, *LESSONS)

_MOST_TABLES = 2 * MAX_BALLS + 25_000  # with every explosion that a lesson can hold
_HEADING = re.compile(r"^[ \t]*\[|\{", re.M)
_BALL = re.compile(r"^[ \t]*\[\[[\w. ]*ball *\]\]|\{[^{}\n]{0,200}?\bposition *=", re.I | re.M)


class Document(NamedTuple):
    scenario: Scenario
    view: View | None = None
    lesson: Lesson | None = None
    step: int | None = None  # at which the lesson opens; None if it waits to be started

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson else self.scenario.title


def is_built_in(source: str) -> bool:
    is_file = source == STANDARD_INPUT or os.path.exists(source)  # noqa: PTH110 - never raises
    return source in BUILT_IN or (source.lower() in BUILT_IN and not is_file)


def open_document(source: str) -> Document:
    """The built-in one of that name, or else that file."""
    if is_built_in(source):
        return built_in(source.lower())
    if source != STANDARD_INPUT and not os.path.exists(source):  # noqa: PTH110
        guess = nearest(source, BUILT_IN, at_least=0.6)
        raise InputError(
            f"There is no file or built-in scenario named “{source}”. "
            + (f"Did you mean “{guess}”?" if guess else "“collision-lab scenarios” lists them.")
        )
    with errors_in(source_name(source)):
        return document_from_text(read_text(source))


def open_scenario(source: str | os.PathLike[str]) -> Scenario:
    """The set-up of that built-in name, or in that scenario or lesson file. Raises `InputError`.

    >>> open_scenario("rear-end").restitution
    0.6
    """
    return open_document(os.fspath(source)).scenario


@cache
def built_in(name: str) -> Document:
    path = files("collision_lab.assets") / "scenarios" / f"{name}.toml"
    return document_from_text(path.read_text("utf-8"))


def preset(name: str) -> Scenario:
    return built_in(name).scenario


def document_from_text(text: str) -> Document:
    if text.lstrip(" \n[").startswith("{"):
        raise InputError(phrase("This looks like JSON, which “collision-lab solve” reads."))
    if "=" not in text.removeprefix("sep=")[:2000] and is_sheet(text):
        raise InputError(
            phrase("This looks like a sheet of problems, which “collision-lab solve” reads.")
        )
    most = MAX_BALLS * (2 if "lesson" in text.lower() else 1)  # its set-up's, and its steps'
    if next(islice(_BALL.finditer(text), most, None), None):  # parsing them takes seconds
        check_ball_count(sum(1 for _ in _BALL.finditer(text)))
    if next(islice(_HEADING.finditer(text), _MOST_TABLES, None), None):
        raise InputError(phrase("The file has more than {count:,} tables.", count=_MOST_TABLES))
    if "[" * 1000 in text:  # before the slow search for odd numbers
        raise InputError(phrase("The file is nested too deeply."))
    loads = partial(tomllib.loads, parse_float=float_or_token)
    table = as_table(parse(quote_odd_numbers(text), loads, "TOML"))
    try:
        return _document(table)
    except InputError as error:
        line = line_of(str(error), text)
        raise InputError(
            phrase("line {line}: {error}", line=line, error=str(error)) if line else str(error)
        ) from None


def _document(table: dict[str, Any]) -> Document:
    check_format(table.get("format", FORMAT))  # first, since a newer file has newer keys
    check_keys(table, TOP_KEYS)
    view = _view(table["view"]) if "view" in table else None
    if "lesson" not in table:
        return Document(read_setup(table), view)
    lesson, step = read_lesson(table["lesson"], _StepSetups().read)
    if table.keys() & {"ball", "gas"}:
        return Document(read_setup(table), view, lesson, step)
    if stray := table.keys() & set(SETUP_KEYS):
        raise InputError(
            phrase(
                "“{key}” has no balls beside it. Put it under a step or [lesson].", key=min(stray)
            )
        )
    return Document(lesson.steps[step or 0].setup, view, lesson, step or 0)


class _StepSetups:
    """A gas takes few lines and much time, so a lesson's balls are limited all together."""

    def __init__(self) -> None:
        self._balls = 0

    def read(self, value: object) -> Scenario:
        if isinstance(value, dict):
            check_keys(table := as_table(value), SETUP_KEYS)
            setup = read_setup(table)
        elif (name := read_label(value, "setup").lower()) in (*PRESETS, *MORE):
            setup = preset(name)
        else:
            guess = nearest(name, (*PRESETS, *MORE))
            raise InputError(
                phrase("the setup is no built-in scenario. The nearest is “{guess}”.", guess=guess)
            )
        self._balls += len(setup.balls)
        if self._balls > MAX_BALLS:
            raise InputError(
                phrase("a lesson’s steps can hold {count:,} balls in all.", count=MAX_BALLS)
            )
        return setup


def _view(value: object) -> View:
    options = {
        key: as_switch(option) for key, option in entry(value, phrase("View"), View._fields).items()
    }
    if "digits" in options and (digits := read_number(options["digits"], "View, digits")) % 1 == 0:
        options["digits"] = int(digits)
    for key, option in options.items():
        if not is_usable(key, option):
            allowed = phrase("2 to 6") if key == "digits" else phrase("true or false")
            raise InputError(phrase("View: {key} must be {allowed}.", key=key, allowed=allowed))
    return View(**options)


def check_format(value: object) -> None:
    version = read_number(value, "format")
    if version > FORMAT:
        raise InputError(
            phrase(
                "This file has format {version:g}, and this version of Collision Lab reads "
                "format {known}. Open it with a newer version.",
                version=version,
                known=FORMAT,
            )
        )
    if version != FORMAT:
        raise InputError(
            phrase(
                "There is no format {version:g}. Write “format = {known}”.",
                version=version,
                known=FORMAT,
            )
        )
