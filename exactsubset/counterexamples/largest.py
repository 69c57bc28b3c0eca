"""The data that makes a value, such as a greedy search's gap, as large as a search can."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import inf
from random import Random

from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.boxes import Box
from exactsubset.counterexamples.climbing import walk
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.shrinking import shrinking
from exactsubset.counterexamples.sieve import promising
from exactsubset.counterexamples.trial import Trial, values_of
from exactsubset.numbers import ZERO, Number
from exactsubset.syntax import Node

_TRIES = 1_800


def largest(trial: Trial, value: Node, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """Data of which the claim holds, with an ever larger value; then smaller data with that."""
    region = _Slope(bounds, trial, value)
    best, record = None, (inf, ZERO)
    while best is None or trial.tried < _TRIES:
        for data, reached in walk(region, rng, region.cost, patience=25):
            if not reached[0] and reached < record:
                best, record = data, reached
                yield best
    yield from shrinking(best, lambda data: region.cost(data) == record)


class _Slope(Box):
    """A box in which most steps are the best of a batch."""

    def __init__(self, bounds: Bounds, trial: Trial, value: Node) -> None:
        super().__init__(bounds)
        self.trial, self.value, self.cost = trial, value, lru_cache(self._cost)

    def draw(self, rng: Random) -> Data:
        return self._best(rng, None) or super().draw(rng)

    def near(self, rng: Random, data: Data) -> Data:
        return (self._best(rng, data) if rng.random() < 0.7 else None) or super().near(rng, data)

    def _best(self, rng: Random, around: Data | None) -> Data | None:
        proposals = promising(self.trial, self, rng, self.value, around)
        return min(proposals, key=self.cost, default=None)

    def _cost(self, data: Data) -> tuple[float, Number]:
        """Making the claim true comes before making the value large."""
        trial = self.trial
        if distance := trial.distance(data):
            return distance, ZERO
        allowed = trial.holds(data) and self.admits(data)
        values = trial.on(data, partial(values_of, self.value)) if allowed else None
        return (0, -min(values)) if values else (inf, ZERO)
