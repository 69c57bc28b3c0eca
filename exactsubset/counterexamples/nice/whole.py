"""Nice data in whole numbers: a few well-chosen predictors, and a response from their lattice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import sqrt
from operator import add, mul
from random import Random

from flint import fmpq

from exactsubset.counterexamples.bounds import Bounds, Region
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.moves import reflected, scaled, shifted, swapped
from exactsubset.counterexamples.nice.lattice import (
    Whole,
    combination,
    inner,
    reach,
    rounding,
    whole_vectors,
)
from exactsubset.counterexamples.nice.predictors import directions, nice_predictors, nice_responses
from exactsubset.counterexamples.nice.style import Style, is_oblique
from exactsubset.numbers import Number

_MAX_BLOCK = 16


def nice_data(
    names: Sequence[str],
    *,
    rows: int = 8,
    decimals: int = 0,
    margin: Number | int = 1,
    seed: int = 0,
    intercept: bool = True,
    idle: bool = False,
) -> Iterator[Data | None]:
    """An endless stream of nice data, with None for each draw that fails."""
    bounds = Bounds(tuple(names), (rows,), intercept=intercept, no_ties=True)
    rng, style = Random(seed), Style(decimals, margin, idle)
    while True:
        if region := Responses.drawn(rng, bounds, style):
            for _ in range(30):
                yield data if region.admits(data := region.draw(rng)) else None
        yield None


class Responses(Region):
    """Every nice response to one set of predictors."""

    grip = 0.0

    def __init__(self, bounds: Bounds, style: Style, predictors: Sequence[Whole]) -> None:
        self.bounds, self.style, self.predictors = bounds, style, predictors
        space = whole_vectors(len(predictors[0]), bounds.intercept)
        self.lattice = nice_responses(space, predictors, style.decimals)
        #: About how far a response must reach along each direction for its RSS values to differ.
        self.spread = max(reach(self.lattice), 2 * sqrt(float(style.margin)), 4)
        self._nearest = rounding(self.lattice)
        self._directions = directions(predictors)
        axes = [self._directions[tuple(range(k + 1))] for k in range(len(predictors))]
        self._axes = list(zip(*([x / reach([z]) for x in z] for z in axes), strict=True))

    @staticmethod
    def drawn(rng: Random, bounds: Bounds, style: Style, bold: int = 1) -> Responses | None:
        """Of several draws of predictors, the one that allows the smallest responses.

        Long data repeats a block of rows, and makes up the rest with rows at the means.
        """
        rows, count = rng.choice(bounds.rows), len(bounds.names)
        block = rows if rows <= _MAX_BLOCK else min(range(8, _MAX_BLOCK), key=lambda b: rows % b)
        space = whole_vectors(block, bounds.intercept)
        draws = [
            x
            for _ in range(3 ** max(0, count - 2))
            if (x := nice_predictors(rng, space, count, bold))
        ]
        if not draws:
            return None
        best = min(draws, key=lambda x: reach(nice_responses(space, x, style.decimals)))
        table = list(zip(*best, strict=True)) * (rows // block) + [(0,) * count] * (rows % block)
        rng.shuffle(table)
        return Responses(bounds, style, rng.sample(list(zip(*table, strict=True)), count))

    def draw(self, rng: Random) -> Data:
        """Small responses often repeat an RSS, so the spread grows until one does not."""
        spread = self.spread * rng.uniform(0.6, 1.6)
        y = self._response(rng, spread)
        while self.style.idle is False and self._repeats_an_rss(y):
            spread *= 1 + min(len(y), 24) / 1200
            y = self._response(rng, spread)
        return self.completed(y)

    def completed(self, y: Whole) -> Data:
        columns = tuple(map(self._raised, (y, *self.predictors)))
        return Data(self.bounds.names, columns, self.bounds.intercept)

    def near(self, rng: Random, data: Data) -> Data:
        if rng.random() < 0.25:
            j = rng.randrange(len(data.columns))
            move = rng.choice((swapped, swapped, reflected, scaled, shifted))
            return move(rng, data, j) if data.intercept or move is not shifted else data
        vectors = rng.choices(self.lattice, k=rng.randint(1, 2))
        step = combination(rng.choices((-1, 1), k=len(vectors)), vectors)
        y = tuple(map(add, data.columns[0], step))
        return data.with_column(0, self._raised(y) if min(y) < 0 and rng.random() < 0.9 else y)

    def admits(self, data: Data) -> bool:
        unit = 10**self.style.decimals
        return (
            not any(data.intercept and sum(column) % data.rows for column in data.columns)
            and is_oblique(data)
            and super().admits(data)
            and all(isinstance(rss, fmpq) and not unit % rss.q for _, rss in data.table())
            and self.style.suits(data)
        )

    def _response(self, rng: Random, spread: float) -> Whole:
        """A signal and noise in a random proportion, rounded to the lattice."""
        count, explained = len(self.predictors), rng.uniform(0.3, 0.9)
        noise = spread * sqrt(count * (1 / explained - 1) / max(3, len(self.lattice) - count))
        signal = [rng.gauss(0, spread) for _ in range(count)]
        return self._nearest([rng.gauss(sum(map(mul, signal, row)), noise) for row in self._axes])

    def _repeats_an_rss(self, y: Whole) -> bool:
        """A quick sieve: each subset explains what it does without its last column, and more."""
        explained: dict[tuple[int, ...], int] = {(): 0}
        for subset, z in self._directions.items():
            fall = inner(z, y) ** 2 * 10**self.style.decimals // inner(z, z)
            if not fall:
                return True
            explained[subset] = explained[subset[:-1]] + fall
        return len(set(explained.values())) < len(explained)

    def _raised(self, vector: Whole) -> Whole:
        """With an intercept a shift changes no RSS, so the entries may start at the lowest."""
        lowest = self.bounds.entries[0] if self.bounds.entries else 0
        shift = lowest - min(vector) if self.bounds.intercept else 0
        return tuple(x + shift for x in vector)
