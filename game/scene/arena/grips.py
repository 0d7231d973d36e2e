"""What can be dragged in the arena, or reached by Tab: a ball, and the ring at its arrow's tip."""

import math
from typing import ClassVar

from ...session.actions import edits
from ...session.actions.parts import on_setup
from ...session.setup.setup import Setup
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.events import ARROWS, Key
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.node import State, do
from ...ui.widget import Cursor, Press, Use, Widget
from .view import HANDLE_RADIUS, ArenaView, legal_velocity
from .words import motion_of, place_of

_MOVING_TARGET = 16  # the radius within which a press catches a small ball


@frozen(kw_only=True)
class _Grip(Widget):
    role = "handle"
    bleed = 9

    view: ArenaView
    ball: int

    def cancel(self, use: Use) -> None:
        use.run(do(on_setup, Setup.cancel_gesture))

    def finish(self, use: Use) -> None:
        use.run(do(edits.let_go))

    def key(self, key: Key, use: Use) -> bool:
        if key.name in ARROWS:
            right, up = ARROWS[key.name]
            if self.view.moment.on_track:  # a screen reader moves a slider with either pair of keys
                right, up = right or up, 0
            elif self.view.is_upright:
                right, up = up, -right
            self.shift(use, right, up, fine=key.shift)
        return key.name in ARROWS

    def shift(self, use: Use, right: int, up: int, fine: bool) -> None:
        raise NotImplementedError


@frozen(kw_only=True)
class BallGrip(_Grip):
    cursor: ClassVar[Cursor] = "move"

    def describe(self) -> tuple[str, object]:
        return self.name, tuple(self.view.moment.positions[self.ball].tolist())

    def spoken(self) -> str:
        return place_of(self.view.moment, self.ball)

    def is_at(self, box: Box, point: Point) -> bool:
        return self.view.ball_at(point) == self.ball and not self.view.is_nearer_ring(
            self.ball, point
        )

    def press(self, press: Press) -> None:
        self.finish(press)

    def drag(self, press: Press) -> None:
        self.carry(press, self.ball)

    def carry(self, press: Press, ball: int) -> None:
        if press.has_moved:
            x, y = self.view.centers[ball].tolist()
            target = self.view.to_start(along((x, y), press.shift, 1))
            press.run(do(edits.move_ball, ball, target))

    def shift(self, use: Use, right: int, up: int, fine: bool) -> None:
        moment = self.view.moment
        (x, y), step = moment.scenario.balls[self.ball].position, 0.01 if fine else 0.1
        if moment.options.snap_to_grid and not fine:
            step = self.view.snap_spacing
            x, y = round(x / step) * step if right else x, round(y / step) * step if up else y
        use.run(do(edits.move_ball, self.ball, (x + right * step, y + up * step)))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        ball = self.view.balls[self.ball]
        if any(state) and self.enabled and self.view.is_visible(ball):
            color = theme.FOCUS if state.focused or state.pressed else theme.MUTED
            canvas.ring(ball.center, ball.radius + 5, color, width=2)


@frozen(kw_only=True)
class AnyBallGrip(BallGrip):
    """One grip serves very many balls. A press selects one, even while they move."""

    cursor = "hand"

    def is_at(self, box: Box, point: Point) -> bool:
        return self.view.ball_at(point, _MOVING_TARGET) is not None

    def press(self, press: Press) -> None:
        press.run(do(edits.select, self._pressed(press)))
        self.finish(press)

    def drag(self, press: Press) -> None:
        self.carry(press, self._pressed(press))

    def key(self, key: Key, use: Use) -> bool:
        if key.name == "Enter":
            use.run(do(edits.select, self.ball + (-1 if key.shift else 1)))
        return key.name == "Enter" or super().key(key, use)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        ball = self.view.balls[self.ball]
        if state.focused and self.view.is_visible(ball):
            canvas.ring(ball.center, ball.radius + 5, theme.FOCUS, 3.2)

    def _pressed(self, press: Press) -> int:
        return self.view.ball_at(press.start, _MOVING_TARGET) or 0


@frozen(kw_only=True)
class AimGrip(_Grip):
    def describe(self) -> tuple[str, object]:
        return self.name, self.view.balls[self.ball].velocity

    def spoken(self) -> str:
        return motion_of(self.view.moment, self.ball)

    def is_at(self, box: Box, point: Point) -> bool:
        view, ball = self.view, self.view.balls[self.ball]
        under = None if view.moment.mass_groups else view.ball_at(point)
        # A press on a ball always grabs the ball.
        if not view.box.contains(point) or not (under is None or view.is_nearer_ring(under, point)):
            return False
        spots = (view.handle(self.ball), ball.tip if any(ball.reach) else None)
        reach = max(HANDLE_RADIUS + 3, view.reach)
        return any(spot and math.dist(point, spot) <= reach for spot in spots)

    def press(self, press: Press) -> None:
        self.finish(press)

    def drag(self, press: Press) -> None:
        """A drag sends the ball back to its start, so the arrow is measured where it was."""
        if press.has_moved:
            ball, ring = self.view.balls[self.ball], self.view.handle(self.ball)
            is_on_arrow = math.dist(press.start, ball.tip) < math.dist(press.start, ring)
            tip = along(ball.tip if is_on_arrow or ring == ball.head else ring, press.shift, 1)
            press.run(do(edits.drag_aim, self.ball, self.view.velocity_toward(ball, tip)))

    def shift(self, use: Use, right: int, up: int, fine: bool) -> None:
        vx, vy = self.view.moment.scenario.balls[self.ball].velocity
        step = 0.01 if fine else 0.1
        velocity = legal_velocity((vx + right * step, vy + up * step))
        use.run(do(on_setup, Setup.aim_ball, self.ball, velocity))

    def spot(self) -> Point:
        ball, moment = self.view.balls[self.ball], self.view.moment
        is_held = moment.is_aiming and moment.selected == self.ball
        return ball.head if is_held else self.view.handle(self.ball)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        view, ball = self.view, self.view.balls[self.ball]
        is_wanted = state.hovered or state.focused or not view.moment.touching
        if not (self.enabled and view.is_visible(ball) and is_wanted):
            return  # an impact's diagram is busy enough without it
        color, spot = view.line_color(self.ball), box.center
        canvas.ring(spot, view.ring_radius, color, 2.6 if state.hovered or state.pressed else 1.4)
        if not any(ball.reach):
            canvas.disc(spot, 2, color)
        if state.focused:
            canvas.ring(spot, view.ring_radius + 4, theme.FOCUS, width=2)
