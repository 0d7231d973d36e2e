"""The exhibit's big controls: a slider, beside a picture of its value that opens the keypad."""

from functools import lru_cache

import numpy as np

from ...readings.frames import Notation
from ...session.actions.parts import on_setup
from ...session.kiosk.actions import on_visit
from ...session.kiosk.dials import Dial, turn
from ...session.kiosk.sizes import TARGET
from ...session.kiosk.visit import Visit
from ...session.setup.setup import Setup
from ...text.messages import Words
from ...ui import theme
from ...ui.boxes import Card, Layers, Sized, column, row
from ...ui.buttons import Pressable
from ...ui.canvas import Canvas, Style
from ...ui.frozen import frozen
from ...ui.geometry import Box, Point, along
from ...ui.node import Layout, Node, Span, State, do
from ...ui.slider import Slider
from ...ui.theme import Color
from ...ui.widget import Press, draw_focus
from . import pictograms
from .speech import Unspoken

HEIGHT = 62

_KNOB, _TREMBLE = 15, 2
_VALUE = Style(12.5, bold=True)
_ROOM_FOR_ENDS, _END = 230, 38
_PICTURES = {"kg": pictograms.mass, "m/s": pictograms.speed, "%": pictograms.bounce}


def dial_card(dial: Dial, label: str, color: Color, why_locked: Words, notation: Notation) -> Node:
    """`label` is as much of its name as the screen needs."""
    assert dial.field
    name, text = notation.show(dial.name), notation.show(dial.text(dial.value))
    slider = _Wedge(
        id=("dial", dial.field),
        name=name,
        value=dial.value,
        words=text,
        unit=dial.unit,
        stops=dial.stops,
        on_slide=do(turn, dial.field),
        on_finish=do(on_setup, Setup.finish_gesture),
        on_cancel=do(on_setup, Setup.cancel_gesture),
        enabled=dial.is_free,
        color=color,
        knob=_KNOB,
        height=TARGET,
    )
    typing = do(on_visit, Visit.begin_typing, dial)
    at_stops = _texts(dial._replace(value=0), notation)
    value = _Value(name, typing, enabled=dial.is_free, slider=slider, at_stops=at_stops)
    title = Unspoken(label, Style(12.5, theme.MUTED, bold=True), "center")
    beside = Sized(column(title, slider, gap=0), width=Span(TARGET, 2 * TARGET), grow=1)
    card = Card(row(value, beside, gap=3, align="stretch"), padding=(3, 2))
    if dial.is_free:
        return card
    question = notation.say("Locked: {name}", name=name)
    return Layers((card, _Lock(question, do(on_visit, Visit.refuse, why_locked))))


@lru_cache(maxsize=16)
def _texts(dial: Dial, notation: Notation) -> tuple[str, ...]:
    return tuple(notation.show(dial.text(stop)) for stop in dial.stops)


@frozen(kw_only=True)
class _Wedge(Slider):
    """Its stops are evenly spaced, and its track thickens toward more."""

    unit: str

    @property
    def share(self) -> float:
        """How much of the most the value is, whichever its sign."""
        along_it = self._along(self.value)
        return abs(2 * along_it - 1) if self.stops[0] < 0 else along_it

    def paint_picture(self, canvas: Canvas, center: Point, share: float) -> None:
        paint = _PICTURES.get(self.unit, pictograms.spring)
        paint(canvas, center, self.color if self.enabled else theme.MUTED, share)

    def knob_at(self, box: Box, value: float) -> Point:
        track = box.inset(self.knob + 2 + self._end(box), 0)
        return track.left + self._along(value) * track.width, track.center[1]

    def click(self, press: Press) -> None:
        """The knob covers the nearest stops, and a tap on one of those is meant too."""
        grip = press.point[0] - self.knob_at(press.box, self.value)[0]
        if not press.has_moved and abs(grip) > _TREMBLE:
            self._slide(press, press.point[0])

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        knob, zero = self.knob_at(box, self.value), self.knob_at(box, 0)
        ends = [self.knob_at(box, stop)[0] - zero[0] for stop in self.limits()]
        color = self.color if self.enabled else theme.DISABLED
        parts = [(end, theme.CHOSEN) for end in ends] + [(knob[0] - zero[0], color)]
        for length, paint in parts:
            half = 2.5 + 8.5 * abs(length) / max(ends[1], 1)
            if abs(length) > 1:
                canvas.polygon(zero, [(0, -2.5), (length, -half), (length, half), (0, 2.5)], paint)
            canvas.disc(along(zero, (length, 0), 1), half, paint)
        if end := self._end(box):
            least = float(self.stops[0] < 0)
            self.paint_picture(canvas, (box.left + end / 2, knob[1]), least)
            self.paint_picture(canvas, (box.right - end / 2, knob[1]), 1)
        if self.enabled:
            canvas.disc(knob, self.knob + (3 if state.pressed else 0), theme.TEXT)
            canvas.disc(knob, self.knob - 4, color)
        else:
            canvas.disc(knob, self.knob, theme.CHOSEN)
            pictograms.padlock(canvas, knob, theme.TEXT)
        draw_focus(canvas, box, state)

    def _along(self, value: float) -> float:
        return float(np.interp(value, self.stops, np.linspace(0, 1, len(self.stops))))

    def _end(self, box: Box) -> float:
        """The room for a picture at each end."""
        return _END if box.width > _ROOM_FOR_ENDS else 0


@frozen(kw_only=True)
class _Value(Pressable):
    """It stays readable when it is locked."""

    slider: _Wedge
    at_stops: tuple[str, ...]

    def describe(self) -> tuple[str, object]:
        return self.name, self.slider.words

    def spoken(self) -> str:
        return self.slider.words

    def widths(self, layout: Layout) -> Span:
        """It has room for the value at each stop, so that the slider keeps still."""
        texts = self.slider.words, *self.at_stops
        return Span.of(max(TARGET, *(layout.canvas.text_width(each, _VALUE) for each in texts)) + 6)

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(HEIGHT - 4)

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        canvas.fill(box, self.colors(state, lit=False)[0], theme.CORNER)
        _, picture, words, _ = box.rows(None, 36, 17, None)
        self.slider.paint_picture(canvas, picture.center, self.slider.share)
        canvas.text(self.slider.words, words, _VALUE, "center")
        draw_focus(canvas, box, state)


@frozen()
class _Lock(Pressable):
    """It lies over a locked dial, and answers a touch."""

    def draw(self, canvas: Canvas, box: Box, state: State) -> None:
        if state.pressed:
            canvas.outline(box, theme.TEXT, theme.PANEL_CORNER, 2)
        draw_focus(canvas, box, state, theme.PANEL_CORNER)
