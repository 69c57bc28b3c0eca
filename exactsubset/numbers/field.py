"""Real number fields built by adjoining roots, one of prime degree at a time.

An element is a polynomial in the roots, reduced so that each has a power below its degree.
A root is adjoined only if the field lacks it, so that form is unique: zero is the zero polynomial.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import count, product
from math import prod

from flint import arb, ctx, fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from exactsubset.errors import Refused
from exactsubset.numbers.quantity import precisions

MAX_DEGREE = 64  # six independent square roots
_MAX_WORK = 1_000_000  # about a second's worth of characteristic polynomial
_SLOTS = 7  # one more, for the root on trial

# In this order a later root outranks all earlier ones, as division by its relation needs.
RING = fmpq_mpoly_ctx.get(("r", _SLOTS), "lex")
ROOTS = RING.gens()[::-1]


class Field:
    """Root i is the real `degrees[i]`-th root of `radicands[i]`, a polynomial in earlier roots."""

    def __init__(self, degrees: tuple[int, ...] = (), radicands: tuple[fmpq_mpoly, ...] = ()):
        self.degrees, self.radicands = degrees, radicands
        self.dimension = prod(degrees)
        self._relations = [r**k - a for r, k, a in zip(ROOTS, degrees, radicands, strict=False)]
        self._balls: dict[int, list[arb]] = {}
        self._extensions: dict[tuple[int, str], tuple[Field, fmpq_mpoly]] = {}

    def reduce(self, element: fmpq_mpoly) -> fmpq_mpoly:
        for relation in reversed(self._relations):
            element %= relation
        return element

    def invert(self, element: fmpq_mpoly) -> fmpq_mpoly:
        """Clear one root at a time, last first: by its conjugate, if it is a square root."""
        numerator = RING.constant(1)
        for slot in reversed(range(len(self.degrees))):
            if element.degrees()[_SLOTS - 1 - slot] <= 0:
                continue
            if self.degrees[slot] != 2:
                one = fmpq_mat(self.dimension, 1, [0] * (self.dimension - 1) + [1])
                solution = self._multiplication(element).transpose().solve(one)
                return self.reduce(numerator * self._element(solution.transpose(), 0))
            conjugate = 2 * (element % ROOTS[slot]) - element
            numerator, element = (
                self.reduce(numerator * conjugate),
                self.reduce(element * conjugate),
            )
        return numerator / element.leading_coefficient()

    def ball(self, element: fmpq_mpoly) -> arb:
        if ctx.prec not in self._balls:
            roots: list[arb] = []
            for degree, radicand in zip(self.degrees, self.radicands, strict=True):
                roots.append(real_root(_value(radicand, roots), degree))
            self._balls[ctx.prec] = roots
        return _value(element, self._balls[ctx.prec])

    def adjoin(self, degree: int, radicand: fmpq_mpoly) -> tuple[Field, fmpq_mpoly]:
        """A field that holds the real root, and the root in it. It is this field if it can be."""
        key = degree, str(radicand)
        if key not in self._extensions:
            if len(self._extensions) > 1000:
                self._extensions.clear()
            self._extensions[key] = self._extend(degree, radicand)
        return self._extensions[key]

    def _extend(self, degree: int, radicand: fmpq_mpoly) -> tuple[Field, fmpq_mpoly]:
        trial = Field((*self.degrees, degree), (*self.radicands, radicand))
        if all(a.is_constant() for a in trial.radicands):
            known = self._product_of_roots(degree, radicand.leading_coefficient())
        elif trial.dimension > 2 * MAX_DEGREE:
            known = None
        else:
            height = max(c.height_bits() for a in trial.radicands for c in a.coeffs())
            if height * trial.dimension**2 > _MAX_WORK:
                raise Refused("this nested root has too many digits and roots under it")
            known = trial._last_root_in_earlier_ones()
        if known is not None:
            return self, known
        if trial.dimension > MAX_DEGREE:
            raise Refused(
                "too many independent roots are mixed here",
                f"the limit is six square roots, or others whose degrees multiply to {MAX_DEGREE}",
            )
        return trial, ROOTS[len(self.degrees)]

    def _product_of_roots(self, degree: int, radicand: fmpq) -> fmpq_mpoly | None:
        """Real roots of rationals are related only through products (Besicovitch, Mordell)."""
        for exponents in self._basis:
            monomial = RING.term(1, exponents)
            if (power := self.reduce(monomial**degree)).is_constant():
                ratio = radicand / power.leading_coefficient()
                size = fmpq(abs(ratio.p).root(degree), ratio.q.root(degree))
                if size**degree == abs(ratio):
                    return monomial * (size if ratio > 0 else -size)
        return None

    def _last_root_in_earlier_ones(self) -> fmpq_mpoly | None:
        """The ring is a field exactly when a generator of it has an irreducible polynomial."""
        roots = ROOTS[: len(self.degrees)]
        for shift in count(1):
            generator = sum((shift**i * r for i, r in enumerate(roots)), RING.constant(0))
            _, factors = self._multiplication(generator).charpoly().factor()
            if all(multiplicity == 1 for _, multiplicity in factors):
                break
        if len(factors) == 1:
            return None
        # The factor that vanishes at the real roots spans every relation that they satisfy.
        relation = RING.constant(0)
        for coefficient in reversed(self._vanishing([f for f, _ in factors], generator).coeffs()):
            relation = self.reduce(relation * generator + coefficient)
        relations, rank = self._multiplication(relation).rref()
        return roots[-1] - self._element(relations, rank - 1)

    def _vanishing(self, factors: list[fmpq_poly], element: fmpq_mpoly) -> fmpq_poly:
        bits = precisions()
        while len(factors) > 1:
            with ctx.workprec(next(bits)):
                x = self.ball(element)
                factors = [
                    f
                    for f in factors
                    if 0 in sum((c * x**i for i, c in enumerate(f.coeffs())), arb())
                ]
        return factors[0]

    @cached_property
    def _basis(self) -> list[tuple[int, ...]]:
        """The exponents of the reduced monomials, highest first, so that 1 comes last."""
        degrees = (1,) * (_SLOTS - len(self.degrees)) + self.degrees[::-1]
        return list(product(*map(range, degrees)))[::-1]

    def _multiplication(self, element: fmpq_mpoly) -> fmpq_mat:
        """Row i holds the coordinates of the element times basis monomial i."""
        rows = (self.reduce(element * RING.term(1, m)).to_dict() for m in self._basis)
        return fmpq_mat([[row.get(m, 0) for m in self._basis] for row in rows])

    def _element(self, coordinates: fmpq_mat, row: int) -> fmpq_mpoly:
        return RING.from_dict({m: coordinates[row, j] for j, m in enumerate(self._basis)})


RATIONALS = Field()


@lru_cache(maxsize=4096)
def join(first: Field, second: Field) -> tuple[Field, tuple[fmpq_mpoly, ...]]:
    """A field that extends the first and holds the second, and the second's roots in it."""
    images = list(ROOTS)
    for slot, (degree, radicand) in enumerate(zip(second.degrees, second.radicands, strict=True)):
        first, images[slot] = first.adjoin(degree, first.reduce(radicand.compose(*images[::-1])))
    return first, tuple(images[::-1])


def real_root(x: arb, degree: int) -> arb:
    """Arb's own root takes only an interval that lies above 0."""
    if 0 in x:
        return arb(0, x.abs_upper().root(degree).abs_upper())
    return -(-x).root(degree) if x < 0 else x.root(degree)


def _value(element: fmpq_mpoly, roots: list[arb]) -> arb:
    value = arb()
    for exponents, coefficient in element.terms():
        powers = (r**e for r, e in zip(roots, reversed(exponents), strict=False) if e)
        value += prod(powers, start=arb(coefficient))
    return value
