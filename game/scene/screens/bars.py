"""The lab's bars: the top bar, the presets, the play bar and the status bar."""

from typing import Any

from ...files.document import preset
from ...session.actions import files, lab, running, showing
from ...session.actions.parts import on_playback
from ...session.notices import Notice
from ...session.playback import Playback
from ...session.session import Session
from ...session.status import message_of, status_of
from ...text.figures import round_above, seconds
from ...text.messages import from_scenario
from ...ui import icons, theme
from ...ui.boxes import Sized, Space, row
from ...ui.buttons import Button, Switch
from ...ui.canvas import QUIET, STRONG, TITLE, Style
from ...ui.field import Field
from ...ui.node import Node, Span, do
from ...ui.scrubber import Scrubber
from ...ui.text import Text
from ...ui.widget import Group
from ..panels.notice import notice
from ..panels.values import shorter_forms
from ..scene import NAME
from .controls import button, checkbox, tip_of


def top_bar(session: Session, has_name: bool = True) -> Node:
    say, ui = session.notation.say, session.ui
    page = "lessons" if ui.page == "lesson editor" else ui.page
    screens = Switch(
        NAME,
        (say("Lab"), say("Lessons"), say("Solver")),
        showing.SCREENS.index(page) if page in showing.SCREENS else -1,
        do(showing.choose_screen),
        look="tab",
        style=Style(theme.HEADING),
    )
    in_lab = ui.page is None
    tools = row(
        button(session, lab.UNDO, icons.undo, enabled=in_lab and session.setup.can_undo),
        button(session, files.FILE, lit=page == "file"),
        button(session, lab.VIEW, enabled=in_lab),
        button(session, lab.PRESENT),
        button(
            session, lab.MUTE, icons.sound if session.settings.preferences.sound else icons.silence
        ),
        button(session, lab.SETTINGS, icons.gear, lit=page == "settings"),
        button(session, lab.HELP, label="?", lit=page == "help", least_width=theme.CONTROL_HEIGHT),
        gap=6,
    )
    name = (
        Sized(Text(NAME, TITLE, least_width=200), padding=(theme.SMALL_GAP, 0))
        if has_name
        else None
    )
    return row(name, screens, Space(), Group(tools, name=say("Tools")))


def presets(session: Session, has_titles: bool = True) -> Node:
    notation = session.notation
    chips = []
    for name, action in lab.LOAD_PRESET.items():
        title, key = notation.show(from_scenario(preset(name).title)), action.keys[0]
        is_showing = session.setup.is_as_loaded and session.scenario == preset(name)
        label = f"{key}  {title}" if has_titles or is_showing else key
        chips.append(Button(title, do(action.run), is_showing, label=label, height=28, tip=title))
    chips.append(button(session, lab.MORE, height=28))
    return Group(row(*chips, gap=6), name=notation.say("Presets"))


def play_button(session: Session, **options: Any) -> Button:
    is_running, say = session.playback.running, session.notation.say
    name = say("Pause") if is_running else say("Play")
    usual = {
        "name": name,
        "label": name,
        "lit": True,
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
        tip=tip_of(lab.SPEED, session.notation),
    )
    clock = row(
        button(session, lab.JUMP_BACK, icons.jump_back, look="flat"),
        scrubber(session),
        button(session, lab.JUMP_AHEAD, icons.jump_ahead, look="flat"),
        time_field(session),
        Text("s", QUIET),
        gap=theme.SMALL_GAP,
        grow=1,
    )
    return row(
        Group(buttons, name=say("Run")),
        None if is_short else speed,
        clock,
        gap=6,
        grow=float(is_short),
    )


def scrubber(session: Session) -> Scrubber:
    playback, say = session.playback, session.notation.say
    furthest = playback.recording.furthest
    return Scrubber(
        id="scrubber",
        name=say("Time"),
        tip=say("Drag to any moment. A diamond marks a collision"),
        time=playback.time,
        furthest=furthest,
        end=round_above(max(playback.span, furthest, playback.time)),
        marks=tuple(playback.recording.marks),
        go_to=do(running.go_to),
        enabled=session.can_play,
        grow=1,
    )


def time_field(session: Session) -> Field:
    notation, time = session.notation, session.playback.time
    refused = session.player.time_entry.refused_text
    text = notation.show(seconds(time, min(notation.digits, 3)) if refused is None else refused)
    return Field(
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
        width=Span(66, 72),
    )


def status_bar(session: Session, tip: str, has_hint: bool, is_wide: bool) -> Node:
    """It keeps room for two lines, so that a note does not move the arena."""
    notation, message = session.notation, message_of(session)
    if message.kind == "hint" and (tip or not has_hint):
        message = Notice("hint", tip or _advice(session))
    least = 150 if message.kind == "hint" and not is_wide else 340
    status = Text(notation.show(status_of(session)), least_width=least, id="status")
    # The solver turns it on, and a run that stops by itself must show why.
    stops = is_wide and session.player.pauses_at_impact and not session.ui.view_is_open
    line = row(
        status,
        checkbox(session, lab.PAUSE_AT_IMPACT) if stops and message.kind == "hint" else None,
        notice(message, notation, "right"),
        gap=theme.LARGE_GAP,
        align="stretch",
    )
    return Sized(line, height=Span.of(36))


def _advice(session: Session) -> str:
    say = session.notation.say
    if session.lessons.step:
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
    return "  ·  ".join((*parts, say("F1 help")))
