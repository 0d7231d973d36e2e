"""The lab's window: which screen it shows, how large, and what its keys do."""

import math

from ..files.settings_file import TEXT_SIZES
from ..session.actions import marking, showing
from ..session.actions.action import Action
from ..session.actions.keys import action_for
from ..session.session import Session
from ..session.setup.fields import fields_of
from ..ui import focus
from ..ui.canvas import Canvas
from ..ui.events import ARROWS, Dropped, Event, Key, Pasted, Pointer, Typed, Wheel, WindowEvent
from ..ui.field import Field
from ..ui.geometry import Box
from ..ui.node import Node, do
from ..ui.widget import Group
from .pacing import Pacing
from .scene import NAME, Scene, Wishes
from .screens import lab
from .screens.run_parts import RunParts, moving_parts, run_parts

DESIGN_SIZE = (1280, 720)

_MOST_ROOM = 1.2  # times the design's. Up to that, a larger window shows more and is not magnified
_MOST_ROOM_IN_A_PAGE = 1.5  # since there the browser's zoom decides how large things are
_LEAST_ROOM = (320, 300)  # layout units


class LabScene(Scene):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        self._session = session
        self._parts: RunParts | None = None
        self._tip = ""
        self._pacing = Pacing(session)
        self._is_drawn = self._drawn_caret = False
        super().__init__(session.host, canvas)

    @property
    def session(self) -> Session:
        return self._session

    @property
    def has_ended(self) -> bool:
        return self.session.ui.is_quitting

    @property
    def is_still(self) -> bool:
        playback = self.session.playback
        is_working = self.session.jobs.doing or self._is_checking
        is_busy = playback.running or playback.is_filling_tracks or is_working
        return self._is_drawn and not is_busy and self.controls.shows_caret == self._drawn_caret

    def look(self) -> tuple[float, str]:
        size, preferences = self.canvas.size, self.session.settings.preferences
        if self._is_presenting:
            from .screens.presenting import scale_for

            return scale_for(size, preferences.text_size, self.canvas.density), preferences.theme
        fit = math.sqrt(math.prod(size) / math.prod(DESIGN_SIZE))
        if density := self.canvas.density:
            scale = max(density, fit / _MOST_ROOM_IN_A_PAGE)
        else:
            scale = max(min(fit**0.8, 1), fit / _MOST_ROOM)
        scale *= TEXT_SIZES[preferences.text_size]
        return min(scale, size[0] / _LEAST_ROOM[0], size[1] / _LEAST_ROOM[1]), preferences.theme

    def view(self, window: Box) -> Node:
        session = self.session
        self._pacing.note_view()
        # These screens are loaded when they are first shown, so that the lab starts sooner.
        if session.ui.page:
            from .screens.pages import PAGES

            self._parts = None
            return PAGES[session.ui.page](session, window)
        # A short replay is not shown, or going back would flicker.
        kept = self._parts if session.playback.is_between_moments else None
        if self._is_presenting:
            from .screens.presenting import presented_parts, presenting_screen

            self._parts = kept or presented_parts(session)
            return presenting_screen(session, window, self._parts)
        self._parts = kept or run_parts(session)
        return lab.lab_screen(session, window, self._parts, self._tip)

    def renew(self) -> None:
        super().renew()
        self._is_drawn = False

    def tick(self) -> None:
        session = self.session
        was_working = session.jobs.doing or (
            session.playback.is_filling_tracks and not session.playback.running
        )
        session.tick()
        need = self._pacing.need(bool(was_working))
        if (self._is_checking and session.draft.checks.tick(self.clock)) or need == "view":
            self.renew()
        elif need != "nothing":
            self.replace(moving_parts(session, need == "numbers", self._pacing.is_behind))

    def draw(self) -> bool:
        self.settle()
        if (tip := self.controls.tip) != self._tip:
            self._tip = tip
            self.renew()
        self._drawn_caret = self.controls.shows_caret
        has_changed, self._is_drawn = super().draw(), True
        return has_changed

    def wishes(self) -> Wishes:
        session, documents = self.session, self.session.documents
        mark = "*" if documents.name and documents.is_unsaved else ""
        layout = self.layout()
        field = layout.find(self.controls.focused) if self.controls.editing else None
        return Wishes(
            title=f"{documents.name}{mark} - {NAME}" if documents.name else NAME,
            cursor=self.controls.cursor,
            full_screen=session.ui.full_screen or session.ui.is_presenting,
            display=showing.chosen_display(session) if session.ui.is_presenting else 0,
            field=field.id if field else None,
            field_box=Box(*(side * layout.canvas.scale for side in field.box)) if field else None,
        )

    def pose(self, part: str) -> Box:
        ui = self.session.ui
        ui.view_is_open = ui.is_presenting = False
        ui.folded -= {part}
        ui.enlarged = ui.enlarged if part in (ui.enlarged, "window") else None
        self.controls.move(None)
        self.renew()
        focus.reveal(self.layout(), part)
        self.draw()
        layout = self.layout()
        self.use(self.canvas)  # so that the window is shown what was drawn here
        return item.box if (item := layout.find(part)) else layout.window

    def handle(self, event: Event) -> None:
        controls, ui = self.controls, self.session.ui
        self.settle()
        match event:
            case Pointer("down", pixel, _, shift):
                if self.session.playback.running:
                    self.renew()  # since the balls' grips do not move with every frame
                controls.press(self.point_at(pixel), shift)
            case Pointer("move", pixel):
                controls.move(self.point_at(pixel))
            case Pointer("up", pixel):
                controls.release(self.point_at(pixel))
            case Key():
                self.press_key(event)
            case Typed():
                controls.type(event)
            case Wheel(clicks):
                controls.wheel(clicks)
            case Dropped(path):
                controls.set_focus(None)
                self.run(do(marking.receive_file, path))
            case Pasted(text):
                controls.set_focus(None)
                self.run(do(marking.receive_text, text))
            case WindowEvent("close"):
                controls.set_focus(None)  # which applies what was being typed
                self.run(do(showing.quit))
            case WindowEvent("pointer left"):
                controls.move(None)
            case WindowEvent("focus lost"):
                controls.release(None)
            case WindowEvent("full screen") if not ui.is_presenting:
                ui.full_screen = True
                self.renew()
            case WindowEvent("windowed"):
                ui.full_screen = False
                if ui.is_presenting:
                    self.run(do(showing.switch_presenting))
                self.renew()

    def press_key(self, key: Key) -> bool:
        session, controls = self.session, self.controls
        if key.name == "Esc" and not key.repeated and controls.is_pressed and not controls.editing:
            controls.cancel()
        elif controls.key(key):
            pass
        elif key.name == "Esc":
            if not key.repeated:
                self._back_out()
        elif controls.focused is None and not key.repeated and self._leads_in(key):
            controls.set_focus(self._first_stop())
        elif (action := action_for(key.name, key.shift, session)) and (
            action.works_on_pages or not session.ui.page
        ):
            if action.repeats or not key.repeated:
                self._take(action)
        else:
            return False
        return True

    def _take(self, action: Action) -> None:
        if action.cancels_drag:
            self.controls.cancel()
        self.controls.release(None)
        if action.takes_typing:
            self.controls.set_focus(None)
        if action.enabled(self.session):
            self.run(do(action.run))

    @property
    def _is_checking(self) -> bool:
        """Whether the editor is still trying out its lesson's answers and variants."""
        return self.session.ui.page == "lesson editor" and self.session.draft.checks.is_busy

    @property
    def _is_presenting(self) -> bool:
        ui = self.session.ui
        return ui.is_presenting and not (ui.page or ui.view_is_open)

    def _leads_in(self, key: Key) -> bool:
        return key.name == "Enter" or (key.name in ARROWS and self.session.ui.page is not None)

    def _first_stop(self) -> object:
        """Enter leads into a page, or to the selected ball's fields."""
        layout, session = self.layout(), self.session
        if session.ui.page:
            groups = (i.id for i in layout.items if isinstance(i.node, Group) and i.node.leads)
            stop = focus.next_stop(layout, next(groups, None), 1)
            return stop and stop.id
        fields = fields_of("ball", session.ui.selected, session.notation.is_polar)
        items = filter(None, map(layout.find, fields))
        return next((i.id for i in items if isinstance(i.node, Field) and i.node.enabled), None)

    def _back_out(self) -> None:
        if self.session.jobs.doing:
            self.session.jobs.cancel()
            self.renew()
        elif self.session.ui.page:
            self.run(do(showing.open_page, None))
        elif self.controls.focused is not None and not self.session.playback.is_seeking:
            self.controls.set_focus(None)
        else:
            self.run(do(showing.back_out))
