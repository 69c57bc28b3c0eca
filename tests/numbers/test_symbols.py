from fractions import Fraction

import oracle
import pytest
import sympy

import exactsubset as es
from exactsubset.numbers import to_number, to_sympy

t = sympy.Symbol("t")


def test_rss_in_a_parameter():
    predictors = {"A": [t, 0, "sqrt(1 - t^2)"], "B": ["1/2", "sqrt(3)/2", 0]}
    rss = es.Regression([1, 0, 0], predictors, intercept=False).rss("A", "B")
    assert str(rss) == "3*(1 - t**2)/(4 - t**2)"


def test_a_fit_in_symbols_alone_agrees_with_numbers_put_in():
    y, a, b = (sympy.symbols(f"{name}1:5") for name in "yab")
    rss = es.Regression(y, {"A": a, "B": b}).rss("A", "B")
    numbers = [4, 1, 7, 3], [1, 2, 3, 5], [2, 0, 0, 9]
    at = dict(zip((*y, *a, *b), (x for row in numbers for x in row), strict=True))
    assert Fraction(str(rss.subs(at))) == oracle.rss(numbers[0], numbers[1:])


def test_dependence_hidden_by_roots_is_seen():
    predictors = {"A": ["sqrt(2)*t", "sqrt(3)", 1], "B": ["sqrt(6)*t", 3, "sqrt(3)"]}
    assert es.Regression([1, 2, 3], predictors, intercept=False).fit("A", "B").rank == 1


def test_what_depends_on_the_symbol_is_never_guessed():
    with pytest.raises(es.CannotTell):
        es.forward(es.Regression([1, 2, 4], {"A": [t, 0, 1], "B": [1, 0, 0]}))
    with pytest.raises(es.CannotTell):
        bool(to_number("sqrt(t^2) - t"))


def test_a_symbol_keeps_its_assumptions():
    s = sympy.Symbol("s", positive=True)
    assert to_number(s + 1) > 0
    assert to_sympy(to_number(s) * 2) == 2 * s
