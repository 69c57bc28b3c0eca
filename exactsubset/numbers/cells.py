"""Run a computation for every real value of one symbol, in finitely many runs.

A run at one point notes each expression whose sign it asked for. Wherever none of those changes
sign, the computation would go the same way, so the run speaks for that whole interval.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from flint import fmpq_mpoly

from exactsubset.errors import Refused
from exactsubset.numbers.points import Point, between, turning_points
from exactsubset.numbers.symbolic import signs_from

MAX_RUNS = 1_000

T = TypeVar("T")


class Cell(NamedTuple, Generic[T]):
    """One point, if `low` is `high`, or else an open interval. None is an end of the line."""

    low: Point | None
    high: Point | None
    sample: Point
    result: T

    @property
    def is_point(self) -> bool:
        return self.low == self.sample


def cells(compute: Callable[[], T]) -> list[Cell[T]]:
    """The whole line from left to right. `compute` must start afresh each time it is called."""
    runs = count()
    turns: dict[str, list[Point]] = {}

    def run(point: Point) -> tuple[T, dict[str, fmpq_mpoly]]:
        if next(runs) > MAX_RUNS:
            raise Refused(f"the parameter's range falls into more than {MAX_RUNS:,} cases")
        asked: dict[str, fmpq_mpoly] = {}
        with signs_from(partial(_sign, point, asked)):
            return compute(), asked

    def split(low: Point | None, high: Point | None) -> Iterator[Cell[T]]:
        sample = Point.rational(between(low, high))
        result, asked = run(sample)
        turns.update({key: turning_points(asked[key]) for key in asked.keys() - turns.keys()})
        points = {point for key in asked for point in turns[key]}
        inside = sorted(p for p in points if (not low or low < p) and (not high or p < high))
        if not inside:
            yield Cell(low, high, sample, result)
            return
        for point in inside:
            yield from split(low, point)
            yield Cell(point, point, point, run(point)[0])
            low = point
        yield from split(low, high)

    return list(split(None, None))


def _sign(point: Point, asked: dict[str, fmpq_mpoly], polynomial: fmpq_mpoly) -> int:
    asked[str(polynomial)] = polynomial
    return point.sign_of(polynomial)
