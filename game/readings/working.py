"""The worked solution of one impact: each formula, with that impact's numbers in it."""

from collections.abc import Iterator
from decimal import Decimal
from math import atan2, degrees, dist, hypot, isfinite

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import Numerals, phrase

from ..text.figures import clean, direction, rounded, without_residue
from .history import NO_STICKING_NOTE
from .sums import Sums, with_enough_digits
from .units import energy_unit, impulse_unit, in_customary_units

V1N_FORMULA = "v1n′ = ((m₁ − e·m₂)·v1n + (1 + e)·m₂·v2n) ÷ (m₁ + m₂)"
V2N_FORMULA = "v2n′ = ((1 + e)·m₁·v1n + (m₂ − e·m₁)·v2n) ÷ (m₁ + m₂)"


def working(impact: Impact, unit: str, mass_unit: str = "", is_polar: bool = False) -> list[str]:
    """A line that begins with a space is a formula. `is_polar` starts from the speeds."""
    return with_enough_digits(
        lambda sums: [*_Working(impact, sums, unit).lines(mass_unit, is_polar)]
    )


class _Working:
    def __init__(self, impact: Impact, sums: Sums, unit: str) -> None:
        self._impact, self._sums, self._unit = impact, sums, unit
        self._parts = [clean(impact.split(v), hypot(*v)) for v in (impact.v1, impact.v2)]
        (v1n, _), (v2n, _) = self._parts
        self._normal_parts = v1n, v2n
        self._approach = without_residue(v1n - v2n, 1e-3 * max(abs(v1n), abs(v2n)))
        self._is_along_x = not (impact.normal[1] or impact.v1[1] or impact.v2[1])

    def lines(self, mass_unit: str, is_polar: bool) -> Iterator[str]:
        impact, sums = self._impact, self._sums
        yield Numerals(f"n = {sums.pair(impact.normal)}, t = {sums.pair(impact.tangent)}")
        yield phrase(
            "n points from the center of ball 1 to the center of ball 2, at {angle}° "
            "from +x; t is the tangent.",
            angle=rounded(direction(impact.normal)),
        )
        if is_polar and not self._is_along_x:
            yield from self._components()
        yield from self._split()
        if not impact.approaching:
            yield from self._no_impact()
            return
        yield from self._equations()
        yield from self._solution()
        yield from self._velocities()
        yield from filter(None, [sliding_note(impact)])
        yield from self._impulse_and_loss(mass_unit)

    def _formula(self, text: str) -> str:
        return Numerals(f"  {text} {self._unit}")

    def _components(self) -> Iterator[str]:
        number = self._sums.number
        yield phrase("The velocities’ x and y, from their speeds and directions:")
        for name, velocity in (("v₁", self._impact.v1), ("v₂", self._impact.v2)):
            speed, angle = number(hypot(*velocity)), number(direction(velocity))
            polar = f" = {speed}·(cos {angle}°, sin {angle}°)" * any(velocity)
            yield self._formula(f"{name}{polar} = {self._sums.pair(velocity)}")

    def _split(self) -> Iterator[str]:
        impact, sums, (v1n, v2n) = self._impact, self._sums, self._normal_parts
        if self._is_along_x:
            yield phrase("Both velocities lie along n:")
            yield self._formula(f"v1n = {sums.number(v1n)} {self._unit}, v2n = {sums.number(v2n)}")
        else:
            yield phrase("Split each velocity along n and t:")
            for ball, v in enumerate((impact.v1, impact.v2)):
                for name, axis, part in zip(
                    "nt", (impact.normal, impact.tangent), self._parts[ball], strict=True
                ):
                    dot = sums.products((v[0], axis[0], v[1], axis[1]), part)
                    yield self._formula(f"v{ball + 1}{name} = v{'₁₂'[ball]}·{name} = {dot}")
        yield phrase("The speed of approach along n:")
        difference = sums.scalar("{} − {}", Decimal.__sub__, (v1n, v2n), self._approach)
        yield self._formula(f"v1n − v2n = {difference}")

    def _no_impact(self) -> Iterator[str]:
        if self._approach < 0:
            yield phrase(
                "The balls are separating, not approaching, so there is no impulse and the "
                "velocities are unchanged:"
            )
        else:
            yield phrase(
                "The balls are not approaching, so there is no impulse and the "
                "velocities are unchanged:"
            )
        yield self._formula(f"v₁′ = v₁ = {self._sums.pair(self._impact.v1)}")
        yield self._formula(f"v₂′ = v₂ = {self._sums.pair(self._impact.v2)}")
        yield phrase("If you expected an impact, check that n points from ball 1 to ball 2.")

    def _equations(self) -> Iterator[str]:
        """The two that a student writes down."""
        m1, m2, e = self._impact.m1, self._impact.m2, self._impact.e
        sums, (v1n, v2n) = self._sums, self._normal_parts
        yield phrase("Along n, momentum is conserved and the balls part at e times that speed:")
        yield "  m₁·v1n′ + m₂·v2n′ = m₁·v1n + m₂·v2n"
        if isfinite(scale := abs(m1 * v1n) + abs(m2 * v2n)):
            momentum = without_residue(m1 * v1n + m2 * v2n, 1e-3 * scale)
            yield Numerals(f"       = {sums.products((m1, v1n, m2, v2n), momentum)}")
        parting = sums.scalar("{}·{}", Decimal.__mul__, (e, self._approach), e * self._approach)
        yield self._formula(f"v2n′ − v1n′ = e·(v1n − v2n) = {parting}")

    def _solution(self) -> Iterator[str]:
        impact, (u1, u2) = self._impact, self._normal_parts_after()
        values = impact.m1, impact.m2, impact.e, *self._normal_parts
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
        yield phrase("Solve those two equations together:")
        yield from (f"  {V1N_FORMULA}", self._formula(f"     = {first}"))
        yield from (f"  {V2N_FORMULA}", self._formula(f"     = {second}"))

    def _normal_parts_after(self) -> list[float]:
        impact = self._impact
        return [without_residue(impact.split(v)[0], hypot(*v)) for v in final_velocities(impact)]

    def _velocities(self) -> Iterator[str]:
        impact, sums, after = self._impact, self._sums, final_velocities(self._impact)
        if self._is_along_x:
            yield phrase("So the velocities are:")
            yield self._formula(f"v₁′ = v1n′·n = {sums.pair(after[0])}")
            yield self._formula(f"v₂′ = v2n′·n = {sums.pair(after[1])}")
            return
        v1t, v2t = (sums.number(part) for _, part in self._parts)
        yield phrase("Along t there is no force, so nothing changes:")
        yield self._formula(f"v1t′ = {v1t} {self._unit}, v2t′ = {v2t}")
        yield phrase("Put the components back together:")
        for ball, along_n in enumerate(self._normal_parts_after()):
            terms = (along_n, impact.normal), (self._parts[ball][1], impact.tangent)
            total = sums.vector(terms, after[ball])
            yield self._formula(f"v{'₁₂'[ball]}′ = v{ball + 1}n′·n + v{ball + 1}t′·t = {total}")
        yield phrase("Their speeds, and their directions from +x:")
        for name, velocity in zip("₁₂", after, strict=True):
            speed = sums.scalar(
                "√({}² + {}²)", lambda x, y: (x * x + y * y).sqrt(), velocity, hypot(*velocity)
            )
            heading = f", θ{name}′ = {rounded(direction(velocity))}°" * any(velocity)
            yield Numerals(f"  |v{name}′| = {speed} {self._unit}{heading}")
        if all(map(any, after)):
            yield phrase("The paths part at {angle}°.", angle=rounded(angle_between(*after)))

    def _impulse_and_loss(self, mass_unit: str) -> Iterator[str]:
        impact, sums, unit = self._impact, self._sums, self._unit
        j, lost = impact.impulse, impact.kinetic_energy_lost
        usual_impulse, usual_loss = in_customary_units(impact, unit, mass_unit)
        impulse = sums.scalar(
            "(1 + {})·{} ÷ (1/{} + 1/{})",
            lambda e, u, m1, m2: (1 + e) * u / (1 / m1 + 1 / m2),
            (impact.e, self._approach, impact.m1, impact.m2),
            j,
        )
        loss = sums.scalar(
            "½·(1 − {})·{}·{}",
            lambda e, j, u: (1 - e) * j * u / 2,
            (impact.e, j, self._approach),
            lost,
        )
        yield phrase("The impulse on ball 2, along n, and the kinetic energy lost:")
        yield "  j = (1 + e)·(v1n − v2n) ÷ (1/m₁ + 1/m₂)"
        yield Numerals(f"    = {impulse} ") + impulse_unit(unit, mass_unit)
        if usual_impulse:
            yield Numerals(f"    = {usual_impulse}")
        yield phrase("  lost = ½·(1 − e)·j·(v1n − v2n)")
        yield Numerals(f"       = {loss} ") + energy_unit(unit, mass_unit)
        if usual_loss:
            yield Numerals(f"       = {usual_loss}")
        if lost:
            yield phrase(
                "That is {share}% of the kinetic energy before the impact.",
                share=rounded(_percent_lost(impact), 4),
            )


def _percent_lost(impact: Impact) -> float:
    """In decimal, where the energy before cannot overflow."""
    pairs = (impact.m1, impact.v1), (impact.m2, impact.v2)
    before = sum(Decimal(mass) * Decimal(part) ** 2 for mass, v in pairs for part in v) / 2
    return float(100 * Decimal(impact.kinetic_energy_lost) / Decimal(before))


def sliding_note(impact: Impact) -> str:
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
