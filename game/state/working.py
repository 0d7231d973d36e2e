"""The worked solution of one impact: each formula, with that impact's numbers in it."""

from math import hypot

from collision_lab.engine import Impact
from collision_lab.engine.events import Vector

from .figures import clean, direction, rounded, without_residue
from .units import energy_unit, impulse_unit

V1N_FORMULA = "v1n′ = ((m₁ − e·m₂)·v1n + (1 + e)·m₂·v2n) ÷ (m₁ + m₂)"
V2N_FORMULA = "v2n′ = ((1 + e)·m₁·v1n + (m₂ − e·m₁)·v2n) ÷ (m₁ + m₂)"


def working(impact: Impact, unit: str) -> list[str]:
    n, t = impact.normal, impact.tangent
    (v1n, v1t), (v2n, v2t) = (clean(impact.split(v), hypot(*v)) for v in (impact.v1, impact.v2))
    approach = without_residue(v1n - v2n, 1e-3 * max(abs(v1n), abs(v2n)))
    lines = [
        f"n = {pair(n)}, t = {pair(t)}",
        f"n points from the center of ball 1 to the center of ball 2, at {rounded(direction(n))}°"
        " from +x; t is the tangent.",
        "Split each velocity along n and t:",
        f"  v1n = v₁·n = {_dot(impact.v1, n)} = {rounded(v1n)} {unit}",
        f"  v1t = v₁·t = {_dot(impact.v1, t)} = {rounded(v1t)} {unit}",
        f"  v2n = v₂·n = {_dot(impact.v2, n)} = {rounded(v2n)} {unit}",
        f"  v2t = v₂·t = {_dot(impact.v2, t)} = {rounded(v2t)} {unit}",
        "The speed of approach along n:",
        f"  v1n − v2n = {rounded(v1n)} − {_term(v2n)} = {rounded(approach)} {unit}",
    ]
    if not impact.approaching:
        motion = "are separating, not approaching" if approach < 0 else "are not approaching"
        return [
            *lines,
            f"The balls {motion}, so there is no impulse and the velocities are unchanged:",
            f"  v₁′ = v₁ = {pair(impact.v1)} {unit}",
            f"  v₂′ = v₂ = {pair(impact.v2)} {unit}",
            "If you expected an impact, check that n points from ball 1 to ball 2.",
        ]

    m1, m2, e, a, b = map(_term, (impact.m1, impact.m2, impact.e, v1n, v2n))
    after1, after2 = final_velocities(impact)
    v1n_after = without_residue(impact.split(after1)[0], hypot(*after1))
    v2n_after = without_residue(impact.split(after2)[0], hypot(*after2))
    return [
        *lines,
        "Along n, momentum is conserved and the balls part at e times that speed:",
        f"  {V1N_FORMULA}",
        f"       = (({m1} − {e}·{m2})·{a} + (1 + {e})·{m2}·{b}) ÷ ({m1} + {m2})"
        f" = {rounded(v1n_after)} {unit}",
        f"  {V2N_FORMULA}",
        f"       = ((1 + {e})·{m1}·{a} + ({m2} − {e}·{m1})·{b}) ÷ ({m1} + {m2})"
        f" = {rounded(v2n_after)} {unit}",
        "Along t there is no force, so nothing changes:",
        f"  v1t′ = {rounded(v1t)} {unit}, v2t′ = {rounded(v2t)} {unit}",
        "Put the components back together:",
        f"  v₁′ = v1n′·n + v1t′·t = {_sum(v1n_after, n, v1t, t)} = {pair(after1)} {unit}",
        f"  v₂′ = v2n′·n + v2t′·t = {_sum(v2n_after, n, v2t, t)} = {pair(after2)} {unit}",
        "The impulse on ball 2, along n, and the kinetic energy lost:",
        "  j = (1 + e)·(v1n − v2n) ÷ (1/m₁ + 1/m₂)",
        f"    = (1 + {e})·{_term(approach)} ÷ (1/{m1} + 1/{m2})"
        f" = {rounded(impact.impulse)} {impulse_unit(unit)}",
        "  lost = ½·(1 − e)·j·(v1n − v2n)",
        f"       = ½·(1 − {e})·{_term(impact.impulse)}·{_term(approach)}"
        f" = {rounded(impact.kinetic_energy_lost)} {energy_unit(unit)}",
    ]


def final_velocities(impact: Impact) -> tuple[Vector, Vector]:
    """Both velocities afterward, without rounding residue."""
    return (
        clean(impact.v1_prime, max(hypot(*impact.v1), hypot(*impact.v1_prime))),
        clean(impact.v2_prime, max(hypot(*impact.v2), hypot(*impact.v2_prime))),
    )


def pair(vector: Vector, digits: int = 6) -> str:
    return f"({rounded(vector[0], digits)}, {rounded(vector[1], digits)})"


def _term(value: float) -> str:
    text = rounded(value)
    return f"({text})" if value < 0 or "e" in text else text


def _dot(a: Vector, b: Vector) -> str:
    return f"{_term(a[0])}·{_term(b[0])} + {_term(a[1])}·{_term(b[1])}"


def _sum(along_n: float, n: Vector, along_t: float, t: Vector) -> str:
    return f"{_term(along_n)}·{pair(n)} + {_term(along_t)}·{pair(t)}"
