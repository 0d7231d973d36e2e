"""Random input for every layout, with the physics checked as it goes."""

from random import Random

import numpy as np
import pygame

from collision_lab.game.files.document import LESSONS, built_in
from collision_lab.game.files.settings_file import TEXT_SIZES, THEMES
from collision_lab.game.text.language import language_codes
from collision_lab.game.ui.widget import Widget

from .driver import MOUSE_TWINS, Driver
from .invariants import assert_books_balance, assert_nothing_overlaps
from .scenes import scene_under
from .visitor import Visitor

_FOR_THE_LAB = (
    "tab tab tab shift+tab enter esc space space left right up down home end backspace pageup "
    "pagedown ctrl+z ctrl+y r s d f1 1 2 3 4 5 m a delete n f t t w shift+left shift+right p v c e "
    "i z l shift+l ctrl+l f5 h q o u ctrl+v"
)
_FOR_THE_EXHIBIT = (
    "tab tab shift+tab enter esc space left right up backspace r q 1 2 5 9 f11 ctrl+q"
)
_OTHERS = [
    "recoil",
    "pi-100",
    "light-behind-heavy",
    "cradle",
    "rear-end",
    "gas-equilibrium",
    "glancing",
]
_EXHIBITS = (
    "",
    "low_controls = true\nscreen_size = 13",
    f"scenarios = {_OTHERS}",
    *(f'lesson = "{name}"\ntheme = "light"' for name in LESSONS),
)
_LAWS = ("dull walls", "stick", "soft", "soft")
_FOR_THE_SOLVER = "tab tab shift+tab enter up down left right backspace ctrl+z ctrl+y pagedown"
LAYOUTS = ("lab", "presentation", "landscape", "portrait")


