"""The three searches side by side, and what the greedy ones lose."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from exactsubset.display import Displayed, Grid
from exactsubset.leastsquares import Names, RssTable, Source, Violation
from exactsubset.numbers import Number, to_sympy
from exactsubset.selection.best import NOT_PROVED, BestSubsets, best_subsets
from exactsubset.selection.choices import Choices
from exactsubset.selection.greedy import Greedy, backward, forward
from exactsubset.selection.search import Search

if TYPE_CHECKING:
    from sympy import Expr

_LONG = 30  # characters of a subset that is not worth printing twice


@dataclass(frozen=True)
class Row:
    """One size. A search's choices are None where it does not go, or a table cannot tell."""

    size: int
    best: Choices | None
    forward: Choices | None
    backward: Choices | None

    def gaps(self, greedy: Choices | None) -> list[Number]:
        """The greedy RSS less the best, for each RSS that a tied branch reaches; [] if unknown."""
        if greedy is None or self.best is None or (least := self.best.scores[0]) is None:
            return []
        known = [score - least for score in greedy.scores if score is not None]
        return sorted(known) if len(known) == len(greedy.scores) else []

    @property
    def forward_gaps(self) -> tuple[Expr, ...]:
        return tuple(map(to_sympy, self.gaps(self.forward)))

    @property
    def backward_gaps(self) -> tuple[Expr, ...]:
        return tuple(map(to_sympy, self.gaps(self.backward)))


@dataclass(frozen=True, repr=False)
class Comparison(Displayed):
    best: BestSubsets
    forward: Greedy
    backward: Greedy

    @property
    def violations(self) -> tuple[Violation, ...]:
        source = self.best.space.source
        return source.violations() if isinstance(source, RssTable) else ()

    def __getitem__(self, size: int) -> Row:
        if size not in self.best.sizes:
            self.best.possible(size)  # raises, and names the sizes
        return Row(size, self.best.known(size), self.forward.known(size), self.backward.known(size))

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, self.best.sizes)

    def grid(self) -> Grid:
        remarks = [violation.message for violation in self.violations]
        title = "\n".join(remarks + [f"The best subsets are {NOT_PROVED}"] * (not self.best.proved))
        return side_by_side([self.best, self.forward, self.backward])._replace(title=title)


def compare(
    model: Source, *, force_in: Names = (), force_out: Names = (), max_size: int | None = None
) -> Comparison:
    """For each size, the greedy and the best subsets and the gap between them."""
    return Comparison(
        best_subsets(model, force_in=force_in, force_out=force_out, max_size=max_size),
        forward(model, force_in=force_in, force_out=force_out, max_size=max_size),
        backward(model, force_in=force_in, force_out=force_out, max_size=max_size),
    )


def gap(best: Search | None, size: int, score: Number | None) -> Number | None:
    """How far a score lies above the best of its size, if both are known."""
    first = best and best.known(size)
    return (
        None if not first or score is None or first.scores[0] is None else score - first.scores[0]
    )


def side_by_side(searches: Collection[Search]) -> Grid:
    """Beside the best subsets, a greedy search shows its gap in place of its RSS."""
    best = next((search for search in searches if search.name == "best"), None)
    header, rows = ["size"], []
    for search in searches:
        header += search.name, search.space.source.measure.name if best in (None, search) else "gap"
    for size in sorted({size for search in searches for size in search.sizes}):
        row = [str(size)]
        for search in searches:
            subsets, figure = search.cells(size)
            choices = search.known(size)
            subsets += " (tie)" * (choices is not None and choices.total > 1)
            if best not in (None, search):
                gaps = [gap(best, size, score) for score in choices.scores] if choices else []
                known = sorted(x for x in gaps if x is not None)
                figure = (
                    " or ".join(map(search.space.source.text, known))
                    if len(known) == len(gaps)
                    else "?"
                )
                subsets = "the same" if subsets == row[1] and len(subsets) > _LONG else subsets
            row += subsets, figure
        for column, search in zip(range(1, len(row), 2), searches, strict=True):
            if len(row[column]) > 2 * _LONG:
                row[column] = _change(search, size) or row[column]
        rows.append(row)
    return Grid("", header, rows)


def _change(search: Search, size: int) -> str:
    """A long subset, as its difference from the one of the size before."""
    before, after = search.known(size - 1), search.known(size)
    if not before or not after or before.total > 1 or after.total > 1:
        return ""
    old, new, listing = before[0].subset, after[0].subset, after.source.listing
    return f"as above, with {listing(new - old)}" + f", without {listing(old - new)}" * (
        not old < new
    )
