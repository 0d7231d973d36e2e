"""The working of two bodies that stick together, on the track or on the plane."""

from collections.abc import Iterator
from math import fsum, hypot

from collision_lab.engine import Scenario
from collision_lab.engine.events import Vector

from ..text.figures import clean
from ..text.messages import Numerals, Words, message
from .facts import moment_of_inertia, reduced_mass
from .frames import Frame
from .history import Collision
from .notes import name_balls
from .sums import Sums
from .wall_working import energy_sum, mean_of


def track_lines(join: Collision, scenario: Scenario, frame: Frame, sums: Sums) -> Iterator[Words]:
    assert join.normal is not None
    assert join.impulse is not None
    (before, after), number, last = join.seen_from(frame), sums.number, join.balls[-1]
    bodies = [
        [ball for ball in join.balls if (join.before[ball] == join.before[last]) == has_last]
        for has_last in (False, True)
    ]
    m1, m2 = (fsum(scenario.balls[ball].mass for ball in body) for body in bodies)
    v1, v2 = (before[body[0]][0] for body in bodies)
    v, j = after[last][0], join.normal[0] * join.impulse
    if bodies != [[0], [1]]:
        first, second = map(name_balls, bodies)
        yield message("Here 1 stands for {balls}, and 2 for {others}.", balls=first, others=second)
    yield message("Velocities to the right are positive:")
    yield Numerals(f"  m₁ = {number(m1)} kg, m₂ = {number(m2)} kg")
    yield Numerals(f"  v₁ = {number(v1)} m/s, v₂ = {number(v2)} m/s")
    yield message("Momentum is conserved, and they end with one velocity:")
    shared = sums.scalar(
        "({0}·{1} + {2}·{3}) ÷ ({0} + {2})",
        lambda m1, v1, m2, v2: (m1 * v1 + m2 * v2) / (m1 + m2),
        (m1, v1, m2, v2),
        v,
    )
    yield Numerals(f"  v′ = (m₁v₁ + m₂v₂) ÷ (m₁ + m₂) = {shared} m/s")
    on_first, on_second = (
        sums.scalar("{}·({} − {})", lambda m, b, a: m * (b - a), (mass, v, old), impulse)
        for mass, old, impulse in ((m1, v1, -j), (m2, v2, j))
    )
    yield message("The impulse on 2 is its change of momentum:")
    yield Numerals(f"  j = m₂(v′ − v₂) = {on_second} N·s")
    yield message("The kinetic energy lost:")
    lost = join.kinetic_energy_lost
    loss = sums.scalar("½·({} − {})·{}", lambda a, b, j: (a - b) * j / 2, (v1, v2, j), lost)
    yield Numerals(f"  ½(v₁ − v₂)j = {loss} J")
    yield message("A check: the impulse on 1 is equal and opposite:")
    yield Numerals(f"  m₁(v′ − v₁) = {on_first} N·s")


