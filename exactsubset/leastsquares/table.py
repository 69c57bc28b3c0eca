"""`RssTable`: printed values of RSS, perhaps for only some of the subsets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares.source import Names, Source, Subset
from exactsubset.numbers import ZERO, Number, NumberLike, brief, to_number, to_sympy

if TYPE_CHECKING:
    from sympy import Expr


@dataclass(frozen=True)
class Violation:
    """`larger` contains `smaller`, yet has the greater RSS."""

    smaller: Subset
    larger: Subset
    message: str

    def __str__(self) -> str:
        return self.message


class RssTable(Source, Displayed):
    """A missing entry is known only to be at least 0 and to obey the nested inequality."""

    def __init__(
        self,
        entries: Mapping[Names, NumberLike] | Mapping[Subset, Number],
        *,
        predictors: Iterable[str] | None = None,
        current: Names | None = None,
        intercept: bool = True,
        n: int | None = None,
        stated: Mapping[tuple[str, int], Subset] = MappingProxyType({}),
    ) -> None:
        listed = dict.fromkeys(name for key in entries for name in _members(key))
        self.names = tuple(listed if predictors is None else dict.fromkeys(predictors))
        self.intercept, self.n, self.stated = intercept, n, stated
        self.current = None if current is None else self.subset(current)
        scores: dict[Subset, Number] = {}
        for key, value in entries.items():
            subset, score = self.subset(_members(key)), to_number(value)
            if score < 0:
                raise InputError(f"{self.entry(subset)} is negative")
            if scores.setdefault(subset, score) != score:
                raise InputError(f"{self.entry(subset)} is given twice, with different values")
        self.scores: Mapping[Subset, Number] = MappingProxyType(scores)

    def score(self, subset: Subset) -> Number | None:
        return self.scores.get(subset)

    def bounds(self, subset: Subset) -> tuple[Number | None, Number | None]:
        if subset in self.scores:
            return self.scores[subset], self.scores[subset]
        below = [score for other, score in self.scores.items() if other > subset]
        below += [
            self.scores[best]
            for (search, size), best in self.stated.items()
            if search == "best" and size >= len(subset) and best in self.scores
        ]
        above = [score for other, score in self.scores.items() if other < subset]
        low, high = max(below, default=ZERO), min(above, default=None)
        # Bounds that cross come from a faulty table, and would prove anything.
        return (low, high) if high is None or low <= high else (ZERO, None)

    def rss(self, *names: Names) -> Expr:
        subset = self.subset(*names)
        if subset not in self.scores:
            raise CannotTell(f"the table does not give {self.entry(subset)}")
        return to_sympy(self.scores[subset])

    def violations(self) -> tuple[Violation, ...]:
        """Each entry that exceeds the RSS of one of its subsets, with the lowest such subset."""
        rising = sorted(self.scores, key=self.scores.__getitem__)
        found = []
        for position, larger in enumerate(rising):
            smaller = next((s for s in rising[:position] if s < larger), larger)
            if self.scores[smaller] < self.scores[larger]:
                message = (
                    f"{self.entry(larger)} = {brief(self.scores[larger])} is greater than "
                    f"{self.entry(smaller)} = {brief(self.scores[smaller])}, "
                    "but adding predictors cannot raise the RSS"
                )
                found.append(Violation(smaller, larger, message))
        return tuple(found)

    def entry(self, subset: Subset) -> str:
        return f"RSS({self.listing(subset)})"

    def grid(self) -> Grid:
        rows = [(f"{{{self.listing(s)}}}", brief(score)) for s, score in self.scores.items()]
        return Grid("", ("subset", "RSS"), rows)


def _members(key: Names) -> list[str]:
    if isinstance(key, str):
        return [key] if key else []
    if not isinstance(key, Iterable) or not all(isinstance(name, str) for name in key):
        raise InputError(f"a table's key is a tuple of predictors' names, not {key!r}")
    return sorted(key) if isinstance(key, set | frozenset) else list(key)
