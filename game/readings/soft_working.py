"""The working of a soft contact: how deep, how hard and how long."""

from collections.abc import Iterator
from decimal import Decimal
from math import isclose, pi, sqrt

from collision_lab.engine import Scenario

from ..text.figures import rounded
from ..text.messages import Numerals, Words, message
from .facts import reduced_mass
from .history import Collision
from .notes import name_balls, walls_giving
from .sums import Sums

_MOST_LISTED = 6
_PI = Decimal(pi)


def is_lone(contact: Collision, scenario: Scenario) -> bool:
    """Whether the closed form holds. It does not for a bumper that began with a dent."""
    if not contact.is_single:
        return False
    (mass, speed), e, k = (
        _approach(contact, scenario),
        contact.e or 0.0,
        scenario.effective_stiffness,
    )
    expected = (1 + e) * mass * speed, pi / 2 * (1 + e) * sqrt(mass) / sqrt(k)
    found = contact.impulse or 0.0, contact.duration
    return all(isclose(a, b, rel_tol=1e-7) for a, b in zip(expected, found, strict=True))


def bumper_lines(contact: Collision, scenario: Scenario, sums: Sums) -> Iterator[Words]:
    """Of one that `is_lone`."""
    (mass, u), k, number = _approach(contact, scenario), scenario.effective_stiffness, sums.number
    e, j, peak, time = (
        contact.e or 0.0,
        contact.impulse or 0.0,
        contact.peak_force or 0.0,
        contact.duration,
    )
    m = "m" if contact.is_wall else "μ"
    yield message(
        "The stiffness k does not change that result. It sets how hard and how long the push is:"
    )
    yield Numerals(f"  k = {number(k)} N/m")
    if not contact.is_wall:
        masses = [scenario.balls[ball].mass for ball in contact.balls]
        reduced = sums.scalar("{0}·{1} ÷ ({0} + {1})", lambda a, b: a * b / (a + b), masses, mass)
        yield Numerals(f"  u = |v₁ − v₂| = {number(u)} m/s")
        yield Numerals(f"  μ = m₁m₂ ÷ (m₁ + m₂) = {reduced} kg")
    yield message(
        "At its deepest the bumper holds all the energy of the approach, and pushes hardest:"
    )
    depth = sums.scalar("{}·√({} ÷ {})", lambda u, m, k: u * (m / k).sqrt(), (u, mass, k), peak / k)
    force = sums.scalar("{}·{}", Decimal.__mul__, (k, peak / k), peak)
    yield Numerals(f"  δₘₐₓ = u√({m} ÷ k) = {depth} m")
    yield Numerals(f"  Fₘₐₓ = kδₘₐₓ = {force} N")
    yield message("It closes in a quarter of a spring’s swing, and opens in e times as long:")
    duration = sums.scalar(
        "(π/2)·(1 + {})·√({} ÷ {})",
        lambda e, m, k: _PI / 2 * (1 + e) * (m / k).sqrt(),
        (e, mass, k),
        time,
    )
    yield Numerals(f"  Δt = (π/2)(1 + e)√({m} ÷ k) = {duration} s")
    yield message("The average force is the impulse divided by the duration:")
    yield Numerals(
        f"  |j| ÷ Δt = {sums.scalar('{} ÷ {}', lambda j, t: j / t, (j, time), j / time)} N"
    )
    yield message(
        "A check: the area under the force’s two quarter sine waves is the change of momentum:"
    )
    area = sums.scalar("(2/π)·{}·{}", lambda f, t: 2 / _PI * f * t, (peak, time), j)
    yield Numerals(f"  (2/π)·Fₘₐₓ·Δt = {area} N·s")


def why_not_lone(entry: Collision) -> Iterator[Words]:
    count = entry.impacts + entry.bounces
    if entry.is_single:
        yield message(
            "This bumper was still dented from its last contact, so the formulas for a fresh one "
            "do not apply. The lab followed its force through the contact."
        )
    else:
        yield message(
            "These {count:,} contacts overlap in time, so each changes the next while it acts, "
            "and no short formula leads from before to after. The lab followed the forces "
            "step by step.",
            count=count,
        )
    yield message("A contact’s impulse is the area under its force:")
    for contact in entry.contacts[:_MOST_LISTED]:
        who, wall = name_balls(contact.balls).capitalized(), walls_giving(contact.wall_impulse)
        yield (
            message("{ball} and {wall}:", ball=who, wall=wall)
            if wall
            else message("{balls}:", balls=who)
        )
        j, peak = rounded(contact.impulse or 0.0), rounded(contact.peak_force or 0.0, 3)
        yield Numerals(f"  j = {j} N·s, Fₘₐₓ = {peak} N, Δt = {rounded(contact.duration)} s")
    if count > _MOST_LISTED:
        yield "…"


def _approach(contact: Collision, scenario: Scenario) -> tuple[float, float]:
    """The mass that the bumper has to stop, and its speed."""
    masses = [scenario.balls[ball].mass for ball in contact.balls]
    first, second, *_ = *(v for v, _ in contact.before.values()), 0.0
    return reduced_mass(*masses) if masses[1:] else masses[0], abs(first - second)
