"""What can be dragged in the arena, or reached by Tab: a ball, and the ring at its arrow's tip."""

import math

import pygame

from collision_lab.engine.phrases import phrase

from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.keyboard import ARROWS, Key
from ...ui.layout import Point, along
from ...ui.widget import Press, Widget, always
from .contact import collisions_now
from .view import HANDLE_RADIUS, ArenaView, legal_velocity

_DRAG_BEGINS = 4  # layout units, so that a click erases nothing
_FLICK, _FLICK_TIME = 30, 0.25  # layout units at least, within seconds
_MOVING_TARGET = 16  # the radius within which a press catches a small ball


class _Grip(Widget):
    changes = "position"

    def __init__(self, view: ArenaView, index: int | None) -> None:
        """With no `index`, it belongs to whichever ball is selected."""
        super().__init__(enabled=lambda: self.is_free)
        self.view, self.lab, self._index = view, view.lab, index
        self.on_reach = lambda: self.lab.select(self.index)
        self._pressed_at: Point = (0.0, 0.0)
        self._held_at: Point = (0.0, 0.0)
        self._pressed_when = 0.0
        self._dragging = False

    @property
    def index(self) -> int:
        return self.lab.ui.selected if self._index is None else self._index

    @property
    def is_free(self) -> bool:
        return not self.lab.playback.running and self.lab.setup.allows(self.changes, self.index)

    def held_point(self) -> Point:
        """The point that a drag carries along."""
        raise NotImplementedError

    def carry(self, point: Point) -> None:
        raise NotImplementedError

    def shift(self, right: int, up: int, fine: bool) -> None:
        """Follow an arrow key."""
        raise NotImplementedError

    def press(self, press: Press) -> None:
        self.lab.setup.finish_gesture()
        self._pressed_at, self._dragging = press.point, False
        self._held_at, self._pressed_when = self.held_point(), self.lab.clock()

    def drag(self, point: Point) -> None:
        self._dragging = self._dragging or math.dist(point, self._pressed_at) > _DRAG_BEGINS
        if self._dragging:
            dx, dy = point[0] - self._pressed_at[0], point[1] - self._pressed_at[1]
            self.carry((self._held_at[0] + dx, self._held_at[1] + dy))

    def release(self, point: Point | None) -> None:
        self.blur()

    def cancel(self) -> None:
        self.lab.setup.cancel_gesture()

    def blur(self) -> None:
        self.lab.setup.finish_gesture()
        self.view.aiming = False

    def key(self, key: Key) -> bool:
        if key.name in ARROWS:
            right, up = ARROWS[key.name]
            if right or self.lab.scenario.mode == "2d":
                self.shift(right, up, fine=key.shift)
        return key.name in ARROWS


class BallGrip(_Grip):
    cursor = pygame.SYSTEM_CURSOR_SIZEALL
    tip = phrase("Drag the ball, or Tab to it and use the arrow keys")

    def release(self, point: Point | None) -> None:
        view, took = self.view, self.lab.clock() - self._pressed_when
        is_flick = point and took < _FLICK_TIME and math.dist(point, self._pressed_at) > _FLICK
        if point and is_flick and view.throw and self.lab.setup.allows("velocity", self.index):
            self.lab.setup.cancel_gesture()
            x, y = along(point, self._pressed_at, -1)
            per_second = 1 / (view.units_per_meter * max(took, 0.05))
            view.throw(self.index, (x * per_second, -y * per_second))
        super().release(point)

    def is_at(self, point: Point) -> bool:
        return self.view.ball_at(point) == self.index and not self._gives_way(point)

    def _gives_way(self, point: Point) -> bool:
        """A finger's reach around a small ball takes in its ring. The nearer one is meant."""
        view = self.view
        if not view.reach or self.index not in view.balls:
            return False
        distance = math.dist(point, view.balls[self.index].center)
        return distance > max(
            view.balls[self.index].radius, math.dist(point, view.handle(self.index))
        )

    def held_point(self) -> Point:
        return self.view.balls[self.index].center

    def carry(self, point: Point) -> None:
        self.lab.setup.move_ball(self.index, self.view.to_start(point))

    def shift(self, right: int, up: int, fine: bool) -> None:
        (x, y), step = self.lab.scenario.balls[self.index].position, 0.01 if fine else 0.1
        if self.lab.view.snap_to_grid and not fine:
            step = self.view.snap_spacing
            x, y = round(x / step) * step if right else x, round(y / step) * step if up else y
        self.lab.setup.move_ball(self.index, (x + right * step, y + up * step))

    def draw(self, canvas: Canvas) -> None:
        ball = self.view.balls[self.index]
        if (self.focused or self.hovered or self.pressed) and self.view.is_visible(ball):
            color = theme.FOCUS if self.focused or self.pressed else theme.MUTED
            canvas.ring(ball.center, ball.radius + 5, color, width=2)


