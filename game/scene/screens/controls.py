"""Buttons for the table of actions, and the set-up's values, as the session has them."""

from typing import Any

from ...session.actions.action import Action
from ...session.session import Session
from ...session.setup.fields import E_FIELD, Field
from ...text.messages import message_in
from ...ui.buttons import Button, Checkbox, Icon
from ...ui.events import COMMAND_KEY, LEFT_TO_A_BROWSER
from ...ui.node import do
from ..panels.values import Value

_CAPS = {
    "Ctrl": message_in("key", "Ctrl"),
    "Shift": message_in("key", "Shift"),
    "Space": message_in("key", "Space"),
    "Home": message_in("key", "Home"),
    "End": message_in("key", "End"),
    "Delete": message_in("key", "Delete"),
    "Page Up": message_in("key", "Page Up"),
    "Page Down": message_in("key", "Page Down"),
}


def button(session: Session, action: Action, icon: Icon | None = None, **options: Any) -> Button:
    """With an icon, its label is not drawn, unless `label` is given too."""
    notation = session.notation
    usual: dict[str, Any] = {
        "name": notation.show(action.label),
        "label": "" if icon else None,
        "lit": action.is_on(session),
        "enabled": action.enabled(session),
        "tip": tip_of(action, session),
    }
    return Button(action=do(action.run), icon=icon, repeats=action.repeats, **usual | options)


def checkbox(session: Session, action: Action) -> Checkbox:
    notation = session.notation
    name, tip = notation.show(action.label), tip_of(action, session)
    return Checkbox(
        name, do(action.run), action.is_on(session), enabled=action.enabled(session), tip=tip
    )


def key_of(action: Action, session: Session) -> str:
    """As it is printed on the user's keyboard. It is empty if a browser keeps that key."""
    if not action.keys or (session.host.address and action.keys[0] in LEFT_TO_A_BROWSER):
        return ""
    keys = action.keys[0].replace("Ctrl", COMMAND_KEY).split("+")
    return "+".join(session.notation.show(_CAPS.get(key, key)) for key in keys)


def tip_of(action: Action, session: Session) -> str:
    tip = session.notation.show(action.help)
    key = tip and session.host.has_keys and key_of(action, session)
    return f"{tip} ({key})" if key else tip


def value_of(session: Session, field: Field) -> Value:
    setup, scenario = session.setup, session.scenario
    is_stuck = field == E_FIELD and scenario.contact == "stick"  # which is e = 0, whatever is kept
    return Value(
        field,
        number=0.0 if is_stuck else field.value(scenario),
        text="0" if is_stuck else setup.text(field),
        is_refused=field in setup.refused_text,
        is_automatic=field.is_automatic(scenario),
        is_used=field.is_used(scenario),
        is_locked=not setup.allows(field.lock, field.ball),
        least=field.least(scenario),
    )
