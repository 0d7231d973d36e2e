"""The table, with all that is on it."""

from functools import lru_cache
from typing import Protocol

import numpy as np

from collision_lab.engine.events import Vector

from ....files.pictures import picture_of
from ....readings.tracks import T, X, Y
from ....session.kiosk.effects import Burst, Flash
from ....session.kiosk.hands import Mark
from ....text.figures import shortened
from ....ui import theme
from ....ui.canvas import Canvas, Style
from ....ui.frozen import frozen
from ....ui.geometry import Box, Point
from ....ui.labels import Labels
from ....ui.node import Layout, Span, State
from ....ui.theme import Color
from .. import bumpers, joints, looks, marks, notes, paths
from ..picture import Arena, paint_crowd
from ..view import ArenaView, BallView
from ..words import arena_words
from .ball import paint_ball, paint_lettering, paint_shadow
from .colors import FELT
from .felt import Felt, Walls, lane_width
from .flashes import paint_burst, paint_flash
from .hand import paint_hand
from .touches import Touch, paint_marks, paint_touch
from .view import RIM, TableView

_STROBE = 0.07  # s between a trail's dots, whose spacing then shows the speed
_DOTS = ((3.2, 0.25), (2.4, 0.45), (1.6, 0.62))  # radius and fading, from the newest
_DOTS_OF_A_SIZE = 6
_FEW = 6  # balls. More have numbers, as in pool, and only the selected one has a trail


class Overlay(Protocol):
    def paint_under(self, canvas: Canvas, view: ArenaView) -> None: ...

    def paint_over(self, canvas: Canvas, view: ArenaView) -> None: ...


