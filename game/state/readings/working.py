"""The worked solution of one impact: each formula, with that impact's numbers in it."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import atan2, degrees, hypot

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector
from collision_lab.engine.phrases import Numerals, phrase

from ..notation.figures import clean, direction, rounded, without_residue
from ..notation.units import energy_unit, impulse_unit

V1N_FORMULA = "v1n′ = ((m₁ − e·m₂)·v1n + (1 + e)·m₂·v2n) ÷ (m₁ + m₂)"
V2N_FORMULA = "v2n′ = ((1 + e)·m₁·v1n + (m₂ − e·m₁)·v2n) ÷ (m₁ + m₂)"

_DIGITS = (6, 7, 8, 10, 12, 15)
_AGREEMENT = 1e-4

_Formula = Callable[..., Decimal]


class Sums:
    """Writes sums with rounded numbers, and works each out again as a reader would.

    One that comes out just as written gets =, and any other ≈.
    """

    def __init__(self, digits: int) -> None:
        self.digits = digits
        self.all_agree = True

    def number(self, value: float) -> str:
        return rounded(value, self.digits)

    def pair(self, vector: Vector) -> str:
        return pair(vector, self.digits)

    def scalar(self, text: str, formula: _Formula, values: Sequence[float], result: float) -> str:
        """`text` has a {} for each of `values`, which are `formula`'s arguments."""
        sign = self._sign(formula(*map(self._as_written, values)), result)
        return f"{text.format(*map(self._term, values))} {sign} {self.number(result)}"

    def vector(self, terms: Sequence[tuple[float | None, Vector]], result: Vector) -> str:
        """A sum of vectors, each times a number if it has one."""
        written = self._as_written
        factors = [(Decimal(1) if k is None else written(k), v) for k, v in terms]
        signs = {
            self._sign(sum((k * written(v[axis]) for k, v in factors), Decimal()), part)
            for axis, part in enumerate(result)
        }
        texts = [self.pair(v) if k is None else f"{self._term(k)}·{self.pair(v)}" for k, v in terms]
        return f"{' + '.join(texts)} {'≈' if '≈' in signs else '='} {self.pair(result)}"

    def _sign(self, worked_out: Decimal, result: float) -> str:
        if result and abs(float(worked_out) - result) > _AGREEMENT * abs(result):
            self.all_agree = False
        return "=" if self.number(float(worked_out)) == self.number(result) else "≈"

    def _as_written(self, value: float) -> Decimal:
        return Decimal(self.number(value).replace("−", "-"))

    def _term(self, value: float) -> str:
        text = self.number(value)
        return f"({text})" if value < 0 or "e" in text else text


def with_enough_digits(write: Callable[[Sums], list[str]]) -> list[str]:
    """Where near-equal numbers are subtracted, six digits would not seem to give the result."""
    for digits in _DIGITS:
        lines = write(sums := Sums(digits))
        if sums.all_agree:
            break
    return lines


def working(impact: Impact, unit: str, mass_unit: str = "") -> list[str]:
    """A line that begins with a space is a formula."""
    units = impulse_unit(unit, mass_unit), energy_unit(unit, mass_unit)
    return with_enough_digits(lambda sums: _working(impact, sums, unit, *units))


