"""The real main loop in an off-screen window, driven by posted events and a clock that we wind."""

from contextlib import contextmanager, nullcontext
from typing import NamedTuple
from unittest.mock import patch

import pygame

from collision_lab.game.files.document import preset
from collision_lab.game.hosts.desktop.lab import MainLoop
from collision_lab.game.session.session import Session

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


class Clock:
    """Stands still, unless every reading is made to `cost` some time, as work would."""

    def __init__(self):
        self.now = 0.0
        self.cost = 0.0

    def __call__(self):
        self.now += self.cost
        return self.now


class Lettering(NamedTuple):
    text: str
    ink: pygame.Rect
    clip: pygame.Rect
    is_cut_short: bool
    color: tuple
    behind: tuple | None


class Window(pygame.Window):
    """It keeps its size, where the dummy display would make it 1024 × 768 at full screen."""

    is_full_screen = False

    def set_fullscreen(self, desktop=False):
        self.is_full_screen = True

    def set_windowed(self):
        self.is_full_screen = False


class Driver:
    def __init__(
        self, scenario="equal-masses", size=(1280, 720), clock=None, settings=None, data=None
    ):
        pygame.display.init()
        pygame.font.init()
        self.clock = Clock()
        scenario = preset(scenario) if isinstance(scenario, str) else scenario
        self.lab = Session(scenario, clock or self.clock)
        self.window = Window("Test", size)
        self.loop = MainLoop(self.lab, self.window, settings, data)
        self.scene = self.loop.scene
        pygame.event.clear()
        self.frame()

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
        with patch.object(self.scene, "draw", self.scene.controls.refresh):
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

    def tab_to(self, widget):
        for _ in range(80):
            self.keys("tab")
            if widget.focused:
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
        while self.lab.jobs.doing:
            self.frame()
        self.frame()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()
        self.finish_work()

    def go_to(self, text):
        self.fill(self.scene.time_bar.field, str(text))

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
        self.scene.shown()
        return tuple(round(value * self.scene.canvas.scale) for value in point)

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

    def wheel(self, panel, clicks):
        """Down, or up if negative."""
        self.move(self.pixel(panel.box.center))
        self.post(pygame.MOUSEWHEEL, x=0, y=-clicks)
        self.frame()

    def drag(self, start, end):
        self.press(start)
        self.move(((start[0] + end[0]) // 2, (start[1] + end[1]) // 2))
        self.release(end)

    def click(self, target):
        """Click a pixel, a widget, or the place where some text is drawn."""
        if isinstance(target, str):
            (target,) = (piece.ink.center for piece in self.lettering() if piece.text == target)
        elif not isinstance(target, tuple):
            target = self.pixel(target.box.center)
        with self.unseen():
            self.press(target)
        self.release(target)

    def field(self, name, ball=1):
        if name == "e":
            return self.scene.setup.e_field
        return (self.row(ball) if ball else self.scene.setup.arena_row).fields[name]

    def row(self, ball):
        return self.scene.setup.rows[ball - 1]

    def button(self, label):
        (found,) = (w for w in self.scene.widgets() if getattr(w, "label", "") == label)
        return found

    def enter(self, name, ball, text):
        self.fill(self.field(name, ball), text)

    def fill(self, field, text):
        with self.unseen():
            self.click(field)
            self.keys("ctrl+a backspace")
            self.type(text)
        self.keys("enter")

    def at(self, x, y=0):
        """The pixel of a position in meters."""
        return self.pixel(self.scene.arena.view.to_screen((x, y)))

    def ring(self, ball):
        return self.pixel(self.scene.arena.view.handle(ball - 1))

    def ball(self, number):
        return self.lab.scenario.balls[number - 1]

    @property
    def time(self):
        return self.lab.playback.simulation.time

    def picture(self):
        return pygame.image.tobytes(self.window.get_surface(), "RGB")

    def redraw(self, prepare=lambda canvas: None):
        """Draw everything afresh, with nothing cached."""
        self.scene.resize(self.window.get_surface())
        prepare(self.scene.canvas)
        self.scene.draw()

    def lettering(self):
        """Every piece of text on the screen, as it is drawn: cut short, if it had to be."""
        pieces, drawn = [], {}

        self.scene.shown()
        old = self.scene.canvas

        def watch(canvas):
            if canvas.look == old.look:  # making the shapes again would take a third of the time
                for key, sprite in old._sprites._sprites.items():
                    if not isinstance(key[0], str):
                        canvas._sprites.get(key, lambda sprite=sprite: sprite)

            def fitted(text, style, most_pixels):
                result = type(canvas).fitted(canvas, text, style, most_pixels)
                if result[0] != text:
                    drawn[text] = result[0]
                return result

            def place_text(text, sprite, corner):
                ink = sprite.get_bounding_rect(min_alpha=32).move(corner)
                clip = canvas.surface.get_clip()
                seen = ink.clip(clip)
                spots = (
                    seen.topleft,
                    seen.center,
                    seen.midtop,
                    seen.midleft,
                    (seen.right - 1, seen.top),
                )
                under = [tuple(canvas.surface.get_at(spot))[:3] for spot in spots if seen]
                color = tuple(sprite.get_at((0, sprite.height - 1)))[:3]
                behind = max(under, key=under.count, default=None)
                pieces.append(
                    Lettering(drawn.get(text, text), ink, clip, text in drawn, color, behind)
                )
                canvas.surface.blit(sprite, corner)

            canvas.fitted, canvas.place_text = fitted, place_text

        self.redraw(watch)
        del self.scene.canvas.fitted, self.scene.canvas.place_text
        for panel in self.scene.shown():
            if panel.is_modal:  # the rest is dimmed, or under it
                own = self.scene.canvas.pixels(panel.box.inset(-5, -5))
                pieces = [piece for piece in pieces if own.contains(piece.clip)]
        return pieces

    def screen_text(self):
        return " ".join(piece.text for piece in self.lettering())
