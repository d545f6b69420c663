from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import InvalidInput
from ledger.domain.numbers import canonical, equal, json_number, parse_number
from ledger.domain.units import same_unit


def same(left, right):
    return equal(canonical(left), canonical(right))


@pytest.mark.parametrize(
    ("value", "forms"),
    [
        (18, ["18.00", "$18", "18.", "36/2", " +18 ", "1.8e1", 18.0, Decimal("18.0"), np.int8(18)]),
        (1250, ["1,250", "$1,250.00", "€ 1,250"]),
        (-28800, ["-28,800", "-$28,800", "$-28,800"]),
        (-3, ["−3", "-3.0"]),
        (Fraction(8, 3), ["2 2/3", "8 / 3"]),
        (Fraction(-8, 3), ["-2 2/3"]),
        (Fraction(1, 10), [0.1, ".1", np.float64(0.1), np.float32(0.1), "0.100000000000000000"]),
        (0, ["-0", -0.0, "0/7"]),
        (10**22, [1e22]),
    ],
)
def test_a_number_is_read_whole_and_exactly(value, forms):
    assert [parse_number(form) for form in forms] == [value] * len(forms)
    assert {canonical(form) for form in forms} == {canonical(value)}


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        (5, -5, False),
        (5, 25, False),
        (0.1 + 0.2, 0.3, True),
        (0.8333333333333334, "5/6", True),
        ("0.8333333333333334", "5/6", True),
        (2.9999999999999996, 3, True),
        ("0." + "3" * 15, "1/3", True),
        ("0." + "3" * 14, "1/3", False),
        ("0.000" + "3" * 14, "1/3000", False),
        ("1.000000000000999", 1, True),
        ("1.000000000001001", 1, False),
        (10**18 + 1, 10**18, False),
        (Fraction(10**18 + 1, 10**18), 1, False),
        (0.1 + 0.2 - 0.3, 0, False),
    ],
)
def test_only_float_noise_is_forgiven(left, right, expected):
    assert same(left, right) is same(right, left) is expected


@pytest.mark.parametrize(
    "value",
    [
        *(float("nan"), float("inf"), Decimal("NaN"), True, None, [5], b"5", 5j),
        *("", "five", "1,25", "12,34,567", "1/0", "5 5", "--5", "-$-5", "1_000", "5 apples"),
        *("1e999999999", "1e-999999999", Decimal("1e999999999")),
        *(pytest.param(big, id="big") for big in (10**5000, "9" * 100_000, "1e" + "9" * 800)),
    ],
)
def test_anything_else_is_refused(value):
    with pytest.raises(InvalidInput):
        canonical(value)


@given(st.fractions(-(10**30), 10**30, max_denominator=10**30))
def test_a_rational_survives_its_canonical_text(value):
    text = canonical(value)
    assert (parse_number(text), canonical(text)) == (value, text)
    assert json_number(text) == (value if value.denominator == 1 else float(value))


@given(st.floats(1e-100, 1e100))
def test_a_float_is_its_repr(value):
    assert parse_number(value) == Fraction(repr(value))
    assert canonical(canonical(value)) == canonical(value)


@given(st.text("0123456789.,/-+e$ ", max_size=9))
def test_text_is_a_number_or_invalid_input(text):
    try:
        number = canonical(text)
    except InvalidInput as error:
        assert "number" in str(error) or "zero" in str(error)
    else:
        assert canonical(number) == number


def test_units_are_blind_to_case_and_plural():
    pairs = "Apples:apple $:dollars feet:foot boxes:box candies:candy cookies:cookie leaves:leaf"
    pairs += " knives:knife women:woman inches:inch tomatoes:tomato buses:bus shoes:shoe"
    for pair in pairs.split():
        assert same_unit(*pair.split(":")) and same_unit(*pair.split(":")[::-1]), pair
    assert same_unit("Square Feet", "square foot")


def test_units_differ_only_when_both_are_given():
    for pair in ["dollars:cents", "ms:m", "cubes:cubs", "miles:mils", "feet:square feet"]:
        assert not same_unit(*pair.split(":")), pair
    assert same_unit(None, "cents") and same_unit("cents", "") and same_unit(" ", "cents")
