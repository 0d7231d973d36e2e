"""What a screen reader says as the run plays, at a pace that speech can keep up with."""

import math
from collections.abc import Callable

from ..readings import narration
from ..readings.history import BURST_GAP, Collision
from .playback import TICKS_PER_SECOND, TICKS_PER_STEP, Playback
from .session import Session

LETTERS_A_SECOND = 25  # of speech
CROWD_PAUSE = WALL_PAUSE = 10  # s between two sentences on a crowd, or on walls

_PAUSED_WAIT = 1  # s: a paused run is the user's own doing, but a key can be held
_LONGEST_BURST = 0.1  # s of the run
# The clock has been moved if it gains more than this in a frame: while playing, and while paused.
_PLAYED, _STEPPED = 0.2, 1.001 * TICKS_PER_STEP / TICKS_PER_SECOND


def _is_plain_bounce(entry: Collision) -> bool:
    return entry.is_wall and entry.e == 1 and not entry.contacts


class Narrator:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._playback: Playback | None = None
        self._time, self._was_running = 0.0, False
        self._events = self._impacts = 0  # that have been told or passed over
        self._said_at = self._busy_until = self._wall_at = -math.inf

    def sentence(self, session: Session | None) -> str:
        """It is called on every frame, and is mostly empty. With None, nothing is to be heard."""
        if session is None:
            return ""
        playback = session.playback
        if playback.is_seeking or playback.is_searching:
            self._time = math.inf
            return ""
        self._follow(playback)
        if playback.history.events == self._events or session.lessons.hides_result:
            return ""
        now = self._clock()
        wait = self._busy_until if playback.running else self._said_at + _PAUSED_WAIT
        latest = playback.history.latest
        if session.player.mass_groups:
            text = "" if now < wait else self._of_crowd(session)
        elif latest and latest.serial > self._events and not _is_plain_bounce(latest):
            text = "" if now < wait else self._of_collision(session, latest)
        else:
            return self._of_wall(session, now)
        if text:
            pause = CROWD_PAUSE if session.player.mass_groups else len(text) / LETTERS_A_SECOND
            self._events, self._impacts = playback.history.events, playback.simulation.collisions
            self._said_at, self._busy_until = now, now + pause
        return text

    def _follow(self, playback: Playback) -> None:
        """What a jump in time passes over is not told, but a collision that it lands on is."""
        time, history = playback.simulation.time, playback.history
        if playback is not self._playback:
            self._playback, self._time, self._events, self._impacts = playback, 0.0, 0, 0
            self._said_at = self._busy_until = self._wall_at = -math.inf
        most = _PLAYED if playback.running or self._was_running else _STEPPED
        if not 0 <= time - self._time <= most:
            latest, self._impacts = history.latest, playback.simulation.collisions
            self._events = (
                latest.serial - 1 if latest and time in (latest.t, latest.end) else history.events
            )
        self._time, self._was_running = time, playback.running

    def _of_collision(self, session: Session, latest: Collision) -> str:
        """It waits for the end of a burst."""
        is_going_on = not latest.contacts and self._time - latest.last_t < BURST_GAP
        if is_going_on and self._was_running and self._time - latest.t < _LONGEST_BURST:
            return ""
        notation, has_tables = session.notation, session.shows_right_now or "impact" in session.tabs
        has_speeds = has_tables or session.view.values_on_arrows
        text = narration.collision_sentence(
            latest, session.scenario, notation, has_speeds, has_energy=has_tables
        )
        skipped = latest.number - self._impacts - (0 if latest.is_explosion else 1)
        if latest.is_wall:
            skipped = session.playback.simulation.collisions - self._impacts
        return f"{narration.skipped_sentence(skipped, notation)} {text}" if skipped > 0 else text

    def _of_crowd(self, session: Session) -> str:
        simulation = session.playback.simulation
        has_news = simulation.collisions and (self._time >= 1 or not self._was_running)
        return narration.crowd_sentence(simulation, session.notation) if has_news else ""

    def _of_wall(self, session: Session, now: float) -> str:
        """A bounce is told at once or not at all, and never makes a collision wait."""
        history = session.playback.history
        is_new, self._events = history.bounce_serial > self._events, history.events
        if not (is_new and history.bounce) or now < max(
            self._busy_until, self._wall_at + WALL_PAUSE
        ):
            return ""
        self._wall_at = now
        return narration.bounce_sentence(history.bounce, session.notation)
