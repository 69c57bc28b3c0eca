"""All that a search needs of data or of a table: the score of a subset."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from exactsubset.errors import CannotTell, Undefined, unknown_name
from exactsubset.leastsquares.measures import RSS, Measure
from exactsubset.numbers import Number, brief
from exactsubset.syntax import spell_name

Subset: TypeAlias = frozenset[str]
Names: TypeAlias = str | Iterable[str]


class Source(ABC):
    """The candidates are `names`. Within a size, a lower score is better.

    The score is the RSS, except in a table that prints another `measure`.
    """

    names: tuple[str, ...]
    intercept: bool
    n: int | None
    measure: Measure = RSS
    #: Whether `residual` is in units of the TSS, as in a table of R².
    relative = False
    #: Where the greedy searches start, if not from the empty and the full model.
    current: Subset | None = None
    #: Results known from elsewhere, by search and size: ("best", 2).
    stated: Mapping[tuple[str, int], Subset] = {}

    @abstractmethod
    def score(self, subset: Subset) -> Number | None:
        """None where a table lacks the entry."""

    @abstractmethod
    def rank(self, subset: Subset) -> int:
        """The number of coefficients, the intercept among them."""

    def residual(self, subset: Subset) -> Number | None:
        """The RSS, wherever it follows from what is known."""
        return self.score(subset)

    def known_residual(self, subset: Subset) -> Number:
        if (residual := self.residual(subset)) is None:
            raise CannotTell(f"the table does not give RSS({self.listing(subset)})")
        return residual

    def printed(self, measure: Measure) -> Mapping[Subset, Number]:
        """A table's column of this measure."""
        return {}

    @property
    def rows(self) -> int:
        if self.n is None:
            raise CannotTell("the number of rows is not given", "add `given n = …`, or n=…")
        return self.n

    def freedom(self, subset: Subset) -> int:
        """n − p, for a formula that divides by it."""
        if (freedom := self.rows - self.rank(subset)) <= 0:
            raise Undefined(f"{{{self.listing(subset)}}} leaves no residual degrees of freedom")
        return freedom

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

    def text(self, x: Number) -> str:
        """A figure for a table's cell: a short exact value as it is, a long one as a decimal."""
        return brief(x, width=8)

    def entry(self, subset: Subset) -> str:
        return f"{self.measure.name}({self.listing(subset)})"

    def listing(self, subset: Subset) -> str:
        """A, B: as a claim would write it."""
        return ", ".join(map(spell_name, self.ordered(subset)))
