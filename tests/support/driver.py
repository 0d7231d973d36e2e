"""The real main loop in an off-screen window, driven by posted events and a clock that we wind."""

from contextlib import contextmanager, nullcontext
from functools import partial
from unittest.mock import patch

import pygame

from collision_lab.game.files.document import preset
from collision_lab.game.hosts.desktop.canvas import SurfaceCanvas
from collision_lab.game.hosts.desktop.host import DesktopHost
from collision_lab.game.hosts.desktop.loop import Loop
from collision_lab.game.scene.lab_scene import LabScene
from collision_lab.game.session.actions import showing
from collision_lab.game.session.session import Session
from collision_lab.game.session.setup.fields import Field
from collision_lab.game.session.status import message_of
from collision_lab.game.text.region import Region
from collision_lab.game.ui import focus
from collision_lab.game.ui.node import Item
from collision_lab.game.ui.widget import Widget

from .clock import Clock
from .lettering import lettering_of

MOUSE_TWINS = {
    pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN,
    pygame.FINGERMOTION: pygame.MOUSEMOTION,
    pygame.FINGERUP: pygame.MOUSEBUTTONUP,
}
_KEYS = {
    "space": (pygame.K_SPACE, pygame.KSCAN_SPACE),
    "enter": (pygame.K_RETURN, pygame.KSCAN_RETURN),
    "esc": (pygame.K_ESCAPE, pygame.KSCAN_ESCAPE),
}
_MODIFIERS = {
    "ctrl": pygame.KMOD_LCTRL,
    "cmd": pygame.KMOD_LGUI,
    "num": pygame.KMOD_NUM,
    "alt": pygame.KMOD_RALT,
    "shift": pygame.KMOD_LSHIFT,
}


class Window(pygame.Window):
    """It keeps its size, where the dummy display would make it 1024 × 768 at full screen."""

    is_full_screen = False

    def set_fullscreen(self, desktop=False):
        self.is_full_screen = True

    def set_windowed(self):
        self.is_full_screen = False


