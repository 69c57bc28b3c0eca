"""The choice across sizes: the model that a criterion prefers, of all or of a search's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from math import comb
from typing import TypeVar

from exactsubset import progress
from exactsubset.errors import CannotTell, Refused, Undefined
from exactsubset.leastsquares import Design, Subset
from exactsubset.numbers import INFINITY, Number
from exactsubset.selection.best import BestSubsets
from exactsubset.selection.choices import Choices, Family
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.greedy import Greedy
from exactsubset.selection.search import Search, Space

#: The most models that are judged one at a time.
MAX_JUDGED = 5_000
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


def best_by(criterion: Criterion, space: Space, time_limit: float | None = None) -> Chosen:
    """Of all subsets. With factors or dependent columns it need not be the best of its size."""
    source, forced = space.source, space.forced
    if criterion.follows_score and not isinstance(source, Design):
        return along(criterion, BestSubsets(space))
    free, extras = source.ordered(space.allowed - forced), range(space.max_size - len(forced) + 1)
    if (count := sum(comb(len(free), extra) for extra in extras)) > MAX_JUDGED:
        raise Refused(
            f"{criterion.name} would have to be worked out for each of {count:,} subsets",
            f"the limit is {MAX_JUDGED:,}; choose among the best of each size",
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
        return Chosen(search.name, search.space, _lowest(rivals))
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
        if all(source.rank(span) == source.intercept + len(span) for span in spans):
            return [
                (f, _loss(criterion, Choices(source, choices.size, [f])[0].subset, f.score))
                for f in choices.families
            ]
    if choices.total > MAX_JUDGED:
        raise CannotTell(f"{choices.total:,} tied subsets are too many to judge one at a time")
    progress.report(f"{criterion.name} at size {choices.size}")
    return [(Family(c.subset, c.score), _loss(criterion, c.subset, c.score)) for c in choices]


def _loss(criterion: Criterion, subset: Subset, score: Number | None) -> Number:
    try:
        return criterion.loss(subset, score if isinstance(criterion.source, Design) else None)
    except Undefined:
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
