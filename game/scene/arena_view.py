"""Where things are in the arena's picture: the one transform between meters and the screen."""

import math
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import MAX_VELOCITY

from ..state.lab import Lab
from ..state.notes import departed_balls
from ..widgets.layout import Box, Point
from .marks import HEAD_LENGTH

KEY_LENGTH = 60  # of an arrow at the key speed
HANDLE_RADIUS = 11
_TRACK_MARGIN = 40  # above and below the largest ball, for the arrows' lanes

_LONGEST_ARROW = 4 * KEY_LENGTH
_SMALLEST_BALL = 3
_LANE_GAP = 17
_EDGE = 5  # arrows and rings keep this far inside the picture
_RESIDUE = 1e-9  # an arrow this short stands for a rounding error
_MARGINS = (46, 14, 14, 28)  # left, top, right and bottom, for the axes' labels
_EIGHT_WAYS = [
    (math.cos(k * math.pi / 4), -math.sin(k * math.pi / 4)) for k in (0, 4, 2, 6, 1, 3, 5, 7)
]


class BallView(NamedTuple):
    center: Point
    radius: float
    tail: Point
    reach: Point  # from the arrow's tail to its tip
    broken: bool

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


def round_below(value: float) -> float:
    """The largest of 1, 2, 5, 10, 20 and so on, and of their tenths, that is at most `value`."""
    lead, power = f"{value:e}".split("e")
    return float(f"{max(step for step in (1, 2, 5) if step <= float(lead))}e{power}")


class ArenaView:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.box = Box(0, 0, 100, 100)
        self.key_speed = 1.0
        self.units_per_meter = 1.0
        self.floor = self.box  # inside the walls
        self.centers = np.empty((0, 2))
        self.radii = np.empty(0)
        self.balls: dict[int, BallView] = {}  # with arrows: of a crowd, only the selected one
        self.departed: list[int] = []
        self.exits: dict[int, Point] = {}  # where on the floor's edge those of `balls` left
        self.center_of_mass: Point = (0.0, 0.0)
        self.aiming = False  # the arrows' scale must not change under the pointer
        self._lane = 0.0
        self._fitted: object = None
        self._placed: object = None

    def refresh(self) -> None:
        scenario, simulation = self.lab.scenario, self.lab.playback.simulation
        if (fitted := (scenario, self.box, self.aiming)) != self._fitted:
            self._fitted, self._placed = fitted, None
            self._fit(scenario)
        lab = self.lab
        placed = (simulation, simulation.time, lab.playback.history.events, lab.selected)
        if placed != self._placed:
            self._placed = placed
            scale, velocities = self.units_per_meter, simulation.velocities
            self.centers = simulation.positions * (scale, -scale) + self.floor.center
            self.balls = {
                index: self._ball(index, *self.centers[index].tolist(), *velocities[index].tolist())
                for index in ([lab.selected] if lab.kinds else range(len(velocities)))
            }
            self.departed = departed_balls(simulation)
            self.exits = {
                index: self.to_screen(lab.playback.exits.of(index, velocities[index].tolist()))
                for index in sorted(self.balls.keys() & self.departed)
            }
            self.center_of_mass = self.to_screen(simulation.center_of_mass)

    def ball_at(self, point: Point, least_radius: float = 8) -> int | None:
        """The smallest balls are easier to grab than they look. Of two, the nearer one wins."""
        if not self.box.contains(point):
            return None
        gaps = np.hypot(*(self.centers - point).T) - self.radii
        nearest = int(gaps.argmin())
        return nearest if gaps[nearest] <= max(0, least_radius - self.radii[nearest]) + 1 else None

    def to_screen(self, position: Vector) -> Point:
        x, y = self.floor.center
        return x + position[0] * self.units_per_meter, y - position[1] * self.units_per_meter

    def to_meters(self, point: Point) -> Vector:
        x, y = self.floor.center
        return (point[0] - x) / self.units_per_meter, (y - point[1]) / self.units_per_meter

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
        vx, vy = (round(d / KEY_LENGTH * self.key_speed / step) * step for d in (dx, dy))
        return legal_velocity((vx, vy))

    def handle(self, index: int) -> Point:
        """The arrow's head, or a free spot beside the ball where the head cannot be reached."""
        ball = self.balls[index]
        beside = ball.surroundings(max(ball.radius, 8) + HANDLE_RADIUS + 5)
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
            scale = min(room.width / width, (room.height - 2 * _TRACK_MARGIN) / height)
            self._lane = max(height * scale / 2, 8) + _LANE_GAP  # clear of the largest ball
            track = max(height * scale + 2 * _TRACK_MARGIN, min(room.height, 224))
            self.floor = Box.around(room.center, width * scale, track)
        else:
            scale = min(room.width / width, room.height / height)
            self.floor = Box.around(room.center, width * scale, height * scale)
        self.units_per_meter = scale
        self.radii = np.maximum(
            scenario.discs[:, 2] * scale, 0 if self.lab.kinds else _SMALLEST_BALL
        )
        if not self.aiming:
            fastest = max(math.hypot(*scenario.in_mode(ball.velocity)) for ball in scenario.balls)
            self.key_speed = round_below(max(fastest, 0.001)) if fastest else 1.0

    def _ball(self, index: int, x: float, y: float, vx: float, vy: float) -> BallView:
        center, radius = (x, y), max(float(self.radii[index]), _SMALLEST_BALL)
        speed = math.hypot(vx, vy)
        ux, uy = (vx / speed, -vy / speed) if speed else (0.0, 0.0)
        if self.lab.scenario.mode == "1d":
            # Above and below by turns, or two arrows that meet head-on would lie on each other.
            tail = (x, y + self._lane * (1 if index % 2 else -1))
        else:
            tail = (x + ux * radius, y + uy * radius)
        wanted = speed / self.key_speed * KEY_LENGTH
        longest = self.box.width if self.aiming else self._room_for_arrow(tail, (ux, uy))
        length = min(wanted, longest) if wanted > _RESIDUE else 0.0
        return BallView(center, radius, tail, (ux * length, uy * length), wanted > longest)

    def _room_for_arrow(self, tail: Point, heading: Point) -> float:
        """An arrow ends inside the picture, so that its head is always seen."""
        inside = self.box.inset(_EDGE, _EDGE)
        edges = ((inside.left, inside.right), (inside.top, inside.bottom))
        to_edges = (
            (edges[axis][heading[axis] > 0] - tail[axis]) / heading[axis]
            for axis in (0, 1)
            if heading[axis]
        )
        return max(min([_LONGEST_ARROW, *to_edges]), HEAD_LENGTH)


def legal_velocity(velocity: Vector) -> Vector:
    vx, vy = (round(min(max(v, -MAX_VELOCITY), MAX_VELOCITY), 2) + 0.0 for v in velocity)
    return vx, vy
