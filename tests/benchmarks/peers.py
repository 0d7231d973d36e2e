"""One elastic gas in this engine and in three others, which take turns."""

import ctypes
import subprocess
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measuring import cpu_timed, report, run_to
from collision_lab.engine import Simulation, kernel
from support.invariants import worst_overlap
from support.scenes import ideal_gas

TURNS = 20
CELLS_A_BALL = 3.5  # in the loop in C, which is then at its fastest
PYMUNK_STEP = 1 / 1500  # s


class CollisionLab:
    package = "collision-lab"
    turn = 20.0  # simulated seconds, so that every engine's turn takes about as long

    def __init__(self, scenario):
        self._simulation = Simulation(scenario)
        run_to(self._simulation, 0)  # the first forecast: no engine's setting up is timed

    def advance_to(self, t):
        run_to(self._simulation, t)

    def state(self):
        return self._simulation.positions, self._simulation.velocities


class LoopInC:
    package = "loop.c"
    turn = 20.0

    def __init__(self, scenario):
        with TemporaryDirectory() as folder:
            source, library = Path(__file__).with_name("loop.c"), f"{folder}/loop.so"
            subprocess.run(
                ["cc", "-O2", "-shared", "-fPIC", "-fno-math-errno", source, "-o", library, "-lm"],
                check=True,
            )
            self._loop = ctypes.CDLL(library)
        self._states = np.array([(*ball.position, *ball.velocity) for ball in scenario.balls])
        sizes = map(ctypes.c_double, (scenario.balls[0].radius, scenario.arena.width, CELLS_A_BALL))
        self._loop.start(len(self._states), self._states.ctypes, *sizes)

    def advance_to(self, t):
        self._time = ctypes.c_double(t)
        self._loop.run_to(self._time)

    def state(self):
        self._loop.read_states(self._states.ctypes, self._time)
        return self._states[:, :2], self._states[:, 2:]


class Billiards:
    package = "billiards"
    turn = 0.02

    def __init__(self, scenario):
        import billiards

        corners = _corners(scenario.arena.width / 2)
        walls = [billiards.InfiniteWall(corners[k - 1], corners[k]) for k in range(4)]
        self._table = billiards.Billiard(obstacles=walls)
        for ball in scenario.balls:
            self._table.add_ball(ball.position, ball.velocity, ball.radius, ball.mass)

    def advance_to(self, t):
        self._table.evolve(t)

    def state(self):
        return self._table.balls_position, self._table.balls_velocity


class Pymunk:
    """With its default spatial index, which is faster on this gas than its spatial hash."""

    package = "pymunk"
    turn = 2.0

    def __init__(self, scenario):
        import pymunk

        self._space, self._steps = pymunk.Space(), 0
        corners = _corners(scenario.arena.width / 2 + 0.05)
        shapes = [
            pymunk.Segment(self._space.static_body, corners[k - 1], corners[k], 0.05)
            for k in range(4)
        ]
        self._bodies = [pymunk.Body(ball.mass, float("inf")) for ball in scenario.balls]
        for body, ball in zip(self._bodies, scenario.balls, strict=True):
            body.position, body.velocity = ball.position, ball.velocity
            shapes.append(pymunk.Circle(body, ball.radius))
        for shape in shapes:
            shape.elasticity = 1
        self._space.add(*self._bodies, *shapes)

    def advance_to(self, t):
        steps = round(t / PYMUNK_STEP)
        for _ in range(steps - self._steps):
            self._space.step(PYMUNK_STEP)
        self._steps = steps

    def state(self):
        return [tuple(b.position) for b in self._bodies], [tuple(b.velocity) for b in self._bodies]


def _corners(half):
    """Counterclockwise."""
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


def peers():
    """Overlap is looked for ten times a turn, so a stepping engine's true worst is higher."""
    scenario = ideal_gas(1000)
    energy = np.square([ball.velocity for ball in scenario.balls]).sum()
    engines = [kind(scenario) for kind in (CollisionLab, LoopInC, Billiards, Pymunk)]
    costs, overlaps = dict.fromkeys(engines, 0.0), dict.fromkeys(engines, 0.0)
    for turn in range(TURNS):
        for engine in engines:
            for tenth in range(1, 11):
                costs[engine] += cpu_timed(engine.advance_to, engine.turn * (turn + tenth / 10))
                overlaps[engine] = max(overlaps[engine], worst_overlap(scenario, engine.state()[0]))
    ours, in_c, billiards, pymunk = rates = [TURNS * e.turn / costs[e] for e in engines]
    for engine, rate in zip(engines, rates, strict=True):
        drift = np.square(engine.state()[1]).sum() / energy - 1
        name = (
            engine.package
            if "." in engine.package
            else f"{engine.package} {version(engine.package)}"
        )
        print(
            f"{name}: {rate:.3g} simulated s per CPU s, worst "
            f"overlap {overlaps[engine]:.2g} m, "
            f"energy drift {drift:.2g} in {TURNS * engine.turn:g} s"
        )
    return all(
        [
            report("Speed ÷ billiards", ours / billiards, 100, "1,000 discs", at_least=True),
            report("Speed ÷ pymunk", ours / pymunk, 10, "1,000 discs", at_least=True),
            report("Time ÷ the loop in C", in_c / ours, 2, f"compiled: {kernel.IS_COMPILED}"),
        ]
    )


BENCHMARKS = (peers,)
