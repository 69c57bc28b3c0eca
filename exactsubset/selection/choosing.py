"""The choice across sizes: the model that a criterion prefers, of all or of a search's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from math import comb
from typing import TypeVar

from exactsubset import progress
from exactsubset.errors import CannotTell, Refused, Undefined
from exactsubset.leastsquares import Design, Source, Subset
from exactsubset.numbers import INFINITY, Number
from exactsubset.selection.best import BestSubsets, contenders
from exactsubset.selection.choices import Choices, Family
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.greedy import Greedy
from exactsubset.selection.refitting import HELD_OUT, refitted_error
from exactsubset.selection.search import Search, Space

#: The most models that are judged one at a time.
MAX_JUDGED = 5_000
MAX_ROWS_JUDGED = 100_000  # models times rows, for PRESS
_FEW = 16  # subsets that are judged outright, which needs no interval and so serves symbols too
_LISTED = 200  # a tie of up to this many is always taken apart

T = TypeVar("T")


class Chosen(Search):
    """The models that tie for first place by a criterion. Their sizes may differ."""

    def __init__(
        self, name: str, space: Space, families: Iterable[tuple[int, Family]], proved: bool = True
    ) -> None:
        by_size: dict[int, list[Family]] = {}
        for size, family in sorted(families, key=lambda pair: pair[0]):
            by_size.setdefault(size, []).append(family)
        self.name, self.space, self.proved = name, space, proved
        self.by_size: Mapping[int, Choices] = {
            size: Choices(space.source, size, group) for size, group in by_size.items()
        }
        self.sizes = range(min(by_size), max(by_size) + 1)
        self.total = sum(choices.total for choices in self.by_size.values())

    def _choices(self, size: int) -> Choices:
        return self.by_size.get(size) or Choices(self.space.source, size, [])

    def subsets(self) -> Iterator[Subset]:
        return (choice.subset for choices in self.by_size.values() for choice in choices)

    def text(self) -> str:
        groups = list(self.by_size.values())
        more = f" or larger ones ({self.total:,} in all)" if groups[3:] else ""
        return " or ".join(choices.text() for choices in groups[:3]) + more


def choose(criterion: Criterion, search: Search) -> Chosen:
    """What the search and the criterion choose together."""
    if criterion.name in HELD_OUT:
        errors = [(size, _refitted(criterion, search, size)) for size in search.sizes]
        winners = [(size, family) for size in _lowest(errors) for family in search[size].families]
        return Chosen(search.name, search.space, winners, search.proved)
    return (
        best_by(criterion, search) if isinstance(search, BestSubsets) else along(criterion, search)
    )


def best_by(criterion: Criterion, search: BestSubsets) -> Chosen:
    """Of all subsets. With factors or dependent columns it need not be the best of its size."""
    space = search.space
    source, forced = space.source, space.forced
    free, extras = source.ordered(space.allowed - forced), range(space.max_size - len(forced) + 1)
    count = sum(comb(len(free), extra) for extra in extras)
    if isinstance(source, Design) and criterion.formula.of != "rows" and count > _FEW:
        criterion.loss(forced)  # where it is undefined even here, say why
        found = contenders(space, criterion.penalty, search.time_limit)
        rivals = (rival for f in found.families for rival in _by_size(criterion, f, space.max_size))
        return Chosen("best", space, _lowest(rivals), found.proved)
    if not isinstance(source, Design) and criterion.follows_score:
        return along(criterion, search)
    rows = (
        len(source.data[-1]) if isinstance(source, Design) and criterion.formula.of == "rows" else 0
    )
    if rows and count > (limit := min(MAX_JUDGED, MAX_ROWS_JUDGED // rows)):
        raise Refused(
            f"{criterion.name} would have to be worked out for each of {count:,} subsets",
            f"the limit here is {limit:,}; choose `among best`, the best of each size",
        )
    subsets = (forced.union(more) for extra in extras for more in combinations(free, extra))
    return among(criterion, space, subsets)


def among(criterion: Criterion, space: Space, subsets: Iterable[Subset]) -> Chosen:
    winners = criterion.chosen(subsets)
    return Chosen("best", space, [(len(s), Family(s, space.source.score(s))) for s in winners])


def along(criterion: Criterion, search: Search) -> Chosen:
    """Of a search's models. Where its ties lead apart, those that win on some one path."""
    levels = [judged(criterion, choices) for choices in search]
    rivals = [
        ((size, family), loss)
        for size, level in zip(search.sizes, levels, strict=True)
        for family, loss in level
    ]
    if all(loss is INFINITY for _, loss in rivals):
        criterion.loss(search[search.sizes[0]][0].subset)  # raises, and says why
    one_way = all(loss == level[0][1] for level in levels for _, loss in level)
    if one_way or not isinstance(search, Greedy):
        return Chosen(search.name, search.space, _lowest(rivals), search.proved)
    if any(family.free for (_, family), _ in rivals):
        raise CannotTell(f"{search.name} selection has too many tied paths to judge each")
    ahead, behind = _least_beaten(search, levels), _least_beaten(search, levels[::-1])
    winners = [at for at, loss in rivals if ahead[at[1].core] == loss == behind[at[1].core]]
    return Chosen(search.name, search.space, winners)


