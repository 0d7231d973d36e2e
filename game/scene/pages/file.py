"""The File page: opening and saving, lessons, and every way of getting results out."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import from_scenario, phrase

from ...files.document import LESSONS, built_in
from ...state.desk.exporting import export_picture
from ...state.lab import Lab
from ...widgets import theme
from ...widgets.button import Button
from ...widgets.canvas import HEADING, LABEL, Canvas
from ...widgets.checkbox import Checkbox
from ...widgets.layout import Box
from ...widgets.list_box import Item, ListBox, Listing
from ...widgets.widget import Widget
from ..actions import file_actions as do
from ..parts.panel import Page

_PICTURES = {
    phrase("Window…"): "window",
    phrase("Arena…"): "arena",
    phrase("Right now…"): "right now",
    phrase("Tab…"): "card",
}
_BUTTON = 34


class FilePage(Page):
    name = "file"
    title = phrase("File")

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        desk = lab.desk
        self._files = [action.button(lab) for action in (do.OPEN, do.SAVE, do.SAVE_AS)]
        self.recent = _Menu(self._recent_items, lambda row: desk.open(desk.keepsakes.recent[row]))
        self.aside = _Menu(
            lambda: [Item(work.label) for work in desk.keepsakes.aside], desk.restore
        )
        self.lessons = _Menu(_lesson_items, lambda row: desk.show(built_in(LESSONS[row])))
        self._writing = [do.EDIT_LESSON.button(lab), do.START_LESSON.button(lab)]
        self._groups: dict[str, list[Button]] = {
            phrase("Record trials with L; see and export them here"): [do.TRIALS.button(lab)],
            phrase("Export a CSV file, for a spreadsheet"): [
                action.button(lab) for action in (do.EXPORT_HISTORY, do.EXPORT_MOTION)
            ],
            phrase("Copy a table, to paste as cells"): [
                action.button(lab)
                for action in (do.COPY_RIGHT_NOW, do.COPY_COLLISION, do.COPY_SPEEDS)
            ],
            phrase("How your spreadsheet writes numbers"): [
                Checkbox(
                    phrase("Decimal commas and semicolons: 1,5;2,5"),
                    lambda: desk.keepsakes.decimal_comma,
                    lambda: desk.keepsakes.switch_decimal_comma(),
                )
            ],
            phrase("Export a picture, as PNG"): [
                self._picture_button(label) for label in _PICTURES
            ],
        }

    @property
    def hint(self) -> str:
        desk = self.lab.desk
        if desk.path and desk.is_unsaved:
            return phrase("This is {path}, and has changes that are not saved.", path=desk.path)
        if desk.path:
            return phrase("This is {path}.", path=desk.path)
        return phrase(
            "This set-up is not in a file. You can also open one by dropping it on the window."
        )

    def widgets(self) -> Sequence[Widget]:
        results = (widget for group in self._groups.values() for widget in group)
        return (
            *(*self._files, self.recent.widgets()[0], *self.aside.widgets()),
            *(
                self.lessons.widgets()[0],
                *self._writing[: 1 + self.lab.lessons.can_start],
                *results,
                self.close,
            ),
        )

    def content(self) -> Hashable:
        keepsakes = self.lab.desk.keepsakes
        return super().content(), bool(keepsakes.recent), bool(keepsakes.aside)

    def scroll(self, rows: int) -> None:
        self.aside.scrollbar.scroll(rows)

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        columns = [box.rows(34, None) for box in self.body.columns(None, None, 480, gap=30)]
        self._titles = [title for title, _ in columns]
        files, lessons, results = (body for _, body in columns)
        buttons, self._recent_name, recent, self._aside_name, aside = files.rows(
            _BUTTON, 26, 6 * 32 + 8, 26, 5 * 32 + 8, gap=6
        )
        _place(canvas, self._files, buttons)
        self.recent.box = recent
        self.aside.place(aside._replace(width=aside.width + 14))
        self.lessons.box, self._writing[0].box, self._writing[1].box = lessons.rows(
            5 * 32 + 8, _BUTTON, _BUTTON, gap=10
        )
        rows = results.rows(*[24, _BUTTON, 16] * len(self._groups))
        self._group_names = rows[::3]
        for group, box in zip(self._groups.values(), rows[1::3], strict=True):
            _place(canvas, group, box)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for name, box in zip(
            (phrase("Set-ups"), phrase("Lessons"), phrase("Results")), self._titles, strict=True
        ):
            canvas.text(name, box.rows(28)[0], HEADING._replace(size=18, color=theme.ACCENT))
        keepsakes = self.lab.desk.keepsakes
        recent = phrase("Recent files") if keepsakes.recent else phrase("No recent files yet")
        aside = (
            phrase("Unsaved work that was put aside")
            if keepsakes.aside
            else phrase("No work is put aside")
        )
        for name, box in ((recent, self._recent_name), (aside, self._aside_name)):
            canvas.text(name, box.rows(6, None)[1], LABEL._replace(size=theme.BODY))
        for name, box in zip(self._groups, self._group_names, strict=True):
            canvas.text(name, box, LABEL._replace(size=theme.BODY))

    def _recent_items(self) -> list[Item]:
        return [
            Item(f"{path.name}  ·  {path.parent.name}") for path in self.lab.desk.keepsakes.recent
        ]

    def _picture_button(self, label: str) -> Button:
        lab, part = self.lab, _PICTURES[label]

        def is_shown() -> bool:
            return {"right now": lab.shows_right_now, "card": bool(lab.tab)}.get(part, True)

        return Button(lambda: label, partial(export_picture, lab, part), is_shown)


class _Menu(ListBox):
    """A list whose rows act on one click."""

    def __init__(self, items: Callable[[], Sequence[Item]], act: Callable[[int], None]) -> None:
        self._row: int | None = None
        self._act = act
        super().__init__(Listing(items, lambda: self._row, self._point_at, self._accept), 32)

    def focus(self) -> None:
        self._row = 0

    def blur(self) -> None:
        self._row = None

    def release(self, point: tuple[float, float] | None) -> None:
        if point and self._row is not None and self.row_box(self._row).contains(point):
            self._accept()
        self._row = None

    def _point_at(self, row: int) -> None:
        self._row = row

    def _accept(self) -> None:
        if self._row is not None:
            self._act(self._row)


def _lesson_items() -> list[Item]:
    return [Item(from_scenario(built_in(name).title)) for name in LESSONS]


def _place(canvas: Canvas, widgets: Sequence[Button], line: Box) -> None:
    boxes = canvas.fit_columns(line, [widget.label for widget in widgets], padding=24, gap=8)
    for widget, box in zip(widgets, boxes, strict=True):
        widget.box = box
