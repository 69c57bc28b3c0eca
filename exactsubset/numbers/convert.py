"""The way in and the way out: whatever users call a number to a `Number`, and on to sympy."""

from __future__ import annotations

import sys
from decimal import Decimal
from fractions import Fraction
from math import prod
from numbers import Integral, Rational, Real
from operator import add, mul, sub
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpq, fmpz

from exactsubset.errors import InputError
from exactsubset.numbers.powers import bounded, divide, power, root
from exactsubset.numbers.quantity import ONE, Number, Quantity, total
from exactsubset.numbers.rounding import DECIMAL, Printed
from exactsubset.syntax import Call, Infix, Name, Negative, Node, Numeral, parse

if TYPE_CHECKING:
    from sympy import Expr

NumberLike: TypeAlias = "int | float | str | Fraction | Decimal | Expr | Number"

ARITHMETIC = {"+": add, "-": sub, "*": mul, "·": mul, "×": mul, "/": divide, "^": power}
_ROOTS = {"sqrt": 2, "cbrt": 3}
_NOT_NUMBERS = frozenset({"nan", "na", "none", "null", "inf", "infinity", "oo", "zoo", "pi", "π"})


def to_number(value: object) -> Number:
    """A float means its shortest decimal spelling: 0.1 is 1/10."""
    if isinstance(value, int | fmpz | fmpq):
        return fmpq(value)
    if isinstance(value, Quantity):
        return value
    if isinstance(value, str):
        text = value.strip()
        return Printed.read(text).value if DECIMAL.fullmatch(text) else _from_tree(parse(text))
    if "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic):
        return _from_sympy(value)
    if isinstance(value, Integral):
        return fmpq(int(value))
    if getattr(value, "dtype", None) == "bool" and not getattr(value, "shape", ()):  # numpy's
        return fmpq(int(bool(value)))
    if isinstance(value, Rational):
        return fmpq(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal) and DECIMAL.fullmatch(text := str(value)):
        return Printed.read(text).value
    raise _not_a_number(value)


def to_sympy(x: Number) -> Expr:
    import sympy

    return sympy.Rational(int(x.p), int(x.q)) if isinstance(x, fmpq) else x.to_sympy()


def _from_tree(node: Node) -> Number:
    match node:
        case Numeral():
            return Printed.read(node.text).value
        case Negative():
            return -_from_tree(node.operand)
        case Infix() if ARITHMETIC.keys() >= set(node.operators):
            result, *operands = map(_from_tree, node.operands)
            for operator, operand in zip(node.operators, operands, strict=True):
                result = bounded(ARITHMETIC[operator](result, operand))
            return result
        case Call(arguments=(radicand,), clauses=()) if node.name in _ROOTS:
            return root(_from_tree(radicand), _ROOTS[node.name])
        case Name() if node.name.casefold() not in _NOT_NUMBERS:
            return _symbol(node.name)
    raise _not_a_number(node.text)


def _from_sympy(value: Any) -> Number:
    if value.is_Rational:
        return fmpq(value.p, value.q)
    if value.is_Float:
        return to_number(float(value) if value._prec == 53 else str(value))
    if value.is_Symbol:
        return _symbol(value)
    if value.is_Add:
        return total(map(_from_sympy, value.args))
    if value.is_Mul:
        return prod(map(_from_sympy, value.args), start=ONE)
    if type(value).__name__ == "Abs":
        return abs(_from_sympy(value.args[0]))
    if value.is_Pow:
        base, exponent = map(_from_sympy, value.args)
        # To sympy any fractional power of a negative number is complex.
        if value.exp.is_Integer or value.base.free_symbols or base >= 0:
            return power(base, exponent)
    raise _not_a_number(value)


def _symbol(symbol: str | Expr) -> Number:
    from exactsubset.numbers.symbolic import Symbolic

    return Symbolic.variable(symbol)


def _not_a_number(value: object) -> InputError:
    return InputError(
        f"`{value!s:.60}` is not a finite real number",
        "entries are made of rationals and symbols, by arithmetic and real roots",
    )