@frozen(kw_only=True)
class Tabletop(Arena):
    may_turn: bool = True  # upright, where that makes it larger
    is_for_a_lesson: bool = False  # whose words speak of numbers, arrows and forces
    picked: int | None = None  # the ball that the sliders are for
    felt: Color = FELT
    rim: Color = theme.ACCENT_FACE
    surround: Color = theme.BACKGROUND
    overlay: Overlay | None = None
    touches: tuple[Touch, ...] = ()
    marks: tuple[Mark, ...] = ()
    hand: tuple[Vector, bool] | None = None  # the attract loop's place, and whether it presses
    flashes: tuple[Flash, ...] = ()
    bursts: tuple[Burst, ...] = ()
    now: float = 0  # on the clock of those
    is_calm: bool = False

    def spoken(self) -> str:
        return arena_words(self.moment, has_speeds=True)

    def view_in(self, box: Box) -> TableView:
        arena = self.moment.scenario.arena
        is_long = self.moment.on_track or arena.width > arena.height
        return _view(self.moment, box, self.may_turn and is_long and box.height > box.width)

    def widths(self, layout: Layout) -> Span:
        return Span(0, 0)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span(0, 0)

    def has_ring(self, view: ArenaView, index: int) -> bool:
        is_meant = len(view.centers) < 3 or index == self.moment.selected
        return is_meant and any(view.balls[index].reach)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        view, moment = self.view_in(box), self.moment
        self._paint_table(canvas, view)
        balls = {index: ball for index, ball in view.balls.items() if view.is_visible(ball)}
        with canvas.clipped(view.floor):
            if moment.mass_groups:
                paint_crowd(canvas, view)
                balls = balls if self.has_grips else {}  # the one that a keyboard can aim
            for index, ball in balls.items():
                if len(view.balls) <= _FEW or index == moment.selected:
                    self._paint_trail(canvas, view, index)
                mass = moment.scenario.masses[index]
                paint_shadow(canvas, ball.center, ball.radius, mass, self.felt)
            for burst in self.bursts:
                paint_burst(canvas, view, burst, self.now, self.is_calm)
        if self.overlay:
            self.overlay.paint_under(canvas, view)
        with canvas.clipped(view.floor.inset(-RIM, -RIM)):
            self._paint_balls(canvas, view, balls)
        self._paint_notes(canvas, view, balls)
        for flash in self.flashes:
            paint_flash(canvas, view, flash, self.now, self.is_calm)
        if self.overlay:
            self.overlay.paint_over(canvas, view)
        paint_marks(canvas, view, self.marks, self.now, self.is_calm)
        for touch in self.touches:
            paint_touch(canvas, view, touch)
        if self.hand:
            paint_hand(canvas, view.box.nearest(view.to_screen(self.hand[0])), self.hand[1])

    def _paint_table(self, canvas: Canvas, view: TableView) -> None:
        felt, walls = Felt.of(view, self.felt, self.surround), Walls.of(view, self.rim)
        still = (felt, walls) if self.moment.notation.frame.is_lab else (felt,)

        def paint() -> None:
            for part in still:
                part.paint(canvas)

        canvas.backdrop(view.box, still, paint)
        if walls not in still:
            with canvas.clipped(view.floor.inset(-RIM, -RIM)):
                walls.paint(canvas)

    def _paint_trail(self, canvas: Canvas, view: TableView, index: int) -> None:
        moment = self.moment
        if index not in moment.trails:
            return
        rows = moment.trails[index][0]
        if len(rows) < 2 or not np.ptp(rows[:, X : Y + 1], axis=0).any():
            return
        times = _STROBE * (moment.time // _STROBE - np.arange(len(_DOTS) * _DOTS_OF_A_SIZE))
        times = times[times >= rows[0, T]]
        places = np.column_stack([np.interp(times, rows[:, T], rows[:, axis]) for axis in (X, Y)])
        dots, color = view.to_screen_all(places, times), looks.color_of(moment.scenario, index)
        for step, (radius, fading) in enumerate(_DOTS):
            some = np.ascontiguousarray(dots[step * _DOTS_OF_A_SIZE :][:_DOTS_OF_A_SIZE])
            canvas.discs(some, radius, theme.mix(color, self.felt, fading))

    def _paint_balls(self, canvas: Canvas, view: ArenaView, balls: dict[int, BallView]) -> None:
        moment, scenario = self.moment, self.moment.scenario
        for index, ball in balls.items():
            if any(ball.reach) and (self.is_for_a_lesson or not moment.is_running):
                color = view.line_color(index)
                marks.wide_arrow(canvas, ball.tail, ball.reach, color, width=7, head=17, flare=11)
            if index == self.picked and len(view.balls) > 2:
                canvas.ring(ball.center, ball.radius + 5, theme.TEXT, 2)
        joints.paint_bands(canvas, view)
        reaches = bumpers.reaches(view) if moment.has_bumpers else None
        for index, ball in balls.items():
            if reaches:
                with bumpers.between_plates(canvas, view, index, reaches[index]):
                    self._paint_ball(canvas, view, index)
            else:
                self._paint_ball(canvas, view, index)
            if scenario.contact == "stick":
                angle = moment.joined[0].angle if moment.joined else 0.0
                marks.studs(canvas, ball.center, ball.radius, angle, on_cart=False)
        joints.paint_couplings(canvas, view)
        paths.paint_charges(canvas, view)

    def _paint_ball(self, canvas: Canvas, view: ArenaView, index: int) -> None:
        scenario, ball = self.moment.scenario, view.balls[index]
        mass, color = float(scenario.masses[index]), looks.color_of(scenario, index)
        own = scenario.looks.get(index)
        picture = own.picture if own and picture_of(own.picture) else ""
        middle = paint_ball(canvas, ball.center, ball.radius, 1 if picture else mass, color)
        if picture:
            looks.paint_picture(canvas, picture, ball.center, ball.radius, ball.reach)
        elif view.floor.inset(ball.radius - 1, ball.radius - 1).contains(ball.center):
            kilograms = self.moment.notation.show(shortened(mass, 4))
            is_numbered = self.is_for_a_lesson or len(view.balls) > _FEW
            lines = (str(index + 1), f"{kilograms} kg") if is_numbered else (kilograms, "kg")
            paint_lettering(canvas, ball.center, ball.radius, lines, middle)

    def _paint_notes(self, canvas: Canvas, view: TableView, balls: dict[int, BallView]) -> None:
        labels, moment = Labels(canvas, view.floor.inset(3, 3), None), self.moment
        if not self.overlay:  # A challenge shows its goal, and nothing else.
            notes.paint_exits(canvas, view)
            notes.paint_counter(canvas, view, has_small_print=False)
        if not (moment.scenario.looks or moment.contacts or moment.joined or moment.slowed_to):
            return
        for ball in balls.values():
            labels.keep_clear(Box.around(ball.center, 2 * ball.radius, 2 * ball.radius))
        if self.is_for_a_lesson:
            bumpers.paint_forces(canvas, labels, view)
        joints.paint_spin(canvas, labels, view, has_value=False)
        notes.paint_slowing(labels, view, Style(15, bold=True))
        for index, ball in balls.items():
            if name := looks.name_of(moment.scenario, index, moment.notation):
                below: Point = (1, 0) if view.is_upright and moment.on_track else (0, 1)
                gap = max(ball.radius, lane_width(view) / 2) + 4
                labels.put(name, ball.center, below, Style(16, bold=True), gap=gap)


_view = lru_cache(maxsize=1)(TableView)
