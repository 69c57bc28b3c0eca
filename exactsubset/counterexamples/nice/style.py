"""What is asked of nice data."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from exactsubset.counterexamples.data import Data
from exactsubset.numbers import Number
from exactsubset.selection import backward, forward


@dataclass(frozen=True)
class Style:
    """`idle` says whether some predictor adds nothing to some model. None allows either."""

    decimals: int = 0
    margin: Number | int = 0
    idle: bool | None = False

    def suits(self, data: Data) -> bool:
        return self.idle in (None, _has_idle(data)) and _is_clear(data, self.margin)


def is_oblique(data: Data) -> bool:
    """Whether no two predictors are orthogonal, after centring if there is an intercept."""
    inner, n = data.model.inner, data.rows
    return all(
        inner(i, j) * n != (inner(0, i) * inner(0, j) if data.intercept else 0)
        for i, j in combinations(range(data.intercept, data.intercept + len(data.names)), 2)
    )


def _has_idle(data: Data) -> bool:
    """A perfect fit counts too, unless the model has a coefficient for every row."""
    table = dict(data.table())
    return any(
        (not rss and len(subset) + data.intercept < data.rows)
        or any(table[subset - {name}] == rss for name in subset)
        for subset, rss in table.items()
    )


def _is_clear(data: Data, margin: Number | int) -> bool:
    """Whether the best subset of each size, and the winner of each greedy step, leads by it."""
    if not margin:
        return True
    contests = [sorted(data.scores(size).values()) for size in range(len(data.names))]
    for search in forward, backward:
        steps = search(data.model).steps
        contests += [sorted(x for x in step.scores.values() if x is not None) for step in steps]
    return all(b - a >= margin for contest in contests for a, b in pairwise(contest[:2]))
