import operator

import mpmath
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactsubset import Refused
from exactsubset.numbers import ascii_text, exact_text, floor, sign, to_number, to_sympy

ROOTS = {
    "√2": lambda: mpmath.sqrt(2),
    "√6": lambda: mpmath.sqrt(6),
    "√(1/3)": lambda: 1 / mpmath.sqrt(3),
    "∛2": lambda: mpmath.cbrt(2),
    "√(2 + √2)": lambda: mpmath.sqrt(2 + mpmath.sqrt(2)),
    "√(2 - √2)": lambda: mpmath.sqrt(2 - mpmath.sqrt(2)),
    "1": lambda: mpmath.mpf(1),
}
terms = st.tuples(
    st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv]),
    st.integers(1, 5),
    st.sampled_from(list(ROOTS)),
)


@given(st.lists(terms, max_size=6))
def test_arithmetic_agrees_with_100_digits(steps):
    with mpmath.workdps(120):
        x, expected = to_number(1), mpmath.mpf(1)
        for operation, multiple, name in steps:
            x = operation(x, to_number(name) * multiple)
            expected = operation(expected, ROOTS[name]() * multiple)
        assert abs(mpmath.mpf(sympy.N(to_sympy(x), 110)) - expected) < 1e-100
        assert sign(x) == mpmath.sign(mpmath.chop(expected, 1e-100))
        assert int(floor(x * 10**50)) == int(mpmath.floor(expected * 10**50 + mpmath.mpf(1e-40)))
    assert to_number(exact_text(x)) == to_number(ascii_text(x)) == to_number(to_sympy(x)) == x


@pytest.mark.parametrize(
    ("text", "simplest"),
    [
        ("1/(3 + √2)", "(3 - √2)/7"),
        ("√(3 + 2√2)", "1 + √2"),
        ("∛(2 + √5)", "(1 + √5)/2"),
        ("√(2 + √2) * √(2 - √2)", "√2"),
        ("√(5 + 2√6) - √2 - √3", "0"),
        ("(1 + √2)^2 - 3 - 2√2", "0"),
        ("√2 * √6", "2√3"),
        ("√(8/3)", "2√6/3"),
        ("∛2 * ∛4", "2"),
        ("∛4 - ∛2^2", "0"),
        ("√(1000003^2 * 1000033) / √1000033", "1000003"),
    ],
)
def test_results_are_written_as_a_person_would(text, simplest):
    assert exact_text(to_number(text)) == simplest


def test_order_is_that_of_the_real_line():
    rising = ["1 - √2", "√2 - 3/2", "0", "(√2 - 1)^200", "1e-40", "√2", "√2 + 1e-40"]
    numbers = [to_number(text) for text in rising]
    assert sorted(numbers[1::2] + numbers[::2]) == numbers


def test_equal_surds_from_different_fields_hash_alike():
    assert len({to_number("√6"), to_number("√2 * √3"), to_number("√3 * √2 + √5 - √5")}) == 1


def test_six_roots_mix_and_seven_do_not():
    six = to_number("√2 + √3 + √5 + √7 + √11 + √13")
    assert six * (1 / six) + to_number("√30030") * 0 == 1
    with pytest.raises(Refused):
        six + to_number("√17")
