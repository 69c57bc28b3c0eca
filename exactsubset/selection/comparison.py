"""The three searches side by side, and what the greedy ones lose."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from exactsubset.display import Displayed, Grid
from exactsubset.leastsquares import Names, RssTable, Source, Violation
from exactsubset.numbers import Number, brief, to_sympy
from exactsubset.selection.best import BestSubsets, best_subsets
from exactsubset.selection.choices import Choices
from exactsubset.selection.greedy import Greedy, backward, forward
from exactsubset.selection.search import Search

if TYPE_CHECKING:
    from sympy import Expr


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
    violations: tuple[Violation, ...]

    def __getitem__(self, size: int) -> Row:
        def known(search: Search) -> Choices | None:
            if size not in search.sizes and search is not self.best:
                return None
            return None if search.possible(size).missing else search[size]

        return Row(size, known(self.best), known(self.forward), known(self.backward))

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, self.best.sizes)

    def grid(self) -> Grid:
        rows = []
        for row in self:
            cells = [str(row.size), *self.best.cells(row.size)]
            for search, choices in (self.forward, row.forward), (self.backward, row.backward):
                cells += [search.cells(row.size)[0], " or ".join(map(brief, row.gaps(choices)))]
            rows.append(cells)
        title = "\n".join(violation.message for violation in self.violations)
        return Grid(title, ("size", "best", "RSS", "forward", "gap", "backward", "gap"), rows)


def compare(
    model: Source, *, force_in: Names = (), force_out: Names = (), max_size: int | None = None
) -> Comparison:
    """For each size, the greedy and the best subsets and the gap between them."""
    return Comparison(
        best_subsets(model, force_in=force_in, force_out=force_out, max_size=max_size),
        forward(model, force_in=force_in, force_out=force_out, max_size=max_size),
        backward(model, force_in=force_in, force_out=force_out, max_size=max_size),
        model.violations() if isinstance(model, RssTable) else (),
    )
