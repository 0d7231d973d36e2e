"""Which action a key stands for just now."""

from ..browsing import has_next
from ..session import Session
from . import files, lab, solving
from .action import Action

ACTIONS = (*lab.ACTIONS, *files.FILE_ACTIONS)


def _by_key(listed: tuple[Action, ...]) -> dict[str, Action]:
    return {key: action for action in listed for key in action.keys}


_USUAL = _by_key(ACTIONS)
_BEFORE_A_LESSON = _USUAL | _by_key((files.START_LESSON,))
_IN_THE_SOLVER = _by_key((solving.UNDO, solving.REDO))
_IN_A_LESSON = _USUAL | _by_key((*files.GO_TO_STEP, *files.STEP_ACTIONS))


def action_for(key: str, shift: bool, session: Session) -> Action | None:
    """Shift makes no difference, unless an action asks for it."""
    lessons = session.lessons
    # A presenter's remote goes through the collisions that wait, before it starts a lesson.
    starts = lessons.can_start and not (session.ui.is_presenting and has_next(session.playback))
    table = _IN_A_LESSON if lessons.step else _BEFORE_A_LESSON if starts else _USUAL
    if session.ui.page == "solver":
        table = table | _IN_THE_SOLVER
    modifier, plus, name = key.rpartition("+")
    return (table.get(f"{modifier}{plus}Shift+{name}") if shift else None) or table.get(key)
