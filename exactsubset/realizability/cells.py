"""Parts of a table that are tables in their own right, and the coordinates that suit each.

Three changes turn the table of some data into the table of other data:

    keep the models that contain K      project K out of every vector
    add c to every RSS                  give y a new component that no predictor has
    RSS(S) → 1/RSS(all but S)           invert the Gram matrix

From them come c/(RSS + c), which turns a table upside down, and RSS/(RSS + c), which does not.
Both take a missing total, which may be of any size, into a finite range.
"""

from collections.abc import Iterator
from typing import NamedTuple

from exactsubset.numbers import ONE, ZERO, Number
from exactsubset.realizability.affine import SLACK, TINY
from exactsubset.realizability.problem import Model, Problem, within
from exactsubset.realizability.pruning import Chart, Interval

MAX_CELL = 6


class Cell(NamedTuple):
    """The models that contain `base` and lie within `top`."""

    base: Model
    top: Model

    @staticmethod
    def around(models: list[Model]) -> "Cell":
        cell = Cell(models[0], models[0])
        for model in models:
            cell = Cell(cell.base & model, cell.top | model)
        return cell

    @property
    def size(self) -> int:
        return (self.top ^ self.base).bit_count()

    @property
    def models(self) -> list[Model]:
        return [self.base | part for part in within(self.top ^ self.base)]


def zoom(problem: Problem, cell: Cell) -> Problem:
    """The entries in a cell, as a problem of their own."""
    ranges = {i: problem.ranges[m] for i, m in enumerate(cell.models) if m in problem.ranges}
    return Problem(cell.size, ranges, None if cell.base else problem.dimension)


def cells(problem: Problem) -> Iterator[Cell | None]:
    """The cells with entries enough to conflict, smallest first. None marks a pause."""
    if problem.dimension is not None:
        yield from (Cell(0, m) for m in problem.ranges if m.bit_count() == problem.dimension <= 2)
    for size in range(3, min(problem.size, MAX_CELL) + 1):
        waiting = [Cell(model, model) for model in list(problem.ranges)[::-1]]
        seen = set(waiting)
        while waiting:
            base, top = cell = waiting.pop()
            if cell.size < size:
                grown = {(base & m, top | m) for m in problem.ranges}
                new = sorted(Cell(b, t) for b, t in grown - seen if (t ^ b).bit_count() <= size)
                seen.update(new)
                waiting += reversed(new)
                yield None
            elif sum(model in problem.ranges for model in cell.models) >= size + 2:
                yield cell


def entries_behind(problem: Problem, cell: Cell) -> list[Model]:
    """The entries in a cell, and those outside it that bound its gaps."""
    return sorted({m for model in cell.models for m in problem.bounding(model) if m is not None})


def charts(problem: Problem, cell: Cell) -> list[Chart]:
    """The cell both ways up. The first is the one with more of its inputs given."""
    bounds = [problem.bounds(model) for model in cell.models]
    lows = sorted(r.low for r in bounds if r.low) or [problem.scale]
    # A small c takes most of the bend out of a wide total; too small a one loses digits.
    c = max(lows[0], lows[len(lows) // 2] / 4)
    shares = [
        (r.low / (r.low + c), ONE if r.high is None else r.high / (r.high + c)) for r in bounds
    ]
    given = frozenset(i for i, model in enumerate(cell.models) if model in problem.ranges)
    upright = Chart(
        cell.size,
        [_outward(low, high) for low, high in shares],
        given,
        None if cell.base else problem.dimension,
    )
    inverted = Chart(
        cell.size,
        [_outward(ONE - high, ONE - low) for low, high in reversed(shares)],
        frozenset(len(shares) - 1 - i for i in given),
        None,
    )
    if upright.dimension is not None and upright.dimension <= cell.size:
        return [upright, inverted]
    return sorted([upright, inverted], key=lambda c: -sum(m.bit_count() <= 2 for m in c.given))


def _outward(low: Number, high: Number) -> Interval:
    return float(max(low, ZERO)) * (1 - SLACK) - TINY, float(high) * (1 + SLACK) + TINY
