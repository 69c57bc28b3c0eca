"""Expressions in symbols: quotients of polynomials in the symbols and in roots.

By default a symbol is generic: an expression is zero only if it is zero for all values, and it has
a sign only if sympy's assumptions give it one. Within `signs_from`, an oracle gives the signs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import prod
from typing import TYPE_CHECKING, Any

from flint import fmpq, fmpq_mpoly

from exactsubset.errors import CannotTell, Undefined
from exactsubset.numbers import atoms
from exactsubset.numbers.atoms import Root
from exactsubset.numbers.quantity import ONE, ZERO, Number, Quantity, total
from exactsubset.numbers.surd import Surd, rational_root

if TYPE_CHECKING:
    from sympy import Expr

_oracle: ContextVar[Callable[[fmpq_mpoly], int] | None] = ContextVar("oracle", default=None)


@contextmanager
def signs_from(oracle: Callable[[fmpq_mpoly], int]) -> Iterator[None]:
    token = _oracle.set(oracle)
    try:
        yield
    finally:
        _oracle.reset(token)


class Symbolic(Quantity):
    __slots__ = ("denominator", "numerator")
    generality = 3

    def __init__(self, numerator: fmpq_mpoly, denominator: fmpq_mpoly | None = None) -> None:
        self.numerator = numerator
        self.denominator = numerator.context().constant(1) if denominator is None else denominator

    @staticmethod
    def variable(symbol: str | Expr) -> Symbolic:
        """A name stands for sympy's plain `Symbol` of that name."""
        plain = not isinstance(symbol, str) and symbol == type(symbol)(symbol.name)
        return Symbolic(atoms.atom(str(symbol) if plain else symbol))

    def plus(self, other: Number) -> Number:
        a, b, c, d = self._parts(other)
        return _quotient(a + c, b) if b == d else _quotient(a * d + c * b, b * d)

    def times(self, other: Number) -> Number:
        a, b, c, d = self._parts(other)
        return _quotient(a * c, b * d)

    def inverse(self) -> Number:
        return _quotient(self.denominator, self.numerator)

    def root(self, degree: int) -> Number:
        if not self:
            return ZERO
        below = Symbolic(self.denominator)
        if not self.denominator.is_constant():
            above = _quotient(self.numerator * self.denominator ** (degree - 1))
            above = (
                above.root(degree) if isinstance(above, Quantity) else rational_root(above, degree)
            )
            return above / (abs(below) if degree == 2 else below)
        content, factors = self.numerator.factor_squarefree()
        inside = self.denominator * (1 if content > 0 else -1)
        outside = rational_root(abs(content), degree)
        for factor, power in factors:
            inside *= factor ** (power % degree)
            if power >= degree:
                whole = _quotient(factor ** (power // degree))
                outside = outside * (abs(whole) if degree == 2 else whole)
        if degree == 2 and (-inside).is_one():
            raise Undefined(f"the square root of {self} is complex, not real")
        if inside.is_constant():
            return outside * inside.leading_coefficient()
        return outside * Symbolic(atoms.atom(Root(degree, inside)))

    def sign(self) -> int:
        if oracle := _oracle.get():
            below = 1 if self.denominator.is_constant() else oracle(self.denominator)
            return oracle(self.numerator) * below
        expression = self.to_sympy()
        if expression.is_positive or expression.is_negative:
            return 1 if expression.is_positive else -1
        raise CannotTell(f"the sign of {self} depends on the values of its symbols")

    def bits(self) -> int:
        parts = self.numerator, self.denominator
        size = sum(c.height_bits() + 8 for part in parts for c in part.coeffs())
        return size + 200 * int(max(part.total_degree() for part in parts))

    def to_sympy(self) -> Expr:
        from sympy import Mul

        return Mul(*_factors(self.numerator), *(1 / f for f in _factors(self.denominator)))

    def __abs__(self) -> Number:
        try:
            return super().__abs__()
        except CannotTell:
            above, below = (
                abs(part.leading_coefficient())
                if part.is_constant()
                else Symbolic(atoms.atom(Root(2, atoms.reduce(part * part))))
                for part in (self.numerator, self.denominator)
            )
            return above / below

    def __bool__(self) -> bool:
        if oracle := _oracle.get():
            return oracle(self.numerator) != 0
        if _known_nonzero(self.numerator):
            return True
        raise CannotTell(f"whether {self} is zero depends on the values of its symbols")

    def __str__(self) -> str:
        return str(self.to_sympy()).replace("**", "^")

    __repr__ = __str__

    def _parts(self, other: Number) -> list[fmpq_mpoly]:
        lifted = _lift(other)
        return atoms.together(
            self.numerator, self.denominator, lifted.numerator, lifted.denominator
        )


def _quotient(above: fmpq_mpoly, below: fmpq_mpoly | None = None) -> Number:
    """In lowest terms. A square root leaves the denominator if that makes the whole no longer."""
    above, below = _cancel(above, above.context().constant(1) if below is None else below)
    for name, root in atoms.roots(below):
        conjugate = 2 * (below % atoms.generator(below, name)) - below
        if root.degree == 2 and conjugate != below and atoms.reduce(below * conjugate):
            a, b = _cancel(above * conjugate, below * conjugate)
            if len(a) + len(b) <= len(above) + len(below) and _known_nonzero(conjugate):
                above, below = a, b
    if above.is_constant() and below.is_constant():
        return above.leading_coefficient()
    return Symbolic(above, below)


def _cancel(above: fmpq_mpoly, below: fmpq_mpoly) -> tuple[fmpq_mpoly, fmpq_mpoly]:
    above, below = atoms.reduce(above), atoms.reduce(below)
    common = above.gcd(below) * below.leading_coefficient()
    return above / common, below / common


def _known_nonzero(polynomial: fmpq_mpoly) -> bool:
    """At the oracle's point or, if there is none, for almost all values of the symbols."""
    if oracle := _oracle.get():
        return oracle(polynomial) != 0
    if not atoms.roots(polynomial):
        return not polynomial.is_zero()
    return not atoms.annihilator(polynomial).subs({atoms.VALUE: 0}).is_zero()


def _lift(x: Number) -> Symbolic:
    if isinstance(x, Surd):
        x = total(
            prod((_lift_root(*radical) for radical in radicals), start=ONE) * coefficient
            for coefficient, radicals in x.terms()
        )
    if isinstance(x, fmpq):
        return Symbolic(atoms.constant(1) * x)
    if isinstance(x, Symbolic):
        return x
    raise CannotTell("symbols cannot be mixed with pi, logarithms or exponentials")


def _lift_root(degree: int, radicand: Number) -> Number:
    """The root of a whole number goes in by its prime factors, so that √6 is √2 times √3."""
    if not isinstance(radicand, fmpq):
        return Symbolic(atoms.atom(Root(degree, _lift(radicand).numerator)))
    powers = (
        Symbolic(atoms.atom(Root(degree, atoms.constant(int(prime))))) ** int(power)
        for prime, power in radicand.p.factor_smooth(15, 0)
    )
    return prod(powers, start=ONE)


def _factors(polynomial: fmpq_mpoly) -> Iterator[Expr]:
    """The content and the repeated factors taken out, as in 3(1 - t²) or (a - b)²."""
    import sympy

    content, factors = polynomial.factor_squarefree()
    for factor, power in factors:
        sign = -1 if not any(factor.monoms()[-1]) and factor.coeffs()[-1] < 0 else 1
        content *= sign ** int(power)
        yield _expression(factor * sign) ** int(power)
    yield sympy.Rational(int(content.p), int(content.q))


def _expression(polynomial: fmpq_mpoly) -> Expr:
    import sympy

    def meaning(name: str) -> Any:
        match atoms.meaning_of(name):
            case Root(2, radicand):
                return sympy.sqrt(_expression(radicand))
            case Root(degree, radicand):
                return sympy.real_root(_expression(radicand), degree)
            case symbol:
                return sympy.Symbol(symbol) if isinstance(symbol, str) else symbol

    bases = list(map(meaning, atoms.variables(polynomial)))
    terms = (
        sympy.Mul(sympy.Rational(int(c.p), int(c.q)), *map(pow, bases, map(int, exponents)))
        for exponents, c in polynomial.terms()
    )
    return sympy.Add(*terms)
