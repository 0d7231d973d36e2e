"""What a problem's values are called, in symbols and in words, and how they are written."""

import math
from collections.abc import Iterable, Mapping
from functools import cache

from collision_lab.engine.unknowns.agreement import SIZES
from collision_lab.engine.unknowns.problem import (
    ACROSS,
    ALONG,
    ANGLE,
    COSINE,
    DIRECTION,
    FORCE,
    IMPULSE,
    LOST,
    M1,
    M2,
    MASS_RATIO,
    SINE,
    SPEED,
    TIME,
    V1,
    V1_PRIME,
    V2,
    V2_PRIME,
    E,
    Key,
    X,
    Y,
    in_order,
    part,
)
from collision_lab.engine.values import RESTITUTION, ball_called, part_of
from collision_lab.engine.wording import coded

from ...text.figures import rounded, without_residue
from ...text.messages import Numerals, Words, joined, message
from ...text.problem_units import Units

LOST_SYMBOL = "lost"  # the one symbol that is a word, which `formula` translates

_SYMBOLS = {M1: "m₁", M2: "m₂", E: "e", ANGLE: "φ", IMPULSE: "j", FORCE: "F", TIME: "Δt"}
_SYMBOLS |= {LOST: LOST_SYMBOL, MASS_RATIO: "m₁ ÷ m₂"}
_MARKS = {V1: ("₁", ""), V2: ("₂", ""), V1_PRIME: ("₁", "′"), V2_PRIME: ("₂", "′")}
_AXES = {X: "ₓ", Y: "ᵧ", ALONG: "ₙ", ACROSS: "ₜ"}
_NAMES: dict[Key, Words] = {
    M1: part_of(ball_called(1), coded("mass")),
    M2: part_of(ball_called(2), coded("mass")),
    E: RESTITUTION,
    ANGLE: message("Line of centers"),
    LOST: message("Kinetic energy lost"),
    MASS_RATIO: message("Ratio of the masses"),
    **SIZES,
}
_PARTS = {
    "": (message("velocity before"), message("velocity after")),
    X: (message("velocity x before"), message("velocity x after")),
    Y: (message("velocity y before"), message("velocity y after")),
    SPEED: (message("speed before"), message("speed after")),
    DIRECTION: (message("direction before"), message("direction after")),
}


@cache
def symbol(key: Key, on_track: bool) -> str:
    """A velocity's name stands for the whole of it.

    >>> [symbol(key, False) for key in ("v1", "v2_prime.y", "v2.speed", "v1_prime.direction")]
    ['v₁', 'v₂ᵧ′', '|v₂|', 'θ₁′']
    """
    vector, _, kind = key.partition(".")
    if kind in (COSINE, SINE):
        return f"{kind} {symbol(angle_of(vector), on_track)}"
    if vector not in _MARKS:
        return _SYMBOLS[vector] + _AXES.get(kind, "")
    ball, prime = _MARKS[vector]
    if kind == DIRECTION:
        return f"θ{ball}{prime}"
    text = f"v{ball}{'' if on_track else _AXES.get(kind, '')}{prime}"
    return f"|{text}|" if kind == SPEED else text


def name(key: Key, on_track: bool) -> Words:
    """
    >>> str(name("v2_prime.x", on_track=True))
    'Ball 2, velocity after'
    """
    vector, _, kind = key.partition(".")
    if vector not in _MARKS:
        return _NAMES[key]
    words = _PARTS["" if on_track and kind == X else kind][vector in (V1_PRIME, V2_PRIME)]
    return part_of(ball_called(1 if vector in (V1, V1_PRIME) else 2), words)


def angle_of(vector: str) -> Key:
    return ANGLE if vector == IMPULSE else part(vector, DIRECTION)


def formula(text: str) -> Words:
    """Symbols and numbers, ready to be shown in any language."""
    before, is_there, after = text.partition(LOST_SYMBOL)
    if not is_there:
        return Numerals(text)
    return joined(Numerals(before), message("lost"), formula(after))


def listing(keys: Iterable[Key], on_track: bool) -> Words:
    """In running text, a symbol is enough where it is the usual one."""
    words: dict[Key, Words] = {
        ANGLE: message("the angle φ of the line of centers"),
        LOST: message("the energy lost"),
        IMPULSE: message("the impulse"),
        FORCE: message("the force"),
        TIME: message("the contact time"),
    }
    return joined(*(words.get(key) or symbol(key, on_track) for key in in_order(keys)), by=", ")


def quantity(key: Key, value: float, units: Units, digits: int = 6) -> str:
    return rounded(value, digits).text + unit_after(key, value, units, digits)


def statement(key: Key, value: float, on_track: bool, units: Units) -> Words:
    return formula(f"{symbol(key, on_track)} = {quantity(key, value, units)}")


def unit_after(key: Key, value: float, units: Units, digits: int = 6) -> str:
    """An impulse, a force or an energy comes in the textbook's unit too.

    >>> unit_after(LOST, 18.0, Units("cm/s", "g"))
    ' g·(cm/s)² = 1.8e−6 J'
    """
    if key.startswith(f"{IMPULSE}."):
        return f" {units.of(IMPULSE)}"
    unit, (usual, factor) = units.of(key), units.customary(key)
    text = f" {unit}" if unit not in ("", "°") else unit
    if usual == unit or not math.isfinite(value * factor):
        return text
    return f"{text} = {rounded(value * factor, digits)} {usual}"


def shown_values(values: Mapping[Key, float]) -> dict[Key, float]:
    """Without the residue that a float's rounding leaves where the true value is 0."""
    shown = {**values}
    for before, after in ((V1, V1_PRIME), (V2, V2_PRIME)):
        if (speed := part(after, SPEED)) in values:
            scale = max(values.get(part(before, SPEED), 0), values[speed])
            for key in {part(after, X), part(after, Y), speed} & values.keys():
                shown[key] = without_residue(values[key], scale)
            if not shown[speed]:
                shown.pop(part(after, DIRECTION), None)
    return shown
