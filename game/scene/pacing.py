"""How much of the lab's view a frame must make again, as a run goes on with no input."""

import math
from typing import Literal

from ..readings.curved_tracks import is_accelerating
from ..session.browsing import can_jump_back
from ..session.session import Session
from ..session.status import message_of, status_of

# Numbers that change on every frame cannot be read, and would take most of the frame to draw.
_NUMBERS_HOLD = 0.1 - 1e-9  # s
# A collision waits only for the one before it, so a lone one is shown at once.
_TABLES_HOLD = 0.2 - 1e-9  # s
_BUSY_HOLD = 0.5 - 1e-9  # s, while events never let up, so that the tables can still be read

Need = Literal["nothing", "pictures", "numbers", "view"]


class Pacing:
    def __init__(self, session: Session) -> None:
        self.is_behind = False  # whether the tables have yet to show something
        self._session = session
        # What the view was last made from, and when.
        self._seen: object = None
        self._said: object = None
        self._collision: object = None
        self._was_running = self._was_accelerating = False
        self._news_at = self._hit_at = self._numbers_at = -math.inf
        self._has_waited, self._waits = False, 0  # how often in a row the tables have had to wait

    def note_view(self) -> None:
        playback = self._session.playback
        self._seen, self._said, self._collision = self._news(), self._words(), playback.selected
        self._was_running = playback.running
        self._was_accelerating = is_accelerating(playback.simulation)
        self._numbers_at = self._session.host.clock()

    def need(self, was_working: bool) -> Need:
        """`was_working` says that slow work had its turn in this frame."""
        now, playback = self._session.host.clock(), self._session.playback
        is_hit = playback.selected is not self._collision
        is_held, self.is_behind = self._is_held(now, is_hit), self._news() != self._seen
        has_waited, self._has_waited = self._has_waited, self.is_behind and is_held
        is_due = playback.running and not 0 <= now - self._numbers_at < _NUMBERS_HOLD
        is_moving = playback.running and not playback.is_between_moments
        has_news = not is_held and (self.is_behind or (is_due and self._words() != self._said))
        if was_working or has_news or (is_due and is_moving and self._tables_drift()):
            self._waits = self._waits + 1 if has_waited else 0
            self._news_at, self._hit_at = now, now if is_hit else self._hit_at
            return "view"
        if is_moving and is_due:
            self._numbers_at = now
            return "numbers"
        return "pictures" if is_moving else "nothing"

    def _is_held(self, now: float, is_hit: bool) -> bool:
        """Whether the tables changed too lately to change again."""
        is_busy = self._waits > 2
        age = now - (self._hit_at if is_hit and not is_busy else self._news_at)
        hold = _BUSY_HOLD if is_busy else _TABLES_HOLD
        return self._session.playback.running and self._was_running and 0 <= age < hold

    def _tables_drift(self) -> bool:
        """A bumper or a turning pair changes velocities between events too."""
        playback = self._session.playback
        can_follow = bool(playback.slowed_to) or not self.is_behind
        return can_follow and (self._was_accelerating or is_accelerating(playback.simulation))

    def _news(self) -> object:
        """What can change with no action: by the run, by slow work, or by a failed write."""
        session, playback = self._session, self._session.playback
        run = playback, playback.history.events, playback.running, playback.is_between_moments
        pace = playback.lag_cause, playback.slowed_to
        return run, pace, playback.selected, session.notices.report, session.jobs.doing

    def _words(self) -> object:
        """What can change with the time alone, such as a note on a ball that has left."""
        session, playback = self._session, self._session.playback
        return message_of(session), status_of(session), playback.time > 0, can_jump_back(playback)
