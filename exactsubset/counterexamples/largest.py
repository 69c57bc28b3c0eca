"""The data that makes a value, such as a greedy search's gap, as large as a search can."""

from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random

from exactsubset.claims import Scope
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.worlds import worlds
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.boxes import Box
from exactsubset.counterexamples.climbing import walk
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.shrinking import shrinking
from exactsubset.counterexamples.trial import Trial
from exactsubset.errors import InputError
from exactsubset.numbers import DEFINITE, ZERO, Number
from exactsubset.syntax import Node

_GAPS = {
    "forward": "gap(forward({0}))",
    "backward": "gap(backward({0}))",
    "both": "min(gap(forward({0})), gap(backward({0})))",
}
SEARCHES = tuple(_GAPS)

_TRIES = 30_000


def greedy_gap(search: str, predictors: int) -> str:
    """The gap at whichever size it is largest. The first step of each search is always best."""
    if search not in _GAPS:
        raise InputError(f"the largest gap is that of {', '.join(_GAPS)}; not of `{search}`")
    sizes = range(1 + (search != "backward"), predictors - (search != "forward"))
    gaps = [_GAPS[search].format(size) for size in sizes]
    if not gaps:
        least = 4 if search == "both" else 3
        raise InputError(f"the gap is always 0 with fewer than {least} predictors")
    return f"max({', '.join(gaps)})" if gaps[1:] else gaps[0]


def largest(trial: Trial, value: Node, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """Data of which the claim holds, with an ever larger value; then smaller data with that."""

    def cost(data: Data) -> tuple[float, Number]:
        if distance := trial.distance(data):
            return distance, ZERO
        allowed = bounds.admit(data) and trial.holds(data)
        values = trial.on(data, partial(values_of, value)) if allowed else None
        return (0, -min(values)) if values else (inf, ZERO)

    best, record = None, (inf, ZERO)
    while best is None or trial.tried < _TRIES:
        for data, reached in walk(Box(bounds), rng, cost, patience=300):
            if not reached[0] and reached < record:
                best, record = data, reached
                yield best
    yield from shrinking(best, lambda data: cost(data) == record)


def values_of(expression: Node, scope: Scope) -> list[Number]:
    """Its value under each way of breaking ties. The least is the one to count on."""
    values = [Evaluation(scope, world).number(expression) for world in worlds()]
    return values if all(isinstance(x, DEFINITE) for x in values) else []
