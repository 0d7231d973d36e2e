"""The exhibit's real main loop off screen, with fingers."""

from pathlib import Path

import pygame

from collision_lab.game.files.kiosk_file import kiosk_from_text
from collision_lab.game.hosts.desktop.exhibit import KioskLoop
from collision_lab.game.session.kiosk.exhibit import Exhibit
from collision_lab.game.text.region import Region

from .driver import Clock, Driver

LANDSCAPE, PORTRAIT = (960, 540), (540, 960)


class Visitor(Driver):
    def __init__(self, config="", size=LANDSCAPE, now=0.0, awake=True, folder=Path()):
        pygame.display.init()
        pygame.font.init()
        self.clock = Clock()
        self.clock.now = now
        self.exhibit = Exhibit(kiosk_from_text(config, folder), self.clock, "en", Region())
        self.window = pygame.Window("Test", size)
        self.loop = KioskLoop(self.exhibit, self.window)
        self.scene = self.loop.scene
        pygame.event.clear()
        self.frame()
        if awake:
            self.tap((size[0] // 2, size[1] // 2))

    @property
    def visit(self):
        return self.exhibit.visit

    @property
    def lab(self):
        return self.visit.lab

    def down(self, target, finger=0):
        self.finger(pygame.FINGERDOWN, self.spot(target), finger)
        self.frame()

    def slide(self, target, finger=0):
        self.finger(pygame.FINGERMOTION, self.spot(target), finger)
        self.frame()

    def up(self, target, finger=0):
        self.finger(pygame.FINGERUP, self.spot(target), finger)
        self.frame()

    def tap(self, *targets, finger=0):
        """Pixels, widgets, or buttons by their English labels."""
        for target in targets:
            spot = self.spot(target)
            with self.unseen():
                self.down(spot, finger)
            self.up(spot, finger)

    def swipe(self, start, end, seconds=0.3):
        self.down(start)
        self.slide(end)
        self.clock.now += seconds
        self.up(end)

    def spot(self, target):
        widget = self.button(target) if isinstance(target, str) else target
        return widget if isinstance(widget, tuple) else self.pixel(widget.box.center)

    def block(self, number):
        """The controls of ball 1 or 2, or at 0 those of the bounciness."""
        return self.scene.panels["dials"].blocks[number - 1]

    def set_slider(self, number, value):
        self.tap(self.pixel(self.block(number).slider.knob_at(value)))

    @property
    def sentence(self):
        return self.scene.panels["story"].story.sentence
