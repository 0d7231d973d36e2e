"""What opens over the exhibit: the keypads, a choice, and the warning before a reset."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import pygame

from collision_lab.engine.phrases import Numerals, phrase

from ...readings import questions
from ...session.kiosk.dials import Entry
from ...session.kiosk.exhibit import WARNING_TIME, Exhibit
from ...text.language import language_of
from ...ui import icons, theme
from ...ui.canvas import Canvas, Style
from ...ui.layout import Box, Point
from ...ui.widget import Widget
from ..parts.panel import Panel
from .arrangement import GAP
from .buttons import BigButton

_KEY = 46
_HEADING = Style(17, bold=True, least=0.55)
_QUIET = Style(13, theme.MUTED, least=0.5)


class Dialog(Panel):
    """A tap anywhere beside it closes it."""

    floats = is_modal = True
    size: Point = (300, 300)

    def __init__(self, exhibit: Exhibit, close: Callable[[], None]) -> None:
        super().__init__(exhibit.visit.lab)
        self.exhibit, self.visit = exhibit, exhibit.visit
        self.buttons: Sequence[BigButton] = ()
        self.cancel = BigButton(lambda: phrase("Cancel"), close)
        self._outside = _Outside(self, close)

    def box_in(self, window: Box, is_low: bool) -> Box:
        box = Box.around(window.center, min(self.size[0], window.width - 16), self.size[1])
        return box._replace(top=window.bottom - box.height - 8) if is_low else box

    def widgets(self) -> Sequence[Widget]:
        return *self.buttons, self._outside

    def type(self, key: str) -> bool:
        """Whether it used a key of a real keyboard."""
        return False

    def paint(self, canvas: Canvas) -> None:
        canvas.card(self.box)
        canvas.outline(self.box, theme.EDGE, theme.PANEL_CORNER, 1.5)


class _Outside(Widget):
    cursor = pygame.SYSTEM_CURSOR_ARROW

    def __init__(self, dialog: Dialog, close: Callable[[], None]) -> None:
        super().__init__()
        self._dialog, self._close = dialog, close

    def is_at(self, point: Point) -> bool:
        return not self._dialog.box.inset(-12, -12).contains(point)

    def is_tab_stop(self) -> bool:
        return False

    def release(self, point: Point | None) -> None:
        if point and self.is_at(point):
            self._close()

    def look(self) -> Hashable:
        return None

    def draw(self, canvas: Canvas) -> None:
        pass


class _Keypad(Dialog):
    size = (330, 350)

    def __init__(
        self, exhibit: Exhibit, close: Callable[[], None], finish: Callable[[], None]
    ) -> None:
        super().__init__(exhibit, close)
        self._finish = finish
        self.keys = {
            key: BigButton(
                partial(Numerals, key.replace("-", "+/−")), partial(self.enter, key), size=20
            )
            for key in "1234567890.-"
        }
        self.keys["Backspace"] = BigButton(
            lambda: "", partial(self.enter, "Backspace"), icons.erase
        )
        self._ok = BigButton(lambda: phrase("OK"), finish, lit=lambda: True, size=20)

    @property
    def extra_keys(self) -> str:
        return ""

    def enter(self, key: str) -> None:
        raise NotImplementedError

    def texts(self) -> tuple[str, str, str]:
        """A heading, what has been typed, and a remark."""
        raise NotImplementedError

    def type(self, key: str) -> bool:
        if key == "Enter":
            self._finish()
        elif self.keys.get(key) in self.buttons:
            self.enter(key)
        return key in (*self.keys, "Enter")

    def content(self) -> Hashable:
        return self.texts()

    def arrange(self, canvas: Canvas) -> None:
        self._heading, self._display, self._remark, *rows = self.box.inset(12, 10).rows(
            None, 42, 16, *[_KEY] * 4, gap=GAP
        )
        cells = [row.columns(None, None, None, 84, gap=GAP) for row in rows]
        for key, cell in zip(
            "123456789-0.", (cell for row in cells for cell in row[:3]), strict=True
        ):
            self.keys[key].box = cell
        self.keys["Backspace"].box, self.cancel.box = cells[0][3], cells[1][3]
        self._ok.box = cells[2][3].through(cells[3][3])
        keys = (self.keys[key] for key in (*"1234567890", *self.extra_keys, "Backspace"))
        self.buttons = (*keys, self.cancel, self._ok)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        heading, typed, remark = self.texts()
        canvas.fill_with(heading, self._heading, _HEADING, "center")
        canvas.fill(self._display, theme.WELL, theme.CORNER)
        canvas.outline(self._display, theme.ACCENT, theme.CORNER, 1.5)
        canvas.text(typed, self._display.inset(12, 0), Style(26, self.ink, bold=True), "center")
        canvas.text(remark, self._remark, _QUIET, "center")

    @property
    def ink(self) -> theme.Color:
        return theme.TEXT


class NumberPad(_Keypad):
    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit, exhibit.visit.close_dialog, exhibit.visit.finish_typing)

    @property
    def entry(self) -> Entry:
        assert self.visit.entry is not None  # it is shown only with one
        return self.visit.entry

    @property
    def extra_keys(self) -> str:
        return ".-" if self.entry.has_sign else "."

    @property
    def ink(self) -> theme.Color:
        return theme.TEXT if self.entry.digits else theme.MUTED

    def enter(self, key: str) -> None:
        self.entry.type(key)

    def texts(self) -> tuple[str, str, str]:
        dial = self.entry.dial
        if dial.is_guess:
            return dial.name, self.entry.text, self.visit.givens
        limits = phrase(
            "From {least} to {most}", least=dial.text(dial.least), most=dial.text(dial.most)
        )
        return dial.name, self.entry.text, limits


class PinPad(_Keypad):
    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit, exhibit.door.leave, exhibit.door.submit)

    def enter(self, key: str) -> None:
        self.exhibit.door.type(key)

    def texts(self) -> tuple[str, str, str]:
        door = self.exhibit.door
        remark = phrase("That is not the PIN.") * door.was_wrong
        if door.seconds_to_wait:
            remark = phrase("Try again in {seconds} s.", seconds=door.seconds_to_wait)
        return phrase("Staff: enter the PIN to close the exhibit"), "●" * len(door.typed), remark


class _Choice(Dialog):
    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit, exhibit.visit.close_dialog)

    def options(self) -> list[BigButton]:
        raise NotImplementedError

    def texts(self) -> tuple[str, str]:
        """A heading, and a remark."""
        raise NotImplementedError

    def box_in(self, window: Box, is_low: bool) -> Box:
        self.buttons = (*self.options(), self.cancel)
        self._rows = -(-len(self.buttons) // 2)
        self.size = (380, 116 + self._rows * (_KEY + GAP))
        return super().box_in(window, is_low)

    def arrange(self, canvas: Canvas) -> None:
        self._heading, *rows, self._remark = self.box.inset(12, 10).rows(
            None, *[_KEY] * self._rows, 20, gap=GAP
        )
        cells = [cell for row in rows for cell in row.columns(None, None, gap=GAP)]
        for button, cell in zip(self.buttons, cells, strict=False):
            button.box = cell
        self.cancel.box = self.cancel.box.through(cells[-1])

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        heading, remark = self.texts()
        canvas.fill_with(heading, self._heading, _HEADING, "center")
        canvas.text(remark, self._remark, _QUIET, "center")


class Languages(_Choice):
    def options(self) -> list[BigButton]:
        return [
            BigButton(
                partial(str, language_of(code).name),
                partial(self.visit.speak, code),
                lit=partial(code.__eq__, self.lab.settings.language.code),
                size=18,
            )
            for code in self.exhibit.languages
        ]

    def texts(self) -> tuple[str, str]:
        return phrase("Language"), phrase("All but English are machine-translated.")


class Guess(_Choice):
    def options(self) -> list[BigButton]:
        question = self.lab.lessons.question
        return [
            BigButton(partial(str, choice), partial(self.visit.predict, choice), size=18)
            for choice in (questions.choices(question) if question else ())
        ]

    def texts(self) -> tuple[str, str]:
        return self.visit.question, self.visit.givens


class StillThere(Dialog):
    size = (420, 190)

    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit, lambda: None)  # the touch itself is what closes it

    def content(self) -> Hashable:
        return self.exhibit.seconds_left

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        left = self.exhibit.seconds_left or 0
        heading, touch, count, bar = self.box.inset(20, 16).rows(44, None, 24, 10, gap=GAP)
        canvas.fill_with(phrase("Are you still there?"), heading, Style(28, bold=True), "center")
        canvas.fill_with(
            phrase("Touch the screen to go on."), touch, Style(20, theme.ACCENT, True), "center"
        )
        canvas.text(
            phrase("Starting over in {seconds} s", seconds=left),
            count,
            _QUIET._replace(size=15),
            "center",
        )
        canvas.fill(bar, theme.CONTROL, 5)
        canvas.fill(bar._replace(width=bar.width * left / WARNING_TIME), theme.ACCENT, 5)
