"""All that a search needs of data or of a table: the score of a subset."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from exactsubset.errors import unknown_name
from exactsubset.numbers import Number
from exactsubset.syntax import spell_name

Subset: TypeAlias = frozenset[str]
Names: TypeAlias = str | Iterable[str]


class Source(ABC):
    """The candidates are `names`. The score is the RSS: within a size, lower is better."""

    names: tuple[str, ...]
    intercept: bool
    n: int | None
    #: Where the greedy searches start, if not from the empty and the full model.
    current: Subset | None = None
    #: Results known from elsewhere, by search and size: ("best", 2).
    stated: Mapping[tuple[str, int], Subset] = {}

    @abstractmethod
    def score(self, subset: Subset) -> Number | None:
        """None where a table lacks the entry."""

    def neighbours(self, subset: Subset, names: Iterable[str]) -> dict[str, Number | None]:
        """The score with each name in turn added to the subset, or dropped if it is in."""
        return {name: self.score(subset ^ {name}) for name in names}

    def bounds(self, subset: Subset) -> tuple[Number | None, Number | None]:
        """The least and greatest score that the subset can have. None is no bound."""
        score = self.score(subset)
        return score, score

    def subset(self, *names: Names) -> Subset:
        """The subset named by "A", "B" or by ["A", "B"]."""
        flat = [n for group in names for n in ([group] if isinstance(group, str) else group)]
        for name in flat:
            if name not in self.names:
                raise unknown_name("predictor", str(name), self.names)
        return frozenset(flat)

    def ordered(self, subset: Subset) -> tuple[str, ...]:
        return tuple(name for name in self.names if name in subset)

    def listing(self, subset: Subset) -> str:
        """A, B: as a claim would write it."""
        return ", ".join(map(spell_name, self.ordered(subset)))
