"""The smallest data of which a claim holds: find any, then look for smaller."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from random import Random

from exactsubset.counterexamples.aiming import Aimed
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.boxes import Box, window
from exactsubset.counterexamples.climbing import climb, sample
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.nice import Responses, Style
from exactsubset.counterexamples.shrinking import shrinking, size
from exactsubset.counterexamples.sieve import sift_box, sift_lattice
from exactsubset.counterexamples.stated import stated
from exactsubset.counterexamples.trial import Trial

_MAX_IMPROVEMENTS = 8
_TURNS_AFTER_SURDS = 3


def smallest(trial: Trial, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """Ever smaller data. A claim of which none is found takes all the time that there is."""

    def holds(data: Data) -> bool:
        return trial.holds(data) and bounds.admit(data)

    found: Data | None = (first := next(filter(holds, _candidates(trial, bounds, rng, count()))))
    if size(first).irrational:
        yield first
        further = filter(holds, _candidates(trial, bounds, rng, [1] * _TURNS_AFTER_SURDS))
        found = next((data for data in further if not size(data).irrational), first)
    for _ in range(_MAX_IMPROVEMENTS):
        if found is None:
            return
        for best in chain([found], shrinking(found, holds)):
            yield best
        found = next(_smaller(trial, bounds, rng, best), None)


def _candidates(trial: Trial, bounds: Bounds, rng: Random, turns: Iterable[int]) -> Iterator[Data]:
    """The methods in turn: those that are quick and give simple numbers come first."""
    for turn in turns:
        yield from sample(trial, Box(bounds), rng, 40)
        yield from sift_box(trial, Box(bounds), rng, 50)
        yield from _climbs(trial, bounds, rng, patience=50 << turn % 3)
        yield from _nice(trial, bounds, rng)
        if turn and bounds.entries is None:
            yield from _fractions(trial, bounds, rng, turn)
        if turn == 2:
            from exactsubset.counterexamples.structured import structured  # hypothesis loads slowly

            yield from structured(trial, bounds, rng)


def _climbs(trial: Trial, bounds: Bounds, rng: Random, patience: int) -> Iterator[Data]:
    """An equality is likeliest among narrow entries, or where simple predictors stay put."""
    narrow = window(bounds.entries, rng.choice((2, 3, 5, 9)), signed=rng.random() < 0.3)
    for region in (
        Aimed(bounds, trial),
        Aimed(replace(bounds, entries=narrow), trial),
        Aimed(bounds, trial, response_only=True),
    ):
        yield from climb(trial, region, rng, patience)


def _nice(trial: Trial, bounds: Bounds, rng: Random) -> Iterator[Data]:
    """Where every RSS is whole, a stated whole value is far likelier."""
    p = len(bounds.names)
    rows = tuple(n for n in bounds.rows if n > p + 1)[:4]
    if rows and p < 5 and not bounds.given and len(window(bounds.entries, 10)) > 10:
        for _ in range(18 // max(3, p)):
            if region := Responses.drawn(rng, replace(bounds, rows=rows), Style(idle=None)):
                yield from sift_lattice(trial, region, rng)


def _fractions(trial: Trial, bounds: Bounds, rng: Random, turn: int) -> Iterator[Data]:
    """Solve for each equality: in fractions and, once those have failed for a while, in surds."""
    region = Aimed(bounds, trial, share=0.9, fractions=True)
    for _ in range(3):
        for _ in range(4):
            yield from climb(trial, region, rng, patience=8)
        yield from climb(trial, replace(region, share=0.25), rng, patience=30)
    if (start := stated(trial, bounds, rng)) and bounds.contain(start):
        yield from climb(trial, region, rng, patience=20, start=start)
    for _ in range(20 * (turn > 2)):
        yield from region.irrational(rng)


def _smaller(trial: Trial, bounds: Bounds, rng: Random, best: Data) -> Iterator[Data]:
    """Shrinking stops at the first data that no one step improves, so search below it afresh."""
    limit = size(best)
    searches = []
    for below in _below(bounds, best):
        searches.append(sift_box(trial, Box(below), rng, 12 if limit.width < 3 else 30))
        searches.append(_climbs(trial, below, rng, patience=30))
    if bounds.entries is None and (limit.fractional or limit.width > 1000):
        searches.append(_fractions(trial, bounds, rng, turn=0))
    return (data for data in chain(*searches) if size(data) < limit)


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
