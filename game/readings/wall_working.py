"""The working of one wall hit: of a ball or a train, or of a pair that can turn."""

from collections.abc import Iterator
from math import fsum, hypot

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector

from ..text.figures import clean, without_residue
from ..text.messages import Numerals, Words, message
from .facts import moment_of_inertia
from .frames import LAB, Frame
from .history import Collision
from .notes import name_balls
from .sums import Sums


def bounce_lines(hit: Collision, scenario: Scenario, frame: Frame, sums: Sums) -> Iterator[Words]:
    assert hit.normal is not None
    assert hit.impulse is not None
    assert hit.e is not None
    number, e, first, on_track = sums.number, hit.e, hit.balls[0], scenario.mode == "1d"
    mass = fsum(scenario.balls[ball].mass for ball in hit.balls)
    axis, name = ((1.0, 0.0), "v") if on_track else (hit.normal, "vₙ")
    before, after = (stage[first] for stage in hit.seen_from(frame))
    old, new, wall = (_dot(v, axis) for v in (before, after, frame.velocity_of((0.0, 0.0))))
    j, u = hit.impulse * _dot(hit.normal, axis), -_dot(hit.before[first], hit.normal)
    if hit.balls[1:]:
        yield message("The joined {balls} bounce as one body.", balls=name_balls(hit.balls))
    yield Numerals(f"  m = {number(mass)} kg, e = {number(e)}")
    if on_track:
        yield message("Velocities to the right are positive:")
        yield Numerals(f"  v = {number(old)} m/s")
    else:
        yield message(
            "The wall pushes only along n, so the velocity along the wall stays as it is:"
        )
        yield Numerals(f"  n = {sums.pair(axis)}, v = {sums.pair(before)} m/s")
        yield Numerals(f"  vₙ = v·n = {number(old)} m/s")
    if wall:
        yield message(
            "In this frame the wall moves, at w. It reverses the velocity relative to it, "
            "and scales it by its own e:"
        )
        back = sums.scalar(
            "{0} − {1}·({2} − {0})", lambda w, e, v: w - e * (v - w), (wall, e, old), new
        )
        yield Numerals(f"  {name}′ = w − e({name} − w) = {back} m/s")
    else:
        yield message("The wall reverses that velocity, and scales it by its own e:")
        back = sums.scalar("−{}·{}", lambda e, v: -e * v, (e, old), new)
        yield Numerals(f"  {name}′ = −e{name} = {back} m/s")
    yield message("The wall’s impulse is the change of momentum:")
    impulse = sums.scalar("{}·({} − {})", lambda m, b, a: m * (b - a), (mass, new, old), j)
    yield Numerals(f"  j = m({name}′ − {name}) = {impulse} N·s")
    yield message("The kinetic energy lost, where u is the speed of approach:")
    lost = hit.kinetic_energy_lost if e < 1 else 0.0
    loss = sums.scalar(
        "½·(1 − {}²)·{}·{}²", lambda e, m, u: (1 - e * e) * m * u * u / 2, (e, mass, u), lost
    )
    yield Numerals(f"  ½(1 − e²)mu² = {loss} J")
    yield message("A check: it takes an impulse of mu to stop, and e times that to go back:")
    size = sums.scalar("(1 + {})·{}·{}", lambda e, m, u: (1 + e) * m * u, (e, mass, u), hit.impulse)
    yield Numerals(f"  |j| = (1 + e)mu = {size} N·s")


