"""The values that a missing entry can take.

A search finds one value and pushes it down and up as far as it will go. What lies beyond is a
table of its own, which either gives another value or is proved impossible.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import inf, log10
from random import Random
from typing import NamedTuple

from flint import fmpq

from exactsubset.errors import CannotTell, Refused
from exactsubset.numbers import Number, ball, floor
from exactsubset.realizability.descent import Fits, Goal, Goals, Sketch, descend, goals_of
from exactsubset.realizability.gram import completions, pinned, rss_of
from exactsubset.realizability.problem import Model, Problem, Range
from exactsubset.realizability.refutation import Conflict, refute
from exactsubset.realizability.search import build
from exactsubset.realizability.steps import Clock, Steps, race

#: A total that can be this many times the largest entry is given no upper end.
_VAST = 1e3


class Span(NamedTuple):
    """`reached` if values were found up to both ends, and not merely not ruled out."""

    low: Number
    high: Number | None
    reached: bool


def spans(problem: Problem, model: Model, clock: Clock) -> list[Span]:
    """Ranges in rising order, outside of which the model's RSS is proved not to lie."""
    whole = problem.bounds(model)
    if whole.exact:
        return [Span(whole.low, whole.high, True)]
    if points := clock.run(_forced(problem, model)):
        return [Span(x, x, True) for x in sorted(points)]
    found: list[Span] = []
    gaps = {whole: _explore(problem, model, whole)}
    clock.run(_close(problem, model, gaps, found), "bounding a missing entry")
    found += [Span(gap.low, gap.high, False) for gap in gaps]
    return list(_merged(sorted(found, key=lambda span: span.low)))


def _forced(problem: Problem, model: Model) -> Steps[set[Number]]:
    values = set()
    if pinned(problem):
        with suppress(CannotTell, Refused):
            for completion in completions(problem):
                values |= {rss_of(completion, model, problem.relative)} if completion else set()
                yield
            return values
    return set()


def _close(
    problem: Problem,
    model: Model,
    gaps: dict[Range, Steps[Span | Conflict | None]],
    found: list[Span],
) -> Steps[None]:
    """Work on all the gaps in turn. Those that are left when time runs out stay in `gaps`."""
    while gaps:
        for gap, job in tuple(gaps.items()):
            try:
                next(job)
            except StopIteration as stop:
                del gaps[gap]
                if isinstance(span := stop.value, Span):
                    found.append(span)
                    for low, high in (gap.low, span.low), (span.high, gap.high):
                        if low is not None and (high is None or low < high):
                            rest = Range(low, high)
                            gaps[rest] = _explore(problem, model, rest)
            yield


def _explore(problem: Problem, model: Model, gap: Range) -> Steps[Span | Conflict | None]:
    jobs: list[Steps[Span | Conflict | None]] = [
        refute(problem.having(model, gap)),
        _span_within(problem, model, gap),
    ]
    return race(*jobs)


def _span_within(problem: Problem, model: Model, gap: Range) -> Steps[Span]:
    scale, goals, random = problem.scale, goals_of(problem), Random(0)
    grain = min((goal.grain for goal in goals.values()), default=1e-3)
    low, high = float(gap.low / scale), inf if gap.high is None else float(gap.high / scale)
    goals[model] = Goal(low or -grain, high, grain)
    while not (attempt := (yield from build(problem, goals, random))).met:
        yield
    start = Fits(attempt.sketch).rss(model)
    least = yield from _furthest(attempt.sketch, goals, model, start, low, grain / 500)
    most = yield from _furthest(attempt.sketch, goals, model, start, min(high, _VAST), grain / 500)
    # Two digits past the table's, or fewer for a wide span. Each end is rounded outward.
    width = max(grain / 25, (min(most, least + 1) - least) / 500)
    unit = fmpq(10) ** int((log10(width) + float(ball(scale).log() / ball(fmpq(10)).log())) // 1)
    below = floor(fmpq(*least.as_integer_ratio()) * scale / unit - fmpq(1, 10)) * unit
    above = -floor(-fmpq(*most.as_integer_ratio()) * scale / unit - fmpq(1, 10)) * unit
    if most >= _VAST * 0.99 or (gap.high is not None and above > gap.high):
        return Span(max(below, gap.low), gap.high, True)
    return Span(max(below, gap.low), above, True)


def _furthest(
    sketch: Sketch, goals: Goals, model: Model, now: float, limit: float, fine: float
) -> Steps[float]:
    """Stride towards the limit: further after each success, and less far after each failure."""
    stride, growth, grain = goals[model].grain, 4.0, goals[model].grain
    while min(stride, abs(limit - now)) > fine * max(1, now * 100 if now > 1 else 1):
        stride = min(stride, abs(limit - now) - fine / 2)
        beyond = Goal(now + stride, inf, grain) if limit > now else Goal(-inf, now - stride, grain)
        attempt = yield from descend(sketch, {**goals, model: beyond}, inset=1e-3)
        if attempt.met:
            reached = Fits(sketch := attempt.sketch).rss(model)
            now, stride = (
                min(reached, limit) if limit > now else max(reached, limit),
                stride * growth,
            )
        else:
            stride, growth = stride / 4, 1.0
        yield
    return now


def _merged(rising: list[Span]) -> Iterator[Span]:
    while rising:
        span = rising.pop(0)
        while rising and rising[0].low == span.high and rising[0].reached == span.reached:
            span = span._replace(high=rising.pop(0).high)
        yield span
