"""The command line's grammar and its help."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from collision_lab.engine import InputError
from collision_lab.engine.kernel import IS_COMPILED
from collision_lab.engine.simulation import MAX_EVENTS
from collision_lab.engine.values import MAX_TIME

from ..files.document import BUILT_IN, PRESETS
from ..files.link import is_link
from ..files.reading import nearest
from ..files.tabs import EVERY_TAB
from ..text.language import ENGLISH, language_codes
from ..text.numbers import read_number, to_ascii, unit_in
from ..text.units import SPEED, kind_of

_SCENARIO_HELP = "a built-in name, such as glancing, a scenario or lesson file, or a link"
_LESSON_HELP = "a built-in lesson's name, a lesson file, or a link"
_SMALLEST_PICTURE, _LARGEST_PICTURE = (640, 360), (8192, 8192)
_NEGATIVE_VALUE = re.compile(r"-([\d.,]|inf|nan|[ij]\b)", re.IGNORECASE)
_VALUE_START = re.compile(r"\s*[-+−–]?[\d.,?]")
_REPLACE = "--replace"  # what solve's --force stands for when it has no value
_UNCOMPILED = """\
uncompiled, which gives the same results but is slow for crowds.
To compile it, install again with a C compiler and Python's headers present."""

_OVERVIEW = """\
Collision Lab: set up a collision, watch it, and read what became of velocity,
momentum and energy. With no command it opens the window.

commands:
  scenarios   list the built-in scenarios
  solve       solve a collision for any unknown, and show the working
  run         simulate without a window and print the tables
  render      draw the window's picture to a PNG file
  worksheet   write a lesson's worksheets and their key, to print
  mark        mark a class's hand-ins, and write a gradebook
  kiosk       run the unattended exhibit, for a museum
"""
_EXAMPLES = """\
examples:
  collision-lab
  collision-lab glancing
  collision-lab solve --m1 1 --m2 1 --v1 2 1 --v2 -1 0 --angle 0 --e 1
  collision-lab run rear-end --until 3
  collision-lab render glancing --at 2.26 -o glancing.png

Each command has its own --help. Exit status: 0 done, 1 a result differs from
its expected_outputs, 2 bad input, 3 --max-events reached.
"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str = "") -> None:
        super().__init__(
            prog=f"collision-lab {command}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            # An abbreviation that works today would break when an option is added.
            allow_abbrev=False,
        )
        self.set_defaults(command=command)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message}\n“{self.prog} --help” shows how to use it.")

    def add_format(self, default: str | None = "text") -> None:
        self.add_argument(
            "--format",
            type=str.lower,
            choices=("text", "json", "csv"),
            default=default,
            help="how to print the result (default: text)",
        )
        self.add_argument(
            "--decimal-comma",
            action="store_true",
            help="write CSV with semicolons and decimal commas",
        )

    def add_scenario(self) -> None:
        self.add_argument("scenario", metavar="SCENARIO", help=_SCENARIO_HELP)
        self.add_argument(
            "--max-events",
            metavar="N",
            default=str(MAX_EVENTS),
            help=f"stop, with exit status 3, if more impacts are needed (default: {MAX_EVENTS})",
        )


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import, and seldom wanted

        print(f"Collision Lab {version('collision-lab')}")
        print(f"Kernel: {'compiled' if IS_COMPILED else _UNCOMPILED}")
        sys.exit(0)


def _window() -> _Parser:
    parser = _Parser("", _OVERVIEW, _EXAMPLES)
    parser.usage = "collision-lab [SCENARIO]\n       collision-lab COMMAND [options]"
    parser.add_argument(
        "scenario", metavar="SCENARIO", nargs="?", default=PRESETS[0], help=_SCENARIO_HELP
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    return parser


def _scenarios() -> _Parser:
    return _Parser(
        "scenarios", "List the built-in names and titles.", "example:\n  collision-lab scenarios"
    )


def _solve() -> _Parser:
    parser = _Parser(
        "solve",
        "Solve a collision, or those in a sheet or a JSON file, and show the working.\n"
        "Whatever you leave out is unknown. So is a part that is written as ?, in quotes.",
        """\
examples:
  collision-lab solve --m1 2 --m2 1 --v1 2 --v2 0.5 --e 0.6
  collision-lab solve --m2 3 --v1 8 --v2 0 --v1-after 2 --stick
  collision-lab solve --m1 1 --m2 1 --v1 4@0 --v2 0 --v1-after "?@60" --e elastic
  collision-lab solve --m1 60 g --m2 wall --v1 20 --v1-after -15 --contact-time 4 ms
  collision-lab solve --m1 1 --m2 1 --v1 2 1 --v2 -1 0 --angle 0 --e 1
  collision-lab solve --m1 3 --m2 5 --v1 30@30 --v2 40@120 --angle 0 --e 0.9 --unit ft/s
  collision-lab solve problems.json --format csv
  collision-lab solve sheet.csv -o key.csv
