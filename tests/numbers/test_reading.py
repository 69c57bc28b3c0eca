from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactsubset import InputError, Refused
from exactsubset.numbers import Printed, decimal_text, fixed, to_number, to_sympy


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.1, "1/10"),
        (1e22, "10000000000000000000000"),
        (Decimal("1.50"), "3/2"),
        (Fraction(-2, 6), "-1/3"),
        (sympy.Float(0.1), "1/10"),
        (sympy.Rational(48, 91), "48/91"),
        (" −3/5 ", "-3/5"),
        ("1.2e-3", "3/2500"),
        ("12.5%", "1/8"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-2", "1/4"),
        ("8^(2/3)", "4"),
        ("∛(-8)", "-2"),
        ("2√2√8", "8"),
    ],
)
def test_numbers_are_read_as_written(value, expected):
    assert str(to_number(value)) == expected


@pytest.mark.parametrize(
    "value",
    [
        *("", "1 2", "1 1/2", "1/2x", "1,5", "1/0", "0^-1", "sqrt(-1)", "nan", "Inf", "pi"),
        *("__import__('os')", "a.b()", "1 < 2", None, [1], 1j, float("nan"), float("inf")),
        *(Decimal("NaN"), sympy.I, sympy.oo, sympy.pi, sympy.sqrt(-2), sympy.cbrt(-2)),
    ],
    ids=repr,
)
def test_what_is_no_real_number_is_an_error(value):
    with pytest.raises(InputError):
        to_number(value)


@pytest.mark.parametrize(
    "text", ["9^9^9", "1e99999999999", "(" * 10_000 + "1" + ")" * 10_000, "2^(1/1000)"], ids=len
)
def test_vast_numbers_are_refused(text):
    with pytest.raises(Refused):
        to_number(text)


@pytest.mark.parametrize("name", ["E", "I", "N", "S", "beta", "größe"])
def test_names_are_only_symbols(name):
    assert to_sympy(to_number(f"2*{name}")) == 2 * sympy.Symbol(name)


@given(st.fractions(max_denominator=2000), st.integers(0, 6))
def test_rounding_agrees_with_fractions(x, places):
    text = fixed(to_number(x), places)
    assert abs(Fraction(text) - x) <= Fraction(1, 2 * 10**places)
    assert Printed.read(text).places == places
    assert Printed.read(text).matches(to_number(x))


@pytest.mark.parametrize(
    ("text", "decimals"),
    [
        ("48/91", "0.5274725"),
        ("999999.99", "1000000"),
        ("-1e-30/3", "-3.333333e-31"),
        ("√2", "1.414214"),
    ],
)
def test_significant_digits(text, decimals):
    assert decimal_text(to_number(text)) == decimals
