"""Solving for an equality, which small steps seldom hit.

Move the data along a line, with a parameter t. An RSS, an R², an F or a coefficient is then a ratio
of two quadratics in t, so five values give the difference of a comparison's sides everywhere, and
its roots are where to go. For any other comparison they are only a guess, tested like any step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mat, fmpq_poly

from exactsubset.counterexamples.boxes import Box
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.distance import Miss
from exactsubset.counterexamples.trial import Trial
from exactsubset.errors import Refused
from exactsubset.numbers import Number, Surd, root
from exactsubset.syntax import Name, walk

Line: TypeAlias = Callable[[Any], Data]

_CONTRASTS = (1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)


@dataclass(frozen=True)
class Aimed(Box):
    """A box in which a `share` of the steps are solved for, in whole numbers unless `fractions`."""

    trial: Trial
    share: float = 0.1
    fractions: bool = False
    response_only: bool = False

    def column(self, rng: Random, data: Data) -> int:
        """Mostly one that a failing part of the claim names, or the response."""
        names = "y", *data.names
        free = [j for j in range(len(names)) if j not in self.bounds.given] or [0]
        if self.response_only:
            return free[0]
        if (missed := self.trial.misses(data)) and rng.random() < 0.85:
            named = {n.name for n in walk(rng.choice(missed).part) if isinstance(n, Name)}
            if named & set(data.names):
                free = [j for j in free if names[j] in named or not j] or free
        return rng.choice(free)

    def near(self, rng: Random, data: Data) -> Data:
        if rng.random() > self.share or not (missed := self.trial.misses(data)):
            return super().near(rng, data)
        miss = rng.choice(missed)
        if self.fractions and data.rows + 4 in self.bounds.rows and rng.random() < 0.4:
            return self._lengthened(rng, data, miss)
        line = _any_line(rng, data, self.column(rng, data))
        steps = [t for t in self._roots(miss, line, range(-2, 3)) if self.fractions or t.q == 1]
        return line(min(steps, key=fmpq.height_bits)) if steps else data

    def irrational(self, rng: Random) -> Iterator[Data]:
        """Data with a square root in it, where the difference is a quadratic along a line."""
        data = self.draw(rng)
        if missed := self.trial.misses(data):
            miss, line = rng.choice(missed), _any_line(rng, data, self.column(rng, data))
            low, c, high = (self.trial.difference(miss, line(t)) for t in (-1, 0, 1))
            if all(isinstance(x, fmpq | Surd) for x in (low, c, high)):
                with suppress(Refused):  # too many roots
                    yield from map(line, _quadratic_roots(low, c, high))

    def _lengthened(self, rng: Random, data: Data, miss: Miss) -> Data:
        """Four more rows that change only one column's sum of squares, by 4s.

        Every determinant is linear in s, so the root is rational where one in t is not.
        """
        j = self.column(rng, data)
        means = [fmpq(sum(c) * data.intercept) / data.rows for c in data.columns]

        def padded(*parts: Any) -> Data:
            offsets = [sum(a * b for a, b in zip(row, parts, strict=False)) for row in _CONTRASTS]
            return data.with_columns(
                (*column, *(mean + offset * (k == j) for offset in offsets))
                for k, (column, mean) in enumerate(zip(data.columns, means, strict=True))
            )

        for s in self._roots(miss, padded, range(1, 6), power=2):
            if s > 0 and s.height_bits() < 100 and (parts := _three_squares(int(s.p * s.q))):
                return padded(*(fmpq(part, s.q) for part in parts))
        return data

    def _roots(self, miss: Miss, line: Line, points: Iterable[int], power: int = 1) -> list[fmpq]:
        """The rational roots, in t to this power, of a ratio of quadratics through the points."""
        equations = []
        for t in points:
            if not isinstance(value := self.trial.difference(miss, line(t)), fmpq):
                return []
            terms = [t ** (power * k) for k in range(3)]
            equations.append([*terms, *(-value * term for term in terms)])
        solutions, _ = fmpq_mat(equations).numer_denom()[0].nullspace()
        above, below = (fmpq_poly([solutions[i + k, 0] for k in range(3)]) for i in (0, 3))
        return sorted(t for t, _ in (above / above.gcd(below)).roots()) if above else []


def _any_line(rng: Random, data: Data, j: int) -> Line:
    """A column moves along a single row, along the column of ones, or along a column."""
    column, i = data.columns[j], rng.randrange(data.rows)
    single = [int(k == i) for k in range(data.rows)]
    direction = rng.choice([single, single, [1] * data.rows, column, *data.columns])
    return lambda t: data.with_column(
        j, (x + t * d for x, d in zip(column, direction, strict=True))
    )


def _quadratic_roots(low: Any, c: Any, high: Any) -> list[Number]:
    """A root of the quadratic that has these values at -1, 0 and 1, if it has a real one."""
    a, b = (high + low) / 2 - c, (high - low) / 2
    if not a:
        return [-c / b] if b else []
    discriminant = b * b - 4 * a * c
    return [] if discriminant < 0 else [(root(discriminant) - b) / (2 * a)]


def _three_squares(number: int) -> tuple[int, ...] | None:
    from sympy.solvers.diophantine.diophantine import sum_of_three_squares

    parts: tuple[int, ...] | None = sum_of_three_squares(number)
    return parts
