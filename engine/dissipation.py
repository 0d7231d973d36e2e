"""What keeps impacts at e < 1 from never ending: the collapse rule, and the gas rule."""

from collections.abc import Sequence
from math import inf

from .body import Body
from .kernel.loop import CONTACT_TIME
from .scenario import Scenario

GAS_RULE_SETTLES = 20


class Dissipation:
    def __init__(self, scenario: Scenario) -> None:
        self.e, self.wall_e = scenario.restitution, scenario.arena.restitution
        self.gas_rule_since: float | None = None
        self._settles_left = GAS_RULE_SETTLES if scenario.gas_rule else inf
        # A dull wall can end a burst of elastic impacts, but only a burst that reaches it.
        self.collapse_after = _collapse_after(self.e)
        self.collapse_at_a_wall = _collapse_after(min(self.e, self.wall_e))

    def collapses(self, bodies: Sequence[Body], at_a_wall: bool = False) -> bool:
        """Count an impact among these balls, and say whether it is one too many."""
        fewest = inf
        for body in bodies:
            if (count := body.count_impact()) < fewest:
                fewest = count
        if fewest == 1:  # a ball that is struck from afar again and again is not collapsing
            for body in bodies:
                body.count_anew(1)
        return fewest > (self.collapse_at_a_wall if at_a_wall else self.collapse_after)

    def restitution(self, bodies: Sequence[Body]) -> float:
        """The e of an impact among balls that have arrived at it."""
        if self.gas_rule_since is not None:
            for body in bodies:
                if body.time - body.last_impact < CONTACT_TIME:
                    return 1.0
        return self.e

    def count_settle(self, time: float) -> None:
        self._settles_left -= 1
        if self._settles_left == 0:
            self.gas_rule_since = time


def _collapse_after(e: float) -> float:
    """By then, any rebound still to come is below 1e-10 of the speeds that began the burst."""
    return 100 / (1 - e) if e < 1 else inf
