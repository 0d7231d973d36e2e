"""The essentials of a step: its set-up, its words and its questions."""

from collision_lab.engine import Scenario
from collision_lab.engine.limits import LABELS

from ....readings.frames import Notation
from ....session.actions import authoring
from ....session.lessons.step_edits import switch_all_locks
from ....session.lessons.step_texts import Place
from ....text.figures import rounded
from ....text.messages import plural
from ....ui import theme
from ....ui.boxes import Sized, column, row
from ....ui.buttons import Button
from ....ui.canvas import QUIET
from ....ui.node import Node, Span, do
from ....ui.text import Text
from ....ui.widget import Group
from ...arena.thumbnail import Thumbnail
from .parts import Form, labeled, line_field, small_button, text_box, warnings, with_value_names
from .questions import questions


def step_form(form: Form, can_use_present: bool) -> Node:
    say, title = form.notation.say, Place("title")
    instruction, explanation = Place("instruction"), Place("explanation")
    fields = {
        title: line_field(form.draft, title, say("Title"), form.notation, hint=say("A few words")),
        **{
            place: with_value_names(form, place, text_box(form, place, hint))
            for place, hint in (
                (instruction, say("What to do, and what to look for")),
                (
                    explanation,
                    say("Why it comes out that way. Students read this after answering."),
                ),
            )
        },
    }

    def line(place: Place) -> Node:
        said = warnings(form, (remark for remark in form.remarks if remark.place == place))
        field = column(fields[place], *said, gap=theme.SMALL_GAP)
        return labeled(form.notation.show(place.name), field)

    return column(
        labeled(say("Set-up"), _setup(form, can_use_present)),
        line(title),
        line(instruction),
        labeled(say("Questions"), questions(form)),
        line(explanation),
        _unlocked(form),
        gap=12,
    )


def _unlocked(form: Form) -> Node | None:
    """An author may well mean it, so this is no warning."""
    say, step = form.notation.say, form.step
    if step.locked or not any(question.is_prediction for question in step.questions):
        return None
    words = say("Students can change this set-up before they predict.")
    lock = small_button(say("Lock the set-up"), do(authoring.edit, switch_all_locks))
    return labeled(say("Locked"), row(Text(words, QUIET, least_width=180), lock))


def _setup(form: Form, can_use_present: bool) -> Node:
    say, setup = form.notation.say, form.step.setup
    use = Button(say("Use the present set-up"), do(authoring.use_present_setup))
    buttons = row(
        Button(say("Change the set-up…"), do(authoring.change_setup)),
        use if can_use_present else None,
        gap=6,
    )
    beside = column(Text(_summary(setup, form.notation)), Group(buttons, name=say("Set-up")), gap=6)
    picture = Sized(Thumbnail(setup, Span.of(58), zoom=3), width=Span.of(150))
    return row(picture, Sized(beside, width=Span(170, 170), grow=1), gap=12)


def _summary(setup: Scenario, notation: Notation) -> str:
    show = notation.show
    if len(setup.balls) > 2:
        balls = show(plural("{count:,} ball", "{count:,} balls", len(setup.balls)))
    else:
        balls = notation.say(" and ").join(show(rounded(b.mass, 3)) for b in setup.balls) + " kg"
    law = "" if setup.contact == "smooth" else show(LABELS[setup.contact])
    e = "" if setup.contact == "stick" else f"e = {show(rounded(setup.restitution, 3))}"
    return ", ".join(filter(None, (balls, setup.mode.upper(), law, e)))
