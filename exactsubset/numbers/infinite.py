"""∞ and −∞: the F statistic and the AIC of a perfect fit."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from exactsubset.errors import Undefined
from exactsubset.numbers.quantity import ZERO, Number, Operand, Quantity, sign

if TYPE_CHECKING:
    from sympy import Expr


class Infinite(Quantity):
    """Beyond every real number, and equal to itself. There are just the two instances below."""

    __slots__ = ("_sign",)
    generality = 9

    def __init__(self, sign: int) -> None:
        self._sign = sign

    def plus(self, other: Number) -> Number:
        if isinstance(other, Infinite) and other is not self:
            raise Undefined("∞ - ∞ is undefined")
        return self

    def times(self, other: Number) -> Number:
        if not other:
            raise Undefined("0 times ∞ is undefined")
        return INFINITY if sign(other) == self._sign else MINUS_INFINITY

    def inverse(self) -> Number:
        return ZERO

    def root(self, degree: int) -> Number:
        return self

    def sign(self) -> int:
        return self._sign

    def to_sympy(self) -> Expr:
        import sympy

        return self._sign * sympy.oo

    def __lt__(self, other: Operand) -> bool:
        return other is not self and self._sign < 0

    def __gt__(self, other: Operand) -> bool:
        return other is not self and self._sign > 0

    def __le__(self, other: Operand) -> bool:
        return not self > other

    def __ge__(self, other: Operand) -> bool:
        return not self < other

    def __float__(self) -> float:
        return self._sign * inf

    def __repr__(self) -> str:
        return "infinity" if self._sign > 0 else "-infinity"


INFINITY, MINUS_INFINITY = Infinite(1), Infinite(-1)
