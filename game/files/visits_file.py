"""What the exhibit remembers (JSON, format 1): counts of visits, and the staff's volume."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from collision_lab.engine import InputError

from .reading import stamp_of
from .writing import write_own_file

MOST_DAYS = 400
_MOST_BYTES, _MOST_VISITS = 50_000, 10**9


class Record(NamedTuple):
    days: Mapping[date, int] = {}  # from the one whose count changed longest ago
    total: int = 0
    volume: float = 1
    configured_volume: float | None = None  # at the time when staff chose theirs
    is_muted: bool = False


def read_record(path: Path) -> Record:
    """A file that is missing or damaged starts the counts again, and never stops the exhibit."""
    with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        if (stamp := stamp_of(path)) and stamp[1] <= _MOST_BYTES:
            values = json.loads(path.read_bytes())
            return Record(
                {date.fromisoformat(day): _count(n) for day, n in values["days"].items()},
                _count(values["total"]),
                values["volume"] if 0 <= values["volume"] <= 1 else 1,
                values["configured_volume"],
                values["muted"] is True,
            )
    return Record()


def write_record(path: Path, record: Record) -> None:
    """On a disk that is full or read-only, the counts last as long as the window does."""
    values = {
        "format": 1,
        "volume": record.volume,
        "configured_volume": record.configured_volume,
        "muted": record.is_muted,
        "total": record.total,
        "days": {day.isoformat(): count for day, count in record.days.items()},
    }
    with suppress(InputError):
        write_own_file(path, json.dumps(values, indent=1) + "\n")


def _count(value: int) -> int:
    return int(value) if 0 <= value <= _MOST_VISITS else 0
