"""All that a search needs of data or of a table: the score of a subset."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from exactsubset.errors import CannotTell, InputError, Undefined, unknown_name
from exactsubset.leastsquares.measures import RSS, Measure
from exactsubset.numbers import Number, brief
from exactsubset.syntax import spell_name

Subset: TypeAlias = frozenset[str]
Names: TypeAlias = str | Iterable[str]


class Stated(NamedTuple):
    """Results known from elsewhere, by search and size, and what those searches were held to."""

    results: Mapping[tuple[str, int], Subset] = MappingProxyType({})
    forced_in: Subset = frozenset()
    forced_out: Subset = frozenset()

    def rivals(self, subset: Subset, size: int) -> bool:
        """Whether the subset lies within one that the search for the best of this size tried."""
        return len(subset | self.forced_in) <= size and not subset & self.forced_out

    def best(self) -> list[Subset]:
        return [subset for (search, _), subset in self.results.items() if search == "best"]


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} is True or False, not {value!r}")
    return bool(value)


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
    stated = Stated()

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
        return frozenset(self.named(*names))

    def named(self, *names: Names) -> list[str]:
        """The names as they are listed. Those in a set come in the candidates' order."""
        flat: list[str] = []
        for group in names:
            one = isinstance(group, str) or not isinstance(group, Iterable)
            members: list[Any] = [group] if one else list(group)
            for name in members:
                if not isinstance(name, str):
                    raise InputError(f"a predictor is named by text, not by {name!r}")
                if name not in self.names:
                    raise unknown_name("predictor", name, self.names)
            flat += self.ordered(frozenset(members)) if isinstance(group, Set) else members
        return flat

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
