"""How a question, or a whole step, stands: as a sign, and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from ...session.lessons.coursework import Standing
from ...text.messages import Words, message
from ...ui.buttons import Button
from ...ui.frozen import frozen


class Shown(NamedTuple):
    sign: str
    words: Words


# A step stands as the first of these that any of its questions does.
STANDINGS: dict[Standing, Shown] = {
    "unchecked": Shown("?", message("Not checked yet")),
    "open": Shown("", message("Not answered")),
    "wrong": Shown("✗", message("Not right yet")),
    "right later": Shown("(✓)", message("Right at a later try")),
    "right at first": Shown("✓", message("Right at the first try")),
    "written": Shown("✓", message("Answered, for your teacher to read")),
}


def of_step(standings: Sequence[Standing]) -> Shown:
    if "open" in standings and {*standings} != {"open"}:
        done = sum(each != "open" for each in standings)
        return Shown(f" ({done}/{len(standings)})", message("Partly answered"))
    return next((STANDINGS[each] for each in STANDINGS if each in standings), Shown("", ""))


@frozen(kw_only=True)
class Chip(Button):
    """Its `words` say what its sign does."""

    words: str

    def spoken(self) -> str:
        return self.words
