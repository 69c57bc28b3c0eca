"""Batches of data, as arrays indexed by column, then row, then draw."""

from collections.abc import Iterator
from operator import itemgetter
from random import Random

import numpy as np

from exactsubset.counterexamples.bounds import Bounds, Region
from exactsubset.counterexamples.boxes import Box
from exactsubset.counterexamples.climbing import climb
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.nice.whole import Responses
from exactsubset.counterexamples.sieve.estimates import Estimates
from exactsubset.counterexamples.sieve.tables import Array
from exactsubset.counterexamples.trial import Trial
from exactsubset.syntax import Node

_ENTRIES = 120_000
_PROPOSALS = 12


def sift_box(trial: Trial, box: Box, rng: Random, batches: int) -> Iterator[Data]:
    """Data of which the claim holds, from batches that each have their own rows and ranges."""
    proposals = (
        box.completed(columns)
        for _ in range(batches)
        for columns in _proposals(trial, box.bounds, _box_batch(box, rng))
    )
    return _confirmed(trial, box, rng, proposals)


def sift_lattice(trial: Trial, region: Responses, rng: Random) -> Iterator[Data]:
    """The same for one batch of nice responses, the smallest first."""
    basis = np.array(region.lattice, float)
    random, rows = np.random.default_rng(rng.getrandbits(64)), basis.shape[1]
    size, lengths = _size(region.bounds, rows), np.linalg.norm(basis, axis=1, keepdims=True)
    spreads = region.spread * np.geomspace(0.4, rng.choice((2, 2, 4, 12)), size)
    responses = basis.T @ np.rint(random.normal(size=(len(basis), size)) * spreads / lengths)
    batch = np.array(np.broadcast_arrays(responses, *np.array(region.predictors)[:, :, None]))
    proposals = (region.completed(c[0]) for c in _proposals(trial, region.bounds, batch))
    return _confirmed(trial, region, rng, proposals)


def promising(
    trial: Trial, box: Box, rng: Random, value: Node, around: Data | None = None
) -> list[Data]:
    """A few draws at which the value seems largest: anywhere, or a few entries away from some."""
    batch = _box_batch(box, rng) if around is None else _variations(box, rng, around)
    estimates = Estimates(batch, box.bounds.names, box.bounds.intercept)
    passed, ranked = _passing(trial, box.bounds, estimates), estimates.ranked(value)
    if rng.random() < 0.5:  # a tie can flatter an estimate
        passed &= estimates.untied()
    top = ranked[passed[ranked]][: rng.choice((3, 12, 50))].tolist()
    return [box.completed(_columns(batch, draw)) for draw in rng.sample(top, min(3, len(top)))]


def _variations(box: Box, rng: Random, data: Data) -> Array:
    random, entries = np.random.default_rng(rng.getrandbits(64)), box.bounds.entries
    assert entries
    centre = np.array(data.columns, float)[:, :, None]
    shape = *centre.shape[:2], _size(box.bounds, data.rows)
    spread = rng.choice((1, 1, 2, len(entries) / 2))
    steps = np.rint(random.normal(0, spread, shape)) * (random.random(shape) < 4 / centre.size)
    steps[list(box.bounds.given)] = 0
    return np.clip(centre + steps, entries[0], entries[-1])


def _box_batch(box: Box, rng: Random) -> Array:
    rows, ranges = box.shape(rng)
    random, size = np.random.default_rng(rng.getrandbits(64)), _size(box.bounds, rows)
    batch = np.array([random.integers(r.start, r.stop, (rows, size)) for r in ranges], float)
    for j, column in box.bounds.given.items():
        batch[j] = [[float(x)] for x in column]
    return batch


def _confirmed(
    trial: Trial, region: Region, rng: Random, proposals: Iterator[Data]
) -> Iterator[Data]:
    """The proposals that hold. The sieve may know only part of the claim: climb for the rest."""
    near = []
    for data in proposals:
        if distance := trial.distance(data):
            near.append((distance, data))
        elif region.admits(data) and trial.holds(data):
            yield data
    if near:
        yield from climb(trial, region, rng, patience=30, start=min(near, key=itemgetter(0))[1])


def _proposals(trial: Trial, bounds: Bounds, batch: Array) -> Iterator[list[tuple[int, ...]]]:
    passed = _passing(trial, bounds, Estimates(batch, bounds.names, bounds.intercept))
    return (_columns(batch, draw) for draw in np.flatnonzero(passed)[:_PROPOSALS])


def _passing(trial: Trial, bounds: Bounds, estimates: Estimates) -> Array:
    trial.check_time()
    passed = estimates.plausible(trial.claim)
    passed &= estimates.full_rank if bounds.full_rank else True
    return passed & estimates.untied() if bounds.no_ties else passed


def _columns(batch: Array, draw: int) -> list[tuple[int, ...]]:
    return [tuple(map(int, column)) for column in batch[:, :, draw].tolist()]


def _size(bounds: Bounds, rows: int) -> int:
    count = len(bounds.names)
    return max(_PROPOSALS, _ENTRIES // (rows * (count + 1) + (1 << count)))
