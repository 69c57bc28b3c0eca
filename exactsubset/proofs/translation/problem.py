"""A claim in terms, ready to be reasoned about."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from math import comb, prod
from typing import NamedTuple

from exactsubset.proofs.terms import Term, all_of, subterms
from exactsubset.proofs.translation.values import Listing, Models


class Extent(NamedTuple):
    """Roughly how hard a term is to expand."""

    #: In the vectors, where any other unknown counts as an inner product.
    degree: int
    monomials: int
    #: The number of nodes, if nothing were shared.
    size: int


@dataclass(frozen=True)
class Problem:
    """The claim is true if `goal` follows from the `given` statements."""

    goal: Term
    #: Each with its reason: a definition, a hypothesis, or that a term is defined.
    given: tuple[tuple[Term, str], ...]
    #: Where the terms are defined, in words.
    conditions: tuple[str, ...]
    models: Models
    predictors: Listing
    blocks: frozenset[str]

    @cached_property
    def terms(self) -> list[Term]:
        return list(subterms(self._whole))

    @cached_property
    def extent(self) -> Extent:
        @cache
        def of(term: Term) -> Extent:
            inside = [of(arg) for arg in term.args if isinstance(arg, Term)]
            if not inside:
                return Extent({"number": 0, "vector": 1}.get(term.op, 2), 1, 1)
            degrees, counts, sizes = zip(*inside, strict=True)
            degree, monomials = max(degrees), max(counts)
            if term.op == "^":
                power = term.args[1]
                degree, monomials = degree * power, comb(monomials + power - 1, power)
            elif term.op in ("*", "/", "·"):
                degree, monomials = sum(degrees), monomials if term.op == "·" else prod(counts)
            elif term.op == "+":
                monomials = sum(counts)
            return Extent(degree, min(monomials, 10**9), 1 + sum(sizes))

        return of(self._whole)

    @property
    def linear(self) -> bool:
        """In the inner products, each of which has degree 2."""
        return self.extent.degree <= 2

    @property
    def _whole(self) -> Term:
        return all_of([self.goal, *(statement for statement, _ in self.given)])
