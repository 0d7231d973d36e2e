"""From a file as people save it to nested tables, with errors that name the file."""

import difflib
import math
import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ..text.messages import Words, input_error, joined, message

MAX_BYTES = 10_000_000
MAX_SCENARIO_BYTES = 50_000_000  # room for the largest lesson, with every ball listed
STANDARD_INPUT = "-"
TOO_DEEP = message("The file is nested too deeply.")

IS_IN_A_PAGE = sys.platform == "emscripten"

_MAX_DEPTH = 20
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\x1f\x8b")
NOT_TEXT = message(
    "This is not a text file. From a spreadsheet, choose Save As and then “CSV UTF-8”; "
    "from a word processor, “Plain text”."
)
_FENCED = re.compile(r"\s*```\w*(.*\n)```\s*", re.DOTALL)  # as it is copied from a chat or a page
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_OTHER_NAMES = {
    "restitution": ("e", "cor", "elasticity", "bounciness"),
    "stiffness": ("k", "spring", "spring_constant"),
    "contact": ("law", "model", "stick", "sticky", "soft"),
    "velocity": ("v", "speed"),
    "speed": ("v", "velocity"),
    "count": ("n", "number", "balls"),
    "mass": ("m", "weight"),
    "position": ("x", "y"),
    "radius": ("r", "size"),
    "setup": ("set-up", "scenario"),
    "locked": ("lock", "locks"),
    "time": ("t", "at"),
    "idle_time": ("idle", "timeout"),
    "screen_size": ("screen", "diagonal", "size"),
    "impact_angle_deg": ("angle", "angle_deg", "theta"),
    "line_of_centers_unit": ("n", "normal"),
    "velocity_unit": ("unit", "units"),
    "v1_prime": ("v1_after", "v1f", "v1'"),
    "v2_prime": ("v2_after", "v2f", "v2'"),
    "kinetic_energy_lost": ("energy_lost", "ke_lost"),
    "contact_time": ("dt", "delta_t"),
    "force": ("average_force",),
    "expected_outputs": ("expected", "outputs"),
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

Stamp = tuple[int, int, int]


@contextmanager
def errors_in(place: Words) -> Iterator[None]:
    """Put `place` in front of the message of any bad input found inside."""
    try:
        yield
    except InputError as error:
        raise input_error("{place}: {error}", place=place, error=error.reason) from None


def source_name(source: str) -> str:
    return "standard input" if source == STANDARD_INPUT else source


def place_of(path: Path) -> Path | str:
    """Where the user can find one of the program's own files. A page has no folders."""
    return "localStorage" if IS_IN_A_PAGE else path


def stamp_of(path: Path) -> Stamp | None:
    """It differs once the file has been written again. None if there is no such file."""
    with suppress(OSError):
        if path.is_file():
            return (status := path.stat()).st_mtime_ns, status.st_size, status.st_ino
    return None


def read_text(source: str, may_be_empty: bool = False) -> str:
    return with_plain_line_ends(text_in(read_bytes(source), may_be_empty))


def read_as_written(source: str) -> str:
    """A scenario or a lesson, with the file's own line ends."""
    return text_in(read_bytes(source, MAX_SCENARIO_BYTES), most=MAX_SCENARIO_BYTES)


def read_bytes(source: str, most: int = MAX_BYTES) -> bytes:
    """At most one more than `most`."""
    with _reading():
        if source == STANDARD_INPUT:
            return sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        with Path(source).open("rb") as file:
            return file.read(most + 1)


def text_in(data: bytes, may_be_empty: bool = False, most: int = MAX_BYTES) -> str:
    if data.startswith(_BINARY):
        raise InputError(NOT_TEXT)
    if len(data) > most:
        raise input_error("The file is larger than {size} MB.", size=most // 1_000_000)
    text = _decoded(data).lstrip("\ufeff")
    if "\0" in text:
        raise InputError(NOT_TEXT)
    if not (text.strip() or may_be_empty):
        raise input_error("The file is empty.")
    fenced = _FENCED.fullmatch(text) if "```" in text[:100] else None
    return fenced[1] if fenced else text


def read_own_file(path: Path) -> str:
    """One that the program wrote for itself."""
    with _reading():
        if IS_IN_A_PAGE and not path.exists():
            raise input_error("It has been restored or discarded in another tab.")
        if not path.is_file():  # reading a pipe would never end
            raise input_error("{path} is not a file.", path=path)
        return path.read_text("utf-8-sig", "replace")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, parser: Callable[[str], object], language: str) -> object:
    try:
        document = parser(text)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except InputError:
        raise
    except ValueError as error:
        cause = message("a number has too many digits") if "integer string" in str(error) else error
        raise input_error(
            "This is not valid {language}: {cause}.{line}",
            language=language,
            cause=cause,
            line=_culprit(text, error),
        ) from None
    level = [document]
    for _ in range(_MAX_DEPTH):
        level = [child for value in level for child in _children(value)]
    if level:
        raise InputError(TOO_DEEP)
    return document


def with_plain_keys(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """A table whose keys are in lower case. Two that differ only in case are refused."""
    table: dict[str, object] = {}
    for key, value in pairs:
        plain = key.strip().lower()
        if plain in table:
            raise input_error("The key {text} is given twice.", text=quote(plain))
        table[plain] = value
    return table


def nearest(word: str, known: Collection[str], at_least: float = 0.0) -> str | None:
    """The known word most like `word`, if their likeness, from 0 to 1, is `at_least`."""
    return next(iter(difflib.get_close_matches(word[:100].lower(), known, 1, at_least)), None)


def likely_key(key: str, known: Collection[str], at_least: float) -> str | None:
    """The known key that was probably meant: by another name for it, or by a typo."""
    return next((k for k in known if key in _OTHER_NAMES.get(k, ())), nearest(key, known, at_least))


def unknown_key(key: str, known: Collection[str]) -> InputError:
    meant = likely_key(key, known, at_least=0)
    return input_error(
        "Unknown key {text}. The nearest known key is “{meant}”.", text=quote(key), meant=meant
    )


def read_label(value: object, key: Words) -> str:
    """Free text, such as a title. A number will do."""
    if isinstance(value, dict | list):
        raise input_error("“{key}” must be text, in quotes.", key=key)
    return " ".join(_UNPRINTABLE.sub(" ", str(value)).split())


def _culprit(text: str, error: ValueError) -> Words:
    """The line that a parser stopped at, and the character if it only looks like the right one."""
    place = re.search(r"line (\d+),? column (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if not (place and line.strip()):
        return ""
    character = line[int(place[2]) - 1 :][:1]
    name = "" if character.isascii() else unicodedata.name(character, "").lower()
    ending = message(", with a {name} at that column.", name=name) if name else "."
    return joined(message(" That line reads {text}", text=quote(line)), ending)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise input_error("The file cannot be read: {cause}.", cause=error.strerror) from None


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and a preset does not need it

    # UTF-8 comes first, since the library's best guess takes a short file with a − for cp1252.
    text = min(
        from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf),
        key=lambda match: "utf_8" not in match.could_be_from_charset or "\0" in str(match),
        default=None,
    )
    if text is None:
        raise InputError(NOT_TEXT)
    return str(text)


def _children(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()
