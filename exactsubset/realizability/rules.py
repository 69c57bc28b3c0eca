"""Conflicts that need no geometry. Each rule gives the entries at fault, smallest model first."""

from collections import defaultdict
from functools import reduce
from operator import or_

from exactsubset.numbers import Number
from exactsubset.realizability.problem import Model, Problem, Range
from exactsubset.realizability.steps import Steps


def rises(problem: Problem) -> Steps[list[Model] | None]:
    """Adding predictors cannot raise the RSS."""
    ranges = problem.ranges
    for larger, high in ranges.items():
        for smaller in [model for model in ranges if model & larger == model]:
            if _printed_above(high, ranges[smaller]):
                return [smaller, larger]
        if len(ranges) > 100:
            yield
    return None


def gains_from_nothing(problem: Problem) -> Steps[list[Model] | None]:
    """If each of some predictors leaves the RSS exactly as it was, so do they all together."""
    levels: dict[Number, list[Model]] = defaultdict(list)
    for model, allowed in problem.ranges.items():
        if allowed.exact:
            levels[allowed.low].append(model)
    for level in levels.values():
        for base in level if len(level) > 2 else ():
            idle = [model for model in level if model & base == base != model]
            span = reduce(or_, idle, base)
            for model, allowed in problem.ranges.items():
                if model & span == model and problem.ranges[base].above(allowed):
                    for spare in reversed(idle):
                        if model & ~reduce(or_, set(idle) - {spare}, base) == 0:
                            idle.remove(spare)
                    return [base, *idle, model]
            yield
    return None


def outruns_rows(problem: Problem) -> Steps[list[Model] | None]:
    """Each fall in RSS uses up a dimension, and so does a residual that is left at the end."""
    if problem.dimension is None:
        return None
    ranges = problem.ranges
    chains: dict[Model, list[Model]] = {}
    for model in sorted(ranges):
        before = [c for m, c in chains.items() if m & model == m and ranges[m].above(ranges[model])]
        chains[model] = chain = [*max(before, key=len, default=[]), model]
        if len(chain) - 1 + (ranges[model].low > 0) > problem.dimension:
            return chain
        yield
    return None


def _printed_above(a: Range, b: Range) -> bool:
    """101 and 100 share the value 100.5, but no one way of rounding prints it as both."""
    return a.above(b) or (a.low == b.high and a.grain == b.grain != 0)
