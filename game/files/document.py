"""All that a scenario file holds: a set-up, and perhaps view options and a lesson."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from collision_lab.engine import InputError, Scenario
from collision_lab.engine.scenario import MAX_BALLS, check_ball_count

from ..text.messages import input_error, message
from ..text.numbers import read_number
from .lesson import Lesson, read_lesson
from .reading import (
    STANDARD_INPUT,
    errors_in,
    nearest,
    read_as_written,
    read_label,
    source_name,
    with_plain_line_ends,
)
from .saved_balls import put_back, without_long_lists
from .scenario_file import SETUP_KEYS, read_setup
from .settings_file import View, is_usable
from .toml_tables import TOP_KEYS, as_switch, as_table, check_keys, entry, line_of
from .toml_text import read_toml

FORMAT = 1
# In the order of their number keys.
PRESETS = ("equal-masses", "heavy-hits-light", "rear-end", "perfectly-inelastic", "glancing")
# In the order of their cards, behind “More…”.
MORE = (
    *("recoil", "cradle", "pool-break", "light-behind-heavy", "pi-100"),
    *("pi-10000", "gas-equilibrium", "gas-mixing", "brownian", "granular"),
    *("soft-bumper", "truck-and-car", "clay", "crossing", "catch"),
    *("gas-pressure", "pollen", "diffusion", "gas-cooling"),
)
LESSONS = (
    *("lesson-momentum", "lesson-elastic", "lesson-components"),
    *("lesson-recoil", "lesson-center-of-mass"),
    *("lesson-bounce", "lesson-bumper", "lesson-equal-forces", "lesson-crossing", "lesson-spin"),
    "lesson-gas",
)
BUILT_IN = (*PRESETS, *MORE, *LESSONS)

_MOST_PREVIEWED = 400  # balls
_PREVIEWED_RADIUS = 0.07  # m: over a pixel on a card
_BALL = re.compile(r"^[ \t]*\[\[[\w. ]*ball *\]\]|\{[^{}\n]{0,200}?\bposition *=", re.I | re.M)
# How the lab saves a set-up: all of it, in this order, and with spaces after its commas.
_AS_SAVED = re.compile(r"^format = 1\n(?:.*\n){0,9}?mode = .*\nrestitution = ", re.M)
_NOT_AS_SAVED = re.compile(
    r"^\[\[[\w.]*ball\]\]\n(?!mass = .*\nposition = \[\S+, \S+\].*\nvelocity = \[\S+, )"
    r"|^ball *= *\[",
    re.M,
)


@dataclass(frozen=True)
class Document:
    scenario: Scenario
    view: View | None = None
    lesson: Lesson | None = None
    step: int | None = None  # at which the lesson opens; None if it waits to be started
    text: str = field(default="", compare=False, repr=False)  # as its author wrote it
    variant: int | None = field(default=0, compare=False)  # that its link names; None deals one

    @property
    def has_own_start(self) -> bool:
        """Whether it opens in a step, with another set-up than the step's."""
        if self.lesson is None or self.step is None:
            return False
        return self.scenario != self.lesson.steps[self.step].setup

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
        return document_from_text(read_as_written(source))


def open_scenario(source: str | os.PathLike[str]) -> Scenario:
    """The set-up of that built-in name, or in that scenario or lesson file. Raises `InputError`.

    >>> open_scenario("rear-end").restitution
    0.6
    """
    return open_document(os.fspath(source)).scenario


@cache
def built_in(name: str) -> Document:
    return document_from_text(built_in_text(name))


def built_in_text(name: str) -> str:
    return (files("collision_lab.assets") / "scenarios" / f"{name}.toml").read_text("utf-8")


def preset(name: str) -> Scenario:
    return built_in(name).scenario


@cache
def preview(name: str) -> Scenario:
    """For a small picture. Thousands of balls are slow to scatter, so it has fewer, larger ones."""
    table = read_toml(built_in_text(name))
    gases = table.get("gas", [])
    thinning = max(sum(gas["count"] for gas in gases) / _MOST_PREVIEWED, 1)
    for gas in gases:
        gas["seed"] = gas["count"]  # or gases of different sizes would get the same picture
        gas.update(count=round(gas["count"] / thinning), radius=_PREVIEWED_RADIUS)
    return _document(table, is_typed=False).scenario


