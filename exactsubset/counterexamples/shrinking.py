"""What "smaller" means, and the steps that make data smaller."""

from collections.abc import Callable, Iterator
from functools import partial
from math import gcd, lcm
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from exactsubset.counterexamples.bounds import MIN_ROWS
from exactsubset.counterexamples.data import Data, is_whole

Steps: TypeAlias = Callable[[Data], Iterator[Data]]


class Size(NamedTuple):
    """Data is smaller if the first of these that differs is. `width` spans the entries and 0."""

    irrational: int
    fractional: bool
    rows: int
    width: int
    negatives: int
    total: int


def size(data: Data) -> Size:
    """A fraction counts as its numerator or its denominator, whichever is larger.

    Among fractions, short ones matter more than few rows.
    """
    entries = [x for column in data.columns for x in column]
    whole = is_whole(entries)
    heights = entries if whole else [_height(x) for x in entries if isinstance(x, int | fmpq)]
    return Size(
        len(entries) - len(heights),
        not whole,
        data.rows * whole,
        max([0, *heights]) - min([0, *heights]),
        sum(x < 0 for x in heights),
        sum(map(abs, heights)) + data.rows,
    )


def shrink(data: Data, holds: Callable[[Data], bool]) -> Data:
    """Take steps that keep `holds` true and make the data smaller, until none does."""
    return [data, *shrinking(data, holds)][-1]


def shrinking(data: Data, holds: Callable[[Data], bool], entries: bool = True) -> Iterator[Data]:
    """Each step of `shrink`. Without `entries`, only whole rows and columns change."""
    start = None
    while data is not start:
        start, limit = data, size(data)
        columns, rows = range(len(data.columns)), range(data.rows)
        places: list[Steps] = [_from_zero, *(partial(_without_row, i) for i in reversed(rows))]
        places += [partial(_simpler_column, j) for j in columns]
        places += [partial(_simpler_entry, j, i) for j in columns for i in rows if entries]
        for steps in places:
            while step := next((d for d in steps(data) if size(d) < limit and holds(d)), None):
                data, limit = step, size(step)
                yield data


def _from_zero(data: Data) -> Iterator[Data]:
    """All the columns at once, as one alone may widen the range."""
    yield data.with_columns([x - low for x in c] for c in data.columns for low in [min(c)])
    yield data.with_columns([-x for x in column] for column in data.columns)


def _without_row(i: int, data: Data) -> Iterator[Data]:
    if data.rows > max(i, MIN_ROWS):
        yield data.without_row(i)


def _simpler_column(j: int, data: Data) -> Iterator[Data]:
    column = data.columns[j]
    low, high = min(column), max(column)
    options: list[list[Any]] = [
        [0] * data.rows,
        [x - low for x in column],
        [high - x for x in column],
        [-x for x in column],
    ]
    if is_whole(column):
        options += [[x // k for x in column] for k in (gcd(*column) or 1, 2, 3)]
    elif all(isinstance(x, int | fmpq) for x in column):
        options.append([x * lcm(*(int(x.denominator) for x in column)) for x in column])
    return (data.with_column(j, option) for option in options)


def _simpler_entry(j: int, i: int, data: Data) -> Iterator[Data]:
    if i < data.rows and (x := data.columns[j][i]):
        nearer = [0, 1, round(float(x))] if not isinstance(x, int) else _towards_zero(x)
        for value in *nearer, abs(x):
            yield data.with_entry(j, i, value)


def _towards_zero(x: int) -> list[int]:
    """0, then half way there, then a quarter of the way, down to a step of 1."""
    return [x - (abs(x) >> k) * (1 if x > 0 else -1) for k in range(x.bit_length())]


def _height(x: int | fmpq) -> int:
    return max(abs(int(x.numerator)), int(x.denominator)) * ((x > 0) - (x < 0))
