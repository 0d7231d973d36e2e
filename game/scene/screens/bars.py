"""The lab's bars: the presets, the play bar and the status bar."""

from functools import partial
from typing import Any

from ...files.document import preset
from ...session.actions import lab, running
from ...session.actions.parts import on_playback
from ...session.notices import Notice
from ...session.playback import Playback
from ...session.session import Session
from ...session.slow_motion import time_digits
from ...session.status import is_news, message_of, status_of
from ...text.figures import round_above, seconds
from ...text.messages import from_scenario
from ...ui import icons, theme
from ...ui.boxes import Sized, row
from ...ui.buttons import Button, Checkbox, Switch
from ...ui.canvas import QUIET, STRONG
from ...ui.field import Field
from ...ui.fitting import FirstThatFits
from ...ui.node import Node, Span, do
from ...ui.scrubber import Scrubber
from ...ui.widget import Group
from ..panels.notice import notice
from ..panels.parts import FINGER
from ..panels.speech import Announced, DescribedField, Unspoken
from ..panels.values import shorter_forms
from .controls import button, checkbox, tip_of

_ONE_LINE = 700  # layout units, for the whole play bar


def presets(session: Session, can_wrap: bool = True, height: float = 28) -> Node:
    """If they must keep to one line, they give up their titles, and then their label."""
    notation, name = session.notation, session.notation.say("Presets")
    titled, numbered = [], []
    for id, action in lab.LOAD_PRESET.items():
        title, key = notation.show(from_scenario(preset(id).title)), action.keys[0]
        is_showing = session.setup.is_as_loaded and session.scenario == preset(id)
        chip = partial(Button, title, do(action.run), is_showing, height=height, tip=title)
        titled.append(chip(label=f"{key}  {title}"))
        numbered.append(chip(label=key, grow=1))
    more = button(session, lab.MORE, height=height)
    forms: list[Node] = [row(*titled, more, gap=6)]
    forms += (row(label, *numbered, more, gap=4) for label in (Unspoken(name, QUIET), None))
    return Group(forms[0] if can_wrap else FirstThatFits(tuple(forms)), name=name)


def play_button(session: Session, **options: Any) -> Button:
    is_running, say = session.playback.running, session.notation.say
    name = say("Pause") if is_running else say("Play")
    usual = {
        "name": name,
        "label": name,
        "is_main": True,
        "style": STRONG,
        "least_width": 112,
        "id": "play",
    }
    return button(session, lab.PLAY, icons.pause if is_running else icons.play, **usual | options)


def play_bar(session: Session, is_short: bool = False) -> Node:
    """A short one has only Play, Reset and the clock."""
    say = session.notation.say
    actions = (lab.RESET,) if is_short else (lab.BACK, lab.STEP, lab.RESET)
    buttons = row(play_button(session), *(button(session, each) for each in actions), gap=6)
    speed = Switch(
        say("Speed"),
        (say("Normal"), say("Slow")),
        int(session.player.is_slow),
        do(running.choose_speed),
        tip=tip_of(lab.SPEED, session),
    )
    return row(
        Group(buttons, name=say("Run")),
        None if is_short else speed,
        _clock(session, least=44 if is_short else 90),
        gap=6,
        grow=float(is_short),
    )


def play_lines(session: Session, width: float) -> list[Node]:
    """Where one line is too narrow, the buttons have the first, and the clock has the second."""
    if width >= _ONE_LINE:
        return [play_bar(session)]
    say = session.notation.say
    buttons = row(
        play_button(session, height=FINGER + 2, least_width=96, grow=2),
        *(button(session, a, height=FINGER + 2, grow=1) for a in (lab.BACK, lab.STEP, lab.RESET)),
        gap=4,
    )
    tip = tip_of(lab.SPEED, session)
    slow = Checkbox(say("Slow"), do(lab.SPEED.run), session.player.is_slow, tip=tip)
    return [
        Group(buttons, name=say("Run")),
        row(_clock(session, least=44), slow, gap=6, align="stretch"),
    ]


def _clock(session: Session, least: float) -> Node:
    return row(
        button(session, lab.JUMP_BACK, icons.jump_back, look="flat"),
        Sized(scrubber(session), width=Span(least, 200), grow=1),
        button(session, lab.JUMP_AHEAD, icons.jump_ahead, look="flat"),
        time_field(session),
        Unspoken("s", QUIET),
        gap=theme.SMALL_GAP,
        grow=1,
    )


