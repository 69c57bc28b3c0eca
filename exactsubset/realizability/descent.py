"""Floating point proposes: move vectors until each RSS lies in its range (Levenberg–Marquardt).

If r is the residual of a model and β its coefficients, the RSS has the gradient 2r in y and -2β·r
in a predictor. Plain lists serve, because `check` must not wait for numpy to load.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf, sqrt
from operator import mul, sub
from typing import NamedTuple, TypeAlias

from exactsubset.realizability.problem import Model, Problem, members
from exactsubset.realizability.steps import Steps

Vector: TypeAlias = list[float]
#: Vectors by predictor, after the response. The k-th has zeros beyond its first k entries.
Sketch: TypeAlias = dict[int, Vector]
#: The RSS of a model, or that of one model less that of another.
Target: TypeAlias = Model | tuple[Model, Model]
Goals: TypeAlias = Mapping[Model, "Goal"]
_Aims: TypeAlias = Goals | Mapping[Target, "Goal"]

RESPONSE = -1
_EXACT = 1e-12
_DEPENDENT = 1e-22


class Goal(NamedTuple):
    """A range in floating point. A miss is counted in grains."""

    low: float
    high: float
    grain: float

    def miss(self, rss: float, inset: float) -> float:
        """How far the RSS is from the range, with `inset` grains cut from each end of that."""
        cut = min(inset * self.grain, (self.high - self.low) / 2 * inset)
        return (rss - min(max(rss, self.low + cut), self.high - cut)) / self.grain

    def met(self, rss: float) -> bool:
        if self.low == self.high:
            return abs(rss - self.low) <= _EXACT
        return not self.miss(rss, 1e-5)


class Attempt(NamedTuple):
    sketch: Sketch
    cost: float
    met: bool


def goals_of(problem: Problem) -> dict[Model, Goal]:
    """The ranges in units of the largest entry. Grains far apart would stall the descent."""
    scale = problem.scale
    coarsest = float(max((r.grain for r in problem.ranges.values()), default=0) / scale) or 1e-3
    coarsest = max(coarsest, 1e-20)
    return {
        model: Goal(
            # An exact fit lies inside a range that starts at 0, not on its edge.
            float(r.low / scale if r.low or r.exact else -r.grain / scale),
            inf if r.high is None else float(r.high / scale),
            max(float(r.grain / scale) or coarsest, coarsest * max(float(r.low / scale), 1e-3)),
        )
        for model, r in problem.ranges.items()
    }


def dot(u: Sequence[float], v: Sequence[float]) -> float:
    """Over the length of the shorter."""
    product: float = sum(map(mul, u, v))
    return product


class Fits:
    """The least-squares fits of a sketch. A residual carries its coefficients after its entries."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.dimension = sketch, len(sketch[RESPONSE])
        self._residuals = {
            (0, column): vector + [float(column == other) for other in sketch]
            for column, vector in sketch.items()
        }
        self._duals: dict[Model, Vector] = {}

    def rss(self, target: Target) -> float:
        if isinstance(target, tuple):
            return self.rss(target[0]) - self.rss(target[1])
        residual = self.residual(target)
        return dot(residual[: self.dimension], residual)

    def gradient(self, target: Target, factor: float, moving: Mapping[int, int]) -> Vector:
        """Times a factor. `moving` gives the number of free entries, by place in the sketch."""
        if isinstance(target, tuple):
            return list(map(sub, *(self.gradient(model, factor, moving) for model in target)))
        r = self.residual(target)
        shares = [(2 * factor * r[self.dimension + place], free) for place, free in moving.items()]
        return [share * x for share, free in shares for x in r[:free]]

    def residual(self, model: Model, column: int = RESPONSE) -> Vector:
        if (known := self._residuals.get((model, column))) is not None:
            return known
        last = model.bit_length() - 1
        pivot, before = (
            self.residual(model ^ 1 << last, last),
            self.residual(model ^ 1 << last, column),
        )
        if model not in self._duals:
            square = dot(entries := pivot[: self.dimension], pivot)
            self._duals[model] = [x / square for x in entries] if square > _DEPENDENT else []
        share = dot(self._duals[model], before)
        after = [x - share * p for x, p in zip(before, pivot, strict=True)]
        self._residuals[model, column] = after
        return after


