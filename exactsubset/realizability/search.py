"""Where to start the descent: place one predictor at a time, and place one again when stuck.

Each pair of predictors has a sign to get right, and a descent seldom changes one. Placing them in
turn settles a few signs at a time, where a start from nothing would have to guess them all.
"""

from collections import Counter
from math import sqrt
from random import Random

from exactsubset.realizability.descent import (
    RESPONSE,
    Attempt,
    Goals,
    Sketch,
    Vector,
    among,
    descend,
    dot,
    polish,
    unit,
)
from exactsubset.realizability.problem import Problem, members
from exactsubset.realizability.steps import Steps


def build(problem: Problem, goals: Goals, random: Random, insist: bool = False) -> Steps[Attempt]:
    """One try at a sketch. It ends at the first predictor that will not fit, unless we `insist`."""
    uses = Counter(i for model in goals for i in members(model))
    order = sorted(range(problem.size), key=lambda i: -uses[i] * random.uniform(1, 1.5))
    dimension = problem.size + 1 if problem.dimension is None else problem.dimension
    total = 1 + random.lognormvariate(-1, 1)
    if 0 in goals:
        total = (max(goals[0].low, 0) + min(goals[0].high, total)) / 2
    sketch = {RESPONSE: [sqrt(total) * (t == 0) for t in range(dimension)]}
    attempt = yield from polish(sketch, among(goals, sketch))
    for column in order:
        attempt = yield from _place(attempt.sketch, column, goals, random)
        for other in random.sample(placed := list(attempt.sketch)[1:], len(placed)):
            if attempt.met:
                break
            again = yield from _place(_without(attempt.sketch, other), other, goals, random)
            attempt = min(attempt, again, key=_badness)
        if not attempt.met and not insist:
            break
    return attempt


def _place(sketch: Sketch, column: int, goals: Goals, random: Random) -> Steps[Attempt]:
    goals = among(goals, {**sketch, column: []})
    own = {model: goal for model, goal in goals.items() if model >> column & 1}
    attempts = []
    # With many entries the newcomer can tell by itself where it belongs, so it gets more tries.
    for _ in range(1 + len(own) // (len(sketch) + 1)):
        start = {**sketch, column: _guess(sketch, random)}
        attempts.append(alone := (yield from descend(start, own, only=column, rounds=15)))
        if alone.cost < 4 * len(own):
            break
    return (yield from polish(min(attempts, key=_badness).sketch, goals))


def _guess(sketch: Sketch, random: Random) -> Vector:
    """A mixture of the vectors so far, since real predictors are often correlated, plus noise."""
    noise = 10 ** random.uniform(-1.5, 0.5)
    shares = [random.gauss(0, 1) for _ in sketch]
    rows = enumerate(zip(*sketch.values(), strict=True))
    return unit([dot(shares, row) + random.gauss(0, noise) * (t <= len(sketch)) for t, row in rows])


def _without(sketch: Sketch, column: int) -> Sketch:
    """The other vectors, rotated so that the k-th again has only k entries."""
    vectors = {other: list(vector) for other, vector in sketch.items() if other != column}
    for k, vector in enumerate(vectors.values()):
        if k + 1 < len(vector) and vector[k + 1]:
            c, s = unit(vector[k : k + 2])
            for v in vectors.values():
                v[k], v[k + 1] = c * v[k] + s * v[k + 1], c * v[k + 1] - s * v[k]
            vector[k + 1] = 0.0
    return vectors


def _badness(attempt: Attempt) -> tuple[bool, float]:
    return not attempt.met, attempt.cost
