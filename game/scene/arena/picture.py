"""The arena: balls, their velocity arrows, and the center of mass."""

from functools import lru_cache

from collision_lab.engine.values import ball_called

from ...readings.crowd import MassGroups
from ...session.actions import edits
from ...ui import theme
from ...ui.canvas import Canvas
from ...ui.frozen import frozen
from ...ui.geometry import Box
from ...ui.labels import Labels
from ...ui.node import Layout, Node, Span, State, do
from . import bumpers, joints, looks, marks, notes, paths
from .contact import ContactDiagram, paint_touches, paint_wall_hit
from .floor import floor_of, lettered_or_walled
from .grips import AimGrip, AnyBallGrip, BallGrip
from .moment import Moment
from .names import paint_masses, paint_numbers
from .view import ArenaView, BallView
from .words import arena_words

_CLEARING = 7
_MOST_RINGS = 4  # beyond this, a ball at rest has a ring only while it is selected


@frozen()
class Arena(Node):
    role = "picture"
    is_opaque = True

    moment: Moment
    has_grips: bool = True

    def describe(self) -> tuple[str, object]:
        return self.moment.notation.say("Arena"), None

    def spoken(self) -> str:
        moment = self.moment
        has_speeds = moment.options.values_on_arrows or not moment.has_started
        return arena_words(moment, has_speeds)

    def view_in(self, box: Box) -> ArenaView:
        return _view(self.moment, box)

    def widths(self, layout: Layout) -> Span:
        return Span(300, 600)

    def heights(self, layout: Layout, width: float) -> Span:
        arena = self.moment.scenario.arena
        if self.moment.on_track:
            return Span(120, 170)
        return Span(170, max(min(width * arena.height / arena.width, 0.6 * width), 170))

    def place(self, layout: Layout, box: Box) -> None:
        layout.add(self, box)
        if self.has_grips:
            with layout.inside(clip=box):
                self._place_grips(layout, self.view_in(box))

    def has_ring(self, view: ArenaView, index: int) -> bool:
        is_few = len(view.centers) <= _MOST_RINGS
        return is_few or index == view.moment.selected or any(view.balls[index].reach)

    def _place_grips(self, layout: Layout, view: ArenaView) -> None:
        moment, say = self.moment, self.moment.notation.say
        is_one_of_many = not moment.lists_every_ball
        for index in moment.listed:
            ball, select = view.balls[index], do(edits.select, index)
            key = "selected" if is_one_of_many else index
            grip = (AnyBallGrip if is_one_of_many else BallGrip)(
                id=("ball", key),
                name=moment.notation.show(ball_called(index + 1)),
                view=view,
                ball=index,
                enabled=is_one_of_many or index in moment.movable,
                tip=say("The arrow keys move this ball, and Enter selects the next one")
                if is_one_of_many
                else say("Drag the ball, or Tab to it and use the arrow keys"),
                on_reach=select,
            )
            layout.add(grip, Box.around(ball.center, 2 * ball.radius, 2 * ball.radius))
            if self.has_ring(view, index):
                ring = AimGrip(
                    id=("ring", key),
                    name=say("Aim ball {ball}", ball=index + 1),
                    view=view,
                    ball=index,
                    enabled=index in moment.aimable,
                    tip=say(
                        "Drag the ring to set the velocity, or Tab to it and use the arrow keys"
                    ),
                    on_reach=select,
                )
                layout.add(ring, Box.around(ring.spot(), *[2 * view.ring_radius] * 2))

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        view, moment = self.view_in(box), self.moment
        floor = floor_of(view)
        canvas.backdrop(box, floor, lambda: floor.paint(canvas))
        # A line through a label matters only where it stays there.
        is_backed = moment.mass_groups or not moment.is_running
        labels = Labels(canvas, box.inset(3, 3), theme.WELL if is_backed else None)
        diagram = ContactDiagram.of(view)
        if moment.mass_groups:
            with canvas.clipped(view.floor):  # or those that leave would cover the axes' labels
                paint_crowd(canvas, view)
        paths.paint_trails(canvas, view)
        paths.paint_outlines(canvas, view)
        if diagram:
            diagram.paint_lines(canvas, labels)
        visible = {index: ball for index, ball in view.balls.items() if view.is_visible(ball)}
        joints.paint_bands(canvas, view)
        self._paint_balls(canvas, view, visible)
        paths.paint_charges(canvas, view)
        for collision in moment.touching:
            if not (diagram and diagram.collision is collision):
                paint_touches(canvas, view, collision)
        taken = notes.paint_exits(canvas, view)
        notes.paint_counter(canvas, view)
        unweighed: list[int] = []
        if not moment.mass_groups:
            taken, unweighed = paint_numbers(canvas, view, visible, taken)
        has_values = moment.options.values_on_arrows
        has_more = moment.contacts or moment.joined or moment.wall_hit or moment.slowed_to
        if diagram or has_values or unweighed or has_more:
            labels.keep_clear(*lettered_or_walled(floor))
            _keep_clear(labels, view, visible, [Box.around(spot, 24, 22) for spot in taken])
        bumpers.paint_forces(canvas, labels, view)
        joints.paint_spin(canvas, labels, view, has_value=True)
        if moment.wall_hit:
            paint_wall_hit(canvas, labels, view, moment.wall_hit)
        notes.paint_slowing(labels, view)
        paint_masses(labels, view, unweighed)
        if has_values:
            notes.paint_values(labels, view)
        if diagram:
            diagram.paint_words(labels)

    def _paint_balls(self, canvas: Canvas, view: ArenaView, balls: dict[int, BallView]) -> None:
        moment = self.moment
        shaded = [(index, moment.shade_of(index), ball) for index, ball in balls.items()]
        reaches = bumpers.reaches(view) if moment.has_bumpers else None
        for index, shade, ball in shaded:
            # A stem says whose arrow or ring is in the lane.
            is_aimed = any(ball.reach) or (index in moment.aimable and self.has_ring(view, index))
            if moment.on_track and is_aimed:
                top, bottom = sorted([ball.center, ball.tail])
                canvas.rule(top, bottom, theme.mix(theme.series_color(shade), theme.WELL, 0.4), 1.5)
            if reaches:
                with bumpers.between_plates(canvas, view, index, reaches[index]):
                    _paint_body(canvas, moment, index, ball)
            else:
                _paint_body(canvas, moment, index, ball)
            if moment.scenario.contact == "stick":
                angle = moment.joined[0].angle if moment.joined else 0.0
                marks.studs(canvas, ball.center, ball.radius, angle, moment.has_carts)
            if index == moment.selected and not moment.lists_every_ball:
                corner = 1.2 if moment.has_carts else 1
                canvas.ring(ball.center, corner * ball.radius + 5, theme.FOCUS, 1.6)
        joints.paint_couplings(canvas, view)
        for index, shade, ball in shaded if moment.options.momentum_arrows else ():
            color = theme.mix(theme.series_color(shade), theme.WELL, 0.5)
            marks.wide_arrow(canvas, ball.tail, view.momentum_arrow(index)[0], color)
        for _, shade, ball in shaded:
            if moment.mass_groups:  # or it would be lost among the balls of its color
                canvas.stroke(ball.tail, (0, 0), ball.reach, theme.WELL, _CLEARING)
            marks.arrow(canvas, ball.tail, ball.reach, marks.arrow_color(shade), ball.broken)
        is_alone = len(self.moment.scenario.balls) == 1  # The mark would only hide its number.
        if view.box.contains(view.center_of_mass) and not is_alone:
            marks.center_of_mass(canvas, view.center_of_mass)
            for index, ball in balls.items():
                if ball.radius < marks.MARKER_RADIUS - 1:  # or the marker would hide it
                    _paint_body(canvas, moment, index, ball)


