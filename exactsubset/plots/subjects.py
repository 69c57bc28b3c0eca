"""What a plot may be given, and what it needs to know of the searches."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb
from typing import TypeAlias

from exactsubset.errors import InputError
from exactsubset.leastsquares import Source, Subset
from exactsubset.selection import (
    BestSubsets,
    Choices,
    Comparison,
    Search,
    Selection,
    Space,
    compare,
)

Subject: TypeAlias = Source | Search | Comparison | Selection


def searches_of(subject: Subject) -> Mapping[str, Search]:
    if isinstance(subject, Search):
        return {subject.name: subject}
    if isinstance(subject, Selection):
        return subject.searches
    found = subject if isinstance(subject, Comparison) else compare(subject)
    return {"best": found.best, "forward": found.forward, "backward": found.backward}


def levels(search: Search) -> dict[int, Choices]:
    """The choices of each size that can be told."""
    return {size: choices for size in search.sizes if (choices := search.known(size))}


def sizes_of(space: Space) -> range:
    return range(len(space.forced), space.max_size + 1)


def count_subsets(space: Space) -> int:
    free = len(space.allowed - space.forced)
    return sum(comb(free, size - len(space.forced)) for size in sizes_of(space))


def every_subset(space: Space) -> Iterator[Subset]:
    free = space.source.ordered(space.allowed - space.forced)
    for size in sizes_of(space):
        yield from map(space.forced.union, combinations(free, size - len(space.forced)))


def space_of(searches: Mapping[str, Search]) -> Space:
    if not searches:
        raise InputError("this plot needs a search that was run for every size")
    return next(iter(searches.values())).space


def proved(searches: Mapping[str, Search]) -> bool:
    return all(search.proved for search in searches.values() if isinstance(search, BestSubsets))