def descend(
    sketch: Sketch, goals: _Aims, inset: float = 1.0, only: int | None = None, rounds: int = 150
) -> Steps[Attempt]:
    """Lower the sum of squared misses, until the goals are met or progress stops."""
    still = RESPONSE if 0 in goals and goals[0].low == goals[0].high else None
    columns = list(sketch)
    moving = {
        place: min(place + 1, len(sketch[column]))
        for place, column in enumerate(columns)
        if only in (None, column) and column != still
    }
    fits, damping, slow = Fits(sketch), 1e-3, 0
    misses = _misses(fits, goals, inset)
    cost = dot(misses, misses)
    for _ in range(rounds):
        if slow > 2 or _met(fits, goals) or not cost or not moving:
            break
        missed = [(*aim, miss) for aim, miss in zip(goals.items(), misses, strict=True) if miss]
        rows = [fits.gradient(target, 1 / goal.grain, moving) for target, goal, _ in missed]
        system = yield from _Linearised.of(rows, [miss for *_, miss in missed])
        while damping < 1e6:
            step = iter((yield from system.step(damping)))
            moved = dict(fits.sketch)
            for place, free in moving.items():
                column = columns[place]
                vector = [x - next(step) for x in moved[column][:free]] + moved[column][free:]
                moved[column] = vector if column == RESPONSE else unit(vector)
            trial = Fits(moved)
            trial_misses = _misses(trial, goals, inset)
            if (lower := dot(trial_misses, trial_misses)) < cost:
                slow = slow + 1 if lower > 0.995 * cost else 0
                fits, misses, cost, damping = trial, trial_misses, lower, max(damping / 8, 1e-15)
                break
            damping *= 6
        else:
            break
    return Attempt(fits.sketch, cost, _met(fits, goals))


def polish(sketch: Sketch, goals: Goals) -> Steps[Attempt]:
    """Aim at the middle of each range, then at ever more of it while that could be enough."""
    attempt = first = yield from descend(sketch, goals)
    inset = 1.0
    while not attempt.met and inset > 1e-4:
        misses = _misses(Fits(attempt.sketch), goals, inset)
        # By duality, to first order some miss stays at least Σ miss² / Σ |miss|.
        spare = inset - attempt.cost / (sum(map(abs, misses)) or 1)
        if spare < -0.1 * inset:
            break
        inset = max(min(spare, inset) / 2, inset / 20)
        attempt = yield from descend(attempt.sketch, goals, inset)
    return attempt if attempt.met else first


def unit(vector: Vector) -> Vector:
    length = sqrt(dot(vector, vector)) or 1.0
    return [x / length for x in vector]


def among(goals: Goals, sketch: Sketch) -> Goals:
    """The goals that concern only the predictors of a sketch."""
    return {
        model: goal for model, goal in goals.items() if all(i in sketch for i in members(model))
    }


def _misses(fits: Fits, goals: _Aims, inset: float) -> Vector:
    return [goal.miss(fits.rss(model), inset) for model, goal in goals.items()]


def _met(fits: Fits, goals: _Aims) -> bool:
    return all(goal.met(fits.rss(model)) for model, goal in goals.items())


class _Linearised(NamedTuple):
    """J·step ≈ misses, through J'J or JJ', whichever is smaller."""

    columns: Sequence[Sequence[float]]
    products: list[Vector]
    right: Vector
    wide: bool

    @staticmethod
    def of(rows: Sequence[Vector], misses: Vector) -> Steps[_Linearised]:
        columns = list(zip(*rows, strict=True))
        wide = len(rows) < len(columns)
        vectors = rows if wide else columns
        products = []
        for i, u in enumerate(vectors):
            products.append([dot(u, v) for v in vectors[: i + 1]])
            if i % 16 == 15:
                yield
        return _Linearised(
            columns, products, misses if wide else [dot(c, misses) for c in columns], wide
        )

    def step(self, damping: float) -> Steps[Vector]:
        """By Cholesky's method."""
        ridge = damping * max((row[-1] for row in self.products), default=0) + 1e-200
        factor: list[Vector] = []
        forward: Vector = []
        for i, (products, right) in enumerate(zip(self.products, self.right, strict=True)):
            row: Vector = []
            for earlier, product in zip(factor, products, strict=False):
                row.append((product - dot(row, earlier)) / earlier[-1])
            row.append(sqrt(max(products[-1] + ridge - dot(row, row), ridge)))
            factor.append(row)
            forward.append((right - dot(forward, row)) / row[-1])
            if i % 16 == 0:
                yield
        solution: Vector = []
        for row in reversed(factor):
            solution.append(x := forward.pop() / row[-1])
            forward = [f - x * entry for f, entry in zip(forward, row, strict=False)]
        solution.reverse()
        return [dot(column, solution) for column in self.columns] if self.wide else solution
