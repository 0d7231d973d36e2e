import pytest
from hypothesis import given
from hypothesis import strategies as st

from collision_lab.engine import InputError
from collision_lab.game.files.numbers import read_number
from collision_lab.game.state.notation.figures import exact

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
