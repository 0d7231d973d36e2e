"""The exhibit's real main loop off screen, with fingers."""

from datetime import datetime
from functools import partial
from pathlib import Path

import pygame

from collision_lab.game.files.kiosk_file import kiosk_from_text
from collision_lab.game.hosts.desktop.host import DesktopHost
from collision_lab.game.hosts.desktop.loop import Loop
from collision_lab.game.scene.exhibit_scene import ExhibitScene
from collision_lab.game.session.kiosk.exhibit import Exhibit
from collision_lab.game.session.setup.fields import Field

from .clock import Clock
from .driver import Driver, Window

LANDSCAPE, PORTRAIT = (960, 540), (540, 960)


class Visitor(Driver):
    def __init__(
        self, config="", size=LANDSCAPE, now=0.0, awake=True, folder=Path(), local_time=datetime.now
    ):
        pygame.display.init()
        pygame.font.init()
        self.clock = Clock()
        self.clock.now = now
        self.host = DesktopHost(self.clock, local_time=local_time)
        self.exhibit = Exhibit(kiosk_from_text(config, folder), self.host)
        self.window = Window("Test", size)
        self.loop = Loop(self.window, self.host, partial(ExhibitScene, self.exhibit))
        self.scene = self.loop.scene
        pygame.event.clear()
        self.frame()
        if awake:  # by a key, since a touch would play on the table too
            self.keys("enter r")

    @property
    def visit(self):
        """For arranging a test, or for what no screen shows. The view is made anew afterward."""
        self.scene.renew()
        return self.exhibit.visit

    def down(self, target, finger=0):
        self.finger(pygame.FINGERDOWN, self.spot(target), finger)
        self.frame()

    def move_finger(self, target, finger=0):
        self.finger(pygame.FINGERMOTION, self.spot(target), finger)
        self.frame()

    def up(self, target, finger=0):
        self.finger(pygame.FINGERUP, self.spot(target), finger)
        self.frame()

    def tap(self, *targets, finger=0):
        """Pixels, items, or buttons by their names."""
        for target in targets:
            spot = self.spot(target, "button")
            with self.unseen():
                self.down(spot, finger)
            self.up(spot, finger)

    def swipe(self, start, end, seconds=0.3):
        """It moves for 0.1 s at most, and rests for the remainder before it lifts."""
        self.down(start)
        self.glide(start, end, min(seconds, 0.1))
        self.wait(max(seconds - 0.1, 0), rate=20)
        self.up(end)

    def glide(self, start, end, seconds, finger=0):
        """A finger that is down moves evenly, in frames of 20 ms."""
        (x0, y0), (x1, y1), frames = self.spot(start), self.spot(end), max(round(50 * seconds), 1)
        for frame in range(1, frames + 1):
            spot = x0 + (x1 - x0) * frame / frames, y0 + (y1 - y0) * frame / frames
            self.finger(pygame.FINGERMOTION, spot, finger)
            self.frame(0.02)

    def flick(self, start, end, rest=0, finger=0):
        """The finger may rest first. It moves for 0.1 s, and lifts while it is moving."""
        self.down(start, finger)
        self.wait(rest, rate=20)
        self.glide(start, end, 0.1, finger)
        self.up(end, finger)

    def carry(self, start, end, finger=0):
        """A slow drag that comes to rest before the finger lifts."""
        self.down(start, finger)
        self.glide(start, end, 0.4, finger)
        self.wait(0.4, rate=20)
        self.up(end, finger)

    def strike(self, scancode, keycode, text, mod=0):
        """One key of any layout. With text input off, SDL sends nothing more."""
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, scancode=scancode, key=keycode, unicode=text, mod=mod)
        self.frame()

    def pick(self, number):
        """Let the sliders be those of ball 1 or 2."""
        if tab := self.scene.layout().find(("picker", number - 1)):
            self.tap(tab)

    def slider(self, number, name="mass"):
        """That of ball 1 or 2, or at 0 that of the bounciness."""
        if not number:
            return self.items("slider")[-1]
        self.pick(number)
        return self.scene.layout().find(("dial", Field(name, number - 1)))

    def set_slider(self, number, value, name="mass"):
        item = self.slider(number, name)
        self.tap(self.pixel(item.node.knob_at(item.box, value)))

    def text_of(self, id):
        """None if it is not on the screen."""
        item = self.scene.layout().find(id)
        return item and item.node.describe()[0]

    @property
    def sentence(self):
        return self.text_of("sentence")

    @property
    def verdict(self):
        return self.text_of("verdict")

    @property
    def has_dialog(self):
        return self.text_of("dialog") is not None
