"""The nearest possible table that can be found: the one whose largest change is least.

What must stay true of the table is a black box. When a repair breaks it, the changes to blame
are given less room, and the search is run again.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias

from flint import fmpq

from exactsubset.leastsquares import Regression
from exactsubset.numbers import ZERO, Number, floor
from exactsubset.realizability.descent import Fits, Goal, Sketch, descend, goals_of
from exactsubset.realizability.gram import rss_of
from exactsubset.realizability.problem import Model, Problem, Range
from exactsubset.realizability.search import build
from exactsubset.realizability.steps import Clock, Steps
from exactsubset.realizability.witness import MAX_PREDICTORS, confirm

#: How far each entry that changes moves, in RSS.
Moves: TypeAlias = Mapping[Model, Number]
#: How far an entry may move down (-1) or up (1), where that is limited.
_Room: TypeAlias = dict[tuple[Model, int], Number]

_STARTS = 4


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
    fixed: _Room = {(0, -1): ZERO, (0, 1): ZERO} if problem.relative else {}
    for _ in range(_STARTS):
        sketches.append((yield from build(problem, goals_of(problem), random, insist=True)).sketch)
    for _ in range(8):
        room = dict(fixed)
        while mended := (yield from _nearest(problem, room, sketches, random)):
            if acceptable(mended.moves):
                return mended
            if not (yield from _restrict(problem, room, mended.moves, acceptable, random)):
                return None
    return None


def _restrict(
    problem: Problem, room: _Room, moves: Moves, acceptable: Callable[[Moves], bool], random: Random
) -> Steps[bool]:
    """Find a few moves that are unacceptable together, and cut the room for one of them."""
    blamed = dict(moves)
    for model in random.sample(list(moves), len(moves)):
        yield
        if not acceptable(rest := {m: move for m, move in blamed.items() if m != model}):
            blamed = rest
    if not blamed:
        return False
    model = max(blamed, key=lambda m: abs(blamed[m]) * fmpq(random.randint(2, 4)))
    way = 1 if blamed[model] > 0 else -1
    unit = 2 * problem.ranges[model].grain or problem.scale / 1000
    safe, unsafe = 0, -int(floor(-abs(blamed[model]) / unit))
    while unsafe - safe > 1:
        yield
        units = (safe + unsafe) // 2
        if acceptable({**blamed, model: units * unit * way}):
            safe = units
        else:
            unsafe = units
    room[model, way] = safe * unit
    return True


def _nearest(
    problem: Problem, room: _Room, sketches: list[Sketch], random: Random
) -> Steps[Mended | None]:
    """From the best of the sketches or, if none has room, from new ones."""
    best: tuple[float, Sketch] | None = None
    for start in range(len(sketches) + _STARTS):
        if start < len(sketches):
            sketch = sketches[start]
        elif best is None:
            wide = _goals(problem, room, 10 ** random.uniform(-2, 0))
            sketch = (yield from build(problem, wide, random, insist=True)).sketch
        else:
            break
        best = (yield from _least_move(problem, room, sketch, best[0] if best else 2.0)) or best
    if best is None:
        return None
    sketches[:] = [best[1], *sketches[: _STARTS - 1]]
    wider, sketch = yield from _fewest_changes(problem, _widened(problem, room, best[0]), best[1])
    witness = yield from confirm(wider, sketch)
    return Mended(_moves(problem, witness), witness) if witness else None


def _least_move(
    problem: Problem, room: _Room, sketch: Sketch, rival: float
) -> Steps[tuple[float, Sketch] | None]:
    """Widen every range, by Newton's steps, until the sketch can be made to meet them all."""
    reach, full = 0.0, _goals(problem, room, inf)
    for _ in range(25):
        goals = _goals(problem, room, reach)
        sketch, cost, met = yield from descend(sketch, goals, inset=0.01)
        if met:
            return reach, sketch
        fits, slope = Fits(sketch), 0.0
        for model, goal in goals.items():
            miss = goal.miss(fits.rss(model), 0.01)
            limited = goal.high == full[model].high if miss > 0 else goal.low == full[model].low
            slope += 0 if limited else abs(miss) / goal.grain
        reach += min(cost / slope if slope else inf, 2 * reach or inf) * 1.02 + reach / 200
        if not reach < rival:
            break
    return None


def _goals(problem: Problem, room: _Room, reach: float) -> dict[Model, Goal]:
    """Each range, wider by `reach` times the largest entry, as far as its room allows."""

    def extra(model: Model, way: int) -> float:
        return (
            min(reach, float(room[model, way] / problem.scale)) if (model, way) in room else reach
        )

    return {
        model: Goal(goal.low - extra(model, -1), goal.high + extra(model, 1), goal.grain)
        for model, goal in goals_of(problem).items()
    }


def _widened(problem: Problem, room: _Room, reach: float) -> Problem:
    """As `_goals`, but exactly, and by whole printed units."""
    length = fmpq(*(reach * 1.001).as_integer_ratio()) * problem.scale
    ranges = {}
    for model, (low, high, grain) in problem.ranges.items():
        assert high is not None
        far = -floor(-length / (2 * grain)) * 2 * grain if grain else length * fmpq(21, 20)
        down, up = (min(far, room.get((model, way), far)) for way in (-1, 1))
        ranges[model] = Range(max(low - down, ZERO), high + up, grain)
    return replace(problem, ranges=ranges)


def _fewest_changes(
    problem: Problem, wider: Problem, sketch: Sketch
) -> Steps[tuple[Problem, Sketch]]:
    """Put back each rounded entry that need not change."""
    fits, goals = Fits(sketch), goals_of(problem)
    for model in sorted(goals, key=lambda m: abs(goals[m].miss(fits.rss(m), 0))):
        if problem.ranges[model].grain:
            narrower = wider.having(model, problem.ranges[model])
            attempt = yield from descend(sketch, goals_of(narrower), inset=0.05)
            if attempt.met:
                wider, sketch = narrower, attempt.sketch
    return wider, sketch


def _moves(problem: Problem, witness: Regression) -> Moves:
    moves = {}
    for model, allowed in problem.ranges.items():
        assert allowed.high is not None
        if not allowed.holds(rss := rss_of(witness, model, problem.relative)):
            move, unit = rss - allowed.high + allowed.grain, 2 * allowed.grain
            moves[model] = floor(move / unit + fmpq(1, 2)) * unit if unit else move
    return moves
