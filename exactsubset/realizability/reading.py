"""A printed table as a problem: what each entry stands for, and how to speak of it."""

from collections import Counter
from collections.abc import Iterable

from flint import fmpq

from exactsubset.errors import CannotTell
from exactsubset.leastsquares import RssTable, Subset
from exactsubset.numbers import ONE, ZERO, Number, Printed, Surd, brief, fixed
from exactsubset.realizability.problem import Model, Problem, Range, members


def testable(table: RssTable) -> bool:
    """Whether the table gives the RSS, or R², as numbers."""
    figures = table.printed(table.measure).values()
    return table.measure.name in ("RSS", "R2") and all(isinstance(x, fmpq | Surd) for x in figures)


class Reading:
    """An integer or a decimal stands for all that rounds to it, unless the reading is `exact`."""

    def __init__(self, table: RssTable, exact: bool) -> None:
        if not testable(table):
            raise CannotTell("only a table of RSS or R², in rationals and surds, can be tested")
        self.table, self.exact, self.figures = table, exact, table.printed(table.measure)
        # Models that start with the same predictors share work, so the commonest come first.
        uses = Counter(name for subset in self.figures for name in subset)
        #: The predictor of each column. A factor has several.
        self.columns = [
            name
            for name in sorted(table.names, key=lambda name: -uses[name])
            for _ in range(table.df.get(name, 1))
        ]
        self.subsets = {self.model(subset): subset for subset in self.figures}
        ranges = {model: self._range(subset) for model, subset in self.subsets.items()}
        relative = table.measure.name == "R2"
        room = None if table.n is None else table.n - table.intercept
        self.problem = Problem(
            len(self.columns),
            ranges | ({0: Range(ONE, ONE)} if relative else {}),
            room if room is not None and room <= len(self.columns) else None,
            relative,
            table.intercept,
            ONE
            if relative
            else max((r.low + 2 * r.grain for r in ranges.values()), default=ONE) or ONE,
        )

    def model(self, subset: Subset) -> Model:
        return sum(1 << i for i, name in enumerate(self.columns) if name in subset)

    def subset(self, model: Model) -> Subset:
        return frozenset(self.columns[i] for i in members(model))

    def digits(self, model: Model) -> Printed | None:
        """The entry as it was printed, if it is taken to be rounded."""
        return None if self.exact else self.table.digits.get(self.subset(model))

    def name(self, model: Model) -> str:
        return self.table.entry(self.subset(model))

    def figure(self, model: Model) -> str:
        """As typed: 0.640."""
        subset = self.subset(model)
        if digits := self.table.digits.get(subset):
            return fixed(digits.value, digits.places)
        return brief(self.figures.get(subset, ZERO), 40)

    def entries(self, models: Iterable[Model]) -> str:
        """RSS(A) = 380, RSS(B) = 410."""
        return ", ".join(f"{self.name(m)} = {self.figure(m)}" for m in self.ordered(models))

    def ordered(self, models: Iterable[Model]) -> list[Model]:
        """By size, then in the order of the table's predictors."""
        place = {name: i for i, name in enumerate(self.table.names)}
        return sorted(
            models, key=lambda m: (m.bit_count(), sorted(map(place.__getitem__, self.subset(m))))
        )

    def in_measure(self, rss: Number) -> Number:
        return self.table.measure.figure(rss)

    def _range(self, subset: Subset) -> Range:
        rss, digits = self.table.scores[subset], self.digits(self.model(subset))
        grain = ZERO if digits is None else digits.interval[1] - digits.value
        return Range(max(rss - grain, ZERO), rss + grain, grain)
