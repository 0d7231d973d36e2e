"""The page's main loop. `page/frames.js` calls it on each frame that the page needs."""

import gc
import json
import math
import re

from collision_lab.engine import InputError

from ...files.document import PRESETS, preset
from ...files.kiosk_file import Kiosk, kiosk_from_link
from ...files.link import document_from_link
from ...scene.lab_scene import LabScene
from ...scene.scene import Scene, Wishes
from ...session.narrator import Narrator
from ...session.session import Session
from ...text.messages import Words, message
from ...ui import theme
from .browser import Browser
from .canvas import PageCanvas
from .host import WebHost
from .input import Input
from .outline import Outliner
from .picker import Arrivals
from .storage import tell_of_refusal

_CURSORS = {
    "arrow": "default",
    "hand": "pointer",
    "text": "text",
    "move": "move",
    "sideways": "ew-resize",
    None: "none",
}
# The seconds between two outlines: in a drag or a scroll, after events, and while balls only move.
_INPUT_WAITS, _NEWS_WAITS, _MOTION_WAITS = 0.2, 1, 5


def is_exhibit(fragment: str) -> bool:
    return bool(re.match(r"#kiosk(\?|$)", fragment, re.IGNORECASE))


class Loop:
    def __init__(
        self, browser: Browser, fragment: str, width: int, height: int, density: float
    ) -> None:
        self._browser = browser
        kiosk, trouble = _kiosk_in(fragment, browser)
        self.is_exhibit = kiosk is not None
        self._canvas = PageCanvas(browser, (width, height), density)
        self._host = host = WebHost(browser, keeps_files=not self.is_exhibit)
        self._scene = self._exhibit(kiosk) if kiosk else self._lab(fragment, trouble)
        host.take_picture = lambda part: self._canvas.png_of(self._scene.pose(part))
        self._outliner, self._narrator = Outliner(), Narrator(host.clock)
        self.input = Input(self._scene, self._outliner)
        self.arrivals = Arrivals(self._scene)
        self._style: tuple[str, ...] = ()
        self._said: list[tuple[str, int | None]] = []
        self._wishes = Wishes()
        self._outlined: object = None
        self._outlined_at = -math.inf
        gc.freeze()  # or each full collection would go through all the modules

    def tick(self) -> None:
        self._scene.tick()

    def show(self, is_at_once: bool) -> bool:
        """Bring the page up to date. Returns whether it needs another frame soon."""
        scene = self._scene
        scene.controls.draws_typing = False
        if is_at_once:  # Firefox can stop a page's script while it closes, and so cut `keep` short.
            scene.session.keeper.keep_if_quick()
        if has_changed := scene.draw():
            self._canvas.flush()
        if has_changed or is_at_once:
            self._grant(scene.wishes())
        if is_at_once or self._needs_outline(has_changed):
            self._outline()
        if sentence := self._narrator.sentence(scene.narrated):
            self._browser.announce(sentence)
        if scene.has_ended and self.is_exhibit:
            self._browser.leave_exhibit()
        return not scene.is_still or self._outlined != self._state()

    def resize(self, width: int, height: int, density: float) -> None:
        self._canvas = PageCanvas(self._browser, (width, height), density)
        self._scene.use(self._canvas)

    def reduce_motion(self, is_on: bool) -> None:
        self._host.reduces_motion = is_on

    def open(self, link: str) -> None:
        scene = self._scene
        scene.controls.forget()
        scene.session.documents.open_link(link)
        scene.session.settle()
        scene.renew()

    def refuse_full_screen(self, cause: str) -> None:
        """Presenting and the exhibit make do with the page, as they must on a phone."""
        ui = self._scene.session.ui
        if ui.full_screen:
            ui.full_screen = False
            self._scene.tell_of_full_screen(cause)

    def keep(self) -> None:
        """The page may be closed without another word."""
        if editing := self._scene.controls.editing:
            editing.apply()
        self._scene.session.keeper.keep_now()

    def give_up(self) -> str:
        """Returns what to tell the user of a failure."""
        session = self._scene.session
        session.keeper.keep_now()
        return session.settings.language.say(
            "Collision Lab failed unexpectedly. Reload the page to go on."
        )

    def _lab(self, link: str, trouble: Words) -> Scene:
        try:  # so that there is nothing to undo
            first = document_from_link(link or PRESETS[0]).scenario
        except InputError:  # which opening the link will report
            first = preset(PRESETS[0])
        session = Session(first, self._host)
        if trouble:
            session.notices.complain(trouble)
        else:
            session.documents.open_link(link)
        if self._host.is_refused_storage:
            tell_of_refusal(session.notices)
        return LabScene(session, self._canvas)

    def _exhibit(self, kiosk: Kiosk) -> Scene:
        from ...scene.exhibit_scene import ExhibitScene
        from ...session.kiosk.exhibit import Exhibit

        return ExhibitScene(Exhibit(kiosk, self._host), self._canvas)

    def _state(self) -> object:
        return self._scene.layout(), self._scene.controls.focused

    def _needs_outline(self, is_moving: bool) -> bool:
        """An outline costs several frames' work, and nobody can read it as fast as it changes."""
        age = self._host.clock() - self._outlined_at
        if self._outlined == self._state():
            return is_moving and age > _MOTION_WAITS
        return age > (_NEWS_WAITS if self._scene.session.playback.running else _INPUT_WAITS)

    def _outline(self) -> None:
        scene, outliner = self._scene, self._outliner
        outline = outliner.outline(scene.layout(), scene.controls)
        self._browser.outline(json.dumps(outline))
        # Two steps of a lesson can ask the same question.
        said, self._said = self._said, [(t, scene.session.lessons.index) for t in outliner.news]
        for news in self._said:
            if news not in said:
                self._browser.announce(news[0])
        self._outlined, self._outlined_at = self._state(), self._host.clock()

    def _grant(self, wishes: Wishes) -> None:
        colors = (f"#{self._canvas.code_of(c):06x}" for c in (theme.TEXT, theme.BACKGROUND))
        language = self._scene.session.settings.language.code
        style = (wishes.title, language, _CURSORS[wishes.cursor], *colors)
        if style != self._style:
            self._style = style
            self._browser.style(*style)
        if wishes.full_screen != self._wishes.full_screen:
            self._browser.fill_screen(wishes.full_screen)
        self._wishes = wishes


def _kiosk_in(fragment: str, browser: Browser) -> tuple[Kiosk | None, Words]:
    """The exhibit that an address asks for, or else what is wrong with it."""
    if not is_exhibit(fragment):
        return None, ""
    try:
        return kiosk_from_link(json.loads(browser.parameters(fragment.partition("?")[2]))), ""
    except InputError as error:
        return None, message("The exhibit cannot start: {error}", error=error.reason)
