"""The two ways to explore a region: draw at random, or climb by small steps."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from exactsubset.counterexamples.bounds import Region
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.trial import Trial

_MEMORY = 6


def sample(trial: Trial, region: Region, rng: Random, draws: int) -> Iterator[Data]:
    """Those of so many draws of which the claim holds."""
    for _ in range(draws):
        if trial.holds(data := region.draw(rng)) and region.admits(data):
            yield data


def climb(
    trial: Trial, region: Region, rng: Random, patience: int, start: Data | None = None
) -> Iterator[Data]:
    """Data of which the claim holds, met on one walk towards it."""
    cost = partial(trial.distance, grip=region.grip)
    for data, distance in walk(region, rng, cost, patience, start):
        if not distance and region.admits(data) and trial.holds(data):
            yield data


def walk(
    region: Region,
    rng: Random,
    cost: Callable[[Data], Any],
    patience: int,
    start: Data | None = None,
) -> Iterator[tuple[Data, Any]]:
    """Each place on a walk down the cost, which ends once `patience` steps bring no new low.

    A step is taken if it is no worse than the place some steps back (late acceptance), which lets
    the walk leave a shallow hollow whatever the scale of the cost.
    """
    here = start or region.draw(rng)
    height = lowest = cost(here)
    history, idle, steps = deque([height] * _MEMORY, _MEMORY), 0, 0
    yield here, height
    # The second limit ends a walk that creeps towards an equality and never reaches it.
    while (idle := idle + 1) <= patience and (steps := steps + 1) <= 8 * patience:
        there = region.near(rng, here)
        if there == here or not region.bounds.contain(there):
            continue
        if (new := cost(there)) <= max(height, history[0]):
            here, height = there, new
            yield here, height
        if height < lowest:
            lowest, idle = height, 0
        history.append(height)
