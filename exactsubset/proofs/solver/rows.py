"""From coordinates back to rows of rational numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from typing import Any

from flint import fmpq

from exactsubset.proofs.translation import ONES

_MOST_ROWS = 20_000


@dataclass(frozen=True)
class Counterexample:
    """Vectors on orthogonal directions of these squared lengths, near where a claim may fail."""

    points: dict[str, dict[int, fmpq]]
    lengths: list[fmpq]
    rows: int

    def columns(self, names: Sequence[str]) -> Iterator[list[list[Any]]]:
        """Several attempts at these vectors. Each has to be checked."""
        points = [self.points.get(name, {}) for name in names]
        for directions in _directions(self):
            fewest = max([1, *map(len, directions)])
            for n in dict.fromkeys((max(2, fewest), min(max(fewest, self.rows), _MOST_ROWS))):
                axes: list[Any] = [[*e, *[0] * (n - len(e))] if e else [1] * n for e in directions]
                yield [
                    [sum(x * axes[j][i] for j, x in v.items()) for i in range(n)] for v in points
                ]


def _directions(point: Counterexample) -> Iterator[list[list[fmpq]]]:
    """Orthogonal vectors: first few rows and nearly the right lengths, then exactly those.

    An empty list stands for the column of ones, to which the others are then orthogonal.
    """
    first = int(ONES in point.points)
    lengths = point.lengths[first:]
    for digits in 1, 3, 9:
        rough = []
        for j, length in enumerate(lengths, 1):
            shape = [1] * j + [-j] if first else [0] * (j - 1) + [1]
            ratio = length / sum(x * x for x in shape)
            scale = fmpq(isqrt(int(ratio.p * ratio.q) * 100**digits), ratio.q * 10**digits)
            rough.append([scale * x for x in shape] if length else [fmpq(0)])
        yield [[]] * first + rough
    exact, start = [], 0
    for length in lengths:
        entries = _with_squares(length / 2) if first else _with_squares(length)
        entries += [-x for x in entries] * first
        exact.append([fmpq(0)] * start + entries or [fmpq(0)])
        start += len(entries)
    yield [[]] * first + exact


def _with_squares(total: fmpq) -> list[fmpq]:
    """Rationals whose squares add up to the total, each as large as it can be."""
    rest, entries = int(total.p * total.q), []
    while rest:
        entries.append(fmpq(root := isqrt(rest), total.q))
        rest -= root * root
    return entries
