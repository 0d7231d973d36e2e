"""The set-up: the mode, e, a row of starting values for each ball, and a drawer."""

from collections.abc import Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import phrase
from collision_lab.engine.values import RESTITUTION

from ...session.session import Session
from ...session.setup.fields import E_FIELD
from ...ui import icons, theme
from ...ui.canvas import LABEL, Canvas
from ...ui.slider import Slider, Sliding
from ...ui.switch import Switch
from ...ui.widget import Widget
from ..actions import lab_actions
from ..parts.panel import ListPanel
from .explosion_row import ExplosionRow
from .rows import ArenaRow, BallRow, number_field, paint_headings

ROW_PITCH = 34

_ROW = 28
_TOP = 64  # the mode, e and the headings
_PADDING = 9


def height_for(rows: int) -> float:
    return 2 * _PADDING + _TOP + rows * ROW_PITCH + _ROW


class SetupPanel(ListPanel):
    waits_for_input = True

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        setup = lab.setup
        self.mode_switch = Switch(
            (phrase("1D track"), phrase("2D plane")),
            lambda: int(lab.scenario.mode == "2d"),
            lambda _: lab_actions.MODE.run(lab),
            partial(lab_actions.MODE.enabled, lab),
        )
        sliding = Sliding(
            lambda: lab.scenario.restitution,
            setup.slide_restitution,
            setup.finish_gesture,
            setup.cancel_gesture,
        )
        self.e_slider = Slider(sliding, [step / 100 for step in range(101)], theme.ACCENT)
        self.e_slider.enabled = partial(setup.allows, "restitution")
        self.e_field = number_field(lab, E_FIELD)
        self.rows: dict[int, BallRow] = {}
        self.arena_row = ArenaRow(lab)
        self.explosion_row = ExplosionRow(lab)
        self._add = lab_actions.ADD_BALL.button(lab)
        self._footer = (
            lab_actions.PAUSE_AT_IMPACT.checkbox(lab),
            lab_actions.EXPLOSION.button(lab),
            lab_actions.ARENA.button(lab),
        )
        self._chooser = (
            lab_actions.PREVIOUS_BALL.button(lab, icons.previous),
            lab_actions.NEXT_BALL.button(lab, icons.following),
            lab_actions.FOLLOW.checkbox(lab),
        )
        self._rows_placed: object = None

    def widgets(self) -> Sequence[Widget]:
        self._place_rows()
        return (
            *(self.mode_switch, self.e_slider, self.e_field),
            *(widget for row in self.rows.values() for widget in row.widgets()),
            *(self.scrollbar, self._add),
            *(() if self.lab.lists_every_ball else self._chooser),
            *self._footer,
            *(self.drawer.widgets() if self.drawer else ()),
        )

    def content(self) -> Hashable:
        lab = self.lab
        counts = len(lab.scenario.balls), len(lab.scenario.explosions)
        return self._rows_placed, lab.ui.selected, lab.player.color_of(lab.ui.selected), counts

    def arrange(self, canvas: Canvas) -> None:
        top, lines, footer = self.box.inset(12, _PADDING).rows(_TOP, None, _ROW)
        top, _, self._headings = top.rows(30, None, 21)
        switch, self._e_label, slider, field = top.columns(180, 200, None, 102, gap=14)
        self.mode_switch.box, self.e_field.box = switch, field.with_height(_ROW)
        self.e_slider.box, ends = slider.rows(22, 16)
        self._e_ends = ends.inset(6, 0).columns(None, 60)

        self._lines = lines.rows(*[_ROW] * round(lines.height / ROW_PITCH), gap=ROW_PITCH - _ROW)
        if self.drawer:
            self.drawer.place(self._lines.pop(), canvas)
        self.place_scrollbar(self._lines[0].through(self._lines[-1]))
        self._rows_placed = None

        self._add.box, previous, self._which, following, follow, _, *rest = footer.columns(
            96, 26, 118, 26, 76, None, 150, 96, 80, gap=6
        )
        boxes = (previous, following, follow, *rest)
        for widget, box in zip((*self._chooser, *self._footer), boxes, strict=True):
            widget.box = box

    def paint(self, canvas: Canvas) -> None:
        lab = self.lab
        self.paint_card(canvas)
        canvas.text(RESTITUTION, self._e_label, align="right")
        canvas.text(phrase("perfectly inelastic"), self._e_ends[0], LABEL)
        canvas.text(phrase("elastic"), self._e_ends[1], LABEL, "right")
        paint_headings(canvas, lab, self._headings)
        for row in self.rows.values():
            row.paint(canvas)
        if self.drawer:
            self.drawer.paint(canvas)
        if not lab.lists_every_ball:
            which = phrase(
                "Ball {ball} of {count:,}", ball=lab.ui.selected + 1, count=len(lab.scenario.balls)
            )
            canvas.text(which, self._which, align="center")

    @property
    def drawer(self) -> ArenaRow | ExplosionRow | None:
        if self.lab.ui.drawer is None:
            return None
        return self.arena_row if self.lab.ui.drawer == "arena" else self.explosion_row

    def _place_rows(self) -> None:
        balls, is_polar = self.lab.listed_balls, self.lab.notation.is_polar
        self.fit_balls(room=len(self._lines))
        if (
            placed := (tuple(balls), self.scrollbar.first, is_polar, self.lab.can_remove_ball)
        ) != self._rows_placed:
            self._rows_placed = placed
            self.rows = {
                ball: self.rows.get(ball) or BallRow(self.lab, ball, partial(self._reach, ball))
                for ball in balls
            }
            lines = dict(zip(self.scrollbar.shown(balls), self._lines, strict=False))
            for ball, row in self.rows.items():
                row.place(lines.get(ball))

    def _reach(self, ball: int) -> None:
        self.lab.select(ball)
        self.scrollbar.reveal(ball)
