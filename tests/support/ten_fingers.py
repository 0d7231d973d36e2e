"""Ten fingers at random on the live table, with the physics checked on every frame."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pygame

from collision_lab.engine import Arena, Ball, Scenario
from collision_lab.game.files.document import preset

from .invariants import assert_books_balance, assert_nothing_overlaps
from .visitor import LANDSCAPE, PORTRAIT, Visitor

FINGERS = 10
_BUILT_IN = (
    *("equal-masses", "heavy-hits-light", "perfectly-inelastic", "glancing", "cradle"),
    *("pool-break", "recoil", "pi-100", "catch", "crossing", "truck-and-car", "soft-bumper"),
    *("clay", "brownian"),
)
LAWS = (("1d", "smooth"), ("2d", "smooth"), ("1d", "stick"), ("2d", "stick"), ("1d", "soft"))


def squeeze(mode, contact, rng):
    """A ball of any mass near a wall, and another to press it with."""
    masses = rng.choices([0.1, 1, 100], k=2)
    balls = [Ball(masses[0], (1, 0)), Ball(masses[1], (4, 0))]
    wall_e = 1 if (mode, contact) == ("2d", "stick") else rng.choice([0.1, 1, 1])
    e = rng.choice([0.1 * (contact == "soft"), 0.5, 1, 1])
    return Scenario(balls, e, mode, Arena(restitution=wall_e), contact=contact)


class TenFingers:
    """Each finger follows a plan: a generator that yields after each event."""

    def __init__(self, seed, scenario=None):
        self.rng = rng = Random(seed)
        self.ui = Visitor(size=rng.choice([LANDSCAPE, PORTRAIT]))
        self.events = self.frames = 0
        self.seen = set()  # the kinds of mark
        self._scenario, self._playback = scenario, None
        self._plans = [self._plan(finger) for finger in range(1, FINGERS + 1)]

    def play(self, events):
        """Only one frame in 50 is drawn, since drawing would take most of the time."""
        while self.events < events:
            self._lay_the_table()
            for _ in range(4):
                with self.ui.unseen():
                    for _ in range(49):
                        self._frame()
                self._frame()
                if self.events >= events:
                    return

    def _lay_the_table(self):
        rng, visit = self.rng, self.ui.visit
        scenario = self._scenario or preset(rng.choice(_BUILT_IN))
        if not self._scenario and rng.random() < 0.5:
            scenario = squeeze(*rng.choice(LAWS), rng)
        visit.dialog = None
        visit.open(visit.shelves[0][0]._replace(scenario=replace(scenario)))

    def _frame(self):
        ui, rng = self.ui, self.rng
        for plan in self._plans * 2:  # a touch screen reports twice in a frame
            next(plan)
        # As in a real frame, the engine's time can run out. A bumper's steps are the slowest.
        ui.clock.cost = 5e-4 if ui.scenario.contact == "soft" else 2e-5
        ui.frame(rng.choice([1 / 60] * 6 + [0, 0.05]))
        self.frames += 1
        self._check()

    def _check(self):
        playback = self.ui.playback
        simulation, count = playback.simulation, len(playback.simulation.scenario.balls)
        if playback is not self._playback:
            self._playback, self._peak, self._order = playback, 0, []
        energy = simulation.kinetic_energy + simulation.energy_stored
        self._peak = max(self._peak, energy + simulation.kinetic_energy_lost)
        assert energy <= 4 * simulation.scenario.masses.sum() * 10**2 / 2, "it was pumped up"
        if count < 30 or self.frames % 50 == 0:
            assert_nothing_overlaps(simulation)  # nor has a ball gone through a wall
        if self.frames % (5 if count < 30 else 50) == 0:
            assert_books_balance(simulation, peak_energy=self._peak)
        if simulation.scenario.mode == "1d":
            order = np.argsort(simulation.positions[:, 0]).tolist()
            assert [ball for ball in order if ball < len(self._order)] == self._order
            self._order = order
        self.seen |= {mark.kind for mark in self.ui.exhibit.visit.hands.marks}

    def _plan(self, finger):
        rng = self.rng
        while True:
            yield from [None] * rng.choice([1, 1, 3, 30])
            roll = rng.random()
            if roll < 0.006:
                widgets = [*self.ui.items("slider"), *self.ui.find_all("Rewind")]
                spot = self.ui.spot(rng.choice(widgets))
                yield from self._stroke(finger, spot, [(spot[0] + 30, spot[1])], 2)
            elif roll < 0.15:  # a tap
                yield from self._stroke(finger, self._anywhere(), [], 0)
            elif roll < 0.2:  # a palm
                spot = rng.choice([self._anywhere, self._on_a_ball])()
                yield from self._stroke(finger, spot, [spot], 120)
            elif roll < 0.45:
                yield from self._squeeze(finger)
            else:
                start = rng.choice([self._anywhere, self._on_a_ball])()
                ends = [self._anywhere() for _ in range(rng.randint(1, 3))]
                yield from self._stroke(finger, start, ends, rng.choice([1, 8, 40]))

    def _squeeze(self, finger):
        """It takes a ball through another to beyond the wall, and pumps it there."""
        (x, y), (u, v) = self._on_a_ball(), self._on_a_ball()
        far = 1000 / (math.hypot(u - x, v - y) or 1)
        beyond = self._on_screen(u + (u - x) * far, v + (v - y) * far)
        yield from self._stroke(finger, (x, y), [(u, v), beyond] * 3, self.rng.choice([10, 40]))

    def _stroke(self, finger, spot, ends, moves):
        self._send(pygame.FINGERDOWN, spot, finger)
        yield
        for end in ends:
            for left in range(moves, 0, -1):
                pairs = zip(spot, end, strict=True)
                spot = [a + (b - a) / left + self.rng.uniform(-1, 1) for a, b in pairs]
                self._send(pygame.FINGERMOTION, spot, finger)
                yield
        self._send(pygame.FINGERUP, spot, finger)

    def _send(self, kind, spot, finger):
        self.events += 1
        self.ui.finger(kind, spot, finger)

    def _anywhere(self):
        box = self.ui.arena.floor
        return self.ui.pixel(
            (self.rng.uniform(box.left, box.right), self.rng.uniform(box.top, box.bottom))
        )

    def _on_a_ball(self):
        simulation, view = self.ui.playback.simulation, self.ui.arena
        place = simulation.position_of(self.rng.randrange(len(simulation.scenario.balls)))
        return self.ui.pixel(view.floor.nearest(view.to_screen(place)))

    def _on_screen(self, x, y):
        width, height = self.ui.window.size
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)
