"""Predictors that are copies of others, or zero.

A descent can only come near such data. That is enough where there are rows to spare, but not
where n caps the rank; so there the search also tries tables from which the copies are left out.
"""

from dataclasses import replace
from random import Random
from typing import TypeAlias

from exactsubset.leastsquares import Regression
from exactsubset.realizability.gram import regression
from exactsubset.realizability.problem import Model, Problem, Range

#: For each copy, its original; None for a predictor that is zero.
Copies: TypeAlias = dict[int, int | None]


def guess_copies(problem: Problem, random: Random) -> tuple[Problem, Copies]:
    """Some copies that the entries allow, and the problem that is left for the other predictors."""
    copies: Copies = {}
    for copy in random.sample(range(problem.size), random.randint(0, problem.size)):
        originals = [i for i in range(problem.size) if i != copy and i not in copies]
        if copy in copies.values():
            continue
        for original in random.sample([None, *originals], min(len(originals) + 1, 8)):
            if smaller := _without(problem, copy, original):
                problem, copies[copy] = smaller, original
                break
    return problem, copies


def with_copies(witness: Regression, copies: Copies) -> Regression | None:
    """In the witness, every copy is still zero."""
    originals = {copy: original for copy, original in copies.items() if original is not None}
    places = [originals.get(i, i) for i in range(len(witness.names) + 1)]
    if witness.columns is None:
        return regression([[witness.inner(i, j) for j in places] for i in places])
    *predictors, y = (witness.columns[i] for i in places)
    return Regression(y, dict(zip(witness.names, predictors, strict=True)), intercept=False)


def _without(problem: Problem, copy: int, original: int | None) -> Problem | None:
    """Models that become the same must have an RSS in common."""
    ranges: dict[Model, Range] = {}
    for model, allowed in problem.ranges.items():
        if model >> copy & 1:
            model = model ^ 1 << copy | (0 if original is None else 1 << original)
        other = ranges.get(model, allowed)
        if allowed.above(other) or other.above(allowed):
            return None
        high = min((r.high for r in (allowed, other) if r.high is not None), default=None)
        ranges[model] = Range(max(allowed.low, other.low), high, min(allowed.grain, other.grain))
    return replace(problem, ranges=ranges)
