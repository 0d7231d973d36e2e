"""Where things are in the arena's picture: the one transform between meters and the screen."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Arena
from collision_lab.engine.events import Floats, Vector
from collision_lab.engine.scenario import MAX_VELOCITY

from ...session.arrow_scale import LONGEST
from ...text.figures import round_below
from ...ui import theme
from ...ui.geometry import Box, Point, along
from ...ui.theme import Color
from .marks import BODY_SHARE, HEAD_LENGTH
from .moment import Moment

KEY_LENGTH = 60  # of an arrow at the key speed
HANDLE_RADIUS = 11
COUNTER_HEIGHT = 26
_TRACK_MARGIN = 26  # above and below the largest ball, for the arrows' lanes

_TICKS_APART = 125  # at most; and at least two fifths of that
_COUNTABLE = Box(-1e5, -1e5, 2e5, 2e5)  # a moving frame can leave the walls beyond any pixel
_LONGEST_ARROW = LONGEST * KEY_LENGTH
_SMALLEST_BALL = 3
_LANE_GAP = 14
_EDGE = 5  # arrows and rings keep this far inside the picture
_RESIDUE = 1e-9  # an arrow this short stands for a rounding error
_MARGINS = (30, 21, 9, 21)  # left, top, right and bottom, for the key and the axes' labels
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
    has_lanes = True  # for a track's arrows, which otherwise start at the balls' rims
    is_upright = False

    def __init__(
        self, moment: Moment, box: Box, reach: float = 0, top_speed: float = MAX_VELOCITY
    ) -> None:
        """`reach` is the distance from a ball or a ring within which a finger grabs it."""
        self.moment, self.box, self.reach, self._top_speed = moment, box, reach, top_speed
        self.ring_radius = max(HANDLE_RADIUS, 0.7 * reach)
        frame, sizes = moment.notation.frame, moment.scenario.discs[:, 2]
        largest, least = float(sizes[sizes.argmax()]), 0 if moment.mass_groups else _SMALLEST_BALL
        scale, self.floor = self.fit(2 * largest)
        self.units_per_meter, self.grid_spacing = scale, _grid_spacing(scale)
        drawn = scale * (BODY_SHARE if moment.has_bumpers else 1)  # the rest is the bumpers'
        self.radii, self._largest = np.maximum(sizes * drawn, least), max(largest * drawn, least)
        self.lane = max(self._largest, 8) + _LANE_GAP  # of the arrows, from the track
        self.middle = frame.position_of(moment.camera, moment.time)  # in the frame's coordinates
        middle = _COUNTABLE.nearest(self.to_screen((0, 0)))
        self.walled = Box.around(middle, self.floor.width, self.floor.height)
        self.centers = self.to_screen_all(moment.positions)
        self.center_of_mass = self.to_screen(moment.center_of_mass)
        self.rail = self.floor.with_height(4)
        if moment.has_carts:  # they stand on the rail
            self.centers[:, 1] += self._largest - self.radii
            self.rail = self.rail._replace(top=self.floor.center[1] + self._largest)
            self.center_of_mass = self.center_of_mass[0], self.rail.center[1]
        with_arrows = moment.listed if moment.mass_groups else range(len(self.radii))
        self.balls = {index: self.ball_view(index) for index in with_arrows}
        # Where on the floor's edge some of those left.
        self.exits = {
            index: self.to_screen(place)
            if frame.is_lab
            else self.floor.nearest(self.balls[index].center)
            for index, place in moment.exits.items()
        }

    @property
    def snap_spacing(self) -> float:
        return self.grid_spacing / 2

    def fit(self, largest: float) -> tuple[float, Box]:
        """The scale, and the floor. `largest` is the widest ball's diameter."""
        moment = self.moment
        return _fit(moment.scenario.arena, moment.on_track, bool(moment.count), self.box, largest)

    def line_color(self, ball: int) -> Color:
        return theme.series_color(self.moment.shade_of(ball))

    def ball_view(self, index: int) -> BallView:
        """Of any ball, even one of a crowd that has no arrow."""
        x, y = self.centers[index].tolist()
        vx, vy = self.moment.velocities[index].tolist()
        velocity = self.moment.notation.frame.velocity_of((vx, vy))
        center, radius = (x, y), max(float(self.radii[index]), _SMALLEST_BALL)
        speed = math.hypot(*velocity)
        ux, uy = self.screen_way((velocity[0] / speed, velocity[1] / speed)) if speed else (0, 0)
        if self.moment.on_track and self.has_lanes:
            # Above and below by turns, or two arrows that meet head-on would lie on each other.
            tail = (x, self.floor.center[1] + (self.lane if index % 2 else -self.lane))
        else:
            tail = (x + ux * radius, y + uy * radius)
        return BallView(
            center,
            radius,
            tail,
            *self._arrow(tail, (ux, uy), speed / self.moment.key_speed),
            velocity,
        )

    def momentum_arrow(self, index: int) -> tuple[Point, bool]:
        """Its reach from the velocity arrow's tail, and whether it is cut short."""
        ball = self.balls[index]
        (vx, vy), speed = ball.velocity, math.hypot(*ball.velocity) or math.inf
        keys = (
            self.moment.scenario.balls[index].mass / self.moment.key_momentum * math.hypot(vx, vy)
        )
        return self._arrow(ball.tail, (vx / speed, -vy / speed), keys)

    def ball_at(self, point: Point, least_radius: float = 8) -> int | None:
        """The smallest balls are easier to grab than they look. Of two, the nearer one wins."""
        if not self.box.contains(point):
            return None
        least_radius = max(least_radius, self.reach)
        gaps = np.hypot(*(self.centers - point).T) - self.radii
        nearest = int(gaps.argmin())
        return nearest if gaps[nearest] <= max(0, least_radius - self.radii[nearest]) + 1 else None

    def is_nearer_ring(self, index: int, point: Point) -> bool:
        """A finger's reach around a small ball takes in its ring. The nearer one is meant."""
        if not self.reach or index not in self.balls:
            return False
        ball = self.balls[index]
        return math.dist(point, ball.center) > max(
            ball.radius, math.dist(point, self.handle(index))
        )

    def to_screen(self, position: Vector, time: float | None = None) -> Point:
        """A position in the lab. That of an earlier `time` has since moved along with the frame."""
        ago = 0.0 if time is None else self.moment.time - time
        x, y = along(
            along(position, self.moment.notation.frame.velocity, ago), self.moment.camera, -1
        )
        return along(self.floor.center, self.screen_way((x, y)), self.units_per_meter)

    def to_screen_all(self, positions: Floats, times: Floats | None = None) -> Floats:
        if times is not None and not self.moment.notation.frame.is_lab:
            ago = self.moment.time - times
            positions = positions + np.outer(ago, self.moment.notation.frame.velocity)
        scale = self.units_per_meter
        # A column at a time, since numpy is slow along rows of two.
        (x, y), (middle_x, middle_y) = self.moment.camera, self.floor.center
        xs, ys = positions.T
        if self.is_upright:
            return np.array([(y - ys) * scale + middle_x, (x - xs) * scale + middle_y]).T
        return np.array([(xs - x) * scale + middle_x, (y - ys) * scale + middle_y]).T

    def screen_way(self, vector: Vector) -> Point:
        """The same length and direction, along the screen's axes."""
        return (-vector[1], -vector[0]) if self.is_upright else (vector[0], -vector[1])

    def lab_way(self, way: Point) -> Vector:
        """The reverse of `screen_way`, which is a mirroring and so undoes itself."""
        return self.screen_way(way)

    def to_meters(self, point: Point) -> Vector:
        """The position in the lab that is shown at a point."""
        way = self.lab_way(along(point, self.floor.center, -1))
        return along(self.moment.camera, way, 1 / self.units_per_meter)

    def to_start(self, point: Point) -> Vector:
        """The starting position of a ball dragged to a point. At t = 0 the walls are in place."""
        x, y = self.lab_way(along(point, self.floor.center, -1))
        spot = x / self.units_per_meter, y / self.units_per_meter
        return _snapped(spot, self.snap_spacing) if self.moment.options.snap_to_grid else spot

    def is_visible(self, ball: BallView) -> bool:
        """A ball can leave through an open wall, and go further than pixels can count."""
        return self.box.inset(-ball.radius, -ball.radius).contains(ball.center)

    def velocity_toward(self, ball: BallView, tip: Point) -> Vector:
        """The round velocity whose arrow would end nearest to `tip`."""
        dx, dy = self.lab_way(along(tip, ball.center, -1))
        if not (self.moment.on_track and self.has_lanes):
            distance = abs(dx) if self.moment.on_track else math.hypot(dx, dy)
            beyond_rim = 1 - ball.radius / distance if distance > ball.radius else 0
            dx, dy = dx * beyond_rim, dy * beyond_rim
        step = 0.01 if self.moment.key_speed < 0.5 else 0.1 if self.moment.key_speed < 10 else 1
        step = max(step, self.moment.key_speed / 4) if self.moment.options.snap_to_grid else step
        per_unit = self.moment.key_speed / KEY_LENGTH
        if self._top_speed < MAX_VELOCITY:
            length = abs(dx) if self.moment.on_track else math.hypot(dx, dy)
            per_unit = min(per_unit, self._top_speed / (length or 1))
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

    def _arrow(self, tail: Point, heading: Point, keys: float) -> tuple[Point, bool]:
        """The reach of an arrow so many times as long as the legend's, and if it is cut short."""
        wanted = keys * KEY_LENGTH
        longest = self.box.width if self.moment.is_aiming else self._room_for_arrow(tail, heading)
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


