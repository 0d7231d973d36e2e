"""Reading the picture files that a document's balls name."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from collision_lab.engine import InputError

from ..text.messages import Words, message
from .document import Document
from .pictures import with_pictures


def with_all_pictures(document: Document, folder: Path) -> Document:
    """An equal document, whose lesson has its pictures too. Raises `InputError`."""
    if lesson := document.lesson:
        steps = (step._replace(setup=with_pictures(step.setup, folder)) for step in lesson.steps)
        lesson = lesson._replace(steps=tuple(steps))
    return replace(document, scenario=with_pictures(document.scenario, folder), lesson=lesson)


def with_pictures_found(document: Document, folder: Path) -> Document:
    """For the lab, where a picture that was left behind must not keep the work from opening."""
    with suppress(InputError):
        return with_all_pictures(document, folder)
    return document


def picture_trouble(document: Document, folder: Path) -> Words:
    try:
        with_all_pictures(document, folder)
    except InputError as error:
        return message("{error} The balls are shown without their pictures.", error=error.reason)
    return ""
