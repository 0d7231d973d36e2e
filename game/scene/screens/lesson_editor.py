"""Writing a lesson: its steps on the left, and the chosen one's form on the right."""

from itertools import islice

from ...files.lesson import MAX_STEPS, TITLE_ROOM
from ...session.actions import authoring, files, worksheets
from ...session.actions.parts import on_draft
from ...session.lessons.remarks import LONG_TITLE, Remark
from ...session.lessons.step_texts import shown
from ...session.lessons.writing import VARIANTS_TAB, WORDS_TAB, LessonDraft
from ...session.notices import Notice
from ...session.session import Session
from ...text.messages import message, plural
from ...ui import icons, theme
from ...ui.boxes import Aligned, Padded, Sized, Space, Whole, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import QUIET, Style
from ...ui.geometry import Box
from ...ui.menu import MenuRow
from ...ui.node import Node, Span, do
from ...ui.scroll import Entry, ListBox, Scroll
from ...ui.text import Text
from ...ui.widget import Group, Shortcuts
from .authoring.locks import locks_form
from .authoring.parts import Form, icon_button, line_field
from .authoring.questions import card_id
from .authoring.step import step_form
from .authoring.variants import variants_form
from .controls import button
from .page import page, report_or

_SIDE_BY_SIDE = 860  # layout units
_MOST_PUT_ASIDE = 4  # The File page lists them all.
_KEYS = (
    ("Ctrl+Z", do(authoring.change, LessonDraft.undo)),
    ("Ctrl+Y", do(authoring.change, LessonDraft.redo)),
    ("Ctrl+Shift+Z", do(authoring.change, LessonDraft.redo)),
)


def lesson_editor(session: Session, window: Box) -> Node:
    say, draft, has_steps = session.notation.say, session.draft, session.lessons.can_start
    is_wide, remarks = window.width >= _SIDE_BY_SIDE, draft.remarks(session.settings.language)
    outline, details = _outline(session, remarks, is_wide), _details(session, remarks, is_wide)
    body: Node = column(Whole(outline), details, gap=14, grow=1)
    if is_wide:
        body = row(
            Sized(outline, width=Span(250, 290), grow=1),
            Sized(details, width=Span(500, 700), grow=10),
            gap=22,
            align="stretch",
        )
    return page(
        session,
        window,
        say("Write a lesson"),
        Shortcuts(body, keys=_KEYS, grow=1),
        _message(session, remarks),
        Button(say("Preview as a student"), do(authoring.preview, 0), enabled=has_steps),
        Button(say("Save the lesson…"), do(authoring.save), enabled=has_steps),
        button(session, files.SHARE, enabled=has_steps),
        button(session, worksheets.WORKSHEETS),
        Button(say("Close"), do(authoring.close_editor)),
        reveals=None if is_wide else card_id(draft, draft.opened),
    )


def _outline(session: Session, remarks: list[list[Remark]], is_wide: bool) -> Node:
    draft, notation, say = session.draft, session.notation, session.notation.say
    name = say("The lesson’s title")
    titles = (
        shown(step.title, notation.language) or say("Untitled") for step in draft.lesson.steps
    )
    rows = min(max(len(remarks), 1), 5)
    steps = ListBox(
        id="steps",
        name=say("Steps"),
        entries=tuple(
            Entry(f"{index + 1}   {title}", icons.caution if remarks[index] else None)
            for index, title in enumerate(titles)
        ),
        chosen=draft.chosen if draft.step else None,
        choose=do(on_draft, LessonDraft.choose),
        rows=Span(3, 8) if is_wide else Span.of(rows),
        grow=1,
    )
    add = Button(
        say("+ Add the present set-up as a step"),
        do(authoring.add_step),
        is_main=draft.step is None,
        enabled=draft.can_add(session.scenario),
        height=34,
    )
    return column(
        Group(line_field(draft, None, name, notation, hint=name), name=name, leads=True),
        add,
        steps,
        _step_tools(session),
    )


