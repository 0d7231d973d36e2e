"""The class page. Its lists come a page at a time, so that thousands cost no more than a few."""

from collections.abc import Callable

from ...files.hand_in_search import Found
from ...session.actions import marking as actions
from ...session.actions.parts import on_marking
from ...session.marking.marking import TABS, Marking
from ...session.marking.roll import Roll
from ...session.session import Session
from ...text.abridging import abridged
from ...text.messages import from_scenario, plural
from ...ui import theme
from ...ui.boxes import Aligned, Card, Sized, Whole, column, row
from ...ui.buttons import Button, Checkbox, Switch
from ...ui.canvas import BODY, HEADING, QUIET, STRONG, TITLE
from ...ui.field import Field
from ...ui.geometry import Box
from ...ui.node import Node, Span, do
from ...ui.scroll import Scroll
from ...ui.text import Text
from ..panels.class_questions import question_card, question_heading
from ..panels.class_table import SCROLL_KEYS, class_table, legend, verdict_sign
from ..panels.pager import Pager
from ..panels.sections import is_cramped
from .marked_student import WARNING, marked_student
from .page import close_button, page, report_or

ON_A_PAGE = 40

_CELLS_ON_A_PAGE = 1000
_QUESTIONS_ON_A_PAGE = 20
_SHOW_STUDENT = do(on_marking, Marking.show_student)


def marking(session: Session, window: Box) -> Node:
    state, say = session.marking, session.notation.say
    if state.roll is None:
        body = _invitation(session)
    elif state.student is None:
        body = _class(session, state.roll)
    else:
        body = marked_student(session, state.roll, state.student)
    body = column(_stopped(session), Whole(body, grow=1) if is_cramped(window) else body, grow=1)
    title = say("Mark a class")
    if state.roll and (own := state.roll.marks.marker.lesson.title):
        title = say("Marks: {title}", title=abridged(session.notation.show(from_scenario(own))))
    message = report_or(session, _hint(session))
    return page(session, window, title, body, message, *_buttons(session), keys=SCROLL_KEYS)


def _hint(session: Session) -> str:
    say, state = session.notation.say, session.marking
    if not state.roll:
        return say("Hand-ins are marked on this computer, and nothing is uploaded.")
    if state.hides_names:
        return say("The names are hidden, and the order is shuffled. The gradebook has the names.")
    kept = say("The marks last until the lab is closed. Export the gradebook to keep them.")
    is_listing = state.tab == "students" and state.student is None
    return say("Press a name to see the attempts.") + " " + kept if is_listing else kept


def _buttons(session: Session) -> list[Node]:
    say, state = session.notation.say, session.marking
    export = Button(
        say("Export the gradebook…"), do(actions.export_gradebook), enabled=state.is_up_to_date
    )
    verb = say("Yes, clear") if actions.is_asking_to_clear(session) else say("Clear")
    return [
        *((*_ways_in(session), export) if state.roll else ()),
        *([Button(verb, do(actions.clear), id="clear the class")] if state.founds else ()),
        close_button(session),
    ]


def _ways_in(session: Session, is_main: bool = False) -> tuple[Node, Node]:
    """A page cannot ask for the clipboard, so it has a field to paste into."""
    say = session.notation.say
    files = Button(say("Add files…"), do(actions.choose_files), is_main=is_main)
    if not session.host.picker:
        return files, Button(say("Paste codes"), do(actions.paste))
    return files, Field(
        id="codes",
        name=say("Paste codes"),
        hint=say("Paste codes"),
        text="",
        commit=do(actions.take_typed),
        is_words=True,
        width=Span.of(160),
        height=theme.CONTROL_HEIGHT,
    )


def _stopped(session: Session) -> Node | None:
    say = session.notation.say
    if session.marking.is_up_to_date or session.jobs.doing:
        return None
    words = Text(say("Marking was stopped, so some hand-ins may be missing."), WARNING)
    return row(words, Button(say("Go on marking"), do(on_marking, Marking.mark), is_main=True))


def _invitation(session: Session) -> Node:
    say, state = session.notation.say, session.marking
    heading = say("Drop the hand-ins here")
    advice = say(
        "A folder, a zip from your course platform, or single files will do. So will any text "
        "with the students’ codes in it."
    )
    if not state.is_up_to_date and session.jobs.doing:
        heading = say("Marking…")
    elif (title := state.wanted_title) is not None:
        heading = say("Which lesson are they for?")
        advice = say("Drop the lesson’s file here, add it, or paste its link.")
        if title:
            advice = say("The hand-ins are for “{title}”.", title=abridged(title)) + " " + advice
    words = column(
        Text(heading, TITLE, "center"),
        Text(advice, QUIET, "center"),
        Aligned(row(*_ways_in(session, is_main=True))),
        Aligned(_hiding(session)),
        gap=14,
    )
    inside = Aligned(Sized(words, width=Span(200, 460)), padding=(0, 16))
    zone = Card(inside, name=heading, color=theme.WELL, edge=theme.EDGE, grow=1)
    if not (state.is_up_to_date and state.unmarked):
        return zone
    return column(zone, Text(say("Problems"), HEADING), _problems(session, None), grow=1)


def _hiding(session: Session) -> Node:
    is_hidden = session.marking.hides_names
    action = do(on_marking, Marking.hide_names, not is_hidden)
    return Checkbox(session.notation.say("Hide the names"), action, is_hidden)


