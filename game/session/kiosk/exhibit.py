"""The exhibit over time: it attracts, is visited, warns, and goes back to attracting."""

import math

from ...files.kiosk_file import Kiosk
from ...text.language import language_codes
from ..host import Host
from ..session import Session
from .staff_door import StaffDoor
from .visit import Visit

WARNING_TIME = 20  # s
SCENE_TIME = 12  # s for each scenario, while it attracts
_STILL_FOR = 1  # s at the start of each


class Exhibit:
    """It adds up the time between frames, so a clock that is set back changes nothing."""

    visit: Visit
    is_attracting: bool

    def __init__(self, kiosk: Kiosk, host: Host) -> None:
        self.kiosk, self.host = kiosk, host
        self.languages = kiosk.languages or (*dict.fromkeys((host.language, *language_codes())),)
        self.door = StaffDoor(kiosk.pin)
        self.scenes_shown = -1
        self._last_frame = host.clock()
        self._attract()

    @property
    def seconds_left(self) -> int | None:
        """The time until everything returns to its default. None until the warning is due."""
        left = self.kiosk.idle_time - self._untouched
        return None if self.is_attracting or left > WARNING_TIME else math.ceil(left)

    @property
    def narrated(self) -> Session | None:
        """The session that a screen reader is told of. Nobody listens while it attracts."""
        return None if self.is_attracting else self.visit.session

    def notice_visitor(self) -> bool:
        """Returns True if the touch only woke the exhibit or ended the warning."""
        is_spent = (self.is_attracting or self.seconds_left is not None) and not self.door.is_asking
        if self.is_attracting:
            self.visit, self.is_attracting = self._new_visit(self.kiosk), False
        self._untouched = 0.0
        return is_spent

    def tick(self) -> None:
        now = self.host.clock()
        passed, self._last_frame = max(now - self._last_frame, 0), now
        self._untouched += passed
        self.door.let_pass(passed)
        is_still = self.is_attracting and self.host.reduces_motion
        limit = SCENE_TIME if self.is_attracting else self.kiosk.idle_time
        if self._untouched >= limit and not is_still:
            self._attract()
        elif self.is_attracting and self._untouched > _STILL_FOR and not is_still:
            self.visit.session.playback.play()
        self.visit.tick()

    def _attract(self) -> None:
        self.scenes_shown += 1
        self.is_attracting, self._untouched = True, 0.0
        card = self.scenes_shown % len(self.kiosk.setups)
        self.visit = self._new_visit(self.kiosk._replace(sound=False), card)
        self.visit.session.lessons.stop()  # or a question would keep it from playing

    def _new_visit(self, kiosk: Kiosk, card: int = 0) -> Visit:
        return Visit(kiosk, self.languages[0], self.host, card)
