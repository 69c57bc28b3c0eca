"""The question without its names: can vectors have an RSS in each of these ranges?

A model is a bit mask of predictors, so `a & b == a` says that a lies within b.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from exactsubset.numbers import ONE, ZERO, Number

Model: TypeAlias = int


class Range(NamedTuple):
    """A closed interval, with no upper end if `high` is None.

    `grain` is the size of an error that matters: half a printed unit, or 0 for an exact entry.
    """

    low: Number
    high: Number | None
    grain: Number = ZERO

    @property
    def exact(self) -> bool:
        return self.high is not None and self.low == self.high

    def holds(self, x: Number) -> bool:
        return self.low <= x and (self.high is None or x <= self.high)

    def above(self, other: Range) -> bool:
        return other.high is not None and self.low > other.high


@dataclass(frozen=True)
class Problem:
    """`dimension` caps the rank of the data, where that is less than `size + 1`.

    `scale` is the unit of floating-point work, about the largest entry.
    If `relative`, each RSS is a share of the total. With an `intercept`, rows are centred.
    """

    size: int
    ranges: Mapping[Model, Range]
    dimension: int | None = None
    relative: bool = False
    intercept: bool = False
    scale: Number = ONE

    @property
    def everything(self) -> Model:
        return (1 << self.size) - 1

    def only(self, models: Iterable[Model]) -> Problem:
        return replace(self, ranges={model: self.ranges[model] for model in models})

    def having(self, model: Model, allowed: Range) -> Problem:
        return replace(self, ranges={**self.ranges, model: allowed})

    def bounding(self, model: Model) -> tuple[Model | None, Model | None]:
        """The entries that hold a model's RSS up and down, by the nested inequality."""
        if model in self.ranges:
            return model, model
        lows = {m: r.low for m, r in self.ranges.items() if m & model == model}
        highs = {m: r.high for m, r in self.ranges.items() if m & model == m and r.high is not None}
        return (
            max(lows, key=lows.__getitem__, default=None),
            min(highs, key=highs.__getitem__, default=None),
        )

    def bounds(self, model: Model) -> Range:
        larger, smaller = self.bounding(model)
        low = ZERO if larger is None else self.ranges[larger].low
        return Range(low, None if smaller is None else self.ranges[smaller].high)


def members(model: Model) -> list[int]:
    return [i for i in range(model.bit_length()) if model >> i & 1]


def within(model: Model) -> Iterator[Model]:
    """Every model within this one, each after all of its own parts."""
    part = 0
    while True:
        yield part
        if part == model:
            return
        part = (part - model) & model
