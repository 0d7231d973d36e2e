"""Why a root of the equations is no collision."""

from collections.abc import Mapping
from decimal import Decimal

from ..solver import unit_vector
from .laws import Shape
from .outcome import Fault
from .problem import (
    IMPULSE,
    MASSES,
    SPEED,
    V1,
    V1_PRIME,
    V2,
    V2_PRIME,
    E,
    Key,
    X,
    Y,
    part,
)

_Vector = tuple[Decimal, Decimal]
_NOISE = Decimal("1e-9")  # so that a rounded e = 0 does not pass for a hair less
_LAST_DIGITS = Decimal("1e-14")
_SPEEDS = [part(name, axis) for name in (V1, V2, V1_PRIME, V2_PRIME) for axis in (X, Y)]


def fault_of(shape: Shape, values: Mapping[Key, Decimal], angle: float | None) -> Fault | None:
    """As far as the values that are known can tell."""
    changes = pushes_in(shape, values)
    pushes = [push for push in changes if any(push)]
    if not pushes and (changes or values.get(IMPULSE) == 0):
        return "no_collision"
    if any(values.get(key, 1) <= 0 for key in MASSES) or any(
        _dot(push, pushes[0]) < 0 for push in pushes
    ):
        return "mass"
    if any(values.get(part(name, SPEED), 1) <= 0 for name in shape.aimed - {IMPULSE}):
        return "speed"
    approach = _difference(shape, values, V1, V2)
    parting = _difference(shape, values, V2_PRIME, V1_PRIME)
    noise = _NOISE * sum(abs(each) for v in (approach, parting) for each in v or ())
    noise += _LAST_DIGITS * max((abs(values[key]) for key in _SPEEDS if key in values), default=0)
    if angle is not None:
        x, y = unit_vector(angle)
        line = Decimal(x), Decimal(y)
    elif shape.on_track and approach and abs(approach[0]) > noise:
        line = approach
    elif pushes:
        line = pushes[0]
    else:
        return _fault_of_e(values)
    if approach and _dot(approach, line) < -noise * max(map(abs, line)):
        return "pulls" if angle is None else "already_parting"
    if values.get(IMPULSE, 1) < 0 or (pushes and _dot(pushes[0], line) <= 0):
        return "pulls"
    if parting and _dot(parting, line) < -noise * max(map(abs, line)):
        return "passes_through"
    return None if approach and parting else _fault_of_e(values)


def _fault_of_e(values: Mapping[Key, Decimal]) -> Fault | None:
    """One that is vastly negative is an explosion, whose speed of approach rounded below 0."""
    e = values.get(E, 0)
    return None if not -1 / _NOISE < e < -_NOISE else "pulls" if e <= -1 else "passes_through"


def pushes_in(shape: Shape, values: Mapping[Key, Decimal]) -> list[_Vector]:
    """Those that are known of the vectors that point along the impulse on body 2."""
    vectors = [_difference(shape, values, V1, V1_PRIME), _vector(shape, values, IMPULSE)]
    if not shape.has_wall:
        vectors.append(_difference(shape, values, V2_PRIME, V2))
    return [vector for vector in vectors if vector]


def mass_ratio_in(shape: Shape, values: Mapping[Key, Decimal]) -> Decimal | None:
    """Where the masses are unknown, the changes of velocity still tell it."""
    loss, gain = _difference(shape, values, V1, V1_PRIME), _difference(shape, values, V2_PRIME, V2)
    return _dot(gain, loss) / _dot(loss, loss) if gain and loss and any(loss) else None


def _vector(shape: Shape, values: Mapping[Key, Decimal], name: str) -> _Vector | None:
    if shape.has_wall and name in (V2, V2_PRIME):
        return Decimal(), Decimal()
    name = V1_PRIME if shape.sticks and name == V2_PRIME else name
    x, y = values.get(part(name, X)), Decimal() if shape.on_track else values.get(part(name, Y))
    return None if x is None or y is None else (x, y)


def _difference(shape: Shape, values: Mapping[Key, Decimal], a: str, b: str) -> _Vector | None:
    first, second = _vector(shape, values, a), _vector(shape, values, b)
    if not (first and second):
        return None
    size = max(map(abs, (*first, *second)))
    x, y = first[0] - second[0], first[1] - second[1]
    return (x, y) if max(abs(x), abs(y)) > size.scaleb(-45) else (Decimal(), Decimal())


def _dot(a: _Vector, b: _Vector) -> Decimal:
    return a[0] * b[0] + a[1] * b[1]
