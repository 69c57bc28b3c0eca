"""The sweep operator, without fractions: the one elimination behind every fit.

Sweeping columns S of the Gram matrix of (X, y) leaves, over a common denominator,

    at (S, S)  the inverse of X_S'X_S        at (S, j)  the coefficients of column j on X_S
    at (j, k)  the inner product of the residuals of columns j and k, for j and k outside S

so the last diagonal entry is the RSS. Sweeping a column again takes it out. A column whose
residual is zero adds nothing, and is left unswept.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Any

from flint import fmpq, fmpz, fmpz_mat

from exactsubset.numbers import ONE, Number


@dataclass(frozen=True, slots=True)
class Tableau:
    """`matrix` is flint's, if the entries are whole, or else rows of any `Number`s."""

    matrix: fmpz_mat | Sequence[Sequence[Number]]
    denominator: Any
    swept: frozenset[int] = frozenset()

    @staticmethod
    def of(gram: fmpz_mat | Sequence[Sequence[Number]]) -> Tableau:
        return Tableau(gram, fmpz(1) if isinstance(gram, fmpz_mat) else ONE)

    @property
    def last(self) -> int:
        """The index of the response."""
        return (self.matrix.nrows() if isinstance(self.matrix, fmpz_mat) else len(self.matrix)) - 1

    @property
    def rss(self) -> Number:
        return self[self.last, self.last]

    def __getitem__(self, at: tuple[int, int]) -> Number:
        return _quotient(self.numerator(*at), self.denominator)

    def numerator(self, i: int, j: int) -> Any:
        return self.matrix[i, j] if isinstance(self.matrix, fmpz_mat) else self.matrix[i][j]

    def sweep(self, k: int) -> Tableau:
        """One rank-one update. Every division in it is exact, by Sylvester's identity."""
        pivot, d, indices = self.numerator(k, k), self.denominator, range(self.last + 1)
        column = [self.numerator(i, k) for i in indices]
        row = [self.numerator(k, j) for j in indices]
        column[k], row[k] = pivot - d, pivot + d
        if isinstance(self.matrix, fmpz_mat):
            outer = fmpz_mat(len(column), 1, column) * fmpz_mat(1, len(row), row)
            return Tableau((self.matrix * pivot - outer) / d, pivot, self.swept ^ {k})
        rows = [
            [(pivot * entry - c * r) / d for entry, r in zip(entries, row, strict=True)]
            for entries, c in zip(self.matrix, column, strict=True)
        ]
        return Tableau(rows, pivot, self.swept ^ {k})

    def moved(self, columns: Iterable[int]) -> Tableau:
        """The tableau of the model with these columns. Of dependent ones, the earlier are swept."""
        columns = list(columns)
        tableau = self
        for k in self.swept.difference(columns):
            tableau = tableau.sweep(k)
        for k in columns:
            if k not in tableau.swept and tableau.numerator(k, k):
                tableau = tableau.sweep(k)
        return tableau

    def part(self, indices: Sequence[int]) -> Tableau:
        """These rows and columns alone, numbered afresh."""
        rows = [[self.numerator(i, j) for j in indices] for i in indices]
        swept = frozenset(new for new, old in enumerate(indices) if old in self.swept)
        matrix = fmpz_mat(rows) if isinstance(self.matrix, fmpz_mat) else rows
        return Tableau(matrix, self.denominator, swept)

    def rss_of(self, columns: Set[int]) -> Number:
        """The RSS of another model, touching only the columns in which the two differ."""
        changed, y = sorted(self.swept ^ columns), self.last
        if len(changed) == 1:
            at, (k,) = self.numerator, changed
            if not at(k, k):
                return self.rss
            return _quotient(at(y, y) * at(k, k) - at(y, k) * at(k, y), at(k, k) * self.denominator)
        part = self.part([*changed, y])
        return part.moved(new for new, old in enumerate(changed) if old in columns).rss


def _quotient(numerator: Any, denominator: Any) -> Number:
    whole = isinstance(numerator, fmpz)
    return fmpq(numerator, denominator) if whole else numerator / denominator
