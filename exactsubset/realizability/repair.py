"""The nearest possible table that can be found: the one whose largest change is least.

What must stay true of the table is a black box. When a repair breaks it, the changes to blame
are ruled out, and the search is run again.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple

from flint import fmpq

from exactsubset.leastsquares import Regression
from exactsubset.numbers import ZERO, Number, floor
from exactsubset.realizability.descent import Fits, Goal, Sketch, Target, descend, goals_of
from exactsubset.realizability.gram import rss_of
from exactsubset.realizability.leeway import Leeway, Moves
from exactsubset.realizability.problem import Problem, Range
from exactsubset.realizability.search import build
from exactsubset.realizability.steps import Clock, Steps
from exactsubset.realizability.witness import MAX_PREDICTORS, confirm

_STARTS = 6
_INSET = 0.01


class Mended(NamedTuple):
    moves: Moves
    witness: Regression


def mend(problem: Problem, acceptable: Callable[[Moves], bool], clock: Clock) -> Mended | None:
    """A rounded entry moves by whole units of its last digit; an exact one, to an exact value."""
    if problem.size > MAX_PREDICTORS:
        return None
    return clock.run(_mending(problem, acceptable), "looking for the nearest possible table")


def _mending(problem: Problem, acceptable: Callable[[Moves], bool]) -> Steps[Mended | None]:
    random, sketches = Random(0), list[Sketch]()
    for _ in range(_STARTS):
        sketches.append((yield from build(problem, goals_of(problem), random, insist=True)).sketch)
    for _ in range(8):
        leeway = Leeway(problem)
        while mended := (yield from _nearest(leeway, sketches, random)):
            if acceptable(mended.moves):
                return mended
            if not (yield from leeway.learn(mended.moves, acceptable, random)):
                return None
    return None


def _nearest(leeway: Leeway, sketches: list[Sketch], random: Random) -> Steps[Mended | None]:
    """From the best of the sketches or, if none will do, from new ones."""
    problem = leeway.problem
    best: tuple[float, Sketch] | None = None
    for start in range(2 * _STARTS):
        if start < _STARTS:
            sketch = sketches[start]
        elif best is None:
            wide = leeway.goals(10 ** random.uniform(-2, 0))
            sketch = (yield from build(problem, wide, random, insist=True)).sketch
        else:
            break
        best = (yield from _least_move(leeway, sketch, best[0] if best else 2.0)) or best
    if best is None:
        return None
    wider, sketch = yield from _fewest_changes(leeway, *best)
    witness = yield from confirm(_around(sketch, leeway, wider), sketch)
    if witness is None:
        return None
    values = {model: rss_of(witness, model, problem.relative) for model in problem.ranges}
    moves = {model: _move(problem.ranges[model], rss) for model, rss in values.items()}
    return Mended({model: move for model, move in moves.items() if move}, witness)


def _least_move(leeway: Leeway, sketch: Sketch, rival: float) -> Steps[tuple[float, Sketch] | None]:
    """Widen every range, by Newton's steps, until the sketch can be made to meet them all."""
    reach, widest = 0.0, leeway.goals(inf)
    for _ in range(25):
        goals = leeway.goals(reach)
        sketch, cost, met = yield from descend(
            sketch, _with_orders(goals, leeway), _INSET, rounds=40
        )
        if met:
            return reach, sketch
        fits, slope = Fits(sketch), 0.0
        for model, goal in goals.items():
            miss = goal.miss(fits.rss(model), _INSET)
            stuck = goal.high == widest[model].high if miss > 0 else goal.low == widest[model].low
            slope += 0 if stuck else abs(miss) / goal.grain
        reach += min(cost / slope if slope else inf, 2 * reach or 1) * 1.001 + reach / 1000
        if not reach < rival:
            break
    return None


def _fewest_changes(leeway: Leeway, reach: float, sketch: Sketch) -> Steps[tuple[Problem, Sketch]]:
    """Put back each rounded entry that need not change."""
    ranges, wider = leeway.problem.ranges, leeway.widened(reach)
    fits, goals = Fits(sketch), leeway.goals(0)
    for model in sorted(goals, key=lambda m: abs(goals[m].miss(fits.rss(m), 0))):
        if ranges[model].grain:
            narrower = wider.having(model, ranges[model])
            aims = _with_orders(goals_of(narrower), leeway)
            attempt = yield from descend(sketch, aims, 5 * _INSET, rounds=20)
            if attempt.met:
                wider, sketch = narrower, attempt.sketch
    return wider, sketch


def _around(sketch: Sketch, leeway: Leeway, wider: Problem) -> Problem:
    """The table that the sketch has, so that rounding the sketch changes no figure that matters."""
    fits, ranges = Fits(sketch), dict(wider.ranges)
    for model, allowed in wider.ranges.items():
        assert allowed.high is not None
        rss = fmpq(*fits.rss(model).as_integer_ratio()) * wider.scale
        if allowed.grain:
            given = leeway.problem.ranges[model]
            high = (given.high or ZERO) + _move(given, rss)
            ranges[model] = Range(max(high - 2 * given.grain, ZERO), high, given.grain)
        elif not allowed.exact:
            near = leeway.unit(model) / 3
            ranges[model] = Range(max(rss - near, allowed.low), min(rss + near, allowed.high))
    return replace(wider, ranges=ranges)


def _with_orders(goals: dict[int, Goal], leeway: Leeway) -> dict[Target, Goal]:
    return dict([*goals.items(), *leeway.orders.items()])


def _move(given: Range, rss: Number) -> Number:
    """From the printed figure to the RSS, rounded in the same way."""
    if given.holds(rss):
        return ZERO
    move, unit = rss - (given.high or ZERO) + given.grain, 2 * given.grain
    return floor(move / unit + fmpq(1, 2)) * unit if unit else move
