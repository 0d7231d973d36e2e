"""Which action a key stands for just now."""

from ...session.session import Session
from ...ui.keyboard import Key
from . import file_actions, lab_actions
from .action import Action

ACTIONS = (*lab_actions.ACTIONS, *file_actions.FILE_ACTIONS)


def _by_key(listed: tuple[Action, ...]) -> dict[str, Action]:
    return {key: action for action in listed for key in action.keys}


_USUAL = _by_key(ACTIONS)
_BEFORE_A_LESSON = _USUAL | _by_key((file_actions.START_LESSON,))
_IN_A_LESSON = _USUAL | _by_key((*file_actions.GO_TO_STEP, *file_actions.STEP_ACTIONS))


def action_for(key: Key, lab: Session) -> Action | None:
    """Shift makes no difference, unless an action asks for it."""
    table = (
        _IN_A_LESSON if lab.lessons.step else _BEFORE_A_LESSON if lab.lessons.can_start else _USUAL
    )
    modifier, plus, name = key.name.rpartition("+")
    return (table.get(f"{modifier}{plus}Shift+{name}") if key.shift else None) or table.get(
        key.name
    )