""",
    )
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        nargs="?",
        help="problems in .csv, .xlsx, .ods or JSON; - is standard input",
    )
    add("--m1", metavar="M", help="the mass of ball 1, such as 2 or 200 g")
    add("--m2", metavar="M", help="the mass of ball 2, or wall")
    add("--v1", metavar="V", nargs="+", help="ball 1's velocity: X Y, or SPEED@DEGREES, or X alone")
    add("--v2", metavar="V", nargs="+", help="ball 2's velocity")
    add("--v1-after", metavar="V", nargs="+", help="ball 1's velocity afterward")
    add("--v2-after", metavar="V", nargs="+", help="ball 2's velocity afterward")
    add("--e", metavar="E", help="the coefficient of restitution, from 0 to 1, or elastic")
    add("--stick", action="store_const", const="stick", help="they move on together")
    add("--angle", metavar="DEG", help="the line from ball 1 to ball 2, counterclockwise from +x")
    add("--normal", metavar=("X", "Y"), nargs=2, help="that line as a vector, of any length")
    add("--energy-lost", metavar="ENERGY", help="the kinetic energy lost; negative if released")
    add("--impulse", metavar="J", help="the size of the impulse on either ball")
    add(
        "--force",
        metavar="F",
        nargs="?",
        help="the average force; with no value, it lets -o replace a file that is no answer key",
    )
    add(_REPLACE, action="store_true", help=argparse.SUPPRESS)
    add("--contact-time", metavar="T", help="how long the contact lasts, such as 0.2 or 5 ms")
    add("--unit", metavar="UNIT", help="the velocities' unit: any label (default: m/s)")
    add("--mass-unit", metavar="UNIT", help="any label; kg, g, lb, slug give textbook units")
    add("--to-unit", metavar="UNIT", help=f"convert the result: {', '.join(SPEED.sizes)}")
    add("--tolerance", metavar="TOL", help="how far a component may be from its expected_outputs")
    add("-o", "--output", metavar="KEY.csv", help="write the answer key there, for a spreadsheet")
    parser.add_format()
    add("--decimal-point", action="store_true", help="with -o: commas and decimal points")
    return parser


def _run() -> _Parser:
    parser = _Parser(
        "run",
        "Simulate without a window, and print the lab's tables.",
        """\
examples:
  collision-lab run rear-end --until 3
  collision-lab run glancing --until 10 --format json --events
  collision-lab run glancing --until 2 --format csv --every 0.1
""",
    )
    parser.add_argument("--until", metavar="T", required=True, help="the end time, in seconds")
    parser.add_format()
    parser.add_argument("--events", action="store_true", help="list every event, walls included")
    parser.add_argument("--every", metavar="DT", help="with csv: a row every DT seconds")
    parser.add_scenario()
    return parser


def _render() -> _Parser:
    parser = _Parser(
        "render",
        "Draw the window's picture to a PNG file. It needs no display.",
        "example:\n  collision-lab render glancing --at 2.26 --size 1920x1080 -o glancing.png",
    )
    add = parser.add_argument
    add("--at", metavar="T", default="0", help="the time to show, in seconds (default: 0)")
    add("--size", metavar="WxH", default="1280x720", help="in pixels (default: 1280x720)")
    add(
        "--panel",
        type=str.lower,
        choices=EVERY_TAB,
        help="the tab to show (default: impact, or speeds for a crowd)",
    )
    add("-o", "--output", metavar="FILE.png", required=True, help="the file to write")
    add("--force", action="store_true", help="let -o replace a file that is not a picture")
    parser.add_scenario()
    return parser


def _worksheet() -> _Parser:
    parser = _Parser(
        "worksheet",
        "Write a lesson as worksheets.html, with a page for each variant, and key.html.\n"
        "Open them in a browser, and print them on A4 or Letter.",
        "example:\n  collision-lab worksheet lesson-momentum --variants 30 -o sheets",
    )
    add = parser.add_argument
    add("lesson", metavar="LESSON", help=_LESSON_HELP)
    add("--variants", metavar="N", default="0", help="variants 1 to N (default: its own numbers)")
    add("--language", type=str.lower, choices=language_codes(), default=ENGLISH, help="default: en")
    add("-o", "--output", metavar="FOLDER", required=True, help="the folder to write them in")
    add("--force", action="store_true", help="replace files there that this command did not write")
    return parser


def _mark() -> _Parser:
    parser = _Parser(
        "mark",
        "Mark hand-ins. A folder or a zip stands for its files, and a file may hold many codes.\n"
        "Whatever cannot be marked is named, the rest are still marked, and the exit status is 2.",
        """\
