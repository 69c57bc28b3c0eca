"""Long vectors of whole numbers of any size, with exact arithmetic at numpy's speed.

A number is held as limbs: its digits in base 10⁶, the lowest first, each from -500,000 to 499,999.
This module imports numpy, so it is imported only once an array or a large file is in hand.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from flint import fmpz_mat
from threadpoolctl import ThreadpoolController

from exactsubset import progress
from exactsubset.errors import Refused

Array: TypeAlias = np.ndarray[Any, Any]

LIMB_DIGITS = 6
BASE = 10**LIMB_DIGITS
MAX_COLUMN_DIGITS = 200_000_000
# A sum of this many products of limbs stays below 2⁵³, so floating point computes it exactly,
# in whatever order the terms are added.
_EXACT_ROWS = 4096


class Wholes(Sequence[int]):
    """`limbs[j, i]` is limb j of entry i."""

    def __init__(self, limbs: Array) -> None:
        """From balanced limbs, as `carried` and `shifted` give them."""
        used = len(limbs)
        while used > 1 and not limbs[used - 1].any():
            used -= 1
        self.limbs = limbs[:used].astype(np.int32, copy=False)

    @staticmethod
    def of(values: Sequence[int] | Array) -> Wholes:
        if isinstance(values, Wholes):
            return values
        if isinstance(values, bytes):
            return Wholes(np.frombuffer(values, np.uint8)[None])
        if not isinstance(values, np.ndarray):
            fits = max(map(abs, values), default=0) < 2**63
            values = np.array(values if fits else list(map(int, values)), "i8" if fits else object)
        limbs: list[Array] = []
        while values.max(initial=0) >= BASE or values.min(initial=0) <= -BASE:
            check_size(len(limbs), len(values))
            limbs.append((values % BASE).astype(np.int64))
            values = values // BASE
        return Wholes(carried(np.array([*limbs, values.astype(np.int64)])))

    @staticmethod
    def joined(parts: Sequence[Wholes]) -> Wholes:
        most = max(len(part.limbs) for part in parts)
        check_size(most, sum(map(len, parts)))
        limbs, start = np.zeros((most, sum(map(len, parts))), np.int32), 0
        for part in parts:
            limbs[: len(part.limbs), start : start + len(part)] = part.limbs
            start += len(part)
        return Wholes(limbs)

    def __len__(self) -> int:
        return int(self.limbs.shape[1])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Wholes(self.limbs[:, index])
        return sum(limb * BASE**j for j, limb in enumerate(self.limbs[:, index].tolist()))

    def __iter__(self) -> Iterator[int]:
        yield from _integers(self.limbs).tolist()

    def kept(self, mask: bytes) -> Wholes:
        return Wholes(self.limbs[:, np.frombuffer(mask, bool)])

    def times(self, other: Wholes) -> Wholes:
        """Entry by entry. The other may have a single entry, which multiplies all."""
        size = len(self.limbs) + len(other.limbs) - 1
        check_size(size, len(self))
        sums = np.zeros((size, len(self)), np.int64)
        for j, limb in enumerate(other.limbs):
            sums[j : j + len(self.limbs)] += self.limbs * limb.astype(np.int64)
        return Wholes(carried(sums))


def carried(sums: Array) -> Array:
    """Balanced limbs, from int64 limbs that may be far too large."""
    limbs: list[Array] = []
    carry = np.zeros_like(sums[0])
    while len(limbs) < len(sums) or carry.any():
        total = carry + sums[len(limbs)] if len(limbs) < len(sums) else carry
        carry = (total + BASE // 2) // BASE
        limbs.append(total - carry * BASE)
    return np.array(limbs)


def shifted(limbs: Array, zeros: Array) -> Array:
    """Each number times its own power of ten."""
    moves = zeros // LIMB_DIGITS
    powers = 10 ** np.arange(LIMB_DIGITS, dtype=np.int64)
    scaled = limbs * powers[zeros - moves * LIMB_DIGITS]
    size = len(limbs) + int(moves.max())
    check_size(size, zeros.size)
    sums = np.zeros((size, *zeros.shape), np.int64)
    sums[: len(limbs)] = scaled
    far = np.flatnonzero(moves)
    sums.reshape(size, -1)[:, far] = 0
    for j, limb in enumerate(scaled):
        sums.reshape(size, -1)[moves.ravel()[far] + j, far] = limb.ravel()[far]
    return carried(sums)


def check_size(limbs: int, rows: int) -> None:
    if limbs * LIMB_DIGITS * rows > MAX_COLUMN_DIGITS:
        raise Refused(
            f"a column needs more than {MAX_COLUMN_DIGITS:,} digits, written to one scale",
            "round its smallest entries, or use fewer rows",
        )


def gram(columns: Sequence[Wholes], weights: Wholes | None) -> fmpz_mat:
    """The weighted inner products: those of all the limbs at once, gathered by their powers."""
    rows, size = len(columns[0]), len(columns)
    most = 2 * max(len(c.limbs) for c in columns) + (0 if weights is None else len(weights.limbs))
    sums = np.zeros((most + 1, size, size), np.int64)
    for start in range(0, rows, _EXACT_ROWS):
        progress.report(f"multiplying columns: row {start:,} of {rows:,}")
        part = slice(start, start + _EXACT_ROWS)
        left = right = _stacked([column.limbs[:, part] for column in columns])
        if weights is not None:
            left = _stacked([column[part].times(weights[part]).limbs for column in columns])
        # Once woken, BLAS's threads spin for 0.1 s on the cores that a search is about to use.
        with _blas().limit(limits=1):
            products = (left[0] @ right[0].T).astype(np.int64)
        for (i, us, at), (j, vs, to) in product(left[1], right[1]):
            sums[i + j][np.ix_(us, vs)] += products[at, to]
        sums = carried(sums)
    return fmpz_mat(size, size, _integers(sums.reshape(len(sums), -1)).tolist())


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()


def _stacked(columns: Sequence[Array]) -> tuple[Array, list[tuple[int, list[int], slice]]]:
    """All the limbs as rows of floats; and for each power, its columns and their rows."""
    rows: list[Array] = []
    layers = []
    for power in range(max(map(len, columns))):
        owners = [k for k, limbs in enumerate(columns) if len(limbs) > power]
        layers.append((power, owners, slice(len(rows), len(rows) + len(owners))))
        rows += [columns[k][power] for k in owners]
    return np.array(rows, np.float64), layers


def _integers(limbs: Array) -> Array:
    """The numbers themselves. Three limbs fit in an int64; longer numbers are Python's."""
    while len(limbs) > 1 and not limbs[-1].any():
        limbs = limbs[:-1]
    triples = np.pad(limbs.astype(np.int64), ((0, -len(limbs) % 3), (0, 0)))
    words = triples[::3] + triples[1::3] * BASE + triples[2::3] * BASE**2
    total: Array = words[-1]
    for word in words[-2::-1]:
        total = total.astype(object) * BASE**3 + word.astype(object)
    return total
