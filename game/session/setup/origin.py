"""Where a set-up or a lesson came from, which decides what Save may write over."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path

from collision_lab.engine import Scenario

from ...files.document import Document
from ...files.reading import Stamp
from ...files.settings_file import View


def _new_name() -> str:
    return f"unsaved-{os.urandom(6).hex()}.toml"


@dataclass(eq=False)
class Origin:
    """One for each opening. It goes with the set-up through undo and redo."""

    saved: Document | None  # as it was opened or last saved; None if it is the user's work as it is
    path: Path | None = None
    stamp: Stamp | None = None  # of the file, when it held `saved`
    view: View | None = None  # its own view options, which hold only while it is open
    kept_as: str = field(default_factory=_new_name)  # the file for its unsaved changes
    has_own_title: bool = False  # rather than a built-in one, which a change makes untrue
    latest: Scenario | None = None  # its set-up, as it was last shown
    held: Scenario | None = None  # its set-up as a lesson's file or draft has it
    of_setup: "Origin | None" = None  # for a lesson whose file opens with a set-up of its own


def is_same_setup(first: Scenario, second: Scenario) -> bool:
    """Whatever their titles."""
    names = (each.name for each in fields(Scenario) if each.name not in ("title", "description"))
    return all(getattr(first, name) == getattr(second, name) for name in names)
