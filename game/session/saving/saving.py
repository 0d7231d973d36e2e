"""Saving the open lesson, or else the set-up, and keeping what a file's author wrote."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...files.document import Document
from ...files.document_text import document_text
from ...files.reading import read_label, stamp_of
from ...files.settings_file import View
from ...files.writing import write_file
from ...text.messages import Words, joined, message, plural
from ..lessons.taking import Lessons
from ..setup.origin import Origin
from ..setup.setup import Setup

_LOOSE_SETUP = message(
    " The present set-up is in no step, so it is not in the file. “Write a lesson…” can add it."
)
_LESSON_WAITS = message(" It opens with the present set-up, and its lesson waits under Lessons.")
_REWRITTEN = message(" It lists every ball, and has none of the original’s comments.")
_WITHOUT_COMMENTS = message(" It has none of the original’s comments.")


class Saving(NamedTuple):
    """All of one save, as of the moment when it was asked for."""

    path: Path
    origin: Origin
    document: Document
    of_setup: Origin | None  # the set-up beside the lesson, if the file has one
    note: Words
    is_from_first_step: bool = False

    def kept_text(self) -> str | None:
        """The new text, or None if what the author wrote cannot be kept. It may take long."""
        if not (self.origin.path and self.origin.saved):
            return document_text(self.document)
        from ...files.document_revision import revised_text  # slow to import

        return revised_text(self.origin.saved, self.document)

    def text(self, kept_text: str | None) -> str:
        return kept_text or document_text(self.document)

    def write(self, kept_text: str | None, make_folder: bool = False) -> Words:
        """Returns what to add to “Saved”."""
        origin, path, text = self.origin, self.path, self.text(kept_text)
        is_same_file = origin.stamp and origin.stamp == stamp_of(path)
        if not (is_same_file and origin.saved and origin.saved.text == text):
            write_file(path, text.encode(errors="replace"), make_folder)
        origin.saved, origin.view = replace(self.document, text=text), self.document.view
        origin.path, origin.stamp, origin.of_setup = path.absolute(), stamp_of(path), self.of_setup
        if self.of_setup:
            self.of_setup.held = self.document.scenario
        if kept_text:
            return self.note
        return joined(self.note, _WITHOUT_COMMENTS if "gas]]" in text else _REWRITTEN)


def saving_of(
    setup: Setup,
    lessons: Lessons,
    own_view: View,
    path: Path,
    *,
    from_first_step: bool,
    has_loose_setup: bool,
) -> Saving:
    origin = lessons.origin_to_save
    view = origin.view if origin.path else origin.view or own_view
    if not lessons.can_start:
        scenario = setup.scenario
        if not (origin.has_own_title or scenario == setup.as_loaded):  # it may no longer be true
            scenario = replace(scenario, title=read_label(path.stem, "title"), description="")
        return Saving(path, origin, Document(scenario, view), None, "")

    document, of_setup = replace(lessons.document, view=view), origin.of_setup
    note = changed_steps([*lessons.changes])
    if from_first_step:
        assert document.lesson
        document = replace(document, scenario=document.lesson.steps[0].setup, step=0)
        of_setup = None
    elif has_loose_setup and setup.origin is not of_setup:
        if path.absolute() == origin.path:
            note = joined(note, _LOOSE_SETUP)
        else:
            document = replace(document, scenario=setup.with_true_words, step=None)
            of_setup, note = setup.origin, joined(note, _LESSON_WAITS)
    return Saving(path, origin, document, of_setup, note, from_first_step)


def changed_steps(steps: list[int]) -> Words:
    if not steps:
        return ""
    return plural(
        " Step {steps} now has the set-up as you changed it.",
        " Steps {steps} now have the set-ups as you changed them.",
        len(steps),
        steps=", ".join(str(step + 1) for step in sorted(steps)),
    )
