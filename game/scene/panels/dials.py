"""The exhibit's big controls: a slider, and values that open the keypad."""

from ...readings.frames import Notation
from ...session.actions.parts import on_setup
from ...session.kiosk.actions import on_visit
from ...session.kiosk.dials import Dial, turn
from ...session.kiosk.sizes import TARGET
from ...session.kiosk.visit import Visit
from ...session.setup.setup import Setup
from ...text.figures import rounded
from ...text.messages import message_in
from ...ui import theme
from ...ui.boxes import Card, Sized, column, row
from ...ui.buttons import Tile
from ...ui.canvas import LABEL, Style
from ...ui.frozen import frozen
from ...ui.node import Layout, Span, do
from ...ui.slider import Slider
from ...ui.text import Text
from ...ui.theme import Color
from .speech import Unspoken

_KNOB = 13


@frozen(kw_only=True)
class ValueButton(Tile):
    """A number over its unit. It stays readable when it is locked."""

    text: str
    least_width: float

    def describe(self) -> tuple[str, object]:
        return self.name, self.text

    def spoken(self) -> str:
        return self.text

    def widths(self, layout: Layout) -> Span:
        return Span.of(max(super().widths(layout).natural, self.least_width))

    def heights(self, layout: Layout, width: float) -> Span:
        return Span.of(TARGET)


def dial_card(
    dial: Dial, speed: Dial | None, color: Color, notation: Notation, is_small: bool
) -> Card:
    assert dial.field
    name = notation.show(dial.name)
    slider = Slider(
        name=name,
        value=dial.value,
        words=notation.show(dial.text(dial.value)),
        stops=dial.stops,
        is_logarithmic=dial.field.parameter.is_logarithmic,
        on_slide=do(turn, dial.field),
        on_finish=do(on_setup, Setup.finish_gesture),
        on_cancel=do(on_setup, Setup.cancel_gesture),
        enabled=dial.is_free,
        color=color,
        knob=_KNOB,
        height=TARGET,
    )
    # Text needs more contrast than a slider does.
    title = Unspoken(name, Style(13, theme.mix(color, theme.TEXT, 0.15), bold=not is_small), grow=1)
    label = Unspoken(notation.show(message_in("in the exhibit", "speed")), LABEL) if speed else None
    controls = row(
        Sized(slider, width=Span.of(TARGET), grow=1),
        *(_value_button(each, notation) for each in (dial, speed) if each),
        gap=theme.SMALL_GAP,
    )
    head = Sized(row(title, label, gap=theme.SMALL_GAP), (4, 0), grow=1)
    return Card(column(head, controls, gap=2), padding=(5, 4))


def _value_button(dial: Dial, notation: Notation) -> ValueButton:
    text = notation.show(dial.text(dial.value))
    if dial.unit == "%":
        lines = [Text(text, Style(15), "center", 200, grow=1)]
    else:
        number = Text(notation.show(rounded(dial.value, 4)), Style(17), "center", 200, grow=1)
        lines = [number, Text(dial.unit, Style(11.5, theme.MUTED), "center")]
    return ValueButton(
        notation.show(dial.name),
        do(on_visit, Visit.begin_typing, dial),
        enabled=dial.is_free,
        child=column(*lines, gap=0),
        padding=(3, 2),
        text=text,
        least_width=56 if dial.unit == "%" else 46,
    )