examples:
  collision-lab mark lesson-momentum submissions.zip
  collision-lab mark carts.toml hand-ins late.json -o gradebook.csv
""",
    )
    add = parser.add_argument
    add("lesson", metavar="LESSON", help=_LESSON_HELP)
    add("files", metavar="FILE", nargs="+", help="a file, a folder or a zip; - is standard input")
    add("-o", "--output", metavar="FILE", help="write there: CSV, unless it ends in .json or .txt")
    add("--force", action="store_true", help="let -o replace a file that is no gradebook")
    parser.add_format(default=None)
    return parser


def _kiosk() -> _Parser:
    parser = _Parser(
        "kiosk",
        "Run the exhibit at full screen, and bring it back if it fails.\n"
        "Staff leave with Ctrl+Shift+Q.",
        "examples:\n  collision-lab kiosk\n  collision-lab kiosk museum.toml --check",
    )
    add = parser.add_argument
    add("config", metavar="CONFIG", nargs="?", help="a TOML file; without one, the defaults")
    add("--check", action="store_true", help="only check the configuration, with no window")
    add("--wording", metavar="LANGUAGE", help="print the exhibit's wording, as a file to correct")
    add("--supervised-window", action="store_true", help=argparse.SUPPRESS)
    return parser


COMMANDS = {
    "scenarios": _scenarios,
    "solve": _solve,
    "run": _run,
    "render": _render,
    "worksheet": _worksheet,
    "mark": _mark,
    "kiosk": _kiosk,
}


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    # argparse takes -1e3 and -0,5 for options. A space in front marks them as values.
    words = [f" {word}" if _NEGATIVE_VALUE.match(word) else word for word in arguments]
    if words and words[0] in COMMANDS:
        rest = _with_bare_force_renamed(words[1:]) if words[0] == "solve" else words[1:]
        if words[0] == "mark":  # Options may stand between its files.
            return _mark().parse_intermixed_args(rest)
        return COMMANDS[words[0]]().parse_args(_with_units_attached(rest))
    if words and not words[0].startswith("-") and not os.path.exists(words[0]):  # noqa: PTH110
        if words[0] == "help":
            return parse_arguments([*words[1:2], "--help"])
        if words[1:] and is_link(words[0]):
            raise InputError("Put the link in quotes, and give nothing else with it.")
        if words[0] not in BUILT_IN and (words[1:] or nearest(words[0], COMMANDS, at_least=0.7)):
            raise InputError(f"There is no command “{words[0]}”. There are: {', '.join(COMMANDS)}.")
    return _window().parse_args(words)


def _with_bare_force_renamed(words: list[str]) -> list[str]:
    """Or `--force sheet.csv` would take the sheet for a force."""

    def is_value(word: str) -> bool:
        return bool(_VALUE_START.match(word)) and not os.path.exists(word)  # noqa: PTH110

    pairs = zip(words, [*words[1:], ""], strict=False)
    return [
        _REPLACE if word == "--force" and not is_value(after) else word for word, after in pairs
    ]


def _with_units_attached(words: list[str]) -> list[str]:
    """The shell splits `--m1 200 g`, and the g would pass for a file's name."""
    joined: list[str] = []
    for word in words:
        last = joined[-1] if len(joined) > 1 else ""
        begun = unit_in(last)  # as in 3 N s
        is_unit = word and (begun or last[-1:].isdigit()) and kind_of(f"{begun}{word}")
        if is_unit and not os.path.exists(word):  # noqa: PTH110
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def check_decimal_comma(options: argparse.Namespace) -> None:
    if options.decimal_comma and options.format != "csv":
        raise InputError("--decimal-comma goes with --format csv.")


def read_time(text: str, option: str) -> float:
    time = read_number(text, option, "s")
    if not 0 <= time <= MAX_TIME:
        raise InputError(f"{option}: the time must be between 0 and 1e18 s.")
    return time


def read_event_limit(text: str) -> int:
    limit = read_number(text, "--max-events")
    if limit < 0 or not limit.is_integer():
        raise InputError("--max-events: give a whole number, zero or more.")
    return int(limit)


def read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", to_ascii(text))
    if match is None:
        raise InputError(f"--size: “{text.strip()}” is not a size. Write it like 1280x720.")
    width, height = int(match[1]), int(match[2])
    (least_width, least_height), (most_width, most_height) = _SMALLEST_PICTURE, _LARGEST_PICTURE
    if not (least_width <= width <= most_width and least_height <= height <= most_height):
        raise InputError(
            f"--size: give a size from {least_width}x{least_height} to {most_width}x{most_height}."
        )
    return width, height