@lru_cache(maxsize=1)
def _fit(
    arena: Arena, on_track: bool, has_counter: bool, box: Box, largest: float
) -> tuple[float, Box]:
    left, top, right, bottom = _MARGINS
    if not on_track:
        left += 14 if arena.height < 4 or arena.height > 20 else 0  # for longer ticks
        room = box.columns(left, None, right)[1].rows(top, None, bottom)[1]
        scale = max(min(room.width / arena.width, room.height / arena.height), 1e-6)
        return scale, Box.around(room.center, arena.width * scale, arena.height * scale)
    top += COUNTER_HEIGHT if has_counter else 0
    room = box.inset(right + 5, 0).rows(top, None, bottom)[1]
    margin = min(_TRACK_MARGIN, room.height / 4)
    scale = max(min(room.width / arena.width, (room.height - 2 * margin) / largest), 1e-6)
    height = max(largest * scale + 2 * margin, min(room.height, 260))
    return scale, Box.around(room.center, arena.width * scale, height)


@lru_cache(maxsize=1)
def _grid_spacing(scale: float) -> float:
    return round_below(_TICKS_APART / scale)


def _snapped(vector: Vector, step: float) -> Vector:
    return round(vector[0] / step) * step, round(vector[1] / step) * step


def legal_velocity(velocity: Vector) -> Vector:
    vx, vy = (round(min(max(v, -MAX_VELOCITY), MAX_VELOCITY), 2) + 0.0 for v in velocity)
    return vx, vy
