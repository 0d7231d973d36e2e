"""The numbers that are typed in the lesson editor, while they differ from what the lesson holds."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...files.varying import Range, valid_range
from ...text.messages import FieldText, Words


class Refusal(NamedTuple):
    field: Hashable
    text: FieldText
    reason: Words


@dataclass
class Entries:
    refusal: Refusal | None = None
    # A lesson puts a range's ends in order, but its fields must not swap while they are filled in.
    ranges: dict[str, Range] = field(default_factory=dict)

    def as_typed(self, stored: Range) -> Range:
        typed = self.ranges.get(stored.value, stored)
        return typed if valid_range(typed) == stored else stored
