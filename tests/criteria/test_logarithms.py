import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactsubset.numbers import INFINITY, MINUS_INFINITY, PI, ZERO, log, sign, to_number

TERMS = st.lists(
    st.tuples(
        st.integers(-3, 3),
        st.sampled_from(["2", "3", "4", "6", "9/4", "1/12", "√2", "1 + √2", "3 + 2√2"]),
    ),
    max_size=5,
)


@given(TERMS)
def test_a_sum_of_logarithms_has_the_sign_of_the_product_less_one(terms):
    total, product = ZERO, to_number(1)
    for power, text in terms:
        total, product = total + power * log(to_number(text)), product * to_number(text) ** power
    assert sign(total) == sign(product - 1)


def test_equality_needs_no_vast_power():
    assert 10**9 * log(to_number(36)) == 2 * 10**9 * (log(to_number(2)) + log(to_number(3)))
    assert log(to_number(10**60 + 1)) > 60 * log(to_number(10))
    assert log(4 * PI) - log(PI) == 2 * log(to_number(2))


@pytest.mark.parametrize("x", [ZERO, to_number("√2"), log(to_number(3))], ids=str)
def test_infinities_lie_beyond_every_number(x):
    assert sorted([INFINITY, x, MINUS_INFINITY, INFINITY]) == [
        MINUS_INFINITY,
        x,
        INFINITY,
        INFINITY,
    ]
    assert x + MINUS_INFINITY == -INFINITY != INFINITY
