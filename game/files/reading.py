"""From a file as people save it to nested tables, with errors that name the file."""

import codecs
import difflib
import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from collision_lab.engine import InputError
from collision_lab.engine.phrases import phrase
from collision_lab.engine.values import quote

MAX_BYTES = 10_000_000
STANDARD_INPUT = "-"

_MAX_DEPTH = 20
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\x1f\x8b")
_NOT_TEXT = phrase(
    "This is not a text file. From a spreadsheet, choose Save As and then “CSV UTF-8”; "
    "from a word processor, “Plain text”."
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_OTHER_NAMES = {
    "restitution": ("e", "cor", "elasticity", "bounciness"),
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
    "expected_outputs": ("expected", "outputs"),
}
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins with the UTF-16 mark, so it goes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def errors_in(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any bad input found inside."""
    try:
        yield
    except InputError as error:
        raise InputError(phrase("{place}: {error}", place=place, error=str(error))) from None


def source_name(source: str) -> str:
    return "standard input" if source == STANDARD_INPUT else source


def stamp_of(path: Path) -> tuple[int, int] | None:
    """It differs once the file has been written again. None if there is no such file."""
    with suppress(OSError):
        if path.is_file():
            return (status := path.stat()).st_mtime_ns, status.st_size
    return None


def read_text(source: str, may_be_empty: bool = False) -> str:
    try:
        if source == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            phrase("The file cannot be read: {cause}.", cause=error.strerror)
        ) from None
    if data.startswith(_BINARY):
        raise InputError(_NOT_TEXT)
    if len(data) > MAX_BYTES:
        raise InputError(phrase("The file is larger than 10 MB."))
    text = _decode(data).lstrip("\ufeff")
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    if not (text.strip() or may_be_empty):
        raise InputError(phrase("The file is empty."))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, parser: Callable[[str], object], language: str) -> object:
    too_deep = InputError(phrase("The file is nested too deeply."))
    try:
        document = parser(text)
    except RecursionError:
        raise too_deep from None
    except InputError:
        raise
    except ValueError as error:
        cause = phrase("a number has too many digits") if "integer string" in str(error) else error
        raise InputError(
            phrase(
                "This is not valid {language}: {cause}.{line}",
                language=language,
                cause=cause,
                line=_culprit(text, error),
            )
        ) from None
    level = [document]
    for _ in range(_MAX_DEPTH):
        level = [child for value in level for child in _children(value)]
    if level:
        raise too_deep
    return document


def with_plain_keys(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """A table whose keys are in lower case. Two that differ only in case are refused."""
    table: dict[str, object] = {}
    for key, value in pairs:
        plain = key.strip().lower()
        if plain in table:
            raise InputError(phrase("The key {text} is given twice.", text=quote(plain)))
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
    return InputError(
        phrase(
            "Unknown key {text}. The nearest known key is “{meant}”.", text=quote(key), meant=meant
        )
    )


def read_label(value: object, key: str) -> str:
    """Free text, such as a title. A number will do."""
    if isinstance(value, dict | list):
        raise InputError(phrase("“{key}” must be text, in quotes.", key=key))
    return " ".join(_UNPRINTABLE.sub(" ", str(value)).split())


def _culprit(text: str, error: ValueError) -> str:
    """The line that a parser stopped at, and the character if it only looks like the right one."""
    place = re.search(r"line (\d+),? column (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if not (place and line.strip()):
        return ""
    character = line[int(place[2]) - 1 :][:1]
    name = "" if character.isascii() else unicodedata.name(character, "").lower()
    return phrase(" That line reads {text}", text=quote(line)) + (
        phrase(", with a {name} at that column.", name=name) if name else "."
    )


def _decode(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _children(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()
