"""The way out of the exhibit: at once, or by a PIN that is slow to guess."""

import math

from ...files.kiosk_file import PIN_LENGTHS

_FREE_TRIES = 2
_FIRST_WAIT, _LONGEST_WAIT = 5, 300  # s; it doubles with each wrong PIN
_CLOSES_AFTER = 20  # s without a key
_FORGIVES_AFTER = 3600  # s


class StaffDoor:
    def __init__(self, pin: str) -> None:
        self.is_asking = self.has_opened = self.was_wrong = False
        self.typed = ""
        self._pin = pin
        self._wrong = 0
        self._wait = self._untouched = 0.0

    @property
    def has_pin(self) -> bool:
        return bool(self._pin)

    @property
    def seconds_to_wait(self) -> int:
        return math.ceil(self._wait)

    def knock(self) -> None:
        self.is_asking, self.has_opened = self.has_pin, not self.has_pin
        self.typed, self.was_wrong, self._untouched = "", False, 0

    def type(self, key: str) -> None:
        self._untouched = 0
        if key == "Backspace":
            self.typed = self.typed[:-1]
        elif key.isdecimal() and not self._wait:
            self.typed, self.was_wrong = (self.typed + key)[: PIN_LENGTHS[-1]], False

    def submit(self) -> None:
        if self.typed == self._pin:
            self.has_opened = True
        elif self.typed:
            self.typed, self.was_wrong, self._wrong = "", True, self._wrong + 1
            if (doublings := self._wrong - _FREE_TRIES - 1) >= 0:
                self._wait = min(_FIRST_WAIT * 2 ** min(doublings, 10), _LONGEST_WAIT)

    def leave(self) -> None:
        self.is_asking = False

    def let_pass(self, seconds: float) -> None:
        self._wait, self._untouched = max(self._wait - seconds, 0), self._untouched + seconds
        if self._untouched >= _CLOSES_AFTER:
            self.is_asking = False
        if self._untouched > _FORGIVES_AFTER:
            self._wrong = 0