def _paint_body(canvas: Canvas, moment: Moment, index: int, ball: BallView) -> None:
    """Around a ball's own color stays a rim of the one that the tables and graphs give it."""
    paint = marks.cart if moment.has_carts else marks.ball
    paint(canvas, ball.center, ball.radius, moment.shade_of(index))
    radius = ball.radius * (marks.CART_HALF_HEIGHT if moment.has_carts else 1)
    if own := moment.scenario.looks.get(index):
        color = looks.color_of(moment.scenario, index, moment.shade_of(index))
        canvas.disc(ball.center, radius - min(3, radius / 4), color)
        looks.paint_picture(canvas, own.picture, ball.center, radius, ball.reach)


def paint_crowd(canvas: Canvas, view: ArenaView) -> None:
    area = view.floor.width * view.floor.height
    _crowd(view.moment.mass_groups, view.units_per_meter, area).draw(canvas, view.centers)


_view = lru_cache(maxsize=1)(ArenaView)


@lru_cache(maxsize=1)
def _crowd(groups: MassGroups, scale: float, area: float) -> marks.Crowd:
    return marks.Crowd(groups.radii * scale, groups.of_ball, area)


def _keep_clear(
    labels: Labels, view: ArenaView, balls: dict[int, BallView], taken: list[Box]
) -> None:
    moment = view.moment
    if moment.on_track:
        labels.keep_clear(view.rail)
    labels.keep_clear(Box.around(view.center_of_mass, 16, 16))
    if moment.count:
        labels.keep_clear(notes.counter_box(view))
    labels.keep_clear(*taken)
    for index, ball in balls.items():
        if moment.options.momentum_arrows:
            labels.keep_clear_along(ball.tail, view.momentum_arrow(index)[0])
        labels.keep_clear(Box.around(ball.center, 2 * ball.radius, 2 * ball.radius))
        labels.keep_clear_along(ball.tail, ball.reach)
