"""What staff see and set behind the PIN: the volume, and counts of visits."""

from datetime import date, timedelta
from pathlib import Path
from typing import Any

from ...files.kiosk_file import Kiosk
from ...files.visits_file import MOST_DAYS, Record, read_record, write_record
from ...readings.clicks import Click
from ..host import Host

_STEPS = 10  # from silent to full volume
_SAMPLE = Click(0.7, 1, is_wall=False)


def record_path(folder: Path, kiosk: Kiosk) -> Path:
    """One computer can run an exhibit on each of its displays."""
    return folder / f"kiosk-visits-{kiosk.display}.json"


class Staff:
    def __init__(self, kiosk: Kiosk, host: Host) -> None:
        self._host = host
        self._path = host.exhibit_folder and record_path(host.exhibit_folder, kiosk)
        self.record = read_record(self._path) if self._path else Record()
        # A new volume in the file counts for more than an old one of the staff's.
        if self.record.configured_volume != kiosk.volume:
            self.record = self.record._replace(volume=kiosk.volume, configured_volume=kiosk.volume)
        if not kiosk.pin:  # or nobody could undo what was once set
            self.record = self.record._replace(volume=kiosk.volume, is_muted=False)
        self._set_volume()

    def last_days(self, count: int) -> list[tuple[date, int]]:
        """Each with its visits, from today backward."""
        today = self._host.local_time().date()
        days = (today - timedelta(back) for back in range(count))
        return [(day, self.record.days.get(day, 0)) for day in days]

    def count_visit(self) -> None:
        today, days = self._host.local_time().date(), {**self.record.days}
        days[today] = days.pop(today, 0) + 1  # Last, so that a clock set back does not drop it.
        self._change(days=dict([*days.items()][-MOST_DAYS:]), total=self.record.total + 1)

    def turn_volume(self, steps: int) -> None:
        step = min(max(round(self.record.volume * _STEPS) + steps, 0), _STEPS)
        self._change(volume=step / _STEPS, is_muted=False)
        self._host.sound(_SAMPLE)

    def switch_mute(self) -> None:
        self._change(is_muted=not self.record.is_muted)
        self._host.sound(_SAMPLE)

    def _change(self, **changes: Any) -> None:
        self.record = self.record._replace(**changes)
        self._set_volume()
        if self._path:
            write_record(self._path, self.record)

    def _set_volume(self) -> None:
        self._host.volume = 0 if self.record.is_muted else self.record.volume
