"""The exhibit over time: it attracts, is visited, warns, and closes for the night."""

import math

from ...files.kiosk_file import Kiosk
from ...text.language import Language, language_codes, language_of
from ..host import Host
from ..session import Session
from .demonstration import Demonstration
from .staff import Staff
from .staff_door import StaffDoor
from .visit import Visit

WARNING_TIME = 20  # s
SCENE_TIME = 12  # s for each scenario, while it attracts


class Exhibit:
    """It adds up the time between frames. Only the opening hours follow the time of day."""

    visit: Visit
    demonstration: Demonstration
    is_attracting: bool  # Nobody is there, whether or not it is closed.

    def __init__(self, kiosk: Kiosk, host: Host) -> None:
        self.kiosk, self.host = kiosk, host
        self.languages = kiosk.languages or (*dict.fromkeys((host.language, *language_codes())),)
        self.door, self.staff = StaffDoor(kiosk.pin), Staff(kiosk, host)
        self.scenes_shown = -1
        self._last_frame = host.clock()
        self._was_dark = False  # on the frame before this one
        self._attract()
        self.is_closed = self._is_after_hours()

    @property
    def seconds_left(self) -> int | None:
        """The time until everything returns to its default. None until the warning is due."""
        left = self.kiosk.idle_time - self._untouched
        return None if self.is_attracting or left > WARNING_TIME else math.ceil(left)

    @property
    def narrated(self) -> Session | None:
        """The session that a screen reader is told of. Nobody listens while it attracts."""
        return None if self.is_attracting else self.visit.session

    @property
    def is_asleep(self) -> bool:
        """Whether the screen has been made dark, and needs no more drawing."""
        return self._was_dark and self._is_dark

    @property
    def news(self) -> object:
        """What can change here with no action, and must be shown at once."""
        door = self.door
        waits = door.is_asking and door.seconds_to_wait
        return self.seconds_left, self.is_closed, door.is_asking, door.is_open, waits

    def language(self, code: str) -> Language:
        return language_of(code, None, self.kiosk.wording.get(code, ()))

    def wake(self, language: str | None = None) -> None:
        """A visitor takes over the scene that is showing."""
        if self.is_attracting and not (self.is_closed or self.door.is_showing):
            self.staff.count_visit()
            self._hand_over(language or self.languages[0])

    def open_for_staff(self) -> None:
        """One visit outside the opening hours, which is not counted."""
        self.door.leave()
        if self.is_attracting:
            self.is_closed = False
            self._hand_over(self.languages[0])

    def notice_visitor(self) -> bool:
        """Returns True if the touch only woke the exhibit or ended the warning, or it is closed."""
        is_spent = self.is_attracting or self.seconds_left is not None
        self.door.notice_staff()
        self.wake()
        self._untouched = 0.0
        return is_spent and not self.door.is_showing

    def tick(self) -> None:
        now = self.host.clock()
        passed, self._last_frame = max(now - self._last_frame, 0), now
        self._was_dark = self._is_dark
        self._untouched += passed
        self.door.let_pass(passed)
        if not self.is_attracting and self._untouched >= self.kiosk.idle_time:
            self._attract()
        # Whoever is playing at closing time may go on.
        self.is_closed = self.is_attracting and self._is_after_hours()
        if self.is_closed:
            return
        if self.is_attracting and not self.host.reduces_motion:
            self._demonstrate(passed)
        self.visit.tick()

    @property
    def _is_dark(self) -> bool:
        return self.is_closed and not self.door.is_showing

    def _is_after_hours(self) -> bool:
        spans = self.kiosk.open_hours
        return bool(spans) and not any(hours.hold(self.host.local_time().time()) for hours in spans)

    def _demonstrate(self, passed: float) -> None:
        # A new scene would take the focus from the staff's keypad.
        if self._untouched >= SCENE_TIME and not self.door.is_showing:
            self._attract()
        else:
            self.demonstration.tick(passed)

    def _attract(self) -> None:
        self.scenes_shown += 1
        self.is_attracting, self._untouched = True, 0.0
        card = self.scenes_shown % len(self.kiosk.setups)
        self.visit = Visit(self.kiosk._replace(sound=False), self.languages[0], self.host, card)
        self.visit.session.settings.wording = self.kiosk.wording
        self.visit.session.lessons.stop()  # or a question would keep it from playing
        self.demonstration = Demonstration(self.visit, self.scenes_shown)

    def _hand_over(self, language: str) -> None:
        self.demonstration.end()
        self.is_attracting, self._untouched = False, 0.0
        self.visit.session.settings.prefer(language=language, sound=self.kiosk.sound)
        if self.kiosk.lesson:  # Its step begins again, so that the question comes first.
            self.visit.open(self.visit.card)