class AnyBallGrip(BallGrip):
    """One grip for very many balls. A press selects one, even while they move."""

    cursor = pygame.SYSTEM_CURSOR_HAND

    def __init__(self, view: ArenaView) -> None:
        super().__init__(view, None)
        self.enabled = always

    def is_at(self, point: Point) -> bool:
        return self.view.ball_at(point, _MOVING_TARGET) is not None

    def press(self, press: Press) -> None:
        self.lab.select(self.view.ball_at(press.point, _MOVING_TARGET) or 0)
        self.view.refresh()
        super().press(press)

    def carry(self, point: Point) -> None:
        if self.is_free:
            super().carry(point)

    def shift(self, right: int, up: int, fine: bool) -> None:
        if self.is_free:
            super().shift(right, up, fine)

    def draw(self, canvas: Canvas) -> None:
        ball = self.view.balls[self.index]
        if self.view.is_visible(ball):
            canvas.ring(ball.center, ball.radius + 5, theme.FOCUS, 3.2 if self.focused else 1.6)


class AimGrip(_Grip):
    changes = "velocity"
    tip = phrase("Drag the ring to set the velocity, or Tab to it and use the arrow keys")

    def __init__(self, view: ArenaView, index: int | None) -> None:
        """In a moving frame there is none, since the frame would change with the aim."""
        super().__init__(view, index)
        self.enabled = lambda: self.lab.player.frame.is_lab and self.is_free

    def is_at(self, point: Point) -> bool:
        if not self.view.box.contains(point):
            return False
        ball = self.view.balls[self.index]
        reach = max(HANDLE_RADIUS + 3, self.view.reach)
        spots = (self.view.handle(self.index), ball.tip if any(ball.reach) else None)
        return any(spot and math.dist(point, spot) <= reach for spot in spots)

    def press(self, press: Press) -> None:
        # A drag sends the ball back to its start. The arrow is measured from where it was grabbed.
        self._ball = self.view.balls[self.index]
        super().press(press)

    def held_point(self) -> Point:
        ball, ring, press = self._ball, self.view.handle(self.index), self._pressed_at
        on_arrow = ring == ball.head or math.dist(press, ball.tip) < math.dist(press, ring)
        return ball.tip if on_arrow else ring

    def carry(self, point: Point) -> None:
        self.view.aiming = True
        self.lab.setup.aim_ball(self.index, self.view.velocity_toward(self._ball, point))

    def shift(self, right: int, up: int, fine: bool) -> None:
        vx, vy = self.lab.scenario.balls[self.index].velocity
        step = 0.01 if fine else 0.1
        self.lab.setup.aim_ball(self.index, legal_velocity((vx + right * step, vy + up * step)))

    def draw(self, canvas: Canvas) -> None:
        ball = self.view.balls[self.index]
        is_wanted = self.hovered or self.focused or not collisions_now(self.view)
        if not (self.enabled() and self.view.is_visible(ball) and is_wanted):
            return  # an impact's diagram is busy enough without it
        color = theme.series_color(self.lab.player.color_of(self.index))
        spot = ball.head if self.pressed and self.view.aiming else self.view.handle(self.index)
        active = self.hovered or self.pressed
        radius = max(HANDLE_RADIUS, 0.7 * self.view.reach)
        canvas.ring(spot, radius, color, width=2.6 if active else 1.4)
        if not any(ball.reach):
            canvas.disc(spot, 2, color)
        if self.focused:
            canvas.ring(spot, radius + 4, theme.FOCUS, width=2)
