"""Numbers that are not algebraic, such as an AIC, known through intervals of any precision."""

from __future__ import annotations

from collections.abc import Callable
from operator import add, mul, truediv
from typing import TYPE_CHECKING, Any

from flint import arb, ctx, fmpq

from exactsubset.errors import Refused
from exactsubset.numbers.field import real_root
from exactsubset.numbers.quantity import ONE, ZERO, Number, Operand, Quantity, ball, balls

if TYPE_CHECKING:
    from sympy import Expr

MAX_BITS = 1 << 14
MAX_EXPONENT = 100_000


class Real(Quantity):
    """`function(*arguments)`, where the function maps intervals to an interval.

    `closed_form(sympy, *arguments)` gives the same value as a sympy expression. Intervals can
    show that two values differ but never that they are equal: that raises `CannotTell`.
    """

    __slots__ = ("_arguments", "_closed_form", "_function", "_last")
    generality = 2

    def __init__(
        self, function: Callable[..., arb], closed_form: Callable[..., Any], *arguments: Number
    ) -> None:
        self._function, self._closed_form, self._arguments = function, closed_form, arguments
        self._last = 0, arb()

    def plus(self, other: Number) -> Number:
        return Real(add, lambda _, a, b: a + b, self, other)

    def __sub__(self, other: Operand) -> Number:
        return ZERO if other is self else super().__sub__(other)

    def times(self, other: Number) -> Number:
        if isinstance(other, fmpq) and not other:
            return ZERO
        return Real(mul, lambda _, a, b: a * b, self, other)

    def inverse(self) -> Number:
        return Real(truediv, lambda _, a, b: a / b, ONE, self)

    def root(self, degree: int) -> Number:
        return Real(lambda x: real_root(x, degree), lambda s, x: s.real_root(x, degree), self)

    def sign(self) -> int:
        return next(1 if b > 0 else -1 for b in balls(self, MAX_BITS) if b > 0 or b < 0)

    def ball(self) -> arb:
        if self._last[0] != ctx.prec:
            self._last = ctx.prec, self._function(*map(ball, self._arguments))
        return self._last[1]

    def factors(self) -> tuple[Number, ...]:
        return self._arguments if self._function is mul else (self,)

    def bits(self) -> int:
        mantissa, exponent = self.ball().mid().man_exp()
        return abs(int(exponent) + mantissa.bit_length()) + 1

    def to_sympy(self) -> Expr:
        import sympy

        forms = (sympy.Rational(int(x.p), int(x.q)) if isinstance(x, fmpq) else x.to_sympy()
                 for x in self._arguments)  # fmt: skip
        return self._closed_form(sympy, *forms)

    def __repr__(self) -> str:
        return f"Real({self.ball()})"


PI = Real(arb.pi, lambda s: s.pi)


def exp(x: Number) -> Number:
    if abs(x) > MAX_EXPONENT:
        raise Refused(f"exp takes a number of size at most {MAX_EXPONENT:,}")
    return Real(arb.exp, lambda s, a: s.exp(a), x) if x else ONE
