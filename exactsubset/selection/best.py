"""Best-subset selection: the lowest RSS of each size, with every subset that ties."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import combinations, groupby
from math import comb
from typing import Self, cast

from exactsubset.display import Grid
from exactsubset.errors import CannotTell, InputError, Refused
from exactsubset.leastsquares import Design, Names, Source, Subset
from exactsubset.numbers import Number
from exactsubset.selection.branching import BranchAndBound
from exactsubset.selection.choices import Choices, Family
from exactsubset.selection.search import Search, Space, lacking, lowest
from exactsubset.selection.standings import ByCriterion, Penalty, Standings

FEW = 5  # with no more candidates than this, it is quickest to score every subset
MAX_TABLE_SUBSETS = 20_000
MAX_KEPT = 1_000
NOT_PROVED = "not proved best: the time limit cut the search short"


def best_subsets(
    model: Source,
    *,
    force_in: Names = (),
    force_out: Names = (),
    max_size: int | None = None,
    keep: int = 1,
    time_limit: float | None = None,
) -> BestSubsets:
    """Of all the subsets of each size, those with the lowest RSS.

    `ranked(size)` of the result has the best `keep`. After `time_limit` seconds the result holds
    the best found so far, and its `proved` is false.
    """
    return BestSubsets(Space.of(model, force_in, force_out, max_size), keep, time_limit).complete()


class BestSubsets(Search):
    name = "best"

    def __init__(self, space: Space, keep: int = 1, time_limit: float | None = None) -> None:
        if not hasattr(keep, "__index__") or keep < 1:
            raise InputError(f"keep is a number of subsets, 1 or more, not {keep!r}")
        if keep > MAX_KEPT:
            raise Refused(f"at most {MAX_KEPT:,} subsets of each size are kept, not {keep:,}")
        self.space, self.keep, self.time_limit = space, int(keep), _seconds(time_limit)
        self.sizes = range(len(space.forced), space.max_size + 1)
        self.proved = True
        # A printed table may break the nested inequality, so nothing in it is pruned.
        self._pruned = isinstance(space.source, Design) and len(space.allowed - space.forced) > FEW
        self._places: dict[int, tuple[Choices, ...]] = {}

    def complete(self) -> Self:
        if self._pruned:
            self._search([size for size in self.sizes if size not in self._places])
        return super().complete() if isinstance(self.space.source, Design) else self

    def ranked(self, size: int) -> tuple[Choices, ...]:
        """The best `keep` subsets and all that tie with them, grouped by RSS, best first."""
        first = self[size]
        if self._pruned:
            return self._places[size]
        return (first,) if first.total >= self.keep else self._ranked_one_by_one(size)

    def grid(self) -> Grid:
        grid = super().grid()
        rows = []
        for size, row in zip(self.sizes, grid.rows, strict=True):
            rows.append(row)
            try:
                runners_up = self.ranked(size)[1:] if self.keep > 1 else ()
                rows += [("", choices.text(), choices.score_text()) for choices in runners_up]
            except CannotTell:
                rows += [("", "cannot tell", "?")] * (not self.possible(size).missing)
        title = grid.title if self.proved else f"{grid.title}, {NOT_PROVED}"
        return grid._replace(title=title, rows=rows)

    def _choices(self, size: int) -> Choices:
        if size not in self._places:
            if self._pruned:
                self._search([size])
            else:
                self._places[size] = (_best_of(self.space.source, "best", size, self._all(size)),)
        return self._places[size][0]

    def _search(self, sizes: list[int]) -> None:
        if sizes:
            search = BranchAndBound(self.space, Standings(sizes, self.keep), self.time_limit)
            self.proved &= search.proved
            # Every size may refuse a vast tie before any is written out.
            for size, places in [(size, search.places(size)) for size in sizes]:
                source = self.space.source
                self._places[size] = tuple(Choices(source, size, list(p)) for p in places)

    def _all(self, size: int) -> Iterable[Subset]:
        source, forced = self.space.source, self.space.forced
        free, extra = source.ordered(self.space.allowed - forced), size - len(forced)
        if (count := comb(len(free), extra)) > MAX_TABLE_SUBSETS:
            raise CannotTell(f"best({size}) depends on {count:,} subsets, too many for a table")
        return map(forced.union, combinations(free, extra))

    def _ranked_one_by_one(self, size: int) -> tuple[Choices, ...]:
        source, places = self.space.source, [self[size]]
        rest = [Family(s, source.score(s)) for s in self._all(size) if not places[0].includes(s)]
        known = sorted((f for f in rest if f.score is not None), key=_score)
        for _, tied in groupby(known, key=_score):
            if sum(place.total for place in places) < self.keep:
                places.append(Choices(source, size, list(tied)))
        last = places[-1].scores[0] if sum(p.total for p in places) >= self.keep else None
        missing = [f for f in rest if f.score is None and not _beaten(source, f.core, last)]
        if missing:
            doubt = Choices(
                source, size, rest + list(places[0].families), [f.core for f in missing]
            )
            raise CannotTell(f"the best {self.keep} of size {size} depend on {lacking(doubt)}")
        return tuple(places)


@dataclass(frozen=True)
class Contenders:
    """Every model that a criterion chooses is in one of these families, with perhaps a few more.

    The members of a family share an RSS and, unless that is 0, the rank of its core.
    """

    families: tuple[Family, ...]
    proved: bool


def contenders(space: Space, penalty: Penalty, time_limit: float | None = None) -> Contenders:
    """Search data for the best model by a criterion, without finding the best of each size."""
    ranks = range(len(cast(Design, space.source).labels) + 1)
    standings = ByCriterion(ranks, penalty)
    search = BranchAndBound(space, standings, _seconds(time_limit))
    found = (family for rank in standings.places for p in search.places(rank) for family in p)
    return Contenders(tuple(found), search.proved)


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


def _score(family: Family) -> Number:
    return cast(Number, family.score)


def _beaten(source: Source, subset: Subset, score: Number | None) -> bool:
    """Whether a subset that a table lacks is certain to do worse than this."""
    least, _ = source.bounds(subset)
    return score is not None and least is not None and least > score


def _seconds(time_limit: float | None) -> float | None:
    if time_limit is not None and not (hasattr(time_limit, "__float__") and time_limit > 0):
        raise InputError(f"the time limit is a positive number of seconds, not {time_limit!r}")
    return None if time_limit is None else float(time_limit)
