"""Pictures for balls and logos: built-in ones, and PNG or JPEG files.

A document holds only a picture's name. What is in the file never goes into a link or a saved file.
"""

import os
import struct
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from collision_lab.engine import Scenario
from collision_lab.engine.balls import with_changes
from collision_lab.engine.values import quote

from ..text.messages import input_error
from .reading import errors_in, read_bytes, read_label

FROM_ABOVE = ("car-from-above",)  # The others are seen from the side. All face right.
BUILT_IN_PICTURES = (
    *("truck", "car", "bike", "train", "rocket", "football", "egg", "cracked-egg"),
    *FROM_ABOVE,
)
MOST_BYTES, MOST_PIXELS = 5_000_000, 5_000_000  # so that a window still opens at once
MOST_FILES = 16  # in a set-up

_SUFFIXES = (".png", ".jpg", ".jpeg")
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
_JPEG_FRAMES, _JPEG_END = (0xC0, 0xC1, 0xC2), b"\xff\xd9"
_MOST_PARTS = 10_000  # of a file


class Picture(NamedTuple):
    name: str
    data: bytes  # all of its file
    width: int
    height: int


class _FileName(str):
    """The name of a file that has been read. It takes the picture wherever its ball goes."""

    picture: Picture


def picture_of(name: str) -> Picture | None:
    """What a ball's `picture` shows. None if it names a file that was not there to read."""
    if isinstance(name, _FileName):
        return name.picture
    return _built_in(name) if name in BUILT_IN_PICTURES else None


def read_picture_name(value: object, key: str) -> str:
    """A file must be in the document's own folder, or below it."""
    if (name := read_label(value, key)).lower() in BUILT_IN_PICTURES:
        return name.lower()
    if not name.lower().endswith(_SUFFIXES):
        raise input_error(
            "{key}: {text} is not a PNG or JPEG file, nor one of these: {known}.",
            key=key,
            text=quote(name),
            known=", ".join(BUILT_IN_PICTURES),
        )
    if (path := PureWindowsPath(name)).anchor or ".." in path.parts:
        raise input_error(
            "{key}: {text} is in another folder. Put it beside this file, and give only its name.",
            key=key,
            text=quote(name),
        )
    return name


def with_pictures(scenario: Scenario, folder: Path) -> Scenario:
    """An equal scenario, whose balls' picture files have been read. Raises `InputError`."""
    wanted = {
        row: looks.picture
        for row, looks in scenario.looks.items()
        if looks.picture and not picture_of(looks.picture)
    }
    names = {name: _FileName(name) for name in wanted.values()}
    if len(names) > MOST_FILES:
        raise input_error("A set-up can have {count} picture files.", count=MOST_FILES)
    for name in names.values():
        name.picture = open_picture(str(name), folder)
    balls = scenario.balls
    changes = {row: replace(balls[row], picture=names[name]) for row, name in wanted.items()}
    return replace(scenario, balls=with_changes(balls, changes)) if changes else scenario


def open_picture(name: str, folder: Path) -> Picture:
    if name in BUILT_IN_PICTURES:
        return _built_in(name)
    path = folder / name.replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise input_error(
            "There is no picture {text} in {folder}.", text=quote(name), folder=folder.absolute()
        )
    with errors_in(name):
        return picture_in(read_bytes(str(path), MOST_BYTES), name)


def picture_in(data: bytes, name: str) -> Picture:
    """Only its outline is checked, since decoding a huge one would take seconds."""
    if len(data) > MOST_BYTES:
        raise input_error("The file is larger than {size} MB.", size=MOST_BYTES // 1_000_000)
    width = height = 0
    with suppress(struct.error):
        width, height = _png_size(data) or _jpeg_size(data) or (0, 0)
    if not width * height:
        raise input_error("This is not a PNG or JPEG picture, or it is damaged.")
    if width * height > MOST_PIXELS:
        raise input_error(
            "It has {width} × {height} pixels. Make it smaller: 2000 × 2000 is plenty.",
            width=width,
            height=height,
        )
    return Picture(name, data, width, height)


@cache
def _built_in(name: str) -> Picture:
    path = files("collision_lab.assets") / "pictures" / f"{name}.png"
    return picture_in(path.read_bytes(), name)


def _png_size(data: bytes) -> tuple[int, int] | None:
    """Each chunk has a length, a kind, its content and a checksum."""
    at, has_pixels = len(_PNG), False
    for _ in range(_MOST_PARTS if data.startswith(_PNG + b"\0\0\0\rIHDR") else 0):
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(data[at + 4 : end]):
            break
        if kind == b"IEND" and has_pixels:
            return struct.unpack_from(">II", data, 16)
        at, has_pixels = end + 4, has_pixels or kind == b"IDAT"
    return None


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    """Each segment has a mark, a kind and a length. A file that is cut off lacks its end."""
    at = len(_JPEG)
    for _ in range(_MOST_PARTS if data.startswith(_JPEG) else 0):
        mark, kind, length, height, width = struct.unpack_from(">BBHxHH", data, at)
        if mark != 0xFF:
            break
        if kind in _JPEG_FRAMES:
            return (width, height) if data.find(_JPEG_END, at) > 0 else None
        at += 1 if kind == 0xFF else 2 + length
    return None