def _working(impact: Impact, sums: Sums, unit: str, j_unit: str, lost_unit: str) -> list[str]:
    n, t, number = impact.normal, impact.tangent, sums.number
    (v1n, v1t), (v2n, v2t) = (clean(impact.split(v), hypot(*v)) for v in (impact.v1, impact.v2))
    approach = without_residue(v1n - v2n, 1e-3 * max(abs(v1n), abs(v2n)))
    is_along_x = not (n[1] or impact.v1[1] or impact.v2[1])

    def dot(v: Vector, axis: Vector, result: float) -> str:
        values = v[0], axis[0], v[1], axis[1]
        return sums.scalar("{}·{} + {}·{}", lambda a, b, c, d: a * b + c * d, values, result)

    lines = [
        Numerals(f"n = {sums.pair(n)}, t = {sums.pair(t)}"),
        phrase(
            "n points from the center of ball 1 to the center of ball 2, at {angle}° "
            "from +x; t is the tangent.",
            angle=rounded(direction(n)),
        ),
    ]
    if is_along_x:
        lines += [
            phrase("Both velocities lie along n:"),
            Numerals(f"  v1n = {number(v1n)} {unit}, v2n = {number(v2n)} {unit}"),
        ]
    else:
        lines += [
            phrase("Split each velocity along n and t:"),
            Numerals(f"  v1n = v₁·n = {dot(impact.v1, n, v1n)} {unit}"),
            Numerals(f"  v1t = v₁·t = {dot(impact.v1, t, v1t)} {unit}"),
            Numerals(f"  v2n = v₂·n = {dot(impact.v2, n, v2n)} {unit}"),
            Numerals(f"  v2t = v₂·t = {dot(impact.v2, t, v2t)} {unit}"),
        ]
    lines += [
        phrase("The speed of approach along n:"),
        Numerals(
            f"  v1n − v2n = {sums.scalar('{} − {}', Decimal.__sub__, (v1n, v2n), approach)} {unit}"
        ),
    ]
    if not impact.approaching:
        return [
            *lines,
            phrase(
                "The balls are separating, not approaching, so there is no impulse and the "
                "velocities are unchanged:"
            )
            if approach < 0
            else phrase(
                "The balls are not approaching, so there is no impulse and the "
                "velocities are unchanged:"
            ),
            Numerals(f"  v₁′ = v₁ = {sums.pair(impact.v1)} {unit}"),
            Numerals(f"  v₂′ = v₂ = {sums.pair(impact.v2)} {unit}"),
            phrase("If you expected an impact, check that n points from ball 1 to ball 2."),
        ]

    after1, after2 = final_velocities(impact)
    u1, u2 = (without_residue(impact.split(v)[0], hypot(*v)) for v in (after1, after2))
    m1, m2, e, j = impact.m1, impact.m2, impact.e, impact.impulse
    first = sums.scalar(
        "(({0} − {2}·{1})·{3} + (1 + {2})·{1}·{4}) ÷ ({0} + {1})",
        lambda m1, m2, e, a, b: ((m1 - e * m2) * a + (1 + e) * m2 * b) / (m1 + m2),
        (m1, m2, e, v1n, v2n),
        u1,
    )
    second = sums.scalar(
        "((1 + {2})·{0}·{3} + ({1} − {2}·{0})·{4}) ÷ ({0} + {1})",
        lambda m1, m2, e, a, b: ((1 + e) * m1 * a + (m2 - e * m1) * b) / (m1 + m2),
        (m1, m2, e, v1n, v2n),
        u2,
    )
    lines += [
        phrase("Along n, momentum is conserved and the balls part at e times that speed:"),
        *(f"  {V1N_FORMULA}", Numerals(f"       = {first} {unit}")),
        *(f"  {V2N_FORMULA}", Numerals(f"       = {second} {unit}")),
    ]
    if is_along_x:
        lines += [
            phrase("So the velocities are:"),
            Numerals(f"  v₁′ = v1n′·n = {sums.pair(after1)} {unit}"),
            Numerals(f"  v₂′ = v2n′·n = {sums.pair(after2)} {unit}"),
        ]
    else:
        lines += [
            phrase("Along t there is no force, so nothing changes:"),
            Numerals(f"  v1t′ = {number(v1t)} {unit}, v2t′ = {number(v2t)} {unit}"),
            phrase("Put the components back together:"),
            Numerals(
                f"  v₁′ = v1n′·n + v1t′·t = {sums.vector([(u1, n), (v1t, t)], after1)} {unit}"
            ),
            Numerals(
                f"  v₂′ = v2n′·n + v2t′·t = {sums.vector([(u2, n), (v2t, t)], after2)} {unit}"
            ),
        ]
        if any(after1) and any(after2):
            lines.append(
                phrase("The paths part at {angle}°.", angle=rounded(angle_between(after1, after2)))
            )
    impulse = sums.scalar(
        "(1 + {})·{} ÷ (1/{} + 1/{})",
        lambda e, u, m1, m2: (1 + e) * u / (1 / m1 + 1 / m2),
        (e, approach, m1, m2),
        j,
    )
    lost = sums.scalar(
        "½·(1 − {})·{}·{}",
        lambda e, j, u: (1 - e) * j * u / 2,
        (e, j, approach),
        impact.kinetic_energy_lost,
    )
    return [
        *lines,
        phrase("The impulse on ball 2, along n, and the kinetic energy lost:"),
        *("  j = (1 + e)·(v1n − v2n) ÷ (1/m₁ + 1/m₂)", Numerals(f"    = {impulse} ") + j_unit),
        *(phrase("  lost = ½·(1 − e)·j·(v1n − v2n)"), Numerals(f"       = {lost} ") + lost_unit),
    ]


def final_velocities(impact: Impact) -> tuple[Vector, Vector]:
    """Both velocities afterward, without rounding residue."""
    return (
        clean(impact.v1_prime, max(hypot(*impact.v1), hypot(*impact.v1_prime))),
        clean(impact.v2_prime, max(hypot(*impact.v2), hypot(*impact.v2_prime))),
    )


def angle_between(a: Vector, b: Vector) -> float:
    turn = abs(degrees(atan2(a[1], a[0]) - atan2(b[1], b[0])))
    return without_residue(min(turn, 360 - turn), 360)


def pair(vector: Vector, digits: int = 6) -> str:
    return Numerals(f"({rounded(vector[0], digits)}, {rounded(vector[1], digits)})")
