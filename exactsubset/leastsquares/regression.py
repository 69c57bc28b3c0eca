"""`Regression`: users' vectors or Gram matrix in, sympy numbers out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from numbers import Integral
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeAlias

from flint import fmpz_mat

from exactsubset.display import Displayed, Grid
from exactsubset.errors import InputError, Refused
from exactsubset.leastsquares.columns import Column, products, read_columns, read_vector
from exactsubset.leastsquares.design import INTERCEPT, Design
from exactsubset.leastsquares.fit import Fit, Solution, r_squared
from exactsubset.leastsquares.reduction import Reduction
from exactsubset.leastsquares.source import Names, Subset, flag
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.numbers import ONE, NumberLike, known_negative, to_sympy

if TYPE_CHECKING:
    from sympy import Expr, ImmutableMatrix

Entries: TypeAlias = "Iterable[NumberLike] | Column"

MAX_PROJECTION_ROWS = 1_000


@dataclass(frozen=True)
class Origin:
    """What reading a file or a frame found, beyond the numbers."""

    response: str = "y"
    dropped: int = 0
    notes: tuple[str, ...] = ()
    aside: Mapping[str, tuple[Hashable, ...]] = field(default_factory=dict)


_VECTORS = Origin()


class Regression(Design, Displayed):
    """A response and candidate predictors. A mapping as a predictor's value makes a factor."""

    origin = _VECTORS

    def __init__(
        self,
        y: Entries,
        predictors: Mapping[str, Entries | Mapping[str, Entries]],
        *,
        intercept: bool = True,
        weights: Entries | None = None,
        origin: Origin = _VECTORS,
    ) -> None:
        if not hasattr(predictors, "items"):
            raise InputError("predictors must map each name to its vector")
        intercept = flag("intercept", intercept)
        _check_names(list(predictors))
        terms = {k: v if isinstance(v, Mapping) else {k: v} for k, v in predictors.items()}
        _check_names([label for term in terms.values() for label in term])
        vectors = [vector for term in terms.values() for vector in term.items()]
        *columns, response = read_columns([*vectors, ("the response", y)])
        if not response:
            raise InputError("the response has no entries")
        for (label, _), column in zip(vectors, columns, strict=True):
            _check_length(label, column, response)
        ones = b"\1" * len(response) if response.packed else [1] * len(response)
        columns = [*[Column(ones)] * intercept, *columns, response]
        w = None if weights is None else _weights(Column.of("weights", weights), response)
        self.origin = origin
        super().__init__(
            Tableau.of(products(columns, w)),
            {name: list(term) for name, term in terms.items()},
            intercept=intercept,
            n=len(response) if w is None else sum(map(bool, w.values)),
            columns=columns,
            weights=w,
            unit=ONE if w is None else w.scale,
        )

    @classmethod
    def from_gram(
        cls,
        gram: Iterable[Iterable[NumberLike]],
        names: Sequence[str],
        *,
        intercept: bool = True,
        n: int | None = None,
    ) -> Regression:
        """From the inner products of the column of ones (if any), the predictors, and y last."""
        intercept = flag("intercept", intercept)
        if not isinstance(n, Integral | None):
            raise InputError(f"n is a whole number, not {n!r}")
        _check_names(names)
        size = intercept + len(names) + 1
        given = gram.tolist() if hasattr(gram, "tolist") else gram
        rows = [read_vector(f"row {i} of the Gram matrix", r) for i, r in enumerate(given, 1)]
        if [len(row) for row in rows] != [size] * size:
            order = ", ".join(["1"] * intercept + [*names, "y"])
            raise InputError(f"the Gram matrix must be {size} by {size}, in the order {order}")
        flat = Column.of("the Gram matrix", [x for row in rows for x in row])
        whole = flat.whole and flat.scale > 0
        tableau = Tableau.of(fmpz_mat(size, size, flat.values) if whole else rows)
        _check_gram(tableau, n)
        model = cls.__new__(cls)
        terms, unit = {name: [name] for name in names}, flat.scale if whole else ONE
        Design.__init__(model, tableau, terms, intercept=intercept, n=n, unit=unit)
        return model

    @property
    def response(self) -> str:
        return self.origin.response

    @property
    def dropped(self) -> int:
        """The number of rows that were left out for their missing values."""
        return self.origin.dropped

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader left out or coded, in words."""
        return self.origin.notes

    @property
    def aside(self) -> Mapping[str, tuple[Hashable, ...]]:
        """Columns that are no part of any model, such as folds, in the rows that were kept."""
        return MappingProxyType(self.origin.aside)

    def rss(self, *names: Names) -> Expr:
        return to_sympy(self.score(self.subset(*names)))

    def r2(self, *names: Names) -> Expr:
        return to_sympy(r_squared(self.score(self.subset(*names)), self.score(frozenset())))

    def fit(self, *names: Names) -> Fit:
        return Fit(self.solve(*names))

    def projection(self, *names: Names) -> ImmutableMatrix:
        """The matrix that takes y to its fitted values."""
        from sympy import ImmutableMatrix

        if (rows := len(self.data[-1])) > MAX_PROJECTION_ROWS:
            raise Refused(f"a projection has at most {MAX_PROJECTION_ROWS:,} rows, not {rows:,}")
        return ImmutableMatrix([list(map(to_sympy, r)) for r in self.solve(*names).projection()])

    def reduction(self, name: str, given: Names = ()) -> Reduction:
        """What adding `name` to the model with the `given` predictors does."""
        self.subset([name])
        return Reduction.of(self, name, self.subset(given))

    def all_rss(self) -> Iterator[tuple[Subset, Expr]]:
        """Every subset with its RSS, smallest subsets first, computed as they are asked for."""
        for size in range(len(self.names) + 1):
            for subset in map(frozenset, combinations(self.names, size)):
                yield subset, to_sympy(self.score(subset))

    def solve(self, *names: Names) -> Solution:
        """`fit`, in the product's own numbers. A set is taken in the predictors' order."""
        return Solution(self, self.indices(dict.fromkeys(self.named(*names))))

    def grid(self) -> Grid:
        rows = [
            ("response", self.response),
            ("predictors", ", ".join(self.names) or "none"),
            ("intercept", "yes" if self.intercept else "no"),
            ("rows", "not stated" if self.n is None else f"{self.n:,}"),
            *(("note", note) for note in self.notes),
        ]
        return Grid("Regression" if self.weights is None else "Weighted regression", (), rows)


def _check_length(name: str, column: Column, response: Column) -> None:
    if len(column) != len(response):
        raise InputError(f"{name} has {len(column)} entries, but the response has {len(response)}")


def _check_names(labels: Sequence[str]) -> None:
    for label, count in Counter([INTERCEPT, *labels]).items():
        if not isinstance(label, str) or not label:
            raise InputError(f"a predictor's name must be text, not {label!r}")
        if count > 1:
            raise InputError(f"two columns are called `{label}`")


def _weights(weights: Column, response: Column) -> Column:
    _check_length("weights", weights, response)
    values = (min(weights.values), max(weights.values)) if weights.whole else weights.values
    if any(known_negative(weights.scale * x) for x in values) or not any(values):
        raise InputError("weights must not be negative, nor all zero")
    return weights


def _check_gram(tableau: Tableau, n: int | None) -> None:
    size = tableau.last + 1
    for i, j in combinations(range(size), 2):
        if tableau[i, j] != tableau[j, i]:
            raise InputError(f"the Gram matrix is not symmetric, at row {i + 1}, column {j + 1}")
    for k in range(size):
        pivot = tableau[k, k]
        if known_negative(pivot) or (not pivot and any(tableau[k, j] for j in range(k, size))):
            raise InputError("no data has this Gram matrix: it is not positive semidefinite")
        tableau = tableau.sweep(k) if pivot else tableau
    if n is not None and n < len(tableau.swept):
        raise InputError(f"the Gram matrix has rank {len(tableau.swept)}, so n cannot be {n}")
