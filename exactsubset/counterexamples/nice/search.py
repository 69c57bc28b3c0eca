"""Nice data of which a claim holds."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from math import inf
from random import Random

from exactsubset.counterexamples.bounds import Bounds, Region
from exactsubset.counterexamples.climbing import climb, sample
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.nice.style import Style
from exactsubset.counterexamples.nice.surds import UnitVectors
from exactsubset.counterexamples.nice.whole import Responses
from exactsubset.counterexamples.shrinking import shrinking, size
from exactsubset.counterexamples.trial import Trial

USUAL_ROWS = 8

_POLISH = 60
# Polishing further would bring many seeds to the same few tables.
_SMALL_ENOUGH = 20


def nicest(trial: Trial, bounds: Bounds, style: Style, rng: Random, surds: bool) -> Iterator[Data]:
    """Ever smaller nice data. Large entries earn a few more turns."""
    best, last = None, inf
    for turn in count():
        trial.check_time()
        if turn > last:
            return
        if not (region := _region(rng, bounds, style, surds, turn)):
            continue
        if found := next(_candidates(trial, region, rng, turn), None):
            for data in chain([found], () if surds else _polished(trial, region, rng, found)):
                if best is None or size(data) < size(best):
                    yield (best := data)
            assert best
            small = surds or size(best).width <= 5 << max(3, len(bounds.names))
            last = turn if small else min(last, turn + 10)


def _candidates(trial: Trial, region: Region, rng: Random, turn: int) -> Iterator[Data]:
    """A few draws serve most claims, and spare them the import of numpy."""
    if turn < 6:
        return sample(trial, region, rng, 12)
    if isinstance(region, Responses) and turn % 6:
        from exactsubset.counterexamples.sieve import sift_lattice

        return sift_lattice(trial, region, rng)
    return climb(trial, region, rng, patience=30)


def _region(rng: Random, bounds: Bounds, style: Style, surds: bool, turn: int) -> Region | None:
    """The nicest kind at first. Later turns may give up what the claim seems not to allow."""
    if turn > 12 and rng.random() < 0.4:
        style = replace(style, idle=None)
    if surds:
        return UnitVectors.drawn(rng, bounds, style)
    rows = sorted(bounds.rows, key=lambda n: abs(n - USUAL_ROWS))[: 1 + turn // 100]
    bold = rng.choice((1, 1, 2, 3)) if turn > 12 else 1
    return Responses.drawn(rng, replace(bounds, rows=tuple(sorted(rows))), style, bold)


def _polished(trial: Trial, region: Region, rng: Random, data: Data) -> Iterator[Data]:
    def holds(other: Data) -> bool:
        return region.admits(other) and trial.holds(other)

    for _ in range(_POLISH):
        if size(data).width <= _SMALL_ENOUGH:
            break
        if size(other := region.near(rng, data)) < size(data) and holds(other):
            yield (data := other)
    yield from shrinking(data, holds, entries=False)
