"""The numbers under the two tables: impulse, force, spin, and the energy in the bumpers."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from collision_lab.engine import Scenario, Simulation

from ..text.figures import without_residue
from .frames import Notation
from .history import Collision
from .notes import walls_giving


class Fact(NamedTuple):
    name: str
    values: tuple[str, ...]  # one, or one for before and one for after
    unit: str

    def text(self, notation: Notation) -> str:
        return self.name + notation.say(": ") + f"{' → '.join(self.values)} {self.unit}"


def facts_now(simulation: Simulation, notation: Notation) -> tuple[Fact, ...]:
    """They are the same in every frame of reference."""
    say, number, scenario = notation.say, notation.number, simulation.scenario
    if scenario.contact == "soft":
        stored = simulation.energy_stored
        stored = stored and without_residue(stored, 1e-6 * simulation.kinetic_energy)
        return (Fact(say("Energy in the bumpers"), (number(stored),), "J"),)
    if scenario.mode == "1d" or not simulation.joined:
        return ()
    (pair,) = simulation.joined
    return (
        Fact(say("Of that, spin energy"), (number(pair.spin_energy),), "J"),
        Fact(say("Angular momentum"), (number(pair.angular_momentum),), "kg·m²/s"),
    )


def facts_of(collision: Collision, scenario: Scenario, notation: Notation) -> tuple[Fact, ...]:
    """They are the same in every frame of reference."""
    say, number = notation.say, notation.number
    duration, peak, impulse = collision.duration, collision.peak_force or 0.0, collision.impulse
    if impulse is None or not collision.is_single:
        ball, size = hardest_hit(collision, scenario)
        name = say("Net impulse on ball {ball}", ball=ball + 1)
        return Fact(name, (number(size),), "N·s"), *push_facts(None, duration, peak, notation)
    facts = push_facts(impulse, duration, peak, notation)
    if collision.is_wall and collision.normal:
        name = say("Impulse from {walls}", walls=walls_giving(collision.normal))
        facts[0] = facts[0]._replace(name=name)
    if duration:
        facts.append(Fact(say("Average force"), (number(impulse / duration),), "N"))
    return *facts, *_spin_facts(collision, scenario, notation)


def push_facts(
    impulse: float | None, duration: float, peak_force: float, notation: Notation
) -> list[Fact]:
    """Those that are known, and that the law has."""
    say = notation.say
    facts = (
        (say("Impulse"), impulse, "N·s"),
        (say("Duration"), duration, "s"),
        (say("Peak force"), peak_force, "N"),
    )
    return [Fact(name, (notation.number(value),), unit) for name, value, unit in facts if value]


def hardest_hit(collision: Collision, scenario: Scenario) -> tuple[int, float]:
    """The ball whose momentum changed most, and by how much. Of equals, it is the first."""
    sizes = {
        ball: scenario.balls[ball].mass * dist(collision.before[ball], collision.after[ball])
        for ball in collision.balls
    }
    most = max(sizes.values())
    ball = next(ball for ball, size in sizes.items() if size >= most * (1 - 1e-9))
    return ball, without_residue(sizes[ball], collision.momentum_scale(scenario))


def moment_of_inertia(scenario: Scenario) -> float:
    """Of two discs that touch, about their center of mass."""
    (m1, m2), (r1, r2) = scenario.masses.tolist(), scenario.discs[:, 2].tolist()
    return float(reduced_mass(m1, m2) * (r1 + r2) ** 2 + (m1 * r1**2 + m2 * r2**2) / 2)


def reduced_mass(m1: float, m2: float) -> float:
    return min(m1, m2) / (1 + min(m1, m2) / max(m1, m2))


def _spin_facts(collision: Collision, scenario: Scenario, notation: Notation) -> Iterator[Fact]:
    if not any(collision.spin):
        return
    say, number, inertia = notation.say, notation.number, moment_of_inertia(scenario)
    omegas = collision.spin if collision.is_wall else collision.spin[1:]
    yield Fact("ω", tuple(map(number, omegas)), "rad/s")
    yield Fact(say("Spin energy"), tuple(number(inertia * w * w / 2) for w in omegas), "J")
    yield Fact(say("Angular momentum"), tuple(number(inertia * w) for w in omegas), "kg·m²/s")
