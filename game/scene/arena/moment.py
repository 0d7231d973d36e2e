"""All that the arena shows of a run at one instant."""

import numpy as np
from numpy.typing import NDArray

from collision_lab.engine import Scenario
from collision_lab.engine.events import Floats, Joined, SoftContact, Vector

from ...files.settings_file import View
from ...readings.crowd import MassGroups
from ...readings.explanation import Contact
from ...readings.frames import Notation
from ...readings.history import Collision
from ...ui.frozen import frozen


@frozen(eq=False, kw_only=True)
class Moment:
    """It holds arrays, so each new one counts as a new revision. Places are in the lab frame."""

    scenario: Scenario
    notation: Notation
    options: View
    has_carts: bool
    time: float
    is_running: bool
    has_started: bool
    positions: Floats
    velocities: Floats
    center_of_mass: Vector
    camera: Vector  # the point in the middle of the picture
    key_speed: float
    key_momentum: float
    key_force: float
    is_aiming: bool
    joined: tuple[Joined, ...]
    contacts: tuple[SoftContact, ...]
    slowed_to: float

    mass_groups: MassGroups | None  # of a crowd
    selected: int
    listed: list[int]
    followed: int | None
    movable: frozenset[int]  # of the listed balls
    aimable: frozenset[int]
    departed: NDArray[np.intp]
    exits: dict[int, Vector]
    trails: dict[int, tuple[Floats, float]]  # rows of a track, and how many spans of time they are
    count: tuple[int, int, bool] | None  # of collisions and wall bounces, and whether it is final

    collision: Collision | None  # the selected one
    touching: list[Collision]  # those of this very instant, while paused
    contact: tuple[Collision, Contact] | None  # the one of those that has a diagram
    wall_hit: Collision | None  # or the one that is a wall's single push

    @property
    def on_track(self) -> bool:
        return self.notation.on_track

    @property
    def has_bumpers(self) -> bool:
        return self.scenario.contact == "soft"

    @property
    def lists_every_ball(self) -> bool:
        return len(self.listed) == len(self.positions)

    def shade_of(self, ball: int) -> int:
        """A ball's place in the palette."""
        return int(self.mass_groups.of_ball[ball]) if self.mass_groups else ball