def judged(criterion: Criterion, choices: Choices) -> list[tuple[Family, Number]]:
    """The choices, in families of one loss each. The loss is ∞ where it is undefined."""
    source = choices.source
    if choices.total > _LISTED and criterion.formula.of != "rows":
        spans = [family.core | family.free for family in choices.families]
        if all(one_column_each(source, span) for span in spans):
            return [
                (f, _loss(criterion, Choices(source, choices.size, [f])[0].subset, f.score))
                for f in choices.families
            ]
    if choices.total > MAX_JUDGED:
        raise CannotTell(f"{choices.total:,} tied subsets are too many to judge one at a time")
    progress.report(f"{criterion.name} at size {choices.size}")
    return [(Family(c.subset, c.score), _loss(criterion, c.subset, c.score)) for c in choices]


def _by_size(
    criterion: Criterion, family: Family, max_size: int
) -> Iterator[tuple[tuple[int, Family], Number]]:
    """Its members share an RSS, so those between two of equal loss have that loss too."""
    ends = family.core, family.core | family.free
    least, most = (_loss(criterion, end, family.score) for end in ends)
    for size in filter(family.count, range(max_size + 1)):
        choices = Choices(criterion.source, size, [family])
        parts = [(family, least)] if least == most else judged(criterion, choices)
        yield from (((size, part), loss) for part, loss in parts)


def one_column_each(source: Source, subset: Subset) -> bool:
    """Whether the rank of every model within this one is told by its size."""
    widths = (source.rank(frozenset([name])) - source.intercept for name in subset)
    return source.rank(subset) == source.intercept + len(subset) and all(w == 1 for w in widths)


def _loss(criterion: Criterion, subset: Subset, score: Number | None) -> Number:
    try:
        return criterion.loss(subset, score if isinstance(criterion.source, Design) else None)
    except Undefined:
        return INFINITY


def _refitted(criterion: Criterion, search: Search, size: int) -> Number:
    try:
        return refitted_error(criterion, search, size)
    except Undefined:
        if size == search.sizes[0]:
            raise
        return INFINITY


def _lowest(losses: Iterable[tuple[T, Number]]) -> list[T]:
    pairs = list(losses)
    least = min(loss for _, loss in pairs)
    return [item for item, loss in pairs if loss == least]


def _least_beaten(
    search: Greedy, levels: list[list[tuple[Family, Number]]]
) -> dict[Subset, Number]:
    """For each model, the highest that the lowest loss can be, on a path from the first level."""
    bars: dict[Subset, Number] = {}
    for before, level in zip([[], *levels], levels, strict=False):
        for family, loss in level:
            leading = (bars[f.core] for f, _ in before if search.on_one_path(f.core, family.core))
            bars[family.core] = min(loss, max(leading, default=loss))
    return bars
