"""What an expression stands for when the data is unknown."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from flint import fmpq

from exactsubset.errors import CannotTell
from exactsubset.numbers import ARITHMETIC, bounded
from exactsubset.proofs.terms import (
    Projector,
    Space,
    Term,
    all_of,
    any_of,
    named,
    scalar,
    square,
    vector,
)

ONES = "1"
TRUE, FALSE = all_of([]), any_of([])

#: Predictors as listed, each spelt as a claim writes it, so that none can be taken for ONES.
Listing: TypeAlias = tuple[str, ...]


class Unsupported(CannotTell):
    """A part of a claim that can be checked on data, but not reasoned about."""


@dataclass(frozen=True)
class Options:
    """A set of predictors. Exactly one of the statements holds, and it says which set."""

    each: tuple[tuple[Term, Listing], ...]

    @staticmethod
    def certain(names: Iterable[str]) -> Options:
        return Options(((TRUE, tuple(names)),))


@dataclass(frozen=True)
class Pick:
    search: str
    size: Term


@dataclass(frozen=True)
class Tie:
    """A set of subsets: each is a member where its statement holds."""

    members: dict[Space, Term]


@dataclass(frozen=True)
class Span:
    space: Space


@dataclass(frozen=True)
class Matrix:
    """What it does to a vector, and what its transpose does."""

    times: Callable[[Term], Term]
    transposed: Callable[[Term], Term]


@dataclass(frozen=True)
class Unbounded:
    """A number that is `finite` where `beyond` is 0. Elsewhere that is the sign of its ∞."""

    finite: Term
    beyond: Term


#: A tuple is a vector that is written out, or one of coefficients.
Value: TypeAlias = Term | tuple[Term, ...] | Options | Pick | Tie | Span | Matrix | Unbounded


@dataclass
class Models:
    """The terms for least-squares fits, each made once."""

    intercept: bool
    y: Term = field(default_factory=lambda: vector("y"))
    ones: Term = field(default_factory=lambda: vector(ONES))
    n: Term = field(default_factory=lambda: scalar("n"))
    #: Every space whose RSS or rank has been asked for.
    spaces: dict[Space, Term] = field(default_factory=dict)

    def space(self, names: Iterable[str]) -> Space:
        return frozenset([*names, *[ONES] * self.intercept])

    def residual(self, v: Term, space: Space) -> Term:
        return v - Projector(*space)(v)

    def rss(self, space: Space) -> Term:
        if space not in self.spaces:
            rss = square(self.residual(self.y, space))
            self.spaces[space] = named(f"RSS({self.listing(space)})", rss)
        return self.spaces[space]

    def rank(self, space: Space) -> Term:
        self.rss(space)
        return named(f"rank({self.listing(space)})", Term("number", "rank", (space,)))

    def listing(self, space: Space) -> str:
        return ", ".join(sorted(space - self.space([])))


def constant(term: Term) -> fmpq | None:
    """The term's value, if it is plain arithmetic on rationals."""
    match term.op, term.args:
        case "number", (x,):
            return fmpq(x)
        case "named", (_, inner):
            return constant(inner)
        case "+" | "*" | "/" | "^", (a, b) if term.kind == "number":
            a, b = constant(a), fmpq(b) if term.op == "^" else constant(b)
            if a is not None and b is not None and (b or term.op != "/"):
                value = bounded(ARITHMETIC[term.op](a, b))
                return value if isinstance(value, fmpq) else None
    return None