class Monkey:
    def __init__(self, layout, seed, has_laws=False):
        self.has_laws = has_laws
        self.rng = rng = Random(f"{layout} {seed}")
        self.layout, self.events = layout, 0
        self.is_exhibit = layout in ("landscape", "portrait")
        if self.is_exhibit:
            self.ui = Visitor(f"pin = 97531864\n{_EXHIBITS[seed % len(_EXHIBITS)]}", self._size())
        else:
            self.ui = Driver(size=self._size())
            if seed % 3 == 2:
                self.ui.session.documents.show(built_in(rng.choice(LESSONS)))
            self.ui.session.settings.prefer(
                language=rng.choice(language_codes()),
                theme=rng.choice(THEMES),
                text_size=rng.choice([*TEXT_SIZES]),
            )
            self.ui.session.documents.choose = lambda request: None  # or it might write anywhere
        post = self.ui.post

        def counted(kind, **attributes):
            self.events += not attributes.get("touch")
            post(kind, **attributes)

        self.ui.post = counted
        self._fingers = {}

    def play(self, events):
        ui, turn = self.ui, 0
        while self.events < events:
            turn += 1
            ui.clock.cost = 1e-4
            if (
                self.layout == "presentation"
                and turn % 10 == 1
                and not ui.scene.session.ui.is_presenting
            ):
                ui.keys("f5")
            if self.layout == "solver" and ui.scene.session.ui.page != "solver":
                ui.keys("esc esc i")
            for _ in range(self.rng.choice([1, 2, 4, 12])):
                self._act()
            ui.frame(self.rng.choice([0, 0.02, 0.05, 0.05, 0.7]))
            self._check(is_thorough=turn % 20 == 0)

    def _act(self):
        ui, rng = self.ui, self.rng
        roll = rng.random()
        if self.layout == "solver" and roll < 0.25:
            ui.type(rng.choice(["0", "1", "2", "-3", ".5", "40", "e9", "?", "i", "@"]))
        elif self.layout == "solver" and roll < 0.45:
            ui.keys(rng.choice(_FOR_THE_SOLVER.split()))
        elif roll < 0.004:
            ui.window.size = self._size()
            self.events += 1
            ui.frame()
        elif roll < 0.01 and self.is_exhibit:
            ui.frame(rng.choice([4, 12, 75, 95]))
        elif roll < 0.02:
            ui.wait(0.5, rate=20)
        elif roll < 0.03 and self.has_laws:
            ui.session.documents.load(scene_under(rng.choice(_LAWS), rng))
            ui.keys(rng.choice(["space", "shift+right", "t space"]))
        elif roll < (0.12 if self.is_exhibit else 0.35):
            chord = rng.choice((_FOR_THE_EXHIBIT if self.is_exhibit else _FOR_THE_LAB).split())
            ui.key_event(pygame.KEYDOWN, chord)
            ui.key_event(pygame.KEYUP, chord)
        elif roll < 0.39 and not (self.is_exhibit and roll > 0.15):
            ui.post(pygame.TEXTINPUT, text=rng.choice(["1", "0", "-", ".", ",", "e", "1000", "x"]))
        else:
            self.touch(rng.choice([0, 0, 0, 0, 1, 2, "mouse"]))

    def touch(self, who):
        """A tap, or one part of a drag that other fingers may interrupt."""
        rng, spot = self.rng, self._somewhere()
        if who in self._fingers:
            self._send(pygame.FINGERMOTION, spot, who)
            self._fingers[who] = spot
            is_lifting = rng.random() < 0.6
        else:
            self._send(pygame.FINGERDOWN, spot, who)
            self._fingers[who] = spot
            is_lifting = rng.random() < 0.7
        if is_lifting:
            self._send(pygame.FINGERUP, self._fingers.pop(who), who)

    def _send(self, kind, spot, who):
        if who == "mouse":
            self.ui.post(MOUSE_TWINS[kind], pos=spot, button=1)
        else:
            self.ui.finger(kind, spot, who)

    def _somewhere(self):
        ui, rng, (width, height) = self.ui, self.rng, self.ui.window.size
        roll, widgets, handles = rng.random(), self._widgets(), ui.items("handle")
        if roll < 0.2 and handles:
            x, y = ui.pixel(rng.choice(handles).box.center)
        elif roll < 0.8 and widgets:
            box = rng.choice(widgets).box
            x, y = ui.pixel((rng.uniform(box.left, box.right), box.center[1]))
        else:
            x, y = rng.randrange(width), rng.randrange(height)
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def _widgets(self):
        return [item for item in self.ui.items() if isinstance(item.node, Widget)]

    def _size(self):
        if not self.is_exhibit:
            return self.rng.choice([(800, 450), (1024, 768), (900, 520), (800, 700), (1100, 450)])
        size = self.rng.choice([(800, 450), (800, 600), (960, 540), (640, 512), (1050, 450)])
        return size[::-1] if self.layout == "portrait" else size

    def _check(self, is_thorough):
        ui = self.ui
        simulation = ui.playback.simulation
        assert simulation.scenario == ui.scenario
        if is_thorough or len(simulation.scenario.balls) < 6:
            assert_nothing_overlaps(simulation)
            # Hands can put in no more than this, and can take it out again.
            most = 200 * simulation.scenario.masses.sum() if ui.playback.is_pushed else 0
            assert_books_balance(simulation, peak_energy=most)
        if self.is_exhibit:  # no dead end
            assert not (
                ui.scene.session.setup.refused_text
                or ui.scene.session.ui.page
                or ui.exhibit.door.has_opened
            )
            assert ui.exhibit.is_attracting or any(item.node.enabled for item in self._widgets())
        if is_thorough:
            ui.clock.cost = 0
            ui.frame(0.61)  # for as long as a panel may hold its picture
            piecemeal = pygame.surfarray.array3d(ui.window.get_surface())
            ui.redraw()
            stale = np.argwhere(piecemeal != pygame.surfarray.array3d(ui.window.get_surface()))
            assert not len(stale), f"stale pixels from {stale.min(0)} to {stale.max(0)}"
