"""Plain data: whole numbers drawn from a box."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from exactsubset.counterexamples import moves
from exactsubset.counterexamples.bounds import MIN_ROWS, Bounds, Region
from exactsubset.counterexamples.data import Data, Entries

_WIDTHS = (1, 1, 2, 2, 2, 3, 3, 5, 9, 20)
_MOVES: tuple[moves.Move, ...] = (
    *[moves.nudged] * 10,
    *[moves.nudged_twice] * 3,
    *[moves.combined, moves.shuffled] * 2,
    *(moves.refined, moves.halved, moves.scaled, moves.shifted, moves.reflected),
    *(moves.swapped, moves.resized),
)


@dataclass(frozen=True)
class Box(Region):
    bounds: Bounds

    def draw(self, rng: Random) -> Data:
        rows, ranges = self.shape(rng)
        data = self.completed([tuple(rng.choices(values, k=rows)) for values in ranges])
        if rng.random() < 0.15 and (j := rng.randrange(len(ranges))) not in self.bounds.given:
            return moves.combined(rng, data.with_column(j, [0] * rows), j)
        return data

    def shape(self, rng: Random) -> tuple[int, list[range]]:
        """A row count and each column's range: mostly small, so ties and dependence are common."""
        bounds, count = self.bounds, len(self.bounds.names)
        (among,) = rng.choices((count + 4, count + 8, count + 24, None), (12, 3, 4, 1))
        rows = rng.choice(bounds.rows[:among])
        if bounds.entries and len(bounds.entries) <= max(_WIDTHS) and rng.random() < 0.6:
            return rows, [bounds.entries] * (count + 1)
        signed, width = rng.random() < 0.3, rng.choice(_WIDTHS)
        response = rng.choice((width, width, 2 * width + 1, rng.choice(_WIDTHS) * 3))
        return rows, [window(bounds.entries, w, signed) for w in (response, *[width] * count)]

    def completed(self, columns: Sequence[Entries]) -> Data:
        """The data with these columns, but for those that the claim gives."""
        data = Data(self.bounds.names, tuple(columns), self.bounds.intercept)
        for j, column in self.bounds.given.items():
            data = data.with_column(j, column)
        return data

    def near(self, rng: Random, data: Data) -> Data:
        return rng.choice(_MOVES)(rng, data, self.column(rng, data))

    def column(self, rng: Random, data: Data) -> int:
        """The column for a step to change."""
        return rng.randint(0, len(data.names))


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
