"""A quick look for data against a claim, before anyone tries to prove it."""

from collections.abc import Sequence
from random import Random

from exactsubset.claims import Scope, Verdict, judge
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.shrinking import shrink
from exactsubset.errors import Refused, Undefined
from exactsubset.syntax import Node


def refute(
    claim: Node, names: Sequence[str], *, seed: int = 0, tries: int = 400, intercept: bool = True
) -> Data | None:
    """Small whole numbers on which the claim is wrong or ambiguous. None proves nothing."""

    def fails(data: Data) -> bool:
        try:
            verdict = judge(claim, Scope.of(data.model, exact=True)).verdict
        except (Undefined, Refused):
            return False
        return verdict in (Verdict.WRONG, Verdict.AMBIGUOUS)

    rng, p = Random(seed), len(names)
    for _ in range(tries):
        rows, high = rng.randint(2, p + 4), rng.choice((1, 1, 2, 2, 3, 5, 9))
        low = rng.choice((0, -high))
        columns = [tuple(rng.choices(range(low, high + 1), k=rows)) for _ in range(p + 1)]
        if rng.random() < 0.2:
            columns[rng.randrange(p + 1)] = tuple(
                map(sum, zip(*rng.choices(columns, k=2), strict=True))
            )
        if fails(data := Data(tuple(names), tuple(columns), intercept)):
            return shrink(data, fails)
    return None
