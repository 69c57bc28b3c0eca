"""The least-squares fit of one model."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from operator import mul, sub
from types import MappingProxyType
from typing import TYPE_CHECKING

from flint import fmpq, fmpz, fmpz_mat

from exactsubset.display import Displayed, Grid
from exactsubset.errors import Undefined
from exactsubset.leastsquares.columns import Column
from exactsubset.leastsquares.design import Design
from exactsubset.leastsquares.inference import FTest
from exactsubset.leastsquares.summary import Summary
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.leastsquares.vectors import Vector, combine, dot
from exactsubset.numbers import (
    ONE,
    ZERO,
    Number,
    describe,
    root,
    sign,
    to_sympy,
)

if TYPE_CHECKING:
    from sympy import Expr


class Solution:
    """The fit of one column on others, in the product's own numbers. `Fit` is its public face."""

    def __init__(self, design: Design, columns: Sequence[int], target: int | None = None) -> None:
        self.design, self.columns = design, columns
        self.target = design.gram.last if target is None else target
        self._gram = design.gram.part([*columns, self.target])
        self._solved = self._gram.solved()
        self._scales = [design.scales[i] for i in (*columns, self.target)]
        self.labels = tuple(design.labels[i] for i in columns)
        kept = range(len(columns)) if self._solved else self._tableau.swept
        self.rank = len(kept)
        #: Positions of the columns that depend on earlier ones.
        self.aliased = tuple(i for i in range(len(columns)) if i not in kept)

    @cached_property
    def _tableau(self) -> Tableau:
        return self._gram.moved(range(len(self.columns)))

    def _entry(self, i: int, j: int) -> Number:
        """Of the tableau, which is swept only if its last column is not enough."""
        return self._solved[i] if self._solved and j == len(self.columns) else self._tableau[i, j]

    @cached_property
    def rss(self) -> Number:
        last, scale = len(self.columns), self._scales[-1]
        return self._entry(last, last) * scale * scale * self.design.unit

    @cached_property
    def coefficients(self) -> Vector:
        """The solution in which every aliased column has the coefficient 0."""
        return self._coefficients_of(len(self.columns))

    @cached_property
    def null_space(self) -> tuple[Vector, ...]:
        """Adding any combination of these to the coefficients leaves the fit as it is."""
        return tuple(
            tuple(ONE if i == j else -c for i, c in enumerate(self._coefficients_of(j)))
            for j in self.aliased
        )

    def inverse(self, i: int, j: int) -> Number:
        """An entry of the inverse of X'WX, or of a generalized inverse that is 0 where aliased."""
        if i in self.aliased or j in self.aliased:
            return ZERO
        return self._tableau[i, j] / (self._scales[i] * self._scales[j] * self.design.unit)

    @cached_property
    def fitted(self) -> Vector:
        return self.predict(self.coefficients)

    @cached_property
    def residuals(self) -> Vector:
        return tuple(map(sub, self.design.vector(self.target), self.fitted))

    def predict(self, coefficients: Vector) -> Vector:
        data = self.design.data
        if not self.columns:
            return (ZERO,) * len(data[-1])
        scaled = [c * scale for c, scale in zip(coefficients, self._scales, strict=False)]
        return combine(scaled, (data[i].unscaled() for i in self.columns))

    def projection(self) -> tuple[Vector, ...]:
        """The rows of X (X'WX)⁻ X'W."""
        n, positions = len(self.design.data[-1]), range(len(self.columns))
        if not self.columns:
            return ((ZERO,) * n,) * n
        weights = self.design.row_weights or (ONE,) * n
        duals = [self.predict(tuple(self.inverse(i, j) for j in positions)) for i in positions]
        duals = [tuple(w * x for w, x in zip(weights, dual, strict=True)) for dual in duals]
        rows = zip(*map(self.design.vector, self.columns), strict=True)
        return tuple(combine(row, duals) for row in rows)

    @property
    def leverages(self) -> Vector:
        """The diagonal of the projection."""
        return tuple(h / self._tableau.denominator for h, _ in self._numerators)

    @property
    def deleted_residuals(self) -> Vector:
        """e/(1 − h): each row's error, were the model fitted to all the other rows."""
        whole, scale = self._tableau.denominator, self._scales[-1]
        for row, (h, _) in enumerate(self._numerators, 1):
            if h == whole:
                raise Undefined(f"row {row} has leverage 1, so the other rows cannot predict it")
        return tuple(e / (whole - h) * scale for h, e in self._numerators)

    @cached_property
    def _numerators(self) -> list[tuple[Number, Number]]:
        """Each row's leverage and unscaled residual, times the tableau's denominator."""
        design, tableau = self.design, self._tableau
        kept, target = sorted(tableau.swept), len(self.columns)
        columns = [design.data[i] for i in (*(self.columns[i] for i in kept), self.target)]
        # A row (x, y) times this is x times the inverse of X'WX, and then the residual.
        matrix = [
            [tableau.numerator(i, j) for j in kept] + [-tableau.numerator(i, target)] for i in kept
        ]
        matrix.append([0] * len(kept) + [tableau.denominator])
        pairs: list[tuple[Number, Number]]
        if isinstance(tableau.denominator, fmpz):
            rows = fmpz_mat([list(map(int, column.values)) for column in columns]).transpose()
            products = zip(rows.tolist(), (rows * fmpz_mat(matrix)).tolist(), strict=True)
            pairs = [(fmpq(sum(map(mul, x, dual))), fmpq(e)) for x, (*dual, e) in products]
        else:
            each = (
                (x, combine(x, matrix)) for x in zip(*map(Column.unscaled, columns), strict=True)
            )
            pairs = [(dot(x, dual), e) for x, (*dual, e) in each]
        if design.weights is None:
            return pairs
        return [(w * h, e) for w, (h, e) in zip(design.weights.unscaled(), pairs, strict=True)]

    @property
    def freedom(self) -> int:
        if (freedom := self.design.rows - self.rank) <= 0:
            raise Undefined("this model leaves no residual degrees of freedom")
        return freedom

    def standard_error(self, i: int) -> Number:
        return root(self.rss / self.freedom * self._variance(i))

    def test(self, i: int) -> FTest:
        """That coefficient i is 0."""
        rise = self.coefficients[i] ** 2 / self._variance(i)
        return FTest(self.rss + rise, self.rss, 1, self.freedom)

    def t(self, i: int) -> Number:
        return root(self.test(i).statistic) * sign(self.coefficients[i])

    def statistics(self, i: int) -> dict[str, Number | None]:
        """A row of the usual table. What is undefined, or not determined, is None."""
        row: dict[str, Number | None] = dict.fromkeys(("coefficient", "se", "t", "p"))
        with suppress(Undefined):
            self._variance(i)
            row["coefficient"] = self.coefficients[i]
            row["se"] = self.standard_error(i)
            row["t"], row["p"] = self.t(i), self.test(i).p_value
        return row

    def _variance(self, i: int) -> Number:
        """That of coefficient i, over that of the errors."""
        if any(direction[i] for direction in self.null_space):
            raise Undefined(f"the data does not determine the coefficient of {self.labels[i]}")
        return self.inverse(i, i)

    def _coefficients_of(self, j: int) -> Vector:
        return tuple(
            ZERO if i in self.aliased else self._entry(i, j) * self._scales[j] / self._scales[i]
            for i in range(len(self.columns))
        )


