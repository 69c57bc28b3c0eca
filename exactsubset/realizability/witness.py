"""Looking for data. Whatever floating point proposes, only the exact core accepts."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from math import log, sqrt
from random import Random

from flint import fmpq

from exactsubset.errors import CannotTell, Refused
from exactsubset.leastsquares import Regression
from exactsubset.numbers import ONE, ZERO, ball
from exactsubset.realizability.copies import guess_copies, with_copies
from exactsubset.realizability.descent import RESPONSE, Sketch, Vector, dot, goals_of
from exactsubset.realizability.gram import (
    Gram,
    completions,
    inverse,
    meets,
    pinned,
    regression,
    settled,
)
from exactsubset.realizability.problem import Problem, Range
from exactsubset.realizability.search import build
from exactsubset.realizability.steps import Steps

MAX_PREDICTORS = 60

_TEN = fmpq(10)


def find_witness(problem: Problem) -> Steps[Regression | None]:
    """Data, or else a Gram matrix, with predictors named by number and the intercept left out."""
    if problem.size > MAX_PREDICTORS:
        return None
    if _needs_algebra(problem) and pinned(literal := _as_it_stands(problem)):
        with suppress(CannotTell, Refused):
            for completion in completions(literal):
                # Where rounding leaves room, the search may do without roots.
                wanted = completion and (pinned(problem) or _rational(completion))
                if completion and wanted and meets(completion, problem, list(problem.ranges)):
                    return completion
                yield
    random = Random(0)
    for capped in cycle([False, problem.dimension is not None]):
        rest, copies = guess_copies(problem, random) if capped else (problem, {})
        sketch, _, met = yield from build(rest, goals_of(rest), random)
        sketch = sketch | {copy: [0.0] * len(sketch[RESPONSE]) for copy in copies}
        if met and (witness := (yield from confirm(rest, sketch))):
            whole = with_copies(witness, copies) if copies else witness
            if whole and meets(whole, problem, list(problem.ranges)):
                return whole
        yield
    return None


def confirm(problem: Problem, sketch: Sketch) -> Steps[Regression | None]:
    """Exact data near the sketch, with as few digits as will do."""
    vectors = [sketch[i] for i in (*range(problem.size), RESPONSE)]
    propose = _gram_matrices if _needs_algebra(problem) else _short_decimals
    with suppress(Refused):
        for witness in propose(problem, vectors):
            if witness and meets(witness, problem, list(problem.ranges)):
                return witness
            yield
    return None


def _needs_algebra(problem: Problem) -> bool:
    """Rounding a sketch cannot meet an exact entry. A total that is only the unit is not one."""
    return any(r.exact for model, r in problem.ranges.items() if model or not problem.relative)


def _rational(data: Regression) -> bool:
    indices = range(len(data.names) + 1)
    return all(isinstance(data.inner(i, j), fmpq) for i in indices for j in indices)


def _as_it_stands(problem: Problem) -> Problem:
    """The total, singles and pairs at their printed values, where fractions likely came from."""
    printed = {
        model: Range(r.high - r.grain, r.high - r.grain)
        for model, r in problem.ranges.items()
        if model.bit_count() <= 2 and r.high is not None
    }
    return replace(problem, ranges={**problem.ranges, **printed})


def _short_decimals(problem: Problem, vectors: list[Vector]) -> Iterator[Regression]:
    """Whole predictors and a decimal response. Centred columns still sum to exactly 0."""

    def whole(vector: Vector, factor: float) -> list[int]:
        entries = [round(x * factor) for x in vector]
        return [*entries[:-1], -sum(entries[:-1])] if problem.intercept else entries

    *predictors, y = map(_centred, vectors) if problem.intercept else vectors
    length, power = _root_of_scale(problem)
    for digits in range(1, 17):
        columns = {str(i): whole(x, 10.0**digits) for i, x in enumerate(predictors)}
        response = [k * _TEN ** (power - digits) for k in whole(y, length * 10.0**digits)]
        yield Regression(response, columns, intercept=False)


def _centred(vector: Vector) -> Vector:
    """The same lengths and angles in one more row, with mean 0 (Helmert's rotation)."""
    shares = [x / sqrt(k * (k + 1)) for k, x in enumerate(vector, 1)]
    return [sum(shares[k:]) - (k and k * shares[k - 1]) for k in range(len(vector) + 1)]


def _gram_matrices(problem: Problem, vectors: list[Vector]) -> Iterator[Regression | None]:
    """Round the inner products, then solve for some of them; or do so in the inverse matrix."""
    length, power = _root_of_scale(problem)
    vectors = [*vectors[:-1], [x * length for x in vectors[-1]]]
    units = [ONE] * problem.size + [_TEN**power]
    for digits in 1, 2, 3, 4, 6, 9, 13:
        gram: Gram = [
            [
                round(dot(u, v) * 10**digits) * a * b / 10**digits
                for v, b in zip(vectors, units, strict=True)
            ]
            for u, a in zip(vectors, units, strict=True)
        ]
        for solved in settled(gram, problem), _settled_inverse(gram, problem):
            yield regression(solved, problem.dimension) if solved else None


def _settled_inverse(gram: Gram, problem: Problem) -> Gram | None:
    """In the inverse matrix a model's RSS is 1 over that of the other predictors."""
    exact = {model: r.low for model, r in problem.ranges.items() if r.exact}
    shift = problem.scale if ZERO in exact.values() else ZERO
    ranges = {problem.everything ^ m: Range(x := 1 / (rss + shift), x) for m, rss in exact.items()}
    upturned = inverse([*gram[:-1], [*gram[-1][:-1], gram[-1][-1] + shift]])
    back = upturned and inverse(settled(upturned, Problem(problem.size, ranges)))
    return back and [*back[:-1], [*back[-1][:-1], back[-1][-1] - shift]]


def _root_of_scale(problem: Problem) -> tuple[float, int]:
    """As a float times a power of ten, since the scale may be beyond the range of a float."""
    power = int(float(ball(problem.scale).log()) // log(100))
    return sqrt(float(problem.scale / _TEN ** (2 * power))), power
