"""Real algebraic numbers as places on a line: their order, and the sign of a polynomial there."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import Any

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_poly, fmpz_poly

from exactsubset.numbers import atoms
from exactsubset.numbers.atoms import Root
from exactsubset.numbers.field import real_root
from exactsubset.numbers.powers import root
from exactsubset.numbers.quantity import Number, precisions


@dataclass(frozen=True)
class Point:
    """The real root number `index`, counted from the left, of an irreducible polynomial."""

    coefficients: tuple[int, ...]
    index: int = 0

    @staticmethod
    def rational(x: fmpq) -> Point:
        return Point((-int(x.p), int(x.q)))

    def ball(self) -> arb:
        return _real_roots(self.coefficients, ctx.prec)[self.index]

    def number(self) -> Number | None:
        """The point as a rational or a surd, if its degree is at most 2."""
        match self.coefficients:
            case (c, b):
                return fmpq(-c, b)
            case (c, b, a):
                return (root(fmpq(b * b - 4 * a * c)) * (2 * self.index - 1) - b) / (2 * a)
        return None

    def __lt__(self, other: Point) -> bool:
        if self == other:
            return False
        bits = precisions()
        while True:
            with ctx.workprec(next(bits)):
                if not self.ball().overlaps(other.ball()):
                    return self.ball() < other.ball()

    def sign_of(self, polynomial: fmpq_mpoly) -> int:
        """The sign of a polynomial in one symbol and in roots, with the symbol at this point."""
        bits, least = precisions(), None
        while True:
            with ctx.workprec(next(bits)):
                value = _value(polynomial, self.ball())
                if value > 0 or value < 0:
                    return 1 if value > 0 else -1
                least = least or self._least_nonzero(polynomial)
                if value.abs_upper() < least:
                    return 0

    def _least_nonzero(self, polynomial: fmpq_mpoly) -> fmpq:
        """Cauchy's bound on the nonzero roots of a rational polynomial that the value solves."""
        result = atoms.annihilator(polynomial)
        for name in atoms.variables(result)[1:]:
            if not isinstance(atoms.meaning_of(name), Root):
                t = atoms.generator(result, name)
                minimal = sum((c * t**i for i, c in enumerate(self.coefficients)), 0 * t)
                result = result.resultant(minimal, name)
        sizes = [abs(c) for c in result.coeffs()]
        return sizes[-1] / (sizes[-1] + max(sizes))


def turning_points(polynomial: fmpq_mpoly) -> list[Point]:
    """Points between which a polynomial in one symbol and in roots keeps its sign.

    It is continuous, and is one of its conjugates. It can leave or reach 0 only where the product
    of those conjugates that are not always 0 vanishes.
    """
    product = atoms.without_zeros(atoms.annihilator(polynomial)).subs({atoms.VALUE: 0})
    by_power = {sum(exponents): c for exponents, c in product.terms()}
    dense = fmpq_poly([by_power.get(power, 0) for power in range(max(by_power) + 1)])
    factors = (tuple(map(int, factor.coeffs())) for factor, _ in dense.numer().factor()[1])
    return [Point(f, index) for f in factors for index in range(len(_real_roots(f, 64)))]


def between(low: Point | None, high: Point | None) -> fmpq:
    """A simple rational strictly between two points. None is an end of the line."""
    bits = precisions()
    while True:
        with ctx.workprec(next(bits)):
            a = None if low is None else _exact(low.ball().upper())
            b = None if high is None else _exact(high.ball().lower())
        if a is None or b is None or a < b:
            return _simplest(a, b)


def _simplest(a: fmpq | None, b: fmpq | None) -> fmpq:
    """The rational of least denominator in an open interval, by continued fractions."""
    if (a is None or a < 0) and (b is None or b > 0):
        return fmpq(0)
    if a is None or a < 0:
        return -_simplest(-b if b else fmpq(0), None if a is None else -a)
    wholes = []
    while b is not None and (whole := a.floor()) + 1 >= b:
        wholes.append(whole)
        a, b = 1 / (b - whole), None if a == whole else 1 / (a - whole)
    result = fmpq(a.floor() + 1)
    for whole in reversed(wholes):
        result = whole + 1 / result
    return result


def _exact(x: arb) -> fmpq:
    mantissa, exponent = x.man_exp()
    return mantissa * fmpq(2) ** exponent


@lru_cache(maxsize=4096)
def _real_roots(coefficients: tuple[int, ...], bits: int) -> list[arb]:
    """Arb isolates the real roots first, in rising order, with an imaginary part of exactly 0."""
    with ctx.workprec(bits):
        # The type stub leaves out the multiplicities.
        found: Any = fmpz_poly(list(coefficients)).complex_roots()
    return [z.real for z, _ in found if z.imag.is_zero()]


def _value(polynomial: fmpq_mpoly, symbol: arb) -> arb:
    def atom(name: str) -> arb:
        meaning = atoms.meaning_of(name)
        if isinstance(meaning, Root):
            return real_root(_value(meaning.radicand, symbol), meaning.degree)
        return symbol

    names, used = atoms.variables(polynomial), polynomial.degrees()
    values = [
        atom(name) if degree > 0 else arb(1) for name, degree in zip(names, used, strict=True)
    ]
    result = arb()
    for exponents, coefficient in polynomial.terms():
        result += prod(
            (x**e for x, e in zip(values, exponents, strict=True)), start=arb(coefficient)
        )
    return result
