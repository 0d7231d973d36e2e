"""Going from collision to collision: in the table alone, or with the clock.

The history holds only recent ones. Any other is found by a replay beside the run on screen.
"""

from collections.abc import Iterator

from ..readings.history import Collision
from ..readings.recording import Search, landing
from ..text.figures import exact
from ..text.messages import Words, message
from .playback import Playback

_SPANS_AHEAD = 100  # how far to look for a collision that may never come


def has_previous(playback: Playback) -> bool:
    first, selected = playback.history.first_serial, playback.selected
    return first > 0 and (selected is None or selected.serial > first)


def waiting(playback: Playback) -> int:
    """How many listed collisions are newer than the selected one."""
    return playback.history.count_after(playback.chosen) if playback.chosen else 0


def has_next(playback: Playback) -> bool:
    return waiting(playback) > 0


def show_previous(playback: Playback) -> None:
    selected, recording = playback.selected, playback.recording
    if selected and (earlier := playback.history.neighbor(selected, -1)):
        playback.choose(earlier)
    elif not playback.is_searching:
        serial = selected.serial if selected else playback.history.events + 1
        time = landing(selected) if selected else playback.time
        search = recording.find_last(lambda c: c.serial < serial, time, playback.followed)
        playback.search(_choose(playback, search, _none_earlier(playback)))


def show_next(playback: Playback) -> None:
    """At the latest, new ones take over again, unless the playback holds its collision."""
    if (chosen := playback.chosen) is None or not has_next(playback):
        return
    if later := playback.history.neighbor(chosen, 1):
        _settle_on(playback, later)
    elif not playback.is_searching:
        playback.search(_choose(playback, _first_after(playback, chosen.serial, chosen.t), ""))


def show_earliest(playback: Playback) -> None:
    kept = playback.history.collisions
    if kept and kept[0].serial == playback.history.first_serial:
        _settle_on(playback, kept[0])
    else:
        playback.search(_choose(playback, _first_after(playback, 0, 0.0), ""))


def show_latest(playback: Playback) -> None:
    playback.choose(None)


def can_jump_back(playback: Playback) -> bool:
    history = playback.history
    if history.latest and history.latest.serial == history.first_serial:
        return landing(history.latest) < playback.time
    return history.first_serial > 0


def jump_back(playback: Playback) -> None:
    if playback.is_seeking or playback.is_searching:
        return
    playback.pause()
    now = playback.time
    if kept := next((c for c in reversed(playback.history.collisions) if landing(c) < now), None):
        playback.chosen = None
        playback.seek(landing(kept))
    else:
        search = playback.recording.find_last(lambda c: landing(c) < now, now, playback.followed)
        playback.search(_jump(playback, search, _none_earlier(playback)))


def jump_ahead(playback: Playback) -> None:
    if playback.is_seeking or playback.is_searching:
        return
    playback.pause()
    now, events, ahead = playback.time, playback.history.events, _SPANS_AHEAD * playback.span
    search = playback.recording.find_first(
        lambda c: c.serial > events, (now, now + ahead), playback.followed
    )
    failure = message(
        "There is no collision{of_ball} in the next {time} s.",
        of_ball=_of_whom(playback),
        time=exact(ahead),
    )
    playback.search(_jump(playback, search, failure))


def _first_after(playback: Playback, serial: int, time: float) -> Search:
    span = (time, playback.time)
    return playback.recording.find_first(lambda c: c.serial > serial, span, playback.followed)


def _choose(playback: Playback, search: Search, failure: Words) -> Iterator[None]:
    if found := (yield from search):
        yield from found.finish()
        _settle_on(playback, found.collision)
    elif failure:
        playback.notice = failure
    else:
        playback.choose(None)


def _settle_on(playback: Playback, collision: Collision) -> None:
    latest = playback.history.latest
    playback.choose(None if latest and latest.serial <= collision.serial else collision)


def _jump(playback: Playback, search: Search, failure: Words) -> Iterator[None]:
    if found := (yield from search):
        playback.go_to(found.collision)
    else:
        playback.notice = failure


def _none_earlier(playback: Playback) -> Words:
    return message("There is no earlier collision{of_ball}.", of_ball=_of_whom(playback))


def _of_whom(playback: Playback) -> Words:
    ball = playback.history.only
    return "" if ball is None else message(" of ball {ball}", ball=ball + 1)
