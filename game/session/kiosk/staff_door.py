"""The staff's way in: by a PIN that is slow to guess. With none, it leads straight out."""

import math

from ...files.kiosk_file import PIN_LENGTHS

_FREE_TRIES = 2
_FIRST_WAIT, _LONGEST_WAIT = 5, 300  # s; it doubles with each wrong PIN
_KEYPAD_STAYS, _PANEL_STAYS = 20, 60  # s without a touch
_FORGIVES_AFTER = 3600  # s


class StaffDoor:
    def __init__(self, pin: str) -> None:
        self.is_asking = self.was_wrong = False
        self.is_open = False  # The staff panel shows.
        self.has_opened = False  # Staff have left the exhibit.
        self.typed = ""
        self._pin = pin
        self._wrong = 0
        self._wait = self._untouched = 0.0

    @property
    def has_pin(self) -> bool:
        return bool(self._pin)

    @property
    def is_showing(self) -> bool:
        return self.is_asking or self.is_open

    @property
    def seconds_to_wait(self) -> int:
        return math.ceil(self._wait)

    def knock(self) -> None:
        self.is_asking = self.has_pin and not self.is_open
        self.has_opened = not self.is_asking
        self.typed, self.was_wrong, self._untouched = "", False, 0

    def notice_staff(self) -> None:
        if self.is_showing:
            self._untouched = 0

    def type(self, key: str) -> None:
        if key == "Backspace":
            self.typed = self.typed[:-1]
        elif key.isdecimal() and not self._wait:
            self.typed, self.was_wrong = (self.typed + key)[: PIN_LENGTHS[-1]], False

    def submit(self) -> None:
        if self.typed == self._pin:
            self.is_asking, self.is_open, self.typed, self._wrong = False, True, "", 0
        elif self.typed:
            self.typed, self.was_wrong, self._wrong = "", True, self._wrong + 1
            if (doublings := self._wrong - _FREE_TRIES - 1) >= 0:
                self._wait = min(_FIRST_WAIT * 2 ** min(doublings, 10), _LONGEST_WAIT)

    def leave(self) -> None:
        self.is_asking = self.is_open = False

    def end_exhibit(self) -> None:
        self.has_opened = True

    def let_pass(self, seconds: float) -> None:
        self._wait, self._untouched = max(self._wait - seconds, 0), self._untouched + seconds
        if self._untouched >= (_PANEL_STAYS if self.is_open else _KEYPAD_STAYS):
            self.leave()
        if self._untouched > _FORGIVES_AFTER:
            self._wrong = 0
