"""How a set-up starts, as line art for a printer. Its sizes are millimeters, and y runs down."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector
from collision_lab.engine.scenario import WALLS

from ...text.language import Language
from ...text.markup import Markup, tag
from ..crowd import MOST_LISTED, MassGroups, is_crowd
from ..questions import with_unit

WIDTH = 62

_TRACK_HEIGHT, _PLANE_HEIGHT = 20, 28
_LETTER = 2.7  # the height of the type. No letter is wider than two thirds of that
_LARGEST_RADIUS, _SMALLEST_NUMBERED = 4.5, 1.6
_LONGEST_ARROW, _SHORTEST_ARROW = 10, 3.5
_MOST_DOTS = 600


class _Room(NamedTuple):
    """A rectangle about a middle."""

    x: float
    y: float
    half_width: float
    half_height: float

    def overlaps(self, other: "_Room") -> bool:
        is_across = abs(self.x - other.x) < self.half_width + other.half_width
        return is_across and abs(self.y - other.y) < self.half_height + other.half_height


def picture(setup: Scenario, shows_walls: bool, language: Language) -> Markup:
    """It is to scale, and closes in on the balls unless it `shows_walls`."""
    drawing = _Drawing(setup, shows_walls, language)
    parts = [*drawing.floor(), *(drawing.crowd() if is_crowd(setup) else drawing.balls())]
    return tag(
        "svg",
        *parts,
        viewBox=f"0 0 {WIDTH} {drawing.height}",
        font_size=_LETTER,
        role="img",
        aria_label=language.say("The set-up at the start"),
    )


class _Drawing:
    def __init__(self, setup: Scenario, shows_walls: bool, language: Language) -> None:
        self._setup, self._language, self._on_track = setup, language, setup.mode == "1d"
        self._shows_walls = shows_walls
        self._taken: list[_Room] = []
        self.height = _TRACK_HEIGHT if self._on_track else _PLANE_HEIGHT
        places, radii = setup.discs[:, :2], setup.discs[:, 2:]
        low, high = (places - radii).min(axis=0), (places + radii).max(axis=0)
        margins = (8, 0) if self._on_track else (11, 4.5)
        if shows_walls and any(map(setup.arena.has_wall, WALLS)):
            corner = setup.arena.width / 2, 0 if self._on_track else setup.arena.height / 2
            # A lone ball on the track needs only the wall ahead of it.
            way = setup.velocities[0, 0] if self._on_track and len(places) == 1 else 0
            low = np.minimum(low, np.negative(corner)) if way <= 0 else low
            high = np.maximum(high, corner) if way >= 0 else high
            margins = (6, 0) if way else (1, 1) if self._on_track or is_crowd(setup) else (10, 1)
        scales = (np.array([WIDTH, self.height]) - 2 * np.array(margins)) / (high - low)
        self._scale = float(min(*scales, _LARGEST_RADIUS / radii.max()))
        self._middle = ((low + high) / 2).tolist()

    def floor(self) -> Iterator[Markup]:
        """The track, the walls that are in sight, and the axes."""
        arena, height = self._setup.arena, self.height
        (left, top), (right, bottom) = (
            self._at(side * arena.width / 2, -side * arena.height / 2) for side in (-1, 1)
        )
        if self._on_track:
            y = self._at(0, 0)[1]
            top, bottom = y - 5, y + 5
            yield _path([(0, y), (WIDTH, y)], "faint")
        walls = {"left": [(left, top), (left, bottom)], "right": [(right, top), (right, bottom)]}
        if not self._on_track:
            walls |= {
                "top": [(left, top), (right, top)],
                "bottom": [(left, bottom), (right, bottom)],
            }
        if self._shows_walls:
            yield from (_path(ends, "wall") for side, ends in walls.items() if arena.has_wall(side))
        if is_crowd(self._setup):
            return
        corner = 2.5, height - 1.6
        yield self._arrow(corner, (4, 0), "axis")
        yield self._text("x", _Room(8, corner[1] - 0.2, 1, 1.5))
        if not self._on_track:
            yield self._arrow(corner, (0, -4), "axis")
            yield self._text("y", _Room(2.5, corner[1] - 6.2, 1, 1.5))

    def crowd(self) -> Iterator[Markup]:
        """Heavier balls are larger dots. A great many are thinned out, but no rare kind is lost."""
        discs, groups = self._setup.discs, MassGroups(self._setup)
        for group, mass in enumerate(groups.masses):
            rank = sum((other or 0) < (mass or 0) for other in groups.masses)
            own = discs[groups.of_ball == group]
            own = own[:: math.ceil(len(own) * len(groups.masses) / _MOST_DOTS)]
            width = max(2 * self._scale * float(np.median(own[:, 2])), 0.45 + 0.4 * rank)
            dots = "".join("M{:.1f} {:.1f}h0".format(*self._at(x, y)) for x, y, _ in own.tolist())
            yield tag("path", d=dots, stroke_width=width, class_="dots")

    def balls(self) -> Iterator[Markup]:
        setup = self._setup
        discs = [(*self._at(x, y), max(r * self._scale, 0.7)) for x, y, r in setup.discs.tolist()]
        self._taken += (_Room(x, y, radius, radius) for x, y, radius in discs)
        velocities = setup.velocities.tolist()
        fastest = max(math.hypot(*velocity) for velocity in velocities)
        gaps = (  # that an arrow can take up before it meets another
            math.dist(a[:2], b[:2])
            if self._on_track
            else (math.dist(a[:2], b[:2]) - a[2] - b[2]) / 2
            for a, b in combinations(discs, 2)
        )
        longest = max(min([_LONGEST_ARROW, *(gap - 1 for gap in gaps)]), 1.5 * _SHORTEST_ARROW)
        labels: list[tuple[str, _Room, int]] = []
        shapes: list[Markup] = []
        for row, ((x, y, radius), (vx, vy)) in enumerate(zip(discs, velocities, strict=True)):
            shapes += self._ball(row, x, y, radius)
            mass = self._measure(setup.balls[row].mass, "kg")
            name = mass if radius >= _SMALLEST_NUMBERED else f"{row + 1}: {mass}"
            labels.append((name, _Room(x, y, radius, radius), 1))
            if speed := math.hypot(vx, vy):
                way = vx / speed, -vy / speed
                length = max(longest * (speed / fastest), _SHORTEST_ARROW)
                dx, dy = length * way[0], length * way[1]
                if self._on_track:
                    tail = self._lane(x, y - radius - 1.4, dx)
                else:
                    tail = x + radius * way[0], y + radius * way[1]
                    yield _path([tail, (x + WIDTH * way[0], y + WIDTH * way[1])], "faint dashed")
                shapes.append(self._arrow(tail, (dx, dy), "arrow"))
                span = _Room(tail[0] + dx / 2, tail[1] + dy / 2, abs(dx) / 2, abs(dy) / 2 + 0.6)
                labels.append((self._measure(speed, "m/s", 3), span, -1))
        yield from shapes
        for first, second in (explosion.balls for explosion in setup.explosions):
            yield _spark(discs[first], discs[second])
        if len(discs) <= MOST_LISTED:
            yield from filter(None, (self._label(*each) for each in labels))

    def _ball(self, row: int, x: float, y: float, radius: float) -> Iterator[Markup]:
        if self._setup.contact == "soft":
            yield tag("circle", cx=x, cy=y, r=radius, class_="dashed")
        body = 0.75 * radius if self._setup.contact == "soft" else radius
        yield tag("circle", cx=x, cy=y, r=body)
        if radius >= _SMALLEST_NUMBERED:
            yield tag("text", str(row + 1), x=x, y=y + 0.35 * _LETTER, class_="number")

    def _lane(self, x: float, y: float, dx: float) -> Vector:
        """An arrow's tail, above any other arrow that it would run into, and inside the picture."""
        x = min(max(x, 0.5 - dx), WIDTH - 0.5 - dx)
        while y > 3 and not self._is_free(_Room(x + dx / 2, y, abs(dx) / 2, 0.6)):
            y -= 1.8
        return x, y

    def _arrow(self, tail: Vector, reach: Vector, kind: str) -> Markup:
        (x, y), (dx, dy), size = tail, reach, 1.7 if kind == "arrow" else 1.1
        self._taken += (_Room(x + dx * k / 8, y + dy * k / 8, 0.6, 0.6) for k in range(1, 9))
        ux, uy = (size * part / math.hypot(dx, dy) for part in reach)
        tip, neck = (x + dx, y + dy), (x + dx - ux, y + dy - uy)
        left, right = ((neck[0] + side * uy, neck[1] - side * ux) for side in (-0.35, 0.35))
        return _path([tail, neck, left, tip, right, neck], kind)

    def _label(self, text: str, beside: _Room, side: int) -> Markup | None:
        """Below for a `side` of 1, and above for −1, or else wherever there is room nearby.
        With no room it is left out, since the givens are in words too.
        """
        half_width, half_height = len(text) * _LETTER * 0.3 + 0.2, _LETTER / 2
        across = beside.half_width + half_width + 0.5
        up = beside.half_height + half_height + 0.3
        shifts = (0, -half_width / 3, half_width / 3, -half_width, half_width)
        offsets = [
            *product(shifts[:3], [side * up]),
            (0, side * (up + _LETTER + 0.01)),
            *product(shifts[3:], [side * up]),
            *((-across, 0), (across, 0)),
            *product(shifts, (-side * up, side * (up + _LETTER))),
        ]
        for dx, dy in offsets:
            x = min(max(beside.x + dx, half_width + 1), WIDTH - half_width - 1)
            room = _Room(x, beside.y + dy, half_width, half_height)
            if half_height <= room.y <= self.height - half_height and self._is_free(room):
                return self._text(text, room)
        return None

    def _text(self, text: str, room: _Room) -> Markup:
        self._taken.append(room)
        return tag("text", text, x=room.x, y=room.y + 0.35 * _LETTER)

    def _measure(self, value: float, unit: str, digits: int = 4) -> str:
        text = with_unit(value, unit, digits)
        sign = "" if text == with_unit(value, unit, 12) else "≈"
        return sign + self._language.show(text)

    def _is_free(self, room: _Room) -> bool:
        return not any(map(room.overlaps, self._taken))

    def _at(self, x: float, y: float) -> Vector:
        across, up = self._middle
        return WIDTH / 2 + self._scale * (x - across), self.height / 2 - self._scale * (y - up)


def _spark(first: tuple[float, ...], second: tuple[float, ...]) -> Markup:
    """A star just above where two discs meet."""
    x, y = ((first[k] * second[2] + second[k] * first[2]) / (first[2] + second[2]) for k in (0, 1))
    y -= 0.6 * min(first[2], second[2]) + 1.2
    turns = ((k * math.pi / 6, 0.5 if k % 2 else 1.3) for k in range(13))
    return _path([(x + r * math.sin(turn), y + r * math.cos(turn)) for turn, r in turns], "axis")


def _path(points: list[Vector], kind: str) -> Markup:
    return tag("path", d="M" + " ".join(f"{x:.2f},{y:.2f}" for x, y in points), class_=kind)