class Driver:
    """Widgets are found by role and name, as a screen reader finds them."""

    def __init__(
        self,
        scenario="equal-masses",
        size=(1280, 720),
        clock=None,
        settings=None,
        data=None,
        language="en",
        region=Region(),  # noqa: B008
        **of_a_browser,
    ):
        pygame.display.init()
        pygame.font.init()
        self.clock = Clock()
        scenario = preset(scenario) if isinstance(scenario, str) else scenario
        self.host = DesktopHost(clock or self.clock, language, region, settings, data)
        vars(self.host).update(of_a_browser)  # such as its address and its picker
        self.window = Window("Test", size)
        self.loop = Loop(self.window, self.host, partial(LabScene, Session(scenario, self.host)))
        self.scene = self.loop.scene
        pygame.event.clear()
        self.frame()

    @property
    def session(self):
        """For arranging a test, or for what no screen shows. The view is made anew afterward."""
        self.scene.renew()
        return self.scene.session

    def prefer(self, **preferences):
        self.session.settings.prefer(**preferences)
        self.frame()

    def size_as_a_page(self, density=1):
        """A layout unit becomes one of a browser's pixels, however small the window is."""
        self.scene.canvas.density = density
        self.scene.renew()
        self.frame()

    def set_view(self, **options):
        for option, value in options.items():
            showing.set_view(self.session, option, value)
        self.frame()

    def items(self, role=None):
        """All that can be reached, in reading order, whether or not it is scrolled into sight."""
        self.scene.settle()
        layout = self.scene.layout()
        reachable = layout.items[layout.first_reachable :]
        return [item for item in reachable if item.node.role and role in (None, item.node.role)]

    def names(self, role=None):
        return [item.node.describe()[0] for item in self.items(role)]

    def find_all(self, name, role=None):
        """Without a role, widgets come before text of the same name."""
        found = [item for item in self.items(role) if item.node.describe()[0] == name]
        return [item for item in found if isinstance(item.node, Widget)] or found

    def find(self, name, role=None):
        if isinstance(name, Item):
            return self.scene.layout().find(name.id)
        found = self.find_all(name, role)
        assert len(found) == 1, f"{len(found)} are called {name!r} among {self.names(role)}"
        return found[0]

    def has(self, name, role=None):
        return bool(self.find_all(name, role))

    def value(self, name, role=None):
        return self.find(name, role).node.describe()[1]

    def is_enabled(self, name, role=None):
        return self.find(name, role).node.enabled

    def table(self, name):
        """Its rows, each as the texts of its cells."""
        return self.value(name, "table")

    @property
    def focused(self):
        """The role and the name of what has the focus."""
        self.scene.settle()
        item = self.scene.layout().find(self.scene.controls.focused)
        return item and (item.node.role, item.node.describe()[0])

    @property
    def message(self):
        """The error, the note or the hint."""
        layout = self.scene.layout()
        is_hint = message_of(self.scene.session).kind == "hint"
        return ((is_hint and layout.find("hint")) or layout.find("notice")).node.text

    @property
    def status(self):
        return self.scene.layout().find("status").node.text

    @property
    def can_play(self):
        return self.scene.layout().find("play").node.enabled

    def reveal(self, target, role=None):
        """Scroll until it is in sight, and return it."""
        item = self.find(target, role)
        focus.reveal(self.scene.layout(), item.id)
        return self.find(item)

    def close(self):
        self.window.destroy()

    def frame(self, seconds=0.0):
        self.clock.now += seconds
        self.loop.frame()

    def wait(self, seconds, rate=60):
        for _ in range(round(seconds * rate)):
            self.frame(1 / rate)

    @contextmanager
    def unseen(self):
        """For the steps inside one gesture, since drawing each would double the tests' time."""
        with patch.object(self.scene, "draw", self.scene.settle):
            yield

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))

    def key_event(self, kind, chord):
        *modifiers, name = chord.split("+")
        keycode, scancode = _KEYS.get(name) or (
            getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}"),
            getattr(pygame, f"KSCAN_{name.upper()}"),
        )
        self.post(kind, key=keycode, scancode=scancode, mod=sum(map(_MODIFIERS.get, modifiers)))

    def keys(self, chords):
        """Press and release each of some chords, such as "tab ctrl+z"."""
        listed = chords.split()
        for count, chord in enumerate(listed, 1):
            self.key_event(pygame.KEYDOWN, chord)
            self.key_event(pygame.KEYUP, chord)
            with self.unseen() if count < len(listed) else nullcontext():
                self.frame()

    def tab_to(self, target, role=None):
        """By Tab, and within a group by the arrow keys."""
        item, controls = self.find(target, role), self.scene.controls
        for _ in range(80):
            self.keys("tab")
            here = self.scene.layout().find(controls.focused)
            is_fellow = here and not (here.node.uses_arrows or item.node.uses_arrows)
            if is_fellow and here.within.group and here.within.group == item.within.group:
                for _ in range(40):
                    self.keys("right" if controls.focused != item.id else "")
            if controls.focused == item.id:
                return
        raise AssertionError("Tab never reached it")

    def play(self, seconds):
        self.keys("space")
        self.wait(seconds, rate=20)
        self.keys("space")

    def name_file(self, path):
        """In the file chooser."""
        self.keys("ctrl+a backspace")
        self.type(str(path))
        self.keys("enter")
        self.finish_work()

    def finish_work(self):
        while self.scene.session.jobs.doing:
            self.frame()
        self.frame()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()
        self.finish_work()

    def go_to(self, text):
        self.fill(self.scene.layout().find("time"), str(text))

    def type(self, text):
        """As a keyboard sends it: a key press, where the character has a key, and then the text."""
        for character in text:
            chord = "space" if character == " " else character.lower()
            has_key = character.isascii() and chord.isalnum()
            if has_key:
                self.key_event(pygame.KEYDOWN, chord)
            self.post(pygame.TEXTINPUT, text=character)
            if has_key:
                self.key_event(pygame.KEYUP, chord)
        self.frame()

    def pixel(self, point):
        """Layout units to window pixels."""
        return tuple(round(value * self.scene.layout().canvas.scale) for value in point)

    def move(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel)
        self.frame()

    def press(self, pixel):
        self.move(pixel)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
        self.frame()

    def release(self, pixel):
        with self.unseen():
            self.move(pixel)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=1)
        self.frame()

    def finger(self, kind, pixel, finger=0):
        """With the mouse event that SDL makes of the first finger."""
        x, y = (value / size for value, size in zip(pixel, self.window.size, strict=True))
        self.post(kind, touch_id=1, finger_id=finger, x=x, y=y)
        if finger == 0:
            self.post(MOUSE_TWINS[kind], pos=pixel, button=1, touch=True)

    def wheel(self, target, clicks, role=None):
        """Down, or up if negative."""
        item = self.find(target, role)
        self.move(self.pixel(item.box.within(item.within.clip).center))
        self.post(pygame.MOUSEWHEEL, x=0, y=-clicks)
        self.frame()

    def drag(self, start, end):
        self.press(start)
        self.move(((start[0] + end[0]) // 2, (start[1] + end[1]) // 2))
        self.release(end)

    def spot(self, target, role=None):
        """The pixel in the middle of what has that name. A pixel stays as it is."""
        if type(target) is tuple:
            return target
        item = self.reveal(target, role)
        return self.pixel(item.box.within(item.within.clip).center)

    def click(self, target, role=None):
        spot = self.spot(target, role)
        with self.unseen():
            self.press(spot)
        self.release(spot)

    def choose(self, target, row):
        """Click a row of a list."""
        item = self.reveal(target, "list")
        self.scene.controls.scrolls[item.within.scrolls[-1] if item.within.scrolls else None] = (
            item.node.row_box(item.box, row).top - item.box.top
        )
        item = self.find(item)
        self.click(self.pixel(item.node.row_box(item.box, row).center))

    def slide(self, target, value):
        """Drag a slider's knob to a value."""
        item = self.reveal(target, "slider")
        self.drag(*(self.pixel(item.node.knob_at(item.box, v)) for v in (item.node.value, value)))

    def field(self, name, ball=1):
        """Such as "Ball 1, mass", in any language. Ball 0 is the arena."""
        which = Field("restitution") if name == "e" else Field(name, ball - 1)
        return self.find(self.scene.session.notation.show(which.label), "field")

    def enter(self, name, ball, text):
        self.fill(self.field(name, ball), text)

    def fill(self, field, text):
        with self.unseen():
            self.click(field, "field")
            self.keys("ctrl+a backspace")
            self.type(text)
        self.keys("enter")

    @property
    def arena(self):
        """Where things are in its picture."""
        item = self.scene.layout().find("arena")
        return item.node.view_in(item.box)

    def at(self, x, y=0):
        """The pixel of a position in meters."""
        return self.pixel(self.arena.to_screen((x, y)))

    def ring(self, ball):
        return self.pixel(self.arena.handle(ball - 1))

    @property
    def scenario(self):
        return self.scene.session.scenario

    @property
    def playback(self):
        return self.scene.session.playback

    def ball(self, number):
        return self.scenario.balls[number - 1]

    @property
    def time(self):
        return self.playback.simulation.time

    def picture(self):
        return pygame.image.tobytes(self.window.get_surface(), "RGB")

    def save_picture(self, path):
        self.frame()
        pygame.image.save(self.window.get_surface(), path)

    def redraw(self):
        """Draw everything afresh, with nothing cached."""
        self.loop.canvas = SurfaceCanvas(self.window.get_surface())
        self.scene.use(self.loop.canvas)
        self.scene.draw()

    def lettering(self):
        return lettering_of(self.scene)

    def screen_text(self):
        return " ".join(piece.text for piece in self.lettering())