def _step_tools(session: Session) -> Node:
    draft, say, step = session.draft, session.notation.say, session.draft.step
    moves = (
        icon_button(
            name, icon, do(authoring.change, LessonDraft.move_step, by), enabled=draft.can_move(by)
        )
        for name, icon, by in (
            (say("Move the step up"), icons.upward, -1),
            (say("Move the step down"), icons.downward, 1),
        )
    )
    duplicate = do(authoring.change, LessonDraft.duplicate_step)
    tools = row(
        *moves,
        Button(
            say("Duplicate"), duplicate, enabled=bool(step and draft.can_add(step.setup)), grow=1
        ),
        Button(say("Remove"), do(authoring.remove_step), enabled=step is not None, grow=1),
        gap=5,
    )
    return Group(tools, name=say("Steps"))


def _details(session: Session, remarks: list[list[Remark]], is_wide: bool) -> Node:
    draft, say = session.draft, session.notation.say
    if (step := draft.step) is None:
        advice = say("Set up the balls in the lab, and then add that as the first step.")
        go = Aligned(Button(say("Set them up…"), do(authoring.set_up_a_step), height=34))
        invitation = Text(advice, Style(18, theme.MUTED), "center")
        return Aligned(column(invitation, go, _put_aside(session), gap=14), grow=1)
    form = Form(draft, step, remarks[draft.chosen], session.notation, session.host.has_keys)
    if draft.tab == WORDS_TAB:
        present = session.scenario, session.setup.without_stale_words
        is_new = not any(each.setup in present for each in draft.lesson.steps)
        content = step_form(form, is_new and draft.can_use(session.scenario))
    else:
        content = variants_form(form) if draft.tab == VARIANTS_TAB else locks_form(form)
    # The padding keeps a focus ring in sight when the form scrolls.
    content = Padded(content, (0, 4))
    if is_wide:
        place, name = (draft.chosen, draft.tab), say("Step {number}", number=draft.chosen + 1)
        opened = card_id(draft, draft.opened)
        content = Scroll(content, id=("form", place), name=name, reveals=opened, grow=1)
    return column(_tabs(form), content, gap=6, grow=1)


def _put_aside(session: Session) -> Node | None:
    """After a restart, this is where an author looks for a lesson that was never saved."""
    unsaved, name = session.keeper.unsaved, session.notation.say("Or go on with an unsaved lesson")
    rows = [
        MenuRow(
            session.notation.show(unsaved.label(piece)),
            do(authoring.go_on_writing, piece.kept_as),
            id=("piece", piece.kept_as),
        )
        for piece in islice(filter(unsaved.is_lesson, session.keeper.pieces), _MOST_PUT_ASIDE)
    ]
    if not rows:
        return None
    return column(Text(name, QUIET, "center"), Group(column(*rows, gap=3), name=name), gap=6)


def _tabs(form: Form) -> Node:
    say, draft, count = form.notation.say, form.draft, len(form.step.vary)
    name = say("Step {number}", number=draft.chosen + 1)
    variants = say("Variants") + (f" ({count})" if count else "")
    has_trouble = any(remark.place is None for remark in form.remarks)
    labels = name, f"{variants} !" if has_trouble else variants, say("Shown and locked")
    tabs = Switch(
        name, labels, draft.tab, do(on_draft, LessonDraft.show_tab), look="tab", id="tabs"
    )
    preview = Button(say("Preview this step"), do(authoring.preview, draft.chosen))
    return row(tabs, Space(), preview, gap=0)


def _message(session: Session, remarks: list[list[Remark]]) -> Notice:
    if refusal := session.draft.entries.refusal:
        return Notice("error", refusal.reason)
    if len(session.draft.lesson.title) > TITLE_ROOM:
        return report_or(session, session.notation.show(LONG_TITLE))
    hint = message(
        "Close this page to set up the next step in the lab. A lesson has up to {count} steps.",
        count=MAX_STEPS,
    )
    if unfinished := [str(index + 1) for index, each in enumerate(remarks) if each]:
        hint = plural(
            "Step {steps} needs a look before you hand the lesson out.",
            "Steps {steps} need a look before you hand the lesson out.",
            len(unfinished),
            steps=", ".join(unfinished),
        )
    return report_or(session, session.notation.show(hint))
