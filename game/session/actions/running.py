"""Moving the clock, and choosing the frame of reference."""

from ...readings.frames import CENTER_OF_MASS
from ...text.figures import exact
from ..session import Session

_MOST_RIDES = 3


def play_or_pause(session: Session) -> None:
    if session.playback.running:
        session.playback.pause()
    elif session.can_play:
        clear_notices(session)
        session.playback.play()


def step(session: Session) -> None:
    clear_notices(session)
    session.playback.step()


def back(session: Session) -> None:
    clear_notices(session)
    session.playback.back()


def go_to(session: Session, time: float) -> None:
    if session.can_play:
        clear_notices(session)
        session.playback.seek(time)


def type_time(session: Session, text: str) -> None:
    if (time := session.player.time_entry.read(session.settings.language.typed(text))) is not None:
        go_to(session, time)


def nudge_time(session: Session, _: str, steps: int) -> None:
    time = exact(max(round(session.playback.time + steps / 10, 9), 0))
    type_time(session, session.notation.show(time))


def discard_time(session: Session) -> None:
    session.player.time_entry.discard()


def choose_speed(session: Session, index: int) -> None:
    session.player.is_slow = bool(index)


def frame_choices(session: Session) -> list[int | None]:
    """What a frame can follow. Among more than a few balls, it can ride on the selected one."""
    count, ridden = len(session.scenario.balls), session.player.frame.follows
    balls = range(count) if count <= _MOST_RIDES else (ridden, session.ui.selected)
    return [*dict.fromkeys([None, CENTER_OF_MASS, *balls])]


def choose_frame(session: Session, index: int) -> None:
    choices = frame_choices(session)
    session.player.choose_frame(choices[index % len(choices)])


def turn_frame(session: Session) -> None:
    choose_frame(session, frame_choices(session).index(session.player.frame.follows) + 1)


def clear_notices(session: Session) -> None:
    discard_time(session)
    session.notices.clear()
    session.setup.notice = ""
