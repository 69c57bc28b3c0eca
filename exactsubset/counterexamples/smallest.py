"""The smallest data of which a claim holds: find any, then look for smaller."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from random import Random

from exactsubset.counterexamples.aiming import Aimed
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.boxes import Box, window
from exactsubset.counterexamples.climbing import climb, sample
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.shrinking import shrinking, size
from exactsubset.counterexamples.trial import Trial

_MAX_IMPROVEMENTS = 8


def smallest(trial: Trial, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """Ever smaller data. A claim of which none is found takes all the time that there is."""

    def holds(data: Data) -> bool:
        return bounds.admit(data) and trial.holds(data)

    found: Data | None = next(filter(holds, _candidates(trial, bounds, rng)))
    for _ in range(_MAX_IMPROVEMENTS):
        if found is None:
            return
        for best in chain([found], shrinking(found, holds)):
            yield best
        found = next(_smaller(trial, bounds, rng, best), None)


def _candidates(trial: Trial, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """The methods in turn: those that are quick and give simple numbers come first."""
    whole, rational = Aimed(bounds, trial), Aimed(bounds, trial, fractions=bounds.entries is None)
    for turn in count():
        yield from sample(trial, Box(bounds), rng, 200)
        for region in (whole, whole, rational, rational) if turn else (whole,) * 6:
            yield from climb(trial, region, rng, patience=rng.choice((30, 60, 120, 300)))
        if turn == 1:
            from exactsubset.counterexamples.structured import structured

            yield from structured(trial, bounds, rng)
        if turn > 2 and rational.fractions:
            for _ in range(20):
                yield from rational.irrational(rng)


def _smaller(trial: Trial, bounds: Bounds, rng: Random, best: Data) -> Iterator[Data]:
    """Shrinking stops at the first data that no one step improves, so search below it afresh."""
    limit = size(best)
    for narrower in _below(bounds, best):
        climbs = (climb(trial, Aimed(narrower, trial), rng, patience=60) for _ in range(4))
        for data in chain(sample(trial, Box(narrower), rng, 400), *climbs):
            if size(data) < limit:
                yield data


def _below(bounds: Bounds, best: Data) -> Iterator[Bounds]:
    """Whole numbers where there are fractions; or else fewer rows, or a narrower range."""
    limit = size(best)
    if limit.fractional:
        yield bounds
        return
    if fewer := tuple(rows for rows in bounds.rows if rows < best.rows):
        yield replace(bounds, rows=fewer[-2:])
    same = replace(bounds, rows=(best.rows,))
    # A range that starts far from 0 counts its width from 0 all the same.
    width = limit.width - abs(window(bounds.entries, 0)[0])
    if limit.negatives:
        yield replace(same, entries=window(bounds.entries, width))
    if width > 1:
        yield replace(same, entries=window(bounds.entries, width - 1, signed=limit.negatives > 0))
