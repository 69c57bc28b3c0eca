"""Best-subset selection: the lowest RSS of each size, with every subset that ties."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import combinations
from math import comb
from typing import Self

from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import Design, Names, Source, Subset
from exactsubset.selection.branching import branch_and_bound
from exactsubset.selection.choices import Choices
from exactsubset.selection.search import Search, Space, lowest

MAX_TABLE_SUBSETS = 20_000


def best_subsets(
    model: Source, *, force_in: Names = (), force_out: Names = (), max_size: int | None = None
) -> BestSubsets:
    """Of all the subsets of each size, those with the lowest RSS."""
    return BestSubsets(Space.of(model, force_in, force_out, max_size)).complete()


class BestSubsets(Search):
    name = "best"

    def __init__(self, space: Space) -> None:
        self.space = space
        self.sizes = range(len(space.forced), space.max_size + 1)
        self._found: dict[int, Choices] = {}

    def complete(self) -> Self:
        if isinstance(self.space.source, Design):
            self._found = branch_and_bound(self.space, self.sizes)
        return self

    def _choices(self, size: int) -> Choices:
        if size not in self._found:
            if isinstance(self.space.source, Design):
                self._found |= branch_and_bound(self.space, range(size, size + 1))
            else:
                self._found[size] = self._in_table(size)
        return self._found[size]

    def _in_table(self, size: int) -> Choices:
        """A printed table may break the nested inequality, so nothing in it is pruned."""
        source, forced = self.space.source, self.space.forced
        free, extra = source.ordered(self.space.allowed - forced), size - len(forced)
        if (count := comb(len(free), extra)) > MAX_TABLE_SUBSETS:
            raise CannotTell(f"best({size}) depends on {count:,} subsets, too many for a table")
        return _best_of(source, "best", size, map(forced.union, combinations(free, extra)))


class Among(Search):
    """The best of each size among some listed models only."""

    name = "best"

    def __init__(self, space: Space, subsets: Collection[Subset]) -> None:
        self.space, self._subsets = space, subsets
        self.sizes = range(min(map(len, subsets)), max(map(len, subsets)) + 1)

    def _choices(self, size: int) -> Choices:
        if not (rivals := [subset for subset in self._subsets if len(subset) == size]):
            raise InputError(f"none of the listed models has size {size}")
        return _best_of(self.space.source, "among", size, rivals)


def _best_of(source: Source, search: str, size: int, subsets: Iterable[Subset]) -> Choices:
    winners = lowest(source, search, {subset: source.score(subset) for subset in subsets})
    return Choices(source, size, winners, [w.core for w in winners if w.score is None])
