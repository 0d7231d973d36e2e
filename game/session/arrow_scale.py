"""The scale that all arrows share."""

from collision_lab.engine import Scenario

from ..readings.forces import first_peak
from ..readings.tracks import fastest_start
from ..text.figures import round_below

LONGEST, _SHORTEST = 4, 0.2  # times the key's arrow


class ArrowScale:
    """It holds still through edits, so that twice the speed is twice the arrow."""

    def __init__(self) -> None:
        self.speed = self.momentum = self.force = 1.0  # of the key's arrows
        self.is_aiming = False  # the scale must not change under the pointer
        self.is_fixed = False  # until another set-up is loaded

    def follow(self, scenario: Scenario, is_new: bool) -> None:
        if is_new or not (self.is_aiming or self.is_fixed):
            fastest, largest = fastest_start(scenario), fastest_start(scenario, scenario.masses)
            self.speed = _key_for(fastest, 0.001, 0 if is_new else self.speed)
            self.momentum = _key_for(largest, 1e-300, 0 if is_new else self.momentum)
            if scenario.contact == "soft":
                self.force = _key_for(first_peak(scenario), 1e-300, 0 if is_new else self.force)


def _key_for(longest: float, least: float, key: float) -> float:
    """It changes only if the longest arrow would not fit, or could hardly be seen."""
    if not longest:
        return key or 1.0
    return key if _SHORTEST * key <= longest <= LONGEST * key else round_below(max(longest, least))
