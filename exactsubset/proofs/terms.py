"""Numbers, vectors and statements about any number of rows, as trees. Nothing here reasons.

| op | args |
|---|---|
| number; scalar, vector, flag | a rational; a name |
| named | a label, and the term that it stands for |
| + * / ^ · | two operands; in `*` the first is a number |
| project | a space and a vector |
| = < <=; and, or, not | operands |
| rank; slope | a space; a space and the name of one of its vectors |
| cases | a statement, the number if it holds, and the number if not |
| score; within | a search and a size; two of these, the first inside the second |
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from flint import fmpq

from exactsubset.errors import InputError

#: The span of the named vectors and blocks of vectors. A subset of the names spans a subspace.
Space: TypeAlias = frozenset[str]
Kind: TypeAlias = Literal["number", "vector", "statement"]
Operand: TypeAlias = "Term | int | Fraction | fmpq"


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Term:
    """`u @ v` is the inner product. Terms are compared by identity: a statement needs `equal`."""

    kind: Kind
    op: str
    args: tuple[Any, ...]

    def __add__(self, other: Operand) -> Term:
        other = as_term(other)
        return Term(_expect(self.kind, other), "+", (self, other))

    def __sub__(self, other: Operand) -> Term:
        return self + -as_term(other)

    def __neg__(self) -> Term:
        return -1 * self

    def __mul__(self, other: Operand) -> Term:
        a, b = (as_term(other), self) if self.kind == "vector" else (self, as_term(other))
        _expect("number", a)
        return Term(_expect("vector" if b.kind == "vector" else "number", b), "*", (a, b))

    def __truediv__(self, other: Operand) -> Term:
        if self.kind == "vector":
            return as_term(1) / other * self
        return Term(_expect("number", self, b := as_term(other)), "/", (self, b))

    def __pow__(self, exponent: int) -> Term:
        if not isinstance(exponent, int) or exponent < 1:
            raise InputError("an exponent in a proof is a positive whole number")
        return Term(_expect("number", self), "^", (self, exponent))

    def __matmul__(self, other: Term) -> Term:
        _expect("vector", self, other)
        return Term("number", "·", (self, other))

    def __radd__(self, other: Operand) -> Term:
        return as_term(other) + self

    def __rsub__(self, other: Operand) -> Term:
        return as_term(other) - self

    def __rmul__(self, other: Operand) -> Term:
        return as_term(other) * self

    def __rtruediv__(self, other: Operand) -> Term:
        return as_term(other) / self

    def __le__(self, other: Operand) -> Term:
        return self._compared("<=", as_term(other))

    def __lt__(self, other: Operand) -> Term:
        return self._compared("<", as_term(other))

    def __ge__(self, other: Operand) -> Term:
        return as_term(other) <= self

    def __gt__(self, other: Operand) -> Term:
        return as_term(other) < self

    def __invert__(self) -> Term:
        return Term(_expect("statement", self), "not", (self,))

    def __bool__(self) -> bool:
        raise InputError("a term is neither true nor false until it is proved")

    def __repr__(self) -> str:
        from exactsubset.proofs.notation import text

        return text(self)

    def _compared(self, relation: str, other: Term) -> Term:
        _expect("number", self, other)
        return Term("statement", relation, (self, other))


def as_term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    if isinstance(value, bool) or not isinstance(value, int | Fraction | fmpq):
        hint = "write equal(a, b) for a = b" if isinstance(value, bool) else "use a Fraction"
        raise InputError(f"{value!r} is not a term", hint)
    return Term("number", "number", (fmpq(value.numerator, value.denominator),))


def vector(name: str) -> Term:
    """Any vector, with any number of entries."""
    return Term("vector", "vector", (name,))


def scalar(name: str) -> Term:
    """Any real number."""
    return Term("number", "scalar", (name,))


def named(label: str, term: Term) -> Term:
    """The same term, printed as its label."""
    return Term(term.kind, "named", (label, term))


class Projector:
    """On the span of these vectors and blocks. A name that is no vector's is any set of columns."""

    def __init__(self, *names: str) -> None:
        self.space: Space = frozenset(names)

    def __call__(self, v: Term) -> Term:
        return Term(_expect("vector", v), "project", (self.space, v)) if self.space else 0 * v


def square(v: Term) -> Term:
    """The squared length of a vector, or the square of a number."""
    return v @ v if v.kind == "vector" else v**2


def equal(a: Term, b: Operand) -> Term:
    """Beside a vector, 0 is the zero vector."""
    a, b = as_term(a), as_term(b)
    if a.kind == "vector" and b.op == "number" and not b.args[0]:
        b = named("0", 0 * a)
    _expect("vector" if a.kind == "vector" else "number", a, b)
    return Term("statement", "=", (a, b))


def unequal(a: Term, b: Operand) -> Term:
    return ~equal(a, b)


def all_of(statements: Iterable[Term]) -> Term:
    return Term("statement", "and", tuple(statements))


def any_of(statements: Iterable[Term]) -> Term:
    return Term("statement", "or", tuple(statements))


def implies(condition: Term, conclusion: Term) -> Term:
    return any_of([~condition, conclusion])


def cases(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return Term("number", "cases", (condition, as_term(then), as_term(otherwise)))


def first_of(alternatives: Sequence[tuple[Term, Term]]) -> Term:
    """The first number whose statement holds, or else the last."""
    number = alternatives[-1][1]
    for condition, then in reversed(alternatives[:-1]):
        number = cases(condition, then, number)
    return number


def subterms(*terms: Term) -> Iterator[Term]:
    """Each of these terms and of those within them, once."""
    stack, seen = list(reversed(terms)), set()
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            yield term
            stack += [arg for arg in reversed(term.args) if isinstance(arg, Term)]


def _expect(kind: Kind, *terms: Term) -> Kind:
    for term in terms:
        if term.kind != kind:
            raise InputError(f"expected a {kind}, found a {term.kind}")
    return kind
