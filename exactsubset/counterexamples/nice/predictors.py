"""Predictors for which small responses with a whole RSS for every subset are plentiful.

Adding a predictor lowers the RSS by (z'y)²/z'z, where z is its unexplained part. Scale z to whole
numbers, and let m be the least number whose square z'z divides: the fall is whole exactly when m
divides z'y. So for any predictors the nice responses form a lattice. It is dense where each z'z has
only small prime factors, and sums of a few orthogonal vectors of one length tend to give that.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import gcd, inf, prod
from random import Random

from flint import fmpz

from exactsubset.counterexamples.nice.lattice import (
    Basis,
    Whole,
    combination,
    draw,
    inner,
    reduced,
    rejection,
    restricted,
)

_SQUARED_LENGTHS = (2, 4, 6, 8, 10, 12, 16, 18, 20, 24, 32, 36, 48)


def nice_predictors(rng: Random, space: Basis, count: int, bold: int) -> list[Whole] | None:
    """Independent vectors of the space, no two of them orthogonal; None if this draw fails.

    Each is a sum of the frame with weights up to `bold`. Above 1 they may be more closely
    correlated, at the price of larger responses.
    """
    frame = _frame(rng, space, min(len(space), count + rng.randint(0, 1)))
    columns: list[Whole] = []
    weights = range(-bold, bold + 1)
    for _ in range(count):
        sums = (combination(rng.choices(weights, k=len(frame)), frame) for _ in range(16))
        oblique = [x for x in sums if any(x) and all(inner(x, other) for other in columns)]
        costs = {x: _cost([*columns, x]) for x in oblique[: 6 if columns else 1]}
        if min(costs.values(), default=inf) == inf:
            return None
        columns.append(min(costs, key=costs.__getitem__))
    return columns


def nice_responses(space: Basis, columns: Sequence[Whole], decimals: int) -> Basis:
    """All the vectors of the space for which every RSS has at most so many decimals."""
    for z in directions(columns).values():
        zz = inner(z, z)
        space = restricted(space, z, _least_root(zz // gcd(zz, 10**decimals)))
    return reduced(space)


def directions(columns: Sequence[Whole]) -> dict[tuple[int, ...], Whole]:
    """A z for each subset of positions: the part of its last column that its others leave."""
    found: dict[tuple[int, ...], Whole] = {(j,): column for j, column in enumerate(columns)}
    for size in range(2, len(columns) + 1):
        for *rest, i, j in combinations(range(len(columns)), size):
            found[*rest, i, j] = rejection(found[*rest, j], found[*rest, i])
    return found


def _frame(rng: Random, space: Basis, count: int) -> list[Whole]:
    """Short orthogonal vectors, with lengths as nearly alike as a few draws can make them."""
    rows = len(space[0])
    wanted = rng.choice([s for s in _SQUARED_LENGTHS if 0.6 * rows <= s <= 2 * rows])

    def misfit(h: Whole) -> int:
        ratio = inner(h, h) * wanted // gcd(inner(h, h), wanted) ** 2
        return ratio * _large_primes(ratio)

    frame: list[Whole] = []
    for _ in range(count):
        best, spread = rng.choice(space), 1.1 * (wanted / len(space)) ** 0.5
        for _ in range(40):
            if any(h := draw(rng, space, spread)) and misfit(best := min(h, best, key=misfit)) == 1:
                break
        frame.append(best)
        space = reduced(restricted(space, best))
    return frame


def _cost(columns: Sequence[Whole]) -> float:
    return prod(_large_primes(inner(z, z)) if any(z) else inf for z in directions(columns).values())


@cache
def _large_primes(number: int) -> int:
    return prod(int(prime) for prime, _ in fmpz(number).factor() if prime > 3)


@cache
def _least_root(number: int) -> int:
    """The least m whose square the number divides."""
    return prod(int(prime) ** ((power + 1) // 2) for prime, power in fmpz(number).factor())