def plane_lines(join: Collision, scenario: Scenario, frame: Frame, sums: Sums) -> Iterator[Words]:
    assert join.normal is not None
    assert join.impulse is not None
    (before, after), number, (m1, m2) = join.seen_from(frame), sums.number, scenario.masses.tolist()
    (v1, v2), mass, mu, omega = before.values(), m1 + m2, reduced_mass(m1, m2), join.spin[1]
    center, inertia = mean_of(before, scenario), moment_of_inertia(scenario)
    u, lost = _difference(join.before[1], join.before[0]), join.kinetic_energy_lost
    yield Numerals(f"  m₁ = {number(m1)} kg, m₂ = {number(m2)} kg")
    yield Numerals(f"  v₁ = {sums.pair(v1)} m/s, v₂ = {sums.pair(v2)} m/s")
    yield message("Momentum is conserved, so their center of mass keeps its velocity V:")
    mean = sums.vector([(m1 / mass, v1), (m2 / mass, v2)], center)
    yield Numerals(f"  V = (m₁v₁ + m₂v₂) ÷ (m₁ + m₂) = {mean} m/s")
    yield message("Their reduced mass μ, and the velocity u of ball 2 relative to ball 1:")
    reduced = sums.scalar("{0}·{1} ÷ ({0} + {1})", lambda a, b: a * b / (a + b), (m1, m2), mu)
    yield Numerals(f"  μ = m₁m₂ ÷ (m₁ + m₂) = {reduced} kg")
    yield Numerals(f"  u = v₂ − v₁ = {sums.pair(u)} m/s")
    if omega:
        yield from _turning(join, scenario, u, center, after, sums)
    else:
        yield message(
            "The hit is through the centers, so the pair does not turn. Both balls move at V, "
            "which is the textbook’s answer."
        )
    yield message("The impulse on ball 2 is its change of momentum. Ball 1 gets the opposite:")
    j = clean((join.impulse * join.normal[0], join.impulse * join.normal[1]), join.impulse)
    yield Numerals(f"  j = m₂v₂′ − m₂v₂ = {sums.vector([(m2, after[1]), (-m2, v2)], j)} N·s")
    yield Numerals(f"  |j| = {number(join.impulse)} N·s")
    yield message(
        "The energy of their relative motion is lost, apart from any that goes into spin:"
    )
    loss = (
        sums.scalar(
            "½·{}·{}² − ½·{}·{}²",
            lambda m, u, i, w: (m * u * u - i * w * w) / 2,
            (mu, hypot(*u), inertia, omega),
            lost,
        )
        if omega
        else sums.scalar("½·{}·{}²", lambda m, u: m * u * u / 2, (mu, hypot(*u)), lost)
    )
    yield Numerals(f"  ½μ|u|²{' − ½Iω²' if omega else ''} = {loss} J")
    yield message("A check: the kinetic energy before, less that loss, is what the pair has now:")
    old, new = (fsum(stage.values()) for stage in join.energies(scenario, frame))
    speed = hypot(*center)
    yield Numerals(f"  {sums.scalar('{} − {}', lambda a, b: a - b, (old, lost), new)} J")
    if omega:
        yield Numerals(
            f"  ½(m₁ + m₂)|V|² + ½Iω² = {energy_sum(mass, speed, inertia, omega, sums)} J"
        )
    else:
        moving = sums.scalar("½·{}·{}²", lambda m, v: m * v * v / 2, (mass, speed), new)
        yield Numerals(f"  ½(m₁ + m₂)|V|² = {moving} J")


def _turning(
    join: Collision,
    scenario: Scenario,
    u: Vector,
    center: Vector,
    after: dict[int, Vector],
    sums: Sums,
) -> Iterator[Words]:
    (m1, m2), (r1, r2) = scenario.masses.tolist(), scenario.discs[:, 2].tolist()
    mu, inertia, omega = reduced_mass(m1, m2), moment_of_inertia(scenario), join.spin[1]
    d = _difference(join.places[1], join.places[0])
    yield message(
        "The hit is off center. With d from center 1 to center 2, the angular momentum about the "
        "center of mass, which is conserved, is:"
    )
    momentum = sums.scalar(
        "{}·({}·{} − {}·{})",
        lambda m, a, b, c, d: m * (a * b - c * d),
        (mu, d[0], u[1], d[1], u[0]),
        inertia * omega,
    )
    yield Numerals(f"  d = {sums.pair(d)} m")
    yield Numerals(f"  L = μ(d × u) = {momentum} kg·m²/s")
    yield message("The two discs’ moment of inertia I then gives their turning, counterclockwise:")
    total = sums.scalar(
        "{}·{}² + ½·{}·{}² + ½·{}·{}²",
        lambda m, d, m1, r1, m2, r2: m * d * d + (m1 * r1 * r1 + m2 * r2 * r2) / 2,
        (mu, r1 + r2, m1, r1, m2, r2),
        inertia,
    )
    spin = sums.scalar("{} ÷ {}", lambda a, b: a / b, (inertia * omega, inertia), omega)
    yield Numerals(f"  I = μ|d|² + ½m₁r₁² + ½m₂r₂² = {total} kg·m²")
    yield Numerals(f"  ω = L ÷ I = {spin} rad/s")
    yield message("Each ball moves at V, and circles the center of mass on its arm a:")
    for ball, share in enumerate((-m2 / (m1 + m2), m1 / (m1 + m2))):
        name, velocity = "₁₂"[ball], [(None, center), (omega, (-share * d[1], share * d[0]))]
        yield Numerals(f"  a{name} = {sums.pair((share * d[0], share * d[1]))} m")
        yield Numerals(f"  v{name}′ = V + ω × a{name} = {sums.vector(velocity, after[ball])} m/s")


def _difference(a: Vector, b: Vector) -> Vector:
    return clean((a[0] - b[0], a[1] - b[1]), hypot(*a) + hypot(*b))