def scrubber(session: Session) -> Scrubber:
    playback, say = session.playback, session.notation.say
    furthest = playback.recording.furthest
    return Scrubber(
        id="scrubber",
        name=say("Time"),
        tip=say("Drag to any moment. A diamond marks a collision"),
        time=playback.time,
        words=f"{session.notation.show(seconds(playback.time))} s",
        furthest=furthest,
        end=round_above(max(playback.span, furthest, playback.time)),
        marks=tuple(playback.recording.marks),
        go_to=do(running.go_to),
        enabled=session.can_play,
        grow=1,
    )


def time_field(session: Session) -> Field:
    notation, playback, time = session.notation, session.playback, session.playback.time
    refused = session.player.time_entry.refused_text
    digits = time_digits(playback.simulation, playback.history, min(notation.digits, 3), most=6)
    text = notation.show(seconds(time, digits) if refused is None else refused)
    return DescribedField(
        words="s",
        id="time",
        name=notation.say("Time"),
        tip=notation.say("Type a time to go to"),
        text=text,
        shorter=shorter_forms(time, text, notation) if refused is None else (),
        is_refused=refused is not None,
        commit=do(running.type_time),
        revert=do(running.discard_time),
        nudge=do(running.nudge_time),
        on_reach=do(on_playback, Playback.pause),  # or it would change under the caret
        enabled=session.can_play,
        width=Span.of(82) if session.scenario.contact == "soft" else Span(66, 72),
    )


def status_bar(session: Session, tip: str, has_hint: bool, is_wide: bool) -> Node:
    """It keeps room for two lines, so that a note does not move the arena."""
    notation, message = session.notation, message_of(session)
    if message.kind == "hint" and (tip or not has_hint):
        message = Notice("hint", tip or _advice(session))
    least = 150 if message.kind == "hint" and not is_wide else 340
    text = notation.show(status_of(session))
    status = Announced(text, least_width=least, words=_run_state(session), id="status")
    # The solver turns it on, and a run that stops by itself must show why.
    stops = is_wide and session.player.pauses_at_impact and not session.ui.view_is_open
    line = row(
        status,
        checkbox(session, lab.PAUSE_AT_IMPACT) if stops and message.kind == "hint" else None,
        notice(message, notation, "right", is_news(message, session)),
        gap=theme.LARGE_GAP,
        align="stretch",
    )
    return Sized(line, height=Span.of(36))


def message_bar(session: Session, keeps_room: bool) -> Node:
    """A small window's status bar has one thing only. A lesson's own words need no hint."""
    message, playback = message_of(session), session.playback
    is_busy = session.jobs.doing or playback.is_searching or playback.is_seeking
    if message.kind == "hint" and is_busy and not playback.is_between_moments:
        message = Notice("hint", status_of(session))
    elif message.kind == "hint" and session.lessons.step and not keeps_room:
        return Node()
    shown = notice(message, session.notation, is_news=is_news(message, session))
    return Sized(row(shown, align="stretch"), height=Span.of(34))


def _run_state(session: Session) -> str:
    """Without the time, or each step of the clock would be said."""
    playback, say = session.playback, session.notation.say
    if playback.is_seeking or playback.is_searching or not playback.started:
        return ""
    return say("Simulation running.") if playback.running else say("Paused.")


def _advice(session: Session) -> str:
    """The first part names no key. A Chromebook, which only has the page, lacks some keys."""
    say, in_page = session.notation.say, bool(session.host.address)
    parts: tuple[str, ...]
    if session.lessons.step and in_page:
        parts = say("The numbers at the top lead to the lesson’s steps"), say("L record")
    elif session.lessons.step:
        parts = say("Page Down next step"), say("Page Up previous"), say("L record")
    elif session.playback.running:
        grab = (
            say("Pause to drag a ball")
            if session.lists_every_ball
            else say("Click a ball to select it")
        )
        parts = grab, say("Space pause"), say("1–5 presets")
    elif session.player.frame.is_lab:
        parts = (
            say("Drag a ball to move it, or its ring to aim it"),
            say("Space play"),
            say("1–5 presets"),
        )
    else:
        parts = say("Drag a ball to move it"), say("C changes the frame"), say("Space play")
    if not session.host.has_keys:
        return parts[0]
    return "  ·  ".join(parts if in_page else (*parts, say("F1 help")))
