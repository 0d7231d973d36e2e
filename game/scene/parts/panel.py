"""A part of the window. It is drawn again only when its look changes."""

import math
from collections.abc import Callable, Hashable, Sequence
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from collision_lab.engine.phrases import phrase

from ...session.notices import Notice
from ...session.session import Session
from ...ui import scrollbar, theme
from ...ui.button import Button
from ...ui.canvas import Canvas, Style
from ...ui.controls import Controls
from ...ui.keyboard import Key
from ...ui.layout import Box
from ...ui.widget import Widget
from .message_box import paint_message

CLOSE_WIDTH = 96
BLEED = 3  # how far beyond its box a panel may draw, for focus rings
# Numbers that change on every frame cannot be read, and would take most of the frame to draw.
TABLE_HOLD = 0.1  # s
CLOCK_HOLD = 0.045  # s: a cursor that creeps along looks smooth at this rate


class Panel:
    name = ""  # a card or a page that has one is found by `panels_in`
    # While the run plays, a picture stays up for at least this many seconds.
    holds_for = 0.0
    waits_for_input = False  # nothing else changes it while the run plays
    floats = False  # over other panels
    is_modal = False  # it comes first and floats; the others are dimmed, and stand still
    shows_run = False  # and so waits for a short replay to end

    def __init__(self, lab: Session) -> None:
        self.lab = lab
        self.box = Box()
        self._drawn: Hashable = None
        self._drawn_at = -math.inf
        self._put_back: Callable[[], object] = lambda: None

    def widgets(self) -> Sequence[Widget]:
        """In Tab order."""
        return ()

    def content(self) -> Hashable:
        """Whatever `paint` shows that can change."""
        return None

    def arrange(self, canvas: Canvas) -> None:
        """Place the widgets, within a new `box`."""

    def paint(self, canvas: Canvas) -> None:
        """Draw all but the widgets, over whatever was there."""
        canvas.fill(self.box.inset(-BLEED, -BLEED), theme.BACKGROUND)

    def scroll(self, rows: int) -> None:
        """The mouse wheel turned over it."""

    def key(self, key: Key, controls: Controls) -> bool:
        """For the page or the card on show: whether it used a key that no widget did."""
        return False

    def paint_card(self, canvas: Canvas) -> None:
        canvas.card(self.box)

    def place(self, box: Box, canvas: Canvas) -> None:
        self.box = box
        self._drawn, self._drawn_at = None, -math.inf
        self.arrange(canvas)

    def draw(self, canvas: Canvas, even_if_unchanged: bool) -> bool:
        """Whether anything was drawn."""
        now = self.lab.clock()
        playback = self.lab.playback
        is_held = playback.running and now - self._drawn_at < self.holds_for
        is_held |= self.shows_run and playback.is_between_moments
        if is_held and not even_if_unchanged:
            return False
        widgets = [widget for widget in self.widgets() if widget.in_sight]
        look = self.content(), tuple([widget.look() for widget in widgets])
        if look == self._drawn and not even_if_unchanged:
            return False
        self._drawn, self._drawn_at = look, now
        with canvas.clipped(self.box.inset(-BLEED, -BLEED)):
            self.paint(canvas)
            for widget in widgets:
                widget.draw(canvas)
        return True

    def draw_over(self, canvas: Canvas, even_if_unchanged: bool, is_painted_over: bool) -> bool:
        """For one that floats, and so must be put back when what is under it changes."""
        if is_drawn := self.draw(canvas, even_if_unchanged):
            self._put_back = canvas.copy(self.box)
        elif is_painted_over:
            self._put_back()
        return is_drawn


class ListPanel(Panel):
    """A panel with more rows than may fit."""

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.scrollbar = scrollbar.Scrollbar()
        self._revealed: object = None

    def scroll(self, rows: int) -> None:
        self.scrollbar.scroll(rows)

    def place_scrollbar(self, rows: Box) -> None:
        """In the card's margin, beside the rows."""
        self.scrollbar.box = rows._replace(
            left=self.box.right - scrollbar.WIDTH, width=scrollbar.WIDTH
        )

    def fit_balls(self, room: int) -> None:
        """For a row per listed ball. A newly selected ball's row scrolls into sight."""
        lab = self.lab
        self.scrollbar.fit(len(lab.listed_balls), room)
        if (selection := (lab.ui.selected, lab.setup.as_loaded, room)) != self._revealed:
            self._revealed = selection
            self.scrollbar.reveal(lab.ui.selected)


class Cover(Panel):
    """A page that hides the lab while it is open."""

    title = ""

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        self.close = Button(lambda: phrase("Close"), lab.close_cover)

    @property
    def first_focus(self) -> Widget | None:
        return None

    def back_out(self) -> None:
        """On Esc."""
        self.lab.close_cover()

    def arrange(self, canvas: Canvas) -> None:
        inner = Box.around(self.box.center, 1248, self.box.height).inset(24, 16)
        self.top, self.body = inner.rows(36, None, gap=10)
        self.close.box = self.top.columns(None, CLOSE_WIDTH)[1]

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas)
        canvas.text(self.title, self.top, Style(22, bold=True))


class Page(Cover):
    """A cover with a line of its own for messages, since it hides the lab's."""

    @property
    def hint(self) -> str:
        return ""

    @property
    def message(self) -> Notice:
        if doing := self.lab.jobs.doing:
            return Notice("hint", phrase("{work}… Esc stops it.", work=doing))
        return self.lab.notices.report or Notice("hint", self.hint)

    def content(self) -> Hashable:
        return self.message

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        self.body, self._message = self.body.rows(None, 42, gap=10)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        paint_message(canvas, self._message, self.message, theme.WELL)


class ButtonBar(Panel):
    """Buttons side by side. Those whose width is None share what is left."""

    buttons: Sequence[Button]
    widths: tuple[float | None, ...]
    gap = 5

    def widgets(self) -> Sequence[Widget]:
        return self.buttons

    def arrange(self, canvas: Canvas) -> None:
        boxes = self.box.columns(*self.widths, gap=self.gap)
        for button, box in zip(self.buttons, boxes, strict=True):
            button.box = box


def panels_in(package: ModuleType, lab: Session) -> dict[str, Panel]:
    """One of each named panel in a folder, so that a new one needs no listing."""
    modules = (
        import_module(f"{package.__name__}.{each.name}") for each in iter_modules(package.__path__)
    )
    classes = (
        each for module in modules for each in vars(module).values() if isinstance(each, type)
    )
    return {each.name: each(lab) for each in classes if issubclass(each, Panel) and each.name}
