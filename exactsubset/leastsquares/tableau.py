"""The sweep operator, without fractions: the one elimination behind every fit.

Sweeping columns S of the Gram matrix of (X, y) leaves, over a common denominator,

    at (S, S)  the inverse of X_S'X_S        at (S, j)  the coefficients of column j on X_S
    at (j, k)  the inner product of the residuals of columns j and k, for j and k outside S

so the last diagonal entry is the RSS. Sweeping a column again takes it out. A column whose
residual is zero adds nothing, and is left unswept.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import floordiv, truediv
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from exactsubset.numbers import ONE, Number

#: Sets of columns, each as rising places in one order, and with its own number.
Paths: TypeAlias = list[tuple[list[int], int]]

_CHAIN = range(25, 60)  # the numbers of nested models at which flint's elimination pays


@dataclass(slots=True)
class Tableau:
    """The entries are all `fmpz`, or else any `Number`s.

    With the sign of each swept column changed the matrix is symmetric, so `rows` need hold only
    that lower triangle. `position` gives the row of each column that has not been cut away.
    """

    rows: list[list[Any]]
    position: dict[int, int]
    denominator: Any
    swept: frozenset[int] = frozenset()

    @staticmethod
    def of(gram: fmpz_mat | Sequence[Sequence[Number]]) -> Tableau:
        if isinstance(gram, fmpz_mat):
            return Tableau(gram.tolist(), _numbered(range(gram.nrows())), fmpz(1))
        return Tableau(list(map(list, gram)), _numbered(range(len(gram))), ONE)

    @property
    def whole(self) -> bool:
        return isinstance(self.denominator, fmpz)

    @property
    def last(self) -> int:
        """The index of the response."""
        return next(reversed(self.position))

    @property
    def matrix(self) -> fmpz_mat | list[list[Number]]:
        """All the numerators."""
        rows = [[self.numerator(i, j) for j in self.position] for i in self.position]
        return fmpz_mat(rows) if self.whole else rows

    @property
    def rss(self) -> Number:
        return self._quotient(self.rows[-1][-1], self.denominator)

    def __getitem__(self, at: tuple[int, int]) -> Number:
        return self._quotient(self.numerator(*at), self.denominator)

    def numerator(self, i: int, j: int) -> Any:
        a, b = self.position[i], self.position[j]
        entry = self.rows[a][b] if b < len(self.rows[a]) else self.rows[b][a]
        return -entry if j in self.swept else entry

    def block(self, columns: Iterable[int]) -> list[list[Any]]:
        """These rows and columns of the symmetric matrix."""
        rows, at = self.rows, [self.position[k] for k in columns]
        return [[rows[a][b] if b <= a else rows[b][a] for b in at] for a in at]

    def sweep(self, k: int, *, cut: bool = False) -> Tableau:
        """One rank-one update. Every division in it is exact, by Sylvester's identity.

        A column that will not be asked about again may be `cut` away, which saves work later.
        """
        at, d = self.position[k], self.denominator
        rows = [row[: i + 1] for i, row in enumerate(self.rows)]
        right = [*rows[at], *(row[at] for row in rows[at + 1 :])]
        left = [-x for x in right] if k in self.swept else right
        pivot, position = left[at], self.position
        if cut:
            del rows[at]
            for row in rows[at:]:
                del row[at]
            left, right = left[:at] + left[at + 1 :], right[:at] + right[at + 1 :]
            position = _numbered(j for j in position if j != k)
        over = floordiv if self.whole else truediv
        new = [
            [over(pivot * a - x * y, d) for a, y in zip(row, right, strict=False)]
            for row, x in zip(rows, left, strict=True)
        ]
        if not cut:
            # Row k is kept, with the sign that makes a second sweep undo the first.
            new[at] = [*right[:at], d if k in self.swept else -d]
            for i in range(at + 1, len(new)):
                new[i][at] = right[i]
        return Tableau(new, position, pivot, self.swept ^ {k})

    def moved(self, columns: Iterable[int], kept: Collection[int] | None = None) -> Tableau:
        """The tableau of the model with these columns. Of dependent ones, the earlier are swept.

        If only some columns are `kept`, the others are cut away, and stay in or out for good.
        An aliased column is never cut, since it must come in if what it depends on leaves.
        """
        columns = [k for k in dict.fromkeys(columns) if k in self.position]
        leaving = sorted(self.swept.intersection(self.position).difference(columns))
        entering = [k for k in columns if k not in self.swept]
        tableau = self if kept is None else self.only({*kept, *leaving, *entering})
        for k in leaving + entering:
            if tableau.numerator(k, k):
                tableau = tableau.sweep(k, cut=kept is not None and k not in kept)
        return tableau

    def adding(self, columns: Iterable[int], kept: Collection[int]) -> Tableau:
        return self.moved([*self.swept, *columns], kept)

    def only(self, columns: Collection[int]) -> Tableau:
        """With every column cut away but these and the response."""
        last = self.last
        kept = [k for k in self.position if k in columns or k == last]
        if len(kept) == len(self.position):
            return self
        at = [self.position[k] for k in kept]
        rows = [[self.rows[a][b] for b in at[: i + 1]] for i, a in enumerate(at)]
        return Tableau(rows, _numbered(kept), self.denominator, self.swept)

    def part(self, indices: Sequence[int]) -> Tableau:
        """These rows and columns alone, numbered afresh."""
        swept = frozenset(new for new, old in enumerate(indices) if old in self.swept)
        return Tableau(self.block(indices), _numbered(range(len(indices))), self.denominator, swept)

    def rss_of(self, columns: Set[int]) -> Number:
        """The RSS of another model, touching only the columns in which the two differ."""
        changed = (self.swept ^ columns) & self.position.keys()
        if len(changed) != 1:
            return self.moved(sorted(columns), kept=()).rss
        at = self.position[changed.pop()]
        if not (pivot := self.rows[at][at]):
            return self.rss
        cross, corner = self.rows[-1][at], self.rows[-1][-1]
        return self._quotient(corner * pivot - cross * cross, pivot * self.denominator)

    def rss_with_each(self, additions: Sequence[Collection[int]]) -> list[Number]:
        """The RSS with each set of columns added. Sweeps that they share are done only once."""
        popular = Counter(k for columns in additions for k in columns).most_common()
        order = [k for k, _ in popular]
        place = _numbered(order)
        paths = sorted((sorted(map(place.__getitem__, c)), i) for i, c in enumerate(additions))
        found: dict[int, Number] = {}
        stack = self._head_starts(order, paths) or [(self, 0, paths)]
        while stack:
            tableau, depth, paths = stack.pop()
            for step, group in groupby(paths, key=lambda pair: pair[0][depth : depth + 1]):
                onward = list(group)
                if step:
                    ahead = {order[j] for path, _ in onward for j in path[depth + 1 :]}
                    stack.append((tableau.adding([order[step[0]]], ahead), depth + 1, onward))
                else:
                    found |= dict.fromkeys((i for _, i in onward), tableau.rss)
        return [found[i] for i in range(len(additions))]

    def _head_starts(self, order: list[int], paths: Paths) -> list[tuple[Tableau, int, Paths]]:
        """Each path, with the tableau at which it leaves the `order`; or none, if that is slower.

        flint sweeps a few short whole numbers quicker than Python can, but keeps only the pivot
        rows. The few other entries that are needed come from undoing the steps in between.
        """
        n, d = len(order), self.denominator
        chain = n in _CHAIN and len(paths) <= 2 * n and any(len(path) == n for path, _ in paths)
        if not (chain and self.whole and self.rows[-1][-1].bit_length() <= 64):
            return []
        columns = [*order, self.last]
        u = fmpz_mat(self.block(columns)).fflu()[3].tolist()
        if not all(pivots := [fmpz(1), *(u[k][k] for k in range(n))]):
            return []

        @cache
        def entry(a: int, b: int, step: int) -> Any:
            if step == a:
                return u[a][b]
            later = entry(a, b, step + 1) * pivots[step]
            return (later + u[step][a] * u[step][b]) // pivots[step + 1]

        starts = []
        for path, i in paths:
            step = sum(k == j for k, j in enumerate(path))
            rest = [*path[step:], n]
            rows = [[entry(a, b, step) for a in rest[: k + 1]] for k, b in enumerate(rest)]
            position, swept = _numbered(columns[j] for j in rest), self.swept.union(order[:step])
            starts.append((Tableau(rows, position, pivots[step] * d, swept), step, [(path, i)]))
        return starts

    def solved(self) -> list[Number] | None:
        """What sweeping every column of a Gram matrix leaves in the last: coefficients, then RSS.

        This is far quicker, as it finds no inverse, but needs whole and independent columns.
        """
        *columns, y = self.position
        if not (self.whole and columns):
            return None
        cross = fmpq_mat([[self.numerator(k, y)] for k in columns])
        gram = fmpz_mat(self.block(columns))
        if gram.rank() < len(columns):
            return None
        beta = fmpq_mat(gram).solve(cross)
        return [*beta.entries(), self.rss - (cross.transpose() * beta)[0, 0]]

    def _quotient(self, numerator: Any, denominator: Any) -> Number:
        return fmpq(numerator, denominator) if self.whole else numerator / denominator


def _numbered(columns: Iterable[int]) -> dict[int, int]:
    return {k: i for i, k in enumerate(columns)}
