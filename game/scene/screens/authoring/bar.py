"""The bar that is over the lab while an author previews a lesson, or sets up one of its steps."""

from ....readings.lessons.variants import MAX_VARIANT, varies
from ....session.actions import authoring
from ....session.actions.parts import on_draft
from ....session.lessons.writing import LessonDraft
from ....session.session import Session
from ....ui import icons, theme
from ....ui.boxes import Card, row
from ....ui.buttons import Button
from ....ui.canvas import STRONG
from ....ui.node import Node, do
from ....ui.text import Text
from ....ui.widget import Group

_HEIGHT = theme.FIELD_HEIGHT


def author_bar(session: Session) -> Node | None:
    say, draft, back = session.notation.say, session.draft, do(authoring.come_back)
    if session.lessons.is_previewing:
        leave = Button(say("Back to the editor"), back, is_main=True, height=_HEIGHT)
        return _bar(say("Preview: nothing is recorded"), *_variants(session), leave)
    if draft.errand is None:
        return None
    is_legal = not session.setup.refused_text
    if draft.errand == "change":
        title = say("Changing the set-up of step {number}", number=draft.chosen + 1)
        can_use, use = is_legal and draft.can_use(session.scenario), do(authoring.open_editor)
        return _bar(
            title,
            Button(say("Use this set-up"), use, is_main=True, enabled=can_use, height=_HEIGHT),
            Button(say("Cancel"), back, height=_HEIGHT),
        )
    can_add, add = is_legal and draft.can_add(session.scenario), do(authoring.add_step)
    hide = do(on_draft, LessonDraft.send_to_the_lab, None)
    return _bar(
        say("Set up step {number} of your lesson", number=len(draft.lesson.steps) + 1),
        Button(say("Add it as a step"), add, is_main=True, enabled=can_add, height=_HEIGHT),
        Button(say("Back to the editor"), back, height=_HEIGHT),
        Button(say("Hide this bar"), hide, icon=icons.cross, label="", height=_HEIGHT),
    )


def _bar(title: str, *controls: Node) -> Node:
    tools = Group(row(*controls, gap=6), name=title)
    content = row(Text(title, STRONG, least_width=130, grow=1), tools)
    return Card(content, name=title, padding=(10, 3), edge=theme.ACCENT)


def _variants(session: Session) -> list[Node]:
    say, lessons = session.notation.say, session.lessons
    if not varies(session.draft.lesson):
        return []
    previous, following = (
        Button(
            name,
            do(authoring.preview, lessons.index or 0, variant),
            icon=icon,
            label="",
            enabled=0 <= variant <= MAX_VARIANT,
            height=_HEIGHT,
        )
        for name, icon, variant in (
            (say("Previous variant"), icons.previous, lessons.variant - 1),
            (say("Next variant"), icons.following, lessons.variant + 1),
        )
    )
    name = say("Variant {number}", number=lessons.variant)
    return [previous, Text(name if lessons.variant else say("Your numbers")), following]
