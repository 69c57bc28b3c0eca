"""The limits that data must keep within, and the regions inside them that searches explore."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar

from exactsubset.counterexamples.data import Data, is_whole
from exactsubset.leastsquares import Vector

MIN_ROWS = 2  # a claims file cannot spell a shorter vector


@dataclass(frozen=True)
class Bounds:
    """`rows` is the row counts allowed, rising. With `entries` None, any number is allowed."""

    names: tuple[str, ...]
    rows: tuple[int, ...]
    entries: range | None = None
    intercept: bool = True
    full_rank: bool = False
    no_ties: bool = False
    #: Columns that the claim spells out, by their place in `Data.columns`.
    given: Mapping[int, Vector] = field(default_factory=dict)

    def contain(self, data: Data) -> bool:
        """Whether the rows and the entries are allowed."""
        return data.rows in self.rows and (
            self.entries is None
            or all(
                is_whole(c) and min(c) in self.entries and max(c) in self.entries
                for c in data.columns
            )
        )

    def admit(self, data: Data) -> bool:
        return (
            self.contain(data)
            and (not self.full_rank or data.full_rank)
            and not (self.no_ties and data.tied)
        )


class Region(ABC):
    """A kind of data: how to draw some, and how to take one step from it."""

    bounds: Bounds
    #: How firmly a climb keeps an equality that it has met: the rarer they are, the firmer.
    grip: ClassVar[float] = 0.5

    @abstractmethod
    def draw(self, rng: Random) -> Data: ...

    @abstractmethod
    def near(self, rng: Random, data: Data) -> Data:
        """A small change, which may leave the bounds."""

    def admits(self, data: Data) -> bool:
        return self.bounds.admit(data)
