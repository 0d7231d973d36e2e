"""Where things are in the arena's picture: the one transform between meters and the screen."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Scenario, Simulation
from collision_lab.engine.events import Vector
from collision_lab.engine.paths import Floats
from collision_lab.engine.scenario import MAX_VELOCITY

from ...readings.frames import camera_for
from ...readings.notes import departed_balls
from ...readings.tracks import fastest_start
from ...session.session import Session
from ...text.figures import round_below
from ...ui.layout import Box, Point, along
from ..parts.marks import HEAD_LENGTH

KEY_LENGTH = 60  # of an arrow at the key speed
HANDLE_RADIUS = 11
_TRACK_MARGIN = 40  # above and below the largest ball, for the arrows' lanes

_TICKS_APART = 110  # at most; and at least two fifths of that
_COUNTABLE = Box(-1e5, -1e5, 2e5, 2e5)  # a moving frame can leave the walls beyond any pixel
_LONGEST_ARROW = 4 * KEY_LENGTH
_SMALLEST_BALL = 3
_LANE_GAP = 17
_EDGE = 5  # arrows and rings keep this far inside the picture
_RESIDUE = 1e-9  # an arrow this short stands for a rounding error
_MARGINS = (46, 11, 14, 26)  # left, top, right and bottom, for the axes' labels
_EIGHT_WAYS = [
    (math.cos(k * math.pi / 4), -math.sin(k * math.pi / 4)) for k in (0, 4, 2, 6, 1, 3, 5, 7)
]


class BallView(NamedTuple):
    center: Point
    radius: float
    tail: Point
    reach: Point  # from the arrow's tail to its tip
    broken: bool
    velocity: Vector  # in the frame

    @property
    def tip(self) -> Point:
        return self.tail[0] + self.reach[0], self.tail[1] + self.reach[1]

    @property
    def head(self) -> Point:
        """The middle of the arrowhead."""
        length = math.hypot(*self.reach)
        share = 1 - 0.6 * HEAD_LENGTH / length if length > HEAD_LENGTH else 0.5
        return self.tail[0] + self.reach[0] * share, self.tail[1] + self.reach[1] * share

    def surroundings(self, distance: float) -> list[Point]:
        """Eight spots at that distance from the center."""
        x, y = self.center
        return [(x + dx * distance, y + dy * distance) for dx, dy in _EIGHT_WAYS]


class ArenaView:
    def __init__(self, lab: Session) -> None:
        self.lab = lab
        self.box = Box(0, 0, 100, 100)
        self.key_speed = self.key_momentum = 1.0
        self.units_per_meter = 1.0
        self.floor = self.box  # the part of the frame that is shown
        self.walled = self.box  # inside the walls, which is the same in the lab frame
        self.middle: Vector = (0.0, 0.0)  # the floor's, in the frame's coordinates
        self._camera: Vector = (0.0, 0.0)  # the same point, in the lab's
        self.centers = self._velocities = np.empty((0, 2))
        self.radii = np.empty(0)
        self.balls: dict[int, BallView] = {}  # with arrows: of a crowd, only the selected one
        self.departed: list[int] = []
        self.exits: dict[int, Point] = {}  # where on the floor's edge those of `balls` left
        self.center_of_mass: Point = (0.0, 0.0)
        self.aiming = False  # the arrows' scale must not change under the pointer
        self.reach = 0.0  # from a ball or a ring, within which a finger grabs it
        self.top_speed = MAX_VELOCITY  # that a drag can give
        self.keeps_scale = False  # of the arrows, so that a faster ball always has a longer one
        self.throw: Callable[[int, Vector], None] | None = None  # on a flick of a ball
        self._lane = 0.0
        self._fitted: object = None
        self._placed: object = None

    def refresh(self) -> None:
        scenario, simulation = self.lab.scenario, self.lab.playback.simulation
        if (fitted := (scenario, self.box, self.aiming)) != self._fitted:
            self._fitted, self._placed = fitted, None
            self._fit(scenario)
        lab = self.lab
        placed = (
            simulation,
            simulation.time,
            lab.playback.history.events,
            lab.ui.selected,
            lab.player.frame,
        )
        if placed != self._placed:
            self._placed = placed
            self._place(simulation)

    @property
    def grid_spacing(self) -> float:
        return round_below(_TICKS_APART / self.units_per_meter)

    @property
    def snap_spacing(self) -> float:
        return self.grid_spacing / 2

    def ball_view(self, index: int) -> BallView:
        """Of any ball, even one of a crowd that has no arrow."""
        x, y = self.centers[index].tolist()
        vx, vy = self._velocities[index].tolist()
        velocity = self.lab.player.frame.velocity_of((vx, vy))
        center, radius = (x, y), max(float(self.radii[index]), _SMALLEST_BALL)
        speed = math.hypot(*velocity)
        ux, uy = (velocity[0] / speed, -velocity[1] / speed) if speed else (0.0, 0.0)
        if self.lab.scenario.mode == "1d":
            # Above and below by turns, or two arrows that meet head-on would lie on each other.
            tail = (x, y + self._lane * (1 if index % 2 else -1))
        else:
            tail = (x + ux * radius, y + uy * radius)
        return BallView(
            center, radius, tail, *self._arrow(tail, (ux, uy), speed / self.key_speed), velocity
        )

    def momentum_arrow(self, index: int) -> tuple[Point, bool]:
        """Its reach from the velocity arrow's tail, and whether it is cut short."""
        ball = self.balls[index]
        (vx, vy), speed = ball.velocity, math.hypot(*ball.velocity) or math.inf
        keys = self.lab.scenario.balls[index].mass / self.key_momentum * math.hypot(vx, vy)
        return self._arrow(ball.tail, (vx / speed, -vy / speed), keys)

    def ball_at(self, point: Point, least_radius: float = 8) -> int | None:
        """The smallest balls are easier to grab than they look. Of two, the nearer one wins."""
        if not self.box.contains(point):
            return None
        least_radius = max(least_radius, self.reach)
        gaps = np.hypot(*(self.centers - point).T) - self.radii
        nearest = int(gaps.argmin())
        return nearest if gaps[nearest] <= max(0, least_radius - self.radii[nearest]) + 1 else None

    def to_screen(self, position: Vector, time: float | None = None) -> Point:
        """A position in the lab. That of an earlier `time` has since moved along with the frame."""
        ago = 0.0 if time is None else self.lab.playback.simulation.time - time
        x, y = along(along(position, self.lab.player.frame.velocity, ago), self._camera, -1)
        return along(self.floor.center, (x, -y), self.units_per_meter)

    def to_screen_all(self, positions: Floats, times: Floats | None = None) -> Floats:
        if times is not None and not self.lab.player.frame.is_lab:
            ago = self.lab.playback.simulation.time - times
            positions = positions + np.outer(ago, self.lab.player.frame.velocity)
        scale = self.units_per_meter
        spots: Floats = (positions - self._camera) * (scale, -scale) + self.floor.center
        return spots

    def to_start(self, point: Point) -> Vector:
        """The starting position of a ball dragged to a point. At t = 0 the walls are in place."""
        x, y = self.floor.center
        spot = (point[0] - x) / self.units_per_meter, (y - point[1]) / self.units_per_meter
        return _snapped(spot, self.snap_spacing) if self.lab.view.snap_to_grid else spot

    def is_visible(self, ball: BallView) -> bool:
        """A ball can leave through an open wall, and go further than pixels can count."""
        return self.box.inset(-ball.radius, -ball.radius).contains(ball.center)

    def velocity_toward(self, ball: BallView, tip: Point) -> Vector:
        """The round velocity whose arrow would end nearest to `tip`."""
        dx, dy = tip[0] - ball.center[0], ball.center[1] - tip[1]
        if self.lab.scenario.mode == "2d":
            distance = math.hypot(dx, dy)
            beyond_rim = 1 - ball.radius / distance if distance > ball.radius else 0
            dx, dy = dx * beyond_rim, dy * beyond_rim
        step = 0.01 if self.key_speed < 0.5 else 0.1 if self.key_speed < 10 else 1
        step = max(step, self.key_speed / 4) if self.lab.view.snap_to_grid else step
        per_unit = self.key_speed / KEY_LENGTH
        if self.top_speed < MAX_VELOCITY:
            length = math.hypot(dx, dy * (self.lab.scenario.mode == "2d"))
            per_unit = min(per_unit, self.top_speed / (length or 1))
        return legal_velocity(_snapped((dx * per_unit, dy * per_unit), step))

    def handle(self, index: int) -> Point:
        """The arrow's head, or a free spot beside the ball where the head cannot be reached."""
        ball = self.balls[index]
        beside = ball.surroundings(
            max(ball.radius, 8, self.reach) + max(HANDLE_RADIUS + 5, self.reach)
        )
        if any(ball.reach):  # as nearly as possible in the arrow's own direction
            beside.sort(key=lambda spot: math.dist(spot, ball.tip))
        return next((spot for spot in (ball.head, *beside) if self._is_free(spot)), beside[0])

    def _is_free(self, spot: Point) -> bool:
        return self.box.inset(_EDGE, _EDGE).contains(spot) and all(
            math.dist(spot, ball.center) > max(ball.radius, 8) + 5 for ball in self.balls.values()
        )

    def _fit(self, scenario: Scenario) -> None:
        left, top, right, bottom = _MARGINS
        room = self.box.columns(left, None, right)[1].rows(top, None, bottom)[1]
        width, height = scenario.arena.width, scenario.arena.height
        if scenario.mode == "1d":
            room = room._replace(left=self.box.left + 36, width=self.box.width - 72)
            height = 2 * max(ball.effective_radius for ball in scenario.balls)
            margin = min(_TRACK_MARGIN, room.height / 3)
            scale = min(room.width / width, (room.height - 2 * margin) / height)
            self._lane = (
                max(height * scale / 2, 8, self.reach) + _LANE_GAP
            )  # clear of the largest ball
            track = max(height * scale + 2 * margin, min(room.height, 224))
            self.floor = Box.around(room.center, width * scale, track)
        else:
            scale = min(room.width / width, room.height / height)
            self.floor = Box.around(room.center, width * scale, height * scale)
        self.units_per_meter = scale
        self.radii = np.maximum(
            scenario.discs[:, 2] * scale, 0 if self.lab.player.kinds else _SMALLEST_BALL
        )
        if not self.aiming:
            basis = self.lab.setup.as_loaded if self.keeps_scale else scenario
            fastest, largest = fastest_start(basis), fastest_start(basis, basis.masses)
            self.key_speed = round_below(max(fastest, 0.001)) if fastest else 1.0
            self.key_momentum = round_below(max(largest, 1e-300)) if largest else 1.0

    def _place(self, simulation: Simulation) -> None:
        lab, positions = self.lab, simulation.positions
        self._velocities = velocities = simulation.velocities
        self._camera = camera_for(simulation, lab.player.frame)
        self.middle = lab.player.frame.position_of(self._camera, simulation.time)
        middle = _COUNTABLE.nearest(self.to_screen((0, 0)))
        self.walled = Box.around(middle, self.floor.width, self.floor.height)
        self.centers = self.to_screen_all(positions)
        shown = [lab.ui.selected] if lab.player.kinds else range(len(positions))
        self.balls = {index: self.ball_view(index) for index in shown}
        self.center_of_mass = self.to_screen(simulation.center_of_mass)
        if lab.player.frame.is_lab:
            self.departed, exits = departed_balls(simulation), lab.playback.exits
            self.exits = {
                index: self.to_screen(exits.of(index, velocities[index].tolist(), simulation))
                for index in sorted(self.balls.keys() & self.departed)
            }
        else:
            self.departed = departed_balls(simulation, self._camera)
            gone = sorted(self.balls.keys() & self.departed)
            self.exits = {index: self.floor.nearest(self.balls[index].center) for index in gone}

    def _arrow(self, tail: Point, heading: Point, keys: float) -> tuple[Point, bool]:
        """The reach of an arrow so many times as long as the legend's, and if it is cut short."""
        wanted = keys * KEY_LENGTH
        longest = self.box.width if self.aiming else self._room_for_arrow(tail, heading)
        length = min(wanted, longest) if wanted > _RESIDUE else 0.0
        return (heading[0] * length, heading[1] * length), wanted > longest

    def _room_for_arrow(self, tail: Point, heading: Point) -> float:
        """An arrow ends inside the picture, so that its head is always seen."""
        inside = self.box.inset(_EDGE + self.reach / 3, _EDGE + self.reach / 3)
        edges = ((inside.left, inside.right), (inside.top, inside.bottom))
        to_edges = (
            (edges[axis][heading[axis] > 0] - tail[axis]) / heading[axis]
            for axis in (0, 1)
            if heading[axis]
        )
        return max(min([_LONGEST_ARROW, *to_edges]), HEAD_LENGTH)


def _snapped(vector: Vector, step: float) -> Vector:
    return round(vector[0] / step) * step, round(vector[1] / step) * step


def legal_velocity(velocity: Vector) -> Vector:
    vx, vy = (round(min(max(v, -MAX_VELOCITY), MAX_VELOCITY), 2) + 0.0 for v in velocity)
    return vx, vy
