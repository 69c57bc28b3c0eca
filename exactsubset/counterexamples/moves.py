"""Small random changes to data. Each is given the number of a column to work on."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from exactsubset.counterexamples.data import Data
from exactsubset.numbers import floor, to_number

Move: TypeAlias = Callable[[Random, Data, int], Data]


def nudged(rng: Random, data: Data, j: int) -> Data:
    i = rng.randrange(data.rows)
    return data.with_entry(j, i, data.columns[j][i] + _step(rng, data, j))


def nudged_twice(rng: Random, data: Data, j: int) -> Data:
    return nudged(rng, nudged(rng, data, j), rng.choice((j, rng.randrange(len(data.columns)))))


def shifted(rng: Random, data: Data, j: int) -> Data:
    step = _step(rng, data, j)
    return data.with_column(j, (x + step for x in data.columns[j]))


def reflected(rng: Random, data: Data, j: int) -> Data:
    column = data.columns[j]
    pivot = min(column) + max(column) if data.intercept else 0
    return data.with_column(j, (pivot - x for x in column))


def scaled(rng: Random, data: Data, j: int) -> Data:
    factor = rng.choice((2, 2, 3))
    return data.with_column(j, (x * factor for x in data.columns[j]))


def halved(rng: Random, data: Data, j: int) -> Data:
    return data.with_column(j, (x // 2 if isinstance(x, int) else x / 2 for x in data.columns[j]))


def refined(rng: Random, data: Data, j: int) -> Data:
    """A step finer than a whole number can make, where the scale of a column does not matter."""
    return nudged(rng, scaled(rng, data, j), j)


def combined(rng: Random, data: Data, j: int) -> Data:
    """Two columns are added to this one, or taken from it."""
    a, b = rng.choice((-1, 1, 1)), rng.choice((-1, 0, 0, 1))
    rows = zip(data.columns[j], *rng.choices(data.columns, k=2), strict=True)
    return data.with_column(j, (x + a * u + b * v for x, u, v in rows))


def shuffled(rng: Random, data: Data, j: int) -> Data:
    """Two entries change places, which keeps the column's mean and its length."""
    column, (i, k) = data.columns[j], rng.sample(range(data.rows), 2)
    return data.with_entry(j, i, column[k]).with_entry(j, k, column[i])


def swapped(rng: Random, data: Data, j: int) -> Data:
    """Two predictors change places."""
    j, k = j or 1, rng.randrange(1, len(data.columns))
    return data.with_column(j, data.columns[k]).with_column(k, data.columns[j])


def resized(rng: Random, data: Data, j: int) -> Data:
    if rng.random() < 0.5:
        return data.without_row(rng.randrange(data.rows))
    return data.with_columns((*column, rng.choice(column)) for column in data.columns)


def _step(rng: Random, data: Data, j: int) -> int:
    """Mostly 1, and at times as much as the largest entry."""
    largest = int(floor(to_number(max(map(abs, data.columns[j])))))
    doublings = rng.randint(0, largest.bit_length()) * rng.randint(0, 1)
    return rng.choice((-1, 1)) * rng.randint(1, 1 << doublings)
