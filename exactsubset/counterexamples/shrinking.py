"""What "smaller" means, and the steps that make data smaller."""

from collections.abc import Callable, Iterator
from math import gcd, lcm
from typing import Any, NamedTuple

from flint import fmpq

from exactsubset.counterexamples.data import Data, Entries, is_whole


class Size(NamedTuple):
    """Data is smaller if the first of these that differs is."""

    surds: int
    fractional: bool
    rows: int
    largest: int
    negatives: int
    total: int


def size(data: Data) -> Size:
    entries = [x for column in data.columns for x in column]
    rational = [x for x in entries if isinstance(x, int | fmpq)]
    heights = [int(max(abs(x.numerator), x.denominator)) if x else 0 for x in rational]
    return Size(
        len(entries) - len(rational),
        not is_whole(entries),
        data.rows,
        max(heights, default=0),
        sum(x < 0 for x in rational),
        sum(heights),
    )


def shrink(data: Data, holds: Callable[[Data], bool]) -> Data:
    """Take steps that keep `holds` true and make the data smaller, until none does."""
    while True:
        start = data
        for steps in _row_steps, _column_steps, _entry_steps:
            limit = size(data)
            data = next((d for d in steps(data) if size(d) < limit and holds(d)), data)
        if data is start:
            return data


def _row_steps(data: Data) -> Iterator[Data]:
    for i in range(data.rows) if data.rows > 2 else ():
        yield data.with_columns(c[:i] + c[i + 1 :] for c in data.columns)


def _column_steps(data: Data) -> Iterator[Data]:
    for j, column in enumerate(data.columns):
        for entries in _simpler_columns(column):
            yield data.with_column(j, entries)


def _simpler_columns(column: Entries) -> Iterator[list[Any]]:
    yield [0] * len(column)
    if all(isinstance(x, int | fmpq) for x in column):
        yield [x - min(column) for x in column]
        yield [max(column) - x for x in column]
        yield [-x for x in column]
        yield [x * lcm(*(int(x.denominator) for x in column)) for x in column]
    if is_whole(column):
        yield [x // (gcd(*column) or 1) for x in column]
        yield [x // 2 for x in column]


def _entry_steps(data: Data) -> Iterator[Data]:
    for j, column in enumerate(data.columns):
        for i, x in enumerate(column):
            nearer = (int(x / 2), x - 1 if x > 0 else x + 1) if isinstance(x, int) else (1,)
            for value in dict.fromkeys((0, *nearer, abs(x))):
                yield data.with_column(j, (*column[:i], value, *column[i + 1 :]))
