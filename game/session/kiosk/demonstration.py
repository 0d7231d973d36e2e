"""The attract loop's hand. It plays as a visitor does, so the table never runs down."""

import math
import random
from collections.abc import Callable, Iterator

import numpy as np

from collision_lab.engine.events import Vector

from .hands import Hands
from .visit import Visit

WHO = "demonstration"

_LONGEST_FRAME = 0.05  # s
_APPROACH, _GRIP, _FLICK, _TAP, _STIR, _WITHDRAW = 0.7, 0.15, 0.25, 0.12, 2.4, 1.3  # s
_PACE = 0.5  # arena widths a second, of a flick
_FEW = 5  # balls; it adds one now and then until there are as many


class Demonstration:
    def __init__(self, visit: Visit, seed: int) -> None:
        self._session, self._dice = visit.session, random.Random(seed)
        self._hands: Hands = visit.hands
        self._session.player.choose_frame(None)  # Hands work only in the lab frame.
        arena = self._session.scenario.arena
        self._width = arena.width
        self._height = arena.width / 4 if self._session.scenario.mode == "1d" else arena.height
        is_still = self._session.host.reduces_motion  # so it must say all by pointing
        self.place: Vector = self._position(0) if is_still else self._anywhere()
        self._passed = 0.0
        self._script = self._play()

    @property
    def is_down(self) -> bool:
        return WHO in self._hands.fingers

    def tick(self, passed: float) -> None:
        self._passed = min(passed, _LONGEST_FRAME)
        next(self._script)
        self._hands.move(WHO, self.place)

    def end(self) -> None:
        self._hands.cancel(WHO)

    def _play(self) -> Iterator[None]:
        session = self._session
        first = session.scenario.balls[0].velocity
        if any(first) and not session.player.mass_groups:  # It starts the scenario as written.
            yield from self._flick(0, first)
        while True:
            session.playback.play()
            yield from self._glide(_WITHDRAW, self._anywhere())
            if session.player.mass_groups:
                yield from self._stir()
                continue
            if len(session.scenario.balls) < _FEW and session.scenario.contact == "smooth":
                yield from self._tap()
            if (ball := self._slowest()) is None:
                session.reset()
            else:
                yield from self._flick(ball, None)

    def _flick(self, ball: int, velocity: Vector | None) -> Iterator[None]:
        """With no velocity, it is toward the middle of the other balls."""
        yield from self._follow(_APPROACH, lambda: self._position(ball))
        self._hands.down(WHO, self.place)
        yield from self._glide(_GRIP, self.place)
        if velocity is None:
            others = self._session.playback.simulation.positions
            aim = np.delete(others, ball, axis=0).mean(axis=0) if len(others) > 1 else np.zeros(2)
            x, y = (aim - self.place).tolist()
            velocity = (x, y) if math.hypot(x, y) > 1e-6 else (1, 0)
        pace = _PACE * self._width / math.hypot(*velocity)
        for _ in self._shares(_FLICK):
            self.place = self._ahead(velocity, pace * self._passed)
            yield
        self._hands.up(WHO, self.place)
        yield from self._glide(_FLICK, self._ahead(velocity, pace * _FLICK / 3))

    def _tap(self) -> Iterator[None]:
        spots = [self._anywhere() for _ in range(8)]
        if self._session.scenario.mode == "1d":
            spots = [(x, 0.0) for x, _ in spots]
        positions = self._session.playback.simulation.positions
        yield from self._glide(
            _APPROACH, max(spots, key=lambda s: np.hypot(*(positions - s).T).min())
        )
        self._hands.down(WHO, self.place)
        yield from self._glide(_TAP, self.place)
        self._hands.up(WHO, self.place)

    def _stir(self) -> Iterator[None]:
        radius = 0.3 * min(self._width, self._height)
        yield from self._glide(_APPROACH, (radius, 0))
        self._hands.down(WHO, self.place)
        for share in self._shares(_STIR):
            turn = 2 * math.tau * share
            self.place = radius * math.cos(turn), radius * math.sin(turn)
            yield
        self._hands.up(WHO, self.place)

    def _glide(self, seconds: float, goal: Vector) -> Iterator[None]:
        return self._follow(seconds, lambda: goal)

    def _follow(self, seconds: float, goal: Callable[[], Vector]) -> Iterator[None]:
        x, y = self.place
        for share in self._shares(seconds):
            eased, (goal_x, goal_y) = share * share * (3 - 2 * share), goal()
            self.place = x + eased * (goal_x - x), y + eased * (goal_y - y)
            yield

    def _shares(self, seconds: float) -> Iterator[float]:
        """How much of that time has passed, on each frame until it all has."""
        spent = 0.0
        while spent < seconds:
            spent += self._passed
            yield min(spent / seconds, 1)

    def _ahead(self, velocity: Vector, time: float) -> Vector:
        return self.place[0] + velocity[0] * time, self.place[1] + velocity[1] * time

    def _anywhere(self) -> Vector:
        """Where there is room for the rest of the hand, below the fingertip."""
        x, y = self._dice.uniform(-0.3, 0.38), self._dice.uniform(-0.15, 0.35)
        return x * self._width, y * self._height

    def _position(self, ball: int) -> Vector:
        return self._session.playback.simulation.position_of(ball)

    def _slowest(self) -> int | None:
        """Of those that have not left through an open side."""
        simulation, arena = self._session.playback.simulation, self._session.scenario.arena
        is_out = (2 * np.abs(simulation.positions) > (arena.width, arena.height)).any(axis=1)
        speeds = np.where(is_out, np.inf, np.hypot(*simulation.velocities.T))
        return None if is_out.all() else int(speeds.argmin())