def turning_bounce_lines(
    hit: Collision, scenario: Scenario, frame: Frame, sums: Sums
) -> Iterator[Words]:
    assert hit.normal is not None
    assert hit.impulse is not None
    n, j, (old, new), number = hit.normal, hit.impulse, hit.spin, sums.number
    mass, inertia = float(scenario.masses.sum()), moment_of_inertia(scenario)
    disc, arm = _touching(hit, n, inertia * (new - old) / (j or 1), scenario)
    lever, u = _cross(arm, n), -_dot(hit.before[disc], n)
    before, after = (mean_of(stage, scenario) for stage in hit.seen_from(frame))
    yield message(
        "The pair is one body of mass M, with moment of inertia I. Its center of mass moves at V, "
        "and it turns at ω, counterclockwise:"
    )
    yield Numerals(f"  M = {number(mass)} kg, I = {number(inertia)} kg·m²")
    yield Numerals(f"  V = {sums.pair(before)} m/s, ω = {number(old)} rad/s")
    yield message(
        "Ball {ball} meets the wall at the speed u, and the wall pushes it along n. The arm a "
        "leads from the center of mass to that ball:",
        ball=disc + 1,
    )
    yield Numerals(f"  u = {number(u)} m/s, n = {sums.pair(n)}, a = {sums.pair(arm)} m")
    yield Numerals(f"  a × n = {number(lever)} m")
    yield message("The impulse reverses u. It has to move the pair and to turn it:")
    impulse = sums.scalar(
        "2·{} ÷ (1/{} + {}² ÷ {})",
        lambda u, m, a, i: 2 * u / (1 / m + a * a / i),
        (u, mass, lever, inertia),
        j,
    )
    omega = sums.scalar(
        "{} + {}·{} ÷ {}", lambda w, j, a, i: w + j * a / i, (old, j, lever, inertia), new
    )
    yield Numerals(f"  j = 2u ÷ (1/M + (a × n)² ÷ I) = {impulse} N·s")
    yield Numerals(f"  V′ = V + (j/M)n = {sums.vector([(None, before), (j / mass, n)], after)} m/s")
    yield Numerals(f"  ω′ = ω + j(a × n) ÷ I = {omega} rad/s")
    yield message("A check: in the lab frame, an elastic wall leaves the kinetic energy as it was:")
    for mark, stage, spin in zip(("", "′"), hit.seen_from(LAB), hit.spin, strict=True):
        energy = energy_sum(mass, hypot(*mean_of(stage, scenario)), inertia, spin, sums)
        yield Numerals(f"  ½M|V{mark}|² + ½Iω{mark}² = {energy} J")


def mean_of(vectors: dict[int, Vector], scenario: Scenario) -> Vector:
    """Weighted by mass, as for the center of mass."""
    shares = (scenario.masses / scenario.masses.sum()).tolist()
    x, y = (fsum(shares[ball] * v[axis] for ball, v in vectors.items()) for axis in (0, 1))
    return clean((x, y), fsum(shares[ball] * hypot(*v) for ball, v in vectors.items()))


def energy_sum(mass: float, speed: float, inertia: float, omega: float, sums: Sums) -> str:
    return sums.scalar(
        "½·{}·{}² + ½·{}·{}²",
        lambda m, v, i, w: (m * v * v + i * w * w) / 2,
        (mass, speed, inertia, omega),
        (mass * speed * speed + inertia * omega * omega) / 2,
    )


def _touching(hit: Collision, n: Vector, lever: float, scenario: Scenario) -> tuple[int, Vector]:
    """The disc at the wall, and its arm. If both are, the impulse's `lever` tells which."""
    (x1, y1), (x2, y2), (m1, m2) = hit.places[0], hit.places[1], scenario.masses.tolist()
    dx, dy = clean((x2 - x1, y2 - y1), hypot(x1, y1) + hypot(x2, y2))
    arms = [(share * dx, share * dy) for share in (-m2 / (m1 + m2), m1 / (m1 + m2))]
    gaps = [_dot(arms[disc], n) - scenario.balls[disc].effective_radius for disc in (0, 1)]
    near = (disc for disc in (0, 1) if gaps[disc] < min(gaps) + 1e-8)
    disc = min(near, key=lambda disc: abs(_cross(arms[disc], n) - lever))
    return disc, arms[disc]


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1]


def _cross(a: Vector, b: Vector) -> float:
    return without_residue(a[0] * b[1] - a[1] * b[0], hypot(*a) * hypot(*b))
