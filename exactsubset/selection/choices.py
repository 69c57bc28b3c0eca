"""What a search chooses at one size: one subset, or a tie that may be too vast to list."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb
from typing import TYPE_CHECKING, overload

from exactsubset.leastsquares import Measure, Source, Subset
from exactsubset.leastsquares.measures import RSS
from exactsubset.numbers import Number, brief, to_sympy

if TYPE_CHECKING:
    from sympy import Expr


@dataclass(frozen=True)
class Choice:
    subset: Subset
    score: Number | None
    measure: Measure = RSS

    @property
    def rss(self) -> Expr | None:
        """None where a table lacks the entry, or prints another measure."""
        return self.value if self.measure is RSS else None

    @property
    def value(self) -> Expr | None:
        """The RSS, or the figure of a table that prints another measure."""
        return None if self.score is None else to_sympy(self.measure.figure(self.score))

    def __repr__(self) -> str:
        figure = "not given" if self.score is None else brief(self.measure.figure(self.score))
        return f"{{{', '.join(sorted(self.subset))}}}: {self.measure.name} {figure}"


@dataclass(frozen=True)
class Family:
    """The subsets that hold all of `core` and any of `free`. They share one score."""

    core: Subset
    score: Number | None
    free: Subset = frozenset()

    def count(self, size: int) -> int:
        return comb(len(self.free), size - len(self.core)) if size >= len(self.core) else 0

    def __contains__(self, subset: Subset) -> bool:
        return self.core <= subset <= self.core | self.free

    def without(self, other: Family) -> Iterator[Family]:
        """Disjoint families that cover the members which `other` lacks."""
        span = other.core | other.free
        if not (other.core <= self.core | self.free and self.core <= span):
            yield self
            return
        core, free = self.core, self.free
        for name in sorted(self.free - other.free):
            free -= {name}
            inside, outside = (core | {name}, core) if name in span else (core, core | {name})
            yield Family(outside, self.score, free)
            core = inside


class Choices(Sequence[Choice]):
    """The subsets of one size that some way of breaking ties would choose.

    Where `missing` names entries that a table lacks, these are only the subsets still possible.
    """

    def __init__(
        self, source: Source, size: int, families: Sequence[Family], missing: Sequence[Subset] = ()
    ) -> None:
        position = {name: i for i, name in enumerate(source.names)}
        self.source, self.size = source, size
        self.families = tuple(
            sorted(
                (family for family in families if family.count(size)),
                key=lambda f: sorted(position[n] for n in next(_members(source, f, size))),
            )
        )
        #: `len`, without its limit of 2⁶³.
        self.total = sum(family.count(size) for family in self.families)
        self.missing = tuple(dict.fromkeys(missing)) if self.total > 1 else ()

    def __len__(self) -> int:
        return self.total

    def __bool__(self) -> bool:
        return self.total > 0

    def __iter__(self) -> Iterator[Choice]:
        for family in self.families:
            for subset in _members(self.source, family, self.size):
                yield Choice(subset, family.score, self.source.measure)

    def includes(self, subset: Subset) -> bool:
        return len(subset) == self.size and any(subset in family for family in self.families)

    def __contains__(self, item: object) -> bool:
        subset = item.subset if isinstance(item, Choice) else item
        return isinstance(subset, set | frozenset) and self.includes(frozenset(subset))

    @overload
    def __getitem__(self, index: int) -> Choice: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Choice, ...]: ...
    def __getitem__(self, index: int | slice) -> Choice | tuple[Choice, ...]:
        if isinstance(index, slice):
            return tuple(self[i] for i in range(self.total)[index])
        rank = range(self.total)[index]
        families = iter(self.families)
        while rank >= (family := next(families)).count(self.size):
            rank -= family.count(self.size)
        subset, free = set(family.core), self.source.ordered(family.free)
        for position, name in enumerate(free):
            if len(subset) < self.size:
                with_name = comb(len(free) - position - 1, self.size - len(subset) - 1)
                if rank < with_name:
                    subset.add(name)
                else:
                    rank -= with_name
        return Choice(frozenset(subset), family.score, self.source.measure)

    @property
    def scores(self) -> list[Number | None]:
        """The distinct scores. Greedy branches that tied at an earlier step may now differ."""
        distinct: list[Number | None] = []
        for family in self.families:
            if not any(family.score is s or family.score == s for s in distinct):
                distinct.append(family.score)
        return distinct

    def text(self, most: int = 4) -> str:
        """{A, B} or {A, C}; a vast tie as its rule, or as its first few with the count."""
        listing, first = self.source.listing, self.families[0]
        shown = " or ".join(f"{{{listing(choice.subset)}}}" for choice in islice(self, most))
        if self.total <= most:
            return shown
        if len(self.families) > 1:
            return f"{shown} or … ({self.total:,} in all)"
        rule = f"any subset that contains {{{listing(first.core)}}}" if first.core else "any subset"
        if len(first.core | first.free) < len(self.source.names):
            rule += f", within {{{listing(first.core | first.free)}}}"
        return f"{rule} ({self.total:,} in all)"

    def score_text(self) -> str:
        text, figure = self.source.text, self.source.measure.figure
        return " or ".join("?" if score is None else text(figure(score)) for score in self.scores)

    def __repr__(self) -> str:
        return f"{self.text()}: {self.source.measure.name} {self.score_text()}"


def _members(source: Source, family: Family, size: int) -> Iterator[Subset]:
    free = source.ordered(family.free) if family.free else ()
    return map(family.core.union, combinations(free, size - len(family.core)))
