"""Finding hand-ins and codes in whatever text a course platform, a mail or a student made."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise, repeat
from json import JSONDecodeError
from typing import NamedTuple

from collision_lab.engine import InputError

from ..text.messages import Words, message
from .hand_in import DECODER, HandIn, read_hand_in
from .hand_in_code import MARK, codes_in, hand_in_from_code, scraps_in, student_in
from .lesson import Lesson
from .reading import parse, read_label, with_plain_line_ends

_START = re.compile(r'\{\s*"(?:format|student|lesson|answers|fingerprint)"\s*:', re.IGNORECASE)
_OWN_KEY = re.compile(r'[{,]\s*"(?:student|answers)"\s*:', re.IGNORECASE)
_IN_A_CELL = re.compile(r'\{\s*""\w+""')
_CURLED = re.compile(r"\{\s*[“”„]\w+[“”]")
_STUDENT = re.compile(r'"student"\s*:\s*"([^"\n]{1,200})"')
_MARKUP = re.compile(r"</(?:p|div|td|span|pre|body|html|w:t|t|text:p)>|<br", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][\w:-]*+(?:\s[^<>]*+)?/?>")
_ESCAPED_GAP = re.compile(r"\\[nrt]|_x000D_")  # in JSON, and in a workbook
_NOTHING = message("It holds no hand-in and no code.")
_DAMAGED = message("It is damaged or cut off, at line {line}. Ask for it again.")
_HEADLESS = message("A code has lost its start. Ask for all of it.")


class Found(NamedTuple):
    """A hand-in, or why there is none."""

    place: Words
    hand_in: HandIn | None = None
    fault: Words = ""
    student: str = ""  # whose it seems to be, if it cannot be read
    lesson: Lesson | None = None  # if that is what the file holds


def has_hand_ins(text: str) -> bool:
    """Whether it seems to hold any, however damaged."""
    return bool(next(codes_in(_for_codes(text)), "") or _OWN_KEY.search(_for_json(text)))


def found_in_text(text: str, place: Words) -> Iterator[Found]:
    """At least one, so that every file is accounted for."""
    text = with_plain_line_ends(text)
    whole = Found(place, fault=_NOTHING)
    if text.lstrip().startswith("{") and (whole := _of_json(text, place, True)).hand_in:
        yield whole
        return
    plain, written, is_empty = _for_codes(text), _for_json(text), True
    starts = chain((found.start() for found in _START.finditer(written)), [len(written)])
    for found in chain(
        (_of_json(written[start:end], place) for start, end in pairwise(starts)),
        (_of_code(code, place) for code in codes_in(plain)),
        repeat(Found(place, fault=_HEADLESS), scraps_in(plain)),
    ):
        is_empty = False
        yield found
    if is_empty:
        yield whole


def _of_json(text: str, place: Words, is_all: bool = False) -> Found:
    """Unless it `is_all` of the text, whatever follows the hand-in is left unread."""

    def decode(text: str) -> object:
        try:
            return DECODER.decode(text) if is_all else DECODER.raw_decode(text)[0]
        except JSONDecodeError as error:
            raise InputError(_DAMAGED.filled(line=error.lineno)) from None

    try:
        return Found(place, read_hand_in(parse(text, decode, "JSON")))
    except InputError as error:
        name = _STUDENT.search(text)
        return Found(place, None, error.reason, read_label(name[1], "student") if name else "")


def _of_code(code: str, place: Words) -> Found:
    try:
        return Found(place, hand_in_from_code(code))
    except InputError as error:
        return Found(place, None, error.reason, student_in(code))


def _without_markup(text: str) -> str:
    """A tag that has a code in it stays."""
    text = _TAG.sub(lambda tag: tag[0] if MARK in tag[0] else "", text)
    with suppress(ValueError):  # A character's number can have too many digits.
        text = html.unescape(text)
    return text.replace("\xa0", " ")


def _for_codes(text: str) -> str:
    return _ESCAPED_GAP.sub("", _without_markup(text))


def _for_json(text: str) -> str:
    """As it was before it was pasted into a page, a cell or a word processor."""
    if _MARKUP.search(text) and not text.lstrip().startswith(("{", "[")):
        text = _without_markup(text)
    if _IN_A_CELL.search(text):
        text = text.replace('""', '"')
    return re.sub("[“”„]", '"', text) if _CURLED.search(text) else text