def document_from_text(as_written: str) -> Document:
    text = with_plain_line_ends(as_written)
    if text.lstrip(" \n[").startswith("{"):
        raise input_error("This looks like JSON, which “collision-lab solve” reads.")
    if "=" not in text.removeprefix("sep=")[:2000]:
        from .sheet_file import is_sheet  # slow to import, and no scenario needs it

        if is_sheet(text):
            raise input_error(
                "This looks like a sheet of problems, which “collision-lab solve” reads."
            )
    table, is_typed = _parsed_quickly(text) or _parsed(text)
    try:
        return replace(_document(table, is_typed), text=as_written)
    except InputError as error:
        if line := line_of(str(error), text):
            raise input_error("line {line}: {error}", line=line, error=error.reason) from None
        raise


def _parsed(text: str) -> tuple[dict[str, Any], bool]:
    """Its table, and whether someone typed it."""
    most = MAX_BALLS * (2 if "lesson" in text.lower() else 1)  # its set-up's, and its steps'
    if next(islice(_BALL.finditer(text), most, None), None):  # parsing them takes seconds
        check_ball_count(sum(1 for _ in _BALL.finditer(text)))
    is_typed = not _AS_SAVED.search(text[:10_000]) or bool(_NOT_AS_SAVED.search(text))
    return read_toml(text), is_typed


def _parsed_quickly(text: str) -> tuple[dict[str, Any], bool] | None:
    """Only a file of many balls, as the lab saved it. A fault needs the whole text for its line."""
    short, lists = without_long_lists(text) if _AS_SAVED.search(text[:10_000]) else (text, {})
    if lists:
        with suppress(InputError):
            table, is_typed = _parsed(short)
            put_back(lists, table)
            if not (lists or is_typed):
                return table, False
    return None


def _document(table: dict[str, Any], is_typed: bool) -> Document:
    check_format(table.get("format", FORMAT))  # first, since a newer file has newer keys
    check_keys(table, TOP_KEYS)
    view = _view(table["view"]) if "view" in table else None
    if "lesson" not in table:
        return Document(read_setup(table, is_typed), view)
    lesson, step = read_lesson(table["lesson"], _StepSetups(is_typed).read)
    if table.keys() & {"ball", "gas"}:
        return Document(read_setup(table, is_typed), view, lesson, step)
    if stray := table.keys() & set(SETUP_KEYS):
        raise input_error(
            "“{key}” has no balls beside it. Put it under a step or [lesson].", key=min(stray)
        )
    return Document(lesson.steps[step or 0].setup, view, lesson, step or 0)


class _StepSetups:
    """A gas takes few lines and much time, so a lesson's balls are limited all together."""

    def __init__(self, is_typed: bool) -> None:
        self._balls, self._is_typed = 0, is_typed

    def read(self, value: object) -> Scenario:
        if isinstance(value, dict):
            check_keys(table := as_table(value), SETUP_KEYS)
            setup = read_setup(table, self._is_typed)
        elif (name := read_label(value, "setup").lower()) in (*PRESETS, *MORE):
            setup = preset(name)
        else:
            guess = nearest(name, (*PRESETS, *MORE))
            raise input_error(
                "the setup is no built-in scenario. The nearest is “{guess}”.", guess=guess
            )
        self._balls += len(setup.balls)
        if self._balls > MAX_BALLS:
            raise input_error("a lesson’s steps can hold {count:,} balls in all.", count=MAX_BALLS)
        return setup


def _view(value: object) -> View:
    options = {
        key: as_switch(option)
        for key, option in entry(value, message("View"), View._fields).items()
    }
    if "digits" in options and (digits := read_number(options["digits"], "View, digits")) % 1 == 0:
        options["digits"] = int(digits)
    for key, option in options.items():
        if not is_usable(key, option):
            allowed = message("2 to 6") if key == "digits" else message("true or false")
            raise input_error("View: {key} must be {allowed}.", key=key, allowed=allowed)
    return View(**options)


def check_format(value: object) -> None:
    version = read_number(value, "format")
    if version > FORMAT:
        raise input_error(
            "This file has format {version:g}, and this version of Collision Lab reads "
            "format {known}. Open it with a newer version.",
            version=version,
            known=FORMAT,
        )
    if version != FORMAT:
        raise input_error(
            "There is no format {version:g}. Write “format = {known}”.",
            version=version,
            known=FORMAT,
        )
