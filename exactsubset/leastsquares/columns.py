"""Columns of data, kept as whole numbers times one scale wherever they can be."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import lcm
from typing import Any

from flint import fmpq, fmpz_mat

from exactsubset.errors import InputError
from exactsubset.leastsquares.vectors import Vector, dot
from exactsubset.numbers import ONE, Number, Surd, to_number


@dataclass(frozen=True, eq=False)
class Column:
    """Entry i is `scale * values[i]`. The values are ints if `whole`, or else any `Number`s.

    A root that only scales a column goes into the scale, and so stays out of every elimination.
    """

    values: Sequence[Any]
    scale: Number = ONE
    whole: bool = True

    @staticmethod
    def of(name: str, entries: Iterable[object] | Column) -> Column:
        if isinstance(entries, Column):
            return entries
        numbers = read_vector(name, entries)
        scale = next((x for x in numbers if x), ONE)
        if isinstance(scale, Surd):
            ratios = [x / scale for x in numbers]
        else:
            ratios, scale = list(numbers), ONE
        rationals = [x for x in ratios if isinstance(x, fmpq)]
        if len(rationals) < len(numbers):
            return Column(numbers, ONE, whole=False)
        denominator = lcm(*{int(x.q) for x in rationals})
        return Column([int(x * denominator) for x in rationals], scale / denominator)

    def __len__(self) -> int:
        return len(self.values)

    def unscaled(self) -> Vector:
        return tuple(fmpq(int(x)) for x in self.values) if self.whole else tuple(self.values)

    def entries(self) -> Vector:
        return tuple(x * self.scale for x in self.unscaled())


def read_vector(name: str, entries: Iterable[object]) -> Vector:
    # sympy's matrices iterate by indexing alone.
    listed = hasattr(entries, "__iter__") or hasattr(entries, "__getitem__")
    if not listed or isinstance(entries, str | bytes | Mapping | Set):
        raise InputError(f"{name} must be a sequence of numbers")
    numbers = []
    for row, entry in enumerate(entries, 1):
        try:
            numbers.append(to_number(entry))
        except InputError as error:
            raise type(error)(f"entry {row} of {name}: {error.message}", error.hint) from None
    return tuple(numbers)


def products(columns: Sequence[Column], weights: Column | None) -> fmpz_mat | list[list[Number]]:
    """The weighted inner products of the columns' values, with every scale left out."""
    if all(column.whole for column in columns) and (weights is None or weights.whole):
        left = right = fmpz_mat([column.values for column in columns])
        if weights is not None:
            left = fmpz_mat([list(map(int.__mul__, c.values, weights.values)) for c in columns])
        return left * right.transpose()
    vectors = [column.unscaled() for column in columns]
    w = None if weights is None else weights.unscaled()
    lower = [[dot(u, v, w) for v in vectors[: i + 1]] for i, u in enumerate(vectors)]
    size = len(vectors)
    return [[lower[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)]
