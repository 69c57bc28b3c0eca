"""A response and candidate predictors, reduced to their Gram matrix."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from flint import fmpq, fmpz_mat

from exactsubset.errors import CannotTell
from exactsubset.leastsquares.columns import Column
from exactsubset.leastsquares.source import Source, Subset
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.leastsquares.vectors import Vector
from exactsubset.numbers import ONE, Number

INTERCEPT = "(Intercept)"
# A whole tableau serves any later move. Past this many columns, one cut to size is worth more.
_NARROW = 45


class Design(Source):
    """The columns are numbered: the intercept if any, then the predictors', then the response.

    A predictor is one column, or several that enter together (a factor). The true inner product
    of columns i and j is `gram[i, j] * scales[i] * scales[j] * unit`.
    """

    def __init__(
        self,
        gram: Tableau,
        terms: Mapping[str, Sequence[str]],
        *,
        intercept: bool,
        n: int | None,
        columns: Sequence[Column] | None = None,
        weights: Column | None = None,
        unit: Number = ONE,
    ) -> None:
        self.gram, self.intercept, self.n, self.unit = gram, intercept, n, unit
        self.names = tuple(terms)
        self.labels = (INTERCEPT,) * intercept + tuple(c for term in terms.values() for c in term)
        index = {label: i for i, label in enumerate(self.labels)}
        self.terms = {name: tuple(index[c] for c in term) for name, term in terms.items()}
        self.columns, self.weights = columns, weights
        self.scales = tuple(c.scale for c in columns) if columns else (ONE,) * (gram.last + 1)
        self.rss_scale = self.scales[-1] * self.scales[-1] * unit
        self._scores: dict[Subset, Number] = {}
        self._recent: deque[Tableau] = deque(maxlen=8)

    def indices(self, names: Iterable[str]) -> list[int]:
        """The columns of the model with these predictors."""
        return [0] * self.intercept + [i for name in names for i in self.terms[name]]

    def score(self, subset: Subset) -> Number:
        if subset not in self._scores:
            if len(self._scores) > 100_000:
                self._scores.clear()
            self._scores[subset] = self._unscaled_rss(self.indices(subset)) * self.rss_scale
        return self._scores[subset]

    def neighbours(self, subset: Subset, names: Iterable[str]) -> dict[str, Number | None]:
        names, columns = list(names), frozenset(self.indices(subset))
        here = self._tableau(columns, {k for name in names for k in self.terms[name]})
        return {
            name: here.rss_of(columns.symmetric_difference(self.terms[name])) * self.rss_scale
            for name in names
        }

    def rank(self, subset: Subset) -> int:
        """The number of coefficients that the data determines, the intercept among them."""
        columns = self.indices(subset)
        return len(columns) if self._independent else self._rank(columns)

    def inner(self, i: int, j: int) -> Number:
        """The weighted inner product of two columns."""
        return self.gram[i, j] * self.scales[i] * self.scales[j] * self.unit

    def vector(self, index: int) -> Vector:
        return self.data[index].entries()

    @property
    def data(self) -> Sequence[Column]:
        if self.columns is None:
            raise CannotTell("a Gram matrix does not give the rows", "build the model from vectors")
        return self.columns

    @cached_property
    def row_weights(self) -> Vector | None:
        return None if self.weights is None else self.weights.entries()

    @cached_property
    def _independent(self) -> bool:
        """Whether all the columns are known to be. Only whole numbers are quick to tell."""
        return self.gram.whole and self._rank(range(self.gram.last)) == self.gram.last

    def _rank(self, columns: Sequence[int]) -> int:
        if self.gram.whole:
            return fmpz_mat(self.gram.block(columns)).rank()
        return len(self.gram.moved(columns, kept=()).swept)

    def _unscaled_rss(self, columns: list[int]) -> Number:
        gram = self.gram
        # Where the columns are independent, two determinants are quicker than sweeping.
        if gram.whole and (minor := fmpz_mat(gram.block(columns)).det()):
            return fmpq(fmpz_mat(gram.block([*columns, gram.last])).det(), minor)
        return gram.rss_of(set(columns))

    def _tableau(self, columns: frozenset[int], moving: set[int]) -> Tableau:
        """Searches move a step at a time, so a recent tableau is usually one sweep away."""
        usable = (t for t in self._recent if t.position.keys() >= (t.swept ^ columns) | moving)
        nearest = min([self.gram, *usable], key=lambda t: len(t.swept ^ columns))
        kept = moving if self.gram.last > _NARROW else None
        self._recent.append(nearest.moved(sorted(columns), kept))
        return self._recent[-1]
