"""How a repair may change a table, as learnt from the repairs that were turned down."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import inf
from random import Random
from typing import TypeAlias

from flint import fmpq

from exactsubset.numbers import ZERO, Number, floor
from exactsubset.realizability.descent import Goal, Target, goals_of
from exactsubset.realizability.problem import Model, Problem, Range
from exactsubset.realizability.steps import Steps

#: How far each entry that changes moves, in RSS.
Moves: TypeAlias = Mapping[Model, Number]


class Leeway:
    def __init__(self, problem: Problem) -> None:
        self.problem, self._goals = problem, goals_of(problem)
        #: How far an entry may move down (-1) or up (1), where that is limited.
        self._room: dict[tuple[Model, int], Number] = {}
        #: Pairs of entries of which the first must stay the greater.
        self.orders: dict[Target, Goal] = {}
        if problem.relative:
            self._room = {(0, -1): ZERO, (0, 1): ZERO}

    def unit(self, model: Model) -> Number:
        """The least change worth making to an entry."""
        return 2 * self.problem.ranges[model].grain or self.problem.scale / 1000

    def goals(self, reach: float) -> dict[Model, Goal]:
        """Each range, wider by `reach` times the largest entry, as far as its room allows."""
        extra = {key: min(reach, float(x / self.problem.scale)) for key, x in self._room.items()}
        return {
            model: Goal(
                low - extra.get((model, -1), reach), high + extra.get((model, 1), reach), grain
            )
            for model, (low, high, grain) in self._goals.items()
        }

    def widened(self, reach: float) -> Problem:
        """As `goals`, but exactly, and by whole printed units."""
        length = fmpq(*(reach * 1.001).as_integer_ratio()) * self.problem.scale
        ranges = {}
        for model, (low, high, grain) in self.problem.ranges.items():
            assert high is not None
            far = -floor(-length / (2 * grain)) * 2 * grain if grain else length
            down, up = (min(far, self._room.get((model, way), far)) for way in (-1, 1))
            ranges[model] = Range(max(low - down, ZERO), high + up, grain)
        return replace(self.problem, ranges=ranges)

    def learn(
        self, moves: Moves, acceptable: Callable[[Moves], bool], random: Random
    ) -> Steps[bool]:
        """Find a few of the moves that are unacceptable together, and rule them out."""
        blamed = dict(moves)
        for model in random.sample(list(moves), len(moves)):
            yield
            if not acceptable(rest := {m: move for m, move in blamed.items() if m != model}):
                blamed = rest
        if not blamed:
            return False
        model = random.choice(list(blamed))
        way, unit = 1 if blamed[model] > 0 else -1, self.unit(model)
        safe, unsafe = 0, -int(floor(-abs(blamed[model]) / unit))
        while unsafe - safe > 1:
            yield
            units = (safe + unsafe) // 2
            fine = acceptable({**blamed, model: units * unit * way})
            safe, unsafe = (units, unsafe) if fine else (safe, units)
        before, after = ({**blamed, model: units * unit * way} for units in (safe, unsafe))
        if not self._keep_order(model, before, after):
            self._room[model, way] = safe * unit
        return True

    def _keep_order(self, model: Model, before: Moves, after: Moves) -> bool:
        """If the harm comes just as the entry meets a rival of its size, keep the two apart."""

        def lead(moves: Moves, a: Model, b: Model) -> Number:
            ranges = self.problem.ranges
            first, second = (
                (ranges[m].high or ZERO) - ranges[m].grain + moves.get(m, ZERO) for m in (a, b)
            )
            return first - second

        for rival in self.problem.ranges:
            for pair in (model, rival), (rival, model):
                meet = lead(after, *pair) <= 0 < min(lead(before, *pair), lead({}, *pair))
                if meet and rival.bit_count() == model.bit_count() and pair not in self.orders:
                    gap = float(max(map(self.unit, pair)) / self.problem.scale)
                    self.orders[pair] = Goal(gap, inf, self._goals[model].grain)
                    return True
        return False
