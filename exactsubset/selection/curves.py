"""A criterion along one search: its value at each size, and the models that it chooses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from types import MappingProxyType
from typing import TYPE_CHECKING

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, Refused, Undefined
from exactsubset.leastsquares import Design, RssTable, Subset
from exactsubset.numbers import Number, to_sympy
from exactsubset.selection.best import BestSubsets
from exactsubset.selection.choosing import Chosen, along, among, choose, one_column_each
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.refitting import HELD_OUT, refitted_error
from exactsubset.selection.search import NoSuchSize, Search, Space

if TYPE_CHECKING:
    from sympy import Expr

#: The most tied subsets of one size that are listed one by one.
MAX_LISTED = 100


@dataclass(frozen=True, repr=False)
class Curve(Displayed):
    """`search` is "best", "forward", "backward", or "listed" for the models in a partial table.

    `figures` has a value for each model, where there is one. `winners` is None if the choice
    is undefined or cannot be told; `remark` then says why.
    """

    judge: Criterion
    conventions: tuple[str, ...]
    search: str
    figures: Mapping[Subset, Number]
    winners: Chosen | None
    remark: str = ""

    @property
    def criterion(self) -> str:
        return self.judge.name

    @property
    def convention(self) -> str:
        """All those that have this formula."""
        return ", ".join(self.conventions)

    @property
    def label(self) -> str:
        return f"{self.criterion} ({self.convention})" if self.conventions else self.criterion

    @property
    def formula(self) -> str:
        return self.judge.definition

    @property
    def values(self) -> Mapping[int, Number]:
        """By size. Where tied branches differ, the best of their values."""
        worst_first = sorted(self.figures.items(), key=lambda pair: -self.judge.signed(pair[1]))
        return dict(sorted({len(subset): value for subset, value in worst_first}.items()))

    @property
    def chosen(self) -> tuple[Subset, ...]:
        return tuple(islice(self.winners.subsets(), MAX_LISTED)) if self.winners else ()

    def __getitem__(self, size: int) -> Expr:
        if size not in self.values:
            raise NoSuchSize(f"{self.label} has no value at size {size}", self.remark)
        return to_sympy(self.values[size])

    def grid(self) -> Grid:
        source, chosen = self.judge.source, self.chosen
        rows = [
            (f"{{{source.listing(subset)}}}", source.text(value) + " *" * (subset in chosen))
            for subset, value in self.figures.items()
        ]
        return Grid(f"{self.label} is {self.formula}", (self.search, self.criterion), rows)


def curves(
    criteria: Sequence[Criterion], space: Space, searches: Sequence[Search], every_size: bool
) -> Iterator[Curve]:
    """One for each distinct formula and each search."""
    table = space.source
    partial = isinstance(table, RssTable) and len(table.listed) < 2 ** len(table.names)
    for formula in dict.fromkeys(criterion.formula for criterion in criteria):
        judge, *_ = same = [criterion for criterion in criteria if criterion.formula is formula]
        names = tuple(criterion.convention for criterion in same if criterion.convention)
        for search in searches:
            winners, remark = _winners(judge, search, every_size)
            if every_size or search.name != "best":
                models = list(known_models(search))
            else:
                models = list(islice(winners.subsets(), MAX_LISTED)) if winners else []
            models += [next(winners.subsets())] if winners else []
            yield Curve(judge, names, search.name, _figures(judge, models, search), winners, remark)
        if partial and isinstance(table, RssTable):
            listed = [subset for subset in table.listed if subset in space]
            winners, remark = None, ""
            try:
                winners = among(judge, space, listed)
            except (CannotTell, Undefined) as error:
                remark = str(error)
            yield Curve(judge, names, "listed", _figures(judge, listed), winners, remark)


def known_models(search: Search) -> Iterator[Subset]:
    for size in search.sizes:
        yield from (choice.subset for choice in islice(search.known(size) or (), MAX_LISTED))


def _winners(judge: Criterion, search: Search, every_size: bool) -> tuple[Chosen | None, str]:
    source, by_rows = judge.source, judge.formula.of == "rows"
    try:
        if (
            every_size
            and not by_rows
            and isinstance(source, Design)
            and one_column_each(source, search.space.allowed)
        ):
            return along(judge, search), ""  # the best of all is then the best of its size
        try:
            return choose(judge, search), ""
        except Refused:
            if not by_rows or not isinstance(search, BestSubsets):
                raise
            return along(
                judge, search
            ), "there are too many subsets, so it judged only the best of each size"
    except (CannotTell, Undefined) as error:
        return None, str(error)


def _figures(
    judge: Criterion, models: Sequence[Subset], search: Search | None = None
) -> Mapping[Subset, Number]:
    figures = {}
    for subset in dict.fromkeys(models):
        with suppress(CannotTell, Undefined):
            if search and judge.name in HELD_OUT:
                figures[subset] = refitted_error(judge, search, len(subset))
            else:
                figures[subset] = judge.value(subset)
    return MappingProxyType(figures)
