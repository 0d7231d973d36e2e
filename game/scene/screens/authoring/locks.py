"""What a step shows, and what it keeps a student from changing."""

from ....files.lesson import (
    BALL_LOCKS,
    FRAME_LABELS,
    FRAMES,
    LOCK_LABELS,
    PANEL_LABELS,
    lock_name,
    offered,
)
from ....readings.tables import ball_name
from ....session.actions import authoring
from ....session.lessons import step_edits
from ....session.lessons.step_edits import is_all_locked, is_locked
from ....text.messages import capitalized
from ....ui.boxes import column, row
from ....ui.buttons import Checkbox, Switch
from ....ui.canvas import HEADING, QUIET
from ....ui.node import Node, do
from ....ui.text import Text
from .parts import Form, NamedCheckbox, checkboxes, labeled, number_field

_MOST_LISTED = 6  # balls


def locks_form(form: Form) -> Node:
    say, show, step = form.notation.say, form.notation.show, form.step
    frames = tuple(capitalized(show(label)) for label in FRAME_LABELS.values())
    choose = do(authoring.edit, step_edits.choose_frame)
    panels = (
        Checkbox(
            capitalized(show(PANEL_LABELS[panel])),
            do(authoring.edit, step_edits.switch_panel, panel),
            panel in step.panels,
        )
        for panel in offered(PANEL_LABELS, step.setup)
    )
    switch_all = do(authoring.edit, step_edits.switch_all_locks)
    locks = (
        Checkbox(say("Everything"), switch_all, is_all_locked(step)),
        *(_lock(form, lock) for lock in offered(LOCK_LABELS, step.setup)),
    )
    return column(
        Text(say("What students see"), HEADING),
        labeled(say("Frame"), row(Switch(say("Frame"), frames, FRAMES.index(step.frame), choose))),
        labeled(say("Shown"), checkboxes(say("Shown"), panels)),
        Text(say("What students cannot change"), HEADING),
        labeled(say("Locked"), checkboxes(say("Locked"), locks)),
        *_of_each_ball(form),
        gap=10,
    )


def _of_each_ball(form: Form) -> list[Node]:
    say, step, count = form.notation.say, form.step, len(form.step.setup.balls)
    if count == 1:
        return []
    extra = min(form.draft.extra_ball, count - 1)
    own = {int(lock.rpartition(" ")[2]) - 1 for lock in step.locked if lock != lock_name(lock)}
    # Freeing one ball of a crowd gives all the others a lock of their own.
    balls = {*range(min(count, _MOST_LISTED)), *sorted(own)[: 2 * _MOST_LISTED], extra}
    lines: list[Node] = [Text(say("Or lock a value of one ball only:"), QUIET)]
    for ball in sorted(balls):
        name = form.notation.show(ball_name(ball))
        boxes = (_lock(form, f"{lock} {ball + 1}", name) for lock in BALL_LOCKS)
        lines.append(labeled(name, checkboxes(name, boxes)))
    if count > _MOST_LISTED:
        name = say("Another ball")
        field = number_field(form, "ball", name, extra + 1, do(authoring.type_ball))
        lines.append(labeled(name, row(field)))
    return lines


def _lock(form: Form, lock: str, ball: str = "") -> Checkbox:
    label = form.notation.show(LOCK_LABELS[lock_name(lock)])
    return NamedCheckbox(
        capitalized(label),
        do(authoring.edit, step_edits.switch_lock, lock),
        is_locked(form.step, lock),
        whole_name=f"{ball}, {label}" if ball else capitalized(label),
    )
