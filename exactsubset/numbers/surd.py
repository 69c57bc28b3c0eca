"""Irrational numbers made from rationals by arithmetic and real roots."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, fmpq, fmpq_mpoly, fmpz

from exactsubset.numbers.field import RATIONALS, RING, Field, join
from exactsubset.numbers.quantity import Number, Quantity, balls, floor

if TYPE_CHECKING:
    from sympy import Expr


class Radical(NamedTuple):
    degree: int
    radicand: Number


class Surd(Quantity):
    """Never rational, hence never zero: a rational result comes back as an `fmpq`."""

    __slots__ = ("_inverse", "element", "field")
    generality = 1

    def __init__(self, field: Field, element: fmpq_mpoly) -> None:
        self.field, self.element = field, element
        self._inverse: Number | None = None

    def plus(self, other: Number) -> Number:
        field, a, b = self._together(other)
        return _number(field, a + b)

    def times(self, other: Number) -> Number:
        field, a, b = self._together(other)
        return _number(field, a * b if isinstance(b, fmpq) else field.reduce(a * b))

    def inverse(self) -> Number:
        if self._inverse is None:
            self._inverse = _number(self.field, self.field.invert(self.element))
        return self._inverse

    def root(self, degree: int) -> Number:
        return _number(*self.field.adjoin(degree, self.element))

    def sign(self) -> int:
        return next(1 if b > 0 else -1 for b in balls(self) if b > 0 or b < 0)

    def ball(self) -> arb:
        return self.field.ball(self.element)

    def bits(self) -> int:
        """Inverting a sum multiplies its conjugates together, so each term counts in full."""
        radicands = [c for radicand in self.field.radicands for c in radicand.coeffs()]
        longest = max(c.height_bits() for c in (*self.element.coeffs(), *radicands))
        return longest * (self.field.dimension if len(self.element) > 1 else 1) // 2

    def terms(self) -> Iterator[tuple[fmpq, list[Radical]]]:
        """The sum as a person writes it, with √2·√6 merged into 2√3."""
        field = self.field
        for exponents, coefficient in reversed(list(self.element.terms())):
            merged: dict[int, Number] = {}
            for degree, radicand, power in zip(
                field.degrees, field.radicands, reversed(exponents), strict=False
            ):
                if power:
                    merged[degree] = _number(field, radicand) ** int(power) * merged.get(degree, 1)
            radicals = []
            for degree, inside in merged.items():
                if isinstance(inside, fmpq):
                    outside, inside = _split_root(inside, degree)
                    coefficient *= outside
                radicals.append(Radical(degree, inside))
            yield coefficient, radicals

    def to_sympy(self) -> Expr:
        import sympy

        def convert(x: Number) -> Expr:
            return sympy.Rational(int(x.p), int(x.q)) if isinstance(x, fmpq) else x.to_sympy()

        def real_root(k: int, x: Number) -> Expr:
            return sympy.root(convert(x), k) if x > 0 else -sympy.root(convert(-x), k)

        return sympy.Add(
            *(sympy.Mul(convert(c), *(real_root(*r) for r in roots)) for c, roots in self.terms())
        )

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        # Equal surds may live in different fields; their leading digits agree all the same.
        return hash(floor(self * (1 << 40)))

    def __repr__(self) -> str:
        return f"Surd({self.to_sympy()})"

    def _together(self, other: Number) -> tuple[Field, fmpq_mpoly, fmpq_mpoly | fmpq]:
        if isinstance(other, fmpq):
            return self.field, self.element, other
        assert isinstance(other, Surd)
        if other.field is self.field:
            return self.field, self.element, other.element
        # A fixed choice of the base makes a long computation settle in one field.
        base, guest = sorted((self, other), key=lambda x: (-x.field.dimension, id(x.field)))
        field, images = join(base.field, guest.field)
        return field, base.element, field.reduce(guest.element.compose(*images))


def rational_root(x: fmpq, degree: int) -> Number:
    """The real root of prime degree."""
    outside, inside = _split_root(x, degree)
    if inside == 1:
        return outside
    return _number(*RATIONALS.adjoin(degree, RING.constant(inside))) * outside


def _split_root(x: fmpq, degree: int) -> tuple[fmpq, fmpq]:
    """The root of x as a rational times the root of a small integer: √(8/3) is 2/3 times √6."""
    if not x:
        return x, fmpq(1)
    outside, inside = fmpq(1 if x > 0 else -1, x.q), fmpz(1)
    rest = abs(x.p) * x.q ** (degree - 1)
    # Trial division only: a large repeated factor left inside is untidy, never wrong.
    factors = [(rest, 1)] if rest.bit_length() > 2000 else rest.factor_smooth(15, 0)
    for factor, power in factors:
        if (whole := factor.root(degree)) ** degree == factor:
            factor, power = whole, power * degree
        outside *= factor ** (power // degree)
        inside *= factor ** (power % degree)
    return outside, fmpq(inside)


def _number(field: Field, element: fmpq_mpoly) -> Number:
    return element.leading_coefficient() if element.is_constant() else Surd(field, element)
