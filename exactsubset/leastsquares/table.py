"""`RssTable`: printed values of RSS or of another measure, perhaps for only some of the subsets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpq

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError, unknown_name
from exactsubset.leastsquares.measures import (
    ADJUSTED_R2,
    IN_UNITS,
    MEASURES,
    MSE,
    R2,
    RSS,
    UNITLESS,
    Measure,
    measure_named,
)
from exactsubset.leastsquares.source import Names, Source, Stated, Subset, flag
from exactsubset.numbers import (
    ONE,
    ZERO,
    Number,
    NumberLike,
    Printed,
    decimal_text,
    known_negative,
    to_number,
    to_sympy,
)
from exactsubset.numbers.rounding import DECIMAL

if TYPE_CHECKING:
    from sympy import Expr

Entries: TypeAlias = "Mapping[Names, NumberLike] | Mapping[Subset, Number | Printed]"


@dataclass(frozen=True)
class Violation:
    """`larger` contains `smaller`, yet fits worse."""

    smaller: Subset
    larger: Subset
    message: str

    def __str__(self) -> str:
        return self.message


class RssTable(Source, Displayed):
    """A missing entry is known only to be at least 0 and to obey the nested inequality.

    `entries` may be of another `measure`, such as "R2" or "AIC"; `also` holds further columns by
    their measures, and `df` the number of columns of each predictor that has several.
    """

    def __init__(
        self,
        entries: Entries,
        *,
        measure: str = "RSS",
        also: Mapping[str, Entries] = MappingProxyType({}),
        predictors: Iterable[str] | None = None,
        df: Mapping[str, int] = MappingProxyType({}),
        current: Names | None = None,
        intercept: bool = True,
        n: int | None = None,
        stated: Stated = Source.stated,
    ) -> None:
        keys = (key for column in (entries, *also.values()) for key in column)
        listed = dict.fromkeys(name for key in keys for name in _members(key))
        self.names = tuple(listed if predictors is None else dict.fromkeys(_members(predictors)))
        self.intercept = flag("intercept", intercept)
        self.n, self.stated, self.df = n, stated, dict(df)
        self.subset(df)
        for name, count in {
            "n": 1 if n is None else n,
            **{f"the df of {k}": df[k] for k in df},
        }.items():
            if not isinstance(count, Integral) or count < 1:
                raise InputError(f"{name} is a positive whole number, not {count!r}")
        self.current = None if current is None else self.subset(current)
        self.measure = _measure(measure)
        self._columns: dict[Measure, dict[Subset, Number]] = {}
        self._digits: dict[Subset, Printed] = {}
        for name, column in (measure, entries), *also.items():
            self._read(_measure(name), column)
        self.scores: Mapping[Subset, Number] = MappingProxyType(
            {subset: self.measure.score(x) for subset, x in self.printed(self.measure).items()}
        )
        #: Every model that has a figure of any measure.
        self.listed = tuple(dict.fromkeys(s for column in self._columns.values() for s in column))
        self._in_decimals = any(digits.places > 0 for digits in self._digits.values())
        self._tss = self._total()
        self.relative = self._tss is None and self.measure in UNITLESS

    def printed(self, measure: Measure) -> Mapping[Subset, Number]:
        return MappingProxyType(self._columns.get(measure, {}))

    @property
    def digits(self) -> Mapping[Subset, Printed]:
        """The main column as it was typed, but for its fractions and surds."""
        return MappingProxyType(self._digits)

    def replaced(self, figures: Mapping[Subset, Number | Printed]) -> RssTable:
        """The main column alone, with these figures changed."""
        return RssTable(
            {**self.printed(self.measure), **self._digits, **figures},
            measure=self.measure.name,
            predictors=self.names,
            df=self.df,
            current=self.current,
            intercept=self.intercept,
            n=self.n,
            stated=self.stated,
        )

    def rank(self, subset: Subset) -> int:
        return self.intercept + sum(self.df.get(name, 1) for name in subset)

    def score(self, subset: Subset) -> Number | None:
        if subset in self.scores:
            return self.scores[subset]
        if self.measure is RSS:
            return self.residual(subset)
        if self.measure is R2 and (residual := self.residual(subset)) is not None:
            return residual / (self._tss or ONE)
        return ONE if self.measure is ADJUSTED_R2 and not subset else None

    def residual(self, subset: Subset) -> Number | None:
        if self.relative:
            return self._unexplained(subset)
        if (rss := self._squares(subset)) is not None or self._tss is None:
            return rss
        return None if (share := self._unexplained(subset)) is None else share * self._tss

    def converted(self, measure: Measure, figure: Number, subset: Subset) -> Number | None:
        """The RSS that a figure gives or, for one with no units, RSS/TSS."""
        if measure in (RSS, R2):
            return measure.score(figure)
        if measure not in (*IN_UNITS, *UNITLESS) or self.n is None:
            return None
        if measure is ADJUSTED_R2:
            return (1 - figure) * self.freedom(subset) / self.freedom(frozenset())
        return (figure if measure is MSE else figure * figure) * self.freedom(subset)

    def bounds(self, subset: Subset) -> tuple[Number | None, Number | None]:
        if (score := self.score(subset)) is not None:
            return score, score
        floor = None if self.measure.signed else ZERO
        if not self.measure.nested:
            return floor, None
        below = [score for other, score in self.scores.items() if other > subset]
        above = [score for other, score in self.scores.items() if other < subset]
        for best in self.stated.best():
            if best in self.scores and self.stated.rivals(subset, len(best)):
                below.append(self.scores[best])
            if best <= subset:
                above += [x for s, x in self.scores.items() if self.stated.rivals(s, len(best))]
        low, high = max(below, default=floor), min(above, default=self.score(frozenset()))
        # Bounds that cross come from a faulty table, and would prove anything.
        return (low, high) if low is None or high is None or low <= high else (floor, None)

    def better_than(self, best: Subset) -> Subset | None:
        """An entry which shows that this subset is not the best of its size."""
        if not self.measure.nested:
            return None
        least = max((x for s, x in self.scores.items() if s >= best), default=None)
        rivals = (s for s in self.scores if self.stated.rivals(s, len(best)) and not s <= best)
        return next((s for s in rivals if least is not None and self.scores[s] < least), None)

    def rss(self, *names: Names) -> Expr:
        if self.relative:
            raise CannotTell(f"a table of {self.measure.name} gives no RSS without the TSS")
        return to_sympy(self.known_residual(self.subset(*names)))

    def violations(self) -> tuple[Violation, ...]:
        """Each entry that is worse than that of one of its subsets, with the best such subset."""
        measure, figures = self.measure, self.printed(self.measure)
        worse, worsen = ("greater", "raise") if measure.top is None else ("less", "lower")
        rising = sorted(self.scores, key=self.scores.__getitem__) if measure.nested else []
        found = []
        for position, larger in enumerate(rising):
            smaller = next((s for s in rising[:position] if s < larger), larger)
            if self.scores[smaller] < self.scores[larger]:
                message = (
                    f"{self.entry(larger)} = {self.text(figures[larger])} is {worse} than "
                    f"{self.entry(smaller)} = {self.text(figures[smaller])}, "
                    f"but adding predictors cannot {worsen} the {measure.name}"
                )
                found.append(Violation(smaller, larger, message))
        return tuple(found)

    def text(self, x: Number) -> str:
        """A table of decimals is answered in decimals."""
        decimals = isinstance(x, fmpq) and self._in_decimals and 10**9 % x.q == 0
        return decimal_text(x, 30) if decimals else super().text(x)

    def grid(self) -> Grid:
        columns = self._columns.values()
        rows = [
            (f"{{{self.listing(s)}}}", *(self.text(c[s]) if s in c else "" for c in columns))
            for s in self.listed
        ]
        return Grid("", ("subset", *(measure.name for measure in self._columns)), rows)

    def _read(self, measure: Measure, entries: Entries) -> None:
        column = self._columns.setdefault(measure, {})
        for key, value in entries.items():
            subset = self.subset(_members(key))
            figure = value.value if isinstance(value, Printed) else to_number(value)
            if measure is self.measure and (digits := _digits(value)):
                self._digits[subset] = digits
            entry = f"{measure.name}({self.listing(subset)})"
            if fault := impossible(measure, figure, subset):
                raise InputError(f"{entry} {fault}")
            if column.setdefault(subset, figure) != figure:
                raise InputError(f"{entry} is given twice, with different values")

    def _squares(self, subset: Subset) -> Number | None:
        return self._first(IN_UNITS, subset)

    def _unexplained(self, subset: Subset) -> Number | None:
        return self._first(UNITLESS, subset) if subset else ONE

    def _first(self, measures: Iterable[Measure], subset: Subset) -> Number | None:
        figures = ((m, self.printed(m)[subset]) for m in measures if subset in self.printed(m))
        found = (self.converted(measure, figure, subset) for measure, figure in figures)
        return next((x for x in found if x is not None), None)

    def _total(self) -> Number | None:
        """The TSS, if it is printed or just one model has both kinds of figure."""
        if (tss := self._squares(frozenset())) is not None:
            return tss
        pairs = [(self._squares(s), self._unexplained(s)) for s in self.listed]
        totals = [rss / share for rss, share in pairs if rss and share]
        return totals[0] if len(totals) == 1 else None


def impossible(measure: Measure, figure: Number, subset: Subset) -> str:
    """Why no model has this figure, if none has."""
    if measure in UNITLESS:
        if known_negative(1 - figure):
            return "is greater than 1; write a percentage with its % sign"
        if not subset and figure:
            return "is not 0, though the empty model explains nothing"
    negative = measure in (*IN_UNITS, R2) and known_negative(figure)
    return f"is negative, but an {measure.name} is not negative" if negative else ""


def _digits(value: object) -> Printed | None:
    """An integer or a decimal as typed. The ".0" of a float is Python's, not the author's."""
    if isinstance(value, Printed):
        return value
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()
    exact = isinstance(value, Fraction | fmpq) or not DECIMAL.fullmatch(text)
    return None if exact else Printed.read(text)


def _measure(name: str) -> Measure:
    if (measure := measure_named(name)) is None:
        raise unknown_name("measure", name, (known.name for known in MEASURES))
    return measure


def _members(key: Names) -> list[str]:
    if isinstance(key, str):
        return [key] if key else []
    names = list(key) if isinstance(key, Iterable) else [key]
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"a table's key is a tuple of predictors' names, not {key!r}")
    return sorted(names) if isinstance(key, set | frozenset) else names
