"""Why a collision of the run came out as it did."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import dist, fsum, hypot
from typing import NamedTuple

from collision_lab.engine import Impact, InputError, Scenario, Simulation, solve_impact
from collision_lab.engine.events import Vector
from collision_lab.engine.limits import LABELS

from ..text.figures import clean, rounded, without_residue
from ..text.messages import Numerals, Words, message
from . import momenta, soft_working, stick_working, wall_working
from .facts import hardest_hit, reduced_mass
from .frames import Frame
from .history import Collision
from .notes import name_balls
from .sums import Sums, signed_or_pair, with_enough_digits
from .working import MOMENTUM_FORMULA, working

_MOST_LISTED = 12  # balls in a result
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

_Steps = Callable[[Collision, Scenario, Frame, Sums], Iterator[Words]]


class Contact(NamedTuple):
    """Two balls at the instant that one impulse acts between them, seen from some frame."""

    balls: tuple[int, int]
    normal: Vector
    before: tuple[Vector, Vector]
    after: tuple[Vector, Vector]
    impulse: float  # on the second ball, along the normal


def contact_of(collision: Collision, simulation: Simulation, frame: Frame) -> Contact:
    """Of a collision that `is_simple`."""
    first, second = collision.balls
    (v1, v2), (u1, u2) = (stage.values() for stage in collision.seen_from(frame))
    assert collision.normal is not None
    assert collision.impulse is not None
    normal = clean(collision.normal, 1)
    return Contact((first, second), normal, (v1, v2), (u1, u2), collision.impulse)


def impact_of(collision: Collision, simulation: Simulation, frame: Frame) -> Impact | None:
    """The same impact as the solver has it, if the solver gives the same answer."""
    if collision.e is None or not collision.is_simple or any(collision.spin):
        return None
    if collision.contacts and not soft_working.is_lone(collision, simulation.scenario):
        return None
    contact = contact_of(collision, simulation, frame)
    m1, m2 = (simulation.scenario.balls[ball].mass for ball in contact.balls)
    try:
        impact = solve_impact(m1, m2, *contact.before, collision.e, normal=contact.normal)
    except InputError:
        return None
    return impact if impact.approaching else None


def explanation(collision: Collision, simulation: Simulation, frame: Frame) -> list[Words]:
    """Lines like those of `working`, after the result."""
    scenario, (before, after) = simulation.scenario, collision.seen_from(frame)
    is_along_x = not any(y for _, y in (*before.values(), *after.values()))
    is_usual = scenario.contact == "smooth" and not collision.is_wall
    law = [] if is_usual else [message("The law: {law}.", law=LABELS[scenario.contact])]
    is_soft = bool(collision.contacts)
    if not (soft_working.is_lone(collision, scenario) if is_soft else collision.is_single):
        return [
            *_result(after.items(), frame, is_along_x),
            *law,
            *(soft_working.why_not_lone(collision) if is_soft else _why_no_formula(collision)),
            *_net_impulse(collision, scenario, is_along_x),
            *_what_is_conserved(collision, scenario, frame, is_along_x),
        ]
    more, bumper = [] if is_usual else _results_besides(collision), []
    if is_soft:
        bumper = with_enough_digits(
            lambda sums: [*soft_working.bumper_lines(collision, scenario, sums)]
        )
    if steps := _steps_for(collision, scenario):
        on_track = scenario.mode == "1d"
        shown = (
            [(None, after[collision.balls[0]])] if on_track or len(after) == 1 else after.items()
        )
        return [
            *_result(shown, frame, on_track, more),
            *law,
            *with_enough_digits(lambda sums: [*steps(collision, scenario, frame, sums)]),
            *bumper,
        ]
    contact = contact_of(collision, simulation, frame)
    first, second = contact.balls
    m1, m2 = (scenario.balls[ball].mass for ball in contact.balls)
    is_along_x = is_along_x and not contact.normal[1]
    lines = [*_result(enumerate(contact.after), frame, is_along_x, more), *law]
    if contact.balls != (0, 1):
        lines.append(
            message(
                "Here 1 stands for ball {ball}, and 2 for ball {other}.",
                ball=first + 1,
                other=second + 1,
            )
        )
    if collision.is_explosion:
        energy = -collision.kinetic_energy_lost
        write = _explosion_on_track if is_along_x else _explosion_on_plane
        return lines + with_enough_digits(partial(write, contact, m1, m2, energy))
    if (impact := impact_of(collision, simulation, frame)) is None:
        return [
            *lines,
            message(
                "The balls only grazed: their approach is too slight to work out from these digits."
            ),
        ]
    if impact.e != scenario.restitution:
        lines.append(message("The gas rule made this impact elastic, so e is 1 here."))
    given = Numerals(f"  m₁ = {rounded(m1)} kg, m₂ = {rounded(m2)} kg, e = {rounded(impact.e)}")
    return [*lines, given, *working(impact, "m/s", "kg"), *bumper]


def _steps_for(collision: Collision, scenario: Scenario) -> _Steps | None:
    """None where the two-ball law gives the velocities."""
    can_turn = scenario.mode == "2d" and len(collision.before) == 2
    if collision.is_wall:
        return wall_working.turning_bounce_lines if can_turn else wall_working.bounce_lines
    if scenario.contact == "stick":
        return stick_working.plane_lines if can_turn else stick_working.track_lines
    return None


def _results_besides(collision: Collision) -> list[str]:
    results = [f"ω′ = {rounded(collision.spin[1])} rad/s"] if any(collision.spin) else []
    results.append(f"|j| = {rounded(collision.impulse or 0.0)} N·s")
    if collision.peak_force:
        results += (
            f"Fₘₐₓ = {rounded(collision.peak_force)} N",
            f"Δt = {rounded(collision.duration)} s",
        )
    return results


def _result(
    after: Iterable[tuple[int | None, Vector]],
    frame: Frame,
    is_along_x: bool,
    more: Iterable[str] = (),
) -> list[Words]:
    """A velocity with no ball is that of the one body."""
    velocities = [f"v{_index(ball)}′ = {signed_or_pair(v, is_along_x)} m/s" for ball, v in after]
    if len(velocities) > _MOST_LISTED:
        velocities[_MOST_LISTED:] = ["…"]
    return [
        message("The result:")
        if frame.is_lab
        else message("The result, in the {frame}:", frame=frame.name),
        Numerals("  " + ", ".join([*velocities, *more])),
    ]


def _index(ball: int | None) -> str:
    return "" if ball is None else str(ball + 1).translate(_LOWERED)


def _net_impulse(collision: Collision, scenario: Scenario, is_along_x: bool) -> list[Words]:
    ball, size = hardest_hit(collision, scenario)
    (x, y), (new_x, new_y) = collision.before[ball], collision.after[ball]
    mass, n = scenario.balls[ball].mass, _index(ball)
    impulse = clean((mass * (new_x - x), mass * (new_y - y)), mass * collision.speed_scale(ball))
    both = "" if is_along_x else f", |j{n}| = {rounded(size)} N·s"
    return [
        message("The net impulse on ball {ball} is its change of momentum:", ball=ball + 1),
        Numerals(f"  j{n} = m{n}(v{n}′ − v{n}) = {signed_or_pair(impulse, is_along_x)} N·s{both}"),
    ]


def _why_no_formula(collision: Collision) -> list[Words]:
    who = name_balls(collision.balls)
    lines: list[Words]
    if collision.bounces and collision.impacts + collision.bounces > 1:
        lines = [
            message(
                "This is a burst of {count:,} hits, walls included, each less than 1 ms after the "
                "one before. Each begins with what the last one left, so no one formula leads "
                "from before to after.",
                count=collision.impacts + collision.bounces,
            )
        ]
    elif collision.impacts > 1:
        lines = [
            message(
                "This is a burst: {impacts:,} impacts among {balls}, each less than 1 ms "
                "after the one before. Each follows the impact law, and begins with what the "
                "last one left, so the two-ball formula does not lead from before to after.",
                impacts=collision.impacts,
                balls=who,
            ),
        ]
    elif len(collision.before) > 2:
        lines = [
            message(
                "This is a simultaneous impact: {balls} pushed on each other at the same "
                "instant, so the two-ball formula does not apply.",
                balls=who,
            ),
            message(
                "All the contacts are solved together: the least impulses after which no pair "
                "approaches, times 1 + e."
            ),
        ]
    else:
        lines = [message("This impact was followed at once by a collapse.")]
    if collision.has_settled:
        lines.append(
            message(
                "The impacts would have gone on without end, each weaker than the last. The lab "
                "went straight to their limit, where no ball approaches another or a wall."
            )
        )
    return lines


def _what_is_conserved(
    collision: Collision, scenario: Scenario, frame: Frame, is_along_x: bool
) -> list[Words]:
    written = partial(signed_or_pair, is_along_x=is_along_x)
    before, after = (stage.total for stage in momenta.around(collision, scenario, frame))
    mass = fsum(scenario.balls[ball].mass for ball in collision.balls)
    speed = max(map(collision.speed_scale, collision.balls))
    scale = collision.momentum_scale(scenario)
    if any(clean((after[0] - before[0], after[1] - before[1]), scale)):
        return [
            message("A wall took part, so the balls’ total momentum changed:"),
            Numerals(f"  Σmv = {written(before)} kg·m/s"),
            Numerals(f"  Σmv′ = {written(after)} kg·m/s"),
        ]
    lines: list[Words] = [
        message("Their total momentum is conserved:"),
        Numerals(f"  Σmv = Σmv′ = {written(before)} kg·m/s"),
    ]
    first, *others = collision.after.values()
    if all(dist(first, other) <= 1e-9 * speed for other in others):
        shared = before[0] / mass, before[1] / mass
        lines += [
            message(
                "They end with one velocity, so that and their {mass} kg give it:",
                mass=rounded(mass),
            ),
            Numerals(f"  v′ = Σmv ÷ Σm = {written(shared)} m/s"),
        ]
    return lines


def _explosion_on_track(
    contact: Contact, m1: float, m2: float, energy: float, sums: Sums
) -> list[Words]:
    side, number = contact.normal[0], sums.number
    (v1, _), (v2, _), (u1, _), (u2, _) = *contact.before, *contact.after
    j = side * contact.impulse
    mass, u, parting, impulse = _parting(contact, m1, m2, energy, sums, side)
    first = sums.scalar("{} − {} ÷ {}", lambda v, j, m: v - j / m, (v1, j, m1), u1)
    second = sums.scalar("{} + {} ÷ {}", lambda v, j, m: v + j / m, (v2, j, m2), u2)
    return [
        Numerals(f"  m₁ = {number(m1)} kg, m₂ = {number(m2)} kg, E = {number(energy)} J"),
        message("Velocities to the right are positive:"),
        Numerals(f"  v₁ = {number(v1)} m/s, v₂ = {number(v2)} m/s"),
        message("Momentum is conserved, and e plays no part:"),
        f"  {MOMENTUM_FORMULA}",
        message(
            "The explosion’s energy all goes into the velocity u of ball 2 relative to ball 1:"
        ),
        mass,
        Numerals(f"  u = v₂ − v₁ = {u} m/s"),
        parting,
        message("The balls get equal and opposite impulses:"),
        impulse,
        Numerals(f"  v₁′ = v₁ − j ÷ m₁ = {first} m/s"),
        Numerals(f"  v₂′ = v₂ + j ÷ m₂ = {second} m/s"),
    ]


def _explosion_on_plane(
    contact: Contact, m1: float, m2: float, energy: float, sums: Sums
) -> list[Words]:
    n, j, number = contact.normal, contact.impulse, sums.number
    (v1, v2), (u1, u2) = contact.before, contact.after
    mass, u, parting, impulse = _parting(contact, m1, m2, energy, sums, side=1)
    return [
        Numerals(f"  m₁ = {number(m1)} kg, m₂ = {number(m2)} kg, E = {number(energy)} J"),
        message(
            "The explosion pushes along n = {vector}, from ball 1 to ball 2. Momentum is "
            "conserved, and e plays no part.",
            vector=sums.pair(n),
        ),
        message("Its energy all goes into the speed u at which the balls part along n:"),
        mass,
        Numerals(f"  u = (v₂ − v₁)·n = {u} m/s"),
        parting,
        message("The balls get equal and opposite impulses:"),
        impulse,
        Numerals(f"  v₁′ = v₁ − (j/m₁)n = {sums.vector([(None, v1), (-j / m1, n)], u1)} m/s"),
        Numerals(f"  v₂′ = v₂ + (j/m₂)n = {sums.vector([(None, v2), (j / m2, n)], u2)} m/s"),
    ]


def _parting(
    contact: Contact, m1: float, m2: float, energy: float, sums: Sums, side: float
) -> tuple[Numerals, Numerals, Numerals, Numerals]:
    """The line for μ, the number u, and the lines for u′ and j. A `side` of −1 counts against n."""
    (nx, ny), sign = contact.normal, "−" if side < 0 else ""
    before, after = (
        side * without_residue((b[0] - a[0]) * nx + (b[1] - a[1]) * ny, hypot(*a) + hypot(*b))
        for a, b in (contact.before, contact.after)
    )
    reduced = reduced_mass(m1, m2)
    mass = sums.scalar("{0}·{1} ÷ ({0} + {1})", lambda a, b: a * b / (a + b), (m1, m2), reduced)
    parting = sums.scalar(
        sign + "√({}² + 2·{} ÷ {})",
        lambda u, energy, mass: round(side) * (u * u + 2 * energy / mass).sqrt(),
        (before, energy, reduced),
        after,
    )
    impulse = sums.scalar(
        "{}·({} − {})",
        lambda m, b, a: m * (b - a),
        (reduced, after, before),
        side * contact.impulse,
    )
    return (
        Numerals(f"  μ = m₁m₂ ÷ (m₁ + m₂) = {mass} kg"),
        sums.number(before),
        Numerals(f"  u′ = {sign}√(u² + 2E ÷ μ) = {parting} m/s"),
        Numerals(f"  j = μ(u′ − u) = {impulse} kg·m/s"),
    )
