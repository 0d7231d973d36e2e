"""The worked solution of one impact: each formula, with that impact's numbers in it."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from math import atan2, degrees, dist, hypot, isfinite

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector

from ..text.figures import clean, direction, rounded, without_residue
from ..text.messages import Numerals, Words, joined, message
from .sums import Sums, with_enough_digits
from .surprises import NO_STICKING_NOTE
from .units import energy_unit, impulse_unit, in_customary_units

MOMENTUM_FORMULA = "m₁v₁ + m₂v₂ = m₁v₁′ + m₂v₂′"
V1_FORMULA = "v₁′ = ((m₁ − em₂)v₁ + (1 + e)m₂v₂) ÷ (m₁ + m₂)"
V2_FORMULA = "v₂′ = ((1 + e)m₁v₁ + (m₂ − em₁)v₂) ÷ (m₁ + m₂)"


def _along_n(formula: str) -> str:
    return formula.replace("v₁", "v₁ₙ").replace("v₂", "v₂ₙ")


V1N_FORMULA, V2N_FORMULA = _along_n(V1_FORMULA), _along_n(V2_FORMULA)


def working(impact: Impact, unit: str, mass_unit: str = "", is_polar: bool = False) -> list[Words]:
    """A line that begins with a space is a formula. `is_polar` starts from the speeds."""

    def write(sums: Sums) -> list[Words]:
        if is_along_x(impact):
            return [*_OnTrack(impact, sums, unit, mass_unit).lines()]
        return [*_OnPlane(impact, sums, unit, mass_unit).lines(is_polar)]

    return with_enough_digits(write)


def is_along_x(impact: Impact) -> bool:
    return not (impact.normal[1] or impact.v1[1] or impact.v2[1])


class _Working:
    """The steps on one axis, which is x on the track and n on the plane."""

    def __init__(self, impact: Impact, sums: Sums, unit: str, mass_unit: str) -> None:
        self._impact, self._sums, self._unit, self._mass_unit = impact, sums, unit, mass_unit
        v1, v2 = self._before = [self._part_of(v) for v in (impact.v1, impact.v2)]
        self._after = [self._part_of(v) for v in final_velocities(impact)]
        self._closing = without_residue(v1 - v2, 1e-3 * max(abs(v1), abs(v2)))

    def _part_of(self, velocity: Vector) -> float:
        return velocity[0]

    def _spelled(self, formula: str) -> str:
        return formula

    def _formula(self, text: str) -> Words:
        return Numerals(f"  {text} {self._unit}")

    def _difference(self) -> Words:
        difference = self._sums.scalar("{} − {}", Decimal.__sub__, self._before, self._closing)
        return self._formula(self._spelled(f"v₁ − v₂ = {difference}"))

    def _no_impact(self, is_separating: bool) -> Words:
        if is_separating:
            return message(
                "The balls are separating, not approaching, so there is no impulse and the "
                "velocities are unchanged:"
            )
        return message(
            "The balls are not approaching, so there is no impulse and the "
            "velocities are unchanged:"
        )

    def _momentum(self) -> Iterator[Words]:
        m1, m2, (v1, v2) = self._impact.m1, self._impact.m2, self._before
        yield self._spelled(f"  {MOMENTUM_FORMULA}")
        if isfinite(scale := abs(m1 * v1) + abs(m2 * v2)):
            total = without_residue(m1 * v1 + m2 * v2, 1e-3 * scale)
            products = self._sums.products((m1, v1, m2, v2), total)
            left = Numerals(self._spelled(f"  m₁v₁ + m₂v₂ = {products} "))
            yield joined(left, impulse_unit(self._unit, self._mass_unit))

    def _restitution(self) -> Words:
        e, closing = self._impact.e, self._closing
        parting = self._sums.scalar("{}·{}", Decimal.__mul__, (e, closing), e * closing)
        return self._formula(self._spelled(f"v₂′ − v₁′ = e(v₁ − v₂) = {parting}"))

    def _solution(self) -> Iterator[Words]:
        impact, (u1, u2) = self._impact, self._after
        values = impact.m1, impact.m2, impact.e, *self._before
        first = self._sums.scalar(
            "(({0} − {2}·{1})·{3} + (1 + {2})·{1}·{4}) ÷ ({0} + {1})",
            lambda m1, m2, e, a, b: ((m1 - e * m2) * a + (1 + e) * m2 * b) / (m1 + m2),
            values,
            u1,
        )
        second = self._sums.scalar(
            "((1 + {2})·{0}·{3} + ({1} − {2}·{0})·{4}) ÷ ({0} + {1})",
            lambda m1, m2, e, a, b: ((1 + e) * m1 * a + (m2 - e * m1) * b) / (m1 + m2),
            values,
            u2,
        )
        yield message("Solve those two equations together:")
        yield from (self._spelled(f"  {V1_FORMULA}"), self._formula(f"     = {first}"))
        yield from (self._spelled(f"  {V2_FORMULA}"), self._formula(f"     = {second}"))

    def _impulse_and_loss(self, j: float) -> Iterator[Words]:
        """`j` is the impulse on ball 2 along the axis."""
        impact, sums, units = self._impact, self._sums, (self._unit, self._mass_unit)
        lost = impact.kinetic_energy_lost
        usual_impulse, usual_loss = in_customary_units(replace(impact, impulse=j), *units)
        impulse = sums.scalar(
            "(1 + {})·{} ÷ (1/{} + 1/{})",
            lambda e, u, m1, m2: (1 + e) * u / (1 / m1 + 1 / m2),
            (impact.e, self._closing, impact.m1, impact.m2),
            j,
        )
        loss = sums.scalar(
            "½·(1 − {})·{}·{}",
            lambda e, u, j: (1 - e) * u * j / 2,
            (impact.e, self._closing, j),
            lost,
        )
        yield self._spelled("  j = (1 + e)(v₁ − v₂) ÷ (1/m₁ + 1/m₂)")
        yield joined(Numerals(f"    = {impulse} "), impulse_unit(*units))
        if usual_impulse:
            yield Numerals(f"    = {usual_impulse}")
        yield message("  lost = {formula}", formula=self._spelled("½(1 − e)(v₁ − v₂)j"))
        yield joined(Numerals(f"       = {loss} "), energy_unit(*units))
        if usual_loss:
            yield Numerals(f"       = {usual_loss}")
        if lost:
            yield message(
                "That is {share}% of the kinetic energy before the impact.",
                share=rounded(_percent_lost(impact), 4),
            )


class _OnTrack(_Working):
    def lines(self) -> Iterator[Words]:
        impact, unit, side = self._impact, self._unit, self._impact.normal[0]
        v1, v2 = map(self._sums.number, self._before)
        yield message("Velocities to the right are positive:")
        yield self._formula(f"v₁ = {v1} {unit}, v₂ = {v2}")
        yield self._difference()
        if not impact.approaching:
            yield self._no_impact(is_separating=side * self._closing < 0)
            yield self._formula(f"v₁′ = {v1} {unit}, v₂′ = {v2}")
            if side > 0:
                yield message(
                    "If you expected an impact, check that ball 1 is the one on the left."
                )
            else:
                yield message(
                    "If you expected an impact, check that ball 1 is the one on the right."
                )
            return
        yield message("Momentum is conserved:")
        yield from self._momentum()
        yield message("The balls part at e times the speed at which they approached:")
        yield self._restitution()
        yield from self._solution()
        yield message("The impulse on ball 2, and the kinetic energy lost:")
        yield from self._impulse_and_loss(side * impact.impulse)


class _OnPlane(_Working):
    def lines(self, is_polar: bool) -> Iterator[Words]:
        impact, sums = self._impact, self._sums
        yield Numerals(f"  n = {sums.pair(impact.normal)}, t = {sums.pair(impact.tangent)}")
        yield message(
            "n points from the center of ball 1 to the center of ball 2, at {angle}° "
            "from +x; t is the tangent.",
            angle=rounded(direction(impact.normal)),
        )
        if is_polar:
            yield from self._components()
        yield from self._split()
        yield message("The speed of approach along n:")
        yield self._difference()
        if not impact.approaching:
            yield self._no_impact(is_separating=self._closing < 0)
            yield self._formula(f"v₁′ = v₁ = {sums.pair(impact.v1)}")
            yield self._formula(f"v₂′ = v₂ = {sums.pair(impact.v2)}")
            yield message("If you expected an impact, check that n points from ball 1 to ball 2.")
            return
        yield message("Along n, momentum is conserved and the balls part at e times that speed:")
        yield from self._momentum()
        yield self._restitution()
        yield from self._solution()
        yield from self._velocities()
        yield from filter(None, [sliding_note(impact)])
        yield message("The impulse on ball 2, along n, and the kinetic energy lost:")
        yield from self._impulse_and_loss(impact.impulse)

    def _parts_of(self, velocity: Vector) -> Vector:
        return clean(self._impact.split(velocity), hypot(*velocity))

    def _part_of(self, velocity: Vector) -> float:
        return self._parts_of(velocity)[0]

    def _spelled(self, formula: str) -> str:
        return _along_n(formula)

    def _components(self) -> Iterator[Words]:
        number = self._sums.number
        yield message("The velocities’ x and y, from their speeds and directions:")
        for name, velocity in (("v₁", self._impact.v1), ("v₂", self._impact.v2)):
            speed, angle = number(hypot(*velocity)), number(direction(velocity))
            polar = f" = {speed}·(cos {angle}°, sin {angle}°)" if any(velocity) else ""
            yield self._formula(f"{name}{polar} = {self._sums.pair(velocity)}")

    def _split(self) -> Iterator[Words]:
        impact = self._impact
        axes = ("ₙ", "n", impact.normal), ("ₜ", "t", impact.tangent)
        yield message("Split each velocity along n and t:")
        for name, v in (("v₁", impact.v1), ("v₂", impact.v2)):
            for (subscript, letter, axis), part in zip(axes, self._parts_of(v), strict=True):
                dot = self._sums.products((v[0], axis[0], v[1], axis[1]), part)
                yield self._formula(f"{name}{subscript} = {name}·{letter} = {dot}")

    def _velocities(self) -> Iterator[Words]:
        impact, sums, after = self._impact, self._sums, final_velocities(self._impact)
        along_t = [self._parts_of(v)[1] for v in (impact.v1, impact.v2)]
        v1t, v2t = map(sums.number, along_t)
        yield message("Along t there is no force, so nothing changes:")
        yield self._formula(f"v₁ₜ′ = {v1t} {self._unit}, v₂ₜ′ = {v2t}")
        yield message("Put the components back together:")
        for ball, name in enumerate(("v₁", "v₂")):
            terms = (self._after[ball], impact.normal), (along_t[ball], impact.tangent)
            total = sums.vector(terms, after[ball])
            yield self._formula(f"{name}′ = {name}ₙ′ n + {name}ₜ′ t = {total}")
        yield message("Their speeds, and their directions from +x:")
        for name, velocity in zip("₁₂", after, strict=True):
            speed = sums.scalar(
                "√({}² + {}²)", lambda x, y: (x * x + y * y).sqrt(), velocity, hypot(*velocity)
            )
            heading = f", θ{name}′ = {rounded(direction(velocity))}°" if any(velocity) else ""
            yield Numerals(f"  |v{name}′| = {speed} {self._unit}{heading}")
        if all(map(any, after)):
            yield message("The paths part at {angle}°.", angle=rounded(angle_between(*after)))


def _percent_lost(impact: Impact) -> float:
    """In decimal, where the energy before cannot overflow."""
    pairs = (impact.m1, impact.v1), (impact.m2, impact.v2)
    before = sum(Decimal(mass) * Decimal(part) ** 2 for mass, v in pairs for part in v) / 2
    return float(100 * Decimal(impact.kinetic_energy_lost) / Decimal(before))


def sliding_note(impact: Impact) -> Words:
    """In a textbook, e = 0 often means that the two lock together."""
    scale = max(hypot(*impact.v1), hypot(*impact.v2))
    is_sliding = dist(impact.v1_prime, impact.v2_prime) > 1e-9 * scale
    return NO_STICKING_NOTE if impact.e == 0 and impact.approaching and is_sliding else ""


def final_velocities(impact: Impact) -> tuple[Vector, Vector]:
    """Both velocities afterward, without rounding residue."""
    return (
        clean(impact.v1_prime, max(hypot(*impact.v1), hypot(*impact.v1_prime))),
        clean(impact.v2_prime, max(hypot(*impact.v2), hypot(*impact.v2_prime))),
    )


def angle_between(a: Vector, b: Vector) -> float:
    turn = abs(degrees(atan2(a[1], a[0]) - atan2(b[1], b[0])))
    return without_residue(min(turn, 360 - turn), 360)
