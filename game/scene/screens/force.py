"""The Force tab, from the session."""

from ...files.trial_file import Trial
from ...readings.forces import Push, push_of_trial, pushes_now, pushes_of
from ...session.actions import files, instruments
from ...session.session import Session
from ...text.figures import rounded, without_residue
from ...ui import theme
from ...ui.boxes import Sized, column, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import LABEL, Style
from ...ui.node import Node, Span, do
from ...ui.text import Text
from ..panels import force as panel
from ..panels.force_graph import ForceGraph, Overlay
from ..panels.parts import SMALL_BUTTON
from ..panels.speech import Unspoken

_FLEETING = 0.1  # s. At full pace, the growing curve of a shorter contact would only flicker


def force(session: Session, collision_bar: Node) -> Node:
    graph, collision, say = force_graph(session), session.playback.selected, session.notation.say
    heading, changes = collision_bar, {}
    if _going_on(session):
        heading = Text(say("The bumpers are pushing."), Style(theme.SMALL + 0.5, theme.MUTED))
    elif collision:
        for ball, (before, _) in collision.before.items():
            change = without_residue(collision.after[ball][0] - before, collision.speed_scale(ball))
            changes[ball] = session.scenario.balls[ball].mass * change
    body = panel.force(graph, changes, _compare(session, graph), session.ui.is_presenting)
    least = Sized(Node(), height=Span.of(SMALL_BUTTON))  # so that the graph holds still
    return column(row(Sized(heading, grow=1), least, gap=0), body, gap=0, grow=1)


def force_graph(session: Session) -> ForceGraph:
    collision, notation = session.playback.selected, session.notation
    trial, overlay = _overlaid(session), None
    if trial and trial.forces:
        overlay = Overlay(notation.say("Trial {number}", number=trial.number), push_of_trial(trial))
    pushes = _going_on(session) or (pushes_of(collision) if collision else [])
    return ForceGraph(id="force", pushes=tuple(pushes), overlay=overlay, notation=notation, grow=1)


def growing_graph(session: Session) -> list[Node]:
    """It changes with every frame, while the figures beside it have nothing to tell yet."""
    is_shown = session.tab == "force" or session.shows_force_with_answer
    return [force_graph(session)] if is_shown and _going_on(session) else []


def _going_on(session: Session) -> list[Push]:
    """A collision that is held, or that the user went back to, keeps the graph."""
    playback = session.playback
    pushes = [] if playback.chosen else pushes_now(playback.simulation, playback.history)
    is_fleeting = all(push.duration < _FLEETING for push in pushes)
    return [] if is_fleeting and playback.running and not playback.slowed_to else pushes


def _compare(session: Session, graph: ForceGraph) -> Node:
    say, show = session.notation.say, session.notation.show
    choices = instruments.overlay_choices(session)
    is_complete = len(graph.pushes) == 1 and graph.pushes[0].impulse is not None
    record = Button(
        say("Record to compare"),
        do(instruments.record_and_overlay),
        label=show(files.RECORD.label) if choices[1:] else None,
        tip=say("Record this curve as a trial, and keep it on the graph"),
        enabled=is_complete,
        style=Style(theme.SMALL),
        height=SMALL_BUTTON,
        id="record force",
    )
    if not choices[1:]:
        return row(record)
    trials = Switch(
        say("Trial to compare with"),
        tuple(str(number) if number else say("None") for number in choices),
        choices.index(session.ui.overlay) if graph.overlay else 0,
        do(instruments.choose_overlay),
        tip=say("Lay an earlier trial’s curve over this one"),
        style=Style(theme.SMALL),
        height=SMALL_BUTTON,
    )
    choice = row(Unspoken(say("Compare"), LABEL), trials, record, gap=theme.SMALL_GAP)
    if not (graph.overlay and (trial := _overlaid(session))):
        return choice
    law = f"k = {show(rounded(trial.stiffness))} N/m"
    return column(Text(graph.overlay.name + say(": ") + law, LABEL), choice, gap=2)


def _overlaid(session: Session) -> Trial | None:
    trial = next((t for t in session.trials.trials if t.number == session.ui.overlay), None)
    return None if trial and session.lessons.hides(trial) else trial
