"""Exact numbers to floats, each rounded once, from an interval known to be narrow enough."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf, nextafter
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx

from exactsubset.leastsquares.tableau import Tableau
from exactsubset.numbers import Number, ball
from exactsubset.numbers.quantity import precisions
from exactsubset.selection.shortlist.bounds import Matrix

_TINY = 2.0**-120  # far below the rounding error of any entry that is not negligible


class Rounded:
    """`gram` holds the correlations of the residuals: the response's first, then the columns'.

    All scales are gone from it, so that none can overflow.
    """

    def __init__(self, given: Tableau, columns: Sequence[int]) -> None:
        self._exact, self._total = given.block([given.last, *columns]), given.rss
        self._ball: Callable[[Any], arb] = arb if given.whole else ball
        self._attempts = self._intervals()
        self._bits, self._rows = next(self._attempts)
        self.gram: Matrix = np.array([list(map(float, row)) for row in self._rows])

    def share(self, rss: Number) -> float:
        """An RSS over that of the given model, rounded up."""
        with ctx.workprec(self._bits):
            return _up(ball(rss) / ball(self._total))

    def coefficients(self, scales: Matrix) -> tuple[Matrix, Callable[[Number], float]]:
        """Those of the model with every column, over `scales`, in a unit that makes the largest 1.

        With them comes a function from an RSS to its excess over that model's, rounded up.
        """
        while True:
            with ctx.workprec(self._bits), suppress(ZeroDivisionError):
                gram = arb_mat([row[1:] for row in self._rows[1:]])
                cross = arb_mat([row[:1] for row in self._rows[1:]])
                solution = gram.solve(cross, algorithm="lu")
                least = 1 - (cross.transpose() * solution)[0, 0]
                scaled = [b / s for b, s in zip(solution.entries(), scales.tolist(), strict=True)]
                unit = max(abs(b.mid()) for b in scaled)
                beta = [b / unit for b in scaled]
                if all(x.rad() < _TINY for x in (*beta, least / (unit * unit))):
                    break
            self._bits, self._rows = next(self._attempts)

        def cost(rss: Number) -> float:
            with ctx.workprec(self._bits):
                return _up((ball(rss) / ball(self._total) - least) / (unit * unit))

        return np.array(list(map(float, beta))), cost

    def _intervals(self) -> Iterator[tuple[int, list[list[arb]]]]:
        for bits in (bits for bits in precisions() if bits >= 256):
            with ctx.workprec(bits):
                rows = [list(map(self._ball, row[: i + 1])) for i, row in enumerate(self._exact)]
                sizes = [row[-1].rsqrt() for row in rows]
                rows = [
                    [x * s * t for x, t in zip(row, sizes, strict=False)]
                    for row, s in zip(rows, sizes, strict=True)
                ]
                narrow = sum((x for row in rows for x in row), arb()).rad() < _TINY
            if narrow:
                yield (
                    bits,
                    [row + [later[i] for later in rows[i + 1 :]] for i, row in enumerate(rows)],
                )


def _up(x: arb) -> float:
    return nextafter(float(x.upper()), inf) if x.is_finite() else inf
