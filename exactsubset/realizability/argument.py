"""A conflict, in words that an author can follow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from math import acos, degrees, sqrt
from typing import NamedTuple, TypeAlias

from flint import fmpq

from exactsubset.errors import CannotTell, Refused
from exactsubset.numbers import ZERO, Number, decimal_text, floor
from exactsubset.realizability.cells import Cell, zoom
from exactsubset.realizability.gram import completions, pinned, rss_of
from exactsubset.realizability.problem import Model, Problem, Range, members
from exactsubset.realizability.reading import Reading
from exactsubset.realizability.refutation import Cause, Conflict, cut_down, refute_cell
from exactsubset.realizability.steps import Clock, at_most

_Test: TypeAlias = Callable[[Problem], bool]


class Argument(NamedTuple):
    """The `conclusion` is about the `culprit`, but any of the `models` may be the wrong one."""

    models: tuple[Model, ...]
    culprit: Model
    grounds: tuple[str, ...]
    conclusion: str


def argue(reading: Reading, conflict: Conflict, clock: Clock, effort: int = 100) -> Argument:
    """The clock, and the `effort` in steps for each trial proof, limit only how sharp it is."""
    conflict = cut_down(reading.problem, conflict, clock)
    geometric = conflict.cause == Cause.GEOMETRY
    *others, culprit = reading.ordered(conflict.models) if geometric else conflict.models
    entry, rest = reading.entries([culprit]), reading.entries(others)
    grounds = []
    match conflict.cause:
        case Cause.RISE:
            conclusion = f"{entry} fits worse than {rest}, but adding predictors cannot do that"
        case Cause.GAIN_FROM_NOTHING:
            grounds = [f"{rest} are equal, so one residual is orthogonal to all their predictors"]
            conclusion = f"together they can gain nothing either, but the table has {entry}"
        case Cause.TOO_FEW_ROWS:
            grounds = [
                f"each improvement along {reading.entries(conflict.models)} takes a dimension, "
                "and so does any residual that is left"
            ]
            conclusion = f"{_room(reading)}, which is too few for {entry}"
        case Cause.GEOMETRY:
            problem = reading.problem.only(conflict.models)
            grounds = [f"the table gives {rest}", *_angles(reading, problem, conflict.cell)]
            if problem.dimension is not None and problem.dimension <= conflict.cell.top.bit_count():
                grounds.append(_room(reading))

            def refuted(variant: Problem) -> bool:
                return bool(clock.run(at_most(effort, refute_cell(variant, conflict.cell))))

            conclusion = _conclusion(reading, problem, conflict.cell, culprit, refuted)
    return Argument((*others, culprit), culprit, tuple(grounds), conclusion)


def _room(reading: Reading) -> str:
    table, room = reading.table, reading.problem.dimension
    intercept = " and an intercept" * table.intercept
    return f"with n = {table.n}{intercept}, the data has {room} dimension{'s' * (room != 1)}"


def _angles(reading: Reading, problem: Problem, cell: Cell) -> Iterator[str]:
    """What each pair's four entries say, at their printed values. The proof does not use these."""
    base, ranges, scale = cell.base, problem.ranges, problem.scale
    angles = []
    for i, j in combinations(members(cell.top ^ base), 2):
        face = [base, base | 1 << i, base | 1 << j, base | 1 << i | 1 << j]
        if (
            all(model in ranges and model in reading.subsets for model in face[1:])
            and base in ranges
        ):
            total, *rest = (
                reading.table.scores.get(reading.subset(m), ranges[m].low) for m in face
            )
            first, second, both = (float((total - rss) / scale) for rss in rest)
            if both >= max(first, second) >= min(first, second) >= 0 < both:
                a, b = (degrees(acos(sqrt(gain / both))) for gain in (first, second))
                either = " or ".join(dict.fromkeys(f"{x:.1f}°" for x in (abs(a - b), a + b)))
                names = reading.table.listing(reading.subset(1 << i | 1 << j))
                angles.append(f"{either} for {names}")
    if angles:
        held = f", net of {reading.table.listing(reading.subset(base))}," if base else ""
        yield (
            f"the gains of two predictors{held} alone and together fix the angle between them: "
            f"about {'; '.join(angles)}"
        )
        yield "those angles must fit together in space, and they then fix every larger model"


def _conclusion(
    reading: Reading, problem: Problem, cell: Cell, culprit: Model, refuted: _Test
) -> str:
    name, figure = reading.name(culprit), reading.figure(culprit)
    others = "the other entries"
    if any(allowed.grain for allowed in problem.ranges.values()):
        others = f"however they were rounded, {others}"
    if forced := _forced(problem.only(set(problem.ranges) - {culprit}), cell, culprit):
        digits = 7
        while digits < 60 and decimal_text(problem.ranges[culprit].low, digits) in (
            decimal_text(x, digits) for x in forced
        ):
            digits *= 2
        values = sorted({reading.in_measure(x) for x in forced})
        listed = " or ".join(decimal_text(x, digits) for x in values)
        return f"{others} force {name} to be {listed}, but the table has {figure}"
    edges = [_edge(problem, culprit, way, refuted) for way in (-1, 1)]
    if edges == list(problem.ranges[culprit][:2]):
        return f"{others} leave no choice of angles with which {name} is {figure}"
    sides = zip(("at most", "at least"), edges[::-1] if problem.relative else edges, strict=True)
    limits = " or ".join(
        f"{side} {decimal_text(reading.in_measure(x), 30)}" for side, x in sides if x is not None
    )
    if not limits:
        return f"{others} leave no value for {name}"
    return f"{others} force {name} to be {limits}, but the table has {figure}"


def _forced(problem: Problem, cell: Cell, model: Model) -> list[Number]:
    """The values that exact entries leave for a model of three predictors beyond the base."""
    if cell.size == 3 and model == cell.top and pinned(cube := zoom(problem, cell)):
        with suppress(CannotTell, Refused):
            return [rss_of(data, 0b111) for data in completions(cube) if data]
    return []


def _edge(problem: Problem, model: Model, way: int, refuted: _Test) -> Number | None:
    """About how far an entry can stretch, up or down, and still conflict. None is all the way."""
    allowed, limits = (
        problem.ranges[model],
        problem.only(set(problem.ranges) - {model}).bounds(model),
    )
    assert allowed.high is not None

    def conflicts(end: Number | None) -> bool:
        wider = Range(allowed.low, end) if way > 0 else Range(end or ZERO, allowed.high)
        return refuted(problem.having(model, wider))

    near, limit = (allowed.high, limits.high) if way > 0 else (allowed.low, limits.low)
    if conflicts(limit):
        return None
    start, far = near, problem.scale if limit is None else limit
    for _ in range(12):
        if abs(far - near) * 8 <= abs(near - start) or abs(far - near) <= allowed.grain / 5:
            break
        middle = _short_number_between(near, far)
        near, far = (middle, far) if conflicts(middle) else (near, middle)
    return near


def _short_number_between(a: Number, b: Number) -> Number:
    """Near the middle, with few digits."""
    width, unit = abs(a - b), fmpq(1)
    while unit < width:
        unit *= 10
    while unit * 3 > width:
        unit /= 10
    return floor((a + b) / 2 / unit + fmpq(1, 2)) * unit
