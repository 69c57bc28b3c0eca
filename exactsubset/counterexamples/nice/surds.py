"""Nice data with square roots: y = (1, 0, …), predictors of length 1, and no intercept.

Each row carries one root, so every inner product, and with it every RSS, is rational.
"""

from __future__ import annotations

from functools import cache
from itertools import product
from math import gcd, isqrt
from operator import mul
from random import Random

from flint import fmpq

from exactsubset.counterexamples.bounds import Bounds, Region
from exactsubset.counterexamples.data import Data, Entries
from exactsubset.counterexamples.nice.style import Style, is_oblique
from exactsubset.numbers import Surd, root

_RADICANDS = (1, 2, 3, 5)
_MAX_LENGTH = 7


class UnitVectors(Region):
    def __init__(self, bounds: Bounds, style: Style, radicands: tuple[int, ...]) -> None:
        self.bounds, self.style, self._vectors = bounds, style, _unit_vectors(radicands)

    @staticmethod
    def drawn(rng: Random, bounds: Bounds, style: Style) -> UnitVectors | None:
        radicands = 1, *sorted(rng.choices(_RADICANDS, k=rng.choice(bounds.rows) - 1))
        if max(radicands) == 1 or len(_unit_vectors(radicands)) < len(bounds.names):
            return None
        return UnitVectors(bounds, style, radicands)

    def draw(self, rng: Random) -> Data:
        predictors = rng.sample(self._vectors, len(self.bounds.names))
        y = 1, *[0] * (len(predictors[0]) - 1)
        return Data(self.bounds.names, (), intercept=False).with_columns((y, *predictors))

    def near(self, rng: Random, data: Data) -> Data:
        return data.with_column(rng.randrange(1, len(data.columns)), rng.choice(self._vectors))

    def admits(self, data: Data) -> bool:
        """Denominators have two digits, or three with four predictors."""
        limit = 100 if len(data.names) < 4 else 1000
        return (
            any(isinstance(x, Surd) for column in data.columns for x in column)
            and is_oblique(data)
            and all(isinstance(rss, fmpq) and rss.q < limit for _, rss in data.table())
            and super().admits(data)
            and self.style.suits(data)
        )


@cache
def _unit_vectors(radicands: tuple[int, ...]) -> list[Entries]:
    """Each (a, b√d, …)/m of length 1, with a small m."""
    roots, vectors = [root(fmpq(d)) for d in radicands], []
    others = product(range(1 - _MAX_LENGTH, _MAX_LENGTH), repeat=len(radicands) - 1)
    for rest, first in product(others, range(1, _MAX_LENGTH)):
        whole = first, *rest
        square = sum(map(mul, radicands, map(mul, whole, whole)))
        if (m := isqrt(square)) ** 2 == square and m <= _MAX_LENGTH and gcd(*whole) == 1 < m:
            vectors.append(tuple(fmpq(a, m) * r for a, r in zip(whole, roots, strict=True)))
    return vectors
