"""Nice data of which a claim holds."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, count
from random import Random

from exactsubset.counterexamples.bounds import Bounds, Region
from exactsubset.counterexamples.climbing import climb, sample
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.nice.style import Style
from exactsubset.counterexamples.nice.surds import UnitVectors
from exactsubset.counterexamples.nice.whole import Responses
from exactsubset.counterexamples.shrinking import shrinking, size
from exactsubset.counterexamples.trial import Trial

_DRAWN_ONLY = 2
_STRICT = 12
_POLISH = 60


def nicest(trial: Trial, bounds: Bounds, style: Style, rng: Random, surds: bool) -> Iterator[Data]:
    """Ever smaller nice data. A predictor that adds nothing is allowed only after a while."""
    drawn: Callable[[Random, Bounds, Style], Region | None]
    drawn, draws = (UnitVectors.drawn, 60) if surds else (Responses.drawn, 12)
    for turn in count():
        trial.check_time()
        lenient = turn > _STRICT and turn % 2
        if region := drawn(rng, bounds, replace(style, idle=None) if lenient else style):
            walks = climb(trial, region, rng, patience=40) if turn >= _DRAWN_ONLY else ()
            if found := next(chain(sample(trial, region, rng, draws), walks), None):
                yield found
                yield from () if surds else _polished(trial, region, rng, found)
                return


def _polished(trial: Trial, region: Region, rng: Random, data: Data) -> Iterator[Data]:
    def holds(other: Data) -> bool:
        return region.admits(other) and trial.holds(other)

    for _ in range(_POLISH):
        if size(other := region.near(rng, data)) < size(data) and holds(other):
            yield (data := other)
    yield from shrinking(data, holds, entries=False)
