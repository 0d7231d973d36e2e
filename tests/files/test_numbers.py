import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collision_lab.engine import InputError
from collision_lab.game.text.figures import exact
from collision_lab.game.text.numbers import read_number
from collision_lab.game.text.velocities import read_velocity

ACCEPTED = {
    "1.5": 1.5,
    "1,5": 1.5,
    ".5": 0.5,
    "5.": 5,
    "+2": 2,
    "−2": -2,
    "1e-3": 0.001,
    "1E−3": 0.001,
    "－１２．５": -12.5,
    " 3\u00a0": 3,
    "0,125": 0.125,
    "1234,567": 1234.567,
    "1,0000": 1,
}
NOT_NUMBERS = [
    "",
    "nan",
    "inf",
    "1e400",
    "1_0",
    "0x10",
    "2²",
    "1.2.3",
    "true",
    "-",
    "1 2",
    "1e",
    "½",
]


@pytest.mark.parametrize(("text", "value"), ACCEPTED.items())
def test_accepted(text, value):
    assert read_number(text, "Mass") == value


@pytest.mark.parametrize("text", NOT_NUMBERS)
def test_not_numbers(text):
    with pytest.raises(InputError) as refusal:
        read_number(text, "Mass")
    assert str(refusal.value) == f"Mass: “{text}” is not a number."


@pytest.mark.parametrize(
    ("text", "advice"),
    [("1,000", "Write 1 for .* 1000 for"), ("-12,500", "-12.5 for .* -12500 for")],
)
def test_a_comma_that_could_mean_thousands_is_refused_with_both_spellings(text, advice):
    with pytest.raises(InputError, match=advice):
        read_number(text, "Mass")


def test_a_number_too_small_for_a_float_is_not_taken_for_zero():
    with pytest.raises(InputError, match="too close to zero"):
        read_number("1e-400", "Mass")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_what_a_field_shows_reads_back_exactly(value):
    assert read_number(exact(value), "Value") == value


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        *[(text, None, 150_000) for text in ("1.5×10^5", "1.5x10^5", "1,5 × 10⁵", "1.5*10^(5)")],
        *[("10⁻³", None, 0.001), ("-10^2", None, -100), ("–2", None, -2), ("4/3", None, 4 / 3)],
        *[("۱٫۵", None, 1.5), ("१२", None, 12), ("\u200e−٣", None, -3), ("60%", "", 0.6)],
        *[("200 g", "kg", 0.2), ("1/2kg", "g", 500), ("1.5 t", "kg", 1500), ("2 Mg", "t", 2)],
        *[("2 mg", "g", 0.002), ("1 lb", "kg", 0.45359237), ("2 u", "kg", 3.32107813784e-27)],
        *[("72 km/h", "m/s", 20), ("72 km h⁻¹", "m/s", 20), ("1 km/s", "cm/s", 1e5)],
        *[("15 mph", "ft/s", 22), ("2 m s-1", "m/s", 2), ("2.5 ms", "s", 0.0025)],
        *[("30 cm", "m", 0.3), ("2 kN", "N", 2000), ("1.5 kJ", "J", 1500), ("3 N·s", "kg·m/s", 3)],
        *[("30 deg", "°", 30), ("30º", "°", 30), ("3.141592653589793 rad", "°", 180)],
        *[("1 slug", "lb", 32.17404855643045), ("50%", "%", 50), ("3 knots", "knots", 3)],
    ],
)
def test_other_forms_and_units(text, unit, value):
    assert read_number(text, "Value", unit) == value


@pytest.mark.parametrize(
    ("text", "unit", "words"),
    [
        ("2 m/s", "kg", "“2 m/s” is in m/s, which is not a unit of mass."),
        ("2 ms", "m/s", "is in ms, which is not a unit of speed."),
        ("60%", "kg", "is in %, which is not a unit of mass."),
        ("1 kg", "", "is in kg, but this value has no unit."),
        ("1,000 g", "kg", "decimal comma or a thousands separator"),
        ("1/1,000", None, "decimal comma or a thousands separator"),
        ("1e-320 u", "kg", "too close to zero"),
        *[(text, "kg", "is not a number") for text in ("1/0", "1 1/2", "1.5×105", "2 kilts")],
        *[("1e308 t", "kg", "is not a number"), ("2 kg", None, "is not a number")],
    ],
)
def test_what_cannot_be_meant_is_named(text, unit, words):
    with pytest.raises(InputError) as refusal:
        read_number(text, "Value", unit)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        *[("2.2i - 0.4j", [2.2, -0.4]), ("(−î + 2ĵ) m/s", [-1, 2]), ("3j", [0, 3])],
        *[("j+i", [1, 1]), ("1e-1i + 1/2 j", [0.1, 0.5]), ("36i km/h", [10, 0])],
        *[("72@60 km/h", [10, 17.3205080756888]), ("36 km/h at 90°", [0, 10])],
        *[("2@3.141592653589793 rad", [-2, 0]), ("36 km/h", [10]), ("1 mi/h", [0.44704])],
    ],
)
def test_a_velocity(text, parts):
    assert read_velocity(text, "Ball 1", "m/s").parts == parts


@given(st.text("0123456789.,-+/×x^eij@° kmgs%()⁵", max_size=12))
def test_any_text_is_a_finite_velocity_or_is_refused(text):
    with contextlib.suppress(InputError):
        assert all(map(math.isfinite, read_velocity(text, "Ball 1", "m/s").parts))