def r_squared(rss: Number, null_rss: Number) -> Number:
    """The null model is the intercept alone, or with no intercept the zero vector."""
    if not null_rss:
        raise Undefined("R² is undefined: the response has no variation to explain")
    return 1 - rss / null_rss


class Fit(Displayed):
    """Where the columns are dependent, `coefficients` is one of many equally good solutions:
    the one that is 0 for each column in `aliased`. The rest of the fit is unique.
    """

    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    @property
    def coefficients(self) -> Mapping[str, Expr]:
        return self._by_name(self._solution.coefficients)

    @property
    def fitted(self) -> tuple[Expr, ...]:
        return tuple(map(to_sympy, self._solution.fitted))

    @property
    def residuals(self) -> tuple[Expr, ...]:
        return tuple(map(to_sympy, self._solution.residuals))

    @property
    def rss(self) -> Expr:
        return to_sympy(self._solution.rss)

    @property
    def r2(self) -> Expr:
        return to_sympy(r_squared(self._solution.rss, self._solution.design.score(frozenset())))

    @property
    def standard_errors(self) -> Mapping[str, Expr]:
        return self._each(self._solution.standard_error)

    @property
    def t_values(self) -> Mapping[str, Expr]:
        return self._each(self._solution.t)

    @property
    def p_values(self) -> Mapping[str, Expr]:
        """Two-sided."""
        return self._each(lambda i: self._solution.test(i).p_value)

    @property
    def leverages(self) -> tuple[Expr, ...]:
        return tuple(map(to_sympy, self._solution.leverages))

    def summary(self) -> Summary:
        return Summary(self._solution)

    @property
    def rank(self) -> int:
        return self._solution.rank

    @property
    def aliased(self) -> tuple[str, ...]:
        return tuple(self._solution.labels[i] for i in self._solution.aliased)

    @property
    def null_space(self) -> tuple[Mapping[str, Expr], ...]:
        """The directions in which the coefficients can move without changing the fit."""
        return tuple(map(self._by_name, self._solution.null_space))

    def grid(self) -> Grid:
        solution = self._solution
        title = f"RSS {describe(solution.rss)}, rank {self.rank}"
        if self.aliased:
            title += f"; coefficients are not unique (set to 0: {', '.join(self.aliased)})"
        rows = zip(solution.labels, map(describe, solution.coefficients), strict=True)
        return Grid(title, ("term", "coefficient"), list(rows))

    def _each(self, statistic: Callable[[int], Number]) -> Mapping[str, Expr]:
        """For each coefficient that the data determines."""
        solution = self._solution
        free = solution.null_space
        determined = (i for i in range(len(solution.labels)) if not any(v[i] for v in free))
        return MappingProxyType({solution.labels[i]: to_sympy(statistic(i)) for i in determined})

    def _by_name(self, vector: Vector) -> Mapping[str, Expr]:
        return MappingProxyType(
            dict(zip(self._solution.labels, map(to_sympy, vector), strict=True))
        )
