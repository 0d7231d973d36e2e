"""The File page: opening and saving, lessons, and every way of getting results out."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from collision_lab.engine.phrases import from_scenario, phrase, phrase_in

from ...files.document import LESSONS, built_in
from ...session.exporting import export_picture
from ...session.notices import Notice
from ...session.saving.unsaved import Piece
from ...session.session import Session
from ...ui import icons, theme
from ...ui.button import Button
from ...ui.canvas import HEADING, LABEL, Canvas
from ...ui.checkbox import Checkbox
from ...ui.keyboard import Key
from ...ui.layout import Box
from ...ui.list_box import Item, ListBox, Listing
from ...ui.widget import Widget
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

    def __init__(self, lab: Session) -> None:
        super().__init__(lab)
        desk = lab.documents
        self._files = [action.button(lab) for action in (do.OPEN, do.SAVE, do.SAVE_AS)]
        self.recent = _Menu(
            self._recent_items, lambda row: desk.open(lab.keeper.remembered.recent[row])
        )
        self.aside = _Menu(self._aside_items, self._restore, self._discard)
        self._discard_all = Button(self._discard_all_label, partial(self._discard, None))
        self._doomed: tuple[Notice, list[Piece]] | None = None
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
                    phrase_in("sample", "Decimal commas and semicolons: 1,5;2,5"),
                    lambda: desk.csv_form.has_decimal_commas,
                    lambda: lab.keeper.remembered.choose_decimal_comma(
                        not desk.csv_form.has_decimal_commas
                    ),
                )
            ],
            phrase("Export a picture, as PNG"): [
                self._picture_button(label) for label in _PICTURES
            ],
        }

    @property
    def hint(self) -> str:
        desk = self.lab.documents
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
            *([self._discard_all] if self.lab.keeper.pieces else []),
            *(
                self.lessons.widgets()[0],
                *self._writing[: 1 + self.lab.lessons.can_start],
                *results,
                self.close,
            ),
        )

    def content(self) -> Hashable:
        keeper = self.lab.keeper
        return super().content(), bool(keeper.remembered.recent), bool(keeper.pieces)

    def scroll(self, rows: int) -> None:
        self.aside.scrollbar.scroll(rows)

    def arrange(self, canvas: Canvas) -> None:
        super().arrange(canvas)
        columns = [box.rows(34, None) for box in self.body.columns(None, None, 480, gap=30)]
        self._titles = [title for title, _ in columns]
        files, lessons, results = (body for _, body in columns)
        buttons, self._recent_name, recent, below = files.rows(_BUTTON, 26, 6 * 32 + 8, None, gap=6)
        names, aside = below._replace(width=lessons.right - below.left).rows(6 + 28, None, gap=6)
        self._aside_name, self._discard_all.box = names.rows(6, None)[1].columns(None, 170)
        _place(canvas, self._files, buttons)
        self.recent.box = recent
        self.aside.place(aside._replace(width=aside.width + 14, height=5 * 32 + 8))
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
        keeper = self.lab.keeper
        recent = (
            phrase("Recent files") if keeper.remembered.recent else phrase("No recent files yet")
        )
        aside = (
            phrase("Unsaved work that was put aside")
            if keeper.pieces
            else phrase("No work is put aside")
        )
        for name, box in ((recent, self._recent_name), (aside, self._aside_name)):
            canvas.text(name, box.rows(6, None)[1], LABEL._replace(size=theme.BODY))
        for name, box in zip(self._groups, self._group_names, strict=True):
            canvas.text(name, box, LABEL._replace(size=theme.BODY))

    def _recent_items(self) -> list[Item]:
        recent = self.lab.keeper.remembered.recent
        return [Item(f"{path.name}  ·  {path.parent.name}") for path in recent]

    def _aside_items(self) -> list[Item]:
        keeper = self.lab.keeper
        return [Item(keeper.unsaved.label(piece)) for piece in keeper.pieces]

    def _restore(self, row: int) -> None:
        self.lab.documents.restore(self.lab.keeper.pieces[row].kept_as)

    def _is_asking_about(self, pieces: list[Piece]) -> bool:
        return self._doomed == (self.lab.notices.report, pieces)

    def _discard_all_label(self) -> str:
        is_asking = self._is_asking_about(self.lab.keeper.pieces)
        return phrase("Yes, discard") if is_asking else phrase("Discard all")

    def _discard(self, row: int | None) -> None:
        """On the second press, since it cannot be undone. None is all of them."""
        lab, keeper = self.lab, self.lab.keeper
        pieces = keeper.pieces if row is None else keeper.pieces[row : row + 1]
        if self._is_asking_about(pieces):
            for piece in pieces:
                keeper.unsaved.discard(piece.kept_as)
            lab.notices.report = None
        elif pieces:
            label = keeper.unsaved.label(pieces[0])
            one = phrase("Discard “{work}” for good? Press again to do so.", work=label)
            every = phrase("Discard all the unsaved work for good? Press again to do so.")
            lab.notices.report = Notice("error", every if row is None else one)
            self._doomed = lab.notices.report, pieces

    def _picture_button(self, label: str) -> Button:
        lab, part = self.lab, _PICTURES[label]

        def is_shown() -> bool:
            return {"right now": lab.shows_right_now, "card": bool(lab.tab)}.get(part, True)

        return Button(lambda: label, partial(export_picture, lab, part), is_shown)


class _Menu(ListBox):
    """A list whose rows act on one click. With `discard`, each has a × at its end."""

    def __init__(
        self,
        items: Callable[[], Sequence[Item]],
        act: Callable[[int], None],
        discard: Callable[[int], None] | None = None,
    ) -> None:
        self._row: int | None = None
        self._items, self._act, self._discard = items, act, discard
        super().__init__(Listing(items, lambda: self._row, self._point_at, self._accept), 32)
        self.end_width = 26 if discard else 0

    def cross_box(self, row: int) -> Box:
        return self.row_box(row).columns(None, self.end_width)[1]

    def key(self, key: Key) -> bool:
        if key.name != "Delete" or self._discard is None:
            return super().key(key)
        if self._row is not None and not key.repeated:
            self._discard(self._row)
        return True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for row in self.scrollbar.shown(range(len(self._items()))) if self._discard else ():
            icons.cross(canvas, self.cross_box(row).center, theme.MUTED)

    def focus(self) -> None:
        self._row = 0

    def blur(self) -> None:
        self._row = None

    def release(self, point: tuple[float, float] | None) -> None:
        if point and self._row is not None:
            if self._discard and self.cross_box(self._row).contains(point):
                self._discard(self._row)
            elif self.row_box(self._row).contains(point):
                self._accept()
        self._row = None

    def _point_at(self, row: int) -> None:
        self._row = row

    def _accept(self) -> None:
        if self._row is not None and self._row < len(self._items()):
            self._act(self._row)


def _lesson_items() -> list[Item]:
    return [Item(from_scenario(built_in(name).title)) for name in LESSONS]


def _place(canvas: Canvas, widgets: Sequence[Button], line: Box) -> None:
    boxes = canvas.fit_columns(line, [widget.label for widget in widgets], padding=24, gap=8)
    for widget, box in zip(widgets, boxes, strict=True):
        widget.box = box
