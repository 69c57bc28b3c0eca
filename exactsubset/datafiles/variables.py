"""The two kinds of variable. Each knows the rows in which it is present."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TypeAlias

from exactsubset.leastsquares import Column


@dataclass(frozen=True)
class Numbers:
    """`present` has a 1 for each row with a value. The column is 0 in the others."""

    column: Column
    present: bytes

    @staticmethod
    def joined(parts: Sequence[Numbers]) -> Numbers:
        column = Column.joined([part.column for part in parts])
        return Numbers(column, b"".join(part.present for part in parts))

    def kept(self, mask: bytes) -> Numbers:
        return Numbers(self.column.kept(mask), b"\1" * mask.count(1))


@dataclass(frozen=True)
class Factor:
    """Row i has the level `levels[codes[i]]`, or none if its code is -1. The first is the base."""

    levels: Sequence[str]
    codes: Sequence[int]

    @staticmethod
    def of(labels: Sequence[str | None], order: Sequence[str]) -> Factor:
        """The levels are those in `order` that occur."""
        used = set(labels)
        levels = [level for level in order if level in used]
        codes = {None: -1} | {level: i for i, level in enumerate(levels)}
        return Factor(levels, list(map(codes.__getitem__, labels)))

    @property
    def present(self) -> bytes:
        return bytes(map((-1).__ne__, self.codes))

    def kept(self, mask: bytes) -> Factor:
        labels = [self.levels[code] for code in compress(self.codes, mask)]
        return Factor.of(labels, self.levels)

    def dummy(self, code: int) -> Column:
        return Column(bytes(map(code.__eq__, self.codes)))


Variable: TypeAlias = Numbers | Factor
