"""The stream of nice data, and what makes it nice."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.nice.lattice import (
    Basis,
    Whole,
    draw,
    inner,
    reduced,
    restricted,
    whole_vectors,
)
from exactsubset.counterexamples.nice.predictors import nice_predictors, nice_responses
from exactsubset.numbers import Number
from exactsubset.selection import backward, forward


def nice_data(
    names: Sequence[str],
    *,
    rows: int = 8,
    decimals: int = 0,
    margin: Number | int = 1,
    seed: int = 0,
    intercept: bool = True,
    idle: bool = False,
) -> Iterator[Data | None]:
    """An endless stream, with None for each draw that fails."""
    rng, space = Random(seed), whole_vectors(rows)
    if intercept:
        space = reduced(restricted(space, (1,) * rows))
    while True:
        drawn = (
            nice_predictors(rng, space, len(names)) for _ in range(3 ** max(0, len(names) - 2))
        )
        designs = [(x, nice_responses(space, x, decimals)) for x in drawn if x]
        if not designs:
            yield None
            continue
        columns, lattice = min(designs, key=lambda design: _reach(design[1]))
        for _ in range(30):
            spread = max(_reach(lattice), float(margin) ** 0.5, 3) * rng.uniform(0.6, 2)
            vectors = [draw(rng, lattice, spread), *columns]
            data = Data(
                tuple(names), tuple(_raised(v) if intercept else v for v in vectors), intercept
            )
            yield (
                data
                if not data.tied and is_clear(data, margin) and has_idle(data) == idle
                else None
            )


def is_clear(data: Data, margin: Number | int) -> bool:
    """Whether the best of each size, and each greedy step, wins by the margin."""
    contests = [sorted(data.scores(size).values()) for size in range(len(data.names))]
    for search in forward, backward:
        steps = search(data.model).steps
        contests += [sorted(x for x in step.scores.values() if x is not None) for step in steps]
    return all(b - a >= margin for contest in contests for a, b in pairwise(contest[:2]))


def has_idle(data: Data) -> bool:
    table = {s: x for size in range(len(data.names) + 1) for s, x in data.scores(size).items()}
    return len({0, *map(str, table.values())}) <= len(table) or not all(table.values())


def _reach(lattice: Basis) -> float:
    return float(max(inner(b, b) for b in lattice) ** 0.5)


def _raised(vector: Whole) -> Whole:
    return tuple(x - min(vector) for x in vector)
