"""Reading the picture files that a document's balls name."""

from dataclasses import replace
from pathlib import Path

from .document import Document
from .pictures import with_pictures


def with_all_pictures(document: Document, folder: Path) -> Document:
    """An equal document, whose lesson has its pictures too. Raises `InputError`."""
    if lesson := document.lesson:
        steps = (step._replace(setup=with_pictures(step.setup, folder)) for step in lesson.steps)
        lesson = lesson._replace(steps=tuple(steps))
    return replace(document, scenario=with_pictures(document.scenario, folder), lesson=lesson)
