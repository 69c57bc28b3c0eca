"""Plain data: whole numbers drawn from a box."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from exactsubset.counterexamples.bounds import MIN_ROWS, Bounds, Region
from exactsubset.counterexamples.data import Data, Entries

_WIDTHS = (1, 1, 2, 2, 2, 3, 3, 5, 9, 20)


@dataclass(frozen=True)
class Box(Region):
    bounds: Bounds

    def draw(self, rng: Random) -> Data:
        """Mostly from narrow ranges, in which ties and dependent columns are common."""
        bounds = self.bounds
        rows = rng.choice(
            bounds.rows if rng.random() < 0.3 else bounds.rows[: len(bounds.names) + 5]
        )
        values = window(bounds.entries, rng.choice(_WIDTHS), signed=rng.random() < 0.3)
        if bounds.entries and rng.random() < 0.5:
            values = bounds.entries
        columns = [tuple(rng.choices(values, k=rows)) for _ in range(len(bounds.names) + 1)]
        data = Data(bounds.names, tuple(columns), bounds.intercept)
        return _combined(rng, data, keep=0) if rng.random() < 0.15 else data

    def near(self, rng: Random, data: Data) -> Data:
        move = rng.choices(list(_MOVES), list(_MOVES.values()))[0]
        return move(rng, data)


def samples(names: Sequence[str], *, seed: int = 0, intercept: bool = True) -> Iterator[Data]:
    """Endless small data, much of it degenerate, on which to try a claim."""
    rows, rng = tuple(range(MIN_ROWS, len(names) + 5)), Random(seed)
    box = Box(Bounds(tuple(names), rows, intercept=intercept))
    while True:
        yield box.draw(rng)


def window(entries: range | None, width: int, signed: bool = False) -> range:
    """So many steps of the entries, as near as can be to 0, 1, 2, …, or to either side of 0."""
    start = -((width + 1) // 2) if signed else 0
    if entries is None:
        return range(start, start + width + 1)
    start = max(entries[0], min(start, entries[-1] - width))
    return range(start, min(start + width, entries[-1]) + 1)


def swapped(rng: Random, data: Data) -> Data:
    """Two predictors change places."""
    columns = list(data.columns)
    i, j = (rng.randrange(1, len(columns)) for _ in range(2))
    columns[i], columns[j] = columns[j], columns[i]
    return data.with_columns(columns)


def shifted(rng: Random, data: Data) -> Data:
    j, column = _any_column(rng, data)
    step = _step(rng, column)
    return data.with_column(j, (x + step for x in column))


def reflected(rng: Random, data: Data) -> Data:
    j, column = _any_column(rng, data)
    pivot = min(column) + max(column) if data.intercept else 0
    return data.with_column(j, (pivot - x for x in column))


def scaled(rng: Random, data: Data) -> Data:
    j, column = _any_column(rng, data)
    factor = rng.choice((2, 2, 3))
    return data.with_column(j, (x * factor for x in column))


def _halved(rng: Random, data: Data) -> Data:
    j, column = _any_column(rng, data)
    return data.with_column(j, (x // 2 if isinstance(x, int) else x / 2 for x in column))


def _nudged(rng: Random, data: Data) -> Data:
    j, column = _any_column(rng, data)
    i = rng.randrange(data.rows)
    return data.with_column(j, (*column[:i], column[i] + _step(rng, column), *column[i + 1 :]))


def _nudged_twice(rng: Random, data: Data) -> Data:
    return _nudged(rng, _nudged(rng, data))


def _refined(rng: Random, data: Data) -> Data:
    """A step finer than a whole number can make, where the scale of a column does not matter."""
    j, column = _any_column(rng, data)
    i = rng.randrange(data.rows)
    return data.with_column(
        j, (2 * x + (k == i) * rng.choice((-1, 1)) for k, x in enumerate(column))
    )


def _combined(rng: Random, data: Data, keep: int = 1) -> Data:
    j, column = _any_column(rng, data)
    u, v = rng.choices(data.columns, k=2)
    a, b = rng.choice((-1, 1, 1)), rng.choice((-1, 0, 0, 1))
    return data.with_column(
        j, (keep * x + a * s + b * t for x, s, t in zip(column, u, v, strict=True))
    )


def _shuffled(rng: Random, data: Data) -> Data:
    """Two entries of a column change places, which keeps its mean and its length."""
    j, column = _any_column(rng, data)
    entries, (i, k) = list(column), rng.sample(range(data.rows), 2)
    entries[i], entries[k] = entries[k], entries[i]
    return data.with_column(j, entries)


def _resized(rng: Random, data: Data) -> Data:
    i = rng.randrange(data.rows)
    if rng.random() < 0.5:
        return data.with_columns(c[:i] + c[i + 1 :] for c in data.columns)
    return data.with_columns((*c, rng.choice(c)) for c in data.columns)


def _any_column(rng: Random, data: Data) -> tuple[int, Entries]:
    """The response more often than a predictor, as nearly every claim is about it."""
    j = 0 if rng.random() < 0.2 else rng.randrange(len(data.columns))
    return j, data.columns[j]


def _step(rng: Random, column: Entries) -> int:
    """Mostly 1, and at times as much as the largest entry."""
    doublings = rng.randint(0, int(max(map(abs, column))).bit_length()) * rng.randint(0, 1)
    return rng.choice((-1, 1)) * rng.randint(1, 1 << doublings)


_MOVES = {
    _nudged: 10,
    _nudged_twice: 3,
    _combined: 2,
    _shuffled: 2,
    _refined: 1,
    _halved: 1,
    _resized: 1,
    scaled: 1,
    shifted: 1,
    reflected: 1,
    swapped: 1,
}