def _class(session: Session, roll: Roll) -> Node:
    say, state = session.notation.say, session.marking
    names = (
        say("Students ({count:,})", count=len(roll.students)),
        say("Questions"),
        say("Written answers"),
        say("Problems ({count:,})", count=len(roll.marks.unmarked) + len(roll.noted)),
    )
    chosen, show = TABS.index(state.tab), do(on_marking, Marking.show_tab)
    tabs = Switch(say("Views of the class"), names, chosen, show, look="tab", grow=1)
    body = (_students, _questions, _written, _problems)[chosen](session, roll)
    return column(row(tabs, _hiding(session)), body, grow=1)


def _pager(session: Session, name: str, rows: int, on_a_page: int = ON_A_PAGE) -> Pager:
    in_sight = session.marking.rows_in_sight.get(name, 0)
    return Pager(in_sight, rows, on_a_page, do(on_marking, Marking.look_at, name))


def _paged(session: Session, name: str, pager: Pager, node_of: Callable[[int], Node]) -> Node:
    listed = column(*map(node_of, pager.shown))
    scrolled = Scroll(listed, id=(name, pager.shown.start), name=name, keys=SCROLL_KEYS, grow=1)
    return pager.above(scrolled, session.notation)


def _students(session: Session, roll: Roll) -> Node:
    notation, state, asked = session.notation, session.marking, roll.marks.marker.asked
    say, rows = notation.say, roll.rows_named(state.search)
    on_a_page = min(ON_A_PAGE, _CELLS_ON_A_PAGE // (len(asked) + 3))
    search = Field(
        id="find a name",
        name=say("Find a name"),
        hint=say("Find a name"),
        text=state.search,
        commit=do(on_marking, Marking.find_name),
        commits_as_typed=True,
        is_words=True,
        width=Span(160, 200),
    )
    can_search = (len(roll.students) > on_a_page or state.search) and not roll.hides_names
    body: Node = Text(say("No student has that name."), QUIET)
    if rows:
        pager = _pager(session, "students", len(rows), on_a_page)
        students = {rows[k]: roll.students[rows[k]] for k in pager.shown}
        body = pager.above(class_table(asked, students, _SHOW_STUDENT, notation), notation)
    left_out = plural(
        "{count:,} hand-in or file could not be marked: see Problems.",
        "{count:,} hand-ins or files could not be marked: see Problems.",
        len(roll.marks.unmarked),
    )
    warning = Text(notation.show(left_out), WARNING) if roll.marks.unmarked else None
    return column(warning, row(search) if can_search else None, body, legend(notation), grow=1)


def _questions(session: Session, roll: Roll) -> Node:
    notation, marks = session.notation, roll.marks

    def card(index: int) -> Node:
        wording = notation.show(marks.marker.wording_of(marks.hardest[index].asked))
        return question_card(marks.hardest[index], wording, roll.shown, notation)

    if not marks.hardest:
        return Text(notation.say("This lesson has no question that the lab can mark."), QUIET)
    pager = _pager(session, "questions", len(marks.hardest), _QUESTIONS_ON_A_PAGE)
    order = Text(notation.say("The hardest comes first, with its common wrong answers."), QUIET)
    return column(order, _paged(session, notation.say("Questions"), pager, card), grow=1)


def _written(session: Session, roll: Roll) -> Node:
    notation, written = session.notation, roll.written
    say, show = notation.say, notation.show
    if not written:
        return Text(say("There are no written answers."), QUIET)
    pager = _pager(session, "written", len(written))

    def line(index: int) -> Node:
        asked, student, answer, is_right = written[index]
        name = Text(show(roll.students[student].name), QUIET)
        mark = None if is_right is None else verdict_sign(is_right, notation)
        words = Sized(Text(show(roll.shown(answer))), width=Span(220, 220), grow=1)
        answered = row(Sized(name, width=Span.of(170)), mark, words, align="top", gap=4)
        if index > pager.shown.start and written[index - 1].asked == asked:
            return answered
        heading = question_heading(asked, show(roll.marks.marker.wording_of(asked)), notation)
        remark = Text(say("The lab does not count this question."), QUIET)
        return column(heading, None if asked.is_counted else remark, answered)

    return _paged(session, say("Written answers"), pager, line)


def _problems(session: Session, roll: Roll | None) -> Node:
    notation, unmarked = session.notation, session.marking.unmarked
    say, show, noted = notation.say, notation.show, roll.noted if roll else []
    if not (unmarked or noted):
        return Text(say("Every hand-in was read and marked."), QUIET)
    if session.marking.hides_names:
        return Text(say("Problems name files and students. Show the names to see them."), QUIET)

    def problem(index: int) -> Node:
        if index < len(unmarked):
            found = unmarked[index]
            fault = Text(say("Not marked. {why}", why=found.fault), WARNING)
            return column(_source(session, found), fault, gap=1)
        assert roll
        marked = roll.students[student := noted[index - len(unmarked)]].marked
        source = _source(session, Found(marked.place, student=marked.hand_in.student))
        notes = column(source, *(Text(show(note), BODY) for note in marked.notes[:5]), gap=1)
        look = Button(
            say("Show"), do(on_marking, Marking.show_student, student), id=("show", student)
        )
        return row(Sized(notes, width=Span(160, 160), grow=1), look, align="top")

    pager = _pager(session, "problems", len(unmarked) + len(noted))
    return _paged(session, say("Problems"), pager, problem)


def _source(session: Session, found: Found) -> Node:
    place = session.notation.show(found.place)
    place = place if len(place) <= 160 else f"{place[:50]}…{place[-100:]}"
    return Text("  ·  ".join(filter(None, (abridged(found.student), place))), STRONG)
