"""A document in a link, after its #. People keep links, so format 1 must never change.

A packed document is the format's number, and then its TOML, packed with the dictionary below.
After that, or after a built-in name, /v7 names variant 7 of a lesson that varies.
"""

import os
import re
from dataclasses import replace

from collision_lab.engine import InputError
from collision_lab.engine.values import quote

from ..text.messages import input_error, message
from .document import (
    BUILT_IN,
    LESSONS,
    MORE,
    PRESETS,
    Document,
    built_in,
    built_in_text,
    document_from_text,
    open_document,
)
from .document_text import document_text
from .gases import listed_balls
from .packing import LONGEST, MOST_BYTES, Packing, without_gaps
from .reading import errors_in, nearest

FORMAT = 1
_SHORTEST_BALL = 50  # bytes

_DICTIONARY = (
    b" the collision. What is the total momentum and kinetic energy of ball 1 after before "
    b"Predict that with will how much when then each they their does which moving at rest speed "
    b'"percent lost" "energy lost" "angle between" "momentum x" "kinetic energy" "change" '
    b'"direction" "center of mass"\n[[explosion]]\ntime = 1\nenergy = \nballs = [1, 2]\n'
    b"gas_rule = true\n\n[[gas]]\ncount = 100\nspeed = 1\nregion = { x = [-5, 0], y = [\nseed = 1\n"
    b"\n[view]\ntrails = false\nmomentum_arrows = false\nvalues_on_arrows = true\ngrid = true\n"
    b"snap_to_grid = false\nspeed_and_direction = false\ndigits = 2\n"
    b'\n[lesson]\ntitle = "\nopen_at = 1\n\n[[lesson.step]]\ntitle = "Step "\ninstruction = "'
    b'."\npanels = ["right now", "impact", "working", "momenta", "graphs"]\nlocked = ["mass", '
    b'"radius", "position", "velocity", "restitution", "mode", "balls", "arena", "explosion"]\n'
    b'frame = "lab"\n\n[lesson.step.question]\nask = "velocity x"\nball = 1\nanswer = "number"\n'
    b'text = "\n\n[lesson.step.setup]\nmode = "1d"\nrestitution = 0\n\n[lesson.step.setup.arena]\n'
    b"\n[[lesson.step.setup.ball]]\nmass = 2\nposition = [1, 0]\nvelocity = [-1, 0]\n"
    b'format = 1\ntitle = "\ndescription = "\nmode = "2d"\nrestitution = 1\n'
    b"\n[arena]\nwidth = 10\nheight = 6\nwalls = false\n"
    b"\n[[ball]]\nmass = 1\nposition = [-3, 0]\nvelocity = [2, 0]\n"
    b"\n[[ball]]\nmass = 1\nposition = [0, 0]\nvelocity = [0, 0]\nradius = 0.3\n\n"
)
_ESCAPE = re.compile("%(?:25)*([0-7][0-9A-F])", re.IGNORECASE)
_PACKED = re.compile("([0-9]{1,3})(?![0-9])([A-Z2-7]*)")
_VARIANT = re.compile("[A-Z0-9]+/V([0-9]{1,9})")
_LINK = re.compile(r"\w://|(^\W*|/|\.html?)(#|%23)|^\W*[0-9][A-Z][A-Z2-7\s]{20}")
# A link in a text file, or as Windows, Linux and macOS save one that is dragged from a browser.
_LINK_FILE = re.compile(
    r"\s*(https?://|file://|\[InternetShortcut|\[Desktop Entry|<\?xml[^>]*>\s*<!DOCTYPE plist)"
)
_CUT_OFF = message("This link is cut off. Copy all of it, or ask for it again.")
_DAMAGED = message("This link is damaged: part of it is missing or changed. Ask for it again.")
_TOO_LONG = message("This link holds more than a link may. Ask for the file instead.")
_PACKING = Packing(_DICTIONARY, _CUT_OFF, _DAMAGED, _TOO_LONG)


def is_link(text: str) -> bool:
    return bool(_LINK.search(text[:LONGEST]))


def names_link(source: str) -> bool:
    return is_link(source) and not os.path.exists(source)  # noqa: PTH110 - never raises


def is_link_file(text: str) -> bool:
    return bool(_LINK_FILE.match(text)) and "://" in text


def open_source(source: str) -> Document:
    """What a command line names: a built-in document, a file or a link."""
    return document_from_link(source) if names_link(source) else open_document(source)


def name_of(document: Document) -> str | None:
    """The name of the built-in document that it equals, whatever its view options."""
    bare, names = replace(document, view=None), LESSONS if document.lesson else (*PRESETS, *MORE)
    # Titles come first, since opening a built-in gas takes a while.
    titled = (name for name in names if f'"{document.title}"' in built_in_text(name))
    return next((name for name in titled if replace(built_in(name), view=None) == bare), None)


def fragment_of(document: Document, variant: int | None = None) -> str | None:
    """What follows the # in its link. None if it is too large for one."""
    if len(listed_balls(document.scenario)) > MOST_BYTES // _SHORTEST_BALL:
        return None  # without the time that writing them all would take
    name = name_of(document)
    fragment = name or packed(document_text(document))
    if fragment and variant is not None:
        return f"{fragment}/{'v' if name else 'V'}{variant}"
    return fragment


def packed(text: str) -> str | None:
    letters = _PACKING.packed(text)
    return letters and f"{FORMAT}{letters}"


def document_from_link(link: str) -> Document:
    """`link` is a whole one, or what follows its #. Raises `InputError`."""
    # Escapes and wrapping can make a link several times as long. What follows it is not read.
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), link[: 10 * LONGEST])
    if "#" not in text and "://" in text:
        raise input_error("This link holds no set-up: it has no #. It may be cut off.")
    # The words in front of a link may have a # of their own.
    mark = text.find("#", max(text.find("://"), 0))
    fragment = text[(mark if mark >= 0 else text.find("#")) + 1 :].lstrip("#").strip()
    if not fragment:
        raise InputError(_CUT_OFF)
    document = _document_in(fragment)
    named = _VARIANT.match(without_gaps(fragment))
    return replace(document, variant=int(named[1]) if named else None)


def _document_in(fragment: str) -> Document:
    if not (found := _PACKED.match(without_gaps(fragment))):
        return _named(fragment)
    if int(found[1]) > FORMAT and found[2]:
        raise input_error("This link was made by a newer Collision Lab. Open it with that.")
    if int(found[1]) != FORMAT:
        raise InputError(_DAMAGED)
    unpacked = _PACKING.unpacked(found[2])
    with errors_in(message("The link cannot be opened")):
        return document_from_text(unpacked)


def _named(fragment: str) -> Document:
    name = re.split(r"[^\w-]", fragment.lower(), maxsplit=1)[0].strip("_-") or fragment
    if name in BUILT_IN:
        return built_in(name)
    if guess := nearest(name, BUILT_IN, at_least=0.5):
        raise input_error(
            "The link asks for {name}, which is not built in. Did you mean “{guess}”?",
            name=quote(name),
            guess=guess,
        )
    raise input_error("The link asks for {name}, which is not built in.", name=quote(name))
